// Gives each edge the error that its batch has measured, for the next choice of groups.
import { F4, isLess, laneOf, largestLane, maskBits, max4, min4, splat, zero4 } from "../../base/math/lanes";
import { maxf, minf } from "../../base/math/scalar";
import { xOf } from "../../base/math/vec3";
import { world } from "../../base/world";
import { Body } from "../../model/body";
import { Edge, UNKNOWN_ERROR } from "../../model/edge";
import { awakeContacts } from "../../model/model";
import { contactSolver } from "../contact/batch";
import { couplingError, couplingSolver } from "../coupling/stages";
import { directGroups } from "../direct-groups";
import { jointSolver } from "../joint/batch";

/** Of the tolerance. A smaller error is forgotten in the next step. A group spreads over the edges that have this share of its worst. */
export const LEAST_ERROR: f32 = 0.25;

/** An edge's error falls no faster than by half in this time (s), so that a load which comes and goes stays direct. */
const HALF_LIFE: f32 = 0.1;

/** A direct edge's error counts this many times, so that a steady load near the tolerance does not flicker. */
const JOINT_HYSTERESIS: f32 = 2;
const CONTACT_HYSTERESIS: f32 = 1.15;

/** Iteration holds a body of so many times the mass of what it rests on, to about the tolerance. */
const BEARABLE_RATIO: f32 = 16;

/**
 * Between bodies of like mass, iteration soon undoes the error that a blow leaves. So until it has lasted for a few
 * half-lives, it counts for one part in so many.
 */
const PASSING: f32 = 8;

/** Errors are kept to this, so that one wild step is soon forgotten. */
export const MAX_ERROR: f32 = 1e4;

/** Returns whether an edge that was iterated is out by enough for a group of this price. */
export function recordErrors(price: f32): bool {
  const kept: f32 = 1 / ((world.dt * Mathf.LN2) / HALF_LIFE + 1);
  let worstContact = zero4();
  let worstJoint = zero4();
  for (let i = 0; i < awakeContacts.length; i++) awakeContacts.at(i).error = forget(awakeContacts.at(i).error, kept);
  for (let i = 0; i < contactSolver.coloring.batchCount; i++) {
    const isDirect = contactSolver.slots.at(4 * i).isDirect;
    const errors = weighed(contactSolver.errors.at(i), isDirect ? CONTACT_HYSTERESIS : 1);
    if (!isDirect) worstContact = max4(worstContact, errors);
    for (let lanes = maskBits(isLess(splat(LEAST_ERROR), errors)); lanes; lanes &= lanes - 1) {
      const entry = contactSolver.slots.at(4 * i + ctz<i32>(lanes)).entry;
      const error = laneOf(errors, ctz<i32>(lanes));
      const isLasting = isDirect || error <= entry.error;
      entry.error = isLasting
        ? maxf(entry.error, error)
        : lastingError(entry.bodyA, entry.bodyB, entry.error, error, kept);
      entry.wasDirect = isDirect;
    }
  }
  for (let i = 0; i < jointSolver.coloring.batchCount; i++) {
    const lanes = jointSolver.lanes.at(i);
    const errors = weighed(jointSolver.errors.at(i), lanes.isDirect ? JOINT_HYSTERESIS : 1);
    if (!lanes.isDirect) worstJoint = max4(worstJoint, errors);
    for (let lane = 0; lane < lanes.count; lane++) {
      const joint = lanes.at(lane);
      const before = forget(joint.error, kept);
      const error = laneOf(errors, lane);
      const isLasting = lanes.isDirect || error <= before || !mayBeStruck(joint);
      joint.error = isLasting ? maxf(before, error) : lastingError(joint.bodyA, joint.bodyB, before, error, kept);
      joint.wasDirect = lanes.isDirect;
    }
  }
  for (let i = 0; i < couplingSolver.coloring.batchCount; i++) {
    const row = couplingSolver.rows.at(i);
    const errors = weighed(splat(couplingError(row)), row.isDirect ? JOINT_HYSTERESIS : 1);
    if (!row.isDirect) worstJoint = max4(worstJoint, errors);
    for (let k = 0; k < row.coupling.linkCount; k++) {
      const link = row.coupling.links.at(k);
      link.error = maxf(forget(link.error, kept), xOf(errors));
    }
  }
  return (
    xOf(largestLane(worstContact)) > directGroups.thresholdFor(false, price) ||
    xOf(largestLane(worstJoint)) > directGroups.thresholdFor(true, price)
  );
}

/** The ratio of two masses over the greatest that iteration holds, or 1 if it holds them. */
export function excessRatio(a: f32, b: f32): f32 {
  return maxf(maxf(a, b) / (minf(a, b) * BEARABLE_RATIO), 1);
}

/** Whether either of its bodies is near enough to anything to have a contact. */
function mayBeStruck(joint: Edge): bool {
  return hasContacts(joint.bodyA) || hasContacts(joint.bodyB);
}

function hasContacts(body: Body): bool {
  return body.isDynamic && body.edges.length > body.jointCount;
}

/** What can be believed of an iterated error that has risen. What cannot be moved counts as of like mass. */
function lastingError(a: Body, b: Body, before: f32, error: f32, kept: f32): f32 {
  const ratio = a.isDynamic && b.isDynamic ? excessRatio(directGroups.massWith(a), directGroups.massWith(b)) : 1;
  const last = maxf(before / kept, LEAST_ERROR);
  const risen = last + (error - last) * (1 - kept) * 0.5;
  return maxf(minf(maxf(error / ((PASSING - 1) / ratio + 1), risen), error), before);
}

function forget(error: f32, kept: f32): f32 {
  return error > LEAST_ERROR && error != UNKNOWN_ERROR ? error * kept : 0;
}

/** A NaN becomes 0. */
function weighed(errors: F4, weight: f32): F4 {
  return min4(max4(zero4(), errors * splat(weight)), splat(MAX_ERROR));
}
