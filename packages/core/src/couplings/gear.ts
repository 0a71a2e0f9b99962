import { HingeJointObject, SliderJointObject } from "../joints/named.js";
import { numberIn } from "../settings/checks.js";
import { exactField } from "../settings/storage.js";
import { type Accessors, type Settable, SettingsTable } from "../settings/table.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import { type WorldObject, handleOf } from "../world/handle.js";
import { CouplingObject, couplingChanged, enabledSetting } from "./coupling.js";
import type { GearJoint, GearOptions, GearSettings } from "./types.js";

type OneAxisJoint = HingeJointObject | SliderJointObject;

const livingJoint = handleOf("HingeJoint or SliderJoint", ({ joints }) => joints);

const oneAxisJoint: Check<OneAxisJoint, { readonly engine: Engine }> = (value, context) => {
  const joint = livingJoint(value, context);
  const hasAxis = joint instanceof HingeJointObject || joint instanceof SliderJointObject;
  return hasAxis ? joint : refuse("a HingeJoint or a SliderJoint, which have one axis to couple", value);
};

export const gearSettings: SettingsTable<CouplingObject, keyof GearSettings> = new SettingsTable<
  CouplingObject,
  keyof GearSettings
>({
  ratio: { check: numberIn(-1e6, 1e6), default: 1, ...exactField("ratio"), changed: couplingChanged },
  enabled: enabledSetting,
});

export function createGearJoint(engine: Engine, options: GearOptions): GearJointObject {
  engine.assertWritable();
  const values = gearSettings.parse("GearJoint", options, ["jointA", "jointB", "userData"], undefined);
  const a = checked("GearJoint", "jointA", oneAxisJoint, values.jointA, { engine });
  const b = checked("GearJoint", "jointB", oneAxisJoint, values.jointB, { engine });
  if (a === b) checked("GearJoint", "jointB", (joint) => refuse("another joint than jointA", joint), b);
  engine.assertRoom(engine.couplings);
  const gear = new GearJointObject(a, b, values.userData);
  gearSettings.initialize(gear, values);
  couplingChanged(gear);
  return gear;
}

export interface GearJointObject extends Accessors<GearSettings>, Settable<GearSettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class GearJointObject extends CouplingObject implements GearJoint {
  static override readonly table: typeof gearSettings = gearSettings;

  constructor(
    readonly jointA: OneAxisJoint,
    readonly jointB: OneAxisJoint,
    userData: unknown,
  ) {
    super(jointA.engine, jointA.exports.createGear(jointA.address, jointB.address), userData);
  }

  get kind(): string {
    return "GearJoint";
  }

  dependsOn(other: WorldObject): boolean {
    return [this.jointA, this.jointB].some(
      (joint) => other === joint || other === joint.bodyA || other === joint.bodyB,
    );
  }

  getForce(): number {
    return this.force();
  }
}
