// Rollback: the kernel's state, and the little that lives outside it.
import { restoreMemory, saveMemory } from "../kernel/snapshot.js";
import { checked, refuse } from "../settings/refusal.js";
import { recountShapes } from "../shapes/setting.js";
import type { Engine } from "./engine.js";
import type { Rewind } from "./registry.js";

/** A saved state of one world. It lives in memory only, and can be restored any number of times. */
export interface Checkpoint {
  /** The size of the copy (bytes). */
  readonly byteLength: number;
}

const saved: WeakMap<object, { engine: Engine; rewinds: Rewind[] }> = new WeakMap();

export function takeCheckpoint(engine: Engine): Checkpoint {
  engine.assertIdle("checkpointed");
  const { kept, kernel } = engine;
  const memory = saveMemory(kernel);
  const rewinds: Rewind[] = [
    () => restoreMemory(kernel, memory),
    () => (engine.kept = kept),
    ...engine.registries.map((registry) => registry.save()),
    () => recountShapes(engine),
    engine.events.save(),
    engine.filter.save(),
  ];
  const checkpoint = Object.freeze({ byteLength: memory.bytes.length });
  saved.set(checkpoint, { engine, rewinds });
  return checkpoint;
}

export function restoreCheckpoint(engine: Engine, checkpoint: Checkpoint): void {
  engine.assertIdle("restored");
  const ownRewinds = (value: unknown): Rewind[] => {
    const state = saved.get(value as object);
    return state?.engine === engine ? state.rewinds : refuse("one that this world made", value);
  };
  for (const rewind of checked(engine, "checkpoint", ownRewinds, checkpoint)) rewind();
  engine.events.emit("restore", { checkpoint });
  engine.rethrow();
}
