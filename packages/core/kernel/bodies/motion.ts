// Pushes from outside the solver, and what a body expects of its next step.
import { wake } from "../islands/wake";
import { finiteOrZero4, zero4 } from "../math/lanes";
import { compose, conjugate, rotationVector } from "../math/quat";
import { Vec3, cross, length, scale, withW } from "../math/vec3";
import { world } from "../world";
import { Body, Steering } from "./body";
import { inverseInertiaOf, inverseMassOf, refreshMass } from "./mass";
import { fitBounds, publishBounds } from "./placement";

/** Says that the next step must look at the body's mass, velocity and bounds before it begins. */
export function markEdited(body: Body): void {
  world.editedBodies.add(body.id);
}

/** An impulse through the centre of mass, and an angular impulse. */
export function applyImpulses(body: Body, linear: Vec3, angular: Vec3): void {
  if (!body.isDynamic || !body.enabled) return;
  refreshMass(body);
  body.linearVelocity += linear * inverseMassOf(body);
  body.angularVelocity += inverseInertiaOf(body).mul(angular);
  markEdited(body);
  wake(body);
}

/** An impulse at a point in world space. */
export function applyImpulse(body: Body, impulse: Vec3, point: Vec3): void {
  refreshMass(body);
  applyImpulses(body, impulse, cross(point - body.center, impulse));
}

/** A force through the centre of mass, and a torque, for the next step. */
export function applyForces(body: Body, force: Vec3, torque: Vec3): void {
  if (!body.isDynamic || !body.enabled) return;
  body.force += force;
  body.torque += torque;
  wake(body);
}

export function updateLookAhead(body: Body): void {
  const turn = length(body.angularVelocity) * world.dt;
  // A body whose speed has overflowed is about to be disabled, and must keep finite bounds until then.
  body.lookAhead = finiteOrZero4(withW(scale(body.linearVelocity, world.dt), turn * body.turnReach));
}

/** Catches up with what was done to bodies since the last step. */
export function settleEdits(): void {
  const edited = world.editedBodies;
  for (let i = 0; i < edited.length; i++) {
    if (!world.bodies.has(edited.at(i))) continue;
    const body = world.bodies.at(edited.at(i));
    refreshMass(body);
    if (!body.isAwake) continue;
    steer(body);
    updateLookAhead(body);
    if (fitBounds(body)) publishBounds(body);
  }
  edited.clear();
}

function steer(body: Body): void {
  if (body.steering == Steering.Target) {
    const turn = rotationVector(compose(body.target.rotation, conjugate(body.pose.rotation)));
    body.linearVelocity = scale(body.target.apply(body.localCenter) - body.center, 1 / world.dt);
    body.angularVelocity = scale(turn, 1 / world.dt);
  } else if (body.steering == Steering.Arrived) {
    body.linearVelocity = body.angularVelocity = zero4();
    body.steering = Steering.Velocity;
  }
}
