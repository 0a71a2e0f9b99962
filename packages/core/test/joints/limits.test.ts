import { describe, expect, test } from "vitest";
import { type Axis, type D6Settings, type Motion, deg } from "../../src/index.js";
import { DT, G, H, add, capsule, makeWorld, run, seededRandom, size } from "../support/scenes.js";
import { AXES, addBar, addMass, coordinates, kineticEnergy, peaks, vector } from "./rigs.js";

const weightless = () => makeWorld({ gravity: [0, 0, 0] });

describe("motions", () => {
  test("all 729 combinations hold, switched on one running joint", () => {
    const world = weightless();
    const bodyB = addMass(world, { inertia: [0.1, 0.2, 0.15] });
    const joint = world.createD6Joint({
      bodyB,
      axisLimits: { x: { lower: -0.1, upper: 0.1 }, y: { lower: -0.1, upper: 0.1 }, z: { lower: -0.1, upper: 0.1 } },
      twistLimit: { lower: -0.1, upper: 0.1 },
      swingLimit: { y: { lower: -0.1, upper: 0.1 }, z: { lower: -0.1, upper: 0.1 } },
    });
    for (let code = 0; code < 729; code++) {
      const motions = AXES.map((_, i) => (["locked", "limited", "free"] as const)[Math.floor(code / 3 ** i) % 3]);
      joint.setMotion(Object.fromEntries(AXES.map((axis, i) => [axis, motions[i]])));
      bodyB.setPosition([0, 0, 0]);
      bodyB.setRotation([0, 0, 0]);
      bodyB.setLinearVelocity([3, 3, 3]);
      bodyB.setAngularVelocity([3, 3, 3]);
      run(world, 6 * DT);
      // A free axis has gone about 0.3. A band is in other terms than the read-out, which explains the slack.
      coordinates(joint).forEach((value, i) => {
        const [least, most] = { locked: [-1e-3, 1e-3], limited: [0.07, 0.105], free: [0.15, 0.5] }[motions[i]];
        expect(value, `${AXES[i]} of ${motions.join()}`).toSatisfy((x: number) => x > least && x < most);
      });
    }
  });

  test("joints that share a batch keep to their own locks", () => {
    const world = weightless();
    const bodies = (["x", "y", "z"] as const).map((axis) => {
      const bodyB = addMass(world, { linearVelocity: [1, 1, 1] });
      world.createD6Joint({ bodyB, motion: { [axis]: "free" } });
      return bodyB;
    });
    run(world, 1);
    bodies.forEach((body, i) =>
      expect([...vector(body.getPosition())]).toEqual([0, 1, 2].map((k) => expect.closeTo(Number(k === i), 3))),
    );
  });

  test("locking an axis brings it back to zero without flinging the body", () => {
    const world = weightless();
    const bodyB = addMass(world, { linearVelocity: [1, 0, 0] });
    const joint = world.createD6Joint({ bodyB, motion: { x: "free" } });
    run(world, 1);
    joint.setAxisMotion("x", "locked");
    const { overshoot } = peaks(world, 0.5, { overshoot: () => -joint.getOffset().x });
    expect(overshoot).toBeLessThan(1e-3);
    expect(size(joint.getOffset())).toBeLessThan(1e-5);
  });

  test.for<[Axis, Partial<Record<Axis, Motion>>]>([
    ["swingY", { swingY: "free" }],
    ["swingZ", { swingZ: "free" }],
    ["swingZ", { swingZ: "free", twist: "free" }],
  ])("a hinge about %s goes round and round", ([axis, motion]) => {
    const world = weightless();
    const spin = axis === "swingY" ? ([0, 5, 0] as const) : ([0, 0, 5] as const);
    const bodyB = addMass(world, { angularVelocity: spin });
    world.createD6Joint({ bodyB, motion });
    const { wobble } = peaks(world, 3, { wobble: () => Math.abs(size(bodyB.getAngularVelocity()) - 5) });
    expect(wobble).toBeLessThan(1e-3);
  });
});

describe("limits", () => {
  test("limits and enabled are live", () => {
    const world = makeWorld();
    const bodyB = addBar(world, [1, 1, 1], { canSleep: true });
    const joint = world.createSliderJoint({ bodyB, axis: [0, 1, 0], limit: { lower: -0.2, upper: 0.2 } });
    run(world, 2);
    expect(joint.getTravel()).toBeCloseTo(-0.2, 3);
    expect(bodyB.isSleeping()).toBe(true);
    joint.setLimit({ lower: -1, upper: 1 });
    run(world, 2);
    expect(bodyB.getPosition().y).toBeCloseTo(-1, 3);
    joint.setEnabled(false);
    world.step();
    expect(bodyB.getLinearVelocity().y).toBeCloseTo(-G * DT, 5);
  });

  test("a limb keeps to its cone", () => {
    const random = seededRandom(5);
    for (let i = 0; i < 20; i++) {
      const world = weightless();
      const spin = vector({ x: random() - 0.5, y: random() - 0.5, z: random() - 0.5 }).setLength(10);
      const { body } = add(world, capsule(0.05, 0.3), {
        mass: 2,
        position: [0, 0.2, 0],
        angularVelocity: spin,
        linearVelocity: spin.clone().cross(vector({ x: 0, y: 0.2, z: 0 })),
      });
      const joint = world.createSphericalJoint({
        bodyB: body,
        anchor: [0, 0, 0],
        axis: [0, 1, 0],
        swingLimit: { y: deg(45), z: deg(45) },
        twistLimit: { lower: deg(-20), upper: deg(20) },
      });
      const start = kineticEnergy([body]);
      const most = peaks(world, 2, {
        swing: () => Math.hypot(joint.getSwingY(), joint.getSwingZ()),
        twist: () => Math.abs(joint.getTwist()),
        energy: () => kineticEnergy([body]) / start,
      });
      expect(most.swing).toBeGreaterThan(deg(44));
      expect(most.swing).toBeLessThan(deg(45.5));
      expect(most.twist).toBeLessThan(deg(20.5));
      expect(most.energy).toBeLessThan(1.001);
    }
  });

  test("a knee stops at both ends", () => {
    const world = weightless();
    const bodyB = addMass(world);
    const joint = world.createD6Joint({
      bodyB,
      motion: { swingZ: "limited" },
      swingLimit: { z: { lower: 0, upper: deg(120) } },
    });
    for (const [torque, stop] of [
      [5, 120],
      [-5, 0],
    ]) {
      for (let i = 0; i < 60; i++) {
        bodyB.applyTorque([0, 0, torque]);
        world.step();
      }
      expect(Math.abs(joint.getSwingZ() - deg(stop))).toBeLessThan(deg(0.05));
      expect(joint.getTorque().z).toBeCloseTo(-torque, 2);
    }
  });

  test("a motor takes a twist past half a turn, to both ends, and the angle never jumps", () => {
    const world = weightless();
    const joint = world.createHingeJoint({ bodyB: addMass(world), limit: { lower: deg(-30), upper: deg(270) } });
    for (const [velocity, stop] of [
      [2, 270],
      [-2, -30],
    ]) {
      joint.setMotor({ velocity });
      const from = joint.getAngle();
      for (let step = 1; step <= 240; step++) {
        world.step();
        // From the very first step: pressing on the other end has wound nothing up.
        const expected = Math.min(Math.max(from + velocity * step * DT, deg(-30)), deg(270));
        expect(Math.abs(joint.getAngle() - expected)).toBeLessThan(deg(0.05));
      }
      expect(joint.getAngle()).toBeCloseTo(deg(stop), 3);
    }
  });

  test("a free twist counts its turns, and a new limit does not wind them back", () => {
    const world = weightless();
    const bodyB = addMass(world, { angularVelocity: [4 * Math.PI + 0.1, 0, 0] });
    const joint = world.createSphericalJoint({ bodyB });
    run(world, 1);
    expect(joint.getTwist()).toBeCloseTo(4 * Math.PI + 0.1, 3);
    bodyB.setAngularVelocity([0, 0, 0]);
    joint.setTwistLimit({ lower: -0.5, upper: 0.5 });
    run(world, 0.5);
    expect(joint.getTwist()).toBeCloseTo(0.1, 3);
  });

  test.for<[string, D6Settings, 0 | 1 | 2]>([
    [
      "twist",
      { motion: { twist: "limited" }, twistLimit: { lower: deg(-20), upper: deg(20), stiffness: 100, damping: 5 } },
      0,
    ],
    [
      "cone",
      { motion: { swingY: "limited", swingZ: "limited" }, swingLimit: { y: deg(20), stiffness: 100, damping: 5 } },
      1,
    ],
    [
      "band",
      { motion: { swingY: "free", swingZ: "limited" }, swingLimit: { z: deg(20), stiffness: 100, damping: 5 } },
      2,
    ],
  ])("a springy %s limit gives way by torque over stiffness", ([, settings, axis]) => {
    const world = weightless();
    const bodyB = addMass(world);
    const joint = world.createD6Joint({ bodyB, ...settings });
    for (let i = 0; i < 180; i++) {
      bodyB.applyTorque(vector({ x: 0, y: 0, z: 0 }).setComponent(axis, 10));
      world.step();
    }
    expect(coordinates(joint)[3 + axis] - deg(20)).toBeCloseTo(0.1, 3);
  });

  test("a pyramid's corner is where both ranges end", () => {
    const world = weightless();
    const bodyB = addMass(world, { angularDamping: 5 });
    const joint = world.createD6Joint({
      bodyB,
      motion: { swingY: "limited", swingZ: "limited" },
      swingLimit: { y: { lower: -0.2, upper: 0.7 }, z: { lower: -0.9, upper: 0.1 } },
    });
    for (let i = 0; i < 120; i++) {
      bodyB.applyTorque([0, 3, -3]);
      world.step();
    }
    expect(joint.getSwingY()).toBeCloseTo(0.7, 3);
    expect(joint.getSwingZ()).toBeCloseTo(-0.9, 3);
  });

  test("a door bounces by its restitution, wherever in a step it meets the limit", () => {
    for (let phase = 0; phase < 8; phase++) {
      const world = weightless();
      const bodyB = addBar(world, [1, 2, 0.05], {
        position: [0.5, 0, 0],
        angularVelocity: [0, 3, 0],
        linearVelocity: [0, 0, -1.5],
      });
      const limit = { lower: -3, upper: 0.5 + (phase * 3 * DT) / 8, restitution: 0.6 };
      const joint = world.createHingeJoint({ bodyB, anchor: [0, 0, 0], axis: [0, 1, 0], limit });
      const { angle } = peaks(world, 0.4, { angle: () => joint.getAngle() });
      expect(angle).toBeLessThan(limit.upper + 1e-3);
      // The hinge gives a little under the blow, which costs a few percent.
      expect(Math.abs(bodyB.getAngularVelocity().y / (-0.6 * 3) - 1)).toBeLessThan(0.04);
    }
  });

  test("contact distance never moves a limit, and nothing fast gets through one", () => {
    for (const contactDistance of [0, 0.5]) {
      const world = weightless();
      const bodyB = addMass(world, { linearVelocity: [2 / H, 0, 0] });
      const joint = world.createSliderJoint({ bodyB, limit: { lower: -Infinity, upper: 1, contactDistance } });
      expect(peaks(world, 0.1, { travel: () => joint.getTravel() }).travel).toBeCloseTo(1, 4);
    }
  });
});
