// What turning does to bodies whose principal moments differ: gyroscopic torque, and a change of inertia in the world.
import { setLane } from "../base/language";
import { Mask, either, isAtMost, isLess, max4, splat, sqrt4, zero4 } from "../base/math/lanes";
import { Vec3, isZero, wOf, xyzOf } from "../base/math/vec3";
import { V3, V4, pickV3, transpose, unpack, v3, v4 } from "../base/math/wide";
import { world } from "../base/world";
import { solver } from "../constraints/solver";
import { SolverBody } from "../constraints/solver-body";
import { FourBodies } from "./four-bodies";

/**
 * The share by which the inverse inertia of a body that turns slowly may be out, which spares its contacts from finding
 * their masses again. Boxes that bounce and tumble keep their energy as well as at a tenth of it.
 */
const MAX_INERTIA_ERROR: f32 = 0.02;

/** Under this turn θ in a substep (rad), the explicit midpoint rule will do. It gains θ⁴/4, which is less than rounding. */
const SMALL_TURN: f32 = 0.015;

export function anyTumbles(four: FourBodies): bool {
  return !isZero(either(either(four.a.eulerTerms, four.b.eulerTerms), either(four.c.eulerTerms, four.d.eulerTerms)));
}

function tumbles(terms: V3): Mask {
  return f32x4.ne(either(either(terms.x, terms.y), terms.z), zero4());
}

/** As `SolverBody.eulerChange`. */
function eulerChange(terms: V3, w: V3): V3 {
  return terms.mul(v3(w.y, w.z, w.x)).mul(v3(w.z, w.x, w.y));
}

/**
 * Gyroscopic torque, in two halves about the move, as in velocity Verlet. The whole is `eulerChange` of the spin that the
 * body moves at, so it does no work, however much of it a pivot takes back. That spin is first found for a free body,
 * by Kahan's method:
 *
 *   Δx = h·kx·(ωy·ωz + (ωy·Δz + ωz·Δy)/2)
 *
 * It is linear in Δ, and neither gains nor loses energy however long a body tumbles.
 */
export function beginTumble(four: FourBodies, sink: SolverBody): void {
  const axes = transpose(four.a.axes, four.b.axes, four.c.axes, four.d.axes);
  const w = axes.unrotate(four.freeAngular);
  const terms = four.eulerTerms;
  const halfTerms = terms.scale(splat(0.5));
  const half = eulerChange(halfTerms, w);
  const rest = v3(-half.x, -half.y, -half.z);
  const isFast = isLess(splat(SMALL_TURN * SMALL_TURN), w.dot(w) * splat(solver.h * solver.h));
  if (v128.any_true(isFast)) {
    const implicit = solveKahan(halfTerms, w, half);
    half.set(pickV3(isFast, implicit, half));
    rest.set(pickV3(isFast, implicit.sub(eulerChange(terms, w.add(implicit))), rest));
  }
  const rests = unpack(rest, zero4());
  const tumbling = four.only(tumbles(terms), sink);
  tumbling.a.tumbleRest = rests.x;
  tumbling.b.tumbleRest = rests.y;
  tumbling.c.tumbleRest = rests.z;
  tumbling.d.tumbleRest = rests.w;
  tumbling.addSpin(axes.rotate(half));
}

/** The Δ for which Δx − kx·(ωz·Δy + ωy·Δz) = bx, and so on. It eliminates Δx, and then uses Cramer's rule. */
function solveKahan(k: V3, w: V3, b: V3): V3 {
  const xy = k.x * w.z;
  const xz = k.x * w.y;
  const yx = k.y * w.z;
  const zx = k.z * w.y;
  const yy = splat(1) - yx * xy;
  const zz = splat(1) - zx * xz;
  const yz = k.y * w.x + yx * xz;
  const zy = k.z * w.x + zx * xy;
  const by = b.y + yx * b.x;
  const bz = b.z + zx * b.x;
  const determinant = yy * zz - yz * zy;
  const y = (zz * by + yz * bz) / determinant;
  const z = (yy * bz + zy * by) / determinant;
  return v3(b.x + xy * y + xz * z, y, z);
}

/** The second half, which also makes up for what constraints have done to the spin since the first. */
export function endTumble(four: FourBodies, deltaRotation: V4, sink: SolverBody): void {
  const axes = deltaRotation.compose(
    transpose(four.a.inertiaAxes, four.b.inertiaAxes, four.c.inertiaAxes, four.d.inertiaAxes),
  );
  const terms = four.eulerTerms;
  const tumbling = four.only(tumbles(terms), sink);
  const packed = transpose(axes.x, axes.y, axes.z, axes.w);
  tumbling.a.axes = packed.x;
  tumbling.b.axes = packed.y;
  tumbling.c.axes = packed.z;
  tumbling.d.axes = packed.w;
  const spin = four.angular;
  const rest = transpose(four.a.tumbleRest, four.b.tumbleRest, four.c.tumbleRest, four.d.tumbleRest).xyz;
  const change = axes.rotate(rest.add(eulerChange(terms, axes.unrotate(spin))));
  tumbling.addSpin(change);
  turnInertia(four, axes, spin.add(change), sink);
}

/**
 * Keeps the inverse inertia in step with the body. An impulse that met the inertia of an earlier attitude would give
 * the wrong spin, and with it energy.
 */
function turnInertia(four: FourBodies, axes: V4, spin: V3, sink: SolverBody): void {
  const moments = transpose(four.a.moments, four.b.moments, four.c.moments, four.d.moments);
  const before = transpose(four.a.lastAxes, four.b.lastAxes, four.c.lastAxes, four.d.lastAxes);
  const chord = v4(axes.x - before.x, axes.y - before.y, axes.z - before.z, axes.w - before.w);
  const change = sqrt4(chord.lengthSquared()) * (moments.w + moments.w);
  // The energy that an error adds grows with the spin, so a faster body is allowed none, however short a substep is.
  const changeInHalfStep = sqrt4(spin.dot(spin)) * splat(world.dt * 0.5) * moments.w;
  const isOut = isAtMost(splat(MAX_INERTIA_ERROR), max4(change, changeInHalfStep));
  if (!v128.any_true(isOut)) return;

  // The warm start repeats an impulse, so its change of spin must follow the inertia too.
  const warmStart = transpose(four.a.warmSpin, four.b.warmSpin, four.c.warmSpin, four.d.warmSpin).xyz;
  const impulse = before.rotate(before.unrotate(warmStart).mul(moments.xyz));
  const one = splat(1);
  const inverse = axes.tensor(v3(one / moments.x, one / moments.y, one / moments.z));
  const carried = unpack(inverse.mul(impulse), change);
  const diagonals = unpack(v3(inverse.xx, inverse.yy, inverse.zz), zero4());
  const rests = unpack(v3(inverse.xy, inverse.yz, inverse.zx), zero4());
  const turned = four.only(isOut, sink);
  setInertia(turned.a, diagonals.x, rests.x, carried.x);
  setInertia(turned.b, diagonals.y, rests.y, carried.y);
  setInertia(turned.c, diagonals.z, rests.z, carried.z);
  setInertia(turned.d, diagonals.w, rests.w, carried.w);
}

/** `warmSpin` is the warm start's new change of spin, and in w the share by which the inverse inertia has changed. */
function setInertia(state: SolverBody, diagonal: Vec3, rest: Vec3, warmSpin: v128): void {
  const carried = xyzOf(warmSpin);
  const spin = state.angular;
  const free = spin - carried;
  state.freeAngular = free;
  state.roundedOff = carried - (spin - free);
  state.inverseInertiaDiagonal = diagonal;
  state.inverseInertiaRest = rest;
  state.lastAxes = state.axes;
  setLane(state.displacement, 3, wOf(warmSpin));
}
