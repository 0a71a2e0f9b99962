// Vectors in the kernel's memory. `at` is an index into `heap.f32`, which is what a view gives for a vector field.
import type { Quat, Vec3 } from "../math/types.js";
import type { Heap } from "./generated/bindings.js";

export function readVec3({ f32 }: Pick<Heap, "f32">, at: number, out: Vec3 = { x: 0, y: 0, z: 0 }): Vec3 {
  // Adding zero turns −0 into 0.
  out.x = f32[at] + 0;
  out.y = f32[at + 1] + 0;
  out.z = f32[at + 2] + 0;
  return out;
}

export function writeVec3({ f32 }: Heap, at: number, value: Vec3): void {
  f32[at] = value.x;
  f32[at + 1] = value.y;
  f32[at + 2] = value.z;
}

/** Whether writing it would change nothing. */
export function holdsVec3({ f32 }: Heap, at: number, { x, y, z }: Vec3): boolean {
  return f32[at] === Math.fround(x) && f32[at + 1] === Math.fround(y) && f32[at + 2] === Math.fround(z);
}

/** Likewise, but a quaternion and its negative are the same rotation. */
export function holdsRotation({ f32 }: Heap, at: number, q: Quat): boolean {
  const x = Math.fround(q.x);
  const y = Math.fround(q.y);
  const z = Math.fround(q.z);
  const w = Math.fround(q.w);
  return (
    (f32[at] === x && f32[at + 1] === y && f32[at + 2] === z && f32[at + 3] === w) ||
    (f32[at] === -x && f32[at + 1] === -y && f32[at + 2] === -z && f32[at + 3] === -w)
  );
}

export function readQuat({ f32 }: Pick<Heap, "f32">, at: number, out: Quat = { x: 0, y: 0, z: 0, w: 0 }): Quat {
  out.x = f32[at] + 0;
  out.y = f32[at + 1] + 0;
  out.z = f32[at + 2] + 0;
  out.w = f32[at + 3] + 0;
  return out;
}

export function writeQuat({ f32 }: Heap, at: number, value: Quat): void {
  f32[at] = value.x;
  f32[at + 1] = value.y;
  f32[at + 2] = value.z;
  f32[at + 3] = value.w;
}
