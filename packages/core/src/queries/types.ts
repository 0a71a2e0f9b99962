import type { Collider, RigidBody } from "../bodies/types.js";
import type { PoseLike, Vec3, Vec3Like } from "../math/types.js";
import type { Shape } from "../shapes/types.js";

/** Which colliders a query sees. */
export interface QueryFilter {
  /** Only colliders in one of these groups, as 32 bits. Default: all. */
  mask?: number;
  /** Whether triggers count. Default: false. */
  triggers?: boolean;
  /** A body to leave out. Default: none. */
  exclude?: RigidBody;
  /** Asked about each collider that the query meets, nearest first. Default: accepts all. */
  filter?: (collider: Collider) => boolean;
}

/** A ray in world space. */
export interface RayQuery extends QueryFilter {
  /** m */
  origin: Vec3Like;
  /** Of any length but zero. */
  direction: Vec3Like;
  /** m. Default: `Infinity`. */
  maxDistance?: number;
}

/** A shape at a pose in world space. */
export interface OverlapQuery extends QueryFilter, PoseLike {
  /** Any but a mesh, a height field or a plane. */
  shape: Shape;
}

/** A shape that moves in a straight line, without turning. */
export interface SweepQuery extends OverlapQuery {
  /** Of any length but zero. */
  direction: Vec3Like;
  /** m. Default: `Infinity`. */
  maxDistance?: number;
}

/** Where a query met a collider. */
export interface Hit {
  /** What was met. */
  collider: Collider;
  /** The collider's body. */
  body: RigidBody;
  /** How far the ray or shape went (m): 0 if it started inside. */
  distance: number;
  /** On the collider, in world space (m). */
  point: Vec3;
  /** The unit vector out of the collider. */
  normal: Vec3;
}
