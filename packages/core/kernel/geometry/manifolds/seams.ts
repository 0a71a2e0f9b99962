// Ghost collisions. A body that slides over flush tiles is sunk a hair into them, so the next tile's rim looks like a
// step. It is not one if some other direction keeps the two apart, give or take that hair, for the whole of the coming
// step.
import { F4, abs4, both, either, flipSign, isLess, maskBits, min4, splat } from "../../base/math/lanes";
import { Quat, unrotate } from "../../base/math/quat";
import { HUGE } from "../../base/math/scalar";
import { Vec3, dot, lengthSquared, withW } from "../../base/math/vec3";

/** Directions nearer to each other than this cosine are the same one. */
const SAME: f32 = 0.9999995;

/** A direction farther than this cosine from the normal is a different way apart altogether. */
const UNLIKE: f32 = 0.7;

/** A slow pair keeps its points for up to about this many steps. */
const STEPS_KEPT: f32 = 5;

/** Overlaps up to this (m) are passed over. */
export function seamDepth(slop: f32): f32 {
  return slop * 0.5;
}

/**
 * Whether shapes that are `gap` apart along `normal` pass each other by. Each lane is another direction from A to B:
 * the gap along it, its cosine with the normal, and the travel along it.
 */
export function passesSeam(slop: f32, normal: Vec3, gap: f32, travel: Vec3, gaps: F4, cosines: F4, travels: F4): bool {
  const isClear = both(isLess(splat(-seamDepth(slop)), min4(gaps, gaps + travels)), isLess(cosines, splat(SAME)));
  // A round shape meets the rim at a slight angle. At rest that is the truth, and at speed it is a bump.
  const slides = isLess(splat(seamDepth(slop) * seamDepth(slop)), splat(lengthSquared(travel)) - travels * travels);
  const laterGap = splat(gap + dot(normal, travel) * STEPS_KEPT);
  const isBump = both(slides, isLess(laterGap, min4(gaps + travels * splat(STEPS_KEPT), splat(0))));
  return maskBits(both(isClear, either(isBump, isLess(cosines, splat(UNLIKE))))) != 0;
}

/**
 * The same for a box's faces, in its frame, which `rotation` turns. `toward` tells which of each two faces is meant.
 */
export function passesBoxSeam(
  slop: f32,
  normal: Vec3,
  gap: f32,
  travel: Vec3,
  rotation: Quat,
  gaps: Vec3,
  toward: Vec3,
): bool {
  if (!(maskBits(both(isLess(splat(-seamDepth(slop)), gaps), isLess(abs4(normal), splat(SAME)))) & 7)) return false;
  const local = unrotate(rotation, travel);
  return passesSeam(slop, normal, gap, local, withW(gaps, -HUGE), flipSign(normal, toward), flipSign(local, toward));
}
