import { expect, test } from "vitest";
import { PairFlag } from "../../src/index.js";
import { DT, G, add, addFloor, box, makeWorld, record, run } from "../support/scenes.js";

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
