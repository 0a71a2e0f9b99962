import assert from "node:assert/strict";
import { World } from "../../src/index.js";
import { binary as checked } from "../../src/kernel/generated/checked.js";
import { binary as release } from "../../src/kernel/generated/release.js";
import { useBinary } from "../../src/kernel/module.js";
import { engineOf } from "../../src/world/world.js";
import { Player } from "./player.js";
import type { Program } from "./programs.js";

/**
 * Plays a program on the release kernel, and on the checked one with its reads and detours as well. The two must agree
 * on every result, event and hash. Returns the number of operations.
 */
export function playTwins({ wild, lengthScale, commands }: Program): number {
  const [plain, curious] = [release, checked].map((binary) => {
    useBinary(binary);
    const player = new Player(new World({ lengthScale }), binary === checked);
    if (!wild) player.forbidFaults();
    return player;
  });
  try {
    for (const command of commands) {
      curious.play(command);
      plain.play(command);
      assert.deepEqual(curious.log, plain.log);
      assert.equal(curious.world.hash(), plain.world.hash(), "the twins' hashes differ");
    }
    return curious.operations;
  } finally {
    retire(curious.world, 0xff);
    retire(plain.world, 0);
  }
}

/** The next twins inherit these memories. With different rubbish in each, reading any of it sets them apart. */
function retire(world: World, rubbish: number): void {
  world.dispose();
  engineOf(world).heap.u8.fill(rubbish);
}
