// A manifold's rows in a direct system: one for each point, two for sliding, one for twisting and three for rolling.
import { getLane, setLane } from "../../base/language";
import { axisToward } from "../../base/math/axes";
import { isAtMost, isInLane, isLess, laneOf, min4, where, zero4 } from "../../base/math/lanes";
import { HUGE, maxOf } from "../../base/math/scalar";
import { cross, isZero } from "../../base/math/vec3";
import { loadLane, storeLane } from "../../base/math/wide";
import { recordsFrom } from "../../base/memory/arrays";
import { Extra } from "../../model/contact";
import { ContactBatch } from "../contact/batch";
import { normalLaw } from "../contact/solve";
import { DirectConstraint } from "./constraint";
import { projectFriction } from "./friction";
import { DirectRow } from "./row";
import { Stiffness } from "./stiffness";

export function countContactRows(batch: ContactBatch): i32 {
  return batch.pointCount + 2 + i32(batch.pointCount > 1) + (batch.extras & Extra.Rolling ? 3 : 0);
}

/** The Jacobians, which stand for the whole step, and the last step's impulses. */
export function loadContactRows(constraint: DirectConstraint, batch: ContactBatch, hard: Stiffness): void {
  const lane = constraint.lane;
  const friction = batch.friction;
  const normal = loadLane(batch.normal, lane);
  const linear = hard.linear * hard.stopFactor;
  const angular = hard.angular * hard.stopFactor;
  let count = 0;
  for (; count < i32(batch.pointCount); count++) {
    const point = batch.rows.at(count);
    constraint.setJacobian(constraint.rows.at(count), normal, loadLane(point.armA, lane), loadLane(point.armB, lane));
    constraint.rows.at(count).isHard = true;
    constraint.rows.at(count).setStiffness(linear, getLane(point.mass, lane));
    constraint.rows.at(count).impulse = f64(getLane(point.impulse, lane));
  }
  for (let k = 0; k < 2; k++) {
    const row = constraint.rows.at(count++);
    const tangent = loadLane(k ? friction.bitangent : friction.tangent, lane);
    const armA = cross(loadLane(friction.anchorA, lane), tangent);
    constraint.setJacobian(row, tangent, armA, cross(loadLane(friction.anchorB, lane), tangent));
    if (batch.extras & Extra.Modified) row.offset -= laneOf(k ? batch.extra.targetV : batch.extra.targetU, lane);
    startFriction(row, linear, laneOf(k ? friction.impulse.v : friction.impulse.u, lane));
  }
  if (batch.pointCount > 1) {
    constraint.setJacobian(constraint.rows.at(count), zero4(), normal, normal);
    startFriction(constraint.rows.at(count++), angular, getLane(friction.twistImpulse, lane));
  }
  for (let k = 0; count < constraint.rowCount; k++) {
    const axis = axisToward(k, zero4());
    constraint.setJacobian(constraint.rows.at(count), zero4(), axis, axis);
    startFriction(constraint.rows.at(count++), angular, laneOf(loadLane(batch.extra.rollingImpulse, lane), k));
  }
}

function startFriction(row: DirectRow, stiffness: f32, impulse: f32): void {
  row.setStiffness(stiffness, 0);
  row.impulse = f64(impulse);
}

/** The speed at which it would undo its overlap (m/s). */
export function partingSpeedOf(batch: ContactBatch, lane: i32): f32 {
  let bias = zero4();
  for (let k = 0; k < i32(batch.pointCount); k++) bias = min4(bias, normalLaw(batch, batch.rows.at(k), false).bias);
  return -laneOf(bias / batch.massScale, lane);
}

/** The sum of its normal impulses. */
export function loadOf(constraint: DirectConstraint, batch: ContactBatch): f64 {
  let load: f64 = 0;
  for (let k = 0; k < i32(batch.pointCount); k++) load += constraint.rows.at(k).impulse;
  return load;
}

/** Overlaps are undone at a `share` of the usual speed. */
export function boundContactRows(constraint: DirectConstraint, batch: ContactBatch, relaxing: bool, share: f32): void {
  const lane = constraint.lane;
  for (let k = 0; k < i32(batch.pointCount); k++) {
    const point = batch.rows.at(k);
    const law = normalLaw(batch, point, relaxing);
    const row = constraint.rows.at(k);
    row.setImpulses(0, laneOf(where(isLess(zero4(), point.mass), law.maxImpulse), lane));
    const rate = -laneOf(law.bias / law.massScale, lane);
    row.setRates(rate > 0 ? rate * share : rate, HUGE, relaxing);
  }
}

/** A point that touches is taken to push, so that a new stack is solved at once, and not a layer at a time. */
export function guessContactRows(constraint: DirectConstraint, batch: ContactBatch, smoothing: f64): void {
  const isNew = isZero(batch.manifolds.at(constraint.lane).forces);
  for (let k = 0; k < i32(batch.pointCount); k++) {
    const row = constraint.rows.at(k);
    row.guess(smoothing);
    if (!isNew || !isInLane(isAtMost(batch.rows.at(k).separation, batch.touchDistance), constraint.lane)) continue;
    row.isActive = true;
    row.nextPenalty = row.stiffness;
  }
  projectFrictions(constraint, batch, 1);
}

/** As `DirectRow.project`. Each point is taken to bear all of the manifold's load. */
export function projectContactRows(
  constraint: DirectConstraint,
  batch: ContactBatch,
  smoothing: f64,
  massPerImpulse: f64,
): f64 {
  const rows = constraint.rows;
  const borneMass = loadOf(constraint, batch) * massPerImpulse;
  let error: f64 = 0;
  for (let k = 0; k < i32(batch.pointCount); k++) error = maxOf(error, rows.at(k).project(smoothing, borneMass));
  return maxOf(error, projectFrictions(constraint, batch, rows.at(0).mass + borneMass));
}

/** Its limits come from the normal impulses as they now are, so a sudden load cannot squeeze a light body out. */
function projectFrictions(constraint: DirectConstraint, batch: ContactBatch, mass: f64): f64 {
  const lane = constraint.lane;
  const rows = constraint.rows;
  const count = i32(batch.pointCount);
  let load: f64 = 0;
  let moment: f64 = 0;
  for (let k = 0; k < count; k++) {
    load += rows.at(k).impulse;
    moment += rows.at(k).impulse * f64(getLane(batch.rows.at(k).lever, lane));
  }
  const limit = f64(getLane(batch.friction.coefficient, lane)) * load;
  let error = projectFriction(recordsFrom<DirectRow>(rows.at(count)), 2, limit, 1, mass);
  if (count > 1) {
    // A segment's neighbours keep it from twisting.
    const lever = moment > 0 && !constraint.wrap ? moment / load : 0;
    error = maxOf(error, projectFriction(recordsFrom<DirectRow>(rows.at(count + 2)), 1, limit, lever, mass));
  }
  if (!(batch.extras & Extra.Rolling)) return error;
  const rolling = recordsFrom<DirectRow>(rows.at(constraint.rowCount - 3));
  return maxOf(error, projectFriction(rolling, 3, load, f64(getLane(batch.extra.rollingArm, lane)), mass));
}

/** Other systems may be writing to the batch's other lanes. */
export function storeContactRows(constraint: DirectConstraint, batch: ContactBatch, relaxing: bool): void {
  const lane = constraint.lane;
  const rows = constraint.rows;
  const friction = batch.friction;
  let count = 0;
  for (; count < i32(batch.pointCount); count++) {
    const point = batch.rows.at(count);
    setLane(point.impulse, lane, rows.at(count).result);
    if (relaxing) setLane(point.totalImpulse, lane, laneOf(point.totalImpulse + point.impulse, lane));
  }
  if (!relaxing) return;
  setLane(friction.impulse.u, lane, rows.at(count++).result);
  setLane(friction.impulse.v, lane, rows.at(count++).result);
  setLane(friction.total.u, lane, laneOf(friction.total.u + friction.impulse.u, lane));
  setLane(friction.total.v, lane, laneOf(friction.total.v + friction.impulse.v, lane));
  if (batch.pointCount > 1) setLane(friction.twistImpulse, lane, rows.at(count++).result);
  if (count < constraint.rowCount) storeLane(batch.extra.rollingImpulse, lane, constraint.resultsFrom(count));
}
