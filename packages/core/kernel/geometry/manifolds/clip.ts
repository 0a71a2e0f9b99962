// From one normal to a whole patch: the overlap of two supporting faces, as seen along that normal.
//
// Its corners are the ends of the incident face's edges, once they are clipped to the reference face (Cyrus and Beck),
// and those corners of the reference face that lie within the incident one. Each lane is an edge.
import { addressOf, at, sizeOf } from "../../base/language";
import { F4, both, flipSign, isAtMost, isLess, largestLane, maskBits, max4, min4 } from "../../base/math/lanes";
import { pick, splat, sqrt4, where, zero4 } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { Vec3, cross, dot, lengthSquared, normalize, normalizeOr, perpendicular, scale } from "../../base/math/vec3";
import { xOf } from "../../base/math/vec3";
import { V3, V4, loadSpread, spread, transpose, unpack, v3 } from "../../base/math/wide";
import { Records } from "../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { Gjk } from "../distance/gjk";
import { MAX_HULL_VERTICES } from "../shapes/hull";
import { alignmentTolerance, setPoint, stackPoints } from "./points";
import { SupportingFace, findSupportingFace } from "./supporting-face";

/** A face that is steeper than this cosine to the normal is too poor a guide to heights. */
const STEEPEST: f32 = 0.1;

/** Segments that cross at more than this sin² stay within `alignmentTolerance` of each other for under a slop. */
const CROSSED: f32 = 0.04;

/** An edge gives at most two points, and a corner one. */
export function stackSupportingFace(): SupportingFace {
  const polygon = at<SupportingFace>(stackAlloc(sizeOf<SupportingFace>()));
  polygon.corners = stackPoints(3 * MAX_HULL_VERTICES + 2);
  polygon.count = 0;
  return polygon;
}

/** Four edges of a face. Lanes past its last edge have no length. */
@record
class EdgeGroup {
  starts!: V3;
  ends!: V3;
  /** A point p is beyond an edge if xyz·p > w. */
  planes!: V4;
  /** Of the ends. */
  features!: v128;
  isUsed!: v128;
}

/** Makes contact points of places on the incident face. */
@record
class Overlap {
  /** A place p is (p − base)·slope from the reference face, along the normal. */
  base!: Vec3;
  slope!: Vec3;
  /** The normal if the reference face is A's, and zero if the places are on A already. */
  toA!: Vec3;
  /** For each lane, the least gap among the points so far (m). */
  lowest!: F4;
  pair!: Gjk;
  points!: SupportingFace;
  /** The range of heights that is kept (m). */
  least!: f32;
  most!: f32;
  /** Tells the features of the two choices of reference face apart. */
  tag!: u32;

  add(x: F4, y: F4, z: F4, features: v128, isWanted: v128): void {
    const heights = v3(x, y, z).sub(spread(this.base)).dot(spread(this.slope));
    const isKept = both(isWanted, both(isAtMost(splat(this.least), heights), isAtMost(heights, splat(this.most))));
    const gaps = max4(heights, splat(this.pair.gap));
    this.lowest = min4(this.lowest, pick(isKept, gaps, this.lowest));
    const onA = unpack(v3(x, y, z).sub(spread(this.toA).scale(heights)), zero4());
    const separations = gaps - splat(this.pair.b.radius);
    const names = i32x4.add(i32x4.shl(features, 1), i32x4.splat(this.tag));

    // Every lane is written, and the count only passes those that are kept: no branch to mispredict.
    const kept = maskBits(isKept);
    const corners = this.points.corners;
    let count = this.points.count;
    setPoint(corners.at(count), onA.x, f32x4.extract_lane(separations, 0), i32x4.extract_lane(names, 0));
    count += kept & 1;
    setPoint(corners.at(count), onA.y, f32x4.extract_lane(separations, 1), i32x4.extract_lane(names, 1));
    count += (kept >> 1) & 1;
    setPoint(corners.at(count), onA.z, f32x4.extract_lane(separations, 2), i32x4.extract_lane(names, 2));
    count += (kept >> 2) & 1;
    setPoint(corners.at(count), onA.w, f32x4.extract_lane(separations, 3), i32x4.extract_lane(names, 3));
    this.points.count = count + (kept >> 3);
  }
}

/**
 * Replaces A's supporting face, which is in B's frame, with the contact points on A that are within `margin`.
 * If `normal` is the one that the separation found, its nearest point is among them.
 */
export function clipSupportingFaces(pair: Gjk, a: SupportingFace, normal: Vec3, margin: f32, keepsNearest: bool): void {
  const tolerance = alignmentTolerance(pair.slop);
  const b = stackSupportingFace();
  findSupportingFace(pair.b, -normal, pair.point + scale(pair.normal, pair.gap), pair.slop, b);
  if (a.count == 2 && b.count == 2 && !(keepsNearest && areCrossed(a, b, normal))) widen(a, normal, tolerance);
  const facingA: f32 = a.count > 2 ? dot(a.normal, normal) : 0;
  const facingB: f32 = b.count > 2 ? -dot(b.normal, normal) : 0;
  const onA = facingA > facingB * 0.5;
  const facing = onA ? facingA : facingB;

  let lowest = HUGE;
  if (facing > STEEPEST) {
    const reference = onA ? a : b;
    const overlap = at<Overlap>(stackAlloc(sizeOf<Overlap>()));
    overlap.base = reference.corners.at(0).position;
    overlap.slope = scale(reference.normal, 1 / facing);
    overlap.toA = scale(normal, f32(onA));
    overlap.lowest = splat(HUGE);
    overlap.pair = pair;
    overlap.points = a;
    // A point far beneath a shape that is known to be clear belongs to a part that passes by.
    overlap.least = pair.gap > 0 ? -tolerance : -HUGE;
    overlap.most = margin + pair.b.radius;
    overlap.tag = u32(onA);
    clip(onA ? b : a, reference, normal, tolerance, overlap);
    lowest = -xOf(largestLane(-overlap.lowest));
  } else {
    a.count = 0;
  }
  if (keepsNearest && lowest > pair.gap + tolerance) {
    setPoint(a.corners.at(a.count++), pair.point, pair.gap - pair.b.radius, 0xffff);
  }
  stackFree(addressOf(b));
}

/** Whether two segments have only their nearest point in common. */
function areCrossed(a: SupportingFace, b: SupportingFace, normal: Vec3): bool {
  const acrossA = cross(normal, a.corners.at(1).position - a.corners.at(0).position);
  const alongB = b.corners.at(1).position - b.corners.at(0).position;
  const area = dot(acrossA, alongB);
  return area * area > lengthSquared(acrossA) * lengthSquared(alongB) * CROSSED;
}

/** Turns a segment into a narrow strip, so that another can be clipped to it. */
function widen(polygon: SupportingFace, normal: Vec3, tolerance: f32): void {
  const from = polygon.corners.at(0).position;
  const to = polygon.corners.at(1).position;
  const across = normalizeOr(cross(normal, to - from), perpendicular(normal));
  const width = scale(across, tolerance);
  polygon.normal = normalize(cross(to - from, across));
  polygon.count = 0;
  for (let i = 0; i < 4; i++) polygon.add((i & 2 ? to : from) + ((i + 1) & 2 ? width : -width), i);
}

/** The sides of the prism made by extruding a face along `normal`, moved out by `growth` (m). On the thread's stack. */
function stackEdges(face: SupportingFace, normal: Vec3, growth: f32): Records<EdgeGroup> {
  const corners = face.corners;
  const last = face.count - 1;
  const groups = at<Records<EdgeGroup>>(stackAlloc(usize((last >> 2) + 1) * sizeOf<EdgeGroup>()));
  const first = corners.at(0).position;
  const area = cross(corners.at(face.count / 3).position - first, corners.at((face.count * 2) / 3).position - first);
  const axis = spread(flipSign(normal, splat(dot(area, normal))));
  let before = corners.at(last).position;
  for (let edge = 0; edge <= last; edge += 4) {
    const group = groups.at(edge >> 2);
    const a = corners.at(edge);
    const b = corners.at(min(edge + 1, last));
    const c = corners.at(min(edge + 2, last));
    const d = corners.at(min(edge + 3, last));
    const starts = transpose(before, a.position, b.position, c.position).xyz;
    const ends = transpose(a.position, b.position, c.position, d.position).xyz;
    const outwards = ends.sub(starts).cross(axis);
    before = d.position;
    group.starts = starts;
    group.ends = ends;
    group.planes.xyz.set(outwards);
    group.planes.w = outwards.dot(ends) + sqrt4(outwards.dot(outwards)) * splat(growth);
    group.features = i32x4(a.feature, b.feature, c.feature, d.feature);
    group.isUsed = i32x4.le_s(i32x4(0, 1, 2, 3), i32x4.splat(last - edge));
  }
  return groups;
}

/** By how much each of four points is beyond one edge, in units of that edge's length. */
function beyond(edges: Records<EdgeGroup>, edge: i32, points: V3): F4 {
  const group = edges.at(edge >> 2);
  const plane = addressOf(group.planes) + usize(edge & 3) * sizeof<f32>();
  return loadSpread(plane).dot(points) - v128.load32_splat(plane, 48);
}

/** Edges that are flush to within the tolerance give the incident face's corners, and no others. */
function clip(
  incident: SupportingFace,
  reference: SupportingFace,
  normal: Vec3,
  tolerance: f32,
  overlap: Overlap,
): void {
  const edgeCount = incident.count;
  const sideCount = reference.count;
  const edges = stackEdges(incident, normal, -tolerance);
  const sides = stackEdges(reference, normal, tolerance);
  const base = incident.corners.at(0).position;
  overlap.points.count = 0;

  for (let first = 0; first < edgeCount; first += 4) {
    const group = edges.at(first >> 2);
    let enters = zero4();
    let leaves = splat(1);
    for (let side = 0; side < sideCount; side++) {
      const before = beyond(sides, side, group.starts);
      const after = beyond(sides, side, group.ends);
      const crossings = before / (before - after);
      enters = max4(enters, where(isLess(zero4(), before), crossings));
      leaves = min4(leaves, pick(isLess(zero4(), after), crossings, splat(1)));
    }
    const isInside = both(group.isUsed, isAtMost(enters, leaves));
    const span = group.ends.sub(group.starts);
    const exits = group.starts.add(span.scale(leaves));
    overlap.add(
      exits.x,
      exits.y,
      exits.z,
      named(group.features, where(isLess(leaves, splat(1)), i32x4.splat(1))),
      isInside,
    );
    // A segment's two edges are one, there and back.
    if (edgeCount < 3) return;
    const entries = group.starts.add(span.scale(enters));
    overlap.add(
      entries.x,
      entries.y,
      entries.z,
      named(group.features, i32x4.splat(2)),
      both(isInside, isLess(zero4(), enters)),
    );
  }

  const facing = dot(incident.normal, normal);
  if (abs<f32>(facing) < STEEPEST) return;
  for (let first = 0; first < sideCount; first += 4) {
    const group = sides.at(first >> 2);
    let isInside = group.isUsed;
    for (let edge = 0; edge < edgeCount; edge++)
      isInside = both(isInside, isLess(beyond(edges, edge, group.ends), zero4()));
    const heights = spread(base)
      .sub(group.ends)
      .dot(spread(scale(incident.normal, 1 / facing)));
    const places = group.ends.add(spread(normal).scale(heights));
    overlap.add(places.x, places.y, places.z, named(group.features, i32x4.splat(3)), isInside);
  }
}

/** A corner's feature, with which of the four kinds of point it has made. */
function named(features: v128, kinds: v128): v128 {
  return v128.or(i32x4.shl(features, 2), kinds);
}
