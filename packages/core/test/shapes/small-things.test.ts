// Dice, cards and coins beside crates, with no setting: each pair's tolerances follow its sizes.
import { describe, expect, test } from "vitest";
import { PairFlag, type RigidBody, type Shape, type World } from "../../src/index.js";
import { ORIGIN, between, gridTriangles, meshOf, place, randomRotation, rotate, triple } from "../support/geometry.js";
import { add, addFloor, ball, box, capsule, makeWorld, range, record, run, seededRandom } from "../support/scenes.js";

const THINGS: Record<string, Shape> = {
  die: box(0.016),
  card: box(0.063, 0.0003, 0.088),
  coin: { type: "cylinder", radius: 0.012, height: 0.002 },
  marble: ball(0.007),
  match: capsule(0.001, 0.04),
};

/** Each has its top at y = 0, and reaches at least 1 m from the origin. */
const TABLES: Record<string, (world: World) => unknown> = {
  floor: addFloor,
  mesh: (world) => add(world, meshOf(gridTriangles(16, 0.25)), { type: "static" }),
  crate(world) {
    add(world, box(9, 1, 9), { type: "static", position: [0, -1.5, 0] });
    add(world, box(2, 1, 2), { position: [0, -0.5, 0] });
  },
};

function lowestPoint(body: RigidBody, shape: Shape) {
  const { x, y, z, w } = body.getRotation();
  return body.getPosition().y - place(shape, ORIGIN, [0, 0, 0, 1]).reach(rotate([-x, -y, -z, w], [0, -1, 0]));
}

describe.for(Object.keys(TABLES))("tossed onto a %s", (table) => {
  test.for(Object.keys(THINGS))("a %s stays out of it", (thing) => {
    const random = seededRandom(3);
    const spin = () => between(random, -10, 10);
    for (let toss = 0; toss < 6; toss++) {
      const world = makeWorld();
      TABLES[table](world);
      const { body } = add(world, THINGS[thing], {
        position: [0.1, between(random, 0.1, 1), 0.1],
        rotation: randomRotation(random),
        angularVelocity: [spin(), spin(), spin()],
      });
      for (let i = 0; i < 60 && Math.hypot(...triple(body.getPosition())) < 1.02; i++) {
        world.step();
        // It lands at up to 7 cm a step. The crate itself settles by half a millimetre.
        expect(lowestPoint(body, THINGS[thing])).toBeGreaterThan(-0.001);
      }
    }
  });
});

test.for([1, 0.3, 0.1, 0.03, 0.01])("a touch between cubes of %d m ends at a gap in proportion", (side) => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  add(world, box(side), { type: "static" });
  const { body } = add(
    world,
    box(side),
    { position: [0, side, 0] },
    { report: PairFlag.TouchFound | PairFlag.TouchLost },
  );
  const events = record(world, "contact");
  const phasesAt = (gap: number) => {
    body.setPosition([0, side + gap, 0]);
    run(world, 0.05);
    return events.map(({ phase }) => phase);
  };
  expect(phasesAt(0)).toEqual(["found"]);
  expect(phasesAt(side * 0.004)).toEqual(["found"]);
  expect(phasesAt(side * 0.015)).toEqual(["found", "lost"]);
});

test.for([
  ["card", 52, 0.0003],
  ["card", 104, 0.0003],
  ["coin", 30, 0.002],
  ["die", 6, 0.016],
] as const)("a stack of the %s, %d high, stands beside a crate and sleeps", ([thing, count, thickness]) => {
  const world = makeWorld();
  addFloor(world);
  add(world, box(), { position: [1, 0.5, 0] });
  const random = seededRandom(4);
  const stack = range(count).map((i) => {
    const position = [0.001 * random(), (i + 0.5) * thickness, 0.001 * random()] as const;
    return add(world, THINGS[thing], { position, rotation: [0, 0.05 * random(), 0] }).body;
  });
  run(world, 1);
  // Each sinks into the next by up to 10 µm, which is a thirtieth of a card.
  for (const [i, body] of stack.entries()) expect(body.getPosition().y / ((i + 0.5) * thickness)).toBeGreaterThan(0.96);
  expect(world.getStats().awakeBodies).toBe(0);
});

test.for([
  ["card", 20, 0.0003],
  ["card", 52, 0.0003],
  ["coin", 20, 0.002],
] as const)("a loose stack of the %s, %d high, lands whole when it is dropped", ([thing, count, thickness]) => {
  const world = makeWorld();
  addFloor(world);
  const random = seededRandom(5);
  const stack = range(count).map((i) => {
    const position = [0.001 * random(), 0.05 + i * (thickness + 0.0002), 0.001 * random()] as const;
    return add(world, THINGS[thing], { position, rotation: [0, 0.05 * random(), 0] }).body;
  });
  run(world, 1);
  // Within one thickness in twenty of its place, since each may sink into the next by a thirtieth.
  expect(Math.abs(stack[count - 1].getPosition().y / thickness - (count - 0.5))).toBeLessThan(count / 20);
});

test("cards that are dealt on to one another make a pile", () => {
  const world = makeWorld();
  addFloor(world);
  const random = seededRandom(6);
  const cards = range(16).map(() => {
    const position = [0.03 * random(), 0.15, 0.03 * random()] as const;
    const { body } = add(world, THINGS.card, { position, rotation: [0.1 * random(), 6 * random(), 0] });
    run(world, 8 / 60);
    return body;
  });
  run(world, 1);
  const top = Math.max(...cards.map((card) => card.getPosition().y));
  expect(Math.abs(top / 0.0003 - 15.5)).toBeLessThan(1);
});
