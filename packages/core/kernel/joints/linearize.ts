// Brings a batch's arms, axes and masses up to date with its bodies, once for each time that they move.
import { F4, isAtMost, isLess, max4, min4, splat, sqrt4, unless, where, zero4 } from "../math/lanes";
import { Sym3, V3, sym3, v3 } from "../math/wide";
import { addressOf, at, sizeOf, temporary } from "../language";
import { borrow, giveBack } from "../memory/scratch";
import { LEAST_RESPONSE } from "../tolerances";
import { JointBatch, LOCK_STIFFNESS, Side } from "./batch";
import { pointMass } from "./point-mass";
import { RowBlock } from "./rows/block";
import { Gauge, measureRows } from "./rows/measure";

/** Below this share of a response, what is left of it after subtraction is rounding error. */
const NOISE: f32 = 1e-6;

/** Masses only set how fast a sweep converges, so they are kept until they may be out by this share. */
const MOST_MASS_ERROR: f32 = 0.1;

/** What a unit impulse along each world axis, at a body's arm, does to that body. */
@value
class Leverage {
  /** Its change of angular velocity: I⁻¹(r × e). */
  x!: V3;
  y!: V3;
  z!: V3;
  /** The change of the arm's velocity. */
  mobility!: Sym3;
}

function leverageOf(side: Side, r: V3): Leverage {
  const inertia = side.inverseInertia;
  const aboutX = v3(inertia.xx, inertia.xy, inertia.zx);
  const aboutY = v3(inertia.xy, inertia.yy, inertia.yz);
  const aboutZ = v3(inertia.zx, inertia.yz, inertia.zz);
  const leverage = temporary<Leverage>();
  const x = aboutY.scale(r.z).sub(aboutZ.scale(r.y));
  const y = aboutZ.scale(r.x).sub(aboutX.scale(r.z));
  const z = aboutX.scale(r.y).sub(aboutY.scale(r.x));
  leverage.x = x;
  leverage.y = y;
  leverage.z = z;
  leverage.mobility = sym3(
    v3(r.z * x.y - r.y * x.z, r.x * y.z - r.z * y.x, r.y * z.x - r.x * z.y).add(side.inverseMass),
    v3(r.z * y.y - r.y * y.z, r.x * z.z - r.z * z.x, r.y * x.x - r.x * x.y),
  );
  return leverage;
}

function sum(a: Sym3, b: Sym3): Sym3 {
  return sym3(v3(a.xx + b.xx, a.yy + b.yy, a.zz + b.zz), v3(a.xy + b.xy, a.yz + b.yz, a.zx + b.zx));
}

export function linearize(batch: JointBatch): void {
  const a = batch.a;
  const b = batch.b;
  const rows = batch.rows;
  const turnA = a.bodies.deltaRotation();
  const turnB = b.bodies.deltaRotation();
  const armA = turnA.rotate(a.startArm);
  const armB = turnB.rotate(b.startArm);
  const separation = b.bodies.displacement().sub(a.bodies.displacement()).add(batch.centers).add(armB).sub(armA);
  batch.separation = separation;
  // Linear rows act on both bodies at B's anchor.
  if (!batch.isPinned) armA.set(armA.add(separation));

  // The next substep starts by repeating this one's change of velocity, which was made with the old arms and axes.
  const shiftA = armA.sub(a.arm);
  const shiftB = armB.sub(b.arm);
  const driftA = shiftA.cross(batch.impulse);
  const driftB = shiftB.cross(batch.impulse);
  a.arm = armA;
  b.arm = armB;
  const shifts = shiftA.dot(shiftA) * a.turnability + shiftB.dot(shiftB) * b.turnability;
  let squaredError = shifts / max4(batch.pointCompliance * splat(LOCK_STIFFNESS), splat(1e-30));

  if (rows) {
    const gauge = at<Gauge>(borrow(sizeOf<Gauge>()));
    gauge.block = rows;
    gauge.frameA = turnA.compose(rows.startFrameA);
    gauge.rotation = gauge.frameA.conjugate().compose(turnB.compose(rows.startFrameB));
    measureRows(gauge, separation.x, separation.y, separation.z);
    squaredError += gauge.axisShifts * (a.turnability + b.turnability);

    const drift = gauge.drift;
    driftA.set(driftA.add(drift.angular));
    driftB.set(driftB.add(drift.angular));
    if (!batch.isPinned) {
      driftA.set(driftA.add(armA.cross(drift.linear)));
      driftB.set(driftB.add(armB.cross(drift.linear)));
      batch.impulse = batch.impulse.add(drift.linear);
      rows.linearDrift = drift.linear;
    }
    giveBack(addressOf(gauge));
  }
  a.drift = a.inverseInertia.mul(driftA);
  b.drift = b.inverseInertia.mul(driftB);

  batch.massError += sqrt4(squaredError);
  if (!batch.isPinned || v128.any_true(isLess(splat(MOST_MASS_ERROR), batch.massError))) weigh(batch);
}

function weigh(batch: JointBatch): void {
  const a = batch.a;
  const b = batch.b;
  const leverageA = leverageOf(a, a.arm);
  const leverageB = leverageOf(b, b.arm);
  const mobility = sum(leverageA.mobility, leverageB.mobility);
  const noise = mobility.trace() * splat(NOISE);
  batch.pointMass = pointMass(mobility, max4(batch.pointCompliance, noise));
  batch.massError = zero4();

  const rows = batch.rows;
  if (!rows) return;
  rows.couplingX = leverageA.x.add(leverageB.x);
  rows.couplingY = leverageA.y.add(leverageB.y);
  rows.couplingZ = leverageA.z.add(leverageB.z);
  weighRows(batch, rows, mobility, sum(a.inverseInertia, b.inverseInertia));
}

/** Where both bodies have an axis locked, a row may lie almost along it. Under this response, it is left out. */
function leastResponse(alongAxes: V3, mobility: Sym3): F4 {
  const isLocked = isAtMost(min4(min4(alongAxes.x, alongAxes.y), alongAxes.z), zero4());
  return where(isLocked, mobility.trace() * splat(LEAST_RESPONSE));
}

/**
 * Finds each row's response with the point block and the locks before it eliminated, as in an L·D·Lᵀ factorisation.
 * So a door's limit or motor meets the door's inertia about its hinge, and one sweep solves a lone joint.
 */
function weighRows(batch: JointBatch, block: RowBlock, linearMobility: Sym3, angularMobility: Sym3): void {
  const isPinned = batch.isPinned;
  const inverseMass = batch.a.inverseMass.add(batch.b.inverseMass);
  const leastLinear = leastResponse(inverseMass, linearMobility);
  const leastAngular = leastResponse(v3(angularMobility.xx, angularMobility.yy, angularMobility.zz), angularMobility);
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    const isLinear = row.isLinear;
    const axis = row.axis;
    const linear = temporary<V3>();
    const angular = temporary<V3>();
    if (isLinear) {
      linear.set(linearMobility.mul(axis));
      angular.set(block.angularFrom(axis));
    } else {
      linear.set(block.linearFrom(axis));
      angular.set(angularMobility.mul(axis));
    }
    const unheld = isLinear ? axis.dot(linear) : axis.dot(angular);
    if (isPinned) angular.set(angular.sub(block.angularFrom(batch.pointMass.mul(linear))));

    for (let k = 0; k < min<i32>(i, block.lockCount); k++) {
      const lock = block.row(k);
      const share = lock.mass * (isLinear ? axis.dot(lock.linearResponse) : axis.dot(lock.angularResponse));
      angular.set(angular.sub(lock.angularResponse.scale(share)));
      if (!isPinned) linear.set(linear.sub(lock.linearResponse.scale(share)));
    }
    row.angularResponse = angular;
    if (!isPinned) row.linearResponse = linear;

    const response = max4(isLinear ? axis.dot(linear) : axis.dot(angular), unheld * splat(NOISE));
    const lockCompliance = isLinear ? batch.pointCompliance : response * splat(1 / LOCK_STIFFNESS);
    const isPowerless = isLess(unheld, isLinear ? leastLinear : leastAngular);
    row.weigh(unless(isPowerless, response), i < block.lockCount ? lockCompliance : zero4(), batch.leak);
  }
}
