// A step, in order. It comes in three parts, because the host runs the user's code between them.
import { audit, auditColors } from "./audit";
import { settleEdits } from "./bodies/motion";
import { findNewPairs } from "./broadphase/pair-search";
import { findClothPairs, moveCloths } from "./cloth/stage";
import { moveCharacters } from "./character/character";
import { listFilterRequests } from "./contacts/filter";
import { reportForces } from "./contacts/force-reports";
import { applyModifications } from "./contacts/modify";
import { reportTouches } from "./contacts/touch-reports";
import { dismissVisitors, updateContacts } from "./contacts/update";
import { clearOverflows } from "./events";
import { reportTransitions, sleepStillIslands } from "./islands/sleep";
import { Timer, endLap, startLap } from "./jobs/timers";
import { breakOverloadedJoints } from "./joints/solver";
import { CHECKED } from "./language";
import { runtime } from "./runtime";
import { quarantineFaults } from "./solver/faults";
import { prepareSolve, solve } from "./solver/solve";
import { moveBodies } from "./solver/store-bodies";
import { sweepFastBodies } from "./sweep/sweep";
import { world } from "./world";

/** Returns how many pairs await the filter shader. */
export function stepPairs(dt: f32): i32 {
  startLap();
  world.dt = dt;
  runtime.arena.reset();
  settleEdits();
  moveCharacters();
  findNewPairs();
  listFilterRequests();
  findClothPairs();
  endLap(Timer.Pairs);
  return world.filtering.requests.length;
}

/** Returns how many contacts await modification. */
export function stepContacts(): i32 {
  startLap();
  updateContacts();
  endLap(Timer.Contacts);
  return runtime.contacts.modifiable.length;
}

export function stepMotion(): void {
  startLap();
  applyModifications();
  prepareSolve();
  if (CHECKED) auditColors();
  endLap(Timer.Prepare);

  solve();
  endLap(Timer.Solve);

  reportTouches();
  reportForces();
  dismissVisitors();
  moveBodies();
  if (runtime.solver.anyFast) sweepFastBodies();
  breakOverloadedJoints();
  endLap(Timer.Move);

  moveCloths();
  endLap(Timer.Cloth);

  if (runtime.solver.anySleepy) sleepStillIslands();
  if (runtime.solver.anyFaulty) quarantineFaults();
  reportTransitions();
  clearOverflows();
  endLap(Timer.Sleep);
  if (CHECKED) audit();
}
