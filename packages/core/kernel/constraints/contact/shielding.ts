// Contacts look farther ahead than a card is thick, so in a deck each card has one with a score of others. Those that
// reach across a third card are left out of the step, since that card's own two contacts keep the pair apart.
import { zero4 } from "../../base/math/lanes";
import { maxf, minf } from "../../base/math/scalar";
import { Vec3, cross, dot, isZero, length } from "../../base/math/vec3";
import { broadPhase } from "../../collision/broad-phase";
import { approachOf } from "../../collision/narrow-phase";
import { awakeContactOf } from "../../model/awake-contact";
import { Collider } from "../../model/collider";
import { Contact, pairKey } from "../../model/contact";
import { awakeContactEdges, awakeContacts } from "../../model/model";
import { toleranceOf } from "../direct-groups";
import { MAX_ERROR } from "../direct/evidence";
import { PARALLEL } from "../direct/support";

/** Bodies lie squarely on each other while their centres are within this share of the smaller one's outer radius. */
const SQUARELY: f32 = 0.25;

export function skipShieldedContacts(): void {
  for (let i = 0; i < awakeContacts.length; i++) {
    const entry = awakeContacts.at(i);
    if (!entry.hasRoomBetween || !entry.pointCount) continue;
    const manifold = entry.manifold!;
    if (!relyOnThirdBody(awakeContactEdges.at(i), approachOf(entry))) continue;
    manifold.forces = manifold.friction = manifold.impulses = manifold.frictionImpulse = zero4();
    entry.pointCount = 0;
    // The narrow phase puts it back in the next step.
    entry.motionBudget = 0;
  }
}

/** Returns whether there is one that keeps the pair apart, as they close by up to `approach` (m). */
function relyOnThirdBody(contact: Contact, approach: f32): bool {
  const fromA = contact.colliderA.contacts.length <= contact.colliderB.contacts.length;
  const near = fromA ? contact.colliderA : contact.colliderB;
  const far = fromA ? contact.colliderB : contact.colliderA;
  const direction = fromA ? contact.manifold!.normal : -contact.manifold!.normal;
  const gap = contact.manifold!.leastSeparation;
  // Then they would tip round a body that is small, or does not lie squarely between them.
  const isPressed = gap < approach || !isZero(contact.manifold!.forces);
  for (let i = 0; i < near.contacts.length; i++) {
    const first = near.contacts.at(i);
    if (!holdsOff(first, near, direction, gap)) continue;
    const third = first.colliderA == near ? first.colliderB : first.colliderA;
    const second = broadPhase.pairs.find(pairKey(third.id, far.id));
    if (!second || !holdsOff(second, third, direction, gap)) continue;
    const isStack = liesSquarely(first) && liesSquarely(second);
    if (isStack) {
      expectError(first, third, approach);
      expectError(second, third, approach);
    }
    if (!isPressed || (isStack && third.slop * 2 > contact.slop)) return true;
  }
  return false;
}

/** Whether it has a face of a collider against something that is nearer than `gap`, in this direction. */
function holdsOff(contact: Contact, collider: Collider, direction: Vec3, gap: f32): bool {
  const manifold = contact.manifold;
  if (!manifold || !contact.isActive || contact.isWeakened || manifold.count < 3) return false;
  const facing = dot(manifold.normal, direction);
  return manifold.leastSeparation < gap && (contact.colliderA == collider ? facing : -facing) > PARALLEL;
}

function liesSquarely(contact: Contact): bool {
  const a = contact.bodyA;
  const b = contact.bodyB;
  const offset = length(cross(b.center - a.center, contact.manifold!.normal));
  return !a.isDynamic || !b.isDynamic || offset < minf(a.outerRadius, b.outerRadius) * SQUARELY;
}

/** Iteration passes a blow up a stack too slowly to stop it within its travel, so that calls for a direct solve. */
function expectError(contact: Contact, third: Collider, approach: f32): void {
  if (contact.awakeIndex < 0 || !third.body.isAwakeDynamic) return;
  const entry = awakeContactOf(contact);
  const travel = maxf(length(third.body.lookAhead), approach);
  entry.error = maxf(entry.error, minf(travel / toleranceOf(third.body), MAX_ERROR));
}
