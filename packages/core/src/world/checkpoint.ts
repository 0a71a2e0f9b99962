// Rollback: the kernel's state, and the little that lives outside it.
import { restoreMemory, saveMemory } from "../kernel/snapshot.js";
import { type Check, checked, refuse } from "../settings/refusal.js";
import { recountShapes } from "../shapes/setting.js";
import type { Engine } from "./engine.js";
import type { Rewind } from "./registry.js";

/** A saved state of one world. It lives in memory only, and can be restored any number of times. */
export interface Checkpoint {
  /** The size of the copy (bytes). */
  readonly byteLength: number;
}

/** Private fields and not a `WeakMap`, whose entries would keep each large copy until the next full collection. */
class SavedState implements Checkpoint {
  readonly #engine: Engine;
  readonly #rewinds: Rewind[];

  constructor(
    readonly byteLength: number,
    engine: Engine,
    rewinds: Rewind[],
  ) {
    this.#engine = engine;
    this.#rewinds = rewinds;
    Object.freeze(this);
  }

  static readonly rewindsOf: Check<Rewind[], Engine> = (value, engine) =>
    typeof value === "object" && value !== null && #engine in value && value.#engine === engine
      ? value.#rewinds
      : refuse("one that this world made", value);
}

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
  return new SavedState(memory.bytes.length, engine, rewinds);
}

export function restoreCheckpoint(engine: Engine, checkpoint: Checkpoint): void {
  engine.assertIdle("restored");
  for (const rewind of checked(engine, "checkpoint", SavedState.rewindsOf, checkpoint, engine)) rewind();
  engine.events.emit("restore", { checkpoint });
  engine.rethrow();
}
