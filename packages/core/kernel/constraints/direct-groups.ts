// Which bodies are solved directly in this step. Each group of them becomes one system of equations.
import { transientRoot } from "../base/language";
import { HUGE, minf } from "../base/math/scalar";
import { Values } from "../base/memory/arrays";
import { solverTolerance } from "../base/tolerances";
import { world } from "../base/world";
import { AwakeContact } from "../model/awake-contact";
import { Body } from "../model/body";

/** A gap in a joint shows more than an overlap does, and adds up along a chain, so it gets this share of the tolerance. */
export const JOINT_TOLERANCE_SHARE: f32 = 0.2;

/** An error of this many tolerances is worth any work. By then a contact is out by a third of a body's radius. */
const SEVERE: f32 = 32;

@shared
@record
export class DirectGroups {
  count!: i32;
  /** For each awake body: its group, or less than 0. Only set if there are groups. */
  ofBody!: Values<i32>;
  /** The bodies, group by group. */
  bodies!: Values<Body>;
  /** Where each group begins among those, and where the last ends. */
  starts!: Values<i32>;
  @shared bodyCount!: i32;
  /** The greatest mass in each group. */
  heaviest!: Values<f32>;
  /** The error, over the tolerance, that starts a group. */
  contactThreshold!: f32;
  jointThreshold!: f32;
  /** What they take of the budget. */
  loopCount!: f32;
  /** Whether the budget kept any body out. */
  isOverBudget!: bool;

  /** The error that is worth `price` times the usual work. */
  thresholdFor(isJoint: bool, price: f32): f32 {
    if (isJoint) return minf(this.jointThreshold * price, SEVERE / JOINT_TOLERANCE_SHARE);
    return minf(this.contactThreshold * price, SEVERE);
  }

  /** The share of a direct edge's load that iteration may start from. More than it can balance would throw a light body. */
  bearableShare(isJoint: bool, error: f32): f32 {
    return minf(this.thresholdFor(isJoint, HUGE) / error, 1);
  }

  /** The group that an edge lies within, or joins to something immovable; or less than 0. */
  of(a: Body, b: Body): i32 {
    if (!a.isAwakeDynamic) return b.isAwakeDynamic ? this.ofBody.at(b.awakeIndex) : -1;
    const group = this.ofBody.at(a.awakeIndex);
    return !b.isAwakeDynamic || this.ofBody.at(b.awakeIndex) == group ? group : -1;
  }

  /** The mass with which a dynamic body presses on others: the greatest in its group, if it is in one. */
  massWith(body: Body): f32 {
    return this.holds(body, body) ? this.heaviest.at(this.of(body, body)) : body.mass;
  }

  holds(a: Body, b: Body): bool {
    return this.count != 0 && this.of(a, b) >= 0;
  }

  /** Most contacts within a heap bear next to nothing, and would only fill the matrix in. They are iterated. */
  holdsContact(entry: AwakeContact): bool {
    const a = entry.bodyA;
    const b = entry.bodyB;
    return this.holds(a, b) && (entry.error > 0 || !a.isAwakeDynamic || !b.isAwakeDynamic);
  }
}

export const directGroups: DirectGroups = transientRoot<DirectGroups>();

/**
 * The error that a body's constraints may leave to iteration (m). It goes as the root of the body's thickness: in
 * proportion, it would soon be less than what iteration leaves of anything under its own weight.
 */
export function toleranceOf(body: Body): f32 {
  return solverTolerance() * sqrt<f32>(minf((body.innerRadius * 2) / world.lengthScale, 1));
}
