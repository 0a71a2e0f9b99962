// Bodies held only by ball joints.
import { Z, add, distance, range, scale, turn, type Vector } from "../math.js";
import { atBest, positionOf, throughout, widestGap } from "./figures.js";
import type { Design, Figure, Joint, JointKind } from "./format.js";
import { body, capsule, joint, sphere } from "./parts.js";

const BALL: JointKind = { type: "ball" };

/** How far short of the plane under its support a body's swing stopped. */
const missesBottom = (index: number, axis: number): Figure =>
  atBest("short of vertical", "m", 0.01, ({ poses }) => Math.max(0, positionOf(poses, index)[axis]));

export function net(): Design {
  const SIDE = 50;
  const SPACING = 0.5;
  const TILT = Math.PI / 6;
  const bead = sphere(0.2);
  const bodies = range(SIDE * SIDE).map((i) => {
    const down = SPACING * Math.floor(i / SIDE);
    const position: Vector = [SPACING * (i % SIDE), 30 - down * Math.cos(TILT), down * Math.sin(TILT)];
    return body(bead, i < SIDE ? 0 : 1, position, { collides: false });
  });
  const link = (a: number, b: number): Joint =>
    joint(BALL, bodies, a, b, scale(add(bodies[a].position, bodies[b].position), 0.5));
  const hanging = range(SIDE * SIDE).slice(SIDE);
  const joints = hanging.flatMap((i) => (i % SIDE ? [link(i - SIDE, i), link(i - 1, i)] : [link(i - SIDE, i)]));
  return {
    bodies,
    joints,
    figures: [throughout("gap", "m", 0.06, widestGap(joints)), missesBottom(bodies.length - 1, 2)],
  };
}

export function chain(): Design {
  const LINKS = 20;
  const PITCH = 0.5;
  const HEIGHT = 15;
  const REACH = PITCH * LINKS + 0.5;
  const rod = capsule(0.2, 0.05);
  const lying = { rotation: turn(Z, -Math.PI / 2), collides: false };
  const bodies = [
    body(sphere(0.1), 0, [0, HEIGHT, 0], { collides: false }),
    ...range(LINKS).map((i) => body(rod, 1, [PITCH * (i + 0.5), HEIGHT, 0], lying)),
    body(sphere(0.5), 1000, [REACH, HEIGHT, 0], { collides: false }),
  ];
  const joints = range(LINKS + 1).map((i) => joint(BALL, bodies, i, i + 1, [PITCH * i, HEIGHT, 0]));
  return {
    bodies,
    joints,
    steps: 600,
    figures: [
      throughout(
        "stretch",
        "%",
        10,
        ({ poses }) => 100 * (distance(positionOf(poses, 0), positionOf(poses, LINKS + 1)) / REACH - 1),
      ),
      throughout("gap", "m", 0.1, widestGap(joints)),
      missesBottom(LINKS + 1, 0),
    ],
  };
}
