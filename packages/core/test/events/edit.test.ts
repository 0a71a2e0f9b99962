import { expect, test } from "vitest";
import { World } from "../../src/index.js";

test("changes between steps are announced, and reading and stepping are not", () => {
  const world = new World();
  const body = world.createBody();
  let edits = 0;
  world.on("edit", () => edits++);

  world.step();
  body.getPosition();
  world.checkpoint();
  expect(edits).toBe(0);

  body.applyImpulse([1, 0, 0]);
  body.setMass(2);
  expect(edits).toBe(2);
});

test("a listener to edits cannot make one", () => {
  const world = new World();
  const body = world.createBody();
  const stop = world.on("edit", () => body.setMass(5));
  expect(() => body.setMass(2)).toThrow(/cannot be changed/);
  stop();
  expect(body.getMass()).toBe(1);
});
