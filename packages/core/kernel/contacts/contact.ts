import { Collider } from "../bodies/collider";
import { pairKey } from "../broadphase/pair-table";
import { Link } from "../islands/link";
import { HUGE } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { PairCache } from "../narrowphase/patch";
import { digestOf } from "./digest";
import { ForcePair } from "./force-reports";
import { Manifold } from "./manifold";

export enum PairFlag {
  Solve = 1,
  DetectDiscrete = 2,
  DetectContinuous = 4,
  Default = 7,
  ModifyContacts = 8,
  TouchFound = 16,
  TouchPersists = 32,
  TouchLost = 64,
  ForceThreshold = 128,
  ContactPoints = 256,
  Suppress = 512,
  Kill = 1024,
  Callback = 2048,
  Notify = 4096,
}

export const TOUCH_REPORTS: u32 = PairFlag.TouchFound | PairFlag.TouchPersists | PairFlag.TouchLost;

/** Work that most contacts do not need from the solver. */
export enum Extra {
  Bounce = 1,
  Rolling = 2,
  Modified = 4,
  Totals = 8,
  /** In place of `Totals` for a steady touch, which only needs them if it may be ending. */
  Watched = 16,
}

/** A pair of colliders whose loose bounds overlap. Its id is a serial number. */
@shared
@record
export class Contact extends Link {
  /** A's shape is never of an earlier kind than B's. */
  @shared colliderA!: Collider;
  @shared colliderB!: Collider;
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
  /** Whether it is awake for this step only, to be looked at though its bodies may not be. */
  isVisiting!: bool;
  /** The `TOUCH_REPORTS` bits that were in force at some time during the present touch; 0 while not touching. */
  touchReports!: u8;
  /** False for a step in which the host's modification has switched it off. */
  @shared enabled!: bool;
  awaitsFilter!: bool;
  /** Whether a fast body crossed this trigger before the filter had seen the pair. */
  wasCrossed!: bool;
  isInForcePair!: bool;

  /** What the filter said. */
  verdict!: u32;
  forcePair!: ForcePair;
  /** The inner radius of the smaller shape, of those that are free to move (m). */
  radius!: f32;
  @shared friction!: f32;
  @shared restitution!: f32;
  /** The most rolling torque for each unit of normal force (m). */
  rollingArm!: f32;
  /** For each point, over a step (N·s). */
  @shared maxImpulse!: f32;
  cache!: Embedded<PairCache>;
  /** The velocity of A relative to B that friction aims for. */
  @shared surfaceVelocity!: Vec3;

  get key(): u64 {
    return pairKey(this.colliderA.id, this.colliderB.id);
  }

  /** Whether the reports must look at it in this step. */
  get hasNews(): bool {
    if (this.manifold) return ((this.extras & Extra.Totals) != 0 && !this.isSteady) || this.isVisiting;
    return this.touchReports != 0 || this.isInForcePair;
  }

  /** Whether it is a solved touch that has been reported, and has nothing more to say until it ends. */
  get isSteady(): bool {
    const reports = this.flags & TOUCH_REPORTS;
    if (!reports || reports & ~this.touchReports || this.isVisiting || !this.has(PairFlag.Solve)) return false;
    return !this.has(PairFlag.TouchPersists | PairFlag.ForceThreshold | PairFlag.ModifyContacts);
  }

  /** Whether the host's modification has, for this step, switched it off or capped its push. */
  get givesWay(): bool {
    return this.manifold != null && (!this.enabled || this.maxImpulse < HUGE);
  }

  has(flags: u32): bool {
    return (this.flags & flags) != 0;
  }

  /** Makes the next step take a fresh look at it. */
  visit(): void {
    this.isVisiting = true;
    this.enterAwakeList();
    digestOf(this).slack = 0;
  }
}

/** Null for a joint. */
export function contactOf(link: Link): Contact | null {
  return link.isJoint ? null : changetype<Contact>(link);
}
