// What is done for an island after its substeps, on the caller's thread: bodies get their impulses, events are queued,
// and what is still falls asleep.
import { zero4 } from "../../base/math/lanes";
import { tensor } from "../../base/math/mat3";
import { compose, conjugate, rotate, rotationVector, turnBy } from "../../base/math/quat";
import { maxf, minf } from "../../base/math/scalar";
import { allFinite, isZero, length, scale, withW } from "../../base/math/vec3";
import { TIME_TO_SLEEP, sleepSpeed, slop } from "../../base/tolerances";
import { world } from "../../base/world";
import { fitBounds, publishBounds } from "../../collision/bounds";
import { outcomes } from "../../dynamics/move-bodies";
import { Body } from "../../model/body";
import { EventKind, pushEvent } from "../../model/events";
import { model } from "../../model/model";
import { updateLookAhead } from "../../model/motion";
import { wake } from "../../model/wake";
import { BodyProxy } from "./body-proxy";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { PairChange, changeClothPairs } from "./pairs";
import { copyVectors, farthestMove } from "./particles";
import { halt } from "./placement";
import { sizeOfMove } from "./prepare";
import { tearCloth } from "./tearing";

/**
 * The farthest that anything goes in a step in which it counts as still (m). A slow swing shows in cloth, so this is
 * strict.
 */
export function stillTravel(): f32 {
  return sleepSpeed() * 0.4 * world.dt;
}

/** A particle may tremble by as much as a still one would drift in this time (s). */
const TREMBLE_TIME: f32 = 0.1;

export function finishClothIsland(leader: ClothStep): void {
  if (leader.wasCrowded) model.skippedPairCount++;
  let maySleep = true;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    if (!finishCloth(step)) maySleep = false;
  }
  for (let step: ClothStep | null = leader; step; step = step.next) {
    const attachments = step.cloth.attachments;
    for (let i = 0; i < attachments.length; i++) attachments.at(i).bodyPose = attachments.at(i).body.pose;
  }
  if (!maySleep) return;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    step.cloth.isAsleep = true;
    freeze(step.cloth);
  }
}

/** Returns whether the cloth may sleep. */
function finishCloth(step: ClothStep): bool {
  const cloth = step.cloth;
  cloth.frame.previous = cloth.frame.pose;
  cloth.frame.pose = cloth.pose;
  cloth.frame.velocity = step.frameVelocity;
  cloth.frame.spin = step.frameSpin;
  cloth.motion.arrive();
  cloth.separation.arrive();
  cloth.capsules.arrive();
  if (isNaN(step.travel)) {
    quarantine(cloth);
    return false;
  }

  cloth.press = step.press;
  for (let i = 0; i < cloth.pairs.length; i++) cloth.pairs.at(i).reportTouch();
  for (let i = 0; i < step.obstacleCount; i++) {
    const pair = step.obstacles.at(i).pair;
    if (pair && pair.touches && pair.isSolid) step.obstacles.at(i).proxy!.isHeld = true;
  }
  let isStill = true;
  // The cloth follows a proxy even if its body stays put.
  let sway: f32 = 0;
  let holdsAwakeBody = false;
  for (let i = 0; i < step.proxyCount; i++) {
    const proxy = step.proxies.at(i);
    if (proxy.maxInverseMass == 0) continue;
    const body = proxy.body;
    if (isSupported(proxy)) sway = maxf(sway, sizeOfMove(moveOf(proxy)));
    if (allFinite(proxy.grip + proxy.gripMoment)) {
      body.force += scale(proxy.grip, 1 / (step.h * world.dt));
      body.torque += scale(proxy.gripMoment, 1 / (step.h * world.dt));
    }
    if (proxy.isFirst) handBack(proxy, step.h);
    if (!proxy.isHeld) continue;
    holdsAwakeBody = true;
    if (netMoveOf(body) > sleepSpeed() * world.dt) isStill = false;
  }
  cloth.stillTime = isStill && staysPut(step, minf(sway, slop())) ? cloth.stillTime + world.dt : 0;
  if (isFinite(cloth.tearStrain)) tearCloth(cloth, step.blows);
  shareStillness(step);
  return cloth.canSleep && cloth.stillTime >= TIME_TO_SLEEP && !holdsAwakeBody;
}

/** It goes by the net motion since it fell still, so that a particle that trembles in place does not keep it awake. */
function staysPut(step: ClothStep, sway: f32): bool {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const perSecond = stillTravel() / world.dt;
  if (step.travel >= perSecond * maxf(world.dt, TREMBLE_TIME) + sway) return false;
  if (cloth.stillTime == 0) copyVectors(particles.settled, particles.before);
  const drift = farthestMove(particles, particles.settled);
  return drift < perSecond * maxf(cloth.stillTime + world.dt, TREMBLE_TIME) + sway;
}

/** Over the rigid step and the cloth's. Its velocity is no guide, since that trembles with each contact's turn. */
function netMoveOf(body: Body): f32 {
  const turn = rotationVector(compose(body.pose.rotation, conjugate(body.previous.rotation)));
  return length(body.center - body.previous.apply(body.localCenter)) + length(turn) * body.outerRadius;
}

/** How far the cloth has moved a proxy, in the form of a body's `travel`. */
function moveOf(proxy: BodyProxy): v128 {
  return withW(proxy.shift, length(proxy.twist) * proxy.body.turnReach);
}

/** Whether contacts, joints or tethers hold the body against the cloth. */
function isSupported(proxy: BodyProxy): bool {
  if (!hasActiveEdge(proxy.body) && !proxy.isTaut) return false;
  return proxy.pinches || sizeOfMove(proxy.body.travel) < sizeOfMove(moveOf(proxy)) * 0.5;
}

function hasActiveEdge(body: Body): bool {
  for (let i = 0; i < body.edges.length; i++) if (body.edges.at(i).isActive) return true;
  return false;
}

/**
 * Gives a body the motion that its proxy gained. A supported body gets a force, since no friction could undo a shift.
 */
function handBack(proxy: BodyProxy, h: f32): void {
  const body = proxy.body;
  const shift = proxy.shift;
  const twist = proxy.twist;
  const linear = scale(proxy.strideGained, 1 / h);
  const angular = scale(proxy.turnGained, 1 / h);
  if (isZero(shift) && isZero(twist)) return;
  if (!allFinite(linear * linear + angular * angular + shift * shift + turnBy(body.pose.rotation, twist))) return;
  if (isSupported(proxy)) {
    const inertia = tensor(compose(body.pose.rotation, body.inertiaAxes), body.inertia);
    body.force += scale(linear, body.mass / world.dt);
    body.torque += scale(inertia.mul(angular), 1 / world.dt);
    return;
  }
  body.linearVelocity += linear;
  body.angularVelocity += angular;
  body.center += shift;
  if (!isZero(twist)) body.pose.rotation = turnBy(body.pose.rotation, twist);
  body.pose.position = body.center - rotate(body.pose.rotation, body.localCenter);
  body.travel += moveOf(proxy);
  updateLookAhead(body);
  if (fitBounds(body)) publishBounds(body);
}

/** To the rigid step, a body that cloth holds up is always falling. It is as still as the cloth is. */
function shareStillness(step: ClothStep): void {
  const stillTime = step.cloth.stillTime;
  for (let i = 0; i < step.proxyCount; i++) {
    const proxy = step.proxies.at(i);
    const body = proxy.body;
    if (!proxy.isHeld || !body.isDynamic) continue;
    if (!body.isAwake) {
      // Cloth twitches when a body falls asleep and stops yielding, and that must not wake the body again.
      if (step.isDisturbed || (stillTime == 0 && step.travel > sleepSpeed() * world.dt)) wake(body);
    } else if (stillTime == 0) {
      wake(body);
    } else if (proxy.maxInverseMass > 0 && body.canSleep) {
      body.stillTime = maxf(body.stillTime, stillTime);
      if (body.stillTime >= TIME_TO_SLEEP) outcomes.anySleepy = true;
    }
  }
}

function freeze(cloth: Cloth): void {
  copyVectors(cloth.particles.before, cloth.particles.positions);
  cloth.frame.previous = cloth.frame.pose;
  cloth.frame.velocity = cloth.frame.spin = zero4();
  halt(cloth);
}

/** Disables a cloth that went non-finite, where it last was, so that the rest can run on. */
function quarantine(cloth: Cloth): void {
  copyVectors(cloth.particles.positions, cloth.particles.before);
  freeze(cloth);
  changeClothPairs(~cloth.id, PairChange.Removed);
  cloth.isFaulty = true;
  pushEvent(EventKind.ClothFault, cloth.id);
}
