// Brings existing pairs into line after something that filtering depends on has changed.
import { Body } from "../bodies/body";
import { Collider } from "../bodies/collider";
import { pairKey } from "../broadphase/pair-table";
import { ANYTHING, PairChange, changeClothPairs, judgeClothPair } from "../cloth/pairs";
import { zero4 } from "../math/lanes";
import { world } from "../world";
import { Contact, PairFlag, contactOf } from "./contact";
import { mayPair, requestVerdict, setVerdict } from "./filter";
import { contactAt, destroyContact } from "./lifetime";
import { reportCrossing } from "./touch-reports";

/** Ends the pair if it may no longer exist. Otherwise the shader is asked again, if `ask`, unless it killed the pair. */
function refilter(contact: Contact, ask: bool): void {
  const a = contact.colliderA;
  const b = contact.colliderB;
  const killed = (contact.verdict & (PairFlag.Kill | PairFlag.Suppress)) == PairFlag.Kill;
  if (!mayPair(a, b) || contact.isTrigger != (a.trigger || b.trigger)) destroyContact(contact, false);
  else if (ask && !killed) requestVerdict(contact);
}

/** `ask` says that the shader sees what changed. */
export function refilterCollider(collider: Collider, ask: bool): void {
  for (let i = collider.body.links.length - 1; i >= 0; i--) {
    const contact = contactAt(collider, i);
    if (contact) refilter(contact, ask);
  }
  if (ask) changeClothPairs(collider.id, PairChange.Refiltered);
  world.broadPhase.seek(collider);
}

/** After a joint between the two has begun or ceased to block their collision. */
export function refilterBetween(a: Body, b: Body): void {
  if (!a.firstCollider || !b.firstCollider) return;
  if (b.links.length < a.links.length) return refilterBetween(b, a);
  for (let i = a.links.length - 1; i >= 0; i--) {
    const contact = contactOf(a.links.at(i));
    if (contact && contact.other(a) == b) refilter(contact, false);
  }
  for (let collider: Collider | null = a.firstCollider; collider; collider = collider.next)
    world.broadPhase.seek(collider);
}

/** With `ask`, for a new shader, which is not bound by what the old one killed. */
export function refilterWorld(ask: bool): void {
  if (ask) changeClothPairs(ANYTHING, PairChange.Rejudged);
  for (let id = 0; id < world.colliders.idLimit; id++) {
    if (!world.colliders.has(id)) continue;
    const collider = world.colliders.at(id);
    world.broadPhase.seek(collider);
    for (let i = collider.body.links.length - 1; i >= 0; i--) {
      const contact = contactAt(collider, i);
      if (!contact || contact.colliderA != collider) continue;
      contact.verdict &= ask ? ~PairFlag.Kill : ~0;
      refilter(contact, ask);
    }
  }
}

/** The host's answer for a pair, or its later change of mind. The pair may have ended since. */
export function judgePair(colliderA: i32, colliderB: i32, serial: i32, verdict: u32): void {
  if (colliderA < 0) return judgeClothPair(~colliderA, serial, verdict);
  const contact = world.broadPhase.pairs.find(pairKey(colliderA, colliderB));
  if (!contact || contact.id != serial) return;
  setVerdict(contact, verdict);
  if (contact.wasCrossed) reportCrossing(contact, zero4(), zero4(), 0);
}
