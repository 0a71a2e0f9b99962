// The awake bodies are kept in an order that cuts them into regions: equal runs that lie together in space. Most
// constraints stay within one region, so regions can be solved at once with no waiting between their colours.
// The number of regions depends only on the number of bodies, and never on that of threads.
import { Body } from "../bodies/body";
import { addressOf } from "../language";
import { abs4, laneOf, zero4 } from "../math/lanes";
import { scale, xOf, yOf, zOf } from "../math/vec3";
import { Values } from "../memory/arrays";
import { scratchValues } from "../memory/scratch";
import { sortKeys } from "../memory/sort";
import { world } from "../world";

/** Smaller regions would leave more SIMD lanes empty, and put more constraints on their borders. */
const LEAST_BODIES: i32 = 400;
const MOST_REGIONS: i32 = 64;

/** Steps between sorts. An order that has gone stale is only slower. */
const SORT_INTERVAL: i32 = 32;

/** A power of two. */
export function regionCount(): i32 {
  return min(1 << (31 - clz(max(world.awakeBodies.length / LEAST_BODIES, 1))), MOST_REGIONS);
}

/** Call while nothing holds an awake index. */
export function sortIntoRegions(): void {
  const regions = regionCount();
  if (regions == 1 || --world.stepsToSort > 0) return;
  world.stepsToSort = SORT_INTERVAL;

  const awake = world.awakeBodies;
  const count = awake.length;
  const keys = scratchValues<u64>(count);
  const spare = scratchValues<u64>(count);
  for (let i = 0; i < count; i++) keys.set(i, u64(i));
  halve(keys, spare, count, regions);

  const sorted = scratchValues<Body>(count);
  for (let i = 0; i < count; i++) sorted.set(i, bodyOf(keys.at(i)));
  for (let i = 0; i < count; i++) {
    awake.set(i, sorted.at(i));
    sorted.at(i).awakeIndex = i;
  }
}

/** A key's low half is the body's old index. */
function bodyOf(key: u64): Body {
  return world.awakeBodies.at(i32(key));
}

/** Cuts at the median of the widest axis. Within a region the old order stands, so a scene at rest keeps its own. */
function halve(keys: Values<u64>, spare: Values<u64>, count: i32, regions: i32): void {
  const axis = regions > 1 ? widestAxis(keys, count) : 0;
  for (let i = 0; i < count; i++) {
    const rank = regions > 1 ? rankOf(laneOf(bodyOf(keys.at(i)).center, axis)) : 0;
    keys.set(i, (u64(rank) << 32) | u64(u32(keys.at(i))));
  }
  const sorted = sortKeys(keys, spare, count);
  if (sorted != keys) memory.copy(addressOf(keys), addressOf(sorted), usize(count) * sizeof<u64>());
  if (regions == 1) return;
  const half = count >> 1;
  halve(keys, spare, half, regions >> 1);
  halve(keys.from(half), spare, count - half, regions >> 1);
}

/** By mean deviation, which a few stray bodies hardly sway. */
function widestAxis(keys: Values<u64>, count: i32): i32 {
  let sum = zero4();
  for (let i = 0; i < count; i++) sum += bodyOf(keys.at(i)).center;
  const mean = scale(sum, 1 / f32(count));
  let spread = zero4();
  for (let i = 0; i < count; i++) spread += abs4(bodyOf(keys.at(i)).center - mean);
  return xOf(spread) >= yOf(spread) && xOf(spread) >= zOf(spread) ? 0 : zOf(spread) >= yOf(spread) ? 2 : 1;
}

/** An integer in the same order as the float, without its last eight bits, which would cost the sort a pass. */
function rankOf(coordinate: f32): u32 {
  const bits = reinterpret<i32>(coordinate);
  return u32(bits ^ ((bits >> 31) | i32.MIN_VALUE)) >> 8;
}
