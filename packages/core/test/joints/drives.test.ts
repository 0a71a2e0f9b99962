import { Quaternion } from "three";
import { describe, expect, test } from "vitest";
import type { D6Settings } from "../../src/index.js";
import { DT, G, makeWorld, run, seededRandom, size } from "../support/scenes.js";
import { addBar, addMass, coordinates, peaks, vector } from "./rigs.js";

const weightless = () => makeWorld({ gravity: [0, 0, 0] });
const TURNING: D6Settings["motion"] = { twist: "free", swingY: "free", swingZ: "free" };

describe("drives", () => {
  test.for([1e2, 1e4, 1e6, 1e9, 1e18])("a stiffness of %d is stable, and sags by F/k", (stiffness) => {
    const world = makeWorld();
    const joint = world.createSliderJoint({
      bodyB: addMass(world, { mass: 3 }),
      axis: [0, 1, 0],
      motor: { stiffness, damping: 40, target: 0.5 },
    });
    run(world, 3);
    expect(joint.getTravel()).toBeCloseTo(0.5 - (3 * G) / stiffness, 4);
    expect(joint.getDriveForce().y).toBeCloseTo(3 * G, 1);
    expect(size(joint.getForce())).toBeLessThan(1e-3);
  });

  test("a drive about a hinge holds an arm at τ/k, and reports its torque apart from the hinge's force", () => {
    const world = makeWorld();
    const bodyB = addBar(world, [1, 0.05, 0.05], { position: [0.5, 0, 0], mass: 2 });
    const joint = world.createHingeJoint({
      bodyB,
      anchor: [0, 0, 0],
      axis: [0, 0, 1],
      motor: { stiffness: 200, damping: 20 },
    });
    run(world, 3);
    const torque = 2 * G * 0.5 * Math.cos(joint.getAngle());
    expect(joint.getAngle()).toBeCloseTo(-torque / 200, 4);
    expect(joint.getDriveTorque().z).toBeCloseTo(torque, 2);
    expect(joint.getForce().y).toBeCloseTo(2 * G, 2);
    expect(size(joint.getTorque())).toBeLessThan(1e-3);
  });

  test("a spring rings at √(k/m)", () => {
    const world = weightless();
    const bodyB = addMass(world, { mass: 2, linearVelocity: [1, 0, 0] });
    const joint = world.createSliderJoint({ bodyB, motor: { stiffness: 2 * Math.PI ** 2 } });
    // A period is 2 s. The implicit step damps by ω²h/2 a second, which is 2%.
    run(world, 2);
    expect(joint.getTravel()).toBeCloseTo(0, 2);
    expect(bodyB.getLinearVelocity().x).toBeCloseTo(0.96, 2);
  });

  test.for<[string, D6Settings["drives"]]>([
    ["slerp", { slerp: { stiffness: 100, damping: 8 } }],
    ["swing and twist", { swing: { stiffness: 100, damping: 8 }, twist: { stiffness: 100, damping: 8 } }],
    ["very stiff swing and twist", { swing: { stiffness: 1e12 }, twist: { stiffness: 1e12 } }],
  ])("%s reaches any target from the last", ([, drives]) => {
    const random = seededRandom(2);
    const world = weightless();
    const bodyB = addMass(world, { inertia: [0.1, 0.2, 0.25] });
    const joint = world.createD6Joint({ bodyB, motion: TURNING, drives });
    const halfTurns = [
      new Quaternion(1, 0, 0, 0),
      new Quaternion(0, 1, 0, 0),
      new Quaternion(),
      new Quaternion(0, 0, 1, 0),
    ];
    const others = Array.from(
      { length: 20 },
      () => new Quaternion(random() - 0.5, random() - 0.5, random() - 0.5, random() - 0.5),
    );
    for (const target of [...halfTurns, ...others]) {
      joint.setTargetRotation(target.normalize());
      run(world, 1.5);
      expect(target.angleTo(new Quaternion().copy(bodyB.getRotation()))).toBeLessThan(2e-3);
    }
  });

  test("target angles are in the read-outs' terms, and may be many turns away", () => {
    const world = weightless();
    const gains = { stiffness: 50, damping: 8 };
    const joint = world.createD6Joint({
      bodyB: addMass(world),
      motion: TURNING,
      drives: { swing: gains, twist: gains },
      targetRotation: [1, 1, 1],
      targetAngles: { twist: 20, swingY: -0.8, swingZ: 1.1 },
    });
    run(world, 3);
    [0, 0, 0, 20, -0.8, 1.1].forEach((value, i) => expect(coordinates(joint)[i]).toBeCloseTo(value, 3));
  });

  test("a target rotation is reached the long way round when a limit bars the short one", () => {
    const world = weightless();
    const joint = world.createD6Joint({
      bodyB: addMass(world),
      motion: { twist: "limited" },
      twistLimit: { lower: -0.5, upper: 5 },
      drives: { twist: { stiffness: 50, damping: 8 } },
      targetRotation: [4, 0, 0],
    });
    run(world, 3);
    expect(joint.getTwist()).toBeCloseTo(4, 3);
  });

  test.for(["locked", "free"] as const)("a wheel spins and steers steadily with its camber %s", (swingZ) => {
    const world = weightless();
    const bodyB = addMass(world, { mass: 20, inertia: [1, 0.6, 0.6] });
    const joint = world.createD6Joint({
      bodyB,
      motion: { twist: "free", swingY: "free", swingZ },
      drives: { twist: { damping: 50 }, swing: { stiffness: 5000, damping: 200 } },
      targetAngularVelocity: [60, 0, 0],
      targetAngles: { swingY: 0.6 },
    });
    run(world, 2);
    const most = peaks(world, 2, {
      steer: () => Math.abs(joint.getSwingY() - 0.6),
      camber: () => Math.abs(joint.getSwingZ()),
      spin: () =>
        vector(bodyB.getAngularVelocity()).distanceTo({ x: 60 * Math.cos(0.6), y: 0, z: -60 * Math.sin(0.6) }),
    });
    expect(Math.max(most.steer, most.camber)).toBeLessThan(1e-3);
    expect(most.spin).toBeLessThan(0.02);
  });

  test.for([100, 1e5, 1e12])("a drive of stiffness %d yields to a hard limit, and leaves it at once", (stiffness) => {
    const world = weightless();
    const joint = world.createSliderJoint({
      bodyB: addMass(world),
      limit: { lower: -1, upper: 0.2 },
      motor: { stiffness, damping: 20, target: 1.2 },
    });
    run(world, 2);
    expect(Math.abs(joint.getTravel() - 0.2)).toBeLessThan(1e-3);
    if (stiffness < 1e6) expect(joint.getDriveForce().x / stiffness).toBeCloseTo(1, 2);
    expect(joint.getForce().x / joint.getDriveForce().x).toBeCloseTo(-1, 3);
    joint.setMotor({ stiffness, damping: 20, target: 0 });
    world.step();
    expect(joint.getTravel()).toBeLessThan(0.199);
  });

  test("a motor without gains holds its speed under load, up to its force limit", () => {
    const world = makeWorld();
    const bodyB = addMass(world, { mass: 10 });
    const joint = world.createSliderJoint({ bodyB, axis: [0, 1, 0], motor: { velocity: 1 } });
    run(world, 1);
    expect(joint.getTravel()).toBeCloseTo(1, 4);
    joint.setMotor({ velocity: 1, forceLimit: 40 });
    world.step();
    expect(bodyB.getLinearVelocity().y).toBeCloseTo(1 + (4 - G) * DT, 4);
  });

  test("a motor too slow to keep a body awake still runs, and sleeps once it stalls", () => {
    const world = makeWorld();
    const [hand, ram] = [world.createBody({}), world.createBody({})];
    const clock = world.createHingeJoint({ bodyB: hand, motor: { velocity: 0.002 } });
    const limit = { lower: 0, upper: 0.05 };
    const press = world.createSliderJoint({ bodyB: ram, limit, motor: { velocity: 0.01, forceLimit: 10 } });
    run(world, 7);
    expect(clock.getAngle()).toBeCloseTo(0.014, 4);
    expect(press.getTravel()).toBeCloseTo(0.05, 3);
    expect([hand.isSleeping(), ram.isSleeping()]).toEqual([false, true]);
  });

  test("acceleration mode rings alike on any door", () => {
    const angles = [1, 500].map((mass) => {
      const world = weightless();
      const bodyB = addBar(world, [1, 2, 0.05], { position: [0.5, 0, 0], mass });
      const motor = { stiffness: 25, damping: 10, acceleration: true, target: 1 };
      const joint = world.createHingeJoint({ bodyB, anchor: [0, 0, 0], axis: [0, 1, 0], motor });
      run(world, 0.5);
      return joint.getAngle();
    });
    // Critically damped at 5 rad/s, in the door's inertia about its hinge.
    for (const angle of angles) expect(angle).toBeCloseTo(1 - 3.5 * Math.exp(-2.5), 1.5);
    expect(angles[0]).toBeCloseTo(angles[1], 4);
  });
});
