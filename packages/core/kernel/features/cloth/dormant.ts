// A sleeping cloth that is near only static colliders leaves the list that a step walks, and waits in a tree until
// something comes by. Which cloths are listed follows from the saved state alone, so a loaded world steps the same.
import { aabb } from "../../base/math/aabb";
import { splat } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { Vec3, isZero } from "../../base/math/vec3";
import { scratchValues } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { world } from "../../base/world";
import { traverseOverlaps } from "../../geometry/trees/tree";
import { BodyType } from "../../model/body";
import { Cloth, clothLists, cloths } from "./cloth";
import { fitLeaf, stirred } from "./pair-search";
import { keyOf, pairsByOther } from "./pairs";

/** Call for a listed cloth that sleeps. It stays listed until the next `sortListedCloths`. */
export function tryDormancy(cloth: Cloth): void {
  if (!cloth.hasSearched || cloth.attachments.length || pairsByOther.first(keyOf(~cloth.id))) return;
  if (!isZero(world.gravity + cloth.externalAcceleration - cloth.acceleration)) return;
  for (let i = 0; i < cloth.pairs.length; i++) {
    if (cloth.pairs.at(i).otherId < 0 || cloth.pairs.at(i).collider.body.type != BodyType.Static) return;
  }
  fitLeaf(cloth);
  if (!stirred.box.overlaps(cloth.leaf.bounds)) clothLists.dormant.insert(cloth.leaf);
}

/** Lists the dormant cloths that a body or an awake cloth may reach. */
export function listStirredCloths(): void {
  listWithin(stirred.box.lower, stirred.box.upper);
  for (let i = 0; i < clothLists.listed.length; i++) {
    const cloth = cloths.at(clothLists.listed.at(i));
    if (!cloth.selfCollision || cloth.isAsleep) continue;
    fitLeaf(cloth);
    listWithin(cloth.leaf.bounds.lower, cloth.leaf.bounds.upper);
  }
}

function listWithin(lower: Vec3, upper: Vec3): void {
  if (!clothLists.dormant.leafCount) return;
  clothLists.dormant.refresh();
  const walk = traverseOverlaps(clothLists.dormant, aabb(lower, upper));
  for (let leaf = walk.next(); leaf; leaf = walk.next()) cloths.at(leaf.id).enlist();
  walk.end();
}

/** By id, and without those that have gone or become dormant. A change of gravity lists them all. */
export function sortListedCloths(): void {
  if (!isZero(world.gravity - clothLists.gravity)) listWithin(splat(-HUGE), splat(HUGE));
  clothLists.gravity = world.gravity;
  const listed = clothLists.listed;
  const keys = scratchValues<u64>(listed.length);
  let count = 0;
  for (let i = 0; i < listed.length; i++) {
    if (cloths.has(listed.at(i)) && !cloths.at(listed.at(i)).leaf.tree) keys.set(count++, u64(listed.at(i)));
  }
  const sorted = sortKeys(keys, scratchValues<u64>(count), count);
  listed.clear();
  for (let i = 0; i < count; i++) listed.add(i32(sorted.at(i)));
}
