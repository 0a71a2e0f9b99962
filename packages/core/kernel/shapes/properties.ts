// What the rest of the engine needs to know about a shape.
import { temporary } from "../language";
import { Bounds, bounds, boundsAround } from "../math/bounds";
import { abs4, isAtMost, splat, unless, zero4 } from "../math/lanes";
import { Mat3, diagonal, rotationMatrix } from "../math/mat3";
import { Pose } from "../math/pose";
import { rotate } from "../math/quat";
import { HUGE, PI } from "../math/scalar";
import { Vec3, length, scale, smallestOf, vec3, xOf, yOf, yzx, zOf, zxy } from "../math/vec3";
import { Shape, ShapeKind } from "./shape";

/** How far a plane's bounds reach (m): far past where single precision is of use, yet with a finite area. */
const PLANE_EXTENT: f32 = 1e9;

export function shapeBounds(shape: Shape, pose: Pose): Bounds {
  const result = boundsAround(pose.position, splat(shape.radius));
  if (shape.kind == ShapeKind.Plane) {
    // A plane that faces along an axis bounds a half-space.
    const normal = rotate(pose.rotation, vec3(0, 1, 0));
    const aligned = f32x4.eq(abs4(yzx(normal)) + abs4(zxy(normal)), zero4());
    const endsBelow = v128.and(aligned, isAtMost(normal, zero4()));
    const endsAbove = v128.and(aligned, isAtMost(zero4(), normal));
    const extent = splat(PLANE_EXTENT);
    result.include(pose.position - unless(endsBelow, extent), pose.position + unless(endsAbove, extent));
  } else if (shape.kind != ShapeKind.Sphere) {
    const halfSize = rotationMatrix(pose.rotation).abs().mul(shape.halfSize);
    result.include(result.lower - halfSize, result.upper + halfSize);
  }
  return bounds(result.lower, result.upper);
}

/** The radius of the largest ball that fits inside (m). */
export function innerRadius(shape: Shape): f32 {
  return shape.kind == ShapeKind.Plane ? HUGE : shape.radius + smallestOf(shape.halfSize);
}

/** The farthest that the surface moves, as a set, for each radian turned about a point of the shape's frame (m). */
export function turnReach(shape: Shape, point: Vec3): f32 {
  return shape.kind == ShapeKind.Plane ? PLANE_EXTENT : length(abs4(point) + shape.halfSize);
}

/** The distance from a point of the shape's frame to the shape's farthest point (m). */
export function outerRadius(shape: Shape, point: Vec3): f32 {
  return turnReach(shape, point) + shape.radius;
}

/** For a density of 1 kg/m³, in the shape's frame. */
@value
export class MassProperties {
  center!: Vec3;
  /** About the centre. */
  inertia!: Mat3;
  volume!: f32;
}

export function massProperties(shape: Shape): MassProperties {
  const result = temporary<MassProperties>();
  const half = shape.halfSize;
  let volume: f32 = 0;
  let moments = zero4();
  if (shape.kind == ShapeKind.Box) {
    volume = xOf(half) * yOf(half) * zOf(half) * 8;
    moments = scale(yzx(half * half) + zxy(half * half), volume / 3);
  } else if (shape.kind != ShapeKind.Plane) {
    // A cylinder of half-height y between two hemispheres, whose centroids lie 3r/8 beyond its ends.
    const r = shape.radius;
    const y = yOf(half);
    const tube = PI * r * r * y * 2;
    const ball = (PI * r * r * r * 4) / 3;
    const across = tube * ((r * r) / 4 + (y * y) / 3) + ball * (r * r * 0.4 + y * y + r * y * 0.75);
    volume = tube + ball;
    moments = vec3(across, (tube * r * r) / 2 + ball * (r * r * 0.4), across);
  }
  result.center = zero4();
  result.inertia = diagonal(moments);
  result.volume = volume;
  return result;
}
