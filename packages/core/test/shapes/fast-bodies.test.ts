import { describe, expect, test } from "vitest";
import { PairFlag, type Shape, World } from "../../src/index.js";
import {
  CONVEX_TYPES,
  ORIGIN,
  addScaled,
  between,
  boxTriangles,
  forAll,
  gridTriangles,
  meshOf,
} from "../support/geometry.js";
import { randomDirection, randomRotation, randomShape, rotate, times, triple } from "../support/geometry.js";
import { DT, add, ball, box, makeReleaseWorld, makeWorld, record, run, seededRandom, size } from "../support/scenes.js";

const WEIGHTLESS = { gravity: ORIGIN };
const WALL = box(0.02, 10, 10);

function fire(world: World, speed: number, settings = {}, material = {}, x = -3) {
  return add(world, ball(0.05), { position: [x, 0, 0], linearVelocity: [speed, 0, 0], ...settings }, material).body;
}

describe("a fast body stays inside a room", () => {
  const ROOMS: Record<string, (world: World) => void> = {
    "of triangles": (world) => add(world, meshOf(boxTriangles([8, 8, 8])), { type: "static" }),
    "of thin boxes": (world) => {
      for (let face = 0; face < 6; face++) {
        const along = (value: number, rest: number) => [0, 1, 2].map((axis) => (axis === face >> 1 ? value : rest));
        add(world, box(...along(0.01, 8.02)), { type: "static", position: along(face & 1 ? 4 : -4, 0) as never });
      }
    },
  };
  test.each(Object.keys(ROOMS).flatMap((room) => CONVEX_TYPES.map((type) => [room, type] as const)))(
    "%s: %s",
    (room, type) => {
      forAll(8, (random) => {
        const world = new World();
        ROOMS[room](world);
        const motion = {
          rotation: randomRotation(random),
          linearVelocity: times(randomDirection(random), between(random, 20, 600)),
          angularVelocity: times(randomDirection(random), between(random, 0, 40)),
        };
        const { body } = add(world, randomShape(type, random), motion, { restitution: random() < 0.5 ? 0.8 : 0 });
        let farthest = 0;
        for (let i = 0; i < 60; i++) {
          world.step();
          const { x, y, z, w } = body.getRotation();
          const center = addScaled(triple(body.getPosition()), rotate([x, y, z, w], triple(body.getCenterOfMass())), 1);
          farthest = Math.max(farthest, ...center.map(Math.abs));
        }
        world.dispose();
        expect(farthest).toBeLessThan(4);
      });
    },
  );

  const SLENDER: Shape[] = [
    box(2, 0.03, 0.03),
    box(0.6, 0.005, 0.9),
    { type: "cone", radius: 0.03, height: 1 },
    { type: "capsule", radius: 0.01, height: 1.5 },
  ];
  test.each(Object.keys(ROOMS))("%s, and slender ones end up on its floor, not stuck in its walls", (room) => {
    const random = seededRandom(2);
    const world = makeReleaseWorld();
    ROOMS[room](world);
    const bodies = Array.from({ length: 80 }, (_, i) => {
      const motion = {
        rotation: randomRotation(random),
        linearVelocity: times(randomDirection(random), between(random, 2, 200)),
        angularVelocity: times(randomDirection(random), between(random, 0, 100)),
      };
      return add(world, SLENDER[i % 4], motion, { group: 2, mask: 1 }).body;
    });
    run(world, 8);
    for (const body of bodies) {
      const { x, y, z } = body.getPosition();
      expect(Math.max(Math.abs(x), -y, Math.abs(z))).toBeLessThan(4);
      // The longest, stood on end, has its middle a metre up.
      expect(y).toBeLessThan(-2.99);
    }
  });
});

test("the impact is reported with its speed and impulse, and bounces", () => {
  const world = makeWorld(WEIGHTLESS);
  add(world, WALL, { type: "static" });
  const bullet = fire(world, 400, { mass: 0.01 }, { restitution: 0.5, report: PairFlag.TouchFound });
  const events = record(world, "contact");
  run(world, 0.1);
  expect(events).toHaveLength(1);
  expect(events[0].approachSpeed).toBeCloseTo(400, 1);
  expect(Math.abs(events[0].impulse.x)).toBeCloseTo(0.01 * 600, 1);
  expect(bullet.getLinearVelocity().x).toBeCloseTo(-200, 0);
});

test("a kinematic body at rest stops a fast body that has no ccd", () => {
  const world = makeWorld();
  add(world, box(10, 0.02, 10), { type: "kinematic" });
  const { body } = add(world, { type: "sphere", radius: 0.05 }, { position: [0, 3, 0], linearVelocity: [0, -100, 0] });
  run(world, 1);
  expect(body.getPosition().y).toBeCloseTo(0.06, 2);
});

test("a rod is stopped by a pole that misses its middle", () => {
  const world = makeWorld(WEIGHTLESS);
  add(world, { type: "cylinder", radius: 0.02, height: 5 }, { type: "static", position: [0, 0, 0.7] });
  const { body } = add(world, box(0.1, 0.1, 2), { position: [-2, 0, 0], linearVelocity: [300, 0, 0] });
  world.step();
  // It stops 1 cm into the pole.
  expect(body.getPosition().x).toBeCloseTo(-0.06, 2);
});

describe("a rod that spins in place", () => {
  const spin = (world: World, speed: number, settings = {}) =>
    add(world, box(4, 0.05, 0.05), { angularVelocity: [0, speed, 0], ...settings }).body;
  const POLES: [string, Shape][] = [
    ["cylinder", { type: "cylinder", radius: 0.02, height: 4 }],
    ["mesh", meshOf(boxTriangles([0.04, 4, 0.04]))],
  ];

  test.each(POLES)("is stopped by a thin %s, at any speed and radius", (_, pole) => {
    forAll(12, (random) => {
      const world = makeWorld(WEIGHTLESS);
      add(world, pole, { type: "static", position: [0, 0, -between(random, 0.4, 1.8)] });
      const rod = spin(world, between(random, 10, 150), {
        enabledTranslations: [false, false, false],
        enabledRotations: [false, true, false],
      });
      for (let i = 0; i < 20; i++) {
        world.step();
        const { y, w } = rod.getRotation();
        expect(Math.abs(2 * Math.atan2(y, w))).toBeLessThan(Math.PI / 2);
      }
      expect(rod.getAngularVelocity().y).toBeLessThan(0.1);
    });
  });

  test("loses no time to a pole that it just clears, or a floor that it skims", () => {
    const turned = (isHemmedIn: boolean) => {
      const world = makeWorld(WEIGHTLESS);
      if (isHemmedIn) add(world, POLES[0][1], { type: "static", position: [0, 0, 2.1] });
      if (isHemmedIn) add(world, box(20, 1, 20), { type: "static", position: [0, -0.53, 0] });
      const rod = spin(world, 50);
      run(world, 0.5);
      return rod.getRotation().y;
    };
    expect(turned(true)).toBeCloseTo(turned(false), 4);
  });

  test("is seen by a thin trigger", () => {
    const world = makeWorld(WEIGHTLESS);
    add(world, POLES[0][1], { type: "static", position: [0, 0, -1.5] }, { trigger: true });
    spin(world, 40);
    const events = record(world, "trigger");
    run(world, 5 * DT);
    expect(events.map((event) => event.phase)).toEqual(["enter", "leave"]);
  });

  test("bats a ball with ccd away at the speed of the point that hits it", () => {
    const world = makeWorld(WEIGHTLESS);
    spin(world, 40, { type: "kinematic" });
    const target = add(world, ball(0.05), { position: [0, 0, -1.5], ccd: true }, { friction: 0 }).body;
    run(world, 4 * DT);
    // Within a step the rod turns 38°, and pushes along its first normal all the while.
    expect(size(target.getLinearVelocity()) / (40 * 1.5)).toBeCloseTo(1, 1);
  });
});

test("a wheel that rolls fast loses no ground", () => {
  const world = makeWorld();
  add(world, meshOf(gridTriangles(40, 2)), { type: "static" });
  const motion = { rotation: [Math.PI / 2, 0, 0], linearVelocity: [30, 0, 0], angularVelocity: [0, 0, -100] } as const;
  const { body } = add(world, { type: "cylinder", radius: 0.3, height: 0.2 }, { position: [-15, 0.3, 0.5], ...motion });
  run(world, 1);
  expect(body.getPosition().x).toBeCloseTo(15, 1);
});

test.each<[string, Shape]>([
  ["box", box(400, 0.002, 4)],
  ["mesh", meshOf(gridTriangles(40, 10))],
])("sliding fast over a %s loses no ground", (_, floor) => {
  const world = makeWorld();
  add(world, floor, { type: "static" });
  const { body } = add(world, box(0.5), { position: [-100, 0.251, 0.3], linearVelocity: [150, 0, 0] }, { friction: 0 });
  run(world, 1);
  expect(body.getPosition().x).toBeCloseTo(50, 2);
});

describe("against moving bodies", () => {
  test.each([
    [false, false, true],
    [true, false, false],
    [false, true, false],
  ])("with ccd %s on the bullet and %s on the plate, passing through is %s", (onBullet, onPlate, passes) => {
    const world = makeWorld(WEIGHTLESS);
    const plate = add(world, WALL, { ccd: onPlate, mass: 3 }).body;
    const bullet = fire(world, 400, { ccd: onBullet, mass: 1 });
    run(world, 0.1);
    expect(bullet.getLinearVelocity().x).toBeCloseTo(passes ? 400 : 100, 0);
    expect(plate.getLinearVelocity().x).toBeCloseTo(passes ? 0 : 100, 0);
  });

  test("two bullets meet head on, and swap velocities", () => {
    const world = makeWorld(WEIGHTLESS);
    const [left, right] = [fire(world, 500, { ccd: true }, { restitution: 1 }), fire(world, -300, {}, {}, 4)];
    run(world, 0.1);
    expect([left.getLinearVelocity().x, right.getLinearVelocity().x]).toEqual([
      expect.closeTo(-300, 0),
      expect.closeTo(500, 0),
    ]);
  });

  test("in a volley of bullets, each meets the one that is aimed at it", () => {
    const world = makeWorld(WEIGHTLESS);
    const bullets = Array.from({ length: 200 }, (_, i) => {
      const position = [i % 2 ? 3 : -3, (i >> 1) % 10, Math.floor(i / 20)];
      return fire(world, i % 2 ? -400 : 400, { position, ccd: i % 4 < 2 ? i % 2 === 0 : true });
    });
    run(world, 0.1);
    for (const bullet of bullets) expect(bullet.getLinearVelocity().x).toBeCloseTo(0, 0);
  });

  test("bullets whose paths cross at different times miss", () => {
    const world = makeWorld(WEIGHTLESS);
    const first = fire(world, 400, { ccd: true });
    add(world, ball(0.05), { position: [0, -1, 0], linearVelocity: [0, 400, 0], ccd: true });
    run(world, 0.1);
    expect(first.getPosition().x).toBeCloseTo(37, 3);
  });

  test("a fast bat hits a sleeping ball", () => {
    const world = makeWorld(WEIGHTLESS);
    const target = fire(world, 0, { ccd: true }, {}, 0);
    target.sleep();
    add(world, WALL, { type: "kinematic", position: [-7, 0, 0], linearVelocity: [300, 0, 0] });
    run(world, 0.1);
    expect(target.getLinearVelocity().x).toBeCloseTo(300, 0);
    expect(target.getPosition().x).toBeGreaterThan(23);
  });
});

describe("filters", () => {
  test.each([
    ["a mask", undefined, { mask: 2 }],
    ["a shader that kills the pair", () => PairFlag.Kill, {}],
    ["a shader without DetectContinuous", () => PairFlag.Solve | PairFlag.DetectDiscrete, {}],
  ])("%s lets a bullet through without delay", (_, filterShader, material) => {
    const world = makeWorld({ ...WEIGHTLESS, filterShader });
    add(world, WALL, { type: "static" });
    const bullet = fire(world, 400, {}, material, -10);
    run(world, 0.1);
    expect(bullet.getPosition().x).toBeCloseTo(30, 3);
  });

  test("a shader that accepts the pair stops it", () => {
    const world = makeWorld({ ...WEIGHTLESS, filterShader: () => PairFlag.Default });
    add(world, WALL, { type: "static" });
    const bullet = fire(world, 400, {}, {}, -10);
    run(world, 0.1);
    expect(bullet.getPosition().x).toBeLessThan(0);
  });
});

test.each(["dynamic", "kinematic"])("thin triggers see a fast %s body enter and leave, up to the wall", (type) => {
  const world = makeWorld(WEIGHTLESS);
  const gates = [-1, 0, 2].map(
    (x) => add(world, WALL, { type: "static", position: [x, 0, 0] }, { trigger: true }).collider,
  );
  add(world, WALL, { type: "static", position: [1, 0, 0] });
  fire(world, 400, { type });
  const events = record(world, "trigger");
  run(world, 10 * DT);
  const phasesOf = (gate: unknown) => events.filter((event) => event.trigger === gate).map((event) => event.phase);
  expect(gates.map(phasesOf)).toEqual([
    ["enter", "leave"],
    ["enter", "leave"],
    type === "dynamic" ? [] : ["enter", "leave"],
  ]);
});

test("a trigger sees a body that crosses it before the shader has seen the pair", () => {
  const world = makeWorld({ ...WEIGHTLESS, filterShader: (a, b) => a.filterData[0] | b.filterData[0] });
  const gate = (x: number, flags: number) =>
    add(world, WALL, { type: "static", position: [x, 0, 0] }, { trigger: true, filterData: [flags, 0, 0, 0] }).collider;
  const open = gate(-2, PairFlag.Default);
  gate(-1, PairFlag.Suppress);
  fire(world, 0, { mass: 1 }).applyForce([400 / DT, 0, 0]);
  const events = record(world, "trigger");
  run(world, 4 * DT);
  expect(events.map(({ phase, trigger }) => [phase, trigger === open])).toEqual([
    ["enter", true],
    ["leave", true],
  ]);
});

test.each([
  ["a shader that leaves out Solve", { filterShader: () => PairFlag.Default & ~PairFlag.Solve }, "dynamic"],
  ["keepPairs", { keepPairs: { kinematicStatic: true } }, "kinematic"],
])("a pair unsolved through %s reports the bullet that passes", (_, settings, type) => {
  const world = makeWorld({ ...WEIGHTLESS, ...settings });
  add(world, WALL, { type: "static" });
  const bullet = fire(
    world,
    400,
    { type },
    { report: PairFlag.TouchFound | PairFlag.TouchLost | PairFlag.ContactPoints },
  );
  const events = record(world, "contact");
  run(world, 0.1);
  expect(bullet.getPosition().x).toBeCloseTo(37, 3);
  expect(events.map(({ phase }) => phase)).toEqual(["found", "lost"]);
  const [{ approachSpeed, points, bodyA }] = events;
  expect(approachSpeed).toBeCloseTo(400, 1);
  expect(points[0].position.x).toBeCloseTo(-0.01, 3);
  expect(points[0].normal.x).toBeCloseTo(bodyA === bullet ? -1 : 1, 3);
});
