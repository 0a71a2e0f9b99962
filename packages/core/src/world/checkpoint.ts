// Rollback: the kernel's state, and the little that lives outside it.
import { restoreMemory, saveMemory } from "../kernel/snapshot.js";
import { shareHostValues } from "../settings/storage.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import { recountShapes } from "../shapes/setting.js";
import type { Engine } from "./engine.js";
import type { Restorer } from "./registry.js";

/** A saved state of one world. It lives in memory only, and can be restored any number of times. */
export interface Checkpoint {
  /** The size of the copy (bytes). */
  readonly byteLength: number;
}

/** Private fields and not a `WeakMap`, whose entries would keep each large copy until the next full collection. */
class SavedState implements Checkpoint {
  readonly #engine: Engine;
  readonly #restorers: Restorer[];

  constructor(
    readonly byteLength: number,
    engine: Engine,
    restorers: Restorer[],
  ) {
    this.#engine = engine;
    this.#restorers = restorers;
    Object.freeze(this);
  }

  static readonly restorersOf: Check<Restorer[], Engine> = (value, engine) =>
    typeof value === "object" && value !== null && #engine in value && value.#engine === engine
      ? value.#restorers
      : refuse("one that this world made", value);
}

export function takeCheckpoint(engine: Engine): Checkpoint {
  engine.assertIdle("checkpointed");
  engine.emitIdle("beforeCheckpoint", {});
  engine.rethrow();
  // A handler may have disposed of the world, or started a step.
  engine.assertIdle("checkpointed");
  const { hostValues, kernel, stepCount } = engine;
  shareHostValues();
  const memory = saveMemory(kernel);
  const restorers: Restorer[] = [
    () => restoreMemory(kernel, memory),
    () => (engine.hostValues = hostValues),
    () => (engine.stepCount = stepCount),
    ...engine.registries.map((registry) => registry.save()),
    () => recountShapes(engine),
    engine.events.save(),
    engine.filter.save(),
  ];
  const byteLength = memory.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const checkpoint = new SavedState(byteLength, engine, restorers);
  engine.emitIdle("checkpoint", { checkpoint });
  engine.rethrow();
  return checkpoint;
}

export function restoreCheckpoint(engine: Engine, checkpoint: Checkpoint): void {
  engine.assertIdle("restored");
  for (const restore of checked(engine, "checkpoint", SavedState.restorersOf, checkpoint, engine)) restore();
  engine.emitIdle("restore", { checkpoint });
  engine.rethrow();
}
