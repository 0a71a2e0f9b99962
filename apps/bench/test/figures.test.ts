import { describe, expect, test } from "vitest";
import { IDENTITY, X, Y, Z, add, distance, makeRandom, range, triples, turn } from "../src/math.js";
import { buildScene } from "../src/scenes/catalogue.js";
import { limitExcess, meanSpeed, widestGap } from "../src/scenes/figures.js";
import { roundOverlaps } from "../src/scenes/heaps.js";
import { body, box, capsule, joint, sphere } from "../src/scenes/parts.js";
import { enter } from "../src/scenes/rays.js";
import { clearance } from "../src/scenes/terrain.js";

// Poses are 32-bit floats near 1, so figures are good to about five places.
const PLACES = 4;

const posesOf = (bodies) => Float32Array.from(bodies.flatMap((b) => [...b.position, ...b.rotation]));
const ballAt = (position, rotation = IDENTITY) => body(sphere(0.5), 1, position, { rotation });

/** The names of the figures that a state fails. By default it is the scene's own start. */
function failures(name, change = () => {}) {
  const { scene, figures } = buildScene(name, 0);
  const poses = posesOf(scene.bodies);
  const points = Float32Array.from(scene.cloths.flatMap((cloth) => [...cloth.positions]));
  const state = { dt: scene.dt, poses, previous: poses.slice(), points, respawned: scene.churn?.[0] ?? [] };
  change(state, scene);
  return figures.filter(({ measure, limit }) => !(measure(state) <= limit)).map((figure) => figure.name);
}

describe("figures against closed forms", () => {
  test("speed is the mean distance moved over dt", () => {
    const previous = posesOf([ballAt([0, 0, 0]), ballAt([1, 0, 0])]);
    const poses = posesOf([ballAt([0.3, 0.4, 0]), ballAt([1, 0, 0])]);
    expect(meanSpeed([0, 1])({ poses, previous, dt: 0.1 })).toBeCloseTo(2.5, PLACES);
  });

  test("a joint opens by the chord that its anchor sweeps", () => {
    const bodies = [ballAt([0, 0, 0]), ballAt([2, 0, 0])];
    const gap = widestGap([joint({ type: "ball" }, bodies, 0, 1, [1, 0, 0])]);
    expect(gap({ poses: posesOf([bodies[0], ballAt([2, 0, 0], turn(Z, Math.PI / 2))]) })).toBeCloseTo(
      Math.SQRT2,
      PLACES,
    );
  });

  test.each([
    ["cone", X, 0.3, 0],
    ["cone", X, 0.6, 0.2],
    ["cone", X, -0.5, 0.3],
    ["cone", Y, 0.4, 0],
    ["cone", Z, 0.75, 0.25],
    ["hinge", Y, 0.4, 0.4],
  ])("a %s turned about %j by %d is %d past its limits", (type, axis, angle, excess) => {
    const origin = ballAt([0, 0, 0]);
    const limited = joint({ type, lower: -0.2, upper: 0.4, swing: 0.5 }, [origin, origin], 0, 1, [0, 0, 0]);
    const degrees = limitExcess(posesOf([origin, ballAt([0, 0, 0], turn(axis, angle))]), limited);
    expect((degrees * Math.PI) / 180).toBeCloseTo(excess, PLACES);
  });

  test("overlaps are found among round shapes only", () => {
    const rod = capsule(1, 0.25);
    const crossed = [body(rod, 1, [9, 0, 0]), body(rod, 1, [9, 0.5, 0.3], { rotation: turn(Z, Math.PI / 2) })];
    const bodies = [
      ballAt([0, 0, 0]),
      ballAt([0.9, 0, 0]),
      ballAt([3, 0, 0]),
      body(box(1, 1, 1), 1, [0, 0, 0]),
      ...crossed,
    ];
    expect(roundOverlaps(bodies, posesOf(bodies))).toEqual([expect.closeTo(0.1, PLACES), expect.closeTo(0.2, PLACES)]);
  });

  test.each([
    [sphere(1), [-3, 0.6, 0], X, 2.2],
    [box(1, 2, 3), [0.5, 0.5, -5], Z, 2],
    [capsule(1, 0.5), [-3, 0.9, 0], X, 2.5],
    [capsule(1, 0.5), [-3, 1.3, 0], X, 2.6],
    [sphere(1), [3, 0, 0], X, Infinity],
  ])("a ray enters %j from %j along %j at %d", (shape, origin, direction, expected) => {
    expect(enter(shape, origin, direction)).toBeCloseTo(expected, PLACES);
  });

  test("clearance is the height over the terrain's own triangles", () => {
    const { vertices, indices } = buildScene("terrain", 0).scene.bodies[0].shape;
    const [points, triangles, random] = [triples(vertices), triples(indices), makeRandom(1, 0)];
    for (const _ of range(200)) {
      const corners = triangles[Math.floor(random.number(0, triangles.length))].map((i) => points[i]);
      const centroid = corners.reduce(add).map((sum) => sum / 3);
      expect(clearance(add(centroid, Y))).toBeCloseTo(1, PLACES);
    }
  });
});

describe("scenes", () => {
  test.each([
    ["pile", ["height"]],
    ["terrain", ["height"]],
    ["ragdolls", ["height"]],
    ["net", ["short of vertical"]],
    ["chain", ["short of vertical"]],
    ["cloth", ["off sphere", "height"]],
    ["cloth-irregular", ["off sphere", "height"]],
    ["flags", ["across wind"]],
    ["churn", ["height"]],
  ])("a frozen %s fails on %j alone", (name, expected) => {
    expect(failures(name)).toEqual(expected);
  });

  test("a pyramid fails when one box has sunk, or is nowhere", () => {
    const moveBox = (by) => (state) => (state.poses[8] = state.previous[8] += by);
    expect(failures("pyramid", moveBox(-0.19))).toEqual([]);
    expect(failures("pyramid", moveBox(-0.21))).toEqual(["sag"]);
    expect(failures("pyramid", moveBox(NaN))).toEqual(["sag", "speed"]);
  });

  test("churn replaces every body in turn, 100 a step, and notices one that was left", () => {
    const { churn } = buildScene("churn", 0).scene;
    expect(new Set(churn.map((batch) => batch.length))).toEqual(new Set([100]));
    expect(new Set(churn.flat()).size).toBe(3000);
    expect(failures("churn", (state) => (state.poses[7 * churn[0][0] + 1] = 0.45))).toContain("from spawn");
  });

  test.each(["pyramids", "pile", "ragdolls"])("%s-x10 has ten times the bodies", (name) => {
    const count = (scene) => buildScene(scene, 0).scene.bodies.filter((b) => b.mass > 0).length;
    expect(count(`${name}-x10`)).toBe(10 * count(name));
  });

  test("a seed gives the same scene each time, and another seed a different one", () => {
    const place = (seed) => buildScene("ragdolls", seed).scene.bodies[500].position;
    expect(place(1)).toEqual(place(1));
    expect(distance(place(0), place(1))).toBeGreaterThan(0.01);
  });
});
