import { expect, test, vi } from "vitest";
import { Kernel } from "../../src/kernel/kernel.js";
import { engineOf } from "../../src/world/world.js";
import { DT, addHeap, makeReleaseWorld, makeWorld, run } from "../support/scenes.js";

test("the checked and release builds compute the same bits", () => {
  const worlds = [makeWorld(), makeReleaseWorld()];
  for (const world of worlds) addHeap(world, 45);
  const hashes = new Set<string>();
  for (let i = 0; i < 12; i++) {
    for (const world of worlds) run(world, 0.25);
    expect(worlds[1].hash()).toBe(worlds[0].hash());
    hashes.add(worlds[0].hash());
  }
  expect(hashes.size).toBe(12);
});

test("a second instance on a copy of the memory continues to the same hash", () => {
  const world = makeWorld();
  addHeap(world, 45);
  run(world, 0.7);
  const bytes = engineOf(world).heap.u8;
  const memory = new WebAssembly.Memory({ initial: bytes.length / 65536, maximum: 32768 });
  new Uint8Array(memory.buffer).set(bytes);
  const { exports } = new Kernel(1, memory);

  const before = exports.hashWorld();
  for (let i = 0; i < 90; i++) {
    world.step();
    exports.stepPairs(DT);
    exports.stepContacts();
    exports.stepMotion();
  }
  expect(exports.hashWorld()).not.toBe(before);
  expect(exports.hashWorld()).toBe(engineOf(world).exports.hashWorld());
});

test("a world in a reused memory is as new", () => {
  const hashes = [1, 2, 1].map((seed) => {
    const world = makeWorld();
    addHeap(world, 20, seed);
    run(world, 1);
    const hash = world.hash();
    world.dispose();
    return hash;
  });
  expect(hashes[2]).toBe(hashes[0]);
  expect(hashes[1]).not.toBe(hashes[0]);
});

test("timing the stages reads the clock only when asked to, and changes no result", () => {
  let ticks = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => ticks++);
  const [plain, timed] = [false, true].map((timeStages) => {
    const world = makeWorld({ timeStages });
    addHeap(world, 9);
    run(world, 0.5);
    return { hash: world.hash(), times: new Set(Object.values(world.getStats().stageMs)) };
  });
  clock.mockRestore();
  expect(plain.times).toEqual(new Set([0]));
  expect(timed).toEqual({ hash: plain.hash, times: new Set([1]) });
});
