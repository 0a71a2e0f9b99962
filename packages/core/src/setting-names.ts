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
import { type WorldSettings, worldSettings } from "./world/settings.js";

/** The names of the settings of each kind of object. */
export interface SettingNames {
  readonly world: readonly (keyof WorldSettings)[];
  readonly body: readonly (keyof BodySettings)[];
  readonly collider: readonly (keyof ColliderSettings)[];
  readonly character: readonly (keyof CharacterSettings)[];
  readonly d6Joint: readonly (keyof (JointSettings & D6Settings))[];
  readonly fixedJoint: readonly (keyof JointSettings)[];
  readonly hingeJoint: readonly (keyof (JointSettings & OneAxisSettings))[];
  readonly sliderJoint: readonly (keyof (JointSettings & OneAxisSettings))[];
  readonly sphericalJoint: readonly (keyof (JointSettings & SphericalSettings))[];
  readonly distanceJoint: readonly (keyof (JointSettings & DistanceSettings))[];
  readonly cloth: readonly (keyof ClothSettings)[];
}

/** Every setting, for bindings and editors. Each name `foo` is a creation option, and has `setFoo` and `getFoo`. */
export const settingNames: SettingNames = Object.freeze({
  world: worldSettings.names,
  body: bodySettings.names,
  collider: colliderSettings.names,
  character: characterSettings.names,
  d6Joint: D6JointObject.table.names,
  fixedJoint: FixedJointObject.table.names,
  hingeJoint: HingeJointObject.table.names,
  sliderJoint: SliderJointObject.table.names,
  sphericalJoint: SphericalJointObject.table.names,
  distanceJoint: DistanceJointObject.table.names,
  cloth: clothSettings.names,
});
