// An island is a set of dynamic bodies joined by binding links. It is all awake or all asleep.
// Islands are not stored: waking floods through the links, and sleeping finds them afresh.
import { Body, BodyType } from "../bodies/body";
import { world } from "../world";
import { Link } from "./link";

/** Wakes the body and its island. A kinematic body wakes every island that it is bound to. */
export function wake(body: Body): void {
  body.stillTime = 0;
  if (body.isAwake || body.type == BodyType.Static || !body.enabled) return;
  const awake = world.awakeBodies;
  for (let next = rouse(body); next < awake.length; next++) {
    const member = awake.at(next);
    for (let i = 0; i < member.links.length; i++) {
      const link = member.links.at(i);
      link.enterAwakeList();
      if (link.binds && isSleeper(link.other(member))) rouse(link.other(member));
    }
  }
}

function isSleeper(body: Body): bool {
  return body.isDynamic && body.enabled && !body.isAwake;
}

function rouse(body: Body): i32 {
  body.stillTime = 0;
  world.events.transitions.add(body.id);
  return (body.awakeIndex = world.awakeBodies.push(body));
}

/** Wakes a sleeper at one end if the other end is awake. */
export function wakeAcross(link: Link): void {
  if (link.bodyA.isAwake && isSleeper(link.bodyB)) wake(link.bodyB);
  else if (link.bodyB.isAwake && isSleeper(link.bodyA)) wake(link.bodyA);
}

/** After a link has changed: wakes whichever of its bodies it can move. */
export function wakeBodiesOf(link: Link): void {
  if (link.bodyA.isDynamic) wake(link.bodyA);
  if (link.bodyB.isDynamic) wake(link.bodyB);
}

/** After a body has changed: wakes it, and whatever it holds up. */
export function wakeWithNeighbors(body: Body): void {
  wake(body);
  for (let i = 0; i < body.links.length; i++) {
    if (body.links.at(i).binds) wakeBodiesOf(body.links.at(i));
  }
}

export function wakeAll(): void {
  const bodies = world.bodies;
  for (let id = 0; id < bodies.idLimit; id++) {
    if (bodies.has(id) && bodies.at(id).isDynamic) wake(bodies.at(id));
  }
}
