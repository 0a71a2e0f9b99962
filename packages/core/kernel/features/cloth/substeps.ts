// The substeps of one island of cloths: small-step XPBD (Macklin et al. 2019), with one pass over the constraints in
// each.
import { addressOf, at } from "../../base/language";
import { blend } from "../../base/math/quat";
import { minf } from "../../base/math/scalar";
import { lerp } from "../../base/math/vec3";
import { Records } from "../../base/memory/arrays";
import { repayMasses, solveAttachments } from "./attachments";
import { ClothStep } from "./cloth-step";
import { collide } from "./collide";
import { followTheLeader } from "./follow-the-leader";
import { integrate } from "./forces";
import { measureAnchors } from "./losses";
import { integrateExactly, noteMomentum, restoreMomentum } from "./momentum";
import { copyVectors, farthestMove } from "./particles";
import { ClothPass, runClothPass } from "./passes";
import { findPinchPoint, solvePinchPoint } from "./pinch-points";
import { placePins } from "./pins";
import { isInflated, solvePressure } from "./pressure";
import { QuadPair } from "./self-collision";
import { confine } from "./spheres";
import { Springs } from "./springs";
import { noteBlows } from "./tearing";
import { solveTethers } from "./tethers";

/** A search for particles that may meet holds until the fastest has gone this many self-collision distances. */
const SEARCH_TRAVEL: f32 = 2;
/** Layers that are pressed together need several passes, or one is forced through the next. */
const MOST_PASSES = 3;

export function simulateClothIsland(leader: ClothStep): void {
  for (let step: ClothStep | null = leader; step; step = step.next) {
    copyVectors(step.cloth.particles.before, step.cloth.particles.positions);
  }
  for (let substep = 0, nextSearch = 0; substep < leader.substeps; substep++) {
    for (let step: ClothStep | null = leader; step; step = step.next) advance(step, substep);
    for (let step: ClothStep | null = leader; step; step = step.next) moveFreely(step);
    if (leader.selfCollisionPairs && substep == nextSearch) nextSearch += search(leader);
    for (let pass = 0; pass < MOST_PASSES; pass++) if (!solveSelfCollision(leader, pass > 0)) break;
    for (let step: ClothStep | null = leader; step; step = step.next) solveCollisions(step);
  }
  for (let step: ClothStep | null = leader; step; step = step.next) {
    refit(step);
    step.travel = farthestMove(step.cloth.particles, step.cloth.particles.before);
  }
}

/** Moves the frame and the bodies to the end of a substep. */
function advance(step: ClothStep, substep: i32): void {
  const cloth = step.cloth;
  step.substep = substep;
  step.tetherPush = 0;
  step.remaining = f32(step.substeps - 1 - substep) / f32(step.substeps);
  step.lastFrame = step.frame;
  const origin = cloth.particles.origin;
  step.frame.position = lerp(cloth.pose.position - origin, cloth.frame.pose.position - origin, step.remaining);
  step.frame.rotation = blend(cloth.frame.pose.rotation, cloth.pose.rotation, 1 - step.remaining);
  for (let i = 0; i < step.proxyCount; i++) step.proxies.at(i).advance();
  for (let i = 0; i < step.attachmentCount; i++) step.attachments.at(i).takeInSlack();
}

function moveFreely(step: ClothStep): void {
  const cloth = step.cloth;
  if (step.drive > 0 && step.isAnchored) followTheLeader(step);
  const keepsMomentum = isInflated(cloth) && !cloth.pinned.length;
  if (keepsMomentum) integrateExactly(step);
  else integrate(step);
  placePins(step);
  solveAttachments(step);
  if (step.isAnchored && step.obstacleCount) measureAnchors(step);
  // Tethers move attached particles and pull on their bodies, which other tethers then start from.
  if (step.attachmentCount) solveTethers(step, 0, cloth.particles.quadCount);
  else if (cloth.tethers.setCount) runClothPass(step, ClothPass.Tethers);
  if (keepsMomentum) noteMomentum(step);
  if (isInflated(cloth)) solvePressure(step);
  for (let i = 0; i < step.attachmentCount; i++) {
    step.attachments.at(i).unsolved = cloth.particles.positions.at(step.attachments.at(i).slot);
  }
  solveFabric(step);
  repayMasses(step);
  if (keepsMomentum) restoreMomentum(step);
}

function solveFabric(step: ClothStep): void {
  const cloth = step.cloth;
  // From the longest springs to the shortest, so that each level smooths what the one before it leaves.
  const half = cloth.fabric.halves.at(step.substep & 1);
  const fabric = cloth.fabric;
  if (fabric.longRange.at(1).acts) {
    runClothPass(step, ClothPass.Restrict);
    solveSprings(step, fabric.longRange.at(1));
    runClothPass(step, ClothPass.Prolong);
  }
  solveSprings(step, fabric.longRangeShear);
  solveSprings(step, fabric.longRange.at(0));
  if (cloth.bendStiffness > 0) runClothPass(step, ClothPass.Bends, addressOf(half.bend));
  solveSprings(step, half.shear);
  solveSprings(step, cloth.fabric.stretch);
  // A pass in one direction is not symmetric. That makes a shell, which its edges leave no way to fold, flutter and spin.
  if (cloth.fabric.isClosed && cloth.fabric.stretch.acts) {
    runClothPass(step, ClothPass.SpringsBackwards, addressOf(cloth.fabric.stretch));
  }
}

function solveSprings(step: ClothStep, springs: Springs): void {
  if (springs.acts) runClothPass(step, ClothPass.Springs, addressOf(springs));
}

function refit(step: ClothStep): void {
  runClothPass(step, ClothPass.Bounds);
  step.cloth.tree.fitBranches();
}

/** Returns whether another pass is called for. */
function solveSelfCollision(leader: ClothStep, again: bool): bool {
  let wasDeep = false;
  for (let pair = leader.selfCollisionPairs; pair; pair = pair.next) if (pair.solve(again)) wasDeep = true;
  return wasDeep;
}

/** The later a constraint comes, the better it holds. */
function solveCollisions(step: ClothStep): void {
  const particles = step.cloth.particles;
  particles.fillLastQuad(particles.positions);
  const mayPinch = step.cloth.adaptsVirtualParticles && step.obstacleCount > 1;
  if (mayPinch && step.substep == 0) {
    for (let i = 0; i < step.obstacleCount; i++) findPinchPoint(step, step.obstacles.at(i));
  }
  for (let i = 0; i < step.obstacleCount; i++) collide(step, step.obstacles.at(i));
  for (let i = 0; mayPinch && i < step.obstacleCount; i++) solvePinchPoint(step, step.obstacles.at(i));
  solveAttachments(step);
  confine(step, particles.positions);
  if (isFinite(step.cloth.tearStrain)) noteBlows(step);
}

/** Lists the quads that may meet, and returns for how many substeps the lists hold. */
function search(leader: ClothStep): i32 {
  let horizon = f32(leader.substeps - leader.substep);
  for (let step: ClothStep | null = leader; step; step = step.next) {
    const cloth = step.cloth;
    refit(step);
    horizon = minf(horizon, (cloth.selfCollisionDistance * SEARCH_TRAVEL) / (cloth.tree.longestStride + 1e-20));
  }
  const substeps = max(i32(horizon), 2);
  let used = 0;
  for (let pair = leader.selfCollisionPairs; pair; pair = pair.next) {
    const out = at<Records<QuadPair>>(addressOf(leader.nearQuads.at(used)));
    used += pair.search(substeps - 1, out, leader.nearQuadRoom - used);
  }
  if (used == leader.nearQuadRoom) leader.wasCrowded = true;
  return substeps;
}
