// Where frame B is in frame A, as the bodies stand now.
import { splat } from "../../base/math/lanes";
import { Pose } from "../../base/math/pose";
import { Quat } from "../../base/math/quat";
import { Vec3, splatW, splatX, splatY, splatZ, vec3, xOf } from "../../base/math/vec3";
import { v4 } from "../../base/math/wide";
import { angleFrom, nearestTurn, swingOf } from "./angles";
import { Joint } from "./joint";

export function relativePose(joint: Joint): Pose {
  return joint.bodyA.pose
    .times(joint.settings.frameA.pose)
    .relative(joint.bodyB.pose.times(joint.settings.frameB.pose));
}

/** Twist, swingY and swingZ, with the twist within half a turn of `nearTwist`. */
export function anglesOf(rotation: Quat, nearTwist: f32): Vec3 {
  const q = v4(splatX(rotation), splatY(rotation), splatZ(rotation), splatW(rotation));
  const swing = swingOf(q);
  const angles = angleFrom(vec3(xOf(swing.tanTwist), xOf(swing.tanY), xOf(swing.tanZ)));
  return f32x4.replace_lane(angles, 0, xOf(nearestTurn(angles, splat(nearTwist))));
}

export function jointAngles(joint: Joint, nearTwist: f32): Vec3 {
  return anglesOf(relativePose(joint).rotation, nearTwist);
}
