// The edges whose error is enough to start a direct group. How much is enough depends on how many have one, on the
// mechanism that an edge is on (`mechanisms.ts`), and on whether it is in a stack or a wall (`support.ts`).
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { Values } from "../../base/memory/arrays";
import { AwakeContact, awakeContactOf } from "../../model/awake-contact";
import { contactOf } from "../../model/contact";
import { Edge, UNKNOWN_ERROR } from "../../model/edge";
import { awakeBodies, awakeContactEdges, awakeContacts, awakeJoints } from "../../model/model";
import { laterManifolds } from "../contact/pack";
import { directGroups } from "../direct-groups";
import { jointOf } from "../joint/joint";
import { awakeJoint } from "../joint/pack";
import { LEAST_ERROR, excessRatio } from "./evidence";
import { mechanisms } from "./mechanisms";
import { facesAt, isInStack, isInWall } from "./support";

/**
 * The threshold is the tolerance times 1 + (n/CROWD)², where n joints, or n contact points, have an error. Direct bodies
 * cost several times as much as the rest, so a large scene can only afford them where iteration fails badly.
 */
export const CROWD: f32 = 64;

/** A free wall buckles at an error of about 2. At 3, one of 20 courses of 20 cm falls. */
const WALL_THRESHOLD: f32 = 2;

/** The share of the crowd's threshold that a wall has too. It doubles its own at about 250 faces, near the budget of loops. */
const WALL_CROWD_SHARE: f32 = 0.008;

/** The contacts, and after them the joints. */
export function edgeAt(index: i32): Edge {
  return index < awakeContacts.length ? awakeContactEdges.at(index) : awakeJoints.at(index - awakeContacts.length);
}

/** Sets the thresholds, lists the edges that are over theirs, and returns their number. */
export function listSeeds(keys: Values<u64>): i32 {
  let count = 0;
  let contacts: f32 = 0;
  let joints: f32 = 0;
  for (let i = 0; i < awakeContacts.length; i++) {
    const entry = awakeContacts.at(i);
    if (!entry.error || !entry.pointCount) continue;
    if (entry.error != UNKNOWN_ERROR) contacts += f32(pointCount(entry)) / CROWD;
    // Neighbours that stand apart bear nothing, and would only use up the budget.
    else if (entry.manifold!.leastSeparation > entry.manifold!.slop) entry.error = 0;
    if (entry.error > 1) keys.set(count++, keyOf(entry.error, i));
  }
  for (let i = 0; i < awakeJoints.length; i++) {
    const joint = awakeJoint(i);
    if (joint.error <= LEAST_ERROR || !isSolved(joint)) continue;
    if (joint.error != UNKNOWN_ERROR) joints += 1 / CROWD;
    if (joint.error > 1) keys.set(count++, keyOf(joint.error, awakeContacts.length + i));
  }
  // They are counted apart, so that a wall of bricks does not slacken the chain that swings at it.
  directGroups.contactThreshold = 1 + contacts * contacts;
  directGroups.jointThreshold = 1 + joints * joints;
  count = dropExcused(keys, count);
  if (count) mechanisms.find();

  let seeds = 0;
  for (let i = 0; i < count; i++) {
    const edge = edgeAt(i32(keys.at(i)));
    // No crowd excuses the error of a stack.
    if (errorOf(edge) > thresholdOf(edge, 0) || isInStack(edge)) keys.set(seeds++, keys.at(i));
  }
  return seeds;
}

/** Drops the edges that the crowd excuses whatever their mechanism, which mostly spares a large scene finding those. */
function dropExcused(keys: Values<u64>, count: i32): i32 {
  let lightest = HUGE;
  let heaviest: f32 = 0;
  for (let i = 0; count && i < awakeBodies.length; i++) {
    const body = awakeBodies.at(i);
    if (!body.isDynamic) continue;
    lightest = minf(lightest, body.mass);
    heaviest = maxf(heaviest, body.mass);
  }
  const ratio = excessRatio(lightest, heaviest);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const edge = edgeAt(i32(keys.at(i)));
    const least: f32 = 1 + (directGroups.thresholdFor(edge.isJoint, 1) - 1) / ratio;
    if (errorOf(edge) > least || facesAt(edge)) keys.set(kept++, keys.at(i));
  }
  return kept;
}

function pointCount(entry: AwakeContact): i32 {
  let count = i32(entry.pointCount);
  for (let more = laterManifolds(entry); more; more = more.next) count += more.count;
  return count;
}

/** Sorts the worst first. It keeps the upper half of the error's bits, which spares the sort two passes. */
function keyOf(error: f32, index: i32): u64 {
  return (u64(~reinterpret<u32>(error) >> 16) << 32) | u64(index);
}

/** Less is excused between unlike masses, since that error will only grow. */
export function thresholdOf(edge: Edge, heaviest: f32): f32 {
  let threshold = directGroups.thresholdFor(edge.isJoint, 1 + mechanisms.priceOf(edge));
  const inWall = WALL_THRESHOLD + directGroups.contactThreshold * WALL_CROWD_SHARE;
  if (inWall < threshold && isInWall(edge)) threshold = inWall;
  return 1 + (threshold - 1) / excessRatioAt(edge, heaviest);
}

/** From an edge's lighter body to the other, to the load of their mechanisms, or to `heaviest`. */
export function excessRatioAt(edge: Edge, heaviest: f32): f32 {
  const a = edge.bodyA.isDynamic ? edge.bodyA.mass : edge.bodyB.mass;
  const b = edge.bodyB.isDynamic ? edge.bodyB.mass : a;
  return excessRatio(minf(a, b), maxf(maxf(a, b), maxf(mechanisms.loadOn(edge), heaviest)));
}

export function isSolved(edge: Edge): bool {
  const contact = contactOf(edge);
  return contact ? awakeContactOf(contact).pointCount != 0 : jointOf(edge)!.acts || jointOf(edge)!.carriesRow;
}

export function errorOf(edge: Edge): f32 {
  const contact = contactOf(edge);
  return contact ? awakeContactOf(contact).error : jointOf(edge)!.error;
}
