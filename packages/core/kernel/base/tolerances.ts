// The engine's distances and speeds. Each is given for objects about a metre across, and scales with the world.
import { maxf, minf } from "./math/scalar";
import { length } from "./math/vec3";
import { world } from "./world";

/** Gaps and overlaps under this (m) are noise. */
export function slop(): f32 {
  return world.lengthScale * 0.005;
}

/**
 * The slop for a shape of this size (m), as `sizeOfShape` gives it. Below a ball half a metre across, it shrinks in
 * proportion, as far as 10 µm, which is what positions round to 100 m from the origin.
 */
export function slopFor(size: f32): f32 {
  return minf(maxf(size * 0.02, slop() * 0.002), slop());
}

/** Shapes this close (m) are touching. */
export function touchDistance(): f32 {
  return world.lengthScale * 0.0001;
}

/** The same for a pair with its own slop. */
export function touchDistanceFor(pairSlop: f32): f32 {
  return pairSlop * 0.02;
}

/** Shapes at rest that are this close (m) get contact points, so that the solver sees them coming. */
export function speculativeDistance(): f32 {
  return world.lengthScale * 0.02;
}

/**
 * The same for a pair with its own slop, whose faster body is to move by `travel` (m). However small they are, one may
 * be stopped within the step while the other goes on, and falls by up to g·dt² more.
 */
export function speculativeDistanceFor(pairSlop: f32, travel: f32): f32 {
  const overrun = travel + length(world.gravity) * world.dt * world.dt;
  return minf(maxf(pairSlop * 4, overrun), speculativeDistance());
}

/**
 * How far contacts look ahead of a moving shape with this inner radius (m). Much farther, and they would find things
 * that it will pass by, so from there CCD takes over. A thin shape still sees as far as a large one does at rest.
 */
export function lookAheadLimit(radius: f32): f32 {
  return maxf(radius, speculativeDistance());
}

/** Overlaps are undone no faster than this (m/s). */
export function maxPushOutSpeed(): f32 {
  return world.lengthScale * 3;
}

/** m/s. It only keeps the numbers finite; nothing sensible reaches it. */
export function maxSpeed(): f32 {
  return max<f32>(world.lengthScale, 1) * 1000;
}

/** Things fall their own size in a time that grows as its root, so a large world is a small one in slow motion. */
export function slowness(): f32 {
  return sqrt<f32>(max<f32>(world.lengthScale, 1));
}

/** A longer step (s) gets more substeps in proportion, since what rests on a contact sinks as a substep's square. */
export function longestStep(): f32 {
  return slowness() / 15;
}

/** A body is still while none of its points moves faster than this (m/s). */
export function sleepSpeed(): f32 {
  return (world.lengthScale * 0.05) / slowness();
}

/** An island falls asleep once all of it has been still for this long (s), times `slowness`. */
export const TIME_TO_SLEEP: f32 = 0.5;

/** The most that a body turns in one substep (rad). */
export const MAX_SUBSTEP_TURN: f32 = 0.7853982;

/** Where axes are locked: the least share of the bodies' freedom that must lie along a constraint, for it to act. */
export const LEAST_RESPONSE: f32 = 1e-4;

/** A contact that changes a speed by more than this in one pass (m/s) has taken a blow. A box then drifts under 1 mm. */
export function blowSpeed(): f32 {
  return sleepSpeed() * 4;
}

/** The error that is left to iteration (m). It is never 0, so that it can divide. */
export function solverTolerance(): f32 {
  return world.lengthScale * maxf(world.solverTolerance, 1e-9);
}
