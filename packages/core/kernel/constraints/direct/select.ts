// Chooses what to solve directly. The evidence is each edge's error. The shape of the graph only sets the price.
//
// An edge whose error is over its threshold starts a group, worst first. The group spreads over the edges that have a
// fair share of that error, and goes on so, round by round, until what it leaves to iteration has no error to speak of.
// Once that is under the threshold, a round may add no loops.
import { addressOf } from "../../base/language";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { isZero } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { scratchValues } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { blowSpeed } from "../../base/tolerances";
import { world } from "../../base/world";
import { awakeContactOf } from "../../model/awake-contact";
import { Body } from "../../model/body";
import { contactOf } from "../../model/contact";
import { Edge, UNKNOWN_ERROR } from "../../model/edge";
import { awakeBodies, awakeContactEdges, awakeContacts, awakeJoints } from "../../model/model";
import { directGroups } from "../direct-groups";
import { jointOf } from "../joint/joint";
import { awakeJoint } from "../joint/pack";
import { LEAST_ERROR, likeness } from "./evidence";

/**
 * The threshold is the tolerance times 1 + (n/CROWD)², where n edges of that kind have an error. So many take about as
 * long to solve directly as a step of 300 bodies does.
 */
const CROWD: f32 = 64;

/** The most loops in all groups. Each fills the matrix in. A tree takes a few times what iterating would, and is free. */
const MOST_LOOPS: f32 = 384;

/** In loops: the least that a body in a heap costs, or a tree could run through all of the heap. */
const HEAPED_COST: f32 = 0.25;

/** In place of a body's group: it may yet join one, or it is left to iteration. */
const UNGROUPED: i32 = -1;
const PASSED_OVER: i32 = -2;

export function chooseDirectGroups(): void {
  const groups = directGroups;
  groups.count = groups.bodyCount = 0;
  groups.loopCount = 0;
  groups.contactThreshold = groups.jointThreshold = 1;
  groups.isOverBudget = false;
  if (world.solverTolerance == Infinity) return;

  const keys = scratchValues<u64>(awakeContacts.length + awakeJoints.length);
  const count = listSeeds(keys);
  if (!count) return;
  groups.ofBody = scratchValues<i32>(awakeBodies.length);
  groups.bodies = scratchValues<Body>(awakeBodies.length);
  groups.heaviest = scratchValues<f32>(awakeBodies.length + 1);
  groups.starts = scratchValues<i32>(awakeBodies.length + 1);
  groups.starts.set(0, 0);
  memory.fill(addressOf(groups.ofBody), 0xff, usize(awakeBodies.length) * sizeof<i32>());
  const sorted = sortKeys(keys, scratchValues<u64>(count), count);
  for (let i = 0; i < count; i++) growGroup(edgeAt(i32(sorted.at(i))));
}

/** The contacts, and after them the joints. */
function edgeAt(index: i32): Edge {
  return index < awakeContacts.length ? awakeContactEdges.at(index) : awakeJoints.at(index - awakeContacts.length);
}

/** Sets the thresholds, lists the edges that are over theirs, and returns their number. */
function listSeeds(keys: Values<u64>): i32 {
  let count = 0;
  let contacts: f32 = 0;
  let joints: f32 = 0;
  for (let i = 0; i < awakeContacts.length; i++) {
    const entry = awakeContacts.at(i);
    if (!entry.error || !entry.pointCount) continue;
    if (entry.error != UNKNOWN_ERROR) contacts += 1 / CROWD;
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

  let seeds = 0;
  for (let i = 0; i < count; i++) {
    const edge = edgeAt(i32(keys.at(i)));
    if (errorOf(edge) > thresholdOf(edge, 0) || isInStack(edge)) keys.set(seeds++, keys.at(i));
  }
  return seeds;
}

/** Sorts the worst first. It keeps the upper half of the error's bits, which spares the sort two passes. */
function keyOf(error: f32, index: i32): u64 {
  return (u64(~reinterpret<u32>(error) >> 16) << 32) | u64(index);
}

/** A crowd excuses less of an overlap between unlike masses, since that one will only grow. `heaviest` presses on it too. */
function thresholdOf(edge: Edge, heaviest: f32): f32 {
  const threshold = directGroups.thresholdFor(edge.isJoint, 1);
  if (edge.isJoint) return threshold;
  const a = edge.bodyA.isDynamic ? edge.bodyA.mass : edge.bodyB.mass;
  const b = edge.bodyB.isDynamic ? edge.bodyB.mass : a;
  return 1 + (threshold - 1) * likeness(minf(a, b), maxf(maxf(a, b), heaviest));
}

/** No crowd excuses the error of a stack, which topples at two or three tolerances. */
function isInStack(edge: Edge): bool {
  return !edge.isJoint && edge.relativeSpeed < blowSpeed() && isStacked(edge.bodyA) && isStacked(edge.bodyB);
}

/** Whether it lies flat on one thing, or between two. */
function isStacked(body: Body): bool {
  if (!body.isAwakeDynamic) return true;
  const faces = bearingContacts(body, 3);
  return !body.jointCount && faces > 0 && faces <= 2 && faces == bearingContacts(body, 1);
}

/** How many of its contacts may bear a load, with at least so many points. */
function bearingContacts(body: Body, leastPoints: i32): i32 {
  let count = 0;
  for (let i = body.jointCount; i < body.edges.length; i++) {
    const entry = awakeContactOf(contactOf(body.edges.at(i))!);
    if (i32(entry.pointCount) < leastPoints) continue;
    if (entry.error == UNKNOWN_ERROR || !isZero(entry.manifold!.forces)) count++;
  }
  return count;
}

function isSolved(edge: Edge): bool {
  const contact = contactOf(edge);
  return contact ? awakeContactOf(contact).pointCount != 0 : jointOf(edge)!.acts || jointOf(edge)!.carriesRow;
}

function errorOf(edge: Edge): f32 {
  const contact = contactOf(edge);
  return contact ? awakeContactOf(contact).error : jointOf(edge)!.error;
}

/** A system holds masses, not their inverses, so a body with an infinite part is left to iteration. */
function isUngrouped(body: Body): bool {
  return body.isAwakeDynamic && !body.infiniteParts && directGroups.ofBody.at(body.awakeIndex) == UNGROUPED;
}

function growGroup(seed: Edge): void {
  const groups = directGroups;
  const a = seed.bodyA;
  const b = seed.bodyB;
  if (isUngrouped(a) != a.isAwakeDynamic || isUngrouped(b) != b.isAwakeDynamic) return;
  if (!a.isAwakeDynamic && !b.isAwakeDynamic) return;
  // In a crowd of new edges, the rest wait for their evidence.
  if (errorOf(seed) == UNKNOWN_ERROR && f32(groups.bodyCount) >= 2 * CROWD && !isInStack(seed)) return;

  const start = groups.bodyCount;
  groups.heaviest.set(groups.count, 0);
  let worst = minf(errorOf(seed), HUGE);
  while (worst > LEAST_ERROR) worst = tryRound(seed, worst);
  if (groups.bodyCount > start) groups.starts.set(++groups.count, groups.bodyCount);
}

/**
 * Returns the worst error that is then left round the growing group. A round that does not fit is undone, and gives 0.
 * Part of it would gain little, since the load would go round it.
 */
function tryRound(seed: Edge, worst: f32): f32 {
  const groups = directGroups;
  const bodyCount = groups.bodyCount;
  const loopCount = groups.loopCount;
  const mayAddLoops = worst > loopThresholdOf(seed);
  const mostLoops = mayAddLoops ? MOST_LOOPS : loopCount;
  const first = seed.bodyA.isAwakeDynamic ? seed.bodyA : seed.bodyB;
  if (isUngrouped(first)) join(first);
  const left = spread(seed, maxf(worst, 1) * LEAST_ERROR, mostLoops);
  if (groups.loopCount <= mostLoops) return left;
  if (mayAddLoops) groups.isOverBudget = true;
  while (groups.bodyCount > bodyCount)
    groups.ofBody.set(groups.bodies.at(--groups.bodyCount).awakeIndex, mayAddLoops ? PASSED_OVER : UNGROUPED);
  groups.loopCount = loopCount;
  return 0;
}

/**
 * The error that is worth loops to the growing group. It falls to nothing as a load comes to rest: the border of the
 * group would otherwise come and go, and shake the heap that it runs through.
 */
function loopThresholdOf(seed: Edge): f32 {
  const threshold = thresholdOf(seed, directGroups.heaviest.at(directGroups.count));
  if (seed.isJoint || errorOf(seed) <= threshold) return threshold;
  return threshold * minf(seed.relativeSpeed / world.lengthScale, 1);
}

/** Takes in the edges whose error is over `least`, and returns the worst error among the others. */
function spread(seed: Edge, least: f32, mostLoops: f32): f32 {
  const groups = directGroups;
  let worst: f32 = 0;
  for (let next = groups.starts.at(groups.count); next < groups.bodyCount; next++) {
    const body = groups.bodies.at(next);
    for (let i = 0; i < body.edges.length && groups.loopCount <= mostLoops; i++) {
      const edge = body.edges.at(i);
      const other = edge.other(body);
      if (!other.isAwakeDynamic || other.infiniteParts || !isSolved(edge)) continue;
      const group = groups.ofBody.at(other.awakeIndex);
      // What merely rests on a mechanism stays out of its group.
      if (group >= 0 || (seed.isJoint && !edge.isJoint && errorOf(edge) <= 1)) continue;
      if (errorOf(edge) <= least) worst = maxf(worst, errorOf(edge));
      else if (group == UNGROUPED) join(other);
      // What did not fit before does not fit now.
      else groups.loopCount = mostLoops + 1;
    }
  }
  return worst;
}

/** Each of its edges to the growing group but the first closes a loop. */
function join(body: Body): void {
  const groups = directGroups;
  let edges = 0;
  for (let i = 0; i < body.edges.length; i++) {
    const edge = body.edges.at(i);
    const other = edge.other(body);
    if (!other.isAwakeDynamic || groups.ofBody.at(other.awakeIndex) != groups.count) continue;
    if (isSolved(edge) && (edge.isJoint || errorOf(edge) > 0)) edges++;
  }
  groups.loopCount += maxf(f32(edges - 1), bearingContacts(body, 1) > 2 ? HEAPED_COST : 0);
  groups.heaviest.set(groups.count, maxf(groups.heaviest.at(groups.count), body.mass));
  groups.ofBody.set(body.awakeIndex, groups.count);
  groups.bodies.set(groups.bodyCount++, body);
}
