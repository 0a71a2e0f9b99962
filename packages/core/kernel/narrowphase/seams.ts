// A body that slides over flush tiles is sunk a hair into them, so the next tile's rim looks like a step. It is not one
// if some other direction keeps the two apart, give or take that hair, for the whole of the coming step.
import { axisToward } from "../math/axes";
import { abs4, both, flipSign, isLess, laneOf, maskBits, min4, splat, zero4 } from "../math/lanes";
import { mat3 } from "../math/mat3";
import { Quat, unrotate } from "../math/quat";
import { Vec3, cross, dot, lengthSquared, vec3 } from "../math/vec3";
import { slop } from "../tolerances";

/** Directions nearer to each other than this cosine are the same one. */
const SAME: f32 = 0.9999995;

/** A direction farther than this cosine from the normal cannot stand in for it. */
const UNLIKE: f32 = 0.7;

/** Overlaps up to this (m) are passed over. */
export function seamDepth(): f32 {
  return slop() * 0.5;
}

/**
 * The normal to use for shapes that are `gap` apart along `normal`, and `gaps` apart along three other directions
 * from A to B. It is zero if they pass each other by.
 */
export function passSeam(normal: Vec3, gap: f32, travel: Vec3, gaps: Vec3, x: Vec3, y: Vec3, z: Vec3): Vec3 {
  const axes = mat3(x, y, z);
  const rows = axes.transposed();
  const cosines = rows.mul(normal);
  const finalGaps = gaps + rows.mul(travel);
  const clear = maskBits(isLess(splat(-seamDepth()), min4(gaps, finalGaps))) & 7;
  if (clear & maskBits(isLess(cosines, splat(UNLIKE)))) return zero4();

  // A round shape meets the rim at a slight angle. At rest that is the truth, and at speed it is a bump.
  const finalGap = gap + dot(normal, travel);
  if (!clear || finalGap > 0) return normal;
  const lane = ctz<i32>(clear);
  const axis = axes.mul(axisToward(lane, zero4()));
  const slides = lengthSquared(cross(travel, axis)) > seamDepth() * seamDepth();
  return slides && laneOf(finalGaps, lane) > finalGap ? axis : normal;
}

/** The same for a box's faces, in its frame, which `rotation` turns. `toward` tells which of each two faces is meant. */
export function passBoxSeam(normal: Vec3, gap: f32, travel: Vec3, rotation: Quat, gaps: Vec3, toward: Vec3): Vec3 {
  if (!(maskBits(both(isLess(splat(-seamDepth()), gaps), isLess(abs4(normal), splat(SAME)))) & 7)) return normal;
  const signs = flipSign(splat(1), toward);
  const local = unrotate(rotation, travel);
  return passSeam(normal, gap, local, gaps, signs * vec3(1, 0, 0), signs * vec3(0, 1, 0), signs * vec3(0, 0, 1));
}
