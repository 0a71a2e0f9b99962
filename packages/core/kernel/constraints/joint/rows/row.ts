// Every joint is a set of rows. A row holds one coordinate of frame B in frame A between two bounds.
import { addressOf } from "../../../base/language";

/** In the order of solving: locks first, since the rest are solved around them, and limits last, so that they win. */
export enum RowType {
  LockX,
  LockY,
  LockZ,
  LockTwist,
  LockSwingY,
  LockSwingZ,
  DriveX,
  DriveY,
  DriveZ,
  DriveTwist,
  DriveSwingY,
  DriveSwingZ,
  SlerpX,
  SlerpY,
  SlerpZ,
  LimitX,
  LimitY,
  LimitZ,
  LimitTwist,
  LimitSwingY,
  LimitSwingZ,
  /** One swing limited while the other is free: B's x stays within an angle of a plane. */
  BandY,
  BandZ,
  /** Its `lower` and `upper` are the half-angles about y and z. */
  Cone,
  Distance,
}

export const ROW_TYPES: i32 = 25;

/** One bit for each type. */
export type RowSet = i32;

export const POINT_LOCKS: RowSet = 7 << RowType.LockX;
export const SWING_LOCKS: RowSet = 3 << RowType.LockSwingY;
export const ANGULAR_LOCKS: RowSet = 7 << RowType.LockTwist;
export const LOCKS: RowSet = POINT_LOCKS | ANGULAR_LOCKS;
const SWING_TWIST_DRIVES: RowSet = 7 << RowType.DriveTwist;
export const SLERP_DRIVES: RowSet = 7 << RowType.SlerpX;
export const DRIVES: RowSet = (7 << RowType.DriveX) | SWING_TWIST_DRIVES | SLERP_DRIVES;
export const LIMITS: RowSet = -1 << RowType.LimitX;
export const LINEAR_ROWS: RowSet =
  POINT_LOCKS | (7 << RowType.DriveX) | (7 << RowType.LimitX) | (1 << RowType.Distance);

export function has(set: RowSet, type: i32): bool {
  return (set & (1 << type)) != 0;
}

/** Whether the two anchors are held together. */
export function isPinned(set: RowSet): bool {
  return (set & POINT_LOCKS) == POINT_LOCKS;
}

/** Rows are stored in order of type, without gaps. */
export function rowIndex(set: RowSet, type: i32): i32 {
  return popcnt<i32>(set & ((1 << type) - 1));
}

/** Three registers' worth, so that four rows transpose into lanes. Flags are 0 or 1. All zeros is "no such row". */
@record
export class Row {
  lower!: f32;
  upper!: f32;
  /** The rate that a drive aims at. */
  speed!: f32;
  forceLimit!: f32;

  stiffness!: f32;
  damping!: f32;
  restitution!: f32;
  bounceThreshold!: f32;

  /** What it carried in the last substep (N or N·m): the next step's first guess. */
  force!: f32;
  /** Whether the bounds are one, so that it both pushes and pulls. */
  isEquality!: f32;
  /** Whether the gains are for each unit of effective mass. */
  isAcceleration!: f32;
  /** For a spring or a drive: its `toLower` when it last kept its bodies awake. */
  restingAt!: f32;

  get isHard(): bool {
    return this.stiffness == 0 && this.damping == 0;
  }

  register(index: i32): v128 {
    return load<v128>(addressOf(this) + usize(index) * sizeof<v128>());
  }

  setRegister(index: i32, value: v128): void {
    store<v128>(addressOf(this) + usize(index) * sizeof<v128>(), value);
  }
}
