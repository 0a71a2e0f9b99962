// The joints and bodies that sweeps do not cope with. The bounds are found by trial, on random trees of joints.
import { Body } from "../../bodies/body";
import { splat } from "../../math/lanes";
import { unrotate } from "../../math/quat";
import { lesser, reciprocalOrZero } from "../../math/scalar";
import { Vec3, largestOf, lengthSquared, scale, smallestOf } from "../../math/vec3";
import { world } from "../../world";
import { Joint, jointOf } from "../joint";
import { DRIVES, LINEAR_ROWS, LOCKS, RowSet, RowType, has, isPinned } from "../rows/row";

/** A sweep copes with a spring whose h(c + hk) is up to this many times the mass that it moves. */
const MOST_SWEPT_GAIN: f32 = 2;
/** A sweep copes with an arm that adds up to this many times a body's own inertia: on a lone joint, */
const MOST_LONE_LEVERAGE: f32 = 500;
/** among several that are softened, */
const MOST_SOFTENED_LEVERAGE: f32 = 50;
/** and among several that are not. */
const MOST_FIRM_LEVERAGE: f32 = 8;
/** Parts whirl round a cone with a smaller half-angle (rad) faster than sweeps can follow, and gain energy. */
const LEAST_SWEPT_CONE: f32 = 0.15;
/** A narrower range of angle (rad) is as good as a lock. */
const LEAST_PLAY: f32 = 0.1;

/** A sweep solves a lone joint, unless a drive and a limit wind each other up. */
export function outrunsAlone(joint: Joint): bool {
  if (hasLongArm(joint, MOST_LONE_LEVERAGE)) return true;
  return (joint.rowSet & ~(LOCKS | DRIVES)) != 0 && hasStiffSpring(joint, joint.rowSet & DRIVES);
}

export function outrunsAmongOthers(joint: Joint): bool {
  if (hasLongArm(joint, MOST_SOFTENED_LEVERAGE)) return true;
  if (hasStiffSpring(joint, joint.rowSet & ~LOCKS)) return true;
  if (!has(joint.rowSet, RowType.Cone)) return false;
  const cone = joint.row(RowType.Cone);
  return lesser(cone.lower, cone.upper) < LEAST_SWEPT_CONE;
}

/** The arm of a joint that is not pinned may grow to any length. */
export function mayShakeAmongOthers(joint: Joint): bool {
  return !isPinned(joint.rowSet) || hasLongArm(joint, MOST_FIRM_LEVERAGE);
}

/** The most that a unit impulse changes a body's linear or angular velocity. */
function mobility(body: Body, isLinear: bool): f32 {
  return body.yields ? reciprocalOrZero(isLinear ? body.mass : smallestOf(body.inertia)) : 0;
}

/** Such as a small bob on a long pendulum, whose own weight is enough to make it shake. */
function hasLongArm(joint: Joint, leverage: f32): bool {
  return (
    isOnLongArm(joint.bodyA, joint.frameA.position, leverage) ||
    isOnLongArm(joint.bodyB, joint.frameB.position, leverage)
  );
}

function isOnLongArm(body: Body, localArm: Vec3, leverage: f32): bool {
  const arm = unrotate(body.inertiaAxes, localArm);
  const added = scale(splat(lengthSquared(arm)) - arm * arm, body.mass);
  return body.yields && largestOf(added - scale(body.inertia, leverage)) > 0;
}

/** Whether several joints lock its turning, as along a beam or at the top of a table. */
export function passesOnBending(body: Body): bool {
  let count = 0;
  for (let i = 0; i < body.links.length; i++) {
    const joint = jointOf(body.links.at(i));
    if (joint && joint.acts && locksTurning(joint)) count++;
  }
  return count > 1;
}

function locksTurning(joint: Joint): bool {
  for (let set = joint.rowSet & ~(LINEAR_ROWS | DRIVES); set; set &= set - 1) {
    const row = joint.row(ctz<i32>(set));
    if (ctz<i32>(set) != RowType.Cone && row.upper - row.lower < LEAST_PLAY) return true;
  }
  return false;
}

/** A limit's damping does not count: a sweep that falls short of it is still steady. */
function hasStiffSpring(joint: Joint, rows: RowSet): bool {
  const h = world.jointPace.h;
  for (let set = rows; set; set &= set - 1) {
    const row = joint.row(ctz<i32>(set));
    const isLinear = has(LINEAR_ROWS, ctz<i32>(set));
    const response: f32 = row.isAcceleration ? 1 : mobility(joint.bodyA, isLinear) + mobility(joint.bodyB, isLinear);
    const damping: f32 = has(DRIVES, ctz<i32>(set)) ? row.damping : 0;
    if (h * (damping + h * row.stiffness) * response > MOST_SWEPT_GAIN) return true;
  }
  return false;
}
