// A body of a direct system.
//
// A force F at an arm r resists turning like a spring of stiffness k = |F||r|. Joint forces are held constant over a
// substep h, so that spring is unstable once h²k passes the body's inertia: a light link under a heavy load shakes
// itself apart, however exactly the joints are solved. Such a body is given just enough inertia to be stable (after
// Andrews, Teichmann and Kry 2017). Forces and torques are left as they are, so nothing at rest is affected.
import { isLess, laneMask, maskBits, max4, min4, splat, sqrt4, where, zero4 } from "../../base/math/lanes";
import { Mat3, rotationMatrix } from "../../base/math/mat3";
import { compose } from "../../base/math/quat";
import { HUGE } from "../../base/math/scalar";
import { SpatialVector, spatial } from "../../base/math/spatial";
import { Vec3, isZero, lengthSquared, limitLength, scale, splatW, withW, xyzOf } from "../../base/math/vec3";
import { MAX_SUBSTEP_TURN, maxSpeed } from "../../base/tolerances";
import { Body, Health } from "../../model/body";
import { solver } from "../solver";
import { SolverBody, solverBodyOf } from "../solver-body";
import { BlockColumn } from "./matrix";

/** The share of its spin that added inertia loses in each pass, which calms the shaking that it was added for. */
const ADDED_LOSS: f32 = 0.03;

/**
 * The same for as much of a body's own inertia as its load calls for, while it turns slower than about `SLOW_SPIN`
 * (rad/s). Like friction in a pivot, it stops a loaded bridge ringing: without it, one of 20 planks under 200 kg still
 * swings at 0.7 m/s after 10 s. The load of a swing grows as ω², so the loss falls as ω⁴. It costs a linkage up to 0.3%
 * of its energy a second.
 */
const SLOW_LOSS: f32 = 0.15;
const SLOW_SPIN: f32 = 2;

@record
export class DirectBody extends BlockColumn {
  /** Its velocity when the pass began. */
  velocity!: SpatialVector;
  /** The impulse on it that the rows do not account for. */
  bias!: SpatialVector;

  /** The principal axes in the world, and the inverse of that rotation. */
  axes!: Mat3;
  toPrincipal!: Mat3;
  /** These hold the principal moments in x, y and z, and the mass in w. */
  real!: v128;
  needed!: v128;
  /** The part of `needed` that comes from forces at its anchors. */
  pulled!: v128;
  effective!: v128;
  /** What `effective` was when the last pass ended. */
  lastEffective!: v128;
  translationFreedom!: Vec3;
  rotationFreedom!: Vec3;

  /** Its velocity when the last pass ended. */
  lastLinear!: Vec3;
  lastAngular!: Vec3;
  /** The momentum that the system has given it in this substep, which the warm start will give again. */
  givenLinear!: Vec3;
  givenAngular!: Vec3;
  state!: SolverBody;

  /** The record must be zeroed. A body that is being held still as a fault is left with no freedom. */
  init(body: Body): void {
    this.state = solverBodyOf(body);
    this.real = withW(body.inertia, body.mass);
    this.lastEffective = splat(HUGE);
    this.remember(body.linearVelocity, body.angularVelocity);
    if (body.health != Health.Healthy) return;
    this.translationFreedom = body.translationFreedom;
    this.rotationFreedom = body.rotationFreedom;
  }

  orient(): void {
    this.axes = rotationMatrix(compose(this.state.deltaRotation, this.state.inertiaAxes));
    this.toPrincipal = this.axes.transposed();
  }

  /** Adds a joint's share to `needed`, from the size of its linear impulse and its other stiffnesses, times h. */
  bear(arm: Vec3, force: f32, turning: f32, sliding: f32): void {
    const levers = this.leversOf(arm);
    this.pulled += scale(levers, force * solver.h);
    this.needed += withW(levers * splat(force) + splat(turning), sliding) * splat(solver.h);
  }

  /** The same for a hinge's axis times the torque that holds it, which does not resist a turn about that axis. */
  bearAcross(axis: Vec3): void {
    this.needed += xyzOf(scale(this.leversOf(axis), solver.h));
  }

  /** Its length across each principal axis. */
  private leversOf(arm: Vec3): Vec3 {
    const local = this.toPrincipal.mul(arm);
    return sqrt4(max4(splat(lengthSquared(local)) - local * local, zero4()));
  }

  /** Whether the last solve called for much more inertia than it was done with. */
  get isTooLight(): bool {
    return maskBits(isLess(this.effective * splat(2), this.needed)) != 0;
  }

  /** The angular momentum of a spin, for these principal moments. */
  private spinMomentum(moments: Vec3, spin: Vec3): Vec3 {
    return this.axes.mul(this.toPrincipal.mul(spin) * moments) * this.rotationFreedom;
  }

  /** Writes M, in which a locked axis stands alone. */
  writeMass(): void {
    const columns = this.diagonal.columns;
    for (let k = 0; k < 3; k++) {
      const axis = where(laneMask(k), splat(1));
      const free = axis * this.rotationFreedom;
      columns.at(k).set(spatial(axis * splatW(this.effective), zero4()));
      columns.at(k + 3).set(spatial(zero4(), this.spinMomentum(this.effective, free) + (axis - free)));
    }
  }

  /**
   * Forces and iterated rows have changed the velocity as if the inertia were the real one, so their momentum is shared
   * with the added inertia. What has been added since the last pass joins at rest, or it would bring energy with it.
   */
  beginPass(relaxing: bool): void {
    const state = this.state;
    let linear = relaxing ? zero4() : -this.givenLinear;
    let angular = relaxing ? zero4() : -this.givenAngular;
    const added = this.effective - this.real;
    if (!isZero(this.pulled) || !isZero(added)) {
      const moving = min4(this.effective, this.lastEffective) - this.real;
      const fast = lengthSquared(this.lastAngular) / (SLOW_SPIN * SLOW_SPIN);
      const slowLoss = SLOW_LOSS / (fast * fast + 1);
      const lost = max4(scale(moving, ADDED_LOSS), scale(min4(this.pulled, this.real), slowLoss));
      linear += (this.lastLinear * splatW(moving) - state.linear * splatW(added)) * this.translationFreedom;
      angular += this.spinMomentum(moving - lost, this.lastAngular) - this.spinMomentum(added, state.angular);
    }
    this.velocity = spatial(state.linear, state.angular);
    this.bias = spatial(linear, angular);
  }

  endPass(): void {
    const linear = this.vector.linear;
    const angular = this.vector.angular;
    this.state.linear += linear;
    this.state.angular += angular;
    this.givenLinear += linear * splatW(this.real);
    this.givenAngular += this.spinMomentum(this.real, angular);
  }

  keepVelocity(): void {
    this.lastEffective = this.effective;
    this.remember(this.state.linear, this.state.angular);
  }

  /** Within the velocity limit, or added inertia would carry a runaway past it and feed it. */
  private remember(linear: Vec3, angular: Vec3): void {
    this.lastLinear = limitLength(linear, maxSpeed());
    this.lastAngular = limitLength(angular, MAX_SUBSTEP_TURN * solver.inverseH);
  }
}
