import { Pose } from "../base/math/pose";
import { Quat, rotate } from "../base/math/quat";
import { Vec3, cross, isZero, length } from "../base/math/vec3";
import { List } from "../base/memory/list";
import { Entity } from "../base/memory/pool";
import { Collider } from "./collider";
import { Edge } from "./edge";
import { Rope } from "./rope";

export enum BodyType {
  Dynamic,
  Kinematic,
  Static,
}

/** How a kinematic body gets its velocity. */
export enum KinematicMode {
  /** It keeps the velocity that it was given. */
  Velocity,
  /** It has a target for the next step. */
  Target,
  /** It reached a target in the last step, and stops unless it gets another. */
  Arrived,
}

export const INFINITE_MASS: u8 = 8;
export const INFINITE_MOMENTS: u8 = 7;

/** The fields that every pair reads on every step come first, to share a cache line. */
@shared
@record
export class Body extends Entity {
  /** Its place among the awake bodies, and so among the solver's, or −1. */
  @shared awakeIndex!: i32;
  @shared type!: BodyType;
  /** How long it has been still (s). */
  stillTime!: f32;
  /** The last step's motion: the centre's displacement, and in w the most that turning moved its surface (m). */
  travel!: v128;
  /** The same, as expected of the next step. Contacts look this far ahead. */
  lookAhead!: v128;
  /** The centre of mass, in world space. */
  center!: Vec3;

  @shared pose!: Pose;
  /** Of the centre of mass. */
  @shared linearVelocity!: Vec3;
  @shared angularVelocity!: Vec3;
  /** Where it was before the last step. */
  previous!: Pose;

  @shared localCenter!: Vec3;
  /** The principal axes of inertia, in the body's space. */
  @shared inertiaAxes!: Quat;
  /** The principal moments (kg·m²). */
  @shared inertia!: Vec3;
  /** For each world axis, 1 where it may move and 0 where it may not. */
  @shared translationFreedom!: Vec3;
  @shared rotationFreedom!: Vec3;
  /** In the body's space: an axis through the centre of mass about which all its solid colliders are round, or zero. */
  symmetryAxis!: Vec3;
  /** For the next step only. */
  @shared force!: Vec3;
  @shared torque!: Vec3;

  @shared mass!: f32;
  @shared linearDamping!: f32;
  @shared angularDamping!: f32;
  @shared gravityScale!: f32;
  /** The farthest that its solid surface moves for each radian that it turns (m). A centred sphere's does not. */
  turnReach!: f32;
  /** The distance from its centre of mass to its farthest solid point (m). */
  outerRadius!: f32;
  /** The radius of the largest ball that fits in its thinnest solid collider (m). */
  innerRadius!: f32;
  @shared @unsaved firstCollider!: Collider | null;
  @unsaved colliderCount!: i32;

  /** Its joints, and after them its contacts. */
  @unsaved edges!: Embedded<List<Edge>>;
  @unsaved jointCount!: i32;
  kinematicMode!: KinematicMode;
  @shared canSleep!: bool;
  @shared ccd!: bool;
  /** Whether CCD left it inside something. It gets CCD, however slow, until it is clear. */
  isPenetrating!: bool;
  /** A disabled body is never awake and has no contacts. Its joints stay attached, and must not be solved. */
  @shared enabled!: bool;
  /** What the host was last told. */
  reportedAsleep!: bool;
  /** Whether the user's value overrides what the colliders give. */
  @shared overridesMass!: bool;
  @shared overridesInertia!: bool;
  @shared overridesInertiaAxes!: bool;
  @shared overridesCenter!: bool;
  /**
   * Bits 0 to 2 for each moment that is infinite, and `INFINITE_MASS`. Their fields then hold finite stand-ins, which
   * serve wherever only a scale is wanted.
   */
  @shared infiniteParts!: u8;
  /** Mass properties are summed when they are next needed, so that adding n colliders costs O(n). */
  massIsStale!: bool;
  @shared @unsaved isCharacter!: bool;
  @unsaved health!: Health;
  @shared target!: Pose;
  /** The body of the character that it is a part of. */
  @shared @unsaved wearer!: Body | null;
  /** How many bodies have it as their `wearer`. */
  @shared @unsaved partCount!: i32;
  /** For a segment: its rope, and its index there. */
  @shared @unsaved rope!: Rope | null;
  @shared @unsaved placeInRope!: i32;
  /** How many gears, pulleys, vehicles and ropes cannot outlive it. */
  @shared @unsaved dependentCount!: i32;

  get isAwake(): bool {
    return this.awakeIndex >= 0;
  }

  get isDynamic(): bool {
    return this.type == BodyType.Dynamic;
  }

  /** Whether it is a kinematic part of a character, whose capsule meets bodies and triggers in its place. */
  get isCarried(): bool {
    return this.type == BodyType.Kinematic && this.wearer != null;
  }

  get hasInfiniteMass(): bool {
    return (this.infiniteParts & INFINITE_MASS) != 0;
  }

  /** Whether constraints can move it in this step. */
  get isAwakeDynamic(): bool {
    return this.isDynamic && this.isAwake;
  }

  /** The farthest that turning by this rotation vector moves its solid surface (m). Rolling moves a barrel's none. */
  sway(turn: Vec3): f32 {
    return length(isZero(this.symmetryAxis) ? turn : this.acrossAxis(turn)) * this.turnReach;
  }

  private acrossAxis(turn: Vec3): Vec3 {
    return cross(turn, rotate(this.pose.rotation, this.symmetryAxis));
  }

  /** The velocity of the point of the body that is at `point` in the world. */
  velocityAt(point: Vec3): Vec3 {
    return this.linearVelocity + cross(this.angularVelocity, point - this.center);
  }
}

export enum Health {
  Healthy,
  /** It failed in this step. */
  NonFinite,
  /** It failed first. */
  FaultSource,
}
