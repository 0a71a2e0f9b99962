// Cloth's two parts in a step: finding pairs before the bodies move, and moving after they have.
import { Body } from "../bodies/body";
import { Stage, runStage } from "../jobs/stages";
import { isZero } from "../math/vec3";
import { Records, Values } from "../memory/arrays";
import { scratchRecords, scratchValues, scratchZeros } from "../memory/scratch";
import { runtime } from "../runtime";
import { world } from "../world";
import { startGrips } from "./attachments";
import { Carrier } from "./carrier";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { finishBundle, stillTravel } from "./finish";
import { substepsFor } from "./material";
import { createPlaces, updatePairs } from "./pairs";
import { divideStep, prepareStep, settleCloth, sizeOfMove } from "./prepare";
import { Encounter } from "./self-collision";
import { simulateBundle } from "./substeps";

function isActive(id: i32): bool {
  return world.cloths.has(id) && !world.cloths.at(id).isFaulty;
}

/** Adds to the pairs that await the filter shader. */
export function findClothPairs(): void {
  const cloths = world.cloths;
  if (!cloths.count) return;
  world.broadPhase.refresh();
  for (let id = 0; id < cloths.idLimit; id++) if (isActive(id)) settleCloth(cloths.at(id));
  const places = createPlaces();
  for (let id = 0; id < cloths.idLimit; id++) if (isActive(id)) updatePairs(cloths.at(id), places);
}

export function moveCloths(): void {
  const cloths = world.cloths;
  if (!cloths.count) return;
  const steps = formBundles();
  const leaders = scratchValues<ClothStep>(cloths.count);
  let count = 0;
  for (let id = 0; id < cloths.idLimit; id++) {
    const step = steps.at(id);
    if (isActive(id) && step.leader == step && prepareBundle(step)) leaders.set(count++, step);
  }
  startCarriers(leaders, count);
  runtime.clothBundles = leaders;
  runStage(Stage.Cloth, 0, count, 1);
  for (let i = 0; i < count; i++) finishBundle(leaders.at(i));
}

export function simulateBundles(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) simulateBundle(runtime.clothBundles.at(i));
}

/** Returns a step for each id, chained into bundles. */
function formBundles(): Records<ClothStep> {
  const cloths = world.cloths;
  const steps = scratchRecords<ClothStep>(cloths.idLimit);
  for (let id = 0; id < cloths.idLimit; id++) if (isActive(id)) steps.at(id).init(cloths.at(id));
  const movers = scratchZeros<ClothStep | null>(world.awakeBodies.length);
  for (let id = 0; id < cloths.idLimit; id++) {
    if (!isActive(id)) continue;
    const cloth = cloths.at(id);
    const step = steps.at(id);
    for (let i = 0; i < cloth.attachments.length; i++) joinThrough(cloth.attachments.at(i).body, step, movers);
    for (let i = 0; i < cloth.pairs.length; i++) {
      const pair = cloth.pairs.at(i);
      if (!pair.isSolid) continue;
      if (pair.otherId < 0) step.join(steps.at(~pair.otherId));
      else joinThrough(pair.collider.body, step, movers);
    }
  }
  return steps;
}

function joinThrough(body: Body, step: ClothStep, movers: Values<ClothStep | null>): void {
  if (!body.yields) return;
  const first = movers.at(body.awakeIndex);
  if (first) first.join(step);
  else movers.set(body.awakeIndex, step);
}

/** Returns false if the bundle sleeps on. */
function prepareBundle(leader: ClothStep): bool {
  let isAwake = false;
  let substeps = 0;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    step.isStirred = isStirred(step.cloth);
    if (step.cloth.isAsleep && step.isStirred) step.cloth.wake();
    if (!step.cloth.isAsleep) isAwake = true;
    substeps = max(substeps, substepsFor(step.cloth, world.dt, isPutToWork(step.cloth)));
  }
  if (!isAwake) return false;

  for (let step: ClothStep | null = leader; step; step = step.next) {
    const cloth = step.cloth;
    cloth.isAsleep = false;
    divideStep(step, substeps);
    prepareStep(step);
    if (cloth.selfCollision) addEncounter(leader, cloth, cloth);
    for (let i = 0; i < cloth.pairs.length; i++) {
      const other = cloth.pairs.at(i).otherCloth;
      if (other && cloth.pairs.at(i).isSolid) addEncounter(leader, cloth, other);
    }
  }
  return true;
}

function addEncounter(leader: ClothStep, a: Cloth, b: Cloth): void {
  const encounter = scratchRecords<Encounter>(1).at(0);
  encounter.a = a;
  encounter.b = b;
  encounter.next = leader.encounters;
  leader.encounters = encounter;
}

/** Whether something outside a cloth has moved or changed. */
function isStirred(cloth: Cloth): bool {
  if (!isZero(world.gravity + cloth.externalAcceleration - cloth.acceleration)) return true;
  for (let i = 0; i < cloth.attachments.length; i++) if (hasMoved(cloth.attachments.at(i).body)) return true;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId >= 0 && pair.flags && hasMoved(pair.collider.body)) return true;
  }
  return false;
}

/** A dynamic body is never perfectly still while it is awake. */
function hasMoved(body: Body): bool {
  if (!body.isAwake) return false;
  return body.isDynamic ? sizeOfMove(body.travel) > stillTravel() : body.stillTime == 0;
}

/** Whether it may have to bear a dynamic body, or the blow of a fast one. */
function isPutToWork(cloth: Cloth): bool {
  const frameTravel = cloth.pose.position - cloth.frame.position;
  for (let i = 0; i < cloth.attachments.length; i++) if (cloth.attachments.at(i).body.isDynamic) return true;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId < 0 || !pair.isSolid) continue;
    const body = pair.collider.body;
    if (body.isDynamic || (body.isAwake && sizeOfMove(body.travel - frameTravel) > cloth.spacing * 2)) return true;
  }
  return false;
}

/** Starts each carrier, and links those that stand for the same body. */
function startCarriers(leaders: Values<ClothStep>, count: i32): void {
  const firsts = scratchZeros<Carrier | null>(world.awakeBodies.length);
  for (let b = 0; b < count; b++) {
    for (let step: ClothStep | null = leaders.at(b); step; step = step.next) {
      for (let i = 0; i < step.carrierCount; i++) {
        const carrier = step.carriers.at(i);
        carrier.start(step.cloth.particles.origin, step.substeps);
        if (!carrier.isSolid || !carrier.body.yields) continue;
        const first = firsts.at(carrier.body.awakeIndex);
        if (first) carrier.follow(first);
        else firsts.set(carrier.body.awakeIndex, carrier);
      }
    }
    for (let step: ClothStep | null = leaders.at(b); step; step = step.next) startGrips(step);
  }
}
