// Coulomb's law for some rows of a direct system: their impulses lie within a ball, and on its surface oppose the slip.
import { maxOf } from "../../base/math/scalar";
import { Records } from "../../base/memory/arrays";
import { DirectRow } from "./row";
import { fallSpeed } from "./stiffness";

/** Of a `fallSpeed`. At this smoothing, a body breaks away about as fast as the force that friction lacks would move it. */
const SMOOTHING: f64 = 0.25;

/**
 * As `DirectRow.project`, for `count` rows together. The ball's radius is `force` times `arm`, which is 1 for sliding
 * and the lever (m) for turning. Returns the error as a speed, for a miss that counts against `mass`.
 */
export function projectFriction(rows: Records<DirectRow>, count: i32, force: f64, arm: f64, mass: f64): f64 {
  const first = rows.at(0);
  const limit = force * arm;
  if (limit == 0) return release(rows, count) * (arm ? 1 / (arm * mass) : 0);
  // The second term keeps the penalty under D, even where bodies are crushed.
  const smoothing = (fallSpeed() * SMOOTHING) / arm + limit * first.compliance;
  // Where it has been slipping, it is judged as if stuck. Otherwise it would stick under a load that it has yet to bear.
  const penalty = first.isActive && first.penalty > 0 ? first.penalty : maxOf(first.penalty, limit / smoothing);
  let squares: f64 = 0;
  for (let k = 0; k < count; k++) {
    const row = rows.at(k);
    row.impulse -= penalty * row.solvedRate;
    squares += row.impulse * row.impulse;
  }
  const size = maxOf(sqrt<f64>(squares), limit);
  const share = limit / size;
  const slipPerImpulse = (share - 1) / penalty;
  const nextPenalty = limit / (smoothing - size * slipPerImpulse);
  let misses: f64 = 0;
  let slips: f64 = 0;
  for (let k = 0; k < count; k++) {
    const row = rows.at(k);
    row.rate = row.impulse * slipPerImpulse;
    row.impulse *= share;
    row.nextPenalty = nextPenalty;
    misses += (row.applied - row.impulse) * (row.applied - row.impulse);
    slips += row.solvedRate * row.solvedRate;
  }
  first.isActive = share == 1;
  return sqrt<f64>(misses) / (arm * mass) + (first.isActive ? sqrt<f64>(slips) * arm : 0);
}

/** Returns the impulse that they gave, and should not have. */
function release(rows: Records<DirectRow>, count: i32): f64 {
  let misses: f64 = 0;
  for (let k = 0; k < count; k++) {
    const row = rows.at(k);
    misses += row.applied * row.applied;
    row.impulse = row.nextPenalty = 0;
    row.rate = row.solvedRate;
    row.isActive = false;
  }
  return sqrt<f64>(misses);
}
