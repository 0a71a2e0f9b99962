// Keeps colliders' poses and loose bounds in step with their bodies.
import { HUGE, maxf, minf } from "../base/math/scalar";
import { length, lengthSquared, limitLength, scale, wOf, xyzOf } from "../base/math/vec3";
import { lookAheadLimit, slopFor, speculativeDistanceFor } from "../base/tolerances";
import { world } from "../base/world";
import { shapeAabb, sizeOfShape } from "../geometry/shapes/properties";
import { Body } from "../model/body";
import { Collider } from "../model/collider";
import { filtering } from "../model/pair";
import { broadPhase } from "./broad-phase";

/** Its speculative distance. A bounce can hand it any speed within the step. */
function marginOf(collider: Collider, travel: f32): f32 {
  return speculativeDistanceFor(collider.slop, collider.restitution > 0 ? HUGE : travel);
}

/** Puts a collider where its body is, forgetting its old bounds. */
export function placeCollider(collider: Collider): void {
  collider.pose = collider.body.pose.times(collider.localPose);
  collider.slop = slopFor(sizeOfShape(collider.shape));
  collider.bounds = shapeAabb(collider.shape, collider.pose).inflated(marginOf(collider, 0));
  broadPhase.update(collider);
}

/**
 * Moves a body's colliders with it, and gives new bounds to those whose old ones are too tight for the next step or
 * needlessly loose. Returns whether any got them, in which case `publishBounds` must follow. Safe in a parallel stage.
 * `neighbors` is about how many things the body is close to, if that is known.
 */
export function fitBounds(body: Body, neighbors: i32 = 32): bool {
  const reach = body.isDynamic ? lookAheadLimit(body.innerRadius) : world.lengthScale;
  // CCD cannot stop to ask the filter shader, so with one, the pairs along the whole path are made beforehand.
  const travel = limitLength(xyzOf(body.lookAhead), filtering.hasShader ? HUGE : reach);
  const sway = minf(wOf(body.lookAhead), reach);
  const room = minf(world.lengthScale * 0.05, body.innerRadius * 0.125);
  // Longer bounds last more steps and make more pairs, so they suit a body that has few neighbours. They do not suit
  // a fast one, since CCD sweeps them.
  const slowShare = maxf(f32(1) - lengthSquared(travel) / (reach * reach), 0);
  const steps = (slowShare * 5) / f32((neighbors + 1) * (neighbors + 1)) + 2;
  const tooLoose = (room + length(travel)) * (steps + 2);

  let changed = false;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    collider.pose = body.pose.times(collider.localPose);
    const margin = marginOf(collider, length(travel)) * 0.5 + sway + collider.skin;
    const needed = shapeAabb(collider.shape, collider.pose).inflated(margin).swept(travel);
    if (collider.bounds.contains(needed) && needed.inflated(tooLoose).contains(collider.bounds)) continue;
    collider.bounds = needed.inflated(room).swept(scale(travel, steps));
    collider.outgrewBounds = changed = true;
  }
  return changed;
}

export function publishBounds(body: Body): void {
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (collider.outgrewBounds) broadPhase.update(collider);
    collider.outgrewBounds = false;
  }
}
