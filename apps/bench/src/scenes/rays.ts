// Closest-hit ray casts through a field of static shapes, checked against exact answers.
import { add, dot, inverse, makeRandom, range, rotate, scale, sub, vectorAt, type Vector } from "../math.js";
import { atEnd } from "./figures.js";
import type { Body, Design, Shape, State } from "./format.js";
import { body, box, capsule, sphere } from "./parts.js";

const COUNT = 10000;
const BATCHES = 4;
const REACH = 40;
const CELL = 3;
const TOLERANCE = 0.01;

/** No shape of the scene reaches this far from its centre. */
const BOUNDING_RADIUS = 1.1;

/** Where a ray enters the ball of this radius about the origin. The direction need not be a unit vector. */
function enterBall(origin: Vector, direction: Vector, radius: number): number {
  const [a, b] = [dot(direction, direction), dot(origin, direction)];
  const t = (-b - Math.sqrt(b * b - a * (dot(origin, origin) - radius * radius))) / a;
  return t >= 0 ? t : Infinity;
}

/** Distance to a shape, for a ray in the shape's own frame. */
export function enter(shape: Shape, origin: Vector, direction: Vector): number {
  switch (shape.type) {
    case "sphere":
      return enterBall(origin, direction, shape.radius);
    case "capsule": {
      const { radius, halfHeight } = shape;
      const side = enterBall([origin[0], 0, origin[2]], [direction[0], 0, direction[2]], radius);
      const caps = [-halfHeight, halfHeight].map((y) => enterBall(sub(origin, [0, y, 0]), direction, radius));
      return Math.min(Math.abs(origin[1] + side * direction[1]) <= halfHeight ? side : Infinity, ...caps);
    }
    case "box": {
      const faces = (sign: number): number[] =>
        shape.halfExtents.map((h, k) => (sign * Math.sign(1 / direction[k]) * h - origin[k]) / direction[k]);
      const [near, far] = [Math.max(...faces(-1)), Math.min(...faces(1))];
      return near >= 0 && near <= far ? near : Infinity;
    }
    default:
      throw new Error(`No exact ray test for a ${shape.type}`);
  }
}

function exactDistance(bodies: readonly Body[], origin: Vector, direction: Vector): number {
  let nearest = Infinity;
  for (const { shape, position, rotation } of bodies) {
    const offset = sub(origin, position);
    if (enterBall(offset, direction, BOUNDING_RADIUS) === Infinity) continue;
    nearest = Math.min(nearest, enter(shape, rotate(inverse(rotation), offset), rotate(inverse(rotation), direction)));
  }
  return nearest <= REACH ? nearest : Infinity;
}

/** The percentage of wrong answers, among every tenth ray. */
function wrongAnswers(bodies: readonly Body[], state: State): number {
  const sample = range(COUNT / 10).map((i) => 10 * i);
  const agrees = (i: number): boolean => {
    const exact = exactDistance(bodies, vectorAt(state.rays, 6 * i), vectorAt(state.rays, 6 * i + 3));
    return state.distances[i] === exact || Math.abs(state.distances[i] - exact) < TOLERANCE;
  };
  return (100 * sample.filter((i) => !agrees(i)).length) / sample.length;
}

export function rays(seed: number): Design {
  const random = makeRandom(4, seed);
  const shapes = [sphere(0.9), box(0.7, 0.5, 0.6), capsule(0.5, 0.55)];
  const bodies = range(2000).map((i) => {
    const cell: Vector = [(i % 20) - 9.5, Math.floor(i / 400) + 0.5, (Math.floor(i / 20) % 20) - 9.5];
    return body(shapes[i % 3], 0, add(scale(cell, CELL), scale(random.direction(), 0.39)), {
      rotation: random.rotation(),
    });
  });

  // Rays start on the planes between layers, which no shape reaches.
  const ray = (): number[] => [
    random.number(-30, 30),
    CELL * Math.floor(random.number(1, 5)),
    random.number(-30, 30),
    ...random.direction(),
  ];
  const batches = range(BATCHES).map(() => Float32Array.from(range(COUNT).flatMap(ray)));
  return {
    bodies,
    steps: 60,
    rays: { count: COUNT, maxDistance: REACH, batches },
    figures: [atEnd("wrong", "%", 1, (state) => wrongAnswers(bodies, state))],
  };
}
