// A mechanism is a set of bodies that joints connect. Solving one directly takes about four times as long as iterating it
// while it touches nothing. Contacts come and go, so they make it eight times for a ragdoll and more for a tank's track.
// They also bear its weight, so that its gaps no longer add up along it. For both reasons they raise its price, which
// multiplies its threshold.
import { addressOf, sizeOf, transientRoot } from "../../base/language";
import { maxf } from "../../base/math/scalar";
import { Records } from "../../base/memory/arrays";
import { scratchRecords } from "../../base/memory/scratch";
import { Body } from "../../model/body";
import { Edge } from "../../model/edge";
import { Islands, separateIslands } from "../../model/islands";
import { awakeBodies, awakeContacts, awakeJoints } from "../../model/model";
import { JOINT_TOLERANCE_SHARE } from "../direct-groups";
import { Joint, jointOf } from "../joint/joint";
import { ANGULAR_LOCKS, DRIVES, LINEAR_ROWS } from "../joint/rows/row";

/** So four contacts double a lone mechanism's threshold. At four times this, a lone ragdoll opens by 2.7 mm as it lands. */
const OWN_CONTACT_SHARE: f32 = 0.0625;

/** So many joints in other mechanisms double it too. Without that, six footbridges take three times as long. */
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
  private islands!: Islands;
  /** For each island's root. Element 0 stands for all the bodies that are in none. */
  private all!: Records<Mechanism>;
  private contactCount!: f32;
  private jointCount!: f32;

  find(): void {
    this.islands = separateIslands();
    this.islands.joinActiveJoints();
    this.all = scratchRecords<Mechanism>(awakeBodies.length + 1);
    memory.fill(addressOf(this.all), 0, usize(awakeBodies.length + 1) * sizeOf<Mechanism>());
    this.contactCount = this.jointCount = 0;
    if (!awakeJoints.length) return;
    for (let i = 0; i < awakeJoints.length; i++) {
      const joint = awakeJoints.at(i);
      if (!joint.isActive) continue;
      this.addBody(joint.bodyA, joint.bodyB);
      this.addBody(joint.bodyB, joint.bodyA);
      const mechanism = this.of(joint.bodyA.isAwakeDynamic ? joint.bodyA : joint.bodyB);
      if (jointOf(joint)!.rowSet & DRIVES) mechanism.isDriven = true;
      mechanism.jointCount++;
      this.jointCount++;
    }
    for (let i = 0; i < awakeContacts.length; i++) {
      const entry = awakeContacts.at(i);
      if (!entry.pointCount) continue;
      this.addContact(entry.bodyA, entry.bodyB);
      if (this.of(entry.bodyA) != this.of(entry.bodyB)) this.addContact(entry.bodyB, entry.bodyA);
    }
  }

  /** What its mechanisms add to the price of an edge. Welds and servos get nothing, since their errors bend a mast over. */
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
    // A drive that pushes against the world has any force, and must stall in the step in which it meets a stop.
    if (!isJointed(body) || (mechanism.isAnchored && mechanism.isDriven)) return 0;
    const own = mechanism.contactCount;
    const otherJoints = this.jointCount - mechanism.jointCount;
    return own * (own * OWN_CONTACT_SHARE + this.contactCount - own) + otherJoints / DOUBLING_JOINTS;
  }

  private of(body: Body): Mechanism {
    return this.all.at(isJointed(body) ? this.islands.rootOf(body.awakeIndex + 1) : 0);
  }

  private addBody(body: Body, other: Body): void {
    if (!isJointed(body)) return;
    const mechanism = this.of(body);
    mechanism.heaviest = maxf(mechanism.heaviest, body.mass);
    if (!other.isDynamic) mechanism.isAnchored = true;
  }

  /** What rests on a bridge is its load, and no support. Changing method under it would throw it. */
  private addContact(body: Body, other: Body): void {
    if (!isJointed(body)) return;
    const mechanism = this.of(body);
    if (mechanism.isAnchored && other.isDynamic && this.of(other) != mechanism) return;
    mechanism.contactCount++;
    this.contactCount++;
  }
}

export const mechanisms: Mechanisms = transientRoot<Mechanisms>();

function isJointed(body: Body): bool {
  return body.jointCount > 0 && body.isAwakeDynamic;
}

function holdsAngle(joint: Joint): bool {
  for (let set = joint.rowSet & DRIVES & ~LINEAR_ROWS; set; set &= set - 1)
    if (joint.row(ctz<i32>(set)).stiffness > 0) return true;
  return (joint.rowSet & ANGULAR_LOCKS) == ANGULAR_LOCKS;
}
