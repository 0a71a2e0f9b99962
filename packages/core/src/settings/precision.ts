// The kernel keeps numbers in single precision. These compare and read them with that in mind.
import { type Comparison, sameContent } from "./content.js";

const sameFloat: Comparison = (a, b) => typeof a === "number" && typeof b === "number" && sameSingle(a, b);

/** By content, with numbers rounded to single precision. Whole 32-bit words need `sameWords`. */
export function sameFloats(a: unknown, b: unknown): boolean {
  return sameContent(a, b, undefined, sameFloat);
}

export function sameSingle(a: number, b: number): boolean {
  return Math.fround(a) === Math.fround(b);
}

export function sameWords(a: number | readonly number[], b: number | readonly number[]): boolean {
  return String(a) === String(b);
}

/** The short decimal that a single-precision number was most likely made from: 0.6, and not 0.6000000238418579. */
export function shortestDecimal(value: number): number {
  for (let scale = 1; scale <= 1e9; scale *= 10) {
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded + 0;
  }
  return value;
}
