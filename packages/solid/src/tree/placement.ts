// Where a component's `position`, `rotation` and `scale` put it in the world.
import type { RigidBody, RotationLike, Vec3Like } from "@sinew/core";
import { sameContent } from "@sinew/core/content";
import { Group, Matrix4, Mesh, Quaternion, Vector3 } from "three";
import type { JSONMeta, Object3D, Object3DJSON } from "three";
import { nodeOf } from "./node.js";
import type { PhysicsNode } from "./node.js";
import { IDENTITY, UNIT, composeProps, localMatrix, nearlyEqual, place, simulatedFrame } from "./space.js";
import type { Transform } from "./space.js";

/** Poses are single precision, so their quaternions are unit only to about 1e-7. */
export const SHEAR_TOLERANCE: number = 1e-4;

const scratch = {
  matrix: /* @__PURE__ */ new Matrix4(),
  position: /* @__PURE__ */ new Vector3(),
  velocity: /* @__PURE__ */ new Vector3(),
  rotation: /* @__PURE__ */ new Quaternion(),
  turn: /* @__PURE__ */ new Quaternion(),
};

/** Makes `object.matrix`, which is in the space of `root`, relative to its parent instead. */
export function detachMatrix(object: Object3D, root: Object3D): void {
  const { parent } = object;
  if (!parent || parent === root) return;
  object.matrix.premultiply(root.matrixWorld).premultiply(scratch.matrix.copy(parent.matrixWorld).invert());
}

/** Gives `copy` the transform that `original` is drawn with, which its `position`, `quaternion` and `scale` may not hold. */
export function placeAsDrawn<Copy extends Object3D>(copy: Copy, original: Object3D): Copy {
  original.updateWorldMatrix(true, false);
  const { matrix, position, quaternion, scale } = copy;
  matrix.copy(original.matrix).decompose(position, quaternion, scale);
  // Only the matrix can hold a shear.
  copy.matrixAutoUpdate = nearlyEqual(matrix, scratch.matrix.compose(position, quaternion, scale), SHEAR_TOLERANCE);
  copy.matrixWorldNeedsUpdate = true;
  return copy;
}

/** A mesh whose vertices are in the world's space, whatever lies above it. */
export class WorldMesh extends Mesh {
  root: Object3D | undefined;

  override updateMatrix(): void {
    super.updateMatrix();
    if (this.root) detachMatrix(this, this.root);
  }

  override clone(recursive?: boolean): this {
    return placeAsDrawn(super.clone(recursive), this);
  }
}

/**
 * The group of a body. Its `position` and `quaternion` are in the world's space, whatever lies above it, so it is
 * drawn exactly where it collides, even under a parent that is moving or unevenly scaled.
 */
export class BodyGroup extends Group {
  root: Object3D | undefined;
  stretch: Readonly<Matrix4> = IDENTITY;

  override updateMatrix(): void {
    super.updateMatrix();
    if (this.stretch !== IDENTITY) this.matrix.multiply(this.stretch);
    if (this.root) detachMatrix(this, this.root);
  }

  override clone(recursive?: boolean): this {
    return placeAsDrawn(super.clone(recursive), this);
  }

  override toJSON(meta?: JSONMeta): Object3DJSON {
    this.updateWorldMatrix(true, false);
    return super.toJSON(meta);
  }
}

/** From the space of `object` to the world's, with every body where it is drawn. */
export function drawnFrame(object: Object3D | null, root: Object3D, out: Matrix4): Matrix4 {
  out.identity();
  for (let ancestor = object; ancestor && ancestor !== root; ancestor = ancestor.parent) {
    if (ancestor instanceof BodyGroup) {
      const { position, quaternion, stretch } = ancestor;
      return out.premultiply(scratch.matrix.compose(position, quaternion, UNIT).multiply(stretch));
    }
    out.premultiply(localMatrix(ancestor));
  }
  return out;
}

/** The pose of `body` in `ahead` seconds, if it keeps its velocity. */
export function predictPose(body: RigidBody, ahead: number, out: Matrix4): Matrix4 {
  const { position, velocity, rotation, turn } = scratch;
  body.getPosition(position);
  const { x, y, z, w } = body.getRotation();
  rotation.set(x, y, z, w);
  if (ahead > 0) {
    body.getLinearVelocity(velocity);
    position.addScaledVector(velocity, ahead);
    body.getAngularVelocity(velocity);
    velocity.multiplyScalar(ahead / 2);
    rotation.premultiply(turn.set(velocity.x, velocity.y, velocity.z, 1));
  }
  return out.compose(position, rotation.normalize(), UNIT);
}

/** A pose for the core, and the stretch that goes with it. Each field is replaced only when its own inputs change. */
export class Placement {
  position: Vec3Like | undefined;
  rotation: RotationLike | undefined;
  stretch: Readonly<Matrix4> = IDENTITY;
  /** Whether the last update was for a changed frame. */
  frameChanged: boolean = false;
  private from: Transform | undefined;

  /** `frameChanged` says that `frame` counts as changed. The simulated motion of a body above does not count. */
  update(props: Transform, frame: Readonly<Matrix4>, frameChanged: boolean): void {
    const { from } = this;
    const { position, rotation, scale } = props;
    const all = frameChanged || !from;
    this.frameChanged = frameChanged;
    const moves = all || !sameContent(from.position, position);
    const turns = all || !sameContent(from.rotation, rotation);
    if (!all && !moves && !turns && sameContent(from.scale, scale)) return;

    // With no frame the props go to the core untouched: its trigonometry gives the same bits on every machine.
    const direct = nearlyEqual(frame, IDENTITY);
    const placed = direct
      ? { position, rotation, stretch: scale === undefined ? IDENTITY : composeProps({ scale }, scratch.matrix) }
      : place(frame, props);
    if (moves) this.position = placed.position;
    if (turns) this.rotation = placed.rotation;
    if (!nearlyEqual(placed.stretch, this.stretch)) {
      this.stretch = nearlyEqual(placed.stretch, IDENTITY) ? IDENTITY : placed.stretch.clone();
    }
    this.from = { position, rotation, scale };
  }
}

/** The frame that a node is declared in. */
export class ParentFrame {
  /** The transforms above the node, leaving out the poses of bodies, whose motion never counts as a change. */
  private seen: Readonly<Matrix4> | undefined;

  constructor(private readonly node: PhysicsNode) {}

  /** Whether the frame differs from what it was at the last call. */
  changed(): boolean {
    const { object, moved, simulation } = this.node;
    if (!moved && this.seen) return false;
    const frame = scratch.matrix.identity();
    for (let ancestor = object.parent; ancestor && ancestor !== simulation.root; ancestor = ancestor.parent) {
      frame.premultiply(nodeOf(ancestor)?.bodyFrame?.stretch ?? localMatrix(ancestor));
    }
    if (this.seen && nearlyEqual(frame, this.seen)) return false;
    this.seen = nearlyEqual(frame, IDENTITY) ? IDENTITY : frame.clone();
    return true;
  }

  /** The frame in the world's space, as it is now. */
  read(): Readonly<Matrix4> {
    const { object, simulation } = this.node;
    return object.parent === simulation.root ? IDENTITY : simulatedFrame(object.parent, simulation.root, new Matrix4());
  }
}
