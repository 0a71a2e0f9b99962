import { expect, test } from "vitest";
import { addMass } from "../joints/rigs.js";
import { makeWorld, run } from "../support/scenes.js";

const SPRING = { stiffness: 400, damping: 40 };
const TURN = [0, Math.sin(0.25), 0, Math.cos(0.25)] as const;

function makeScene() {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const lift = world.createBody({ type: "kinematic" });
  const body = addMass(world, { canSleep: true });
  const drives = { x: SPRING, y: SPRING, z: SPRING, slerp: SPRING };
  const joint = world.createD6Joint({ bodyB: body, motion: { default: "free" }, drives });
  return { world, lift, body, joint };
}

test("targets in bulk do what the setters do", () => {
  const [bulk, single] = [makeScene(), makeScene()];
  bulk.world.setKinematicTargets([bulk.lift], Float32Array.of(1, 2, 3, ...TURN));
  bulk.world.setDriveTargets([bulk.joint], Float32Array.of(1, 0, 0, ...TURN, 0, 2, 0, 0, 1, 0));
  single.lift.setKinematicTarget({ position: [1, 2, 3], rotation: TURN });
  single.joint.set({
    targetPosition: [1, 0, 0],
    targetRotation: TURN,
    targetLinearVelocity: [0, 2, 0],
    targetAngularVelocity: [0, 1, 0],
  });
  expect(bulk.joint.getTargetLinearVelocity()).toEqual({ x: 0, y: 2, z: 0 });
  for (const { world, lift, body, joint } of [bulk, single]) {
    run(world, 2);
    expect(lift.getPosition()).toEqual({ x: 1, y: 2, z: 3 });
    // At rest the spring balances the damper: x = target + c·v/k.
    expect(body.getPosition()).toEqual({ x: expect.closeTo(1, 3), y: expect.closeTo(0.2, 3), z: expect.closeTo(0, 3) });
    expect(joint.getSwingY()).toBeCloseTo(0.6, 2);
  }
});

test("a target that has not changed wakes nothing, and a new one does", () => {
  const { world, lift, body, joint } = makeScene();
  const aim = (x: number) => {
    world.setKinematicTargets([lift], Float32Array.of(x, 0, 0, ...TURN));
    world.setDriveTargets([joint], Float32Array.of(x, 0, 0, ...TURN, 0, 0, 0, 0, 0, 0));
  };
  aim(1);
  run(world, 3);
  aim(1);
  expect(world.getStats().awakeBodies).toBe(0);
  aim(2);
  expect([lift.isSleeping(), body.isSleeping()]).toEqual([false, false]);
});

test("a list that has passed is checked again once something in it has changed", () => {
  const { world, lift, joint } = makeScene();
  const move = () => world.setKinematicTargets([lift], Float32Array.of(1, 2, 3, ...TURN));
  const drive = () => world.setDriveTargets([joint], Float32Array.of(1, 0, 0, ...TURN, 0, 0, 0, 0, 0, 0));
  const checkpoint = world.checkpoint();
  move();
  drive();
  lift.setType("static");
  expect(move).toThrow("bodies[0] must be a kinematic body");
  joint.destroy();
  expect(drive).toThrow("joints[0] must be a living D6Joint");
  world.restore(checkpoint);
  move();
  drive();
  expect(joint.getTargetPosition().x).toBe(1);
});

test("a bad target is named wherever it lies, and nothing is changed", () => {
  const { world, joint } = makeScene();
  const row = [1, 0, 0, ...TURN, 0, 0, 0, 0, 0, 0];
  const driveTwice = (targets: Float32Array) => () => world.setDriveTargets([joint, joint], targets);
  for (let i = 0; i < 2 * row.length; i++) {
    const targets = Float32Array.of(...row, ...row).fill([NaN, -Infinity, 2e9][i % 3], i, i + 1);
    expect(driveTwice(targets)).toThrow(`targets[${i}] must be a number within`);
  }
  expect(driveTwice(Float32Array.of(...row, ...row).fill(0, 16))).toThrow("targets[16] must be the start of a quat");
  expect(joint.getTargetPosition().x).toBe(0);
});

test("parts of one assembly pass through each other if either says so, and the setting is live", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const ball = (x: number, id: number, part: number, ignores: number) =>
    world
      .createBody({ position: [x, 0, 0] })
      .createCollider({ shape: { type: "sphere", radius: 0.5 }, assembly: { id, part, ignores } });
  const pairs = [
    [ball(0, 1, 0, 2 ** 31), ball(0.5, 1, 31, 0)],
    [ball(10, 1, 0, 0b100), ball(10.5, 1, 1, 0)],
    [ball(20, 1, 0, 0b10), ball(20.5, 2, 1, 0b1)],
  ];
  const gaps = () => pairs.map(([a, b]) => Math.round(10 * (b.body.getPosition().x - a.body.getPosition().x)) / 10);
  run(world, 1);
  expect(gaps()).toEqual([0.5, 1, 1]);
  pairs[0][0].setAssembly(null);
  run(world, 1);
  expect(gaps()).toEqual([1, 1, 1]);
});

test("a body that creeps against a damper alone falls asleep", () => {
  const world = makeWorld({ gravity: [0, -1, 0] });
  const body = addMass(world, { canSleep: true });
  // m·g/c is 1 cm/s, a fifth of the speed of sleep.
  world.createD6Joint({ bodyB: body, motion: { y: "free" }, drives: { y: { damping: 100 } } });
  run(world, 1);
  expect(body.isSleeping()).toBe(true);
});

test("a motor that is changed in every step is still each checkpoint's own, and each joint's", () => {
  const world = makeWorld();
  const [hinge, other] = [0, 1].map(() => world.createHingeJoint({ bodyB: addMass(world), motor: SPRING }));
  const aim = (target: number) => hinge.setMotor({ ...SPRING, target });
  const targets = [0.1, Math.PI, -0.3];
  const checkpoints = targets.map((target) => {
    aim(2);
    aim(target);
    return world.checkpoint();
  });
  for (const i of [0, 2, 1, 0]) {
    aim(1);
    world.restore(checkpoints[i]);
    const read = hinge.getMotor();
    expect(() => hinge.setMotor({ stiffness: 1, velocity: NaN })).toThrow("motor.velocity must be");
    expect(aim(targets[i])).toBe(false);
    expect(aim(1.5)).toBe(true);
    expect(read).toStrictEqual({
      ...SPRING,
      forceLimit: Infinity,
      acceleration: false,
      target: targets[i],
      velocity: 0,
    });
  }
  expect(other.getMotor()?.target).toBe(0);
});
