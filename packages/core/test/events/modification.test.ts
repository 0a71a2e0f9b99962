import { expect, test } from "vitest";
import { type ModifiableContact, PairFlag } from "../../src/index.js";
import { DT, G, add, addFloor, ball, box, makeWorld, run } from "../support/scenes.js";

function modified(modifyContacts: (contact: ModifiableContact) => void) {
  const world = makeWorld({ modifyContacts });
  return { world, floor: addFloor(world, { report: PairFlag.ModifyContacts }).collider };
}

test.each([ball(), box()])("a conveyor belt drags a $type at μ·g, up to its own speed", (shape) => {
  const { world, floor } = modified((contact) => (contact.surfaceVelocity.x = contact.colliderB === floor ? 2 : -2));
  const { body } = add(world, shape, { position: [0, 0.5, 0], enabledRotations: [false, false, false] });
  run(world, 0.2);
  // Friction needs a substep or two of load before it is at its limit.
  expect(Math.abs(body.getLinearVelocity().x - 0.5 * G * 0.2)).toBeLessThan(0.5 * G * DT);
  run(world, 2);
  expect(body.getLinearVelocity().x).toBeCloseTo(2, 3);
});

test("a one-way platform lets a ball up through it, and then holds it", () => {
  const { world } = modified((contact) => (contact.enabled = body.getPosition().y > 0.49));
  const { body } = add(world, ball(), { position: [0, -2, 0], linearVelocity: [0, 9, 0] });
  run(world, 0.9);
  expect(body.getLinearVelocity().y).toBeCloseTo(9 - 0.9 * G, 3);
  run(world, 2);
  expect(body.getPosition().y).toBeCloseTo(0.5, 2);
});

test("friction and restitution can be replaced, and the normal points from B to A", () => {
  const ups = new Set<number>();
  const { world, floor } = modified((contact) => {
    ups.add(Math.round(contact.normal.y * (contact.colliderB === floor ? 1 : -1)));
    contact.friction = 0;
    contact.restitution = 0.5;
  });
  const { body } = add(world, ball(), { position: [0, 0.51, 0], linearVelocity: [3, -4, 0], gravityScale: 0 });
  run(world, 0.1);
  expect(body.getLinearVelocity().x).toBeCloseTo(3, 4);
  expect(body.getLinearVelocity().y).toBeCloseTo(2, 3);
  expect([...ups]).toEqual([1]);
});

test("maxImpulse caps the push: at half the weight, a ball sinks at g/2", () => {
  const { world } = modified((contact) => (contact.maxImpulse = (2 * G * DT) / 2));
  const { body } = add(world, ball(), { position: [0, 0.5, 0], mass: 2 });
  run(world, 0.3);
  expect(body.getLinearVelocity().y).toBeCloseTo((-G / 2) * 0.3, 2);
});

test.each([
  ["a bad value", (contact: ModifiableContact) => (contact.friction = NaN), "modifyContacts: friction must be"],
  ["a change to the world", (contact: ModifiableContact) => contact.colliderA.destroy(), "cannot be changed in"],
])("%s is refused after the step, and the contact holds", (_, modify, message) => {
  const { world } = modified(modify);
  const { body } = add(world, ball(), { position: [0, 0.5, 0] });
  for (let i = 0; i < 10; i++) expect(() => world.step()).toThrow(message);
  expect(body.getPosition().y).toBeCloseTo(0.5, 2);
});

test.each([0, 1])("a fast ball breaks through a wall whose push is capped at %f N·s", (cap) => {
  const world = makeWorld({ gravity: [0, 0, 0], modifyContacts: (contact) => (contact.maxImpulse = cap) });
  add(world, box(1, 4, 4), { type: "static", position: [3, 0, 0] }, { report: PairFlag.ModifyContacts });
  const { body } = add(world, ball(0.1), { linearVelocity: [20, 0, 0], mass: 1 });
  run(world, 0.5);
  expect(body.getPosition().x).toBeGreaterThan(4);
  // It is within reach of the wall for at most 6 steps.
  expect(body.getLinearVelocity().x).toBeGreaterThanOrEqual(20 - 6 * cap);
});

test("a platform that let a ball through stops it when it is fired back", () => {
  const world = makeWorld({
    gravity: [0, 0, 0],
    modifyContacts: (contact) => (contact.enabled = body.getLinearVelocity().y < 0),
  });
  // Tilted, so that the ball never leaves its bounds and the pair lasts.
  add(world, box(10, 0.02, 10), { type: "static", rotation: [0, 0, 0.5] }, { report: PairFlag.ModifyContacts });
  const { body } = add(world, ball(0.05), { position: [0, -0.5, 0], linearVelocity: [0, 1, 0] });
  run(world, 1.5);
  body.setLinearVelocity([100 * Math.sin(0.5), -100 * Math.cos(0.5), 0]);
  run(world, 0.1);
  expect(body.getPosition().y).toBeGreaterThan(0);
});

test("a new modifier wakes what lies on a flagged collider, and nothing else", () => {
  const { world } = modified(() => {});
  add(world, box(), { type: "static", position: [0, 5, 0] });
  const bodies = [0.5, 6].map((y) => add(world, box(), { position: [0, y, 0] }).body);
  run(world, 2);
  world.setModifyContacts((contact) => (contact.surfaceVelocity.x = 2));
  expect(bodies.map((body) => body.isSleeping())).toEqual([false, true]);
});
