// Cloth's two parts in a step: finding pairs before the bodies move, and moving after they have.
import { sizeOf, transientRoot } from "../../base/language";
import { maxf, minf } from "../../base/math/scalar";
import { isZero, scale } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { scratchRecord, scratchRecords, scratchValues, scratchZeros } from "../../base/memory/scratch";
import { Stage } from "../../base/stage";
import { parallelFor } from "../../base/thread-pool";
import { world } from "../../base/world";
import { broadPhase } from "../../collision/broad-phase";
import { Body } from "../../model/body";
import { awakeBodies, bodies } from "../../model/model";
import { startAttachments } from "./attachments";
import { BodyProxy } from "./body-proxy";
import { Cloth, clothLists, cloths } from "./cloth";
import { ClothStep } from "./cloth-step";
import { listStirredCloths, sortListedCloths, tryDormancy } from "./dormant";
import { finishClothIsland, stillTravel } from "./finish";
import { candidateMemory, pathOf, reserveCandidates } from "./list-obstacles";
import { substepsFor } from "./material";
import { PairSearch } from "./pair-search";
import { updatePairs } from "./pairs";
import { divideStep, prepareStep, settleCloth, sizeOfMove } from "./prepare";
import { QuadPair, SelfCollisionPair } from "./self-collision";
import { simulateClothIsland } from "./substeps";

/** Room for the pairs of quads that may meet, for each quad. */
const NEAR_QUADS = 128;

@record
class ClothStage {
  /** The first cloth of each island that is awake, and is left to one thread. */
  islands!: Values<ClothStep>;
  proxyPlaces!: Values<i32>;
}

const clothStage: ClothStage = transientRoot<ClothStage>();

/** Adds to the pairs that await the filter shader. */
export function findClothPairs(): void {
  if (!cloths.count) return;
  broadPhase.refresh();
  const listed = clothLists.listed;
  for (let i = 0; i < listed.length; i++) {
    const cloth = cloths.at(listed.at(i));
    if (cloth.isFaulty) continue;
    if (cloth.isAsleep) tryDormancy(cloth);
    else settleCloth(cloth);
  }
  listStirredCloths();
  sortListedCloths();
  const search = scratchRecord<PairSearch>();
  search.init();
  for (let i = 0; i < listed.length; i++)
    if (!cloths.at(listed.at(i)).isFaulty) updatePairs(cloths.at(listed.at(i)), search);
}

export function moveCloths(): void {
  if (!cloths.count) return;
  candidateMemory.bytes = 0;
  const steps = formClothIslands();
  const leaders = scratchValues<ClothStep>(cloths.count);
  let count = 0;
  for (let i = 0; i < clothLists.listed.length; i++) {
    const step = steps.at(clothLists.listed.at(i));
    if (step && step.leader == step && prepareClothIsland(step)) leaders.set(count++, step);
  }
  startProxies(leaders, count);
  clothStage.islands = scratchValues<ClothStep>(count);
  let smallCount = 0;
  for (let i = 0; i < count; i++) {
    if (shareThreads(leaders.at(i))) simulateClothIsland(leaders.at(i));
    else clothStage.islands.set(smallCount++, leaders.at(i));
  }
  parallelFor(Stage.Cloth, 0, smallCount, 1);
  for (let i = 0; i < count; i++) finishClothIsland(leaders.at(i));
}

/** Returns whether an island has a cloth that is large enough to keep several threads busy. */
function shareThreads(leader: ClothStep): bool {
  let shares = false;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    step.sharesThreads = step.cloth.fabric.parts.count > 2;
    if (step.sharesThreads) shares = true;
  }
  return shares;
}

export function simulateClothIslands(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) simulateClothIsland(clothStage.islands.at(i));
}

/** Returns a step for each id, chained into islands. A cloth that sleeps alone and undisturbed gets none. */
function formClothIslands(): Values<ClothStep | null> {
  const steps = scratchZeros<ClothStep | null>(cloths.idLimit);
  const movers = scratchZeros<ClothStep | null>(awakeBodies.length);
  clothStage.proxyPlaces = scratchValues<i32>(bodies.idLimit);
  for (let k = 0; k < clothLists.listed.length; k++) {
    const id = clothLists.listed.at(k);
    const cloth = cloths.at(id);
    if (cloth.isFaulty) continue;
    if (!cloth.isAsleep || isDisturbed(cloth)) stepOf(steps, id);
    for (let i = 0; i < cloth.attachments.length; i++) {
      const body = cloth.attachments.at(i).body;
      if (body.isAwakeDynamic) joinThrough(body, stepOf(steps, id), movers);
    }
    for (let i = 0; i < cloth.pairs.length; i++) {
      const pair = cloth.pairs.at(i);
      if (!pair.isSolid) continue;
      if (pair.otherId < 0) stepOf(steps, id).join(stepOf(steps, ~pair.otherId));
      else if (pair.collider.body.isAwakeDynamic) joinThrough(pair.collider.body, stepOf(steps, id), movers);
    }
  }
  return steps;
}

function stepOf(steps: Values<ClothStep | null>, id: i32): ClothStep {
  if (steps.at(id)) return steps.at(id)!;
  const step = scratchRecord<ClothStep>();
  step.cloth = cloths.at(id);
  step.leader = step;
  step.proxyPlaces = clothStage.proxyPlaces;
  steps.set(id, step);
  return step;
}

function joinThrough(body: Body, step: ClothStep, movers: Values<ClothStep | null>): void {
  const first = movers.at(body.awakeIndex);
  if (first) first.join(step);
  else movers.set(body.awakeIndex, step);
}

/** Returns false if the island sleeps on. */
function prepareClothIsland(leader: ClothStep): bool {
  let isAwake = false;
  let substeps = 0;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    step.isDisturbed = isDisturbed(step.cloth);
    if (!step.cloth.isAsleep || step.isDisturbed) isAwake = true;
  }
  if (!isAwake) return false;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    if (step.cloth.isAsleep && step.isDisturbed) step.cloth.wake();
    if (!step.cloth.isSettled) settleCloth(step.cloth);
    step.cloth.isSettled = false;
    substeps = max(substeps, substepsFor(step.cloth, world.dt, loadOn(step.cloth)));
  }

  let room = 0;
  for (let step: ClothStep | null = leader; step; step = step.next) {
    const cloth = step.cloth;
    room += cloth.particles.quadCount * NEAR_QUADS;
    cloth.isAsleep = cloth.hasSearched = false;
    divideStep(step, substeps);
    prepareStep(step);
    if (cloth.selfCollision) addSelfCollisionPair(leader, cloth, cloth);
    for (let i = 0; i < cloth.pairs.length; i++) {
      const other = cloth.pairs.at(i).otherCloth;
      if (other && cloth.pairs.at(i).isSolid) addSelfCollisionPair(leader, cloth, other);
    }
  }
  if (!leader.selfCollisionPairs) return true;
  while (room && !reserveCandidates(u64(room) * sizeOf<QuadPair>())) room >>= 1;
  leader.nearQuads = scratchRecords<QuadPair>(room);
  leader.nearQuadRoom = room;
  return true;
}

function addSelfCollisionPair(leader: ClothStep, a: Cloth, b: Cloth): void {
  const pair = scratchRecord<SelfCollisionPair>();
  pair.a = a;
  pair.b = b;
  pair.next = leader.selfCollisionPairs;
  leader.selfCollisionPairs = pair;
}

/** Whether something outside a cloth has moved or changed. */
function isDisturbed(cloth: Cloth): bool {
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

/**
 * From 0 to 1: how far it may have to bear a dynamic body, or the blow of any that passes two cells in a step.
 * A body counts for less the farther it stays from the cloth, and for nothing past a cell.
 */
function loadOn(cloth: Cloth): f32 {
  const frameTravel = cloth.pose.position - cloth.frame.pose.position;
  let load: f32 = 0;
  for (let i = 0; i < cloth.attachments.length; i++) if (cloth.attachments.at(i).body.isDynamic) return 1;
  for (let i = 0; i < cloth.pairs.length && load < 1; i++) {
    const pair = cloth.pairs.at(i);
    if (pair.otherId < 0 || !pair.isSolid) continue;
    const body = pair.collider.body;
    const passing = body.isAwake ? sizeOfMove(body.travel - frameTravel) : cloth.anchorTravel;
    const blow = minf(passing / cloth.spacing - 1, 1);
    const own = body.isDynamic ? f32(1) : blow;
    if (own <= load) continue;
    const path = pathOf(cloth, pair.collider).inflated(
      cloth.thickness + (cloth.tree.longestStride * world.dt) / cloth.h,
    );
    const distance: f32 = pair.touches ? 0 : cloth.tree.distanceTo(path.lower, path.upper, cloth.spacing);
    load = maxf(load, own * (1 - distance / cloth.spacing));
  }
  return load;
}

/** Starts each proxy, and links those that stand for the same body. */
function startProxies(leaders: Values<ClothStep>, count: i32): void {
  const firsts = scratchZeros<BodyProxy | null>(awakeBodies.length);
  for (let b = 0; b < count; b++) {
    for (let step: ClothStep | null = leaders.at(b); step; step = step.next) {
      for (let i = 0; i < step.proxyCount; i++) {
        const proxy = step.proxies.at(i);
        proxy.start(step.cloth.particles.origin, scale(step.frameVelocity, step.h), step.substeps);
        if (!proxy.isSolid || !proxy.body.isAwakeDynamic) continue;
        const first = firsts.at(proxy.body.awakeIndex);
        if (first) proxy.follow(first);
        else firsts.set(proxy.body.awakeIndex, proxy);
      }
    }
    for (let step: ClothStep | null = leaders.at(b); step; step = step.next) startAttachments(step);
  }
}
