// A cloth and each collider or other cloth that it is near. Pairs go through the same filter as contacts do.
import { addressOf, at, sizeOf, unsavedRoot } from "../../base/language";
import { minf } from "../../base/math/scalar";
import { Vec3, wOf, xyzOf } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { budget, tryReserve } from "../../base/memory/budget";
import { Chains, Link } from "../../base/memory/chains";
import { List } from "../../base/memory/list";
import { scratchValues } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { create, destroy } from "../../base/memory/state";
import { world } from "../../base/world";
import { broadPhase } from "../../collision/broad-phase";
import { Tree, traverseOverlaps } from "../../geometry/trees/tree";
import { Collider, groupsMeet } from "../../model/collider";
import { EventKind, Phase, isWanted, pushEvent } from "../../model/events";
import { model } from "../../model/model";
import { PairFlag, PairState, TOUCH_REPORTS, filtering } from "../../model/pair";
import { wake } from "../../model/wake";
import { Cloth, cloths } from "./cloth";
import { LOOKOUT, PairSearch, reachOf, stirred } from "./pair-search";

/** Its obstacle and its proxy. */
export const PAIR_STEP_BYTES: u64 = 768;

@record
export class ClothPair extends Link {
  /** On the cloth, in the last step (N·s). */
  impulse!: Vec3;
  /** In the last substep: the sum over the pinched particles of mass times squeeze, along the collider's normal (kg·m). */
  squeezed!: Vec3;
  /** The middle of the surface that pinched them, from the collider's position. */
  pinchCenter!: Vec3;
  /** Over the last step: the weighted sum of how far they slipped on the rougher side (m), and in w of the time (s). */
  slip!: v128;
  @unsaved cloth!: Cloth;
  /** Unset in a pair of cloths, which the one with the lower id keeps. */
  @unsaved collider!: Collider;
  /** The collider's id, or the complement of the other cloth's. */
  otherId!: i32;
  /** Its index in its cloth's pairs. */
  @unsaved place!: i32;
  state!: Embedded<PairState>;
  /**
   * The mass of the particles that press on the collider, each counted by its share of the body's greatest inverse mass
   * (kg).
   */
  load!: f32;
  touches!: bool;
  isTrigger!: bool;
  /** Whether the latest search found it. */
  isNear!: bool;

  get otherCloth(): Cloth | null {
    return this.otherId < 0 ? cloths.at(~this.otherId) : null;
  }

  /** The `PairFlag` bits in force. */
  get flags(): u32 {
    const flags = this.state.flagsWith(this.otherId < 0 ? 0 : this.cloth.report | this.collider.report, this.isTrigger);
    return flags & PairFlag.DetectDiscrete ? flags : 0;
  }

  get isSolid(): bool {
    return (this.flags & PairFlag.Solve) != 0;
  }

  get reports(): bool {
    return (this.flags & TOUCH_REPORTS) != 0;
  }

  /** Wakes whatever may have rested on it. */
  disturb(): void {
    const other = this.otherCloth;
    this.cloth.wake();
    if (other) other.wake();
    else if (this.touches && !this.isTrigger && this.collider.body.isDynamic) wake(this.collider.body);
  }

  requestFilter(): void {
    this.stopTracking(false);
    this.state.awaitsFilter = true;
  }

  setFilterFlags(flags: u32): void {
    if (flags != this.state.filterFlags) this.disturb();
    this.state.filterFlags = u16(flags);
    this.state.awaitsFilter = false;
  }

  stopTracking(removed: bool): void {
    this.state.stopTracking(~this.cloth.id, this.otherId, removed);
  }

  /** Call after each step that the cloth takes. */
  reportTouch(): void {
    const wasTouching = this.state.wasTouching;
    if (this.reports && this.touches) {
      const phase = this.state.touch(this.flags, !this.isTrigger);
      this.report(phase, false, phase == Phase.Found && wasTouching);
    } else {
      this.endTouch(false);
      this.state.touchedUnreported = this.touches || !this.flags;
    }
  }

  endTouch(removed: bool): void {
    if (this.state.endTouch()) this.report(Phase.Lost, removed, !removed && !this.reports);
  }

  private report(phase: Phase, removed: bool, flagsChanged: bool): void {
    const kind = this.isTrigger ? EventKind.Trigger : EventKind.ClothContact;
    if (phase == Phase.None || !isWanted(kind)) return;
    const event = pushEvent(kind, this.otherId);
    event.other = ~this.cloth.id;
    event.phase = phase;
    event.removed = removed;
    event.flagsChanged = flagsChanged;
    if (phase != Phase.Lost) event.vector = this.impulse;
  }
}

/** Every pair, by the `keyOf` its other side. */
export const pairsByOther: Chains<ClothPair> = unsavedRoot<Chains<ClothPair>>();

/** Colliders get the even keys, and cloths the odd. */
export function keyOf(otherId: i32): i32 {
  return otherId < 0 ? 2 * ~otherId + 1 : 2 * otherId;
}

/** Begins and ends a cloth's pairs, and lists for the host those that await the filter shader. */
export function updatePairs(cloth: Cloth, search: PairSearch): void {
  const pairs = cloth.pairs;
  const places = search.places;
  if (cloth.hasSearched && !search.nearCloths.at(cloth.id) && !stirred.box.overlaps(reachOf(cloth))) return;
  cloth.hasSearched = cloth.isAsleep;
  for (let i = 0; i < pairs.length; i++) {
    const other = pairs.at(i).otherCloth;
    if (other && !other.isAsleep) cloth.hasSearched = false;
    pairs.at(i).isNear =
      other != null && other.isAsleep && cloth.isAsleep && groupsMeet(cloth.group, cloth.mask, other.group, other.mask);
    places.set(pairs.at(i).otherId + cloths.idLimit, i);
  }
  const known = pairs.length;
  searchColliders(cloth, places, broadPhase.movingTree);
  searchColliders(cloth, places, broadPhase.staticTree);
  for (let i = 0; i < search.fastCount; i++) {
    for (let collider = search.fastBodies.at(i).firstCollider; collider; collider = collider.next) {
      if (collider.tree) keepIfNear(cloth, places, collider);
    }
  }
  for (let near = search.nearCloths.at(cloth.id); near; near = near.next) keepPair(cloth, places, ~near.id);
  sortNewPairs(pairs, known);

  for (let i = pairs.length - 1; i >= 0; i--) if (!pairs.at(i).isNear) endPair(pairs.at(i), false);
  for (let i = 0; i < pairs.length; i++) {
    const pair = pairs.at(i);
    if (!pair.state.awaitsFilter) continue;
    if (filtering.hasShader) pair.state.askHost(~cloth.id, pair.otherId);
    else pair.setFilterFlags(PairFlag.Default);
  }
}

/** They were found in an order that depends on the trees' shapes, so they are sorted by id. */
function sortNewPairs(pairs: List<ClothPair>, first: i32): void {
  const count = pairs.length - first;
  if (!count) return;
  const keys = scratchValues<u64>(count);
  for (let i = 0; i < count; i++)
    keys.set(i, (u64(pairs.at(first + i).otherId) << 32) | addressOf(pairs.at(first + i)));
  const sorted = sortKeys(keys, scratchValues<u64>(count), count);
  for (let i = 0; i < count; i++) {
    pairs.set(first + i, at<ClothPair>(usize(sorted.at(i))));
    pairs.at(first + i).place = first + i;
  }
}

function searchColliders(cloth: Cloth, places: Values<i32>, tree: Tree): void {
  const lookout: f32 = tree == broadPhase.movingTree ? LOOKOUT * world.lengthScale : 0;
  const walk = traverseOverlaps(tree, reachOf(cloth).inflated(lookout));
  for (let proxy = walk.next(); proxy; proxy = walk.next()) keepIfNear(cloth, places, changetype<Collider>(proxy));
  walk.end();
}

function keepIfNear(cloth: Cloth, places: Values<i32>, collider: Collider): void {
  // A character's parts meet cloth in place of its capsule.
  if (!groupsMeet(cloth.group, cloth.mask, collider.group, collider.mask) || collider.body.partCount) return;
  const lookAhead = collider.body.lookAhead;
  const path = collider.bounds.swept(xyzOf(lookAhead)).inflated(minf(wOf(lookAhead), world.lengthScale));
  if (!path.overlaps(reachOf(cloth))) return;
  const pair = keepPair(cloth, places, collider.id);
  if (!pair) return;
  pair.collider = collider;
  pair.isTrigger = collider.trigger;
}

/** Returns null if there is no room for a new one. */
function keepPair(cloth: Cloth, places: Values<i32>, otherId: i32): ClothPair | null {
  let place = places.at(otherId + cloths.idLimit);
  if (u32(place) >= u32(cloth.pairs.length) || cloth.pairs.at(place).otherId != otherId) {
    if (!tryReserve(sizeOf<ClothPair>(), PAIR_STEP_BYTES)) {
      model.skippedPairCount++;
      return null;
    }
    budget.stepBytes += PAIR_STEP_BYTES;
    const pair = create<ClothPair>();
    pair.cloth = cloth;
    pair.otherId = otherId;
    pair.load = cloth.particles.mass;
    pair.state.awaitsFilter = true;
    place = cloth.pairs.push(pair);
    // A fast body may be found twice.
    places.set(otherId + cloths.idLimit, place);
    pairsByOther.add(keyOf(otherId), pair);
  }
  cloth.pairs.at(place).isNear = true;
  return cloth.pairs.at(place);
}

/** `removed` says that one side was destroyed or disabled. */
function endPair(pair: ClothPair, removed: bool): void {
  if (pair.touches || pair.otherId < 0) pair.disturb();
  pair.endTouch(removed);
  pair.stopTracking(removed);
  pair.cloth.pairs.swapRemove(pair.place).place = pair.place;
  pairsByOther.remove(keyOf(pair.otherId), pair);
  budget.stepBytes -= PAIR_STEP_BYTES;
  destroy<ClothPair>(pair);
}

/** What has happened to one side of some pairs. */
export enum PairChange {
  /** It was moved or reshaped. */
  Disturbed,
  /** Its group or mask may have changed, which the next search will see. */
  Regrouped,
  /** Something that the shader sees has changed. A pair that it killed stays dead. */
  Refiltered,
  /** There is a new shader. */
  NewShader,
  Reset,
  Removed,
}

/** Applies a change to the pairs of a collider, given its id, or of a cloth, given the complement of its id. */
export function changeClothPairs(id: i32, change: PairChange): void {
  for (let pair = pairsByOther.first(keyOf(id)); pair;) {
    const next = pairsByOther.next(pair);
    changePair(pair, change);
    pair = next;
  }
  if (id < 0) changeOwnPairs(cloths.at(~id), change);
}

export function changeAllClothPairs(change: PairChange): void {
  for (let id = 0; id < cloths.idLimit; id++) if (cloths.has(id)) changeOwnPairs(cloths.at(id), change);
}

function changeOwnPairs(cloth: Cloth, change: PairChange): void {
  for (let i = cloth.pairs.length - 1; i >= 0; i--) changePair(cloth.pairs.at(i), change);
}

function changePair(pair: ClothPair, change: PairChange): void {
  pair.cloth.searchAgain();
  if (change == PairChange.Regrouped) return;
  const switched = pair.otherId >= 0 && pair.isTrigger != pair.collider.trigger;
  if (change >= PairChange.Reset || switched) endPair(pair, change == PairChange.Removed);
  else if (change == PairChange.Disturbed) pair.cloth.wake();
  else if (change == PairChange.NewShader || !pair.state.isKilled) pair.requestFilter();
}

/** The host's answer for a pair, or its later change of mind. The pair may have ended since. */
export function setClothPairFlags(clothId: i32, otherId: i32, serial: i32, flags: u32): void {
  if (clothId >= cloths.idLimit || !cloths.has(clothId)) return;
  // Both sides list the pair, so a walk along both at once takes only as long as the shorter.
  const own = cloths.at(clothId).pairs;
  let other = pairsByOther.first(keyOf(otherId));
  for (let i = 0; other && i < own.length; i++) {
    if (own.at(i).state.serial == serial) return own.at(i).setFilterFlags(flags);
    if (other.state.serial == serial) return other.setFilterFlags(flags);
    other = pairsByOther.next(other);
  }
}
