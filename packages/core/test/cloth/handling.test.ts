// Cloth as it is handled, at its default settings: gripped, dragged, draped, shot at and piled up.
import { describe, expect, test } from "vitest";
import { type Cloth, PairFlag, type Shape, gridMesh } from "../../src/index.js";
import { DT, G, add, addFloor, ball, box, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";
import {
  IDEAL,
  LEVEL,
  type Point,
  addSheet,
  centroid,
  distance,
  heights,
  indicesOf,
  localPoints,
  range,
  worldPoints,
} from "./support.js";

const cornersOfBox = (size: Point) =>
  range(8).flatMap((i) => size.map((side, axis) => side * (((i >> axis) & 1) - 0.5)));
const BOX_TRIANGLES = [
  0, 3, 1, 0, 2, 3, 4, 7, 6, 4, 5, 7, 0, 5, 4, 0, 1, 5, 2, 7, 3, 2, 6, 7, 0, 6, 2, 0, 4, 6, 1, 7, 5, 1, 3, 7,
];
const BOXES: [string, (size: Point) => Shape][] = [
  ["box", (size) => box(...size)],
  ["hull", (size) => ({ type: "hull", points: cornersOfBox(size) })],
  ["mesh", (size) => ({ type: "mesh", positions: cornersOfBox(size), indices: BOX_TRIANGLES })],
];

/** The most that any edge is longer than at rest, as a share of that. */
function greatestStretch(cloth: Cloth, rest: Point[]) {
  const [points, indices] = [worldPoints(cloth), indicesOf(cloth)];
  return indices.reduce((most, a, corner) => {
    const b = indices[corner - (corner % 3) + ((corner + 1) % 3)];
    return Math.max(most, distance(points[a], points[b]) / distance(rest[a], rest[b]) - 1);
  }, 0);
}

/** The longest edge along a row or a column of a square grid. Diagonals are left out, since shear is soft. */
function longestThread(cloth: Cloth, side: number) {
  const points = worldPoints(cloth);
  const longestAt = (p: Point, i: number) =>
    Math.max(i % side ? distance(p, points[i - 1]) : 0, i >= side ? distance(p, points[i - side]) : 0);
  return Math.max(...points.map(longestAt));
}

describe("a pinch", () => {
  /** Two pads with a friction of 1 press on a sheet with `force` (N), and lift it by half a metre. Returns its slip. */
  function lift(force: number, weight: number, pad: number) {
    const world = makeReleaseWorld();
    const cloth = addSheet(world, 21, { pins: [0, 20], friction: 1, density: weight / G / 0.25 }, 0.5);
    const hand = world.createBody({ type: "kinematic" });
    for (const side of [-1, 1]) {
      const { body } = add(
        world,
        box(pad, pad, 0.04),
        { position: [0, 0.17, 0.06 * side], mass: 0.2 },
        { friction: 1 },
      );
      // The pads meet 0.02 m short of the target.
      const motor = { target: 0.06, stiffness: force / 0.02, damping: force * 5 };
      world.createSliderJoint({ bodyA: hand, bodyB: body, axis: [0, 0, -side], motor });
    }
    run(world, 1.5);
    const before = heights(cloth)[73];
    cloth.setPins([]);
    for (let step = 1; step <= 240; step++) {
      hand.setKinematicTarget({ position: [0, 0.5 * Math.min(step / 120, 1), 0] });
      world.step();
    }
    return before + 0.5 - heights(cloth)[73];
  }

  test.each([0.12, 0.24])("between pads of %d m holds a light sheet to a millimetre", (pad) => {
    expect(Math.abs(lift(10, 0.5, pad))).toBeLessThan(0.001);
  });

  test.each([
    ["fingertips", ball(0.05), false],
    ["pads that are pressed by an impulse in each step", box(0.1, 0.1, 0.1), true],
  ])("between %s holds half of 2μN, and drops twice that", (_, shape, byImpulse) => {
    const fall = (weight: number) => {
      const world = makeReleaseWorld();
      const cloth = addSheet(world, 17, { pins: [0, 16], friction: 1, density: weight / G / 0.25 }, 0.5);
      const locks = { enabledRotations: [false, false, false], enabledTranslations: [false, false, true] } as const;
      const pads = [-1, 1].map(
        (side) => add(world, shape, { position: [0.01, 0.17, 0.065 * side], mass: 1, ...locks }, { friction: 1 }).body,
      );
      for (let step = 0; step < 150; step++) {
        if (step === 30) cloth.setPins([]);
        pads.forEach((pad, i) =>
          byImpulse ? pad.applyImpulse([0, 0, (i ? -2 : 2) * DT]) : pad.applyForce([0, 0, i ? -2 : 2]),
        );
        world.step();
      }
      // This particle is the nearest to their middle.
      return 0.156 - heights(cloth)[3 * 17 + 8];
    };
    expect(fall(2)).toBeLessThan(0.02);
    expect(fall(8)).toBeGreaterThan(1);
  });

  test("holds half of 2μN, and drops twice that", () => {
    expect(lift(2, 2, 0.24)).toBeLessThan(0.01);
    expect(lift(2, 8, 0.24)).toBeGreaterThan(1);
  });

  test.each([
    [5, true],
    [0.005, false],
  ])("under a block of %d kg keeps a cloth from sliding off a table: %s", (mass, holds) => {
    const world = makeReleaseWorld();
    add(world, box(1, 0.2, 2), { type: "static", position: [-0.8, -0.11, 0] });
    const cloth = addSheet(world, 21, { rotation: LEVEL, pins: range(21).map((row) => 21 * row) });
    add(world, box(0.15), { mass, position: [-0.4, 0.09, 0] });
    run(world, 1);
    cloth.setPins([]);
    run(world, 2);
    expect(Math.max(...heights(cloth)) > -0.02).toBe(holds);
  });
});

describe("a crate on a rug", () => {
  /** The crate starts 0.6 m from being clear of the rug, which is pulled by its far edge. */
  function pull(speed: number, seconds: number, mass: number, [rug, crate, floor]: number[]) {
    const world = makeReleaseWorld();
    addFloor(world, { friction: floor });
    const pins = range(21).map((row) => 21 * row + 20);
    const cloth = addSheet(world, 21, { rotation: LEVEL, position: [0, 0.01, 0], friction: rug, pins });
    const { body } = add(world, box(0.2), { mass, position: [0.013, 0.13, 0.007] }, { friction: crate });
    run(world, 0.5);
    const speeds = range(Math.round(seconds / DT)).map((step) => {
      cloth.setPosition([speed * (step + 1) * DT, 0.01, 0]);
      world.step();
      return body.getLinearVelocity().x;
    });
    return { speeds, moved: body.getPosition().x - 0.013 };
  }

  test.each([0.3, 5])("stays where it is if there is no friction, at %d m/s", (speed) => {
    // The rug moves 0.9 m.
    expect(Math.abs(pull(speed, 0.9 / speed, 1, [0, 0.5, 0.5]).moved)).toBeLessThan(0.01);
  });

  describe.each([
    ["as rough as", [0.5, 0.5, 0.5]],
    ["smoother than", [0.5, 0.18, 0.5]],
    ["rougher than", [0.5, 0.5, 0.18]],
  ])("that is %s the floor", (_, frictions) => {
    test.each([1, 10])("and weighs %d kg gains speed at μg while the rug is snatched away", (mass) => {
      const { speeds } = pull(2, 0.25, mass, frictions);
      const acceleration = (speeds[14] - speeds[4]) / (10 * DT);
      // Particles enter and leave the pinch, whose force is shared out by the last substep's squeeze.
      expect(Math.abs(acceleration / (Math.sqrt(frictions[0] * frictions[1]) * G) - 1)).toBeLessThan(0.1);
    });

    test("rides on a rug that is drawn slowly", () => {
      // It lags by the tethers' slack and by v²/2μg, 3 cm in all, and may slip a little if the rug lines it.
      expect(Math.abs(pull(0.3, 1.5, 1, frictions).moved - 0.45)).toBeLessThan(0.06);
    });

    test("slides to a stop by the lesser friction, when it is shoved on a loose rug", () => {
      const world = makeReleaseWorld();
      addFloor(world, { friction: frictions[2] });
      addSheet(world, 21, { rotation: LEVEL, position: [0, 0.01, 0], friction: frictions[0] });
      const { body } = add(world, box(0.2), { mass: 10, position: [-0.2, 0.13, 0] }, { friction: frictions[1] });
      run(world, 0.5);
      body.setLinearVelocity([1.2, 0, 0]);
      run(world, 1);
      const least = Math.sqrt(frictions[0] * Math.min(frictions[1], frictions[2]));
      // A rug that goes along adds 2% to the mass, and its friction comes a step late.
      expect(Math.abs((body.getPosition().x + 0.2) / (1.2 ** 2 / (2 * least * G)) - 1)).toBeLessThan(0.15);
    });
  });
});

test.each<[string, Shape, boolean]>([
  ["post", { type: "cylinder", radius: 0.04, height: 1 }, true],
  ["post", { type: "cylinder", radius: 0.04, height: 1 }, false],
  ["peg", box(0.04, 1, 0.04), true],
  ["cone", { type: "cone", radius: 0.2, height: 1 }, true],
])("a sheet slides over a %s with no thread stretched by half (%#)", (_, shape, tethers) => {
  const world = makeReleaseWorld();
  add(world, shape, { type: "static", position: [0, -0.53, 0.013] });
  const cloth = addSheet(world, 30, { rotation: LEVEL, tethers, pins: range(30).map((row) => 30 * row + 29) }, 1.2);
  run(world, 0.8);
  let most = 0;
  for (let step = 1; step <= 100; step++) {
    cloth.setPosition([step * DT, 0, 0]);
    world.step();
    most = Math.max(most, longestThread(cloth, 30) / (1.2 / 29) - 1);
  }
  // The sheet's weight of 2.8 N, on one thread of 178 N/m, would stretch it by 40%.
  expect(most).toBeLessThan(0.5);
});

test.each([1, 80])("a trampoline holds a ball of %d kg without parting in the middle", (mass) => {
  const world = makeReleaseWorld();
  const rim = range(400).filter((i) => i < 20 || i >= 380 || i % 20 === 0 || i % 20 === 19);
  const cloth = addSheet(world, 20, { rotation: LEVEL, pins: rim }, 1.5);
  const { body } = add(world, ball(0.25), { mass, position: [0.1, 0.8, 0] });
  run(world, 2);
  // Tethers of 0.75 m with 2% of slack sag by 0.15 m, and the ball presses a particle a little past that.
  expect(body.getPosition().y - 0.25).toBeGreaterThan(-0.25);
  expect(longestThread(cloth, 20) / (1.5 / 19)).toBeLessThan(1.3);
});

test("a ball rides in a net that hangs from a moving body", () => {
  const world = makeReleaseWorld();
  const body = world.createBody({ type: "kinematic" });
  const attachments = [0, 15, 240, 255].map((particle) => ({ particle, body }));
  addSheet(world, 16, { ...IDEAL, rotation: LEVEL, attachments }, 1.5);
  const load = add(world, ball(0.15), { mass: 1, position: [0, 0.2, 0], linearDamping: 0 }).body;
  for (let step = 1; step <= 420; step++) {
    body.setLinearVelocity([3 * Math.min(step / 300, 1), 0, 0]);
    world.step();
  }
  // The tethers leave a level valley between the corners, so it need not rest in the very middle.
  expect(Math.abs(load.getPosition().x - body.getPosition().x)).toBeLessThan(0.3);
  expect(load.getLinearVelocity().x).toBeCloseTo(3, 1);
});

test("a sleeping cloth is found by a trigger that comes from far off", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  addSheet(world, 4);
  run(world, 1);
  const events = record(world, "trigger");
  const trigger = add(world, ball(0.3), { type: "kinematic", position: [0, 0, 5] }, { trigger: true }).body;
  run(world, 1);
  trigger.setLinearVelocity([0, 0, -10]);
  run(world, 0.5);
  expect(events).toHaveLength(1);
});

test.each(BOXES)("a sheet that is dragged over a narrow wall slides off the corners of a %s", (_, shapeOf) => {
  const world = makeReleaseWorld();
  add(world, shapeOf([0.4, 0.5, 0.04]), { type: "static", position: [0, 0.25, 0] });
  const cloth = addSheet(world, 25, { position: [0, 0.32, -0.2], pins: [0, 24] }, 0.6);
  const rest = localPoints(cloth);
  let most = 0;
  for (let step = 1; step <= 150; step++) {
    cloth.setPosition([0, 0.32, 0.5 * step * DT - 0.2]);
    world.step();
    most = Math.max(most, greatestStretch(cloth, rest));
  }
  // A snag stretches an edge several times over.
  expect(most).toBeLessThan(0.6);
  expect(Math.min(...worldPoints(cloth).map(([, , z]) => z))).toBeGreaterThan(0.2);
});

describe("nothing shows through by 5 mm", () => {
  /** The deepest of a fine lattice of points on the cloth, which lies on a shape whose top is at y = 0.4. */
  function drape(shape: Shape, side: number, depthOf: (p: number[]) => number) {
    const world = makeReleaseWorld();
    add(world, shape, { type: "static" });
    const cloth = addSheet(world, side, { position: [0.01, 0.6, 0.02], rotation: [-Math.PI / 2, 0, 0.3] }, 1.5);
    run(world, 1.5);
    const [points, indices] = [worldPoints(cloth), indicesOf(cloth)];
    let deepest = -Infinity;
    for (let first = 0; first < indices.length; first += 3) {
      const [a, b, c] = range(3).map((k) => points[indices[first + k]]);
      for (let i = 0; i <= 8; i++) {
        for (let j = 0; i + j <= 8; j++)
          deepest = Math.max(deepest, depthOf(a.map((x, k) => x + ((b[k] - x) * i + (c[k] - x) * j) / 8)));
      }
    }
    // It has not slid off.
    expect(deepest).toBeGreaterThan(-0.02);
    return deepest;
  }

  describe.each([8, 24])("under %d particles a side", (side) => {
    test.each(BOXES)("of a %s's corners", (_, shapeOf) => {
      expect(drape(shapeOf([0.8, 0.8, 0.8]), side, (p) => 0.4 - Math.max(...p.map(Math.abs)))).toBeLessThan(0.005);
    });

    test("of a cylinder's rim", () => {
      const depthOf = ([x, y, z]: number[]) => 0.4 - Math.max(Math.abs(y), Math.hypot(x, z));
      expect(drape({ type: "cylinder", radius: 0.4, height: 0.8 }, side, depthOf)).toBeLessThan(0.005);
    });

    test("of a cone's tip", () => {
      const depthOf = ([x, y, z]: number[]) => Math.min((0.4 - y - 2 * Math.hypot(x, z)) / Math.sqrt(5), y + 0.4);
      expect(drape({ type: "cone", radius: 0.4, height: 0.8 }, side, depthOf)).toBeLessThan(0.005);
    });
  });
});

test("a ball that is smaller than a cell is caught", () => {
  const world = makeReleaseWorld();
  addSheet(world, 16, { rotation: LEVEL, pins: [0, 15, 240, 255] }, 1.5);
  const { body } = add(world, ball(0.03), { mass: 0.05, position: [0.1, 1, 0] });
  run(world, 2);
  expect(body.getPosition().y).toBeGreaterThan(-0.25);
});

test.each([100, 900])("a ball at %d m/s is met from any distance, by a cloth that sleeps", (speed) => {
  for (const start of range(5)) {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const cloth = addSheet(world, 16, { pins: [0, 15, 240, 255], report: PairFlag.TouchFound });
    run(world, 0.6);
    expect(cloth.isSleeping()).toBe(true);
    const events = record(world, "clothContact");
    const position = [0.1, 0.13, -speed * DT * (2 + start / 5)] as const;
    add(world, ball(0.11), { ccd: true, mass: 0.43, position, linearVelocity: [0, 0, speed] });
    run(world, 4 * DT);
    expect(events).not.toHaveLength(0);
  }
});

test("a fast body that starts beside a cloth is reported once", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  addSheet(world, 8, { report: PairFlag.TouchFound });
  const events = record(world, "clothContact");
  add(world, ball(0.2), { mass: 1, position: [0, 0, -0.3], linearVelocity: [0, 0, 50] });
  world.step();
  expect(events).toHaveLength(1);
});

test("a body that is near, but not touching, changes nothing", () => {
  const [alone, beside] = [false, true].map((hasBody) => {
    const world = makeWorld();
    const cloth = addSheet(world, 12, { rotation: LEVEL, pins: [0, 11, 132, 143] });
    if (hasBody) add(world, ball(0.1), { position: [0, 0.3, 0], gravityScale: 0 });
    run(world, 0.4);
    return worldPoints(cloth);
  });
  expect(beside).toEqual(alone);
});

test("a pile of five sheets lies still and sleeps", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  const sheets = range(5).map((i) =>
    addSheet(world, 16, {
      position: [i * 0.013, 0.1 + i * 0.15, i * 0.02],
      rotation: [-Math.PI / 2, 0, i * 0.3],
      selfCollision: true,
    }),
  );
  run(world, 6);
  expect(sheets.map((sheet) => sheet.isSleeping())).not.toContain(false);
  const [x, , z] = centroid(worldPoints(sheets[4]));
  expect(Math.hypot(x - 0.052, z - 0.08)).toBeLessThan(0.05);
});

test("a vertex in no triangle stays where it is, and lets the cloth sleep", () => {
  const world = makeReleaseWorld();
  const { positions, indices } = gridMesh({ width: 1, height: 1, columns: 8, rows: 8 });
  const cloth = world.createCloth({ positions: [...positions, 0, 0, 0.25], indices, pins: range(8) });
  run(world, 5);
  expect([cloth.isSleeping(), worldPoints(cloth)[64]]).toEqual([true, [0, 0, 0.25]]);
});

test("a cloth whose only pin is in no triangle is saved and loaded", () => {
  const world = makeWorld();
  world.createCloth({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 1, 2], pins: [3] });
  world.step();
  const hash = world.hash();
  world.load(world.save());
  expect(world.hash()).toBe(hash);
});

test("memory follows the cloth that is near each of a thousand cans", () => {
  const world = makeReleaseWorld();
  const can: Shape = { type: "cylinder", radius: 0.056, height: 0.13 };
  for (const i of range(1024)) {
    add(world, can, {
      type: "static",
      position: [((i % 32) + 0.5) * 0.1875 - 3, 0.065, ((i >> 5) + 0.5) * 0.1875 - 3],
    });
  }
  addSheet(world, 64, { position: [0, 0.15, 0], rotation: LEVEL, virtualParticles: "auto" }, 6);
  world.step();
  // Every quad against every can would take 134 MB, and with the lattice ten times that.
  expect(world.getStats().memoryBytes).toBeLessThan(60e6);
  expect(world.getStats().skippedPairs).toBe(0);
});

test("two cloths that are all within reach of each other go without some pairs, and say so", () => {
  const world = makeReleaseWorld();
  for (const z of [0, 0.1]) addSheet(world, 48, { position: [0, 0, z], selfCollision: true, selfCollisionDistance: 3 });
  world.step();
  expect(world.getStats().skippedPairs).toBeGreaterThan(0);
});

test("the memory for self-collision is set aside before the step, however the cloths crowd", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  for (const i of range(22)) {
    addSheet(world, 30, { rotation: LEVEL, position: [0, 0.02 + i * 1e-5, 0], selfCollision: true, substeps: 4 }, 2);
  }
  world.step();
  const { memoryBytes } = world.getStats();
  run(world, 3 * DT);
  // What a step takes beyond its reserve would be the end of a world that is full.
  expect(world.getStats().memoryBytes).toBeLessThan(1.05 * memoryBytes);
});

test.each<[string, Shape]>([
  ["wall", box(0.02, 1, 4)],
  ["post", { type: "cylinder", radius: 0.04, height: 1 }],
])("a fine sheet that is snatched over a thin %s does not catch on it", (_, shape) => {
  const world = makeWorld();
  world.createBody({ type: "static", position: [0, -0.53, 0] }).createCollider({ shape });
  const cloth = addSheet(world, 30, { rotation: LEVEL, pins: range(30).map((row) => 30 * row + 29) }, 1.2);
  const rest = worldPoints(cloth);
  for (let i = 0; i < 70; i++) world.step();
  let stretch = 0;
  for (let i = 0, x = 0; x < 2.5; i++) {
    x += 10 * Math.min(i / 6, 1) * DT;
    cloth.setPosition([x, 0, 0]);
    world.step();
    stretch = Math.max(stretch, greatestStretch(cloth, rest));
  }
  // A particle that stays behind for one step at this speed stretches its edges by four times their length.
  expect(stretch).toBeLessThan(1.5);
});

test("the default virtual particles are read back as an empty list, which sets them again", () => {
  const world = makeWorld();
  world.createBody({ type: "static", position: [0.1, -0.2, 0.15] }).createCollider({ shape: ball(0.05) });
  const [first, second] = range(2).map(() => addSheet(world, 2, { rotation: LEVEL }));
  expect(first.getVirtualParticles()).toEqual({ indices: new Uint32Array(), weights: new Float32Array() });
  second.setVirtualParticles(null);
  second.setVirtualParticles(first.getVirtualParticles());
  for (let i = 0; i < 30; i++) world.step();
  // Only a virtual particle can meet a ball in the middle of the one cell.
  expect(worldPoints(second)).toEqual(worldPoints(first));
});

test("a large sheet that is stiff in shear keeps its diagonals over a ball", () => {
  const side = 128;
  const world = makeReleaseWorld();
  world.createBody({ type: "static", position: [0, -0.8, -0.2] }).createCollider({ shape: ball(0.5) });
  const stiff = { stretchStiffness: 1, shearStiffness: 1, substeps: 4 };
  const cloth = addSheet(world, side, { ...stiff, rotation: LEVEL, pins: [0, side - 1] }, 2);
  for (let i = 0; i < 150; i++) world.step();
  const points = worldPoints(cloth);
  const cells = range(side * (side - 1)).filter((i) => i % side < side - 1);
  const strains = cells.map((i) => distance(points[i], points[i + side + 1]) / ((2 * Math.SQRT2) / (side - 1)) - 1);
  // The diagonals alone are at their ceiling, and give by over 5%.
  expect(strains.reduce((sum, strain) => sum + Math.abs(strain), 0) / cells.length).toBeLessThan(0.045);
});
