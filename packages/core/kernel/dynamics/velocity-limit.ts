// The one limit on a dynamic body's velocity. Once a body turns far in one substep, its constraints' rows no longer
// describe its motion, and each correction would overshoot the last until the numbers overflowed.
import { transientRoot } from "../base/language";
import { F4, either, isLess, splat } from "../base/math/lanes";
import { isZero, length, lengthSquared, limitLength, xyzOf } from "../base/math/vec3";
import { MAX_SUBSTEP_TURN, maxSpeed } from "../base/tolerances";
import { world } from "../base/world";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";
import { Body } from "../model/body";

@record
export class VelocityLimit {
  /** m/s and rad/s */
  private speed!: f32;
  private spin!: f32;
  /** A third of their squares. A vector is within its limit if no component's square is over that. */
  private safeSpeed!: F4;
  private safeSpin!: F4;

  /** Once the length of the substeps is known. */
  prepare(): void {
    this.speed = maxSpeed();
    this.spin = MAX_SUBSTEP_TURN * solver.inverseH;
    this.safeSpeed = splat((this.speed * this.speed) / 3);
    this.safeSpin = splat((this.spin * this.spin) / 3);
  }

  /** A quick test, which nearly every body fails. */
  mayBind(state: SolverBody): bool {
    const mayBeFast = isLess(this.safeSpeed, state.linear * state.linear);
    return v128.any_true(either(mayBeFast, isLess(this.safeSpin, state.angular * state.angular)));
  }

  /** It leaves alone what constraints cannot move. */
  apply(state: SolverBody): void {
    if (lengthSquared(state.linear) > this.speed * this.speed && !isZero(xyzOf(state.inverseMass))) {
      state.linear = limitLength(state.linear, this.speed);
    }
    if (lengthSquared(state.angular) > this.spin * this.spin && !isZero(state.inverseInertiaDiagonal)) {
      state.angular = limitLength(state.angular, this.spin);
    }
  }
}

export const velocityLimit: VelocityLimit = transientRoot<VelocityLimit>();

/** Whether contacts and joints have just thrown it to the top speed. Forces, gravity and setters do not count. */
export function runsAway(body: Body, state: SolverBody): bool {
  // What has been slowed to the top speed may be a rounding under it.
  const top = maxSpeed() * 0.999;
  if (lengthSquared(state.linear) < top * top || !body.isDynamic) return false;
  const pushed = length(xyzOf(state.linearKick)) * world.dt * solver.inverseH;
  return length(body.linearVelocity) + pushed < top * 0.99;
}
