// Separating axes for a moving shape and a triangle, four at a time. Along any axis the gap changes no faster than a
// known rate, so each axis rules out the start of the move, its end, or all of it. Most triangles that lie near a
// path are ruled out altogether, and for most of the rest the first time that is left is that of the hit.
import { F4, both, flipSign, isLess, laneMask, largestLane, maskBits, max4, min4, pick } from "../../base/math/lanes";
import { splat, sqrt4, where, zero4 } from "../../base/math/lanes";
import { Mat3, rotationMatrix } from "../../base/math/mat3";
import { conjugate, unrotate } from "../../base/math/quat";
import { Vec3, cross, dot, normalize, xOf } from "../../base/math/vec3";
import { V3, pickV3, spread, transpose } from "../../base/math/wide";
import { edgesOf } from "../distance/triangle";
import { reaches } from "../shapes/convex";
import { MeshTraversal } from "../shapes/mesh";
import { innerCenter } from "../shapes/properties";
import { Shape, ShapeProxy } from "../shapes/shape";
import { Path } from "./path";

/** Vectors are in the shape's frame at the start of its path. */
@record
export class TriangleCull {
  /** From the mesh's frame: subtract the origin, then turn. */
  axes!: Mat3;
  origin!: Vec3;
  travel!: Vec3;
  heading!: Vec3;
  /** The times that each lane has left. */
  enter!: F4;
  leave!: F4;
  shape!: Shape;
  path!: Path;
  /** The shapes hit when they are this far apart (m). */
  gap!: f32;
  /** Shapes that start within this much more than the gap (m) must be looked at there. */
  tolerance!: f32;

  /** The path must be at its start. */
  begin(shape: Shape, path: Path, mesh: ShapeProxy, gap: f32, tolerance: f32): void {
    const start = mesh.pose.relative(path.pose);
    this.axes = rotationMatrix(conjugate(start.rotation));
    this.origin = start.position;
    this.travel = unrotate(path.pose.rotation, path.travel);
    this.heading = normalize(this.travel);
    this.shape = shape;
    this.path = path;
    this.gap = gap;
    this.tolerance = tolerance;
  }

  /** The time before which the shape cannot hit the triangle that `walk` is at. If it never can, that is past `reach`. */
  earliestHit(walk: MeshTraversal, reach: f32): f32 {
    const a = this.axes.mul(walk.a - this.origin);
    const b = this.axes.mul(walk.b - this.origin);
    const c = this.axes.mul(walk.c - this.origin);
    const front = cross(b - a, c - a);
    const edges = edgesOf(transpose(a, b, c, a).xyz);
    this.enter = zero4();
    this.leave = splat(reach);

    // First out of each edge as the path sees it, and out of the face. Then out of each edge in the triangle's plane.
    const normal = flipSign(front, splat(dot(innerCenter(this.shape) - a, front)));
    let view = flipSign(this.heading, splat(dot(this.heading, front)));
    for (let pass = 0; pass < 2; pass++) {
      const axes = pickV3(laneMask(3), spread(normal), edges.cross(spread(view)));
      this.narrow(axes, max4(max4(axes.dot(spread(a)), axes.dot(spread(b))), axes.dot(spread(c))));
      this.enter = largestLane(this.enter);
      if (maskBits(isLess(this.leave, this.enter))) return Infinity;
      view = front;
    }
    return xOf(this.enter);
  }

  /** The axes point from the triangle, which reaches `extents` along them, and need not be of unit length. */
  private narrow(axes: V3, extents: F4): void {
    const path = this.path;
    const sizes = sqrt4(axes.dot(axes));
    const levels = extents + sizes * splat(this.gap);
    const speeds = axes.dot(spread(this.travel));
    const lowest = -reaches(this.shape, -axes.x, -axes.y, -axes.z) - sizes * splat(this.shape.radius);
    this.exclude(lowest - levels, speeds - sizes * splat(path.sway), sizes);
    if (path.sway == 0) return;
    // However fast it spins, it stays within a ball round its pivot.
    const ofBall = axes.dot(spread(path.localPivot)) - sizes * splat(path.outerRadius);
    this.exclude(ofBall - levels, speeds - sizes * splat(path.pivotSway), sizes);
  }

  /** Rules out the times at which gap + speed·time is positive. */
  private exclude(gaps: F4, speeds: F4, sizes: F4): void {
    const isAxis = isLess(splat(1e-12), sizes);
    const room = sizes * splat(this.tolerance) - gaps;
    const startsClear = both(isAxis, isLess(room, zero4()));
    const parts = both(isAxis, isLess(zero4(), speeds));
    const arrivals = pick(isLess(speeds, zero4()), -gaps / speeds, splat(Infinity));
    this.enter = max4(this.enter, where(startsClear, arrivals));
    this.leave = min4(this.leave, pick(parts, room / speeds, this.leave));
  }
}
