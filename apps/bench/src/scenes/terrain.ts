// Rocks dropped on a triangle mesh.
import { makeRandom, max, mean, range, type Vector } from "../math.js";
import { atEnd, meanSpeed, positionOf, toWorld } from "./figures.js";
import type { Design, Shape } from "./format.js";
import { body, dynamicIndices } from "./parts.js";

const groundHeight = (x: number, z: number): number =>
  1.2 * Math.sin(0.3 * x) * Math.cos(0.25 * z) + 0.1 * Math.sin(1.3 * x + 0.9 * z);

/** Rolling ground of 1 m cells, two upward-facing triangles each. */
function groundMesh(cells: number): Shape {
  const side = cells + 1;
  const lines = range(side).map((i) => i - cells / 2);
  const vertices = lines.flatMap((z) => lines.flatMap((x) => [x, groundHeight(x, z), z]));
  const indices = range(cells * cells).flatMap((cell) => {
    const k = Math.floor(cell / cells) * side + (cell % cells);
    return [k, k + side, k + 1, k + 1, k + side, k + side + 1];
  });
  return { type: "mesh", vertices: Float32Array.from(vertices), indices: Uint32Array.from(indices) };
}

/** Height (m) of a point above the triangle under it. */
export function clearance([x, y, z]: Vector): number {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  const [u, v] = [x - i, z - j];
  const [h00, h10, h01, h11] = [
    groundHeight(i, j),
    groundHeight(i + 1, j),
    groundHeight(i, j + 1),
    groundHeight(i + 1, j + 1),
  ];
  return (
    y - (u + v <= 1 ? h00 + u * (h10 - h00) + v * (h01 - h00) : h11 + (1 - u) * (h01 - h11) + (1 - v) * (h10 - h11))
  );
}

/** The ground is an even number of `cells` wide. More of them only extend it: the rocks meet the same triangles. */
export function terrain(seed: number, cells = 100): Design {
  const random = makeRandom(2, seed);
  const rockPoint = (): Vector => {
    const [x, y, z] = random.direction();
    return [0.65 * x, 0.4 * y, 0.5 * z];
  };
  const rocks = range(8).map(() => range(16).map(rockPoint));
  const shapes = rocks.map((points): Shape => ({ type: "hull", points: Float32Array.from(points.flat()) }));
  const scatter = (cell: number): number => 3 * (cell % 20) - 28.5 + random.number(-0.5, 0.5);
  const loose = range(1000).map((i) => {
    const position: Vector = [scatter(i), 2.5 + 1.5 * Math.floor(i / 400), scatter(Math.floor(i / 20))];
    return body(shapes[i % 8], 50, position, { rotation: random.rotation() });
  });
  const bodies = [body(groundMesh(cells), 0, [0, 0, 0]), ...loose];
  const indices = dynamicIndices(bodies);
  const heights = (poses: Float32Array): number[] => indices.map((i) => clearance(positionOf(poses, i)));
  const depths = (poses: Float32Array): number[] =>
    indices.flatMap((i) => rocks[(i - 1) % 8].map((point) => -clearance(toWorld(poses, i, point))));
  return {
    bodies,
    figures: [
      atEnd("fallen through", "bodies", 0, ({ poses }) => heights(poses).filter((h) => !(h > 0)).length),
      atEnd("speed", "m/s", 0.05, meanSpeed(indices)),
      atEnd("depth", "m", 0.05, ({ poses }) => Math.max(0, max(depths(poses)))),
      atEnd("height", "m", 0.5, ({ poses }) => mean(heights(poses))),
    ],
  };
}
