import { expect, test } from "vitest";
import { addHeap, makeReleaseWorld, run } from "../support/scenes.js";

test("workers start in a page with no set-up, and give the same bits", async () => {
  const [alone, shared] = [makeReleaseWorld(), makeReleaseWorld({ threads: 2 })];
  expect(await shared.threadsReady).toBe(2);
  for (const world of [alone, shared]) {
    addHeap(world, 400);
    run(world, 1);
    world.simulate();
    await new Promise((resume) => setTimeout(resume, 20));
    world.fetchResults();
  }
  expect(shared.hash()).toBe(alone.hash());
});
