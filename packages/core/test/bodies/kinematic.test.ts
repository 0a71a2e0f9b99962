import { expect, test } from "vitest";
import { DT, add, ball, box, cylinder, makeWorld, run, size } from "../support/scenes.js";

/** A kinematic body that has just been moved and turned by a target. */
function arrive() {
  const world = makeWorld();
  const { body } = add(world, box(), { type: "kinematic" });
  body.setKinematicTarget({ position: [DT, 0, 0], rotation: [0, DT, 0] });
  world.step();
  return { world, body };
}

test.each([0, 2])("a linear velocity of %d m/s after a target keeps none of the target's spin", (speed) => {
  const { world, body } = arrive();
  const rotation = body.getRotation();
  body.setLinearVelocity([0, 0, speed]);
  run(world, 1);
  expect(size(body.getAngularVelocity())).toBe(0);
  // To within the rounding of 60 steps in single precision, here and below.
  expect(body.getRotation().y).toBeCloseTo(rotation.y, 4);
  expect(body.getPosition().z).toBeCloseTo(speed, 4);
});

test("an angular velocity that replaces a target keeps none of the last target's speed", () => {
  const { world, body } = arrive();
  body.setKinematicTarget({ position: [5, 0, 0] });
  body.setAngularVelocity([0, 0, 3]);
  run(world, 1);
  expect(body.getPosition().x).toBeCloseTo(DT, 4);
  expect(body.getAngularVelocity().z).toBeCloseTo(3, 4);
});

test("a body that is given the velocity that its target gave it coasts on", () => {
  const { world, body } = arrive();
  body.set({ linearVelocity: body.getLinearVelocity(), angularVelocity: [0, 0, 0] });
  run(world, 1);
  expect(body.getPosition().x).toBeCloseTo(1 + DT, 4);
});

test("a body that is made dynamic after a target keeps the target's spin", () => {
  const { body } = arrive();
  body.set({ type: "dynamic", linearVelocity: [0, 3, 0] });
  expect(body.getAngularVelocity().y).toBeCloseTo(1, 3);
});

test("a target can be read until the step that reaches it", () => {
  const { world, body } = arrive();
  expect(body.getKinematicTarget()).toBeUndefined();
  body.setKinematicTarget({ position: [1, 2, 3] });
  expect(body.getKinematicTarget()).toEqual({ position: { x: 1, y: 2, z: 3 }, rotation: body.getRotation() });
  world.step();
  expect(body.getKinematicTarget()).toBeUndefined();
});

// Contacts ignore a round body's spin about its own axis. Each of these only looks as if it might be such a body.
test.each([
  ["beside each other", { position: [0.4, 0, 0] }, { position: [-0.4, 0, 0] }],
  ["across each other", {}, { rotation: [0, 0, Math.PI / 2] }],
] as const)("two spinning cylinders that lie %s bat a ball away before they sink into it", (_, first, second) => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const body = world.createBody({ type: "kinematic", angularVelocity: [0, 4, 0] });
  for (const pose of [first, second]) body.createCollider({ shape: cylinder(0.15, 1.1), ...pose });
  const target = add(world, ball(0.1), { position: [0, 0, -0.45] }).body;
  // The ball starts a quarter turn from either arm, and an arm's side moves 3 cm in a step.
  for (let step = 0; step < 30; step++) {
    world.step();
    const overlaps = world.overlap({ shape: ball(0.095), position: target.getPosition() });
    expect(overlaps.filter((collider) => collider.body === body)).toEqual([]);
  }
  expect(size(target.getLinearVelocity())).toBeGreaterThan(1);
});
