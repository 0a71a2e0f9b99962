// What the host calls to make, change and end joints. It writes a setting through a view, then says which kind it was.
import { Body } from "../bodies/body";
import { refilterBetween } from "../contacts/refilter";
import { EventKind, isWanted, pushEvent } from "../events";
import { wakeBodiesOf } from "../islands/wake";
import { addressOf, sizeOf } from "../language";
import { zero4 } from "../math/lanes";
import { identity } from "../math/quat";
import { xOf } from "../math/vec3";
import { world } from "../world";
import { placeFrames } from "./frames";
import { Joint, JointMethod, jointOf } from "./joint";
import { jointAngles } from "./readouts";
import { compileRows } from "./rows/compile";
import { RowType, has } from "./rows/row";
import { JointAxis, JointSettings } from "./settings";

/** The host writes its settings, and then calls `jointCreated`. */
export function createJoint(bodyA: Body, bodyB: Body, lockedAxes: i32): Joint {
  const joint = world.joints.create();
  world.jointSettings.resize(world.joints.idLimit);
  memory.fill(addressOf(joint.settings), 0, sizeOf<JointSettings>());
  joint.attach(bodyA, bodyB, true);
  joint.settings.lockedAxes = lockedAxes;
  joint.settings.targetRotation = identity();
  joint.settings.firstPoseA = bodyA.pose;
  joint.settings.firstPoseB = bodyB.pose;
  return joint;
}

export function jointSettingsOf(joint: Joint): JointSettings {
  return joint.settings;
}

export function jointCreated(joint: Joint): void {
  jointFramesChanged(joint);
  jointSwitched(joint);
}

export function destroyJoint(joint: Joint): void {
  joint.settings.enabled = false;
  jointSwitched(joint);
  joint.detach();
  joint.rows.dispose();
  world.joints.destroy(joint);
}

/** The id of one of a body's joints, or −1. Its colliders must have gone first. */
export function anyJointOf(body: Body): i32 {
  assert(body.links.length == body.jointCount);
  return body.jointCount ? body.links.at(body.jointCount - 1).id : -1;
}

export function jointFramesChanged(joint: Joint): void {
  placeFrames(joint);
  joint.twist = xOf(jointAngles(joint, joint.settings.isLimited(JointAxis.Twist) ? middleOfTwist(joint) : 0));
  jointRowsChanged(joint);
}

/** After a change of motion, limit, drive or target. */
export function jointRowsChanged(joint: Joint): void {
  const twistWasLimited = has(joint.rowSet, RowType.LimitTwist);
  compileRows(joint);
  // Turns that were counted while the twist was free are not wound back.
  if (has(joint.rowSet, RowType.LimitTwist) && !twistWasLimited)
    joint.twist = xOf(jointAngles(joint, middleOfTwist(joint)));
  if (joint.binds) wakeBodiesOf(joint);
}

function middleOfTwist(joint: Joint): f32 {
  return (joint.settings.limitTwist.lower + joint.settings.limitTwist.upper) / 2;
}

/** After a change of the loads that break it. */
export function jointStrengthChanged(joint: Joint): void {
  if (joint.binds) wakeBodiesOf(joint);
}

/** After a change of `enabled`, `collide` or `broken`. */
export function jointSwitched(joint: Joint): void {
  const holds = joint.settings.enabled && !joint.broken;
  if (holds || joint.binds) wakeBodiesOf(joint);
  if (holds && !joint.binds) {
    joint.method = JointMethod.Undecided;
    joint.bind();
  } else if (!holds && joint.binds) {
    release(joint);
  }
  const blocks = holds && !joint.settings.collide;
  if (blocks == joint.blocksCollision) return;
  joint.blocksCollision = blocks;
  refilterBetween(joint.bodyA, joint.bodyB);
}

function release(joint: Joint): void {
  joint.binds = false;
  joint.pointForce = zero4();
  for (let i = 0; i < joint.rows.length; i++) joint.rows.at(i).force = 0;
  // A broken joint goes on reporting the load that broke it.
  if (!joint.broken) joint.clearLoads();
  if (joint.bodyA.isDynamic) reviewJointsOf(joint.bodyA);
  if (joint.bodyB.isDynamic) reviewJointsOf(joint.bodyB);
}

/** Forgets all that the solver has left in it. */
export function restartJoint(joint: Joint): void {
  joint.pointForce = zero4();
  joint.clearLoads();
  for (let i = 0; i < joint.rows.length; i++) joint.rows.at(i).force = 0;
  if (!isFinite(joint.twist)) joint.twist = xOf(jointAngles(joint, 0));
}

/** It has held for the step that overloaded it. */
export function breakJoint(joint: Joint): void {
  joint.broken = true;
  jointSwitched(joint);
  if (isWanted(EventKind.JointBreak)) pushEvent(EventKind.JointBreak, joint.id);
}

/** After a change to a body that bears on its joints' arms, or on how they are best solved. */
export function reviewJointsOf(body: Body): void {
  for (let i = 0; body.jointCount && i < body.links.length; i++) {
    const joint = jointOf(body.links.at(i));
    if (!joint) continue;
    joint.method = JointMethod.Undecided;
    joint.centerFrames();
  }
}
