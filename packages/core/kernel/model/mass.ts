// A body's mass properties: the sum of its solid colliders', and then whatever the user overrides.
import { diagonalOf, inAxes, principalAxes } from "../base/math/eigen";
import { Mask, laneMask, laneOf, max4, pick, splat, where, zero4 } from "../base/math/lanes";
import { Mat3, diagonal, mat3, outer, tensor } from "../base/math/mat3";
import { compose, identity, rotate } from "../base/math/quat";
import { HUGE, maxf, minf, reciprocalOrZero } from "../base/math/scalar";
import { Vec3, cross, dot, isZero, largestOf, length, scale, splatX, splatY, splatZ, vec3 } from "../base/math/vec3";
import { withW, xyzOf, yOf } from "../base/math/vec3";
import { massProperties, noMass } from "../geometry/shapes/mass";
import { innerRadius, outerRadius, turnReach } from "../geometry/shapes/properties";
import { Body, INFINITE_MASS, INFINITE_MOMENTS } from "./body";

export function computeMass(body: Body): void {
  body.massIsStale = false;
  sumColliders(body);
  body.center = body.pose.apply(body.localCenter);
  measure(body);
}

function sumColliders(body: Body): void {
  const sum = noMass();
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (!collider.trigger) sum.add(massProperties(collider.shape), collider.localPose, collider.density);
  }
  const center = sum.center;
  const inertia = sum.inertia;
  let mass = sum.mass;
  if (mass < 1e-20) {
    mass = 1;
    inertia.set(diagonal(scale(vec3(1, 1, 1), f32(1) / 6)));
  }

  if (!body.overridesMass) body.infiniteParts &= INFINITE_MOMENTS;
  if (!body.overridesInertia) body.infiniteParts = body.hasInfiniteMass ? INFINITE_MASS | INFINITE_MOMENTS : 0;
  if (!body.overridesMass || body.hasInfiniteMass) body.mass = mass;
  if (!body.overridesCenter) body.localCenter = center;
  if (!body.overridesInertiaAxes) body.inertiaAxes = body.overridesInertia ? identity() : principalAxes(inertia);
  const moments = scale(diagonalOf(inAxes(inertia, body.inertiaAxes)), body.mass / mass);
  // Rounding must not leave a needle with no inertia along its length.
  const computed = xyzOf(max4(moments, splat(largestOf(moments) * 1e-6)));
  body.inertia = body.overridesInertia ? pick(finiteMoments(body), body.inertia, computed) : computed;
}

function finiteMoments(body: Body): Mask {
  return i32x4.eq(v128.and(i32x4.splat(body.infiniteParts), i32x4(1, 2, 4, 0)), i32x4.splat(0));
}

/** The radii steer contacts, CCD and sleep, so triggers must not count in them. */
function measure(body: Body): void {
  body.turnReach = body.outerRadius = 0;
  body.innerRadius = HUGE;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (collider.trigger) continue;
    const center = collider.localPose.unapply(body.localCenter);
    body.turnReach = maxf(body.turnReach, turnReach(collider.shape, center));
    body.outerRadius = maxf(body.outerRadius, outerRadius(collider.shape, center));
    body.innerRadius = minf(body.innerRadius, innerRadius(collider.shape));
  }
  // No turn moves a ball's surface, so it has no use for an axis.
  body.symmetryAxis = body.turnReach > 0 ? findSymmetryAxis(body) : zero4();
}

function findSymmetryAxis(body: Body): Vec3 {
  let axis = zero4();
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (collider.trigger) continue;
    if (!collider.shape.isRound) return zero4();
    const own = rotate(collider.localPose.rotation, vec3(0, 1, 0));
    if (isZero(axis)) axis = own;
    // How far its ends are from the axis, against what rounding may leave.
    const tilt = length(cross(axis, own)) * yOf(collider.shape.halfSize);
    const offset = length(cross(axis, collider.localPose.position - body.localCenter));
    if (tilt + offset > innerRadius(collider.shape) * 1e-4) return zero4();
  }
  return axis;
}

export function inverseMassOf(body: Body): Vec3 {
  return scale(body.translationFreedom, body.hasInfiniteMass ? 0 : 1 / body.mass);
}

export function turnsFreely(body: Body): bool {
  return dot(body.rotationFreedom, body.rotationFreedom) == 3;
}

/** In world space. */
export function inverseInertiaOf(body: Body): Mat3 {
  const axes = compose(body.pose.rotation, body.inertiaAxes);
  const inverse = tensor(axes, where(finiteMoments(body), vec3(1, 1, 1) / withW(body.inertia, 1)));
  if (!turnsFreely(body)) {
    // Locking an axis e leaves the Schur complement, W − (W·e)(W·e)ᵀ/(e·W·e).
    for (let k = 0; k < 3; k++) {
      if (laneOf(body.rotationFreedom, k)) continue;
      const column = inverse.mul(where(laneMask(k), splat(1)));
      inverse.set(inverse.add(outer(column, scale(column, -reciprocalOrZero(laneOf(column, k))))));
    }
    const free = body.rotationFreedom;
    inverse.set(
      mat3(inverse.x * free * splatX(free), inverse.y * free * splatY(free), inverse.z * free * splatZ(free)),
    );
  }
  return inverse;
}
