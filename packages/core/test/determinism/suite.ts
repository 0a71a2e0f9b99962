import { expect, test } from "vitest";
import golden from "./golden.json" with { type: "json" };
import { SETUPS, playScenes } from "./play.js";

export function testGoldenHashes() {
  test.for(SETUPS)("the $build kernel, with threads: $threads, gives the golden hashes", async (setup) => {
    expect(await playScenes(setup), "if the physics was meant to change, run `npm run golden`").toEqual(golden);
  });
}
