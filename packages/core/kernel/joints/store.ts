// Writes a batch's results back to its joints.
import { laneOf, splat, zero4 } from "../math/lanes";
import { V3, V4, unpack } from "../math/wide";
import { runtime } from "../runtime";
import { world } from "../world";
import { JointBatch, JointLanes } from "./batch";
import { RowBlock } from "./rows/block";
import { DRIVES, has } from "./rows/row";

/** Each lane's mean load, from its impulse over the step. */
function loadsOf(total: V3): V4 {
  return unpack(total.scale(splat(1 / world.dt)), zero4());
}

export function storeBatch(batch: JointBatch, lanes: JointLanes): void {
  const rows = batch.rows;
  if (rows) storeRows(rows, lanes);
  const twist = rows ? rows.twist : batch.twist;
  const forces = loadsOf(batch.total);
  const lastForces = unpack(batch.impulse.scale(splat(runtime.solver.inverseH)), zero4());
  for (let lane = 0; lane < lanes.count; lane++) {
    const joint = lanes.at(lane);
    joint.twist = laneOf(twist, lane);
    joint.force = forces.component(lane);
    // One that is not pinned now may be in its next step.
    joint.pointForce = batch.isPinned ? lastForces.component(lane) : joint.force;
    if (joint.isOverloaded) lanes.isOverloaded = true;
  }
}

function storeRows(block: RowBlock, lanes: JointLanes): void {
  const torques = loadsOf(block.angularTotal);
  for (let lane = 0; lane < lanes.count; lane++) {
    const joint = lanes.at(lane);
    joint.torque = torques.component(lane);
    for (let i = 0; i < block.count; i++) {
      const row = block.row(i);
      if (has(joint.rowSet, row.type)) joint.row(row.type).force = laneOf(row.impulse, lane) * runtime.solver.inverseH;
    }
    if (!(joint.rowSet & DRIVES)) continue;
    joint.driveForce = loadsOf(block.driveTotal.linear).component(lane);
    joint.driveTorque = loadsOf(block.driveTotal.angular).component(lane);
  }
}
