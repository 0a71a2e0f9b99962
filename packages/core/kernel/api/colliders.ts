// What the host calls to make, change and end colliders.
import { broadPhase } from "../collision/broad-phase";
import { destroyContact } from "../collision/contacts";
import { Body } from "../model/body";
import { Collider } from "../model/collider";
import { colliders } from "../model/model";
import { bodyMassChanged, colliderMoved, colliderTuned, endPairsOf } from "../pipeline/changes";

/** The host writes its settings, and then calls `colliderCreated`. */
export function createCollider(body: Body): Collider {
  const collider = colliders.create();
  const next = body.firstCollider;
  collider.body = body;
  collider.next = next;
  if (next) next.previous = collider;
  body.firstCollider = collider;
  body.colliderCount++;
  return collider;
}

export function colliderCreated(collider: Collider): void {
  colliderMoved(collider);
  if (collider.body.enabled) broadPhase.add(collider);
  bodyMassChanged(collider.body);
}

export function destroyCollider(collider: Collider): void {
  const body = collider.body;
  endPairsOf(collider, true);
  broadPhase.remove(collider);
  const previous = collider.previous;
  const next = collider.next;
  if (previous) previous.next = next;
  else body.firstCollider = next;
  if (next) next.previous = previous;
  body.colliderCount--;
  collider.contacts.dispose();
  colliders.destroy(collider);
  bodyMassChanged(body);
}

/** Returns how many it had. Their ids are now the last of the pool's free ones. */
export function destroyCollidersOf(body: Body): i32 {
  const count = body.colliderCount;
  while (body.firstCollider) destroyCollider(body.firstCollider!);
  return count;
}

/** After a change of its shape or its place on the body. Touches go on, unless the pair's order no longer fits. */
export function colliderReshaped(collider: Collider): void {
  colliderMoved(collider);
  for (let i = collider.contacts.length - 1; i >= 0; i--) {
    const contact = collider.contacts.at(i);
    contact.caches.cut();
    if (contact.colliderA.shape.kind < contact.colliderB.shape.kind) destroyContact(contact, false);
  }
  broadPhase.resetSearch(collider);
  colliderTuned(collider, true);
  bodyMassChanged(collider.body);
}
