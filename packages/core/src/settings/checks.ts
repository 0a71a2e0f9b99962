// The checks that settings and arguments are built from.
import type { Pose, Quat, Vec3 } from "../math/types.js";
import { IDENTITY, ZERO, fromEuler } from "../math/vectors.js";
import { type Check, checkPart, refuse, refuseUnknownKeys } from "./validation.js";

/** The largest size of any finite number: its square still fits single precision. */
export const LARGEST = 1e18;

/** The largest coordinate or length (m). */
export const FARTHEST = 1e9;

/** A check that is sure to accept the numbers from `least` to `most` as they are, but for −0. */
export type NumberCheck = Check<number> & { readonly least: number; readonly most: number };

function bound(n: number): string {
  return Math.abs(n) >= 1e6 && Number.isFinite(n) ? n.toExponential() : String(n);
}

/** −0 becomes 0. Adding zero would do that too, but would allocate a new number. */
export function numberIn(least: number, most: number): NumberCheck {
  const check: Check<number> = (value) =>
    typeof value === "number" && value >= least && value <= most
      ? value || 0
      : refuse(`a number from ${bound(least)} to ${bound(most)}`, value);
  return Object.assign(check, { least, most });
}

/** `checkPart` for a number. A good one is passed to no call, for which it would have to be allocated. */
export function numberPart(key: string | number, check: NumberCheck, value: unknown): number {
  if (!(typeof value === "number" && value >= check.least && value <= check.most)) checkPart(key, check, value, 0);
  return (value as number) || 0;
}

export function integerIn(least: number, most: number): Check<number> {
  return (value) =>
    Number.isInteger(value) && (value as number) >= least && (value as number) <= most
      ? (value as number)
      : refuse(`an integer from ${least} to ${most}`, value);
}

export const finite: NumberCheck = numberIn(-LARGEST, LARGEST);
export const nonNegative: NumberCheck = numberIn(0, LARGEST);
export const positive: NumberCheck = numberIn(1e-18, LARGEST);
export const fraction: Check<number> = numberIn(0, 1);
/** Infinity means that there is no limit. */
export const upperLimit: NumberCheck = numberIn(0, Infinity);

const word: Check<number> = integerIn(-(2 ** 31), 2 ** 32 - 1);

/** 32 bits, signed or not, so that `~1` and `1 << 31` work. */
export const bits: Check<number> = (value, context) => word(value, context) >>> 0;

export const boolean: Check<boolean> = (value) => (typeof value === "boolean" ? value : refuse("true or false", value));

export function oneOf<const Name extends string>(names: readonly Name[]): Check<Name> {
  return (value) =>
    names.includes(value as Name) ? (value as Name) : refuse(names.map((name) => `"${name}"`).join(" or "), value);
}

export function callable<Callable>(): Check<Callable> {
  return (value) => (typeof value === "function" ? (value as Callable) : refuse("a function", value));
}

export function withDefault<Value, Default, Context>(
  check: Check<Value, Context>,
  fallback: Default,
): Check<Value | Default, Context> {
  return (value, context, out) => (value === undefined ? fallback : check(value, context, out));
}

export function optional<Value, Context>(check: Check<Value, Context>): Check<Value | undefined, Context> {
  return withDefault(check, undefined);
}

export function nullable<Value, Context>(check: Check<Value, Context>): Check<Value | null, Context> {
  return (value, context, out) => (value === null ? null : check(value, context, out));
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}

/** An array of exactly `length` items, or of any number. */
export function listOf<Item, Context>(item: Check<Item, Context>, length?: number): Check<Item[], Context> {
  return (value, context) => {
    if (!isList(value) || value.length !== (length ?? value.length)) {
      return refuse(length === undefined ? "an array" : `an array of ${length}`, value);
    }
    const items: Item[] = [];
    for (let i = 0, count = value.length; i < count; i++) items.push(checkPart(i, item, value[i], context));
    return items;
  };
}

/** The value itself, if it is an object with only these keys. */
export function objectWith(keys: readonly string[], value: unknown): Record<string, unknown> {
  if (!isObject(value)) return refuse("an object", value);
  refuseUnknownKeys(value, keys);
  return value;
}

/**
 * An object with only these keys. A key that is left out reaches its check as `undefined`. What may be set in every frame
 * has a check that names its fields instead, which is many times quicker.
 */
export function fields<Shape extends object, Context = unknown>(checks: {
  [Key in keyof Shape]: Check<Shape[Key], Context>;
}): Check<Shape, Context> {
  const keys = Object.keys(checks) as (keyof Shape & string)[];
  return (value, context) => {
    const given = objectWith(keys, value);
    const result = {} as Shape;
    for (const key of keys) result[key] = checkPart(key, checks[key], given[key], context);
    return result;
  };
}

export function vec3Of(component: NumberCheck): Check<Vec3> {
  return (value, _, out) => {
    const vector = (out ?? { x: 0, y: 0, z: 0 }) as Vec3;
    if (isList(value) && value.length === 3) {
      vector.x = numberPart(0, component, value[0]);
      vector.y = numberPart(1, component, value[1]);
      vector.z = numberPart(2, component, value[2]);
    } else if (isObject(value)) {
      vector.x = numberPart("x", component, value.x);
      vector.y = numberPart("y", component, value.y);
      vector.z = numberPart("z", component, value.z);
    } else refuse("[x, y, z] or { x, y, z }", value);
    return vector;
  };
}

export const vec3: Check<Vec3> = vec3Of(finite);
export const point: Check<Vec3> = vec3Of(numberIn(-FARTHEST, FARTHEST));

/** What is already of unit length in single precision keeps its bits, so that what was read can be set again. */
function divisorFor(length: number): number {
  return Math.abs(length - 1) < 3e-7 ? 1 : length;
}

/** Any vector but zero, as a unit vector. */
export const direction: Check<Vec3> = (value, context) => {
  const { x, y, z } = vec3(value, context);
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > 1e-20)) return refuse("a vector that is not zero", value);
  const scale = divisorFor(length);
  return { x: x / scale, y: y / scale, z: z / scale };
};

const eulerAngles: Check<Vec3> = vec3Of(numberIn(-1e6, 1e6));
const eulerOrder: Check<string> = withDefault(oneOf(["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]), "XYZ");

export const rotation: Check<Quat> = (value, context, out) => {
  const q = (out ?? { x: 0, y: 0, z: 0, w: 0 }) as Quat;
  if (isList(value) && value.length === 4) {
    q.x = numberPart(0, finite, value[0]);
    q.y = numberPart(1, finite, value[1]);
    q.z = numberPart(2, finite, value[2]);
    q.w = numberPart(3, finite, value[3]);
  } else if (isObject(value) && "w" in value) {
    q.x = numberPart(0, finite, value.x);
    q.y = numberPart(1, finite, value.y);
    q.z = numberPart(2, finite, value.z);
    q.w = numberPart(3, finite, value.w);
  } else return eulerRotation(value, context, q);
  return normalize(q) ? q : refuse("a quaternion that is not zero", value);
};

function eulerRotation(value: unknown, context: unknown, out: Quat): Quat {
  if (isObject(value))
    return fromEuler(eulerAngles(value, context, out), checkPart("order", eulerOrder, value.order, context), out);
  if (isList(value) && value.length === 3) return fromEuler(eulerAngles(value, context, out), "XYZ", out);
  return refuse("a quaternion, or three Euler angles", value);
}

/** In place. False for zero. */
function normalize(q: Quat): boolean {
  const { x, y, z, w } = q;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const scale = divisorFor(length);
  q.x = x / scale;
  q.y = y / scale;
  q.z = z / scale;
  q.w = w / scale;
  return length >= 1e-20;
}

export const pose: Check<Pose> = fields({
  position: withDefault(point, ZERO),
  rotation: withDefault(rotation, IDENTITY),
});

/** Where a getter is to put a vector or a quaternion, if not in a new one. */
export const vectorOutput: Check<Vec3 | undefined> = (value) =>
  value === undefined || isObject(value) ? (value as Vec3 | undefined) : refuse("an object to fill in", value);

/** A typed array of this type, with room for at least as many numbers as the context says. */
function outputArray<Type extends Float32Array | Uint32Array>(name: string): Check<Type, number> {
  return (value, needed) => {
    // By name, since an array from another realm is no instance of this realm's class.
    const fits = isList(value) && (value as Float32Array)[Symbol.toStringTag] === name;
    if (!fits) return refuse(`a ${name}`, value);
    return value.length >= needed ? (value as Type) : refuse(`of length ${needed} or more`, value.length);
  };
}

export const floatOutput: Check<Float32Array, number> = outputArray("Float32Array");
export const indexOutput: Check<Uint32Array, number> = outputArray("Uint32Array");
