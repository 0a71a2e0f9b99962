// Hulls, meshes and the like are too costly to measure in every substep. Each particle keeps the tangent plane at its
// nearest point instead, until it has moved far enough for another part of the surface to matter.
import { F4, isLess, laneOf, maskBits, splat, withLane } from "../math/lanes";
import { greater } from "../math/scalar";
import { dot, vec3, wOf, xOf, yOf, zOf } from "../math/vec3";
import { V3, V4, v4 } from "../math/wide";
import { signedDistance } from "../queries/distance";
import { Obstacle } from "./obstacle";

/** For one quad and one obstacle, in the shape's frame. */
@record
export class TangentPlanes {
  normal!: V3;
  offset!: F4;
  /** Where each was taken, and the square of the distance from there that it holds for. */
  takenAt!: V3;
  leeway!: F4;

  forget(): void {
    this.takenAt.x = this.takenAt.y = this.takenAt.z = splat(0);
    this.leeway = splat(-1);
  }

  /** The normals, and in w the signed distances. */
  probe(points: V3, obstacle: Obstacle): V4 {
    const moved = points.sub(this.takenAt);
    for (let stale = maskBits(isLess(this.leeway, moved.dot(moved))); stale; stale &= stale - 1) {
      const lane = ctz<i32>(stale);
      this.take(lane, vec3(laneOf(points.x, lane), laneOf(points.y, lane), laneOf(points.z, lane)), obstacle);
    }
    return v4(this.normal.x, this.normal.y, this.normal.z, this.normal.dot(points) + this.offset);
  }

  private take(lane: i32, point: v128, obstacle: Obstacle): void {
    const pair = obstacle.pair!;
    const thickness = pair.cloth.thickness;
    const nearest = signedDistance(pair.collider.shape, point, obstacle.reach + thickness + pair.cloth.sampleSpan);
    const leeway = greater(wOf(nearest) - thickness, greater(thickness, pair.cloth.spacing * 0.2)) * 0.5;
    setLane(this.normal, lane, nearest);
    setLane(this.takenAt, lane, point);
    this.offset = withLane(this.offset, lane, wOf(nearest) - dot(nearest, point));
    this.leeway = withLane(this.leeway, lane, leeway * leeway);
  }
}

function setLane(vectors: V3, lane: i32, value: v128): void {
  vectors.x = withLane(vectors.x, lane, xOf(value));
  vectors.y = withLane(vectors.y, lane, yOf(value));
  vectors.z = withLane(vectors.z, lane, zOf(value));
}
