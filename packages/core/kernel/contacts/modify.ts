// Contact modification: the host reads and changes the material of flagged contacts between the stages.
import { withW } from "../math/vec3";
import { runtime } from "../runtime";
import { Contact } from "./contact";
import { digestOf } from "./digest";

export function modifiableContact(index: i32): Contact {
  return runtime.contacts.modifiable.at(index);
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
