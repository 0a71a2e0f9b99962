import { filterSettings } from "../bodies/collider-settings.js";
import { POINT, refuseOpen } from "../cooking/cloth-mesh.js";
import { reportFlags } from "../events/pair-flags.js";
import { type BufferView, type ClothView, Stale } from "../kernel/generated/bindings.js";
import { readVec3, writeVec3 } from "../kernel/vectors.js";
import { IDENTITY, ZERO } from "../math/vectors.js";
import {
  FARTHEST,
  LARGEST,
  boolean,
  fields,
  fraction,
  integerIn,
  isList,
  numberIn,
  point,
  rotation,
  vec3,
  withDefault,
} from "../settings/checks.js";
import { shortestDecimal } from "../settings/precision.js";
import { type Check, refuse } from "../settings/validation.js";
import { exactField, floatField, rotationField, shortestDecimals, vec3Field } from "../settings/storage.js";
import { type Setting, SettingsTable, type Values } from "../settings/table.js";
import type { Engine } from "../world/engine.js";
import { type Span, checkFloats, checkIndices, floatsIn, indicesIn, writeFloats, writeIndices } from "./arrays.js";
import type { ClothObject } from "./cloth.js";
import { attachments, capsules, virtualParticles } from "./compound-settings.js";
import type { ClothSettings, ResolvedClothSettings } from "./types.js";

/** What the checks need to know of a cloth, which may not exist yet. */
export interface ClothContext {
  readonly engine: Engine;
  readonly particleCount: number;
  /** How many it was made with, before any tear. */
  readonly sourceCount: number;
  readonly pinCount: number;
  /** The mean edge length, in single precision (m). */
  readonly spacing: number;
  /** The triangles that it was made with. */
  listSourceIndices(): Uint32Array;
}

export type ClothSetting<Value = unknown> = Setting<ClothObject, Value, ClothContext>;

/** Wakes the cloth, and says what the kernel must work out again. */
function invalidates(stale: ClothStale): (cloth: ClothObject) => void {
  return ({ exports, address }) => exports.clothChanged(address, stale);
}

type ClothStale = (typeof Stale)[keyof typeof Stale];
type KeysOf<Type> = { [Key in keyof ClothView]: ClothView[Key] extends Type ? Key : never }[keyof ClothView];

function number(
  key: KeysOf<number>,
  check: Check<number>,
  value: number,
  stale: ClothStale = Stale.Nothing,
): ClothSetting {
  return { check, default: value, ...floatField(key), changed: invalidates(stale) };
}

function flag(key: KeysOf<boolean>, value: boolean, stale: ClothStale = Stale.Nothing): ClothSetting {
  return { check: boolean, default: value, ...exactField(key), changed: invalidates(stale) };
}

function vector(key: "externalAcceleration" | "wind"): ClothSetting {
  return {
    check: vec3,
    default: ZERO,
    ...vec3Field((view: ClothView) => view[key]),
    changed: invalidates(Stale.Nothing),
  };
}

/** An array with one item for each particle or pin, or null. */
function floatsFor(
  each: "particle" | "pin",
  spans: readonly Span[],
  locate: (view: ClothView) => BufferView,
  stale: ClothStale = Stale.Nothing,
): ClothSetting<Float32Array | null> {
  const read = (cloth: ClothObject): Float32Array | null =>
    locate(cloth.view).length ? floatsIn(cloth, locate(cloth.view)) : null;
  return {
    check(value, context) {
      const count = each === "pin" ? context.pinCount : context.sourceCount;
      const floats = value === null ? null : checkFloats(value, spans, each, count);
      return floats?.length ? floats : null;
    },
    default: null,
    read,
    get: (cloth) => read(cloth)?.slice() ?? null,
    write: (cloth, floats) => writeFloats(cloth, locate(cloth.view), floats ?? []),
    changed: invalidates(stale),
  };
}

const pins: ClothSetting<ArrayLike<number>> = {
  check: (value, { particleCount }) => checkIndices(value, [particleCount], "pin"),
  default: [],
  read: (cloth) => indicesIn(cloth, cloth.view.pins),
  get: (cloth) => [...indicesIn(cloth, cloth.view.pins)],
  write: (cloth, indices) => writeIndices(cloth, cloth.view.pins, indices),
  changed: invalidates(Stale.Masses),
};

const share: Check<number> = withDefault(fraction, 1);

const inertiaScale: ClothSetting<ResolvedClothSettings["inertiaScale"]> = {
  check: fields({ linear: share, angular: share, centrifugal: share }),
  default: { linear: 1, angular: 1, centrifugal: 1 },
  read({ heap, view }) {
    const { x, y, z } = shortestDecimals(readVec3(heap, view.inertiaScale));
    return { linear: x, angular: y, centrifugal: z };
  },
  write: ({ heap, view }, { linear, angular, centrifugal }) =>
    writeVec3(heap, view.inertiaScale, { x: linear, y: angular, z: centrifugal }),
  changed: invalidates(Stale.Nothing),
};

const substepCount: Check<number> = integerIn(1, 64);

const substeps: ClothSetting<number | "auto"> = {
  check(value) {
    if (typeof value === "number") return substepCount(value, undefined);
    return value === "auto" ? value : refuse('a number or "auto"', value);
  },
  default: "auto",
  read: ({ view }) => view.substeps || "auto",
  write: ({ view }, value) => void (view.substeps = value === "auto" ? 0 : value),
  changed: invalidates(Stale.Nothing),
};

const distance: Check<number> = numberIn(1e-9, FARTHEST);

/** Its default depends on the mesh, so null stands for that. */
const selfCollisionDistance: ClothSetting<number | null> = {
  check: (value, { spacing }) => (Math.fround(distance(value, undefined)) === spacing ? null : (value as number)),
  default: null,
  read: ({ view }) => (view.selfCollisionDistance === view.spacing ? null : view.selfCollisionDistance),
  get: ({ view }) => shortestDecimal(view.selfCollisionDistance),
  write: ({ view }, value) => void (view.selfCollisionDistance = value ?? view.spacing),
  changed: invalidates(Stale.Nothing),
};

const pascals: Check<number> = numberIn(0, 1e9);

const pressure: ClothSetting = {
  ...number("pressure", pascals, 0, Stale.Gains),
  check(value, context) {
    const checked = pascals(value, undefined);
    if (checked > 0) refuseOpen(context.listSourceIndices(), checked);
    return checked;
  },
};

const ANY: Span = [-LARGEST, LARGEST];
const coefficient: Check<number> = numberIn(0, 1e6);
const moved = ({ exports, address }: ClothObject): void => exports.clothMoved(address, false);

/** `pinPositions` must match the pins that the cloth is about to have. */
function contextAfter(cloth: ClothObject, given: Values): ClothContext {
  if (!("pins" in given)) return cloth;
  const { engine, particleCount, sourceCount, spacing } = cloth;
  const pinCount = isList(given.pins) ? given.pins.length : 0;
  return { engine, particleCount, sourceCount, spacing, pinCount, listSourceIndices: () => cloth.listSourceIndices() };
}

type Table = SettingsTable<ClothObject, keyof ClothSettings, ClothContext>;

export const clothSettings: Table = new SettingsTable<ClothObject, keyof ClothSettings, ClothContext>(
  {
    position: { check: point, default: ZERO, ...vec3Field((view: ClothView) => view.pose.position), changed: moved },
    rotation: {
      check: rotation,
      default: IDENTITY,
      ...rotationField((view: ClothView) => view.pose.rotation),
      changed: moved,
    },
    inertiaScale,
    density: number("density", numberIn(1e-6, 1e6), 0.2, Stale.Masses),
    inverseMasses: floatsFor("particle", [[0, LARGEST]], (view) => view.inverseMasses, Stale.Masses),
    pins,
    pinPositions: floatsFor("pin", POINT, (view) => view.pinPositions),
    attachments: {
      ...attachments,
      changed: invalidates((Stale.Attachments | Stale.Tethers | Stale.VirtualParticles) as ClothStale),
    },
    stretchStiffness: number("stretchStiffness", fraction, 0.65, Stale.Gains),
    shearStiffness: number("shearStiffness", fraction, 0.3, Stale.Gains),
    bendStiffness: number("bendStiffness", fraction, 0.3, Stale.Gains),
    pressure,
    tearStrain: number("tearStrain", numberIn(1e-3, Infinity), Infinity, Stale.Nothing),
    tethers: flag("hasTethers", true, Stale.Tethers),
    damping: number("damping", coefficient, 0.5),
    substeps,
    externalAcceleration: vector("externalAcceleration"),
    particleAccelerations: floatsFor("particle", [ANY, ANY, ANY], (view) => view.particleAccelerations),
    wind: vector("wind"),
    drag: number("drag", coefficient, 1),
    lift: number("lift", coefficient, 0.6),
    motionConstraints: floatsFor("particle", [...POINT, [0, Infinity]], (view) => view.motion.targets, Stale.Masses),
    motionScale: number("motionScale", coefficient, 1, Stale.Masses),
    motionBias: number("motionBias", numberIn(-FARTHEST, FARTHEST), 0, Stale.Masses),
    motionStiffness: number("motionStiffness", fraction, 1),
    separationConstraints: floatsFor("particle", [...POINT, [0, FARTHEST]], (view) => view.separation.targets),
    virtualParticles: { ...virtualParticles, changed: invalidates(Stale.VirtualParticles) },
    capsules: { ...capsules, changed: invalidates(Stale.Nothing) },
    thickness: number("thickness", numberIn(0, FARTHEST), 0.01, Stale.VirtualParticles),
    friction: number("friction", coefficient, 0.5),
    selfCollision: flag("selfCollision", false),
    selfCollisionDistance,
    report: { check: reportFlags, default: 0, ...exactField("report"), changed: invalidates(Stale.Nothing) },
    canSleep: flag("canSleep", true),
    ...filterSettings(({ exports, address }: ClothObject, shaderSees) => exports.refilterCloth(address, shaderSees)),
  },
  contextAfter,
);
