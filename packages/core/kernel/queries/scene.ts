// Rays, sweeps and overlaps against every collider. Equal distances go to the lower id, so the trees' shapes never show.
import { Body } from "../bodies/body";
import { Collider } from "../bodies/collider";
import { proxyOf } from "../broadphase/tree";
import { addressOf } from "../language";
import { zero4 } from "../math/lanes";
import { Pose, pose } from "../math/pose";
import { Quat, rotate, unrotate } from "../math/quat";
import { Vec3, normalize, scale, wOf, xyzOf } from "../math/vec3";
import { Records, Values } from "../memory/arrays";
import { giveBack } from "../memory/scratch";
import { runtime } from "../runtime";
import { shapeBounds } from "../shapes/properties";
import { Shape } from "../shapes/shape";
import { world } from "../world";
import { Beam, borrowBeam } from "./beam";
import { borrowCast, nearestGap } from "./cast";
import { castRayAtShape } from "./ray";

/** Visits the colliders whose loose bounds a moving box meets. */
@record
export class SceneWalk extends Beam {
  start(center: Vec3, halfSize: Vec3, direction: Vec3): void {
    this.aim(center, halfSize, direction);
    this.depth = 0;
    this.push(changetype<usize>(world.broadPhase.movingTree.root));
    this.push(changetype<usize>(world.broadPhase.staticTree.root));
  }

  /** For a shape that moves without turning, and is to keep a margin. */
  startShape(shape: Shape, position: Vec3, rotation: Quat, margin: f32, direction: Vec3): void {
    const box = shapeBounds(shape, pose(position, rotation)).inflated(margin);
    this.start(box.center(), box.halfSize(), direction);
  }

  next(reach: f32): Collider | null {
    const leaf = this.nextLeaf(0, reach);
    return leaf ? changetype<Collider>(proxyOf(leaf)) : null;
  }
}

/** On the thread's stack. It brings the trees up to date, so it is not for a parallel stage. */
export function borrowSceneWalk(): SceneWalk {
  world.broadPhase.refresh();
  const fixed = world.broadPhase.staticTree.root;
  const moving = world.broadPhase.movingTree.root;
  return borrowBeam<SceneWalk>(max(fixed ? fixed.height : 0, moving ? moving.height : 0));
}

@shared
@record
export class Hit {
  point!: Vec3;
  normal!: Vec3;
  distance!: f32;
  /** Its id. */
  collider!: i32;

  /** Takes another's values if that is nearer, and returns whether it was. */
  offer(collider: Collider, distance: f32, point: Vec3, normal: Vec3): bool {
    if (!(distance < this.distance || (distance == this.distance && u32(collider.id) <= u32(this.collider))))
      return false;
    this.collider = collider.id;
    this.distance = distance;
    this.point = point;
    this.normal = normal;
    return true;
  }

  /** Anything within `reach` is nearer than this. */
  clear(reach: f32): void {
    this.collider = -1;
    this.distance = reach;
  }
}

export enum QueryKind {
  Ray,
  Sweep,
  Overlap,
}

/** The host fills this in before each query. */
@shared
@record
export class Query {
  /** A ray starts at the position. */
  pose!: Pose;
  /** A unit vector. */
  direction!: Vec3;
  shape!: Embedded<Shape>;
  maxDistance!: f32;
  mask!: u32;
  exclude!: Body | null;
  triggers!: bool;

  admits(collider: Collider): bool {
    // A mask of all ones also admits the colliders that are in no group.
    const isInMask = (collider.group & this.mask) != 0 || this.mask == u32.MAX_VALUE;
    return isInMask && collider.body != this.exclude && (this.triggers || !collider.trigger);
  }
}

/**
 * Finds the nearest hit or, if `findsAll`, one for each collider in no particular order. Returns how many there are.
 * If that is not less than `capacity`, some were lost.
 */
export function runQuery(kind: QueryKind, findsAll: bool, hits: Records<Hit>, capacity: i32): i32 {
  const query = runtime.query;
  const position = query.pose.position;
  const walk = borrowSceneWalk();
  const cast = borrowCast();
  if (kind == QueryKind.Ray) walk.start(position, zero4(), query.direction);
  else walk.startShape(query.shape, position, query.pose.rotation, 0, query.direction);

  let count = 0;
  let hit = hits.at(0);
  hit.clear(query.maxDistance);
  for (let collider = walk.next(hit.distance); collider; collider = walk.next(hit.distance)) {
    if (!query.admits(collider)) continue;
    if (kind == QueryKind.Ray) {
      const entry = castRay(collider, position, query.direction, hit.distance);
      const point = position + scale(query.direction, wOf(entry));
      hit.offer(collider, wOf(entry), point, rotate(collider.pose.rotation, xyzOf(entry)));
    } else if (kind == QueryKind.Sweep) {
      cast.begin(query.shape, position, query.pose.rotation, query.direction, hit.distance);
      if (cast.against(collider)) hit.offer(collider, cast.reach, cast.point, cast.normal);
    } else if (wOf(nearestGap(query.shape, position, query.pose.rotation, collider, 0, true)) < 0) {
      hit.offer(collider, 0, position, zero4());
    }
    if (!findsAll || hit.collider < 0) continue;
    hit = hits.at(min(++count, capacity - 1));
    hit.clear(query.maxDistance);
  }
  giveBack(addressOf(walk));
  return count + i32(hit.collider >= 0);
}

/** Six floats a ray in, and its distance or infinity out. */
export function castRays(rays: Values<f32>, distances: Values<f32>, count: i32): void {
  const query = runtime.query;
  const walk = borrowSceneWalk();
  for (let i = 0; i < count; i++) {
    const ray = addressOf(rays) + usize(i) * 24;
    const origin = xyzOf(v128.load(ray));
    const direction = normalize(xyzOf(v128.load(ray, 12)));
    let nearest: f32 = Infinity;
    let reach = query.maxDistance;
    walk.start(origin, zero4(), direction);
    for (let collider = walk.next(reach); collider; collider = walk.next(reach)) {
      if (!query.admits(collider)) continue;
      const distance = wOf(castRay(collider, origin, direction, reach));
      if (distance <= reach) nearest = reach = distance;
    }
    distances.set(i, nearest);
  }
  giveBack(addressOf(walk));
}

/** The normal that it returns is in the collider's frame. */
export function castRay(collider: Collider, origin: Vec3, direction: Vec3, reach: f32): v128 {
  const frame = collider.pose;
  return castRayAtShape(collider.shape, frame.unapply(origin), unrotate(frame.rotation, direction), reach);
}
