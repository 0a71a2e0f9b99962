// Solves all the points of four manifolds at once. With K = J·M⁻¹·Jᵀ and compliance γ, the rates are
//
//   w = w₀ + (K + γ)·Δλ,    and each point has w = 0, or λ = 0 and w ≥ 0, or λ = its bound and w ≤ 0.
//
// It is an active-set method: a Newton step on the free points, cut short where the first of them reaches a bound.
import { at, sizeOf } from "../../base/language";
import { F4, Mask, abs4, both, clamp4, either, isAtMost, isLess, min4, pick } from "../../base/math/lanes";
import { reciprocalOrZero4, splat, unless, where, zero4 } from "../../base/math/lanes";
import { Records, Values } from "../../base/memory/arrays";
import { stackAlloc } from "../../base/memory/stack";
import { MAX_POINTS } from "../../geometry/manifolds/patch";
import { ContactBatch } from "./batch";

/** Four points hold three degrees of freedom, so K is singular. Each other point adds this share to a diagonal. */
const REGULARIZATION: f32 = 3e-5;

/** Each round may take one point out, and one must stay. */
const MAX_ROUNDS: i32 = MAX_POINTS;

@record
export class BlockPoint {
  impulse!: F4;
  rate!: F4;
  compliance!: F4;
  maxImpulse!: F4;
  /** Its row of K + γ, and of the L·D·Lᵀ of the free points' part of that. */
  @fixed(MAX_POINTS) response!: Values<F4>;
  @fixed(MAX_POINTS) factor!: Values<F4>;
  /** 0 where it is not free. */
  inversePivot!: F4;
  step!: F4;
  /** Where the last step ran into its bound. */
  isBlocked!: Mask;

  set(impulse: F4, rate: F4, compliance: F4, maxImpulse: F4): void {
    this.impulse = impulse;
    this.rate = rate;
    this.compliance = compliance;
    this.maxImpulse = maxImpulse;
    this.isBlocked = zero4();
  }

  get isFree(): Mask {
    const mayRise = either(isLess(zero4(), this.impulse), isAtMost(this.rate, zero4()));
    const mayFall = either(isLess(this.impulse, this.maxImpulse), isLess(zero4(), this.rate));
    return unless(this.isBlocked, both(both(mayRise, mayFall), isLess(zero4(), this.maxImpulse)));
  }

  /** The share of its step that keeps it within its bounds, or more than 1. */
  get room(): F4 {
    const distance = pick(isLess(this.step, zero4()), this.impulse, this.maxImpulse - this.impulse);
    return pick(isLess(distance, abs4(this.step)), distance / abs4(this.step), splat(2));
  }
}

@record
export class NormalBlock {
  @fixed(MAX_POINTS) points!: Records<BlockPoint>;

  /** Call after setting each of the batch's points. */
  solve(batch: ContactBatch): void {
    const count: i32 = batch.pointCount;
    for (let i = 0; i < count; i++) {
      const row = batch.rows.at(i);
      for (let j = 0; j <= i; j++) {
        const other = batch.rows.at(j);
        const response = batch.linearResponse + row.armA.dot(other.spinA) + row.armB.dot(other.spinB);
        this.points.at(j).response.set(i, response);
        this.points.at(i).response.set(j, i == j ? response + this.points.at(i).compliance : response);
      }
    }
    this.refine(count);
  }

  /** After `solve`, this takes out the error that `REGULARIZATION` has left. */
  refine(count: i32): void {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.findStep(count);
      if (!this.takeStep(count)) break;
    }
  }

  private findStep(count: i32): void {
    for (let i = 0; i < count; i++) {
      const point = this.points.at(i);
      let pivot = point.response.at(i) * splat(1 + REGULARIZATION * f32(count - 1));
      let step = -point.rate;
      for (let j = 0; j < i; j++) {
        const earlier = this.points.at(j);
        let entry = point.response.at(j);
        for (let k = 0; k < j; k++) entry -= point.factor.at(k) * earlier.factor.at(k) * this.points.at(k).inversePivot;
        point.factor.set(j, entry);
        pivot -= entry * (entry * earlier.inversePivot);
        step -= entry * earlier.step;
      }
      point.inversePivot = where(point.isFree, reciprocalOrZero4(pivot));
      point.step = step * point.inversePivot;
    }
    for (let i = count - 1; i > 0; i--) {
      const point = this.points.at(i);
      for (let j = 0; j < i; j++)
        this.points.at(j).step -= point.factor.at(j) * this.points.at(j).inversePivot * point.step;
    }
  }

  /** Returns whether the step was cut short, or has set another point free. */
  private takeStep(count: i32): bool {
    let share = splat(1);
    for (let i = 0; i < count; i++) share = min4(share, this.points.at(i).room);
    let goesOn = isLess(share, splat(1));
    for (let i = 0; i < count; i++) {
      const point = this.points.at(i);
      point.isBlocked = either(point.isBlocked, isAtMost(point.room, share));
      point.impulse = clamp4(point.impulse + point.step * share, zero4(), point.maxImpulse);
      for (let j = 0; j < count; j++) point.rate += point.response.at(j) * this.points.at(j).step * share;
      goesOn = either(goesOn, both(point.isFree, f32x4.eq(point.inversePivot, zero4())));
    }
    return v128.any_true(goesOn);
  }
}

export function stackNormalBlock(): NormalBlock {
  return at<NormalBlock>(stackAlloc(sizeOf<NormalBlock>()));
}
