// The checks of limits, drives and motions. Each fills in its defaults.
import {
  FARTHEST,
  type NumberCheck,
  boolean,
  fields,
  finite,
  fraction,
  isObject,
  nonNegative,
  numberIn,
  numberPart,
  objectWith,
  oneOf,
  optional,
  upperLimit,
  withDefault,
} from "../settings/checks.js";
import { sameSingle } from "../settings/precision.js";
import { type Check, checkPart, refuse } from "../settings/validation.js";
import type {
  Axis,
  Drive,
  DriveName,
  Limit,
  Motion,
  Range,
  ResolvedD6Settings as Resolved,
  ResolvedOneAxisSettings,
  ResolvedRange,
} from "./types.js";

/** In the order of the kernel's `JointAxis`. */
export const AXES: readonly Axis[] = ["x", "y", "z", "twist", "swingY", "swingZ"];
export const DRIVE_NAMES: readonly DriveName[] = ["x", "y", "z", "twist", "swing", "slerp"];

type Checks<Shape> = { [Key in keyof Shape]: Check<Shape[Key]> };

function each<Key extends string, Value>(keys: readonly Key[], valueOf: (key: Key) => Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

const gains: Checks<{ stiffness: number; damping: number }> = {
  stiffness: withDefault(nonNegative, 0),
  damping: withDefault(nonNegative, 0),
};

const response: Checks<Required<Limit>> = {
  ...gains,
  restitution: withDefault(fraction, 0),
  bounceThreshold: withDefault(upperLimit, 0.5),
  contactDistance: withDefault(upperLimit, 0),
};

/** The tolerance admits a multiple of π that single precision has rounded outwards. */
function angleIn(least: number, most: number, allowed: string): NumberCheck {
  const check: Check<number> = (value) =>
    typeof value === "number" && value >= least - 1e-6 && value <= most + 1e-6
      ? Math.max(value, least) + 0
      : refuse(`${allowed} radians`, value);
  return Object.assign(check, { least, most });
}

function ordered<Bounds extends Range>(check: Check<Bounds>): Check<Bounds> {
  return (value, context) => {
    const bounds = check(value, context);
    return bounds.lower <= bounds.upper ? bounds : refuse("a range whose lower is at most its upper", value);
  };
}

const twistAngle: Check<number> = angleIn(-2 * Math.PI, 2 * Math.PI, "from −2π to 2π");
const swingAngle: NumberCheck = angleIn(-Math.PI, Math.PI, "from −π to π");
const halfAngle: Check<number> = angleIn(0, Math.PI, "from 0 to π");
const swingRange: Check<Range> = ordered(fields<Range>({ lower: swingAngle, upper: swingAngle }));
const swingBound: Check<number | Range> = withDefault(
  (value, context) => (isObject(value) ? swingRange : halfAngle)(value, context),
  Math.PI / 2,
);

export const axis: Check<Axis> = oneOf(AXES);
export const driveName: Check<DriveName> = oneOf(DRIVE_NAMES);
export const axisMotion: Check<Motion> = oneOf(["locked", "limited", "free"]);
export const spring: Check<{ stiffness: number; damping: number }> = fields(gains);

const givenMotions = fields<Record<Axis | "default", Motion | undefined>>(
  each([...AXES, "default"], () => optional(axisMotion)),
);

export const motion: Check<Resolved["motion"]> = (value, context) => {
  const given = givenMotions(value, context);
  return each(AXES, (name) => given[name] ?? given.default ?? "locked");
};

export const linearLimit: Check<Resolved["linearLimit"]> = fields({ extent: withDefault(upperLimit, 1), ...response });

/** Either bound may be infinite. */
export const linearRange: Check<ResolvedRange> = ordered(
  fields({ lower: numberIn(-Infinity, FARTHEST), upper: numberIn(-FARTHEST, Infinity), ...response }),
);

const givenAxisLimits = fields<Resolved["axisLimits"]>(each(["x", "y", "z"], () => optional(linearRange)));

export const axisLimits: Check<Resolved["axisLimits"]> = (value, context) =>
  Object.fromEntries(Object.entries(givenAxisLimits(value, context)).filter(([, limit]) => limit));

export const hingeRange: Check<ResolvedRange> = ordered(fields({ lower: twistAngle, upper: twistAngle, ...response }));

export const twistLimit: Check<ResolvedRange> = ordered(
  fields({ lower: withDefault(twistAngle, -Math.PI / 2), upper: withDefault(twistAngle, Math.PI / 2), ...response }),
);

export const swingLimit: Check<Resolved["swingLimit"]> = fields({ y: swingBound, z: swingBound, ...response });

/** A record of numbers and booleans that may be set in every frame. Code that names its fields allocates nothing. */
export interface FlatRecord<Value> {
  readonly check: Check<Value>;
  /** A class of its own, for the reason that `SpareVec3` is. */
  readonly Record: new () => Value;
  equal(a: Value, b: Value): boolean;
  copy(from: Value, to: Value): void;
}

type Motor = NonNullable<ResolvedOneAxisSettings["motor"]>;
type TargetAngles = NonNullable<Resolved["targetAngles"]>;

const DRIVE_KEYS: readonly (keyof Drive)[] = ["stiffness", "damping", "forceLimit", "acceleration"];
const MOTOR_KEYS: readonly (keyof Motor)[] = [...DRIVE_KEYS, "target", "velocity"];
const ANGLE_KEYS: readonly (keyof TargetAngles)[] = ["twist", "swingY", "swingZ"];

function fillDrive(given: Record<string, unknown>, out: Drive): Required<Drive> {
  const { stiffness = 0, damping = 0, forceLimit = Infinity, acceleration = false } = given;
  out.stiffness = numberPart("stiffness", nonNegative, stiffness);
  out.damping = numberPart("damping", nonNegative, damping);
  out.forceLimit = numberPart("forceLimit", upperLimit, forceLimit);
  out.acceleration = checkPart("acceleration", boolean, acceleration, undefined);
  return out as Required<Drive>;
}

export const drive: Check<Required<Drive>> = (value = {}) => fillDrive(objectWith(DRIVE_KEYS, value), {});
export const drives: Check<Resolved["drives"]> = fields(each(DRIVE_NAMES, () => drive));

const anyTarget: NumberCheck = numberIn(-FARTHEST, FARTHEST);

export const motor: FlatRecord<Motor> = {
  Record: class {
    stiffness: number = NaN;
    damping: number = NaN;
    forceLimit: number = NaN;
    acceleration: boolean = false;
    target: number = NaN;
    velocity: number = NaN;
  },
  check(value, _, out = {}) {
    const given = objectWith(MOTOR_KEYS, value);
    const result = fillDrive(given, out) as Motor;
    const { target = 0, velocity = 0 } = given;
    result.target = numberPart("target", anyTarget, target);
    result.velocity = numberPart("velocity", finite, velocity);
    return result;
  },
  equal: (a, b) =>
    sameSingle(a.target, b.target) &&
    sameSingle(a.velocity, b.velocity) &&
    sameSingle(a.stiffness, b.stiffness) &&
    sameSingle(a.damping, b.damping) &&
    sameSingle(a.forceLimit, b.forceLimit) &&
    a.acceleration === b.acceleration,
  copy(from, to) {
    to.stiffness = from.stiffness;
    to.damping = from.damping;
    to.forceLimit = from.forceLimit;
    to.acceleration = from.acceleration;
    to.target = from.target;
    to.velocity = from.velocity;
  },
};

export const targetAngles: FlatRecord<TargetAngles> = {
  Record: class {
    twist: number = NaN;
    swingY: number = NaN;
    swingZ: number = NaN;
  },
  check(value, _, out = {}) {
    const { twist = 0, swingY = 0, swingZ = 0 } = objectWith(ANGLE_KEYS, value);
    const result = out as TargetAngles;
    result.twist = numberPart("twist", anyTarget, twist);
    result.swingY = Math.max(numberPart("swingY", swingAngle, swingY), -Math.PI);
    result.swingZ = Math.max(numberPart("swingZ", swingAngle, swingZ), -Math.PI);
    return result;
  },
  equal: (a, b) => sameSingle(a.twist, b.twist) && sameSingle(a.swingY, b.swingY) && sameSingle(a.swingZ, b.swingZ),
  copy(from, to) {
    to.twist = from.twist;
    to.swingY = from.swingY;
    to.swingZ = from.swingZ;
  },
};
