// How a call in bulk hands its list of bodies or joints to the kernel.
import { type Check, checkPart, refuse } from "../settings/validation.js";
import type { Engine } from "./engine.js";

/** The list that was last checked, with its ids. Most programs pass the same one on every frame. */
interface LastList {
  version: number;
  items: unknown[];
  ids: number[];
}

/**
 * A check of a list of `name`, which writes its ids to the kernel's exchange block, leaves room after them for `width`
 * floats each, and returns the block's address. An item that has passed stays good until `versionOf` changes.
 */
export function stageIds(
  name: string,
  width: number,
  check: Check<{ readonly id: number }, { readonly engine: Engine }>,
  versionOf: (engine: Engine) => number,
): Check<number, Engine> {
  const lastLists = new WeakMap<Engine, LastList>();
  return (list, engine) => {
    if (!Array.isArray(list)) return refuse(`an array of ${name}`, list);
    const version = versionOf(engine);
    let last = lastLists.get(engine);
    if (last?.version !== version) lastLists.set(engine, (last = { version, items: [], ids: [] }));
    const { items, ids } = last;
    const context = { engine };
    for (let i = 0; i < list.length; i++) {
      const item: unknown = list[i];
      // `===` would look at each handle's type, which is a cache miss.
      if (i < items.length && Object.is(items[i], item)) continue;
      ids[i] = checkPart(i, check, item, context).id;
      items[i] = item;
    }
    const count = list.length;
    const address = engine.exports.exchange(4 * (1 + width) * count);
    const { i32 } = engine.heap;
    for (let i = 0; i < count; i++) i32[(address >> 2) + i] = ids[i];
    return address;
  };
}
