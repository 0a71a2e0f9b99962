import { Body } from "../bodies/body";
import { contactOf } from "../contacts/contact";
import { digestOf } from "../contacts/digest";
import { EventKind, isWanted, pushEvent } from "../events";
import { zero4 } from "../math/lanes";
import { List } from "../memory/list";
import { create, destroy } from "../memory/state";
import { TIME_TO_SLEEP } from "../tolerances";
import { world } from "../world";
import { separateIslands } from "./union";
import { wakeAcross } from "./wake";

/**
 * Puts to sleep the islands in which every body has been still for long enough. Every restless body starts out joined
 * to the spare element, 0, so an island may sleep just when its root is not 0.
 */
export function sleepStillIslands(): void {
  const awake = world.awakeBodies;
  const islands = separateIslands();
  for (let i = 0; i < awake.length; i++) if (awake.at(i).stillTime < TIME_TO_SLEEP) islands.set(i + 1, 0);
  islands.joinBound();

  // From the end, so that each swap-removal moves a body that has already been judged.
  for (let i = awake.length - 1; i >= 0; i--) if (islands.rootOf(i + 1)) deactivate(awake.at(i), true);
}

/** Takes one body out of the step, along with the links that were only awake for its sake. */
export function deactivate(body: Body, stop: bool): void {
  if (stop) body.linearVelocity = body.angularVelocity = body.force = body.torque = zero4();
  if (!body.isAwake) return;
  world.awakeBodies.swapRemove(body.awakeIndex).awakeIndex = body.awakeIndex;
  body.awakeIndex = -1;
  body.previous = body.pose;
  world.events.transitions.add(body.id);
  world.unreadBodies.add(body.id);
  for (let i = 0; i < body.links.length; i++) {
    const link = body.links.at(i);
    const contact = contactOf(link);
    // Its last travel is about to be forgotten.
    if (contact) digestOf(contact).slack = 0;
    if (!link.other(body).isAwake && !(contact && contact.isVisiting)) link.leaveAwakeList();
  }
  body.travel = body.lookAhead = zero4();
}

/** Puts a dynamic body's whole island to sleep now, unless a moving kinematic body is pushing it. */
export function sleepIslandOf(body: Body): void {
  if (!body.yields) return;
  const island = create<List<Body>>();
  island.push(body);
  deactivate(body, true);
  for (let next = 0; next < island.length; next++) {
    const member = island.at(next);
    for (let i = 0; i < member.links.length; i++) {
      const other = member.links.at(i).other(member);
      if (!member.links.at(i).binds || !other.yields) continue;
      island.push(other);
      deactivate(other, true);
    }
  }
  while (island.length) {
    const links = island.pop().links;
    for (let i = 0; i < links.length; i++) if (links.at(i).binds) wakeAcross(links.at(i));
  }
  island.dispose();
  destroy<List<Body>>(island);
}

/** Only the net change counts: a body that woke and slept again within a step says nothing. */
export function reportTransitions(): void {
  const transitions = world.events.transitions;
  for (let i = 0; i < transitions.length; i++) {
    if (!world.bodies.has(transitions.at(i))) continue;
    const body = world.bodies.at(transitions.at(i));
    if (!body.isDynamic || !body.enabled || body.reportedAsleep != body.isAwake) continue;
    body.reportedAsleep = !body.isAwake;
    const kind = body.isAwake ? EventKind.Wake : EventKind.Sleep;
    if (isWanted(kind)) pushEvent(kind, body.id);
  }
  transitions.clear();
}
