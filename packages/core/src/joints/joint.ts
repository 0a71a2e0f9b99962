// What all joints share. Each kind adds a table of settings and its own read-outs.
import { type BodyObject, bodyHandle } from "../bodies/body.js";
import { EntityView, type JointSettingsView, JointView } from "../kernel/generated/bindings.js";
import { readVec3 } from "../kernel/vectors.js";
import type { Vec3 } from "../math/types.js";
import { nullable, withDefault, vectorOutput } from "../settings/checks.js";
import { checked, refuse } from "../settings/validation.js";
import type { Accessors, Settable, SettingsTable, Values } from "../settings/table.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import type { Joint, JointAngles, JointOptions, JointSettings, ResolvedJointSettings } from "./types.js";

/** A kind of joint: a class, with what it takes to make one. */
export interface JointKind<Made extends JointObject> {
  new (bodyA: BodyObject | null, bodyB: BodyObject, address: number, userData: unknown): Made;
  readonly kind: string;
  readonly table: SettingsTable<JointObject, string>;
  /** A set of the kernel's `JointAxis` bits, to begin with. */
  readonly lockedAxes: number;
  /** Checks the settings that depend on each other. */
  checkTogether?(values: Values): void;
}

const bodyOrWorld = withDefault(nullable(bodyHandle), null);

export function createJoint<Made extends JointObject>(
  engine: Engine,
  Kind: JointKind<Made>,
  options: JointOptions,
): Made {
  engine.assertWritable();
  const values = Kind.table.parse(Kind.kind, options, ["bodyA", "bodyB", "userData"], undefined);
  Kind.checkTogether?.(values);
  const bodyA = checked(Kind.kind, "bodyA", bodyOrWorld, values.bodyA, { engine });
  const bodyB = checked(Kind.kind, "bodyB", bodyHandle, values.bodyB, { engine });
  if (bodyA === bodyB) checked(Kind.kind, "bodyB", (body) => refuse("another body than bodyA", body), bodyB);
  engine.assertRoom(engine.joints);

  const address = engine.exports.createJoint(
    bodyA?.address ?? engine.kernel.roots.model.ground,
    bodyB.address,
    Kind.lockedAxes,
  );
  const joint = new Kind(bodyA, bodyB, address, values.userData);
  joint.hostValues = values;
  Kind.table.initialize(joint, values);
  engine.exports.jointCreated(address);
  return joint;
}

export interface JointObject extends Accessors<JointSettings, ResolvedJointSettings>, Settable<JointSettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export abstract class JointObject extends WorldObject implements Joint {
  readonly #view: JointView;

  constructor(
    readonly bodyA: BodyObject | null,
    readonly bodyB: BodyObject,
    readonly address: number,
    userData: unknown,
  ) {
    super(bodyB.engine, bodyB.engine.joints, new EntityView(bodyB.heap, address).id, userData);
    this.#view = new JointView(bodyB.heap, address);
  }

  get kind(): string {
    return (this.constructor as JointKind<this>).kind;
  }

  get view(): JointView {
    return this.#view;
  }

  override get mayHaveDependents(): boolean {
    return this.bodyB.mayHaveDependents;
  }

  /** Valid until another joint's are asked for. */
  get settings(): JointSettingsView {
    const view = this.engine.jointSettings;
    view.address = this.exports.jointSettingsOf(this.address);
    return view;
  }

  getOffset(out?: Vec3): Vec3 {
    return readVec3(this.heap, this.measure().offset, checked(this, "out", vectorOutput, out));
  }

  getForce(out?: Vec3): Vec3 {
    return this.load("force", out);
  }

  getTorque(out?: Vec3): Vec3 {
    return this.load("torque", out);
  }

  getDriveForce(out?: Vec3): Vec3 {
    return this.load("driveForce", out);
  }

  getDriveTorque(out?: Vec3): Vec3 {
    return this.load("driveTorque", out);
  }

  isBroken(): boolean {
    this.assertReadable();
    return this.view.broken;
  }

  private load(name: "force" | "torque" | "driveForce" | "driveTorque", out: Vec3 | undefined): Vec3 {
    this.assertReadable();
    return readVec3(this.heap, this.view[name], checked(this, "out", vectorOutput, out));
  }

  private measure(): JointSettingsView {
    this.assertReadable();
    this.exports.measureJoint(this.address);
    return this.settings;
  }

  /** 0 for the twist, 1 for swingY and 2 for swingZ. */
  protected angle(index: number): number {
    const at = this.measure().angles;
    return this.heap.f32[at + index] + 0;
  }

  protected release(): void {
    this.exports.destroyJoint(this.address);
  }
}

/** A joint that turns every way. */
export abstract class TurningJointObject extends JointObject implements JointAngles {
  getTwist(): number {
    return this.angle(0);
  }

  getSwingY(): number {
    return this.angle(1);
  }

  getSwingZ(): number {
    return this.angle(2);
  }
}
