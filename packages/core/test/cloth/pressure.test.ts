import { BoxGeometry } from "three";
import { expect, test } from "vitest";
import { type Cloth, PairFlag, weldMesh } from "../../src/index.js";
import { DT, G, add, addFloor, box, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";
import {
  IDEAL,
  type Point,
  addSheet,
  centroid,
  distance,
  indicesOf,
  mean,
  range,
  sphereMesh,
  worldPoints,
} from "./support.js";

const cross = (a: Point, b: Point) =>
  range(3).map((k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);

function trianglesOf(cloth: Cloth) {
  const [points, indices] = [worldPoints(cloth), indicesOf(cloth)];
  return range(indices.length / 3).map((i) => range(3).map((k) => points[indices[3 * i + k]]));
}

const volumeOf = (cloth: Cloth) =>
  trianglesOf(cloth).reduce((sum, [a, b, c]) => sum + cross(b, c).reduce((dot, x, k) => dot + x * a[k], 0) / 6, 0);

/** A ball of radius 0.25 m on the floor, under a plate that can only move up and down. */
function press(pressure: number, stretchStiffness: number, mass: number) {
  const world = makeReleaseWorld();
  addFloor(world, { friction: 0, report: PairFlag.TouchPersists });
  const skin = { pressure, stretchStiffness, damping: 5, canSleep: false };
  const cloth = world.createCloth({ ...sphereMesh(0.25, 7), ...skin, position: [0, 0.27, 0] });
  run(world, 1);
  const unloaded = volumeOf(cloth);
  const top = Math.max(...worldPoints(cloth).map(([, y]) => y));
  const { body } = add(world, box(1, 0.1, 1), {
    mass,
    position: [0, top + 0.06, 0],
    linearDamping: 5,
    enabledRotations: [false, false, false],
    enabledTranslations: [false, true, false],
  });
  run(world, 2);
  return { world, cloth, body, unloaded };
}

test("without gravity a ball's centre stays within 1 mm for 10 s", () => {
  const world = makeReleaseWorld({ gravity: [0, 0, 0] });
  const cloth = world.createCloth({ ...sphereMesh(0.25, 3), ...IDEAL, pressure: 200, canSleep: false });
  run(world, 10);
  expect(distance(centroid(worldPoints(cloth)), [0, 0, 0])).toBeLessThan(0.001);
});

test.each([0, 200])("a shell under %d Pa comes to rest, and neither flutters nor spins", (pressure) => {
  const world = makeReleaseWorld({ gravity: [0, 0, 0] });
  const cloth = world.createCloth({ ...sphereMesh(0.25, 3), pressure, stretchStiffness: 1 });
  run(world, 3);
  expect(cloth.isSleeping()).toBe(true);
});

test("a stiff ball keeps its volume to 2 per cent under load", () => {
  const { cloth, body, unloaded } = press(2000, 1, 5);
  expect(body.getPosition().y).toBeGreaterThan(0.45);
  expect(Math.abs(volumeOf(cloth) / unloaded - 1)).toBeLessThan(0.02);
});

test("a soft ball bears a plate on an area of weight / pressure, and passes the weight to the floor", () => {
  const [pressure, mass] = [300, 3];
  const { world, cloth, body } = press(pressure, 0.8, mass);
  // A particle that touches stands for a third of each of its triangles, as seen from above.
  const underside = body.getPosition().y - 0.05 - cloth.getThickness();
  const area = trianglesOf(cloth).reduce((sum, [a, b, c]) => {
    const seen = Math.abs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2;
    return sum + (seen * [a, b, c].filter(([, y]) => y > underside - 0.001).length) / 3;
  }, 0);
  expect(Math.abs((pressure * area) / (mass * G) - 1)).toBeLessThan(0.15);

  const events = record(world, "clothContact");
  run(world, 0.5);
  const force = events.reduce((sum, { impulse }) => sum + impulse.y, 0) / (events.length * DT);
  expect(force / ((mass + 0.2 * Math.PI * 0.25) * G)).toBeCloseTo(1, 1);
});

test.each([0.65, 1])("a cushion of stiffness %d holds no more than a ball of the same skin", (stiffness) => {
  const world = makeReleaseWorld({ gravity: [0, 0, 0] });
  const { attributes, index } = new BoxGeometry(0.5, 0.14, 0.5, 10, 3, 10);
  const mesh = weldMesh({ positions: attributes.position.array, indices: index!.array });
  const pressure = 300;
  const cloth = world.createCloth({ ...mesh, pressure, stretchStiffness: stiffness, shearStiffness: stiffness });
  run(world, 1.5);
  // A ball of radius R has the same 0.78 m². By Laplace's law, pr/2 = Y·(r/R − 1) at its swollen radius r.
  const radius = Math.sqrt(0.78 / (4 * Math.PI));
  const swollen = radius / (1 - (pressure * radius) / (2 * 0.1 * 10 ** (5 * stiffness)));
  expect(volumeOf(cloth)).toBeLessThan((4 / 3) * Math.PI * swollen ** 3);
  // Flat sides cannot bear a pressure, so they bulge.
  expect(volumeOf(cloth)).toBeGreaterThan(1.3 * 0.5 * 0.14 * 0.5);
});

test("the winding of the triangles does not matter", () => {
  const mesh = sphereMesh(0.25, 2);
  const radii = [() => false, () => true, (triangle: number) => triangle % 3 === 0].map((flips) => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const indices = range(mesh.indices.length / 3).flatMap((i) =>
      (flips(i) ? [0, 2, 1] : [0, 1, 2]).map((k) => mesh.indices[3 * i + k]),
    );
    const cloth = world.createCloth({ positions: mesh.positions, indices, pressure: 100, damping: 20 });
    run(world, 0.5);
    return mean(worldPoints(cloth).map((p) => distance(p, [0, 0, 0])));
  });
  expect(radii[0]).toBeGreaterThan(0.255);
  for (const radius of radii) expect(radius).toBeCloseTo(radii[0], 3);
});

test("an open mesh is refused by name, and keeps its pressure of 0", () => {
  const world = makeWorld();
  expect(() => addSheet(world, 3, { pressure: 10 })).toThrow(/Cloth: pressure .*closed/);
  const cloth = addSheet(world, 3);
  expect(() => cloth.setPressure(10)).toThrow(/pressure .*closed/);
  expect(cloth.getPressure()).toBe(0);
});

test("a balloon that bursts loses its gas, and lies flat", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  const cloth = world.createCloth({ ...sphereMesh(0.25, 5), position: [0, 0.3, 0], pressure: 50, tearStrain: 0.3 });
  const height = () => Math.max(...worldPoints(cloth).map(([, y]) => y));
  run(world, 1);
  expect(height()).toBeGreaterThan(0.45);
  cloth.setPressure(2000);
  run(world, 4);
  expect(height()).toBeLessThan(0.2);
});
