// Loading writes every saved field over a world that the host has made anew. This then builds what is not saved, and
// checks all that a step takes on trust. A world that fails is not fit for any use.
import { at } from "../base/language";
import { Pose } from "../base/math/pose";
import { HUGE } from "../base/math/scalar";
import { allFinite, dot, wOf, xyzOf } from "../base/math/vec3";
import { world } from "../base/world";
import { broadPhase } from "../collision/broad-phase";
import { admitContacts, listContacts, relinkContact, savedContacts } from "../collision/relink";
import { relinkJoints } from "../constraints/joint/relink";
import { MOST_REGIONS } from "../constraints/region-sort";
import { regionOrder } from "../constraints/regions";
import { admitLinks, relinkLinks } from "../constraints/relink-machines";
import { stepHistory } from "../constraints/step-history";
import { numberClothLinks, relinkCloths } from "../features/cloth/relink";
import { shapeAabb } from "../geometry/shapes/properties";
import { Body, BodyType, KinematicMode } from "../model/body";
import { events } from "../model/events";
import { awakeBodies, bodies, colliders, model } from "../model/model";
import { toggleBody, toggleContact } from "./guesses";

/** The part of a loaded world that does not fit the rest. */
export enum Misfit {
  Nothing,
  Steps,
  Bodies,
  Joints,
  Contacts,
  Cloths,
}

/** Notes the orders that only unsaved links hold. It changes no later step. */
export function prepareToSave(): void {
  listContacts();
  numberClothLinks();
}

export function relinkWorld(): Misfit {
  if (!stepsFit()) return Misfit.Steps;
  const awakeLinkCount = admitLinks();
  if (awakeLinkCount < 0) return Misfit.Joints;
  if (!relinkBodies()) return Misfit.Bodies;
  if (!admitContacts()) return Misfit.Contacts;
  for (let i = 0; i < savedContacts.length; i++) toggleContact(savedContacts.at(i), false);
  if (!relinkJoints(awakeLinkCount) || !relinkLinks()) return Misfit.Joints;
  for (let i = 0; i < savedContacts.length; i++) if (!relinkContact(savedContacts.at(i))) return Misfit.Contacts;
  return relinkCloths() ? Misfit.Nothing : Misfit.Cloths;
}

function stepsFit(): bool {
  const cuts = regionOrder.cuts;
  for (let i = 0; i < cuts.length; i++) if (cuts.at(i) < (i ? cuts.at(i - 1) : 0)) return false;
  return cuts.length < MOST_REGIONS && world.dt > 0 && world.dt <= 1 && stepHistory.h >= 0 && stepHistory.h <= 1;
}

function relinkBodies(): bool {
  awakeBodies.clear();
  emptyEdges(model.ground);
  for (let id = 0; id < bodies.idLimit; id++) {
    if (bodies.has(id) && bodies.at(id).isAwake) awakeBodies.push(at<Body>(0));
  }
  for (let id = 0; id < bodies.idLimit; id++) if (bodies.has(id) && !relinkBody(bodies.at(id))) return false;
  return (
    model.editedBodies.relink(bodies.idLimit) &&
    events.transitions.relink(bodies.idLimit) &&
    broadPhase.moveBuffer.relink(colliders.idLimit)
  );
}

function emptyEdges(body: Body): void {
  body.edges.clear();
  body.edges.resize(body.jointCount);
}

function isPose(pose: Pose): bool {
  const rotation = pose.rotation;
  return allFinite(pose.position) && abs<f32>(dot(rotation, rotation) + wOf(rotation * rotation) - 1) < 0.01;
}

function relinkBody(body: Body): bool {
  emptyEdges(body);
  toggleBody(body);
  if (!isPose(body.pose) || (body.kinematicMode == KinematicMode.Target && !isPose(body.target))) return false;
  if (!allFinite(body.center + body.previous.position + body.previous.rotation)) return false;
  if (!allFinite(body.linearVelocity + body.angularVelocity + body.travel + body.lookAhead)) return false;
  if (!allFinite(body.localCenter * body.localCenter) || !(body.innerRadius >= 0)) return false;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (!(collider.skin >= 0 && collider.skin < HUGE)) return false;
    collider.pose = body.pose.times(collider.localPose);
    if (!allFinite(xyzOf(collider.bounds.upper - collider.bounds.lower))) return false;
    if (!collider.bounds.contains(shapeAabb(collider.shape, collider.pose))) return false;
    const tree = collider.tree;
    if (tree) tree.update(collider);
  }
  if (!body.isAwake) return body.awakeIndex == -1;
  return body.enabled && body.type != BodyType.Static && awakeBodies.fillPlace(body.awakeIndex, body);
}
