// The gap between one cylinder's rim and the side of another, or of a capsule, by Newton's method.
//
// The normal n is at right angles to the side's axis, so it has one angle φ. With p the way from the rim's farthest
// point to that axis, t = dn/dφ, and ρ the rim's radius of curvature as seen along the axis:
//
//   g = n·p        g′ = t·p        g″ = −(g + ρ)
//
// The distance to the axis lies between g and √(g² + g′²), which says when to stop.
import { flipSign, splat } from "../../base/math/lanes";
import { Vec3, cross, dot, length, normalize, scale, vec3, xOf, yOf } from "../../base/math/vec3";
import { Shape, ShapeKind } from "../shapes/shape";
import { Gjk } from "./gjk";

/** From the last step's normal, two mostly do. */
const MAX_ITERATIONS: i32 = 4;

/** A normal that leans along an axis by more than this sine is unlikely to have come onto its side in one step. */
const MAX_LEAN: f32 = 0.2;

/**
 * As `pair.find`, for a first shape that is a cylinder. Returns false, and changes nothing, if a rim and a side are not
 * what is nearest, or the overlap is deep.
 */
export function findRimGap(pair: Gjk, shapeA: Shape, guess: Vec3): bool {
  const up = vec3(0, 1, 0);
  const axisA = pair.a.axes.y;
  const isRimOfA = abs<f32>(yOf(guess)) < abs<f32>(dot(guess, axisA));
  if (pair.b.kind != ShapeKind.Cylinder && !(isRimOfA && pair.b.kind == ShapeKind.Capsule)) return false;
  const sideAxis = isRimOfA ? up : axisA;
  if (abs<f32>(dot(guess, sideAxis)) > MAX_LEAN) return false;
  const rimAxis = isRimOfA ? axisA : up;
  const rimSize = isRimOfA ? shapeA.halfSize : pair.b.halfSize;
  const sideSize = isRimOfA ? pair.b.halfSize : shapeA.halfSize;
  const toB = splat(isRimOfA ? 1 : -1);
  const toSide = -pair.a.origin * toB;

  let normal = normalize(guess - scale(sideAxis, dot(guess, sideAxis))) * toB;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const height = dot(normal, rimAxis);
    const outward = normal - scale(rimAxis, height);
    const perWidth: f32 = 1 / length(outward);
    const onRim = scale(outward, xOf(rimSize) * perWidth) + flipSign(scale(rimAxis, yOf(rimSize)), splat(height));
    const offset = toSide - onRim;
    const tangent = cross(sideAxis, normal);
    const distance = dot(offset, normal);
    const slope = dot(offset, tangent);
    if (slope * slope < distance * pair.slop * 1e-4) {
      const gap = distance - xOf(sideSize);
      if (gap < -pair.slop || abs<f32>(dot(offset, sideAxis)) > yOf(sideSize)) return false;
      pair.gap = gap;
      pair.normal = normal * toB;
      pair.point = onRim + (isRimOfA ? pair.a.origin : scale(normal, gap));
      return true;
    }
    const along = dot(tangent, cross(rimAxis, outward)) * perWidth;
    normal = normalize(normal + scale(tangent, slope / (distance + xOf(rimSize) * along * along * perWidth)));
  }
  return false;
}
