// The part of crashcat's API that the adapter uses.
import type { Opaque } from "../common.js";

export interface Body {
  id: number;
  userData: number;
  position: number[];
  quaternion: number[];
}

export interface World {
  settings: { layers: Opaque };
  bodies: { pool: Body[]; activeBodyIndices: number[]; activeBodyCount: number };
}

export interface Listener {
  onBodyPairValidate(a: Body, b: Body): boolean;
}

type ShapeKind = "sphere" | "box" | "capsule" | "convexHull" | "triangleMesh";
type ConstraintKind = "pointConstraint" | "hingeConstraint" | "swingTwistConstraint";

export interface Crashcat
  extends
    Record<ShapeKind, { create(settings: object): Opaque }>,
    Record<ConstraintKind, { create(world: World, settings: object): Opaque }> {
  MotionType: Record<"DYNAMIC" | "STATIC", number>;
  ConstraintSpace: Record<"WORLD", number>;
  CastRayStatus: Record<"COLLIDING", number>;
  rigidBody: { create(world: World, settings: object): Body };
  filter: { create(layers: Opaque): Opaque };
  registerAll(): void;
  createWorldSettings(): { gravity: number[] };
  addBroadphaseLayer(settings: Opaque): number;
  addObjectLayer(settings: Opaque, broadphaseLayer: number): number;
  enableCollision(settings: Opaque, a: number, b: number): void;
  createWorld(settings: Opaque): World;
  updateWorld(world: World, listener: Listener | undefined, dt: number): void;
  createClosestCastRayCollector(): { hit: { status: number; fraction: number }; reset(): void };
  createDefaultCastRaySettings(): Opaque;
  castRay(
    world: World,
    collector: Opaque,
    settings: Opaque,
    origin: number[],
    direction: number[],
    reach: number,
    filter: Opaque,
  ): void;
}
