import type { JointSettingsView } from "../kernel/generated/bindings.js";
import { holdsRotation, holdsVec3, readQuat, readVec3, writeQuat, writeVec3 } from "../kernel/vectors.js";
import type { Quat, Vec3 } from "../math/types.js";
import { IDENTITY, ZERO } from "../math/vectors.js";
import { point, rotation, vec3 } from "../settings/checks.js";
import { type Check, checked } from "../settings/validation.js";
import { SPARE_QUAT, SPARE_VEC3, shortestDecimals } from "../settings/storage.js";
import { type Accessors, type Setting, SettingsTable } from "../settings/table.js";
import * as checks from "./checks.js";
import {
  commonSettings,
  rowSetting,
  targetSetting,
  drivesChanged,
  writeDrive,
  writeLimit,
  writeSwingLimit,
} from "./joint-settings.js";
import { type JointObject, TurningJointObject } from "./joint.js";
import type {
  Axis,
  D6Joint,
  D6Settings,
  Drive,
  DriveName,
  JointSettings,
  Motion,
  ResolvedD6Settings,
} from "./types.js";

const LIMIT_VIEWS = [
  ["x", "limitX"],
  ["y", "limitY"],
  ["z", "limitZ"],
] as const;
const DRIVE_VIEWS = ["driveX", "driveY", "driveZ", "driveTwist", "driveSwing", "driveSlerp"] as const;

function axesThatAre(wanted: Motion, motion: ResolvedD6Settings["motion"]): number {
  return checks.AXES.reduce((set, axis, bit) => set | (Number(motion[axis] === wanted) << bit), 0);
}

function writeAxisLimits(settings: JointSettingsView, limits: ResolvedD6Settings["axisLimits"]): void {
  for (const [axis, view] of LIMIT_VIEWS) {
    const limit = limits[axis];
    if (limit) writeLimit(settings[view], limit, limit);
    else settings[view].isRange = false;
  }
}

function writeDrives(settings: JointSettingsView, drives: ResolvedD6Settings["drives"]): void {
  checks.DRIVE_NAMES.forEach((name, i) => writeDrive(settings[DRIVE_VIEWS[i]], drives[name]));
}

function vectorTarget(locate: (settings: JointSettingsView) => number, check: Check<Vec3>): Setting<JointObject, Vec3> {
  const read = ({ heap, settings }: JointObject): Vec3 => readVec3(heap, locate(settings));
  return {
    check,
    default: ZERO,
    spare: SPARE_VEC3,
    read,
    get: (joint) => shortestDecimals(read(joint)),
    holds: ({ heap, settings }, value) => holdsVec3(heap, locate(settings), value),
    write: ({ heap, settings }, value) => writeVec3(heap, locate(settings), value),
    changed: drivesChanged,
  };
}

const table = new SettingsTable<JointObject, keyof (JointSettings & D6Settings)>({
  ...commonSettings,
  motion: rowSetting("motion", checks.motion, {}, (settings, motion) => {
    settings.lockedAxes = axesThatAre("locked", motion);
    settings.limitedAxes = axesThatAre("limited", motion);
  }),
  linearLimit: rowSetting("linearLimit", checks.linearLimit, {}, (settings, limit) =>
    writeLimit(settings.limitDistance, limit, limit.extent),
  ),
  axisLimits: rowSetting("axisLimits", checks.axisLimits, {}, writeAxisLimits),
  twistLimit: rowSetting("twistLimit", checks.twistLimit, {}, (settings, limit) =>
    writeLimit(settings.limitTwist, limit, limit),
  ),
  swingLimit: rowSetting("swingLimit", checks.swingLimit, {}, writeSwingLimit),
  drives: { ...rowSetting("drives", checks.drives, {}, writeDrives), changed: drivesChanged },
  targetPosition: vectorTarget((settings) => settings.targetPosition, point),
  targetRotation: {
    check: rotation,
    default: IDENTITY,
    spare: SPARE_QUAT,
    read: ({ heap, settings }) => readQuat(heap, settings.targetRotation),
    write: ({ heap, settings }, value: Quat) => writeQuat(heap, settings.targetRotation, value),
    holds: ({ heap, settings }, value: Quat) => holdsRotation(heap, settings.targetRotation, value),
    changed: drivesChanged,
  },
  targetAngles: targetSetting(
    checks.targetAngles,
    ({ givenAngles }) => givenAngles,
    (settings, angles) => {
      settings.hasTargetAngles = angles !== null;
      if (!angles) return;
      const { heap, targetAngles: at } = settings;
      heap.f32[at] = angles.twist;
      heap.f32[at + 1] = angles.swingY;
      heap.f32[at + 2] = angles.swingZ;
    },
  ),
  targetLinearVelocity: vectorTarget((settings) => settings.targetLinearVelocity, vec3),
  targetAngularVelocity: vectorTarget((settings) => settings.targetAngularVelocity, vec3),
});

export interface D6JointObject extends Accessors<D6Settings, ResolvedD6Settings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class D6JointObject extends TurningJointObject implements D6Joint {
  static readonly kind: string = "D6Joint";
  static override readonly table: typeof table = table;
  static readonly lockedAxes: number = 0b111111;

  setAxisMotion(axis: Axis, motion: Motion): boolean {
    const name = checked(this, "axis", checks.axis, axis);
    return this.setMotion({ ...this.getMotion(), [name]: checked(this, `motion.${name}`, checks.axisMotion, motion) });
  }

  getAxisMotion(axis: Axis): Motion {
    return this.getMotion()[checked(this, "axis", checks.axis, axis)];
  }

  setDrive(name: DriveName, drive: Drive | undefined): boolean {
    return this.setDrives({ ...this.getDrives(), [checked(this, "name", checks.driveName, name)]: drive });
  }

  getDrive(name: DriveName): Required<Drive> {
    return this.getDrives()[checked(this, "name", checks.driveName, name)];
  }
}
