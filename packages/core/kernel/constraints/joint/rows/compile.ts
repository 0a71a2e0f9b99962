// Turns a joint's settings into its rows.
import { addressOf, at, sizeOf } from "../../../base/language";
import { laneOf, splat, withLane, zero4 } from "../../../base/math/lanes";
import { Quat, compose, identity } from "../../../base/math/quat";
import { HUGE, minf } from "../../../base/math/scalar";
import { Vec3, dot, isZero, scale, vec3, withW, xOf } from "../../../base/math/vec3";
import { Records } from "../../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../../base/memory/stack";
import { UNKNOWN_ERROR } from "../../../model/edge";
import { nearestTurn } from "../angles";
import { anglesOf } from "../coordinates";
import { Joint } from "../joint";
import { DriveSettings, JointAxis, JointSettings, LimitSettings } from "../settings";
import { DRIVES, Row, RowSet, RowType, has, rowIndex } from "./row";

/** A motor without gains is a damper too strong to slip. */
const RIGID_DAMPING: f32 = 1e20;

/** Rows that were there before keep their forces, so that changing a setting costs no warm start. */
export function compileRows(joint: Joint): void {
  const bytes = usize(joint.rows.length) * sizeOf<Row>();
  const oldSet = joint.rowSet;
  const oldRows = at<Records<Row>>(stackAlloc(bytes));
  memory.copy(addressOf(oldRows), joint.rows.data, bytes);
  joint.rows.clear();
  joint.rowSet = 0;

  for (let axis = 0; axis < 6; axis++) if (joint.settings.isLocked(axis)) addRow(joint, RowType.LockX + axis, 0, 0);
  for (let set = writeDrives(joint); set; set &= set - 1) addRow(joint, ctz<i32>(set), 0, 0);
  if (joint.rowSet & DRIVES) writeDrives(joint);
  addLimits(joint);

  for (let kept = joint.rowSet & oldSet; kept; kept &= kept - 1) {
    const row = joint.row(ctz<i32>(kept));
    const old = oldRows.at(rowIndex(oldSet, ctz<i32>(kept)));
    row.force = old.force;
    row.restingAt = old.restingAt;
  }
  // The solver does not write the loads of rows that a joint lacks.
  if (joint.rowSet != oldSet && !joint.broken) joint.clearLoads();
  if (joint.rowSet != oldSet) joint.error = UNKNOWN_ERROR;
  stackFree(addressOf(oldRows));
}

/** In place, unless a drive has come or gone. */
export function compileDrives(joint: Joint): void {
  if (writeDrives(joint) != (joint.rowSet & DRIVES)) compileRows(joint);
}

function addRow(joint: Joint, type: i32, lower: f32, upper: f32): Row {
  assert(joint.rowSet >> type == 0);
  joint.rowSet |= 1 << type;
  const row = joint.rows.append();
  row.lower = lower;
  row.upper = upper;
  row.forceLimit = HUGE;
  row.isEquality = f32(lower == upper && type != RowType.Cone);
  return row;
}

function writeDrive(joint: Joint, type: i32, drive: DriveSettings, target: f32, speed: f32): RowSet {
  if (!drive.hasGains && !drive.isMotor) return 0;
  if (!has(joint.rowSet, type)) return 1 << type;
  const row = joint.row(type);
  row.lower = row.upper = target;
  row.speed = speed;
  row.forceLimit = minf(drive.forceLimit, HUGE);
  row.stiffness = minf(drive.stiffness, RIGID_DAMPING);
  row.damping = drive.hasGains ? minf(drive.damping, RIGID_DAMPING) : RIGID_DAMPING;
  row.isAcceleration = f32(drive.acceleration);
  return 1 << type;
}

function addLimit(joint: Joint, type: i32, limit: LimitSettings, lower: f32, upper: f32): void {
  const row = addRow(joint, type, lower, upper);
  row.stiffness = minf(limit.stiffness, RIGID_DAMPING);
  row.damping = minf(limit.damping, RIGID_DAMPING);
  row.restitution = limit.isHard ? limit.restitution : 0;
  row.bounceThreshold = limit.bounceThreshold;
}

/** Fills in the drives' rows that it has, and returns the set that it should have. */
function writeDrives(joint: Joint): RowSet {
  const settings = joint.settings;
  let set: RowSet = 0;
  for (let axis = 0; axis < 3; axis++) {
    if (settings.isLocked(axis)) continue;
    const speed = laneOf(settings.targetLinearVelocity, axis);
    set |= writeDrive(joint, RowType.DriveX + axis, settings.drive(axis), laneOf(settings.targetPosition, axis), speed);
  }

  const spin = settings.targetAngularVelocity;
  const twistIsLimited = settings.isLimited(JointAxis.Twist);
  // Within limits, the shorter way to a target may be barred.
  joint.drivesWholeTurns = settings.hasTargetAngles || twistIsLimited;

  if (settings.driveSlerp.hasGains && settings.lockedAxes >> JointAxis.Twist == 0) {
    joint.driveRotation = settings.hasTargetAngles ? rotationOf(settings.targetAngles) : settings.targetRotation;
    for (let axis = 0; axis < 3; axis++)
      set |= writeDrive(joint, RowType.SlerpX + axis, settings.driveSlerp, 0, laneOf(spin, axis));
    return set;
  }

  const twistLimit = settings.limitTwist;
  const nearTwist: f32 = twistIsLimited ? (twistLimit.lower + twistLimit.upper) / 2 : 0;
  const angles = settings.hasTargetAngles ? settings.targetAngles : anglesOf(settings.targetRotation, nearTwist);
  let swing = zero4();
  for (let axis = 0; axis < 3; axis++) {
    if (settings.isLocked(JointAxis.Twist + axis)) continue;
    const drive = settings.drive(JointAxis.Twist + axis);
    if (axis > 0 && drive.stiffness > 0) swing = withLane(swing, axis, laneOf(angles, axis));
    set |= writeDrive(joint, RowType.DriveTwist + axis, drive, axis == 0 ? xOf(angles) : 0, laneOf(spin, axis));
  }
  joint.driveRotation = isZero(swing) ? identity() : rotationOf(swing);
  return set;
}

function addLimits(joint: Joint): void {
  const settings = joint.settings;
  const distance = settings.limitDistance;
  let lower: f32 = 0;
  let upper = minf(distance.upper, HUGE);
  if (settings.isDistanceJoint) {
    const isRod = !settings.hasMinDistance && !settings.hasMaxDistance;
    lower = isRod ? settings.referenceLength : settings.hasMinDistance ? distance.lower : 0;
    upper = isRod ? settings.referenceLength : settings.hasMaxDistance ? upper : HUGE;
  }
  // With no least distance, the frames may pass through each other to the far side.
  if (lower == 0) lower = -upper;

  let spanned = zero4();
  for (let axis = 0; axis < 3; axis++) {
    if (settings.isLimited(axis) && !settings.limit(axis).isRange) spanned = withLane(spanned, axis, 1);
  }
  // A segment or a point has no direction of its own at its centre, so it is held along the axes.
  const isRound = dot(spanned, spanned) > 1 && upper > 0;
  for (let axis = 0; axis < 3; axis++) {
    const limit = settings.limit(axis);
    if (!settings.isLimited(axis)) continue;
    if (limit.isRange) addLimit(joint, RowType.LimitX + axis, limit, limit.lower, limit.upper);
    else if (!isRound) addLimit(joint, RowType.LimitX + axis, distance, -upper, upper);
  }

  if (settings.isLimited(JointAxis.Twist)) addRange(joint, RowType.LimitTwist, settings.limitTwist);
  addSwingLimits(joint, settings);
  if (isRound) addLimit(joint, RowType.Distance, distance, lower, upper);
  joint.distanceAxes = spanned;
}

function addRange(joint: Joint, type: i32, limit: LimitSettings): void {
  addLimit(joint, type, limit, limit.lower, limit.upper);
}

function addSwingLimits(joint: Joint, settings: JointSettings): void {
  const y = settings.limitSwingY;
  const z = settings.limitSwingZ;
  const limitsY = settings.isLimited(JointAxis.SwingY);
  const limitsZ = settings.isLimited(JointAxis.SwingZ);
  // A cone with a half-angle of zero is an arc, which a pyramid describes too.
  if (limitsY && limitsZ && !y.isRange && !z.isRange && minf(y.upper, z.upper) > 1e-4) {
    addLimit(joint, RowType.Cone, y, y.upper, z.upper);
    return;
  }
  if (limitsY) addRange(joint, limitsZ || settings.isLocked(JointAxis.SwingZ) ? RowType.LimitSwingY : RowType.BandY, y);
  if (limitsZ) addRange(joint, limitsY || settings.isLocked(JointAxis.SwingY) ? RowType.LimitSwingZ : RowType.BandZ, z);
}

/** The rotation whose twist, swingY and swingZ are `angles`. */
function rotationOf(angles: Vec3): Quat {
  const tangents = tanQuarter(angles);
  return compose(fromTangents(tangents * vec3(0, 1, 1)), fromTangents(tangents * vec3(1, 0, 0)));
}

/** The rotation whose axis is along `t`, and whose angle is 4·atan|t|. */
function fromTangents(t: Vec3): Quat {
  const squared = dot(t, t);
  return withW(t + t, 1 - squared) / splat(1 + squared);
}

/** tan(θ/4), with θ first brought within ±π. Lambert's continued fraction is then exact in single precision. */
function tanQuarter(angles: Vec3): Vec3 {
  const x = scale(nearestTurn(angles, zero4()), 0.25);
  const x2 = x * x;
  return x / (splat(1) - x2 / (splat(3) - x2 / (splat(5) - x2 / (splat(7) - x2 / splat(9)))));
}
