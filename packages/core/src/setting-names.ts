import { bodySettings } from "./bodies/body-settings.js";
import { colliderSettings } from "./bodies/collider-settings.js";
import type { BodySettings, ColliderSettings } from "./bodies/types.js";
import { D6JointObject } from "./joints/d6.js";
import {
  DistanceJointObject,
  FixedJointObject,
  HingeJointObject,
  SliderJointObject,
  SphericalJointObject,
} from "./joints/named.js";
import type {
  D6Settings,
  DistanceSettings,
  JointSettings,
  OneAxisSettings,
  SphericalSettings,
} from "./joints/types.js";
import { clothSettings } from "./cloth/cloth-settings.js";
import type { ClothSettings } from "./cloth/types.js";
import { characterSettings } from "./character/settings.js";
import type { CharacterSettings } from "./character/types.js";
import { gearSettings } from "./couplings/gear.js";
import { pulleySettings } from "./couplings/pulley.js";
import type { GearSettings, PulleySettings } from "./couplings/types.js";
import { ropeSettings } from "./rope/settings.js";
import type { RopeSettings } from "./rope/types.js";
import { vehicleSettings } from "./vehicle/settings.js";
import type { VehicleSettings } from "./vehicle/types.js";
import { type WorldSettings, worldSettings } from "./world/settings.js";

/** The names of the settings of each kind of object. */
export interface SettingNames {
  /** Of `new World`. */
  readonly world: readonly (keyof WorldSettings)[];
  /** Of `createBody`. */
  readonly body: readonly (keyof BodySettings)[];
  /** Of `createCollider`. */
  readonly collider: readonly (keyof ColliderSettings)[];
  /** Of `createCharacter`. */
  readonly character: readonly (keyof CharacterSettings)[];
  /** Of `createD6Joint`. */
  readonly d6Joint: readonly (keyof (JointSettings & D6Settings))[];
  /** Of `createFixedJoint`. */
  readonly fixedJoint: readonly (keyof JointSettings)[];
  /** Of `createHingeJoint`. */
  readonly hingeJoint: readonly (keyof (JointSettings & OneAxisSettings))[];
  /** Of `createSliderJoint`. */
  readonly sliderJoint: readonly (keyof (JointSettings & OneAxisSettings))[];
  /** Of `createSphericalJoint`. */
  readonly sphericalJoint: readonly (keyof (JointSettings & SphericalSettings))[];
  /** Of `createDistanceJoint`. */
  readonly distanceJoint: readonly (keyof (JointSettings & DistanceSettings))[];
  /** Of `createGearJoint`. */
  readonly gearJoint: readonly (keyof GearSettings)[];
  /** Of `createPulleyJoint`. */
  readonly pulleyJoint: readonly (keyof PulleySettings)[];
  /** Of `createRope`. */
  readonly rope: readonly (keyof RopeSettings)[];
  /** Of `createVehicle`. */
  readonly vehicle: readonly (keyof VehicleSettings)[];
  /** Of `createCloth`. */
  readonly cloth: readonly (keyof ClothSettings)[];
}

/** A copy, since a table's own list is searched often, and frozen arrays are slow to read. */
function namesOf<Name>({ names }: { readonly names: readonly Name[] }): readonly Name[] {
  return Object.freeze([...names]);
}

/** Every setting, for bindings and editors. Each name `foo` is a creation option, and has `setFoo` and `getFoo`. */
export const settingNames: SettingNames = Object.freeze({
  world: namesOf(worldSettings),
  body: namesOf(bodySettings),
  collider: namesOf(colliderSettings),
  character: namesOf(characterSettings),
  d6Joint: namesOf(D6JointObject.table),
  fixedJoint: namesOf(FixedJointObject.table),
  hingeJoint: namesOf(HingeJointObject.table),
  sliderJoint: namesOf(SliderJointObject.table),
  sphericalJoint: namesOf(SphericalJointObject.table),
  distanceJoint: namesOf(DistanceJointObject.table),
  gearJoint: namesOf(gearSettings),
  pulleyJoint: namesOf(pulleySettings),
  rope: namesOf(ropeSettings),
  vehicle: namesOf(vehicleSettings),
  cloth: namesOf(clothSettings),
});
