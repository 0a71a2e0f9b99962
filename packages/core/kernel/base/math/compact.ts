// Moves some lanes of a vector to its front, which lets a list take them with no branch.
import { addressOf, transientRoot } from "../language";
import { Values } from "../memory/arrays";

@record
class Compactions {
  /** For each set of lanes, a swizzle as four words. */
  @fixed(64) words!: Values<i32>;
}

const compactions: Compactions = transientRoot<Compactions>();

export function initCompactions(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let left = lanes, index = 4 * lanes; left; left &= left - 1)
      compactions.words.set(index++, 0x03020100 + 0x04040404 * ctz<i32>(left));
  }
}

/** The lanes whose bits are set, in order. What follows them means nothing. */
export function compact(a: v128, lanes: i32): v128 {
  return i8x16.swizzle(a, v128.load(addressOf(compactions.words.from(4 * lanes))));
}
