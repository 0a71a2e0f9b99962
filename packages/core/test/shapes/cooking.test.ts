import { describe, expect, test } from "vitest";
import { cookHull } from "../../src/cooking/hull.js";
import type { Shape } from "../../src/index.js";
import { type Random, type Triple, addScaled, between, boxTriangles, dot, forAll } from "../support/geometry.js";
import { gridTriangles, meshOf, randomDirection, randomRotation, rotate, times } from "../support/geometry.js";
import { add, addFloor, ball, box, makeWorld, run, seededRandom } from "../support/scenes.js";

const hull = (points: readonly Triple[]): Shape => ({ type: "hull", points: points.flat() });
const cloud = (count: number, point: () => Triple) => Array.from({ length: count }, point);
const boxCorners = (size: Triple, center?: Triple) => boxTriangles(size, center).flat();
const ring = (y: number, radius: number) =>
  Array.from({ length: 120 }, (_, i): Triple => [
    radius * Math.cos((i * Math.PI) / 60),
    y,
    radius * Math.sin((i * Math.PI) / 60),
  ]);

describe("mass properties", () => {
  const [r, h] = [0.4, 1.5];
  const tube = Math.PI * r * r * h;
  const cylinder = { volume: tube, y: 0, across: (3 * r * r + h * h) / 12, along: (r * r) / 2 };
  const cone = { volume: tube / 3, y: -h / 4, across: (3 * r * r) / 20 + (3 * h * h) / 80, along: (3 * r * r) / 10 };
  const post = { volume: 2, y: 3, across: 5 / 12, along: 2 / 12 };

  // A polygon of 120 sides has 0.05% less area than its circle, and twice that less inertia.
  test.each([
    ["a cylinder", { type: "cylinder", radius: r, height: h }, cylinder, 1e-5],
    ["a cone", { type: "cone", radius: r, height: h }, cone, 1e-5],
    ["the hull of a box, off its origin", hull(boxCorners([1, 2, 1], [0, 3, 0])), post, 1e-5],
    ["the hull of a cylinder", hull([...ring(h / 2, r), ...ring(-h / 2, r)]), cylinder, 1e-3],
    ["the hull of a cone", hull([[0, h / 2, 0], ...ring(-h / 2, r)]), cone, 1e-3],
  ] as const)("of %s match the closed form", (_, shape, { volume, y, across, along }, tolerance) => {
    const { body } = add(makeWorld(), shape, {}, { density: 500 });
    const mass = 500 * volume;
    const moments = Object.values(body.getInertia()).sort((a, b) => a - b);
    expect(Math.abs(body.getMass() / mass - 1)).toBeLessThan(tolerance);
    expect(body.getCenterOfMass()).toEqual({
      x: expect.closeTo(0, 5),
      y: expect.closeTo(y, 5),
      z: expect.closeTo(0, 5),
    });
    [along, across, across].forEach((moment, i) =>
      expect(Math.abs(moments[i] / (mass * moment) - 1)).toBeLessThan(tolerance),
    );
  });

  test("of a turned hull have the box's principal moments", () => {
    const rotation = [0.2, 0.4, 0.4, 0.8] as const;
    const { body } = add(makeWorld(), hull(boxCorners([1, 2, 3]).map((p) => rotate(rotation, p))), {}, { density: 2 });
    expect(Object.values(body.getInertia()).sort((a, b) => a - b)).toEqual(
      [5, 10, 13].map((x) => expect.closeTo(x, 3)),
    );
  });
});

describe("a hull", () => {
  const CLOUDS: Record<string, (random: Random) => Triple[]> = {
    "a ball": (random) => cloud(60, () => times(randomDirection(random), random())),
    "a lattice, with repeats": (random) => cloud(200, () => [0, 1, 2].map(() => Math.floor(4 * random()) / 3) as never),
    "a noisy cube": (random) =>
      boxCorners([1, 1, 1]).map((p) => addScaled(p, randomDirection(random), 10 ** -between(random, 2, 7))),
    "a thin slab": (random) => cloud(40, () => [random(), random(), 0.002 * random()]),
    "a needle": (random) => cloud(40, () => [random(), 0.003 * random(), 0.003 * random()]),
    "a flat set": (random) => cloud(30, () => [random(), random(), 0]),
    "a line": (random) => cloud(5, () => [random(), 0, 0]),
    "a point": () => cloud(3, () => [1, 1, 1]),
  };

  test.each(Object.keys(CLOUDS))("of %s holds every point, and no more than it must", (name) => {
    forAll(20, (random) => {
      const rotation = randomRotation(random);
      const points = CLOUDS[name](random).map((p) => rotate(rotation, p));
      const { vertices, faces, volume } = cookHull(points.flat(), 256, 0.01);
      const reach = (set: readonly Triple[], direction: Triple) => Math.max(...set.map((p) => dot(p, direction)));
      expect(volume).toBeGreaterThan(0);
      // Points may be left out by a few ten-thousandths of the size; a thickened set gains 5 mm along three axes.
      for (const { normal, offset } of faces) expect(reach(points, normal)).toBeLessThan(offset + 5e-4);
      for (const direction of cloud(30, () => randomDirection(random))) {
        expect(reach(vertices, direction) - reach(points, direction)).toBeGreaterThan(-5e-3);
        expect(reach(vertices, direction) - reach(points, direction)).toBeLessThan(0.009);
      }
    });
  });

  test("of a box has six faces and eight corners, however its surface was sampled", () => {
    forAll(20, (random) => {
      const rotation = randomRotation(random);
      const lattice = cloud(300, () => [0, 1, 2].map(() => Math.floor(5 * random()) / 4 - 0.5) as never);
      const points = [...lattice, ...boxCorners([1, 1, 1])].map((p) => rotate(rotation, p));
      const { vertices, faces } = cookHull(points.flat(), 256, 0.01);
      expect([vertices.length, ...faces.map((face) => face.corners.length)]).toEqual([8, 4, 4, 4, 4, 4, 4]);
    });
  });

  test("of 100,000 points on a sphere keeps 256, and is within 2.5% of its radius", () => {
    const random = seededRandom(1);
    const { vertices, faces } = cookHull(cloud(100_000, () => randomDirection(random)).flat(), 256, 0.01);
    expect(vertices).toHaveLength(256);
    expect(Math.min(...faces.map((face) => face.offset))).toBeGreaterThan(0.975);
  });

  test("that is flat lands, and lies half its thickness above the floor", () => {
    const world = makeWorld();
    addFloor(world);
    const { body } = add(world, hull(ring(0, 0.5)), { position: [0, 1, 0], rotation: [0.3, 0, 0.2] });
    run(world, 3);
    expect(body.getPosition().y).toBeCloseTo(0.005, 3);
    expect(body.isSleeping()).toBe(true);
  });
});

describe("cooked shapes", () => {
  const terrain = (height: number) => meshOf(gridTriangles(40, 0.5, () => height));

  test("are shared when equal, and freed when no longer used", () => {
    const world = makeWorld();
    const { collider } = add(world, terrain(0), { type: "static" });
    const one = world.getStats().memoryBytes;
    for (let i = 0; i < 20; i++) add(world, terrain(0), { type: "static" });
    // Each copy would take 150 kB.
    expect(world.getStats().memoryBytes - one).toBeLessThan(300_000);
    expect(collider.setShape(terrain(0))).toBe(false);

    const heights = new Float32Array(100 * 100);
    const reshape = (count: number) => {
      for (let i = 0; i < count; i++) {
        heights[0]++;
        collider.setShape({ type: "heightfield", heights, rows: 100, columns: 100, size: [9, 1, 9] });
      }
      return world.getStats().memoryBytes;
    };
    expect(reshape(8)).toBe(reshape(8));
  });

  test("come back with a checkpoint, even after their memory went to others", () => {
    const world = makeWorld();
    const random = seededRandom(2);
    const rock = () => hull(cloud(12, () => times(randomDirection(random), 0.5)));
    const parts = [add(world, terrain(0), { type: "static" }), add(world, rock(), { position: [0, 1, 0] })];
    const shape = parts[1].collider.getShape();
    const checkpoint = world.checkpoint();
    run(world, 1);
    const hash = world.hash();

    for (const { body } of parts) body.destroy();
    for (let i = 0; i < 100; i++) add(world, rock()).body.destroy();
    add(world, terrain(5), { type: "static" });
    world.restore(checkpoint);
    run(world, 1);
    expect(world.hash()).toBe(hash);
    expect(parts[1].collider.getShape()).toEqual(shape);
  });

  test("copy their arrays, in and out", () => {
    const points = Float32Array.from(boxCorners([1, 1, 1]).flat());
    const { collider } = add(makeWorld(), { type: "hull", points });
    const original = points.slice();
    points.fill(9);
    (collider.getShape() as { points: Float32Array }).points.fill(7);
    expect(collider.getShape()).toEqual({ type: "hull", points: original });
  });
});

test("a collider can take each shape in turn while it rests", () => {
  const world = makeWorld();
  const floor = addFloor(world);
  const { body, collider } = add(world, box(1), { position: [0, 0.5, 0], enabledRotations: [false, false, false] });
  const shapes: [Shape, number][] = [
    [{ type: "cylinder", radius: 0.5, height: 1.4 }, 0.7],
    [hull(boxCorners([1, 0.6, 1])), 0.3],
    [{ type: "cone", radius: 0.5, height: 1 }, 0.5],
    [ball(0.4), 0.4],
  ];
  for (const [shape, height] of shapes) {
    collider.setShape(shape);
    run(world, 1.5);
    expect(body.getPosition().y).toBeCloseTo(height, 2);
    if (shape.type !== "hull") expect(collider.getShape()).toEqual(shape);
  }
  floor.collider.setShape(terrain());
  run(world, 1);
  expect(body.getPosition().y).toBeCloseTo(-0.1, 2);

  function terrain() {
    return meshOf(gridTriangles(4, 1));
  }
});

test.for([meshOf(gridTriangles(1, 1)), { type: "plane" } as const])(
  "a $type cannot be on a dynamic body, whichever comes first",
  (shape) => {
    const world = makeWorld();
    const advice = /"hull", or several colliders.*"static" or "kinematic"/;
    const dynamic = add(world, box(1));
    expect(() => dynamic.body.createCollider({ shape })).toThrow(advice);
    expect(() => dynamic.collider.setShape(shape)).toThrow(
      `Collider 0: shape cannot be a "${shape.type}" on a dynamic body`,
    );
    const { body } = add(world, shape, { type: "kinematic" });
    expect(() => body.setType("dynamic")).toThrow(advice);
    expect(() => body.setType(undefined)).toThrow(advice);
    expect([body.getType(), dynamic.collider.getShape().type]).toEqual(["kinematic", "box"]);
  },
);

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

test.each([
  [{ type: "hull", points: [] }, /shape.points must be .*multiple of 3; got 0/],
  [{ type: "hull", points: [0, NaN, 0] }, /shape.points\[1\] must be .*NaN/],
  [{ type: "hull", points: new Float32Array(3 * 2 ** 21) }, /shape.points must hold at most/],
  [
    { type: "mesh", positions: TRIANGLE, indices: [0, 1, 3] },
    /shape.indices\[2\] must be an integer from 0 to 2; got 3/,
  ],
  [{ type: "mesh", positions: [...TRIANGLE, 1, 1, 1] }, /shape needs indices/],
  [{ type: "mesh", positions: TRIANGLE, indices: [0, 1, 1] }, /shape must have a triangle with some area/],
  [{ type: "heightfield", heights: [0, 0, 0], rows: 2, columns: 2, size: [1, 1, 1] }, /shape needs 4 heights/],
  [{ type: "cone", radius: 1, height: 0 }, /shape.height must be/],
])("bad shape %# is refused by name, and leaves nothing behind", (shape, message) => {
  const world = makeWorld();
  const body = world.createBody({ type: "static" });
  expect(() => body.createCollider({ shape: shape as Shape })).toThrow(message);
  expect(world.overlap({ shape: box(10) })).toEqual([]);
});
