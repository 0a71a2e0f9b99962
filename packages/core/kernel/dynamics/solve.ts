// Catto's soft step: a few substeps of one iteration each, and a second that takes the correction's energy back out.
// Groups that iteration would leave too far out are solved directly after each iteration.
import { addressOf, sizeOf } from "../base/language";
import { identity } from "../base/math/quat";
import { minf } from "../base/math/scalar";
import { recordsFrom } from "../base/memory/arrays";
import { scratchRecords } from "../base/memory/scratch";
import { Stage } from "../base/stage";
import { parallelFor } from "../base/thread-pool";
import { longestStep } from "../base/tolerances";
import { world } from "../base/world";
import { contactSolver } from "../constraints/contact/batch";
import { MAX_BOUNCE_ROUNDS } from "../constraints/contact/impacts";
import { packContacts } from "../constraints/contact/pack";
import { skipShieldedContacts } from "../constraints/contact/shielding";
import { markActingCouplings, packCouplings } from "../constraints/coupling/stages";
import { directGroups } from "../constraints/direct-groups";
import { recordErrors } from "../constraints/direct/evidence";
import { chooseDirectGroups } from "../constraints/direct/select";
import { assembleDirectSystems } from "../constraints/direct/stages";
import { jointSolver } from "../constraints/joint/batch";
import { packJoints } from "../constraints/joint/pack";
import { formRegions } from "../constraints/region-sort";
import { regions } from "../constraints/regions";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";
import { stepHistory } from "../constraints/step-history";
import { packTetherRows, prepareTetherRows, relaxTetherRows, solveTetherRows } from "../constraints/tether";
import { packVehicles } from "../constraints/vehicle/stages";
import { Extra } from "../model/contact";
import { awakeBodies } from "../model/model";
import { faultTrace } from "./fault-trace";
import { TIED, runPass, runSolverStage } from "./passes";
import { velocityLimit } from "./velocity-limit";

/** The least bodies, and batches, that are worth a thread's while. */
const BODY_GRAIN: i32 = 128;
const BATCH_GRAIN: i32 = 32;

/** A step may be solved so many times, each with the direct groups that the errors of the last call for. */
const MAX_ATTEMPTS: i32 = 3;

/** Another attempt raises the price of a group by one for each so many batches that it solves again. */
const BATCHES_PER_PRICE: f32 = 32;

export function prepareSolve(): void {
  formRegions();
  // Stiffness follows the length that substeps would have if their number need not be whole, so it never jumps.
  const longest = minf(world.dt, longestStep()) / f32(world.substeps);
  solver.substeps = i32(ceil<f32>((world.dt / longest) * 0.9999));
  solver.h = world.dt / f32(solver.substeps);
  solver.inverseH = 1 / solver.h;
  velocityLimit.prepare();
  solver.isTracingFaults = faultTrace.stepsLeft > 0 && --faultTrace.stepsLeft > 0;
  stepHistory.follow(solver.h, longest, world.dt);
  const states = scratchRecords<SolverBody>(awakeBodies.length + 1);
  const atRest = states.at(0);
  memory.fill(addressOf(atRest), 0, sizeOf<SolverBody>());
  atRest.deltaRotation = identity();
  solver.bodies = recordsFrom<SolverBody>(states.at(1));
  skipShieldedContacts();
  markActingCouplings();
  chooseDirectGroups();
  prepareAttempt();
}

function prepareAttempt(): void {
  runSolverStage(Stage.LoadBodies, 0, awakeBodies.length, BODY_GRAIN, 0);
  packTetherRows();
  packVehicles();
  packCouplings();
  packJoints();
  packContacts();
  assembleDirectSystems();
}

/** Nothing is stored until the last attempt, so a sudden load, such as a heavy body's landing, is met in its own step. */
export function solve(): void {
  for (let attempt = 1; ; attempt++) {
    regions.schedule();
    parallelFor(Stage.SolveRegionsAlone, 0, regions.aloneCount, 1);
    if (regions.aloneCount < regions.count) solveRegion(TIED);
    if (!needsAnotherAttempt(attempt)) break;
    prepareAttempt();
  }
  solver.isTracingFaults = false;
  parallelFor(Stage.StoreContacts, 0, contactSolver.coloring.batchCount, BATCH_GRAIN);
  parallelFor(Stage.StoreJoints, 0, jointSolver.coloring.batchCount, BATCH_GRAIN);
}

/** Only if the errors that this one left put more bodies into groups. */
function needsAnotherAttempt(attempt: i32): bool {
  const batches = contactSolver.coloring.batchCount + jointSolver.coloring.batchCount;
  const isOut = recordErrors(1 + f32(batches) / BATCHES_PER_PRICE);
  if (!isOut || directGroups.isOverBudget || attempt == MAX_ATTEMPTS) return false;
  const solved = directGroups.bodyCount;
  chooseDirectGroups();
  if (directGroups.bodyCount > solved) return true;
  directGroups.bodyCount = solved;
  return false;
}

export function solveRegionsAlone(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) solveRegion(regions.order.at(i));
}

function solveRegion(region: i32): void {
  if (region == TIED) prepareTetherRows();
  runPass(region, Stage.PrepareVehicles, 0);
  runPass(region, Stage.PrepareCouplings, 0);
  runPass(region, Stage.PrepareJoints, 0);
  runPass(region, Stage.PrepareContacts, 0);

  for (let substep = 0; substep < solver.substeps; substep++) {
    if (substep) runPass(region, Stage.IntegrateVelocities, substep);
    if (contactSolver.extras & Extra.Bounce) bounce(region, substep);
    // A direct system's warm start is a solution, which would stop a blow that is about to bounce.
    if (!substep) runDirect(region, Stage.PrepareDirect);
    if (region == TIED) solveTetherRows();
    runPass(region, Stage.SolveVehicles, substep);
    runPass(region, Stage.SolveCouplings, substep);
    runPass(region, Stage.SolveJoints, substep);
    runPass(region, Stage.SolveContacts, substep);
    runDirect(region, Stage.SolveDirect);
    runPass(region, Stage.IntegratePositions, substep);
    if (region == TIED) relaxTetherRows(substep);
    runPass(region, Stage.RelaxVehicles, substep);
    runPass(region, Stage.RelaxCouplings, substep);
    runPass(region, Stage.RelaxJoints, substep);
    runPass(region, Stage.RelaxContacts, substep);
    runDirect(region, Stage.RelaxDirect);
  }

  runPass(region, Stage.MeasureJointErrors, 0);
  runPass(region, Stage.FinishContacts, 0);
}

/** A round changes nothing in a region that has finished, so it makes no difference which regions share the rounds. */
function bounce(region: i32, substep: i32): void {
  for (let round = 1; round <= MAX_BOUNCE_ROUNDS; round++) {
    runPass(region, Stage.BounceContacts, substep * MAX_BOUNCE_ROUNDS + round);
    let again: bool = false;
    if (region != TIED) again = regions.takeBounce(region);
    for (let i = regions.aloneCount; region == TIED && i < regions.count; i++) {
      if (regions.takeBounce(regions.order.at(i))) again = true;
    }
    if (!again) return;
  }
}

function runDirect(region: i32, stage: Stage): void {
  if (region == TIED) runSolverStage(stage, 0, directGroups.count, 1, 0);
}
