import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { PairFlag, World, gridMesh } from "../../src/index.js";
import { engineOf } from "../../src/world/world.js";
import { add, addFloor, ball, box, capsule, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";

/** Enough of everything for each stage to be shared. Each step's memory use grows, so that workers grow it too. */
function fill(world: World) {
  addFloor(world);
  const shapes = [ball(0.45), box(0.7), capsule(0.28, 0.5)];
  const bodies = Array.from({ length: 900 }, (_, i) => {
    const position = [(i % 15) + 0.1 * (i % 7), 0.6 + Math.floor(i / 225), Math.floor(i / 15) % 15] as const;
    const material = { restitution: i % 4 ? 0 : 0.3, report: i % 50 ? 0 : PairFlag.TouchFound | PairFlag.TouchLost };
    return add(world, shapes[i % 3], { position, rotation: [i, 2 * i, 0] }, material).body;
  });
  for (let i = 0; i < 450; i += 2) world.createSphericalJoint({ bodyA: bodies[i], bodyB: bodies[i + 225] });
  for (const x of [3, 8]) {
    const mesh = gridMesh({ width: 2, height: 2, columns: 12, rows: 12 });
    world.createCloth({ ...mesh, position: [x, 6, 20], pins: [0, 11], wind: [0, 0, 4] });
  }
  return record(world, "contact");
}

function play(world: World, advance: () => void) {
  const events = fill(world);
  for (let i = 0; i < 50; i++) advance();
  return {
    hash: world.hash(),
    events: events.map(({ phase, bodyA, bodyB, impulse }) => [phase, bodyA.index, bodyB.index, impulse]),
  };
}

test("any number of threads gives the same bits and the same events, whoever leads", async () => {
  const alone = makeReleaseWorld();
  const expected = play(alone, () => alone.step());
  expect(expected.events.length).toBeGreaterThan(10);

  for (const [threads, make] of [
    [2, makeWorld],
    [2, makeReleaseWorld],
    [4, makeReleaseWorld],
  ] as const) {
    const world = make({ threads });
    expect(await world.threadsReady).toBe(threads);
    let step = 0;
    const advance = () => (step++ % 2 ? world.step() : (world.simulate(), world.fetchResults()));
    expect(play(world, advance)).toEqual(expected);
    world.dispose();
  }
});

test("a world steps before its workers have started", async () => {
  const [alone, shared] = [makeReleaseWorld(), makeReleaseWorld({ threads: 3 })];
  expect(play(shared, () => shared.step())).toEqual(play(alone, () => alone.step()));
  expect(await shared.threadsReady).toBe(3);
});

test("a worker finishes the solve while the caller does something else", async () => {
  const world = makeWorld({ threads: 2 });
  const body = world.createBody();
  await world.threadsReady;
  const { exports } = engineOf(world);
  const before = exports.hashWorld();
  world.simulate();
  await vi.waitUntil(() => exports.hashWorld() !== before, { timeout: 60_000 });
  world.fetchResults();
  expect(body.getPosition().y).toBeLessThan(0);
});

test("a worker that fails gives a clear error, and not a hang", async () => {
  const complaint = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => complaint.mockRestore());
  const world = makeWorld({ threads: 2 });
  const body = world.createBody();
  await world.threadsReady;
  run(world, 0.1);
  // Breaks a cross-reference, which the audit at the end of the worker's solve then trips over.
  engineOf(world).bodies.at(body.index).view.awakeIndex = -1;
  world.simulate();
  await vi.waitUntil(() => complaint.mock.calls.length, { timeout: 60_000 });
  expect(() => world.fetchResults()).toThrow("World: a worker failed in the middle of a step");
  expect(body.alive).toBe(false);
});

test("disposing settles threadsReady, even before the workers start or in the middle of a step", async () => {
  const early = makeWorld({ threads: 2 });
  early.dispose();
  expect(await early.threadsReady).toBe(1);

  const busy = makeWorld({ threads: 2 });
  fill(busy);
  await busy.threadsReady;
  busy.simulate();
  await sleep(1);
  busy.dispose();
  expect(() => busy.fetchResults()).toThrow("disposed");
});

test("workers do not keep Node alive", () => {
  const index = fileURLToPath(new URL("../../src/index.ts", import.meta.url));
  const script = `const { World } = await import(${JSON.stringify(index)});
    console.log(await new World({ threads: 2 }).threadsReady);`;
  const flags = ["--import", "tsx", "--input-type=module", "--eval", script];
  expect(execFileSync(process.execPath, flags, { encoding: "utf8", timeout: 100_000 })).toContain("2");
});

test("without cross-origin isolation it runs on one thread, and names the headers once", async () => {
  const warning = vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.stubGlobal("crossOriginIsolated", false);
  onTestFinished(() => void (warning.mockRestore(), vi.unstubAllGlobals()));
  expect(await Promise.all([2, 4].map((threads) => makeWorld({ threads }).threadsReady))).toEqual([1, 1]);
  expect(warning.mock.calls).toEqual([
    [expect.stringMatching(/Cross-Origin-Opener-Policy.*Cross-Origin-Embedder-Policy/)],
  ]);
});
