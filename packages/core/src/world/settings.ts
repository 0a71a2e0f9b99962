import type { FilterCallback, FilterShader, ModifiableContact } from "../events/types.js";
import type { WorldView } from "../kernel/generated/bindings.js";
import type { Vec3Like } from "../math/types.js";
import {
  boolean,
  callable,
  fields,
  integerIn,
  isObject,
  nonNegative,
  numberIn,
  optional,
  upperLimit,
  vec3,
  withDefault,
} from "../settings/checks.js";
import { type Check, checkPart, refuse } from "../settings/validation.js";
import { floatField, hostData, hostReference, vec3Field } from "../settings/storage.js";
import { SettingsTable } from "../settings/table.js";
import type { Engine } from "./engine.js";

/** What a world is created with, and can be changed at any time. */
export interface WorldSettings {
  /** m/s². Default: `[0, -9.81, 0]`. */
  gravity?: Vec3Like;
  /**
   * Solver substeps in each step, from 1 to 128. More make stacks and joints stiffer. A step over 1/15 s gets more,
   * in proportion. Under a `lengthScale` of 0.2, each is cut into ⌈√(0.2 / lengthScale)⌉. Default: 4.
   */
  substeps?: number;
  /**
   * The error that is left to iteration (m, times `lengthScale`): so far may a contact between things of that size
   * sink, and a fifth as far may their joint open. Thinner things get less. What would be out by more is solved
   * directly. `Infinity` never solves directly. Default: 0.006.
   */
  solverTolerance?: number;
  /** Slower impacts do not bounce (m/s). Default: 1. */
  bounceThreshold?: number;
  /** Gives each new pair its `PairFlag` bits. Default: none, and every pair gets `PairFlag.Default`. */
  filterShader?: FilterShader;
  /** The shader's third argument. Setting another value filters every pair again. Default: `undefined`. */
  filterShaderData?: unknown;
  /** Asked about the pairs that the shader flags `Callback` or `Notify`. Default: none. */
  filterCallback?: FilterCallback;
  /** Called before solving, for each awake contact flagged `ModifyContacts`. Default: none. */
  modifyContacts?: (contact: ModifiableContact) => void;
  /** Also filter and report these pairs, which are never solved. Default: neither. */
  keepPairs?: { kinematicStatic?: boolean; kinematicKinematic?: boolean };
}

/** What the world's getters return, where that is not the setting's own type. */
export interface ResolvedWorldSettings {
  filterShader: WorldSettings["filterShader"];
  filterShaderData: unknown;
  filterCallback: WorldSettings["filterCallback"];
  modifyContacts: WorldSettings["modifyContacts"];
  keepPairs: KeptPairs;
}

type KeptPairs = Required<NonNullable<WorldSettings["keepPairs"]>>;

const filterCallback: Check<unknown> = (value, context) => {
  if (!isObject(value)) return refuse("an object with a pairFound method", value);
  checkPart("pairFound", callable(), value.pairFound, context);
  checkPart("pairLost", optional(callable()), value.pairLost, context);
  return value;
};

export const lengthScale: Check<number> = withDefault(numberIn(1e-3, 1e3), 1);

const refilterAll = ({ exports }: Engine): void => exports.refilterWorld(true);
const wakeAll = ({ exports }: Engine): void => exports.wakeAll();

export const worldSettings: SettingsTable<Engine, keyof WorldSettings> = new SettingsTable<Engine, keyof WorldSettings>(
  {
    gravity: {
      check: vec3,
      default: { x: 0, y: -9.81, z: 0 },
      ...vec3Field((view: WorldView) => view.gravity),
      changed: wakeAll,
    },
    substeps: {
      check: integerIn(1, 128),
      default: 4,
      // A thing falls its own size in a time that goes as the square root of that size.
      ...hostData("substeps", ({ view }: Engine, substeps: number) => {
        view.substeps = substeps * Math.ceil(Math.sqrt(0.2 / view.lengthScale));
      }),
    },
    solverTolerance: { check: upperLimit, default: 0.006, ...floatField("solverTolerance"), changed: wakeAll },
    bounceThreshold: { check: nonNegative, default: 1, ...floatField("bounceThreshold") },
    filterShader: {
      check: callable(),
      default: undefined,
      ...hostReference(
        "filterShader",
        ({ kernel }: Engine, shader) => (kernel.roots.filtering.hasShader = shader !== undefined),
      ),
      changed: refilterAll,
    },
    filterShaderData: {
      check: (value) => value,
      default: undefined,
      ...hostReference("filterShaderData"),
      changed: refilterAll,
    },
    filterCallback: {
      check: filterCallback,
      default: undefined,
      ...hostReference("filterCallback"),
      changed: refilterAll,
    },
    modifyContacts: {
      check: callable(),
      default: undefined,
      ...hostReference("modifyContacts"),
      changed: ({ exports }) => exports.wakeModifiable(),
    },
    keepPairs: {
      check: fields({ kinematicStatic: withDefault(boolean, false), kinematicKinematic: withDefault(boolean, false) }),
      default: { kinematicStatic: false, kinematicKinematic: false },
      read: ({ kernel: { roots } }): KeptPairs => ({
        kinematicStatic: roots.filtering.keepKinematicStatic,
        kinematicKinematic: roots.filtering.keepKinematicKinematic,
      }),
      write({ kernel: { roots } }, kept: KeptPairs) {
        roots.filtering.keepKinematicStatic = kept.kinematicStatic;
        roots.filtering.keepKinematicKinematic = kept.kinematicKinematic;
      },
      changed: ({ exports }) => exports.refilterWorld(false),
    },
  },
);
