// Which objects of a world are alive, and how that is rolled back.
import { SinewError } from "../errors.js";
import type { Keeper } from "../settings/storage.js";

export const NOTHING_KEPT: Keeper["kept"] = Object.freeze({});

/** Puts a registry back as it was. */
export type Rewind = () => void;

/** The living objects of one kind, by kernel id. */
export class Registry<Item extends Keeper & { readonly id: number }> {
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
