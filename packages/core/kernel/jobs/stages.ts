// The parts of a step that work on a range of items. A range writes only its own items, so ranges may run in any
// order, or at once, and give the same bits.
import { seekPairs } from "../broadphase/pair-search";
import { simulateBundles } from "../cloth/stage";
import { collideContacts } from "../contacts/update";
import { runJointStage } from "../joints/solver";
import { Values } from "../memory/arrays";
import { runtime } from "../runtime";
import { bounceContacts, storeContacts } from "../solver/contact-finish";
import { prepareContacts } from "../solver/contact-prepare";
import { relaxContacts, solveContacts } from "../solver/contact-solve";
import { blameFailures } from "../solver/faults";
import { integratePositions, integrateVelocities, loadBodies } from "../solver/integrate";
import { storeBodies } from "../solver/store-bodies";

export enum Stage {
  SeekPairs,
  Collide,
  LoadBodies,
  PrepareContacts,
  IntegrateVelocities,
  SolveContacts,
  IntegratePositions,
  RelaxContacts,
  BounceContacts,
  StoreContacts,
  StoreBodies,
  PrepareJoints,
  SolveJoints,
  RelaxJoints,
  StoreJoints,
  WarmStartMechanisms,
  SolveMechanisms,
  RelaxMechanisms,
  Cloth,
}

/** Returns when all of the range is done. `grain` is the least number of items worth a thread's while. */
export function runStage(stage: Stage, begin: i32, end: i32, grain: i32): void {
  if (runtime.crew.size > 1 && (end - begin) >> 1 >= grain) runtime.crew.shareRange(stage, begin, end, grain);
  else if (begin < end) runRange(stage, begin, end);
  if (runtime.solver.isWary && begin < end) blameFailures();
}

/** The same for a range that may only be cut at these edges, of which there is one more than there are parts. */
export function runParts(stage: Stage, edges: Values<i32>, parts: i32, grain: i32): void {
  const begin = edges.at(0);
  const end = edges.at(parts);
  if (runtime.crew.size > 1 && parts > 1 && (end - begin) >> 1 >= grain) runtime.crew.share(stage, edges, parts);
  else if (begin < end) runRange(stage, begin, end);
  if (runtime.solver.isWary && begin < end) blameFailures();
}

export function runRange(stage: Stage, begin: i32, end: i32): void {
  switch (stage) {
    case Stage.SeekPairs:
      return seekPairs(begin, end);
    case Stage.Collide:
      return collideContacts(begin, end);
    case Stage.LoadBodies:
      return loadBodies(begin, end);
    case Stage.PrepareContacts:
      return prepareContacts(begin, end);
    case Stage.IntegrateVelocities:
      return integrateVelocities(begin, end);
    case Stage.SolveContacts:
      return solveContacts(begin, end);
    case Stage.IntegratePositions:
      return integratePositions(begin, end);
    case Stage.RelaxContacts:
      return relaxContacts(begin, end);
    case Stage.BounceContacts:
      return bounceContacts(begin, end);
    case Stage.StoreContacts:
      return storeContacts(begin, end);
    case Stage.StoreBodies:
      return storeBodies(begin, end);
    case Stage.PrepareJoints:
    case Stage.SolveJoints:
    case Stage.RelaxJoints:
    case Stage.StoreJoints:
    case Stage.WarmStartMechanisms:
    case Stage.SolveMechanisms:
    case Stage.RelaxMechanisms:
      return runJointStage(stage, begin, end);
    case Stage.Cloth:
      return simulateBundles(begin, end);
  }
}
