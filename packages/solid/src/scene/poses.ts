// Poses reach three.js in one bulk read, and only for the bodies that moved.
import type { RigidBody, World } from "@sinew/core";

/** Position, then quaternion. */
export const POSE_FLOATS: number = 7;

export interface Drawable {
  /** Shows the pose that starts at `poses[offset]`. */
  drawPose(poses: Float32Array, offset: number): void;
}

export class Poses {
  /** By body index. */
  private readonly drawables: (Drawable | undefined)[] = [];
  private readonly indexOf: Map<Drawable, number> = new Map();
  private indices: Uint32Array = new Uint32Array(0);
  private poses: Float32Array = new Float32Array(0);

  constructor(private readonly world: World) {}

  /** Sends the poses of `body` to `drawable`, in place of any other body's. */
  connect(drawable: Drawable, body: RigidBody): void {
    this.disconnect(drawable);
    while (this.drawables.length <= body.index) this.drawables.push(undefined);
    this.drawables[body.index] = drawable;
    this.indexOf.set(drawable, body.index);
  }

  disconnect(drawable: Drawable): void {
    const index = this.indexOf.get(drawable);
    if (index !== undefined && this.drawables[index] === drawable) this.drawables[index] = undefined;
    this.indexOf.delete(drawable);
  }

  /** Draws what has moved, of the world's `bodies` in all. Returns how many did. */
  draw(bodies: number, alpha: number): number {
    if (this.indices.length < bodies) {
      this.indices = new Uint32Array(2 * bodies);
      this.poses = new Float32Array(2 * bodies * POSE_FLOATS);
    }
    const { drawables, indices, poses } = this;
    const count = this.world.readMovedPoses(indices, poses, alpha);
    for (let i = 0; i < count; i++) drawables[indices[i]]?.drawPose(poses, i * POSE_FLOATS);
    return count;
  }
}
