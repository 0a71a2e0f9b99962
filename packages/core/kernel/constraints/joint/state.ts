// Joints that take hold, let go, break, or start afresh.
import { zero4 } from "../../base/math/lanes";
import { xOf } from "../../base/math/vec3";
import { refilterBetween } from "../../collision/refilter";
import { Body } from "../../model/body";
import { UNKNOWN_ERROR } from "../../model/edge";
import { EventKind, isWanted, pushEvent } from "../../model/events";
import { wakeBodiesOf } from "../../model/wake";
import { jointAngles } from "./coordinates";
import { Joint, jointOf } from "./joint";

/** After a change of `enabled`, `collideParticles` or `broken`. */
export function jointSwitched(joint: Joint): void {
  const holds = joint.settings.enabled && !joint.broken;
  if (holds || joint.isActive) wakeBodiesOf(joint);
  if (holds && !joint.isActive) {
    joint.error = UNKNOWN_ERROR;
    joint.activate();
  } else if (!holds && joint.isActive) {
    release(joint);
  }
  const blocks = holds && !joint.settings.collide;
  if (blocks == joint.blocksCollision) return;
  joint.blocksCollision = blocks;
  refilterBetween(joint.bodyA, joint.bodyB);
}

function release(joint: Joint): void {
  joint.isActive = false;
  joint.pointForce = zero4();
  for (let i = 0; i < joint.rows.length; i++) joint.rows.at(i).force = 0;
  // A broken joint goes on reporting the load that broke it.
  if (!joint.broken) joint.clearLoads();
}

/** Forgets all that the solver has left in it. */
export function restartJoint(joint: Joint): void {
  joint.pointForce = zero4();
  joint.clearLoads();
  for (let i = 0; i < joint.rows.length; i++) joint.rows.at(i).force = joint.rows.at(i).restingAt = 0;
  if (!isFinite(joint.twist)) joint.twist = xOf(jointAngles(joint, 0));
}

/** It has held for the step that overloaded it. */
export function breakJoint(joint: Joint): void {
  joint.broken = true;
  jointSwitched(joint);
  if (isWanted(EventKind.JointBreak)) pushEvent(EventKind.JointBreak, joint.id);
}

/** After a change to a body that bears on its joints' arms, or on their loads. */
export function reviewJointsOf(body: Body): void {
  for (let i = 0; body.jointCount && i < body.edges.length; i++) {
    const joint = jointOf(body.edges.at(i));
    if (!joint) continue;
    joint.error = UNKNOWN_ERROR;
    if (!joint.isLink) joint.centerFrames();
  }
}
