// npm run test:limits [-- NAME]: tries the sizes that the manual promises, each in a process with capped memory and time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { World, gridMesh } from "../../src/index.js";
import { G, add, addFloor, ball, box, run, size } from "../support/parts.js";

const HEAP_MB = 1024;
const SECONDS = 300;

const spot = (i: number, y: number) => [(i % 500) * 1.5, y, Math.floor(i / 500) * 1.5] as const;

/** Calls `create` until it is refused, and returns how often it was not. The world must then still step. */
function fill(world: World, code: string, create: (i: number) => unknown) {
  let count = 0;
  assert.throws(
    () => {
      for (; ; count++) create(count);
    },
    { name: "SinewError", code },
  );
  world.step();
  return count;
}

/** Each may return something to report. */
const TRIALS: Record<string, (world: World) => string | void> = {
  "100,000 bodies"(world) {
    add(world, { type: "plane" }, { type: "static" });
    const bodies = Array.from({ length: 100_000 }, (_, i) => add(world, box(), { position: spot(i, 0.5) }).body);
    run(world, 0.1);
    assert.equal(world.getStats().contacts, 100_000);
    assert(bodies.every((body) => Math.abs(body.getPosition().y - 0.5) < 0.005));
  },
  "100,000 joints"(world) {
    let bodyA = null;
    const joints = Array.from({ length: 100_000 }, (_, i) => {
      const position = spot(Math.floor(i / 4), -(i % 4));
      const bodyB = world.createBody({ position });
      const joint = world.createSphericalJoint({ bodyA: i % 4 ? bodyA : null, bodyB });
      bodyA = bodyB;
      return joint;
    });
    run(world, 0.1);
    assert(joints.every((joint) => size(joint.getOffset()) < 0.005));
  },
  "a million triangles"(world) {
    const heights = new Float32Array(709 * 709).map((_, i) => 0.01 * (i % 3));
    add(world, { type: "heightfield", rows: 709, columns: 709, heights, size: [700, 1, 700] }, { type: "static" });
    const { body } = add(world, ball(), { position: [0, 1, 0] });
    run(world, 1);
    assert(Math.abs(body.getPosition().y - 0.51) < 0.02);
  },
  "262,144 particles"(world) {
    const cloth = world.createCloth({
      ...gridMesh({ width: 50, height: 50, columns: 512, rows: 512 }),
      drag: 0,
      damping: 0,
    });
    run(world, 0.05);
    const positions = new Float32Array(3 * cloth.particleCount);
    cloth.readPositions(positions);
    assert(Math.abs(25 - positions[1] - (G * 0.05 ** 2) / 2) < 0.005);
  },
  "a thousand bodies at one point"(world) {
    addFloor(world);
    const bodies = Array.from(
      { length: 1000 },
      (_, i) => add(world, i % 2 ? ball() : box(), { position: [0, 2, 0] }).body,
    );
    let most = 0;
    for (let i = 0; i < 120; i++) {
      world.step();
      most = Math.max(most, world.getStats().contacts);
    }
    // All pairs would be 499,500. They burst apart, but nowhere near the top speed of 1,000 m/s.
    assert(most < 150_000, `${most} contacts`);
    assert(bodies.every((body) => body.getEnabled() && size(body.getLinearVelocity()) < 100));
    return `at most ${most} contacts`;
  },
  "cloths until refused"(world) {
    const mesh = gridMesh({ width: 1, height: 1, columns: 2, rows: 2 });
    assert.equal(
      fill(world, "limit", (i) => world.createCloth({ ...mesh, position: spot(i, 0) })),
      10_000,
    );
  },
  "bodies until the memory is full"(world) {
    return `${fill(world, "out-of-memory", (i) => add(world, box(), { position: spot(i, 0) }))} bodies`;
  },
};

const [name] = process.argv.slice(2);
if (name !== undefined) {
  assert(Object.hasOwn(TRIALS, name), `The trials are: ${Object.keys(TRIALS).join("; ")}`);
  const world = new World();
  const note = TRIALS[name](world);
  const megabytes = Math.round(world.getStats().memoryBytes / 2 ** 20);
  const seconds = (process.cpuUsage().user / 1e6).toFixed(1);
  console.log(`${name}: ${note ?? "passed"}, ${megabytes} MB, ${seconds} s of processor time`);
} else {
  for (const trial of Object.keys(TRIALS)) {
    const args = [...process.execArgv, `--max-old-space-size=${HEAP_MB}`, process.argv[1], trial];
    if (spawnSync(process.execPath, args, { stdio: "inherit", timeout: 1000 * SECONDS }).status === 0) continue;
    console.error(`${trial}: FAILED`);
    process.exitCode = 1;
  }
}
