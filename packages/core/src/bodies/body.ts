import { SinewError } from "../errors.js";
import { BodyType, BodyView, ColliderView } from "../kernel/generated/bindings.js";
import { holdsRotation, holdsVec3, readQuat, readVec3, writeQuat, writeVec3 } from "../kernel/vectors.js";
import type { Pose, PoseLike, Vec3Like } from "../math/types.js";
import { objectWith, point, rotation, vec3 } from "../settings/checks.js";
import { type Check, checkPart, checked } from "../settings/validation.js";
import { SPARE_QUAT, SPARE_VEC3 } from "../settings/storage.js";
import type { Accessors, Settable } from "../settings/table.js";
import type { Engine } from "../world/engine.js";
import { WorldObject, handleOf } from "../world/handle.js";
import { BODY_TYPES, bodySettings } from "./body-settings.js";
import { type ColliderObject, createCollider, destroyCollidersOf } from "./collider.js";
import type { BodySettings, Collider, ColliderSettings, RigidBody, Touch } from "./types.js";

const sparePose: Partial<Pose> = { position: undefined, rotation: undefined };
const POSE_KEYS: readonly (keyof Pose)[] = ["position", "rotation"];

/** Its result lasts until another vector or rotation is checked for a setter. */
export const partialPose: Check<Partial<Pose>> = (value, context) => {
  const { position, rotation: turn } = objectWith(POSE_KEYS, value);
  sparePose.position = position === undefined ? position : checkPart("position", point, position, context, SPARE_VEC3);
  sparePose.rotation = turn === undefined ? turn : checkPart("rotation", rotation, turn, context, SPARE_QUAT);
  return sparePose;
};

export const bodyHandle: Check<BodyObject, { readonly engine: Engine }> = handleOf("RigidBody", ({ bodies }) => bodies);

export function createBody(engine: Engine, options: BodySettings & { userData?: unknown }): BodyObject {
  engine.assertWritable();
  const values = bodySettings.parse("RigidBody", options, ["userData"], undefined);
  return addBody(engine, values.userData, (body) => bodySettings.initialize(body, values));
}

/** `initialize` must write every setting. */
export function addBody(engine: Engine, userData: unknown, initialize: (body: BodyObject) => void): BodyObject {
  engine.assertRoom(engine.bodies);
  const body = new BodyObject(engine, engine.exports.createBody(), userData);
  initialize(body);
  engine.exports.bodyCreated(body.address);
  return body;
}

export interface BodyObject extends Accessors<BodySettings>, Settable<BodySettings> {}

export class BodyObject extends WorldObject implements RigidBody {
  readonly #view: BodyView;

  static override readonly table: typeof bodySettings = bodySettings;

  constructor(
    engine: Engine,
    readonly address: number,
    userData: unknown,
  ) {
    const view = new BodyView(engine.heap, address);
    super(engine, engine.bodies, view.id, userData);
    this.#view = view;
  }

  get kind(): string {
    return "RigidBody";
  }

  get view(): BodyView {
    return this.#view;
  }

  get index(): number {
    return this.id;
  }

  override get mayHaveDependents(): boolean {
    return this.view.dependentCount > 0;
  }

  createCollider(options: ColliderSettings & { userData?: unknown }): Collider {
    return createCollider(this, options);
  }

  getColliders(): ColliderObject[] {
    this.assertReadable();
    const colliders: ColliderObject[] = [];
    for (const view = new ColliderView(this.heap, this.view.firstCollider); view.address; view.address = view.next) {
      colliders.push(this.engine.colliders.at(view.id));
    }
    return colliders.reverse();
  }

  applyForce(force: Vec3Like, point?: Vec3Like): void {
    this.applyLinear(false, "force", force, point);
  }

  applyImpulse(impulse: Vec3Like, point?: Vec3Like): void {
    this.applyLinear(true, "impulse", impulse, point);
  }

  applyTorque(torque: Vec3Like): void {
    this.applyAngular(false, "torque", torque);
  }

  applyTorqueImpulse(impulse: Vec3Like): void {
    this.applyAngular(true, "impulse", impulse);
  }

  private applyLinear(instant: boolean, name: string, amount: Vec3Like, where: Vec3Like | undefined): void {
    this.assertWritable();
    const { x, y, z } = checked(this, name, vec3, amount, undefined, SPARE_VEC3);
    const at = where === undefined ? undefined : checked(this, "point", point, where, undefined, SPARE_VEC3);
    if (!x && !y && !z) return;
    if (at) this.exports.pushBodyAt(this.address, instant, x, y, z, at.x, at.y, at.z);
    else this.exports.pushBody(this.address, instant, x, y, z, 0, 0, 0);
  }

  private applyAngular(instant: boolean, name: string, amount: Vec3Like): void {
    this.assertWritable();
    const { x, y, z } = checked(this, name, vec3, amount, undefined, SPARE_VEC3);
    if (x || y || z) this.exports.pushBody(this.address, instant, 0, 0, 0, x, y, z);
  }

  setKinematicTarget(pose: PoseLike): boolean {
    this.assertWritable();
    const { exports, heap, view } = this;
    const { position, rotation } = checked(this, "target", partialPose, pose);
    if (view.type !== BodyType.Kinematic) {
      throw new SinewError(
        "unsupported",
        `${this.label}: a target needs type "kinematic"; it is "${BODY_TYPES[view.type]}"`,
      );
    }
    const goal = exports.bodyHasTarget(this.address) ? view.target : view.pose;
    const same =
      (!position || holdsVec3(heap, goal.position, position)) &&
      (!rotation || holdsRotation(heap, goal.rotation, rotation));
    if (same && !exports.bodyCoasts(this.address)) return false;
    writeVec3(heap, view.target.position, position ?? readVec3(heap, goal.position, SPARE_VEC3));
    writeQuat(heap, view.target.rotation, rotation ?? readQuat(heap, goal.rotation, SPARE_QUAT));
    exports.bodyTargetChanged(this.address);
    return true;
  }

  getKinematicTarget(): Pose | undefined {
    this.assertReadable();
    const { address, exports, heap, view } = this;
    if (!exports.bodyHasTarget(address)) return undefined;
    return { position: readVec3(heap, view.target.position), rotation: readQuat(heap, view.target.rotation) };
  }

  isSleeping(): boolean {
    this.assertReadable();
    return this.view.awakeIndex < 0 && this.view.enabled && this.view.type !== BodyType.Static;
  }

  getTouches(): Touch[] {
    this.assertReadable();
    const { address, engine, exports } = this;
    const ids = exports.exchange(8 * exports.maxTouchCount(address));
    return Array.from({ length: exports.writeTouches(address, ids) }, (_, i) => {
      const collider = engine.colliders.at(this.heap.i32[ids / 4 + 2 * i]);
      const other = engine.colliders.at(this.heap.i32[ids / 4 + 2 * i + 1]);
      return { collider, other, trigger: collider.view.trigger || other.view.trigger };
    });
  }

  sleep(): void {
    this.assertWritable();
    this.exports.sleepIslandOf(this.address);
  }

  wake(): void {
    this.assertWritable();
    this.exports.wake(this.address);
  }

  resetFiltering(): void {
    this.assertWritable();
    this.exports.resetFiltering(this.address);
  }

  protected release(): void {
    destroyCollidersOf(this);
    for (let id; (id = this.exports.anyJointOf(this.address)) >= 0;) this.engine.joints.at(id).destroy();
    this.exports.destroyBody(this.address);
  }
}
