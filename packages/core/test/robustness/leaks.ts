// The tests for leaks, which run in Node and in a page.
import { expect, test } from "vitest";
import { PairFlag, type RigidBody, type Shape, World, gridMesh } from "../../src/index.js";
import { binary as release } from "../../src/kernel/generated/release.js";
import { useBinary } from "../../src/kernel/module.js";
import { add, addFloor, ball, box, makeReleaseWorld, seededRandom } from "../support/scenes.js";

/** Compiled code and inline caches go on growing a little. A leak of 8 bytes a step, or 1 kB a world, is more. */
const SLACK = 600_000;
const PATCH = gridMesh({ width: 1, height: 1, columns: 3, rows: 3 });

/** Returns a function that replaces the oldest of a few bodies, with all that hangs on it, and steps. */
function churn(world: World) {
  const random = seededRandom(1);
  const hull = (): Shape => ({ type: "hull", points: [0, 0, 0, 0.5 + random(), 0, 0, 0, 1, 0, 0, 0, 1] });
  const bodies: RigidBody[] = [];
  const tally = { steps: 0, events: 0 };
  let [cloth, checkpoint] = [world.createCloth(PATCH), world.checkpoint()];
  addFloor(world, { report: PairFlag.TouchFound | PairFlag.TouchLost | PairFlag.ContactPoints });
  world.setFilterShader(() => PairFlag.Default | PairFlag.Notify);
  world.setFilterCallback({ pairFound: (_, flags) => flags });
  world.on("contact", () => tally.events++);
  return (steps: number) => {
    for (const end = tally.steps + steps; tally.steps < end; tally.steps++) {
      const i = tally.steps;
      if (bodies.length === 3) bodies.shift()?.destroy();
      const { body } = add(world, i % 50 ? [ball(), box()][i % 2] : hull(), { position: [1.5 * (i % 3), 0.45, 0] });
      if (i % 4 === 1) world.createHingeJoint({ bodyA: bodies[0], bodyB: body });
      bodies.push(body);
      if (i % 100 === 0) {
        cloth.destroy();
        cloth = world.createCloth({ ...PATCH, position: [0, 3, 0], attachments: [{ particle: 0, body }] });
        checkpoint = world.checkpoint();
        world.restore(checkpoint);
        world.on("sleep", () => {})();
      }
      world.step();
    }
    return tally;
  };
}

/** `heapBytes` collects garbage and then measures the JavaScript heap, array buffers included. */
export function testLeaks(heapBytes: () => Promise<number>) {
  test("the measure notices what is kept", async () => {
    const heap = await heapBytes();
    const kept = Array.from({ length: 100_000 }, (_, i) => ({ i }));
    expect((await heapBytes()) - heap).toBeGreaterThan(12 * kept.length);
  });

  test("memory is flat over 100,000 steps of churn", { timeout: 600_000 }, async () => {
    const world = makeReleaseWorld();
    const play = churn(world);
    play(20_000);
    const [heap, { memoryBytes }] = [await heapBytes(), world.getStats()];
    expect(play(80_000).events).toBeGreaterThan(100_000);
    expect((await heapBytes()) - heap).toBeLessThan(SLACK);
    expect(world.getStats().memoryBytes).toBe(memoryBytes);
  });

  test("memory is flat over 1,000 worlds, which share a few WebAssembly memories", async () => {
    const { Memory } = WebAssembly;
    let memories = 0;
    WebAssembly.Memory = new Proxy(Memory, { construct: (_, [limits]) => (memories++, new Memory(limits)) });
    useBinary(release);
    const cycle = (count: number) => {
      for (let i = 0; i < count; i++) {
        const world = new World();
        churn(world)(3);
        world.dispose();
      }
    };
    try {
      cycle(300);
      const heap = await heapBytes();
      cycle(700);
      expect((await heapBytes()) - heap).toBeLessThan(SLACK);
      expect(memories).toBeLessThanOrEqual(1);
    } finally {
      WebAssembly.Memory = Memory;
    }
  });
}
