// The solver's passes over batches of joints.
import { PREFETCH_GROUP, prefetch } from "../../base/memory/prefetch";
import { jointSolver } from "./batch";
import { errorOf } from "./error";
import { linearize } from "./linearize";
import { rubOnRim } from "./rim-friction";
import { setBounceBounds, setRowBounds, solveBatch, warmStart } from "./solve";
import { breakJoint } from "./state";
import { storeBatch } from "./store";

const BATCH_GROUP: i32 = PREFETCH_GROUP / 4;

/** The joints of some batches, then their bodies and rows. */
function prefetchBatches(begin: i32, end: i32): void {
  for (let i = 4 * begin; i < 4 * end; i++) prefetch(jointSolver.lanes.at(i >> 2).at(i & 3), 3);
  for (let i = 4 * begin; i < 4 * end; i++) {
    const lanes = jointSolver.lanes.at(i >> 2);
    const joint = lanes.at(i & 3);
    prefetch(joint.bodyA, 2);
    prefetch(joint.bodyB, 2);
    if (lanes.rows) prefetch(joint.rows.items.at(lanes.isPinned ? 3 : 0), 3);
  }
}

export function prepareJoints(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    if ((i - begin) % BATCH_GROUP == 0) prefetchBatches(i, min(i + BATCH_GROUP, end));
    const batch = jointSolver.batches.at(i);
    batch.load(jointSolver.lanes.at(i));
    linearize(batch);
    rubOnRim(batch);
    if (batch.isDirect) setRowBounds(batch);
    else warmStart(batch);
  }
}

export function solveJoints(begin: i32, end: i32, substep: i32): void {
  for (let i = begin; i < end; i++) {
    const batch = jointSolver.batches.at(i);
    if (substep) batch.tally();
    if (batch.isDirect) setRowBounds(batch);
    else solveBatch(batch, false, substep > 0);
  }
}

export function relaxJoints(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const batch = jointSolver.batches.at(i);
    linearize(batch);
    setBounceBounds(batch);
    if (!batch.isDirect) solveBatch(batch, true, false);
  }
}

/** Also tallies the last substep, while the batches are in the cache. */
export function measureJointErrors(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const batch = jointSolver.batches.at(i);
    batch.tally();
    jointSolver.errors.set(i, errorOf(batch));
  }
}

export function storeJoints(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) storeBatch(jointSolver.batches.at(i), jointSolver.lanes.at(i));
}

/** Comes after the bodies have moved, since it may wake others and change their pairs. */
export function breakOverloadedJoints(): void {
  for (let i = 0; i < jointSolver.coloring.batchCount; i++) {
    const lanes = jointSolver.lanes.at(i);
    for (let lane = 0; lanes.isOverloaded && lane < lanes.count; lane++) {
      if (lanes.at(lane).isOverloaded) breakJoint(lanes.at(lane));
    }
  }
}
