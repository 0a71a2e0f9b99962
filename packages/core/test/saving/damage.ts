// Ways to alter a saved world that leave its checksum right, and what must hold of loading the result.
import { SinewError, World } from "../../src/index.js";
import { ArrayReader, ArrayWriter, wordsOf } from "../../src/saving/arrays.js";
import { pack, unpack } from "../../src/saving/container.js";

const bitsOf = (value: number) => new Int32Array(Float32Array.of(value).buffer)[0];

/** Each gives what replaces a word. `other` is another word of its array. */
export const WORD_CHANGES: ((word: number, other: number) => number)[] = [
  (word) => word + 1,
  (word) => word - 1,
  (word) => word + 4,
  (word) => word ^ (1 << 31),
  (word) => word ^ (1 << 30),
  (_, other) => other,
  ...[0, 1, 2, -1, 255, 65_536, 2 ** 31 - 1].map((value) => () => value),
  ...[-1, 1e-30, 1e9, 3e38, Infinity, -Infinity, NaN].map((value) => () => bitsOf(value)),
];

const HANDLES = ["bodies", "colliders", "joints", "cloths", "destroyed"].map(($) => ({ $, id: 1 }));
const PLAIN = [undefined, null, true, -1, 0, 1, 0.5, 7, 1e9, 1e300, "", "static", "__proto__", "constructor", [], [[]]];
const TAGGED = [{ $: "Infinity" }, { $: "f32", array: 0 }, { $: "u32", array: 1 }, { all: null }, { floats: 0 }];
export const JSON_VALUES: unknown[] = [...PLAIN, ...TAGGED, ...HANDLES, {}, { toString: 1, valueOf: 1 }];

/** A saved world taken apart, so that it can be put together again with one change. */
export class Parts {
  readonly arrays: Int32Array[] = [];
  /** The keys that lead to each value in the description. */
  readonly paths: string[][] = [];
  private readonly contents;

  constructor(bytes: Uint8Array) {
    this.contents = unpack(bytes);
    const reader = new ArrayReader(this.contents.streams);
    while (!reader.isAtEnd) this.arrays.push(wordsOf(reader.next()));
    const visit = (value: unknown, path: string[]) => {
      if (path.length) this.paths.push(path);
      if (typeof value === "object" && value)
        for (const [key, item] of Object.entries(value)) visit(item, [...path, key]);
    };
    visit(this.contents.description, []);
  }

  /** With whatever has been written to `arrays`. */
  joined() {
    const writer = new ArrayWriter();
    for (const words of this.arrays) writer.write(words);
    return pack({ description: this.contents.description, streams: writer.streams });
  }

  withWord(array: number, place: number, change: number) {
    const writer = new ArrayWriter();
    this.arrays.forEach((words, i) => {
      const at = place % words.length;
      const isChanged = i === array % this.arrays.length && words.length > 0;
      writer.write(isChanged ? words.with(at, WORD_CHANGES[change](words[at], words[(at + 1) % words.length])) : words);
    });
    return pack({ description: this.contents.description, streams: writer.streams });
  }

  withValue(path: number, value: number) {
    const description = structuredClone(this.contents.description);
    const keys = this.paths[path % this.paths.length];
    const holder = keys.slice(0, -1).reduce((it, key) => Reflect.get(it, key), description as object);
    Reflect.set(holder, keys.at(-1)!, JSON_VALUES[value]);
    return pack({ ...this.contents, description });
  }

  withByte(stream: number, place: number, value: number) {
    const streams = this.contents.streams.map((bytes) => bytes.slice());
    const bytes = streams[stream % streams.length];
    bytes[place % bytes.length] = value;
    return pack({ ...this.contents, streams });
  }
}

/** The bytes must be refused as bad data, or give a world that passes the checked kernel's audits. Returns which. */
export function tryBytes(bytes: Uint8Array): "refused" | "loaded" {
  let world: World;
  try {
    world = World.load(bytes);
  } catch (error) {
    if (error instanceof SinewError && ["invalid-data", "unsupported", "limit"].includes(error.code)) return "refused";
    throw error;
  }
  try {
    for (const name of ["fault", "contact", "contactForce", "clothContact", "trigger", "sleep"] as const)
      world.on(name, () => {});
    for (let i = 0; i < 2; i++) world.step();
    world.raycast({ origin: [0, 9, 0], direction: [0, -1, 0] });
    for (const body of world.getBodies()) if (body.index % 2) body.destroy();
    world.step();
  } finally {
    world.dispose();
  }
  return "loaded";
}
