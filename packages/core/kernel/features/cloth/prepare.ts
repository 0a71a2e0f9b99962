// What is done for a cloth before its substeps, on the caller's thread.
import { splat, zero4 } from "../../base/math/lanes";
import { compose, conjugate, rotationVector } from "../../base/math/quat";
import { maxf, minf } from "../../base/math/scalar";
import { Vec3, length, scale, wOf } from "../../base/math/vec3";
import { scratchRecords, scratchValues, scratchZeros } from "../../base/memory/scratch";
import { world } from "../../base/world";
import { wake } from "../../model/wake";
import { findContactMasses, prepareAttachments, resolveAttachments, weighAttachments } from "./attachments";
import { BodyProxy } from "./body-proxy";
import { Cloth, Stale } from "./cloth";
import { ClothStep } from "./cloth-step";
import { listObstacles } from "./list-obstacles";
import { tuneFabric } from "./material";
import { computeParticleMasses, setPinTargets } from "./pins";
import { followCloth, followTeleports, ruffle } from "./placement";
import { isInflated } from "./pressure";
import { confine } from "./spheres";
import { boundTethers, buildTethers } from "./tethers";
import { buildVirtualParticles } from "./virtual-particles";

/**
 * Catches up with changed settings, and judges how far the cloth may get in this step. It comes before the bodies move.
 */
export function settleCloth(cloth: Cloth): void {
  followTeleports(cloth);
  followCloth(cloth);
  if (cloth.stale & Stale.Attachments) resolveAttachments(cloth);
  if (cloth.stale & Stale.Masses) computeParticleMasses(cloth);
  if (cloth.stale & Stale.VirtualParticles) {
    findContactMasses(cloth);
    buildVirtualParticles(cloth);
  }
  if (cloth.stale & Stale.Tethers) buildTethers(cloth);
  cloth.stale &= Stale.Gains;
  weighAttachments(cloth);
  if (!cloth.hasStepped) ruffle(cloth);
  cloth.hasStepped = cloth.isSettled = true;
  if (cloth.wasChanged) wakeHeldBodies(cloth);
  cloth.wasChanged = false;

  let driven = setPinTargets(cloth);
  for (let i = 0; i < cloth.attachments.length; i++)
    driven = maxf(driven, sizeOfMove(cloth.attachments.at(i).body.lookAhead));
  cloth.anchorTravel = driven;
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
  return length(move) + minf(wOf(move), world.lengthScale);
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
  step.frameVelocity = scale(cloth.pose.position - cloth.frame.pose.position, 1 / world.dt);
  step.frameSpin = scale(
    rotationVector(compose(cloth.pose.rotation, conjugate(cloth.frame.pose.rotation))),
    1 / world.dt,
  );
  if (isFinite(cloth.tearStrain)) step.blows = scratchZeros<f32>(cloth.fabric.stretch.count);
  step.tetherShares = splat(1);
  boundTethers(step);
  step.kicks = scratchValues<Vec3>(cloth.particles.spare + 1);
  step.kicks.set(cloth.particles.spare, zero4());
  if (isInflated(cloth)) {
    step.gradients = scratchValues<Vec3>(cloth.particles.spare + 1);
    step.unsolved = scratchValues<Vec3>(cloth.particles.spare + 1);
  }
  step.proxies = scratchRecords<BodyProxy>(cloth.pairs.length + cloth.attachments.length);
  startSpheres(step);
  prepareAttachments(step);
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
