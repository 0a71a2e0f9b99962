import { describe, expect, test } from "vitest";
import { type CharacterSettings, type Shape, type World, deg } from "../../src/index.js";
import {
  type Triple,
  between,
  boxTriangles,
  forAll,
  gridTriangles,
  meshOf,
  randomRotation,
} from "../support/geometry.js";
import { triple } from "../support/geometry.js";
import { DT, G, add, addFloor, box, capsule, makeWorld, record, run } from "../support/scenes.js";

/** Half of its 1.8 m, and the centimetre that it keeps from everything. */
const STANDING = 0.91;

function standing(settings: CharacterSettings = {}) {
  const world = makeWorld();
  const floor = addFloor(world);
  const character = world.createCharacter({ position: [0, 1, 0], ...settings });
  run(world, 0.5);
  return { world, floor, character };
}

/** Steps, and returns in how many of the steps it had no ground. */
function stepsInAir(world: World, character: ReturnType<World["createCharacter"]>, seconds: number) {
  let count = 0;
  for (let i = 0; i < Math.round(seconds / DT); i++) {
    world.step();
    if (!character.getGround()) count++;
  }
  return count;
}

const near = (values: Triple, digits = 2) => values.map((value) => expect.closeTo(value, digits));

/** A slab that rises along x from (1, 0, 0). */
function addRamp(world: World, angle: number) {
  const body = world.createBody({ type: "static", position: [1, 0, 0], rotation: [0, 0, angle] });
  body.createCollider({ shape: box(20, 1, 20), position: [10, -0.5, 0] });
}

test("it falls freely, lands, and then lets its body sleep", () => {
  const world = makeWorld();
  const floor = addFloor(world);
  const character = world.createCharacter({ position: [0, 10, 0] });
  run(world, 1);
  expect(character.getPosition().y).toBeCloseTo(10 - G / 2, 3);
  expect(character.getGround()).toBeNull();
  run(world, 1);
  expect(character.getPosition().y).toBeCloseTo(STANDING, 3);
  expect(character.getGround()).toMatchObject({ collider: floor.collider, normal: { y: expect.closeTo(1, 4) } });
  expect(character.body.isSleeping()).toBe(true);
});

test("it jumps v²/2g, only from the ground, and a ceiling stops it", () => {
  const { world, character } = standing();
  const apex = () => Math.max(...Array.from({ length: 90 }, () => (world.step(), character.getPosition().y)));
  expect([character.jump(5), character.jump(5)]).toEqual([true, false]);
  expect(apex() - STANDING).toBeCloseTo(25 / (2 * G), 2);
  add(world, box(4, 1, 4), { type: "static", position: [0, 2.8, 0] });
  character.jump(5);
  expect(apex()).toBeCloseTo(2.3 - STANDING, 2);
});

const BLOCKS: Record<string, (size: Triple) => Shape> = {
  boxes: (size) => box(...size),
  meshes: (size) => meshOf(boxTriangles(size)),
};

describe.each(Object.keys(BLOCKS))("among %s", (kind) => {
  const addBlock = (world: World, size: Triple, position: Triple) =>
    add(world, BLOCKS[kind](size), { type: "static", position });

  test("it slides along a tiled wall at full speed, and stops in a corner", () => {
    const { world, character } = standing();
    for (let z = -1; z < 9; z++) addBlock(world, [1, 3, 1], [1.5, 1.5, z]);
    addBlock(world, [6, 3, 1], [0, 1.5, 8.5]);
    character.walk([2, 0, 3]);
    run(world, 2);
    expect(triple(character.getPosition())).toEqual(near([0.69, STANDING, 6]));
    run(world, 2);
    expect(triple(character.getPosition())).toEqual(near([0.69, STANDING, 7.69]));
  });

  test.each([0.5, 2, 6])("it climbs stairs and comes down them at %s m/s, never in the air", (speed) => {
    const { world, character } = standing();
    for (let i = 0; i < 5; i++) addBlock(world, [8, 0.25, 4], [5 + 0.3 * i, 0.125 + 0.25 * i, 0]);
    character.walk([speed, 0, 0]);
    expect(stepsInAir(world, character, 3 / speed)).toBe(0);
    expect(triple(character.getPosition())).toEqual(near([3, STANDING + 1.25, 0], 1));
    character.walk([-speed, 0, 0]);
    expect(stepsInAir(world, character, 3 / speed)).toBe(0);
    expect(character.getPosition().y).toBeCloseTo(STANDING, 2);
  });

  test.each([
    [0.3, 0.3, true],
    [0.3, 0.32, false],
    [0.5, 0.48, true],
    [0.15, 0.2, false],
  ])("with a step height of %s, climbing %s is %s", (stepHeight, height, climbs) => {
    const { world, character } = standing({ stepHeight });
    addBlock(world, [8, height, 4], [5, height / 2, 0]);
    character.walk([2, 0, 0]);
    run(world, 1.5);
    expect(character.getPosition().y).toBeCloseTo(STANDING + (climbs ? height : 0), 2);
  });

  test("it falls off a ledge", () => {
    const { world, character } = standing({ position: [0, 3, 0] });
    addBlock(world, [2, 2, 2], [0, 1, 0]);
    character.setPosition([0, 2 + STANDING, 0]);
    character.walk([2, 0, 0]);
    expect(stepsInAir(world, character, 2)).toBeGreaterThan(25);
    expect(triple(character.getPosition())).toEqual(near([4, STANDING, 0], 1));
  });
});

describe("on slopes", () => {
  test("it walks up, stands still, and runs down without leaving the ground", () => {
    const { world, character } = standing();
    addRamp(world, deg(40));
    character.walk([3, 0, 0]);
    expect(stepsInAir(world, character, 3)).toBe(0);
    expect(character.getPosition().x).toBeCloseTo(9, 1);
    character.walk([0, 0, 0]);
    const stopped = triple(character.getPosition());
    run(world, 2);
    expect(triple(character.getPosition())).toEqual(near(stopped, 3));
    character.walk([-9, 0, 0]);
    expect(stepsInAir(world, character, 1.5)).toBe(0);
  });

  test("it cannot climb past its limit, even by jumping, and slides off", () => {
    const { world, character } = standing();
    addRamp(world, deg(50));
    character.walk([3, 0, 0]);
    expect(stepsInAir(world, character, 2)).toBe(0);
    expect(character.getPosition().y).toBeCloseTo(STANDING, 1);
    for (let i = 0; i < 300; i++) {
      character.jump(3);
      world.step();
      expect(character.getPosition().y).toBeLessThan(STANDING + 0.5);
    }
    character.walk([0, 0, 0]);
    character.setPosition([4, 6, 0]);
    run(world, 3);
    expect(character.getPosition().y).toBeCloseTo(STANDING, 2);

    character.setMaxSlope(deg(55));
    character.walk([3, 0, 0]);
    run(world, 1);
    expect(character.getPosition().y).toBeGreaterThan(3);
  });

  test("it keeps its speed and its footing over hills of triangles", () => {
    const world = makeWorld();
    add(world, meshOf(gridTriangles(40, 0.5, (x, z) => 0.5 * Math.sin(x) * Math.cos(0.7 * z))), { type: "static" });
    const character = world.createCharacter({ position: [-8, 2, -4] });
    run(world, 1);
    character.walk([4, 0, 2]);
    expect(stepsInAir(world, character, 4)).toBe(0);
    expect(character.getPosition()).toMatchObject({ x: expect.closeTo(8, 1), z: expect.closeTo(4, 1) });
  });
});

describe("with moving bodies", () => {
  test.each<[Triple]>([[[2, 0, 1]], [[0, 3, 0]], [[1, -3, 0]]])(
    "it rides a platform that is steered at %j",
    (velocity) => {
      const world = makeWorld();
      const platform = add(world, box(2, 1, 2), { type: "kinematic", position: [0, -0.5, 0] }).body;
      const character = world.createCharacter({ position: [0, 1, 0] });
      run(world, 0.5);
      const [x, y, z] = velocity;
      for (let i = 1; i <= 60; i++) {
        platform.setKinematicTarget({ position: [x * i * DT, y * i * DT - 0.5, z * i * DT] });
        expect(stepsInAir(world, character, DT)).toBe(0);
      }
      expect(triple(character.getPosition())).toEqual(near([x, y + STANDING, z]));
    },
  );

  test("it goes round with a turntable, and keeps a platform's speed through a jump", () => {
    const world = makeWorld();
    const table = add(
      world,
      { type: "cylinder", radius: 3, height: 1 },
      { type: "kinematic", position: [0, -0.5, 0] },
    ).body;
    const character = world.createCharacter({ position: [2, 1, 0] });
    run(world, 0.5);
    table.setAngularVelocity([0, Math.PI / 2, 0]);
    run(world, 1);
    expect(triple(character.getPosition())).toEqual(near([0, STANDING, -2]));
    table.setAngularVelocity([0, 0, 0]);
    table.setLinearVelocity([5, 0, 0]);
    world.step();
    character.jump(4);
    run(world, 1 - DT);
    expect(triple(character.getPosition())).toEqual(near([5, STANDING, -2]));
  });

  test("a moving wall shoves it along", () => {
    const { world, character } = standing();
    add(world, box(1, 3, 3), { type: "kinematic", position: [-2, 1.5, 0], linearVelocity: [2, 0, 0] });
    run(world, 2);
    // It is a step behind the wall.
    expect(character.getPosition().x).toBeCloseTo(2.81 - 2 * DT, 2);
  });

  test("in a fast carriage, it keeps its place against a wall through a jump, and beside a passenger", () => {
    const world = makeWorld();
    const carriage = add(world, meshOf(boxTriangles([4, 4, 4])), { type: "kinematic", position: [0, 2, 0] }).body;
    const passengers = [1.69, 1.07].map((x) => world.createCharacter({ position: [x, STANDING, 0] }));
    run(world, 0.5);
    carriage.setLinearVelocity([20, 0, 0]);
    run(world, 0.5);
    expect(passengers[0].jump(4)).toBe(true);
    run(world, 1);
    expect(passengers.map((one) => triple(one.getPosition()))).toEqual([
      near([31.69, STANDING, 0]),
      near([31.07, STANDING, 0]),
    ]);
  });

  test.each([-6, 6])("on a lift at %s m/s, it jumps v²/2g above the floor", (speed) => {
    const world = makeWorld();
    const lift = add(world, box(2, 1, 2), { type: "kinematic", position: [0, -0.5, 0] }).body;
    const character = world.createCharacter({ position: [0, 1, 0] });
    run(world, 0.5);
    lift.setLinearVelocity([0, speed, 0]);
    world.step();
    character.jump(4);
    const height = () => character.getPosition().y - lift.getPosition().y - 0.5 - STANDING;
    run(world, 4 / G);
    expect(height()).toBeCloseTo(4 ** 2 / (2 * G), 2);
    run(world, 1);
    expect(height()).toBeCloseTo(0, 2);
  });

  test("a press cannot force it through the level", () => {
    const world = makeWorld();
    add(world, meshOf(gridTriangles(4, 2)), { type: "static" });
    add(world, box(4, 0.2, 4), { type: "kinematic", position: [0, 3, 0], linearVelocity: [0, -1, 0] });
    const character = world.createCharacter({ position: [0, 1, 0] });
    run(world, 5);
    expect(character.getPosition().y).toBeCloseTo(STANDING, 2);
  });

  test("a light ball hardly slows it", () => {
    const { world, character } = standing();
    add(world, { type: "sphere", radius: 0.11 }, { position: [1, 0.11, 0], mass: 0.4 });
    character.walk([3, 0, 0]);
    run(world, 3);
    expect(character.getPosition().x).toBeGreaterThan(8);
  });

  // It pushes with its own weight, against friction of half the crate's.
  test.each([
    [20, true],
    [100, true],
    [200, false],
  ])("pushing a crate of %s kg is %s", (mass, moves) => {
    const { world, character } = standing();
    const crate = add(world, box(1.6, 1, 1.6), { position: [1.5, 0.5, 0], mass }).body;
    character.walk([1.5, 0, 0]);
    run(world, 3);
    if (moves) expect(crate.getPosition().x).toBeGreaterThan(4.5);
    else expect(crate.getPosition().x).toBeCloseTo(1.5, 1);
    expect(crate.getPosition().x - character.getPosition().x).toBeCloseTo(1.11, 1);
  });

  test("its weight tips a plank", () => {
    const { world, character } = standing();
    add(world, box(0.4, 0.5, 2), { type: "static", position: [4, 0.25, 0] });
    const plank = add(world, box(4, 0.1, 1), { position: [4, 0.55, 0], mass: 40 }).body;
    character.setPosition([5.5, 1.6, 0]);
    run(world, 2);
    expect(plank.getRotation().z).toBeLessThan(-0.1);
    expect(character.getGround()?.body).toBe(plank);
  });
});

describe("two characters", () => {
  test.each([1, 3, 8])("that meet head on at %s m/s never overlap", (speed) => {
    const { world, character } = standing();
    const other = world.createCharacter({ position: [4.03, STANDING, 0] });
    character.walk([speed, 0, 0]);
    other.walk([-speed, 0, 0]);
    const gap = () => other.getPosition().x - character.getPosition().x - 0.6;
    for (let i = 0; i < 150; i++) {
      world.step();
      expect(gap()).toBeGreaterThan(0);
    }
    expect(gap()).toBeCloseTo(0.01, 2);
  });

  test("that start in the same place step apart, and stay there", () => {
    const world = makeWorld();
    addFloor(world);
    const pair = [0, 1].map(() => world.createCharacter({ position: [0, STANDING, 0] }));
    run(world, 1);
    const distances = pair.map((one) => Math.hypot(one.getPosition().x, one.getPosition().z));
    expect(distances).toEqual([expect.closeTo(0.61, 2), expect.closeTo(0, 2)]);
  });
});

test("wandering through clutter, it never enters anything", () => {
  forAll(4, (random) => {
    const { world, character } = standing();
    for (let i = 0; i < 40; i++) {
      const size: Triple = [between(random, 0.2, 2), between(random, 0.2, 2), between(random, 0.2, 2)];
      const position: Triple = [between(random, -5, 5), between(random, -0.5, 1.5), between(random, -5, 5)];
      add(world, BLOCKS[i % 2 ? "boxes" : "meshes"](size), {
        type: "static",
        position,
        rotation: randomRotation(random),
      });
    }
    character.setPosition([0, 5, 0]);
    for (let i = 0; i < 600; i++) {
      const { x, z } = character.getPosition();
      if (i % 20 === 0) character.walk([between(random, -6, 6) - x, 0, between(random, -6, 6) - z]);
      if (i % 50 === 0) character.jump(6);
      world.step();
      expect(
        world.overlap({ shape: capsule(0.3, 1.2), position: character.getPosition(), exclude: character.body }),
      ).toEqual([]);
    }
  });
});

test("triggers see it, and its mask lets it through", () => {
  const { world, character } = standing({ mask: 1 });
  add(world, box(1, 3, 3), { type: "static", position: [2, 1.5, 0] }, { trigger: true });
  add(world, box(1, 3, 3), { type: "static", position: [4, 1.5, 0] }, { group: 2 });
  const events = record(world, "trigger");
  character.walk([3, 0, 0]);
  run(world, 2);
  expect(events.map((event) => event.phase)).toEqual(["enter", "leave"]);
  expect(character.getPosition().x).toBeCloseTo(6, 2);
});

test("a checkpoint holds its fall and its walk, and revives it", () => {
  const { world, character } = standing();
  character.walk([1, 0, 2]);
  character.jump(5);
  run(world, 0.2);
  const checkpoint = world.checkpoint();
  run(world, 1);
  const hash = world.hash();
  character.walk([0, 0, 0]);
  character.destroy();
  world.restore(checkpoint);
  run(world, 1);
  expect(world.hash()).toBe(hash);
  expect(character.alive).toBe(true);
});

test("its settings are live and checked, and it dies with its body", () => {
  const { world, floor, character } = standing();
  expect([character.setHeight(0.4), character.setHeight(0.4), character.setRadius(0.5)]).toEqual([true, false, true]);
  run(world, 0.5);
  expect(character.getPosition().y).toBeCloseTo(0.71, 3);
  expect(() => character.setMaxSlope(2)).toThrow(/Character 0: maxSlope must be/);
  expect(() => character.walk([NaN, 0, 0])).toThrow(/Character 0: velocity\[0\]/);
  floor.body.destroy();
  expect(character.getGround()).toBeNull();
  character.body.destroy();
  expect(character.alive).toBe(false);
  expect(() => character.jump(1)).toThrow(/destroyed/);
  world.step();
  expect(world.getStats().bodies).toBe(0);
});
