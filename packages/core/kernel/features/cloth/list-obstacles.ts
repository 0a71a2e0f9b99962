// Which obstacles a cloth may touch in a step, and with which of its quads.
import { sizeOf, transientRoot } from "../../base/language";
import { Aabb, aabb, emptyAabb } from "../../base/math/aabb";
import { zero4 } from "../../base/math/lanes";
import { maxf, minf } from "../../base/math/scalar";
import { Vec3, length, splatW, wOf, xyzOf } from "../../base/math/vec3";
import { tryReserve } from "../../base/memory/budget";
import { scratchRecords, scratchValues, scratchZeros } from "../../base/memory/scratch";
import { world } from "../../base/world";
import { shapeAabb } from "../../geometry/shapes/properties";
import { Collider } from "../../model/collider";
import { model } from "../../model/model";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { Candidate, Obstacle, Plane, Surface, surfaceOf } from "./obstacle";
import { ClothPair } from "./pairs";
import { pinchForceOn } from "./pinch";
import { sizeOfMove } from "./prepare";
import { TangentPlanes } from "./tangent-planes";
import { chainVirtualParticles } from "./virtual-particles";

@record
export class CandidateMemory {
  /** What all cloths have taken in this step, to list the quads that are near obstacles or each other. */
  bytes!: u64;
}

export const candidateMemory: CandidateMemory = transientRoot<CandidateMemory>();

export function reserveCandidates(bytes: u64): bool {
  // The arena takes more than it is asked for, and keeps it.
  if (!tryReserve(0, 2 * (candidateMemory.bytes + bytes))) return false;
  candidateMemory.bytes += bytes;
  return true;
}

/** All that a collider has covered in this step, in the space of a cloth's positions. */
export function pathOf(cloth: Cloth, collider: Collider): Aabb {
  const box = shapeAabb(collider.shape, collider.pose);
  const travel = collider.body.travel;
  const origin = cloth.particles.origin;
  return aabb(box.lower - origin, box.upper - origin)
    .swept(-xyzOf(travel))
    .inflated(minf(wOf(travel), world.lengthScale));
}

/** Dynamic bodies come first and immovable obstacles last, since the last constraint solved holds best. */
export function listObstacles(step: ClothStep): void {
  const cloth = step.cloth;
  const capsuleCount = cloth.capsules.count >> 1;
  step.obstacles = scratchRecords<Obstacle>(cloth.pairs.length + capsuleCount);
  const reach = cloth.reach + cloth.virtualSpan + fastestObstacle(cloth);
  addColliders(step, reach, true);
  for (let i = 0; i < capsuleCount; i++) {
    const box = emptyAabb();
    for (let end = i * 2; end < i * 2 + 2; end++) {
      const sphere = cloth.capsules.at(end, 0);
      const center = cloth.pose.apply(xyzOf(sphere)) - cloth.particles.origin;
      box.include(center - splatW(sphere), center + splatW(sphere));
    }
    const obstacle = nextObstacle(step, null, reach);
    obstacle.capsule = i;
    obstacle.friction = cloth.friction;
    findCandidates(step, obstacle, box.lower, box.upper);
  }
  addColliders(step, reach, false);

  if (!step.obstacleCount) return;
  step.wasPinched = scratchZeros<bool>(cloth.particles.spare);
  if (cloth.virtualSpan == 0) return;
  step.planes = scratchValues<Plane>(cloth.particles.spare);
  step.planePasses = scratchZeros<i32>(cloth.particles.quadCount);
  if (cloth.virtualParticles.length) chainVirtualParticles(step);
}

/** The farthest that any obstacle goes which may touch the cloth, and so may drive it into any other (m). */
function fastestObstacle(cloth: Cloth): f32 {
  const margin = cloth.reach + cloth.virtualSpan;
  let fastest: f32 = 0;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId < 0 || sizeOfMove(pair.collider.body.travel) <= fastest) continue;
    const path = pathOf(cloth, pair.collider);
    if (cloth.tree.distanceTo(path.lower, path.upper, margin) < margin) fastest = sizeOfMove(pair.collider.body.travel);
  }
  for (let i = 0; i < cloth.capsules.count; i++) {
    const from = cloth.capsules.at(i, 1);
    const to = cloth.capsules.at(i, 0);
    const travel = length(cloth.pose.apply(xyzOf(to)) - cloth.frame.pose.apply(xyzOf(from)));
    fastest = maxf(fastest, travel + abs<f32>(wOf(to - from)));
  }
  return fastest;
}

function addColliders(step: ClothStep, reach: f32, dynamic: bool): void {
  const cloth = step.cloth;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId < 0 || pair.collider.body.isDynamic != dynamic) continue;
    const collider = pair.collider;
    const touched = pair.touches;
    pair.touches = false;
    pair.impulse = pair.slip = zero4();
    if (!pair.isSolid) pair.squeezed = zero4();
    if (!pair.flags) continue;

    const obstacle = nextObstacle(step, pair, reach);
    obstacle.friction = sqrt<f32>(cloth.friction * collider.friction);
    const box = shapeAabb(collider.shape, collider.pose);
    if (!findCandidates(step, obstacle, box.lower - cloth.particles.origin, box.upper - cloth.particles.origin)) {
      pair.squeezed = zero4();
      continue;
    }
    const proxy = step.proxyOf(collider.body);
    obstacle.proxy = proxy;
    obstacle.pinchForce = dynamic ? pinchForceOn(pair) : 0;
    if (!pair.isSolid) continue;
    proxy.isSolid = true;
    if (touched) proxy.isHeld = true;
  }
}

/** It only joins the list if it proves to have candidates. */
function nextObstacle(step: ClothStep, pair: ClothPair | null, reach: f32): Obstacle {
  const obstacle = step.obstacles.at(step.obstacleCount);
  obstacle.pair = pair;
  obstacle.proxy = null;
  obstacle.opposite = obstacle.pinchSide = null;
  obstacle.hasPinchPoint = false;
  obstacle.toucher = pair ? pair.otherId + 1 : 0;
  obstacle.surface = pair ? surfaceOf(pair.collider.shape.kind) : Surface.Round;
  obstacle.isConvex = !pair || pair.collider.shape.isConvex;
  obstacle.reach = reach;
  return obstacle;
}

/** Lists the quads that are within reach of a box. Returns false if there are none, or there is no room for them. */
function findCandidates(step: ClothStep, obstacle: Obstacle, lower: Vec3, upper: Vec3): bool {
  const tree = step.cloth.tree;
  const box = aabb(lower, upper).inflated(obstacle.reach + step.cloth.thickness);
  const count = tree.findQuads(box.lower, box.upper, null);
  if (!count) return false;
  const isGeneral = obstacle.surface == Surface.General;
  const bytes = u64(count) * (sizeOf<Candidate>() + (isGeneral ? sizeOf<TangentPlanes>() : 0));
  if (!reserveCandidates(bytes)) {
    model.skippedPairCount++;
    return false;
  }

  const candidates = scratchRecords<Candidate>(count);
  tree.findQuads(box.lower, box.upper, candidates);
  if (isGeneral) {
    const planes = scratchRecords<TangentPlanes>(count);
    for (let i = 0; i < count; i++) {
      candidates.at(i).planes = planes.at(i);
      planes.at(i).forget();
    }
  }
  obstacle.candidates = candidates;
  obstacle.candidateCount = count;
  step.obstacleCount++;
  return true;
}
