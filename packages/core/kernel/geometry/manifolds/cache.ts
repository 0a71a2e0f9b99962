// What pairs of convex shapes remember between steps, so that GJK starts at the last answer. Only the pairs that use
// GJK have a cache, and a compound has one for each pair of parts, so a contact keeps them in a chain.
import { at, sizeOf } from "../../base/language";
import { zero4 } from "../../base/math/lanes";
import { Vec3 } from "../../base/math/vec3";
import { stackAlloc } from "../../base/memory/stack";
import { create, destroy } from "../../base/memory/state";
import { Simplex } from "../distance/gjk";

/** A contact keeps no more than this, however many of its parts are near each other. */
const MAX_CACHES: i32 = 64;

/** The start of a chain, or a place in it. */
@record
export class CacheLink {
  next!: PairCache | null;

  /** Frees the rest of the chain. */
  cut(): void {
    for (let cache = this.next; cache; cache = this.next) {
      this.next = cache.next;
      destroy<PairCache>(cache);
    }
  }
}

@record
export class PairCache extends CacheLink {
  /** Which parts it is for. */
  parts!: u32;
  /** Whether they were last out of reach. The normal alone then mostly shows that they still are. */
  wasApart!: bool;
  /** From A to B, in world space, where it stays put as a shape rolls. It is zero in a new cache. */
  normal!: Vec3;
  simplex!: Embedded<Simplex>;
}

/** Hands out a chain's caches, and moves each to the front part. Pairs come in much the same order on every step. */
@record
export class CacheCursor {
  /** The last that was taken. */
  last!: CacheLink;
  count!: i32;

  begin(chain: CacheLink): void {
    this.last = chain;
    this.count = 0;
  }

  /** Past the limit, it is a new one on the thread's stack. */
  take(parts: u32): PairCache {
    if (this.count == MAX_CACHES) {
      const spare = at<PairCache>(stackAlloc(sizeOf<PairCache>()));
      spare.normal = zero4();
      return spare;
    }
    let before = this.last;
    while (before.next && before.next!.parts != parts) before = before.next!;
    const found = before.next;
    if (found) before.next = found.next;
    const cache = found ? found : create<PairCache>();
    cache.parts = parts;
    cache.next = this.last.next;
    this.last.next = cache;
    this.last = cache;
    this.count++;
    return cache;
  }

  /** Frees those that were not taken. */
  end(): void {
    this.last.cut();
  }
}
