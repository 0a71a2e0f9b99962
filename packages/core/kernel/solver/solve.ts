// Catto's soft step: a few substeps of one sweep each, with a second sweep to take the correction's energy back out.
import { Extra } from "../contacts/contact";
import { Stage, runStage } from "../jobs/stages";
import {
  prepareJoints,
  relaxJoints,
  relaxMechanisms,
  solveJoints,
  solveMechanisms,
  storeJoints,
  warmStartMechanisms,
} from "../joints/solver";
import { addressOf, sizeOf } from "../language";
import { identity } from "../math/quat";
import { recordsFrom } from "../memory/arrays";
import { scratchRecords } from "../memory/scratch";
import { runtime } from "../runtime";
import { world } from "../world";
import { packContacts } from "./contact-pack";
import { sortIntoRegions } from "./regions";
import { SolverBody } from "./solver-body";

const BODY_GRAIN: i32 = 128;
const BATCH_GRAIN: i32 = 8;

export function prepareSolve(): void {
  const bodyCount = world.awakeBodies.length;
  sortIntoRegions();
  beginSolve(bodyCount);
  runStage(Stage.LoadBodies, 0, bodyCount, BODY_GRAIN);
  prepareJoints();
  packContacts();
  runtime.solver.contacts.coloring.run(Stage.PrepareContacts, BATCH_GRAIN);
  warmStartMechanisms();
}

export function solve(): void {
  const solver = runtime.solver;
  const contacts = solver.contacts;
  const bodyCount = world.awakeBodies.length;
  for (solver.substep = 0; solver.substep < world.substeps; solver.substep++) {
    if (solver.substep) runStage(Stage.IntegrateVelocities, 0, bodyCount, BODY_GRAIN);
    solveJoints();
    contacts.coloring.run(Stage.SolveContacts, BATCH_GRAIN);
    solveMechanisms();
    runStage(Stage.IntegratePositions, 0, bodyCount, BODY_GRAIN);
    relaxJoints();
    contacts.coloring.run(Stage.RelaxContacts, BATCH_GRAIN);
    relaxMechanisms();
  }

  if (contacts.extras & Extra.Bounce) contacts.coloring.run(Stage.BounceContacts, BATCH_GRAIN);
  solver.isWary = false;
  runStage(Stage.StoreContacts, 0, contacts.batchCount, 4 * BATCH_GRAIN);
  storeJoints();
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
