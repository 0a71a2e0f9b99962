// What is at rest stays at rest, whatever the sequence of steps.
import { expect, test } from "vitest";
import { addChain, vector } from "../joints/rigs.js";
import { DT, add, addFloor, box, makeReleaseWorld, range, run, seededRandom } from "../support/scenes.js";

/** Each gives the steps of one frame. */
const LOOPS: Record<string, (random: () => number, frame: number) => number[]> = {
  "a fixed step and the remainder": (random) => [DT, random() * 0.0005],
  "one step of 10 µs in each second": (_, frame) => [frame % 60 ? DT : 1e-5],
  "frames of 4 to 33 ms": (random) => [0.004 + 0.029 * random()],
  "steps that alternate between 1 and 25 ms": () => [0.001, 0.025],
  pauses: (random) => [random() < 0.3 ? 0 : DT],
};

test.for(Object.keys(LOOPS))("a stack and a hanging chain keep still under %s", (loop) => {
  const world = makeReleaseWorld();
  const floor = addFloor(world).body;
  floor.setPosition([0, -3.5, 0]);
  const stack = range(5).map((i) => add(world, box(), { position: [9, i - 2.5, 0], canSleep: false }).body);
  const { links } = addChain(world, 8, 20);
  for (const link of links) link.setLinearDamping(3);
  run(world, 12);
  for (const link of links) link.setLinearDamping(0);

  const bodies = [...stack, ...links];
  const start = bodies.map((body) => vector(body.getPosition()));
  const random = seededRandom(1);
  let farthest = 0;
  for (const frame of range(1200)) {
    for (const dt of LOOPS[loop](random, frame)) world.step(dt);
    farthest = Math.max(farthest, ...bodies.map((body, i) => start[i].distanceTo(body.getPosition())));
  }
  // Soft contacts settle at a depth that follows the step, as its square. At 60 Hz the stack is 6 mm short.
  expect(farthest).toBeLessThan(0.006 * 2 ** 2);
});

test.for([0.1, 0.3, 1])("a stack of twenty stands through steps of %d s, and of any length up to that", (dt) => {
  const world = makeReleaseWorld();
  addFloor(world);
  const random = seededRandom(2);
  const stack = range(20).map(
    (i) => add(world, box(), { position: [0.04 * random(), i + 0.5, 0.04 * random()], canSleep: false }).body,
  );
  const start = vector(stack[19].getPosition());
  for (const i of range(40)) {
    world.step(i < 20 ? dt : dt * random() ** 4);
    // The solver's tolerance.
    expect(start.distanceTo(stack[19].getPosition())).toBeLessThan(0.006);
  }
});

test("a long step falls as far as the short ones that it stands for", () => {
  const [long, short] = [1, 15].map((steps) => {
    const world = makeReleaseWorld();
    const { body } = add(world, box());
    for (const _ of range(steps)) world.step(1 / steps);
    return body.getPosition().y;
  });
  expect(long).toBeCloseTo(short, 4);
});
