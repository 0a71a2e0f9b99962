// What bodies and impulses do to a character.
import { expect, test } from "vitest";
import { type CharacterSettings, type RigidBody, PairFlag } from "../../src/index.js";
import { DT, G, add, addFloor, ball, box, makeWorld, record, run } from "../support/scenes.js";

const MASS = 70;
const STANDING = 0.91;

/** A character at rest, and asleep, at the origin. */
function standing(settings: CharacterSettings = {}) {
  const world = makeWorld();
  addFloor(world, { friction: 0 });
  const character = world.createCharacter({ position: [0, STANDING, 0], ...settings });
  run(world, 0.2);
  /** A block on the ice whose face is `gap` from the capsule. */
  const launch = (mass: number, speed: number, gap = 1, restitution = 0) =>
    add(
      world,
      box(2, 1.4, 2),
      { position: [-1.3 - gap, 0.7, 0], linearVelocity: [speed, 0, 0], mass, enabledRotations: [false, false, false] },
      { friction: 0, restitution },
    ).body;
  /** Steps until the character moves, and twice more for the blow to pass. */
  const untilStruck = () => {
    for (let i = 0; i < 120 && character.getVelocity().x === 0; i++) world.step();
    run(world, 2 * DT);
  };
  return { world, character, launch, untilStruck };
}

const speedOf = (body: RigidBody) => body.getLinearVelocity().x;

test.for([
  [1100, 20],
  [1100, 55],
  [1100, 3],
  [70, 10],
  [10, 20],
])("%d kg at %d m/s shares its momentum, wherever in the step it arrives", ([mass, speed]) => {
  for (const phase of [0.1, 0.5, 0.9]) {
    const { character, launch, untilStruck } = standing();
    const body = launch(mass, speed, (3 + phase) * speed * DT);
    untilStruck();
    const shared = (mass * speed) / (mass + MASS);
    // Its feet have braked it at g for up to three steps.
    expect(Math.abs(speedOf(body) - shared)).toBeLessThan(3 * G * DT);
    expect(Math.abs(character.getVelocity().x - shared)).toBeLessThan(3 * G * DT);
    expect(character.getPosition().x - body.getPosition().x).toBeGreaterThan(1.28);
  }
});

test("a bouncy blow parts them at restitution × the closing speed", () => {
  const { character, launch, untilStruck } = standing();
  const body = launch(140, 9, 1, 0.5);
  untilStruck();
  expect(speedOf(body)).toBeCloseTo(4.5, 1);
  expect(Math.abs(character.getVelocity().x - 9)).toBeLessThan(3 * G * DT);
});

test("a light bumper carries the momentum of the car that it is fixed to", () => {
  const { world, launch, untilStruck } = standing();
  const car = launch(1100, 20, 2);
  const { body } = add(world, box(0.2, 0.3, 2), { position: [-2, 0.7, 0], linearVelocity: [20, 0, 0], mass: 10 });
  world.createFixedJoint({ bodyA: car, bodyB: body });
  untilStruck();
  run(world, 0.1);
  // Between an elastic blow, for a joint that gives and springs back, and an inelastic one.
  expect(speedOf(car)).toBeGreaterThan((1040 * 20) / 1180);
  expect(speedOf(car)).toBeLessThan((1110 * 20) / 1180 + 0.01);
});

test("a car runs on through a character with a crate and another character behind it", () => {
  const { world, character, launch } = standing();
  const second = world.createCharacter({ position: [1, STANDING, 0] });
  add(world, box(1), { position: [2.5, 0.5, 0], mass: 20 }, { friction: 0 });
  const car = launch(1100, 20);
  run(world, 0.5);
  // Two pairs of feet have braked for half a second.
  expect(Math.abs(speedOf(car) - (1100 * 20 - 2 * MASS * G * 0.4) / 1260)).toBeLessThan(0.7);
  expect(second.getPosition().x - character.getPosition().x).toBeGreaterThan(0.55);
});

test("against a wall it stops a car, and stays out of both", () => {
  const { world, character, launch } = standing();
  add(world, box(1, 3, 5), { type: "static", position: [2.5, 1.5, 0] });
  const car = launch(1100, 20);
  run(world, 1);
  expect(character.getPosition().x).toBeGreaterThan(1.4);
  expect(character.getPosition().x).toBeLessThan(1.7);
  expect(character.getPosition().x - car.getPosition().x).toBeGreaterThan(1.28);
  expect(Math.abs(speedOf(car))).toBeLessThan(0.5);
});

test.for([
  [0.5, 0],
  [2, G / 2],
])("a steady push of %d times its weight accelerates it at %d m/s²", ([weights, acceleration]) => {
  const { world, character, launch } = standing();
  const body = launch(MASS, 0, 0);
  for (let i = 0; i < 60; i++) {
    body.applyForce([weights * MASS * G, 0, 0]);
    world.step();
  }
  expect(Math.abs(character.getPosition().x - acceleration / 2)).toBeLessThan(0.02 + 0.05 * acceleration);
});

test("an impulse slides it v²/2g along the ground, or lifts it v²/2g, on top of its walk", () => {
  const { world, character } = standing();
  character.applyImpulse([5 * MASS, -1000, 0]);
  expect(character.getVelocity()).toEqual({ x: 5, y: 0, z: 0 });
  run(world, 1);
  // It is braked before it moves, which costs v·dt/2.
  expect(character.getPosition().x).toBeCloseTo(25 / (2 * G) - 2.5 * DT, 2);
  expect(character.getVelocity()).toEqual({ x: 0, y: 0, z: 0 });

  character.walk([0, 0, 1]);
  character.applyImpulse([2 * MASS, 4 * MASS, 0]);
  run(world, 0.4);
  expect(character.getPosition().y - STANDING).toBeCloseTo(4 * 0.4 - (G * 0.4 ** 2) / 2, 3);
  expect(character.getVelocity()).toEqual({
    x: expect.closeTo(2, 3),
    y: expect.closeTo(4 - G * 0.4, 3),
    z: expect.closeTo(1, 3),
  });
  expect(() => character.applyImpulse([NaN, 0, 0])).toThrow(/Character 0: impulse\[0\]/);
});

test("its velocity is what a wall leaves of its walk, and a step up adds nothing", () => {
  const { world, character } = standing();
  add(world, box(1, 3, 20), { type: "static", position: [1, 1.5, 0] });
  add(world, box(4, 0.25, 4), { type: "static", position: [0, 0.125, 4] });
  character.walk([2, 0, 2]);
  run(world, 0.3);
  for (let i = 0; i < 60; i++) {
    world.step();
    const { x, y, z } = character.getVelocity();
    expect(Math.hypot(x, z - 2)).toBeLessThan(0.1);
    // It may round the step's edge at up to `maxSlope`.
    expect(Math.abs(y)).toBeLessThan(2.01);
  }
  expect(character.getPosition().y).toBeCloseTo(STANDING + 0.25, 2);
});

test("it reports the floor, a wall, a crate that it pushes, and a blow with its speed and impulse", () => {
  const report = PairFlag.TouchFound | PairFlag.TouchLost;
  const world = makeWorld();
  const floor = addFloor(world).body;
  const wall = add(world, box(1, 3, 3), { type: "static", position: [-2, 1.5, 0] }).body;
  const crate = add(world, box(1), { position: [2, 0.5, 0], mass: 20 }).body;
  const character = world.createCharacter({ position: [0, 1.2, 0], report });
  const events = record(world, "contact");
  const heard = () => events.splice(0).map((e) => [e.phase, e.bodyA === character.body ? e.bodyB : e.bodyA]);
  character.walk([-2, 0, 0]);
  run(world, 1);
  expect(heard()).toEqual([
    ["found", floor],
    ["found", wall],
  ]);
  character.walk([2, 0, 0]);
  run(world, 2);
  expect(heard()).toEqual([
    ["lost", wall],
    ["found", crate],
  ]);

  character.walk([0, 0, 0]);
  run(world, 1);
  heard();
  const { x } = character.getPosition();
  add(world, ball(0.2), { position: [x, 1, -2], linearVelocity: [0, 0, 12], mass: 30, gravityScale: 0 });
  run(world, 0.3);
  expect(events[0].approachSpeed).toBeCloseTo(12, 1);
  expect(Math.abs(events[0].impulse.z) / ((12 * 30 * MASS) / (30 + MASS))).toBeCloseTo(1, 1);
});

test.for([0, 0.5])(
  "with a friction of %d, a low slab that it pushes goes no faster than a blow would send it",
  (friction) => {
    const world = makeWorld();
    addFloor(world);
    const slab = add(world, box(2, 0.25, 2), { position: [2.5, 0.125, 0], mass: 1 }, { friction }).body;
    world.createCharacter({ position: [0, 0.92, 0] }).walk([6, 0, 0]);
    for (let i = 0; i < 150; i++) {
      world.step();
      expect(slab.getLinearVelocity().x).toBeLessThan(2 * 6);
    }
    expect(slab.getPosition().x).toBeGreaterThan(10);
  },
);

test.for([0.2, 2])("a character closes at no speed on a ledge %d m high, whether it climbs it or stops", (height) => {
  const world = makeWorld();
  addFloor(world);
  const ledge = add(world, box(2, height, 4), { type: "static", position: [2, height / 2, 0] }).body;
  world.createCharacter({ position: [0, 0.91, 0], report: PairFlag.TouchFound }).walk([3, 0, 0]);
  const events = record(world, "contact");
  run(world, 0.5);
  const touches = events.filter(({ bodyA, bodyB }) => bodyA === ledge || bodyB === ledge);
  expect(touches.length).toBeGreaterThan(0);
  for (const { approachSpeed } of touches) expect(approachSpeed).toBe(0);
});
