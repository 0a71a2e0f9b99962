// Fills in the batches from their manifolds, and warm-starts the bodies with the last step's forces.
import { either, isAtMost, isLess, maskBits, max4, min4, pick, reciprocalOrZero4, splat } from "../../base/math/lanes";
import { sqrt4, zero4 } from "../../base/math/lanes";
import { HUGE, minf } from "../../base/math/scalar";
import { isZero } from "../../base/math/vec3";
import { V3, transpose, zeroV3 } from "../../base/math/wide";
import { PREFETCH_GROUP } from "../../base/memory/prefetch";
import { touchDistanceFor } from "../../base/tolerances";
import { world } from "../../base/world";
import { approachSpeeds } from "../../collision/approach";
import { Extra } from "../../model/contact";
import { solver } from "../solver";
import { stepHistory } from "../step-history";
import { ContactBatch, MATERIAL_EXTRAS, contactSolver } from "./batch";
import { computeContactMasses } from "./masses";
import { assembleBatch, prefetchManifolds } from "./pack";
import { softness } from "./softness";

/** Box3D's contact spring: heavily damped, and stiffer against what cannot give way. More substeps stiffen it. */
const HERTZ_PER_SUBSTEP: f32 = 7.5;
const DAMPING_RATIO: f32 = 10;

export function prepareContacts(begin: i32, end: i32): void {
  const h = solver.h;
  // A spring sags by g/ω² whatever it holds up, so small things need a stiffer one.
  const wanted = (HERTZ_PER_SUBSTEP * f32(world.substeps)) / sqrt<f32>(minf(world.lengthScale, 1));
  const hertz = minf(wanted, 0.125 / stepHistory.h);
  const yielding = softness(hertz, DAMPING_RATIO, h);
  const fixed = softness(hertz * 2, DAMPING_RATIO / 2, h);
  for (let i = begin; i < end; i++) {
    if ((i - begin) % PREFETCH_GROUP == 0) prefetchManifolds(i, min(i + PREFETCH_GROUP, end));
    const batch = assembleBatch(i);
    prepareBatch(batch);
    const a = batch.inverseMassA;
    const b = batch.inverseMassB;
    const isFixed = isAtMost(min4(a.x + a.y + a.z, b.x + b.y + b.z), zero4());
    batch.biasRate = pick(isFixed, splat(fixed.biasRate), splat(yielding.biasRate));
    batch.massScale = pick(isFixed, splat(fixed.massScale), splat(yielding.massScale));
    batch.maxImpulse = splat(HUGE);
    if (batch.extras) prepareExtras(batch, i);
    if (!batch.isDirect && !batch.isIdle) warmStart(batch);
  }
}

function anchorsOf(batch: ContactBatch, point: i32): V3 {
  return transpose(
    batch.manifolds.at(0).anchors.at(point),
    batch.manifolds.at(1).anchors.at(point),
    batch.manifolds.at(2).anchors.at(point),
    batch.manifolds.at(3).anchors.at(point),
  ).xyz;
}

function prepareBatch(batch: ContactBatch): void {
  const m0 = batch.manifolds.at(0);
  const m1 = batch.manifolds.at(1);
  const m2 = batch.manifolds.at(2);
  const m3 = batch.manifolds.at(3);
  const friction = batch.friction;
  const normal = transpose(m0.normal, m1.normal, m2.normal, m3.normal);
  batch.normal = normal.xyz;
  const massA = batch.a.inverseMass();
  const massB = batch.b.inverseMass();
  batch.inverseMassA = massA.xyz;
  batch.inverseMassB = massB.xyz;
  batch.errorScale = max4(massA.w, massB.w);
  friction.coefficient = normal.w;

  const n = batch.normal;
  const h = splat(solver.h);
  const shift = transpose(m0.shift, m1.shift, m2.shift, m3.shift).xyz;
  batch.linearResponse = batch.inverseMassA.add(batch.inverseMassB).mul(n).dot(n);
  const separations = transpose(m0.separations, m1.separations, m2.separations, m3.separations);
  const forces = transpose(m0.forces, m1.forces, m2.forces, m3.forces);
  const nearest = min4(min4(separations.x, separations.y), min4(separations.z, separations.w));

  const slop = f32x4(m0.slop, m1.slop, m2.slop, m3.slop);
  batch.touchDistance = slop * splat(touchDistanceFor(1));

  // Friction acts at the centre of the points that are near enough to matter: within four slops of the nearest.
  const falloff = reciprocalOrZero4(slop * splat(4));
  const center = zeroV3();
  let weights = zero4();
  for (let i = 0; i < i32(batch.pointCount); i++) {
    const row = batch.rows.at(i);
    const anchor = anchorsOf(batch, i);
    row.armA = anchor.cross(n);
    row.armB = anchor.add(shift).cross(n);
    row.separation = row.initialSeparation = separations.component(i);
    row.impulse = forces.component(i) * h;
    row.totalImpulse = row.lever = zero4();
    const weight = max4(splat(1) - (row.separation - nearest) * falloff, zero4());
    center.set(center.add(anchor.scale(weight)));
    weights += weight;
  }
  friction.anchorA = center.scale(splat(1) / weights);
  friction.anchorB = friction.anchorA.add(shift);
  friction.tangent = n.perpendicular();
  friction.bitangent = n.cross(friction.tangent);
  friction.staleness = splat(HUGE);
  const loads = either(either(m0.load, m1.load), either(m2.load, m3.load));
  batch.isIdle = isZero(loads) && !maskBits(isLess(nearest, batch.touchDistance)) && !batch.isDirect;
  if (!batch.isIdle) computeContactMasses(batch);

  const last = transpose(m0.friction, m1.friction, m2.friction, m3.friction);
  friction.impulse.u = last.xyz.dot(friction.tangent) * h;
  friction.impulse.v = last.xyz.dot(friction.bitangent) * h;
  friction.twistImpulse = friction.total.u = friction.total.v = zero4();
  if (batch.pointCount == 1) return;
  friction.twistImpulse = last.w * h;
  for (let i = 0; i < i32(batch.pointCount); i++) {
    const offset = batch.rows.at(i).armA.sub(friction.anchorA.cross(n));
    batch.rows.at(i).lever = sqrt4(offset.dot(offset));
  }
}

function prepareExtras(batch: ContactBatch, index: i32): void {
  for (let lane = 0; lane < i32(batch.laneCount); lane++) {
    const manifold = batch.manifolds.at(lane);
    const extras = contactSolver.slots.at(4 * index + lane).extras;
    if (extras & Extra.Totals) manifold.approachSpeeds = approachSpeeds(manifold);
  }
  if (!(batch.extras & MATERIAL_EXTRAS)) return;

  const extra = batch.extra;
  const last = batch.laneCount - 1;
  const c0 = batch.manifolds.at(0).contact;
  const c1 = batch.manifolds.at(min(1, last)).contact;
  const c2 = batch.manifolds.at(min(2, last)).contact;
  const c3 = batch.manifolds.at(last).contact;
  const target = transpose(c0.surfaceVelocity, c1.surfaceVelocity, c2.surfaceVelocity, c3.surfaceVelocity).xyz;
  extra.targetU = -target.dot(batch.friction.tangent);
  extra.targetV = -target.dot(batch.friction.bitangent);
  extra.restitution = f32x4(c0.restitution, c1.restitution, c2.restitution, c3.restitution);
  extra.rollingArm = f32x4(c0.rollingArm, c1.rollingArm, c2.rollingArm, c3.rollingArm);
  extra.rollingImpulse = transpose(
    batch.manifolds.at(0).rollingTorque,
    batch.manifolds.at(1).rollingTorque,
    batch.manifolds.at(2).rollingTorque,
    batch.manifolds.at(3).rollingTorque,
  ).xyz.scale(splat(solver.h));
  batch.maxImpulse = f32x4(c0.maxImpulse, c1.maxImpulse, c2.maxImpulse, c3.maxImpulse) / splat(f32(solver.substeps));
}

function warmStart(batch: ContactBatch): void {
  const a = batch.a.gather();
  const b = batch.b.gather();
  const friction = batch.friction;
  let pushed = zero4();
  for (let i = 0; i < i32(batch.pointCount); i++) {
    const row = batch.rows.at(i);
    a.angular = a.angular.sub(row.spinA.scale(row.impulse));
    b.angular = b.angular.add(row.spinB.scale(row.impulse));
    pushed += row.impulse;
  }
  const slide = friction.tangent.scale(friction.impulse.u).add(friction.bitangent.scale(friction.impulse.v));
  const impulse = slide.add(batch.normal.scale(pushed));
  const couple = batch.normal.scale(friction.twistImpulse);
  if (batch.extras & Extra.Rolling) couple.set(couple.add(batch.extra.rollingImpulse));
  a.linear = a.linear.sub(batch.inverseMassA.mul(impulse));
  b.linear = b.linear.add(batch.inverseMassB.mul(impulse));
  a.angular = a.angular.sub(friction.inverseInertiaA.mul(friction.anchorA.cross(slide).add(couple)));
  b.angular = b.angular.add(friction.inverseInertiaB.mul(friction.anchorB.cross(slide).add(couple)));
  batch.a.scatter(a);
  batch.b.scatter(b);
}
