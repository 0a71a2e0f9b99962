// What the solver knows of a body, and how constraints read and write four of them at a time.
import { addressOf, temporary } from "../base/language";
import { diagonalOf } from "../base/math/eigen";
import { zero4 } from "../base/math/lanes";
import { Mat3 } from "../base/math/mat3";
import { Quat, unrotate } from "../base/math/quat";
import { Vec3, isZero, scale, vec3, xOf, yOf, yzx, zOf, zxy } from "../base/math/vec3";
import { Sym3, V3, V4, sym3, transpose, unpack } from "../base/math/wide";
import { Values } from "../base/memory/arrays";
import { Body } from "../model/body";
import { solver } from "./solver";

/** The part of a body that constraints change. */
@record
export class Velocity {
  linear!: Vec3;
  angular!: Vec3;
}

/**
 * Positions are changes since the step began, which keeps single precision accurate far from the origin.
 * Mass properties are in world space. It takes an odd number of cache lines, so that an array spreads over all sets.
 */
@record
export class SolverBody extends Velocity {
  /** In w: by what share, at most, the inverse inertia changed when the body last moved. Mostly 0. */
  displacement!: v128;
  /** The integral of the angular velocity. */
  turn!: Vec3;

  /** The change of rotation: the body is now turned by `deltaRotation · body.pose.rotation`. */
  deltaRotation!: Quat;
  /**
   * For each world axis (1/kg): 0 where it is locked, and for a kinematic body.
   * In w: the reciprocal of the error that its constraints may leave to iteration (1/m).
   */
  inverseMass!: v128;
  /** The inverse inertia's xx, yy, zz and its xy, yz, zx. */
  inverseInertiaDiagonal!: Vec3;
  inverseInertiaRest!: Vec3;

  /**
   * The velocity before any constraint acted in this substep. What the constraints then add is added again at the
   * start of the next substep, which is a warm start without a pass over the constraints.
   */
  freeLinear!: Vec3;
  freeAngular!: Vec3;
  /** What forces add in one substep, and in w what damping leaves. */
  linearKick!: v128;
  angularKick!: v128;

  /** For gyroscopic torque: the principal axes when the step began, and h·(Iy − Iz)/Ix and its two cousins. */
  inertiaAxes!: Quat;
  eulerTerms!: Vec3;
  /** The principal moments, and in w the share by which a radian's turn can change the inertia about a world axis. */
  moments!: v128;
  /** The principal axes when the inverse inertia was last worked out. */
  lastAxes!: Quat;
  /** What the warm start's change of spin lost when it was last rounded to the size of the spin itself. */
  roundedOff!: Vec3;
  /** The principal axes now, if it has `eulerTerms`. */
  axes!: Quat;
  /** In those axes: the second half of the substep's gyroscopic change, less `eulerChange` of the spin that it moves at. */
  tumbleRest!: Vec3;
  /** The last round of bounces that changed it, or 0. */
  bounceRound!: i32;

  setInverseInertia(inverse: Mat3): void {
    this.inverseInertiaDiagonal = diagonalOf(inverse);
    this.inverseInertiaRest = vec3(yOf(inverse.x), zOf(inverse.y), xOf(inverse.z));
  }

  /** What Euler's equations, ω̇x = kx·ωy·ωz and so on, add in a substep. Both are in the principal axes. */
  eulerChange(spin: Vec3): Vec3 {
    return this.eulerTerms * yzx(spin) * zxy(spin);
  }

  /** What the warm start adds to its spin. */
  get warmSpin(): Vec3 {
    return this.angular - this.freeAngular + this.roundedOff;
  }

  /** Leaves the warm start as it is. */
  addSpin(change: Vec3): void {
    this.angular += change;
    this.freeAngular += change;
  }

  /** Gives it another free spin, from which only the second half of the substep's gyroscopic change is left to come. */
  setFreeAngular(spin: Vec3): void {
    if (!isZero(this.eulerTerms)) {
      const before = this.eulerChange(unrotate(this.axes, this.freeAngular));
      this.tumbleRest += scale(before - this.eulerChange(unrotate(this.axes, spin)), 0.5);
    }
    this.angular += spin - this.freeAngular;
    this.freeAngular = spin;
  }

  /** What an angular impulse adds to its angular velocity. */
  spinFrom(impulse: Vec3): Vec3 {
    const rest = this.inverseInertiaRest;
    return this.inverseInertiaDiagonal * impulse + rest * yzx(impulse) + zxy(rest * impulse);
  }
}

export function solverBodyOf(body: Body): SolverBody {
  return solver.bodies.at(body.awakeIndex);
}

/** All that a lane needs of a body, so that it need not be fetched again. It is 0 for one that is not awake. */
export function laneKeyOf(body: Body): i32 {
  return 2 * (body.awakeIndex + 1) + i32(body.isAwakeDynamic);
}

/** The velocities of four bodies. */
@value
export class WideVelocity {
  linear!: V3;
  angular!: V3;
}

/** One side of four constraints. No dynamic body is in two lanes. */
@record
export class BodyLanes {
  @fixed(4) states!: Values<SolverBody>;
  /** Where each lane's velocity is written. A body that constraints cannot move may be in many batches at once. */
  @fixed(4) outputs!: Values<Velocity>;

  /** `sink` takes the writes for a body that is not dynamic; it should be private to the batch. */
  set(lane: i32, body: Body, sink: Velocity): void {
    this.setByKey(lane, laneKeyOf(body), sink);
  }

  setByKey(lane: i32, key: i32, sink: Velocity): void {
    const solverBody = solver.bodies.at((key >> 1) - 1);
    this.states.set(lane, solverBody);
    this.outputs.set(lane, key & 1 ? solverBody : sink);
  }

  get a(): SolverBody {
    return this.states.at(0);
  }

  get b(): SolverBody {
    return this.states.at(1);
  }

  get c(): SolverBody {
    return this.states.at(2);
  }

  get d(): SolverBody {
    return this.states.at(3);
  }

  gather(): WideVelocity {
    const velocity = temporary<WideVelocity>();
    velocity.linear = transpose(this.a.linear, this.b.linear, this.c.linear, this.d.linear).xyz;
    velocity.angular = transpose(this.a.angular, this.b.angular, this.c.angular, this.d.angular).xyz;
    return velocity;
  }

  scatter(velocity: WideVelocity): void {
    const linear = unpack(velocity.linear, zero4());
    const angular = unpack(velocity.angular, zero4());
    const a = this.outputs.at(0);
    const b = this.outputs.at(1);
    const c = this.outputs.at(2);
    const d = this.outputs.at(3);
    a.linear = linear.x;
    a.angular = angular.x;
    b.linear = linear.y;
    b.angular = angular.y;
    c.linear = linear.z;
    c.angular = angular.z;
    d.linear = linear.w;
    d.angular = angular.w;
  }

  /** Their velocities without the warm start. */
  gatherFree(): WideVelocity {
    const velocity = temporary<WideVelocity>();
    velocity.linear = transpose(this.a.freeLinear, this.b.freeLinear, this.c.freeLinear, this.d.freeLinear).xyz;
    velocity.angular = transpose(this.a.freeAngular, this.b.freeAngular, this.c.freeAngular, this.d.freeAngular).xyz;
    return velocity;
  }

  /**
   * In the lanes that have bounced, changes what `gatherFree` gave, and leaves the warm start on top of it. It also
   * moves the bodies by `shift`.
   */
  scatterFree(lanes: i32, round: i32, velocity: WideVelocity, shift: V3): void {
    const linears = unpack(velocity.linear, zero4());
    const angulars = unpack(velocity.angular, zero4());
    const shifts = unpack(shift, zero4());
    for (; lanes; lanes &= lanes - 1) {
      const lane = ctz<i32>(lanes);
      const state = this.states.at(lane);
      if (addressOf(this.outputs.at(lane)) != addressOf(state)) continue;
      state.linear += linears.component(lane) - state.freeLinear;
      state.freeLinear = linears.component(lane);
      state.setFreeAngular(angulars.component(lane));
      state.displacement += shifts.component(lane);
      state.bounceRound = round;
    }
  }

  get lastBounceRound(): i32 {
    return max(max(this.a.bounceRound, this.b.bounceRound), max(this.c.bounceRound, this.d.bounceRound));
  }

  /** What forces have added to the linear velocity in this substep. */
  linearKick(): V3 {
    return transpose(this.a.linearKick, this.b.linearKick, this.c.linearKick, this.d.linearKick).xyz;
  }

  displacement(): V4 {
    return transpose(this.a.displacement, this.b.displacement, this.c.displacement, this.d.displacement);
  }

  turn(): V3 {
    return transpose(this.a.turn, this.b.turn, this.c.turn, this.d.turn).xyz;
  }

  deltaRotation(): V4 {
    return transpose(this.a.deltaRotation, this.b.deltaRotation, this.c.deltaRotation, this.d.deltaRotation);
  }

  inverseMass(): V4 {
    return transpose(this.a.inverseMass, this.b.inverseMass, this.c.inverseMass, this.d.inverseMass);
  }

  inverseInertia(): Sym3 {
    const a = this.a;
    const b = this.b;
    const c = this.c;
    const d = this.d;
    return sym3(
      transpose(a.inverseInertiaDiagonal, b.inverseInertiaDiagonal, c.inverseInertiaDiagonal, d.inverseInertiaDiagonal)
        .xyz,
      transpose(a.inverseInertiaRest, b.inverseInertiaRest, c.inverseInertiaRest, d.inverseInertiaRest).xyz,
    );
  }
}
