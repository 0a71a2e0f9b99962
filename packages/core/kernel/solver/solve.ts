// Catto's soft step: a few substeps of one sweep each, with a second sweep to take the correction's energy back out.
import { Extra } from "../contacts/contact";
import { Stage, runStage } from "../jobs/stages";
import { packJoints, runMechanismStage } from "../joints/solver";
import { addressOf, sizeOf } from "../language";
import { identity } from "../math/quat";
import { recordsFrom } from "../memory/arrays";
import { scratchRecords } from "../memory/scratch";
import { runtime } from "../runtime";
import { world } from "../world";
import { packContacts } from "./contact-pack";
import { Pass, TIED, runPass } from "./passes";
import { formRegions } from "./region-sort";
import { SolverBody } from "./solver-body";

const BODY_GRAIN: i32 = 128;

export function prepareSolve(): void {
  const bodyCount = world.awakeBodies.length;
  formRegions();
  beginSolve(bodyCount);
  runStage(Stage.LoadBodies, 0, bodyCount, BODY_GRAIN);
  packJoints();
  packContacts();
}

export function solve(): void {
  const regions = runtime.solver.regions;
  regions.schedule();
  runStage(Stage.SolveAlone, 0, regions.aloneCount, 1);
  if (regions.aloneCount < regions.count) solveRegion(TIED);
  runtime.solver.isWary = false;
}

export function solveAlone(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) solveRegion(runtime.solver.regions.order.at(i));
}

/** Mechanisms go after contacts, which move a light link as if nothing held it. */
function solveRegion(region: i32): void {
  runPass(region, Pass.PrepareJoints, 0);
  runMechanisms(region, Stage.PrepareMechanisms);
  runPass(region, Pass.PrepareContacts, 0);
  runMechanisms(region, Stage.WarmStartMechanisms);

  for (let substep = 0; substep < world.substeps; substep++) {
    if (substep) runPass(region, Pass.IntegrateVelocities, substep);
    runPass(region, Pass.SolveJoints, substep);
    runPass(region, Pass.SolveContacts, substep);
    runMechanisms(region, Stage.SolveMechanisms);
    runPass(region, Pass.IntegratePositions, substep);
    runPass(region, Pass.RelaxJoints, substep);
    runPass(region, Pass.RelaxContacts, substep);
    runMechanisms(region, Stage.RelaxMechanisms);
  }

  if (runtime.solver.contacts.extras & Extra.Bounce) runPass(region, Pass.BounceContacts, 0);
  runPass(region, Pass.StoreContacts, 0);
  runPass(region, Pass.StoreJoints, 0);
  runMechanisms(region, Stage.StoreMechanisms);
}

function runMechanisms(region: i32, stage: Stage): void {
  if (region == TIED) runMechanismStage(stage);
}

function beginSolve(bodyCount: i32): void {
  const solver = runtime.solver;
  solver.h = world.dt / f32(world.substeps);
  solver.inverseH = 1 / solver.h;
  solver.substep = 0;
  solver.isWary = world.warySteps > 0 && --world.warySteps > 0;
  const bodies = scratchRecords<SolverBody>(bodyCount + 1);
  const atRest = bodies.at(0);
  memory.fill(addressOf(atRest), 0, sizeOf<SolverBody>());
  atRest.deltaRotation = identity();
  solver.bodies = recordsFrom<SolverBody>(bodies.at(1));
}
