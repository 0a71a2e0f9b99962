// The joints' part in a step. Most joints are swept, four at a time; those that a sweep cannot hold form mechanisms.
import { Stage, runStage } from "../jobs/stages";
import { addressOf, at, sizeOf } from "../language";
import { Records, Values } from "../memory/arrays";
import { PREFETCH_GROUP, prefetch } from "../memory/prefetch";
import { scratchRecords, scratchValues } from "../memory/scratch";
import { runtime } from "../runtime";
import { Coloring } from "../solver/coloring";
import { world } from "../world";
import { JointBatch, JointLanes } from "./batch";
import { assemble } from "./exact/assemble";
import { Component } from "./exact/component";
import { Mechanism } from "./exact/mechanism";
import { Joint, JointMethod } from "./joint";
import { breakJoint } from "./lifecycle";
import { linearize } from "./linearize";
import { DRIVES, POINT_LOCKS, Row, RowSet, SWING_LOCKS, isPinned } from "./rows/row";
import { storeBatch } from "./store";
import { sweep, warmStart } from "./sweep";

/** The least batches that are worth a thread's while. */
const GRAIN: i32 = 16;
const BATCH_GROUP: i32 = PREFETCH_GROUP / 4;
const KINDS: i32 = 7;

@record
export class JointSolver {
  /** All zeros, for the lanes that lack a row. */
  noRow!: Embedded<Row>;
  coloring!: Embedded<Coloring>;
  component!: Embedded<Component>;
  /** The swept batches by colour, then each mechanism's. */
  lanes!: Records<JointLanes>;
  batches!: Records<JointBatch>;
  batchCount!: i32;
  sweptCount!: i32;
  mechanisms!: Values<Mechanism>;
  mechanismCount!: i32;
}

/** A batch has every row that any of its joints has, so like goes with like: balls, hinges, sockets and the rest. */
function kindOf(rowSet: RowSet): i32 {
  if (rowSet == POINT_LOCKS) return 0;
  const shape = !isPinned(rowSet) ? 1 : rowSet & SWING_LOCKS ? 2 : 3;
  return rowSet & DRIVES ? shape + 3 : shape;
}

function awakeJoint(index: i32): Joint {
  return at<Joint>(addressOf(world.awakeJoints.at(index)));
}

function prefetchAwakeJoints(begin: i32): void {
  const end = min(begin + PREFETCH_GROUP, world.awakeJoints.length);
  for (let i = begin; i < end; i++) prefetch(awakeJoint(i), 1);
  for (let i = begin; i < end; i++) prefetch(awakeJoint(i).bodyB, 1);
}

/** The joints of some batches, then their bodies and rows. */
function prefetchBatches(begin: i32, end: i32): void {
  const solver = runtime.solver.joints;
  for (let i = 4 * begin; i < 4 * end; i++) prefetch(solver.lanes.at(i >> 2).at(i & 3), 3);
  for (let i = 4 * begin; i < 4 * end; i++) {
    const lanes = solver.lanes.at(i >> 2);
    const joint = lanes.at(i & 3);
    prefetch(joint.bodyA, 2);
    prefetch(joint.bodyB, 2);
    if (lanes.rows) prefetch(joint.rows.items.at(lanes.isPinned ? 3 : 0), 3);
  }
}

/** Gives each swept joint its bucket, and the rest −1. Returns how many are exact, or −1 if any is undecided. */
function colorJoints(buckets: Values<i32>): i32 {
  const coloring = runtime.solver.joints.coloring;
  let exactCount = 0;
  coloring.begin(KINDS);
  for (let i = 0; i < world.awakeJoints.length; i++) {
    if (i % PREFETCH_GROUP == 0) prefetchAwakeJoints(i);
    const joint = awakeJoint(i);
    buckets.set(i, -1);
    if (!joint.acts) continue;
    if (joint.method == JointMethod.Undecided) return -1;
    if (joint.method == JointMethod.Swept) {
      buckets.set(i, coloring.add(joint.bodyA, joint.bodyB, kindOf(joint.rowSet)));
      continue;
    }
    exactCount++;
    runtime.solver.regions.tie(joint.bodyA);
    runtime.solver.regions.tie(joint.bodyB);
  }
  return exactCount;
}

function forgetMethods(): void {
  const joints = world.joints;
  for (let id = 0; id < joints.idLimit; id++) if (joints.has(id)) joints.at(id).method = JointMethod.Undecided;
}

/** Comes before the contacts are prepared, since it may lend mass to their bodies. */
export function packJoints(): void {
  const solver = runtime.solver.joints;
  const count = world.awakeJoints.length;
  solver.batchCount = solver.sweptCount = solver.mechanismCount = solver.coloring.batchCount = 0;
  if (world.jointPace.follow(runtime.solver.h, world.dt)) forgetMethods();
  if (count == 0) return;
  solver.component.isReady = false;
  const buckets = scratchValues<i32>(count);
  let exactCount = colorJoints(buckets);
  if (exactCount < 0) {
    for (let i = 0; i < count; i++) {
      const joint = awakeJoint(i);
      if (joint.method == JointMethod.Undecided && joint.acts) solver.component.chooseMethod(joint);
    }
    exactCount = colorJoints(buckets);
  }
  solver.batchCount = solver.sweptCount = solver.coloring.pack();

  const mostBatches = solver.sweptCount + exactCount;
  solver.lanes = scratchRecords<JointLanes>(mostBatches);
  solver.batches = scratchRecords<JointBatch>(mostBatches);
  solver.mechanisms = scratchValues<Mechanism>(exactCount);
  memory.fill(addressOf(solver.lanes), 0, usize(mostBatches) * sizeOf<JointLanes>());
  for (let i = 0; i < count; i++) {
    const joint = awakeJoint(i);
    if (buckets.at(i) >= 0) solver.lanes.at(solver.coloring.slotOf(buckets.at(i)) >> 2).add(joint);
    else if (joint.acts && solver.component.search(joint))
      solver.mechanisms.set(solver.mechanismCount++, assemble(solver.component));
  }
  for (let i = 0; i < solver.sweptCount; i++) solver.lanes.at(i).reserveRows(isPinned(solver.lanes.at(i).a.rowSet));
}

export function prepareJoints(begin: i32, end: i32): void {
  const solver = runtime.solver.joints;
  for (let i = begin; i < end; i++) {
    if ((i - begin) % BATCH_GROUP == 0) prefetchBatches(i, min(i + BATCH_GROUP, end));
    const batch = solver.batches.at(i);
    batch.load(solver.lanes.at(i));
    linearize(batch);
    if (i < solver.sweptCount) warmStart(batch);
  }
}

export function solveJoints(begin: i32, end: i32, substep: i32): void {
  for (let i = begin; i < end; i++) sweep(runtime.solver.joints.batches.at(i), false, substep > 0);
}

export function relaxJoints(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const batch = runtime.solver.joints.batches.at(i);
    linearize(batch);
    sweep(batch, true, false);
    batch.tally();
  }
}

export function storeJoints(begin: i32, end: i32): void {
  const solver = runtime.solver.joints;
  for (let i = begin; i < end; i++) storeBatch(solver.batches.at(i), solver.lanes.at(i));
}

/** Comes after the bodies have moved, since it may wake others and change their pairs. */
export function breakOverloadedJoints(): void {
  const solver = runtime.solver.joints;
  for (let i = 0; i < solver.batchCount; i++) {
    const lanes = solver.lanes.at(i);
    for (let lane = 0; lanes.isOverloaded && lane < lanes.count; lane++) {
      if (lanes.at(lane).isOverloaded) breakJoint(lanes.at(lane));
    }
  }
}

/** Mechanisms are prepared and stored by the batch, and solved whole. */
export function runMechanismStage(stage: Stage): void {
  const solver = runtime.solver.joints;
  const byBatch = stage == Stage.PrepareMechanisms || stage == Stage.StoreMechanisms;
  if (byBatch) runStage(stage, solver.sweptCount, solver.batchCount, GRAIN);
  else runStage(stage, 0, solver.mechanismCount, 1);
}

export function solveMechanisms(stage: Stage, begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const mechanism = runtime.solver.joints.mechanisms.at(i);
    if (stage == Stage.RelaxMechanisms) mechanism.relax();
    // The warm start only answers that of the contacts.
    else if (stage == Stage.SolveMechanisms || mechanism.touches) mechanism.solve();
  }
}
