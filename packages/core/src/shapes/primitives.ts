// The shapes that a few numbers describe. They need no cooking.
import { type Heap, ShapeKind, type ShapeView } from "../kernel/generated/bindings.js";
import { readVec3 } from "../kernel/vectors.js";
import type { Vec3 } from "../math/types.js";
import { type NumberCheck, fields, numberIn, oneOf, vec3Of } from "../settings/checks.js";
import { shortestDecimal } from "../settings/precision.js";
import { shortestDecimals } from "../settings/storage.js";
import type { Check } from "../settings/validation.js";
import type { ConvexShape } from "./types.js";

export type Primitive =
  Exclude<ConvexShape, { type: "box" | "hull" }> | { type: "box"; size: Vec3 } | { type: "plane" };

export const length: NumberCheck = numberIn(1e-6, 1e6);

export const PRIMITIVES: Record<Primitive["type"], Check<Primitive>> = {
  box: fields({ type: oneOf(["box"]), size: vec3Of(length) }),
  sphere: fields({ type: oneOf(["sphere"]), radius: length }),
  capsule: fields({ type: oneOf(["capsule"]), radius: length, height: numberIn(0, 1e6) }),
  cylinder: fields({ type: oneOf(["cylinder"]), radius: length, height: length }),
  cone: fields({ type: oneOf(["cone"]), radius: length, height: length }),
  plane: fields({ type: oneOf(["plane"]) }),
};

/** x, y and z are half the size of the box around the core, which the radius then grows. */
export function writeCore(
  heap: Heap,
  view: ShapeView,
  kind: ShapeKind,
  x: number,
  y: number,
  z: number,
  radius: number = 0,
): void {
  const { f32 } = heap;
  const { halfSize } = view;
  view.kind = kind;
  view.radius = radius;
  view.cooked = 0;
  f32[halfSize] = x;
  f32[halfSize + 1] = y;
  f32[halfSize + 2] = z;
}

export function writePrimitive(heap: Heap, view: ShapeView, shape: Primitive): void {
  switch (shape.type) {
    case "box":
      return writeCore(heap, view, ShapeKind.Box, shape.size.x / 2, shape.size.y / 2, shape.size.z / 2);
    case "sphere":
      return writeCore(heap, view, ShapeKind.Sphere, 0, 0, 0, shape.radius);
    case "capsule":
      return writeCore(heap, view, ShapeKind.Capsule, 0, shape.height / 2, 0, shape.radius);
    case "cylinder":
      return writeCore(heap, view, ShapeKind.Cylinder, shape.radius, shape.height / 2, shape.radius);
    case "cone":
      return writeCore(heap, view, ShapeKind.Cone, shape.radius, shape.height / 2, shape.radius);
    case "plane":
      return writeCore(heap, view, ShapeKind.Plane, 0, 0, 0);
  }
}

export function readPrimitive(heap: Heap, view: ShapeView): Primitive {
  const half = readVec3(heap, view.halfSize);
  const size = shortestDecimals({ x: 2 * half.x, y: 2 * half.y, z: 2 * half.z });
  const radius = shortestDecimal(view.radius + half.x);
  if (view.kind === ShapeKind.Box) return { type: "box", size };
  if (view.kind === ShapeKind.Sphere) return { type: "sphere", radius };
  if (view.kind === ShapeKind.Plane) return { type: "plane" };
  const type = view.kind === ShapeKind.Capsule ? "capsule" : view.kind === ShapeKind.Cone ? "cone" : "cylinder";
  return { type, radius, height: size.y };
}
