// Keeps particles apart, within a cloth and between cloths.
//
// A walk of the two AABB trees lists the pairs of quads that may meet soon. Each substep then tests the sixteen pairs
// of particles in each, four at a time. The walk goes by relative motion, so a cloth that falls as one costs no more
// than one at rest.
import { both, isAtMost, isLess, maskBits, max4, min4, splat, zero4 } from "../../base/math/lanes";
import { clamp, maxf, minf } from "../../base/math/scalar";
import { Vec3, dot, length, scale, vec3 } from "../../base/math/vec3";
import { V3, spread } from "../../base/math/wide";
import { Records } from "../../base/memory/arrays";
import { maxPushOutSpeed } from "../../base/tolerances";
import { Cloth } from "./cloth";
import { Quad, quadsOf } from "./particles";

/** A walk allows for particles straying from a straight course by this share of their distance. */
const STRAY: f32 = 0.4;
/** With an overlap of this share of the distance left, friction has not converged either, and a pile would creep. */
const DEEP: f32 = 0.002;
/**
 * An old overlap is undone by a force, up to this share of the push-out speed. Were the weight of a pile borne by lifting
 * alone, it would give no friction, and would feed the pile energy.
 */
const FELT: f32 = 0.1;

@record
export class QuadPair {
  a!: i32;
  b!: i32;
  /** Bit 4i + j is set if particle i of the one collides with particle j of the other. */
  mask!: i32;
  /** The next pair that had particles in touch in the first pass of this substep, or the number of pairs. */
  nextHit!: i32;
}

/** Two cloths, or one with itself, during a step. */
@record
export class SelfCollisionPair {
  /** Adding this to one of `a`'s positions makes it one of `b`'s. */
  private offset!: Vec3;
  a!: Cloth;
  b!: Cloth;
  next!: SelfCollisionPair | null;
  private nearQuads!: Records<QuadPair>;
  private nearCount!: i32;
  private firstHit!: i32;
  private distance!: f32;
  private friction!: f32;
  /** The number of substeps that the walk must hold for. */
  private horizon!: f32;

  /** How many more pairs of quads it may list. */
  private room!: i32;

  /** The cloths' trees must be up to date. It lists up to `room` pairs in `out`, and returns how many. */
  search(horizon: i32, out: Records<QuadPair>, room: i32): i32 {
    this.nearQuads = out;
    this.room = room;
    this.offset = this.a.particles.origin - this.b.particles.origin;
    this.distance = (this.a.selfCollisionDistance + this.b.selfCollisionDistance) * 0.5;
    this.friction = sqrt<f32>(this.a.friction * this.b.friction);
    this.horizon = f32(horizon);
    this.nearCount = 0;
    this.visit(1, 1);
    return this.nearCount;
  }

  /** Returns whether any particles were deep in each other. A pass that comes `again` takes only the quads that touched. */
  solve(again: bool): bool {
    let deepest: f32 = 0;
    const pairs = this.nearQuads;
    const quadsA = quadsOf(this.a.particles.positions);
    const quadsB = quadsOf(this.b.particles.positions);
    const offset = this.offset;
    const distance = this.distance;
    let latest: QuadPair | null = null;
    const first = again ? this.firstHit : 0;
    const end = this.nearCount;
    if (!again) this.firstHit = end;
    for (let i = first; i < end; i = again ? pairs.at(i).nextHit : i + 1) {
      const pair = pairs.at(i);
      let hits = nearBits(quadsA.at(pair.a), quadsB.at(pair.b).gather().sub(spread(offset)), distance) & pair.mask;
      if (!hits) continue;
      for (; hits; hits &= hits - 1) {
        const bit = ctz<i32>(hits);
        deepest = maxf(deepest, this.separate(pair.a * 4 + (bit >> 2), pair.b * 4 + (bit & 3)));
      }
      if (again) continue;
      if (latest) latest.nextHit = i;
      else this.firstHit = i;
      pair.nextHit = end;
      latest = pair;
    }
    return deepest > distance * DEEP;
  }

  private mayMeet(i: i32, j: i32): bool {
    const a = this.a.tree.nodes.at(i);
    const b = this.b.tree.nodes.at(j);
    const horizon = splat(this.horizon);
    const reach = splat(this.distance * (1 + STRAY));
    const lower = a.bounds.lower + min4(a.strides.lower - b.strides.upper, zero4()) * horizon - reach + this.offset;
    const upper = a.bounds.upper + max4(a.strides.upper - b.strides.lower, zero4()) * horizon + reach + this.offset;
    return (maskBits(both(isAtMost(lower, b.bounds.upper), isAtMost(b.bounds.lower, upper))) & 7) == 7;
  }

  /** Nodes i and j may meet. The one that is farther above its leaves is opened. */
  private walk(i: i32, j: i32): void {
    const leafA = this.a.tree.firstLeaf;
    const leafB = this.b.tree.firstLeaf;
    if (i >= leafA && j >= leafB) {
      this.addPair(i - leafA, j - leafB);
    } else if (i == j && this.a == this.b) {
      this.visit(i * 2, i * 2);
      this.visit(i * 2, i * 2 + 1);
      this.visit(i * 2 + 1, i * 2 + 1);
    } else if (clz<i32>(i) - clz<i32>(leafA) >= clz<i32>(j) - clz<i32>(leafB)) {
      this.visit(i * 2, j);
      this.visit(i * 2 + 1, j);
    } else {
      this.visit(i, j * 2);
      this.visit(i, j * 2 + 1);
    }
  }

  private visit(i: i32, j: i32): void {
    if (this.room && this.mayMeet(i, j)) this.walk(i, j);
  }

  private addPair(a: i32, b: i32): void {
    const particlesA = this.a.particles;
    const particlesB = this.b.particles;
    const rows = (1 << (4 * min(particlesA.count - a * 4, 4))) - 1;
    const columns = ((1 << min(particlesB.count - b * 4, 4)) - 1) * 0x1111;
    let mask = rows & columns;
    if (this.a == this.b) {
      // Particles that are this close at rest are kept apart by the springs, and do not collide.
      const rest = quadsOf(particlesA.rest);
      mask &= ~nearBits(rest.at(a), rest.at(b).gather(), this.distance * 1.05);
      if (a == b) mask &= 0x08ce;
    }
    if (!mask) return;
    this.room--;
    const pair = this.nearQuads.at(this.nearCount++);
    pair.a = a;
    pair.b = b;
    pair.mask = mask;
  }

  /**
   * Stops their approach, with friction, and returns their overlap (m). What is deep and older than this substep is undone
   * without adding speed.
   */
  private separate(slotA: i32, slotB: i32): f32 {
    const a = this.a.particles;
    const b = this.b.particles;
    const inverseMassA = a.inverseMasses.at(slotA);
    const inverseMassB = b.inverseMasses.at(slotB);
    const apart = a.positions.at(slotA) + this.offset - b.positions.at(slotB);
    const distance = length(apart);
    const depth = this.distance - distance;
    if (depth <= 0 || inverseMassA + inverseMassB == 0) return 0;

    const normal = distance > 1e-12 ? scale(apart, 1 / distance) : vec3(0, 1, 0);
    const motion = a.stride(slotA) - b.stride(slotB);
    const approach = -dot(motion, normal);
    const slip = motion + scale(normal, approach);
    const stopped = clamp(approach + maxPushOutSpeed() * FELT * this.a.h, 0, depth);
    const slipSize = maxf(length(slip), 1e-20);
    const felt = scale(normal, stopped) - scale(slip, minf((this.friction * stopped) / slipSize, 1));
    const unfelt = scale(normal, depth - stopped);
    const share = inverseMassA / (inverseMassA + inverseMassB);
    a.displace(slotA, scale(felt + unfelt, share), scale(unfelt, share));
    b.displace(slotB, scale(felt + unfelt, share - 1), scale(unfelt, share - 1));
    return depth;
  }
}

/** Bit 4i + j is set where particle i of `a` is within `distance` of point j. */
function nearBits(a: Quad, others: V3, distance: f32): i32 {
  const limit = splat(distance * distance);
  const low = i16x8.narrow_i32x4_s(isWithin(a.a, others, limit), isWithin(a.b, others, limit));
  const high = i16x8.narrow_i32x4_s(isWithin(a.c, others, limit), isWithin(a.d, others, limit));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

function isWithin(point: Vec3, others: V3, limitSquared: v128): v128 {
  const apart = others.sub(spread(point));
  return isLess(apart.dot(apart), limitSquared);
}
