// One pass of the solver over bodies, joints or contacts: for a region that is alone, or for all those that are tied.
import { Stage, runStage } from "../jobs/stages";
import { prepareJoints, relaxJoints, solveJoints, storeJoints } from "../joints/solver";
import { runtime } from "../runtime";
import { Coloring } from "./coloring";
import { bounceContacts, storeContacts } from "./contact-finish";
import { prepareContacts } from "./contact-prepare";
import { relaxContacts, solveContacts } from "./contact-solve";
import { integratePositions, integrateVelocities } from "./integrate";

/** Over bodies, then over batches of joints, then over batches of contacts. */
export enum Pass {
  IntegrateVelocities,
  IntegratePositions,
  PrepareJoints,
  SolveJoints,
  RelaxJoints,
  StoreJoints,
  PrepareContacts,
  SolveContacts,
  RelaxContacts,
  BounceContacts,
  StoreContacts,
}

/** In place of a region: all that are tied, with the border between them and the mechanisms. */
export const TIED: i32 = -1;

/** A region that is alone has its thread already. The tied ones go to the crew, after their border. */
export function runPass(region: i32, pass: Pass, substep: i32): void {
  const solver = runtime.solver;
  const coloring = coloringFor(pass);
  if (region == TIED) {
    solver.pass = pass;
    solver.substep = substep;
  }
  if (coloring && !coloring.batchCount) return;
  if (region != TIED) return passOverRegion(region, pass, substep);
  if (coloring) coloring.runOverBorder(Stage.BorderPass);
  runStage(Stage.RegionPass, solver.regions.aloneCount, solver.regions.count, 1);
}

export function borderPass(begin: i32, end: i32): void {
  passOver(begin, end, runtime.solver.pass, runtime.solver.substep);
}

export function regionPass(begin: i32, end: i32): void {
  const solver = runtime.solver;
  for (let i = begin; i < end; i++) passOverRegion(solver.regions.order.at(i), solver.pass, solver.substep);
}

function coloringFor(pass: Pass): Coloring | null {
  if (pass >= Pass.PrepareContacts) return runtime.solver.contacts.coloring;
  return pass >= Pass.PrepareJoints ? runtime.solver.joints.coloring : null;
}

function passOverRegion(region: i32, pass: Pass, substep: i32): void {
  const coloring = coloringFor(pass);
  const edges = coloring ? coloring.regionStarts : runtime.solver.regions.edges;
  passOver(edges.at(region), edges.at(region + 1), pass, substep);
}

function passOver(begin: i32, end: i32, pass: Pass, substep: i32): void {
  switch (pass) {
    case Pass.IntegrateVelocities:
      return integrateVelocities(begin, end);
    case Pass.IntegratePositions:
      return integratePositions(begin, end);
    case Pass.PrepareJoints:
      return prepareJoints(begin, end);
    case Pass.SolveJoints:
      return solveJoints(begin, end, substep);
    case Pass.RelaxJoints:
      return relaxJoints(begin, end);
    case Pass.StoreJoints:
      return storeJoints(begin, end);
    case Pass.PrepareContacts:
      return prepareContacts(begin, end);
    case Pass.SolveContacts:
      return solveContacts(begin, end);
    case Pass.RelaxContacts:
      return relaxContacts(begin, end, substep);
    case Pass.BounceContacts:
      return bounceContacts(begin, end);
    case Pass.StoreContacts:
      return storeContacts(begin, end);
  }
}
