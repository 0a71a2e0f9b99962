// Contacts begin when bounds overlap, and end when they part or a collider goes.
import { Collider } from "../bodies/collider";
import { PairChange, changeClothPairs } from "../cloth/pairs";
import { wakeBodiesOf } from "../islands/wake";
import { create, destroy } from "../memory/state";
import { world } from "../world";
import { Contact, contactOf } from "./contact";
import { requestVerdict, stopTracking } from "./filter";
import { leaveForcePair } from "./force-reports";
import { dropManifolds } from "./manifold";
import { endTouch } from "./touch-reports";

export function createContact(first: Collider, second: Collider): void {
  const inOrder = first.shape.kind >= second.shape.kind;
  const a = inOrder ? first : second;
  const b = inOrder ? second : first;
  const contact = create<Contact>();
  contact.id = ++world.filtering.pairSerial;
  contact.colliderA = a;
  contact.colliderB = b;
  contact.isTrigger = a.trigger || b.trigger;
  contact.triggerIsB = b.trigger;
  contact.attach(a.body, b.body, false);
  world.broadPhase.pairs.add(contact.key, contact);
  requestVerdict(contact);
}

/** `removed` says that a collider was destroyed or disabled. Whatever rested on the contact wakes. */
export function destroyContact(contact: Contact, removed: bool): void {
  endTouch(contact, removed);
  leaveForcePair(contact);
  stopTracking(contact, removed);
  dropManifolds(contact);
  world.broadPhase.pairs.remove(contact.key);
  contact.detach();
  world.bindingContacts -= i32(contact.binds);
  if (contact.binds) wakeBodiesOf(contact);
  destroy<Contact>(contact);
}

/** The contact at this place among the body's links, if it is one of this collider's. */
export function contactAt(collider: Collider, index: i32): Contact | null {
  const contact = contactOf(collider.body.links.at(index));
  return contact && (contact.colliderA == collider || contact.colliderB == collider) ? contact : null;
}

/** Pairs whose bounds still overlap are found and filtered again in the next step. */
export function destroyContactsOf(collider: Collider, removed: bool): void {
  for (let i = collider.body.links.length - 1; i >= 0; i--) {
    const contact = contactAt(collider, i);
    if (contact) destroyContact(contact, removed);
  }
  changeClothPairs(collider.id, removed ? PairChange.Removed : PairChange.Reset);
  world.broadPhase.seek(collider);
}
