/** Converts degrees to radians. */
export function deg(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/**
 * The sine by its Taylor series about the nearest multiple of π. `Math.sin` may differ between JavaScript engines in
 * the last bit, so nothing that reaches the simulation uses it.
 */
export function sine(angle: number): number {
  const halfTurns = Math.round(angle / Math.PI);
  const x = angle - halfTurns * Math.PI;
  let sum = 1;
  for (let n = 21; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return halfTurns % 2 ? -x * sum : x * sum;
}

export function cosine(angle: number): number {
  const half = sine(angle / 2);
  return 1 - 2 * half * half;
}
