// Contacts begin when bounds overlap, and end when they part or a collider goes.
import { Values } from "../base/memory/arrays";
import { budget } from "../base/memory/budget";
import { PREFETCH_GROUP, prefetch } from "../base/memory/prefetch";
import { create, destroy } from "../base/memory/state";
import { Collider } from "../model/collider";
import { Contact, pairKey } from "../model/contact";
import { colliders, model } from "../model/model";
import { wakeBodiesOf } from "../model/wake";
import { broadPhase } from "./broad-phase";
import { requestFilter, stopTracking } from "./filter";
import { leaveForcePair } from "./force-pairs";
import { dropManifolds } from "./manifolds";
import { endTouch } from "./touch-events";

export const PAIR_STATE_BYTES: u64 = 256;
/** The further memory that a pair needs once it touches: a manifold and its solver rows. */
export const PAIR_STEP_BYTES: u64 = 1024;

export function createContacts(keys: Values<u64>, count: i32): void {
  for (let first = 0; first < count; first += PREFETCH_GROUP) {
    const end = min(first + PREFETCH_GROUP, count);
    for (let i = first; i < end; i++) prefetchPair(colliders.at(i32(keys.at(i) >> 32)), colliders.at(i32(keys.at(i))));
    for (let i = first; i < end; i++) createContact(colliders.at(i32(keys.at(i) >> 32)), colliders.at(i32(keys.at(i))));
  }
}

export function destroyParted(contacts: Values<Contact>, count: i32): void {
  for (let first = 0; first < count; first += PREFETCH_GROUP) {
    const end = min(first + PREFETCH_GROUP, count);
    for (let i = first; i < end; i++) prefetchPair(contacts.at(i).colliderA, contacts.at(i).colliderB);
    for (let i = first; i < end; i++) destroyContact(contacts.at(i), false);
  }
}

/** The lists that making or ending a contact between these two will change. */
function prefetchPair(a: Collider, b: Collider): void {
  prefetch(a.contacts.items, 1);
  prefetch(b.contacts.items, 1);
  prefetch(a.body.edges.items, 1);
  prefetch(b.body.edges.items, 1);
  broadPhase.pairs.prefetch(pairKey(a.id, b.id));
}

export function createContact(first: Collider, second: Collider): void {
  const inOrder = first.shape.kind >= second.shape.kind;
  const a = inOrder ? first : second;
  const b = inOrder ? second : first;
  const contact = create<Contact>();
  contact.colliderA = a;
  contact.colliderB = b;
  contact.isTrigger = a.trigger || b.trigger;
  contact.triggerIsB = b.trigger;
  contact.attach(a.body, b.body, false);
  contact.indexInColliderA = a.contacts.push(contact);
  contact.indexInColliderB = b.contacts.push(contact);
  broadPhase.pairs.add(contact.key, contact);
  budget.stepBytes += PAIR_STEP_BYTES;
  requestFilter(contact);
}

/** `removed` says that a collider was destroyed or disabled. Whatever rested on the contact wakes. */
export function destroyContact(contact: Contact, removed: bool): void {
  endTouch(contact, removed);
  leaveForcePair(contact);
  stopTracking(contact, removed);
  dropManifolds(contact);
  contact.caches.cut();
  broadPhase.pairs.remove(contact.key);
  budget.stepBytes -= PAIR_STEP_BYTES;
  contact.detach();
  removeContactAt(contact.colliderA, contact.indexInColliderA);
  removeContactAt(contact.colliderB, contact.indexInColliderB);
  model.activeContactCount -= i32(contact.isActive);
  if (contact.isActive) wakeBodiesOf(contact);
  destroy<Contact>(contact);
}

function removeContactAt(collider: Collider, index: i32): void {
  const moved = collider.contacts.swapRemove(index);
  if (moved.colliderA == collider) moved.indexInColliderA = index;
  else moved.indexInColliderB = index;
}

/** Pairs whose bounds still overlap are found and filtered again in the next step. */
export function destroyContactsOf(collider: Collider, removed: bool): void {
  for (let i = collider.contacts.length - 1; i >= 0; i--) destroyContact(collider.contacts.at(i), removed);
  broadPhase.resetSearch(collider);
}
