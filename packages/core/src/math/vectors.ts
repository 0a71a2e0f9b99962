// Vector maths for setting things up. None of it runs inside a step.
import { cosine, sine } from "./angles.js";
import type { Quat, Vec3 } from "./types.js";

export const ZERO: Readonly<Vec3> = Object.freeze({ x: 0, y: 0, z: 0 });
export const IDENTITY: Readonly<Quat> = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });

/**
 * For a vector that is filled in again and again. Objects written as literals share their hidden classes with all
 * others, and allocate each number once any of those has held something else.
 */
export class SpareVec3 implements Vec3 {
  x: number = NaN;
  y: number = NaN;
  z: number = NaN;
}

export class SpareQuat extends SpareVec3 implements Quat {
  w: number = NaN;
}

/** a + factor·b */
export function add(a: Vec3, b: Vec3, factor: number = 1): Vec3 {
  return { x: a.x + factor * b.x, y: a.y + factor * b.y, z: a.z + factor * b.z };
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function scaled(v: Vec3, factor: number): Vec3 {
  return add(ZERO, v, factor);
}

export function norm(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

/** `fallback` is for a vector too short to have a direction. */
export function unit(v: Vec3, fallback: Vec3): Vec3 {
  return norm(v) > 1e-9 ? scaled(v, 1 / norm(v)) : fallback;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  return add(v, cross(q, add(cross(q, v), v, q.w)), 2);
}

/** The rotation `b`, then `a`. `out` may be either. */
export function compose(a: Quat, b: Quat, out: Quat = { x: 0, y: 0, z: 0, w: 0 }): Quat {
  const x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
  const y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z;
  const z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x;
  out.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

const turn: Quat = /* @__PURE__ */ new SpareQuat();

/** Intrinsic turns about the axes in `order`, such as "XYZ". `out` may be `angles`. */
export function fromEuler({ x, y, z }: Vec3, order: string, out: Quat = { x: 0, y: 0, z: 0, w: 0 }): Quat {
  out.x = out.y = out.z = 0;
  out.w = 1;
  for (let i = 0; i < 3; i++) {
    const axis = order[i];
    const half = (axis === "X" ? x : axis === "Y" ? y : z) / 2;
    const s = sine(half);
    turn.x = axis === "X" ? s : 0;
    turn.y = axis === "Y" ? s : 0;
    turn.z = axis === "Z" ? s : 0;
    turn.w = cosine(half);
    compose(out, turn, out);
  }
  return out;
}
