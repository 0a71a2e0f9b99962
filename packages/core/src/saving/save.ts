// A world as bytes. docs/saving.md states the format.
import { KERNEL_VERSION } from "../kernel/generated/bindings.js";
import { fields, optional } from "../settings/checks.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import { worldSettings } from "../world/settings.js";
import { freeIdsOf } from "../world/pools.js";
import { ArrayWriter } from "./arrays.js";
import { pack } from "./container.js";
import { describe, mapFields } from "./groups.js";
import { saveKernelState } from "./kernel-state.js";
import { KINDS } from "./kinds.js";
import { savePending } from "./pending.js";
import type { SaveOptions } from "./types.js";
import { ValueWriter, isJson, userDataText } from "./values.js";

export type Names = ReadonlyMap<WorldObject, string>;

export const handleNames: Check<Names, Engine> = (value, engine) => {
  if (!(value instanceof Map)) return refuse("a Map from handles to names", value);
  const seen = new Set<unknown>();
  for (const [handle, name] of value as Map<unknown, unknown>) {
    if (!(handle instanceof WorldObject && handle.engine === engine)) refuse("for handles of this world", handle);
    if (typeof name !== "string" || seen.has(name)) refuse("strings that differ from each other", name);
    seen.add(name);
  }
  return value as Names;
};

const saveOptions = fields<{ names?: Names; data?: unknown }, Engine>({
  names: optional(handleNames),
  data: optional((value) => (isJson(value, []) ? value : refuse("plain JSON", value))),
});

/** The world's settings that are data. The others are the caller's functions and objects. */
export const SAVED_WORLD_SETTINGS = Object.fromEntries(
  Object.entries(worldSettings.settings).filter(([, setting]) => !setting.isReference),
);

export function saveWorld(engine: Engine, options: SaveOptions): Uint8Array<ArrayBuffer> {
  engine.assertIdle("saved");
  const { names, data } = checked("World.save", "", saveOptions, options, engine);
  const arrays = new ArrayWriter();
  const values = new ValueWriter(arrays);

  // A body's mass is summed in the order that its colliders were made.
  const colliders = engine.bodies.list().flatMap((body) => body.getColliders());
  const objects = KINDS.flatMap((kind) => {
    const all: readonly WorldObject[] = kind.registry === "colliders" ? colliders : engine[kind.registry].list();
    const group = all.filter((object) => object.kind === kind.name);
    if (!group.length) return [];
    return {
      kind: kind.name,
      ids: arrays.write(new Int32Array(group.map(({ id }) => id))),
      ...describe(kind, group, (column) => values.column(column)),
      userData: values.column(group.map(userDataText)),
      names: values.column(group.map((object) => names?.get(object))),
    };
  });
  const description = {
    lengthScale: engine.lengthScale,
    stepCount: engine.stepCount,
    settings: mapFields(SAVED_WORLD_SETTINGS, (setting) => values.value(setting.read(engine))),
    data,
    objects,
    freeIds: Object.fromEntries(
      engine.registries.map((it) => [it.plural, arrays.write(freeIdsOf(engine, it).slice())]),
    ),
    arrays: arrays.count,
    cache: { kernel: KERNEL_VERSION, ...savePending(engine, values) },
  };
  saveKernelState(engine.kernel, arrays);
  return pack({ description, streams: arrays.streams });
}
