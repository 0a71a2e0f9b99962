// Blows pass through bodies that touch, and elastic ones keep their energy.
import { expect, test } from "vitest";
import { energy, kineticEnergy, momentum, peaks } from "../joints/rigs.js";
import { G, add, addFloor, ball, makeReleaseWorld, makeWorld, range, run, size } from "../support/scenes.js";

const ELASTIC = { restitution: 1, friction: 0 };

test.for([
  [0, 1],
  [0.001, 1],
  [0.01, 1],
  [0, 2],
])("in a cradle with gaps of %d m, %d balls in send as many out", ([gap, lifted]) => {
  const world = makeWorld();
  const balls = range(5).map((i) => {
    const [x, angle] = [i * (0.2 + gap), i < lifted ? Math.PI / 4 : 0];
    const { body } = add(
      world,
      ball(0.1),
      { position: [x - Math.sin(angle), 1 - Math.cos(angle), 0], mass: 1 },
      ELASTIC,
    );
    world.createHingeJoint({ bodyB: body, anchor: [x, 1, 0], axis: [0, 0, 1] });
    return body;
  });
  const [drop, start] = [1 - Math.SQRT1_2, energy(balls)];
  run(world, 0.6);
  const heights = Object.fromEntries(balls.map((body, i) => [i, () => body.getPosition().y / drop]));
  const most = peaks(world, 0.7, { ...heights, energy: () => energy(balls) }) as Record<string, number>;
  // The balls turn with their hinges, so a blow is not quite head on.
  for (const i of range(5)) expect(most[i]).toBeCloseTo(i < 5 - lifted ? 0 : 1, 0.7);
  expect(most.energy / start).toBeLessThan(1.01);
});

test.for([0.003, 0.01])("a fast blow passes along a row of small balls that are %d m apart", (gap) => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const row = range(5).map((i) => add(world, ball(0.028), { position: [i * (0.056 + gap), 0, 0] }, ELASTIC).body);
  add(world, ball(0.028), { position: [-0.27, 0, 0], linearVelocity: [15, 0, 0] }, ELASTIC);
  run(world, 0.5);
  expect(row.map((body) => Math.round(body.getLinearVelocity().x) + 0)).toEqual([0, 0, 0, 0, 15]);
});

test.for([0, 0.0005])("a break at pool, with gaps of %d m, keeps energy and momentum and opens the rack", (gap) => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const [radius, pitch] = [0.0286, 0.0572 + gap];
  // A slow ball that fell asleep would take its momentum with it.
  const place = (x: number, z: number) =>
    add(world, ball(radius), { position: [x, 0, z], mass: 0.17, canSleep: false }, ELASTIC).body;
  const rack = range(5).flatMap((row) =>
    range(row + 1).map((k) => place(row * pitch * 0.86603, (k - row / 2) * pitch)),
  );
  const cue = place(-0.6, 0.002);
  cue.setLinearVelocity([8, 0, 0]);
  const all = [cue, ...rack];
  const start = kineticEnergy(all);
  run(world, 0.5);
  expect(kineticEnergy(all) / start).toBeGreaterThan(0.9);
  expect(kineticEnergy(all) / start).toBeLessThan(1.01);
  expect(momentum(all).linear.x).toBeCloseTo(0.17 * 8, 3);
  // The blow runs down the rack's two sides, to its far corners.
  for (const corner of [rack[10], rack[14]]) expect(size(corner.getLinearVelocity())).toBeGreaterThan(1.5);
});

test.for([
  [0.5, 2],
  [0.02, 0.5],
  [0.2, 10],
  [0.03, 12],
])("an elastic ball of radius %d m keeps a height of %d m over ten bounces", ([radius, height]) => {
  const world = makeReleaseWorld();
  addFloor(world, ELASTIC);
  const { body } = add(world, ball(radius), { position: [0, radius + height, 0] }, ELASTIC);
  const period = 2 * Math.sqrt((2 * height) / G);
  run(world, 9.5 * period);
  expect(Math.abs(peaks(world, period, { y: () => body.getPosition().y - radius }).y / height - 1)).toBeLessThan(0.02);
});
