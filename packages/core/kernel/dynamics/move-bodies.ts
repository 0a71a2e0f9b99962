// Moves the bodies to where the solver left them.
import { transientRoot } from "../base/language";
import { zero4 } from "../base/math/lanes";
import { compose, normalizeQuat, rotate } from "../base/math/quat";
import { maxf } from "../base/math/scalar";
import { allFinite, isZero, length, withW, xyzOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { PREFETCH_GROUP, prefetch } from "../base/memory/prefetch";
import { scratchValues } from "../base/memory/scratch";
import { Stage } from "../base/stage";
import { parallelFor } from "../base/thread-pool";
import { TIME_TO_SLEEP, sleepSpeed, slowness } from "../base/tolerances";
import { world } from "../base/world";
import { fitBounds, publishBounds } from "../collision/bounds";
import { contactSolver } from "../constraints/contact/batch";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";
import { Body, Health, KinematicMode } from "../model/body";
import { EventKind, pushEvent } from "../model/events";
import { awakeBodies } from "../model/model";
import { markEdited, updateLookAhead } from "../model/motion";
import { markStepped } from "../model/pose-versions";
import { hasFastTrigger, isFast } from "./ccd/rules";
import { isNonFinite } from "./fault-trace";
import { prefetchAwakeBodies } from "./prefetch-bodies";
import { runsAway, velocityLimit } from "./velocity-limit";

/** What a body needs from the serial pass that follows the parallel one. */
enum Outcome {
  NewBounds = 1,
  Arrived = 2,
  Sleepy = 4,
  Faulty = 8,
  Fast = 16,
  Runaway = 32,
}

@record
export class Outcomes {
  /** `Outcome` bits for each awake body. */
  ofBody!: Values<u8>;
  anySleepy!: bool;
  anyFaulty!: bool;
  anyFast!: bool;

  /** Whether an awake body, or one of its triggers, is fast. */
  needsCcd(index: i32): bool {
    return (this.ofBody.at(index) & Outcome.Fast) != 0;
  }
}

export const outcomes: Outcomes = transientRoot<Outcomes>();

export function moveBodies(): void {
  const awake = awakeBodies;
  outcomes.ofBody = scratchValues<u8>(awake.length);
  parallelFor(Stage.StoreBodies, 0, awake.length, 64);

  // The tree nodes that are about to change.
  for (let i = 0; i < awake.length; i++) {
    if (outcomes.ofBody.at(i) & Outcome.NewBounds) prefetch(awake.at(i).firstCollider!.parent, 2);
  }

  let all = 0;
  for (let i = 0; i < awake.length; i++) {
    const outcome = outcomes.ofBody.at(i);
    all |= outcome;
    if (outcome & Outcome.NewBounds) publishBounds(awake.at(i));
    if (outcome & Outcome.Arrived) markEdited(awake.at(i));
    if (outcome & Outcome.Runaway) pushEvent(EventKind.Runaway, awake.at(i).id);
  }
  outcomes.anySleepy = (all & Outcome.Sleepy) != 0;
  outcomes.anyFaulty = (all & Outcome.Faulty) != 0;
  outcomes.anyFast = (all & Outcome.Fast) != 0;
  markStepped();
}

export function storeBodies(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    if ((i - begin) % PREFETCH_GROUP == 0) prefetchAwakeBodies(i, end);
    outcomes.ofBody.set(i, u8(storeBody(awakeBodies.at(i), solver.bodies.at(i))));
  }
}

function storeBody(body: Body, state: SolverBody): i32 {
  body.previous = body.pose;
  body.force = body.torque = zero4();
  const center = body.center + xyzOf(state.displacement);
  if (body.health == Health.FaultSource || isNonFinite(state) || !allFinite(center * center)) {
    if (body.health == Health.Healthy) body.health = Health.NonFinite;
    body.travel = zero4();
    return Outcome.Faulty;
  }

  let outcome = runsAway(body, state) ? Outcome.Runaway : 0;
  if (velocityLimit.mayBind(state)) velocityLimit.apply(state);
  body.linearVelocity = state.linear;
  body.angularVelocity = state.angular;
  if (body.kinematicMode == KinematicMode.Target) {
    body.pose = body.target;
    body.center = body.target.apply(body.localCenter);
    body.kinematicMode = KinematicMode.Arrived;
    outcome |= Outcome.Arrived;
  } else {
    body.pose.rotation = normalizeQuat(compose(state.deltaRotation, body.pose.rotation));
    body.pose.position = center - rotate(body.pose.rotation, body.localCenter);
    body.center = center;
  }
  body.travel = withW(state.displacement, body.sway(state.turn));
  updateLookAhead(body);
  updateStillTime(body, state);
  if (isFast(body) || hasFastTrigger(body)) outcome |= Outcome.Fast;
  if (body.isDynamic ? fitBounds(body, contactSolver.coloring.countOn(body)) : fitBounds(body))
    outcome |= Outcome.NewBounds;
  return body.stillTime >= TIME_TO_SLEEP ? outcome | Outcome.Sleepy : outcome;
}

function updateStillTime(body: Body, state: SolverBody): void {
  if (!body.isDynamic) {
    body.stillTime = isZero(state.linear) && isZero(state.angular) ? TIME_TO_SLEEP : 0;
    return;
  }
  // Being pushed out of an overlap leaves no velocity, and counts as motion at half weight.
  const radius = body.outerRadius > 0 ? body.outerRadius : world.lengthScale;
  const speed = length(state.linear) + length(state.angular) * radius;
  const drift = (length(state.displacement) + length(state.turn) * radius) / world.dt;
  body.stillTime =
    body.canSleep && maxf(speed, drift * 0.5) < sleepSpeed() ? body.stillTime + world.dt / slowness() : 0;
}
