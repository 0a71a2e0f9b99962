import { describe, expect, test, vi } from "vitest";
import { type FilterPair, type FilterShader, PairFlag, type WorldOptions } from "../../src/index.js";
import { DT, G, add, addFloor, ball, box, makeWorld, record, run } from "../support/scenes.js";

const { Default, Solve, DetectDiscrete, TouchFound, TouchLost, Suppress, Kill, Callback, Notify } = PairFlag;

function boxOnFloor(shader: FilterShader, options: WorldOptions = {}) {
  const filterShader = vi.fn(shader);
  const world = makeWorld({ filterShader, ...options });
  const floor = addFloor(world, { filterData: [1, 2, 3, 4] });
  const events = record(world, "contact");
  return { world, floor, filterShader, events, ...add(world, box(), { position: [0, 0.5, 0] }) };
}

describe("the shader", () => {
  test("gets attributes, filter data and the shader data, once for each overlap", () => {
    const data = { team: 1 };
    const { world, filterShader } = boxOnFloor(() => Default, { filterShaderData: data });
    run(world, 1);
    expect(filterShader).toHaveBeenCalledTimes(1);
    const [a, b, given] = filterShader.mock.calls[0];
    expect([a, b]).toContainEqual({ type: "static", trigger: false, filterData: [1, 2, 3, 4] });
    expect([a, b]).toContainEqual({ type: "dynamic", trigger: false, filterData: [0, 0, 0, 0] });
    expect(given).toBe(data);
  });

  type Scene = ReturnType<typeof boxOnFloor>;
  test.each([
    ["filter data", 1, ({ collider }) => collider.setFilterData([1, 0, 0, 0])],
    ["the body's type", 1, ({ floor }) => floor.body.setType("kinematic")],
    ["trigger", 1, ({ floor }) => floor.collider.setTrigger(true)],
    ["resetFiltering", 1, ({ body }) => body.resetFiltering()],
    ["the shader's data", 1, ({ world }) => world.setFilterShaderData(7)],
    ["the shader", 1, ({ world, filterShader }) => world.setFilterShader((...args) => filterShader(...args))],
    ["equal filter data", 0, ({ collider }) => collider.setFilterData([0, 0, 0, 0])],
    ["friction", 0, ({ collider }) => collider.setFriction(1)],
    ["a group that still meets", 0, ({ collider }) => collider.setGroup(2)],
  ] as [string, number, (scene: Scene) => unknown][])(
    "after a change of %s, runs %d more times, even asleep",
    (_, calls, change) => {
      const scene = boxOnFloor(() => Default);
      run(scene.world, 1);
      change(scene);
      run(scene.world, 3 * DT);
      expect(scene.filterShader).toHaveBeenCalledTimes(1 + calls);
    },
  );

  test("never sees pairs that groups and masks reject, nor one body's own shapes, nor two triggers", () => {
    const filterShader = vi.fn(() => Default);
    const world = makeWorld({ filterShader, gravity: [0, 0, 0] });
    add(world, ball(), {}, { group: 2, mask: 1 }).body.createCollider({ shape: box(), group: 2, mask: 1 });
    add(world, ball(), {}, { group: 1, mask: ~2 });
    for (let i = 0; i < 2; i++) add(world, ball(), { position: [9, 0, 0] }, { trigger: true });
    world.step();
    expect(filterShader).not.toHaveBeenCalled();
  });

  test.each([
    ["kinematicStatic", "static"],
    ["kinematicKinematic", "kinematic"],
  ] as const)("keepPairs.%s reports those pairs, unsolved", (key, type) => {
    const world = makeWorld({ filterShader: () => Default | TouchFound | TouchLost });
    const events = record(world, "contact");
    add(world, box(), { type });
    const { body } = add(world, box(), { type: "kinematic", position: [0.5, 0, 0] });
    run(world, 0.1);
    expect(events).toEqual([]);
    world.setKeepPairs({ [key]: true });
    run(world, 0.1);
    world.setKeepPairs(undefined);
    world.step();
    expect(events.map(({ phase }) => phase)).toEqual(["found", "lost"]);
    expect(body.getPosition().x).toBe(0.5);
  });

  test.each([
    ["throws", () => JSON.parse("{"), SyntaxError],
    [
      "returns nothing",
      () => undefined as never,
      "World: the result of filterShader must be PairFlag bits; got undefined",
    ],
  ])("one that %s leaves the pair solid, and the error surfaces after the step", (_, shader, error) => {
    const { world, body } = boxOnFloor(shader);
    world.simulate();
    expect(() => world.fetchResults()).toThrow(error);
    run(world, 1);
    expect(body.getPosition().y).toBeCloseTo(0.5, 2);
  });
});

describe("flags", () => {
  test.each([
    ["solve and detect", Solve | DetectDiscrete, true, []],
    ["solve alone", Solve | TouchFound, false, []],
    ["detect alone", DetectDiscrete | TouchFound | TouchLost, false, ["found", "lost"]],
    ["lost alone", DetectDiscrete | TouchLost, false, ["lost"]],
    ["points alone", Default | PairFlag.ContactPoints, true, []],
    ["suppress", Default | TouchFound | Suppress, false, []],
    ["kill", Default | TouchFound | Kill, false, []],
  ])("%s", (_, flags, holds, phases) => {
    const { world, body, events } = boxOnFloor(() => flags);
    run(world, 1);
    expect(body.getPosition().y > 0.49).toBe(holds);
    expect(events.map(({ phase }) => phase)).toEqual(phases);
  });

  test.each([
    ["revives a suppressed pair", Suppress, 2],
    ["does not revive a killed pair", Kill, 1],
    ["revives one that is both, as suppress wins", Kill | Suppress, 2],
  ])("new filter data %s, and a reset revives any", (_, verdict, calls) => {
    const { world, body, collider, filterShader } = boxOnFloor(() => verdict, { gravity: [0, 0, 0] });
    world.step();
    collider.setFilterData([5, 0, 0, 0]);
    world.step();
    expect(filterShader).toHaveBeenCalledTimes(calls);
    body.resetFiltering();
    world.step();
    expect(filterShader).toHaveBeenCalledTimes(calls + 1);
  });

  test("a killed pair is asked about again when its bounds overlap anew", () => {
    const { world, body, filterShader } = boxOnFloor(() => Kill, { gravity: [0, 0, 0] });
    for (const y of [0.5, 9, 0.5]) {
      body.setPosition([0, y, 0]);
      world.step();
    }
    expect(filterShader).toHaveBeenCalledTimes(2);
  });

  test("a collider's reports add to the shader's flags, and report a touch in progress without waking it", () => {
    const { world, body, collider, events } = boxOnFloor(() => Default);
    run(world, 1);
    collider.setReport(TouchFound);
    run(world, 0.1);
    expect(events.map(({ phase }) => phase)).toEqual(["found"]);
    expect(body.isSleeping()).toBe(true);
  });
});

describe("the callback", () => {
  function tracked(answer: number) {
    const log: string[] = [];
    const pairs: FilterPair[] = [];
    const filterCallback = {
      pairFound: (pair: FilterPair) => (log.push("found"), pairs.push(pair), answer),
      pairLost: (pair: FilterPair, removed: boolean) => log.push(`lost ${pairs.indexOf(pair)} ${removed}`),
    };
    return { log, pairs, ...boxOnFloor(() => Default | Callback, { filterCallback }) };
  }

  test("has the last word, and does not track a pair unless it says Notify", () => {
    const { world, body, collider, floor, log, pairs } = tracked(Suppress);
    run(world, 2);
    expect(body.getPosition().y).toBeLessThan(-10);
    expect(new Set([pairs[0].a, pairs[0].b])).toEqual(new Set([collider, floor.collider]));
    expect(log).toEqual(["found"]);
  });

  test("hears that a tracked pair is lost when it is refiltered, parts or loses a member", () => {
    const { world, body, collider, log, pairs } = tracked(Default | Notify);
    const edits = [
      () => collider.setFilterData([1, 0, 0, 0]),
      () => body.setPosition([0, 9, 0]),
      () => body.setPosition([0, 0.5, 0]),
      () => body.destroy(),
    ];
    world.step();
    for (const edit of edits) {
      edit();
      world.step();
    }
    expect(log).toEqual(["found", "lost 0 false", "found", "lost 1 false", "found", "lost 2 true"]);
    expect(new Set(pairs.map(({ id }) => id)).size).toBe(3);
  });

  test("flags set in an advance handler hold from the next step", () => {
    const { world, body, pairs } = tracked(Default | Notify);
    run(world, 0.2);
    world.on("advance", () => pairs[0].setFlags(Suppress));
    run(world, 2 * DT);
    expect(body.getLinearVelocity().y).toBeCloseTo(-G * DT, 3);
  });

  test("can change a tracked pair's flags later, which wakes it", () => {
    const { world, body, pairs } = tracked(Default | Notify);
    run(world, 1);
    expect(body.isSleeping()).toBe(true);
    pairs[0].setFlags(Suppress);
    run(world, 1);
    expect(body.getPosition().y).toBeLessThan(-4);
  });
});
