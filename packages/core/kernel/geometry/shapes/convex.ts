// Support mappings: a convex shape's farthest point in a direction.
import { axisToward, largestAxis } from "../../base/math/axes";
import { F4, abs4, flipSign, max4, sqrt4, zero4 } from "../../base/math/lanes";
import { Mat3, rotationMatrix } from "../../base/math/mat3";
import { Quat } from "../../base/math/quat";
import { Vec3, dot, largestOf, normalizeOr, vec3, yOf } from "../../base/math/vec3";
import { spread, v3 } from "../../base/math/wide";
import { Shape, ShapeKind } from "./shape";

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

/** How far the shape's core reaches along `direction`. */
export function reach(shape: Shape, direction: Vec3): f32 {
  return shape.kind == ShapeKind.Hull ? shape.hull.reach(direction) : dot(support(shape, direction), direction);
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
    this.origin = zero4();
    this.axes.x = a;
    this.axes.y = b;
    this.axes.z = c;
  }

  /** A direction's components along the axes. */
  toLocal(direction: Vec3): Vec3 {
    return this.axes.transposed().mul(direction);
  }

  /** From the shape's frame, or from the weights of the triangle's corners. */
  apply(local: Vec3): Vec3 {
    return this.origin + this.axes.mul(local);
  }

  /** The farthest point along `direction`, in the form that `apply` takes. */
  localSupport(direction: Vec3): Vec3 {
    const local = this.toLocal(direction);
    const shape = this.shape;
    return shape ? support(shape, local) : axisToward(largestAxis(local), zero4());
  }

  reach(direction: Vec3): f32 {
    const local = this.toLocal(direction);
    const shape = this.shape;
    return shape ? dot(this.origin, direction) + reach(shape, local) : largestOf(local);
  }
}
