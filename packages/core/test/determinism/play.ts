// Plays the scenes, the same way in Node and in any browser.
import { World } from "../../src/index.js";
import { binary as checked } from "../../src/kernel/generated/checked.js";
import { binary as release } from "../../src/kernel/generated/release.js";
import { useBinary } from "../../src/kernel/module.js";
import { logEvents } from "../support/describe.js";
import { SCENES, STEPS, type Scene } from "./scenes.js";

const BINARIES = { release, checked };

export interface Setup {
  build: keyof typeof BINARIES;
  threads: number;
}

export const SETUPS: Setup[] = [1, 2, 4].flatMap((threads) => [
  { build: "release", threads },
  { build: "checked", threads },
]);

/** FNV-1a. */
function digest(text: string) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

async function play(scene: Scene, { build, threads }: Setup) {
  useBinary(BINARIES[build]);
  const world = new World({ threads });
  try {
    const started = await world.threadsReady;
    if (started !== threads) throw new Error(`Asked for ${threads} threads, but got ${started}`);
    const log = logEvents(world);
    const beforeStep = scene(world);
    for (let step = 0; step < STEPS; step++) {
      beforeStep?.(step);
      world.step();
    }
    return `state ${world.hash()}, ${log.length} events ${digest(log.join())}`;
  } finally {
    world.dispose();
  }
}

export async function playScenes(setup: Setup) {
  const hashes: Record<string, string> = {};
  for (const [name, scene] of Object.entries(SCENES)) hashes[name] = await play(scene, setup);
  return hashes;
}
