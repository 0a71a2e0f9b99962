// A convex polyhedron, laid out so that four vertices or four planes are tested at once.
import { addressOf, at, sizeOf } from "../../base/language";
import { Aabb, aabb } from "../../base/math/aabb";
import { F4, indexOfLargest, isLess, laneOf, largestLane, max4, min4, pick, splat, where } from "../../base/math/lanes";
import { zero4 } from "../../base/math/lanes";
import { Mat3 } from "../../base/math/mat3";
import { HUGE } from "../../base/math/scalar";
import { Vec3, vec3, xOf, xyzOf } from "../../base/math/vec3";
import { V3, V4, loadSpread, spread, transpose, v3 } from "../../base/math/wide";
import { Records, Values } from "../../base/memory/arrays";

export const MAX_HULL_VERTICES: i32 = 256;

/** The host fills in all of this. The last group of vertices or planes is padded with repeats. */
@shared
@record
export class Hull {
  /** The centre of mass. */
  center!: Vec3;
  /** About the centre, for a density of 1 kg/m³. */
  inertia!: Mat3;
  volume!: f32;
  /** From the centre to the nearest face and to the farthest vertex (m). */
  innerRadius!: f32;
  outerRadius!: f32;
  vertexCount!: i32;
  faceCount!: i32;
  vertices!: Records<V3>;
  /** Outward normals, each with its distance from the origin in w. */
  planes!: Records<V4>;
  /** Face i is the loop of `corners` from entry i of this to entry i + 1. */
  faceStarts!: Values<u16>;
  corners!: Values<u8>;

  vertex(index: i32): Vec3 {
    return gather(addressOf(this.vertices.at(index >> 2)), index & 3);
  }

  faceNormal(index: i32): Vec3 {
    return gather(addressOf(this.planes.at(index >> 2)), index & 3);
  }

  faceOffset(index: i32): f32 {
    return laneOf(this.planes.at(index >> 2).w, index & 3);
  }

  /** The vertex that is farthest along `direction`. */
  support(direction: Vec3): Vec3 {
    const along = spread(direction);
    let best = splat(-HUGE);
    // Each lane keeps the address of the group that its best came from.
    let groups = i32x4.splat(i32(addressOf(this.vertices)));
    const end = addressOf(this.vertices.at((this.vertexCount + 3) >> 2));
    for (let group = addressOf(this.vertices); group < end; group += sizeOf<V3>()) {
      const reach = at<V3>(group).dot(along);
      groups = i32x4.max_u(groups, where(isLess(best, reach), i32x4.splat(i32(group))));
      best = max4(best, reach);
    }
    const lane = indexOfLargest(best);
    return gather(reinterpret<u32>(laneOf(groups, lane)), lane);
  }

  /** How far it reaches along `direction`, which is quicker to find than where. */
  reach(direction: Vec3): f32 {
    const along = spread(direction);
    let best = splat(-HUGE);
    const end = addressOf(this.vertices.at((this.vertexCount + 3) >> 2));
    for (let group = addressOf(this.vertices); group < end; group += sizeOf<V3>())
      best = max4(best, at<V3>(group).dot(along));
    return xOf(largestLane(best));
  }

  /**
   * The middle of a segment's part that is within `margin` of every face's plane, as a share of it; or −1 if none is.
   */
  middleOfPassage(from: Vec3, to: Vec3, margin: f32): f32 {
    const start = spread(from);
    const end = spread(to);
    let enters = zero4();
    let leaves = splat(1);
    for (let group = 0; group * 4 < this.faceCount; group++) {
      const planes = this.planes.at(group);
      const before = planes.xyz.dot(start) - (planes.w + splat(margin));
      const after = planes.xyz.dot(end) - (planes.w + splat(margin));
      const crossings = before / (before - after);
      enters = max4(enters, where(isLess(zero4(), before), crossings));
      leaves = min4(leaves, pick(isLess(zero4(), after), crossings, leaves));
    }
    const enter = xOf(largestLane(enters));
    const leave = -xOf(largestLane(-leaves));
    return enter <= leave ? (enter + leave) * 0.5 : -1;
  }

  /** How far it reaches along each of four directions. */
  reaches(x: F4, y: F4, z: F4): F4 {
    const directions = v3(x, y, z);
    let best = splat(-HUGE);
    for (let group = 0; group * 4 < this.vertexCount; group++) {
      const vertices = addressOf(this.vertices.at(group));
      const first = max4(loadSpread(vertices).dot(directions), loadSpread(vertices + 4).dot(directions));
      const second = max4(loadSpread(vertices + 8).dot(directions), loadSpread(vertices + 12).dot(directions));
      best = max4(best, max4(first, second));
    }
    return best;
  }

  /** The face that scores highest on its normal's agreement with `direction`, plus `point`'s height above it. */
  bestFace(direction: Vec3, point: Vec3): i32 {
    const along = spread(direction + point);
    let best = splat(-HUGE);
    let groups = i32x4.splat(0);
    const planes = this.planes;
    const count = (this.faceCount + 3) >> 2;
    for (let group = 0; group < count; group++) {
      const score = planes.at(group).xyz.dot(along) - planes.at(group).w;
      groups = i32x4.max_u(groups, where(isLess(best, score), i32x4.splat(group)));
      best = max4(best, score);
    }
    const lane = indexOfLargest(best);
    return reinterpret<i32>(laneOf(groups, lane)) * 4 + lane;
  }
}

/** The tightest box around a hull whose axes are turned to x, y and z. */
export function turnedHullAabb(hull: Hull, x: Vec3, y: Vec3, z: Vec3): Aabb {
  const axisX = spread(x);
  const axisY = spread(y);
  const axisZ = spread(z);
  const lower = spread(splat(HUGE));
  const upper = spread(splat(-HUGE));
  for (let group = 0; group * 4 < hull.vertexCount; group++) {
    const local = hull.vertices.at(group);
    const p = axisX.scale(local.x).add(axisY.scale(local.y)).add(axisZ.scale(local.z));
    lower.set(v3(min4(lower.x, p.x), min4(lower.y, p.y), min4(lower.z, p.z)));
    upper.set(v3(max4(upper.x, p.x), max4(upper.y, p.y), max4(upper.z, p.z)));
  }
  return aabb(-largestOfEach(-lower.x, -lower.y, -lower.z), largestOfEach(upper.x, upper.y, upper.z));
}

function largestOfEach(x: F4, y: F4, z: F4): Vec3 {
  const points = transpose(x, y, z, z);
  return xyzOf(max4(max4(points.x, points.y), max4(points.z, points.w)));
}

function gather(group: usize, lane: i32): Vec3 {
  const x = group + usize(lane) * 4;
  return vec3(load<f32>(x), load<f32>(x, 16), load<f32>(x, 32));
}
