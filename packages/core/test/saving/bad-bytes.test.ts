import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { World, gridMesh } from "../../src/index.js";
import type { RopeObject } from "../../src/rope/rope.js";
import { pack, unpack } from "../../src/saving/container.js";
import { add, addFloor, ball, makeWorld } from "../support/scenes.js";
import { Parts, WORD_CHANGES, tryBytes } from "./damage.js";
import { playEverything } from "./scene.js";
import { expectSameFuture, loadWorld, withDescription } from "./support.js";

function saved() {
  const world = makeWorld();
  addFloor(world);
  for (let i = 0; i < 2; i++) add(world, ball(0.5), { position: [0, 0.5 + i, 0] });
  world.step();
  return world.save();
}

function withHeader(bytes: Uint8Array, at: number, value: number) {
  const copy = bytes.slice();
  new DataView(copy.buffer).setUint32(at, value, true);
  return copy;
}

const described = (change: Parameters<typeof withDescription>[1]) => (bytes: Uint8Array) =>
  withDescription(bytes, change);

function withHugeArray(bytes: Uint8Array) {
  const contents = unpack(bytes.slice());
  contents.streams[0].fill(0x3f, 0, 4);
  return pack(contents);
}

const CASES: [string, (bytes: Uint8Array) => unknown, string, RegExp][] = [
  ["no bytes", () => new Uint8Array(0), "invalid-data", /cut short, at 0 bytes/],
  ["a cut", (bytes) => bytes.slice(0, -1), "invalid-data", /cut short, at \d+ of its \d+ bytes/],
  ["a byte too many", (bytes) => Uint8Array.of(...bytes, 10), "invalid-data", /too long/],
  ["a flipped bit", (bytes) => bytes.with(900, bytes[900] ^ 4), "invalid-data", /checksum is wrong/],
  ["gzip", (bytes) => gzipSync(bytes), "invalid-data", /gzipped/],
  ["a trip through text", (bytes) => Buffer.from(Buffer.from(bytes).toString()), "invalid-data", /sent as text/],
  ["a string", (bytes) => Buffer.from(bytes).toString("base64"), "invalid-value", /a Uint8Array or an ArrayBuffer/],
  ["over a gigabyte", () => new ArrayBuffer(2 ** 30 + 1), "limit", /at most 1073741824 bytes/],
  ["a newer format", (bytes) => withHeader(bytes, 8, 2), "unsupported", /version 2, is newer/],
  ["a section past the end", (bytes) => pack({ ...unpack(bytes), streams: [] }), "invalid-data", /lacks array 0/],
  ["an array of a billion words", withHugeArray, "invalid-data", /array 0 is too long for the file/],
  ["a newer kind", described((it) => (it.objects[0].kind = "Fluid")), "unsupported", /kind of object "Fluid"/],
  ["a newer setting", described((it) => (it.objects[0].options.charge = { all: 1 })), "unsupported", /"charge"/],
  ["a newer world setting", described((it) => (it.settings.tide = 1)), "unsupported", /"tide"/],
  ["a bad setting", described((it) => (it.objects[1].options.friction = { all: -1 })), "invalid-data", /friction.*-1/],
  [
    "a body that is not there",
    described((it) => (it.objects[1].options.body = { all: { $: "bodies", id: 9 } })),
    "invalid-data",
    /number 9 of its "bodies"/,
  ],
  ["a repeated id", described((it) => it.objects.push(it.objects[0])), "invalid-data", /id 0 is repeated/],
  [
    "an array named by an object",
    described((it) => (it.freeIds.bodies = { toString: 1 })),
    "invalid-data",
    /names array/,
  ],
  [
    "a setting that its cache contradicts",
    described((it) => (it.objects[1].options.friction = { all: 2 })),
    "invalid-data",
    /in the cache/,
  ],
];

test.for(CASES)("%s is refused by name, and the world is as it was", ([, spoil, code, message]) => {
  const bytes = saved();
  const bad = spoil(bytes) as Uint8Array;
  const refusal = expect.objectContaining({ name: "SinewError", code, message: expect.stringMatching(message) });
  const world = loadWorld(bytes);
  const [body] = world.getBodies();

  expect(() => World.load(bad)).toThrow(refusal);
  expect(() => world.load(bad)).toThrow(refusal);

  expect(body.alive).toBe(true);
  expectSameFuture(world, loadWorld(bytes), 2);
});

test("a rope whose cached length is out of all proportion is refused", () => {
  const world = makeWorld();
  const rope = world.createRope({ anchorA: [0, 2, 0], bodyB: add(world, ball(0.1)).body, segments: 3 });
  (rope as RopeObject).view.excess = 1e9;
  const bytes = withDescription(world.save(), ({ objects }) => (objects.at(-1).motion.excess = { all: 0 }));
  expect(() => World.load(bytes)).toThrow(/Rope 0: excess must be/);
});

test("a body that is said to have a kinematic target, and has none, is refused", () => {
  const world = makeWorld();
  add(world, ball(0.1));
  world.step();
  const parts = new Parts(world.save());
  // Its mode is one of the fields that are 0, and the next value means a target.
  const zeros = [...parts.arrays.keys()].filter((i) => parts.arrays[i].length === 1 && parts.arrays[i][0] === 0);
  expect(zeros.map((i) => tryBytes(parts.withWord(i, 0, 0)))).toContain("refused");
});

test("a cloth with mass in a slot past its last particle is refused", () => {
  const world = makeWorld();
  world.createCloth({ ...gridMesh({ width: 1, height: 1, columns: 5, rows: 5 }), pins: [0, 4] });
  world.step();
  const parts = new Parts(world.save());
  // 25 particles take seven quads and a spare slot. Masses, their inverses and contact masses are 0 only there and at pins.
  const masses = [...parts.arrays.keys()].filter((i) => {
    const words = parts.arrays[i];
    return words.length === 29 && words.filter((word) => word > 0).length === 23 && !words.subarray(25).some(Boolean);
  });
  expect(masses.length).toBeGreaterThanOrEqual(3);
  const outcomes = masses.map((i) => tryBytes(parts.withWord(i, 26, 0)));
  expect(outcomes.filter((outcome) => outcome === "refused")).toHaveLength(3);
});

test("a cloth whose tree has bounds past its last particle collides only at its particles", () => {
  const world = makeWorld();
  add(world, { type: "box", size: [0.3, 0.3, 0.3] }, { type: "static" });
  world.createCloth(gridMesh({ width: 1, height: 1, columns: 6, rows: 6 }));
  world.step();
  const parts = new Parts(world.save());
  // Nine quads take sixteen leaves. An empty box runs from 1e30 to −1e30, so with its signs flipped it holds everything.
  const nodes = parts.arrays.filter((words) => words.length === 32).map((words) => new Float32Array(words.buffer));
  const bounds = nodes.filter((floats) => Math.abs(floats[31]) > 1e29);
  expect(bounds.length).toBeGreaterThanOrEqual(6);
  for (const floats of bounds) floats.fill(-floats[31], 25);
  expect(tryBytes(parts.joined())).toBe("loaded");
});

test("a cloth with an attachment to a particle that it lacks is refused", () => {
  const world = makeWorld();
  const { body } = add(world, ball(0.1), { position: [0, 1, 0] });
  const attachments = [13, 17, 22].map((particle) => ({ particle, body }));
  world.createCloth({ ...gridMesh({ width: 1, height: 1, columns: 5, rows: 5 }), attachments });
  world.step();
  const parts = new Parts(world.save());
  const lists = [...parts.arrays.keys()].filter((i) => parts.arrays[i].join() === "13,17,22");
  // The change flips the sign.
  expect(lists.map((i) => tryBytes(parts.withWord(i, 0, 3)))).toContain("refused");
});

test("every cut is refused", () => {
  const bytes = saved();
  for (let length = 0; length < bytes.length; length += 7)
    expect(() => World.load(bytes.subarray(0, length))).toThrow(/cut short/);
});

test("the fuzzer's changes get past the checksum, to the checks behind it and to the step", () => {
  const parts = new Parts(playEverything(makeWorld()).save());
  const outcomes = Array.from({ length: 40 }, (_, i) => tryBytes(parts.withWord(37 * i, i, i % WORD_CHANGES.length)));
  expect(new Set(outcomes)).toEqual(new Set(["refused", "loaded"]));
});

test("no word of a contact between hulls leads to a loop or to a value that is not finite", () => {
  const world = makeWorld();
  const points = [1, 0, 1, -1, 0, 1, 0, 0, -1, 0, 1, 0];
  const hull = { type: "hull", points } as const;
  add(world, hull, { type: "static", rotation: [Math.PI, 0, 0] });
  add(world, { type: "compound", parts: [{ shape: hull }, { shape: hull, position: [0.3, 0, 0] }] });
  world.step();
  const parts = new Parts(world.save());
  const [toSecond, toMinusInfinity] = [2, -8_388_608].map((word) =>
    WORD_CHANGES.findIndex((change) => change(9, 9) === word),
  );
  const outcomes = new Set();
  parts.arrays.forEach(({ length }, i) => {
    // The contact has a cache for each part, and there are as many bodies.
    if (length !== 1 && length !== 2) return;
    for (const change of [toSecond, toMinusInfinity]) outcomes.add(tryBytes(parts.withWord(i, length - 1, change)));
  });
  expect(outcomes).toEqual(new Set(["refused", "loaded"]));
});
