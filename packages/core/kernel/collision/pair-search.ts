// Finds the pairs of colliders whose loose bounds have begun to overlap. Only the colliders in the move buffer search.
//
// n bodies at one spot make n²/2 pairs, which would soon take all the memory. A collider is in a crowd if its centre is
// inside many other dynamic shapes, as no packing of solids allows. While the pairs of crowds are too many to afford,
// only a sample of them is made, chosen by id, and the rest are counted. Those are found once the crowd has thinned.
import { transientRoot } from "../base/language";
import { aabb, emptyAabb } from "../base/math/aabb";
import { mix } from "../base/math/hash";
import { Vec3, wOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { Atomic } from "../base/memory/atomic";
import { tryReserve } from "../base/memory/budget";
import { scratchValues } from "../base/memory/scratch";
import { sortKeys } from "../base/memory/sort";
import { Stage } from "../base/stage";
import { parallelFor } from "../base/thread-pool";
import { signedDistance } from "../geometry/distance/point";
import { innerCenter } from "../geometry/shapes/properties";
import { Tree, traverseOverlaps } from "../geometry/trees/tree";
import { Collider } from "../model/collider";
import { pairKey } from "../model/contact";
import { colliders, model } from "../model/model";
import { broadPhase } from "./broad-phase";
import { PAIR_STATE_BYTES, PAIR_STEP_BYTES, createContacts } from "./contacts";
import { mayPair } from "./filter";

/** A collider in a crowd of more than this pairs with about this many of it. */
const SAMPLE: u32 = 8;
/** A heap of solids gives each about 25 neighbours. With no more than this, a collider counts as being in no crowd. */
const FEW_NEIGHBORS: i32 = 40;
/** Crowds keep all their pairs up to this many, which take about 60 MB. 256 bodies at one point just fit. */
const AFFORDABLE_PAIRS: i32 = 1 << 15;
/** In a crowd this dense, even the search would take too long, so it skips the tree of moving colliders. */
const CRUSH: u32 = 2048;

/** Where the search puts the keys of new pairs, in no particular order. */
@shared
@record
export class PairSearch {
  keys!: Values<u64>;
  capacity!: i32;
  count!: Embedded<Atomic>;
  /** The neighbours of the colliders in crowds, which is each pair twice. Counting stops once they are too many. */
  crowdNeighbors!: Embedded<Atomic>;
  /** How many pairs the sample left out. In a crush they are not all seen, and this is a lower bound. */
  skipped!: Embedded<Atomic>;
  /** A first search measures the crowds. If they have too many pairs, a second samples them. */
  isSampling!: bool;
  /** Whether this step's new pairs were left for a later one, for want of memory. */
  @shared lacksRoom!: bool;

  get isOvercrowded(): bool {
    return this.crowdNeighbors.value > 2 * AFFORDABLE_PAIRS;
  }

  /** Returns how many there are, which may be more than were kept. */
  run(capacity: i32): i32 {
    this.keys = scratchValues<u64>(capacity);
    this.capacity = capacity;
    this.count.value = this.skipped.value = 0;
    parallelFor(Stage.SearchPairs, 0, broadPhase.moveBuffer.length, 32);
    return this.count.value;
  }
}

export const pairSearch: PairSearch = transientRoot<PairSearch>();

export function findNewPairs(): void {
  const moved = broadPhase.moveBuffer;
  pairSearch.isSampling = pairSearch.lacksRoom = false;
  pairSearch.crowdNeighbors.value = model.skippedPairCount = 0;
  if (!moved.length) return;
  broadPhase.refresh();

  // If the guess at the room needed falls short, the count says how much is, and the search runs again.
  let count = pairSearch.run(8 * moved.length + 256);
  pairSearch.isSampling = pairSearch.isOvercrowded;
  if (pairSearch.isSampling) count = pairSearch.run(pairSearch.capacity);
  pairSearch.lacksRoom = count != 0 && !tryReserve(PAIR_STATE_BYTES * u32(count), PAIR_STEP_BYTES * u32(count));
  model.skippedPairCount = pairSearch.skipped.value + (pairSearch.lacksRoom ? count : 0);
  if (pairSearch.lacksRoom) return recordSearch(false);
  if (count > pairSearch.capacity) pairSearch.run(count);
  clearMoveBuffer();

  createContacts(sortKeys(pairSearch.keys, scratchValues<u64>(count), count), count);
}

function recordSearch(isComplete: bool): void {
  const moved = broadPhase.moveBuffer;
  for (let i = 0; i < moved.length; i++) {
    if (!colliders.has(moved.at(i))) continue;
    const collider = colliders.at(moved.at(i));
    if (isComplete) collider.searched = collider.bounds;
    else collider.searched = emptyAabb();
  }
}

/** Those in a crowd that was sampled look again in the next step. */
function clearMoveBuffer(): void {
  recordSearch(true);
  broadPhase.moveBuffer.clear();
  for (let id = 0; pairSearch.isSampling && id < colliders.idLimit; id++) {
    if (colliders.has(id) && colliders.at(id).crowd > SAMPLE) broadPhase.resetSearch(colliders.at(id));
  }
}

export function searchPairs(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const id = broadPhase.moveBuffer.at(i);
    if (!colliders.has(id)) continue;
    const collider = colliders.at(id);
    const isCrushed = pairSearch.isSampling && collider.crowd >= CRUSH;
    const crowd = collider.tree && !isCrushed ? searchTree(broadPhase.movingTree, collider) : 0;
    if (collider.tree == broadPhase.movingTree) searchTree(broadPhase.staticTree, collider);
    if (!pairSearch.isSampling) collider.crowd = u16(crowd);
    if (isCrushed) pairSearch.skipped.add(i32(CRUSH / 2));
  }
}

/** Returns the size of the collider's crowd in this tree. */
function searchTree(tree: Tree, collider: Collider): u32 {
  const walk = traverseOverlaps(tree, collider.bounds);
  let crowd: u32 = 0;
  let neighbors = 0;
  let skipped = 0;
  for (let proxy = walk.next(); proxy && crowd < CRUSH; proxy = walk.next()) {
    const other = changetype<Collider>(proxy);
    if (other != collider && ++neighbors == FEW_NEIGHBORS + 1 && !pairSearch.isSampling)
      crowd = measureCrowd(tree, collider);
    const wasSeen = collider.searched.overlaps(other.searched);
    assert(!wasSeen || !isNewPair(collider, other));
    if (wasSeen || !isFoundBy(collider, other) || !isNewPair(collider, other)) continue;
    const key = pairKey(collider.id, other.id);
    if (pairSearch.isSampling && !isSampled(key, min<u32>(collider.crowd, other.crowd))) {
      skipped++;
      continue;
    }
    const index = pairSearch.count.add(1);
    if (u32(index) < u32(pairSearch.capacity)) pairSearch.keys.set(index, key);
  }
  walk.end();
  if (skipped) pairSearch.skipped.add(skipped);
  // A search that gave up must run again.
  if (crowd == CRUSH) neighbors = 2 * AFFORDABLE_PAIRS + 1;
  if (crowd > SAMPLE && !pairSearch.isOvercrowded) pairSearch.crowdNeighbors.add(neighbors);
  return crowd;
}

function measureCrowd(tree: Tree, collider: Collider): u32 {
  const center = collider.pose.apply(innerCenter(collider.shape));
  const walk = traverseOverlaps(tree, aabb(center, center));
  let crowd: u32 = 0;
  for (let proxy = walk.next(); proxy && crowd < CRUSH; proxy = walk.next()) {
    crowd += u32(engulfs(changetype<Collider>(proxy), collider, center));
  }
  walk.end();
  return crowd;
}

function isNewPair(a: Collider, b: Collider): bool {
  return !broadPhase.pairs.find(pairKey(a.id, b.id)) && mayPair(a, b);
}

/** Whether a's shape holds b's centre, and the two would push each other away. */
function engulfs(a: Collider, b: Collider, center: Vec3): bool {
  if (!a.body.isDynamic || !b.body.isDynamic || a.trigger || b.trigger || !mayPair(a, b)) return false;
  return wOf(signedDistance(a.shape, a.pose.unapply(center), 0)) < 0;
}

/** Two moved colliders find each other; the pair is left to the later one, unless that has given up. */
function isFoundBy(collider: Collider, other: Collider): bool {
  if (other.id < collider.id || !broadPhase.moveBuffer.has(other.id)) return true;
  return pairSearch.isSampling && other.crowd >= CRUSH && collider.tree == other.tree;
}

function isSampled(key: u64, crowd: u32): bool {
  return crowd <= SAMPLE || u32(mix(0, key) >> 32) % crowd < SAMPLE;
}
