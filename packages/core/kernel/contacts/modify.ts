// Contact modification: the host reads and changes the material of flagged contacts between the stages.
import { wakeBodiesOf } from "../islands/wake";
import { withW } from "../math/vec3";
import { runtime } from "../runtime";
import { world } from "../world";
import { Contact, PairFlag, contactOf } from "./contact";
import { digestOf } from "./digest";

export function modifiableContact(index: i32): Contact {
  return runtime.contacts.modifiable.at(index);
}

/** For a new modifier, which sleeping pairs would never reach. */
export function wakeModifiable(): void {
  for (let id = 0; id < world.bodies.idLimit; id++) {
    if (!world.bodies.has(id)) continue;
    const links = world.bodies.at(id).links;
    for (let i = 0; i < links.length; i++) {
      const contact = contactOf(links.at(i));
      if (contact && contact.binds && contact.has(PairFlag.ModifyContacts)) wakeBodiesOf(contact);
    }
  }
}

export function applyModifications(): void {
  const modifiable = runtime.contacts.modifiable;
  for (let i = 0; i < modifiable.length; i++) {
    const contact = modifiable.at(i);
    if (!contact.enabled) digestOf(contact).pointCount = 0;
    for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
      manifold.normal = withW(manifold.normal, contact.friction);
    }
  }
}
