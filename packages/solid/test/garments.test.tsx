import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../core/test/support/parts.js";
import { KdTree, nearestPoint } from "../src/cloth/nearest.js";
import { BoxCollider, Character, Cloth, Primitive, RigidBody, createBeforeStep } from "../src/index.js";
import { DT, mount } from "./support/mount.js";

const { Vector3 } = THREE;

const verticesOf = (attribute) =>
  Array.from({ length: attribute.count }, (_, i) => new Vector3().fromBufferAttribute(attribute, i));
const drawnIn = (scene) => scene.getObjectByName("it").geometry;

/** A figure whose vertices all go with two bones alike. */
function makeWearer() {
  const geometry = new THREE.CylinderGeometry(0.1, 0.1, 1);
  const each = (row) => Array.from({ length: geometry.attributes.position.count }, () => row).flat();
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each([0, 1, 0, 0]), 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(each([0.5, 0.5, 0, 0]), 4));
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const skin = new THREE.SkinnedMesh(geometry).add(...bones);
  skin.bind(new THREE.Skeleton(bones));
  return { skin, bones };
}

test("a torn cloth is drawn with its cut open and its UVs in place, and whole again after a restore", async () => {
  let cloth;
  const tears = [];
  const { run, scene, world } = await mount(
    () => (
      <Cloth
        name="it"
        ref={cloth}
        segments={8}
        pins="top"
        density={30}
        tearStrain={0.3}
        onTear={(e) => tears.push(e)}
      />
    ),
    { interpolate: false },
  );
  const cornerUvs = ({ index, attributes }) =>
    Array.from(index.array, (i) => [attributes.uv.getX(i), attributes.uv.getY(i)]);
  const whole = cornerUvs(drawnIn(scene));
  const checkpoint = world.checkpoint();
  run(1.5);
  expect(tears[0].cloth).toBe(cloth);
  expect(cornerUvs(drawnIn(scene))).toEqual(whole);
  const points = verticesOf(drawnIn(scene).attributes.position);
  const corners = Array.from(drawnIn(scene).index.array, (i) => points[i]);
  expect(Math.min(...corners.map(({ y }) => y))).toBeLessThan(-3);
  expect(Math.max(...corners.map((p, i) => p.distanceTo(corners[i - (i % 3)])))).toBeLessThan(0.35);

  world.restore(checkpoint);
  run(DT);
  expect(drawnIn(scene).attributes.position.count).toBe(81);
});

test("tangents turn with the cloth", async () => {
  const geometry = new THREE.PlaneGeometry(1, 1, 4, 4);
  geometry.computeTangents();
  const { run, scene } = await mount(() => <Cloth name="it" geometry={geometry} pins="top" rotation={[0, 1, 0]} />);
  run(0.5);
  const { tangent } = drawnIn(scene).attributes;
  const expected = new Vector3(Math.cos(1), 0, -Math.sin(1));
  for (const each of verticesOf(tangent)) expect(each.distanceTo(expected)).toBeLessThan(0.02);
  expect(tangent.getW(7)).toBe(geometry.attributes.tangent.getW(7));
});

test("the spatial index finds the vertex that a full search does", () => {
  const random = seededRandom(3);
  // On a lattice, so that many are equally near.
  const points = Float32Array.from({ length: 3000 }, () => Math.floor(8 * random()));
  const tree = new KdTree(points);
  for (let i = 0; i < 300; i++) {
    const [x, y, z] = [0, 1, 2].map(() => Math.floor(24 * random()) / 2 - 2);
    expect(tree.nearest(x, y, z)).toBe(nearestPoint(points, x, y, z));
  }
});

test("the spatial index looks at few of a wearer's vertices, from a wide skirt too", () => {
  const { array } = new THREE.CylinderGeometry(0.15, 0.15, 1.7, 100, 100, true).attributes.position;
  let reads = 0;
  const tree = new KdTree(new Proxy(array, { get: (target, key) => (reads++, target[key]) }));
  reads = 0;
  for (let i = 0; i < 20; i++) tree.nearest(0.5 * Math.cos(i), i / 20 - 0.5, 0.5 * Math.sin(i));
  // A full search reads every number, and one that culls by its planes alone reads a third of them.
  expect(reads / 20).toBeLessThan(array.length / 20);
});

test.each([0, 3])(
  "a free skirt stays within 5 mm of its backstop, on a wearer that twists at %d rad/s",
  async (rate) => {
    const { skin, bones } = makeWearer();
    const geometry = new THREE.CylinderGeometry(0.15, 0.45, 0.6, 24, 10, true);
    let angle = 0;
    const { run, scene } = await mount(
      () => {
        // The bones part by up to 0.2 rad, which shrinks their blend by half a per cent.
        createBeforeStep((dt) => {
          angle += rate * dt;
          bones.forEach((bone, i) => (bone.rotation.y = angle + (i - 0.5) * 0.2 * Math.sin(angle)));
        });
        return [
          <Primitive object={skin} />,
          <Cloth name="it" geometry={geometry} skin={skin} pins="top" backstop={{}} />,
        ];
      },
      { interpolate: false },
    );
    const depths = [];
    for (let i = 0; i < 120; i++) {
      run(DT);
      // The cone's slope is 1 in 2.
      for (const { x, y, z } of verticesOf(drawnIn(scene).attributes.position)) {
        depths.push((0.3 - y / 2 - Math.hypot(x, z)) / Math.hypot(1, 0.5));
      }
    }
    expect(depths.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.005);
    expect(depths.reduce((a, b) => Math.min(a, b))).toBeGreaterThan(-0.1);
  },
);

test("the hem of a long skirt stays within 5 mm of its backstop, however its cells are cut", async () => {
  const geometry = new THREE.CylinderGeometry(0.18, 0.6, 1, 40, 18, true);
  const [rest, normals] = [geometry.attributes.position, geometry.attributes.normal].map(verticesOf);
  const { run, scene } = await mount(() => (
    <Cloth name="it" geometry={geometry} pins="top" backstop={{}} wind={[0, 0, 4]} />
  ));
  for (let i = 0; i < 10; i++) {
    run(0.2);
    const depths = verticesOf(drawnIn(scene).attributes.position).map((p, k) => -p.sub(rest[k]).dot(normals[k]));
    expect(Math.max(...depths)).toBeLessThan(0.005);
  }
});

describe("cloth goes with a teleport, and leaves alone the crate on the way", () => {
  const cape = (props) => <Cloth name="it" segments={8} pins="top" position={[0, 0, -0.6]} {...props} />;
  test.each([
    ["under a body", (ref) => <RigidBody ref={ref} gravityScale={0} children={cape()} />],
    ["under a character", (ref) => <Character ref={ref} children={cape()} />],
    [
      "on the skin of a body elsewhere",
      (ref) => {
        const { skin } = makeWearer();
        return [<RigidBody ref={ref} gravityScale={0} children={<Primitive object={skin} />} />, cape({ skin })];
      },
    ],
  ])("%s", async (_, content) => {
    let carrier, crate;
    const { run, scene } = await mount(
      () => [
        content((handle) => (carrier = handle)),
        <RigidBody ref={crate} position={[0, 0, 7]} mass={1} children={<BoxCollider size={[0.5, 0.5, 0.5]} />} />,
      ],
      { interpolate: false, gravity: [0, 0, 0] },
    );
    run(0.2);
    const before = verticesOf(drawnIn(scene).attributes.position);
    carrier.setPosition([0, 0, 15]);
    run(0.2);
    verticesOf(drawnIn(scene).attributes.position).forEach((p, i) =>
      expect(p.sub(before[i]).distanceTo(new Vector3(0, 0, 15))).toBeLessThan(0.01),
    );
    expect(crate.getPosition().z).toBe(7);
  });
});
