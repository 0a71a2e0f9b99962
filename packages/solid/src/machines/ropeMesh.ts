// Draws a rope: a tube or a ribbon along a Hermite spline through its joints, in the world's space.
import type { Rope } from "@sinew/core";
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Quaternion, Vector3 } from "three";
import { WorldMesh } from "../tree/placement.js";
import { POSE_FLOATS } from "../tree/poses.js";

/** Rings of vertices for each segment, and the sides of a tube. */
const RINGS: number = 3;
const SIDES: number = 8;

const scratch = {
  from: /* @__PURE__ */ new Vector3(),
  to: /* @__PURE__ */ new Vector3(),
  leaving: /* @__PURE__ */ new Vector3(),
  arriving: /* @__PURE__ */ new Vector3(),
  here: /* @__PURE__ */ new Vector3(),
  other: /* @__PURE__ */ new Vector3(),
  tangent: /* @__PURE__ */ new Vector3(),
  up: /* @__PURE__ */ new Vector3(),
  across: /* @__PURE__ */ new Vector3(),
  frame: /* @__PURE__ */ new Quaternion(),
  nextFrame: /* @__PURE__ */ new Quaternion(),
};

/** A grid of `rows` rings of `columns` vertices. */
function createGrid(rows: number, columns: number): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, size] of Object.entries({ position: 3, normal: 3, uv: 2 }))
    geometry.setAttribute(
      name,
      new BufferAttribute(new Float32Array(size * rows * columns), size).setUsage(DynamicDrawUsage),
    );
  const indices: number[] = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let at = row * columns; at < (row + 1) * columns - 1; at++)
      indices.push(at, at + 1, at + columns, at + 1, at + columns + 1, at + columns);
  }
  return geometry.setIndex(indices);
}

export class RopeMesh extends WorldMesh {
  /** As last drawn: a position and a quaternion at each end and each joint. */
  points: Float32Array = new Float32Array(0);
  private columns: number = 0;

  private replaceGeometry(geometry: BufferGeometry, pointCount: number): void {
    this.geometry.dispose();
    this.geometry = geometry;
    this.points = new Float32Array(POSE_FLOATS * pointCount);
  }

  erase(): void {
    if (this.points.length > 0) this.replaceGeometry(new BufferGeometry(), 0);
  }

  /** A tube, unless there is a ribbon's `width`. */
  draw(rope: Rope, alpha: number, width: number | undefined): void {
    const count = rope.getSegments().length;
    // A tube has a seam, and each end has one more ring, for its cap.
    const columns = width === undefined ? SIDES + 1 : 2;
    if (this.points.length !== POSE_FLOATS * (count + 1) || columns !== this.columns)
      this.replaceGeometry(createGrid(RINGS * count + 3, (this.columns = columns)), count + 1);
    rope.readPoints(this.points, alpha);

    const radius = width === undefined ? rope.getRadius() : width / 2;
    let fromB = 0;
    for (let ring = RINGS * count; ring >= 0; ring--) {
      const segment = Math.min(Math.floor(ring / RINGS), count - 1);
      const span = this.follow(segment, ring / RINGS - segment, count);
      // Counted from end B, so that a texture stays on the rope while it is wound in.
      if (ring < RINGS * count) fromB += span / RINGS;
      this.writeRing(ring + 1, radius, fromB);
      if (ring === 0 || ring === RINGS * count) this.writeRing(ring && ring + 2, 0, fromB);
    }
    const { geometry } = this;
    for (const name in geometry.attributes) geometry.attributes[name].needsUpdate = true;
    // three.js works them out again when it next needs them.
    geometry.boundingSphere = geometry.boundingBox = null;
  }

  /** The mean of the directions of the segments that meet at a point. */
  private tangentAt(point: number, count: number, out: Vector3): Vector3 {
    const { here, other } = scratch;
    here.fromArray(this.points, POSE_FLOATS * point);
    out
      .fromArray(this.points, POSE_FLOATS * Math.min(point + 1, count))
      .sub(here)
      .normalize();
    other
      .fromArray(this.points, POSE_FLOATS * Math.max(point - 1, 0))
      .sub(here)
      .normalize();
    return out.sub(other).normalize();
  }

  /** Leaves the curve's point and axes at `t` along a segment in `scratch`, and returns the segment's length. */
  private follow(segment: number, t: number, count: number): number {
    const { from, to, leaving, arriving, here, tangent, up, across, frame, nextFrame } = scratch;
    const at = POSE_FLOATS * segment;
    const span = from.fromArray(this.points, at).distanceTo(to.fromArray(this.points, at + POSE_FLOATS));
    this.tangentAt(segment, count, leaving);
    this.tangentAt(segment + 1, count, arriving);
    here.lerpVectors(from, to, t * t * (3 - 2 * t));
    here.addScaledVector(leaving, span * t * (1 - t) ** 2).addScaledVector(arriving, span * t * t * (t - 1));
    tangent.lerpVectors(leaving, arriving, t).normalize();
    frame.fromArray(this.points, at + 3).slerp(nextFrame.fromArray(this.points, at + POSE_FLOATS + 3), t);
    across.crossVectors(tangent, up.set(0, 1, 0).applyQuaternion(frame)).normalize();
    up.crossVectors(across, tangent);
    return span;
  }

  private writeRing(ring: number, radius: number, u: number): void {
    const { here, other, up, across } = scratch;
    const { position, normal, uv } = this.geometry.attributes;
    const isRibbon = this.columns === 2;
    for (let column = 0; column < this.columns; column++) {
      const v = column / (this.columns - 1);
      const angle = isRibbon ? Math.PI * (v - 0.5) : 2 * Math.PI * v;
      const { x, y, z } = other.copy(up).multiplyScalar(Math.cos(angle)).addScaledVector(across, Math.sin(angle));
      const vertex = ring * this.columns + column;
      position.setXYZ(vertex, here.x + radius * x, here.y + radius * y, here.z + radius * z);
      if (isRibbon) normal.setXYZ(vertex, up.x, up.y, up.z);
      else normal.setXYZ(vertex, x, y, z);
      uv.setXY(vertex, u, v);
    }
  }
}
