// A cloth and each collider or other cloth that it is near. Pairs go through the same filter as contacts do.
import { Collider, groupsMeet } from "../bodies/collider";
import { Tree, overlapWalk } from "../broadphase/tree";
import { PairFlag, TOUCH_REPORTS } from "../contacts/contact";
import { PairNotice } from "../contacts/filter";
import { EventKind, Phase, isWanted, pushEvent } from "../events";
import { wake } from "../islands/wake";
import { addressOf, at } from "../language";
import { Bounds, bounds } from "../math/bounds";
import { lesser } from "../math/scalar";
import { Vec3, wOf, xyzOf } from "../math/vec3";
import { Values } from "../memory/arrays";
import { List } from "../memory/list";
import { scratchValues } from "../memory/scratch";
import { sortKeys } from "../memory/sort";
import { create, destroy } from "../memory/state";
import { world } from "../world";
import { Cloth } from "./cloth";

/** A fast body outruns its colliders' bounds. Those within this many length scales are checked by their velocity. */
const LOOKOUT: f32 = 0.5;

@record
export class ClothPair {
  /** On the cloth, in the last step (N·s). */
  impulse!: Vec3;
  cloth!: Cloth;
  /** Unset in a pair of cloths, which the one with the lower id keeps. */
  collider!: Collider;
  /** The collider's id, or the complement of the other cloth's. */
  otherId!: i32;
  serial!: i32;
  /** What the filter said. */
  verdict!: u32;
  /** The mass of the particles that press on the collider, each counted by its share of the body's most give (kg). */
  load!: f32;
  /** The `TOUCH_REPORTS` bits that were in force at some time during the present touch. */
  touchReports!: u32;
  touches!: bool;
  isTrigger!: bool;
  awaitsFilter!: bool;
  /** Whether the latest search found it. */
  isNear!: bool;

  get otherCloth(): Cloth | null {
    return this.otherId < 0 ? world.cloths.at(~this.otherId) : null;
  }

  /** The `PairFlag` bits in force. */
  get flags(): u32 {
    if (this.verdict & (PairFlag.Suppress | PairFlag.Kill)) return 0;
    if (this.isTrigger) return PairFlag.DetectDiscrete | TOUCH_REPORTS;
    const flags = this.otherId < 0 ? this.verdict : this.verdict | this.cloth.report | this.collider.report;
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

  requestVerdict(): void {
    this.stopTracking(false);
    this.awaitsFilter = true;
  }

  setVerdict(verdict: u32): void {
    if (verdict != this.verdict) this.disturb();
    this.verdict = verdict;
    this.awaitsFilter = false;
  }

  describe(notice: PairNotice): PairNotice {
    notice.serial = this.serial;
    notice.colliderA = ~this.cloth.id;
    notice.colliderB = this.otherId;
    return notice;
  }

  stopTracking(removed: bool): void {
    if (!(this.verdict & PairFlag.Notify)) return;
    this.verdict &= ~PairFlag.Notify;
    this.describe(world.filtering.losses.append()).removed = removed;
    this.serial = ++world.filtering.pairSerial;
  }

  /** Call after each step that the cloth takes. */
  reportTouch(): void {
    const reports = this.flags & TOUCH_REPORTS;
    if (!reports || !this.touches) return this.endTouch(false);
    const before = this.touchReports;
    this.touchReports |= reports;
    if (reports & ~before & PairFlag.TouchFound) this.report(Phase.Found, false);
    else if (before && reports & PairFlag.TouchPersists && !this.isTrigger) this.report(Phase.Persists, false);
  }

  /** A touch that was ever promised a "lost" gets it, whatever the flags have become. */
  endTouch(removed: bool): void {
    if (this.touchReports & PairFlag.TouchLost) this.report(Phase.Lost, removed);
    this.touchReports = 0;
  }

  private report(phase: Phase, removed: bool): void {
    const kind = this.isTrigger ? EventKind.Trigger : EventKind.ClothContact;
    if (!isWanted(kind)) return;
    const event = pushEvent(kind, this.otherId);
    event.other = ~this.cloth.id;
    event.phase = phase;
    event.removed = removed;
    if (phase != Phase.Lost) event.vector = this.impulse;
  }
}

/** In world space: all that the cloth may cover in the next step. */
function reachOf(cloth: Cloth): Bounds {
  const box = cloth.tree.root.bounds;
  return bounds(box.lower + cloth.particles.origin, box.upper + cloth.particles.origin).inflated(cloth.reach);
}

/** Begins and ends a cloth's pairs, and lists for the host those that await the filter shader. */
export function updatePairs(cloth: Cloth, places: Values<i32>): void {
  const pairs = cloth.pairs;
  for (let i = 0; i < pairs.length; i++) {
    pairs.at(i).isNear = false;
    places.set(pairs.at(i).otherId + world.cloths.idLimit, i);
  }
  const known = pairs.length;
  seekColliders(cloth, places, world.broadPhase.movingTree);
  seekColliders(cloth, places, world.broadPhase.staticTree);
  if (cloth.selfCollision) seekCloths(cloth, places);
  numberNewPairs(pairs, known);

  for (let i = pairs.length - 1; i >= 0; i--) if (!pairs.at(i).isNear) endPair(cloth, i, false);
  for (let i = 0; i < pairs.length; i++) {
    const pair = pairs.at(i);
    if (!pair.awaitsFilter) continue;
    if (world.filtering.hasShader) pair.describe(world.filtering.requests.append());
    else pair.setVerdict(PairFlag.Default);
  }
}

/** They were found in an order that depends on the trees' shapes, so they are first sorted by id. */
function numberNewPairs(pairs: List<ClothPair>, first: i32): void {
  const count = pairs.length - first;
  if (!count) return;
  const keys = scratchValues<u64>(count);
  for (let i = 0; i < count; i++)
    keys.set(i, (u64(pairs.at(first + i).otherId) << 32) | addressOf(pairs.at(first + i)));
  const sorted = sortKeys(keys, scratchValues<u64>(count), count);
  for (let i = 0; i < count; i++) {
    pairs.set(first + i, at<ClothPair>(usize(sorted.at(i))));
    pairs.at(first + i).serial = ++world.filtering.pairSerial;
  }
}

/** Room for each pair's place in its cloth's list, by the other's id. Entries are checked, so it is never cleared. */
export function createPlaces(): Values<i32> {
  return scratchValues<i32>(world.cloths.idLimit + world.colliders.idLimit);
}

function seekColliders(cloth: Cloth, places: Values<i32>, tree: Tree): void {
  const reach = reachOf(cloth);
  const lookout: f32 = tree == world.broadPhase.movingTree ? LOOKOUT * world.lengthScale : 0;
  const walk = overlapWalk(tree, reach.inflated(lookout));
  for (let proxy = walk.next(); proxy; proxy = walk.next()) {
    const collider = changetype<Collider>(proxy);
    const lookAhead = collider.body.lookAhead;
    if (!groupsMeet(cloth.group, cloth.mask, collider.group, collider.mask)) continue;
    if (
      !collider.bounds
        .swept(xyzOf(lookAhead))
        .inflated(lesser(wOf(lookAhead), lookout))
        .overlaps(reach)
    )
      continue;
    const pair = keepPair(cloth, places, collider.id);
    pair.collider = collider;
    pair.isTrigger = collider.trigger;
  }
  walk.end();
}

function seekCloths(cloth: Cloth, places: Values<i32>): void {
  for (let id = cloth.id + 1; id < world.cloths.idLimit; id++) {
    if (!world.cloths.has(id)) continue;
    const other = world.cloths.at(id);
    if (!other.selfCollision || other.isFaulty || !groupsMeet(cloth.group, cloth.mask, other.group, other.mask))
      continue;
    const distance = (cloth.selfCollisionDistance + other.selfCollisionDistance) * 0.5;
    if (reachOf(cloth).inflated(distance).overlaps(reachOf(other))) keepPair(cloth, places, ~id);
  }
}

function keepPair(cloth: Cloth, places: Values<i32>, otherId: i32): ClothPair {
  let place = places.at(otherId + world.cloths.idLimit);
  if (u32(place) >= u32(cloth.pairs.length) || cloth.pairs.at(place).otherId != otherId) {
    const pair = create<ClothPair>();
    pair.cloth = cloth;
    pair.otherId = otherId;
    pair.load = cloth.particles.mass;
    pair.awaitsFilter = true;
    place = cloth.pairs.push(pair);
  }
  cloth.pairs.at(place).isNear = true;
  return cloth.pairs.at(place);
}

/** `removed` says that one side was destroyed or disabled. */
export function endPair(cloth: Cloth, place: i32, removed: bool): void {
  const pair = cloth.pairs.at(place);
  if (pair.touches || pair.otherId < 0) pair.disturb();
  pair.endTouch(removed);
  pair.stopTracking(removed);
  cloth.pairs.swapRemove(place);
  destroy<ClothPair>(pair);
}

/** What has happened to one side of some pairs. */
export enum PairChange {
  /** It was moved or reshaped. */
  Disturbed,
  /** Something that the shader sees has changed. A pair that it killed stays dead. */
  Refiltered,
  /** There is a new shader. */
  Rejudged,
  Reset,
  Removed,
}

/** Stands for every id. */
export const ANYTHING: i32 = i32.MAX_VALUE;

/** Applies a change to the pairs of a collider, given its id, or of a cloth, given the complement of its id. */
export function changeClothPairs(id: i32, change: PairChange): void {
  for (let clothId = 0; clothId < world.cloths.idLimit; clothId++) {
    if (!world.cloths.has(clothId)) continue;
    const cloth = world.cloths.at(clothId);
    for (let i = cloth.pairs.length - 1; i >= 0; i--) {
      const pair = cloth.pairs.at(i);
      if (id != ANYTHING && id != pair.otherId && id != ~clothId) continue;
      const killed = (pair.verdict & (PairFlag.Kill | PairFlag.Suppress)) == PairFlag.Kill;
      const switched = pair.otherId >= 0 && pair.isTrigger != pair.collider.trigger;
      if (change >= PairChange.Reset || switched) endPair(cloth, i, change == PairChange.Removed);
      else if (change == PairChange.Disturbed) cloth.wake();
      else if (change == PairChange.Rejudged || !killed) pair.requestVerdict();
    }
  }
}

/** The host's answer for a pair, or its later change of mind. The pair may have ended since. */
export function judgeClothPair(clothId: i32, serial: i32, verdict: u32): void {
  if (clothId >= world.cloths.idLimit || !world.cloths.has(clothId)) return;
  const pairs = world.cloths.at(clothId).pairs;
  for (let i = 0; i < pairs.length; i++) {
    if (pairs.at(i).serial == serial) return pairs.at(i).setVerdict(verdict);
  }
}
