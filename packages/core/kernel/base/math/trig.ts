// Trigonometry from + − × ÷ alone, so that every machine gives the same bits.
import { F4, abs4, flipSign, isLess, max4, min4, pick, splat, zero4 } from "./lanes";
import { PI } from "./scalar";

/**
 * atan(t)/t for |t| ≤ 1, from t², to about 1e-7. It is a minimax fit of the relative error, summed by Estrin's scheme,
 * in which few operations wait for each other.
 */
export function atanRatio(squared: F4): F4 {
  const s = squared;
  const s2 = s * s;
  const low = splat(-0.333331527) + s * splat(0.199937728) + s2 * (splat(-0.142110551) + s * splat(0.106660037));
  const high = splat(-0.0755221217) + s * splat(0.0432118343) + s2 * (splat(-0.0163679108) + s * splat(0.00292068769));
  return splat(1) + s * (low + s2 * s2 * high);
}

/** The angle of (x, y) in [−π, π], to about 3e-7 rad. Symmetry brings the ratio into [0, 1]. */
export function atan2x4(y: F4, x: F4): F4 {
  const r = min4(abs4(x), abs4(y)) / max4(max4(abs4(x), abs4(y)), splat(1e-30));
  const octant = r * atanRatio(r * r);
  const quadrant = pick(isLess(abs4(x), abs4(y)), splat(PI / 2) - octant, octant);
  return flipSign(pick(isLess(x, zero4()), splat(PI) - quadrant, quadrant), y);
}

export function atan2(y: f32, x: f32): f32 {
  return f32x4.extract_lane(atan2x4(splat(y), splat(x)), 0);
}
