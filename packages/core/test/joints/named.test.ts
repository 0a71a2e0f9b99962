import { describe, expect, test } from "vitest";
import { DT, G, add, addFloor, box, makeWorld, record, run, size } from "../support/scenes.js";
import { addMass, energy, peaks, vector } from "./rigs.js";

describe("named joints", () => {
  test.for([
    ["Hinge", 0.1],
    ["Hinge", 1e-5],
    ["Spherical", 0.1],
    ["Distance", 0],
  ] as const)("a pendulum on a %s joint, with an inertia of %d, keeps its period and its swing", ([kind, inertia]) => {
    const world = makeWorld();
    const swing = 0.3;
    const bodyB = addMass(world, { position: [Math.sin(swing), -Math.cos(swing), 0] });
    if (inertia) bodyB.setInertia([inertia, inertia, inertia]);
    world[`create${kind}Joint`]({ bodyB, axis: [0, 0, 1], ...(inertia ? { anchor: [0, 0, 0] as const } : {}) });
    const start = energy([bodyB]) + G;
    const crossings: number[] = [];
    for (let step = 1, x = 1; crossings.length < 6; step++) {
      const before = x;
      world.step();
      x = bodyB.getPosition().x;
      if (before > 0 && x <= 0) crossings.push((step - x / (x - before)) * DT);
    }
    const period = 2 * Math.PI * Math.sqrt((1 + inertia) / G) * (1 + swing ** 2 / 16);
    expect(Math.abs((crossings[5] - crossings[0]) / 5 / period - 1)).toBeLessThan(2e-3);
    expect(Math.abs((energy([bodyB]) + G) / start - 1)).toBeLessThan(0.03);
  });

  test.for([0.1, 1e-3, 1e-6])("a fixed joint holds out a body of inertia %d, and reports the moment", (inertia) => {
    const world = makeWorld();
    const bodyB = addMass(world, { position: [1, 0, 0], inertia: [inertia, inertia, inertia] });
    const joint = world.createFixedJoint({ bodyB, anchor: [0, 0, 0] });
    expect(peaks(world, 1, { sag: () => -bodyB.getPosition().y }).sag).toBeLessThan(2e-4);
    expect(joint.getForce().y).toBeCloseTo(G, 2);
    expect(joint.getTorque().z).toBeCloseTo(G, 2);
  });

  test("a rope is slack within its length, a strut beyond its own, and a spring sags by m·g/k", () => {
    const world = makeWorld();
    const rope = world.createDistanceJoint({ bodyB: addMass(world, { position: [0, 1, 0] }), maxDistance: 2 });
    const strut = world.createDistanceJoint({ bodyB: addMass(world, { position: [0, 3, 0] }), minDistance: 1 });
    const spring = world.createDistanceJoint({
      bodyB: addMass(world, { position: [0, -1, 0] }),
      spring: { stiffness: 100, damping: 15 },
    });
    // By now the rope's body has fallen straight through its anchor.
    run(world, 0.6);
    for (const { bodyB } of [rope, strut]) expect(bodyB.getLinearVelocity().y).toBeCloseTo(-0.6 * G, 3);
    run(world, 2);
    expect(rope.bodyB.getPosition().y).toBeCloseTo(-2, 4);
    expect(strut.getDistance()).toBeCloseTo(1, 4);
    expect(spring.getDistance()).toBeCloseTo(1 + G / 100, 4);
    expect([spring.getMinDistance(), spring.getMaxDistance(), rope.getMinDistance(), strut.getMaxDistance()]).toEqual([
      1,
      1,
      0,
      Infinity,
    ]);
  });

  test("a kinematic body carries what is joined to it", () => {
    const world = makeWorld();
    const bodyA = world.createBody({ type: "kinematic" });
    const bodyB = addMass(world, { position: [1, 0, 0], canSleep: true });
    world.createFixedJoint({ bodyA, bodyB });
    run(world, 1);
    expect(bodyB.isSleeping()).toBe(true);
    bodyA.setAngularVelocity([0, Math.PI / 2, 0]);
    run(world, 1);
    expect(vector(bodyB.getPosition()).distanceTo({ x: 0, y: 0, z: -1 })).toBeLessThan(1e-3);
  });
});

describe("breaking", () => {
  test.for([DT, DT / 2])("a joint reads its load, and breaks once when it is too great, at steps of %d s", (dt) => {
    const world = makeWorld();
    const breaks = record(world, "jointBreak");
    const bodyB = addMass(world, { mass: 10, position: [0, -1, 0], canSleep: true });
    const joint = world.createSphericalJoint({ bodyB, anchor: [0, 0, 0], breakForce: 150 });
    run(world, 1, dt);
    expect(joint.getForce().y).toBeCloseTo(10 * G, 1);
    expect(breaks).toEqual([]);
    bodyB.setMass(20);
    world.step(dt);
    expect(joint.isBroken()).toBe(true);
    run(world, 1, dt);
    expect(breaks).toHaveLength(1);
    expect(breaks[0].joint).toBe(joint);
    expect(bodyB.getLinearVelocity().y).toBeCloseTo(-G, 1);
    expect(joint.getForce().y).toBeGreaterThan(150);
  });

  test("torque breaks a joint too, and lowering the bar wakes a sleeper to find that out", () => {
    const world = makeWorld();
    const bodyB = addMass(world, { position: [2, 0, 0], canSleep: true });
    const joint = world.createFixedJoint({ bodyB, anchor: [0, 0, 0], breakTorque: 2.1 * G });
    run(world, 1);
    expect([joint.isBroken(), bodyB.isSleeping()]).toEqual([false, true]);
    joint.setBreakTorque(1.9 * G);
    world.step();
    expect(joint.isBroken()).toBe(true);
    joint.setEnabled(false);
    joint.setEnabled(true);
    run(world, 1);
    expect(bodyB.getLinearVelocity().y).toBeCloseTo(-G, 1);
  });

  test.for(["collide", "enabled", "break", "destroy"])("joined bodies only meet after %s", (change) => {
    const world = makeWorld();
    addFloor(world);
    const bodyA = add(world, box(), { position: [0, 0.5, 0] }).body;
    const bodyB = add(world, box(), { position: [0, 1.5, 0] }).body;
    const joint = world.createSliderJoint({ bodyA, bodyB, axis: [0, 1, 0], limit: { lower: -0.1, upper: 1 } });
    run(world, 2);
    expect(bodyB.getPosition().y).toBeCloseTo(1.4, 2);
    if (change === "collide") joint.setCollide(true);
    if (change === "enabled") joint.setEnabled(false);
    if (change === "break") joint.setBreakForce(1);
    if (change === "destroy") joint.destroy();
    run(world, 2);
    expect(bodyB.getPosition().y).toBeCloseTo(1.5, 2);
    expect(size(bodyB.getLinearVelocity())).toBeLessThan(0.01);
  });
});
