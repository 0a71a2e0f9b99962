// Finds the pairs of colliders whose loose bounds have begun to overlap. Only colliders whose bounds changed look.
import { BodyType } from "../bodies/body";
import { Collider } from "../bodies/collider";
import { createContact } from "../contacts/lifetime";
import { mayPair } from "../contacts/filter";
import { Stage, runStage } from "../jobs/stages";
import { Values } from "../memory/arrays";
import { Atomic } from "../memory/atomic";
import { IdSet } from "../memory/id-set";
import { scratchValues } from "../memory/scratch";
import { sortKeys } from "../memory/sort";
import { runtime } from "../runtime";
import { world } from "../world";
import { PairTable, pairKey } from "./pair-table";
import { Tree, overlapWalk } from "./tree";

/** The leaves of both trees are colliders. */
@record
export class BroadPhase {
  staticTree!: Embedded<Tree>;
  movingTree!: Embedded<Tree>;
  /** The colliders that look for new pairs in the next step. */
  seekers!: Embedded<IdSet>;
  pairs!: Embedded<PairTable>;

  add(collider: Collider): void {
    (collider.body.type == BodyType.Static ? this.staticTree : this.movingTree).insert(collider);
    this.seek(collider);
  }

  remove(collider: Collider): void {
    const tree = collider.tree;
    if (tree) tree.remove(collider);
  }

  /** Call after changing the collider's bounds. */
  update(collider: Collider): void {
    const tree = collider.tree;
    if (!tree) return;
    tree.update(collider);
    this.seek(collider);
  }

  seek(collider: Collider): void {
    if (collider.group && collider.mask) this.seekers.add(collider.id);
  }

  /** Call before walking either tree. */
  refresh(): void {
    this.staticTree.refresh();
    this.movingTree.refresh();
  }
}

/** Where the search puts the keys of new pairs, in no particular order. */
@record
export class PairSearch {
  keys!: Values<u64>;
  capacity!: i32;
  count!: Embedded<Atomic>;
}

export function findNewPairs(): void {
  const broadPhase = world.broadPhase;
  const seekers = broadPhase.seekers;
  if (!seekers.length) return;
  broadPhase.refresh();

  // If the guess at the room needed falls short, the count says how much is, and the search runs again.
  const search = runtime.pairSearch;
  let count = 8 * seekers.length + 256;
  do {
    search.keys = scratchValues<u64>(count);
    search.capacity = count;
    search.count.value = 0;
    runStage(Stage.SeekPairs, 0, seekers.length, 32);
    count = search.count.value;
  } while (count > search.capacity);
  seekers.clear();

  const keys = sortKeys(search.keys, scratchValues<u64>(count), count);
  const colliders = world.colliders;
  for (let i = 0; i < count; i++) createContact(colliders.at(i32(keys.at(i) >> 32)), colliders.at(i32(keys.at(i))));
}

export function seekPairs(begin: i32, end: i32): void {
  const broadPhase = world.broadPhase;
  for (let i = begin; i < end; i++) {
    const id = broadPhase.seekers.at(i);
    if (!world.colliders.has(id)) continue;
    const collider = world.colliders.at(id);
    if (collider.tree) seekIn(broadPhase.movingTree, collider);
    if (collider.tree == broadPhase.movingTree) seekIn(broadPhase.staticTree, collider);
  }
}

function seekIn(tree: Tree, collider: Collider): void {
  const broadPhase = world.broadPhase;
  const search = runtime.pairSearch;
  const walk = overlapWalk(tree, collider.bounds);
  for (let proxy = walk.next(); proxy; proxy = walk.next()) {
    // Two seekers find each other; the pair is left to the later one.
    if (proxy.id >= collider.id && broadPhase.seekers.has(proxy.id)) continue;
    const key = pairKey(collider.id, proxy.id);
    if (broadPhase.pairs.find(key) || !mayPair(collider, changetype<Collider>(proxy))) continue;
    const index = search.count.add(1);
    if (index < search.capacity) search.keys.set(index, key);
  }
  walk.end();
}
