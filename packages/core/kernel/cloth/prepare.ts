// What is done for a cloth before its substeps, on the caller's thread.
import { wake } from "../islands/wake";
import { bounds, emptyBounds } from "../math/bounds";
import { splat } from "../math/lanes";
import { compose, conjugate, rotationVector } from "../math/quat";
import { greater, lesser } from "../math/scalar";
import { length, scale, splatW, wOf, xyzOf } from "../math/vec3";
import { scratchRecords, scratchValues } from "../memory/scratch";
import { shapeBounds } from "../shapes/properties";
import { world } from "../world";
import { findContactMasses, prepareGrips, resolveAttachments } from "./attachments";
import { Carrier } from "./carrier";
import { Cloth, Stale } from "./cloth";
import { ClothStep } from "./cloth-step";
import { tuneFabric } from "./material";
import { Candidate, Obstacle, Surface, surfaceOf } from "./obstacle";
import { ClothPair } from "./pairs";
import { aimPins, weighParticles } from "./pins";
import { followCloth, ruffle } from "./placement";
import { buildSamples } from "./samples";
import { confine } from "./spheres";
import { TangentPlanes } from "./tangent-planes";
import { buildTethers } from "./tethers";

/** Obstacles are culled by the tree's nodes at this height above the quads. */
const CULL_HEIGHT = 2;

/** Catches up with changed settings, and judges how far the cloth may get in this step. It comes before the bodies move. */
export function settleCloth(cloth: Cloth): void {
  followCloth(cloth);
  if (cloth.stale & Stale.Attachments) resolveAttachments(cloth);
  if (cloth.stale & Stale.Masses) weighParticles(cloth);
  if (cloth.stale & Stale.Tethers) buildTethers(cloth);
  if (cloth.stale & Stale.Samples) {
    findContactMasses(cloth);
    buildSamples(cloth);
  }
  cloth.stale &= Stale.Gains;
  if (!cloth.hasStepped) ruffle(cloth);
  cloth.hasStepped = true;
  if (cloth.wasChanged) wakeHeldBodies(cloth);
  cloth.wasChanged = false;

  let driven = aimPins(cloth);
  for (let i = 0; i < cloth.attachments.length; i++)
    driven = greater(driven, sizeOfMove(cloth.attachments.at(i).body.lookAhead));
  const dt = world.dt;
  const coasting = (cloth.tree.longestStride * dt) / cloth.h;
  const gained = length(world.gravity + cloth.externalAcceleration) * dt * dt + length(cloth.wind) * dt * 0.25;
  cloth.reach = coasting * 1.25 + driven + gained + cloth.spacing * 0.5 + cloth.thickness;
}

export function wakeHeldBodies(cloth: Cloth): void {
  for (let i = 0; i < cloth.pairs.length; i++) if (cloth.pairs.at(i).touches) cloth.pairs.at(i).disturb();
  for (let i = 0; i < cloth.attachments.length; i++) {
    if (cloth.attachments.at(i).body.isDynamic) wake(cloth.attachments.at(i).body);
  }
}

/** How far a body's `travel` or `lookAhead` moves its surface (m). Turning moves a plane's without limit. */
export function sizeOfMove(move: v128): f32 {
  return length(move) + lesser(wOf(move), world.lengthScale);
}

/** Sets the length of the substeps, keeping the particles' velocities. */
export function divideStep(step: ClothStep, substeps: i32): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  step.substeps = substeps;
  step.h = world.dt / f32(substeps);
  if (step.h != cloth.h) {
    for (let slot = 0; slot < particles.count; slot++) {
      particles.previous.set(slot, particles.positions.at(slot) - scale(particles.stride(slot), step.h / cloth.h));
    }
    cloth.h = step.h;
    cloth.stale = Stale.Gains;
  }
  if (cloth.stale) tuneFabric(cloth);
  cloth.stale = Stale.Nothing;
}

export function prepareStep(step: ClothStep): void {
  const cloth = step.cloth;
  cloth.acceleration = world.gravity + cloth.externalAcceleration;
  step.frame = cloth.shiftedFrame();
  step.frameVelocity = scale(cloth.pose.position - cloth.frame.position, 1 / world.dt);
  step.frameSpin = scale(rotationVector(compose(cloth.pose.rotation, conjugate(cloth.frame.rotation))), 1 / world.dt);
  step.tetherShares = splat(1);
  step.carriers = scratchRecords<Carrier>(cloth.pairs.length + cloth.attachments.length);
  if (cloth.samples.length) step.nearest = scratchValues<v128>(cloth.particles.spare);
  startSpheres(step);
  prepareGrips(step);
  listObstacles(step);
}

/** Spheres that have just been given take hold at once, and add no speed. */
function startSpheres(step: ClothStep): void {
  const cloth = step.cloth;
  const startsMotion = cloth.motion.start();
  const startsSeparation = cloth.separation.start();
  cloth.capsules.start();
  if (!startsMotion && !startsSeparation) return;
  step.remaining = 1;
  confine(step, cloth.particles.positions);
  confine(step, cloth.particles.previous);
  cloth.tree.refit(cloth.particles);
}

/** What gives way comes first, so that what cannot has the last word. */
function listObstacles(step: ClothStep): void {
  const cloth = step.cloth;
  const capsuleCount = cloth.capsules.count >> 1;
  step.obstacles = scratchRecords<Obstacle>(cloth.pairs.length + capsuleCount);

  // Any obstacle may drive the cloth into any other.
  let fastest: f32 = 0;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId >= 0) fastest = greater(fastest, sizeOfMove(pair.collider.body.travel));
  }
  for (let i = 0; i < cloth.capsules.count; i++) {
    const from = cloth.capsules.at(i, 1);
    const to = cloth.capsules.at(i, 0);
    const travel = length(cloth.pose.apply(xyzOf(to)) - cloth.frame.apply(xyzOf(from)));
    fastest = greater(fastest, travel + abs<f32>(wOf(to - from)));
  }

  const reach = cloth.reach + fastest;
  addColliders(step, reach, true);
  for (let i = 0; i < capsuleCount; i++) {
    const box = emptyBounds();
    for (let end = i * 2; end < i * 2 + 2; end++) {
      const sphere = cloth.capsules.at(end, 0);
      const center = cloth.pose.apply(xyzOf(sphere));
      box.include(center - splatW(sphere), center + splatW(sphere));
    }
    const obstacle = nextObstacle(step, null, reach);
    obstacle.capsule = i;
    obstacle.friction = cloth.friction;
    findCandidates(step, obstacle, box.lower, box.upper);
  }
  addColliders(step, reach, false);
}

function addColliders(step: ClothStep, reach: f32, dynamic: bool): void {
  const cloth = step.cloth;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId < 0 || pair.collider.body.isDynamic != dynamic) continue;
    const collider = pair.collider;
    const touched = pair.touches;
    pair.touches = false;
    pair.impulse = splat(0);
    if (!pair.flags) continue;

    const obstacle = nextObstacle(step, pair, reach);
    obstacle.friction = sqrt<f32>(cloth.friction * collider.friction);
    const box = shapeBounds(collider.shape, collider.pose);
    if (!findCandidates(step, obstacle, box.lower, box.upper)) continue;
    const carrier = step.carrierOf(collider.body);
    obstacle.carrier = carrier;
    if (!pair.isSolid) continue;
    carrier.isSolid = true;
    if (touched) carrier.isHeld = true;
  }
}

/** It only joins the list if it proves to have candidates. */
function nextObstacle(step: ClothStep, pair: ClothPair | null, reach: f32): Obstacle {
  const obstacle = step.obstacles.at(step.obstacleCount);
  obstacle.pair = pair;
  obstacle.carrier = null;
  obstacle.surface = pair ? surfaceOf(pair.collider.shape.kind) : Surface.Round;
  obstacle.reach = reach;
  return obstacle;
}

/** Lists the quads that are within reach of a box in world space, and returns whether there are any. */
function findCandidates(step: ClothStep, obstacle: Obstacle, lower: v128, upper: v128): bool {
  const cloth = step.cloth;
  const quadCount = cloth.particles.quadCount;
  const origin = cloth.particles.origin;
  const box = bounds(lower - origin, upper - origin).inflated(obstacle.reach + cloth.thickness);
  if (!box.overlaps(cloth.tree.root.bounds)) return false;

  const sampleQuads = cloth.samples.length >> 2;
  const candidates = scratchRecords<Candidate>(quadCount + sampleQuads);
  let count = 0;
  for (let first = 0; first < quadCount; first += 1 << CULL_HEIGHT) {
    const node = cloth.tree.nodes.at(max((cloth.tree.firstLeaf + first) >> CULL_HEIGHT, 1));
    // Samples are sifted by what all of the particles find.
    if (!sampleQuads && !box.overlaps(node.bounds)) continue;
    for (let quad = first; quad < min(first + (1 << CULL_HEIGHT), quadCount); quad++)
      candidates.at(count++).quad = quad;
  }
  for (let i = 0; i < sampleQuads; i++) candidates.at(count++).quad = quadCount + i;
  if (!count) return false;

  if (obstacle.surface == Surface.General) {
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
