// The kernel's side of each registry.
import { PoolView, STATE_ROOTS } from "../kernel/generated/bindings.js";
import type { Engine } from "./engine.js";
import type { WorldObject } from "./handle.js";
import type { Registry } from "./registry.js";

/** The kernel's pool has the registry's name. */
export function poolOf({ heap }: Engine, registry: Registry<WorldObject>): PoolView {
  return new PoolView(heap, STATE_ROOTS.find(([name]) => name === registry.plural)![1]);
}

export function freeIdsOf(engine: Engine, registry: Registry<WorldObject>): Int32Array {
  const { data, length } = poolOf(engine, registry).freeIds;
  return engine.heap.i32.subarray(data / 4, data / 4 + length);
}
