// A half-space against a convex shape.
import { axisToward, largestAxis } from "../math/axes";
import { abs4, flipSign, zero4 } from "../math/lanes";
import { rotate, unrotate } from "../math/quat";
import { dot, scale, vec3, yzx, zxy } from "../math/vec3";
import { ShapeKind } from "../shapes/shape";
import { apart, setPoint } from "./manifold";
import { PairQuery, Patch } from "./patch";

export function collidePlane(query: PairQuery, patch: Patch): i32 {
  const shape = query.shapeB;
  const normal = rotate(query.poseA.rotation, vec3(0, 1, 0));
  const center = query.poseB.position - query.poseA.position;
  const down = unrotate(query.poseB.rotation, -normal);
  const half = shape.halfSize;
  const lowest = dot(center, normal) - dot(abs4(down), half) - shape.radius;
  if (lowest > query.margin) return apart(query, lowest);

  // The corners are middle ± armU ± armV: a box's lowest face, a capsule's axis, or a sphere's centre.
  let corners = shape.kind == ShapeKind.Sphere ? 1 : 2;
  let middle = zero4();
  let armU = half;
  let armV = zero4();
  let face = 0;
  if (shape.kind == ShapeKind.Box) {
    face = largestAxis(abs4(down));
    const axis = axisToward(face, half);
    corners = 4;
    middle = axis * flipSign(half, down);
    armU = yzx(axis) * half;
    armV = zxy(axis) * half;
  }
  let count = 0;
  for (let i = 0; i < corners; i++) {
    const corner = center + rotate(query.poseB.rotation, middle + (i & 1 ? armU : -armU) + (i & 2 ? armV : -armV));
    const height = dot(corner, normal);
    if (height - shape.radius > query.margin) continue;
    setPoint(patch.point(count++), corner - scale(normal, height), height - shape.radius, face * 4 + i);
  }
  patch.normal = normal;
  patch.count = count;
  return count ? 1 : 0;
}
