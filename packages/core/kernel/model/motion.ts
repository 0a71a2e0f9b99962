// Changes to a body's motion from outside the solver, and what a body expects of its next step.
import { finiteOrZero4 } from "../base/math/lanes";
import { Vec3, scale, withW } from "../base/math/vec3";
import { world } from "../base/world";
import { Body, KinematicMode } from "./body";
import { model } from "./model";
import { wake } from "./wake";

/** Says that the next step must look at the body's mass, velocity and bounds before it begins. */
export function markEdited(body: Body): void {
  model.editedBodies.add(body.id);
}

/** A force through the centre of mass, and a torque, for the next step. */
export function applyForces(body: Body, force: Vec3, torque: Vec3): void {
  if (!body.isDynamic || !body.enabled) return;
  body.force += force;
  body.torque += torque;
  wake(body);
}

export function updateLookAhead(body: Body): void {
  const sway = body.sway(body.angularVelocity) * world.dt;
  // A body whose speed has overflowed is about to be disabled, and must keep finite bounds until then.
  body.lookAhead = finiteOrZero4(withW(scale(body.linearVelocity, world.dt), sway));
}

export function bodyTargetChanged(body: Body): void {
  body.kinematicMode = KinematicMode.Target;
  wake(body);
  markEdited(body);
}
