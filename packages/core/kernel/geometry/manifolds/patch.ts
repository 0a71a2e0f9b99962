// What the narrow phase is asked, and what it answers. It knows shapes and poses, and nothing of bodies.
import { zero4 } from "../../base/math/lanes";
import { Pose } from "../../base/math/pose";
import { minf } from "../../base/math/scalar";
import { Vec3, length, scale } from "../../base/math/vec3";
import { Records } from "../../base/memory/arrays";
import { Shape } from "../shapes/shape";
import { CacheCursor } from "./cache";

export const MAX_POINTS: i32 = 4;
export const MAX_PATCHES: i32 = 16;

/** The share by which a gap may be found too small. It is measured again, more finely, as it closes. */
export const GAP_SLACK: f32 = 0.01;

@record
export class PatchPoint {
  /** On A's surface, relative to A's position, along the world's axes. */
  position!: Vec3;
  /** Along the normal (m); negative where the shapes overlap. */
  separation!: f32;
  /** Names the features that made the point, so that it keeps its impulse from step to step. */
  feature!: u32;
}

/** Contact points that share a normal. */
@record
export class ContactPatch {
  /** From A to B, in world space. */
  normal!: Vec3;
  count!: i32;
  @fixed(MAX_POINTS) points!: Records<PatchPoint>;

  /** If all of its points are this close (m), as where two edges cross, keeps one in their middle. */
  mergeWithin(distance: f32): void {
    const first = this.points.at(0);
    let offset = zero4();
    let separation = first.separation;
    for (let i = 1; i < this.count; i++) {
      const point = this.points.at(i);
      if (length(point.position - first.position) > distance) return;
      offset += point.position - first.position;
      separation = minf(separation, point.separation);
    }
    first.position += scale(offset, 1 / f32(this.count));
    first.separation = separation;
    this.count = 1;
  }
}

@record
export class PairQuery {
  poseA!: Pose;
  poseB!: Pose;
  /** How far B is expected to move relative to A in the coming step, in world space. */
  travel!: Vec3;
  shapeA!: Shape;
  shapeB!: Shape;
  caches!: CacheCursor;
  /** Which of their compounds' parts the shapes are: A's in the high 16 bits, and B's in the low. */
  parts!: u32;
  /** Points farther apart than this (m) are not wanted. */
  margin!: f32;
  /** Gaps and overlaps under this (m) are noise to the pair. */
  slop!: f32;
  /** Out, when there is no patch: a distance (m) that the shapes are known to be apart, or 0 if none is known. */
  clearance!: f32;
}
