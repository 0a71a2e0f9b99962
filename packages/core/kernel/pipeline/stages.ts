// The dialect has no function values, so this switch stands in for them. The thread pool calls it from below.
import { Stage } from "../base/stage";
import { collideContacts } from "../collision/narrow-phase";
import { searchPairs } from "../collision/pair-search";
import { finishContacts, storeContacts } from "../constraints/contact/finish";
import { bounceContacts } from "../constraints/contact/impacts";
import { prepareContacts } from "../constraints/contact/prepare";
import { relaxContacts, solveContacts } from "../constraints/contact/solve";
import { prepareCouplings, relaxCouplings, solveCouplings } from "../constraints/coupling/stages";
import { prepareDirectSystems, solveDirectSystems } from "../constraints/direct/stages";
import { measureJointErrors, prepareJoints, relaxJoints, solveJoints, storeJoints } from "../constraints/joint/stages";
import { sweepWheels } from "../constraints/vehicle/ground";
import { prepareVehicles, relaxVehicles, solveVehicles } from "../constraints/vehicle/stages";
import { integratePositions, integrateVelocities, loadBodies } from "../dynamics/integrate";
import { storeBodies } from "../dynamics/move-bodies";
import { passOverRegions } from "../dynamics/passes";
import { solveRegionsAlone } from "../dynamics/solve";
import { runSharedClothPass } from "../features/cloth/passes";
import { simulateClothIslands } from "../features/cloth/stage";

export function dispatch(stage: Stage, begin: i32, end: i32, substep: i32): void {
  switch (stage) {
    case Stage.SearchPairs:
      return searchPairs(begin, end);
    case Stage.SweepWheels:
      return sweepWheels(begin, end);
    case Stage.Collide:
      return collideContacts(begin, end);
    case Stage.LoadBodies:
      return loadBodies(begin, end);
    case Stage.SolveRegionsAlone:
      return solveRegionsAlone(begin, end);
    case Stage.RegionPass:
      return passOverRegions(begin, end, substep);
    case Stage.PrepareDirect:
      return prepareDirectSystems(begin, end);
    case Stage.SolveDirect:
      return solveDirectSystems(begin, end, false);
    case Stage.RelaxDirect:
      return solveDirectSystems(begin, end, true);
    case Stage.StoreBodies:
      return storeBodies(begin, end);
    case Stage.Cloth:
      return simulateClothIslands(begin, end);
    case Stage.ClothPass:
      return runSharedClothPass(begin, end);
    case Stage.IntegrateVelocities:
      return integrateVelocities(begin, end);
    case Stage.IntegratePositions:
      return integratePositions(begin, end);
    case Stage.PrepareVehicles:
      return prepareVehicles(begin, end);
    case Stage.SolveVehicles:
      return solveVehicles(begin, end, substep);
    case Stage.RelaxVehicles:
      return relaxVehicles(begin, end);
    case Stage.PrepareCouplings:
      return prepareCouplings(begin, end);
    case Stage.SolveCouplings:
      return solveCouplings(begin, end, substep);
    case Stage.RelaxCouplings:
      return relaxCouplings(begin, end);
    case Stage.PrepareJoints:
      return prepareJoints(begin, end);
    case Stage.SolveJoints:
      return solveJoints(begin, end, substep);
    case Stage.RelaxJoints:
      return relaxJoints(begin, end);
    case Stage.MeasureJointErrors:
      return measureJointErrors(begin, end);
    case Stage.StoreJoints:
      return storeJoints(begin, end);
    case Stage.PrepareContacts:
      return prepareContacts(begin, end);
    case Stage.SolveContacts:
      return solveContacts(begin, end);
    case Stage.RelaxContacts:
      return relaxContacts(begin, end);
    case Stage.BounceContacts:
      return bounceContacts(begin, end, substep);
    case Stage.FinishContacts:
      return finishContacts(begin, end);
    case Stage.StoreContacts:
      return storeContacts(begin, end);
  }
}
