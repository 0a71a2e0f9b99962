// A joint's frames and limits in one figure. They start as fitted, and give way to any pose that the figure must take.
import type { D6Settings } from "@sinew/core";
import { Quaternion } from "three";
import { toVector } from "../tree/space.js";
import { MOST_SWING, MOST_TWIST, frameAlong, swingOf, twistOf } from "./fit/joints.js";
import type { JointFit, Limits } from "./fit/joints.js";
import type { RigPart } from "./fit/rig.js";
import type { Transforms } from "./transforms.js";
import type { BoneJoint } from "./types.js";

/** A clip may pass a limit by this much before it widens. Less would open a hinge for the noise in its keys. */
const SLACK: number = (2 * Math.PI) / 180;
/** What is left of no swing at all, in single precision. */
const ROUNDING: number = 1e-3;

function jointOf({ bone, direction }: RigPart, own: BoneJoint): JointFit {
  const axis = own.type === "hinge" ? toVector(own.axis, "axis").normalize().applyQuaternion(bone.rotation) : direction;
  const frame = frameAlong(axis);
  const { lower, upper } = own.type === "hinge" ? own : { lower: -own.twist, upper: own.twist };
  return { frameA: frame, frameB: frame, lower, upper, swing: own.type === "hinge" ? 0 : own.swing };
}

/** `turn` is frame B in frame A. A limit that it passes is moved to `margin` beyond it. */
export function widen<Joint extends Limits>(joint: Joint, turn: Quaternion, margin: number): Joint {
  const middle = (joint.lower + joint.upper) / 2;
  const twist = twistOf(turn, middle);
  const swing = swingOf(turn);
  const slack = Math.max(Math.min(margin, SLACK), ROUNDING);
  return {
    ...joint,
    lower: twist < joint.lower - slack ? Math.max(twist - margin, joint.upper - 2 * MOST_TWIST) : joint.lower,
    upper: twist > joint.upper + slack ? Math.min(twist + margin, joint.lower + 2 * MOST_TWIST) : joint.upper,
    swing: swing > joint.swing + slack ? Math.min(swing + margin, MOST_SWING) : joint.swing,
  };
}

/**
 * The joint in its bodies' spaces, for a child that is now at `relative` in its parent's. A limp hinge that is out of
 * its plane keeps the plane that it is in, so that it neither jerks nor becomes a cone.
 */
export function seatJoint(
  part: RigPart,
  parent: RigPart,
  own: BoneJoint | undefined,
  relative: Quaternion,
  isLimp: boolean,
): JointFit {
  const fitted = own ? jointOf(part, own) : part.joint!;
  const frameA = parent.bone.rotation.clone().invert().multiply(fitted.frameA);
  const frameB = part.bone.rotation.clone().invert().multiply(fitted.frameB);
  const joint = { ...fitted, frameA, frameB };
  if (own) return joint;
  const turn = frameA.clone().invert().multiply(relative).multiply(frameB);
  if (!isLimp || fitted.swing > 0) return widen(joint, turn, 0);
  const twist = new Quaternion(turn.x, 0, 0, turn.w).normalize();
  frameA.multiply(turn).multiply(twist.clone().invert());
  return widen(joint, twist, 0);
}

export function limitSettings({ lower, upper, swing }: Limits): D6Settings {
  const swinging = swing > 0 ? "limited" : "locked";
  return {
    motion: { twist: "limited", swingY: swinging, swingZ: swinging },
    twistLimit: { lower, upper },
    swingLimit: { y: swing, z: swing },
  };
}

const TEST_FLOATS: number = 4;

/** Tells for each of some joints whether `widen` has work to do, without trigonometry. */
export class LimitTests {
  /** For each: the cosines of half its swing and half its twist's range, and the x and w of its middle twist. */
  private readonly data: Float64Array;

  constructor(count: number) {
    this.data = new Float64Array(TEST_FLOATS * count);
  }

  /** Without limits, it always holds. */
  set(index: number, limits: Limits | undefined): void {
    const { lower, upper, swing } = limits ?? { lower: -Math.PI, upper: Math.PI, swing: MOST_SWING };
    const swingCosine = swing < MOST_SWING ? Math.cos((swing + SLACK) / 2) : 0;
    const twistCosine = limits ? Math.cos(Math.min((upper - lower) / 2 + SLACK, Math.PI) / 2) : 0;
    const middle = (lower + upper) / 4;
    this.data.set([swingCosine, twistCosine, Math.sin(middle), Math.cos(middle)], TEST_FLOATS * index);
  }

  /** The part of a quaternion in (x, w) is its twist, and has the length cos(swing / 2). */
  fails(index: number, turns: Transforms, row: number): boolean {
    const { data } = this;
    const o = TEST_FLOATS * index;
    const x = turns.get(row, 3);
    const w = turns.get(row, 6);
    const length = Math.sqrt(x * x + w * w);
    return length < data[o] || Math.abs(x * data[o + 2] + w * data[o + 3]) < length * data[o + 1];
  }
}
