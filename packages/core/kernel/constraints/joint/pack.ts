// Colours this step's joints, and deals them into batches.
import { addressOf, at, sizeOf } from "../../base/language";
import { F4 } from "../../base/math/lanes";
import { scale } from "../../base/math/vec3";
import { PREFETCH_GROUP, prefetch } from "../../base/memory/prefetch";
import { scratchRecords, scratchValues } from "../../base/memory/scratch";
import { UNKNOWN_ERROR } from "../../model/edge";
import { awakeJoints } from "../../model/model";
import { directGroups } from "../direct-groups";
import { JointBatch, JointLanes, jointSolver } from "./batch";
import { Joint } from "./joint";
import { DRIVES, POINT_LOCKS, RowSet, SWING_LOCKS, isPinned } from "./rows/row";

const KINDS: i32 = 7;

/** A batch has every row that any of its joints has, so like goes with like: balls, hinges, sockets and the rest. */
function kindOf(rowSet: RowSet): i32 {
  if (rowSet == POINT_LOCKS) return 0;
  const shape = !isPinned(rowSet) ? 1 : rowSet & SWING_LOCKS ? 2 : 3;
  return rowSet & DRIVES ? shape + 3 : shape;
}

export function awakeJoint(index: i32): Joint {
  return at<Joint>(addressOf(awakeJoints.at(index)));
}

function prefetchAwakeJoints(begin: i32): void {
  const end = min(begin + PREFETCH_GROUP, awakeJoints.length);
  for (let i = begin; i < end; i++) prefetch(awakeJoint(i), 1);
  for (let i = begin; i < end; i++) prefetch(awakeJoint(i).bodyB, 1);
}

/** From a direct group to iteration. */
function handOver(joint: Joint): void {
  if (joint.error == UNKNOWN_ERROR) return;
  const share = directGroups.bearableShare(true, joint.error);
  joint.pointForce = scale(joint.pointForce, share);
  for (let i = 0; i < joint.rows.length; i++) joint.rows.at(i).force *= share;
}

export function packJoints(): void {
  const coloring = jointSolver.coloring;
  const count = awakeJoints.length;
  coloring.batchCount = 0;
  if (count == 0) return;
  const buckets = scratchValues<i32>(count);
  coloring.begin(directGroups.count ? 2 * KINDS : KINDS);
  for (let i = 0; i < count; i++) {
    if (i % PREFETCH_GROUP == 0) prefetchAwakeJoints(i);
    const joint = awakeJoint(i);
    const firstKind = directGroups.holds(joint.bodyA, joint.bodyB) ? KINDS : 0;
    if (joint.wasDirect && !firstKind) handOver(joint);
    buckets.set(i, joint.acts ? coloring.add(joint.bodyA, joint.bodyB, firstKind + kindOf(joint.rowSet)) : -1);
  }

  const batchCount = coloring.pack();
  const lanes = (jointSolver.lanes = scratchRecords<JointLanes>(batchCount));
  jointSolver.batches = scratchRecords<JointBatch>(batchCount);
  jointSolver.errors = scratchValues<F4>(batchCount);
  memory.fill(addressOf(lanes), 0, usize(batchCount) * sizeOf<JointLanes>());
  for (let i = 0; i < count; i++)
    if (buckets.at(i) >= 0) lanes.at(coloring.slotOf(buckets.at(i)) >> 2).add(awakeJoint(i));
  for (let i = 0; i < batchCount; i++) lanes.at(i).reserveRows();
}
