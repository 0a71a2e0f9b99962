// A step, in order. It comes in three parts, because the host runs the user's code between them.
import { CHECKED } from "../base/language";
import { arena } from "../base/memory/scratch";
import { world } from "../base/world";
import { listFilterRequests } from "../collision/filter";
import { applyModifications } from "../collision/modify";
import { clearDirtyContacts, contactLists, updateContacts } from "../collision/narrow-phase";
import { findNewPairs } from "../collision/pair-search";
import { storeCouplings } from "../constraints/coupling/stages";
import { breakOverloadedJoints } from "../constraints/joint/stages";
import { findGround } from "../constraints/vehicle/ground";
import { storeVehicles } from "../constraints/vehicle/stages";
import { solveContinuous } from "../dynamics/ccd/continuous-solver";
import { settleEdits } from "../dynamics/edited-bodies";
import { moveBodies, outcomes } from "../dynamics/move-bodies";
import { reportForces } from "../dynamics/reports/forces";
import { reportTouches } from "../dynamics/reports/touches";
import { reportTransitions, sleepStillIslands } from "../dynamics/sleep";
import { prepareSolve, solve } from "../dynamics/solve";
import { moveCharacters } from "../features/character/character";
import { prepareCharacterContacts, wakeCharacters } from "../features/character/contacts";
import { endYielding } from "../features/character/yielding";
import { sortListedCloths } from "../features/cloth/dormant";
import { findStirredBounds } from "../features/cloth/pair-search";
import { linePinchedContacts, restorePinchedContacts } from "../features/cloth/pinched-contacts";
import { findClothPairs, moveCloths } from "../features/cloth/stage";
import { listTetherRows, storeTetherRows } from "../features/cloth/tether-rows";
import { clearOverflows } from "../model/events";
import { filtering } from "../model/pair";
import { audit, auditColors } from "./audit";
import { fitCharacterHeights } from "./crouching";
import { quarantineFaults } from "./faults";
import { Timer, endLap, startLap } from "./timers";

/** Returns how many pairs await the filter shader. */
export function stepPairs(dt: f32): i32 {
  startLap();
  world.dt = dt;
  arena.reset();
  settleEdits();
  fitCharacterHeights();
  moveCharacters();
  settleEdits();
  findGround();
  sortListedCloths();
  findStirredBounds();
  findNewPairs();
  wakeCharacters();
  listFilterRequests();
  findClothPairs();
  endLap(Timer.Pairs);
  return filtering.requests.length;
}

/** Returns how many contacts await modification. */
export function stepContacts(): i32 {
  startLap();
  updateContacts();
  endLap(Timer.Contacts);
  return contactLists.modifiable.length;
}

export function stepMotion(): void {
  startLap();
  applyModifications();
  prepareCharacterContacts();
  linePinchedContacts();
  listTetherRows();
  prepareSolve();
  if (CHECKED) auditColors();
  endLap(Timer.Prepare);

  solve();
  endYielding();
  restorePinchedContacts();
  endLap(Timer.Solve);

  reportTouches();
  reportForces();
  clearDirtyContacts();
  moveBodies();
  if (outcomes.anyFast) solveContinuous();
  storeVehicles();
  storeCouplings();
  storeTetherRows();
  breakOverloadedJoints();
  endLap(Timer.Move);

  moveCloths();
  endLap(Timer.Cloth);

  if (outcomes.anySleepy) sleepStillIslands();
  if (outcomes.anyFaulty) quarantineFaults();
  reportTransitions();
  clearOverflows();
  endLap(Timer.Sleep);
  if (CHECKED) audit();
}
