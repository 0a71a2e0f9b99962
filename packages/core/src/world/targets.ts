// Targets in bulk: one call into the kernel, however many bodies or joints.
import { type BodyObject, bodyHandle } from "../bodies/body.js";
import type { RigidBody } from "../bodies/types.js";
import type { JointObject } from "../joints/joint.js";
import type { D6Joint } from "../joints/types.js";
import { BodyType } from "../kernel/generated/bindings.js";
import { FARTHEST, floatOutput } from "../settings/checks.js";
import { type Check, checkPart, checked, refuse } from "../settings/validation.js";
import type { Engine } from "./engine.js";
import { handleOf } from "./handle.js";
import { stageIds } from "./stage-ids.js";

interface InWorld {
  readonly engine: Engine;
}

/** One kind of call. Each row has `width` floats, and begins with a position and a quaternion. */
interface Layout {
  readonly owner: string;
  readonly items: string;
  readonly rows: string;
  readonly width: number;
  readonly stageItems: Check<number, Engine>;
}

const jointHandle: Check<JointObject, InWorld> = handleOf("D6Joint", ({ joints }) => joints);

const kinematicBody: Check<BodyObject, InWorld> = (value, context) => {
  const body = bodyHandle(value, context);
  return body.view.type === BodyType.Kinematic ? body : refuse("a kinematic body", value);
};

const d6Joint: Check<JointObject, InWorld> = (value, context) => {
  const joint = jointHandle(value, context);
  return joint.kind === "D6Joint" ? joint : refuse("a D6Joint", value);
};

const KINEMATIC: Layout = {
  owner: "World.setKinematicTargets",
  items: "bodies",
  rows: "poses",
  width: 7,
  stageItems: stageIds("bodies", 7, kinematicBody, ({ bodies }) => bodies.version),
};

const DRIVEN: Layout = {
  owner: "World.setDriveTargets",
  items: "joints",
  rows: "targets",
  width: 13,
  stageItems: stageIds("joints", 13, d6Joint, ({ joints }) => joints.version),
};

function refuseNumber(rows: Float32Array, index: number): never {
  const isInRange = Math.abs(rows[index]) <= FARTHEST;
  const allowed = isInRange ? "the start of a quaternion that is not zero" : `a number within ±${FARTHEST}`;
  return checkPart(index, (value) => refuse(allowed, value), rows[index], undefined);
}

/** Checks a call, and writes its ids and then its rows to the kernel's exchange block. Returns that block's address. */
function stage(engine: Engine, layout: Layout, items: readonly unknown[], rows: Float32Array): number {
  engine.assertWritable();
  const { owner, width } = layout;
  const address = checked(owner, layout.items, layout.stageItems, items, engine);
  const count = items.length;
  const length = count * width;
  checked(owner, layout.rows, floatOutput, rows, length);
  engine.heap.f32.set(rows.length > length ? rows.subarray(0, length) : rows, address / 4 + count);
  const bad = engine.exports.findBadTarget(address + 4 * count, count, width, FARTHEST);
  if (bad >= 0) checked(owner, layout.rows, () => refuseNumber(rows, bad), rows);
  return address;
}

export function setKinematicTargets(engine: Engine, bodies: readonly RigidBody[], poses: Float32Array): void {
  const ids = stage(engine, KINEMATIC, bodies, poses);
  engine.exports.setKinematicTargets(ids, bodies.length, ids + 4 * bodies.length);
}

export function setDriveTargets(engine: Engine, joints: readonly D6Joint[], targets: Float32Array): void {
  const ids = stage(engine, DRIVEN, joints, targets);
  engine.exports.setDriveTargets(ids, joints.length, ids + 4 * joints.length);
}
