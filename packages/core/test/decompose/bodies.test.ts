import { BoxGeometry, CylinderGeometry, PlaneGeometry, TorusGeometry } from "three";
import { describe, expect, test } from "vitest";
import {
  type BodySettings,
  type ColliderSettings,
  type CompoundShape,
  type World,
  decompose,
} from "../../src/index.js";
import { DT, add, addFloor, ball, box, makeReleaseWorld, run } from "../support/scenes.js";
import { CUP_VOLUME, cup, lathe, letterU, meshOf, torus } from "./meshes.js";

function addCompound(world: World, shape: CompoundShape, settings: BodySettings, material: ColliderSettings = {}) {
  const body = world.createBody(settings);
  body.createCollider({ ...material, shape });
  return body;
}

const ring = decompose(meshOf(torus()));

test("a ball of radius 0.6 falls through a torus whose hole is 0.75, and one of 0.8 does not", () => {
  const [small, large] = [0.6, 0.8].map((radius) => {
    const world = makeReleaseWorld();
    addCompound(world, ring, { type: "static", rotation: [Math.PI / 2, 0, 0] });
    const { body } = add(world, ball(radius), { position: [0, 1.5, 0] });
    run(world, 2);
    return body.getPosition().y;
  });
  expect(small).toBeLessThan(-10);
  expect(large).toBeGreaterThan(0);
});

test("five linked tori hang for 10 s", () => {
  const world = makeReleaseWorld();
  const links = [0, 1, 2, 3, 4].map((i) =>
    addCompound(world, ring, {
      type: i ? "dynamic" : "static",
      position: [0, -1.4 * i, 0],
      rotation: [0, (i * Math.PI) / 2, 0],
      canSleep: false,
    }),
  );
  run(world, 10);
  // Taut links are 2·(R − r) apart. Each of two hulls may stand out by the tolerance, which is 3.6 cm.
  links.forEach((link, i) => expect(Math.abs(link.getPosition().y + 1.5 * i)).toBeLessThanOrEqual(0.072 * i));
});

test.for([
  { name: "cup", make: cup, mass: undefined },
  { name: "cup with no thickness", make: () => lathe([0, 0, 0.5, 0, 0.5, 1]), mass: 100 },
])("a dynamic $name holds a ball, and spills it when tipped", ({ make, mass }) => {
  const world = makeReleaseWorld();
  addFloor(world);
  const body = addCompound(world, decompose(meshOf(make())), { position: [0, 0.02, 0], mass });
  const marble = add(world, ball(0.1), { position: [0.1, 1.5, 0], linearVelocity: [0.3, 0, 0.2] }).body;
  const offAxis = () => Math.hypot(marble.getPosition().x, marble.getPosition().z);
  run(world, 3);
  expect(offAxis()).toBeLessThan(0.41);
  expect(marble.getPosition().y).toBeLessThan(0.2);

  body.setType("kinematic");
  for (let t = DT; t < 3; t += DT) {
    body.setKinematicTarget({ position: [0, Math.min(t, 2), 0], rotation: [0, 0, Math.min(t, 2)] });
    world.step(DT);
  }
  run(world, 2);
  expect(marble.getPosition().y).toBeCloseTo(0.1, 2);
});

test("a cup weighs within 15 % of what its solid does", () => {
  const body = addCompound(makeReleaseWorld(), decompose(meshOf(cup())), {});
  expect(Math.abs(body.getMass() / (1000 * CUP_VOLUME) - 1)).toBeLessThan(0.15);
});

test("a box slides across seams with under 0.01 m/s of bounce", () => {
  const world = makeReleaseWorld();
  // The U lies on its side, so its top is at y = 1. One of these two paths must cross the seam between an arm and the base.
  const compound = decompose(meshOf(letterU().rotateX(-Math.PI / 2)));
  addCompound(world, compound, { type: "static" }, { friction: 0 });
  for (const [position, velocity] of [
    [
      [0.5, 1.1, -2.7],
      [0, 0, 2.4],
    ],
    [
      [0.3, 1.1, -0.5],
      [2.4, 0, 0],
    ],
  ] as const) {
    const { body } = add(world, box(0.2), { position });
    run(world, 0.3);
    body.setLinearVelocity(velocity);
    for (let i = 0; i < 60; i++) {
      world.step(DT);
      expect(Math.abs(body.getLinearVelocity().y)).toBeLessThan(0.01);
    }
    expect(Math.hypot(body.getLinearVelocity().x, body.getLinearVelocity().z)).toBeCloseTo(2.4, 2);
    body.destroy();
  }
});

describe("hulls that hold air weigh what the solid does", () => {
  const times = <Item>(length: number, make: (i: number) => Item) => Array.from({ length }, (_, i) => make(i));
  const post = (i: number) => new CylinderGeometry(0.012, 0.012, 1, 4).translate(1, 0, 0).rotateY((i * Math.PI) / 100);
  const grain = (i: number) => new BoxGeometry(0.05, 0.05, 0.05).translate(i % 1.3, (0.7 * i) % 1.1, (0.3 * i) % 1.7);
  const weigh = (shape: CompoundShape) => addCompound(makeReleaseWorld(), shape, {}, { density: 1 });
  const sheet = (side: number) => new PlaneGeometry(3, 4).scale(side, 1, 1);

  test.for([
    { name: "a ring of 200 posts", parts: () => times(200, post), volume: 200 * 2 * 0.012 ** 2 },
    { name: "100 grains", parts: () => times(100, grain), volume: 100 * 0.05 ** 3 },
    { name: "a hoop of wire", parts: () => [new TorusGeometry(1, 0.005, 4, 96)], volume: 4 * Math.PI * 0.005 ** 2 },
    { name: "foil", parts: () => [new BoxGeometry(1, 0.0005, 1)], volume: 0.0005 },
    { name: "a sheet with two sides, as thick as one", parts: () => [sheet(1), sheet(-1)], volume: 12 * 0.025 },
    {
      name: "specks that are too small to be sampled",
      parts: () => times(2, (i) => new BoxGeometry(0.01, 0.01, 0.01).translate(10 * i, 0, 0)),
      volume: 2e-6,
    },
  ])("$name", ({ parts, volume }) => {
    const mass = weigh(decompose(meshOf(...parts()), { maxHulls: 8 })).getMass();
    expect(Math.abs(mass / volume - 1)).toBeLessThan(0.15);
  });

  test("and the weight stays where the solid is", () => {
    // The fins are half air, so they weigh as much as the block, whose centre is 3 m from theirs.
    const fins = times(50, (i) => new BoxGeometry(1, 1, 0.01).translate(3, 0, 0.02 * i - 0.49));
    const body = weigh(decompose(meshOf(new BoxGeometry(1, 1, 0.5), ...fins), { maxHulls: 2 }));
    // One density for both would give 2 m. An error of 10 % in the fins' mass moves it by 7 cm.
    expect(Math.abs(body.getCenterOfMass().x - 1.5)).toBeLessThan(0.07);
  });
});

test("a part's densityScale multiplies its mass, is saved, and must be positive", () => {
  const parts = [1, 3].map((densityScale, x) => ({ shape: box(1), position: [4 * x, 0, 0] as const, densityScale }));
  const world = makeReleaseWorld();
  addCompound(world, { type: "compound", parts }, {}, { density: 2 });
  const loaded = makeReleaseWorld();
  loaded.load(world.save());
  for (const [body] of [world.getBodies(), loaded.getBodies()]) {
    expect(body.getMass()).toBeCloseTo(8, 5);
    expect(body.getCenterOfMass().x).toBeCloseTo(3, 5);
  }
  expect(() => addCompound(world, { type: "compound", parts: [{ ...parts[0], densityScale: 0 }] }, {})).toThrow(
    /parts\[0\].densityScale must be/,
  );
});
