// Chooses what to solve directly. The evidence is each edge's error. The shape of the graph sets the price, and
// decides whether a crowd may excuse that error (see `seeds.ts`).
//
// An edge whose error is over its threshold starts a group, worst first. The group spreads over the edges that have a
// fair share of that error, and goes on so, round by round, until what it leaves to iteration has no error to speak of.
// A round may add loops only while that error is worth them.
import { addressOf } from "../../base/language";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { length } from "../../base/math/vec3";
import { scratchValues } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { sleepSpeed } from "../../base/tolerances";
import { world } from "../../base/world";
import { Body } from "../../model/body";
import { Edge, UNKNOWN_ERROR } from "../../model/edge";
import { awakeBodies, awakeContacts, awakeJoints } from "../../model/model";
import { directGroups } from "../direct-groups";
import { LEAST_ERROR } from "./evidence";
import { CROWD, edgeAt, errorOf, excessRatioAt, isSolved, listSeeds, thresholdOf } from "./seeds";
import { facesAt, isHeaped, isInStack, isInWall } from "./support";

/** The most loops in all groups. Each fills the matrix in. A tree takes a few times what iterating would, and is free. */
const MOST_LOOPS: f32 = 384;

/** In loops: the least that a body in a heap costs, or a tree could run through all of the heap. */
const HEAPED_COST: f32 = 0.25;

/**
 * A contact between tumbling bodies needs an error of n², where n grows by one for so many bodies in worse groups, or
 * in its own. A rock slide then has under half as many direct bodies, and a slab still rests on marbles.
 */
const EARLIER_BODIES: f32 = 4;
const OWN_BODIES: f32 = 40;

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
  if (isTumbling(seed)) return;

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
 * The error that is worth loops to the growing group. It falls to nothing as a heavy load comes to rest: the border of the
 * group would otherwise come and go, and shake the heap that it runs through.
 */
function loopThresholdOf(seed: Edge): f32 {
  const heaviest = directGroups.heaviest.at(directGroups.count);
  const threshold = thresholdOf(seed, heaviest);
  if (seed.isJoint || errorOf(seed) <= threshold) return threshold;
  const ratio = excessRatioAt(seed, heaviest);
  return threshold * minf(seed.relativeSpeed / world.lengthScale + 1 / (ratio * ratio), 1);
}

/**
 * Whether its bodies turn and move past each other, with too little error to be worth more direct bodies. In a rock
 * slide each large stone crushes small ones for a moment. A body that lies still under a load is never excused.
 */
function isTumbling(edge: Edge): bool {
  if (edge.isJoint) return false;
  const motion = minf(edge.relativeSpeed, minf(rimSpeedOf(edge.bodyA), rimSpeedOf(edge.bodyB))) / sleepSpeed();
  const earlier = directGroups.starts.at(directGroups.count);
  const size = f32(earlier) / EARLIER_BODIES + f32(directGroups.bodyCount - earlier) / OWN_BODIES;
  return errorOf(edge) < size * size * minf(motion - 1, 1);
}

function rimSpeedOf(body: Body): f32 {
  return body.isDynamic ? length(body.angularVelocity) * body.outerRadius : HUGE;
}

/** Takes in the edges whose error is over `least`, and returns the worst error among the others. */
function spread(seed: Edge, least: f32, mostLoops: f32): f32 {
  const groups = directGroups;
  // A few things that lie flat within a heap pass for a wall, but their error is no reason to take in the heap.
  const keepsToFaces = isInWall(seed) && errorOf(seed) * excessRatioAt(seed, 0) <= groups.thresholdFor(false, 1);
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
      if (isTumbling(edge) || (keepsToFaces && !facesAt(edge))) continue;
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
  groups.loopCount += maxf(f32(edges - 1), isHeaped(body) ? HEAPED_COST : 0);
  groups.heaviest.set(groups.count, maxf(groups.heaviest.at(groups.count), body.mass));
  groups.ofBody.set(body.awakeIndex, groups.count);
  groups.bodies.set(groups.bodyCount++, body);
}
