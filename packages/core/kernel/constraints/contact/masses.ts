// The effective masses of a batch of contacts. They follow the bodies' inertia, which may change in any substep.
import { F4, Mask, both, isAtMost, isLess, maskBits, reciprocalOrZero4, splat, unless } from "../../base/math/lanes";
import { zero4 } from "../../base/math/lanes";
import { LEAST_RESPONSE } from "../../base/tolerances";
import { ContactBatch, FrictionRows } from "./batch";

/** Friction's masses only set how fast it converges, so they may be out by this share. */
const MAX_STALENESS: f32 = 0.1;

export function computeContactMasses(batch: ContactBatch): void {
  const friction = batch.friction;
  const n = batch.normal;
  batch.isIdle = false;
  friction.inverseInertiaA = batch.a.inverseInertia();
  friction.inverseInertiaB = batch.b.inverseInertia();
  for (let i = 0; i < i32(batch.pointCount); i++) {
    const row = batch.rows.at(i);
    row.spinA = friction.inverseInertiaA.mul(row.armA);
    row.spinB = friction.inverseInertiaB.mul(row.armB);
    row.mass = reciprocalOrZero4(batch.linearResponse + row.armA.dot(row.spinA) + row.armB.dot(row.spinB));
  }
  const inverseMass = batch.inverseMassA.add(batch.inverseMassB);
  const inverseMasses = inverseMass.x + inverseMass.y + inverseMass.z;
  const isLocked = isAtMost(batch.linearResponse, inverseMasses * splat(LEAST_RESPONSE));
  if (maskBits(isLocked)) dropPowerlessRows(batch, isLocked, inverseMasses);
  if (!maskBits(isLess(splat(MAX_STALENESS), friction.staleness))) return;
  friction.staleness = zero4();
  computeSlidingMass(batch, friction);
  if (batch.pointCount == 1) return;
  friction.twistMass = reciprocalOrZero4(friction.inverseInertiaA.mul(n).add(friction.inverseInertiaB.mul(n)).dot(n));
}

/**
 * Where axes are locked, a point may have almost no way to part the bodies, and would need an impulse without bound.
 * It is given none.
 */
function dropPowerlessRows(batch: ContactBatch, isLocked: Mask, inverseMasses: F4): void {
  const friction = batch.friction;
  const turnsA = friction.inverseInertiaA.trace() * friction.anchorA.dot(friction.anchorA);
  const turnsB = friction.inverseInertiaB.trace() * friction.anchorB.dot(friction.anchorB);
  const least = (inverseMasses + turnsA + turnsB) * splat(LEAST_RESPONSE);
  for (let i = 0; i < i32(batch.pointCount); i++) {
    const row = batch.rows.at(i);
    const isPowerless = both(isLocked, isLess(splat(1), row.mass * least));
    row.mass = unless(isPowerless, row.mass);
    row.impulse = unless(isPowerless, row.impulse);
  }
}

function computeSlidingMass(batch: ContactBatch, friction: FrictionRows): void {
  const u = friction.tangent;
  const v = friction.bitangent;
  const inverseMass = batch.inverseMassA.add(batch.inverseMassB);
  const uA = friction.anchorA.cross(u);
  const vA = friction.anchorA.cross(v);
  const uB = friction.anchorB.cross(u);
  const vB = friction.anchorB.cross(v);
  const spinA = friction.inverseInertiaA.mul(uA);
  const spinB = friction.inverseInertiaB.mul(uB);
  const push = inverseMass.mul(u);
  const uu = push.dot(u) + spinA.dot(uA) + spinB.dot(uB);
  const uv = push.dot(v) + spinA.dot(vA) + spinB.dot(vB);
  const vv =
    inverseMass.mul(v).dot(v) + friction.inverseInertiaA.mul(vA).dot(vA) + friction.inverseInertiaB.mul(vB).dot(vB);

  // Scaled by its trace so that heavy bodies do not underflow, and padded since locked axes make it singular.
  const unit = reciprocalOrZero4(uu + vv);
  const a = uu * unit + splat(1e-5);
  const b = uv * unit;
  const c = vv * unit + splat(1e-5);
  const factor = unit / (a * c - b * b);
  friction.massUU = c * factor;
  friction.massUV = -b * factor;
  friction.massVV = a * factor;
}
