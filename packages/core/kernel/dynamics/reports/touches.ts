// Turns touching into found, persists and lost events, and into a trigger's enter and leave.
// It runs after the solve, so that "found" means real touch and carries the impact.
import { laneOf, zero4 } from "../../base/math/lanes";
import { maxf } from "../../base/math/scalar";
import { scale, xyzOf } from "../../base/math/vec3";
import { approachSpeeds } from "../../collision/approach";
import { contactLists } from "../../collision/narrow-phase";
import { addPoint, endTouch, eventKindOf, isTouching, pushPairEvent } from "../../collision/touch-events";
import { contactSolver } from "../../constraints/contact/batch";
import { solverBodyOf } from "../../constraints/solver-body";
import { BodyType } from "../../model/body";
import { Contact, Extra, wasSolved } from "../../model/contact";
import { Event, Phase, isWanted } from "../../model/events";
import { Manifold } from "../../model/manifold";
import { awakeContactEdges, awakeContacts } from "../../model/model";
import { PairFlag, TOUCH_REPORTS } from "../../model/pair";
import { hasNonFiniteBody } from "../fault-trace";

/** Call between the solve and moving the bodies. */
export function reportTouches(): void {
  const reporting = contactLists.reporting;
  if (contactSolver.extras & Extra.Watched) listEndingTouches();
  for (let i = 0; i < reporting.length; i++) {
    const contact = reporting.at(i);
    if (hasNonFiniteBody(contact)) continue;
    if (contact.has(TOUCH_REPORTS) && isTouching(contact)) reportTouch(contact);
    else endTouch(contact, false);
  }
}

function listEndingTouches(): void {
  for (let i = 0; i < awakeContacts.length; i++) {
    const entry = awakeContacts.at(i);
    if (!entry.mayHaveEnded) continue;
    entry.mayHaveEnded = entry.isUnchanged = false;
    contactLists.reporting.push(awakeContactEdges.at(i));
  }
}

function mayReportPersists(contact: Contact): bool {
  return !contact.isTrigger && (contact.bodyA.isAwake || contact.bodyB.isAwake);
}

function reportTouch(contact: Contact): void {
  const wasTouching = contact.pair.wasTouching;
  const phase = contact.pair.touch(contact.flags, mayReportPersists(contact));
  if (phase == Phase.None || !isWanted(eventKindOf(contact))) return;
  const event = pushPairEvent(contact, phase);
  event.flagsChanged = phase == Phase.Found && wasTouching;
  if (contact.isTrigger) return;
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) addManifold(event, manifold);
}

/**
 * A character keeps its gap from the level. Its velocity is only the chord of its path, which seems to close on an edge
 * that the path bends round.
 */
function isClearedByCasts(contact: Contact): bool {
  const a = contact.bodyA;
  const b = contact.bodyB;
  return (a.isCharacter && b.type == BodyType.Static) || (b.isCharacter && a.type == BodyType.Static);
}

/** Events speak of A: their normals point from B to A, and their impulses act on A. */
function addManifold(event: Event, manifold: Manifold): void {
  const contact = manifold.contact;
  const solved = wasSolved(contact) && (contact.bodyA.isAwake || contact.bodyB.isAwake);
  const normal = -xyzOf(manifold.normal);
  const speeds = solved ? manifold.approachSpeeds : isClearedByCasts(contact) ? zero4() : approachSpeeds(manifold);
  const center = solved ? contact.bodyA.center + xyzOf(solverBodyOf(contact.bodyA).displacement) : contact.bodyA.center;
  if (solved) event.vector -= manifold.frictionImpulse;
  for (let i = 0; i < manifold.count; i++) {
    const impulse = solved ? laneOf(manifold.impulses, i) : 0;
    const separation = laneOf(manifold.separations, i);
    if (impulse == 0 && separation > contact.slop + contact.skin) continue;
    event.vector += scale(normal, impulse);
    event.approachSpeed = maxf(event.approachSpeed, laneOf(speeds, i));
    if (!contact.has(PairFlag.ContactPoints)) continue;
    addPoint(event, center + manifold.anchors.at(i) - scale(normal, separation * 0.5), normal, separation, impulse);
  }
}
