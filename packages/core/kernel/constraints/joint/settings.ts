// What the user asked of a joint. The host writes it, and the step never reads it: `compileRows` turns it into rows.
import { Pose } from "../../base/math/pose";
import { Quat } from "../../base/math/quat";
import { Vec3 } from "../../base/math/vec3";
import { recordsFrom } from "../../base/memory/arrays";

export enum JointAxis {
  X,
  Y,
  Z,
  Twist,
  SwingY,
  SwingZ,
}

@shared
@record
export class LimitSettings {
  lower!: f32;
  upper!: f32;
  /** Hard unless one of these is positive. */
  stiffness!: f32;
  damping!: f32;
  restitution!: f32;
  bounceThreshold!: f32;
  /** Whether the axis has bounds of its own, or else shares the extent or the cone with its neighbours. */
  isRange!: bool;

  get isHard(): bool {
    return this.stiffness == 0 && this.damping == 0;
  }
}

@shared
@record
export class DriveSettings {
  stiffness!: f32;
  damping!: f32;
  forceLimit!: f32;
  acceleration!: bool;
  /** A motor: without gains it holds the target velocity, where a plain drive would do nothing. */
  isMotor!: bool;

  get hasGains(): bool {
    return this.stiffness > 0 || this.damping > 0;
  }
}

/**
 * A motor, and target angles, just as they were given, for the host to read back and compare. They may be set in every
 * frame, and a copy on the host's heap would cost a chain of cache misses.
 */
@shared
@record
export class GivenMotor {
  stiffness!: f64;
  damping!: f64;
  forceLimit!: f64;
  target!: f64;
  velocity!: f64;
  acceleration!: bool;
  given!: bool;
}

@shared
@record
export class GivenAngles {
  twist!: f64;
  swingY!: f64;
  swingZ!: f64;
  given!: bool;
}

/**
 * A setting that places a frame. If it is left out, it holds its effective value. One that is only a point or a
 * direction is in `position`.
 */
@shared
@record
export class FrameSetting {
  pose!: Pose;
  given!: bool;
}

@shared
@record
export class JointSettings {
  frameA!: Embedded<FrameSetting>;
  frameB!: Embedded<FrameSetting>;
  anchorA!: Embedded<FrameSetting>;
  anchorB!: Embedded<FrameSetting>;
  anchor!: Embedded<FrameSetting>;
  axis!: Embedded<FrameSetting>;
  normal!: Embedded<FrameSetting>;
  referencePoseA!: Embedded<FrameSetting>;
  referencePoseB!: Embedded<FrameSetting>;
  /** Where the bodies were when the joint was made. */
  firstPoseA!: Pose;
  firstPoseB!: Pose;

  /** For the host to read, and only as fresh as the last `measureJoint`. */
  @unsaved offset!: Vec3;
  @unsaved angles!: Vec3;

  /** One for each axis, in order. */
  @unsaved limitX!: Embedded<LimitSettings>;
  @unsaved limitY!: Embedded<LimitSettings>;
  @unsaved limitZ!: Embedded<LimitSettings>;
  @unsaved limitTwist!: Embedded<LimitSettings>;
  @unsaved limitSwingY!: Embedded<LimitSettings>;
  @unsaved limitSwingZ!: Embedded<LimitSettings>;
  /** Bounds on the length of the offset along the limited axes that have no range. */
  @unsaved limitDistance!: Embedded<LimitSettings>;

  // All from here on is read whenever a target changes, so it lies together.
  @unsaved givenAngles!: Embedded<GivenAngles>;
  @unsaved givenMotor!: Embedded<GivenMotor>;
  @unsaved targetPosition!: Vec3;
  @unsaved targetRotation!: Quat;
  /** Twist, swingY and swingZ. */
  @unsaved targetAngles!: Vec3;
  @unsaved targetLinearVelocity!: Vec3;
  @unsaved targetAngularVelocity!: Vec3;

  @unsaved driveX!: Embedded<DriveSettings>;
  @unsaved driveY!: Embedded<DriveSettings>;
  @unsaved driveZ!: Embedded<DriveSettings>;
  @unsaved driveTwist!: Embedded<DriveSettings>;
  @unsaved driveSwing!: Embedded<DriveSettings>;
  @unsaved driveSlerp!: Embedded<DriveSettings>;

  /** Sets of axes, one bit each. An axis in neither is free. */
  @unsaved lockedAxes!: i32;
  @unsaved limitedAxes!: i32;
  /** The distance between the frames at the reference poses (m). */
  referenceLength!: f32;
  @unsaved hasTargetAngles!: bool;
  /** A distance joint's frames start apart, and it is a rod until it is given a bound. */
  @unsaved isDistanceJoint!: bool;
  @unsaved hasMinDistance!: bool;
  @unsaved hasMaxDistance!: bool;
  collide!: bool;
  enabled!: bool;

  isLocked(axis: i32): bool {
    return (this.lockedAxes & (1 << axis)) != 0;
  }

  isLimited(axis: i32): bool {
    return (this.limitedAxes & (1 << axis)) != 0;
  }

  limit(axis: i32): LimitSettings {
    return recordsFrom<LimitSettings>(this.limitX).at(axis);
  }

  /** The two swings share one. */
  drive(axis: i32): DriveSettings {
    return recordsFrom<DriveSettings>(this.driveX).at(min<i32>(axis, JointAxis.SwingY));
  }
}
