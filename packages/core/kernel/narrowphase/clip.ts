// From one normal to a whole patch: the overlap of two outlines, as seen along that normal.
import { addressOf, at, sizeOf } from "../language";
import { HUGE, greater, lesser } from "../math/scalar";
import { Vec3, cross, dot, lerp, normalize, normalizeOr, perpendicular, scale } from "../math/vec3";
import { Records } from "../memory/arrays";
import { borrow, giveBack } from "../memory/scratch";
import { Outline, findOutline } from "../shapes/convex";
import { MAX_HULL_VERTICES } from "../shapes/hull";
import { alignmentTolerance, borrowPoints, mixFeatures, setPoint } from "./manifold";
import { PatchPoint } from "./patch";
import { Separation } from "./separation";

/** Clipping one polygon by another adds at most a corner for each side. */
export const MAX_CORNERS: i32 = MAX_HULL_VERTICES * 2;

/** A face that is steeper than this cosine to the normal is too poor a guide to heights. */
const STEEPEST: f32 = 0.1;

export function borrowOutline(): Outline {
  const outline = at<Outline>(borrow(sizeOf<Outline>()));
  outline.corners = borrowPoints(MAX_CORNERS);
  outline.count = 0;
  return outline;
}

/**
 * Replaces A's outline, which is in B's frame, with the contact points on A that are within `margin`.
 * If `normal` is the one that the separation found, its nearest point is among them.
 */
export function clipOutlines(pair: Separation, a: Outline, normal: Vec3, margin: f32, keepsNearest: bool): void {
  const b = borrowOutline();
  findOutline(pair.b, -normal, pair.point + scale(pair.normal, pair.gap), b);
  if (a.count == 2 && b.count == 2) widen(a, normal);
  const facingA: f32 = a.count > 2 ? dot(a.normal, normal) : 0;
  const facingB: f32 = b.count > 2 ? -dot(b.normal, normal) : 0;
  const onA = facingA > facingB * 0.5;
  const reference = onA ? a : b;
  const incident = onA ? b : a;
  const facing = onA ? facingA : facingB;
  if (facing > STEEPEST) clip(incident, reference, normal);
  else incident.count = 0;

  const slope = scale(reference.normal, 1 / facing);
  const base = reference.corners.at(0).position;
  const radius = pair.b.radius;
  const count = incident.count;
  let kept = 0;
  let lowest = HUGE;
  for (let i = 0; i < count; i++) {
    const corner = incident.corners.at(i);
    const height = dot(corner.position - base, slope);
    // A point far beneath a shape that is known to be clear belongs to a part that passes by.
    if (height - radius > margin || (pair.gap > 0 && height < -alignmentTolerance())) continue;
    const gap = greater(height, pair.gap);
    const position = onA ? corner.position - scale(normal, height) : corner.position;
    setPoint(a.corners.at(kept++), position, gap - radius, corner.feature * 2 + (onA ? 1 : 0));
    lowest = lesser(lowest, gap);
  }
  if (keepsNearest && lowest > pair.gap + alignmentTolerance()) {
    setPoint(a.corners.at(kept++), pair.point, pair.gap - radius, 0xffff);
  }
  a.count = kept;
  giveBack(addressOf(b));
}

/** Turns a segment into a narrow strip, so that another can be clipped to it. */
function widen(outline: Outline, normal: Vec3): void {
  const from = outline.corners.at(0).position;
  const to = outline.corners.at(1).position;
  const across = normalizeOr(cross(normal, to - from), perpendicular(normal));
  const width = scale(across, alignmentTolerance());
  outline.normal = normalize(cross(to - from, across));
  outline.count = 0;
  for (let i = 0; i < 4; i++) outline.add((i & 2 ? to : from) + ((i + 1) & 2 ? width : -width), i);
}

/** Cuts away what lies outside the prism that `reference` sweeps along `normal` (Sutherland and Hodgman). */
function clip(outline: Outline, reference: Outline, normal: Vec3): void {
  const own = outline.corners;
  const borrowed = borrowPoints(MAX_CORNERS);
  let spare = borrowed;
  const first = reference.corners.at(0).position;
  const second = reference.corners.at(reference.count / 3).position;
  const third = reference.corners.at((reference.count * 2) / 3).position;
  const axis = dot(cross(second - first, third - first), normal) > 0 ? normal : -normal;

  let from = reference.corners.at(reference.count - 1);
  for (let side = 0; side < reference.count && outline.count > 0; side++) {
    const to = reference.corners.at(side);
    const outward = normalize(cross(to.position - from.position, axis));
    const input = outline.corners;
    const count = outline.count;
    outline.corners = spare;
    outline.count = 0;
    clipSide(input, count, outline, outward, dot(outward, to.position) + alignmentTolerance(), to.feature);
    spare = input;
    from = to;
  }
  if (outline.corners != own) memory.copy(addressOf(own), addressOf(borrowed), outline.count * sizeOf<PatchPoint>());
  outline.corners = own;
  giveBack(addressOf(borrowed));
}

function clipSide(input: Records<PatchPoint>, count: i32, output: Outline, outward: Vec3, limit: f32, side: u32): void {
  let from = input.at(count - 1);
  let before = dot(from.position, outward) - limit;
  for (let i = 0; i < count && output.count < MAX_CORNERS - 2; i++) {
    const to = input.at(i);
    const after = dot(to.position, outward) - limit;
    // A segment has one edge, not two.
    if (before > 0 != after > 0 && (count > 2 || i == 1)) {
      const feature = mixFeatures(mixFeatures(side, from.feature), to.feature);
      output.add(lerp(from.position, to.position, before / (before - after)), feature);
    }
    if (after <= 0) output.add(to.position, to.feature);
    from = to;
    before = after;
  }
}
