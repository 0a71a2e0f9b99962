import { type BodyObject, bodyHandle } from "../bodies/body.js";
import { EntityView, VehicleView, WheelView } from "../kernel/generated/bindings.js";
import { seek } from "../kernel/records.js";
import { readQuat, readVec3 } from "../kernel/vectors.js";
import { add, compose, dot, rotate } from "../math/vectors.js";
import { floatOutput, fraction, integerIn } from "../settings/checks.js";
import type { Accessors, Settable } from "../settings/table.js";
import { checked } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import { vehicleSettings } from "./settings.js";
import type { ResolvedVehicleSettings, Vehicle, VehicleOptions, VehicleSettings, WheelState } from "./types.js";

const POSE_FLOATS = 7;

/** More than the most wheels take, so that it is made whole or not at all. */
const VEHICLE_BYTES = 65_536;

export function createVehicle(engine: Engine, options: VehicleOptions): VehicleObject {
  engine.assertWritable();
  const values = vehicleSettings.parse("Vehicle", options, ["body", "userData"], undefined);
  const body = checked("Vehicle", "body", bodyHandle, values.body, { engine });
  engine.assertRoom(engine.vehicles, VEHICLE_BYTES);
  const vehicle = new VehicleObject(body, values.userData);
  vehicleSettings.initialize(vehicle, values);
  engine.exports.vehicleChanged(vehicle.view.address);
  return vehicle;
}

/** A wheel's pose in its body's space: steered about y, and then rolled about x. */
function writePose(wheel: WheelView, f32: Float32Array, alpha: number, out: Float32Array, at: number): void {
  const { heading, position, travel } = wheel;
  const before = Math.max(0, Math.min(wheel.previousCompression, travel));
  const steer = Math.atan2(f32[heading], f32[heading + 2]) / 2;
  const roll = (wheel.angle - (1 - alpha) * wheel.lastTurn) / 2;
  out[at] = f32[position];
  out[at + 1] = f32[position + 1] + before + alpha * (compressionOf(wheel) - before);
  out[at + 2] = f32[position + 2];
  out[at + 3] = Math.cos(steer) * Math.sin(roll);
  out[at + 4] = Math.sin(steer) * Math.cos(roll);
  out[at + 5] = -Math.sin(steer) * Math.sin(roll);
  out[at + 6] = Math.cos(steer) * Math.cos(roll);
}

function compressionOf(wheel: WheelView): number {
  return Math.max(0, Math.min(wheel.compression, wheel.travel));
}

export interface VehicleObject extends Accessors<VehicleSettings, ResolvedVehicleSettings>, Settable<VehicleSettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class VehicleObject extends WorldObject implements Vehicle {
  readonly #view: VehicleView;
  readonly #wheel: WheelView;

  static override readonly table: typeof vehicleSettings = vehicleSettings;

  constructor(
    readonly body: BodyObject,
    userData: unknown,
  ) {
    const { engine } = body;
    const view = new VehicleView(engine.heap, engine.exports.createVehicle(body.address));
    super(engine, engine.vehicles, view.id, userData);
    this.#view = view;
    this.#wheel = new WheelView(engine.heap, 0);
  }

  get kind(): string {
    return "Vehicle";
  }

  get view(): VehicleView {
    return this.#view;
  }

  /** Valid until another wheel is asked for. */
  wheelAt(index: number): WheelView {
    return seek(this.#wheel, this.view.wheels, index);
  }

  override dependsOn(other: WorldObject): boolean {
    return other === this.body;
  }

  getWheelCount(): number {
    this.assertReadable();
    return this.view.wheels.length;
  }

  getWheel(index: number): WheelState {
    const wheel = this.wheelAt(checked(this, "index", integerIn(0, this.getWheelCount() - 1), index));
    const { body, engine, heap } = this;
    const pose = new Float32Array(POSE_FLOATS);
    this.exports.refreshVehicle(this.view.address);
    writePose(wheel, heap.f32, 1, pose, 0);
    const turn = body.getRotation();
    const { x, z } = readVec3(heap, wheel.heading);
    return {
      load: wheel.load + 0,
      compression: compressionOf(wheel),
      spin: wheel.spin + 0,
      slip: wheel.slip,
      steerAngle: Math.atan2(x, z),
      ground: wheel.ground && wheel.load ? engine.colliders.at(new EntityView(heap, wheel.ground).id) : null,
      position: add(body.getPosition(), rotate(turn, readVec3({ f32: pose }, 0))),
      rotation: compose(turn, readQuat({ f32: pose }, 3)),
    };
  }

  getSpeed(): number {
    this.assertReadable();
    return dot(this.body.getLinearVelocity(), rotate(this.body.getRotation(), { x: 0, y: 0, z: 1 })) + 0;
  }

  readWheelPoses(out: Float32Array, alpha: number = 1): void {
    const count = this.getWheelCount();
    checked(this, "out", floatOutput, out, POSE_FLOATS * count);
    checked(this, "alpha", fraction, alpha);
    this.exports.refreshVehicle(this.view.address);
    const blend = this.body.view.awakeIndex < 0 ? 1 : alpha;
    for (let i = 0; i < count; i++) writePose(this.wheelAt(i), this.heap.f32, blend, out, POSE_FLOATS * i);
  }

  protected release(): void {
    this.exports.destroyVehicle(this.view.address);
  }
}
