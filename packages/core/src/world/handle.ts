// What all of a world's objects share: a place in a registry, which is the only thing that makes them alive.
import { SinewError } from "../errors.js";
import type { Heap, KernelExports } from "../kernel/generated/bindings.js";
import { type Check, refuse } from "../settings/refusal.js";
import type { Keeper } from "../settings/storage.js";
import type { Configurable } from "../settings/table.js";
import type { Engine } from "./engine.js";

/** Something that a world made. */
export interface Handle {
  /** False once it is destroyed, or its world is disposed. */
  readonly alive: boolean;
  /** Anything of your own. Default: `undefined`. */
  userData: unknown;
  /** Removes it from the world. Safe to repeat; afterwards, other calls throw a `SinewError`. */
  destroy(): void;
}

const NOTHING_KEPT: Keeper["kept"] = Object.freeze({});

export abstract class WorldObject implements Handle, Configurable, Keeper {
  userData: unknown;
  kept: Keeper["kept"] = NOTHING_KEPT;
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
    this.#engine = engine;
    this.#registry = registry;
    this.userData = userData;
    registry.add(this);
  }

  /** The public name of its type. */
  abstract get kind(): string;

  /** Frees its part of the kernel, and whatever depends on it. */
  protected abstract release(): void;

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
    this.release();
    // Events name objects by id, so they are resolved before this id can be used again.
    this.#engine.collectEvents();
    this.#registry.remove(this);
  }

  assertReadable(): void {
    this.#engine.assertReadable(this);
    if (!this.alive) throw new SinewError("destroyed", `${this.label}: it has been destroyed`);
  }

  assertWritable(): void {
    this.assertReadable();
    this.#engine.assertWritable(this);
  }
}

/** Puts a registry back as it was. */
export type Rewind = () => void;

/** The living objects of one kind, by kernel id. */
export class Registry<Item extends WorldObject> {
  items: (Item | undefined)[] = [];
  count: number = 0;
  /** Changes whenever something that was alive may have ceased to be. */
  era: number = 0;

  constructor(
    private readonly plural: string,
    private readonly limit: number,
  ) {}

  /** For an id that the kernel gave. */
  at(id: number): Item {
    return this.items[id] as Item;
  }

  assertRoom(): void {
    if (this.count >= this.limit) throw new SinewError("limit", `World: it holds at most ${this.limit} ${this.plural}`);
  }

  add(item: Item): void {
    this.items[item.id] = item;
    this.count++;
  }

  remove(item: Item): void {
    this.items[item.id] = undefined;
    this.count--;
    this.era++;
  }

  clear(): void {
    this.items = [];
    this.count = 0;
  }

  save(): Rewind {
    const { count } = this;
    const items = this.items.slice();
    const kept = items.map((item) => item?.kept);
    return () => {
      this.items = items.slice();
      this.count = count;
      this.era++;
      items.forEach((item, id) => item && (item.kept = kept[id] ?? NOTHING_KEPT));
    };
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
