// Sums the normal force between two bodies over all of their flagged contacts, and reports it against a threshold.
import { Body } from "../bodies/body";
import { EventKind, Phase, isWanted, pushEvent } from "../events";
import { zero4 } from "../math/lanes";
import { lesser } from "../math/scalar";
import { Vec3, dot, length, scale, vec3, wOf, xyzOf } from "../math/vec3";
import { create, destroy } from "../memory/state";
import { runtime } from "../runtime";
import { isSpoiled } from "../solver/faults";
import { world } from "../world";
import { Contact, PairFlag, contactOf } from "./contact";
import { wasSolved } from "./touch-reports";

/** Shared by the contacts between two bodies, for as long as any of them counts. */
@record
export class ForcePair {
  /** On A (N). */
  force!: Vec3;
  bodyA!: Body;
  bodyB!: Body;
  threshold!: f32;
  contactCount!: i32;
  isSumming!: bool;
  isOver!: bool;
}

export function reportForces(): void {
  const reporting = runtime.contacts.reporting;
  for (let i = 0; i < reporting.length; i++) {
    const contact = reporting.at(i);
    if (!contact.has(PairFlag.ForceThreshold) || !wasSolved(contact)) leaveForcePair(contact);
    else if ((contact.bodyA.isAwake || contact.bodyB.isAwake) && !isSpoiled(contact)) addForce(contact);
  }
  for (let i = 0; i < reporting.length; i++) {
    const contact = reporting.at(i);
    if (contact.isInForcePair && contact.forcePair.isSumming) judge(contact.forcePair);
  }
}

function addForce(contact: Contact): void {
  const pair = contact.forcePair;
  if (!pair.isSumming) {
    pair.isSumming = true;
    pair.force = zero4();
    pair.threshold = f32.POSITIVE_INFINITY;
  }
  pair.threshold = lesser(pair.threshold, lesser(contact.colliderA.forceThreshold, contact.colliderB.forceThreshold));
  const toForce = f32(contact.bodyA == pair.bodyA ? -1 : 1) / world.dt;
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
    const impulse = dot(manifold.impulses, vec3(1, 1, 1)) + wOf(manifold.impulses);
    pair.force += scale(xyzOf(manifold.normal), impulse * toForce);
  }
}

function judge(pair: ForcePair): void {
  const wasOver = pair.isOver;
  pair.isSumming = false;
  pair.isOver = length(pair.force) > pair.threshold;
  if (pair.isOver) report(pair, wasOver ? Phase.Persists : Phase.Found);
  else if (wasOver) report(pair, Phase.Lost);
}

function report(pair: ForcePair, phase: Phase): void {
  if (!isWanted(EventKind.ContactForce)) return;
  const event = pushEvent(EventKind.ContactForce, pair.bodyA.id);
  event.other = pair.bodyB.id;
  event.phase = phase;
  event.vector = pair.force;
}

/** Call before any contact leaves in this step, so that a load which passes from one to another is never lost. */
export function joinForcePair(contact: Contact): void {
  if (contact.isInForcePair) return;
  contact.forcePair = forcePairOf(contact.bodyA, contact.bodyB);
  contact.forcePair.contactCount++;
  contact.isInForcePair = true;
}

function forcePairOf(a: Body, b: Body): ForcePair {
  const body = a.links.length <= b.links.length ? a : b;
  for (let i = 0; i < body.links.length; i++) {
    const sibling = contactOf(body.links.at(i));
    if (sibling && sibling.isInForcePair && sibling.other(body) == (body == a ? b : a)) return sibling.forcePair;
  }
  const pair = create<ForcePair>();
  pair.bodyA = a;
  pair.bodyB = b;
  return pair;
}

export function leaveForcePair(contact: Contact): void {
  if (!contact.isInForcePair) return;
  contact.isInForcePair = false;
  const pair = contact.forcePair;
  if (--pair.contactCount) return;
  pair.force = zero4();
  if (pair.isOver) report(pair, Phase.Lost);
  destroy<ForcePair>(pair);
}
