// Where a setting's value lives. Spread one of these into a `Setting` to give it `read` and `write`.
import type { Heap } from "../kernel/generated/bindings.js";
import { holdsRotation, holdsVec3, readQuat, readVec3, writeQuat, writeVec3 } from "../kernel/vectors.js";
import type { Quat, Vec3 } from "../math/types.js";
import { SpareQuat, SpareVec3 } from "../math/vectors.js";
import { copyContent } from "./content.js";
import { sameFloats, sameWords, shortestDecimal } from "./precision.js";
import type { Setting } from "./table.js";

export type Storage<Target, Value> = Pick<
  Setting<Target, Value>,
  "read" | "write" | "get" | "equal" | "holds" | "spare" | "isReference"
>;

/** A target whose settings lie in a kernel record. */
export interface Viewed<View> {
  readonly view: View;
  readonly heap: Heap;
}

/** A single-precision field of the target's record. */
export function floatField<Key extends string>(key: Key): Storage<Viewed<Record<Key, number>>, number> {
  return { read: ({ view }) => shortestDecimal(view[key]), write: ({ view }, value) => void (view[key] = value) };
}

/** A field that holds its value exactly: an integer or a boolean. */
export function exactField<Key extends string>(key: Key): Storage<Viewed<Record<Key, unknown>>, unknown> {
  return { read: ({ view }) => view[key], write: ({ view }, value) => void (view[key] = value), equal: Object.is };
}

/** An enum field, whose values are the indices of these names. */
export function enumField<Key extends string, Name extends string | undefined>(
  key: Key,
  names: readonly Name[],
): Storage<Viewed<Record<Key, number>>, Name> {
  return { read: ({ view }) => names[view[key]], write: ({ view }, name) => void (view[key] = names.indexOf(name)) };
}

/** Where a check may leave what is about to be written. */
export const SPARE_VEC3: Vec3 = /* @__PURE__ */ new SpareVec3();
export const SPARE_QUAT: Quat = /* @__PURE__ */ new SpareQuat();

/** A vector that the simulation changes. */
export function movingVec3<View>(locate: (view: View) => number): Storage<Viewed<View>, Vec3> {
  return {
    spare: SPARE_VEC3,
    read: ({ heap, view }) => readVec3(heap, locate(view)),
    holds: ({ heap, view }, value) => holdsVec3(heap, locate(view), value),
    write: ({ heap, view }, value) => writeVec3(heap, locate(view), value),
  };
}

/** A vector that stays as it was set. */
export function vec3Field<View>(locate: (view: View) => number): Storage<Viewed<View>, Vec3> {
  return { ...movingVec3(locate), read: ({ heap, view }) => shortestDecimals(readVec3(heap, locate(view))) };
}

export function shortestDecimals({ x, y, z }: Vec3): Vec3 {
  return { x: shortestDecimal(x), y: shortestDecimal(y), z: shortestDecimal(z) };
}

export function sameRotation(a: Quat, b: Quat): boolean {
  return sameFloats(a, b) || sameFloats(a, { x: -b.x, y: -b.y, z: -b.z, w: -b.w });
}

export function rotationField<View>(locate: (view: View) => number): Storage<Viewed<View>, Quat> {
  return {
    spare: SPARE_QUAT,
    read: ({ heap, view }) => readQuat(heap, locate(view)),
    holds: ({ heap, view }, value) => holdsRotation(heap, locate(view), value),
    write: ({ heap, view }, value) => writeQuat(heap, locate(view), value),
  };
}

/** Four 32-bit words. */
export function wordsField<View>(locate: (view: View) => number): Storage<Viewed<View>, number[]> {
  return {
    read: ({ heap, view }) => Array.from(heap.u32.subarray(locate(view), locate(view) + 4)),
    write: ({ heap, view }, words) => heap.u32.set(words, locate(view)),
    equal: sameWords,
  };
}

/** A target with settings that are stored outside the kernel. A checkpoint saves the record by reference. */
export interface HostState {
  /** Copied on the first write after a checkpoint. */
  hostValues: Readonly<Record<string, unknown>>;
}

/** How many checkpoints have been taken, of any world. */
let checkpoints = 0;

/** Marks a record with the `checkpoints` at which it was made. Until the next, it may be changed in place. */
const MADE_AT: unique symbol = Symbol();

type Marked = { [MADE_AT]?: number };

/** Call when a checkpoint takes references to `hostValues`. */
export function shareHostValues(): void {
  checkpoints++;
}

function isUnshared(object: object): boolean {
  return (object as Marked)[MADE_AT] === checkpoints;
}

function markUnshared<Data extends object>(data: Data): Data {
  (data as Marked)[MADE_AT] = checkpoints;
  return data;
}

function writeHostValue(target: HostState, key: string, value: unknown): void {
  if (target.hostValues[key] === value) return;
  // A copy made by spreading would get a hidden class of its own when it is marked.
  if (!isUnshared(target.hostValues)) target.hostValues = markUnshared(Object.assign({}, target.hostValues));
  (target.hostValues as Record<string, unknown>)[key] = value;
}

/** Data that the kernel has no use for in the form given. `onWrite` passes on what it does need. */
export function hostData<Target extends HostState, Value>(
  key: string,
  onWrite?: (target: Target, value: Value) => void,
): Storage<Target, Value> {
  return {
    read: (target) => target.hostValues[key] as Value,
    get: (target) => copyContent(target.hostValues[key]),
    write(target, value) {
      onWrite?.(target, value);
      writeHostValue(target, key, value);
    },
  };
}

/** A function, or an object of the user's. */
export function hostReference<Target extends HostState, Value>(
  key: string,
  onWrite?: (target: Target, value: Value) => void,
): Storage<Target, Value> {
  return { ...hostData(key, onWrite), get: (target) => target.hostValues[key], equal: Object.is, isReference: true };
}
