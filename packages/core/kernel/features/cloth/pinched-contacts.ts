// Two bodies that pinch a cloth do not rub on each other. For the length of the rigid solve, their contact has the
// friction between the cloth and the smoother of them, and moves like a conveyor as the cloth slips on the rougher.
import { transientRoot } from "../../base/language";
import { minf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, dot, isZero, scale, wOf, withW, xyzOf } from "../../base/math/vec3";
import { scratchRecord } from "../../base/memory/scratch";
import { awakeContactOf } from "../../model/awake-contact";
import { Collider } from "../../model/collider";
import { Contact, Extra } from "../../model/contact";
import { Cloth, clothLists, cloths } from "./cloth";
import { ClothPair, keyOf, pairsByOther } from "./pairs";
import { isLighter, isLined } from "./pinch";

/** A contact with cloth in it, and what it had before. */
@record
class PinchedContact {
  surfaceVelocity!: Vec3;
  contact!: Contact;
  extras!: u8;
  next!: PinchedContact | null;
}

@record
class PinchedContacts {
  latest!: PinchedContact | null;
}

const pinched: PinchedContacts = transientRoot<PinchedContacts>();

/** Call once no more bodies will wake. */
export function linePinchedContacts(): void {
  pinched.latest = null;
  for (let k = 0; k < clothLists.listed.length; k++) {
    const pairs = cloths.at(clothLists.listed.at(k)).pairs;
    for (let i = 0; i < pairs.length; i++) {
      const pair = pairs.at(i);
      if (pair.otherId >= 0 && !isZero(pair.squeezed) && pair.collider.body.isAwakeDynamic) lineContactsOf(pair);
    }
  }
}

function lineContactsOf(pair: ClothPair): void {
  const collider = pair.collider;
  for (let i = 0; i < collider.contacts.length; i++) {
    const contact = collider.contacts.at(i);
    if (!contact.manifold || contact.awakeIndex < 0) continue;
    const isA = contact.colliderA == collider;
    const other = pairOf(pair.cloth, isA ? contact.colliderB : contact.colliderA);
    if (!other || dot(other.squeezed, pair.squeezed) >= 0 || !isLighter(pair, other)) continue;

    const kept = scratchRecord<PinchedContact>();
    kept.contact = contact;
    kept.surfaceVelocity = contact.surfaceVelocity;
    kept.extras = awakeContactOf(contact).extras;
    kept.next = pinched.latest;
    pinched.latest = kept;
    setFriction(contact, sqrt<f32>(pair.cloth.friction * minf(collider.friction, other.collider.friction)));
    if (pair.cloth.isAsleep) continue;
    const slip = scale(xyzOf(pair.slip), reciprocalOrZero(wOf(pair.slip)));
    contact.surfaceVelocity = isLined(pair, other) == isA ? -slip : slip;
    awakeContactOf(contact).extras |= u8(Extra.Modified);
  }
}

export function pairOf(cloth: Cloth, collider: Collider): ClothPair | null {
  let pair = pairsByOther.first(keyOf(collider.id));
  while (pair && pair.cloth != cloth) pair = pairsByOther.next(pair);
  return pair;
}

function setFriction(contact: Contact, friction: f32): void {
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
    manifold.normal = withW(manifold.normal, friction);
  }
}

/** Call after the solve. */
export function restorePinchedContacts(): void {
  for (let kept = pinched.latest; kept; kept = kept.next) {
    const contact = kept.contact;
    contact.surfaceVelocity = kept.surfaceVelocity;
    awakeContactOf(contact).extras = kept.extras;
    setFriction(contact, contact.friction);
  }
}
