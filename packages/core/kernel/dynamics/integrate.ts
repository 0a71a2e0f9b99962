// The solver's passes over bodies.
import { abs4, clamp4, isLess, splat, where, zero4 } from "../base/math/lanes";
import { mat3, tensor } from "../base/math/mat3";
import { compose, identity, rotate, turnBy, unrotate } from "../base/math/quat";
import { maxf } from "../base/math/scalar";
import {
  allFinite,
  isZero,
  largestOf,
  length,
  lengthSquared,
  scale,
  smallestOf,
  splatW,
  vec3,
  wOf,
} from "../base/math/vec3";
import { withW, xOf, xyzOf, yOf, yzx, zOf, zxy } from "../base/math/vec3";
import { world } from "../base/world";
import { toleranceOf } from "../constraints/direct-groups";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";
import { Body, Health, INFINITE_MOMENTS } from "../model/body";
import { inverseInertiaOf, inverseMassOf, turnsFreely } from "../model/mass";
import { awakeBodies } from "../model/model";
import { velocityLimit } from "./velocity-limit";

/**
 * The share by which the inverse inertia of a body that turns slowly may be out, which spares its contacts from finding
 * their masses again. Boxes that bounce and tumble keep their energy as well as at a tenth of it.
 */
const MAX_INERTIA_ERROR: f32 = 0.02;

/** Under this turn θ in a substep (rad), the explicit midpoint rule will do. It gains θ⁴/4, which is less than rounding. */
const SMALL_TURN: f32 = 0.015;

/** Fills in the solver's bodies, and gives them the first substep's forces. */
export function loadBodies(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const body = awakeBodies.at(i);
    const state = solver.bodies.at(i);
    state.displacement = state.turn = state.roundedOff = zero4();
    state.deltaRotation = state.inertiaRotation = identity();
    if (body.isDynamic) loadDynamic(state, body, solver.h);
    else loadKinematic(state, body);
    if (wouldOverflow(state)) holdStill(state, body);
  }
  integrateVelocities(begin, end);
}

/** Whether its velocity, or what forces add to it, is past the reach of single precision. */
function wouldOverflow(state: SolverBody): bool {
  const linear = state.linear + state.linearKick;
  const angular = state.angular + state.angularKick;
  return !allFinite(linear * linear + angular * angular);
}

/** Makes a body that would overflow immovable, so that it makes no other non-finite before it is disabled. */
function holdStill(state: SolverBody, body: Body): void {
  body.health = Health.FaultSource;
  body.linearVelocity = body.angularVelocity = zero4();
  loadKinematic(state, body);
}

function loadKinematic(state: SolverBody, body: Body): void {
  state.linear = state.freeLinear = body.linearVelocity;
  state.angular = state.freeAngular = body.angularVelocity;
  state.inverseMass = state.inverseInertiaDiagonal = state.inverseInertiaRest = zero4();
  state.eulerTerms = state.moments = zero4();
  state.linearKick = state.angularKick = withW(zero4(), 1);
}

function loadDynamic(state: SolverBody, body: Body, h: f32): void {
  const inverseMass = inverseMassOf(body);
  const inverseInertia = inverseInertiaOf(body);
  const gravityScale: f32 = body.hasInfiniteMass ? 0 : body.gravityScale;
  const acceleration = scale(world.gravity, gravityScale) * body.translationFreedom + body.force * inverseMass;
  state.linear = state.freeLinear = body.linearVelocity * body.translationFreedom;
  state.angular = state.freeAngular = body.angularVelocity * body.rotationFreedom;
  state.inverseMass = withW(inverseMass, 1 / toleranceOf(body));
  state.setInverseInertia(inverseInertia);
  state.linearKick = withW(scale(acceleration, h), 1 / (h * body.linearDamping + 1));
  state.angularKick = withW(scale(inverseInertia.mul(body.torque), h), 1 / (h * body.angularDamping + 1));

  // Real bodies have terms within ±1; spheres and cubes have none, rounding aside, and skip the work.
  const terms = clamp4((yzx(body.inertia) - zxy(body.inertia)) / withW(body.inertia, 1), splat(-1), splat(1));
  const tumbles = turnsFreely(body) && !(body.infiniteParts & INFINITE_MOMENTS);
  state.eulerTerms = tumbles ? scale(where(isLess(splat(1e-5), abs4(terms)), terms), h) : zero4();
  state.axes = state.inertiaAxes = compose(body.pose.rotation, body.inertiaAxes);
  const most = largestOf(body.inertia);
  const least = smallestOf(body.inertia);
  state.moments = withW(
    body.inertia,
    isZero(state.eulerTerms) ? 0 : (most - least) / sqrt<f32>(most) / sqrt<f32>(least),
  );
}

export function integrateVelocities(begin: i32, end: i32): void {
  const limit = velocityLimit();
  for (let i = begin; i < end; i++) {
    const state = solver.bodies.at(i);
    const carriedLinear = state.linear - state.freeLinear;
    const carriedAngular = state.angular - state.freeAngular;
    state.linear = (state.linear + xyzOf(state.linearKick)) * splatW(state.linearKick);
    state.angular = (state.angular + xyzOf(state.angularKick)) * splatW(state.angularKick);
    limit.apply(state);
    if (!isZero(state.eulerTerms)) beginTumble(state);
    state.freeLinear = state.linear;
    state.freeAngular = state.angular;
    state.linear += carriedLinear;
    state.angular += carriedAngular;
  }
}

/**
 * Gyroscopic torque, in two halves about the move, as in velocity Verlet. The whole is `eulerChange` of the spin that the
 * body moves at, so it does no work, however much of it a pivot takes back. That spin is first found for a free body,
 * by Kahan's method:
 *
 *   Δx = h·kx·(ωy·ωz + (ωy·Δz + ωz·Δy)/2)
 *
 * It is linear in Δ, and neither gains nor loses energy however long a body tumbles.
 */
function beginTumble(state: SolverBody): void {
  const w = unrotate(state.axes, state.angular);
  let change = state.eulerChange(w);
  if (lengthSquared(w) * solver.h * solver.h > SMALL_TURN * SMALL_TURN) {
    const byNext = scale(state.eulerTerms * zxy(w), -0.5);
    const byLast = scale(state.eulerTerms * yzx(w), -0.5);
    const system = mat3(
      vec3(1, yOf(byLast), zOf(byNext)),
      vec3(xOf(byNext), 1, zOf(byLast)),
      vec3(xOf(byLast), yOf(byNext), 1),
    );
    change = system.solve(change);
    state.tumbleRest = scale(change, 0.5) - state.eulerChange(w + scale(change, 0.5));
  } else state.tumbleRest = scale(change, -0.5);
  state.angular += rotate(state.axes, scale(change, 0.5));
}

/** The second half, which also makes up for what constraints have done to the spin since the first. */
function endTumble(state: SolverBody): void {
  const axes = compose(state.deltaRotation, state.inertiaAxes);
  const change = rotate(axes, state.tumbleRest + state.eulerChange(unrotate(axes, state.angular)));
  state.axes = axes;
  state.angular += change;
  state.freeAngular += change;
}

export function integratePositions(begin: i32, end: i32): void {
  const h = splat(solver.h);
  const limit = velocityLimit();
  for (let i = begin; i < end; i++) {
    const state = solver.bodies.at(i);
    limit.apply(state);
    const turn = state.angular * h;
    state.displacement = xyzOf(state.displacement) + state.linear * h;
    state.turn += turn;
    state.deltaRotation = turnBy(state.deltaRotation, turn);
    if (isZero(state.eulerTerms)) continue;
    endTumble(state);
    turnInertia(state);
  }
}

/**
 * Keeps the inverse inertia in step with the body. An impulse that met the inertia of an earlier attitude would give
 * the wrong spin, and with it energy.
 */
function turnInertia(state: SolverBody): void {
  const change = length(state.deltaRotation - state.inertiaRotation) * 2 * wOf(state.moments);
  // The energy that an error adds grows with the spin, so a faster body is allowed none, however short a substep is.
  const changeInStep = length(state.angular) * world.dt * wOf(state.moments);
  if (maxf(change, changeInStep * 0.5) < MAX_INERTIA_ERROR) return;
  const before = compose(state.inertiaRotation, state.inertiaAxes);
  const inverse = tensor(state.axes, vec3(1, 1, 1) / state.moments);
  // The warm start repeats an impulse, so its change of spin must follow the inertia too.
  const impulse = rotate(
    before,
    unrotate(before, state.angular - state.freeAngular + state.roundedOff) * state.moments,
  );
  const carried = inverse.mul(impulse);
  state.freeAngular = state.angular - carried;
  state.roundedOff = carried - (state.angular - state.freeAngular);
  state.setInverseInertia(inverse);
  state.inertiaRotation = state.deltaRotation;
  state.displacement = withW(state.displacement, change);
}
