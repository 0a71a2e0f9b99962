// What the searches for all cloths' pairs share in one step.
import { transientRoot } from "../../base/language";
import { Aabb, aabb, emptyAabb } from "../../base/math/aabb";
import { indexOfLargest, laneOf, splat } from "../../base/math/lanes";
import { withW } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { tryReserve } from "../../base/memory/budget";
import { LINE } from "../../base/memory/heap";
import { scratchRecord, scratchValues, scratchZeros } from "../../base/memory/scratch";
import { rankOf, sortKeys } from "../../base/memory/sort";
import { world } from "../../base/world";
import { broadPhase } from "../../collision/broad-phase";
import { Body } from "../../model/body";
import { groupsMeet } from "../../model/collider";
import { awakeBodies, colliders, model } from "../../model/model";
import { Cloth, clothLists, cloths } from "./cloth";
import { sizeOfMove } from "./prepare";

/**
 * A moving body outruns its colliders' bounds, so a cloth looks this many length scales farther for them. Any body that is
 * faster still is checked against every cloth.
 */
export const LOOKOUT: f32 = 0.5;

@record
export class NearCloth {
  id!: i32;
  next!: NearCloth | null;
}

@record
export class ClothBounds {
  box!: Aabb;
}

/** Round all that is awake, and every collider that is new or has changed. A sleeping cloth outside it need not search. */
export const stirred: ClothBounds = transientRoot<ClothBounds>();

/** Call before the broad phase empties its move buffer. */
export function findStirredBounds(): void {
  let anyAsleep: bool = clothLists.dormant.leafCount > 0;
  for (let i = 0; i < clothLists.listed.length && !anyAsleep; i++)
    anyAsleep = cloths.at(clothLists.listed.at(i)).isAsleep;
  if (!anyAsleep) return;
  const box = emptyAabb();
  for (let i = 0; i < broadPhase.moveBuffer.length; i++) {
    const id = broadPhase.moveBuffer.at(i);
    if (colliders.has(id)) box.include(colliders.at(id).bounds.lower, colliders.at(id).bounds.upper);
  }
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at(i);
    const reach = splat(sizeOfMove(body.lookAhead));
    for (let collider = body.firstCollider; collider; collider = collider.next) {
      box.include(collider.bounds.lower - reach, collider.bounds.upper + reach);
    }
  }
  stirred.box = box;
}

/** In world space: all that the cloth may cover in the next step. */
export function reachOf(cloth: Cloth): Aabb {
  const box = cloth.tree.root.bounds;
  return aabb(box.lower + cloth.particles.origin, box.upper + cloth.particles.origin).inflated(cloth.reach);
}

/** Two cloths may meet if their leaves overlap. */
export function fitLeaf(cloth: Cloth): void {
  cloth.leaf.id = cloth.id;
  cloth.leaf.bounds = reachOf(cloth).inflated(cloth.selfCollisionDistance * 0.5);
}

@record
export class PairSearch {
  /** Each pair's place in its cloth's list, by the other's id. Entries are checked, so it is never cleared. */
  places!: Values<i32>;
  fastBodies!: Values<Body>;
  fastCount!: i32;
  /** For each cloth, those of higher ids that it may collide with. */
  nearCloths!: Values<NearCloth | null>;
  private nearCount!: u64;

  init(): void {
    this.places = scratchValues<i32>(cloths.idLimit + colliders.idLimit);
    this.fastBodies = scratchValues<Body>(awakeBodies.length);
    for (let i = 0; i < awakeBodies.length; i++) {
      const body = awakeBodies.at(i);
      if (sizeOfMove(body.lookAhead) > LOOKOUT * world.lengthScale) this.fastBodies.set(this.fastCount++, body);
    }
    this.nearCloths = scratchZeros<NearCloth | null>(cloths.idLimit);
    this.findNearCloths();
  }

  /** Sweep and prune, along the axis on which they are most spread out. Two that sleep keep the pair that they have. */
  private findNearCloths(): void {
    const keys = scratchValues<u64>(cloths.idLimit);
    const spread = emptyAabb();
    let count = 0;
    let isAnyAwake = false;
    for (let k = 0; k < clothLists.listed.length; k++) {
      const id = clothLists.listed.at(k);
      const cloth = cloths.at(id);
      if (!cloth.selfCollision || cloth.isFaulty) continue;
      fitLeaf(cloth);
      spread.include(cloth.leaf.bounds.lower, cloth.leaf.bounds.lower);
      keys.set(count++, u64(id));
      if (!cloth.isAsleep) isAnyAwake = true;
    }
    if (!isAnyAwake) return;

    const axis = indexOfLargest(withW(spread.upper - spread.lower, -1));
    for (let i = 0; i < count; i++) {
      keys.set(i, keys.at(i) | (u64(rankOf(laneOf(cloths.at(i32(keys.at(i))).leaf.bounds.lower, axis))) << 32));
    }
    const sorted = sortKeys(keys, scratchValues<u64>(count), count);
    for (let i = 0; i < count; i++) {
      const box = cloths.at(i32(sorted.at(i))).leaf.bounds;
      const end = rankOf(laneOf(box.upper, axis));
      for (let j = i + 1; j < count && u32(sorted.at(j) >> 32) <= end; j++) {
        if (box.overlaps(cloths.at(i32(sorted.at(j))).leaf.bounds)) this.add(i32(sorted.at(i)), i32(sorted.at(j)));
      }
    }
  }

  private add(i: i32, j: i32): void {
    const a = cloths.at(min(i, j));
    const b = cloths.at(max(i, j));
    if (!groupsMeet(a.group, a.mask, b.group, b.mask)) return;
    if (!tryReserve(0, 2 * u64(LINE) * ++this.nearCount)) {
      model.skippedPairCount++;
      return;
    }
    const near = scratchRecord<NearCloth>();
    near.id = b.id;
    near.next = this.nearCloths.at(a.id);
    this.nearCloths.set(a.id, near);
  }
}
