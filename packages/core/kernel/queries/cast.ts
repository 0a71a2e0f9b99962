// A convex shape, moving or still, against one collider that stands still.
//
// The gap between two convex pieces is a convex function of a straight move, so Newton's method closes in on the first
// touch from below and never passes it (van den Bergen's GJK ray cast). Any turning is applied at each estimate.
import { Collider } from "../bodies/collider";
import { addressOf, at, sizeOf } from "../language";
import { flipSign, splat, zero4 } from "../math/lanes";
import { pose } from "../math/pose";
import { Quat, blend, compose, conjugate, rotate, unrotate } from "../math/quat";
import { greater } from "../math/scalar";
import { Vec3, cross, dot, length, normalize, scale, wOf, withW } from "../math/vec3";
import { borrow, giveBack } from "../memory/scratch";
import { Separation, borrowSeparation } from "../narrowphase/separation";
import { support } from "../shapes/convex";
import { MeshWalk, borrowMeshWalk } from "../shapes/mesh";
import { innerCenter, outerRadius, shapeBounds } from "../shapes/properties";
import { Shape, ShapeKind } from "../shapes/shape";
import { slop } from "../tolerances";
import { outwardNormal } from "./distance";

const MAX_STEPS: i32 = 30;

/** What to make of a piece that the shape overlaps before it has moved. */
export enum StartRule {
  /** A hit, unless they barely touch and the shape is not moving in. */
  Hit,
  /** A hit only if the shape is moving in. */
  Block,
  /** No hit. It is noted in `hasSkipped`. */
  Skip,
}

/** The move is in world space, and so is its hit. */
@record
export class Cast {
  /** Where the point that the shape turns about starts. */
  pivot!: Vec3;
  /** The pivot, in the shape's frame. */
  localPivot!: Vec3;
  /** The move, and the rotations before and after it. */
  travel!: Vec3;
  from!: Quat;
  to!: Quat;
  /** Out of what was hit, and on its surface. */
  normal!: Vec3;
  point!: Vec3;
  shape!: Shape;
  /** The shapes hit when they are this far apart (m). It may be negative. */
  gap!: f32;
  /** How many times `travel` the shape may go. A hit shortens it. */
  reach!: f32;
  startRule!: StartRule;
  hasSkipped!: bool;

  /** A move without turning, that ends at the first touch. */
  begin(shape: Shape, position: Vec3, rotation: Quat, travel: Vec3, reach: f32): void {
    this.shape = shape;
    this.pivot = position;
    this.localPivot = zero4();
    this.travel = travel;
    this.from = this.to = rotation;
    this.gap = 0;
    this.reach = reach;
    this.startRule = StartRule.Hit;
    this.hasSkipped = false;
  }

  positionAt(time: f32, rotation: Quat): Vec3 {
    return this.pivot + scale(this.travel, time) - rotate(rotation, this.localPivot);
  }

  /** How far the shape may reach outside the bounds that it starts with, as they move along (m). */
  margin(): f32 {
    const chord = length(compose(conjugate(this.from), this.to)) * 2;
    return chord * outerRadius(this.shape, this.localPivot) + greater(this.gap, 0);
  }

  /** Returns whether the target is hit within reach. */
  against(target: Collider): bool {
    const pair = borrowSeparation(this.shape);
    let isHit: bool = false;
    if (target.shape.kind == ShapeKind.Mesh) {
      const walk = walkNear(this.shape, this.positionAt(0, this.from), this.from, this.margin(), this.travel, target);
      while (walk.next(this.reach)) if (this.advance(pair, target, walk)) isHit = true;
    } else {
      isHit = this.advance(pair, target, null);
    }
    giveBack(addressOf(pair));
    return isHit;
  }

  /** Against one convex piece: the target, or the triangle of it that `walk` is at. */
  private advance(pair: Separation, target: Collider, walk: MeshWalk | null): bool {
    const speed = length(this.travel);
    let time: f32 = 0;
    for (let step = 0; time <= this.reach; step++) {
      const rotation = blend(this.from, this.to, time);
      const position = this.positionAt(time, rotation);
      const limit = greater(this.gap, 0) + speed * (this.reach - time) + slop();
      const left = measure(pair, position, rotation, target, walk, limit) - this.gap;
      const normal = rotate(rotation, pair.normal);
      const closing = -dot(this.travel, normal);
      const isClosing = closing > speed * 1e-4;
      if (left > slop() * 0.01 + speed * time * 2e-7 && step < MAX_STEPS) {
        if (!isClosing) break;
        time += left / closing;
        continue;
      }
      if (step == 0 && this.startRule == StartRule.Skip) {
        this.hasSkipped = true;
        break;
      }
      if (step == 0 && !isClosing && (this.startRule == StartRule.Block || left > -slop())) break;
      this.reach = time;
      this.normal = normal;
      this.point = position + rotate(rotation, pair.point) + scale(normal, target.shape.radius);
      return true;
    }
    return false;
  }
}

export function borrowCast(): Cast {
  return at<Cast>(borrow(sizeOf<Cast>()));
}

/**
 * The direction from the target to a shape, with the gap between them in w, if that is under `limit`.
 * For a mesh it is that of the nearest triangle or, if `anyWillDo`, of the first that is under the limit.
 */
export function nearestGap(
  shape: Shape,
  position: Vec3,
  rotation: Quat,
  target: Collider,
  limit: f32,
  anyWillDo: bool,
): v128 {
  const pair = borrowSeparation(shape);
  const walk = target.shape.kind == ShapeKind.Mesh ? walkNear(shape, position, rotation, limit, zero4(), target) : null;
  let nearest = f32x4(0, 0, 0, limit);
  while (!walk || walk.next(1)) {
    const gap = measure(pair, position, rotation, target, walk, limit);
    if (gap < wOf(nearest)) nearest = withW(rotate(rotation, pair.normal), gap);
    if (!walk || (anyWillDo && gap < limit)) break;
  }
  giveBack(addressOf(pair));
  return nearest;
}

function walkNear(shape: Shape, position: Vec3, rotation: Quat, margin: f32, travel: Vec3, target: Collider): MeshWalk {
  const box = shapeBounds(shape, target.pose.relative(pose(position, rotation))).inflated(margin);
  return borrowMeshWalk(target.shape.mesh, box.center(), box.halfSize(), unrotate(target.pose.rotation, travel));
}

/** The gap between the pair's second shape, at this pose, and the target or the triangle of it that `walk` is at. */
function measure(
  pair: Separation,
  position: Vec3,
  rotation: Quat,
  target: Collider,
  walk: MeshWalk | null,
  limit: f32,
): f32 {
  const a = pair.a;
  const shape = target.shape;
  const center = innerCenter(pair.b);
  const radii = shape.radius + pair.b.radius;
  const seen = pose(position, rotation).relative(target.pose);
  a.place(shape, seen.position, seen.rotation);
  if (shape.kind == ShapeKind.Plane) {
    const lowest = support(pair.b, -a.axes.y);
    pair.normal = a.axes.y;
    pair.gap = dot(lowest - a.origin, pair.normal);
    pair.point = lowest - scale(pair.normal, pair.gap);
  } else if (walk) {
    const front = normalize(a.axes.mul(cross(walk.b - walk.a, walk.c - walk.a)));
    const own = target.pose.unapply(position);
    a.setTriangle(a.axes.mul(walk.a - own), a.axes.mul(walk.b - own), a.axes.mul(walk.c - own));
    pair.find(flipSign(front, splat(dot(center - a.axes.x, front))), limit + radii);
  } else {
    pair.find(a.axes.mul(outwardNormal(shape, a.toLocal(center - a.origin))), limit + radii);
  }
  return pair.gap - radii;
}
