// The solver's passes over bodies.
import { addressOf, at, sizeOf } from "../base/language";
import { abs4, clamp4, isLess, splat, sqrt4, where, zero4 } from "../base/math/lanes";
import { compose, identity } from "../base/math/quat";
import { allFinite, isZero, largestOf, scale, smallestOf, splatW, withW, xyzOf, yzx, zxy } from "../base/math/vec3";
import { V4, transpose, v4 } from "../base/math/wide";
import { PREFETCH_GROUP } from "../base/memory/prefetch";
import { stackAlloc, stackFree } from "../base/memory/stack";
import { world } from "../base/world";
import { toleranceOf } from "../constraints/direct-groups";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";
import { Body, Health, INFINITE_MOMENTS } from "../model/body";
import { inverseInertiaOf, inverseMassOf, turnsFreely } from "../model/mass";
import { awakeBodies } from "../model/model";
import { FourBodies, fourBodiesFrom } from "./four-bodies";
import { prefetchAwakeBodies } from "./prefetch-bodies";
import { anyTumbles, beginTumble, endTumble } from "./tumble";
import { velocityLimit } from "./velocity-limit";

/** Fills in the solver's bodies, and gives them the first substep's forces. */
export function loadBodies(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    if ((i - begin) % PREFETCH_GROUP == 0) prefetchAwakeBodies(i, end);
    const body = awakeBodies.at(i);
    const state = solver.bodies.at(i);
    state.displacement = state.turn = state.roundedOff = state.tumbleRest = zero4();
    state.deltaRotation = identity();
    state.bounceRound = 0;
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
  state.axes = state.lastAxes = state.inertiaAxes = identity();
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
  state.axes = state.lastAxes = state.inertiaAxes = compose(body.pose.rotation, body.inertiaAxes);
  const most = largestOf(body.inertia);
  const least = smallestOf(body.inertia);
  state.moments = withW(
    body.inertia,
    isZero(state.eulerTerms) ? 0 : (most - least) / sqrt<f32>(most) / sqrt<f32>(least),
  );
}

export function integrateVelocities(begin: i32, end: i32): void {
  const sink = at<SolverBody>(stackAlloc(sizeOf<SolverBody>()));
  for (let first = begin; first < end; first += 4) {
    for (let i = first; i < min(first + 4, end); i++) applyForces(solver.bodies.at(i));
    const four = fourBodiesFrom(first, end);
    if (anyTumbles(four)) beginTumble(four, sink);
  }
  stackFree(addressOf(sink));
}

function applyForces(state: SolverBody): void {
  const carriedLinear = state.linear - state.freeLinear;
  const carriedAngular = state.angular - state.freeAngular;
  state.linear = (state.linear + xyzOf(state.linearKick)) * splatW(state.linearKick);
  state.angular = (state.angular + xyzOf(state.angularKick)) * splatW(state.angularKick);
  if (velocityLimit.mayBind(state)) velocityLimit.apply(state);
  state.freeLinear = state.linear;
  state.freeAngular = state.angular;
  state.linear += carriedLinear;
  state.angular += carriedAngular;
}

export function integratePositions(begin: i32, end: i32): void {
  const sink = at<SolverBody>(stackAlloc(sizeOf<SolverBody>()));
  for (let first = begin; first < end; first += 4) {
    for (let i = first; i < min(first + 4, end); i++) advance(solver.bodies.at(i));
    const four = fourBodiesFrom(first, end);
    const deltaRotation = turn(four);
    if (anyTumbles(four)) endTumble(four, deltaRotation, sink);
  }
  stackFree(addressOf(sink));
}

function advance(state: SolverBody): void {
  const h = splat(solver.h);
  if (velocityLimit.mayBind(state)) velocityLimit.apply(state);
  state.displacement = xyzOf(state.displacement) + state.linear * h;
  state.turn += state.angular * h;
}

/** As `turnBy`. Returns their new `deltaRotation`. */
function turn(four: FourBodies): V4 {
  const angle = four.angular.scale(splat(solver.h));
  const tangent = angle.scale(angle.dot(angle) * splat(0.041666667) + splat(0.5));
  const q = v4(tangent.x, tangent.y, tangent.z, splat(1)).compose(four.deltaRotation);
  const size = sqrt4(q.lengthSquared());
  // If the length overflows, the result is NaN and not zero, so that the fault is noticed.
  const divisor = size + size * zero4();
  const unit = v4(q.x / divisor, q.y / divisor, q.z / divisor, q.w / divisor);
  const packed = transpose(unit.x, unit.y, unit.z, unit.w);
  four.a.deltaRotation = packed.x;
  four.b.deltaRotation = packed.y;
  four.c.deltaRotation = packed.z;
  four.d.deltaRotation = packed.w;
  return unit;
}
