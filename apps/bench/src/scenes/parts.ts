// Shapes, bodies and joints in the neutral format.
import { IDENTITY, compose, inverse, rotate, sub, type Rotation, type Vector } from "../math.js";
import type { Body, Joint, JointKind, Pose, Shape } from "./format.js";

export const sphere = (radius: number): Shape => ({ type: "sphere", radius });
export const box = (x: number, y: number, z: number): Shape => ({ type: "box", halfExtents: [x, y, z] });
export const capsule = (halfHeight: number, radius: number): Shape => ({ type: "capsule", halfHeight, radius });

export function body(shape: Shape, mass: number, position: Vector, rest: Partial<Body> = {}): Body {
  return { shape, mass, position, rotation: IDENTITY, collides: true, keepAwake: false, ...rest };
}

/** A static slab whose top face is y = 0. */
export const floor = (halfWidth: number): Body => body(box(halfWidth, 1, halfWidth), 0, [0, -1, 0]);

export const dynamicIndices = (bodies: readonly Body[]): number[] => bodies.flatMap((b, i) => (b.mass > 0 ? [i] : []));

/** Joins bodies a and b at a frame given in world space. */
export function joint(
  kind: JointKind,
  bodies: readonly Body[],
  a: number,
  b: number,
  position: Vector,
  rotation: Rotation = IDENTITY,
): Joint {
  const frameIn = (owner: Body): Pose => ({
    position: rotate(inverse(owner.rotation), sub(position, owner.position)),
    rotation: compose(inverse(owner.rotation), rotation),
  });
  return { ...kind, a, b, frameA: frameIn(bodies[a]), frameB: frameIn(bodies[b]) };
}
