// A joint's rows in a direct system: three along the world's axes if it is pinned, and then those of its row block.
import { getLane, setLane } from "../../base/language";
import { isInLane, isLess, laneMask, laneOf, splat, where, zero4 } from "../../base/math/lanes";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { Vec3, cross, dot, length, lengthSquared, scale } from "../../base/math/vec3";
import { loadLane, storeLane } from "../../base/math/wide";
import { slop } from "../../base/tolerances";
import { JointBatch } from "../joint/batch";
import { ANGULAR_LOCKS, DRIVES, LINEAR_ROWS, RowSet, RowType, SWING_LOCKS, has, rowIndex } from "../joint/rows/row";
import { WideRow } from "../joint/rows/wide-row";
import { solver } from "../solver";
import { stepHistory } from "../step-history";
import { DirectConstraint } from "./constraint";
import { SOFT_SHARE, Stiffness } from "./stiffness";

/** The share of its curvature that a row allows for. All of it, judged from the last velocity, could add energy. */
const FORESIGHT: f32 = 0.75;

/** How much faster a gap is closed than iteration could stably close it. It narrows a cracking whip's by a third. */
const HASTE: f32 = 2;

function pointRowsOf(batch: JointBatch): i32 {
  return batch.isPinned ? 3 : 0;
}

/** Its rows in the block. */
function rowSetOf(batch: JointBatch, lane: i32): RowSet {
  const block = batch.rows;
  return block ? block.rowSet & reinterpret<i32>(getLane(block.laneRowSets, lane)) : 0;
}

/** The first of a set. */
function wideRowOf(batch: JointBatch, set: RowSet): WideRow {
  return batch.rows!.row(rowIndex(batch.rows!.rowSet, ctz<i32>(set)));
}

export function countJointRows(batch: JointBatch, lane: i32): i32 {
  return pointRowsOf(batch) + popcnt<i32>(rowSetOf(batch, lane));
}

/** The last step's impulses. */
export function loadJointRows(constraint: DirectConstraint, batch: JointBatch): void {
  const lane = constraint.lane;
  let count = 0;
  for (; count < pointRowsOf(batch); count++) {
    constraint.rows.at(count).impulse = f64(laneOf(loadLane(batch.impulse, lane), count));
    constraint.rows.at(count).setImpulses(-HUGE, HUGE);
    constraint.rows.at(count).isHard = true;
  }
  for (let set = rowSetOf(batch, lane); set; set &= set - 1) {
    constraint.rows.at(count++).impulse = f64(getLane(wideRowOf(batch, set).impulse, lane));
  }
}

function stiffnessOf(wide: WideRow, lane: i32, hard: Stiffness): f32 {
  const lock = hard.ofLock(wide.isLinear);
  if (!isInLane(wide.isHard, lane)) return minf(lock * SOFT_SHARE, 1 / getLane(wide.springCompliance, lane));
  return isInLane(wide.isEquality, lane) ? lock : lock * hard.stopFactor;
}

/** Tells `hard` what each drive would give if it were stalled. */
export function foreseeStalls(batch: JointBatch, lane: i32, hard: Stiffness): void {
  for (let set = rowSetOf(batch, lane) & DRIVES; set; set &= set - 1) {
    const wide = wideRowOf(batch, set);
    const impulse = stiffnessOf(wide, lane, hard) * abs<f32>(getLane(wide.low, lane));
    hard.withstand(minf(impulse, getLane(wide.maxImpulse, lane)), wide.isLinear);
  }
}

/** Call whenever the bodies have moved. */
export function linearizeJointRows(constraint: DirectConstraint, batch: JointBatch, hard: Stiffness): void {
  const lane = constraint.lane;
  if (batch.isPinned) constraint.pivot.place(batch, lane);
  const armA = loadLane(batch.a.arm, lane) + constraint.pivot.fromA;
  const armB = loadLane(batch.b.arm, lane) + constraint.pivot.fromB;
  let count = 0;
  for (; count < pointRowsOf(batch); count++) {
    const row = constraint.rows.at(count);
    const axis = where(laneMask(count), splat(1));
    constraint.setJacobian(row, axis, cross(armA, axis), cross(armB, axis));
    row.setStiffness(hard.linear, hard.linear);
  }
  for (let set = rowSetOf(batch, lane); set; set &= set - 1) {
    const wide = wideRowOf(batch, set);
    const row = constraint.rows.at(count++);
    const axis = loadLane(wide.axis, lane);
    if (wide.isLinear) constraint.setJacobian(row, axis, cross(armA, axis), cross(armB, axis));
    else constraint.setJacobian(row, zero4(), axis, axis);

    const most = laneOf(where(isLess(zero4(), wide.mass), wide.maxImpulse), lane);
    row.setStiffness(stiffnessOf(wide, lane, hard), getLane(wide.mass, lane));
    row.setImpulses(-most, most);
    row.isHard = isInLane(wide.isHard, lane);
  }
}

/** The speed at which it would close its gaps (m/s). */
export function closingSpeedOf(batch: JointBatch, lane: i32): f32 {
  let gap: f32 = batch.isPinned ? length(loadLane(batch.separation, lane)) * HASTE : 0;
  for (let set = rowSetOf(batch, lane) & LINEAR_ROWS & ~DRIVES; set; set &= set - 1)
    gap += laneOf(wideRowOf(batch, set).violation, lane);
  return gap * stepHistory.correctionRate;
}

/**
 * Before the bodies move, a hard row aims at the mean rate over the coming substep, so that turning opens no gap. Gaps
 * are closed at a `share` of the usual speed.
 */
export function boundJointRows(constraint: DirectConstraint, batch: JointBatch, relaxing: bool, share: f32): void {
  const lane = constraint.lane;
  const spinA = lastSpin(constraint, 0);
  const spinB = lastSpin(constraint, 1);
  const ahead: f32 = solver.h * 0.5 * FORESIGHT;
  let rates = constraint.pivot.slip(spinA, spinB);
  let slip = zero4();
  // The second derivative of the anchors' separation as A sees it, if the bodies kept their velocities.
  let curvature = zero4();
  if (!relaxing) {
    const swingA = cross(spinA, loadLane(batch.a.arm, lane));
    const swingB = cross(spinB, loadLane(batch.b.arm, lane));
    slip = lastVelocity(constraint, 1) + swingB - lastVelocity(constraint, 0) - swingA;
    curvature = cross(spinB, swingB) - cross(spinA, swingA + slip + slip);
    rates -= scale(loadLane(batch.separation, lane), stepHistory.correctionRate * HASTE * share);
    rates -= scale(curvature, ahead);
  }

  let count = 0;
  for (; count < pointRowsOf(batch); count++) {
    const rate = laneOf(rates, count);
    constraint.rows.at(count).setRates(rate, rate, relaxing);
  }
  for (let set = rowSetOf(batch, lane); set; set &= set - 1) {
    const wide = wideRowOf(batch, set);
    const isHard = isInLane(wide.isHard, lane);
    let low = getLane(wide.low, lane);
    let high = getLane(wide.high, lane);
    let bend: f32 = 0;
    if (isHard && wide.isLinear && !relaxing) {
      const axis = loadLane(wide.axis, lane);
      bend = (dot(axis, curvature) + lengthSquared(cross(axis, slip)) * sharpnessOf(batch, wide, lane)) * ahead;
      const isEquality = low == high;
      if (isEquality || low > 0) low *= share;
      if (isEquality || high < 0) high *= share;
    }
    constraint.rows.at(count++).setRates(low - bend, high - bend, relaxing && isHard);
  }
}

function lastVelocity(constraint: DirectConstraint, side: i32): Vec3 {
  const member = constraint.memberAt(side);
  return member ? member.lastLinear : constraint.sides.at(side).linear;
}

function lastSpin(constraint: DirectConstraint, side: i32): Vec3 {
  const member = constraint.memberAt(side);
  return member ? member.lastAngular : constraint.sides.at(side).angular;
}

/** How sharply the surface that a row holds to is curved: 1/m for a distance, 1/rad for a cone's rim, and else 0. */
function sharpnessOf(batch: JointBatch, wide: WideRow, lane: i32): f32 {
  if (wide.type == RowType.Distance) return 1 / maxf(length(loadLane(batch.separation, lane)), slop());
  if (wide.type != RowType.Cone) return 0;
  const y = getLane(wide.lower, lane);
  const z = getLane(wide.upper, lane);
  return maxf(y / (z * z), z / (y * y));
}

/** Tells the bodies of its geometric stiffness. A load on a curved surface is a spring along that surface. */
export function addGeometricStiffness(constraint: DirectConstraint, batch: JointBatch): void {
  const lane = constraint.lane;
  let count = pointRowsOf(batch);
  let force = count ? constraint.resultsFrom(0) : zero4();
  let torque = zero4();
  let sliding: f32 = 0;
  let turning: f32 = 0;
  const rowSet = rowSetOf(batch, lane);
  const hingeRows = (rowSet & ANGULAR_LOCKS) == SWING_LOCKS ? SWING_LOCKS : 0;
  let hingeTorque = zero4();
  for (let set = rowSet; set; set &= set - 1) {
    const wide = wideRowOf(batch, set);
    const impulse = f32(constraint.rows.at(count++).impulse);
    const stiffness = abs<f32>(impulse) * 2 * sharpnessOf(batch, wide, lane);
    if (wide.isLinear) {
      force += scale(loadLane(wide.axis, lane), impulse);
      sliding += stiffness;
    } else if (has(hingeRows, wide.type)) {
      hingeTorque += scale(loadLane(wide.axis, lane), impulse);
    } else {
      torque += scale(loadLane(wide.axis, lane), impulse);
      turning += stiffness;
    }
  }
  const pull = length(force);
  const across = hingeRows ? scale(hingeAxisOf(batch, lane), length(hingeTorque)) : zero4();
  turning += length(torque);
  for (let side = 0; side < 2; side++) {
    const member = constraint.memberAt(side);
    if (!member) continue;
    member.bear(loadLane((side ? batch.b : batch.a).arm, lane), pull, turning, sliding);
    if (hingeRows) member.bearAcross(across);
  }
}

function hingeAxisOf(batch: JointBatch, lane: i32): Vec3 {
  const y = wideRowOf(batch, 1 << RowType.LockSwingY);
  return cross(loadLane(y.axis, lane), loadLane(wideRowOf(batch, 1 << RowType.LockSwingZ).axis, lane));
}

/** Other systems may be writing to the batch's other lanes. */
export function storeJointRows(constraint: DirectConstraint, batch: JointBatch): void {
  const lane = constraint.lane;
  let count = pointRowsOf(batch);
  if (count) storeLane(batch.impulse, lane, constraint.resultsFrom(0));
  for (let set = rowSetOf(batch, lane); set; set &= set - 1) {
    const wide = wideRowOf(batch, set);
    const row = constraint.rows.at(count++);
    setLane(wide.impulse, lane, row.result);
    // A motor that is too stiff for the system slips by more than its own gains say, and sleep must know of it.
    if (!row.isHard) setLane(wide.compliance, lane, maxf(getLane(wide.compliance, lane), f32(row.compliance)));
  }
}
