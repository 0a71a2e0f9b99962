// What the host calls to make, change and end bodies. It writes a setting through a view, then says which kind it was.
import { disturbAttachments } from "../cloth/cloth-edits";
import { contactOf } from "../contacts/contact";
import { destroyContactsOf } from "../contacts/lifetime";
import { refilterCollider } from "../contacts/refilter";
import { deactivate } from "../islands/sleep";
import { wake, wakeWithNeighbors } from "../islands/wake";
import { reviewJointsOf } from "../joints/lifecycle";
import { zero4 } from "../math/lanes";
import { identity } from "../math/quat";
import { cross, isZero, vec3 } from "../math/vec3";
import { world } from "../world";
import { Body, BodyType, Steering } from "./body";
import { refreshMass } from "./mass";
import { applyForces, applyImpulses, markEdited } from "./motion";
import { placeCollider } from "./placement";

/** Makes a zeroed record a valid, static, disabled body at the origin. */
export function initBody(body: Body): Body {
  body.awakeIndex = -1;
  body.type = BodyType.Static;
  body.pose.rotation = body.previous.rotation = body.inertiaAxes = identity();
  return body;
}

/** The host writes its settings, and then calls `bodyCreated`. */
export function createBody(): Body {
  return initBody(world.bodies.create());
}

export function bodyCreated(body: Body): void {
  bodyTeleported(body);
  bodyVelocityChanged(body);
  bodyMassChanged(body);
}

/** Its colliders and joints must have gone first. */
export function destroyBody(body: Body): void {
  assert(!body.links.length && !body.firstCollider);
  disturbAttachments(body, true);
  deactivate(body, true);
  body.links.dispose();
  world.bodies.destroy(body);
}

/** Makes the next step take a fresh look at all of a body's contacts. */
export function revisitContacts(body: Body): void {
  for (let i = 0; i < body.links.length; i++) {
    const contact = contactOf(body.links.at(i));
    if (contact) contact.visit();
  }
}

export function bodyTeleported(body: Body): void {
  body.previous = body.pose;
  body.center = body.pose.apply(body.localCenter);
  if (body.steering == Steering.Target) body.steering = Steering.Arrived;
  for (let collider = body.firstCollider; collider; collider = collider.next) placeCollider(collider);
  world.unreadBodies.add(body.id);
  disturbAttachments(body, false);
  revisitContacts(body);
  wakeWithNeighbors(body);
  markEdited(body);
}

export function bodyVelocityChanged(body: Body): void {
  if (body.type == BodyType.Static) body.linearVelocity = body.angularVelocity = zero4();
  body.steering = Steering.Velocity;
  wake(body);
  markEdited(body);
}

export function bodyMassChanged(body: Body): void {
  if (!body.massIsStale) revisitContacts(body);
  body.massIsStale = true;
  wake(body);
  markEdited(body);
}

export function bodyTargetChanged(body: Body): void {
  body.steering = Steering.Target;
  wake(body);
  markEdited(body);
}

export function bodyHasTarget(body: Body): bool {
  return body.steering == Steering.Target;
}

/** Whether a kinematic body will move in the next step by a velocity of its own. */
export function bodyCoasts(body: Body): bool {
  return body.steering == Steering.Velocity && !(isZero(body.linearVelocity) && isZero(body.angularVelocity));
}

export function bodyTypeChanged(body: Body): void {
  deactivate(body, body.type == BodyType.Static);
  body.steering = Steering.Velocity;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    world.broadPhase.remove(collider);
    if (body.enabled) world.broadPhase.add(collider);
    refilterCollider(collider, true);
  }
  reviewJointsOf(body);
  wakeWithNeighbors(body);
  markEdited(body);
}

export function bodyEnabledChanged(body: Body): void {
  deactivate(body, false);
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (body.enabled) {
      placeCollider(collider);
      world.broadPhase.add(collider);
    } else {
      destroyContactsOf(collider, true);
      world.broadPhase.remove(collider);
    }
  }
  reviewJointsOf(body);
  wakeWithNeighbors(body);
  markEdited(body);
}

export function resetFiltering(body: Body): void {
  for (let collider = body.firstCollider; collider; collider = collider.next) destroyContactsOf(collider, false);
  wake(body);
}

/** A force, or if `instant` an impulse, at a point in world space. */
export function pushBodyAt(body: Body, instant: bool, x: f32, y: f32, z: f32, px: f32, py: f32, pz: f32): void {
  refreshMass(body);
  const push = vec3(x, y, z);
  const twist = cross(vec3(px, py, pz) - body.center, push);
  if (instant) applyImpulses(body, push, twist);
  else applyForces(body, push, twist);
}

/** A force through the centre of mass and a torque, or if `instant` their impulses. */
export function pushBody(body: Body, instant: bool, x: f32, y: f32, z: f32, tx: f32, ty: f32, tz: f32): void {
  if (instant) applyImpulses(body, vec3(x, y, z), vec3(tx, ty, tz));
  else applyForces(body, vec3(x, y, z), vec3(tx, ty, tz));
}
