// Writes a batch's results back to its joints.
import { abs4, both, either, isAtMost, laneOf, maskBits, pick } from "../../base/math/lanes";
import { splat, unless, zero4 } from "../../base/math/lanes";
import { V3, V4, transpose, unpack } from "../../base/math/wide";
import { world } from "../../base/world";
import { keepAwake } from "../../model/wake";
import { stepHistory } from "../step-history";
import { JointBatch, JointLanes } from "./batch";
import { Joint } from "./joint";
import { RowBlock } from "./rows/block";
import { DRIVES } from "./rows/row";
import { WideRow } from "./rows/wide-row";

/** In rad, or length scales. A servo with a time constant of 10 s then stops a tenth of a degree short. */
const LEAST_PROGRESS: f32 = 1e-4;

/** Each lane's mean load, from its impulse over the step. */
function loadsOf(total: V3): V4 {
  return unpack(total.scale(splat(1 / world.dt)), zero4());
}

export function storeBatch(batch: JointBatch, lanes: JointLanes): void {
  const rows = batch.rows;
  if (rows) storeRows(rows, lanes);
  const twist = rows ? rows.twist : batch.twist;
  const forces = loadsOf(batch.total);
  const lastForces = unpack(batch.impulse.scale(splat(1 / stepHistory.h)), zero4());
  const kept = splat(stepHistory.keptShare);
  for (let lane = 0; lane < lanes.count; lane++) {
    const joint = lanes.at(lane);
    joint.twist = laneOf(twist, lane);
    joint.force = forces.component(lane);
    // One that is not pinned now may be in its next step.
    joint.pointForce = batch.isPinned ? lastForces.component(lane) + joint.pointForce * kept : joint.force;
    if (joint.isOverloaded) lanes.isOverloaded = true;
  }
}

function storeRows(block: RowBlock, lanes: JointLanes): void {
  // The direct solver leaves spare lanes out of date.
  const used = (1 << lanes.count) - 1;
  let moving = 0;
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    moving |= storeRow(row, maskBits(block.lanesWith(1 << row.type)) & used);
  }
  const torques = loadsOf(block.angularTotal);
  for (let lane = 0; lane < lanes.count; lane++) lanes.at(lane).torque = torques.component(lane);
  if (block.rowSet & DRIVES) {
    const driveForces = loadsOf(block.driveTotal.linear);
    const driveTorques = loadsOf(block.driveTotal.angular);
    for (let lane = 0; lane < lanes.count; lane++) {
      const joint = lanes.at(lane);
      if (!(joint.rowSet & DRIVES)) continue;
      joint.driveForce = driveForces.component(lane);
      joint.driveTorque = driveTorques.component(lane);
    }
  }
  for (; moving; moving &= moving - 1) keepMoving(lanes.at(ctz<i32>(moving)));
}

/**
 * Stores the lanes whose bits are set. Returns those where a spring or a drive is getting anywhere, however far under
 * the speed of sleep. Each time that it has gone a little farther, its bodies must be still for the whole
 * `TIME_TO_SLEEP` again.
 */
function storeRow(row: WideRow, lanes: i32): i32 {
  const sources = row.sources;
  const stored = transpose(
    sources.at(0).register(2),
    sources.at(1).register(2),
    sources.at(2).register(2),
    sources.at(3).register(2),
  );
  const forces = row.impulse * splat(1 / stepHistory.h) + stored.x * splat(stepHistory.keptShare);

  const isRunning = unless(row.isHard, row.isRunning);
  // A damper that aims at rest has nowhere to get to.
  const hasAim = unless(
    either(row.isHard, isRunning),
    either(f32x4.ne(row.correctionRate, zero4()), f32x4.ne(row.speed, zero4())),
  );
  const least = splat(LEAST_PROGRESS * (row.isLinear ? world.lengthScale : 1));
  const hasMoved = both(both(hasAim, f32x4.ne(row.impulse, zero4())), isAtMost(least, abs4(row.toLower - stored.w)));

  const states = transpose(forces, stored.y, stored.z, pick(hasMoved, row.toLower, stored.w));
  if (lanes & 1) sources.at(0).setRegister(2, states.x);
  if (lanes & 2) sources.at(1).setRegister(2, states.y);
  if (lanes & 4) sources.at(2).setRegister(2, states.z);
  if (lanes & 8) sources.at(3).setRegister(2, states.w);
  return maskBits(either(isRunning, hasMoved)) & lanes;
}

function keepMoving(joint: Joint): void {
  // Mostly there is nothing to do, which spares a look at the far end of the body.
  if (joint.bodyA.stillTime == 0 && joint.bodyB.stillTime == 0) return;
  // The drives in a rope only stand for its material, and it sways for ever.
  if (!joint.bodyA.rope) keepAwake(joint);
}
