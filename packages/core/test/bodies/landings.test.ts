// A flat face that falls flat meets no sideways force, so it stays where it fell.
import { expect, test } from "vitest";
import type { Shape } from "../../src/index.js";
import { gridTriangles, meshOf } from "../support/geometry.js";
import { add, addFloor, box, cylinder, makeReleaseWorld, range, run } from "../support/scenes.js";

const prism = range(5).flatMap((i) => [-0.3, 0.3].flatMap((y) => [Math.cos(1.2566 * i), y, Math.sin(1.2566 * i)]));

/** Each with the height of its origin at rest. */
const SHAPES: Record<string, [Shape, number]> = {
  cube: [box(), 0.5],
  post: [box(0.5, 2, 0.5), 1],
  plank: [box(2, 0.05, 0.3), 0.025],
  die: [box(0.016), 0.008],
  container: [box(12, 2.6, 2.4), 1.3],
  barrel: [cylinder(0.3, 0.9), 0.45],
  cone: [{ type: "cone", radius: 0.5, height: 1 }, 0.5],
  prism: [{ type: "hull", points: prism }, 0.3],
};

const GROUNDS: Record<string, Shape | null> = {
  box: null,
  plane: { type: "plane" },
  mesh: meshOf(gridTriangles(24, 0.7)),
};

test.for(Object.keys(SHAPES).flatMap((shape) => Object.keys(GROUNDS).map((ground) => [shape, ground])))(
  "a %s that is dropped flat on a %s lands within a centimetre",
  ([name, ground]) => {
    const [shape, rest] = SHAPES[name];
    for (const [i, drop] of [0.1, 1, 7, 40].entries()) {
      const world = makeReleaseWorld();
      if (GROUNDS[ground]) add(world, GROUNDS[ground], { type: "static" });
      else addFloor(world);
      const { body } = add(world, shape, { position: [0.2, rest + drop, 0.1], rotation: [0, 0.7 * i, 0] });
      run(world, 5);
      const { x, y, z } = body.getPosition();
      expect(Math.hypot(x - 0.2, y - rest, z - 0.1), `from ${drop} m`).toBeLessThan(0.01);
    }
  },
);

test.for([
  ["coin", 0.012, 0.002],
  ["plate", 0.15, 0.01],
] as const)("a %s that bounces flat comes to rest within a centimetre", ([, radius, height]) => {
  for (const drop of [1, 4, 17, 40]) {
    const world = makeReleaseWorld();
    addFloor(world, { restitution: 0.5 });
    const settings = { position: [0.2, drop, 0.1], rotation: [0, drop, 0] } as const;
    const { body } = add(world, cylinder(radius, height), settings, { restitution: 0.5 });
    run(world, 10);
    const { x, y, z } = body.getPosition();
    expect(Math.hypot(x - 0.2, y - height / 2, z - 0.1), `from ${drop} m`).toBeLessThan(0.01);
  }
});
