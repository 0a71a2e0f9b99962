// Refusals at the limits. `npm run test:limits` tries the sizes that are promised.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { PairFlag, SinewError, type World, gridMesh } from "../../src/index.js";
import { engineOf } from "../../src/world/world.js";
import { G, add, addFloor, ball, box, makeWorld, run, seededRandom } from "../support/scenes.js";

const CAP_PAGES = 256;
const refusal = (code: string) => expect.objectContaining({ name: "SinewError", code });

// Every world here has a memory that cannot grow past 16 MB.
const { Memory } = WebAssembly;
beforeAll(() => {
  WebAssembly.Memory = new Proxy(Memory, { construct: (_, [limits]) => new Memory({ ...limits, maximum: CAP_PAGES }) });
});
afterAll(() => void (WebAssembly.Memory = Memory));

const random = seededRandom(1);
const spot = (i: number) => [(i % 100) * 1.5 - 75, 0.5, Math.floor(i / 100) * 1.5 - 75] as const;
const SHEET = gridMesh({ width: 1, height: 1, columns: 16, rows: 16 });

/** Each adds one more of something, and returns what takes it away again. */
const ADDITIONS: Record<string, (world: World, i: number) => { destroy(): void }> = {
  bodies: (world, i) => add(world, box(), { position: spot(i) }).body,
  joints: (world, i) => world.createD6Joint({ bodyB: engineOf(world).bodies.at(2), anchor: spot(i) }),
  "loaded chains": (world, i) => {
    const [x, y, z] = spot(i);
    const links = [1, 1, 1, 1000].map((mass, k) => world.createBody({ mass, position: [x, y + k, z] }));
    links.forEach((bodyB, k) => world.createHingeJoint({ bodyA: links[k - 1], bodyB, limit: { lower: 0, upper: 1 } }));
    return { destroy: () => links.forEach((link) => link.destroy()) };
  },
  cloths: (world, i) => world.createCloth({ ...SHEET, position: spot(i), pins: [0] }),
  characters: (world, i) => world.createCharacter({ position: spot(i) }),
  meshes: (world, i) => {
    const heights = Array.from({ length: 1600 }, random);
    const shape = { type: "heightfield", rows: 40, columns: 40, heights, size: [1, 1, 1] } as const;
    return engineOf(world)
      .bodies.at(0)
      .createCollider({ shape, position: spot(i) });
  },
};

test.for(Object.keys(ADDITIONS))("when %s fill the memory, the next is refused and the world runs on", (name) => {
  const world = makeWorld();
  addFloor(world);
  const { body: witness } = add(world, ball(), { position: [0, 500, 0] });
  world.createBody({ position: [0, 900, 0] });
  const made: { destroy(): void }[] = [];
  expect(() => {
    for (;;) made.push(ADDITIONS[name](world, made.length));
  }).toThrow(refusal("out-of-memory"));
  expect(made.length).toBeGreaterThan(10);

  const hash = world.hash();
  expect(() => world.createCloth(SHEET)).toThrow("out of memory for this call, which was refused");
  expect(world.hash()).toBe(hash);

  const checkpoint = world.checkpoint();
  let steps = 0;
  for (; steps < 3; steps++) {
    try {
      world.step();
    } catch (error) {
      expect(error).toMatchObject({ message: expect.stringContaining("this step went without them") });
    }
  }
  expect(witness.getLinearVelocity().y).toBeCloseTo((-G * steps) / 60, 4);
  world.restore(checkpoint);
  expect(world.hash()).toBe(hash);

  for (const handle of made) handle.destroy();
  ADDITIONS[name](world, 0);
  run(world, 0.1);
});

test("pairs that do not fit are left for later, and the step says so", () => {
  const world = makeWorld({ gravity: [0, 0, 0], filterShader: () => PairFlag.Default });
  // Long bars in a grid: each crosses 150 others, and none is in a crowd.
  const bars = Array.from({ length: 300 }, (_, i) =>
    i % 2
      ? add(world, box(900, 1, 1), { position: [0, 0, 2 * i - 300] })
      : add(world, box(1, 1, 900), { position: [2 * i - 300, 0.9, 0] }),
  );
  expect(() => world.step()).toThrow("out of memory for new pairs, so this step went without them");
  for (const { body } of bars.slice(20)) body.destroy();
  world.step();
  expect(world.getStats().contacts).toBe(100);
});

test("a checkpoint that cannot be allocated is refused", () => {
  const world = makeWorld();
  const failing = new Proxy(Uint8Array, { construct: (Real) => new Real(2 ** 53) });
  world.checkpoint();
  vi.stubGlobal("Uint8Array", failing);
  let thrown;
  try {
    world.checkpoint();
  } catch (error) {
    thrown = error;
  }
  vi.unstubAllGlobals();
  expect(thrown).toBeInstanceOf(SinewError);
  world.step();
});

test("input past a limit is refused by its length, before any of it is read", () => {
  const world = makeWorld();
  const body = world.createBody({ type: "static" });
  const holes = (length: number): number[] => Object.assign([], { length });
  for (const call of [
    () => body.createCollider({ shape: { type: "hull", points: holes(3 * 2 ** 20 + 3) } }),
    () => body.createCollider({ shape: { type: "mesh", positions: [0, 0, 0], indices: holes(3 * 2 ** 23 + 3) } }),
    () => world.createCloth({ positions: holes(3 * 262_145), indices: [0, 1, 2] }),
    () => gridMesh({ width: 1, height: 1, columns: 513, rows: 512 }),
  ]) {
    expect(call).toThrow(refusal("limit"));
  }
});
