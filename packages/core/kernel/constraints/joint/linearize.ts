// Brings a batch's arms, axes and masses up to date with its bodies, once for each time that they move.
import { addressOf, at, sizeOf, temporary } from "../../base/language";
import { F4, isAtMost, isLess, max4, min4, pick, splat, sqrt4, unless, zero4 } from "../../base/math/lanes";
import { M3, Sym3, V3, m3, sym3, v3 } from "../../base/math/wide";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { LEAST_RESPONSE } from "../../base/tolerances";
import { JointBatch, JointSide, LOCK_STIFFNESS } from "./batch";
import { pointMass } from "./point-mass";
import { RowBlock } from "./rows/block";
import { RowGeometry, measureRows } from "./rows/measure";

/** Below this share of a response, what is left of it after subtraction is rounding error. */
const NOISE: f32 = 1e-6;

/** Masses only set how fast an iteration converges, so they are kept until they may be out by this share. */
const MOST_MASS_ERROR: f32 = 0.1;

/** What a unit impulse along each world axis, at a body's arm, does to that body. */
@value
class PointResponse {
  /** Its change of angular velocity: I⁻¹(r × e). */
  x!: V3;
  y!: V3;
  z!: V3;
  /** The change of the arm's velocity. */
  inverseEffectiveMass!: Sym3;
}

function pointResponseOf(side: JointSide, r: V3): PointResponse {
  const inertia = side.inverseInertia;
  const aboutX = v3(inertia.xx, inertia.xy, inertia.zx);
  const aboutY = v3(inertia.xy, inertia.yy, inertia.yz);
  const aboutZ = v3(inertia.zx, inertia.yz, inertia.zz);
  const response = temporary<PointResponse>();
  const x = aboutY.scale(r.z).sub(aboutZ.scale(r.y));
  const y = aboutZ.scale(r.x).sub(aboutX.scale(r.z));
  const z = aboutX.scale(r.y).sub(aboutY.scale(r.x));
  response.x = x;
  response.y = y;
  response.z = z;
  response.inverseEffectiveMass = sym3(
    v3(r.z * x.y - r.y * x.z, r.x * y.z - r.z * y.x, r.y * z.x - r.x * z.y).add(side.inverseMass),
    v3(r.z * y.y - r.y * y.z, r.x * z.z - r.z * z.x, r.y * x.x - r.x * x.y),
  );
  return response;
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
  const movedA = a.bodies.displacement();
  const movedB = b.bodies.displacement();
  if (v128.any_true(movedA.w)) a.inverseInertia = a.bodies.inverseInertia();
  if (v128.any_true(movedB.w)) b.inverseInertia = b.bodies.inverseInertia();
  const separation = movedB.xyz.sub(movedA.xyz).add(batch.centers).add(armB).sub(armA);
  batch.separation = separation;
  // Linear rows act on both bodies at B's anchor.
  if (!batch.isPinned) armA.set(armA.add(separation));

  // The next substep starts by repeating this one's change of velocity, M⁻¹·Jᵀλ, which was made with the old J. The
  // drift is what that lacks, M⁻¹·ΔJᵀλ. For an impulse p at an arm r, and a torque τ, its angular part is
  //
  //   I⁻¹·(Δr × p + r × Δp + Δτ),    where Δp and Δτ are Σ λ·Δu over the linear and the angular rows.
  const shiftA = armA.sub(a.arm);
  const shiftB = armB.sub(b.arm);
  const driftA = shiftA.cross(batch.impulse);
  const driftB = shiftB.cross(batch.impulse);
  a.arm = armA;
  b.arm = armB;
  const shifts = shiftA.dot(shiftA) * a.inverseInertiaTrace + shiftB.dot(shiftB) * b.inverseInertiaTrace;
  let squaredError = shifts / max4(batch.pointCompliance * splat(LOCK_STIFFNESS), splat(1e-30));

  if (rows) {
    const geometry = at<RowGeometry>(stackAlloc(sizeOf<RowGeometry>()));
    geometry.block = rows;
    geometry.frameA = turnA.compose(rows.startFrameA);
    geometry.rotation = geometry.frameA.conjugate().compose(turnB.compose(rows.startFrameB));
    measureRows(geometry, separation.x, separation.y, separation.z);
    squaredError += geometry.axisShifts * (a.inverseInertiaTrace + b.inverseInertiaTrace);

    const drift = geometry.drift;
    rows.torque = rows.torque.add(drift.angular);
    driftA.set(driftA.add(drift.angular));
    driftB.set(driftB.add(drift.angular));
    if (!batch.isPinned) {
      driftA.set(driftA.add(armA.cross(drift.linear)));
      driftB.set(driftB.add(armB.cross(drift.linear)));
      batch.impulse = batch.impulse.add(drift.linear);
      rows.linearDrift = drift.linear;
    }
    stackFree(addressOf(geometry));
  }
  a.drift = a.inverseInertia.mul(driftA);
  b.drift = b.inverseInertia.mul(driftB);

  batch.massError += sqrt4(squaredError) + max4(movedA.w, movedB.w);
  if (!batch.isPinned || v128.any_true(isLess(splat(MOST_MASS_ERROR), batch.massError))) computeEffectiveMasses(batch);
}

function computeEffectiveMasses(batch: JointBatch): void {
  const a = batch.a;
  const b = batch.b;
  const responseA = pointResponseOf(a, a.arm);
  const responseB = pointResponseOf(b, b.arm);
  const pointInverseMass = sum(responseA.inverseEffectiveMass, responseB.inverseEffectiveMass);
  const noise = pointInverseMass.trace() * splat(NOISE);
  batch.pointMass = pointMass(pointInverseMass, max4(batch.pointCompliance, noise));
  batch.massError = zero4();

  const rows = batch.rows;
  if (!rows) return;
  const coupling = m3(responseA.x.add(responseB.x), responseA.y.add(responseB.y), responseA.z.add(responseB.z));
  const angularInverseMass = sum(a.inverseInertia, b.inverseInertia);
  // Each call is inlined, and loses what it has no use for.
  if (batch.isPinned) computeRowMasses(batch, rows, pointInverseMass, coupling, angularInverseMass, true);
  else computeRowMasses(batch, rows, pointInverseMass, coupling, angularInverseMass, false);
}

/** A tensor that is singular along a turned axis, as with an infinite moment, rounds to less than this share of its trace. */
const SINGULAR: f32 = 4e-7;

/** Where both bodies have an axis locked, a row may lie almost along it. Under this response, it is left out. */
function leastResponse(alongAxes: V3, pointInverseMass: Sym3): F4 {
  const isLocked = isAtMost(min4(min4(alongAxes.x, alongAxes.y), alongAxes.z), zero4());
  return pointInverseMass.trace() * pick(isLocked, splat(LEAST_RESPONSE), splat(SINGULAR));
}

/**
 * Finds each row's response with the point block and the locks before it eliminated, as in an L·D·Lᵀ factorisation.
 * So a door's limit or motor meets the door's inertia about its hinge, and one iteration solves a lone joint.
 */
function computeRowMasses(
  batch: JointBatch,
  block: RowBlock,
  linearInverseMass: Sym3,
  coupling: M3,
  angularInverseMass: Sym3,
  isPinned: bool,
): void {
  const inverseMass = batch.a.inverseMass.add(batch.b.inverseMass);
  const leastLinear = leastResponse(inverseMass, linearInverseMass);
  const leastAngular = leastResponse(
    v3(angularInverseMass.xx, angularInverseMass.yy, angularInverseMass.zz),
    angularInverseMass,
  );
  const aboutAnchor = batch.pointMass.eliminateFrom(angularInverseMass, coupling);
  if (isPinned) block.leverage = batch.pointMass.times(coupling);
  const lockCount = block.lockCount;
  for (let i = 0, count = block.count; i < count; i++) {
    const row = block.row(i);
    const isLinear = !isPinned && row.isLinear;
    const axis = row.axis;
    const linear = temporary<V3>();
    const angular = temporary<V3>();
    if (isLinear) {
      linear.set(linearInverseMass.mul(axis));
      angular.set(coupling.transposeMul(axis));
    } else {
      linear.set(coupling.mul(axis));
      angular.set(angularInverseMass.mul(axis));
    }
    const unheld = isLinear ? axis.dot(linear) : axis.dot(angular);
    if (isPinned) angular.set(aboutAnchor.mul(axis));

    for (let k = 0; k < min<i32>(i, lockCount); k++) {
      const lock = block.row(k);
      const share = lock.mass * (isLinear ? axis.dot(lock.linearResponse) : axis.dot(lock.angularResponse));
      angular.set(angular.sub(lock.angularResponse.scale(share)));
      if (!isPinned) linear.set(linear.sub(lock.linearResponse.scale(share)));
    }

    const response = max4(isLinear ? axis.dot(linear) : axis.dot(angular), unheld * splat(NOISE));
    row.angularResponse = angular;
    if (!isPinned) row.linearResponse = linear;
    const lockCompliance = isLinear ? batch.pointCompliance : response * splat(1 / LOCK_STIFFNESS);
    const isPowerless = isLess(unheld, isLinear ? leastLinear : leastAngular);
    row.computeEffectiveMass(
      unless(isPowerless, response),
      i < lockCount ? lockCompliance : zero4(),
      batch.impulseDecay,
    );
  }
}
