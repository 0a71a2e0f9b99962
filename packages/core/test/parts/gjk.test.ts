// GJK alone, against trying every direction that could separate two polytopes, and against a proof for round shapes.
import { expect, test } from "vitest";
import type { Shape } from "../../src/index.js";
import { ShapeKind } from "../../src/kernel/generated/bindings.js";
import { CONVEX_TYPES, ORIGIN, type Placed, type Random, type Triple } from "../support/geometry.js";
import { addScaled, between, cross, forAll, gapAlong, length, normalize, place } from "../support/geometry.js";
import {
  randomDirection,
  randomRotation,
  randomShape,
  rotate,
  subtract,
  times,
  triplesOf,
} from "../support/geometry.js";
import { startPart } from "./part.js";

const { kernel, send, receive, cook } = startPart(`
import { HUGE } from "../base/math/scalar";
import { create } from "../base/memory/state";
import { stackFree } from "../base/memory/stack";
import { stackGjk } from "../geometry/distance/gjk";
import { findRimGap } from "../geometry/distance/rim";
import { Shape } from "../geometry/shapes/shape";

export function createShape(kind: i32, cooked: usize): Shape {
  const shape = create<Shape>();
  shape.kind = kind;
  shape.halfSize = input(0);
  shape.cooked = cooked;
  return shape;
}

export function findGap(a: Shape, b: Shape): f32 {
  const gjk = stackGjk(b, 0.005);
  gjk.a.place(a, input(0), input(1));
  gjk.find(input(2), HUGE);
  if (gjk.gap < 0) gjk.searchWidely();
  output(0, gjk.normal);
  output(1, gjk.point);
  stackFree(addressOf(gjk));
  return gjk.gap;
}

/** The gap at a second pose, from the simplex of the first, or NaN if that no longer holds the answer. */
export function confirmGap(a: Shape, b: Shape): f32 {
  const gjk = stackGjk(b, 0.005);
  gjk.a.place(a, input(0), input(1));
  gjk.find(input(2), HUGE);
  gjk.a.place(a, input(3), input(4));
  const isConfirmed = gjk.confirm(gjk.normal, gjk.ownSimplex);
  output(1, gjk.point);
  stackFree(addressOf(gjk));
  return isConfirmed ? gjk.gap : f32.NaN;
}

/** NaN if it declines. */
export function rimGap(a: Shape, b: Shape): f32 {
  const gjk = stackGjk(b, 0.005);
  gjk.a.place(a, input(0), input(1));
  const isFound = findRimGap(gjk, a, input(2));
  output(0, gjk.normal);
  output(1, gjk.point);
  stackFree(addressOf(gjk));
  return isFound ? gjk.gap : f32.NaN;
}`);

/** GJK stops once a step gains under 5 µm, and curved rims near their answer slowly. This is a fiftieth of the slop. */
const TOLERANCE = 1e-4;

/** GJK sees only cores, so a sphere is a point and a capsule a segment. */
function randomCore(type: (typeof CONVEX_TYPES)[number], random: Random): Shape {
  const shape = randomShape(type, random);
  return shape.type === "sphere" || shape.type === "capsule" ? { ...shape, radius: 0 } : shape;
}

function createShape({ shape, reach }: Placed) {
  const cooked = shape.type === "hull" ? cook({ type: "hull", points: Float32Array.from(shape.points) }) : 0;
  send([reach([1, 0, 0]), reach([0, 1, 0]), reach([0, 0, 1])]);
  return kernel.createShape(ShapeKind.Sphere + CONVEX_TYPES.indexOf(shape.type as never), cooked);
}

const unplaced = (shape: Shape) => place(shape, ORIGIN, [0, 0, 0, 1]);

/** B must be at the origin. The first guess is any direction at all. */
function findGap(a: Placed, b: Placed, random: Random) {
  const shapes = [createShape(unplaced(a.shape)), createShape(b)];
  send(a.position, a.rotation, randomDirection(random));
  const gap = kernel.findGap(...shapes);
  const [normal, point] = [0, 1].map((i) => triplesOf(receive(i).slice(0, 3))[0]);
  return { gap, normal, point };
}

/** Moves A along a random direction until the gap in that direction is `gap`. The true one is at least that. */
function randomPair(typeA, typeB, gap: number, random: Random) {
  const a = place(randomCore(typeA, random), times(randomDirection(random), 0.3), randomRotation(random));
  const b = unplaced(randomCore(typeB, random));
  const direction = randomDirection(random);
  a.position = addScaled(a.position, direction, gapAlong(a, b, direction) - gap);
  return [a, b];
}

const pairsOf = <T>(items: readonly T[]) => items.flatMap((a) => items.map((b) => [a, b]));

test.each(pairsOf(CONVEX_TYPES))("a %s and a %s that are apart have points as close as their gap", (typeA, typeB) =>
  forAll(30, (random) => {
    const [a, b] = randomPair(typeA, typeB, 10 ** between(random, -2, 0.5), random);
    const { gap, normal, point } = findGap(a, b, random);
    // No two points are closer than the gap in any direction, so a gap and a pair of points that agree are the best.
    expect(Math.abs(gapAlong(a, b, normal) - gap)).toBeLessThan(TOLERANCE);
    expect(a.level(point)).toBeLessThan(TOLERANCE);
    // An error ε in the gap leaves the normal free to tilt by √(2ε / gap), which moves the far point sideways.
    expect(b.level(addScaled(point, normal, gap))).toBeLessThan(Math.sqrt(2 * TOLERANCE * gap));
  }),
);

function verticesOf({ shape, position, rotation }: Placed): Triple[] {
  const { reach } = unplaced(shape);
  const corner = (i: number): Triple => [
    reach([1, 0, 0]) * (i & 1 ? 1 : -1),
    reach([0, 1, 0]) * (i & 2 ? 1 : -1),
    reach([0, 0, 1]) * (i & 4 ? 1 : -1),
  ];
  const count = { sphere: [0], capsule: [0, 2] }[shape.type as string] ?? [0, 1, 2, 3, 4, 5, 6, 7];
  const local = shape.type === "hull" ? triplesOf(shape.points) : count.map(corner);
  return local.map((vertex) => addScaled(position, rotate(rotation, vertex), 1));
}

/** The best direction joins two vertices, or a vertex and an edge, or is across two edges, as a face's normal is. */
function bruteForceGap(a: Placed, b: Placed) {
  const [ofA, ofB] = [a, b].map(verticesOf);
  const edges = [ofA, ofB].flatMap((all) => all.flatMap((p, i) => all.slice(0, i).map((q) => subtract(p, q))));
  const offsets = ofA.flatMap((p) => ofB.map((q) => subtract(q, p)));
  const directions = [
    ...offsets,
    ...edges.flatMap((edge) => offsets.map((offset) => cross(cross(edge, offset), edge))),
    ...edges.flatMap((edge) => edges.map((other) => cross(edge, other))),
  ];
  return directions
    .filter((direction) => length(direction) > 1e-9)
    .reduce((best, direction) => Math.max(best, gapAlong(a, b, normalize(direction))), -Infinity);
}

const POLYTOPES = ["sphere", "capsule", "box", "hull"] as const;

test.each(pairsOf(POLYTOPES))("a %s and a %s that are apart have the gap that brute force finds", (typeA, typeB) =>
  forAll(6, (random) => {
    const [a, b] = randomPair(typeA, typeB, 10 ** between(random, -2, 0.5), random);
    expect(Math.abs(findGap(a, b, random).gap - bruteForceGap(a, b))).toBeLessThan(TOLERANCE);
  }),
);

test("after a small move, the last simplex often still holds the answer, and is never taken for a wrong one", () => {
  let [tried, confirmed] = [0, 0];
  forAll(150, (random) => {
    const [a, b] = randomPair("hull", random() < 0.5 ? "hull" : "box", 0.1, random);
    const { gap, normal } = findGap(a, b, random);
    a.position = addScaled(a.position, normal, gap - 0.002);
    const turned = a.rotation.map((part) => part + between(random, -0.002, 0.002));
    const rotation = turned.map((part) => part / Math.hypot(...turned)) as typeof a.rotation;
    const moved = place(a.shape, addScaled(a.position, randomDirection(random), 0.002), rotation);
    const expected = findGap(moved, b, random).gap;
    const shapes = [createShape(unplaced(a.shape)), createShape(b)];
    send(a.position, a.rotation, normal, moved.position, moved.rotation);
    const found = kernel.confirmGap(...shapes);
    tried++;
    if (Number.isNaN(found)) return;
    confirmed++;
    expect(Math.abs(found - expected)).toBeLessThan(TOLERANCE);
    expect(Math.abs(moved.level(triplesOf(receive(1).slice(0, 3))[0]))).toBeLessThan(TOLERANCE);
  });
  // Random poses often bring a vertex nearest to an edge or a vertex, where there is no triangle to confirm.
  expect(confirmed).toBeGreaterThan(tried / 5);
});

test.each(["cylinder", "capsule"] as const)("a rim and the side of a %s have the gap that GJK finds", (type) => {
  let found = 0;
  forAll(300, (random) => {
    const [a, b] = randomPair("cylinder", type, 0.1, random);
    const start = findGap(a, b, random);
    // A capsule's core is a radius from its surface.
    const wanted = between(random, -0.003, 0.05) + (type === "capsule" ? 0.1 : 0);
    a.position = addScaled(a.position, start.normal, start.gap - wanted);
    const expected = findGap(a, b, random);
    const shapes = [createShape(unplaced(a.shape)), createShape(b)];
    send(a.position, a.rotation, normalize(addScaled(expected.normal, randomDirection(random), 0.1)));
    const gap = kernel.rimGap(...shapes);
    if (Number.isNaN(gap)) return;
    found++;
    const [normal, point] = [0, 1].map((i) => triplesOf(receive(i).slice(0, 3))[0]);
    expect(Math.abs(gap - expected.gap)).toBeLessThan(TOLERANCE);
    expect(Math.abs(gapAlong(a, b, normal) - gap)).toBeLessThan(TOLERANCE);
    expect(Math.abs(a.level(point))).toBeLessThan(TOLERANCE);
  });
  // The rest meet at their ends, or side to side.
  expect(found).toBeGreaterThan(20);
});

test.each(pairsOf(POLYTOPES).filter(([, b]) => b === "box" || b === "hull"))(
  "a %s that is sunk a little in a %s has the depth that brute force finds",
  (typeA, typeB) =>
    forAll(6, (random) => {
      const [a, b] = randomPair(typeA, typeB, 0.1, random);
      const { gap, normal } = findGap(a, b, random);
      a.position = addScaled(a.position, normal, gap + between(random, 0.001, 0.02));
      expect(Math.abs(findGap(a, b, random).gap - bruteForceGap(a, b))).toBeLessThan(TOLERANCE);
    }),
);
