import { describe, expect, test } from "vitest";
import { type ColliderSettings, type FilterPair, PairFlag } from "../../src/index.js";
import { DT, G, add, addFloor, box, makeWorld, record, run } from "../support/scenes.js";
import { IDEAL, LEVEL, addSheet, heights, mean } from "./support.js";

const TOUCH = PairFlag.TouchFound | PairFlag.TouchPersists | PairFlag.TouchLost;

function sheetOverFloor(material: ColliderSettings = {}) {
  const world = makeWorld();
  const floor = addFloor(world, material);
  const cloth = addSheet(world, 5, { ...IDEAL, rotation: LEVEL, position: [0, 0.1, 0], filterData: [7, 0, 0, 0] });
  const lands = () => (run(world, 0.4), mean(heights(cloth)) > 0);
  return { world, cloth, lands, ...floor };
}

type Scene = ReturnType<typeof sheetOverFloor>;

describe("filtering", () => {
  test("groups and masks decide both ways, at any time", () => {
    expect(sheetOverFloor({ mask: 2 }).lands()).toBe(false);
    const { world, cloth, lands } = sheetOverFloor({ group: 4 });
    expect(lands()).toBe(true);
    run(world, 1);
    expect(cloth.isSleeping()).toBe(true);
    cloth.setMask(~4);
    expect(lands()).toBe(false);
  });

  test("the shader is asked once, sees the cloth, and is asked again when its data changes", () => {
    const { world, cloth, lands } = sheetOverFloor();
    const seen: string[] = [];
    world.setFilterShader((a, b) => {
      seen.push([a.type, b.type].sort().join());
      return a.filterData[0] + b.filterData[0] === 7 ? PairFlag.Default : PairFlag.Suppress;
    });
    expect(lands()).toBe(true);
    expect(seen).toEqual(["cloth,static"]);
    cloth.setFilterData([8, 0, 0, 0]);
    expect(lands()).toBe(false);
    expect(seen).toHaveLength(2);
  });

  test("the callback tracks a pair, can change its flags, and hears of its loss", () => {
    const { world, cloth, collider, lands } = sheetOverFloor();
    const [found, lost]: FilterPair[][] = [[], []];
    world.setFilterShader(() => PairFlag.Default | PairFlag.Notify);
    world.setFilterCallback({
      pairFound: (pair, flags) => (found.push(pair), flags),
      pairLost: (pair) => void lost.push(pair),
    });
    expect(lands()).toBe(true);
    expect(new Set([found[0].a, found[0].b])).toEqual(new Set([cloth, collider]));
    found[0].setFlags(PairFlag.Suppress);
    expect(lands()).toBe(false);
    run(world, 1);
    expect(lost).toEqual(found);
  });

  test("the shader decides between cloths too", () => {
    const world = makeWorld({ filterShader: () => PairFlag.Suppress });
    addSheet(world, 3, { rotation: LEVEL, selfCollision: true, pins: [0, 1, 2, 3, 4, 5, 6, 7, 8] });
    const above = addSheet(world, 3, { ...IDEAL, rotation: LEVEL, selfCollision: true, position: [0, 0.7, 0] });
    run(world, 0.6);
    expect(mean(heights(above))).toBeLessThan(-1);
  });
});

describe("clothContact", () => {
  test("carries the impact, then the weight, and says nothing without flags or while asleep", () => {
    const { world, cloth, collider } = sheetOverFloor({ report: TOUCH });
    const events = record(world, "clothContact");
    run(world, 0.5);
    expect(events[0]).toMatchObject({ phase: "found", cloth, collider, removed: false });
    expect(events.slice(1).every(({ phase }) => phase === "persists")).toBe(true);
    // It is at rest again, so the floor has given back all that gravity gave.
    expect(events.reduce((sum, { impulse }) => sum + impulse.y, 0) / (0.2 * G * 0.5)).toBeCloseTo(1, 2);
    expect(events.at(-1)!.impulse.y / (0.2 * G * DT)).toBeCloseTo(1, 2);
    run(world, 1);
    events.length = 0;
    run(world, 0.5);
    expect(events).toEqual([]);

    const silent = sheetOverFloor();
    const none = record(silent.world, "clothContact");
    run(silent.world, 1.5);
    expect(none).toEqual([]);
    silent.cloth.setReport(PairFlag.TouchFound);
    run(silent.world, 0.1);
    expect(none).toMatchObject([{ phase: "found" }]);
  });
});

describe.each(["clothContact", "trigger"] as const)("every %s that begins also ends", (name) => {
  test.each<[string, (scene: Scene) => unknown, boolean]>([
    ["the cloth is destroyed", ({ cloth }) => cloth.destroy(), true],
    ["the collider is destroyed", ({ collider }) => collider.destroy(), true],
    ["the body is disabled", ({ body }) => body.setEnabled(false), true],
    ["the cloth is teleported", ({ cloth }) => cloth.teleport({ position: [0, 9, 0] }), false],
    ["the body is teleported", ({ body }) => body.setPosition([0, -9, 0]), false],
    ["the mask changes", ({ collider }) => collider.setMask(0), false],
    ["the shader suppresses it", ({ world }) => world.setFilterShader(() => PairFlag.Suppress), false],
    ["the collider changes its role", ({ collider }) => collider.setTrigger(name !== "trigger"), false],
  ])("when %s", (_, end, removed) => {
    const scene = sheetOverFloor({ trigger: name === "trigger", report: PairFlag.TouchFound | PairFlag.TouchLost });
    scene.cloth.teleport({ position: [0, 0.005, 0] });
    scene.cloth.setDamping(10);
    scene.world.setGravity([0, 0, 0]);
    const events = record(scene.world, name);
    run(scene.world, 1);
    expect(scene.cloth.isSleeping()).toBe(true);
    end(scene);
    run(scene.world, 0.1);
    const phases = name === "trigger" ? ["enter", "leave"] : ["found", "lost"];
    expect(events.map((event) => [event.phase, event.removed])).toEqual([
      [phases[0], false],
      [phases[1], removed],
    ]);
  });
});

test("a trigger notices cloth and leaves it alone", () => {
  const [world, empty] = [makeWorld(), makeWorld()];
  const { collider } = add(world, box(0.6), { type: "static", position: [0, -1, 0] }, { trigger: true });
  const [cloth, free] = [world, empty].map((each) => addSheet(each, 5, { ...IDEAL, rotation: LEVEL }));
  const events = record(world, "trigger");
  run(world, 1);
  run(empty, 1);
  expect(events).toEqual(
    ["enter", "leave"].map((phase) => ({ phase, trigger: collider, other: cloth, removed: false })),
  );
  expect(heights(cloth)).toEqual(heights(free));
});
