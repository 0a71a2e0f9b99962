// What is done for a bundle after its substeps, on the caller's thread: bodies get their due, events are queued, and
// what is still falls asleep.
import { updateLookAhead } from "../bodies/motion";
import { fitBounds, publishBounds } from "../bodies/placement";
import { EventKind, pushEvent } from "../events";
import { wake } from "../islands/wake";
import { zero4 } from "../math/lanes";
import { tensor } from "../math/mat3";
import { compose, rotate, turnBy } from "../math/quat";
import { greater, lesser } from "../math/scalar";
import { allFinite, isZero, length, scale, withW } from "../math/vec3";
import { runtime } from "../runtime";
import { TIME_TO_SLEEP, sleepSpeed, slop } from "../tolerances";
import { world } from "../world";
import { Carrier } from "./carrier";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { PairChange, changeClothPairs } from "./pairs";
import { copyVectors } from "./particles";
import { halt } from "./placement";
import { sizeOfMove } from "./prepare";

/** The farthest that anything goes in a step in which it counts as still (m). A slow swing shows in cloth, so this is strict. */
export function stillTravel(): f32 {
  return sleepSpeed() * 0.4 * world.dt;
}

export function finishBundle(leader: ClothStep): void {
  let maySleep = true;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    if (!finishCloth(step)) maySleep = false;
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
  cloth.previousFrame = cloth.frame;
  cloth.frame = cloth.pose;
  cloth.frameVelocity = step.frameVelocity;
  cloth.frameSpin = step.frameSpin;
  cloth.motion.arrive();
  cloth.separation.arrive();
  cloth.capsules.arrive();
  if (isNaN(step.travel)) {
    quarantine(cloth);
    return false;
  }

  for (let i = 0; i < cloth.pairs.length; i++) cloth.pairs.at(i).reportTouch();
  for (let i = 0; i < step.obstacleCount; i++) {
    const pair = step.obstacles.at(i).pair;
    if (pair && pair.touches && pair.isSolid) step.obstacles.at(i).carrier!.isHeld = true;
  }
  let isStill = true;
  // The cloth follows a carrier even if its body stays put.
  let sway: f32 = 0;
  let holdsAwakeBody = false;
  for (let i = 0; i < step.carrierCount; i++) {
    const carrier = step.carriers.at(i);
    if (carrier.give == 0) continue;
    const body = carrier.body;
    if (isPropped(carrier)) sway = greater(sway, sizeOfMove(moveOf(carrier)));
    if (carrier.isFirst) handBack(carrier, step.h);
    if (!carrier.isHeld) continue;
    holdsAwakeBody = true;
    if (length(body.linearVelocity) + length(body.angularVelocity) * body.outerRadius > sleepSpeed()) isStill = false;
  }
  cloth.stillTime = isStill && step.travel < stillTravel() + lesser(sway, slop()) ? cloth.stillTime + world.dt : 0;
  shareStillness(step);
  return cloth.canSleep && cloth.stillTime >= TIME_TO_SLEEP && !holdsAwakeBody;
}

/** How far the cloth has moved a carrier, in the form of a body's `travel`. */
function moveOf(carrier: Carrier): v128 {
  return withW(carrier.shift, length(carrier.twist) * carrier.body.turnReach);
}

/** Whether contacts or joints hold the body still against the cloth. */
function isPropped(carrier: Carrier): bool {
  return carrier.body.links.length > 0 && sizeOfMove(carrier.body.travel) < sizeOfMove(moveOf(carrier)) * 0.5;
}

/** Gives a body the motion that its carrier gained. A propped one gets a force, since no friction could undo a shift. */
function handBack(carrier: Carrier, h: f32): void {
  const body = carrier.body;
  const shift = carrier.shift;
  const twist = carrier.twist;
  const linear = scale(carrier.strideGained, 1 / h);
  const angular = scale(carrier.turnGained, 1 / h);
  if (isZero(shift) && isZero(twist)) return;
  if (!allFinite(linear * linear + angular * angular + shift * shift + turnBy(body.pose.rotation, twist))) return;
  if (isPropped(carrier)) {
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
  body.travel += moveOf(carrier);
  updateLookAhead(body);
  if (fitBounds(body)) publishBounds(body);
}

/** To the rigid step, a body that cloth holds up is always falling. It is as still as the cloth is. */
function shareStillness(step: ClothStep): void {
  const stillTime = step.cloth.stillTime;
  for (let i = 0; i < step.carrierCount; i++) {
    const carrier = step.carriers.at(i);
    const body = carrier.body;
    if (!carrier.isHeld || !body.isDynamic) continue;
    if (!body.isAwake) {
      // Cloth twitches when a body falls asleep and stops yielding, and that must not wake the body again.
      if (step.isStirred || step.travel > sleepSpeed() * world.dt) wake(body);
    } else if (stillTime == 0) {
      wake(body);
    } else if (carrier.give > 0 && body.canSleep) {
      body.stillTime = greater(body.stillTime, stillTime);
      if (body.stillTime >= TIME_TO_SLEEP) runtime.solver.anySleepy = true;
    }
  }
}

function freeze(cloth: Cloth): void {
  copyVectors(cloth.particles.before, cloth.particles.positions);
  cloth.previousFrame = cloth.frame;
  cloth.frameVelocity = cloth.frameSpin = zero4();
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
