import { Show, createSignal } from "solid-js";
import { expect, test, vi } from "vitest";
import {
  D6Joint,
  DistanceJoint,
  FixedJoint,
  HingeJoint,
  RigidBody,
  SliderJoint,
  SphericalJoint,
  T,
  deg,
} from "../src/index.js";
import { Box, DT, G, WEIGHTLESS, expectNear, mount, recordSetters, tick } from "./support/mount.js";

test("limits and enabled are live, on the same joint", async () => {
  const [reach, setReach] = createSignal(0.2);
  const [enabled, setEnabled] = createSignal(true);
  const made = [];
  let box;
  const { run } = await mount(() => (
    <RigidBody ref={box} mass={1}>
      <SliderJoint
        ref={(joint) => made.push(joint)}
        axis={[0, 1, 0]}
        limit={{ lower: -reach(), upper: reach() }}
        enabled={enabled()}
      />
    </RigidBody>
  ));
  run(2);
  expectNear(box.getPosition(), [0, -0.2, 0], 0.005);
  setReach(1);
  await tick();
  run(2);
  expectNear(box.getPosition(), [0, -1, 0], 0.005);
  setEnabled(false);
  await tick();
  run(DT);
  expectNear(box.getLinearVelocity(), [0, -G * DT, 0], 1e-3);
  expect(made).toHaveLength(1);
});

test("a joint waits for its bodies, leaves with either, and returns with them", async () => {
  const [present, setPresent] = createSignal("");
  const [handle, setHandle] = createSignal();
  const { world } = await mount(() => [
    <FixedJoint bodyA={handle()} bodyB="b" />,
    <Show when={present().includes("a")} children={<RigidBody ref={setHandle} />} />,
    <Show when={present().includes("b")} children={<RigidBody name="b" />} />,
  ]);
  for (const next of ["b", "ab", "a", "ab", "b", "ab", ""]) {
    setPresent(next);
    await tick();
    expect(world.getStats()).toMatchObject({ bodies: next.length, joints: next === "ab" ? 1 : 0 });
  }
});

test("remounting a joint keeps its zero", async () => {
  const [joined, setJoined] = createSignal(true);
  let hinge;
  const { run } = await mount(
    () => [
      <RigidBody name="wheel" rotation={[0.3, 0, 0]} angularVelocity={[1, 0, 0]} angularDamping={0} />,
      <Show when={joined()} children={<HingeJoint ref={hinge} bodyB="wheel" />} />,
    ],
    WEIGHTLESS,
  );
  run(1);
  for (const next of [false, true]) {
    setJoined(next);
    await tick();
  }
  expect(hinge.getAngle()).toBeCloseTo(1, 2);
});

test("moving a body by its props leaves its joints' frames alone", async () => {
  const [x, setX] = createSignal(0);
  let bob, joint;
  const { run } = await mount(() => [
    <RigidBody name="hook" type="kinematic" position={[x(), 2, 0]} />,
    <RigidBody name="bob" ref={bob} position={[0, 1, 0]} linearDamping={5} />,
    <SphericalJoint ref={joint} bodyA="hook" bodyB="bob" anchor={[0, 2, 0]} />,
  ]);
  const calls = recordSetters(joint);
  setX(0.1);
  await tick();
  run(8);
  expect(calls).toEqual([]);
  expectNear(bob.getPosition(), [0.1, 1, 0], 0.03);
});

test.each([
  ["anchor", { anchor: [0.5, 0.5, 0.5] }],
  ["anchorB", { anchorB: [0.5, 0.5, 0.5] }],
])("%s at a visible corner under a scaled parent holds with no jump", async (_, anchors) => {
  let box, joint;
  const { run } = await mount(() => (
    <T.Group scale={2} position={[0, 3, 0]}>
      <RigidBody name="box" ref={box} children={<Box />} />
      <SphericalJoint ref={joint} bodyB="box" {...anchors} />
    </T.Group>
  ));
  run(DT);
  // Free fall covers 1.7 mm in the first step, and a swing less.
  expectNear(box.getPosition(), [0, 3, 0], 0.002);
  run(1);
  const { x, y, z } = box.getPosition();
  expect(Math.hypot(x - 1, y - 4, z - 1)).toBeCloseTo(Math.sqrt(3), 2);
  expectNear(joint.getOffset(), [0, 0, 0], 0.001);
});

test("a mechanism works the same under a parent that is turned, and moves with it", async () => {
  const [x, setX] = createSignal(0);
  let door, joint;
  const { run } = await mount(
    () => (
      <T.Group position={[x(), 0, 0]} rotation={[Math.PI / 2, 0, 0]}>
        <RigidBody name="door" ref={door} position={[1, 0, 0]} />
        <D6Joint
          ref={joint}
          bodyB="door"
          anchor={[0, 0, 0]}
          axis={[0, 1, 0]}
          motion={{ twist: "free" }}
          drives={{ twist: { stiffness: 200, damping: 40 } }}
          targetAngles={{ twist: deg(90) }}
        />
      </T.Group>
    ),
    WEIGHTLESS,
  );
  // A quarter turn about the parent's y takes its x to its −z, which is the world's y.
  run(3);
  expectNear(door.getPosition(), [0, 1, 0], 0.02);
  const first = joint;
  setX(4);
  await tick();
  run(3);
  expectNear(door.getPosition(), [4, 1, 0], 0.02);
  expect(joint === first).toBe(true);
});

test("a mechanism that has swung stays whole when its parent moves", async () => {
  const [x, setX] = createSignal(0);
  let hinge;
  const { run } = await mount(() => (
    <T.Group position={[x(), 1, 0]}>
      <RigidBody name="arm" position={[1, 0, 0]} children={<Box />} />
      <HingeJoint ref={hinge} bodyB="arm" anchor={[0, 0, 0]} axis={[0, 0, 1]} />
    </T.Group>
  ));
  run(0.5);
  expect(hinge.getAngle()).toBeLessThan(-0.5);
  setX(2);
  await tick();
  expectNear(hinge.getOffset(), [0, 0, 0]);
});

test("an axis may be turned onto the old normal", async () => {
  const [axis, setAxis] = createSignal([1, 0, 0]);
  let box;
  const { run } = await mount(() => (
    <T.Group rotation={[0, 1, 0]}>
      <RigidBody ref={box} children={<SliderJoint axis={axis()} />} />
    </T.Group>
  ));
  setAxis([0, 1, 0]);
  await tick();
  run(1);
  expect(box.getLinearVelocity().y).toBeCloseTo(-G, 2);
});

test("bounds that cross may change together", async () => {
  const [range, setRange] = createSignal([1, 2]);
  let rope;
  await mount(() => (
    <RigidBody children={<DistanceJoint ref={rope} minDistance={range()[0]} maxDistance={range()[1]} />} />
  ));
  for (const next of [
    [5, 6],
    [0.25, 0.5],
  ]) {
    setRange(next);
    await tick();
    expect([rope.getMinDistance(), rope.getMaxDistance()]).toEqual(next);
  }
});

test("a joint breaks once, and tells its component and the scene", async () => {
  const [mass, setMass] = createSignal(10);
  const [onBreak, onJointBreak] = [vi.fn(), vi.fn()];
  const { run } = await mount(
    () => <RigidBody mass={mass()} children={<FixedJoint breakForce={150} onBreak={onBreak} />} />,
    { onJointBreak },
  );
  run(1);
  expect(onBreak).not.toHaveBeenCalled();
  setMass(20);
  await tick();
  run(1);
  expect([onBreak.mock.calls.length, onJointBreak.mock.calls.length]).toEqual([1, 1]);
});
