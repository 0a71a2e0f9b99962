// Ragdolls of eleven capsules, dropped in heaps of ten.
import {
  X,
  Y,
  add,
  between,
  compose,
  distance,
  makeRandom,
  mean,
  range,
  rotate,
  scale,
  sub,
  turn,
  unit,
  type Rotation,
  type Vector,
} from "../math.js";
import { atEnd, belowFloor, limitExcess, meanHeight, meanSpeed, throughout, widestGap } from "./figures.js";
import type { Body, Design, Joint, JointKind, Shape } from "./format.js";
import { body, capsule, dynamicIndices, floor, joint } from "./parts.js";

/** How a bone hangs from its parent. */
interface Link {
  parent: string;
  pivot: Vector;
  axis: Vector;
  kind: JointKind;
}

export interface Bone {
  name: string;
  from: Vector;
  to: Vector;
  shape: Shape;
  mass: number;
  link?: Link;
}

export function bone(name: string, from: Vector, to: Vector, radius: number, mass: number, link?: Link): Bone {
  return { name, from, to, shape: capsule(distance(from, to) / 2, radius), mass, link };
}

export function cone(parent: string, pivot: Vector, axis: Vector, swing: number, twist: number): Link {
  return { parent, pivot, axis, kind: { type: "cone", swing, lower: -twist, upper: twist } };
}

export function hinge(parent: string, pivot: Vector, axis: Vector): Link {
  return { parent, pivot, axis, kind: { type: "hinge", lower: -0.05, upper: 2.2 } };
}

/** One doll in a T pose about its pelvis. */
// prettier-ignore
export const BONES: readonly Bone[] = [
  bone("pelvis", [-0.07, 0, 0], [0.07, 0, 0], 0.11, 12),
  bone("chest", [0, 0.24, 0], [0, 0.4, 0], 0.13, 22, cone("pelvis", [0, 0.11, 0], Y, 0.5, 0.4)),
  bone("head", [0, 0.65, 0], [0, 0.7, 0], 0.1, 5, cone("chest", [0, 0.54, 0], Y, 0.6, 0.7)),
  ...[-1, 1].flatMap((s) => [
    bone(`arm${s}`, [0.22 * s, 0.44, 0], [0.41 * s, 0.44, 0], 0.055, 2.5,
      cone("chest", [0.17 * s, 0.44, 0], [s, 0, 0], 1.2, 0.6)),
    bone(`forearm${s}`, [0.52 * s, 0.44, 0], [0.75 * s, 0.44, 0], 0.05, 2,
      hinge(`arm${s}`, [0.47 * s, 0.44, 0], [0, -s, 0])),
    bone(`thigh${s}`, [0.1 * s, -0.19, 0], [0.1 * s, -0.45, 0], 0.075, 8,
      cone("pelvis", [0.1 * s, -0.11, 0], [0, -1, 0], 0.9, 0.4)),
    bone(`shin${s}`, [0.1 * s, -0.59, 0], [0.1 * s, -0.9, 0], 0.06, 5,
      hinge(`thigh${s}`, [0.1 * s, -0.53, 0], X)),
  ]),
];

export function addDoll(
  bones: readonly Bone[],
  bodies: Body[],
  joints: Joint[],
  origin: Vector,
  facing: Rotation,
): void {
  const first = bodies.length;
  const place = (point: Vector): Vector => add(origin, rotate(facing, point));
  for (const { shape, mass, from, to, link } of bones) {
    const rotation = compose(facing, between(Y, unit(sub(to, from))));
    bodies.push(body(shape, mass, place(scale(add(from, to), 0.5)), { rotation }));
    if (!link) continue;
    const parent = first + bones.findIndex(({ name }) => name === link.parent);
    const frame = compose(facing, between(X, link.axis));
    joints.push(joint(link.kind, bodies, parent, bodies.length - 1, place(link.pivot), frame));
  }
}

/** A field of `columns` × `rows` heaps. */
export function ragdolls(seed: number, columns: number, rows: number): Design {
  const random = makeRandom(3, seed);
  const heaps = columns * rows;
  const bodies = [floor(6 * columns)];
  const joints: Joint[] = [];
  const scatter = (cell: number, cells: number): number => 6 * cell - 3 * (cells - 1) + random.number(-0.4, 0.4);
  for (const i of range(10 * heaps)) {
    const [heap, level] = [i % heaps, Math.floor(i / heaps)];
    const origin: Vector = [
      scatter(heap % columns, columns),
      0.5 + 0.45 * level,
      scatter(Math.floor(heap / columns), rows),
    ];
    const lying = turn(level % 2 ? X : scale(X, -1), Math.PI / 2);
    addDoll(BONES, bodies, joints, origin, compose(turn(Y, random.number(0, 2 * Math.PI)), lying));
  }
  const indices = dynamicIndices(bodies);
  return {
    bodies,
    joints,
    figures: [
      atEnd("gap", "m", 0.03, widestGap(joints)),
      throughout("impact gap", "m", 0.15, widestGap(joints)),
      atEnd("past limits", "°", 5, ({ poses }) => mean(joints.map((j) => limitExcess(poses, j)))),
      atEnd("speed", "m/s", 0.05, meanSpeed(indices)),
      atEnd("fallen through", "bodies", 0, belowFloor(indices)),
      atEnd("height", "m", 0.8, meanHeight(indices)),
    ],
  };
}
