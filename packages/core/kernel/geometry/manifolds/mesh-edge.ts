// A convex edge of a mesh against a convex shape, in the convex shape's frame.
import { flipSign, max4, splat } from "../../base/math/lanes";
import { clamp, maxf } from "../../base/math/scalar";
import { Vec3, cross, dot, lengthSquared, normalize, scale } from "../../base/math/vec3";
import { spread, transpose } from "../../base/math/wide";
import { findSideGap } from "../distance/side";
import { reaches, support } from "../shapes/convex";
import { ShapeKind } from "../shapes/shape";
import { clipSupportingFaces } from "./clip";
import { MeshContact } from "./mesh";
import { mixFeatures } from "./points";
import { passesSeam } from "./seams";

/** The host calls an edge flat if it bends by less than this (rad). */
export const FLAT_BEND: f32 = 0.001;

/** `opposite` and `wing` are the far corners of the edge's two triangles. */
export function meetEdge(
  contact: MeshContact,
  id: u32,
  from: Vec3,
  to: Vec3,
  opposite: Vec3,
  wing: Vec3,
  isSharp: bool,
): void {
  // The two faces' normals, on the side from which the edge is convex.
  const span = to - from;
  const across1 = cross(span, opposite - from);
  const across2 = cross(wing - from, span);
  const side = splat(dot(across1, from - wing));
  const toCenter = contact.center - from;
  if (dot(flipSign(across1, side), toCenter) < 0 && dot(flipSign(across2, side), toCenter) < 0) return;
  const limit = contact.margin + contact.shape.radius;
  const share = nearestShare(contact, from, to, limit);
  if (share < 0) return;

  // Contact normals lie between the faces' normals, so they lean into neither face.
  const pair = contact.pair;
  const normal1 = flipSign(normalize(across1), side);
  const normal2 = flipSign(normalize(across2), side);
  const into1 = normalize(cross(across1, span));
  const into2 = normalize(cross(span, across2));
  if (!isSharp && (leansOn(contact, normal1, into1, from) || leansOn(contact, normal2, into2, from))) {
    pair.point = from + scale(span, share) - scale(pair.normal, pair.gap);
    if (pair.gap <= limit) addEdgePoints(contact, id, from, to, pair.normal, false);
    return;
  }
  const middle = normalize(normal1 + normal2 - into1 - into2);
  pair.a.setTriangle(from, to, to);
  const arm = scale(span, 0.5);
  if (contact.shape.kind != ShapeKind.Cylinder || !findSideGap(pair, from + arm, arm, 0)) pair.find(middle, limit);
  if (pair.gap > limit) return;
  const isClamped = maxf(dot(pair.normal, into1), dot(pair.normal, into2)) > FLAT_BEND;
  const nearestFace = dot(pair.normal, normal1) > dot(pair.normal, normal2) ? normal1 : normal2;
  const normal = isClamped ? nearestFace : pair.normal;

  const along = flipSign(normalize(span), splat(dot(toCenter, span)));
  const axes = transpose(normal1, normal2, middle, along).xyz;
  const gaps = -reaches(contact.shape, -axes.x, -axes.y, -axes.z) - max4(axes.dot(spread(from)), axes.dot(spread(to)));
  const radius = contact.shape.radius;
  const travels = axes.dot(spread(contact.travel));
  if (
    !passesSeam(
      contact.slop,
      normal,
      pair.gap - radius,
      contact.travel,
      gaps - splat(radius),
      axes.dot(spread(normal)),
      travels,
    )
  ) {
    addEdgePoints(contact, id, from, to, normal, !isClamped);
  }
}

/** About where along an edge it is nearest, or −1 if a hull's faces show it to be out of reach. */
function nearestShare(contact: MeshContact, from: Vec3, to: Vec3, limit: f32): f32 {
  if (contact.shape.kind == ShapeKind.Hull) return contact.shape.hull.middleOfPassage(from, to, limit);
  const span = to - from;
  return clamp(dot(contact.center - from, span) / lengthSquared(span), 0, 1);
}

/**
 * Whether the shape's lowest point over a face is on that face's side of the edge. Then the best normal leans into
 * the face, and would only be clamped to the face's own, so the pair takes that with no search.
 */
function leansOn(contact: MeshContact, normal: Vec3, into: Vec3, onEdge: Vec3): bool {
  const lowest = support(contact.shape, -normal) - onEdge;
  const gap = dot(lowest, normal);
  contact.pair.normal = normal;
  contact.pair.gap = gap;
  return gap > -contact.slop && dot(lowest, into) > maxf(gap, 0) * FLAT_BEND;
}

function addEdgePoints(contact: MeshContact, id: u32, from: Vec3, to: Vec3, normal: Vec3, keepsNearest: bool): void {
  const polygon = contact.face;
  polygon.count = 0;
  polygon.add(from, 0);
  polygon.add(to, 1);
  clipSupportingFaces(contact.pair, polygon, normal, contact.margin, keepsNearest);
  for (let i = 0; i < polygon.count; i++) {
    const point = polygon.corners.at(i);
    contact.clusters.add(normal, point.position, point.separation, mixFeatures(id, point.feature));
  }
}
