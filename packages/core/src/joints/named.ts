// The named joints. Each is a D6 joint with some axes locked, behind the few settings that it has a use for.
import { JointAxis, type JointSettingsView } from "../kernel/generated/bindings.js";
import { nullable, numberIn, FARTHEST, upperLimit } from "../settings/checks.js";
import { shortestDecimal } from "../settings/precision.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import type { HostState } from "../settings/storage.js";
import { type Accessors, type Setting, SettingsTable, type Values } from "../settings/table.js";
import * as checks from "./checks.js";
import {
  commonSettings,
  rowSetting,
  targetSetting,
  writeDrive,
  writeLimit,
  writeSwingLimit,
} from "./joint-settings.js";
import { JointObject, TurningJointObject } from "./joint.js";
import type {
  DistanceJoint,
  DistanceSettings,
  HingeJoint,
  JointSettings,
  OneAxisSettings,
  ResolvedDistanceSettings,
  ResolvedOneAxisSettings,
  ResolvedRange,
  ResolvedSphericalSettings,
  SliderJoint,
  SphericalJoint,
  SphericalSettings,
} from "./types.js";

/* oxlint-disable typescript/no-unsafe-declaration-merging -- the settings tables define the accessors */

type Table<Settings> = SettingsTable<JointObject, keyof (JointSettings & Settings) & string>;

const ALL_AXES = 0b111111;
const LINEAR_AXES = 0b111 << JointAxis.X;
const SWING_AXES = 0b11 << JointAxis.SwingY;

function limitAxes(settings: JointSettingsView, axes: number, limited: boolean): void {
  settings.limitedAxes = limited ? settings.limitedAxes | axes : settings.limitedAxes & ~axes;
}

/** A limit on one axis, which is free without it. */
function rangeSetting(
  name: string,
  check: Check<ResolvedRange>,
  axis: number,
): Setting<JointObject, ResolvedRange | null> {
  return rowSetting(name, nullable(check), null, (settings, limit) => {
    limitAxes(settings, 1 << axis, limit !== null);
    if (limit) writeLimit(axis === JointAxis.X ? settings.limitX : settings.limitTwist, limit, limit);
  });
}

function oneAxisTable(range: Check<ResolvedRange>, axis: number): Table<OneAxisSettings> {
  const slides = axis === JointAxis.X;
  const noMotor = checks.motor.check({}, undefined);
  return new SettingsTable({
    ...commonSettings,
    limit: rangeSetting("limit", range, axis),
    motor: targetSetting(
      checks.motor,
      ({ givenMotor }) => givenMotor,
      (settings, given) => {
        const { heap } = settings;
        const motor = given ?? noMotor;
        const drive = slides ? settings.driveX : settings.driveTwist;
        writeDrive(drive, motor);
        drive.isMotor = given !== null;
        settings.hasTargetAngles = true;
        heap.f32[slides ? settings.targetPosition : settings.targetAngles] = motor.target;
        heap.f32[slides ? settings.targetLinearVelocity : settings.targetAngularVelocity] = motor.velocity;
      },
    ),
  });
}

export class FixedJointObject extends JointObject {
  static readonly kind: string = "FixedJoint";
  static override readonly table: Table<unknown> = new SettingsTable(commonSettings);
  static readonly lockedAxes: number = ALL_AXES;
}

export interface HingeJointObject extends Accessors<OneAxisSettings, ResolvedOneAxisSettings> {}

export class HingeJointObject extends JointObject implements HingeJoint {
  static readonly kind: string = "HingeJoint";
  static override readonly table: Table<OneAxisSettings> = oneAxisTable(checks.hingeRange, JointAxis.Twist);
  static readonly lockedAxes: number = LINEAR_AXES | SWING_AXES;

  getAngle(): number {
    return this.angle(0);
  }
}

export interface SliderJointObject extends Accessors<OneAxisSettings, ResolvedOneAxisSettings> {}

export class SliderJointObject extends JointObject implements SliderJoint {
  static readonly kind: string = "SliderJoint";
  static override readonly table: Table<OneAxisSettings> = oneAxisTable(checks.linearRange, JointAxis.X);
  static readonly lockedAxes: number = ALL_AXES & ~(1 << JointAxis.X);

  getTravel(): number {
    return this.getOffset().x;
  }
}

export interface SphericalJointObject extends Accessors<SphericalSettings, ResolvedSphericalSettings> {}

export class SphericalJointObject extends TurningJointObject implements SphericalJoint {
  static readonly kind: string = "SphericalJoint";
  static override readonly table: Table<SphericalSettings> = new SettingsTable({
    ...commonSettings,
    twistLimit: rangeSetting("twistLimit", checks.twistLimit, JointAxis.Twist),
    swingLimit: rowSetting("swingLimit", nullable(checks.swingLimit), null, (settings, limit) => {
      limitAxes(settings, SWING_AXES, limit !== null);
      if (limit) writeSwingLimit(settings, limit);
    }),
  });
  static readonly lockedAxes: number = LINEAR_AXES;
}

type Bound = "minDistance" | "maxDistance";

/** Checks one bound against the other, which is among `others` if it was given. A bad one fails its own check. */
function checkBound(name: Bound, value: unknown, others: Values = {}): number {
  const length = (name === "minDistance" ? numberIn(0, FARTHEST) : upperLimit)(value, undefined);
  const other = others[name === "minDistance" ? "maxDistance" : "minDistance"];
  if (typeof other !== "number") return length;
  if (name === "minDistance") return length > other ? refuse(`at most maxDistance, ${other}`, value) : length;
  return length < other ? refuse(`at least minDistance, ${other}`, value) : length;
}

function boundSetting(
  name: Bound,
  side: "lower" | "upper",
  flag: "hasMinDistance" | "hasMaxDistance",
): Setting<JointObject, number | undefined> {
  return {
    ...rowSetting<number | undefined>(
      name,
      () => undefined,
      undefined,
      (settings, length) => {
        settings[flag] = length !== undefined;
        settings.limitDistance[side] = length ?? 0;
      },
    ),
    check: (value, joint) => checkBound(name, value, (joint as HostState | undefined)?.hostValues),
    get({ hostValues, settings }) {
      const isRod = !settings.hasMinDistance && !settings.hasMaxDistance;
      return hostValues[name] ?? (isRod ? shortestDecimal(settings.referenceLength) : side === "lower" ? 0 : Infinity);
    },
  };
}

export interface DistanceJointObject extends Accessors<DistanceSettings, ResolvedDistanceSettings> {}

export class DistanceJointObject extends JointObject implements DistanceJoint {
  static readonly kind: string = "DistanceJoint";
  static override readonly table: Table<DistanceSettings> = new SettingsTable<
    JointObject,
    keyof (JointSettings & DistanceSettings)
  >(
    {
      ...commonSettings,
      minDistance: boundSetting("minDistance", "lower", "hasMinDistance"),
      maxDistance: boundSetting("maxDistance", "upper", "hasMaxDistance"),
      spring: rowSetting("spring", nullable(checks.spring), null, (settings, spring) => {
        settings.isDistanceJoint = true;
        settings.limitedAxes = LINEAR_AXES;
        settings.limitDistance.stiffness = spring?.stiffness ?? 0;
        settings.limitDistance.damping = spring?.damping ?? 0;
      }),
    },
    (joint, given): HostState => ({ hostValues: { ...joint.hostValues, ...given } }),
  );
  static readonly lockedAxes: number = 0;

  static checkTogether(values: Values): void {
    if (values.minDistance === undefined) return;
    checked(this.kind, "minDistance", (value) => checkBound("minDistance", value, values), values.minDistance);
  }

  getDistance(): number {
    const { x, y, z } = this.getOffset();
    return Math.sqrt(x * x + y * y + z * z);
  }
}
