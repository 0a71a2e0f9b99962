// Tethers between a body and whatever a cloth hangs it from, for the length of a step. Cloth lists them, and they are
// solved with the joints and contacts, so that all of those feel the load at once.
//
//   C = length − |pA − pB| ≥ 0
import { transientRoot } from "../base/language";
import { compose, rotate } from "../base/math/quat";
import { maxf, minf } from "../base/math/scalar";
import { Vec3, cross, dot, length, lengthSquared, normalize, scale, vec3, wOf, withW, xyzOf } from "../base/math/vec3";
import { Records } from "../base/memory/arrays";
import { LEAST_RESPONSE, maxPushOutSpeed } from "../base/tolerances";
import { Body } from "../model/body";
import { SOFTNESS } from "./coupling/row";
import { regions } from "./regions";
import { solver } from "./solver";
import { SolverBody, solverBodyOf } from "./solver-body";
import { stepHistory } from "./step-history";

/**
 * Turning moves an attached point at most this many times as readily as shifting does. No point within a solid comes close,
 * but a small body that is pulled on a long arm would swing about it faster than substeps can follow.
 */
export const MOST_LEVERAGE: f32 = 30;

@record
export class TetherEnd {
  /** In the body's space. */
  point!: Vec3;
  /** From its centre of mass, when last measured. */
  arm!: Vec3;
  body!: Body;
  state!: SolverBody;

  load(): void {
    const state = (this.state = solverBodyOf(this.body));
    const reach = lengthSquared(this.point - this.body.localCenter);
    const leverage = dot(state.inverseInertiaDiagonal, vec3(1, 1, 1)) * reach * this.body.mass;
    if (!(leverage > MOST_LEVERAGE)) return;
    const share = MOST_LEVERAGE / leverage;
    state.inverseInertiaDiagonal = scale(state.inverseInertiaDiagonal, share);
    state.inverseInertiaRest = scale(state.inverseInertiaRest, share);
    state.moments = withW(scale(state.moments, 1 / share), wOf(state.moments));
  }

  /** Returns where its point now is, from where its centre of mass began the step. */
  measure(): Vec3 {
    this.arm = rotate(compose(this.state.deltaRotation, this.body.pose.rotation), this.point - this.body.localCenter);
    return xyzOf(this.state.displacement) + this.arm;
  }

  get velocity(): Vec3 {
    return this.state.linear + cross(this.state.angular, this.arm);
  }

  responseAlong(direction: Vec3): f32 {
    const lever = cross(this.arm, direction);
    return dot(direction, direction * this.state.inverseMass) + dot(lever, this.state.spinFrom(lever));
  }

  push(impulse: Vec3): void {
    if (!this.body.isAwakeDynamic) return;
    this.state.linear += xyzOf(impulse * this.state.inverseMass);
    this.state.angular += this.state.spinFrom(cross(this.arm, impulse));
  }
}

@record
export class TetherRow {
  a!: Embedded<TetherEnd>;
  /** For a pin, a point of the ground, which moves at `drift`. */
  b!: Embedded<TetherEnd>;
  drift!: Vec3;
  /** From A to B. */
  private direction!: Vec3;
  length!: f32;
  /** What it held in the last step (N). */
  force!: f32;
  /** Past this it yields, and leaves the rest to the fabric (N). */
  mostForce!: f32;
  /** Of the present substep. */
  impulse!: f32;
  private error!: f32;
  private response!: f32;

  /** `time` is since the step began. */
  measure(time: f32): void {
    const span =
      this.b.body.center - this.a.body.center + (this.b.measure() + scale(this.drift, time) - this.a.measure());
    this.direction = normalize(span);
    this.error = this.length - length(span);
    this.response = this.a.responseAlong(this.direction) + this.b.responseAlong(this.direction);
  }

  /** A slack one allows just the rate that takes up the slack. A body that is out of reach is drawn in gently. */
  iterate(relaxing: bool): void {
    let target = -this.error * solver.inverseH;
    if (this.error <= 0) target = relaxing ? 0 : minf(-this.error * stepHistory.correctionRate, maxPushOutSpeed() / 2);
    const rate = dot(this.a.velocity - this.b.velocity - this.drift, this.direction) - target;
    const old = this.impulse;
    const softness: f32 = relaxing ? 0 : SOFTNESS;
    // Along an axis that is locked, it has no hold.
    const hasHold = this.response * this.a.body.mass > LEAST_RESPONSE;
    this.impulse = hasHold
      ? minf(maxf((old - rate / this.response) / (softness + 1), 0), this.mostForce * solver.h)
      : 0;
    this.push(this.impulse - old);
  }

  push(impulse: f32): void {
    this.a.push(scale(this.direction, impulse));
    this.b.push(scale(this.direction, -impulse));
  }
}

@record
export class TetherSolver {
  rows!: Records<TetherRow>;
  count!: i32;
}

export const tetherSolver: TetherSolver = transientRoot<TetherSolver>();

/** They are few, so one thread solves them, with the regions that are tied. Call after the bodies have been loaded. */
export function packTetherRows(): void {
  for (let i = 0; i < tetherSolver.count; i++) {
    const row = tetherSolver.rows.at(i);
    regions.tie(row.a.body);
    regions.tie(row.b.body);
    row.a.load();
    row.b.load();
  }
}

export function prepareTetherRows(): void {
  for (let i = 0; i < tetherSolver.count; i++) {
    const row = tetherSolver.rows.at(i);
    row.measure(0);
    row.push((row.impulse = row.force * solver.h));
  }
}

export function solveTetherRows(): void {
  for (let i = 0; i < tetherSolver.count; i++) tetherSolver.rows.at(i).iterate(false);
}

/** The impulse is taken back along the old direction and given along the new, which the warm start then repeats. */
export function relaxTetherRows(substep: i32): void {
  for (let i = 0; i < tetherSolver.count; i++) {
    const row = tetherSolver.rows.at(i);
    row.push(-row.impulse);
    row.measure(f32(substep + 1) * solver.h);
    row.push(row.impulse);
    row.iterate(true);
  }
}
