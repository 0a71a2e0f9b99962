// One Gauss–Seidel iteration over a batch of joints.
import { temporary } from "../../base/language";
import { splat } from "../../base/math/lanes";
import { V3, zeroV3 } from "../../base/math/wide";
import { WideVelocity } from "../solver-body";
import { stepHistory } from "../step-history";
import { JointBatch } from "./batch";
import { Motion, RowBlock } from "./rows/block";

function push(batch: JointBatch, a: WideVelocity, b: WideVelocity, impulse: V3): void {
  a.linear = a.linear.sub(batch.a.inverseMass.mul(impulse));
  b.linear = b.linear.add(batch.b.inverseMass.mul(impulse));
}

/** Applies the last step's impulses. Before the first substep, all of their turning effect counts as drift. */
export function warmStart(batch: JointBatch): void {
  const a = batch.a.bodies.gather();
  const b = batch.b.bodies.gather();
  push(batch, a, b, batch.impulse);
  a.angular = a.angular.sub(batch.a.drift);
  b.angular = b.angular.add(batch.b.drift);
  batch.a.bodies.scatter(a);
  batch.b.bodies.scatter(b);
}

/** The velocity of B's anchor, relative to A's. */
function slipOf(batch: JointBatch, a: WideVelocity, b: WideVelocity): V3 {
  return b.linear.add(b.angular.cross(batch.b.arm)).sub(a.linear.add(a.angular.cross(batch.a.arm)));
}

/** Sets the rates that the rows must keep within before the bodies move. `solveBatch` does this as it goes. */
export function setRowBounds(batch: JointBatch): void {
  const block = batch.rows;
  for (let i = 0; block && i < block.count; i++) block.row(i).setBounds();
}

/** Before the relaxing pass. */
export function setBounceBounds(batch: JointBatch): void {
  const block = batch.rows;
  if (!block || !block.bounces) return;
  // The speed of arrival is that from before any constraint acted, wherever in the substep the limit was met.
  const a = batch.a.bodies.gatherFree();
  const b = batch.b.bodies.gatherFree();
  const linear = slipOf(batch, a, b);
  for (let i = block.lockCount; i < block.count; i++) {
    const row = block.row(i);
    row.setBounceBounds(row.isLinear ? row.axis.dot(linear) : row.axis.dot(b.angular.sub(a.angular)));
  }
}

/** From the relative velocity to the impulse that the rows add. */
function solveRows(block: RowBlock, slip: V3, spin: V3, isPinned: bool, relaxing: bool): Motion {
  const linear = temporary<V3>();
  const angular = temporary<V3>();
  const impulse = temporary<Motion>();
  linear.set(slip);
  angular.set(spin);
  impulse.linear = zeroV3();
  impulse.angular = zeroV3();
  const lockCount = block.lockCount;
  for (let i = 0, count = block.count; i < count; i++) {
    const row = block.row(i);
    const isLinear = !isPinned && row.isLinear;
    if (!relaxing) row.setBounds();
    const change = row.solve(isLinear ? row.axis.dot(linear) : row.axis.dot(angular), relaxing);
    if (i < lockCount) row.change = change;
    // Most limits are not reached, and the rows after them need not wait to learn that.
    else if (!v128.any_true(change)) continue;
    else impulse.addAlong(row.axis, change, isLinear);
    angular.set(angular.add(row.angularResponse.scale(change)));
    if (!isPinned) linear.set(linear.add(row.linearResponse.scale(change)));
  }

  // Each response counted on the locks before it to answer. Going backwards, they now do.
  for (let i = lockCount - 1; i >= 0; i--) {
    const row = block.row(i);
    let disturbance = row.angularResponse.dot(impulse.angular);
    if (!isPinned) disturbance += row.linearResponse.dot(impulse.linear);
    const answer = row.mass * disturbance;
    impulse.addAlong(row.axis, row.change - answer, !isPinned && row.isLinear);
    row.impulse -= answer;
  }
  return impulse;
}

/** `drifts`: the bodies carry an earlier substep's impulses, along rows that have turned since. */
export function solveBatch(batch: JointBatch, relaxing: bool, drifts: bool): void {
  const rows = batch.rows;
  const a = batch.a.bodies.gather();
  const b = batch.b.bodies.gather();
  const spinA = temporary<V3>();
  const spinB = temporary<V3>();
  spinA.set(a.angular);
  spinB.set(b.angular);
  if (drifts) {
    a.angular = a.angular.sub(batch.a.drift);
    b.angular = b.angular.add(batch.b.drift);
    if (rows && !batch.isPinned) push(batch, a, b, rows.linearDrift);
  }

  const slip = slipOf(batch, a, b);
  const impulse = zeroV3();
  // The point constraint: C = xB + rB − xA − rA, and J = [−1, [rA]×, 1, −[rB]×].
  if (batch.isPinned) {
    if (!relaxing) {
      const correction = batch.separation.scale(splat(stepHistory.correctionRate));
      slip.set(slip.add(correction).add(batch.impulse.scale(batch.pointCompliance)));
    }
    impulse.set(impulse.sub(batch.pointMass.mul(slip)));
  }

  const torque = zeroV3();
  const spin = b.angular.sub(a.angular);
  if (rows && batch.isPinned) {
    torque.set(solveRows(rows, slip, spin.sub(rows.leverage.transposeMul(slip)), true, relaxing).angular);
    const answered = temporary<V3>();
    answered.set(torque);
    if (!relaxing) answered.set(torque.add(rows.torque.add(torque).scale(batch.impulseDecay)));
    impulse.set(impulse.sub(rows.leverage.mul(answered)));
  } else if (rows) {
    const added = solveRows(rows, slip, spin, false, relaxing);
    torque.set(added.angular);
    impulse.set(added.linear);
  }
  // The point lets go last, and only of the impulse that does not answer the rows' torque. Rows that saw it go would
  // overshoot by their leverage.
  if (batch.isPinned && !relaxing) impulse.set(impulse.sub(batch.impulse.scale(batch.impulseDecay)));

  batch.impulse = batch.impulse.add(impulse);
  push(batch, a, b, impulse);
  const turnA = batch.a.inverseInertia.mul(batch.a.arm.cross(impulse).add(torque));
  const turnB = batch.b.inverseInertia.mul(batch.b.arm.cross(impulse).add(torque));
  // Added on its own to a fast spin, the drift of a short substep would be rounded away every time.
  if (drifts) {
    turnA.set(turnA.add(batch.a.drift));
    turnB.set(turnB.add(batch.b.drift));
  }
  a.angular = spinA.sub(turnA);
  b.angular = spinB.add(turnB);
  batch.a.bodies.scatter(a);
  batch.b.bodies.scatter(b);
}
