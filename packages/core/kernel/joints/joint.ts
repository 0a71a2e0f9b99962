import { Link } from "../islands/link";
import { addressOf, at } from "../language";
import { Pose } from "../math/pose";
import { Quat } from "../math/quat";
import { Vec3, lengthSquared } from "../math/vec3";
import { RecordList } from "../memory/list";
import { Row, RowSet, rowIndex } from "./rows/row";
import { JointSettings } from "./settings";

/** How a joint is solved. All the joints that dynamic bodies connect share one method. */
export enum JointMethod {
  Undecided,
  /** Four at a time, in one sweep for each pass. */
  Swept,
  /** Together with the rest of its mechanism, by factorisation. */
  Exact,
}

@shared
@record
export class Joint extends Link {
  rowSet!: RowSet;
  method!: JointMethod;
  /** The twist when it was last measured, whole turns included. */
  twist!: f32;
  @shared breakForce!: f32;
  @shared breakTorque!: f32;
  @shared broken!: bool;
  /** Whether the twist drive aims at a counted angle, or else turns the shorter way. */
  drivesWholeTurns!: bool;

  /** Each in its body's space. */
  frameA!: Pose;
  frameB!: Pose;
  /** What held the anchors together in the last substep (N): the next step's first guess. */
  pointForce!: Vec3;
  /** Means over the last step, on B, in world space. Torques are about B's anchor. */
  @shared force!: Vec3;
  @shared torque!: Vec3;
  @shared driveForce!: Vec3;
  @shared driveTorque!: Vec3;

  /** What slerp aims at; for the swing and twist drives, only the swing of it. */
  driveRotation!: Quat;
  /** 1 for each axis that the distance row spans. */
  distanceAxes!: Vec3;
  rows!: Embedded<RecordList<Row>>;
  /** Only as fresh as the last `measureJoint`. */
  @shared offset!: Vec3;
  @shared angles!: Vec3;
  @shared settings!: Embedded<JointSettings>;

  row(type: i32): Row {
    return this.rows.at(rowIndex(this.rowSet, type));
  }

  get isOverloaded(): bool {
    const force = this.breakForce;
    const torque = this.breakTorque;
    return lengthSquared(this.force) > force * force || lengthSquared(this.torque) > torque * torque;
  }

  /** Whether the solver has anything to do for it in this step. */
  get acts(): bool {
    const a = this.bodyA;
    const b = this.bodyB;
    return this.binds && this.rowSet != 0 && (a.yields ? b.isAwake || b.enabled : b.yields && a.enabled);
  }
}

export function jointOf(link: Link): Joint | null {
  return link.isJoint ? at<Joint>(addressOf(link)) : null;
}
