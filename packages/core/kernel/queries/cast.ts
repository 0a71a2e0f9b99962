// A convex shape, moving or still, against one collider that stands still.
//
// The gap between two convex pieces is a convex function of a straight move, so Newton's method closes in on the first
// touch from below and never passes it (van den Bergen's GJK ray cast).
// A shape that turns goes in short arcs, each as far as the last normal keeps it clear (Catto's bilateral advancement).
import { Collider } from "../bodies/collider";
import { addressOf, at, sizeOf } from "../language";
import { flipSign, splat, zero4 } from "../math/lanes";
import { pose } from "../math/pose";
import { Quat, rotate, unrotate } from "../math/quat";
import { HUGE, greater, lesser } from "../math/scalar";
import { Vec3, cross, dot, length, normalize, scale, wOf, withW } from "../math/vec3";
import { borrow, giveBack } from "../memory/scratch";
import { Separation, borrowSeparation } from "../narrowphase/separation";
import { support } from "../shapes/convex";
import { MeshWalk, borrowMeshWalk } from "../shapes/mesh";
import { innerCenter, shapeBounds } from "../shapes/properties";
import { Shape, ShapeKind } from "../shapes/shape";
import { slop } from "../tolerances";
import { outwardNormal } from "./distance";
import { Path } from "./path";

const MAX_STEPS: i32 = 30;
const MAX_ROOT_STEPS: i32 = 12;

/** rad. Only an arc's ends are tested, so a graze of up to 3 % of the shape's reach may go unseen between them. */
const MAX_ARC: f32 = 0.5;

/** What to make of a piece that the shape overlaps before it has moved. */
export enum StartRule {
  /** A hit, unless they barely touch and the shape is not moving in. */
  Hit,
  /** A hit only if the shape is moving in. */
  Block,
  /** No hit. */
  Skip,
  /** A hit once it has sunk in by another half of `gap`, which is negative. It is noted in `startsSunk`. */
  Sink,
}

/** The move is in world space, and so is its hit. */
@record
export class Cast {
  path!: Embedded<Path>;
  /** Out of what was hit, and on its surface. */
  normal!: Vec3;
  point!: Vec3;
  shape!: Shape;
  /** The shapes hit when they are this far apart (m). It may be negative. */
  gap!: f32;
  /** How many times its path the shape may go. A hit shortens it. */
  reach!: f32;
  /** How far apart they are at the hit (m). */
  separation!: f32;
  startRule!: StartRule;
  startsSunk!: bool;

  /** A move without turning, that ends at the first touch. */
  begin(shape: Shape, position: Vec3, rotation: Quat, travel: Vec3, reach: f32): void {
    this.path.begin(position, rotation, travel);
    this.shape = shape;
    this.gap = 0;
    this.reach = reach;
    this.startRule = StartRule.Hit;
    this.startsSunk = false;
  }

  /** Returns whether the target is hit within reach. */
  against(target: Collider): bool {
    const pair = borrowSeparation(this.shape);
    let isHit: bool = false;
    if (target.shape.kind == ShapeKind.Mesh) {
      const path = this.path;
      path.moveTo(0);
      const margin = path.sway + greater(this.gap, 0);
      const walk = walkNear(this.shape, path.pose.position, path.pose.rotation, margin, path.travel, target);
      while (walk.next(this.reach)) if (this.advance(pair, target, walk)) isHit = true;
    } else {
      isHit = this.advance(pair, target, null);
    }
    giveBack(addressOf(pair));
    return isHit;
  }

  /** Against one convex piece: the target, or the triangle of it that `walk` is at. */
  private advance(pair: Separation, target: Collider, walk: MeshWalk | null): bool {
    const path = this.path;
    const speed = length(path.travel) + path.sway;
    const turns = path.sway > slop() * 0.2;
    let gap = this.gap;
    let time: f32 = 0;
    for (let step = 0; time <= this.reach; step++) {
      path.moveTo(time);
      const farthest = speed * (this.reach - time) + slop();
      const apart = measure(pair, path.pose.position, path.pose.rotation, target, walk, greater(gap, 0) + farthest);
      if (step == 0 && this.startRule == StartRule.Sink && apart < gap * 0.5) {
        this.startsSunk = true;
        gap = apart + gap * 0.5;
      }
      const left = apart - gap;
      if (left > farthest) break;
      const normal = rotate(path.pose.rotation, pair.normal);
      const closing = -dot(path.travel, normal);
      const isClosing = closing > speed * 1e-4;
      const tolerance = slop() * (turns ? 0.05 : 0.01) + speed * time * 2e-7;
      if (left > tolerance && step < MAX_STEPS) {
        if (turns) time = this.followArc(pair, target, walk, normal, time, gap);
        else if (isClosing) time += left / closing;
        else break;
        continue;
      }
      if (step == 0 && this.startRule >= StartRule.Skip) {
        this.startsSunk = true;
        break;
      }
      if (step == 0 && !isClosing && (this.startRule == StartRule.Block || left > -slop())) break;
      this.reach = time;
      this.separation = apart;
      this.normal = normal;
      this.point = path.pose.apply(pair.point) + scale(normal, target.shape.radius);
      return true;
    }
    return false;
  }

  /** A later time until which `normal`, found at `time`, keeps a turning shape `gap` away. */
  private followArc(pair: Separation, target: Collider, walk: MeshWalk | null, normal: Vec3, time: f32, gap: f32): f32 {
    const coreGap = gap + target.shape.radius + pair.b.radius;
    let left = pair.gap - coreGap;
    let end = lesser(time + MAX_ARC / this.path.turnRate, this.reach);
    let atEnd = this.gapAlong(pair, target, walk, normal, end) - coreGap;
    if (atEnd > 0) return end < this.reach ? end : HUGE;
    // The secant is quick, and halving is sure.
    for (let i = 0; i < MAX_ROOT_STEPS; i++) {
      const between = time + (end - time) * (i & 1 ? 0.5 : left / (left - atEnd));
      const there = this.gapAlong(pair, target, walk, normal, between) - coreGap;
      if (abs<f32>(there) < slop() * 0.02) return between;
      if (there > 0) {
        time = between;
        left = there;
      } else {
        end = between;
        atEnd = there;
      }
    }
    return time;
  }

  /** A lower bound on the cores' gap at `time`: the pair's normal may stay with the target or turn with the shape. */
  private gapAlong(pair: Separation, target: Collider, walk: MeshWalk | null, normal: Vec3, time: f32): f32 {
    const path = this.path;
    path.moveTo(time);
    placeTarget(pair, path.pose.position, path.pose.rotation, target, walk);
    const staying = pair.gapAlong(unrotate(path.pose.rotation, normal));
    const turning = target.shape.kind == ShapeKind.Plane ? staying : pair.gapAlong(pair.normal);
    return greater(staying, turning);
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

/** Makes the target, or the triangle of it that `walk` is at, the pair's first shape, as the second sees it. */
function placeTarget(pair: Separation, position: Vec3, rotation: Quat, target: Collider, walk: MeshWalk | null): void {
  const a = pair.a;
  const seen = pose(position, rotation).relative(target.pose);
  a.place(target.shape, seen.position, seen.rotation);
  if (!walk) return;
  const own = target.pose.unapply(position);
  a.setTriangle(a.axes.mul(walk.a - own), a.axes.mul(walk.b - own), a.axes.mul(walk.c - own));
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
  placeTarget(pair, position, rotation, target, walk);
  if (shape.kind == ShapeKind.Plane) {
    const lowest = support(pair.b, -a.axes.y);
    pair.normal = a.axes.y;
    pair.gap = dot(lowest - a.origin, pair.normal);
    pair.point = lowest - scale(pair.normal, pair.gap);
  } else if (walk) {
    const front = normalize(unrotate(rotation, rotate(target.pose.rotation, cross(walk.b - walk.a, walk.c - walk.a))));
    pair.find(flipSign(front, splat(dot(center - a.axes.x, front))), limit + radii);
  } else {
    pair.find(a.axes.mul(outwardNormal(shape, a.toLocal(center - a.origin))), limit + radii);
  }
  return pair.gap - radii;
}
