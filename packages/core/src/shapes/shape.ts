// Checking a shape, and moving it into and out of the kernel.
import { type Heap, ShapeKind, type ShapeView } from "../kernel/generated/bindings.js";
import { readVec3, writeVec3 } from "../kernel/vectors.js";
import type { Vec3 } from "../math/types.js";
import { ZERO } from "../math/vectors.js";
import { fields, isObject, numberIn, oneOf, vec3Of } from "../settings/checks.js";
import { tidy } from "../settings/content.js";
import { type Check, checkPart, refuse } from "../settings/refusal.js";
import { tidyVec3 } from "../settings/storage.js";
import type { Shape } from "./types.js";

export type CheckedShape = Exclude<Shape, { type: "box" }> | { type: "box"; size: Vec3 };

const length: Check<number> = numberIn(1e-6, 1e6);

const CHECKS: Record<Shape["type"], Check<CheckedShape>> = {
  box: fields({ type: oneOf(["box"]), size: vec3Of(length) }),
  sphere: fields({ type: oneOf(["sphere"]), radius: length }),
  capsule: fields({ type: oneOf(["capsule"]), radius: length, height: numberIn(0, 1e6) }),
  plane: fields({ type: oneOf(["plane"]) }),
};

const shapeType: Check<Shape["type"]> = oneOf(Object.keys(CHECKS) as Shape["type"][]);

export const shape: Check<CheckedShape> = (value, context) =>
  isObject(value)
    ? CHECKS[checkPart("type", shapeType, value.type, context)](value, context)
    : refuse('a shape, such as { type: "sphere", radius: 0.5 }', value);

export function writeShape(heap: Heap, view: ShapeView, given: CheckedShape): void {
  const write = (kind: ShapeView["kind"], size: Vec3, radius: number): void => {
    view.kind = kind;
    view.radius = radius;
    writeVec3(heap, view.halfSize, { x: size.x / 2, y: size.y / 2, z: size.z / 2 });
  };
  if (given.type === "box") write(ShapeKind.Box, given.size, 0);
  else if (given.type === "sphere") write(ShapeKind.Sphere, ZERO, given.radius);
  else if (given.type === "capsule") write(ShapeKind.Capsule, { ...ZERO, y: given.height }, given.radius);
  else write(ShapeKind.Plane, ZERO, 0);
}

export function readShape(heap: Heap, view: ShapeView): CheckedShape {
  const half = readVec3(heap, view.halfSize);
  const size = tidyVec3({ x: 2 * half.x, y: 2 * half.y, z: 2 * half.z });
  const radius = tidy(view.radius);
  if (view.kind === ShapeKind.Box) return { type: "box", size };
  if (view.kind === ShapeKind.Sphere) return { type: "sphere", radius };
  return view.kind === ShapeKind.Capsule ? { type: "capsule", radius, height: size.y } : { type: "plane" };
}
