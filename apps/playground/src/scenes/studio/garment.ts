// A mesh as the studio needs it: placed in the scene, and welded as `<Cloth>` will weld it.
import { weldMesh } from "@sinew/core";
import type { ClothAuthoring } from "@sinew/solid";
import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { BufferGeometry } from "three";

export interface Garment {
  readonly name: string;
  /** Left in its own space, so that a painting fits the mesh as an app loads it. */
  readonly geometry: BufferGeometry;
  readonly placement: { position: Vector3; rotation: Quaternion; scale: Vector3 };
  /** Where each particle lies at rest, once placed. */
  readonly rest: readonly Vector3[];
  readonly bounds: Box3;
  /** Three particles for each triangle. */
  readonly indices: Uint32Array;
  readonly particleOfVertex: Uint32Array;
}

/** What undo steps through. */
export interface Work {
  readonly garment: Garment;
  readonly painting: ClothAuthoring;
}

export function makeGarment(name: string, geometry: BufferGeometry, transform: Matrix4 = new Matrix4()): Garment {
  const vertices = geometry.attributes.position;
  const { positions, indices, particleOfVertex } = weldMesh({
    positions: Float32Array.from({ length: 3 * vertices.count }, (_, i) =>
      vertices.getComponent(Math.floor(i / 3), i % 3),
    ),
    indices: geometry.index?.array,
  });
  const rest = Array.from({ length: positions.length / 3 }, (_, i) =>
    new Vector3().fromArray(positions, 3 * i).applyMatrix4(transform),
  );
  const placement = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
  transform.decompose(placement.position, placement.rotation, placement.scale);
  return { name, geometry, placement, rest, bounds: new Box3().setFromPoints(rest), indices, particleOfVertex };
}

/** The diagonal of its bounds, in metres. */
export function sizeOf({ bounds }: Garment): number {
  return bounds.min.distanceTo(bounds.max);
}

/** The particles along its highest edge. */
export function topOf({ rest, bounds }: Garment): number[] {
  const lowest = bounds.max.y - 0.01 * (bounds.max.y - bounds.min.y);
  return rest.flatMap(({ y }, particle) => (y >= lowest ? particle : []));
}
