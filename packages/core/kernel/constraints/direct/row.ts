// One row of a direct system. Contacts, locks, limits and drives all give an impulse by one law of the rate v:
//
//   λ(v) = clamp(max(D·(low − v), 0) + min(D·(high − v), 0), minImpulse, maxImpulse)
//
// It is the law that iteration meets, with the compliance γ = 1/D, but for a hard row D is far greater.
// In its place, the matrix holds a line λ + ρ·(z − v) through one of the law's points, (z, λ).
import { maxOf, minOf } from "../../base/math/scalar";
import { SpatialVector } from "../../base/math/spatial";
import { Records } from "../../base/memory/arrays";

/** The most give that a row makes up for (m/s or rad/s). Rows that contradict each other would wind up without end. */
const MAX_SHIFT: f64 = 0.005;

/** The share of its give that a hard row makes up for. What redundant rows press on each other then dies away. */
const HARD_SHIFT_SHARE: f64 = 0.9;

/** A row that lets go keeps a penalty for this share of its pull. At 0 or at 0.3, heaps take a few more steps. */
const RELEASE_SHARE: f64 = 0.05;

@record
export class DirectRow {
  /** D and γ */
  stiffness!: f64;
  compliance!: f64;
  low!: f64;
  high!: f64;
  minImpulse!: f64;
  maxImpulse!: f64;
  /** z and λ */
  rate!: f64;
  impulse!: f64;
  /** ρ, as it is in the matrix, and as it will be when that is next factored. */
  penalty!: f64;
  nextPenalty!: f64;
  /** v when the pass began, and in the last solution. */
  startRate!: f64;
  solvedRate!: f64;
  /** What the bodies have had from it in this substep, and what they had when the pass began. */
  applied!: f64;
  startImpulse!: f64;
  /** What it gave in the last pass that relaxed, which is free of what it takes to correct errors. */
  relaxedImpulse!: f64;
  /** The effective mass of its own bodies. */
  mass!: f64;
  /** One for each of its constraint's bodies. */
  jacobians!: Records<SpatialVector>;
  /** The part of its rate that comes from bodies outside the system. */
  offset!: f32;
  /** Whether it holds its rate, with an impulse that is at none of its bounds. */
  isActive!: bool;
  /** Whether it is a lock or a stop, whose rates serve to correct an error. */
  isHard!: bool;

  get result(): f32 {
    return f32(this.impulse);
  }

  setStiffness(stiffness: f32, mass: f32): void {
    this.stiffness = f64(stiffness);
    this.compliance = 1 / this.stiffness;
    this.mass = f64(mass);
  }

  setImpulses(least: f32, most: f32): void {
    this.minImpulse = f64(least);
    this.maxImpulse = f64(most);
  }

  /** With `isExact`, it gives only under a change of its relaxed impulse, and not under all of it. */
  setRates(low: f32, high: f32, isExact: bool): void {
    const give = isExact ? this.bound(this.relaxedImpulse) * this.compliance : 0;
    const shift = maxOf(-MAX_SHIFT, minOf(give, MAX_SHIFT)) * (this.isHard ? HARD_SHIFT_SHARE : 1);
    this.low = f64(low) + shift;
    this.high = f64(high) + shift;
    this.impulse = this.bound(this.impulse);
    if (this.isActive) this.rate = this.heldRate;
  }

  /** Before the first pass, from the last step's impulse. One that was at a bound is still there but for rounding. */
  guess(smoothing: f64): void {
    const isInside = abs<f64>(this.impulse) < this.maxImpulse * 0.99;
    this.isActive = isInside && (this.impulse != 0 || this.low == this.high);
    this.rate = this.isActive ? this.heldRate : this.solvedRate;
    this.choosePenalty(abs<f64>(this.impulse), smoothing);
  }

  lineAt(rate: f64): f64 {
    return this.impulse + this.penalty * (this.rate - rate);
  }

  /**
   * Moves its point to where the law is nearest to the last solution, and returns how far apart they were, as a rate.
   * A miss in the impulse counts against its own mass and the `borneMass`.
   */
  project(smoothing: f64, borneMass: f64): f64 {
    const rate = this.solvedRate;
    if (this.isLineExact) {
      this.impulse = this.applied;
      this.rate = this.heldRate;
      return 0;
    }
    const penalty = minOf(maxOf(this.penalty, this.mass), this.stiffness);
    const kept = this.impulse - this.impulse * penalty * this.compliance;
    const wanted = maxOf(kept + penalty * (this.low - rate), 0) + minOf(kept + penalty * (this.high - rate), 0);
    this.impulse = this.bound(wanted);
    this.isActive = this.impulse == wanted && (wanted != 0 || this.low == this.high) && this.maxImpulse > 0;
    this.rate = this.isActive ? this.heldRate : rate;
    const miss = abs<f64>(this.applied - this.impulse);
    this.choosePenalty(abs<f64>(this.impulse) + miss * RELEASE_SHARE, smoothing);
    return abs<f64>(this.rate - rate) + (miss ? miss / (this.mass + borneMass) : 0);
  }

  /**
   * The impulse over the slack, as an interior-point method would have it. The line then falls to no impulse before it
   * has carried the bodies past their target by more than the `smoothing`, so even a wrong guess cannot fling them.
   */
  private choosePenalty(impulse: f64, smoothing: f64): void {
    if (this.isActive && this.low == this.high) {
      this.nextPenalty = this.stiffness;
      return;
    }
    const slack = this.isActive ? 0 : minOf(abs<f64>(this.rate - this.low), abs<f64>(this.rate - this.high));
    this.nextPenalty = impulse ? minOf(impulse / (slack + smoothing), this.stiffness) : 0;
  }

  /** Whether its line was its law as far as the last solution, as a lock's always is. */
  private get isLineExact(): bool {
    const isHeld = this.isActive && this.low == this.high && this.penalty == this.stiffness;
    return isHeld && abs<f64>(this.applied) < this.maxImpulse;
  }

  private get heldRate(): f64 {
    return (this.impulse < 0 ? this.high : this.low) - this.impulse * this.compliance;
  }

  private bound(impulse: f64): f64 {
    return minOf(maxOf(impulse, this.minImpulse), this.maxImpulse);
  }
}
