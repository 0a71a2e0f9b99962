import { describe, expect, test } from "vitest";
import { type BodySettings, type RigidBody, type World, gridMesh } from "../../src/index.js";
import { DT, G, add, addFloor, ball, box, capsule, makeReleaseWorld, makeWorld, run, size } from "../support/scenes.js";
import {
  IDEAL,
  LEVEL,
  addSheet,
  centroid,
  cornersOf,
  distance,
  evenMass,
  heights,
  range,
  worldPoints,
} from "./support.js";

describe("momentum is conserved between a cloth and a body", () => {
  /** With neither gravity nor air, the centre of mass of the two moves evenly. */
  function expectEvenDrift(mass: number, isAttached: boolean) {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const start = isAttached ? 0 : -0.3;
    const { body } = add(world, ball(0.15), { mass, position: [0.05, 0, start], linearVelocity: [0, 0, 2] });
    const attachments = isAttached ? [{ particle: 66, body }] : [];
    const cloth = addSheet(world, 12, { ...IDEAL, ...evenMass(144, 0.2), attachments, mask: isAttached ? 0 : 1 });
    run(world, 0.5);
    const [x, , z] = centroid(worldPoints(cloth));
    const center = (axis: "x" | "z", own: number) => (mass * body.getPosition()[axis] + 0.2 * own) / (mass + 0.2);
    const share = mass / (mass + 0.2);
    expect(z).toBeGreaterThan(0.3 * share);
    // Overlaps are undone without a reaction, which shifts the centre by a little.
    expect(Math.abs(center("z", z) - share * (start + 1))).toBeLessThan(0.01 * share);
    expect(Math.abs(center("x", x) - share * 0.05)).toBeLessThan(0.01 * share);
  }

  test.each([0.01, 0.2, 5])("when a ball of %d kg hits it", (mass) => expectEvenDrift(mass, false));
  test.each([0.01, 0.2, 5])("when a ball of %d kg tows it", (mass) => expectEvenDrift(mass, true));
});

describe("a sheet that is pinned at its corners", () => {
  function catchBall(mass: number, side = 24) {
    const world = makeReleaseWorld();
    const cloth = addSheet(world, side, { rotation: LEVEL, pins: cornersOf(side) }, 1.5);
    const { body } = add(world, ball(0.15), { mass, position: [0.1, 1, 0], angularDamping: 0.05 });
    return { world, cloth, body };
  }

  test.each([0.01, 1, 14])("catches and holds a ball of %d kg", (mass) => {
    const { world, body } = catchBall(mass);
    run(world, 0.6);
    const highest = Math.max(...range(300).map(() => (world.step(), body.getPosition().y)));
    expect(highest).toBeLessThan(0.25);
    expect(body.getPosition().y).toBeGreaterThan(-0.2);
    expect(size(body.getLinearVelocity())).toBeLessThan(0.1);
  });

  test("falls asleep with the ball, and lets it go when unpinned or destroyed", () => {
    for (const release of ["setPins", "destroy"] as const) {
      const { world, cloth, body } = catchBall(0.5, 16);
      run(world, 12);
      expect([body.isSleeping(), cloth.isSleeping()]).toEqual([true, true]);
      cloth[release]([]);
      run(world, 1);
      expect(body.getPosition().y).toBeLessThan(-1.5);
    }
  });
});

describe("the load that tethers bear has friction", () => {
  const ends = range(324).filter((i) => i < 18 || i >= 306);
  function lay(shape: Parameters<typeof add>[1], mass: number) {
    const world = makeReleaseWorld();
    const cloth = addSheet(world, 18, { rotation: LEVEL, pins: ends }, 1.7);
    return { world, cloth, body: add(world, shape, { mass, position: [0.06, 0.22, 0.04] }).body };
  }

  test.each([
    [0.25, false],
    [0.8, true],
  ])("a crate on a sheet between two rails, at a slope of %d, slides: %s", (slope, slides) => {
    const { world, body } = lay(box(0.35, 0.35, 0.35), 40);
    run(world, 1.5);
    const start = body.getPosition().x;
    world.setGravity([slope * G, -G, 0]);
    run(world, 1.5);
    // μ is 0.5. The fabric shears by a few centimetres as it takes the load.
    expect(body.getPosition().x - start > 0.06).toBe(slides);
  });

  test.each([3, 20])("a ball of %d kg comes to rest there, and sleeps", (mass) => {
    const { world, cloth, body } = lay(ball(0.12), mass);
    run(world, 10);
    expect([cloth.isSleeping(), body.isSleeping(), body.getPosition().y > -0.2]).toEqual([true, true, true]);
  });

  test("but a hammock that is gathered at its ends still swings", () => {
    const grid = gridMesh({ width: 1, height: 2, columns: 11, rows: 21 });
    const positions = range(231).flatMap((i) => {
      const [x, z] = [grid.positions[3 * i], grid.positions[3 * i + 1]];
      return [x * (1 - 0.95 * z * z), (0.8 * x * x - 0.7) * (1 - z * z), z];
    });
    const world = makeReleaseWorld();
    world.createCloth({ positions, indices: grid.indices, pins: range(231).filter((i) => i < 11 || i >= 220) });
    const { body } = add(world, box(0.3, 0.15, 0.5), { mass: 30, position: [0, -0.45, 0], linearDamping: 0 });
    run(world, 1);
    world.setGravity([0.15 * G, -G, 0]);
    // Half a period of a pendulum of 0.7 m takes it to twice the new place of rest, which is 0.1 m out.
    run(world, 0.85);
    expect(body.getPosition().x).toBeGreaterThan(0.1);
    world.setGravity([0, -G, 0]);
    run(world, 0.85);
    expect(body.getPosition().x).toBeLessThan(-0.05);
  });
});

test("a curtain does not stop a heavy ball", () => {
  const world = makeReleaseWorld();
  addSheet(world, 20, { pins: range(20) });
  const { body } = add(world, ball(0.2), {
    mass: 30,
    gravityScale: 0,
    position: [0, 0, -1],
    linearVelocity: [0, 0, 4],
  });
  run(world, 1);
  expect(body.getLinearVelocity().z).toBeGreaterThan(3.6);
});

test("a sheet over a box leaves it at rest on the floor, and both fall asleep", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  const { body } = add(world, box(0.3), { mass: 1, position: [0, 0.15, 0] });
  const cloth = addSheet(world, 20, { rotation: LEVEL, position: [0, 0.4, 0] });
  run(world, 10);
  const { x, y, z } = body.getPosition();
  expect(distance([x, y, z], [0, 0.15, 0])).toBeLessThan(0.005);
  expect(Math.max(...heights(cloth))).toBeGreaterThan(0.305);
  expect([body.isSleeping(), cloth.isSleeping()]).toEqual([true, true]);
});

describe("a strap", () => {
  /** One metre long, and pinned at y = 0. */
  function addStrap(world: World, body: ReturnType<World["createBody"]>, x = 0) {
    return world.createCloth({
      ...gridMesh({ width: 0.1, height: 1, columns: 3, rows: 21 }),
      position: [x, -0.5, 0],
      mask: 0,
      pins: [0, 1, 2],
      attachments: [60, 61, 62].map((particle) => ({ particle, body })),
    });
  }
  const addLoad = (world: World, settings: BodySettings) =>
    add(world, box(0.5, 0.1, 0.1), { position: [0, -1.05, 0], ...settings }).body;

  test.each([0.5, 10, 1000])("carries %d kg on its tethers, at rest", (mass) => {
    const world = makeWorld();
    const body = addLoad(world, { mass });
    const cloth = addStrap(world, body);
    run(world, 3);
    expect(body.getPosition().y).toBeCloseTo(-1.07, 2.5);
    expect(heights(cloth)[61]).toBeCloseTo(-1.02, 2.5);
    expect(size(body.getLinearVelocity())).toBeLessThan(0.02);
  });

  test("two straps share a load without overshooting", () => {
    const world = makeWorld();
    const body = addLoad(world, { mass: 10 });
    for (const x of [-0.2, 0.2]) addStrap(world, body, x);
    run(world, 3);
    expect(body.getPosition().y).toBeCloseTo(-1.07, 2);
    expect(size(body.getLinearVelocity())).toBeLessThan(0.02);
  });

  test("lifts a sleeping body, however slowly", () => {
    const world = makeReleaseWorld();
    const body = addLoad(world, { mass: 10 });
    const cloth = addStrap(world, body);
    run(world, 5);
    expect(body.isSleeping()).toBe(true);
    for (let step = 1; step <= 120; step++) {
      cloth.setPosition([0, 0.01 * step * DT - 0.5, 0]);
      world.step();
    }
    expect(body.getPosition().y).toBeCloseTo(-1.05, 2.5);
  });

  test("swings with a pendulum's period", () => {
    const world = makeReleaseWorld();
    const body = addLoad(world, { mass: 10, linearVelocity: [0, 0, 0.3] });
    addStrap(world, body);
    run(world, 0.5);
    const crossings: number[] = [];
    for (let step = 0; crossings.length < 5 && step < 600; step++) {
      const before = body.getPosition().z;
      world.step();
      if (before * body.getPosition().z < 0) crossings.push(step * DT);
    }
    // Crossings are timed to a step, which is 0.4% of two periods.
    expect((crossings[4] - crossings[0]) / (4 * Math.PI * Math.sqrt(1.07 / G))).toBeCloseTo(1, 1.7);
  });

  test("lets go of a body that is destroyed, and drops one when it is itself", () => {
    const world = makeWorld();
    const bodies = [0, 1].map((z) => addLoad(world, { mass: 1, position: [z, -1.05, 0] }));
    const straps = bodies.map((body, x) => addStrap(world, body, x));
    run(world, 3);
    bodies[0].destroy();
    straps[1].destroy();
    run(world, 0.5);
    expect(straps[0].getAttachments()).toEqual([]);
    expect(bodies[1].getPosition().y).toBeLessThan(-2);
  });
});

test("a strap carries a chain of bodies through the light one that it is fixed to", () => {
  const world = makeWorld();
  const hook = add(world, box(0.1), { mass: 0.5, position: [0, -1.07, 0] }).body;
  const load = add(world, box(0.3), { mass: 10, position: [0, -1.4, 0] }).body;
  const joint = world.createSphericalJoint({ bodyA: hook, bodyB: load, anchor: [0, -1.2, 0] });
  world.createCloth({
    ...gridMesh({ width: 0.1, height: 1, columns: 3, rows: 21 }),
    position: [0, -0.5, 0],
    mask: 0,
    pins: [0, 1, 2],
    attachments: range(3).map((i) => ({ particle: 60 + i, body: hook, point: [0.05 * (i - 1), 0.05, 0] as const })),
  });
  run(world, 0.45);
  // The tethers are 1.02 m long.
  expect(load.getPosition().y).toBeCloseTo(-1.4, 2);
  expect(size(joint.getForce()) / (10 * G)).toBeCloseTo(1, 1);
});

test("a flag goes with its pole when that is teleported, and leaves alone the crate on the way", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const pole = world.createBody({ type: "kinematic" });
  const { body: crate } = add(world, box(0.5), { mass: 1, position: [0, 0, 7] });
  const flag = addSheet(world, 8, { attachments: range(8).map((row) => ({ particle: 8 * row, body: pole })) });
  run(world, 0.1);
  const before = worldPoints(flag);
  pole.set({ position: [0, 0, 15], rotation: [0, Math.PI / 2, 0] });
  run(world, 0.1);
  worldPoints(flag).forEach((p, i) =>
    expect(distance(p, [before[i][2], before[i][1], 15 - before[i][0]])).toBeLessThan(1e-3),
  );
  expect(crate.getPosition().z).toBe(7);
});

describe("an attachment far outside a small body", () => {
  const fastest = (world: World, body: RigidBody) =>
    Math.max(...range(180).map(() => (world.step(), size(body.getLinearVelocity()))));

  test.each([0.001, 0.1, 5])("swings %d kg no faster than its fall allows", (mass) => {
    const world = makeReleaseWorld();
    const { body } = add(world, ball(0.02), { mass, position: [1.5, -0.5, 0.01] });
    addSheet(world, 10, { pins: range(10), attachments: [{ particle: 99, body }] });
    // It falls by its arm of 1 m, and the tethers' 2% of slack.
    expect(fastest(world, body)).toBeLessThan(Math.sqrt(2 * G * 1.05));
  });

  test.each([0.001, 0.003, 0.01])("does not fling %d kg that is fixed to a whole hem, which is heavier", (mass) => {
    const world = makeReleaseWorld();
    const { body } = add(world, box(0.04), { mass, position: [1.5, -0.5, 0.01] });
    addSheet(world, 10, { pins: range(10), attachments: range(10).map((i) => ({ particle: 90 + i, body })) });
    // No point of the hem is more than 2 m from it.
    expect(fastest(world, body)).toBeLessThan(Math.sqrt(2 * G * 2));
  });

  test("reels the body in, and does not fling it, if the point is not where the particle is", () => {
    const world = makeReleaseWorld();
    const { body } = add(world, ball(0.02), { mass: 0.1, position: [0.5, -2, 0] });
    addSheet(world, 10, { pins: range(10), attachments: [{ particle: 99, body, point: [0, 0.5, 0] }] });
    expect(fastest(world, body)).toBeLessThan(2);
    expect(body.getPosition().y).toBeCloseTo(-1, 1);
  });
});

test.each([null, "auto"] as const)(
  "a flag that is fixed inside its pole does not drive it, with virtual particles %s",
  (virtualParticles) => {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const { body } = add(world, capsule(0.02, 1.2), { mass: 1, position: [-0.51, 0, 0] });
    addSheet(world, 16, { virtualParticles, attachments: range(16).map((row) => ({ particle: 16 * row, body })) });
    run(world, 2);
    expect(size(body.getLinearVelocity())).toBeLessThan(0.02);
  },
);

test("a particle stays at its point of a turning kinematic body", () => {
  const world = makeWorld();
  const body = world.createBody({ type: "kinematic", linearVelocity: [1, 0, 0], angularVelocity: [0, 2, 0] });
  const cloth = addSheet(world, 6, {
    attachments: [
      { particle: 0, body, point: [-0.5, 0.5, 0] },
      { particle: 5, body },
    ],
  });
  run(world, 1);
  const points = worldPoints(cloth);
  expect(distance(points[0], [1 - 0.5 * Math.cos(2), 0.5, 0.5 * Math.sin(2)])).toBeLessThan(1e-4);
  expect(distance(points[5], [1 + 0.5 * Math.cos(2), 0.5, -0.5 * Math.sin(2)])).toBeLessThan(1e-4);
});

test("a parachute lowers its load at a steady speed", () => {
  const world = makeReleaseWorld();
  const { body } = add(world, box(0.6, 0.05, 0.6), {
    mass: 2,
    position: [0, -0.6, 0],
    enabledRotations: [false, false, false],
  });
  const lines = [
    [-0.3, -0.3],
    [0.3, -0.3],
    [-0.3, 0.3],
    [0.3, 0.3],
  ];
  const attachments = cornersOf(12).map((particle, i) => ({
    particle,
    body,
    point: [lines[i][0], 0, lines[i][1]] as const,
  }));
  addSheet(world, 12, { rotation: LEVEL, position: [0, -0.6, 0], mask: 0, damping: 0, attachments }, 1.2);
  run(world, 5);
  // Its area across the wind lies between the load's and its own.
  const terminal = (area: number) => Math.sqrt((2 * 2.29 * G) / (1.225 * area));
  expect(-body.getLinearVelocity().y).toBeGreaterThan(terminal(1.44));
  expect(-body.getLinearVelocity().y).toBeLessThan(terminal(0.36));
});
