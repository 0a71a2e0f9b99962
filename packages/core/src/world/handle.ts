// What all of a world's objects share: a place in a registry, which is the only thing that makes them alive.
import { SinewError } from "../errors.js";
import type { Heap, KernelExports } from "../kernel/generated/bindings.js";
import { type Check, refuse } from "../settings/validation.js";
import type { HostState } from "../settings/storage.js";
import type { Configurable } from "../settings/table.js";
import type { Engine } from "./engine.js";
import { NO_HOST_VALUES, type Registry } from "./registry.js";

/** Something that a world made. */
export interface Handle {
  /** False once it is destroyed, or its world is disposed. */
  readonly alive: boolean;
  /** Anything of your own. Default: `undefined`. */
  userData: unknown;
  /** Removes it from the world. Safe to repeat; afterwards, other calls throw a `SinewError`. */
  destroy(): void;
}

const OWN_FIELDS: readonly string[] = ["id", "address", "userData", "hostValues", "madeAt"];

export abstract class WorldObject implements Handle, Configurable, HostState {
  /** Its settings. A class gets their accessors with its first object, since defining them all would slow the import. */
  static readonly table: { defineAccessors(prototype: object): void };

  userData: unknown;
  hostValues: HostState["hostValues"] = NO_HOST_VALUES;
  /** The engine's `epoch` when it was made. */
  readonly madeAt: number;
  // Private, so that printing or comparing a handle does not walk the whole world.
  readonly #engine: Engine;
  readonly #registry: Registry<WorldObject>;

  /** `id` is the kernel's. */
  constructor(
    engine: Engine,
    registry: Registry<WorldObject>,
    readonly id: number,
    userData: unknown,
  ) {
    if (!Object.hasOwn(new.target.prototype, "set")) new.target.table.defineAccessors(new.target.prototype);
    this.#engine = engine;
    this.#registry = registry;
    this.userData = userData;
    this.madeAt = engine.epoch;
    registry.add(this);
  }

  /** The public name of its type. */
  abstract get kind(): string;

  /** Of its record in the kernel. */
  abstract get view(): { address: number };

  /** Frees its part of the kernel, and whatever depends on it. */
  protected abstract release(): void;

  /** For a gear, a pulley, a vehicle or a rope: whether it cannot outlive another object. */
  dependsOn?(other: WorldObject): boolean;

  /** False where nothing can depend on it, which spares a search. */
  get mayHaveDependents(): boolean {
    return false;
  }

  get engine(): Engine {
    return this.#engine;
  }

  get exports(): KernelExports {
    return this.#engine.exports;
  }

  get heap(): Heap {
    return this.#engine.heap;
  }

  get label(): string {
    return `${this.kind} ${this.id}`;
  }

  get alive(): boolean {
    return this.#registry.items[this.id] === this;
  }

  destroy(): void {
    if (!this.alive) return;
    this.assertWritable();
    if (this.mayHaveDependents) this.#engine.destroyDependents(this);
    // A rope takes its other parts with it.
    if (!this.alive) return;
    this.release();
    // Events name objects by id, so they are resolved before this id can be used again.
    this.#engine.collectEvents();
    this.#registry.remove(this);
    this.#engine.destroyedAt = this.#engine.epoch;
  }

  /** Points it at another record. */
  moveTo(id: number, address: number): void {
    Object.assign(this, "address" in this ? { id, address } : { id });
    this.view.address = address;
  }

  /** Whether another is of the same kind, and was made from the same things, such as the same body. */
  resembles(other: WorldObject): boolean {
    const isSame = ([key, value]: [string, unknown]): boolean =>
      OWN_FIELDS.includes(key) || Reflect.get(other, key) === value;
    return this.constructor === other.constructor && Object.entries(this).every(isSame);
  }

  /** Comes back to life in the place of an object that resembles it, and that has only just been made. */
  replace(made: WorldObject): this {
    this.moveTo(made.id, made.view.address);
    this.hostValues = made.hostValues;
    this.#registry.items[made.id] = this;
    return this;
  }

  assertReadable(): void {
    this.#engine.assertReadable(this);
    if (!this.alive) throw new SinewError("destroyed", `${this.label}: it has been destroyed`);
  }

  assertWritable(): void {
    if (!this.alive) this.assertReadable();
    this.#engine.assertWritable(this);
  }
}

/** A check for a living object from the same world as its context. */
export function handleOf<Item extends WorldObject>(
  kind: string,
  registryOf: (engine: Engine) => Registry<Item>,
): Check<Item, { readonly engine: Engine }> {
  return (value, { engine }) =>
    value instanceof WorldObject && registryOf(engine).items[value.id] === value
      ? (value as Item)
      : refuse(`a living ${kind} of this world`, value);
}
