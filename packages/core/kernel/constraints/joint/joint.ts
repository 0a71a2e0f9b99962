import { addressOf, at, stateRoot } from "../../base/language";
import { zero4 } from "../../base/math/lanes";
import { Pose } from "../../base/math/pose";
import { Quat } from "../../base/math/quat";
import { Vec3, lengthSquared } from "../../base/math/vec3";
import { RecordList } from "../../base/memory/list";
import { Pool } from "../../base/memory/pool";
import { Edge } from "../../model/edge";
import { Row, RowSet, rowIndex } from "./rows/row";
import { JointSettings } from "./settings";

@shared
@record
export class Joint extends Edge {
  @unsaved rowSet!: RowSet;
  /** The recent peak of the error that iteration leaves, or would leave, over the tolerance; or `UNKNOWN_ERROR`. */
  error!: f32;
  /** Roughly the twist when it was last measured. It is there to count whole turns. */
  @shared twist!: f32;
  @shared breakForce!: f32;
  @shared breakTorque!: f32;
  @shared broken!: bool;
  /** Whether the last step solved it directly. */
  wasDirect!: bool;
  /** Whether the twist drive aims at a counted angle, or else turns the shorter way. */
  drivesWholeTurns!: bool;
  /** For a link: whether the row of its gear or pulley is solved in this step. */
  carriesRow!: bool;
  rows!: Embedded<RecordList<Row>>;

  /** Each in its body's axes, from its centre of mass. */
  frameA!: Pose;
  frameB!: Pose;
  /** What held the anchors together in the last substep (N): the next step's first guess. */
  pointForce!: Vec3;
  /** What slerp aims at; for the swing and twist drives, only the swing of it. */
  driveRotation!: Quat;
  /** Means over the last step, on B, in world space. Torques are about B's anchor. */
  @shared force!: Vec3;
  @shared torque!: Vec3;
  @shared driveForce!: Vec3;
  @shared driveTorque!: Vec3;

  /** 1 for each axis that the distance row spans. */
  distanceAxes!: Vec3;

  /** A `Link` has no handle and no settings. */
  get isLink(): bool {
    return this.id < 0;
  }

  /** They lie apart, so that the joints themselves lie close together. Making another joint may move them. */
  get settings(): JointSettings {
    return jointSettings.at(this.id);
  }

  /** After a change to the frames, or to a body's centre of mass. */
  centerFrames(): void {
    this.frameA = this.settings.frameA.pose;
    this.frameB = this.settings.frameB.pose;
    this.frameA.position -= this.bodyA.localCenter;
    this.frameB.position -= this.bodyB.localCenter;
  }

  row(type: i32): Row {
    return this.rows.at(rowIndex(this.rowSet, type));
  }

  clearLoads(): void {
    this.force = this.torque = this.driveForce = this.driveTorque = zero4();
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
    return (
      this.isActive && this.rowSet != 0 && (a.isAwakeDynamic ? b.isAwake || b.enabled : b.isAwakeDynamic && a.enabled)
    );
  }
}

export const joints: Pool<Joint> = stateRoot<Pool<Joint>>();
/** By id. */
export const jointSettings: RecordList<JointSettings> = stateRoot<RecordList<JointSettings>>();

export function jointOf(edge: Edge): Joint | null {
  return edge.isJoint ? at<Joint>(addressOf(edge)) : null;
}
