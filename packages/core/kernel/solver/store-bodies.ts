// Moves the bodies to where the solver left them.
import { Body, Steering } from "../bodies/body";
import { markEdited, updateLookAhead } from "../bodies/motion";
import { fitBounds, publishBounds } from "../bodies/placement";
import { Stage, runStage } from "../jobs/stages";
import { zero4 } from "../math/lanes";
import { compose, normalizeQuat, rotate } from "../math/quat";
import { greater } from "../math/scalar";
import { allFinite, isZero, length, withW } from "../math/vec3";
import { scratchValues } from "../memory/scratch";
import { runtime } from "../runtime";
import { isFast } from "../sweep/sweep";
import { TIME_TO_SLEEP, sleepSpeed, slowness } from "../tolerances";
import { world } from "../world";
import { RUNAWAY_EXCESS, bridleAt } from "./bridle";
import { Health, hasFailed } from "./faults";
import { SolverBody } from "./solver-body";

/** What a body needs from the serial pass that follows the parallel one. */
enum Outcome {
  NewBounds = 1,
  Arrived = 2,
  Sleepy = 4,
  Faulty = 8,
  Fast = 16,
}

export function moveBodies(): void {
  const awake = world.awakeBodies;
  const solver = runtime.solver;
  solver.outcomes = scratchValues<u8>(awake.length);
  runStage(Stage.StoreBodies, 0, awake.length, 64);

  let all = 0;
  for (let i = 0; i < awake.length; i++) {
    const outcome = solver.outcomes.at(i);
    all |= outcome;
    if (outcome & Outcome.NewBounds) publishBounds(awake.at(i));
    if (outcome & Outcome.Arrived) markEdited(awake.at(i));
  }
  solver.anySleepy = (all & Outcome.Sleepy) != 0;
  solver.anyFaulty = (all & Outcome.Faulty) != 0;
  solver.anyFast = (all & Outcome.Fast) != 0;
  runtime.posesAreRead = false;
}

export function storeBodies(begin: i32, end: i32): void {
  const solver = runtime.solver;
  for (let i = begin; i < end; i++) solver.outcomes.set(i, u8(storeBody(world.awakeBodies.at(i), solver.bodies.at(i))));
}

function storeBody(body: Body, state: SolverBody): i32 {
  body.previous = body.pose;
  body.force = body.torque = zero4();
  const center = body.center + state.displacement;
  if (body.health == Health.Blamed || hasFailed(state) || !allFinite(center * center)) {
    if (body.health == Health.Sound) body.health = Health.Spoiled;
    body.travel = zero4();
    return Outcome.Faulty;
  }

  let outcome = 0;
  const bridle = bridleAt(RUNAWAY_EXCESS);
  if (bridle.isOutrunBy(state) && body.isDynamic) {
    bridle.restrain(state);
    body.health = Health.Runaway;
    outcome = Outcome.Faulty;
  }
  body.linearVelocity = state.linear;
  body.angularVelocity = state.angular;
  if (body.steering == Steering.Target) {
    body.pose = body.target;
    body.center = body.target.apply(body.localCenter);
    body.steering = Steering.Arrived;
    outcome = Outcome.Arrived;
  } else {
    body.pose.rotation = normalizeQuat(compose(state.deltaRotation, body.pose.rotation));
    body.pose.position = center - rotate(body.pose.rotation, body.localCenter);
    body.center = center;
  }
  body.travel = withW(state.displacement, length(state.turn) * body.turnReach);
  updateLookAhead(body);
  updateStillTime(body, state);
  if (isFast(body)) outcome |= Outcome.Fast;
  if (fitBounds(body)) outcome |= Outcome.NewBounds;
  return body.stillTime >= TIME_TO_SLEEP ? outcome | Outcome.Sleepy : outcome;
}

function updateStillTime(body: Body, state: SolverBody): void {
  if (!body.isDynamic) {
    body.stillTime = isZero(state.linear) && isZero(state.angular) ? TIME_TO_SLEEP : 0;
    return;
  }
  // Being pushed out of an overlap leaves no velocity, and counts as motion at half weight.
  const radius = body.firstCollider ? body.outerRadius : world.lengthScale;
  const speed = length(state.linear) + length(state.angular) * radius;
  const drift = (length(state.displacement) + length(state.turn) * radius) / world.dt;
  body.stillTime =
    body.canSleep && greater(speed, drift * 0.5) < sleepSpeed() ? body.stillTime + world.dt / slowness() : 0;
}
