import { getHeapStatistics } from "node:v8";
import { expect, test } from "vitest";
import { gridMesh } from "../../src/index.js";
import { heapBytes } from "../support/heap.js";
import { addHeap, makeReleaseWorld } from "../support/scenes.js";
import { testLeaks } from "./leaks.js";

testLeaks(heapBytes);

/** The least that the heap grows for each call, over many rounds. Rounds with a collection in them are left out. */
function bytesPerCall(call: () => void) {
  const CALLS = 500;
  const growths = Array.from({ length: 12 }, () => {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < CALLS; i++) call();
    return getHeapStatistics().used_heap_size - before;
  });
  return Math.min(...growths.filter((growth) => growth >= 0)) / CALLS;
}

test("a step without events allocates nothing", () => {
  const world = makeReleaseWorld();
  const bodies = addHeap(world, 4).map(({ body }) => body);
  for (const body of bodies) body.setCanSleep(false);
  world.createHingeJoint({ bodyA: bodies[0], bodyB: bodies[1] });
  world.createCloth({ ...gridMesh({ width: 1, height: 1, columns: 3, rows: 3 }), position: [9, 3, 0], pins: [0] });
  world.createCharacter({ position: [-9, 1, 0] });
  world.on("jointBreak", () => {});
  // The smallest object is 12 bytes. Measuring costs a few hundred for each round.
  expect(bytesPerCall(() => world.step())).toBeLessThan(4);

  const kept: object[] = [];
  world.on("advance", (event) => (kept[0] = event));
  expect(bytesPerCall(() => world.step())).toBeGreaterThan(12);
});
