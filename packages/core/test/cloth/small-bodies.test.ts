// Bodies that are smaller than a cell, and heavy ones that rest on a few particles.
import { describe, expect, test } from "vitest";
import { type Shape, gridMesh } from "../../src/index.js";
import { DT, G, add, addFloor, ball, box, capsule, makeReleaseWorld, run, size } from "../support/scenes.js";
import { IDEAL, LEVEL, addSheet, centroid, cornersOf, distance, range, worldPoints } from "./support.js";

const rimOf = (side: number) =>
  range(side * side).filter((i) => i % side === 0 || i % side === side - 1 || i < side || i >= side * (side - 1));

describe.each<[string, Shape, number]>([
  ["a pellet of 5 mm", ball(0.0025), 0.0005],
  ["a ball of 4 cm", ball(0.02), 0.05],
  ["a die", box(0.012), 0.005],
  ["an arrow", capsule(0.004, 0.6), 0.03],
])("%s, on cells of 8 cm,", (_, shape, mass) => {
  function shoot(speed: number, shot: number, tearStrain: number) {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const cloth = addSheet(world, 16, { pins: cornersOf(16), tearStrain }, 1.2);
    const position = [0.093 * shot - 0.11, 0.027 * shot + 0.05, -1] as const;
    const { body } = add(world, shape, { mass, position, rotation: LEVEL, linearVelocity: [0, 0, speed] });
    run(world, 0.15);
    return { cloth, body };
  }

  test.each([30, 400])("is stopped at %d m/s, and gains no energy", (speed) => {
    for (const shot of range(3)) {
      const { body } = shoot(speed, shot, Infinity);
      // The tethers' 2% of slack lets the sheet give by 0.17 m.
      expect(body.getPosition().z).toBeLessThan(0.25);
      expect(size(body.getLinearVelocity())).toBeLessThan(speed);
    }
  });

  test("leaves a hole at 400 m/s, if the cloth can tear", () => {
    expect(shoot(400, 1, 0.3).cloth.particleCount).toBeGreaterThan(256);
  });
});

describe("on cells of 8 cm", () => {
  test.each<[string, Shape]>([
    ["pads of 1 cm", box(0.01, 0.01, 0.024)],
    ["fingertips of 2.4 cm", ball(0.012)],
  ])("%s hold 70 per cent of 2μN, and drop 140", (_, shape) => {
    const fall = (share: number) => {
      const world = makeReleaseWorld();
      const force = 2;
      const cloth = addSheet(world, 6, { density: (share * force) / G / 0.16, stretchStiffness: 0.85 }, 0.4);
      const locks = { enabledRotations: [false, false, false], enabledTranslations: [false, false, true] } as const;
      const pads = [-1, 1].map(
        (side) =>
          add(world, shape, { position: [0.005, 0.09, 0.027 * side], mass: 1, ...locks }, { friction: 0.5 }).body,
      );
      for (let step = 0; step < 150; step++) {
        // The weight comes on gently, once the pads have closed.
        cloth.setExternalAcceleration([0, G * Math.min(Math.max(2 - step / 30, 0), 1), 0]);
        pads.forEach((pad, i) => pad.applyForce([0, 0, i ? -force : force]));
        world.step();
      }
      return -centroid(worldPoints(cloth))[1];
    };
    // The sheet droops round the pads.
    expect(fall(0.7)).toBeLessThan(0.08);
    expect(fall(1.4)).toBeGreaterThan(1);
  });

  test.each([0, 0.5])("a crate of 3 cm gains speed at μg on a rug that is snatched away, with μ = %d", (friction) => {
    const world = makeReleaseWorld();
    addFloor(world, { friction: 0.5 });
    const pins = range(13).map((row) => 13 * row + 12);
    const cloth = addSheet(world, 13, { rotation: LEVEL, position: [0, 0.01, 0], friction, pins });
    const { body } = add(world, box(0.03), { mass: 0.05, position: [0.12, 0.045, 0.04] }, { friction: 0.5 });
    run(world, 0.5);
    const speeds = range(15).map((step) => {
      cloth.setPosition([2 * (step + 1) * DT, 0.01, 0]);
      world.step();
      return body.getLinearVelocity().x;
    });
    // The first steps take up the rug's slack.
    expect((speeds[14] - speeds[4]) / (10 * DT * G)).toBeCloseTo(friction, 1);
  });
});

test.each([1, 14, 70])("a trampoline with cells of 10 cm bears a ball of %d kg on its tethers", (mass) => {
  const world = makeReleaseWorld();
  const cloth = addSheet(world, 21, { rotation: LEVEL, pins: rimOf(21) }, 2);
  add(world, ball(0.17), { mass, position: [0.1, 0.8, 0.05] });
  run(world, 2);
  const points = worldPoints(cloth);
  const threads = points.flatMap((p, i) => [i % 21 ? distance(p, points[i - 1]) : 0, distance(p, points[i - 21] ?? p)]);
  // The tethers allow 2% on average. The fabric alone would give by 90% under 14 kg.
  expect(Math.max(...threads) / 0.1).toBeLessThan(1.1);
});

test.each([
  ["rail", range(25)],
  ["few rings", [0, 6, 12, 18, 24]],
])("a curtain on a %s takes little more from a heavy ball than it could carry off", (_, pins) => {
  const world = makeReleaseWorld();
  addSheet(world, 25, { ...IDEAL, pins }, 2);
  const flight = { mass: 30, gravityScale: 0, position: [0.1, -0.3, -0.6], linearVelocity: [0, 0, 8] } as const;
  const { body } = add(world, ball(0.2), flight);
  run(world, 0.8);
  // Its 0.8 kg could leave at twice the ball's speed, which takes 0.43 m/s. Friction takes up to as much again.
  expect(8 - body.getLinearVelocity().z).toBeLessThan(0.85);
});

test("pads that slam shut on a heavy cloth do not squeeze it out", () => {
  const world = makeReleaseWorld({ gravity: [0, 0, 0] });
  const mesh = gridMesh({ width: 0.3, height: 0.7, columns: 5, rows: 10 });
  const cloth = world.createCloth({ ...mesh, density: 6.07, stretchStiffness: 0.85 });
  const locks = { enabledRotations: [false, false, false], enabledTranslations: [false, false, true] } as const;
  const pads = [-1, 1].map(
    (side) => add(world, box(0.2, 0.2, 0.04), { position: [0.033, 0.21, 0.035 * side], mass: 1, ...locks }).body,
  );
  for (let step = 0; step < 20; step++) {
    pads.forEach((pad, i) => pad.applyForce([0, 0, i ? -25 : 25]));
    world.step();
  }
  // Nothing pushes it along its plane. A rim that took it for an overlap would throw it by half a metre.
  expect(Math.hypot(...centroid(worldPoints(cloth)).slice(0, 2))).toBeLessThan(0.02);
});
