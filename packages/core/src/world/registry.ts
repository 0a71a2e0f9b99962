// Which objects of a world are alive, and how that is rolled back.
import { SinewError } from "../errors.js";
import type { HostState } from "../settings/storage.js";

export const NO_HOST_VALUES: HostState["hostValues"] = Object.freeze({});

/** Puts one part of a world back as it was at a checkpoint. */
export type Restorer = () => void;

interface Registered extends HostState {
  readonly id: number;
  readonly view: { readonly address: number };
  moveTo(id: number, address: number): void;
}

/** The living objects of one kind, by kernel id. */
export class Registry<Item extends Registered> {
  items: (Item | undefined)[] = [];
  count: number = 0;
  /** Changes whenever something that was alive may have ceased to be, or a body changes its type. */
  version: number = 0;

  constructor(
    readonly plural: string,
    readonly limit: number,
  ) {}

  /** For an id that the kernel gave. */
  at(id: number): Item {
    return this.items[id] as Item;
  }

  /** In the order of their ids. */
  list(): Item[] {
    return this.items.filter((item) => item !== undefined);
  }

  assertRoom(count: number = 1): void {
    if (this.count + count > this.limit)
      throw new SinewError("limit", `World: it holds at most ${this.limit} ${this.plural}`);
  }

  add(item: Item): void {
    this.items[item.id] = item;
    this.count++;
  }

  remove(item: Item): void {
    this.items[item.id] = undefined;
    this.count--;
    this.version++;
  }

  clear(): void {
    this.items = [];
    this.count = 0;
    this.version++;
  }

  save(): Restorer {
    const { count } = this;
    const items = this.items.slice();
    const hostValues = items.map((item) => item?.hostValues);
    // Loading and reordering move handles to other records.
    const addresses = items.map((item) => item?.view.address);
    return () => {
      this.items = items.slice();
      this.count = count;
      this.version++;
      items.forEach((item, id) => {
        if (!item) return;
        item.hostValues = hostValues[id] ?? NO_HOST_VALUES;
        if (item.id !== id || item.view.address !== addresses[id]) item.moveTo(id, addresses[id]!);
      });
    };
  }
}
