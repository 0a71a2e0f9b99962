// Keeps constraints from running away with a body. Once it turns far in one substep, their rows no longer describe its
// motion, and each correction overshoots the last until the numbers overflow.
import { temporary } from "../language";
import { F4, abs4, isLess, splat } from "../math/lanes";
import { isZero, limitLength, xOf } from "../math/vec3";
import { runtime } from "../runtime";
import { MAX_SUBSTEP_TURN, maxSpeed } from "../tolerances";
import { SolverBody } from "./solver-body";

/** Constraints may move a body at this many times its top speed and spin. */
export const MOST_EXCESS: f32 = 2;

/** If they leave it at this many times, the impulses that its joints have gathered are nonsense. */
export const RUNAWAY_EXCESS: f32 = 8;

@value
export class Bridle {
  speed!: F4;
  spin!: F4;

  /** Along or about any world axis, which is quick to tell. */
  isOutrunBy(state: SolverBody): bool {
    return v128.any_true(v128.or(isLess(this.speed, abs4(state.linear)), isLess(this.spin, abs4(state.angular))));
  }

  /** It leaves alone what constraints cannot move. */
  restrain(state: SolverBody): void {
    if (!isZero(state.inverseMass)) state.linear = limitLength(state.linear, xOf(this.speed));
    if (!isZero(state.inverseInertiaDiagonal)) state.angular = limitLength(state.angular, xOf(this.spin));
  }
}

export function bridleAt(excess: f32): Bridle {
  const bridle = temporary<Bridle>();
  bridle.speed = splat(excess * maxSpeed());
  bridle.spin = splat(excess * MAX_SUBSTEP_TURN * runtime.solver.inverseH);
  return bridle;
}
