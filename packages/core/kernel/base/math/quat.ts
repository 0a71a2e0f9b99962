// A unit quaternion in one register, as x, y, z, w.
import { flipSign, splat } from "./lanes";
import { atan2 } from "./trig";
import { Vec3, cross, dot, length, lerp, scale, splatW, wOf, withW, xyzOf } from "./vec3";

export type Quat = v128;

export function identity(): Quat {
  return f32x4(0, 0, 0, 1);
}

export function conjugate(q: Quat): Quat {
  return q * f32x4(-1, -1, -1, 1);
}

/** The rotation `b`, then `a`. */
export function compose(a: Quat, b: Quat): Quat {
  return withW(a * splatW(b) + b * splatW(a) + cross(a, b), wOf(a) * wOf(b) - dot(a, b));
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const t = cross(q, v + v);
  return v + t * splatW(q) + cross(q, t);
}

export function unrotate(q: Quat, v: Vec3): Vec3 {
  const t = cross(v + v, q);
  return v + t * splatW(q) + cross(t, q);
}

export function dotQuat(a: Quat, b: Quat): f32 {
  return dot(a, b) + wOf(a) * wOf(b);
}

/** If the length overflows, the result is NaN and not zero, so that the fault is noticed. */
export function normalizeQuat(q: Quat): Quat {
  const size = sqrt<f32>(dotQuat(q, q));
  // oxlint-disable-next-line oxc/erasing-op -- Infinity times zero is NaN.
  return q / splat(size + size * 0);
}

/** `q`, turned further by a rotation vector θ of under a radian or so. Uses tan(θ/2) ≈ θ/2 + θ³/24. */
export function turnBy(q: Quat, turn: Vec3): Quat {
  return normalizeQuat(compose(withW(scale(turn, dot(turn, turn) * 0.041666667 + 0.5), 1), q));
}

/** Axis times angle, by the shortest arc. */
export function rotationVector(q: Quat): Vec3 {
  const axis = xyzOf(flipSign(q, splatW(q)));
  const sine = length(axis);
  return scale(axis, sine > 1e-6 ? (atan2(sine, abs<f32>(wOf(q))) * 2) / sine : 2);
}

/** Normalised linear blend, by the shortest arc. */
export function blend(from: Quat, to: Quat, t: f32): Quat {
  return normalizeQuat(lerp(flipSign(from, splat(dotQuat(from, to))), to, t));
}

/**
 * A blend that turns at a steady rate, to about 1 %. A plain one starts too slowly, by sin φ / φ where φ is half the
 * angle, so a cubic hurries the ends. It uses φ / sin φ ≈ (14 + cos φ) / (9 + 6·cos φ).
 */
export function steadyBlend(from: Quat, to: Quat, t: f32): Quat {
  const cosine = abs<f32>(dotQuat(from, to));
  return blend(from, to, t + (t * (t - 0.5) * (t - 1) * (1 - cosine) * 10) / (cosine * 6 + 9));
}
