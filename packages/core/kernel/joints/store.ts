// Writes a batch's results back to its joints.
import { laneOf, splat, zero4 } from "../math/lanes";
import { unpack } from "../math/wide";
import { runtime } from "../runtime";
import { world } from "../world";
import { JointBatch, JointLanes } from "./batch";
import { RowBlock } from "./rows/block";
import { DRIVES, has } from "./rows/row";

export function storeBatch(batch: JointBatch, lanes: JointLanes): void {
  const rows = batch.rows;
  const twist = rows ? rows.twist : batch.twist;
  const forces = unpack(batch.total.scale(splat(1 / world.dt)), zero4());
  const lastForces = unpack(batch.impulse.scale(splat(runtime.solver.inverseH)), zero4());
  for (let lane = 0; lane < lanes.count; lane++) {
    const joint = lanes.at(lane);
    joint.twist = laneOf(twist, lane);
    joint.force = forces.component(lane);
    joint.pointForce = lastForces.component(lane);
  }
  if (rows) storeRows(rows, lanes);

  for (let lane = 0; lane < lanes.count; lane++) {
    const joint = lanes.at(lane);
    // Its next step may be swept.
    if (!batch.isPinned) joint.pointForce = joint.force;
    if (joint.isOverloaded) lanes.isOverloaded = true;
  }
}

function storeRows(block: RowBlock, lanes: JointLanes): void {
  for (let lane = 0; lane < lanes.count; lane++) {
    const joint = lanes.at(lane);
    joint.torque = joint.driveForce = joint.driveTorque = zero4();
  }
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    const loads = unpack(row.total.scale(splat(1 / world.dt)), zero4());
    for (let lane = 0; lane < lanes.count; lane++) {
      const joint = lanes.at(lane);
      if (!has(joint.rowSet, row.type)) continue;
      joint.row(row.type).force = laneOf(row.impulse, lane) * runtime.solver.inverseH;
      const load = loads.component(lane);
      if (!has(DRIVES, row.type)) {
        if (row.isLinear) joint.force += load;
        else joint.torque += load;
      } else if (row.isLinear) joint.driveForce += load;
      else joint.driveTorque += load;
    }
  }
}
