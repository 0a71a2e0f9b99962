// Cloth's two parts in a step: finding pairs before the bodies move, and moving after they have.
import { Body } from "../bodies/body";
import { Stage, runStage } from "../jobs/stages";
import { isZero } from "../math/vec3";
import { Records, Values } from "../memory/arrays";
import { scratchRecords, scratchValues } from "../memory/scratch";
import { runtime } from "../runtime";
import { world } from "../world";
import { shareTethers } from "./attachments";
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

/** Returns a step for each id, with those of cloths that may collide chained together. */
function formBundles(): Records<ClothStep> {
  const cloths = world.cloths;
  const steps = scratchRecords<ClothStep>(cloths.idLimit);
  for (let id = 0; id < cloths.idLimit; id++) if (isActive(id)) steps.at(id).init(cloths.at(id));
  for (let id = 0; id < cloths.idLimit; id++) {
    if (!isActive(id)) continue;
    const pairs = cloths.at(id).pairs;
    for (let i = 0; i < pairs.length; i++) {
      const pair = pairs.at(i);
      if (pair.otherId < 0 && pair.isSolid) steps.at(id).join(steps.at(~pair.otherId));
    }
  }
  return steps;
}

/** Returns false if the bundle sleeps on. */
function prepareBundle(leader: ClothStep): bool {
  let isAwake = false;
  let substeps = 0;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    if (step.cloth.isAsleep && isStirred(step.cloth)) step.cloth.wake();
    if (!step.cloth.isAsleep) isAwake = true;
    substeps = max(substeps, substepsFor(step.cloth, world.dt, meetsDynamicBody(step.cloth)));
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

/** Whether something outside a sleeping cloth has moved or changed. */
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

function meetsDynamicBody(cloth: Cloth): bool {
  for (let i = 0; i < cloth.attachments.length; i++) if (cloth.attachments.at(i).body.isDynamic) return true;
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId >= 0 && pair.isSolid && pair.collider.body.isDynamic) return true;
  }
  return false;
}

/** Counts the cloths that hold each body, as of the last step, and gives each of them its part of the body's mass. */
function startCarriers(leaders: Values<ClothStep>, count: i32): void {
  // Index 0 stands for every body that is not awake.
  const holders = scratchValues<i32>(world.awakeBodies.length + 1);
  memory.fill(changetype<usize>(holders), 0, usize(world.awakeBodies.length + 1) * sizeof<i32>());
  for (let b = 0; b < count; b++) {
    for (let step: ClothStep | null = leaders.at(b); step; step = step.next) {
      for (let i = 0; i < step.carrierCount; i++) {
        const index = step.carriers.at(i).body.awakeIndex + 1;
        holders.set(index, holders.at(index) + i32(step.carriers.at(i).isHeld));
      }
    }
  }
  for (let b = 0; b < count; b++) {
    for (let step: ClothStep | null = leaders.at(b); step; step = step.next) {
      for (let i = 0; i < step.carrierCount; i++) {
        const carrier = step.carriers.at(i);
        carrier.sharers = holders.at(carrier.body.awakeIndex + 1) + i32(!carrier.isHeld);
        carrier.start(step.cloth.particles.origin, step.substeps);
      }
      shareTethers(step);
    }
  }
}
