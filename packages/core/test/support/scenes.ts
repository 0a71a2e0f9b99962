// Small things that most tests need.
import { onTestFinished } from "vitest";
import { World, type WorldOptions } from "../../src/index.js";
import type { KernelBinary } from "../../src/kernel/generated/bindings.js";
import { binary as checked } from "../../src/kernel/generated/checked.js";
import { binary as release } from "../../src/kernel/generated/release.js";
import { useBinary } from "../../src/kernel/module.js";

export * from "./parts.js";

/** A world that is disposed when the test ends. */
export function makeWorld(options: WorldOptions = {}, binary: KernelBinary = checked) {
  useBinary(binary);
  const world = new World(options);
  useBinary(checked);
  onTestFinished(() => world.dispose());
  return world;
}

/** The same on the release kernel, for long runs and for comparing the builds. */
export function makeReleaseWorld(options: WorldOptions = {}) {
  return makeWorld(options, release);
}
