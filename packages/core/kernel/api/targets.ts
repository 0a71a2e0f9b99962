// Targets in bulk, for whatever follows an animation. One that has not changed wakes nothing.
import { abs4, isAtMost, maskBits, splat, zero4 } from "../base/math/lanes";
import { Quat, dotQuat, normalizeQuat } from "../base/math/quat";
import { Vec3, xyzOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { PREFETCH_GROUP, prefetch } from "../base/memory/prefetch";
import { jointSettings, joints } from "../constraints/joint/joint";
import { KinematicMode } from "../model/body";
import { bodies } from "../model/model";
import { bodyTargetChanged } from "../model/motion";
import { bodyCoasts } from "./bodies";
import { jointDrivesChanged } from "./joints";

function loadVec3(address: usize): Vec3 {
  return v128.load_lane<f32>(address + 8, v128.load_lane<f64>(address, zero4(), 0), 2);
}

function loadRotation(address: usize): Quat {
  return normalizeQuat(v128.load(address, 0, 4));
}

function differs(a: v128, b: v128): bool {
  return v128.any_true(f32x4.ne(a, b));
}

/**
 * Looks over rows of `width` floats, which begin with a position and a quaternion. Returns the index of the first number
 * that is not within ±`most`, or else of the first quaternion that is zero, or else −1.
 */
export function findBadTarget(rows: usize, count: i32, width: i32, most: f32): i32 {
  const length = count * width;
  for (let i = 0; i < length; i += 4) {
    // The last four may overlap the four before.
    const first = min(i, length - 4);
    const good = maskBits(isAtMost(abs4(v128.load(rows + 4 * first, 0, 4)), splat(most)));
    if (good != 15) return first + ctz<i32>(~good);
  }
  for (let i = 3; i < length; i += width) {
    const q = v128.load(rows + 4 * i, 0, 4);
    if (dotQuat(q, q) < 1e-12) return i;
  }
  return -1;
}

/** Seven floats to a body: position, then quaternion. */
export function setKinematicTargets(ids: Values<i32>, count: i32, poses: usize): void {
  for (let i = 0; i < count; i++, poses += 7 * sizeof<f32>()) {
    const body = bodies.at(ids.at(i));
    const position = loadVec3(poses);
    const rotation = loadRotation(poses + 12);
    const goal = body.kinematicMode == KinematicMode.Target ? body.target : body.pose;
    if (!differs(position, xyzOf(goal.position)) && !differs(rotation, goal.rotation) && !bodyCoasts(body)) continue;
    body.target.position = position;
    body.target.rotation = rotation;
    bodyTargetChanged(body);
  }
}

function prefetchDrives(ids: Values<i32>, count: i32): void {
  for (let i = 0; i < count; i++) {
    prefetch(joints.at(ids.at(i)), 1);
    prefetch(jointSettings.at(ids.at(i)).driveX, 3);
  }
  for (let i = 0; i < count; i++) {
    const joint = joints.at(ids.at(i));
    prefetch(joint.bodyB, 1);
    prefetch(joint.rows.items.at(3), 3);
  }
}

/** Thirteen floats to a joint: position, quaternion, linear velocity and angular velocity. */
export function setDriveTargets(ids: Values<i32>, count: i32, targets: usize): void {
  for (let i = 0; i < count; i++, targets += 13 * sizeof<f32>()) {
    if (i % PREFETCH_GROUP == 0) prefetchDrives(ids.from(i), min(PREFETCH_GROUP, count - i));
    const joint = joints.at(ids.at(i));
    const settings = joint.settings;
    const position = loadVec3(targets);
    const rotation = loadRotation(targets + 12);
    const linear = loadVec3(targets + 28);
    const angular = loadVec3(targets + 40);
    const posed = differs(position, settings.targetPosition) || differs(rotation, settings.targetRotation);
    if (!posed && !differs(linear, settings.targetLinearVelocity) && !differs(angular, settings.targetAngularVelocity))
      continue;
    settings.targetPosition = position;
    settings.targetRotation = rotation;
    settings.targetLinearVelocity = linear;
    settings.targetAngularVelocity = angular;
    jointDrivesChanged(joint);
  }
}
