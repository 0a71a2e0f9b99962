// The substeps of one bundle of cloths: small-step XPBD (Macklin et al. 2019), with one pass over the constraints in each.
import { abs4, max4, zero4 } from "../math/lanes";
import { blend } from "../math/quat";
import { lesser } from "../math/scalar";
import { allFinite, largestOf, lerp } from "../math/vec3";
import { solveGrips, tetherBodies } from "./attachments";
import { releaseBraces } from "./braces";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { collide } from "./collide";
import { integrate } from "./forces";
import { solveLeashes } from "./leashes";
import { copyVectors, quadsOf } from "./particles";
import { placePins } from "./pins";
import { confine } from "./spheres";
import { solveTethers } from "./tethers";

/** A search for particles that may meet holds until the fastest has gone this many self-collision distances. */
const SEARCH_TRAVEL: f32 = 2;
/** Layers that are pressed together need several passes, or one is forced through the next. */
const MOST_PASSES = 3;

export function simulateBundle(leader: ClothStep): void {
  for (let step: ClothStep | null = leader; step; step = step.next) {
    copyVectors(step.cloth.particles.before, step.cloth.particles.positions);
  }
  for (let substep = 0, nextSearch = 0; substep < leader.substeps; substep++) {
    for (let step: ClothStep | null = leader; step; step = step.next) advance(step, substep);
    for (let step: ClothStep | null = leader; step; step = step.next) moveFreely(step);
    if (leader.encounters && substep == nextSearch) nextSearch += search(leader);
    for (let pass = 0; pass < MOST_PASSES; pass++) if (!keepApart(leader)) break;
    for (let step: ClothStep | null = leader; step; step = step.next) meetTheWorld(step);
  }
  for (let step: ClothStep | null = leader; step; step = step.next) {
    step.cloth.tree.refit(step.cloth.particles);
    measureTravel(step);
  }
}

/** Moves the frame and the bodies to the end of a substep. */
function advance(step: ClothStep, substep: i32): void {
  const cloth = step.cloth;
  step.substep = substep;
  step.remaining = f32(step.substeps - 1 - substep) / f32(step.substeps);
  step.lastFrame = step.frame;
  const origin = cloth.particles.origin;
  step.frame.position = lerp(cloth.pose.position - origin, cloth.frame.position - origin, step.remaining);
  step.frame.rotation = blend(cloth.frame.rotation, cloth.pose.rotation, 1 - step.remaining);
  for (let i = 0; i < step.carrierCount; i++) step.carriers.at(i).advance();
  for (let i = 0; i < cloth.attachments.length; i++) step.grips.at(i).takeInSlack();
}

function moveFreely(step: ClothStep): void {
  const cloth = step.cloth;
  if (step.isDriven && step.isAnchored) solveLeashes(cloth);
  integrate(step);
  placePins(step);
  tetherBodies(step);
  solveGrips(step);
  solveTethers(step);
  solveLevels(cloth);
  const half = cloth.halves.at(step.substep & 1);
  if (cloth.needsThreads) half.threads.solve(false);
  if (cloth.bendStiffness > 0) half.bend.solve();
  if (cloth.shearStiffness > 0) half.shear.solve(true);
  cloth.stretch.solve(true);
}

/** From coarse to fine, so that each level smooths the steps that the one above leaves between its patches. */
function solveLevels(cloth: Cloth): void {
  for (let level = 0; level < cloth.levelsNeeded; level++) cloth.levels.at(level).gather(cloth.membersOf(level));
  for (let level = cloth.levelsNeeded - 1; level >= 0; level--) {
    cloth.levels.at(level).springs.solve(false);
    cloth.levels.at(level).scatter(cloth.membersOf(level));
  }
}

/** Returns whether another pass is called for. */
function keepApart(leader: ClothStep): bool {
  let wasDeep = false;
  for (let encounter = leader.encounters; encounter; encounter = encounter.next) if (encounter.solve()) wasDeep = true;
  return wasDeep;
}

/** The later a constraint comes, the better it holds. */
function meetTheWorld(step: ClothStep): void {
  const particles = step.cloth.particles;
  if (step.cloth.selfCollision) releaseBraces(particles);
  particles.fillLastQuad(particles.positions);
  for (let i = 0; i < step.obstacleCount; i++) collide(step, step.obstacles.at(i));
  solveGrips(step);
  confine(step, particles.positions);
}

/** Lists the quads that may meet, and returns for how many substeps the lists hold. */
function search(leader: ClothStep): i32 {
  let horizon = f32(leader.substeps - leader.substep);
  for (let step: ClothStep | null = leader; step; step = step.next) {
    const cloth = step.cloth;
    cloth.tree.refit(cloth.particles);
    cloth.nearQuads.clear();
    horizon = lesser(horizon, (cloth.selfCollisionDistance * SEARCH_TRAVEL) / (cloth.tree.longestStride + 1e-20));
  }
  const substeps = max(i32(horizon), 2);
  for (let encounter = leader.encounters; encounter; encounter = encounter.next) encounter.search(substeps - 1);
  return substeps;
}

function measureTravel(step: ClothStep): void {
  const particles = step.cloth.particles;
  const positions = quadsOf(particles.positions);
  const before = quadsOf(particles.before);
  let farthest = zero4();
  let sum = zero4();
  for (let i = 0, count = particles.quadCount; i < count; i++) {
    const a = abs4(positions.at(i).a - before.at(i).a);
    const b = abs4(positions.at(i).b - before.at(i).b);
    const c = abs4(positions.at(i).c - before.at(i).c);
    const d = abs4(positions.at(i).d - before.at(i).d);
    farthest = max4(farthest, max4(max4(a, b), max4(c, d)));
    sum += a + b + (c + d);
  }
  step.travel = allFinite(sum * sum) ? largestOf(farthest) : f32.NaN;
}
