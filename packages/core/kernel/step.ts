// A step, in order. It comes in three parts, because the host runs the user's code between them.
import { audit } from "./audit";
import { settleEdits } from "./bodies/motion";
import { findNewPairs } from "./broadphase/broadphase";
import { findClothPairs, moveCloths } from "./cloth/stage";
import { moveCharacters } from "./character/character";
import { listFilterRequests } from "./contacts/filter";
import { reportForces } from "./contacts/force-reports";
import { applyModifications } from "./contacts/modify";
import { reportTouches } from "./contacts/touch-reports";
import { dismissVisitors, updateContacts } from "./contacts/update";
import { reportTransitions, sleepStillIslands } from "./islands/sleep";
import { breakOverloadedJoints } from "./joints/solver";
import { CHECKED } from "./language";
import { runtime } from "./runtime";
import { solve } from "./solver/solve";
import { moveBodies, quarantineFaults } from "./solver/store-bodies";
import { sweepFastBodies } from "./sweep/sweep";
import { world } from "./world";

/** Returns how many pairs await the filter shader. */
export function stepPairs(dt: f32): i32 {
  world.dt = dt;
  runtime.arena.reset();
  settleEdits();
  moveCharacters();
  findNewPairs();
  listFilterRequests();
  findClothPairs();
  return world.filtering.requests.length;
}

/** Returns how many contacts await modification. */
export function stepContacts(): i32 {
  updateContacts();
  return runtime.contacts.modifiable.length;
}

export function stepMotion(): void {
  applyModifications();
  solve();
  reportTouches();
  reportForces();
  dismissVisitors();
  moveBodies();
  if (runtime.solver.anyFast) sweepFastBodies();
  breakOverloadedJoints();
  moveCloths();
  if (runtime.solver.anySleepy) sleepStillIslands();
  if (runtime.solver.anyFaulty) quarantineFaults();
  reportTransitions();
  if (CHECKED) audit();
}
