// What the host calls to make, change and end colliders.
import { PairChange, changeClothPairs } from "../cloth/pairs";
import { applyVerdict } from "../contacts/filter";
import { contactAt, destroyContact, destroyContactsOf } from "../contacts/lifetime";
import { wakeBodiesOf } from "../islands/wake";
import { world } from "../world";
import { Body } from "./body";
import { bodyMassChanged } from "./body-edits";
import { Collider } from "./collider";
import { placeCollider } from "./placement";

/** The host writes its settings, and then calls `colliderCreated`. */
export function createCollider(body: Body): Collider {
  const collider = world.colliders.create();
  collider.body = body;
  collider.next = body.firstCollider;
  body.firstCollider = collider;
  return collider;
}

export function colliderCreated(collider: Collider): void {
  placeCollider(collider);
  if (collider.body.enabled) world.broadPhase.add(collider);
  bodyMassChanged(collider.body);
}

export function destroyCollider(collider: Collider): void {
  const body = collider.body;
  destroyContactsOf(collider, true);
  world.broadPhase.remove(collider);
  if (body.firstCollider == collider) body.firstCollider = collider.next;
  else {
    let before = body.firstCollider!;
    while (before.next != collider) before = before.next!;
    before.next = collider.next;
  }
  world.colliders.destroy(collider);
  bodyMassChanged(body);
}

/** After a change of its shape or its place on the body. Touches go on, unless the pair's order no longer fits. */
export function colliderReshaped(collider: Collider): void {
  placeCollider(collider);
  for (let i = collider.body.links.length - 1; i >= 0; i--) {
    const contact = contactAt(collider, i);
    if (!contact) continue;
    contact.cache.axis = i32x4.splat(0);
    if (contact.colliderA.shape.kind < contact.colliderB.shape.kind) destroyContact(contact, false);
  }
  world.broadPhase.seek(collider);
  colliderTuned(collider, true);
  bodyMassChanged(collider.body);
}

/** After a change of its material, which `wakes` what it touches, or of its reports, which does not. */
export function colliderTuned(collider: Collider, wakes: bool): void {
  for (let i = 0; i < collider.body.links.length; i++) {
    const contact = contactAt(collider, i);
    if (!contact) continue;
    applyVerdict(contact);
    if (wakes && contact.binds) wakeBodiesOf(contact);
  }
  changeClothPairs(collider.id, PairChange.Disturbed);
}
