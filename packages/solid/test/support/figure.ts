import * as THREE from "three";

/** A column 2 m tall and 0.2 m in radius, on a bone at its foot and one half way up. Its upper half follows the second. */
export function makeFigure() {
  const geometry = new THREE.CylinderGeometry(0.2, 0.2, 2, 12, 8, true).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const rows = (row) => Array.from({ length: position.count }, (_, i) => row(position.getY(i))).flat();
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      rows((y) => [y > 1 ? 1 : 0, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      rows(() => [1, 0, 0, 0]),
      4,
    ),
  );

  const [foot, waist] = [new THREE.Bone(), new THREE.Bone()];
  waist.name = "waist";
  waist.position.y = 1;
  const skin = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial());
  skin.name = "figure";
  skin.add(foot.add(waist));
  skin.bind(new THREE.Skeleton([foot, waist]));
  return { skin, foot, waist };
}
