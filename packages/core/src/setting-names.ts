import { bodySettings } from "./bodies/body-settings.js";
import { colliderSettings } from "./bodies/collider-settings.js";
import type { BodySettings, ColliderSettings } from "./bodies/types.js";
import { type WorldSettings, worldSettings } from "./world/settings.js";

/** The names of the settings of each kind of object. */
export interface SettingNames {
  readonly world: readonly (keyof WorldSettings)[];
  readonly body: readonly (keyof BodySettings)[];
  readonly collider: readonly (keyof ColliderSettings)[];
}

/** Every setting, for bindings and editors. Each name `foo` is a creation option, and has `setFoo` and `getFoo`. */
export const settingNames: SettingNames = Object.freeze({
  world: worldSettings.names,
  body: bodySettings.names,
  collider: colliderSettings.names,
});
