import fc from "fast-check";
import { expect, test } from "vitest";
import { gridMesh } from "../../src/index.js";
import { G, add, ball, makeReleaseWorld, makeWorld, run } from "../support/scenes.js";
import { IDEAL, type Point, distance, farthestApart, localPoints, pointsIn } from "./support.js";

const mesh = gridMesh({ width: 1, height: 1, columns: 9, rows: 9 });
const rest = pointsIn(mesh.positions);
const around = (radius: (i: number) => number, [dx, dy, dz]: Point = [0, 0, 0]) =>
  rest.flatMap(([x, y, z], i) => [x + dx, y + dy, z + dz, radius(i)]);
const loose = { stretchStiffness: 0, shearStiffness: 0, bendStiffness: 0, tethers: false };

test("animated spheres hold to 0.1 mm at the end of every step, in a gale, against a collider, in a moving frame", () => {
  const world = makeWorld();
  add(world, ball(0.3), { type: "static", position: [0.1, -0.1, 0.15] });
  const cloth = world.createCloth({ ...mesh, wind: [5, 0, -40] });
  const radius = (i: number) => 0.02 * Math.floor(i / 9);
  for (let step = 0; step < 90; step++) {
    const sway = 0.2 * Math.sin(step / 5);
    cloth.setRotation([0, sway, 0]);
    cloth.setMotionConstraints(around(radius, [sway, 0, 0]));
    cloth.setSeparationConstraints(around(() => 0.5, [sway, 0, -0.51]));
    world.step();
    localPoints(cloth).forEach((p, i) => {
      const [x, y] = rest[i];
      expect(distance(p, [x + sway, y, 0])).toBeLessThan(radius(i) + 1e-4);
      expect(distance(p, [x + sway, y, -0.51])).toBeGreaterThan(0.5 - 1e-4);
    });
  }
});

test("cloth that the wind presses into its spheres does not jitter, and falls asleep", () => {
  const world = makeReleaseWorld();
  const cloth = world.createCloth({
    ...mesh,
    wind: [0, 0, -15],
    motionConstraints: around((i) => (i < 9 ? 0 : 0.1)),
    separationConstraints: around(() => 0.3, [0, 0, -0.35]),
  });
  run(world, 15);
  expect(cloth.isSleeping()).toBe(true);
});

test("a particle ends inside the one sphere and outside the other, unless no such point exists", () => {
  const world = makeWorld();
  const coordinate = fc.integer({ min: -50, max: 50 }).map((n) => n / 100);
  const sphere = fc.tuple(
    coordinate,
    coordinate,
    coordinate,
    fc.integer({ min: 1, max: 90 }).map((n) => n / 100),
  );
  const property = fc.property(sphere, sphere, (inside, outside) => {
    const [motionConstraints, separationConstraints] = [inside, outside].map((one) => rest.flatMap(() => one));
    const cloth = world.createCloth({ ...mesh, motionConstraints, separationConstraints });
    world.step();
    const [center, obstacle] = [inside, outside].map(([x, y, z]): Point => [x, y, z]);
    const best = Math.min(outside[3], distance(center, obstacle) + inside[3]);
    for (const p of localPoints(cloth)) {
      expect(distance(p, center)).toBeLessThan(inside[3] + 1e-4);
      expect(distance(p, obstacle)).toBeGreaterThan(best - 1e-4);
    }
    cloth.destroy();
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("the radius is scaled and then biased; zero pins, and infinity frees", () => {
  const world = makeWorld();
  const radii = [0.05, 0.3, Infinity];
  const motionConstraints = around((i) => radii[i % 3]);
  const cloth = world.createCloth({
    ...mesh,
    ...IDEAL,
    ...loose,
    motionConstraints,
    motionScale: 0.5,
    motionBias: -0.05,
  });
  run(world, 1);
  const [pinned, held, free] = localPoints(cloth).map((p, i) => distance(p, rest[i]));
  expect(pinned).toBeLessThan(1e-6);
  expect(held).toBeCloseTo(0.1, 4);
  expect(free).toBeCloseTo(G / 2, 1);
});

test.each([2, 16])("a soft sphere is a spring of the stated rate, with %d substeps", (substeps) => {
  const world = makeWorld();
  const settings = { motionConstraints: around(() => 0.1), motionStiffness: 0.4, damping: 15, substeps };
  const cloth = world.createCloth({ ...mesh, ...IDEAL, ...loose, ...settings });
  run(world, 2);
  expect(distance(localPoints(cloth)[0], rest[0])).toBeCloseTo(0.1 + G / 100, 2.7);
});

test("spheres that are first given far away take hold without flinging the cloth", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const cloth = world.createCloth({ ...mesh, ...IDEAL });
  world.step();
  cloth.setMotionConstraints(around(() => 0.5, [0, 0, 2]));
  run(world, 0.5);
  expect(
    farthestApart(
      localPoints(cloth),
      rest.map(([x, y]) => [x, y, 1.5]),
    ),
  ).toBeLessThan(2e-3);
});

test("a moving sphere carries a particle at its own even speed, not in one jerk", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const cloth = world.createCloth({
    ...mesh,
    ...IDEAL,
    ...loose,
    separationConstraints: around(() => 0.05, [0, 0, -0.05]),
  });
  world.step();
  cloth.setSeparationConstraints(around(() => 0.05, [0, 0, -0.03]));
  world.step();
  world.step();
  // The slight ruffle that every cloth starts with is 0.14 mm here.
  expect(localPoints(cloth)[40][2]).toBeCloseTo(0.04, 3);
});
