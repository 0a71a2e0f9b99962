// Contacts look farther ahead than a card is thick, so in a deck each card has one with a score of others. Those that
// reach across a third card are left out of the step, since that card's own two contacts keep the pair apart.
import { zero4 } from "../../base/math/lanes";
import { Vec3, dot, isZero } from "../../base/math/vec3";
import { broadPhase } from "../../collision/broad-phase";
import { approachOf } from "../../collision/narrow-phase";
import { Collider } from "../../model/collider";
import { Contact, pairKey } from "../../model/contact";
import { awakeContactEdges, awakeContacts } from "../../model/model";

/** The cosine of the angle within which the three contacts must face the same way, about 8°. */
const ALIGNED: f32 = 0.99;

export function skipShieldedContacts(): void {
  for (let i = 0; i < awakeContacts.length; i++) {
    const entry = awakeContacts.at(i);
    if (!entry.hasRoomBetween || !entry.pointCount) continue;
    const manifold = entry.manifold!;
    // One that bears a load, or is closing, may be doing so beside the third body.
    if (!isZero(manifold.forces) || manifold.leastSeparation < approachOf(entry)) continue;
    if (!isShielded(awakeContactEdges.at(i))) continue;
    manifold.friction = manifold.impulses = manifold.frictionImpulse = zero4();
    entry.pointCount = 0;
    // The narrow phase puts it back in the next step.
    entry.motionBudget = 0;
  }
}

function isShielded(contact: Contact): bool {
  const fromA = contact.colliderA.contacts.length <= contact.colliderB.contacts.length;
  const near = fromA ? contact.colliderA : contact.colliderB;
  const far = fromA ? contact.colliderB : contact.colliderA;
  const direction = fromA ? contact.manifold!.normal : -contact.manifold!.normal;
  const gap = contact.manifold!.leastSeparation;
  for (let i = 0; i < near.contacts.length; i++) {
    const first = near.contacts.at(i);
    if (!holdsOff(first, near, direction, gap)) continue;
    const third = first.colliderA == near ? first.colliderB : first.colliderA;
    const second = broadPhase.pairs.find(pairKey(third.id, far.id));
    if (second && holdsOff(second, third, direction, gap)) return true;
  }
  return false;
}

/** Whether it has a face of a collider against something that is nearer than `gap`, in this direction. */
function holdsOff(contact: Contact, collider: Collider, direction: Vec3, gap: f32): bool {
  const manifold = contact.manifold;
  if (!manifold || !contact.isActive || contact.isWeakened || manifold.count < 3) return false;
  const facing = dot(manifold.normal, direction);
  return manifold.leastSeparation < gap && (contact.colliderA == collider ? facing : -facing) > ALIGNED;
}
