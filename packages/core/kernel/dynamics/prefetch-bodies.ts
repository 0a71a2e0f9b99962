import { addressOf, at } from "../base/language";
import { LINE } from "../base/memory/heap";
import { PREFETCH_GROUP, prefetch } from "../base/memory/prefetch";
import { Body } from "../model/body";
import { awakeBodies } from "../model/model";

/** The six cache lines of each body in a group that loading and storing it touch. */
export function prefetchAwakeBodies(first: i32, end: i32): void {
  for (let i = first; i < min(first + PREFETCH_GROUP, end); i++) {
    const body = awakeBodies.at(i);
    prefetch(body, 3);
    prefetch(at<Body>(addressOf(body) + 3 * LINE), 3);
  }
}
