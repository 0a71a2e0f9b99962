// The joints' part in a step. Most joints are swept, four at a time; those that a sweep cannot hold form mechanisms.
import { Stage, runStage } from "../jobs/stages";
import { addressOf, at, sizeOf } from "../language";
import { Records, Values } from "../memory/arrays";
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
import { DRIVES, POINT_LOCKS, Row, RowSet, SWING_LOCKS } from "./rows/row";
import { storeBatch } from "./store";
import { sweep, warmStart } from "./sweep";

/** The least batches that are worth a thread's while. */
const GRAIN: i32 = 16;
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

function isPinned(rowSet: RowSet): bool {
  return (rowSet & POINT_LOCKS) == POINT_LOCKS;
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

/** Gives each swept joint its bucket, and the rest −1. Returns how many are exact, or −1 if any is undecided. */
function colorJoints(buckets: Values<i32>): i32 {
  const coloring = runtime.solver.joints.coloring;
  let exactCount = 0;
  coloring.begin(KINDS);
  for (let i = 0; i < world.awakeJoints.length; i++) {
    const joint = awakeJoint(i);
    buckets.set(i, -1);
    if (!joint.acts) continue;
    if (joint.method == JointMethod.Undecided) return -1;
    if (joint.method == JointMethod.Exact) exactCount++;
    else buckets.set(i, coloring.add(joint.bodyA, joint.bodyB, kindOf(joint.rowSet)));
  }
  return exactCount;
}

/** Comes before the contacts are prepared, since it may lend mass to their bodies. */
export function prepareJoints(): void {
  const solver = runtime.solver.joints;
  const count = world.awakeJoints.length;
  solver.batchCount = solver.sweptCount = solver.mechanismCount = 0;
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
  sweepAll(Stage.PrepareJoints);
  runStage(Stage.PrepareJoints, solver.sweptCount, solver.batchCount, GRAIN);
}

function sweepAll(stage: Stage): void {
  if (runtime.solver.joints.sweptCount) runtime.solver.joints.coloring.run(stage, GRAIN);
}

/** Comes after the contacts' warm start, which mechanisms answer with theirs. */
export function warmStartMechanisms(): void {
  runStage(Stage.WarmStartMechanisms, 0, runtime.solver.joints.mechanismCount, 1);
}

export function solveJoints(): void {
  sweepAll(Stage.SolveJoints);
}

export function relaxJoints(): void {
  sweepAll(Stage.RelaxJoints);
}

/** Mechanisms go after contacts, which move a light link as if nothing held it. */
export function solveMechanisms(): void {
  runStage(Stage.SolveMechanisms, 0, runtime.solver.joints.mechanismCount, 1);
}

export function relaxMechanisms(): void {
  runStage(Stage.RelaxMechanisms, 0, runtime.solver.joints.mechanismCount, 1);
}

export function storeJoints(): void {
  runStage(Stage.StoreJoints, 0, runtime.solver.joints.batchCount, GRAIN);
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

/** Runs one of the joints' stages over a range of batches or mechanisms. */
export function runJointStage(stage: Stage, begin: i32, end: i32): void {
  const solver = runtime.solver.joints;
  for (let i = begin; i < end; i++) {
    const batch = solver.batches.at(i);
    switch (stage) {
      case Stage.PrepareJoints:
        batch.load(solver.lanes.at(i));
        linearize(batch);
        if (i < solver.sweptCount) warmStart(batch);
        break;
      case Stage.SolveJoints:
        sweep(batch, false);
        break;
      case Stage.RelaxJoints:
        linearize(batch);
        sweep(batch, true);
        batch.tally();
        break;
      case Stage.StoreJoints:
        storeBatch(batch, solver.lanes.at(i));
        break;
      case Stage.WarmStartMechanisms:
        if (solver.mechanisms.at(i).touches) solver.mechanisms.at(i).solve();
        break;
      case Stage.SolveMechanisms:
        solver.mechanisms.at(i).solve();
        break;
      case Stage.RelaxMechanisms:
        solver.mechanisms.at(i).relax();
        break;
    }
  }
}
