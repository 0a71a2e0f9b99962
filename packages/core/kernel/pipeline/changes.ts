// The one place that tells each subsystem that a body or collider has moved, changed or gone.
import { placeCollider } from "../collision/bounds";
import { broadPhase } from "../collision/broad-phase";
import { destroyContactsOf } from "../collision/contacts";
import { updateFlags } from "../collision/filter";
import { refilterContactsOf } from "../collision/refilter";
import { reviewJointsOf } from "../constraints/joint/state";
import { liftWheelsOff } from "../constraints/vehicle/ground";
import { deactivate } from "../dynamics/sleep";
import { disturbAttachments } from "../features/cloth/attachments";
import { PairChange, changeClothPairs } from "../features/cloth/pairs";
import { Body, BodyType, KinematicMode } from "../model/body";
import { Collider } from "../model/collider";
import { markContactsDirty } from "../model/contact";
import { markEdited } from "../model/motion";
import { markPlaced } from "../model/pose-versions";
import { wake, wakeBodiesOf, wakeWithNeighbors } from "../model/wake";

/** After a collider has been teleported, or given another shape. */
export function colliderMoved(collider: Collider): void {
  placeCollider(collider);
  liftWheelsOff(collider);
  changeClothPairs(collider.id, PairChange.Disturbed);
}

/** After a change to what filtering depends on. `ask` means that the filter shader must be asked again. */
export function refilterCollider(collider: Collider, ask: bool): void {
  refilterContactsOf(collider, ask);
  liftWheelsOff(collider);
  changeClothPairs(collider.id, ask ? PairChange.Refiltered : PairChange.Regrouped);
}

/**
 * Ends a collider's pairs. `removed` says that it was destroyed or disabled. Otherwise its pairs are found and filtered
 * again.
 */
export function endPairsOf(collider: Collider, removed: bool): void {
  destroyContactsOf(collider, removed);
  liftWheelsOff(collider);
  changeClothPairs(collider.id, removed ? PairChange.Removed : PairChange.Reset);
}

/** After a change of a collider's material or reports. `wakes` is for a material, and wakes what it touches. */
export function colliderTuned(collider: Collider, wakes: bool): void {
  for (let i = 0; i < collider.contacts.length; i++) {
    const contact = collider.contacts.at(i);
    updateFlags(contact);
    if (wakes && contact.isActive) wakeBodiesOf(contact);
  }
  if (wakes) liftWheelsOff(collider);
  changeClothPairs(collider.id, PairChange.Disturbed);
}

export function bodyTeleported(body: Body): void {
  body.previous = body.pose;
  body.center = body.pose.apply(body.localCenter);
  if (body.kinematicMode == KinematicMode.Target) body.kinematicMode = KinematicMode.Arrived;
  for (let collider = body.firstCollider; collider; collider = collider.next) colliderMoved(collider);
  markPlaced(body.id);
  disturbAttachments(body, false);
  markContactsDirty(body);
  wakeWithNeighbors(body);
  markEdited(body);
}

export function bodyMassChanged(body: Body): void {
  if (!body.massIsStale) markContactsDirty(body);
  body.massIsStale = true;
  wake(body);
  markEdited(body);
}

export function bodyTypeChanged(body: Body): void {
  deactivate(body, body.type == BodyType.Static);
  body.kinematicMode = KinematicMode.Velocity;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    broadPhase.remove(collider);
    if (body.enabled) broadPhase.add(collider);
    refilterCollider(collider, true);
  }
  reviewJointsOf(body);
  wakeWithNeighbors(body);
  markEdited(body);
}

/** After it has become or ceased to be a character's part, or has gained its first part or lost its last. */
export function bodyWearerChanged(body: Body): void {
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    refilterCollider(collider, true);
    colliderTuned(collider, true);
  }
}

export function bodyEnabledChanged(body: Body): void {
  deactivate(body, false);
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (body.enabled) {
      colliderMoved(collider);
      broadPhase.add(collider);
    } else {
      endPairsOf(collider, true);
      broadPhase.remove(collider);
    }
  }
  reviewJointsOf(body);
  wakeWithNeighbors(body);
  markEdited(body);
}

/** Just before a body is destroyed. Its colliders and joints have gone. */
export function bodyRemoved(body: Body): void {
  disturbAttachments(body, true);
  deactivate(body, true);
}
