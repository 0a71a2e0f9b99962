// Boxes that should stay where they were put.
import { distance, max, range, sub, type Vector } from "../math.js";
import { atEnd, meanSpeed, positionOf } from "./figures.js";
import type { Body, Design, Shape } from "./format.js";
import { body, box, dynamicIndices, floor } from "./parts.js";

const CUBE: Shape = box(0.5, 0.5, 0.5);
const CUBE_MASS = 100;

const triangle = (rows: number, x: number, z: number): Body[] =>
  range(rows).flatMap((row) =>
    range(rows - row).map((i) => body(CUBE, CUBE_MASS, [x + i - (rows - row - 1) / 2, row + 0.5, z])),
  );

function standing(bodies: Body[], limits: { sag: number; drift: number; speed: number }): Design {
  const cubes = dynamicIndices(bodies);
  const moves = (poses: Float32Array): Vector[] => cubes.map((i) => sub(positionOf(poses, i), bodies[i].position));
  return {
    bodies,
    figures: [
      atEnd("sag", "m", limits.sag, ({ poses }) => max(moves(poses).map(([, y]) => Math.abs(y)))),
      atEnd("drift", "m", limits.drift, ({ poses }) => max(moves(poses).map(([x, , z]) => Math.hypot(x, z)))),
      atEnd("speed", "m/s", limits.speed, meanSpeed(cubes)),
    ],
  };
}

export const pyramid = (): Design =>
  standing([floor(50), ...triangle(40, 0, 0)], { sag: 0.2, drift: 0.1, speed: 0.02 });

/** A field of `columns` × `rows` pyramids. */
export function pyramids(columns: number, rows: number): Design {
  const cubes = range(columns * rows).flatMap((i) =>
    triangle(10, 12 * (i % columns) - 6 * (columns - 1), 5 * Math.floor(i / columns) - 2.5 * (rows - 1)),
  );
  return standing([floor(10 * columns), ...cubes], { sag: 0.05, drift: 0.05, speed: 0.01 });
}

export function asleep(): Design {
  const cubes = range(10000).map((i) => {
    const [column, row] = [i % 100, Math.floor(i / 100)];
    return body(CUBE, CUBE_MASS, [2 * column - 99, 0.5, 2 * row - 99], {
      keepAwake: column % 10 === 5 && row % 10 === 5,
    });
  });
  const bodies = [floor(110), ...cubes];
  const moved = atEnd("moved", "m", 0.025, ({ poses }) =>
    max(bodies.map((b, i) => distance(positionOf(poses, i), b.position))),
  );
  return { bodies, sleep: true, settleSteps: 180, figures: [moved] };
}
