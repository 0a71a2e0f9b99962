// Two boxes: fifteen separating axes, three at a time, and then one face clipped by another, four edges at a time.
import { addressOf, at } from "../../base/language";
import { axisToward, cycle, cycling, largestAxis } from "../../base/math/axes";
import { F4, Mask, abs4, both, finiteInverse, flipSign, isAtMost, isLess, laneOf } from "../../base/math/lanes";
import { maskBits, max4, min4, pick, splat, sqrt4, zero4 } from "../../base/math/lanes";
import { rotationMatrix } from "../../base/math/mat3";
import { compose, conjugate } from "../../base/math/quat";
import { HUGE, maxf } from "../../base/math/scalar";
import { Vec3, cross, dot, largestOf, normalize, scale, splatX, splatY, splatZ, vec3, xOf } from "../../base/math/vec3";
import { lengthSquared, xyzOf, yOf, yzx, zOf, zxy } from "../../base/math/vec3";
import { transpose } from "../../base/math/wide";
import { Values } from "../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { ContactPatch, PairQuery } from "./patch";
import { alignmentTolerance, apart, fillPatch, setPoint, stackPoints } from "./points";
import { passesBoxSeam } from "./seams";

/** Edges within this sin² of parallel give no axis that the faces do not. */
const PARALLEL_EDGES: f32 = 1e-4;

/** The separations along each of A's axes crossed with `edge`. `spread` is B's extent along those, unnormalised. */
function edgeSeparations(edge: Vec3, center: Vec3, half: Vec3, spread: Vec3): Vec3 {
  const size = abs4(edge);
  const lengths = yzx(edge * edge) + zxy(edge * edge);
  const gaps = abs4(cross(edge, center)) - yzx(half) * zxy(size) - zxy(half) * yzx(size) - spread;
  return pick(isLess(splat(PARALLEL_EDGES), lengths), gaps / sqrt4(max4(lengths, splat(1e-6))), splat(-HUGE));
}

export function collideBoxes(query: PairQuery, patch: ContactPatch): i32 {
  const halfA = query.shapeA.halfSize;
  const halfB = query.shapeB.halfSize;
  const center = query.poseA.unapply(query.poseB.position);
  const axes = rotationMatrix(compose(conjugate(query.poseA.rotation), query.poseB.rotation));
  const sizes = axes.abs();
  const facesA = abs4(center) - halfA - sizes.mul(halfB);
  const back = axes.transposed();
  const centerInB = -back.mul(center);
  const facesB = abs4(centerInB) - halfB - back.abs().mul(halfA);
  const faceGap = largestOf(max4(facesA, facesB));
  // Each box is at least as far from the other as from its bounds.
  const distance = sqrt<f32>(maxf(lengthSquared(max4(facesA, zero4())), lengthSquared(max4(facesB, zero4()))));
  if (distance > query.margin * 2) return apart(query, distance);

  const edgesX = edgeSeparations(axes.x, center, halfA, splatY(halfB) * sizes.z + splatZ(halfB) * sizes.y);
  const edgesY = edgeSeparations(axes.y, center, halfA, splatZ(halfB) * sizes.x + splatX(halfB) * sizes.z);
  const edgesZ = edgeSeparations(axes.z, center, halfA, splatX(halfB) * sizes.y + splatY(halfB) * sizes.x);
  const edges = max4(max4(edgesX, edgesY), edgesZ);
  const edgeGap = largestOf(edges);
  query.clearance = maxf(distance, edgeGap);
  if (query.clearance > query.margin) return 0;

  const gap = maxf(faceGap, edgeGap);
  let normal = axisToward(largestAxis(facesA), center);
  let isFaceOfB = false;
  if (edgeGap > faceGap + alignmentTolerance(query.slop)) {
    const axis = largestAxis(edges);
    const edge = laneOf(edgesX, axis) == edgeGap ? axes.x : laneOf(edgesY, axis) == edgeGap ? axes.y : axes.z;
    normal = normalize(cross(axisToward(axis, halfA), edge));
    normal = xyzOf(flipSign(normal, splat(dot(normal, center))));
  } else if (faceGap > largestOf(facesA) + alignmentTolerance(query.slop)) {
    normal = -axes.mul(axisToward(largestAxis(facesB), centerInB));
    isFaceOfB = true;
  }
  const normalInB = isFaceOfB ? axisToward(largestAxis(facesB), centerInB) : -back.mul(normal);
  if (passesBoxSeam(query.slop, normal, gap, query.travel, query.poseA.rotation, facesA, center)) return 0;
  if (passesBoxSeam(query.slop, normalInB, gap, -query.travel, query.poseB.rotation, facesB, centerInB)) return 0;
  if (isFaceOfB) return clipFaces(query, patch, normalInB, centerInB, back.x, back.y, back.z, gap, true);
  return clipFaces(query, patch, normal, center, axes.x, axes.y, axes.z, gap, false);
}

/**
 * Overlaps the faces of the two boxes that look most along `normal`, as seen along it. That serves crossed edges as
 * well as faces, so a manifold does not collapse to one point when a box tips over an edge.
 *
 * All is in the frame of the reference box, which is B if `flipped`; `center` and the axes are the other's.
 */
function clipFaces(
  query: PairQuery,
  patch: ContactPatch,
  normal: Vec3,
  center: Vec3,
  axisX: Vec3,
  axisY: Vec3,
  axisZ: Vec3,
  gap: f32,
  flipped: bool,
): i32 {
  const ownHalf = flipped ? query.shapeB.halfSize : query.shapeA.halfSize;
  const otherHalf = flipped ? query.shapeA.halfSize : query.shapeB.halfSize;

  // The incident face is middle ± armU ± armV.
  const facing = vec3(dot(axisX, normal), dot(axisY, normal), dot(axisZ, normal));
  const incident = largestAxis(abs4(facing));
  const arms = at<Values<Vec3>>(stackAlloc(5 * sizeof<Vec3>()));
  arms.set(0, axisX * splatX(otherHalf));
  arms.set(1, axisY * splatY(otherHalf));
  arms.set(2, axisZ * splatZ(otherHalf));
  arms.set(3, arms.at(0));
  arms.set(4, arms.at(1));
  const side = laneOf(facing, incident);
  const middle = center - flipSign(arms.at(incident), splat(side));
  const armU = arms.at(incident + 1);
  const armV = arms.at(incident + 2);

  // Cycle the axes so that the reference face is across x, and shear them so that x is the height along the normal.
  const reference = largestAxis(abs4(normal));
  const order = cycling(reference);
  const n = cycle(normal, order);
  const half = cycle(ownHalf, order);
  const level = xOf(flipSign(half, n));
  const shear = f32x4.replace_lane(n, 0, xOf(n) - 1) / splatX(n);
  const m = sheared(cycle(middle, order) - vec3(level, 0, 0), shear);
  const u = sheared(cycle(armU, order), shear);
  const v = sheared(cycle(armV, order), shear);
  const limitY = splat(yOf(half) + alignmentTolerance(query.slop));
  const limitZ = splat(zOf(half) + alignmentTolerance(query.slop));

  // Each lane is an edge of the incident face, from a corner, inside the reference face between enter and leave.
  const cornerU = f32x4(1, -1, -1, 1);
  const cornerV = f32x4(1, 1, -1, -1);
  const heights = splatX(m) + splatX(u) * cornerU + splatX(v) * cornerV;
  const ys = splatY(m) + splatY(u) * cornerU + splatY(v) * cornerV;
  const zs = splatZ(m) + splatZ(u) * cornerU + splatZ(v) * cornerV;
  const dh = toNext(heights);
  const dy = toNext(ys);
  const dz = toNext(zs);
  const perY = finiteInverse(dy);
  const perZ = finiteInverse(dz);
  const aheadY = flipSign(limitY, dy);
  const aheadZ = flipSign(limitZ, dz);
  const enter = max4(max4((-aheadY - ys) * perY, (-aheadZ - zs) * perZ), zero4());
  const leave = min4(min4((aheadY - ys) * perY, (aheadZ - zs) * perZ), splat(1));
  const crosses = isLess(enter, leave);

  // Each lane is a corner of the reference face, at m + s·u + t·v.
  const cornerY = limitY * cornerU;
  const cornerZ = limitZ * cornerV;
  const perArea = finiteInverse(splat(yOf(u) * zOf(v) - zOf(u) * yOf(v)));
  const s = ((cornerY - splatY(m)) * splatZ(v) - (cornerZ - splatZ(m)) * splatY(v)) * perArea;
  const t = ((cornerZ - splatZ(m)) * splatY(u) - (cornerY - splatY(m)) * splatZ(u)) * perArea;

  const places = at<Values<Vec3>>(stackAlloc(12 * sizeof<Vec3>()));
  const margin = splat(query.margin);
  const entries = offer(places, 0, heights + dh * enter, ys + dy * enter, zs + dz * enter, crosses, margin);
  const isCut = both(crosses, isLess(leave, splat(1)));
  const exits = offer(places, 4, heights + dh * leave, ys + dy * leave, zs + dz * leave, isCut, margin);
  const isCovered = isLess(max4(abs4(s), abs4(t)), splat(1));
  const covered = offer(places, 8, splatX(m) + splatX(u) * s + splatX(v) * t, cornerY, cornerZ, isCovered, margin);

  const points = stackPoints(12);
  const restore = cycling(3 - reference);
  const faces = u32(flipped) | (reference << 1) | (incident << 3) | (u32(side < 0) << 5) | (u32(level < 0) << 6);
  const origin = scale(center, f32(flipped));
  const toA = scale(normal, f32(flipped));
  let count = 0;
  for (let kept = entries | exits | covered; kept; kept &= kept - 1) {
    const place = places.at(ctz<i32>(kept));
    const separation = maxf(xOf(place), gap);
    const position = cycle(f32x4.replace_lane(place, 0, level), restore) + scale(toA, separation) - origin;
    setPoint(points.at(count++), position, separation, (faces << 4) | ctz<i32>(kept));
  }
  const rotation = flipped ? query.poseB.rotation : query.poseA.rotation;
  const patches = fillPatch(patch, points, count, flipped ? -normal : normal, rotation, query.slop);
  stackFree(addressOf(arms));
  return patches;
}

/** Writes four places from `first` on, and returns a bit for each that is valid and within the margin. */
function offer(places: Values<Vec3>, first: i32, heights: F4, ys: F4, zs: F4, isValid: Mask, margin: F4): i32 {
  const lanes = transpose(heights, ys, zs, zero4());
  places.set(first, lanes.x);
  places.set(first + 1, lanes.y);
  places.set(first + 2, lanes.z);
  places.set(first + 3, lanes.w);
  return maskBits(both(isValid, isAtMost(heights, margin))) << first;
}

function sheared(v: Vec3, shear: Vec3): Vec3 {
  return v - shear * splatX(v);
}

/** From each lane to the next, round the face. */
function toNext(a: F4): F4 {
  return v128.shuffle<f32>(a, a, 1, 2, 3, 0) - a;
}
