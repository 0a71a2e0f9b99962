// Any convex shape against a cylinder, cone or hull, and any against a plane. The work is done in B's frame.
import { addressOf } from "../../base/language";
import { axisToward } from "../../base/math/axes";
import { withLane, zero4 } from "../../base/math/lanes";
import { compose, conjugate, rotate, unrotate } from "../../base/math/quat";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { Vec3, dot, isZero, normalize, scale, vec3, wOf, xOf, xyzOf, yOf } from "../../base/math/vec3";
import { stackFree } from "../../base/memory/stack";
import { Gjk, stackGjk } from "../distance/gjk";
import { outwardNormal, signedDistance } from "../distance/point";
import { findRimGap } from "../distance/rim";
import { findSideGap } from "../distance/side";
import { support } from "../shapes/convex";
import { innerCenter, innerRadius } from "../shapes/properties";
import { Shape, ShapeKind } from "../shapes/shape";
import { clipSupportingFaces, stackSupportingFace } from "./clip";
import { ContactPatch, GAP_SLACK, PairQuery } from "./patch";
import { apart, fillPatch, singlePoint } from "./points";
import { passesBoxSeam } from "./seams";
import { SupportingFace, findLeadingPoints, findSupportingFace } from "./supporting-face";

export function collideConvexSphere(query: PairQuery, patch: ContactPatch): i32 {
  const radius = query.shapeB.radius;
  const center = query.poseA.unapply(query.poseB.position);
  const nearest = signedDistance(query.shapeA, center, radius + query.margin);
  const separation = wOf(nearest) - radius;
  if (separation > query.margin) return apart(query, separation);
  const normal = rotate(query.poseA.rotation, xyzOf(nearest));
  const position = query.poseB.position - query.poseA.position - scale(normal, wOf(nearest));
  return singlePoint(patch, normal, position, separation);
}

export function collideConvex(query: PairQuery, patch: ContactPatch): i32 {
  const pair = stackGjk(query.shapeB, query.slop, GAP_SLACK);
  const rotation = compose(conjugate(query.poseB.rotation), query.poseA.rotation);
  pair.a.place(query.shapeA, query.poseB.unapply(query.poseA.position), rotation);
  const patches = separate(query, pair) ? makePatch(query, pair, patch) : apart(query, pair.gap - pair.b.radius);
  stackFree(addressOf(pair));
  return patches;
}

/** Whether the shapes are within the margin. */
function separate(query: PairQuery, pair: Gjk): bool {
  const limit = query.margin + pair.b.radius;
  const cache = query.caches.take(query.parts);
  const isNew = isZero(cache.normal);
  pair.gap = -HUGE;
  if (isNew) cache.simplex.fill(innerCenter(query.shapeA), innerCenter(pair.b));
  const isExact = findCylinderGap(pair, query.shapeA);
  const guess = unrotate(query.poseB.rotation, cache.normal);
  if (!isExact && !isNew) {
    if (cache.wasApart) pair.gap = pair.gapAlong(guess);
    if (pair.gap > limit) return false;
    const isAtRim = query.shapeA.kind == ShapeKind.Cylinder && findRimGap(pair, query.shapeA, guess);
    if (!isAtRim && !pair.confirm(guess, cache.simplex)) pair.find(guess, limit, cache.simplex);
  }

  // A shallow overlap that follows on from the last step's can be trusted. Any other may have a shorter way out.
  const deep = minf(innerRadius(query.shapeA), innerRadius(pair.b)) * 0.5;
  if (pair.gap < -minf(query.slop, deep)) {
    // Each shape's face toward the other's middle is a fair start, and the exact answer for one that rests on it.
    const ofA = faceOfA(pair, query.shapeA);
    const ofB = faceOfB(pair, query.shapeA);
    const gapA = pair.gapAlong(ofA);
    const gapB = gapA > limit ? -HUGE : pair.gapAlong(ofB);
    if (maxf(gapA, gapB) > pair.gap) pair.find(gapA > gapB ? ofA : ofB, limit, cache.simplex);
    if (pair.gap < -(isNew ? query.slop : deep)) pair.searchWidely();
  }
  cache.normal = normalize(rotate(query.poseB.rotation, pair.normal));
  cache.wasApart = pair.gap > limit;
  return pair.gap <= limit;
}

function findCylinderGap(pair: Gjk, shapeA: Shape): bool {
  if (shapeA.kind != ShapeKind.Cylinder) return false;
  return findSideGap(pair, pair.a.origin, scale(pair.a.axes.y, yOf(shapeA.halfSize)), xOf(shapeA.halfSize));
}

function faceOfA(pair: Gjk, shapeA: Shape): Vec3 {
  return pair.a.axes.mul(outwardNormal(shapeA, pair.a.toLocal(innerCenter(pair.b) - pair.a.origin)));
}

function faceOfB(pair: Gjk, shapeA: Shape): Vec3 {
  return -outwardNormal(pair.b, pair.a.apply(innerCenter(shapeA)));
}

function makePatch(query: PairQuery, pair: Gjk, patch: ContactPatch): i32 {
  const a = pair.a;
  const normal = pair.normal;
  if (pair.b.kind == ShapeKind.Box) {
    let gaps = zero4();
    for (let axis = 0; axis < 3; axis++) gaps = withLane(gaps, axis, pair.gapAlong(axisToward(axis, -pair.point)));
    if (passesBoxSeam(query.slop, normal, pair.gap, query.travel, query.poseB.rotation, gaps, -pair.point)) return 0;
  }

  const polygon = stackSupportingFace();
  findSupportingFace(query.shapeA, a.toLocal(normal), a.toLocal(pair.point - a.origin), query.slop, polygon);
  polygon.normal = a.axes.mul(polygon.normal);
  for (let i = 0; i < polygon.count; i++) {
    const corner = polygon.corners.at(i);
    corner.position = a.apply(corner.position);
  }
  clipSupportingFaces(pair, polygon, normal, query.margin, true);
  return finishPatch(query, patch, polygon, normal);
}

export function collidePlane(query: PairQuery, patch: ContactPatch): i32 {
  const shape = query.shapeB;
  const normal = unrotate(query.poseB.rotation, rotate(query.poseA.rotation, vec3(0, 1, 0)));
  const level = dot(query.poseB.unapply(query.poseA.position), normal);
  const lowest = dot(support(shape, -normal), normal) - level - shape.radius;
  if (lowest > query.margin) return apart(query, lowest);

  const polygon = stackSupportingFace();
  findLeadingPoints(shape, -normal, -(level + shape.radius + query.margin), polygon);
  for (let i = 0; i < polygon.count; i++) {
    const corner = polygon.corners.at(i);
    const height = dot(corner.position, normal) - level;
    corner.position -= scale(normal, height);
    corner.separation = height - shape.radius;
  }
  const patches = finishPatch(query, patch, polygon, normal);
  stackFree(addressOf(polygon));
  return patches;
}

/** From points in B's frame. */
export function finishPatch(query: PairQuery, patch: ContactPatch, points: SupportingFace, normal: Vec3): i32 {
  const patches = fillPatch(patch, points.corners, points.count, normal, query.poseB.rotation, query.slop);
  const offset = query.poseB.position - query.poseA.position;
  for (let i = 0; i < patches * patch.count; i++) patch.points.at(i).position += offset;
  return patches;
}
