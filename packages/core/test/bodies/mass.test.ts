import { expect, test } from "vitest";
import { add, ball, box, makeWorld } from "../support/scenes.js";

const sorted = (v: object) => (Object.values(v) as number[]).sort((a, b) => a - b);

test("without colliders, a body weighs as a 1 kg unit cube", () => {
  const body = makeWorld().createBody();
  expect(body.getMass()).toBe(1);
  expect(body.getInertia().x).toBeCloseTo(1 / 6, 6);
});

test("two balls on a slant have the inertia of a dumbbell, by the parallel axis theorem", () => {
  const body = makeWorld().createBody();
  body.createCollider({ shape: ball(0.5), position: [0, 0, 0], density: 3000 });
  body.createCollider({ shape: ball(0.5), position: [1, 2, 2] });
  body.createCollider({ shape: ball(5), trigger: true });
  const light = (1000 * Math.PI) / 6;
  const along = 0.4 * 4 * light * 0.25;
  const across = along + (3 / 4) * light * 9;
  expect(body.getMass() / (4 * light)).toBeCloseTo(1, 5);
  expect(body.getCenterOfMass()).toEqual({
    x: expect.closeTo(0.25, 5),
    y: expect.closeTo(0.5, 5),
    z: expect.closeTo(0.5, 5),
  });
  expect(sorted(body.getInertia())).toEqual([along, across, across].map((moment) => expect.closeTo(moment, 1)));

  // Only along the true axis does an angular impulse meet the small moment.
  body.applyTorqueImpulse([along, 2 * along, 2 * along]);
  expect(Object.values(body.getAngularVelocity())).toEqual([1, 2, 2].map((spin) => expect.closeTo(spin, 3)));
});

test("a given mass scales the inertia, and undefined gives the colliders' back", () => {
  const { body, collider } = add(makeWorld(), box(1, 2, 3), { mass: 12 });
  expect(Object.values(body.getInertia())).toEqual([13, 10, 5].map((moment) => expect.closeTo(moment, 4)));
  body.setMass(undefined);
  expect(body.getMass()).toBe(6000);
  collider.setDensity(1);
  expect(body.getMass()).toBe(6);
  collider.destroy();
  expect(body.getMass()).toBe(1);
});

test("a body spins about its centre of mass, not its origin", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const body = world.createBody({ centerOfMass: [1, 0, 0], angularVelocity: [0, 0, Math.PI], angularDamping: 0 });
  for (let i = 0; i < 60; i++) world.step();
  expect(body.getPosition().x).toBeCloseTo(2, 4);
  expect(body.getPosition().y).toBeCloseTo(0, 4);
});
