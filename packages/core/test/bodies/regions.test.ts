import { expect, test } from "vitest";
import { PairFlag } from "../../src/index.js";
import { DT, G, add, addFloor, box, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";

test("a wall that spans several regions puts its whole weight on the floor, and stands", () => {
  const world = makeWorld();
  const floor = addFloor(world);
  // Bricks in running bond, so that every cut through the wall crosses contacts that carry load.
  const bricks = Array.from({ length: 1620 }, (_, i) => {
    const [row, along, leaf] = [i % 3, Math.floor(i / 3) % 135, Math.floor(i / 405)];
    const position = [1.1 * (along + row / 2) - 75, row + 0.5, 2 * leaf] as const;
    return {
      position,
      body: along + row < 135 ? add(world, box(), { position, mass: 2, canSleep: false }).body : null,
    };
  }).filter(({ body }) => body);
  run(world, 0.7);
  floor.collider.setReport(PairFlag.TouchFound);
  const events = record(world, "contact");
  world.step();

  const carried = events.reduce((sum, { impulse }) => sum + Math.abs(impulse.y), 0);
  expect(carried / (bricks.length * 2 * G * DT)).toBeCloseTo(1, 3);
  for (const { body, position } of bricks) {
    const { x, y, z } = body!.getPosition();
    // Three springs in series sag by about 2 mm.
    expect(Math.hypot(x - position[0], y - position[1], z - position[2])).toBeLessThan(0.005);
  }
});

test("regions give the same bits whether they are solved alone or in step with the rest", async () => {
  // One thread solves the free regions alone. Four would be left idle by that, and solve them with the tied ones.
  const hashes = [];
  for (const threads of [1, 2, 4]) {
    const world = makeReleaseWorld({ threads });
    await world.threadsReady;
    addFloor(world);
    // A moving platform under the first 60 stacks of 200, which is more than one region.
    const platform = world.createBody({ type: "kinematic", position: [-70.5, 0.1, 0], linearVelocity: [0, 0.1, 0.2] });
    platform.createCollider({ shape: { type: "box", size: [60, 0.2, 4] } });
    for (let stack = 0; stack < 200; stack++) {
      const boxes = Array.from({ length: 9 }, (_, level) => {
        const position = [stack - 100, 0.45 + level / 2, 0.01 * level] as const;
        return add(world, box(0.5), { position, canSleep: false }, { restitution: 0.2 }).body;
      });
      world.createSphericalJoint({ bodyA: boxes[7], bodyB: boxes[8], collide: true });
    }
    run(world, 0.6);
    // The platform's stacks rise with it, and the others stand.
    expect(world.raycast({ origin: [-90, 10, 0.1], direction: [0, -1, 0] })?.point.y).toBeCloseTo(4.5 + 0.2 + 0.06, 1);
    expect(world.raycast({ origin: [90, 10, 0.1], direction: [0, -1, 0] })?.point.y).toBeCloseTo(4.5, 1);
    hashes.push(world.hash());
  }
  expect(new Set(hashes).size).toBe(1);
});
