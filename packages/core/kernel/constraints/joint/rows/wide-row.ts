// One row of four joints. Locks, limits and drives all come down to one law. With rate v, impulse λ and compliance γ:
//
//   low ≤ v + γλ ≤ high,    λ = 0 unless a bound is reached,    |λ| ≤ maxImpulse
//
// For a spring of stiffness k and damping c, taken at the end of a substep h, γ = 1/(h(c + hk)) and a coordinate that
// is off by e is sent back at (k·e + c·speed)/(c + hk).
import { F4, Mask, abs4, both, clamp4, either, isLess, max4, min4, pick } from "../../../base/math/lanes";
import { reciprocalOrZero4, splat, unless, where, zero4 } from "../../../base/math/lanes";
import { V3, transpose, zeroV3 } from "../../../base/math/wide";
import { Values } from "../../../base/memory/arrays";
import { solver } from "../../solver";
import { BAUMGARTE, stepHistory } from "../../step-history";
import { LINEAR_ROWS, Row, RowType, has } from "./row";

/** A bound on a rate that is never reached, yet leaves products finite. */
const UNBOUNDED: f32 = 1e15;

/** The number of a bit. Two shifts spread it over its lane, which is quicker than making a constant to test it with. */
enum Trait {
  Present = 28,
  Acceleration,
  Equality,
  Hard,
}

function traitWhere(mask: Mask, trait: Trait): v128 {
  return where(mask, i32x4.splat(1 << trait));
}

@record
export class WideRow {
  /** In world space: the direction of the force at B's anchor, or of the torque. */
  axis!: V3;
  /** What a unit impulse does to B's angular velocity relative to A, once the locks have answered it. */
  angularResponse!: V3;
  /** 1/(r + γ), where r is the response along the axis; 0 in a lane without this row. */
  mass!: F4;
  compliance!: F4;
  low!: F4;
  high!: F4;
  maxImpulse!: F4;
  /** Of the present substep. */
  impulse!: F4;

  /** What a lock has added so far in a pass. */
  change!: F4;

  /** Each bound less the coordinate. */
  toLower!: F4;
  toUpper!: F4;
  lower!: F4;
  upper!: F4;
  /** 1/s */
  correctionRate!: F4;
  speed!: F4;
  private traits!: v128;
  type!: RowType;

  // The rest is seldom read, and lies last so that its cache lines are left alone.
  /** A spring's γ, which `compliance` may exceed. In acceleration mode it is `perGain` times r. */
  springCompliance!: F4;
  private perGain!: F4;
  restitution!: F4;
  bounceThreshold!: F4;
  /** As `angularResponse`. Only for a batch that is not pinned. */
  linearResponse!: V3;
  /** The joints' own rows. */
  @fixed(4) sources!: Values<Row>;

  private lanesThatAre(trait: Trait): Mask {
    return i32x4.shr_s(i32x4.shl(this.traits, 31 - trait), 31);
  }

  get isHard(): Mask {
    return i32x4.shr_s(this.traits, Trait.Hard);
  }

  get isEquality(): Mask {
    return this.lanesThatAre(Trait.Equality);
  }

  get isLinear(): bool {
    return has(LINEAR_ROWS, this.type);
  }

  /** The others, locks and drives, have one bound in every lane, which spares most of the work on bounds. */
  private get isLimit(): bool {
    return this.type >= RowType.LimitX;
  }

  load(type: RowType, a: Row, b: Row, c: Row, d: Row): void {
    const h = splat(solver.h);
    const bounds = transpose(a.register(0), b.register(0), c.register(0), d.register(0));
    const spring = transpose(a.register(1), b.register(1), c.register(1), d.register(1));
    const state = transpose(a.register(2), b.register(2), c.register(2), d.register(2));
    const perGain = reciprocalOrZero4(spring.y + h * spring.x);
    this.type = type;
    this.sources.set(0, a);
    this.sources.set(1, b);
    this.sources.set(2, c);
    this.sources.set(3, d);
    this.lower = bounds.x;
    this.upper = bounds.y;
    this.speed = bounds.z * spring.y * perGain;
    this.maxImpulse = bounds.w * h;
    this.traits = either(
      either(traitWhere(isLess(zero4(), bounds.w), Trait.Present), traitWhere(f32x4.eq(perGain, zero4()), Trait.Hard)),
      either(
        traitWhere(isLess(zero4(), state.y), Trait.Equality),
        traitWhere(isLess(zero4(), state.z), Trait.Acceleration),
      ),
    );
    this.correctionRate = pick(this.isHard, splat(stepHistory.correctionRate), spring.x * perGain);
    this.perGain = perGain * splat(solver.inverseH);
    this.restitution = spring.z;
    this.bounceThreshold = spring.w;
    this.impulse = state.x * h;
    this.mass = zero4();
    this.axis = zeroV3();
  }

  /** Before the bodies move. A limit that is not yet reached allows just the rate that reaches it. */
  setBounds(): void {
    if (!this.isLimit)
      return this.aimAt(clamp4(this.toLower * this.correctionRate + this.speed, splat(-UNBOUNDED), splat(UNBOUNDED)));
    const reach = splat(solver.inverseH);
    const toLower = this.toLower;
    const toUpper = this.toUpper;
    const isEquality = this.isEquality;
    const correctionRate = this.correctionRate;
    const speed = this.speed;
    const under = either(isEquality, isLess(zero4(), toLower));
    const over = either(isEquality, isLess(toUpper, zero4()));
    this.low = max4(toLower * pick(under, correctionRate, reach) + speed, splat(-UNBOUNDED));
    this.high = min4(toUpper * pick(over, correctionRate, reach) + speed, splat(UNBOUNDED));
  }

  /**
   * After the bodies have moved, a hard row takes back the rate that corrected its error. A limit that has not pushed
   * stays out of it, so that what meets it later does so at full speed. A spring keeps its aim.
   */
  setRelaxBounds(): void {
    if (!this.isLimit) return this.aimAt(unless(this.isHard, this.low));
    const reach = splat(solver.inverseH);
    const under = either(this.isEquality, isLess(zero4(), this.toLower));
    const over = either(this.isEquality, isLess(this.toUpper, zero4()));
    const low = pick(isLess(zero4(), this.impulse), this.toLower * reach, splat(-UNBOUNDED));
    const high = pick(isLess(this.impulse, zero4()), this.toUpper * reach, splat(UNBOUNDED));
    const isHard = this.isHard;
    this.low = pick(isHard, unless(under, low), this.low);
    this.high = pick(isHard, unless(over, high), this.high);
  }

  private aimAt(rate: F4): void {
    this.low = rate;
    this.high = rate;
  }

  /** Where a limit has just stopped an approach at the rate `arrival`, sends it back. */
  setBounceBounds(arrival: F4): void {
    const rebound = -this.restitution * arrival;
    const bounces = unless(this.isEquality, isLess(zero4(), this.restitution));
    const offLower = both(isLess(zero4(), this.impulse), isLess(arrival, -this.bounceThreshold));
    const offUpper = both(isLess(this.impulse, zero4()), isLess(this.bounceThreshold, arrival));
    this.low = pick(both(bounces, offLower), min4(rebound, this.high), this.low);
    this.high = pick(both(bounces, offUpper), max4(rebound, this.low), this.high);
  }

  /**
   * Meets the law at the present rate, and returns the impulse that this adds. Hard rows do not give while relaxing.
   * The next row waits for the result, so as little as can be lies between `rate` and that.
   */
  solve(rate: F4, relaxing: bool): F4 {
    const old = this.impulse;
    const mass = this.mass;
    const most = this.maxImpulse;
    const give = (relaxing ? unless(this.isHard, this.compliance) : this.compliance) * old;
    const push = mass * (this.low - give - rate);
    const wanted = this.isLimit ? clamp4(-old, push, mass * (this.high - give - rate)) : push;
    const impulse = clamp4(old + wanted, -most, most);
    this.impulse = impulse;
    return impulse - old;
  }

  /**
   * How far it is out, or would be if it were iterated under its present load (m or rad). Limits and stiff drives
   * that oppose each other also wind each other up, and the motion lost in unwinding is λ·r·h/2.
   */
  get error(): F4 {
    const sag = (this.compliance - this.springCompliance) * reciprocalOrZero4(this.correctionRate);
    const response = reciprocalOrZero4(this.mass) - this.compliance;
    const windUp = unless(both(this.isEquality, this.isHard), splat(solver.h * 0.5) * response * response * this.mass);
    return where(isLess(zero4(), this.mass), max4(abs4(this.impulse) * max4(sag, windUp), this.violation));
  }

  /** How far a hard row is past its bounds (m or rad). */
  get violation(): F4 {
    return where(this.isHard, max4(max4(this.toLower, -this.toUpper), zero4()));
  }

  /** The lanes of a drive that aims at a rate alone, and has force enough to make a tenth of it. */
  get isRunning(): Mask {
    const slip = abs4(this.compliance * this.impulse);
    const keepsUp = both(isLess(slip, abs4(this.speed) * splat(0.9)), isLess(abs4(this.impulse), this.maxImpulse));
    return both(f32x4.eq(this.correctionRate, zero4()), keepsUp);
  }

  /** `response` is r. `hardCompliance` is the γ of the lanes that are not springs. `impulseDecay` is the batch's. */
  computeEffectiveMass(response: F4, hardCompliance: F4, impulseDecay: F4): void {
    const spring = this.perGain * pick(this.lanesThatAre(Trait.Acceleration), response, splat(1));
    // In proportion to the share of its error that a substep removes, so that no spring is stiffer than a lock.
    const least = response * impulseDecay * this.correctionRate * splat(solver.h / BAUMGARTE);
    const compliance = pick(this.isHard, hardCompliance + least, max4(spring, least));
    this.mass = where(
      both(this.lanesThatAre(Trait.Present), isLess(zero4(), response)),
      reciprocalOrZero4(response + compliance),
    );
    this.compliance = compliance;
    this.springCompliance = spring;
  }
}
