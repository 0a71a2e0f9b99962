// The settings that every joint has, and the parts that the tables of the different joints are built from.
import type {
  DriveSettingsView,
  FrameSettingView,
  JointSettingsView,
  LimitSettingsView,
} from "../kernel/generated/bindings.js";
import { readQuat, readVec3, writeQuat, writeVec3 } from "../kernel/vectors.js";
import type { Pose, Vec3 } from "../math/types.js";
import { boolean, direction, nullable, point, pose, upperLimit } from "../settings/checks.js";
import { sameFloats } from "../settings/precision.js";
import type { Check } from "../settings/validation.js";
import { floatField, hostData, sameRotation, shortestDecimals } from "../settings/storage.js";
import type { Setting } from "../settings/table.js";
import type { FlatRecord } from "./checks.js";
import type { JointObject } from "./joint.js";
import type { Drive, JointSettings, Limit, Range, ResolvedSwingLimit } from "./types.js";

const framesChanged = ({ exports, address }: JointObject): void => exports.jointFramesChanged(address);
const strengthChanged = ({ exports, address }: JointObject): void => exports.jointStrengthChanged(address);
const rowsChanged = ({ exports, address }: JointObject): void => exports.jointRowsChanged(address);
export const drivesChanged = ({ exports, address }: JointObject): void => exports.jointDrivesChanged(address);

type HintName = Exclude<keyof JointSettings, "breakForce" | "breakTorque" | "collide" | "enabled">;

/** A setting that places the frames. While it is left out, the kernel fills in its effective value. */
function hint<Value>(
  name: HintName,
  check: Check<Value>,
  get: (joint: JointObject, view: FrameSettingView) => Value,
  write: (joint: JointObject, view: FrameSettingView, value: Value) => void,
): Setting<JointObject, Value | undefined> {
  return {
    check,
    default: undefined,
    get: (joint) => get(joint, joint.settings[name]),
    read: (joint) => (joint.settings[name].given ? get(joint, joint.settings[name]) : undefined),
    write(joint, value) {
      const view = joint.settings[name];
      view.given = value !== undefined;
      if (value !== undefined) write(joint, view, value);
    },
    changed: framesChanged,
  };
}

function vectorHint(name: HintName, check: Check<Vec3>): Setting<JointObject, Vec3 | undefined> {
  return hint(
    name,
    check,
    ({ heap }, view) => shortestDecimals(readVec3(heap, view.pose.position)),
    ({ heap }, view, value) => writeVec3(heap, view.pose.position, value),
  );
}

function poseHint(name: HintName): Setting<JointObject, Pose | undefined> {
  return {
    ...hint(
      name,
      pose,
      ({ heap }, view) => ({
        position: shortestDecimals(readVec3(heap, view.pose.position)),
        rotation: readQuat(heap, view.pose.rotation),
      }),
      ({ heap }, view, value) => {
        writeVec3(heap, view.pose.position, value.position);
        writeQuat(heap, view.pose.rotation, value.rotation);
      },
    ),
    equal: (a, b) => (a && b ? sameFloats(a.position, b.position) && sameRotation(a.rotation, b.rotation) : a === b),
  };
}

function toggle(name: "collide" | "enabled", initial: boolean): Setting<JointObject, boolean> {
  return {
    check: boolean,
    default: initial,
    read: ({ settings }) => settings[name],
    write: ({ settings }, value) => void (settings[name] = value),
    changed: ({ exports, address }) => exports.jointSwitched(address),
  };
}

export const commonSettings: Readonly<Record<keyof JointSettings, Setting<JointObject>>> = {
  frameA: poseHint("frameA"),
  frameB: poseHint("frameB"),
  anchorA: vectorHint("anchorA", point),
  anchorB: vectorHint("anchorB", point),
  anchor: vectorHint("anchor", point),
  axis: vectorHint("axis", direction),
  normal: vectorHint("normal", direction),
  referencePoseA: poseHint("referencePoseA"),
  referencePoseB: poseHint("referencePoseB"),
  breakForce: { check: upperLimit, default: Infinity, ...floatField("breakForce"), changed: strengthChanged },
  breakTorque: { check: upperLimit, default: Infinity, ...floatField("breakTorque"), changed: strengthChanged },
  collide: toggle("collide", false),
  enabled: toggle("enabled", true),
};

/** A setting that the kernel turns into rows. Its default is what `check` makes of `blank`. */
export function rowSetting<Value>(
  name: string,
  check: Check<Value>,
  blank: unknown,
  write: (settings: JointSettingsView, value: Value) => void,
): Setting<JointObject, Value> {
  return {
    check,
    default: check(blank, undefined),
    ...hostData<JointObject, Value>(name, (joint, value) => write(joint.settings, value)),
    changed: rowsChanged,
  };
}

/**
 * A drive's target, which is null by default and can change in every frame. The other rows are left as they are.
 * `locate` gives the record that keeps it as it was given.
 */
export function targetSetting<Value extends object>(
  record: FlatRecord<Value>,
  locate: (settings: JointSettingsView) => NoInfer<Value> & { given: boolean },
  write: (settings: JointSettingsView, value: Value | null) => void,
): Setting<JointObject, Value | null> {
  return {
    check: nullable(record.check),
    default: null,
    spare: new record.Record(),
    read({ settings }) {
      const value = {} as Value;
      record.copy(locate(settings), value);
      return locate(settings).given ? value : null;
    },
    holds({ settings }, value) {
      const kept = locate(settings);
      return value ? kept.given && record.equal(value, kept) : !kept.given;
    },
    write({ settings }, value) {
      const kept = locate(settings);
      kept.given = value !== null;
      if (value) record.copy(value, kept);
      write(settings, value);
    },
    changed: drivesChanged,
  };
}

/** A number is a bound either side of zero, which the axis may share with its neighbours. */
export function writeLimit(view: LimitSettingsView, limit: Required<Limit>, bounds: Range | number): void {
  view.isRange = typeof bounds !== "number";
  view.lower = typeof bounds === "number" ? -bounds : bounds.lower;
  view.upper = typeof bounds === "number" ? bounds : bounds.upper;
  view.stiffness = limit.stiffness;
  view.damping = limit.damping;
  view.restitution = limit.restitution;
  view.bounceThreshold = limit.bounceThreshold;
}

export function writeSwingLimit(settings: JointSettingsView, limit: ResolvedSwingLimit): void {
  writeLimit(settings.limitSwingY, limit, limit.y);
  writeLimit(settings.limitSwingZ, limit, limit.z);
}

export function writeDrive(view: DriveSettingsView, drive: Required<Drive>): void {
  view.stiffness = drive.stiffness;
  view.damping = drive.damping;
  view.forceLimit = drive.forceLimit;
  view.acceleration = drive.acceleration;
}
