// Turns touching into found, persists and lost events, and into a trigger's enter and leave.
// It runs after the solve, so that "found" means real touch and carries the impact.
import { Event, EventKind, Phase, isWanted, pushEvent } from "../events";
import { laneOf } from "../math/lanes";
import { greater } from "../math/scalar";
import { Vec3, isZero, scale, xyzOf } from "../math/vec3";
import { runtime } from "../runtime";
import { isSpoiled } from "../solver/faults";
import { solverBodyOf } from "../solver/solver-body";
import { slop, touchDistance } from "../tolerances";
import { world } from "../world";
import { approachSpeeds } from "./approach";
import { Contact, Extra, PairFlag, TOUCH_REPORTS } from "./contact";
import { Manifold } from "./manifold";

/** Call between the solve and moving the bodies. */
export function reportTouches(): void {
  const reporting = runtime.contacts.reporting;
  if (runtime.solver.contacts.extras & Extra.Watched) listEndingTouches();
  for (let i = 0; i < reporting.length; i++) {
    const contact = reporting.at(i);
    if (isSpoiled(contact)) continue;
    const reports = contact.flags & TOUCH_REPORTS;
    if (!reports || !isTouching(contact)) {
      endTouch(contact, false);
      continue;
    }
    const before = contact.touchReports;
    contact.touchReports |= u8(reports);
    if (reports & ~before & PairFlag.TouchFound) reportTouch(contact, Phase.Found);
    else if (before && reports & PairFlag.TouchPersists && persistsAloud(contact)) reportTouch(contact, Phase.Persists);
  }
}

function listEndingTouches(): void {
  for (let i = 0; i < world.digests.length; i++) {
    const digest = world.digests.at(i);
    if (!digest.mayHaveEnded) continue;
    digest.mayHaveEnded = digest.isRoutine = false;
    runtime.contacts.reporting.push(world.awakeContacts.at(i));
  }
}

function persistsAloud(contact: Contact): bool {
  return !contact.isTrigger && (contact.bodyA.isAwake || contact.bodyB.isAwake);
}

/** Whether the solver acted on it in this step. */
export function wasSolved(contact: Contact): bool {
  return contact.binds && contact.enabled;
}

/** A touch begins at the surface but only ends a little way off it, so that a resting pair never flickers. */
function isTouching(contact: Contact): bool {
  const reach = contact.touchReports ? slop() : touchDistance();
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
    if (manifold.leastSeparation <= reach || (wasSolved(contact) && !isZero(manifold.impulses))) return true;
  }
  return false;
}

/**
 * For an unsolved pair that a fast body has brought together between two looks. The normal points from B to A.
 * If the body is already out on the far side, the next step ends the touch.
 */
export function reportCrossing(contact: Contact, position: Vec3, normal: Vec3, speed: f32): void {
  contact.wasCrossed = contact.isTrigger && contact.awaitsFilter;
  if (contact.touchReports || !contact.has(TOUCH_REPORTS)) return;
  contact.touchReports = u8(contact.flags & TOUCH_REPORTS);
  contact.visit();
  if (!contact.has(PairFlag.TouchFound) || !isWanted(kindOf(contact))) return;
  const event = pushPairEvent(contact, Phase.Found);
  event.approachSpeed = speed;
  if (contact.has(PairFlag.ContactPoints)) addPoint(event, position, normal, 0, 0);
}

/** A touch that was ever promised a "lost" gets it, whatever the flags have become. */
export function endTouch(contact: Contact, removed: bool): void {
  const owesLost = (contact.touchReports & PairFlag.TouchLost) != 0;
  contact.touchReports = 0;
  if (owesLost && isWanted(kindOf(contact))) pushPairEvent(contact, Phase.Lost).removed = removed;
}

function kindOf(contact: Contact): EventKind {
  return contact.isTrigger ? EventKind.Trigger : EventKind.Contact;
}

function pushPairEvent(contact: Contact, phase: Phase): Event {
  const event = pushEvent(kindOf(contact), contact.triggerIsB ? contact.colliderB.id : contact.colliderA.id);
  event.other = contact.triggerIsB ? contact.colliderA.id : contact.colliderB.id;
  event.phase = phase;
  return event;
}

function reportTouch(contact: Contact, phase: Phase): void {
  if (!isWanted(kindOf(contact))) return;
  const event = pushPairEvent(contact, phase);
  if (contact.isTrigger) return;
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) addManifold(event, manifold);
}

/** Events speak of A: their normals point from B to A, and their impulses act on A. */
function addManifold(event: Event, manifold: Manifold): void {
  const contact = manifold.contact;
  const solved = wasSolved(contact);
  const normal = -xyzOf(manifold.normal);
  const speeds = solved ? manifold.approachSpeeds : approachSpeeds(manifold);
  const center = solved ? contact.bodyA.center + solverBodyOf(contact.bodyA).displacement : contact.bodyA.center;
  if (solved) event.vector -= manifold.frictionImpulse;
  for (let i = 0; i < manifold.count; i++) {
    const impulse = solved ? laneOf(manifold.impulses, i) : 0;
    const separation = laneOf(manifold.separations, i);
    if (impulse == 0 && separation > slop()) continue;
    event.vector += scale(normal, impulse);
    event.approachSpeed = greater(event.approachSpeed, laneOf(speeds, i));
    if (!contact.has(PairFlag.ContactPoints)) continue;
    addPoint(event, center + manifold.anchors.at(i) - scale(normal, separation * 0.5), normal, separation, impulse);
  }
}

function addPoint(event: Event, position: Vec3, normal: Vec3, separation: f32, impulse: f32): void {
  const point = world.events.points.append();
  point.position = position;
  point.normal = normal;
  point.separation = separation;
  point.impulse = impulse;
  event.pointCount++;
}
