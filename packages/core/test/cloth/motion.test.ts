import { describe, expect, onTestFinished, test } from "vitest";
import { type ClothSettings, World, gridMesh } from "../../src/index.js";
import { DT, G, add, ball, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";
import {
  IDEAL,
  LEVEL,
  addSheet,
  centroid,
  distance,
  farthestApart,
  heights,
  localPoints,
  mean,
  pointsIn,
  range,
  worldPoints,
} from "./support.js";

/** Verlet from rest covers a·t·(t + h)/2, for substeps of h. */
const covered = (acceleration: number, t: number, substeps: number) => (acceleration * t * (t + DT / substeps)) / 2;

describe("accelerations", () => {
  test("gravity and an external acceleration move a free cloth by a·t²/2", () => {
    const world = makeWorld();
    const cloth = addSheet(world, 5, { ...IDEAL, substeps: 4, externalAcceleration: [3, 0, -1] });
    run(world, 1);
    // The rounding of 240 substeps in single precision stays under a millimetre.
    expect(
      distance(centroid(worldPoints(cloth)), [covered(3, 1, 4), covered(-G, 1, 4), covered(-1, 1, 4)]),
    ).toBeLessThan(1e-3);
  });

  test("the same holds 5 km from the origin, where a substep's gain is smaller than a coordinate's last bit", () => {
    const world = makeWorld();
    const cloth = addSheet(world, 5, { ...IDEAL, substeps: 16, position: [0, 5000, 0] });
    run(world, 3);
    expect(centroid(localPoints(cloth))[1] / covered(-G, 3, 16)).toBeCloseTo(1, 2);
  });

  test("particle accelerations are in local space, and skip pins", () => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const loose = { stretchStiffness: 0, shearStiffness: 0, bendStiffness: 0, tethers: false };
    const particleAccelerations = range(9).flatMap((i) => [i + 1, 0, 0]);
    const cloth = addSheet(world, 3, {
      ...IDEAL,
      ...loose,
      substeps: 4,
      rotation: [0, 0, 1],
      pins: [4],
      particleAccelerations,
    });
    const start = localPoints(cloth);
    run(world, 0.5);
    localPoints(cloth).forEach(([x], i) =>
      expect(x - start[i][0]).toBeCloseTo(i === 4 ? 0 : covered(i + 1, 0.5, 4), 3),
    );
  });

  test("changing dt keeps the velocity", () => {
    const world = makeWorld();
    const cloth = addSheet(world, 4, IDEAL);
    for (let i = 0; i < 20; i++) for (const dt of [0.005, 0.031, 0.014]) world.step(dt);
    // Substeps of at most 1/300 s lead the closed form by a third of a percent.
    expect(mean(heights(cloth)) / (-G / 2)).toBeCloseTo(1, 2);
  });

  test("damping gives a terminal speed of g over the rate", () => {
    const world = makeWorld();
    const cloth = addSheet(world, 4, { ...IDEAL, damping: 5, substeps: 16 });
    run(world, 2);
    // Damping comes before gravity in a substep, which adds g·h: half a percent.
    expect((mean(worldPoints(cloth, 0).map((p) => p[1])) - mean(heights(cloth))) / DT / (G / 5)).toBeCloseTo(1, 1.8);
  });
});

describe("air", () => {
  test.each([
    { density: 0.2, drag: 1 },
    { density: 1, drag: 1.3 },
  ])("a level sheet of $density kg/m² falls at √(2σg / ρC)", ({ density, drag }) => {
    const world = makeWorld();
    const cloth = addSheet(world, 4, { rotation: LEVEL, damping: 0, density, drag, lift: 0 });
    run(world, 2);
    const speed = (mean(worldPoints(cloth, 0).map((p) => p[1])) - mean(heights(cloth))) / DT;
    expect(speed / Math.sqrt((2 * density * G) / (1.225 * drag))).toBeCloseTo(1, 2);
  });

  test("lift acts across the wind, with ½ρu²·C·cos θ·sin θ for each square metre", () => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const [density, angle] = [50, Math.PI / 6];
    const settings: ClothSettings = { ...IDEAL, density, substeps: 4, wind: [0, 0, -10], rotation: [angle, 0, 0] };
    const sheets = [0.8, 0].map((lift) => addSheet(world, 3, { ...settings, lift }));
    run(world, 0.1);
    // The second sheet shows where the starting ruffle alone puts the centroid.
    const [lifted, still] = sheets.map((cloth) => centroid(worldPoints(cloth)));
    const [y, z] = [lifted[1] - still[1], lifted[2] - still[2]];
    const acceleration = (0.5 * 1.225 * 100 * 0.8 * Math.cos(angle) * Math.sin(angle)) / density;
    // The sheet's own speed turns the wind by half a percent of a radian.
    expect(y / covered(acceleration, 0.1, 4)).toBeCloseTo(1, 1.7);
    expect(Math.abs(z)).toBeLessThan(0.01 * y);
  });

  test.each([8, 80])("a flag streams in a wind of %d m/s along its plane, and keeps fluttering", (speed) => {
    const world = makeReleaseWorld();
    const cloth = addSheet(world, 16, { pins: range(16).map((row) => 16 * row), wind: [speed, 0, 0] });
    run(world, 4);
    const tip = range(60).map(() => (world.step(), worldPoints(cloth)[15]));
    expect(mean(tip.map(([x]) => x))).toBeGreaterThan(0.25);
    expect(Math.max(...tip.map(([x]) => x))).toBeLessThan(0.55);
    expect(Math.max(...tip.map((p) => p[2])) - Math.min(...tip.map((p) => p[2]))).toBeGreaterThan(0.02);
  });
});

describe("the frame", () => {
  const none = { linear: 0, angular: 0, centrifugal: 0 };

  test.each([0, 0.25, 1])("a linear inertia scale of %d leaves a free cloth that share of the way behind", (linear) => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const cloth = addSheet(world, 3, { ...IDEAL, inertiaScale: { linear } });
    world.step();
    for (let i = 1; i <= 30; i++) {
      cloth.setPosition([(i / 30) ** 2, 0, 0]);
      world.step();
    }
    expect(centroid(localPoints(cloth))[0]).toBeCloseTo(-linear, 3);
  });

  function spin(settings: ClothSettings) {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const cloth = addSheet(world, 3, { ...IDEAL, substeps: 8, ...settings });
    world.step();
    for (let i = 1; i <= 30; i++) {
      cloth.setRotation([0, 0, i * DT * 2]);
      world.step();
    }
    return cloth;
  }

  test("with no inertia a cloth turns with its frame, and with all of it stays behind", () => {
    const rest = pointsIn(gridMesh({ width: 1, height: 1, columns: 3, rows: 3 }).positions);
    // The inertial forces are cancelled to first order in the turn of a substep, 1/240 rad.
    expect(farthestApart(localPoints(spin({ inertiaScale: none })), rest)).toBeLessThan(5e-3);
    expect(farthestApart(worldPoints(spin({})), rest)).toBeLessThan(1e-3);
  });

  test("the centrifugal force alone flings loose particles out as cosh(ωt)", () => {
    const loose = { stretchStiffness: 0, shearStiffness: 0, bendStiffness: 0 };
    const [x, y] = localPoints(spin({ ...loose, inertiaScale: { ...none, centrifugal: 1 } }))[5];
    expect(x / (0.5 * Math.cosh(1))).toBeCloseTo(1, 1.7);
    expect(Math.abs(y)).toBeLessThan(0.01);
  });

  test("pins follow the frame and their own positions, and reading blends between steps", () => {
    const world = makeWorld();
    const cloth = addSheet(world, 4, { pins: [0, 3] });
    world.step();
    cloth.setPosition([0.2, 0, 0]);
    cloth.setPinPositions([-0.5, 0.5, 0, 0.4, 0.5, 0.1]);
    world.step();
    expect(distance(worldPoints(cloth)[3], [0.6, 0.5, 0.1])).toBeLessThan(1e-6);
    expect(distance(worldPoints(cloth, 0.5)[0], [-0.4, 0.5, 0])).toBeLessThan(1e-6);
    expect(distance(localPoints(cloth, 0.5)[3], [0.45, 0.5, 0.05])).toBeLessThan(1e-6);
  });

  test("a teleport is not felt", () => {
    const world = makeWorld();
    const [moved, kept] = [0, 1].map(() => addSheet(world, 5, { rotation: LEVEL, pins: range(5), bendStiffness: 0.7 }));
    run(world, 0.2);
    moved.teleport({ position: [40, 3, 0], rotation: { x: -Math.PI / 2, y: 2, z: 0, order: "YXZ" } as never });
    run(world, 0.2);
    expect(farthestApart(localPoints(moved), localPoints(kept))).toBeLessThan(1e-3);
    expect(centroid(worldPoints(moved))[0]).toBeGreaterThan(39);
  });
});

describe("sleep", () => {
  function asleep() {
    const world = makeWorld();
    const cloth = addSheet(world, 4, { pins: range(4), damping: 5 });
    run(world, 1.5);
    expect(cloth.isSleeping()).toBe(true);
    return { world, cloth };
  }

  test("a sleeper is left exactly as it is, even by an equal value", () => {
    const { world, cloth } = asleep();
    const hash = world.hash();
    expect(cloth.setWind([0, 0, 0])).toBe(false);
    run(world, 0.5);
    expect(world.hash()).toBe(hash);
  });

  test.each<[string, (scene: ReturnType<typeof asleep>) => unknown]>([
    ["wind", ({ cloth }) => cloth.setWind([0, 0, 5])],
    ["gravity", ({ world }) => world.setGravity([0, 0, 9])],
    ["the frame", ({ cloth }) => cloth.setPosition([0, 0, 0.2])],
    ["losing its pins", ({ cloth }) => cloth.setPins([])],
    [
      "a slow kinematic body",
      ({ world }) =>
        world
          .createBody({ type: "kinematic", position: [0, -0.5, -0.7], linearVelocity: [0, 0, 0.5] })
          .createCollider({ shape: { type: "sphere", radius: 0.4 } }),
    ],
  ])("%s wakes it", (_, disturb) => {
    const scene = asleep();
    const before = worldPoints(scene.cloth);
    disturb(scene);
    run(scene.world, 1);
    expect(farthestApart(worldPoints(scene.cloth), before)).toBeGreaterThan(0.1);
  });
});

test("sleepers that no step looks at wake for a ball, a cloth or gravity, also after a rollback or a load", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const sheet = (x: number, z: number, more = {}) =>
    addSheet(world, 4, { position: [x, 0, z], selfCollision: true, ...more });
  const sleepers = range(4).map((i) => sheet(10 * i, 0));
  run(world, 1);
  // Its id is used again.
  sleepers.pop()!.destroy();
  sheet(10, -2, { ...IDEAL, externalAcceleration: [0, 0, 6] });
  add(world, ball(0.3), { position: [0, 0, -2], linearVelocity: [0, 0, 3] });
  run(world, 0.1);
  expect(sleepers.map((cloth) => cloth.isSleeping())).toEqual([true, true, true]);

  const checkpoint = world.checkpoint();
  const copy = World.load(world.save());
  onTestFinished(() => copy.dispose());
  for (const each of [world, copy]) run(each, 1);
  expect(sleepers.map((cloth) => centroid(worldPoints(cloth))[2] > 0.1)).toEqual([true, true, false]);
  world.restore(checkpoint);
  run(world, 1);
  expect(world.hash()).toBe(copy.hash());

  world.setGravity([0, -G, 0]);
  world.step();
  expect(sleepers[2].isSleeping()).toBe(false);
});

test("a cloth that goes non-finite is reported once and stops where it was, and the rest runs on", () => {
  const world = makeWorld();
  const faults = record(world, "fault");
  const [bad, good] = [0, 1].map(() => addSheet(world, 4, IDEAL));
  bad.setParticleAccelerations(range(48).map((i) => (i % 2 ? 1e18 : -1e18)));
  bad.setStretchStiffness(0);
  bad.setShearStiffness(0);
  bad.setBendStiffness(0);
  for (let i = 0; i < 30; i++) world.step(1);
  expect(faults).toMatchObject([{ object: bad, error: { code: "non-finite" } }]);
  expect(worldPoints(bad).flat().every(Number.isFinite)).toBe(true);
  expect(mean(heights(good))).toBeLessThan(-4000);
});
