// The D of a system's rows. It is in proportion to the mass of the whole system, so that no load within it is too great.
import { maxf } from "../../base/math/scalar";
import { world } from "../../base/world";
import { solver } from "../solver";

/** m/s² */
export const STANDARD_GRAVITY: f32 = 9.81;

/** What gravity adds to a speed in one substep (m/s). An impulse over this is the mass that would weigh as much. */
export function fallSpeed(): f64 {
  return f64(STANDARD_GRAVITY * world.lengthScale * solver.h);
}

/**
 * A lock's D over the system's mass. Under its weight it gives a micrometre, which lets redundant locks, such as those
 * of a flat loop of hinges, share a load and forgive each other's rounding.
 */
export const LOCK_HARDNESS: f32 = 1000;

/**
 * Of a lock's D: what contacts, friction and hard limits have, and the most that a drive or a spring has. So a stalled
 * drive hardly opens the locks that it presses on. At 1, rounding decides which of a face's points touch.
 */
export const SOFT_SHARE: f32 = 0.1;

/** The greatest impulse in sight makes a contact or a hard limit give no faster than this (length scales or rad a second). */
const STOP_RATE: f32 = 0.005;

@record
export class Stiffness {
  /** Of a lock (kg and kg·m²). */
  linear!: f32;
  angular!: f32;
  /** The D of contacts and hard limits, over a lock's. */
  stopFactor!: f32;

  ofLock(isLinear: bool): f32 {
    return isLinear ? this.linear : this.angular;
  }

  /** Makes contacts and hard limits stiff enough to stop this impulse. So a motor with no force limit stalls at them. */
  withstand(impulse: f32, isLinear: bool): void {
    const rate = STOP_RATE * (isLinear ? world.lengthScale : 1);
    this.stopFactor = maxf(this.stopFactor, impulse / (this.ofLock(isLinear) * rate));
  }
}
