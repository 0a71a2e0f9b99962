// Structures and machines that fail at errors which would do a heap or a ragdoll no harm.
import { expect, test } from "vitest";
import type { RigidBody } from "../../src/index.js";
import { peaks } from "../joints/rigs.js";
import { add, addFloor, ball, box, cylinder, makeReleaseWorld, range, run, seededRandom } from "../support/scenes.js";
import { farthestMove } from "./moves.js";
import { addRagdoll } from "./ragdoll.js";

test("a tower of 18 layers of three toy blocks stands", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  const blocks = range(54).map((i) => {
    const layer = Math.floor(i / 3);
    const [aside, y] = [0.0255 * ((i % 3) - 1), 0.015 * (layer + 0.5)];
    const [shape, position] =
      layer % 2 ? [box(0.075, 0.015, 0.025), { x: 0, y, z: aside }] : [box(0.025, 0.015, 0.075), { x: aside, y, z: 0 }];
    return add(world, shape, { position, canSleep: false }).body;
  });
  // The top layers are iterated, and each gives by under a millimetre.
  expect(farthestMove(world, blocks, 4)).toBeLessThan(0.005);
});

test.for([0.02, 0.065, 0.2])("a free wall of 20 courses of %d m stands", (size) => {
  const world = makeReleaseWorld();
  addFloor(world);
  const bricks = range(20).flatMap((course) => {
    let x = 0;
    return (course % 2 ? [1, 2, 2, 2, 1] : [2, 2, 2, 2]).map((length) => {
      const position = [
        (x + length / 2) * size,
        (course + 0.5) * size,
        0.005 * size * Math.sin(7 * course + x),
      ] as const;
      x += length;
      return add(world, box((length - 0.02) * size, size, size), { position, canSleep: false }).body;
    });
  });
  // It would topple once its top had moved by a brick's width.
  expect(farthestMove(world, bricks, 4) / size).toBeLessThan(0.25);
});

test("a welded crane stands as still when ragdolls fall far away", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  const parts: RigidBody[] = [add(world, box(5, 0.5, 5), { position: [0, 0.25, 0], mass: 200, canSleep: false }).body];
  for (const i of range(20)) {
    const [shape, x, y] = i < 16 ? [box(0.3, 1, 0.3), 0, i + 1] : [box(1, 0.2, 0.2), i - 15.35, 16.4];
    const bodyB = add(world, shape, { position: [x, y, 0], mass: 20 }).body;
    world.createFixedJoint({ bodyA: parts[i], bodyB, anchor: i < 16 ? [0, y - 0.5, 0] : [x - 0.5, y, 0] });
    parts.push(bodyB);
  }
  for (const i of range(4)) addRagdoll(world, [20, 0.5, 3 * i], seededRandom(i + 1));
  // Iteration would let the jib down by 60 cm in the first second.
  expect(farthestMove(world, parts, 3)).toBeLessThan(0.01);
});

test("a ram with no force limit stalls on a ball at a wall, however many ragdolls lie about", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  for (const i of range(10)) addRagdoll(world, [20, 0.2, 3 * i], seededRandom(i + 1));
  add(world, box(0.2, 2, 2), { type: "static", position: [2.9, 1, 0] });
  add(world, ball(0.15), { position: [2.65, 0.15, 0], mass: 1 });
  const bodyB = add(world, box(0.4, 0.2, 0.4), { position: [0, 0.15, 0], mass: 50 }).body;
  const joint = world.createSliderJoint({ bodyB, motor: { velocity: 2 } });
  // One step's travel is 33 mm.
  expect(peaks(world, 2, { travel: () => joint.getTravel() }).travel).toBeCloseTo(2.3, 1.7);
});

test("20 crates of 2 t that land together on a rising platform stay on their plates of 1 kg", () => {
  const world = makeReleaseWorld();
  const linearVelocity = [0, 1, 0] as const;
  const platform = add(world, box(50, 1, 4), { type: "kinematic", position: [0, -0.5, 0], linearVelocity }).body;
  const crates = range(20).map((i) => {
    for (const y of [0.05, 0.15]) add(world, box(1, 0.1, 1), { position: [2 * i - 20, y, 0], mass: 1, linearVelocity });
    return add(world, box(0.8), { position: [2 * i - 20, 1.6, 0], mass: 2000, linearVelocity }).body;
  });
  const depth = () => platform.getPosition().y + 1.1 - Math.min(...crates.map((crate) => crate.getPosition().y));
  // As for one crate on one plate.
  expect(peaks(world, 1.5, { depth }).depth).toBeLessThan(0.01);
});

test("a slab of 1 t coasts over hinged rollers of 1 kg, which do not brake it", () => {
  const world = makeReleaseWorld({ solverTolerance: 1e-5 });
  const free = { linearDamping: 0, angularDamping: 0 };
  for (const i of range(16)) {
    const position = [0.3 * i - 1.2, -0.05, 0] as const;
    const settings = {
      position,
      rotation: [Math.PI / 2, 0, 0],
      mass: 1,
      angularVelocity: [0, 0, -10],
      ...free,
    } as const;
    world.createHingeJoint({ bodyB: add(world, cylinder(0.05, 1), settings).body, anchor: position, axis: [0, 0, 1] });
  }
  const slab = add(world, box(2, 0.4, 0.8), {
    position: [0, 0.2, 0],
    mass: 1000,
    linearVelocity: [0.5, 0, 0],
    ...free,
  });
  run(world, 3);
  // They turn at its speed already, so they take nothing from it.
  expect(slab.body.getLinearVelocity().x / 0.5).toBeCloseTo(1, 1.5);
});
