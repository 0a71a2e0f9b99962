// Now and then, puts the awake bodies and contacts in an order that cuts them into regions. The cuts go between
// islands where they can. They depend only on the bodies, and never on the number of threads.
import { addressOf, sizeOf } from "../base/language";
import { abs4, laneOf, zero4 } from "../base/math/lanes";
import { Vec3, scale, xOf, yOf, zOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { scratchRecords, scratchValues, scratchZeros } from "../base/memory/scratch";
import { rankOf, sortKeys } from "../base/memory/sort";
import { AwakeContact } from "../model/awake-contact";
import { Body } from "../model/body";
import { Contact } from "../model/contact";
import { separateIslands } from "../model/islands";
import { awakeBodies, awakeContactEdges, awakeContacts } from "../model/model";
import { regionOrder, regions } from "./regions";

/** Smaller regions would leave more SIMD lanes empty, and put more constraints on their borders. */
const LEAST_BODIES: i32 = 400;
export const MOST_REGIONS: i32 = 256;

/** Steps between sorts. An order that has gone stale is only slower. */
const SORT_INTERVAL: i32 = 32;

/** Call while nothing holds an awake index. */
export function formRegions(): void {
  // The first cut comes at half the usual size, since it is what gives a second thread any of the solve.
  const fitting = max(awakeBodies.length / LEAST_BODIES, awakeBodies.length < LEAST_BODIES ? 1 : 2);
  const count = min(1 << (31 - clz(fitting)), MOST_REGIONS);
  const isDue = count > 1 && (count != regionOrder.cuts.length + 1 || --regionOrder.stepsToSort <= 0);
  if (isDue || count == 1) regionOrder.cuts.clear();
  if (isDue) sortBodies(count);
  regions.begin();
  if (isDue) sortContacts();
}

function sortBodies(regionCount: i32): void {
  regionOrder.stepsToSort = SORT_INTERVAL;
  const awake = awakeBodies;
  const count = awake.length;
  const keys = scratchValues<u64>(count);
  const bodies = scratchValues<Body>(count);
  for (let i = 0; i < count; i++) {
    keys.set(i, u64(i));
    bodies.set(i, awake.at(i));
  }
  halve(keys, scratchValues<u64>(count), placesOfBodies(count / regionCount), 0, count, regionCount);
  for (let i = 0; i < count; i++) {
    awake.set(i, bodies.at(i32(keys.at(i))));
    awake.at(i).awakeIndex = i;
  }
}

/** All the bodies of an island that fits in a region count as being in one place, so that no cut parts them. */
function placesOfBodies(regionSize: i32): Values<Vec3> {
  const awake = awakeBodies;
  const islands = separateIslands();
  islands.joinActiveEdges();
  const sizes = scratchZeros<i32>(awake.length + 1);
  for (let i = 1; i <= awake.length; i++) sizes.set(islands.rootOf(i), sizes.at(islands.rootOf(i)) + 1);
  const places = scratchValues<Vec3>(awake.length);
  for (let i = 0; i < awake.length; i++) {
    const root = islands.rootOf(i + 1);
    places.set(i, awake.at(sizes.at(root) <= regionSize ? root - 1 : i).center);
  }
  return places;
}

/**
 * Cuts near the median of the widest axis. A key is a rank over an old index. Within a region the old order stands, so
 * a scene at rest keeps its own.
 */
function halve(
  keys: Values<u64>,
  spare: Values<u64>,
  places: Values<Vec3>,
  first: i32,
  count: i32,
  regions: i32,
): void {
  const axis = regions > 1 ? widestAxis(keys, places, count) : 0;
  for (let i = 0; i < count; i++) {
    const rank = regions > 1 ? rankOf(laneOf(places.at(i32(keys.at(i))), axis)) : 0;
    keys.set(i, (u64(rank) << 32) | u64(u32(keys.at(i))));
  }
  const sorted = sortKeys(keys, spare, count);
  if (sorted != keys) memory.copy(addressOf(keys), addressOf(sorted), usize(count) * sizeof<u64>());
  if (regions == 1) return;
  const cut = cutNearMiddle(keys, count);
  halve(keys, spare, places, first, cut, regions >> 1);
  regionOrder.cuts.push(first + cut);
  halve(keys.from(cut), spare, places, first + cut, count - cut, regions >> 1);
}

/** Where the rank changes, if it does so in the middle half. */
function cutNearMiddle(keys: Values<u64>, count: i32): i32 {
  for (let i = 0; i < count >> 1; i++) {
    const cut = (count >> 1) + (i & 1 ? (i + 1) >> 1 : -(i >> 1));
    if (cut < count && keys.at(cut - 1) >> 32 != keys.at(cut) >> 32) return cut;
  }
  return count >> 1;
}

/** By mean deviation, which a few stray bodies hardly sway. */
function widestAxis(keys: Values<u64>, places: Values<Vec3>, count: i32): i32 {
  let sum = zero4();
  for (let i = 0; i < count; i++) sum += places.at(i32(keys.at(i)));
  const mean = scale(sum, 1 / f32(count));
  let spread = zero4();
  for (let i = 0; i < count; i++) spread += abs4(places.at(i32(keys.at(i))) - mean);
  return xOf(spread) >= yOf(spread) && xOf(spread) >= zOf(spread) ? 0 : zOf(spread) >= yOf(spread) ? 2 : 1;
}

/** By region, so that a pass over the contacts finds their bodies in the cache. */
function sortContacts(): void {
  const count = awakeContacts.length;
  const keys = scratchValues<u64>(count);
  const entries = scratchRecords<AwakeContact>(count);
  const contacts = scratchValues<Contact>(count);
  memory.copy(addressOf(entries), awakeContacts.data, usize(count) * sizeOf<AwakeContact>());
  memory.copy(addressOf(contacts), awakeContactEdges.data, usize(count) * sizeof<Contact>());
  for (let i = 0; i < count; i++) {
    const body = entries.at(i).bodyA.isAwake ? entries.at(i).bodyA : entries.at(i).bodyB;
    keys.set(i, (u64(body.isAwake ? regions.of(body) : 0) << 32) | u64(i));
  }
  const sorted = sortKeys(keys, scratchValues<u64>(count), count);
  for (let i = 0; i < count; i++) {
    const old = i32(sorted.at(i));
    if (old == i) continue;
    memory.copy(addressOf(awakeContacts.at(i)), addressOf(entries.at(old)), sizeOf<AwakeContact>());
    awakeContactEdges.set(i, contacts.at(old));
    contacts.at(old).awakeIndex = i;
  }
}
