// The built-in float min and max propagate NaN, which costs a branch or two on x86. These do not.

export const PI: f32 = 3.14159265;

/** Stands in for "no limit" where infinity would turn into NaN under multiplication by zero. */
export const HUGE: f32 = 1e30;

export function minf(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function maxf(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function clamp(value: f32, lower: f32, upper: f32): f32 {
  return minf(maxf(value, lower), upper);
}

/** 1 / value, or 0 where that would not be finite. */
export function reciprocalOrZero(value: f32): f32 {
  return value > 1e-30 ? 1 / value : 0;
}

/** `minf` and `maxf` in double precision. */
export function minOf(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function maxOf(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}
