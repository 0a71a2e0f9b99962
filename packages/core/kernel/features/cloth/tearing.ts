// Tearing, after Müller et al. 2006. One end of an overstrained edge is split in two, and the triangles on the edge's
// side of the plane across it take the copy. The fabric and the tethers are then built again, so nothing carries
// load over the cut.
import { HUGE, clamp, maxf, minf } from "../../base/math/scalar";
import { dot, length, normalize } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { tryReserve } from "../../base/memory/budget";
import { scratchRecord, scratchValues, scratchZeros } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { world } from "../../base/world";
import { EventKind, isWanted, pushEvent } from "../../model/events";
import { buildFabric } from "./build-fabric";
import { Cloth, Stale, clothChanged } from "./cloth";
import { ClothStep } from "./cloth-step";
import { STRAIGHTNESS } from "./long-range";
import { waveSpeedOf } from "./material";
import { dropTethers } from "./tethers";
import { NOWHERE } from "./topology";

/** Strain is smoothed over this time (s), so that what one step leaves unsolved tears nothing. */
const SMOOTHING_TIME: f32 = 0.03;
/** A tear relieves the cloth round it, so in one step only edges with this share of the worst strain tear. */
const NEAR_WORST: f32 = 0.7;
/** What building a fabric again may take, for each corner of a triangle. */
const CORNER_BYTES: u64 = 152;

/**
 * A bullet is through before the step ends, and the edges have sprung back. So for a step after an obstacle has pushed
 * a particle at once by half a cell, or by half as far as the fabric's waves go, each substep marks those that are past
 * their limit.
 */
export function noteBlows(step: ClothStep): void {
  const cloth = step.cloth;
  const waveStride = waveSpeedOf(cloth) * step.h;
  if (maxf(step.press, cloth.press) < minf(cloth.spacing, waveStride) / 2) return;
  const springs = cloth.fabric.stretch;
  for (let i = 0; i < springs.count; i++) {
    const batch = springs.batches.at(i >> 2);
    const strain = strainOf(
      cloth,
      cloth.particles.slotOf(batch.from.at(i & 3)),
      cloth.particles.slotOf(batch.to.at(i & 3)),
    );
    if (strain <= cloth.tearStrain) continue;
    step.blows.set(i, maxf(step.blows.at(i), strain));
    step.givesWay = true;
  }
}

export function tearCloth(cloth: Cloth, blows: Values<f32>): void {
  const particles = cloth.particles;
  const springs = cloth.fabric.stretch;
  const keys = scratchValues<u64>(springs.count);
  const count = listOverstrained(cloth, blows, keys);
  if (!count || !tryReserve(0, CORNER_BYTES * cloth.topology.corners.length)) return;

  const sorted = sortKeys(keys, scratchValues<u64>(count), count);
  const before = particles.count;
  // The springs point into the positions, which are about to move.
  const ends = scratchValues<i32>(2 * count);
  for (let i = 0; i < count; i++) {
    const spring = i32(sorted.at(i));
    ends.set(2 * i, particles.slotOf(springs.batches.at(spring >> 2).from.at(spring & 3)));
    ends.set(2 * i + 1, particles.slotOf(springs.batches.at(spring >> 2).to.at(spring & 3)));
  }
  const cutter = scratchRecord<Cutter>();
  // Enough for a cut across a square cloth in one step.
  cutter.init(cloth, before + 16 + i32(sqrt<f32>(f32(before))));
  let worst: f32 = 0;
  for (let i = 0; i < count; i++) {
    const strain = reinterpret<f32>(~u32(sorted.at(i) >> 32));
    if (strain < worst * NEAR_WORST) break;
    if (cutter.cutEdge(ends.at(2 * i), ends.at(2 * i + 1))) worst = maxf(worst, strain);
  }
  if (particles.count == before) return;

  buildFabric(cloth);
  dropTethers(cloth);
  cloth.tree.init(particles.quadCount);
  cloth.tree.refit(particles);
  clothChanged(cloth, Stale.Masses | Stale.Gains | Stale.Tethers | Stale.VirtualParticles);
  if (isWanted(EventKind.ClothTear)) pushEvent(EventKind.ClothTear, cloth.id);
}

/** Updates the particles' strains, and lists the springs that are past the limit by keys that sort the worst first. */
function listOverstrained(cloth: Cloth, blows: Values<f32>, keys: Values<u64>): i32 {
  const particles = cloth.particles;
  const springs = cloth.fabric.stretch;
  const peaks = scratchZeros<f32>(particles.spare + 1);
  const gain = world.dt / (world.dt + SMOOTHING_TIME);
  let count = 0;
  for (let i = 0; i < springs.count; i++) {
    const batch = springs.batches.at(i >> 2);
    const a = particles.slotOf(batch.from.at(i & 3));
    const b = particles.slotOf(batch.to.at(i & 3));
    // Empty lanes point to the spare.
    if (a == b) continue;
    let strain = strainOf(cloth, a, b);
    if (strain > cloth.tearStrain) strain = alongThread(cloth, a, b, strain);
    peaks.set(a, maxf(peaks.at(a), strain));
    peaks.set(b, maxf(peaks.at(b), strain));
    const smoothed = min<f32>(particles.strains.at(a), particles.strains.at(b)) * (1 - gain) + strain * gain;
    if (blows.at(i) || (strain > cloth.tearStrain && smoothed > cloth.tearStrain)) {
      keys.set(count++, (u64(~reinterpret<u32>(maxf(strain, blows.at(i)))) << 32) | u64(i));
    }
  }
  for (let slot = 0; slot < particles.count; slot++) {
    particles.strains.set(slot, particles.strains.at(slot) * (1 - gain) + peaks.at(slot) * gain);
  }
  return count;
}

function strainOf(cloth: Cloth, a: i32, b: i32): f32 {
  const particles = cloth.particles;
  const rest = length(particles.rest.at(b) - particles.rest.at(a));
  // The solver's error does not shrink with the edge, so it would tear a very short one.
  return (length(particles.positions.at(b) - particles.positions.at(a)) - rest) / maxf(rest, cloth.spacing / 4);
}

/**
 * The solver leaves the stretch of a line of edges in those that it took first, which are every other one. So an edge's
 * strain is averaged with that of the next in line.
 */
function alongThread(cloth: Cloth, a: i32, b: i32, strain: f32): f32 {
  const next = maxf(strainBeyond(cloth, a, b), strainBeyond(cloth, b, a));
  return next > -HUGE ? (strain + clamp(next, 0, strain)) / 2 : strain;
}

/** The greatest strain of the edges that go straight on from `end`, or −HUGE. */
function strainBeyond(cloth: Cloth, start: i32, end: i32): f32 {
  const topology = cloth.topology;
  const rest = cloth.particles.rest;
  const course = normalize(rest.at(end) - rest.at(start));
  let most = -HUGE;
  for (let corner = topology.firstAt(end); corner != NOWHERE; corner = topology.next(corner)) {
    for (let places = 1; places < 3; places++) {
      const next = topology.neighbour(corner, places);
      if (dot(course, normalize(rest.at(next) - rest.at(end))) > STRAIGHTNESS)
        most = maxf(most, strainOf(cloth, end, next));
    }
  }
  return most;
}

/** Makes one step's cuts in one cloth. */
@record
class Cutter {
  private cloth!: Cloth;
  private slotLimit!: i32;
  /** For each slot: whether it is beside one of those cuts, and the last search that reached it. */
  private isRelieved!: Values<bool>;
  private stamps!: Values<i32>;
  private stamp!: i32;

  init(cloth: Cloth, slotLimit: i32): void {
    this.cloth = cloth;
    this.slotLimit = slotLimit;
    this.isRelieved = scratchZeros<bool>(slotLimit);
    this.stamps = scratchZeros<i32>(slotLimit);
  }

  /** A cut spreads from the border or from another cut, where it can. Returns whether it made one. */
  cutEdge(a: i32, b: i32): bool {
    if (this.isRelieved.at(a) || this.isRelieved.at(b)) return false;
    const first = this.openness(b) > this.openness(a) ? b : a;
    return this.cutAcross(first, a + b - first) || this.cutAcross(a + b - first, first);
  }

  /** How many more neighbours a particle has than triangles: 0 within the cloth, and 1 on its border. */
  private openness(slot: i32): i32 {
    const topology = this.cloth.topology;
    let excess = 0;
    this.stamp++;
    for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
      excess += this.reach(corner) - 1;
    }
    return excess;
  }

  /** Stamps the other two particles of a corner's triangle, and returns how many were new. */
  private reach(corner: i32): i32 {
    const fresh = 2 - this.reached(corner);
    for (let places = 1; places < 3; places++)
      this.stamps.set(this.cloth.topology.neighbour(corner, places), this.stamp);
    return fresh;
  }

  private reached(corner: i32): i32 {
    const topology = this.cloth.topology;
    const stamps = this.stamps;
    return (
      i32(stamps.at(topology.neighbour(corner, 1)) == this.stamp) +
      i32(stamps.at(topology.neighbour(corner, 2)) == this.stamp)
    );
  }

  private cutAcross(slot: i32, towards: i32): bool {
    const topology = this.cloth.topology;
    const rest = this.cloth.particles.rest;
    const here = rest.at(slot);
    for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
      const b = topology.neighbour(corner, 1);
      const c = topology.neighbour(corner, 2);
      const isAhead = dot(rest.at(b) - here + (rest.at(c) - here), rest.at(towards) - here) > 0;
      if (isAhead || b == towards || c == towards) topology.corners.set(corner, NOWHERE);
    }
    const copy = this.cloth.particles.count;
    if (!this.split(slot)) return false;

    // Where the cut has met the border or another cut, pieces would hang by a point.
    for (let corner = topology.firstAt(copy); corner != NOWHERE; corner = topology.next(corner)) {
      for (let places = 1; places < 3; places++) this.partFans(topology.neighbour(corner, places));
    }
    this.partFans(slot);
    this.partFans(copy);
    return true;
  }

  /** Splits a particle until edges join all of its triangles. */
  private partFans(slot: i32): void {
    const topology = this.cloth.topology;
    this.isRelieved.set(slot, true);
    this.stamp++;
    this.reach(topology.firstAt(slot));
    for (let grew = true; grew;) {
      grew = false;
      for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
        if (this.reached(corner) && this.reach(corner)) grew = true;
      }
    }
    for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
      if (!this.reached(corner)) topology.corners.set(corner, NOWHERE);
    }
    if (this.split(slot)) this.partFans(this.cloth.particles.count - 1);
  }

  /** Gives the marked corners to a copy of the particle, if some are marked and some are not. */
  private split(slot: i32): bool {
    const topology = this.cloth.topology;
    let sides = 0;
    for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
      sides |= topology.corners.at(corner) == NOWHERE ? 1 : 2;
    }
    if (sides == 3 && this.cloth.particles.count < this.slotLimit) {
      topology.split(slot);
      this.cloth.particles.addCopy(slot);
      return true;
    }
    for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
      topology.corners.set(corner, slot);
    }
    return false;
  }
}
