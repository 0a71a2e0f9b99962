// The parts of a step that work on a range of items. A range writes only its own items, so ranges may run in any
// order, or at once, and give the same bits.
import { seekPairs } from "../broadphase/pair-search";
import { simulateBundles } from "../cloth/stage";
import { collideContacts } from "../contacts/update";
import { prepareJoints, solveMechanisms, storeJoints } from "../joints/solver";
import { runtime } from "../runtime";
import { blameFailures } from "../solver/faults";
import { loadBodies } from "../solver/integrate";
import { borderPass, regionPass } from "../solver/passes";
import { solveAlone } from "../solver/solve";
import { storeBodies } from "../solver/store-bodies";

export enum Stage {
  SeekPairs,
  Collide,
  LoadBodies,
  SolveAlone,
  BorderPass,
  RegionPass,
  PrepareMechanisms,
  WarmStartMechanisms,
  SolveMechanisms,
  RelaxMechanisms,
  StoreMechanisms,
  StoreBodies,
  Cloth,
}

/** Returns when all of the range is done. `grain` is the least number of items worth a thread's while. */
export function runStage(stage: Stage, begin: i32, end: i32, grain: i32): void {
  if (runtime.crew.size > 1 && (end - begin) >> 1 >= grain) runtime.crew.share(stage, begin, end, grain);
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
    case Stage.SolveAlone:
      return solveAlone(begin, end);
    case Stage.BorderPass:
      return borderPass(begin, end);
    case Stage.RegionPass:
      return regionPass(begin, end);
    case Stage.PrepareMechanisms:
      return prepareJoints(begin, end);
    case Stage.WarmStartMechanisms:
    case Stage.SolveMechanisms:
    case Stage.RelaxMechanisms:
      return solveMechanisms(stage, begin, end);
    case Stage.StoreMechanisms:
      return storeJoints(begin, end);
    case Stage.StoreBodies:
      return storeBodies(begin, end);
    case Stage.Cloth:
      return simulateBundles(begin, end);
  }
}
