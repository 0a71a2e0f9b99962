// A body as a cloth sees it during its substeps.
//
// The rigid step has already moved the body, knowing nothing of the cloth. A proxy replays that motion with an even
// acceleration, and yields to the cloth as it goes; what it has gained by the end is handed back to the body. A push is
// a mass times a displacement (kg·m), which is an impulse times the substep.
import { F4, splat, zero4 } from "../../base/math/lanes";
import { Mat3, diagonal, mat3 } from "../../base/math/mat3";
import { Quat, compose, conjugate, rotate, rotationVector, turnBy } from "../../base/math/quat";
import { maxf } from "../../base/math/scalar";
import { Vec3, cross, dot, isZero, largestOf, lengthSquared, scale, vec3, xOf, yOf, zOf } from "../../base/math/vec3";
import { V3, spread } from "../../base/math/wide";
import { world } from "../../base/world";
import { MOST_LEVERAGE } from "../../constraints/tether";
import { Body } from "../../model/body";
import { inverseInertiaOf, inverseMassOf } from "../../model/mass";

/**
 * A body counts as at least this many times the mass of its attached particles, which would otherwise toss it about.
 */
const LEAST_MASS_RATIO: f32 = 3;

@record
export class BodyProxy {
  /** The centre of mass, from the cloth's origin, and the rotation: at the end of the substep and at its start. */
  center!: Vec3;
  rotation!: Quat;
  lastCenter!: Vec3;
  lastRotation!: Quat;
  /** How far it moves and turns in a substep, and how much of that it owes to the cloth. */
  stride!: Vec3;
  turn!: Vec3;
  strideGained!: Vec3;
  turnGained!: Vec3;
  /** What the rigid step adds to the stride and the turn in each substep. */
  private strideRise!: Vec3;
  private turnRise!: Vec3;
  /** How far the cloth has moved and turned it from the rigid step's path. */
  shift!: Vec3;
  twist!: Vec3;
  /** The friction of the cloth that it pinches, summed over the substeps, and the moment of that. It does not yield to them. */
  grip!: Vec3;
  gripMoment!: Vec3;
  inverseMass!: Vec3;
  inverseInertia!: Mat3;

  body!: Body;
  /** The mass of the particles that are attached to it (kg). */
  attachedMass!: f32;
  /** The most that a push of 1 kg·m moves any of its points (1/kg). It is 0 unless the cloth can move it. */
  maxInverseMass!: f32;
  /** The cloths that can move a body each have a proxy for it. These make a ring, and all feel every push. */
  twin!: BodyProxy;
  /** One of each ring hands its gains back. */
  isFirst!: bool;
  /** Whether the cloth may push it, and whether it has. */
  isSolid!: bool;
  isHeld!: bool;
  /** Whether it has pinched the cloth in this step, and whether a tether held it in the rigid step. */
  pinches!: bool;
  isTaut!: bool;

  /** Along a direction whose inverse mass is under this, the body's locked axes hold it. */
  get minInverseMass(): f32 {
    return this.maxInverseMass * 1e-3;
  }

  /** As the cloth feels it (kg). */
  private get mass(): f32 {
    return maxf(this.body.mass, this.attachedMass * LEAST_MASS_RATIO);
  }

  /** Starts where the body began the step. */
  start(origin: Vec3, frameStride: Vec3, substeps: i32): void {
    const body = this.body;
    this.center = body.center - origin;
    this.rotation = body.pose.rotation;
    this.stride = this.turn = this.strideGained = this.turnGained = this.shift = this.twist = zero4();
    if (body.isAwake) {
      const travel = body.pose.apply(body.localCenter) - body.previous.apply(body.localCenter);
      this.center -= travel;
      this.rotation = body.previous.rotation;
      this.stride = scale(travel, 1 / f32(substeps));
      this.turn = scale(
        rotationVector(compose(body.pose.rotation, conjugate(body.previous.rotation))),
        1 / f32(substeps),
      );
    }
    this.strideRise = this.turnRise = zero4();
    if (body.isAwakeDynamic) {
      // The strides keep their mean, and end at the body's velocity.
      const h = world.dt / f32(substeps);
      const rise: f32 = substeps > 1 ? 2 / f32(substeps - 1) : 0;
      this.strideRise = scale(scale(body.linearVelocity, h) - this.stride, rise);
      this.turnRise = scale(scale(body.angularVelocity, h) - this.turn, rise);
      this.stride -= scale(this.strideRise, f32(substeps + 1) / 2);
      this.turn -= scale(this.turnRise, f32(substeps + 1) / 2);
    }

    const lightness: f32 = body.isAwakeDynamic ? body.mass / this.mass : 0;
    // Adding m·(2s)² to each moment means that a push which stops a stride of s turns it by at most a quarter of a radian.
    // Substeps could not follow the spin that a blow gives an arrow or a pellet.
    const inverse = inverseInertiaOf(body).scale(lightness);
    const eased = inverse.scale(4 * this.mass * lengthSquared(this.stride - frameStride)).add(diagonal(vec3(1, 1, 1)));
    this.inverseInertia = mat3(eased.solve(inverse.x), eased.solve(inverse.y), eased.solve(inverse.z));
    this.inverseMass = scale(inverseMassOf(body), lightness);
    // The trace is at least the largest inverse moment.
    this.maxInverseMass = largestOf(this.inverseMass) + this.inverseTrace * body.outerRadius * body.outerRadius;
  }

  private get inverseTrace(): f32 {
    return xOf(this.inverseInertia.x) + yOf(this.inverseInertia.y) + zOf(this.inverseInertia.z);
  }

  /** Holds a pull at a point to `MOST_LEVERAGE`. */
  limitLeverage(point: Vec3): void {
    const leverage = xOf(this.maxInverseMassAt(spread(point))) * this.mass;
    if (leverage <= MOST_LEVERAGE) return;
    let proxy = changetype<BodyProxy>(this);
    do {
      proxy.inverseInertia = proxy.inverseInertia.scale(MOST_LEVERAGE / leverage);
      proxy = proxy.twin;
    } while (proxy != this);
  }

  /** Joins the ring of an earlier proxy for the same body. */
  follow(first: BodyProxy): void {
    this.twin = first.twin;
    first.twin = this;
    this.isFirst = false;
  }

  advance(): void {
    this.lastCenter = this.center;
    this.lastRotation = this.rotation;
    this.stride += this.strideRise;
    this.turn += this.turnRise;
    this.center += this.stride;
    if (!isZero(this.turn)) this.rotation = turnBy(this.rotation, this.turn);
    this.shift += this.strideGained;
    this.twist += this.turnGained;
  }

  /** From the body's space to the cloth's positions. */
  place(point: Vec3): Vec3 {
    return this.center + rotate(this.rotation, point - this.body.localCenter);
  }

  /** How far a point moves along a unit direction, for a unit push there along it (1/kg). */
  inverseMassAt(point: Vec3, direction: Vec3): f32 {
    const lever = cross(point - this.center, direction);
    return dot(direction, direction * this.inverseMass) + dot(lever, this.inverseInertia.mul(lever));
  }

  /** A bound on that in any direction, at four points: 1/m + tr(I⁻¹)·|r|² − r·I⁻¹r. */
  maxInverseMassAt(points: V3): F4 {
    const arm = points.sub(spread(this.center));
    const inverse = this.inverseInertia;
    const turned = spread(inverse.x)
      .scale(arm.x)
      .add(spread(inverse.y).scale(arm.y))
      .add(spread(inverse.z).scale(arm.z));
    return splat(largestOf(this.inverseMass)) + splat(this.inverseTrace) * arm.dot(arm) - arm.dot(turned);
  }

  /** How far a point moves in a substep. */
  strideAt(point: Vec3): Vec3 {
    return this.stride + cross(this.turn, point - this.center);
  }

  /** `moment` is about the centre. */
  push(linear: Vec3, moment: Vec3): void {
    if (this.maxInverseMass == 0) return;
    const shift = linear * this.inverseMass;
    const twist = this.inverseInertia.mul(moment);
    let proxy = changetype<BodyProxy>(this);
    do {
      proxy.displace(shift, twist);
      proxy = proxy.twin;
    } while (proxy != this);
  }

  displace(shift: Vec3, twist: Vec3): void {
    this.center += shift;
    this.stride += shift;
    this.strideGained += shift;
    this.shift += shift;
    this.rotation = turnBy(this.rotation, twist);
    this.turn += twist;
    this.turnGained += twist;
    this.twist += twist;
  }

  pushAt(point: Vec3, linear: Vec3): void {
    this.push(linear, cross(point - this.center, linear));
  }
}
