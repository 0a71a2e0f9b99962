// The two passes over contacts in each substep. Impulses act on B, and their opposites on A.
import { addressOf, temporary } from "../../base/language";
import { F4, abs4, clamp4, isLess, max4, min4, pick, reciprocalOrZero4, splat, where } from "../../base/math/lanes";
import { zero4 } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { isZero } from "../../base/math/vec3";
import { stackFree } from "../../base/memory/stack";
import { blowSpeed, maxPushOutSpeed } from "../../base/tolerances";
import { Extra } from "../../model/contact";
import { solver } from "../solver";
import { ContactBatch, NormalRow, contactSolver } from "./batch";
import { resistRolling, resistSliding, resistTwisting } from "./friction";
import { computeContactMasses } from "./masses";
import { stackNormalBlock } from "./normal-block";
import { PairVelocity, gatherPair } from "./pair-velocity";

/**
 * Normal impulses that also undo overlap, as a soft constraint. Across a gap s they only stop what would close it:
 *
 *   overlap:  λ' = max(0, massScale·(λ − m·vn) − m·max(biasRate·s, −maxPushOut))
 *   gap:      λ' = max(0, λ − m·(vn + s/h))
 */
export function solveContacts(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const batch = contactSolver.batches.at(i);
    if (batch.isIdle && anyCloses(batch)) computeContactMasses(batch);
    if (batch.isDirect || batch.isIdle) continue;
    const pair = gatherPair(batch);
    solveNormals(pair, batch, false);
    pair.scatter(batch);
  }
}

/** Whether a gap would close in this substep. */
function anyCloses(batch: ContactBatch): bool {
  const pair = gatherPair(batch);
  let nearest = zero4();
  for (let k = 0; k < i32(batch.pointCount); k++) {
    const row = batch.rows.at(k);
    nearest = min4(nearest, row.separation + pair.separatingSpeed(row) * splat(solver.h));
  }
  return !isZero(nearest);
}

/**
 * After the bodies have moved: takes away the velocity that only served to undo overlap, and applies friction.
 * Friction that answered to push-out would topple tall stacks.
 */
export function relaxContacts(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const batch = contactSolver.batches.at(i);
    followBodies(batch);
    if (batch.isDirect || batch.isIdle) continue;
    const pair = gatherPair(batch);
    solveNormals(pair, batch, true);
    let load = zero4();
    let twistLoad = zero4();
    for (let k = 0; k < i32(batch.pointCount); k++) {
      const row = batch.rows.at(k);
      row.totalImpulse += row.impulse;
      load += row.impulse;
      twistLoad += row.impulse * row.lever;
    }
    if (batch.pointCount > 1) resistTwisting(pair, batch, twistLoad);
    if (batch.extras & Extra.Rolling) resistRolling(pair, batch, load);
    resistSliding(pair, batch, load, batch.friction.impulse);
    pair.scatter(batch);
  }
}

/** Separation is linear in the motion since the step began, s = s₀ + J·Δx, so a ball that rolls stays in touch. */
function followBodies(batch: ContactBatch): void {
  const movedA = batch.a.displacement();
  const movedB = batch.b.displacement();
  const parted = movedB.xyz.sub(movedA.xyz).dot(batch.normal);
  const turnA = batch.a.turn();
  const turnB = batch.b.turn();
  let nearest = splat(HUGE);
  for (let k = 0; k < i32(batch.pointCount); k++) {
    const row = batch.rows.at(k);
    row.separation = row.initialSeparation + parted + (row.armB.dot(turnB) - row.armA.dot(turnA));
    nearest = min4(nearest, row.separation);
  }
  const inertiaChange = max4(movedA.w, movedB.w);
  if (!v128.any_true(batch.isIdle ? isLess(nearest, batch.touchDistance) : inertiaChange)) return;
  batch.friction.staleness += inertiaChange;
  computeContactMasses(batch);
}

/** The terms of one point's law in one pass. */
@value
export class NormalLaw {
  bias!: F4;
  massScale!: F4;
  maxImpulse!: F4;
}

/** While relaxing, a point that has yet to touch is not slowed any more: the next substep gets the whole impact. */
export function normalLaw(batch: ContactBatch, row: NormalRow, relaxing: bool): NormalLaw {
  const law = temporary<NormalLaw>();
  const isGap = isLess(zero4(), row.separation);
  if (relaxing) {
    law.bias = where(isGap, row.separation * splat(solver.inverseH));
    law.massScale = splat(1);
    law.maxImpulse = pick(isLess(batch.touchDistance, row.separation), row.impulse, batch.maxImpulse);
  } else {
    law.bias = max4(row.separation * pick(isGap, splat(solver.inverseH), batch.biasRate), splat(-maxPushOutSpeed()));
    law.massScale = pick(isGap, splat(1), batch.massScale);
    law.maxImpulse = batch.maxImpulse;
  }
  return law;
}

/** The points take turns. That is enough at rest, but under a blow it leaves a spin, so they are then solved together. */
function solveNormals(pair: PairVelocity, batch: ContactBatch, relaxing: bool): void {
  let greatestChange = zero4();
  for (let k = 0; k < i32(batch.pointCount); k++) {
    const row = batch.rows.at(k);
    const law = normalLaw(batch, row, relaxing);
    const wanted =
      law.massScale * row.impulse - row.mass * law.bias - law.massScale * row.mass * pair.separatingSpeed(row);
    const impulse = clamp4(wanted, zero4(), law.maxImpulse);
    greatestChange = max4(greatestChange, abs4(impulse - row.impulse));
    pair.push(row, impulse - row.impulse);
    row.impulse = impulse;
  }
  if (batch.pointCount > 1 && v128.any_true(isLess(splat(blowSpeed()), greatestChange * batch.linearResponse))) {
    const block = stackNormalBlock();
    for (let k = 0; k < i32(batch.pointCount); k++) {
      const row = batch.rows.at(k);
      const law = normalLaw(batch, row, relaxing);
      const compliance = (splat(1) / law.massScale - splat(1)) * reciprocalOrZero4(row.mass);
      const rate = pair.separatingSpeed(row) + law.bias / law.massScale + compliance * row.impulse;
      block.points.at(k).set(row.impulse, rate, compliance, where(isLess(zero4(), row.mass), law.maxImpulse));
    }
    block.solve(batch);
    for (let k = 0; k < i32(batch.pointCount); k++) {
      const row = batch.rows.at(k);
      pair.push(row, block.points.at(k).impulse - row.impulse);
      row.impulse = block.points.at(k).impulse;
    }
    stackFree(addressOf(block));
  }
  pair.settle(batch);
}
