import { Show, createSignal } from "solid-js";
import { BoxGeometry, BufferAttribute, Group, LatheGeometry, Mesh, SphereGeometry, Vector2 } from "three";
import { expect, test } from "vitest";
import { CompoundCollider, InstancedRigidBodies, RigidBody, SphereCollider, T } from "../src/index.js";
import { bakeColliders } from "../src/index.js";
import { source } from "../src/workers/generated/decompose.js";
import { Gltf, until } from "./support/gltf.js";
import { Model } from "./support/model.js";
import { Catch, DT, mount, settle, tick } from "./support/mount.js";
import { heightAt } from "./support/rays.js";

/** A square cup, 1 m high, whose floor is 0.2 m thick. */
function cup() {
  // prettier-ignore
  const profile = [[0, 0], [1, 0], [1, 1], [0.8, 1], [0.8, 0.2], [0, 0.2]];
  return new LatheGeometry(
    profile.map((point) => new Vector2(...point)),
    4,
  );
}
/** A square whose diagonal is 2r has an area of 2r². */
const VOLUME = 2 * 1 - 2 * 0.8 ** 2 * 0.8;
/** The default tolerance, of the cup's diagonal. */
const CLOSE = 0.01 * 3;

test("time waits for the hulls, and then a marble lands in a dynamic cup", async () => {
  let body, marble;
  const { run, world } = await mount(
    () => [
      <RigidBody ref={body} colliders="concave" children={<T.Mesh args={[cup()]} />} />,
      <RigidBody ref={marble} position={[0.1, 2, 0]} children={<SphereCollider radius={0.1} />} />,
    ],
    { ground: true },
  );
  run(0.5);
  expect(marble.getPosition().y).toBe(2);
  await until(() => heightAt(world, 0.9) > 0.5);
  run(2);
  expect(Math.abs(marble.getPosition().y - 0.3)).toBeLessThan(CLOSE);
  expect(Math.abs(body.getMass() / (1000 * VOLUME) - 1)).toBeLessThan(0.15);
});

test("a geometry is decomposed once, for any body, instance and scale", async () => {
  const geometry = cup();
  const [scale, setScale] = createSignal(1);
  const [more, setMore] = createSignal(false);
  const { world } = await mount(() => [
    <RigidBody colliders="concave" scale={scale()} children={<T.Mesh args={[geometry]} />} />,
    <Show when={more()}>
      <InstancedRigidBodies colliders="concave" geometry={geometry} instances={[{ key: 0, position: [9, 0, 0] }]} />
    </Show>,
  ]);
  await until(() => heightAt(world, 0));
  setScale([-2, 3, 1]);
  setMore(true);
  // No worker could answer within these microtasks.
  await tick();
  expect(Math.abs(heightAt(world, 0) - 0.6)).toBeLessThan(3 * CLOSE);
  expect(Math.abs(heightAt(world, 9) - 0.2)).toBeLessThan(CLOSE);
});

/** The cup in a file, with each half of its triangles in a node of its own, as two materials would have it. */
function halvedCup() {
  const file = new Gltf();
  for (const [half, x] of [
    [0, 0],
    [1, 3],
  ]) {
    const geometry = cup().translate(-x, 0, 0);
    const { array } = geometry.index;
    geometry.setIndex(new BufferAttribute(array.slice((half * array.length) / 2, ((half + 1) * array.length) / 2), 1));
    file.mesh(`half ${half}`, geometry).setTranslation([x, 0, 0]);
  }
  return file.save();
}

test("a model's meshes are decomposed as one solid, once for every copy and size", async () => {
  const src = await halvedCup();
  const [fit, setFit] = createSignal(2);
  const [more, setMore] = createSignal(false);
  const bodies = [];
  const Cup = (props) => (
    <RigidBody ref={(body) => bodies.push(body)} colliders="concave" position={[props.x, 0, 0]}>
      <Model src={src} fit={fit()} />
    </RigidBody>
  );
  const { world } = await mount(() => [<Cup x={0} />, <Show when={more()} children={<Cup x={9} />} />]);
  await until(() => heightAt(world, 0));
  expect(Math.abs(bodies[0].getMass() / (1000 * VOLUME) - 1)).toBeLessThan(0.15);
  setFit(4);
  setMore(true);
  // No worker could start and answer within one task.
  await settle();
  for (const x of [0, 9]) expect(Math.abs(heightAt(world, x) - 0.4)).toBeLessThan(2 * CLOSE);
});

test("a model of more meshes than the usual number of hulls keeps its gaps and its mass", async () => {
  const file = new Gltf();
  const places = Array.from({ length: 64 }, (_, i) => [i % 8, 0.5, i >> 3]);
  for (const place of places) file.mesh("", new BoxGeometry(0.2, 1, 0.2)).setTranslation(place);
  const src = await file.save();
  let body;
  const { world } = await mount(() => <RigidBody ref={body} colliders="concave" children={<Model src={src} />} />);
  await until(() => heightAt(world, 0));
  // Each post is its own hull, so only rounding is left.
  expect(body.getMass() / (64 * 40)).toBeCloseTo(1, 2);
  for (let x = 0.5; x < 7; x++) expect(heightAt(world, x)).toBeUndefined();
});

test("too few hulls keep the solid's mass when they are stretched, joined to others or baked", async () => {
  const file = new Gltf();
  for (let i = 0; i < 4; i++) file.mesh("", new BoxGeometry(0.2, 1, 1)).setTranslation([i, 0, 0]);
  const src = await file.save();
  const decomposition = { maxHulls: 1 };
  const [baked, setBaked] = createSignal();
  let stretched, fromJson;
  const { world } = await mount(() => [
    <RigidBody ref={stretched} colliders="concave" decomposition={decomposition} scale={[1, 2, 1]}>
      <Model src={src} onLoad={async ({ scene }) => setBaked(await bakeColliders(scene, decomposition))} />
      <T.Mesh args={[new BoxGeometry(0.2, 1, 1)]} position={[4, 0, 0]} />
    </RigidBody>,
    <Show when={baked()}>
      <RigidBody ref={fromJson} position={[0, 0, 9]} children={<CompoundCollider parts={baked().parts} />} />
    </Show>,
  ]);
  await until(() => fromJson && heightAt(world, 0));
  // The hull of the four plates is four times as large as they are.
  expect(Math.abs(stretched.getMass() / 2000 - 1)).toBeLessThan(0.15);
  expect(Math.abs(fromJson.getMass() / 800 - 1)).toBeLessThan(0.15);
});

test("a concave body is one collider, in which a prop moves a mesh with no wait", async () => {
  const [x, setX] = createSignal(3);
  const { world } = await mount(() => (
    <RigidBody colliders="concave">
      <T.Mesh args={[cup()]} />
      <T.Mesh args={[cup()]} position={[x(), 0, 0]} scale={[1, 2, 1]} />
      <T.Mesh args={[new SphereGeometry(0.5)]} position={[-3, 0, 0]} />
    </RigidBody>
  ));
  await until(() => heightAt(world, 0) && heightAt(world, 3));
  setX(5);
  await tick();
  expect(world.getBodies()[0].getColliders()).toHaveLength(1);
  expect(heightAt(world, -3)).toBeCloseTo(0.5, 5);
  expect(Math.abs(heightAt(world, 5) - 0.4)).toBeLessThan(2 * CLOSE);
});

test("while time runs on, a body keeps its hulls until the next ones are there", async () => {
  const src = await halvedCup();
  const [maxHulls, setMaxHulls] = createSignal(16);
  const { world } = await mount(() => (
    <RigidBody colliders="concave" decomposition={{ maxHulls: maxHulls() }}>
      <Model src={src} holdTime={false} />
    </RigidBody>
  ));
  await until(() => heightAt(world, 0));
  setMaxHulls(1);
  await tick();
  expect(Math.abs(heightAt(world, 0) - 0.2)).toBeLessThan(CLOSE);
  await until(() => heightAt(world, 0) > 0.3);
});

test("the worker carries no kernel", () => {
  expect(source).not.toContain("WebAssembly");
  expect(source.length).toBeLessThan(50_000);
});

test("baked hulls are plain JSON, and need no wait", async () => {
  const group = new Group().add(new Mesh(cup()).translateX(2));
  group.scale.setScalar(2);
  const { parts } = JSON.parse(JSON.stringify(await bakeColliders(group)));
  const { world } = await mount(() => <RigidBody children={<CompoundCollider parts={parts} position={[0, 1, 0]} />} />);
  expect(Math.abs(heightAt(world, 4) - 1.4)).toBeLessThan(2 * CLOSE);
  expect(Math.abs(heightAt(world, 5.8) - 3)).toBeLessThan(2 * CLOSE);
});

test("decomposition is live, and a bad one reaches the boundary and lets time go", async () => {
  const [maxHulls, setMaxHulls] = createSignal(1);
  const errors = [];
  const { world, run } = await mount(() => (
    <Catch errors={errors}>
      <RigidBody name="cup" colliders="concave" decomposition={{ maxHulls: maxHulls() }}>
        <T.Mesh args={[cup()]} />
      </RigidBody>
    </Catch>
  ));
  await until(() => heightAt(world, 0));
  expect(heightAt(world, 0)).toBeGreaterThan(0.3);
  setMaxHulls(0);
  await until(() => errors.length);
  expect(errors[0].message).toMatch(/name="cup".*maxHulls.*0/);
  const ball = world.createBody();
  run(DT);
  expect(ball.getPosition().y).toBeLessThan(0);
});

test("a body that goes lets time go, and a mesh with no area is passed over", async () => {
  const [shown, setShown] = createSignal(true);
  const empty = new BoxGeometry().setAttribute("position", new BufferAttribute(new Float32Array(72), 3));
  const { world, run } = await mount(() => [
    <RigidBody colliders="concave" children={<T.Mesh args={[empty]} />} />,
    <Show when={shown()} children={<RigidBody colliders="concave" children={<T.Mesh args={[cup()]} />} />} />,
  ]);
  setShown(false);
  await tick();
  const ball = world.createBody();
  run(DT);
  expect(ball.getPosition().y).toBeLessThan(0);
});

test("a model that does not hold time does not hold it for its hulls either", async () => {
  const file = new Gltf();
  file.mesh("cup", cup());
  const src = await file.save();
  let body, other;
  const { run, scene, world } = await mount(() => [
    <RigidBody ref={other} />,
    <RigidBody ref={body} colliders="concave" children={<Model src={src} holdTime={false} />} />,
  ]);
  let waited = 0;
  await until(() => {
    if (body.getEnabled()) return true;
    const before = other.getPosition().y;
    run(DT);
    if (scene.getObjectByName("cup")) waited += Math.sign(before - other.getPosition().y);
    return false;
  });
  expect([waited > 0, body.getPosition().y, heightAt(world, 0) < 0.3]).toEqual([true, 0, true]);
});

test("an automatic hull over a hollow warns once, and no other hull does", async () => {
  const egg = new SphereGeometry().scale(1, 2, 1);
  const { warnings } = await mount(() => [
    <RigidBody name="cup" children={[<T.Mesh args={[cup()]} />, <T.Mesh args={[cup()]} />]} />,
    <RigidBody name="meant" colliders="hull" children={<T.Mesh args={[cup()]} />} />,
    <RigidBody name="rock" children={<T.Mesh args={[new SphereGeometry(1, 16, 8, 0, Math.PI)]} />} />,
    <RigidBody name="egg" children={<T.Mesh args={[egg]} />} />,
  ]);
  expect(warnings.splice(0)).toEqual([expect.stringMatching(/name="cup".*hollow.*colliders="concave"/)]);
});
