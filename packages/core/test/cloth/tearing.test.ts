import { describe, expect, onTestFinished, test } from "vitest";
import { type Cloth, type ClothSettings, World, gridMesh } from "../../src/index.js";
import { DT, G, add, ball, box, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";
import { IDEAL, addSheet, cornersOf, heights, indicesOf, massesOf, range, sourcesOf, worldPoints } from "./support.js";

const STRIP = gridMesh({ width: 0.2, height: 1, columns: 5, rows: 21 });
/** N/m */
const MODULUS = 0.1 * 10 ** (5 * 0.65);

/** Hangs from y = 0.5. Its load is eased on, to the given strain at the top, so that it does not overshoot. */
function loadStrip(world: World, strain: number, settings: ClothSettings) {
  const cloth = world.createCloth({ ...STRIP, ...IDEAL, damping: 10, pins: range(5), ...settings });
  for (let step = 1; step <= 120; step++) {
    cloth.setExternalAcceleration([0, G - (Math.min(step / 60, 1) * strain * MODULUS) / 0.2, 0]);
    world.step();
  }
  return cloth;
}

function centerOfMass(cloth: Cloth, positions: ArrayLike<number>) {
  const masses = massesOf(cloth, positions);
  const total = masses.reduce((sum, mass) => sum + mass);
  const points = worldPoints(cloth);
  return range(3).map((axis) => points.reduce((sum, p, i) => sum + (p[axis] * masses[i]) / total, 0));
}

describe("a hanging strip", () => {
  test.each([0.05, 0.2])("at half of its limit of %d never tears", (tearStrain) => {
    const world = makeReleaseWorld();
    const events = record(world, "clothTear");
    const cloth = loadStrip(world, tearStrain / 2, { tearStrain });
    run(world, 5);
    expect([events.length, cloth.particleCount]).toEqual([0, 105]);
  });

  test.each([0.75, 0.85])("of stiffness %d bears an attached weight of half its limit, with an even stretch", (k) => {
    const world = makeReleaseWorld();
    const mass = (0.125 * 0.1 * 10 ** (5 * k) * 0.2) / G;
    const { body } = add(world, box(0.2, 0.1, 0.1), { mass, position: [0, -0.55, 0], linearDamping: 8 });
    const attachments = range(5).map((i) => ({ particle: 100 + i, body }));
    const settings = { stretchStiffness: k, tearStrain: 0.25, mask: 0, pins: range(5), attachments };
    const cloth = world.createCloth({ ...STRIP, ...settings });
    for (let step = 1; step <= 120; step++) {
      body.setGravityScale(Math.min(step / 60, 1));
      world.step();
    }
    expect(cloth.particleCount).toBe(105);
    // Edges take the stretch by turns, so the last two are measured together. They have 12.5%, and the
    // solver may add less than that again.
    expect(Math.abs((heights(cloth)[92] - heights(cloth)[102]) / 0.1 - 1.125)).toBeLessThan(0.125);
  });

  test("holds at 80% of its limit, and tears at 130%", () => {
    const counts = [0.8, 1.3].map(
      (share) => loadStrip(makeReleaseWorld(), 0.1 * share, { tearStrain: 0.1 }).particleCount,
    );
    expect(counts.map((count) => count > 105)).toEqual([false, true]);
  });

  test.each([0.65, 1])("of stiffness %d is severed by a weight, tethers and all, and the piece falls at g", (k) => {
    const world = makeWorld();
    const events = record(world, "clothTear");
    const { body } = add(world, box(0.2, 0.1, 0.1), { mass: 200, position: [0, -0.55, 0] });
    const attachments = range(5).map((i) => ({ particle: 100 + i, body }));
    const settings = { stretchStiffness: k, tearStrain: 0.2, mask: 0, pins: range(5), attachments };
    const cloth = world.createCloth({ ...STRIP, ...IDEAL, ...settings });
    run(world, 1);
    expect(events[0].cloth).toBe(cloth);
    const before = body.getLinearVelocity().y;
    run(world, 0.5);
    // The piece, which still flaps, has a five-thousandth of the mass.
    expect((before - body.getLinearVelocity().y) / 0.5 / G).toBeCloseTo(1, 2);
    expect(heights(cloth)[2]).toBeCloseTo(0.5, 5);
  });
});

describe("a sheet that is pulled apart in free flight", () => {
  const mesh = gridMesh({ width: 1, height: 1, columns: 12, rows: 12 });
  /** Equal and opposite pulls on its halves tear it, after a push that sets it drifting at 1 m/s. */
  function start(world: World) {
    const cloth = world.createCloth({ ...mesh, ...IDEAL, tearStrain: 0.1, externalAcceleration: [0, 0, 1 / DT] });
    world.step();
    const particleAccelerations = range(144).flatMap((i) => [i % 12 < 6 ? -400 : 400, 0, 0]);
    cloth.set({ externalAcceleration: [0, 0, 0], particleAccelerations });
    return cloth;
  }

  test("keeps its mass, its momentum and its triangles", () => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const cloth = start(world);
    run(world, 0.15);
    cloth.setParticleAccelerations(null);
    expect(cloth.particleCount).toBeGreaterThanOrEqual(144 + 12);
    const sources = sourcesOf(cloth);
    expect(indicesOf(cloth).map((particle) => sources[particle])).toEqual(Array.from(mesh.indices));

    // The centre is weighed by the triangles' areas, so it would stray if the solver shared the masses otherwise.
    const before = centerOfMass(cloth, mesh.positions);
    run(world, 0.5);
    const velocity = centerOfMass(cloth, mesh.positions).map((x, axis) => (x - before[axis]) / 0.5);
    // Its halves fly apart at tens of metres a second, in single precision.
    [0, 0, 1].forEach((expected, axis) => expect(Math.abs(velocity[axis] - expected)).toBeLessThan(0.05));
    const xs = worldPoints(cloth).map(([x]) => x);
    expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(10);
  });

  test("is saved with its tears, and with a pin on a particle that was split off", () => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const cloth = start(world);
    run(world, 0.1);
    cloth.setPins([144]);
    const copy = World.load(world.save());
    onTestFinished(() => copy.dispose());
    expect(indicesOf(copy.getCloths()[0])).toEqual(indicesOf(cloth));
    for (const each of [world, copy]) run(each, 0.2);
    expect(copy.hash()).toBe(world.hash());
  });

  test("rolls back across the tear, to the same bits", () => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const cloth = start(world);
    const checkpoint = world.checkpoint();
    run(world, 0.2);
    const torn = [world.hash(), indicesOf(cloth)];
    world.restore(checkpoint);
    expect([cloth.particleCount, indicesOf(cloth)]).toEqual([144, Array.from(mesh.indices)]);
    run(world, 0.2);
    expect([world.hash(), indicesOf(cloth)]).toEqual(torn);
  });
});

test.each([false, true])(
  "a cannonball goes through a sheet that holds a football, self-collision %s",
  (selfCollision) => {
    const drop = (mass: number) => {
      const world = makeReleaseWorld();
      const rim = range(400).filter((i) => i < 20 || i >= 380 || i % 20 === 0 || i % 20 === 19);
      const cloth = addSheet(world, 20, { rotation: [-Math.PI / 2, 0, 0], pins: rim, tearStrain: 0.4, selfCollision });
      const { body } = add(world, ball(0.15), { mass, position: [0, 0.4, 0] });
      run(world, 1.5);
      return { tore: cloth.particleCount > 400, fell: body.getPosition().y < -1 };
    };
    expect(drop(0.4)).toEqual({ tore: false, fell: false });
    expect(drop(100)).toEqual({ tore: true, fell: true });
  },
);

test.each([50, 300])("a bullet at %d m/s leaves a hole, and takes with it only the cloth in its way", (speed) => {
  const world = makeReleaseWorld({ gravity: [0, 0, 0] });
  const cloth = addSheet(world, 20, { pins: cornersOf(20), tearStrain: 0.4 });
  const shot = { ccd: true, linearDamping: 0, position: [0.01, 0.02, -3], linearVelocity: [0, 0, speed] } as const;
  const { body } = add(world, ball(0.02), { mass: 0.05, ...shot });
  run(world, 0.2);
  expect(cloth.particleCount).toBeGreaterThan(400);
  // By momentum, it has swept up at least one particle of 0.55 g, and under a fifth of the sheet, which
  // holds on until the step ends.
  const swept = 0.05 * (speed / body.getLinearVelocity().z - 1);
  expect(swept).toBeGreaterThan(0.0003);
  expect(swept).toBeLessThan(0.04);
});

test("a pellet that is smaller than a cell is stopped or leaves a hole, wherever it hits", () => {
  for (const k of range(8)) {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const cloth = addSheet(world, 17, { pins: cornersOf(17), tearStrain: 0.3 });
    const position = [0.11 - 0.023 * k, 0.07 + 0.011 * k, -0.6 - 0.07 * k] as const;
    const { body } = add(world, ball(0.01), { mass: 0.03, position, linearVelocity: [0, 0, 50] });
    run(world, 0.2);
    expect(cloth.particleCount > 17 * 17 || body.getLinearVelocity().z < 0, `shot ${k}`).toBe(true);
  }
});

describe("tethers on a cloth that can tear", () => {
  function sags(tearStrain: number) {
    const world = makeReleaseWorld();
    const curtain = addSheet(world, 12, { pins: range(12), density: 10, damping: 5, tearStrain, mask: 0 });
    const net = { position: [3, 0, 0], rotation: [-Math.PI / 2, 0, 0], pins: cornersOf(12), tearStrain } as const;
    addSheet(world, 12, net);
    const lying = add(world, ball(0.2), { mass: 20, position: [3, 0.21, 0] }).body;
    const hung = add(world, box(0.2, 0.1, 0.1), { mass: 20, position: [6, -0.55, 0] }).body;
    const attachments = range(5).map((i) => ({ particle: 100 + i, body: hung }));
    world.createCloth({ ...STRIP, position: [6, 0, 0], pins: range(5), attachments, tearStrain, mask: 0 });
    run(world, 1.5);
    return [Math.min(...heights(curtain)), lying.getPosition().y, hung.getPosition().y];
  }

  test("bear its weight, a body on it and one that hangs from it as if it could not, when the limit is far off", () => {
    // Without tethers, each is lower by more than 0.2 m.
    const never = sags(Infinity);
    sags(1e4).forEach((y, i) => expect(Math.abs(y - never[i])).toBeLessThan(0.001));
  });

  test("hold a strip to their 2% at a third of the load that tears it", () => {
    // The fabric alone would lengthen by half of the strain at its top, which is 10%.
    // The substeps let its edges be as stiff as asked.
    const cloth = loadStrip(makeReleaseWorld(), 0.2, { tearStrain: 0.6, substeps: 16 });
    expect(Math.min(...heights(cloth))).toBeGreaterThan(-0.525);
  });

  test("do not carry a piece past the neck that it hangs by", () => {
    // Only the middle two of ten columns of cells join the halves. The lower pulls on them with twice their limit.
    const { positions, indices } = gridMesh({ width: 1, height: 1, columns: 11, rows: 11 });
    const kept = range(indices.length).filter((corner) => {
      const cell = Math.floor(corner / 6);
      return cell < 20 || cell >= 50 || cell % 10 === 4 || cell % 10 === 5;
    });
    const world = makeReleaseWorld();
    const density = (2 * 0.3 * MODULUS * 0.2) / (0.5 * G);
    const settings = { ...IDEAL, pins: range(11), density, tearStrain: 0.3 };
    const cloth = world.createCloth({ positions, indices: kept.map((corner) => indices[corner]), ...settings });
    run(world, 1.5);
    expect(heights(cloth)[115]).toBeLessThan(-2);
  });
});

test("a limit that is given later tears what tethers held", () => {
  const world = makeWorld();
  const cloth = addSheet(world, 10, { pins: cornersOf(10).slice(0, 2), density: 50 });
  run(world, 0.5);
  expect(Math.min(...heights(cloth))).toBeGreaterThan(-0.8);
  cloth.setTearStrain(0.2);
  run(world, 1.5);
  expect(Math.min(...heights(cloth))).toBeLessThan(-2);
});

test("the coarse level of a large cloth carries no load across a slit", () => {
  const world = makeReleaseWorld();
  // Two halves with no triangle between them. Quads of four particles lie across the slit, since its row is odd.
  const side = 80;
  const { positions, indices } = gridMesh({ width: 1, height: 1, columns: side, rows: side });
  const kept = range(indices.length).filter((corner) => {
    const rows = range(3).map((k) => Math.floor(indices[corner - (corner % 3) + k] / side));
    return Math.min(...rows) !== 40;
  });
  const stiff = { stretchStiffness: 1, shearStiffness: 1, substeps: 4, tethers: false, pins: range(side) };
  const cloth = world.createCloth({ positions, indices: kept.map((corner) => indices[corner]), ...IDEAL, ...stiff });
  const before = heights(cloth);
  run(world, 0.5);
  const falls = heights(cloth).map((y, i) => before[i] - y);
  // Semi-implicit Euler falls farther by g·t·h/2, which is 1 cm.
  for (const fall of falls.slice(41 * side)) expect(Math.abs(fall - G / 8)).toBeLessThan(0.015);
  expect(Math.max(...falls.slice(0, 41 * side))).toBeLessThan(0.01);
});
