// Particles against one obstacle, for one substep.
//
// Each particle is measured where it began the substep, which is known to be on the right side, and may then advance as
// far as the tangent plane there. So nothing is skipped over, however thin or fast.
import { addressOf, at } from "../../base/language";
import {
  F4,
  both,
  clamp4,
  isLess,
  maskBits,
  max4,
  min4,
  pick,
  splat,
  sqrt4,
  unless,
  where,
  zero4,
} from "../../base/math/lanes";
import { maxf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, isZero, largestOf, length, scale, wOf, xyzOf } from "../../base/math/vec3";
import { V3, pickV3, spread, unpack, v3, zeroV3 } from "../../base/math/wide";
import { Records } from "../../base/memory/arrays";
import { slop } from "../../base/tolerances";
import { world } from "../../base/world";
import { ClothStep } from "./cloth-step";
import { MOST_ADVANCES, clearanceFrom, collideVirtualParticles, farGapOf } from "./collide-virtual";
import { Obstacle, Surface } from "./obstacle";
import { Quad, quadsOf } from "./particles";
import { LEAST_CLEARANCE, acrossWedge, entering, noteTouch, rubPinched, squeezeOf, startPinch } from "./pinch";
import { sweep } from "./sweep";
import { solveTetherContact } from "./tether-contact";

/** Each pass leaves about half of a bullet's overlap, which starts at some tens of thicknesses. */
const MOST_PASSES = 8;

/**
 * The body's part of an overlap goes by a bound on its inverse mass, so it yields less than that. What is left is met
 * again while it is deep enough to take a small body through, or the body would still cross a triangle, unless the cloth
 * is about to tear.
 */
export function collide(step: ClothStep, obstacle: Obstacle): void {
  const isSolid = !obstacle.pair || obstacle.pair!.isSolid;
  if (!isSolid && step.remaining > 0) return;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    collideOnce(step, obstacle, isSolid);
    // A pinch is shared with the other side, and another pass would take it for a plain overlap.
    if (step.givesWay || (obstacle.pair != null && !isZero(obstacle.pair!.squeezed))) break;
    if (!sweep(step, obstacle) && obstacle.press * (1 - obstacle.share) <= step.cloth.thickness / 2) break;
  }
}

function collideOnce(step: ClothStep, obstacle: Obstacle, isSolid: bool): void {
  const pair = obstacle.pair;
  obstacle.place(step);
  startPinch(step, obstacle);

  // Every particle pushes a body at once. Treating them as one mass, and splitting the overlap between that and the
  // body's, keeps a light body from being thrown.
  const bodyInverseMass: f32 = pair ? obstacle.proxy!.maxInverseMass : 0;
  obstacle.share = pair ? 1 / (pair.load * bodyInverseMass + 1) : 1;
  obstacle.touches = false;
  obstacle.clearance = clearanceFrom(step.cloth, obstacle);
  const hasVirtual =
    obstacle.surface != Surface.Plane && (obstacle.clearance >= 0 || step.cloth.virtualParticles.length > 0);
  step.pass++;
  collideParticles(step, obstacle, isSolid, hasVirtual);
  // A pinch that has only now begun must let the virtual particles under it too.
  if (isZero(obstacle.pinchPlane)) startPinch(step, obstacle);
  if (hasVirtual) collideVirtualParticles(step, obstacle, isSolid);
  if (obstacle.touches && isSolid && bodyInverseMass == 0) step.drive = maxf(step.drive, driveOf(step, obstacle));
  step.press = maxf(step.press, obstacle.press * obstacle.share);
  if (pair && obstacle.touches) pair.touches = true;
}

/** A bound on how far it goes past the cloth's anchors in a substep (m). Cloth cannot be caught round a plane. */
function driveOf(step: ClothStep, obstacle: Obstacle): f32 {
  if (obstacle.surface == Surface.Plane) return 0;
  const own = length(obstacle.stride) + length(obstacle.turn) * world.lengthScale;
  return own + step.cloth.anchorTravel / f32(step.substeps);
}

function collideParticles(step: ClothStep, obstacle: Obstacle, isSolid: bool, keepsPlanes: bool): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const pair = obstacle.pair;
  const proxy = obstacle.proxy;
  const bodyInverseMass: f32 = proxy ? proxy.maxInverseMass : 0;
  const isTethered = bodyInverseMass > 0 && step.isAnchored;
  const tallies = bodyInverseMass > 0 || (pair != null && pair.reports);
  const mayPinch = pair != null && step.obstacleCount > 1;
  const isDynamic = mayPinch && proxy!.body.isDynamic;
  const isPinching = mayPinch && !isZero(obstacle.pinchPlane);
  const mostGive = splat(cloth.thickness * (isDynamic && obstacle.isConvex ? 1 : 1 - LEAST_CLEARANCE));
  const moves = obstacle.moves;
  const share = splat(obstacle.share);
  const friction = splat(obstacle.friction);
  const touchingGap = slop() * 0.5;
  const far = splat(farGapOf(cloth, obstacle));
  const push = zeroV3();
  const moment = zeroV3();
  let load = zero4();
  let press = zero4();
  let squeezed = zero4();
  let pinchCenter = zero4();

  const candidates = obstacle.candidates;
  let kept = 0;
  for (let i = 0, count = obstacle.candidateCount; i < count; i++) {
    const candidate = candidates.at(i);
    const quad = candidate.quad;
    const masses = particles.contactMassesOf(quad);
    const positions = quadsOf(particles.positions).at(quad);
    const previous = quadsOf(particles.previous).at(quad);

    const start = previous.gather();
    const nearest = obstacle.probe(start, candidate);
    const normal = nearest.xyz;
    let gap = nearest.w - splat(cloth.thickness);
    if (!v128.any_true(isLess(gap, splat(obstacle.reach)))) continue;
    candidates.at(kept).planes = candidate.planes;
    candidates.at(kept++).quad = quad;
    if (keepsPlanes) {
      at<Records<Quad>>(addressOf(step.planes))
        .at(quad)
        .assign(normal, nearest.w - normal.dot(start));
      step.planePasses.set(quad, step.pass);
    }

    let toucher = i32x4.splat(obstacle.toucher);
    if (isPinching) {
      const enters = entering(cloth, obstacle, quad, start, normal);
      normal.set(pickV3(enters, spread(obstacle.pinchPlane), normal));
      toucher = pick(enters, i32x4.neg(toucher), toucher);
    }
    const motion = positions.gather().sub(start);
    if (moves) motion.set(motion.sub(obstacle.strideAt(start)));
    let approach = -motion.dot(normal);
    for (let advances = 0; advances < MOST_ADVANCES; advances++) {
      // The load counts the next substep too.
      const isFar = both(isLess(far, gap), isLess(gap, approach + approach));
      if (!v128.any_true(isFar)) break;
      const advance = motion.scale(where(isFar, gap / approach));
      const ahead = obstacle.probe(start.add(advance), candidate);
      normal.set(pickV3(isFar, ahead.xyz, normal));
      gap = pick(isFar, ahead.w - ahead.xyz.dot(advance) - splat(cloth.thickness), gap);
      approach = -motion.dot(normal);
    }
    let overlap = approach - gap;
    // This counts those that will arrive in the next substep too.
    const pressing = where(isLess(splat(-touchingGap), overlap + max4(approach, zero4())), masses);
    load += bodyInverseMass > 0 ? pressing * min4(proxy!.maxInverseMassAt(start), splat(bodyInverseMass)) : pressing;
    const touching = isLess(splat(-touchingGap), overlap);
    if (!v128.any_true(touching)) continue;
    obstacle.touches = true;
    if (!isSolid) break;

    const isFree = isLess(zero4(), masses);
    let squeeze = zero4();
    if (mayPinch) squeeze = where(both(isFree, touching), squeezeOf(cloth, quad, normal, nearest.w));
    const facing = v3(normal.x, normal.y, normal.z);
    if (v128.any_true(squeeze)) {
      normal.set(pickV3(isLess(zero4(), squeeze), acrossWedge(particles, quad, normal), normal));
      approach = -motion.dot(normal);
      overlap = approach - gap;
      overlap -= min4(squeeze, mostGive);
      const weights = squeeze * masses;
      squeezed += sumLanes(normal.scale(weights), zero4());
      const surface = start.sub(spread(obstacle.position)).sub(normal.scale(nearest.w));
      pinchCenter += sumLanes(surface.scale(weights), weights);
      rubPinched(step, obstacle, quad, normal, squeeze);
    }
    const slip = pickV3(isLess(zero4(), squeeze), zeroV3(), motion.add(normal.scale(approach)));

    // An overlap that is older than this substep is undone without adding speed.
    const depth = where(isFree, max4(overlap, zero4()));
    const stopped = clamp4(approach + unless(isLess(zero4(), squeeze), splat(touchingGap * 0.01)), zero4(), depth);
    const rubbed = slip.scale(gripOn(slip, stopped * friction));
    const felt = normal.scale(stopped).sub(rubbed).scale(share);
    press = max4(press, stopped - cloth.tree.fallOf(quad, normal));
    const lifted = (depth - stopped) * share;
    positions.add(felt);
    if (v128.any_true(lifted)) {
      positions.add(normal.scale(lifted));
      previous.add(normal.scale(lifted));
    }
    if (mayPinch) noteTouch(particles, toucher, quad, touching, facing, nearest.w + lifted);
    if (!tallies) continue;
    if (isTethered) {
      const normals = unpack(normal, zero4());
      for (let lanes = maskBits(isLess(zero4(), depth)); lanes; lanes &= lanes - 1) {
        const lane = ctz<i32>(lanes);
        solveTetherContact(step, obstacle, quad * 4 + lane, previous.at(lane), normals.component(lane));
      }
    }
    const pushed = felt.scale(masses);
    push.set(push.add(pushed));
    // A fast body meets it far from where it began.
    const contact = start.add(motion.scale(where(isLess(far, min4(gap, approach)), min4(gap / approach, splat(1)))));
    moment.set(moment.add(contact.sub(spread(obstacle.pivot)).cross(pushed)));
  }
  obstacle.candidateCount = kept;

  const total = sumLanes(push, load);
  obstacle.press = maxf(largestOf(press), wOf(press));
  if (!pair) return;
  pair.load = bodyInverseMass > 0 ? wOf(total) / bodyInverseMass : wOf(total);
  obstacle.push(step, -xyzOf(total), -sumLanes(moment, zero4()));
  pair.squeezed = squeezed;
  pair.pinchCenter = scale(xyzOf(pinchCenter), reciprocalOrZero(wOf(pinchCenter)));
}

/** The share of each slip that friction takes back, if it can take back so much (m). */
function gripOn(slip: V3, most: F4): F4 {
  return min4(most / sqrt4(slip.dot(slip) + splat(1e-30)), splat(1));
}

/** The sum of four vectors, and in w that of four numbers. */
function sumLanes(vectors: V3, numbers: F4): Vec3 {
  const lanes = unpack(vectors, numbers);
  return lanes.x + lanes.y + lanes.z + lanes.w;
}
