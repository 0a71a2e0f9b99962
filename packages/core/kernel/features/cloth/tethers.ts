// Tethers keep each particle within its rest distance, across the cloth, of the particles that hold the cloth up. They
// carry in one substep the load that springs would pass along an edge at a time.
//
// Neighbouring pinned or attached particles make a region. Regions are dealt in turn into at most four sets, and each
// particle has a tether to the nearest anchor of each set. A curtain thus hangs from its four nearest rings. A region that
// surrounds the cloth is split among the sets that are left.
import { addressOf, at } from "../../base/language";
import { F4, isLess, laneOf, max4, splat, sqrt4, where, withLane, zero4 } from "../../base/math/lanes";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { dot, length, normalize, scale, splatW, splatX, splatY, splatZ } from "../../base/math/vec3";
import { Records, Values } from "../../base/memory/arrays";
import { RecordList } from "../../base/memory/list";
import { scratchValues, scratchZeros } from "../../base/memory/scratch";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { buildFollowers } from "./follow-the-leader";
import { GeodesicSolver, createGeodesicSolver } from "./geodesics";
import { edgeModulus } from "./material";
import { Point, PointLanes, quadsOf, squaredLengths } from "./particles";
import { NOWHERE } from "./topology";

/** With none, a sheet that is pinned at its corners would be as flat as a table, and a ball would roll off it. */
const SLACK: f32 = 1.02;
/** Tethers pull apart if they meet at more than this cosine, which is 120°. */
const OPPOSED: f32 = -0.5;
export const MOST_SETS = 4;
/** Marks an anchor that is in no set yet. */
const UNDEALT = MOST_SETS;

/** One tether for each particle of a quad. An anchor's own has no length. */
@record
class TetherBatch {
  anchors!: Embedded<PointLanes>;
  lengths!: F4;
}

@record
export class Tethers {
  /** Set by set, one for each quad. */
  batches!: Embedded<RecordList<TetherBatch>>;
  setCount!: i32;
  quadCount!: i32;

  batchesOf(set: i32): Records<TetherBatch> {
    return at<Records<TetherBatch>>(addressOf(this.batches.at(set * this.quadCount)));
  }

  anchorOf(set: i32, slot: i32): Point {
    return this.batchesOf(set)
      .at(slot >> 2)
      .anchors.at(slot & 3);
  }

  lengthOf(set: i32, slot: i32): f32 {
    return laneOf(this.batchesOf(set).at(slot >> 2).lengths, slot & 3);
  }
}

export function dropTethers(cloth: Cloth): void {
  cloth.tethers.setCount = 0;
  cloth.tethers.batches.clear();
  cloth.followers.clear();
}

/**
 * The most that tethers may pass through one edge (N). It starts at what would tear an edge of the border, which has half
 * the stiffness, and fades to none as the worst strain nears the limit. So the edges alone decide what tears.
 */
export function tetherStrengthOf(cloth: Cloth): f32 {
  if (!isFinite(cloth.tearStrain)) return Infinity;
  let worst: f32 = 0;
  for (let slot = 0; slot < cloth.particles.count; slot++) worst = maxf(worst, cloth.particles.strains.at(slot));
  return (maxf(cloth.tearStrain - worst, 0) * edgeModulus(cloth) * cloth.spacing) / 2;
}

/** Shares that strength among all the mass that hangs from the most burdened edge, on the way to the anchors. */
export function boundTethers(step: ClothStep): void {
  const cloth = step.cloth;
  step.mostTetherPull = step.mostTetherPush = tetherStrengthOf(cloth) * step.h * step.h;
  if (!isFinite(step.mostTetherPush) || !cloth.followers.length) return;
  const burdens = scratchZeros<f32>(cloth.particles.count);
  let most = cloth.particles.typicalMass;
  for (let i = cloth.followers.length - 1; i >= 0; i--) {
    const follower = cloth.followers.at(i);
    const burden = burdens.at(follower.slot) + cloth.particles.masses.at(follower.slot);
    burdens.set(follower.leader, burdens.at(follower.leader) + burden);
    most = maxf(most, burden);
  }
  step.mostTetherPull /= most * f32(cloth.tethers.setCount);
}

export function buildTethers(cloth: Cloth): void {
  const particles = cloth.particles;
  const tethers = cloth.tethers;
  dropTethers(cloth);
  if (!cloth.hasTethers || cloth.pinned.length + cloth.attachments.length == 0) return;

  const geodesics = createGeodesicSolver(cloth);
  const sets = scratchValues<i32>(particles.count);
  tethers.setCount = min(dealRegions(geodesics, sets), MOST_SETS);
  tethers.quadCount = particles.quadCount;
  const nearest = scratchValues<f32>(particles.count);
  for (let slot = 0; slot < particles.count; slot++) nearest.set(slot, HUGE);
  for (let set = 0; set < tethers.setCount; set++) {
    do {
      geodesics.clear();
      for (let slot = 0; slot < particles.count; slot++) if (sets.at(slot) == set) geodesics.offer(slot, slot, 0);
      geodesics.spread();
    } while (tethers.setCount < MOST_SETS && splitSet(geodesics, sets, set));
    for (let slot = 0; slot < particles.count; slot++)
      nearest.set(slot, minf(nearest.at(slot), geodesics.distances.at(slot)));

    tethers.batches.resize(tethers.setCount * tethers.quadCount);
    for (let slot = 0; slot < particles.spare; slot++) {
      const anchor = particles.masses.at(slot) > 0 ? geodesics.sources.at(slot) : NOWHERE;
      let reach = HUGE;
      // No path is shorter than the straight line, so the rest shape is never pulled at.
      if (anchor != NOWHERE)
        reach = maxf(geodesics.distances.at(slot), length(particles.rest.at(slot) - particles.rest.at(anchor)));
      const batch = tethers.batchesOf(set).at(slot >> 2);
      batch.anchors.set(slot & 3, particles.point(anchor == NOWHERE ? slot : anchor));
      batch.lengths = withLane(batch.lengths, slot & 3, reach * SLACK);
    }
  }
  buildFollowers(geodesics, nearest);
}

/**
 * Where neighbours hang from opposite sides, as in the middle of a trampoline, their tethers would let them part. This
 * finds the farthest such edge, and moves the anchors beyond it to a new set. Returns whether there was one.
 */
function splitSet(geodesics: GeodesicSolver, sets: Values<i32>, set: i32): bool {
  const cloth = geodesics.cloth;
  const rest = cloth.particles.rest;
  const corners = cloth.topology.corners;
  let farthest: f32 = 0;
  let near = zero4();
  let far = zero4();
  for (let corner = 0; corner < corners.length; corner++) {
    const slot = corners.at(corner);
    if (slot < 0 || geodesics.sources.at(slot) == NOWHERE || geodesics.distances.at(slot) <= farthest) continue;
    const own = rest.at(geodesics.sources.at(slot));
    const other = rest.at(geodesics.sources.at(cloth.topology.neighbour(corner, 1)));
    if (dot(normalize(own - rest.at(slot)), normalize(other - rest.at(slot))) > OPPOSED) continue;
    farthest = geodesics.distances.at(slot);
    near = own;
    far = other;
  }
  if (farthest == 0) return false;
  for (let slot = 0; slot < cloth.particles.count; slot++) {
    const isBeyond = length(rest.at(slot) - far) < length(rest.at(slot) - near);
    if (isBeyond && sets.at(slot) == set) sets.set(slot, cloth.tethers.setCount);
  }
  cloth.tethers.setCount++;
  return true;
}

/** Gives each anchor its set, and every other slot `NOWHERE`. Returns the number of regions. */
function dealRegions(geodesics: GeodesicSolver, sets: Values<i32>): i32 {
  const cloth = geodesics.cloth;
  const particles = cloth.particles;
  for (let slot = 0; slot < particles.count; slot++) {
    sets.set(slot, particles.contactMasses.at(slot) > 0 ? NOWHERE : UNDEALT);
  }

  const stack = scratchValues<i32>(particles.count);
  let regions = 0;
  // The user's numbering tends to follow a row of pins, which the slots' does not.
  for (let index = 0; index < particles.slots.length; index++) {
    const first = particles.slots.at(index);
    if (first < 0 || sets.at(first) != UNDEALT) continue;
    const set = regions++ % MOST_SETS;
    sets.set(first, set);
    stack.set(0, first);
    for (let height = 1; height > 0;) {
      const slot = stack.at(--height);
      for (
        let corner = geodesics.cloth.topology.firstAt(slot);
        corner != NOWHERE;
        corner = geodesics.cloth.topology.next(corner)
      ) {
        for (let places = 1; places < 3; places++) {
          const neighbour = geodesics.cloth.topology.neighbour(corner, places);
          if (sets.at(neighbour) != UNDEALT) continue;
          sets.set(neighbour, set);
          stack.set(height++, neighbour);
        }
      }
    }
  }
  return regions;
}

/** Every set acts in every substep. Taking turns would be cheaper, but pumps energy into a taut sheet. */
export function solveTethers(step: ClothStep, begin: i32, end: i32): void {
  for (let set = 0; set < step.cloth.tethers.setCount; set++) solveSet(step, set, begin, end);
}

function solveSet(step: ClothStep, set: i32, begin: i32, end: i32): void {
  const tethers = step.cloth.tethers;
  const batches = tethers.batchesOf(set);
  const quads = quadsOf(step.cloth.particles.positions);
  const share = laneOf(step.tetherShares, set);
  const mostPull = splat(step.mostTetherPull);
  for (let i = begin; i < end; i++) {
    const batch = batches.at(i);
    const quad = quads.at(i);
    const a = batch.anchors.a.position - quad.a;
    const b = batch.anchors.b.position - quad.b;
    const c = batch.anchors.c.position - quad.c;
    const d = batch.anchors.d.position - quad.d;
    const squared = squaredLengths(a, b, c, d);
    const isTaut = isLess(batch.lengths * batch.lengths, squared);
    if (!v128.any_true(isTaut)) continue;
    const distances = sqrt4(squared);
    const pull = where(isTaut, (splat(1) - max4(batch.lengths, distances - mostPull) / distances) * splat(share));
    if (share < 1) pullAnchors(step, i, batch.anchors, pull);
    quad.a += a * splatX(pull);
    quad.b += b * splatY(pull);
    quad.c += c * splatZ(pull);
    quad.d += d * splatW(pull);
  }
}

/** Notes the reactions on those of a quad's anchors that are attached to bodies. */
function pullAnchors(step: ClothStep, quad: i32, anchors: PointLanes, pull: F4): void {
  const particles = step.cloth.particles;
  for (let lane = 0; lane < 4; lane++) {
    const anchor = anchors.at(lane);
    const attachment = step.attachmentsBySlot.at(particles.slotOf(anchor));
    const slot = quad * 4 + lane;
    if (attachment)
      attachment.pull += scale(
        particles.positions.at(slot) - anchor.position,
        laneOf(pull, lane) * particles.masses.at(slot),
      );
  }
}
