import { type BodyView, INFINITE_MASS, INFINITE_MOMENTS } from "../kernel/generated/bindings.js";
import { readVec3, writeVec3 } from "../kernel/vectors.js";
import type { Vec3 } from "../math/types.js";
import { IDENTITY, ZERO } from "../math/vectors.js";
import {
  type NumberCheck,
  boolean,
  finite,
  listOf,
  nonNegative,
  oneOf,
  point,
  positive,
  rotation,
  vec3,
  vec3Of,
} from "../settings/checks.js";
import type { Check } from "../settings/validation.js";
import {
  type Storage,
  enumField,
  exactField,
  floatField,
  movingVec3,
  rotationField,
  vec3Field,
} from "../settings/storage.js";
import { type Setting, SettingsTable } from "../settings/table.js";
import { assertMayBeDynamic } from "../shapes/setting.js";
import type { BodyObject } from "./body.js";
import type { BodySettings } from "./types.js";

/** In the order of the kernel's `BodyType`. */
export const BODY_TYPES = ["dynamic", "kinematic", "static"] as const;

const bodyType = enumField("type", BODY_TYPES);
const wake = ({ exports, address }: BodyObject): void => exports.wake(address);
const teleported = ({ exports, address }: BodyObject): void => exports.bodyTeleported(address);

function velocity(key: "linearVelocity" | "angularVelocity"): Setting<BodyObject, Vec3> {
  const storage = movingVec3((view: BodyView) => view[key]);
  return {
    check: vec3,
    default: ZERO,
    spare: storage.spare,
    // A body that has reached its target is about to stop, so any other velocity is a change.
    read: (body) => (body.exports.bodyHasArrived(body.address) ? ZERO : storage.read(body)),
    holds: (body, value) =>
      body.exports.bodyHasArrived(body.address) ? !value.x && !value.y && !value.z : storage.holds!(body, value),
    get: (body) => storage.read(body),
    write(body, value) {
      body.exports.dropTarget(body.address);
      storage.write(body, value);
    },
    changed: ({ exports, address }) => exports.bodyVelocityChanged(address),
  };
}

/** A mass property, which comes from the colliders until it is given. */
function override<Value>(
  flag: "overridesMass" | "overridesInertia" | "overridesInertiaAxes" | "overridesCenter",
  check: Check<Value>,
  storage: Storage<BodyObject, Value>,
): Setting<BodyObject, Value | undefined> {
  const { holds } = storage;
  return {
    check,
    default: undefined,
    holds: holds && ((body, value) => (value === undefined ? !body.view[flag] : body.view[flag] && holds(body, value))),
    read: (body) => (body.view[flag] ? storage.read(body) : undefined),
    write(body, value) {
      body.view[flag] = value !== undefined;
      if (value !== undefined) storage.write(body, value);
    },
    changed: ({ exports, address }) => exports.bodyMassChanged(address),
    get(body) {
      body.exports.refreshMass(body.address);
      return storage.read(body);
    },
  };
}

const positiveOrInfinite: NumberCheck = Object.assign(
  (value: unknown) => (value === Infinity ? value : positive(value, undefined)),
  { least: positive.least, most: positive.most },
);
const finiteMass = floatField("mass");
const finiteMoments = vec3Field((view: BodyView) => view.inertia);

/** The kernel marks what is infinite, and puts a finite stand-in in its place. */
const mass: Storage<BodyObject, number> = {
  read: (body) => (body.view.infiniteParts & INFINITE_MASS ? Infinity : finiteMass.read(body)),
  write(body, value) {
    const { view } = body;
    view.infiniteParts = (view.infiniteParts & INFINITE_MOMENTS) | (value === Infinity ? INFINITE_MASS : 0);
    if (value !== Infinity) finiteMass.write(body, value);
  },
};

const moments: Storage<BodyObject, Vec3> = {
  read(body) {
    const { x, y, z } = finiteMoments.read(body);
    const parts = body.view.infiniteParts;
    return { x: parts & 1 ? Infinity : x, y: parts & 2 ? Infinity : y, z: parts & 4 ? Infinity : z };
  },
  write(body, { x, y, z }) {
    const parts = (x === Infinity ? 1 : 0) | (y === Infinity ? 2 : 0) | (z === Infinity ? 4 : 0);
    body.view.infiniteParts = (body.view.infiniteParts & INFINITE_MASS) | parts;
    finiteMoments.write(body, { x: parts & 1 ? 1 : x, y: parts & 2 ? 1 : y, z: parts & 4 ? 1 : z });
  },
};

function freedom(key: "translationFreedom" | "rotationFreedom"): Setting<BodyObject, boolean[]> {
  return {
    check: listOf(boolean, 3),
    default: [true, true, true],
    read: ({ heap, view }) => Object.values(readVec3(heap, view[key])).map(Boolean),
    write: ({ heap, view }, [x, y, z]) => writeVec3(heap, view[key], { x: Number(x), y: Number(y), z: Number(z) }),
    changed: wake,
  };
}

type Table = SettingsTable<BodyObject, keyof BodySettings>;

export const bodySettings: Table = new SettingsTable<BodyObject, keyof BodySettings>({
  // First in the table, since its `write` can refuse, and `set` must not have written anything by then.
  type: {
    check: oneOf(BODY_TYPES),
    default: "dynamic",
    ...bodyType,
    write(body, type: (typeof BODY_TYPES)[number]) {
      if (type === "dynamic") assertMayBeDynamic(body);
      bodyType.write(body, type);
    },
    changed({ engine, exports, address }) {
      engine.bodies.version++;
      exports.bodyTypeChanged(address);
    },
  },
  position: { check: point, default: ZERO, ...movingVec3((view: BodyView) => view.pose.position), changed: teleported },
  rotation: {
    check: rotation,
    default: IDENTITY,
    ...rotationField((view: BodyView) => view.pose.rotation),
    changed: teleported,
  },
  linearVelocity: velocity("linearVelocity"),
  angularVelocity: velocity("angularVelocity"),
  mass: override("overridesMass", positiveOrInfinite, mass),
  inertia: override("overridesInertia", vec3Of(positiveOrInfinite), moments),
  inertiaRotation: override(
    "overridesInertiaAxes",
    rotation,
    rotationField((view: BodyView) => view.inertiaAxes),
  ),
  centerOfMass: override(
    "overridesCenter",
    point,
    vec3Field((view: BodyView) => view.localCenter),
  ),
  linearDamping: { check: nonNegative, default: 0, ...floatField("linearDamping"), changed: wake },
  angularDamping: { check: nonNegative, default: 0.05, ...floatField("angularDamping"), changed: wake },
  gravityScale: { check: finite, default: 1, ...floatField("gravityScale"), changed: wake },
  enabledTranslations: freedom("translationFreedom"),
  enabledRotations: freedom("rotationFreedom"),
  canSleep: { check: boolean, default: true, ...exactField("canSleep"), changed: wake },
  ccd: { check: boolean, default: false, ...exactField("ccd") },
  enabled: {
    check: boolean,
    default: true,
    ...exactField("enabled"),
    changed: ({ exports, address }) => exports.bodyEnabledChanged(address),
  },
});
