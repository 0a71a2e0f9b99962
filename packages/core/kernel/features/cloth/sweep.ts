// Keeps an obstacle that is smaller than a cell from slipping through a triangle.
//
// Other contacts are placed where the substep begins, and a fast obstacle may strike elsewhere. So a point within its
// leading end is swept against the moving triangles, and one that it would cross gets a virtual particle at that spot.
import { maxf } from "../../base/math/scalar";
import { Vec3, cross, dot, isZero, length, lerp, limitLength, normalize, scale } from "../../base/math/vec3";
import { smallestOf, vec3, withW, xyzOf } from "../../base/math/vec3";
import { support } from "../../geometry/shapes/convex";
import { innerCenter, innerRadius } from "../../geometry/shapes/properties";
import { ClothStep } from "./cloth-step";
import { pushOff } from "./collide-virtual";
import { Obstacle, heightOver } from "./obstacle";

/** The time of a crossing is found to a thousandth of the substep. */
const BISECTIONS = 10;
/** Neighbours overlap by this share of their size, so that nothing slips between them by the error of that time. */
const OVERLAP: f32 = 0.02;

/** Returns whether it was about to cross any. */
export function sweep(step: ClothStep, obstacle: Obstacle): bool {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const pair = obstacle.pair;
  // What pinches the cloth has sunk through it.
  if (!pair || !pair.isSolid || obstacle.clearance < 0 || !isZero(obstacle.pinchPlane)) return false;
  const shape = pair.collider.shape;
  const radius = innerRadius(shape);
  // The particles cannot all miss one so thick.
  if (shape.isScenery || radius > cloth.virtualSpan) return false;

  let local = innerCenter(shape);
  if (shape.isConvex) {
    const strides = cloth.tree.root.strides;
    const course = obstacle.stride - lerp(strides.lower, strides.upper, 0.5);
    const arm = support(shape, obstacle.axes.transposed().mul(course)) - local;
    local += limitLength(arm, maxf(length(arm) + shape.radius - radius, 0));
  }
  const lead = obstacle.origin + obstacle.axes.mul(local);

  const fabric = cloth.fabric;
  const corners = cloth.topology.corners.items;
  const previous = particles.previous.items;
  const positions = particles.positions.items;
  let end = lead + obstacle.strideOf(lead);
  let crosses = false;
  for (let i = 0; i < obstacle.candidateCount; i++) {
    const quad = obstacle.candidates.at(i).quad;
    for (let k = fabric.quadStarts.at(quad); k < fabric.quadStarts.at(quad + 1); k++) {
      const first = fabric.quadCorners.at(k);
      const a = corners.at(first);
      const b = corners.at(first + 1);
      const c = corners.at(first + 2);
      const side = volumeOf(previous.at(a) - lead, previous.at(b) - lead, previous.at(c) - lead);
      if (side * volumeOf(positions.at(a) - end, positions.at(b) - end, positions.at(c) - end) >= 0) continue;

      let time: f32 = 0.5;
      let p = lead;
      let q = lead;
      let r = lead;
      for (let halving = 2; halving < BISECTIONS + 2; halving++) {
        p = lerp(previous.at(a) - lead, positions.at(a) - end, time);
        q = lerp(previous.at(b) - lead, positions.at(b) - end, time);
        r = lerp(previous.at(c) - lead, positions.at(c) - end, time);
        time += copysign<f32>(1 / f32(1 << halving), side * volumeOf(p, q, r));
      }
      const across = cross(q - p, r - p);
      const weights = weightsAlong(across, p, q, r);
      if (!(smallestOf(weights) > -OVERLAP)) continue;

      const normal = normalize(side > 0 ? across : -across);
      const depth = -heightOver(obstacle.planeAt(lead, obstacle.reach), lead);
      const plane = withW(normal, -dot(normal, lead) - depth);
      pushOff(step, obstacle, step.virtual.place(a, b, c, weights), plane, obstacle.clearance, lead);
      end = lead + obstacle.strideOf(lead);
      crosses = pair.touches = true;
    }
  }
  return crosses;
}

/** Six times that of the tetrahedron which three points make with the origin. */
function volumeOf(a: Vec3, b: Vec3, c: Vec3): f32 {
  return dot(a, cross(b - a, c - a));
}

/** The barycentric weights of the point where a line through the origin meets a triangle's plane. */
export function weightsAlong(line: Vec3, a: Vec3, b: Vec3, c: Vec3): Vec3 {
  const areas = vec3(dot(line, cross(b, c)), dot(line, cross(c, a)), dot(line, cross(a, b)));
  return xyzOf(scale(areas, 1 / dot(areas, vec3(1, 1, 1))));
}
