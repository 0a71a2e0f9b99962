import { HUGE } from "../base/math/scalar";
import { Vec3 } from "../base/math/vec3";
import { CacheLink } from "../geometry/manifolds/cache";
import { awakeContactOf } from "./awake-contact";
import { Body } from "./body";
import { Collider } from "./collider";
import { Edge } from "./edge";
import { Manifold } from "./manifold";
import { PairFlag, PairState, TOUCH_REPORTS } from "./pair";

/** Work that most contacts do not need from the solver. */
export enum Extra {
  Bounce = 1,
  Rolling = 2,
  Modified = 4,
  Totals = 8,
  /** In place of `Totals` for a steady touch, which needs its friction impulse only if it may be ending. */
  Watched = 16,
}

/** A pair of colliders whose loose bounds overlap, or have only just parted. */
@shared
@record
export class Contact extends Edge {
  /** A's shape is never of an earlier kind than B's. */
  @shared colliderA!: Collider;
  @shared colliderB!: Collider;
  /** Its places in each collider's contacts. */
  indexInColliderA!: i32;
  indexInColliderB!: i32;
  /** The first of a chain, or null while the shapes are apart. */
  @shared manifold!: Manifold | null;
  /** The `PairFlag` bits in force. */
  flags!: u32;
  /** `Extra` bits. */
  extras!: u8;
  isTrigger!: bool;
  triggerIsB!: bool;
  /** Set by the narrow phase, for the serial pass that follows it. */
  boundsParted!: bool;
  /** Whether the narrow phase must run for it in this step, even if both of its bodies sleep. */
  isDirty!: bool;
  /** False for a step in which the host's modification has switched it off. */
  @shared enabled!: bool;
  /** Whether a fast body crossed this trigger before the filter had seen the pair. */
  wasCrossed!: bool;
  isInForcePair!: bool;

  pair!: Embedded<PairState>;
  forcePair!: ForcePair;
  /** The inner radius of the smaller shape, of those that are free to move (m). */
  radius!: f32;
  /** Gaps and overlaps under this (m) are noise to this pair. */
  slop!: f32;
  @shared friction!: f32;
  @shared restitution!: f32;
  /** The most rolling torque for each unit of normal force (m). */
  rollingArm!: f32;
  /** For each point, over a step (N·s). */
  @shared maxImpulse!: f32;
  caches!: Embedded<CacheLink>;
  /** The velocity of A relative to B that friction aims for. */
  @shared surfaceVelocity!: Vec3;

  get key(): u64 {
    return pairKey(this.colliderA.id, this.colliderB.id);
  }

  get skin(): f32 {
    return this.colliderA.skin + this.colliderB.skin;
  }

  /** Whether the reports must look at it in this step. */
  get needsReport(): bool {
    if (this.manifold) return ((this.extras & Extra.Totals) != 0 && !this.isSteady) || this.isDirty;
    return this.pair.wasTouching || this.isInForcePair;
  }

  /** Whether it is a solved touch that has been reported, and has nothing more to say until it ends. */
  get isSteady(): bool {
    const reports = this.flags & TOUCH_REPORTS;
    if (!reports || reports & ~this.pair.touchReports || this.isDirty || !this.has(PairFlag.Solve)) return false;
    return !this.has(PairFlag.TouchPersists | PairFlag.ForceThreshold | PairFlag.ModifyContacts);
  }

  /** Whether the host's modification has, for this step, switched it off or capped its push. */
  get isWeakened(): bool {
    return this.manifold != null && this.has(PairFlag.ModifyContacts) && (!this.enabled || this.maxImpulse < HUGE);
  }

  has(flags: u32): bool {
    return (this.flags & flags) != 0;
  }

  /** Makes the next step take a fresh look at it. */
  markDirty(): void {
    this.isDirty = true;
    this.enterAwakeList();
    awakeContactOf(this).motionBudget = 0;
  }
}

/** Null for a joint. */
export function contactOf(edge: Edge): Contact | null {
  return edge.isJoint ? null : changetype<Contact>(edge);
}

/** Makes the next step take a fresh look at all of a body's contacts. */
export function markContactsDirty(body: Body): void {
  for (let i = body.jointCount; i < body.edges.length; i++) contactOf(body.edges.at(i))!.markDirty();
}

/** Shared by the contacts between two bodies, for as long as any of them counts. */
@record
export class ForcePair {
  /** On A (N). */
  force!: Vec3;
  bodyA!: Body;
  bodyB!: Body;
  threshold!: f32;
  @unsaved contactCount!: i32;
  isSumming!: bool;
  isOver!: bool;
}

/** The same for either order of two different collider ids, and never 0. */
export function pairKey(a: i32, b: i32): u64 {
  return (u64(min(a, b)) << 32) | u64(max(a, b));
}

/** Whether the solver acted on it in this step. */
export function wasSolved(contact: Contact): bool {
  return contact.isActive && contact.enabled;
}
