// A mechanism is a set of bodies that joints connect. Solving one directly takes about four times as long as iterating it
// while it touches nothing. Contacts come and go, so they make it eight times for a ragdoll and more for a tank's track.
// They also bear its weight, so that its gaps no longer add up along it. For both reasons they raise its price, which
// multiplies its threshold.
import { addressOf, sizeOf, transientRoot } from "../../base/language";
import { maxf } from "../../base/math/scalar";
import { Values } from "../../base/memory/arrays";
import { scratchRecords, scratchValues } from "../../base/memory/scratch";
import { Body } from "../../model/body";
import { Edge } from "../../model/edge";
import { separateIslands } from "../../model/islands";
import { awakeBodies, awakeContacts, awakeJoints } from "../../model/model";
import { JOINT_TOLERANCE_SHARE } from "../direct-groups";
import { Joint, jointOf } from "../joint/joint";
import { awakeJoint } from "../joint/pack";
import { ANGULAR_LOCKS, DRIVES, LINEAR_ROWS } from "../joint/rows/row";

/** So four contacts double a lone mechanism's threshold. At four times this, a lone ragdoll opens by 2.7 mm as it lands. */
const OWN_CONTACT_SHARE: f32 = 0.0625;

/** So many joints in other mechanisms double it too. Without that, six footbridges are all solved directly. */
const DOUBLING_JOINTS: f32 = 32;

@record
class Mechanism {
  contactCount!: f32;
  jointCount!: f32;
  /** The greatest mass in it. */
  heaviest!: f32;
  /** Whether a joint holds it to something immovable. */
  isAnchored!: bool;
  isDriven!: bool;
}

@record
export class Mechanisms {
  /** For each awake body, from element 1. Element 0 is `none`, for a body whose awake index is −1. */
  private ofBody!: Values<Mechanism>;
  /** For every body that is in none. */
  private none!: Mechanism;
  private contactCount!: f32;
  private jointCount!: f32;

  find(): void {
    this.groupBodies();
    this.contactCount = this.jointCount = 0;
    for (let i = 0; i < awakeJoints.length; i++) if (awakeJoint(i).isActive) this.addJoint(awakeJoint(i));
    for (let i = 0; this.jointCount && i < awakeContacts.length; i++) {
      const entry = awakeContacts.at(i);
      if (!entry.pointCount) continue;
      this.addContact(entry.bodyA, entry.bodyB);
      if (this.of(entry.bodyA) != this.of(entry.bodyB)) this.addContact(entry.bodyB, entry.bodyA);
    }
  }

  /** What its mechanisms add to the price of an edge. Fixed joints, sliders and servos get nothing, since their errors bend a mast. */
  priceOf(edge: Edge): f32 {
    const joint = jointOf(edge);
    if (joint && holdsAngle(joint)) return 0;
    const price = maxf(this.priceAt(edge.bodyA), this.priceAt(edge.bodyB));
    return joint ? price : price * JOINT_TOLERANCE_SHARE;
  }

  /** The mass that an edge may have to bear for the mechanisms that it is on (kg). Their contacts share it. */
  loadOn(edge: Edge): f32 {
    const a = this.of(edge.bodyA);
    const b = this.of(edge.bodyB);
    if (edge.isJoint) return maxf(a.heaviest, b.heaviest);
    return maxf(a.heaviest / maxf(a.contactCount, 1), b.heaviest / maxf(b.contactCount, 1));
  }

  /** Mechanisms compete for the work, so the contacts and joints of the others count too. */
  private priceAt(body: Body): f32 {
    const mechanism = this.of(body);
    // A drive that pushes against the world may have any force, and must stall in the step in which it meets a stop.
    if (mechanism == this.none || (mechanism.isAnchored && mechanism.isDriven)) return 0;
    const own = mechanism.contactCount;
    const otherJoints = this.jointCount - mechanism.jointCount;
    return own * (own * OWN_CONTACT_SHARE + this.contactCount - own) + otherJoints / DOUBLING_JOINTS;
  }

  private of(body: Body): Mechanism {
    return this.ofBody.at(body.awakeIndex + 1);
  }

  private groupBodies(): void {
    const islands = separateIslands();
    islands.joinActiveJoints();
    const byRoot = scratchRecords<Mechanism>(awakeBodies.length + 1);
    memory.fill(addressOf(byRoot), 0, usize(awakeBodies.length + 1) * sizeOf<Mechanism>());
    this.ofBody = scratchValues<Mechanism>(awakeBodies.length + 1);
    this.none = byRoot.at(0);
    this.ofBody.set(0, this.none);
    for (let i = 1; i <= awakeBodies.length; i++) {
      const body = awakeBodies.at(i - 1);
      const mechanism = body.isDynamic && body.jointCount ? byRoot.at(islands.rootOf(i)) : this.none;
      if (mechanism != this.none) mechanism.heaviest = maxf(mechanism.heaviest, body.mass);
      this.ofBody.set(i, mechanism);
    }
  }

  private addJoint(joint: Joint): void {
    const mechanism = this.of(joint.bodyA.isAwakeDynamic ? joint.bodyA : joint.bodyB);
    if (!joint.bodyA.isDynamic || !joint.bodyB.isDynamic) mechanism.isAnchored = true;
    if (joint.rowSet & DRIVES) mechanism.isDriven = true;
    mechanism.jointCount++;
    this.jointCount++;
  }

  /** What rests on a bridge is its load, and no support. Changing method under it would throw it. */
  private addContact(body: Body, other: Body): void {
    const mechanism = this.of(body);
    if (mechanism == this.none) return;
    if (mechanism.isAnchored && other.isDynamic && this.of(other) != mechanism) return;
    mechanism.contactCount++;
    this.contactCount++;
  }
}

export const mechanisms: Mechanisms = transientRoot<Mechanisms>();

function holdsAngle(joint: Joint): bool {
  for (let set = joint.rowSet & DRIVES & ~LINEAR_ROWS; set; set &= set - 1)
    if (joint.row(ctz<i32>(set)).stiffness > 0) return true;
  return (joint.rowSet & ANGULAR_LOCKS) == ANGULAR_LOCKS;
}
