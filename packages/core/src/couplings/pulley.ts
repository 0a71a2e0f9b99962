import { type BodyObject, bodyHandle } from "../bodies/body.js";
import type { CouplingView } from "../kernel/generated/bindings.js";
import { ZERO } from "../math/vectors.js";
import { FARTHEST, nullable, numberIn, point, withDefault } from "../settings/checks.js";
import { shortestDecimal } from "../settings/precision.js";
import { exactField, vec3Field } from "../settings/storage.js";
import { type Accessors, type Settable, type Setting, SettingsTable } from "../settings/table.js";
import { checked, refuse } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import type { WorldObject } from "../world/handle.js";
import { CouplingObject, enabledSetting } from "./coupling.js";
import type { PulleyJoint, PulleyOptions, PulleySettings } from "./types.js";

const changed = ({ exports, view }: CouplingObject): void => exports.pulleyChanged(view.address);

function pointSetting(key: "anchorA" | "anchorB" | "groundA" | "groundB"): Setting<CouplingObject> {
  return { check: point, default: ZERO, ...vec3Field((view: CouplingView) => view[key]), changed };
}

export const pulleySettings: SettingsTable<CouplingObject, keyof PulleySettings> = new SettingsTable<
  CouplingObject,
  keyof PulleySettings
>({
  anchorA: pointSetting("anchorA"),
  anchorB: pointSetting("anchorB"),
  groundA: pointSetting("groundA"),
  groundB: pointSetting("groundB"),
  ratio: { check: numberIn(1e-3, 1e3), default: 1, ...exactField("ratio"), changed },
  length: {
    check: numberIn(0, FARTHEST),
    default: undefined,
    read: ({ view }) => (view.hasLength ? view.length : undefined),
    get: ({ view }) => shortestDecimal(view.length),
    write({ view }, length: number | undefined) {
      view.hasLength = length !== undefined;
      view.length = length ?? 0;
    },
    changed,
  },
  enabled: enabledSetting,
});

export function createPulleyJoint(engine: Engine, options: PulleyOptions): PulleyJointObject {
  engine.assertWritable();
  const values = pulleySettings.parse("PulleyJoint", options, ["bodyA", "bodyB", "userData"], undefined);
  const a = checked("PulleyJoint", "bodyA", withDefault(nullable(bodyHandle), null), values.bodyA, { engine });
  const b = checked("PulleyJoint", "bodyB", bodyHandle, values.bodyB, { engine });
  if (a === b) checked("PulleyJoint", "bodyB", (body) => refuse("another body than bodyA", body), b);
  engine.assertRoom(engine.couplings);
  const pulley = new PulleyJointObject(a, b, values.userData);
  pulleySettings.initialize(pulley, values);
  changed(pulley);
  return pulley;
}

export interface PulleyJointObject extends Accessors<PulleySettings>, Settable<PulleySettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class PulleyJointObject extends CouplingObject implements PulleyJoint {
  static override readonly table: typeof pulleySettings = pulleySettings;

  constructor(
    readonly bodyA: BodyObject | null,
    readonly bodyB: BodyObject,
    userData: unknown,
  ) {
    const { engine } = bodyB;
    super(
      engine,
      engine.exports.createPulley(bodyA?.address ?? engine.kernel.roots.model.ground, bodyB.address),
      userData,
    );
  }

  get kind(): string {
    return "PulleyJoint";
  }

  dependsOn(other: WorldObject): boolean {
    return other === this.bodyA || other === this.bodyB;
  }

  getTension(): number {
    return this.force();
  }

  getLengthA(): number {
    this.assertReadable();
    return this.exports.pulleySpan(this.view.address, false);
  }

  getLengthB(): number {
    this.assertReadable();
    return this.exports.pulleySpan(this.view.address, true);
  }
}
