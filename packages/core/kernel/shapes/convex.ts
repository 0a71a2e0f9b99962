// What the general algorithms ask of a convex shape: its farthest point in a direction, and the face there.
import { axisToward, largestAxis } from "../math/axes";
import { F4, abs4, flipSign, isAtMost, maskBits, max4, splat, sqrt4, zero4 } from "../math/lanes";
import { Mat3, rotationMatrix } from "../math/mat3";
import { Quat } from "../math/quat";
import { Vec3, dot, length, normalizeOr, scale, vec3, xOf, yOf, yzx, zOf, zxy } from "../math/vec3";
import { spread, v3 } from "../math/wide";
import { Records } from "../memory/arrays";
import { PatchPoint } from "../narrowphase/patch";
import { slop } from "../tolerances";
import { Shape, ShapeKind } from "./shape";

/** The corners of the polygon that stands for a round face. */
const RIM_CORNERS: i32 = 16;

/** The unit vector at right angles to y that is nearest to `direction`. */
export function radial(direction: Vec3): Vec3 {
  return normalizeOr(direction * vec3(1, 0, 1), vec3(1, 0, 0));
}

/** The point of the shape's core that is farthest along `direction`. */
export function support(shape: Shape, direction: Vec3): Vec3 {
  const half = shape.halfSize;
  if (shape.kind <= ShapeKind.Box) return flipSign(half, direction);
  if (shape.kind == ShapeKind.Hull) return shape.hull.support(direction);
  const rim = radial(direction) * half;
  const top = vec3(0, yOf(half), 0);
  if (shape.kind == ShapeKind.Cylinder) return rim + flipSign(top, direction);
  return dot(top, direction) > dot(rim - top, direction) ? top : rim - top;
}

/** How far the shape's core reaches along each of four directions, whose components these are. */
export function reaches(shape: Shape, x: F4, y: F4, z: F4): F4 {
  if (shape.kind == ShapeKind.Hull) return shape.hull.reaches(x, y, z);
  const half = spread(shape.halfSize);
  if (shape.kind <= ShapeKind.Box) return half.dot(v3(abs4(x), abs4(y), abs4(z)));
  const rim = sqrt4(x * x + z * z) * half.x;
  const top = y * half.y;
  return shape.kind == ShapeKind.Cylinder ? rim + abs4(top) : max4(top, rim - top);
}

/** A convex shape in some other frame, or else a triangle. A triangle with repeated corners is a segment or a point. */
@record
export class PlacedConvex {
  /** The shape's axes, or the triangle's corners. */
  axes!: Mat3;
  origin!: Vec3;
  shape!: Shape | null;

  get radius(): f32 {
    const shape = this.shape;
    return shape ? shape.radius : 0;
  }

  place(shape: Shape, origin: Vec3, rotation: Quat): void {
    this.shape = shape;
    this.origin = origin;
    this.axes = rotationMatrix(rotation);
  }

  setTriangle(a: Vec3, b: Vec3, c: Vec3): void {
    this.shape = null;
    this.axes.x = a;
    this.axes.y = b;
    this.axes.z = c;
  }

  /** A direction's components along the axes. */
  toLocal(direction: Vec3): Vec3 {
    return this.axes.transposed().mul(direction);
  }

  support(direction: Vec3): Vec3 {
    const local = this.toLocal(direction);
    const shape = this.shape;
    if (shape) return this.origin + this.axes.mul(support(shape, local));
    return this.axes.mul(axisToward(largestAxis(local), zero4()));
  }
}

/** A flat piece of a core's surface: a polygon, a segment or a point. Its corners keep their features from call to call. */
@record
export class Outline {
  /** Outward. It has no meaning with fewer than three corners. */
  normal!: Vec3;
  corners!: Records<PatchPoint>;
  count!: i32;

  add(position: Vec3, feature: u32): void {
    const corner = this.corners.at(this.count++);
    corner.position = position;
    corner.feature = feature;
  }
}

/** The piece of the surface that looks most along `direction`. Of a hull's faces, it is one of those at `near`. */
export function findOutline(shape: Shape, direction: Vec3, near: Vec3, outline: Outline): void {
  const half = shape.halfSize;
  const top = vec3(0, yOf(half), 0);
  outline.count = 0;
  if (shape.kind <= ShapeKind.Capsule) {
    outline.add(-top, 0);
    if (shape.kind == ShapeKind.Capsule) outline.add(top, 1);
  } else if (shape.kind == ShapeKind.Box) {
    const axis = axisToward(largestAxis(abs4(direction)), half);
    outline.normal = flipSign(axis, direction);
    let signs = outline.normal + yzx(axis) + zxy(axis);
    for (let i = 0; i < 4; i++) {
      outline.add(signs * half, maskBits(signs) & 7);
      signs = flipSign(signs, splat(0.5) - (i & 1 ? zxy(axis) : yzx(axis)));
    }
  } else if (shape.kind == ShapeKind.Hull) {
    const hull = shape.hull;
    const face = hull.bestFace(scale(direction, slop() * 2), near);
    outline.normal = hull.faceNormal(face);
    for (let i = i32(hull.faceStarts.at(face)); i < i32(hull.faceStarts.at(face + 1)); i++) {
      outline.add(hull.vertex(hull.corners.at(i)), hull.corners.at(i));
    }
  } else {
    const outward = radial(direction);
    const isCone = shape.kind == ShapeKind.Cone;
    const side = isCone ? normalizeOr(scale(outward, yOf(half) * 2) + vec3(0, xOf(half), 0), outward) : outward;
    outline.normal = vec3(0, isCone || yOf(direction) < 0 ? -1 : 1, 0);
    if (dot(outline.normal, direction) > dot(side, direction)) {
      addRim(outline, outline.normal * half, xOf(half), direction);
    } else {
      outline.add(outward * half - top, 0);
      outline.add(isCone ? top : outward * half + top, 1);
    }
  }
}

/** A regular polygon. When the disc is tilted, the corner nearest to its lowest point moves there, so that it rolls. */
function addRim(outline: Outline, center: Vec3, radius: f32, direction: Vec3): void {
  const lowest = length(direction * vec3(1, 0, 1)) > 0.005 ? radial(direction) : zero4();
  const below = yOf(center) < 0;
  let spoke = vec3(1, 0, 0);
  for (let i = 0; i < RIM_CORNERS; i++) {
    // The cosine and sine of a sixteenth of a turn, and the cosine of just over half that.
    if (dot(spoke, lowest) > 0.98078) outline.add(center + scale(lowest, radius), below ? 0 : 1);
    else outline.add(center + scale(spoke, radius), i + (below ? 2 : 2 + RIM_CORNERS));
    spoke = scale(spoke, 0.92387953) + scale(vec3(-zOf(spoke), 0, xOf(spoke)), 0.38268343);
  }
}

/** The points of the core that could touch a plane whose inward normal is `direction`: those past `level` along it. */
export function findLeadingPoints(shape: Shape, direction: Vec3, level: f32, outline: Outline): void {
  if (shape.kind == ShapeKind.Hull) {
    const hull = shape.hull;
    const along = spread(direction);
    outline.count = 0;
    for (let first = 0; first < hull.vertexCount; first += 4) {
      let lanes = maskBits(isAtMost(splat(level), hull.vertices.at(first >> 2).dot(along)));
      for (; lanes; lanes &= lanes - 1) {
        const index = first + ctz<i32>(lanes);
        if (index < hull.vertexCount) outline.add(hull.vertex(index), index);
      }
    }
    return;
  }
  findOutline(shape, direction, zero4(), outline);
  const count = outline.count;
  outline.count = 0;
  for (let i = 0; i < count; i++) {
    const corner = outline.corners.at(i);
    if (dot(corner.position, direction) >= level) outline.add(corner.position, corner.feature);
  }
}
