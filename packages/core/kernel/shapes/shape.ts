import { Vec3 } from "../math/vec3";

/** A pair's first shape is never of an earlier kind than its second. */
export enum ShapeKind {
  Sphere,
  Capsule,
  Box,
  Plane,
}

/** Geometry in its own frame. */
@shared
@record
export class Shape {
  /** Of a box, or of the segment that a sphere (none) or capsule (along y) is swept over. */
  halfSize!: Vec3;
  kind!: ShapeKind;
  radius!: f32;
}
