// Before each step, aims a figure's kinematic bodies and drives at the pose that it follows.
import type { D6Joint, RigidBody, World } from "@sinew/core";
import { Vector3 } from "three";
import { POSE_FLOATS } from "../tree/poses.js";
import type { Figure } from "./figure.js";
import { MARGIN } from "./fit/joints.js";
import { LimitTests, widen } from "./limits.js";
import type { Tape } from "./tape.js";
import { Transforms } from "./transforms.js";

/** A pose, a velocity and an angular velocity, as `setDriveTargets` takes them. */
const TARGET_FLOATS: number = 13;
/**
 * A drive's target stands still through a step while the clip moves on, so it is set part of the way there: to the mean
 * of where the default four substeps end.
 */
const MID_STEP: number = 5 / 8;

/** Its rows are what was measured, a spare, no motion, and a pose without its scale. */
const scratch: Transforms = /* @__PURE__ */ new Transforms(4);

export class Tracking {
  // A step reads only these flat lists. Going through the members' own objects would take twice as long.
  /** The places of the members in each mode. */
  private animated: readonly number[] = [];
  private powered: readonly number[] = [];
  /** For each member: its row in the pose, its parent's or −1, and its `lead`. */
  private readonly rows: readonly number[];
  private readonly parentRows: readonly number[];
  private leads: readonly number[] = [];
  private bodies: RigidBody[] = [];
  private joints: D6Joint[] = [];
  private readonly tests: LimitTests;
  private readonly poses: Float32Array;
  private readonly targets: Float32Array;
  /** For each member: the rotations of its joint's frames, and where a root is held. */
  private readonly framesA: Transforms;
  private readonly framesB: Transforms;
  /** For each member, the last pose that it followed: a root's in the world's space, and any other's in its frame A. */
  private readonly last: Transforms;

  constructor(
    private readonly figure: Figure,
    private readonly world: World,
  ) {
    const { parts } = figure.rig;
    const count = parts.length;
    this.rows = parts.map(({ row }) => row);
    this.parentRows = parts.map(({ parent }) => (parent < 0 ? -1 : parts[parent].row));
    this.tests = new LimitTests(count);
    this.poses = new Float32Array(POSE_FLOATS * count);
    this.targets = new Float32Array(TARGET_FLOATS * count);
    [this.framesA, this.framesB, this.last] = Array.from({ length: 3 }, () => new Transforms(count));
  }

  /** Call when the figure has been sent to the world. */
  listMembers(): void {
    const { members } = this.figure;
    this.animated = [...members.keys()].filter((i) => members[i].seat.mode === "animated");
    this.powered = [...members.keys()].filter((i) => members[i].seat.mode === "powered");
    this.bodies = this.animated.map((i) => members[i].body.handle!);
    this.joints = this.powered.map((i) => members[i].joint.handle!);
    this.leads = members.map(({ lead }) => lead);
    for (const { seat, index, grip } of members) {
      this.tests.set(index, seat.isGiven ? undefined : seat.joint);
      this.framesB.setPose(index, [...grip, 0, 0, 0, 1], 0);
      if (!seat.joint) continue;
      this.framesA.setRotation(index, seat.joint.frameA);
      this.framesB.setRotation(index, seat.joint.frameB);
    }
  }

  /** Takes a pose as the one that the next continues. */
  start(pose: Transforms): void {
    for (const index of this.rows.keys()) {
      this.measure(index, pose);
      this.last.copy(index, scratch, 0);
    }
  }

  get isIdle(): boolean {
    return this.animated.length + this.powered.length === 0;
  }

  /** Puts in the first row of `scratch` what `last` keeps: (parent · frameA)⁻¹ · child · frameB. */
  private measure(index: number, pose: Transforms): void {
    const row = this.rows[index];
    const parentRow = this.parentRows[index];
    if (parentRow < 0) {
      scratch.copyPose(3, pose, row);
      return scratch.compose(0, scratch, 3, this.framesB, index);
    }
    scratch.copy(0, this.framesB, index);
    scratch.turn(0, pose, row, 1, scratch, 0);
    scratch.turn(0, pose, parentRow, -1, scratch, 0);
    scratch.turn(0, this.framesA, index, -1, scratch, 0);
  }

  /** Whether the root would go farther than the figure's own size in one step, which only a teleport does. */
  leaps(pose: Transforms): boolean {
    const { members, size } = this.figure;
    this.measure(0, pose);
    let squared = 0;
    for (let k = 0; k < 3; k++) squared += (scratch.get(0, k) - this.last.get(0, k)) ** 2;
    return squared > size * size && members[0].seat.mode !== "limp";
  }

  /**
   * For a pose that does not continue the last. Kinematic bodies go there, less a step of the motion that they keep.
   * A powered root jumps as its target does, and so stays as far from that as it was.
   */
  jump(pose: Transforms, dt: number): void {
    const { members, bodies, present } = this.figure;
    const { last } = this;
    const moved = new Transforms(members.length);
    this.figure.readBodies();
    for (const { part, index, seat } of members) {
      const back = new Vector3().copy(bodies[index].getLinearVelocity()).multiplyScalar(-dt);
      scratch.relate(1, part.parent < 0 ? last : present, part.parent < 0 ? index : part.parent, present, index);
      this.measure(index, pose);
      last.copy(index, scratch, 0);
      if (part.parent < 0) last.shift(index, back);
      if (seat.mode === "animated") {
        moved.copyPose(index, pose, part.row);
        moved.shift(index, back);
      } else if (part.parent >= 0) moved.compose(index, moved, part.parent, scratch, 1);
      else if (seat.mode === "powered") moved.compose(index, last, index, scratch, 1);
      else moved.copy(index, present, index);
      bodies[index].set({ position: moved.position(index), rotation: moved.rotation(index) });
    }
  }

  /** `pose` is where the figure should be at the end of the step. Returns whether any limits have widened. */
  aim(pose: Transforms, dt: number): boolean {
    const { animated, powered, poses, targets, last, rows, leads, tests } = this;
    let widened = false;
    for (let i = 0; i < animated.length; i++) pose.writePose(rows[animated[i]], poses, POSE_FLOATS * i);
    for (let i = 0; i < powered.length; i++) {
      const index = powered[i];
      const lead = leads[index];
      const offset = TARGET_FLOATS * i;
      this.measure(index, pose);
      if (tests.fails(index, scratch, 0)) {
        const member = this.figure.members[index];
        member.seat = { ...member.seat, joint: widen(member.seat.joint!, scratch.rotation(0), MARGIN) };
        widened = true;
      }
      // A drive with no strength needs no target, and a new one would keep the figure awake.
      if (lead > 0) scratch.blend(1, last, index, scratch, 0, MID_STEP);
      scratch.writePose(lead > 0 ? 1 : 2, targets, offset);
      scratch.writeVelocities(0, last, index, dt / lead, targets, offset + POSE_FLOATS);
      last.copy(index, scratch, 0);
    }
    this.measure(0, pose);
    last.copy(0, scratch, 0);
    if (animated.length > 0) this.world.setKinematicTargets(this.bodies, poses);
    if (powered.length > 0) this.world.setDriveTargets(this.joints, targets);
    return widened;
  }

  transfer(tape: Tape): void {
    tape.array(this.last.data);
  }
}
