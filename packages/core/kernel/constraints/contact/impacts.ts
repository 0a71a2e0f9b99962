// Restitution. Before a substep is solved, each contact that would close in it bounces on its own, as if nothing else
// touched its bodies. The rounds repeat until none is left, so a blow passes from body to body, as in Newton's cradle.
//
// A bounce is (1 + e) times the impulse that would stop the approach (Poisson's law). It returns e² of the energy that
// stopping takes, so no sequence of bounces can add any.
import { addressOf, temporary } from "../../base/language";
import { F4, Mask, both, either, isLess, maskBits, max4, min4, reciprocalOrZero4, splat } from "../../base/math/lanes";
import { where, zero4 } from "../../base/math/lanes";
import { HUGE, maxf } from "../../base/math/scalar";
import { zeroV3 } from "../../base/math/wide";
import { stackFree } from "../../base/memory/stack";
import { sleepSpeed } from "../../base/tolerances";
import { world } from "../../base/world";
import { Extra } from "../../model/contact";
import { regions } from "../regions";
import { solver } from "../solver";
import { ContactBatch, NormalRow, Tangential, contactSolver } from "./batch";
import { resistSliding } from "./friction";
import { computeContactMasses } from "./masses";
import { stackNormalBlock } from "./normal-block";
import { pairOf } from "./pair-velocity";

/** Substeps. Other constraints may add a little speed, and a contact that closed unforeseen would not bounce. */
const FORESEEN: f32 = 1.1;

/** A blow passes at least one contact in each round. What is left after the last is stopped without a bounce. */
export const MAX_BOUNCE_ROUNDS: i32 = 32;

/** Rounds count from 1 through the step, with `MAX_BOUNCE_ROUNDS` set aside for each substep. */
export function bounceContacts(begin: i32, end: i32, round: i32): void {
  const isFirst = round % MAX_BOUNCE_ROUNDS == 1;
  for (let i = begin; i < end; i++) {
    const batch = contactSolver.batches.at(i);
    if (!(batch.extras & Extra.Bounce)) continue;
    if (isFirst || max(batch.a.lastBounceRound, batch.b.lastBounceRound) >= round - 1) bounce(batch, round);
  }
}

function bounce(batch: ContactBatch, round: i32): void {
  const count: i32 = batch.pointCount;
  // The warm start is only a guess, which the solver may take back. A bounce off it would add energy.
  const pair = pairOf(batch, batch.a.gatherFree(), batch.b.gatherFree());
  // Forces act evenly over the substep, so only half of what they add comes before the bounce.
  const unspent = batch.b.linearKick().sub(batch.a.linearKick()).dot(batch.normal) * splat(0.5);
  let isHit = zero4();
  let gap = splat(HUGE);
  for (let k = 0; k < count; k++) {
    const row = batch.rows.at(k);
    const speed = pair.separatingSpeed(row);
    isHit = either(isHit, both(closes(batch, row, speed), isLess(speed - unspent, splat(-bounceThreshold()))));
    gap = min4(gap, row.separation);
  }
  const restitution = batch.extra.restitution;
  isHit = both(isHit, isLess(zero4(), restitution));
  if (!v128.any_true(isHit)) return;

  if (batch.isIdle) computeContactMasses(batch);
  const block = stackNormalBlock();
  const gain = splat(1) + restitution;
  const allowed = batch.maxImpulse * splat(f32(solver.substeps));
  for (let k = 0; k < count; k++) {
    const row = batch.rows.at(k);
    const speed = pair.separatingSpeed(row);
    const takesPart = both(both(isHit, closes(batch, row, speed)), isLess(zero4(), row.mass));
    const most = where(takesPart, max4(allowed - row.totalImpulse, zero4()) / gain);
    block.points.at(k).set(zero4(), speed - unspent, zero4(), most);
  }
  block.solve(batch);
  // A spin that is left grows into a tilt during the flight, and a thin body then lands on its edge.
  if (count > 1) block.refine(count);
  for (let k = 0; k < count; k++) {
    const impulse = block.points.at(k).impulse * gain;
    pair.push(batch.rows.at(k), impulse);
    batch.rows.at(k).totalImpulse += impulse;
  }
  stackFree(addressOf(block));
  isHit = isLess(zero4(), pair.pushed);
  if (!v128.any_true(isHit)) return;
  pair.settle(batch);
  const friction = temporary<Tangential>();
  friction.u = friction.v = zero4();
  resistSliding(pair, batch, pair.pushed, friction);

  // The bodies turn back while a gap is left. Closing 1 − e² of it gives the height that a bounce at the surface would.
  const closed = where(isHit, max4(gap, zero4()) * (splat(1) - restitution * restitution));
  for (let k = 0; k < count; k++) batch.rows.at(k).separation -= closed;
  const shift = batch.normal.scale(closed * reciprocalOrZero4(batch.linearResponse));
  batch.a.scatterFree(maskBits(isHit), round, pair.a, batch.inverseMassA.mul(shift));
  batch.b.scatterFree(maskBits(isHit), round, pair.b, zeroV3().sub(batch.inverseMassB.mul(shift)));
  const contact = batch.manifolds.at(0).contact;
  regions.hasBounced.set(regions.of(contact.bodyA.isAwakeDynamic ? contact.bodyA : contact.bodyB), true);
}

function closes(batch: ContactBatch, row: NormalRow, speed: F4): Mask {
  return isLess(max4(row.separation, zero4()) + speed * splat(solver.h * FORESEEN), batch.touchDistance);
}

/** Even with no threshold, a body must come to rest. */
function bounceThreshold(): f32 {
  return maxf(world.bounceThreshold, sleepSpeed());
}
