// Keeps numbers that have stopped being finite from doing more harm.
//
// One sweep carries a NaN across a whole island, so the bodies that fail in a step are mostly innocent. They all sit
// the step out. For a while the solver then looks at every body after every stage, and blames the first to fail.
import { Body } from "../bodies/body";
import { bodyEnabledChanged } from "../bodies/body-edits";
import { contactOf } from "../contacts/contact";
import { dropManifolds } from "../contacts/manifold";
import { EventKind, pushEvent } from "../events";
import { Link } from "../islands/link";
import { jointOf } from "../joints/joint";
import { restartJoint } from "../joints/lifecycle";
import { zero4 } from "../math/lanes";
import { allFinite } from "../math/vec3";
import { runtime } from "../runtime";
import { world } from "../world";
import { SolverBody, solverBodyOf } from "./solver-body";

const WARY_STEPS: i32 = 30;

export enum Health {
  Sound,
  /** It has not failed, but would if its joints kept their impulses. */
  Runaway,
  /** It failed in this step. */
  Spoiled,
  /** It failed first. */
  Blamed,
}

/** By squares, so that a body is stopped while the sums of its numbers are still finite. */
export function hasFailed(state: SolverBody): bool {
  const motion = state.linear * state.linear + state.angular * state.angular;
  return !allFinite(motion + state.displacement * state.displacement + state.turn * state.turn + state.deltaRotation);
}

/** Whether what the solver has just left in a link is to be ignored. */
export function isSpoiled(link: Link): bool {
  return hasFailed(solverBodyOf(link.bodyA)) || hasFailed(solverBodyOf(link.bodyB));
}

/** Call after each stage of a solve that is wary. */
export function blameFailures(): void {
  const solver = runtime.solver;
  for (let i = 0; i < world.awakeBodies.length; i++) {
    if (!hasFailed(solver.bodies.at(i))) continue;
    world.awakeBodies.at(i).health = Health.Blamed;
    solver.isWary = false;
  }
}

/** Disables the bodies that are to blame, where they last were, and gives the other spoiled ones a fresh start. */
export function quarantineFaults(): void {
  const bodies = world.bodies;
  let spoiled = 0;
  let blamed = 0;
  for (let id = 0; id < bodies.idLimit; id++) {
    spoiled += i32(bodies.has(id) && bodies.at(id).health == Health.Spoiled);
    blamed += i32(bodies.has(id) && bodies.at(id).health == Health.Blamed);
  }
  const blamesAll = !blamed && (spoiled == 1 || world.warySteps > 0);
  if (spoiled && !blamesAll) world.warySteps = WARY_STEPS;

  for (let id = 0; id < bodies.idLimit; id++) {
    if (!bodies.has(id) || bodies.at(id).health == Health.Sound) continue;
    const body = bodies.at(id);
    restartLinks(body);
    if (body.health >= (blamesAll ? Health.Spoiled : Health.Blamed)) disable(body);
    body.health = Health.Sound;
  }
}

function restartLinks(body: Body): void {
  for (let i = 0; i < body.links.length; i++) {
    const joint = jointOf(body.links.at(i));
    const contact = contactOf(body.links.at(i));
    if (joint) restartJoint(joint);
    if (!contact || body.health == Health.Runaway) continue;
    dropManifolds(contact);
    contact.visit();
  }
}

function disable(body: Body): void {
  body.enabled = false;
  body.linearVelocity = body.angularVelocity = zero4();
  bodyEnabledChanged(body);
  pushEvent(EventKind.BodyFault, body.id);
}
