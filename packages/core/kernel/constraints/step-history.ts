// What the solver remembers of the length of a substep, which may change from one step to the next.
import { stateRoot } from "../base/language";
import { maxf } from "../base/math/scalar";

/** The share of a hard row's error that one substep removes. */
export const BAUMGARTE: f32 = 0.25;

/** A long substep is forgotten over this many of its own length. By then, what it left has been corrected. */
const MEMORY: f32 = 16;

/**
 * A short step that follows a long one inherits its errors. Removing them as fast as it could would take violent
 * impulses, and the next long step would start from those as if they were steady loads. So stiffness and rates of
 * correction follow the longest recent substep, and a short one changes the stored forces only in proportion.
 */
@record
export class StepHistory {
  /** The longest recent substep (s), which is just the substep while `dt` is steady. */
  h!: f32;
  /** The share of a hard row's error that is removed in a second. */
  correctionRate!: f32;
  /** A constraint stores its last impulse over `h`, plus this share of the force that it had stored before. */
  keptShare!: f32;

  /** The substep counts as no shorter than `nominal`. */
  follow(substep: f32, nominal: f32, dt: f32): void {
    this.h = maxf(maxf(substep, nominal), this.h - dt / MEMORY);
    this.correctionRate = BAUMGARTE / this.h;
    this.keptShare = 1 - substep / this.h;
  }
}

export const stepHistory: StepHistory = stateRoot<StepHistory>();
