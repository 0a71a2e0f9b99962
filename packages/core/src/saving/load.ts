// A world from bytes. Its objects are made by the calls that users make, and so pass the same checks. If the same kernel
// saved them, the kernel's own state is then written over them.
import { SinewError } from "../errors.js";
import { KERNEL_VERSION } from "../kernel/generated/bindings.js";
import { boolean, fields, integerIn, isObject, listOf, optional, withDefault } from "../settings/checks.js";
import { sameFloats } from "../settings/precision.js";
import { type Check, checked, refuse, show } from "../settings/validation.js";
import { Engine } from "../world/engine.js";
import type { WorldObject } from "../world/handle.js";
import { lengthScale, worldSettings } from "../world/settings.js";
import { poolOf } from "../world/pools.js";
import { ArrayReader } from "./arrays.js";
import { byteSource, unpack } from "./container.js";
import { LOADER, refuseBytes } from "./errors.js";
import { type Column, type Group, build, findAlike, mapFields, optionReaders, setMoving } from "./groups.js";
import { loadKernelState } from "./kernel-state.js";
import { KINDS } from "./kinds.js";
import { loadPending } from "./pending.js";
import { type Names, SAVED_WORLD_SETTINGS, handleNames } from "./save.js";
import type { LoadResult } from "./types.js";
import { ValueReader, parseUserData } from "./values.js";

type Json = Record<string, unknown>;

const anything: Check<unknown> = (value) => value;
const object: Check<Json> = (value) => (isObject(value) ? value : refuse("an object", value));
const count = integerIn(0, Number.MAX_SAFE_INTEGER);

const savedGroup = fields({
  kind: anything,
  ids: count,
  options: object,
  motion: object,
  userData: anything,
  names: anything,
});
const savedWorld = fields({
  lengthScale,
  stepCount: count,
  settings: object,
  data: anything,
  objects: listOf(savedGroup),
  freeIds: object,
  arrays: count,
  cache: object,
});

/** Bytes whose checksum and outline have been checked. */
export interface SavedWorld extends ReturnType<typeof savedWorld> {
  readonly streams: readonly Uint8Array[];
  readonly isExact: boolean;
}

interface SavedGroup extends Group {
  readonly userData: Column;
  readonly names: Column;
}

/** For what a later release may add within one version of the format. */
function refuseUnknown(what: string, name: unknown): never {
  return refuseBytes(
    `it has ${what} ${show(name)}, which this release lacks; a newer one may have saved it`,
    "unsupported",
  );
}

/** Gives whatever goes wrong in `work` the loader's name and code. */
function reading<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) refuseBytes("its cached state does not fit together");
    if (!(error instanceof SinewError)) throw error;
    const isOwn = error.message.startsWith(LOADER);
    const keepsCode = ["limit", "out-of-memory"].includes(error.code) || (isOwn && error.code === "unsupported");
    return refuseBytes(
      isOwn ? error.message.slice(LOADER.length + 2) : error.message,
      keepsCode ? error.code : undefined,
    );
  }
}

export function openWorld(given: unknown, exact: unknown): SavedWorld {
  const bytes = checked(LOADER, "bytes", byteSource, given);
  const mustBeExact = checked(LOADER, "exact", withDefault(boolean, false), exact);
  const { description, streams } = unpack(bytes);
  const saved = reading(() => checked(LOADER, "description", savedWorld, description));
  const isExact = saved.cache.kernel === KERNEL_VERSION;
  if (mustBeExact && !isExact) {
    refuseBytes(
      `it is from version ${show(saved.cache.kernel)} of the engine, and this is "${KERNEL_VERSION}"`,
      "unsupported",
    );
  }
  return { ...saved, streams, isExact };
}

function readGroup(json: SavedWorld["objects"][number], arrays: ArrayReader, values: ValueReader): SavedGroup {
  const kind = KINDS.find(({ name }) => name === json.kind) ?? refuseUnknown("a kind of object", json.kind);
  const ids = arrays.at(json.ids);
  const column = (field: unknown, name: string): Column => values.column(field, ids.length, `${kind.name}.${name}`);
  const columns = (saved: Json, known: object): Record<string, Column> =>
    mapFields(saved, (field, name) =>
      Object.hasOwn(known, name) ? column(field, name) : refuseUnknown(`a ${kind.name} with`, name),
    );
  return {
    kind,
    ids,
    options: columns(json.options, optionReaders(kind)),
    motion: columns(json.motion, kind.motion),
    userData: column(json.userData, "userData"),
    names: column(json.names, "names"),
  };
}

/** The ids in use and the free ones must together count from 0. Returns the free ones, for each registry. */
function checkIds(engine: Engine, saved: SavedWorld, groups: readonly Group[], arrays: ArrayReader): Int32Array[] {
  return engine.registries.map((registry) => {
    const { plural, limit } = registry;
    const free = plural in saved.freeIds ? arrays.at(saved.freeIds[plural]) : new Int32Array(0);
    const lists = [free, ...groups.filter(({ kind }) => kind.registry === plural).map(({ ids }) => ids as Int32Array)];
    const total = lists.reduce((sum, { length }) => sum + length, 0);
    if (total > limit) refuseBytes(`it has ${total} ${plural}, and a world holds at most ${limit}`, "limit");
    const isTaken = new Uint8Array(total);
    for (const ids of lists) {
      for (const id of ids)
        if (isTaken[id]++ !== 0) refuseBytes(`the id ${id} is repeated or out of range among its ${plural}`);
    }
    return free;
  });
}

/** The kernel's state holds the settings a second time, where no check has seen them. */
function compareParts({ kind, options }: Group, objects: readonly WorldObject[]): void {
  for (const [name, motion] of Object.entries(kind.motion))
    for (const each of motion.isUsedByHost ? objects : []) checked(each, name, motion.check, motion.read(each), each);
  const alike = findAlike(kind, objects);
  for (const [name, reader] of Object.entries(optionReaders(kind))) {
    // These are in one part only, or are checked by the kernel.
    if (kind.likeness?.own.includes(name)) continue;
    const column = options[name] as Column | undefined;
    for (let row = 0; row < objects.length; row++) {
      const first = alike ? alike[row] : row;
      if (first !== row && (!column || column.isUniform || column(row) === column(first))) continue;
      const [stated, cached] = [column?.(row), reader.read(objects[row])];
      if (stated === cached || sameFloats(stated, cached)) continue;
      refuseBytes(`${objects[row].label} has ${name} ${show(stated)}, but ${show(cached)} in the cache`);
    }
  }
}

/** Fills an empty world. A handle of `kept` goes on standing for the saved object that has its name. */
export function populate(engine: Engine, saved: SavedWorld, kept: Names = new Map()): LoadResult {
  return reading(() => {
    const arrays = new ArrayReader(saved.streams);
    for (let i = 0; i < saved.arrays; i++) arrays.next();
    const values = new ValueReader(engine, arrays);
    const groups = saved.objects.map((json) => readGroup(json, arrays, values));
    const freeIds = checkIds(engine, saved, groups, arrays);

    for (const name in saved.settings) if (!Object.hasOwn(SAVED_WORLD_SETTINGS, name)) refuseUnknown("a setting", name);
    const given = { ...engine.hostValues, ...(values.value(saved.settings) as Json) };
    const settings = worldSettings.parse("World", given, [], undefined);
    const writeSettings = (): void => worldSettings.initialize(engine, settings);
    const { filtering } = engine.kernel.roots;
    writeSettings();
    engine.stepCount = saved.stepCount;

    const handles = new Map([...kept].map(([handle, name]) => [name, handle]));
    const names = new Map<WorldObject, string>();
    const objects = groups.map((group) =>
      build(
        engine,
        group,
        (made, row) => {
          made.userData = parseUserData(group.userData(row));
          const name = group.names(row);
          if (typeof name !== "string") return made;
          const heir = handles.get(name);
          const handle = heir && !heir.alive && heir.resembles(made) ? heir.replace(made) : made;
          names.set(handle, name);
          return handle;
        },
        saved.isExact,
      ),
    );
    engine.registries.forEach((registry, i) => {
      const pool = poolOf(engine, registry).address;
      for (const id of freeIds[i]) engine.exports.offerId(pool, id);
    });

    setMoving(groups, objects, saved.isExact);
    if (saved.isExact) {
      loadKernelState(engine.kernel, arrays);
      const hadShader = filtering.hasShader;
      writeSettings();
      groups.forEach((group, i) => compareParts(group, objects[i]));
      loadPending(engine, saved.cache as { pending: unknown; destroyed: unknown }, values);
      if (hadShader !== filtering.hasShader) engine.exports.refilterWorld(true);
    } else {
      engine.filter.load([]);
    }
    engine.epoch++;
    return { exact: saved.isExact, names };
  });
}

const loadOptions = fields<{ names?: Names; exact: unknown }, Engine>({
  names: optional(handleNames),
  exact: anything,
});

/** The bytes are tried on another world first, so that bad ones change nothing. */
export function loadInPlace(engine: Engine, bytes: unknown, options: unknown): LoadResult {
  engine.assertIdle("loaded");
  const { names, exact } = checked(LOADER, "", loadOptions, options, engine);
  const saved = openWorld(bytes, exact);
  assertSameScale(saved, engine.lengthScale);
  const trial = new Engine(1, saved.lengthScale);
  try {
    populate(trial, saved);
  } finally {
    trial.dispose();
  }

  engine.assertWritable();
  const result = engine.quietly(() => {
    engine.empty();
    return populate(engine, saved, names);
  });
  engine.emitIdle("load", {});
  engine.rethrow();
  return result;
}

export function assertSameScale(saved: SavedWorld, scale: unknown): void {
  if (scale === saved.lengthScale) return;
  refuseBytes(
    `it was saved with a lengthScale of ${saved.lengthScale}, and this world has ${show(scale)}`,
    "unsupported",
  );
}
