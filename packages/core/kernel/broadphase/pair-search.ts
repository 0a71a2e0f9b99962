// Finds the pairs of colliders whose loose bounds have begun to overlap. Only colliders whose bounds changed look.
//
// n bodies at one spot make n²/2 pairs. So where both colliders are in a crowd, only a sample of their pairs is kept,
// chosen by id. The rest are found once the crowd has thinned.
import { Collider } from "../bodies/collider";
import { mayPair } from "../contacts/filter";
import { createContact } from "../contacts/lifetime";
import { mix } from "../hash";
import { Stage, runStage } from "../jobs/stages";
import { bounds, emptyBounds } from "../math/bounds";
import { Values } from "../memory/arrays";
import { Atomic } from "../memory/atomic";
import { reservePairs } from "../memory/budget";
import { scratchValues } from "../memory/scratch";
import { sortKeys } from "../memory/sort";
import { runtime } from "../runtime";
import { world } from "../world";
import { pairKey } from "./pair-table";
import { Tree, overlapWalk } from "./tree";

/** A collider is in a crowd if the bounds of so many dynamic ones cover its centre. */
const CROWD: u32 = 128;
/** How many of those it then pairs with, on average. */
const SAMPLE: u32 = 16;
/** In a crowd this dense, even the search would take too long, so it gives up on what moves. */
const CRUSH: u32 = 2048;

/** Where the search puts the keys of new pairs, in no particular order. */
@shared
@record
export class PairSearch {
  keys!: Values<u64>;
  capacity!: i32;
  count!: Embedded<Atomic>;
  /** A first search measures the crowds. If there are any, a second samples them. */
  sawCrowd!: bool;
  isSampling!: bool;
  /** Whether this step's new pairs were left for a later one, for want of memory. */
  @shared lacksRoom!: bool;

  /** Returns how many there are, which may be more than were kept. */
  run(capacity: i32): i32 {
    this.keys = scratchValues<u64>(capacity);
    this.capacity = capacity;
    this.count.value = 0;
    runStage(Stage.SeekPairs, 0, world.broadPhase.seekers.length, 32);
    return this.count.value;
  }
}

export function findNewPairs(): void {
  const search = runtime.pairSearch;
  const seekers = world.broadPhase.seekers;
  search.sawCrowd = search.isSampling = search.lacksRoom = false;
  if (!seekers.length) return;
  world.broadPhase.refresh();

  // If the guess at the room needed falls short, the count says how much is, and the search runs again.
  let count = search.run(8 * seekers.length + 256);
  search.isSampling = search.sawCrowd;
  if (search.isSampling) count = search.run(search.capacity);
  search.lacksRoom = count != 0 && !reservePairs(u32(count));
  if (search.lacksRoom) return recordSearch(false);
  if (count > search.capacity) search.run(count);
  dismissSeekers();

  const keys = sortKeys(search.keys, scratchValues<u64>(count), count);
  const colliders = world.colliders;
  for (let i = 0; i < count; i++) createContact(colliders.at(i32(keys.at(i) >> 32)), colliders.at(i32(keys.at(i))));
}

function recordSearch(isComplete: bool): void {
  const seekers = world.broadPhase.seekers;
  for (let i = 0; i < seekers.length; i++) {
    if (!world.colliders.has(seekers.at(i))) continue;
    const collider = world.colliders.at(seekers.at(i));
    if (isComplete) collider.searched = collider.bounds;
    else collider.searched = emptyBounds();
  }
}

/** Those in a crowd look again in the next step. */
function dismissSeekers(): void {
  const colliders = world.colliders;
  recordSearch(true);
  world.broadPhase.seekers.clear();
  for (let id = 0; runtime.pairSearch.sawCrowd && id < colliders.idLimit; id++) {
    if (colliders.has(id) && colliders.at(id).crowd >= CROWD) world.broadPhase.seek(colliders.at(id));
  }
}

export function seekPairs(begin: i32, end: i32): void {
  const broadPhase = world.broadPhase;
  const search = runtime.pairSearch;
  for (let i = begin; i < end; i++) {
    const id = broadPhase.seekers.at(i);
    if (!world.colliders.has(id)) continue;
    const collider = world.colliders.at(id);
    const isCrushed = search.isSampling && collider.crowd >= CRUSH;
    const crowd = collider.tree && !isCrushed ? seekIn(broadPhase.movingTree, collider) : 0;
    if (collider.tree == broadPhase.movingTree) seekIn(broadPhase.staticTree, collider);
    if (!search.isSampling) collider.crowd = u16(crowd);
    if (crowd >= CROWD) search.sawCrowd = true;
  }
}

/** Returns the size of the collider's crowd in this tree. */
function seekIn(tree: Tree, collider: Collider): u32 {
  const search = runtime.pairSearch;
  const center = bounds(collider.bounds.center(), collider.bounds.center());
  const walk = overlapWalk(tree, collider.bounds);
  let crowd: u32 = 0;
  for (let proxy = walk.next(); proxy && crowd < CRUSH; proxy = walk.next()) {
    const other = changetype<Collider>(proxy);
    if (other.bounds.contains(center) && jostles(collider, other)) crowd++;
    if (!isFoundBy(collider, other)) continue;
    const wasSeen = collider.searched.overlaps(other.searched);
    assert(!wasSeen || !isNewPair(collider, other));
    if (wasSeen || !isNewPair(collider, other)) continue;
    const key = pairKey(collider.id, other.id);
    if (search.isSampling && !isSampled(key, min<u32>(collider.crowd, other.crowd))) continue;
    const index = search.count.add(1);
    if (u32(index) < u32(search.capacity)) search.keys.set(index, key);
  }
  walk.end();
  return crowd;
}

function isNewPair(a: Collider, b: Collider): bool {
  return !world.broadPhase.pairs.find(pairKey(a.id, b.id)) && mayPair(a, b);
}

function jostles(a: Collider, b: Collider): bool {
  return a.body.isDynamic && b.body.isDynamic && mayPair(a, b);
}

/** Two seekers find each other; the pair is left to the later one, unless that has given up. */
function isFoundBy(collider: Collider, other: Collider): bool {
  if (other.id < collider.id || !world.broadPhase.seekers.has(other.id)) return true;
  return runtime.pairSearch.isSampling && other.crowd >= CRUSH && collider.tree == other.tree;
}

function isSampled(key: u64, crowd: u32): bool {
  return crowd < CROWD || u32(mix(0, key) >> 32) % crowd < SAMPLE;
}
