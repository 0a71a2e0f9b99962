// After the last substep: what the manifolds keep for the next step and for reports.
import { F4, isLess, maskBits, max4, min4, reciprocalOrZero4, splat, sqrt4, zero4 } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { transpose, unpack } from "../../base/math/wide";
import { recordsFrom } from "../../base/memory/arrays";
import { sleepSpeed } from "../../base/tolerances";
import { awakeContactOf } from "../../model/awake-contact";
import { Extra } from "../../model/contact";
import { ManifoldResult } from "../../model/manifold";
import { keepAwake } from "../../model/wake";
import { solver } from "../solver";
import { stepHistory } from "../step-history";
import { ContactBatch, contactSolver } from "./batch";

/** Of the speed of a moving surface, or of sleep if that is less. It is well above the jitter of a stalled body. */
const STALLED_SHARE: f32 = 0.04;

/** While the batches are still in the cache: measures their errors, and sets their results aside for `storeContacts`. */
export function finishContacts(begin: i32, end: i32): void {
  const toForce = splat(1 / stepHistory.h);
  for (let i = begin; i < end; i++) {
    const batch = contactSolver.batches.at(i);
    const friction = batch.friction;
    const rows = batch.rows;
    const count = batch.pointCount;
    contactSolver.errors.set(i, batch.isIdle ? zero4() : errorOf(batch));
    const forces = transpose(
      rows.at(0).impulse * toForce,
      count > 1 ? rows.at(1).impulse * toForce : zero4(),
      count > 2 ? rows.at(2).impulse * toForce : zero4(),
      count > 3 ? rows.at(3).impulse * toForce : zero4(),
    );
    const impulses = transpose(
      rows.at(0).totalImpulse,
      count > 1 ? rows.at(1).totalImpulse : zero4(),
      count > 2 ? rows.at(2).totalImpulse : zero4(),
      count > 3 ? rows.at(3).totalImpulse : zero4(),
    );
    const separations = transpose(
      rows.at(0).separation,
      count > 1 ? rows.at(1).separation : splat(HUGE),
      count > 2 ? rows.at(2).separation : splat(HUGE),
      count > 3 ? rows.at(3).separation : splat(HUGE),
    );
    const sliding = friction.tangent.scale(friction.impulse.u).add(friction.bitangent.scale(friction.impulse.v));
    const frictions = unpack(sliding.scale(toForce), friction.twistImpulse * toForce);
    const results = recordsFrom<ManifoldResult>(contactSolver.results.at(4 * i));
    results.at(0).set(forces.x, separations.x, frictions.x, impulses.x);
    results.at(1).set(forces.y, separations.y, frictions.y, impulses.y);
    results.at(2).set(forces.z, separations.z, frictions.z, impulses.z);
    results.at(3).set(forces.w, separations.w, frictions.w, impulses.w);
  }
}

export function storeContacts(begin: i32, end: i32): void {
  const toForce = splat(1 / stepHistory.h);
  const kept = splat(stepHistory.keptShare);
  for (let i = 4 * begin; i < 4 * end; i++) {
    const manifold = contactSolver.slots.at(i).manifold;
    if (!manifold) continue;
    const result = contactSolver.results.at(i);
    const forces = result.forces + manifold.forces * kept;
    manifold.set(forces, result.separations, result.friction + manifold.friction * kept, result.impulses);
  }
  for (let i = begin; i < end && contactSolver.extras & ~Extra.Bounce; i++) {
    const batch = contactSolver.batches.at(i);
    if (batch.extras & Extra.Rolling) storeRolling(batch, toForce, kept);
    if (batch.extras & Extra.Modified) keepConveyedAwake(batch);
    const anyEnding = (batch.extras & Extra.Watched) != 0 && markEndingTouches(batch, i);
    if (batch.extras & Extra.Totals || anyEnding) storeFrictionImpulses(batch);
  }
}

/** Tells the reports of the steady touches that are no longer sure to go on. Returns whether there are any. */
function markEndingTouches(batch: ContactBatch, index: i32): bool {
  let any: bool = false;
  for (let lane = 0; lane < i32(batch.laneCount); lane++) {
    const manifold = batch.manifolds.at(lane);
    const isWatched = (contactSolver.slots.at(4 * index + lane).extras & Extra.Watched) != 0;
    if (isWatched && manifold.leastSeparation > manifold.slop)
      awakeContactOf(manifold.contact).mayHaveEnded = any = true;
  }
  return any;
}

function storeRolling(batch: ContactBatch, toForce: F4, kept: F4): void {
  const torques = unpack(batch.extra.rollingImpulse.scale(toForce), zero4());
  for (let lane = 0; lane < i32(batch.laneCount); lane++) {
    const manifold = batch.manifolds.at(lane);
    manifold.rollingTorque = torques.component(lane) + manifold.rollingTorque * kept;
  }
}

function storeFrictionImpulses(batch: ContactBatch): void {
  const friction = batch.friction;

  const sliding = unpack(
    friction.tangent.scale(friction.total.u).add(friction.bitangent.scale(friction.total.v)),
    zero4(),
  );
  for (let lane = 0; lane < i32(batch.laneCount); lane++) {
    batch.manifolds.at(lane).frictionImpulse = sliding.component(lane);
  }
}

/** A moving surface may be slower than the speed of sleep. What keeps up with a share of that is not stalled. */
function keepConveyedAwake(batch: ContactBatch): void {
  const friction = batch.friction;
  const a = batch.a.gather();
  const b = batch.b.gather();
  const velocity = b.linear.sub(a.linear);
  const target = friction.tangent.scale(batch.extra.targetU).add(friction.bitangent.scale(batch.extra.targetV));
  const speed = sqrt4(target.dot(target));
  const least = min4(speed, splat(sleepSpeed())) * splat(STALLED_SHARE);
  const lanes = maskBits(isLess(least * speed, velocity.dot(target)));
  for (let lane = 0; lane < i32(batch.laneCount); lane++) {
    if (lanes & (1 << lane)) keepAwake(batch.manifolds.at(lane).contact);
  }
}

/** The deepest overlap that the soft law accounts for. In a direct batch, what that law would give under its load. */
function errorOf(batch: ContactBatch): F4 {
  const compliance = (splat(1) - batch.massScale) / batch.biasRate;
  let error = zero4();
  for (let k = 0; k < i32(batch.pointCount); k++) {
    const row = batch.rows.at(k);
    const load = max4(row.impulse, row.totalImpulse * splat(1 / f32(solver.substeps)));
    const sag = load * compliance * reciprocalOrZero4(row.mass);
    error = max4(error, batch.isDirect ? sag : min4(sag, -row.separation));
  }
  return error * batch.errorScale;
}
