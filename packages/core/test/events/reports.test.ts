import { describe, expect, test } from "vitest";
import { type ContactEvent, PairFlag, type RigidBody } from "../../src/index.js";
import { DT, G, add, addFloor, addHeap, ball, box, makeWorld, record, run } from "../support/scenes.js";

const { TouchFound, TouchPersists, TouchLost, ContactPoints, ForceThreshold } = PairFlag;
const ALL = TouchFound | TouchPersists | TouchLost | ContactPoints;

const towards = (body: RigidBody, event: Pick<ContactEvent, "bodyA">) => (event.bodyA === body ? 1 : -1);
const phases = (events: { phase: string }[]) => events.map(({ phase }) => phase);

describe("touches", () => {
  test.each([1, 1.013, 1.031, 1.05])("a useful payload: a 2 kg ball dropped through %f m", (height) => {
    const world = makeWorld();
    addFloor(world);
    const { body } = add(world, ball(), { position: [3, 0.5 + height, 0], mass: 2, canSleep: false }, { report: ALL });
    const events = record(world, "contact");
    run(world, 2);

    const [found] = events;
    const up = towards(body, found);
    const speed = Math.sqrt(2 * G * height);
    expect(found.phase).toBe("found");
    // The integrator is half a substep ahead in its fall.
    expect(Math.abs(found.approachSpeed - speed)).toBeLessThan(0.03);
    // All of the ball's momentum, and up to a step of its weight.
    expect(Math.abs(up * found.impulse.y - 2 * speed - G * DT)).toBeLessThan(1.5 * G * DT);
    expect(found.points).toHaveLength(1);
    expect(found.points[0].normal).toEqual({ x: 0, y: up, z: 0 });
    expect(found.points[0].position).toEqual({ x: expect.closeTo(3, 4), y: expect.closeTo(0, 2), z: 0 });
    expect(Math.abs(found.points[0].separation)).toBeLessThan(0.005);
    expect((up * events.at(-1)!.impulse.y) / DT).toBeCloseTo(2 * G, 2);
    expect(new Set(phases(events.slice(1)))).toEqual(new Set(["persists"]));
  });

  test("the total impulse includes friction", () => {
    const world = makeWorld();
    addFloor(world);
    const { body } = add(
      world,
      box(1, 0.2, 1),
      { position: [0, 0.1, 0], mass: 2, linearVelocity: [5, 0, 0] },
      { report: ALL },
    );
    const events = record(world, "contact");
    run(world, 0.5);
    const last = events.at(-1)!;
    expect(towards(body, last) * last.impulse.x).toBeCloseTo(-0.5 * 2 * G * DT, 3);
  });

  test("a near miss reports nothing", () => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    addFloor(world);
    add(world, box(), { position: [0, 0.51, 0], linearVelocity: [5, 0, 0] }, { report: ALL });
    const events = record(world, "contact");
    run(world, 0.5);
    expect(events).toEqual([]);
  });

  test("pairs in a settled heap do not flicker, and sleep silences them without losing them", () => {
    const world = makeWorld();
    const heap = addHeap(world, 27);
    for (const { body, collider } of heap) {
      body.setCanSleep(false);
      collider.setRollingResistance(0.3);
      collider.setReport(TouchFound | TouchLost);
    }
    run(world, 6);
    const events = record(world, "contact");
    run(world, 2);
    for (const { body } of heap) body.setCanSleep(true);
    run(world, 1);
    for (const { collider } of heap) collider.setReport(ALL);
    run(world, 1);
    expect(world.getStats().awakeBodies).toBe(0);
    expect(phases(events)).toEqual([]);
  });
});

test("contactForce persists when the load passes from one collider to another", () => {
  const world = makeWorld();
  const tiles = world.createBody({ type: "static" });
  for (const x of [0, 5]) tiles.createCollider({ shape: box(), position: [x, -0.5, 0] });
  const { body } = add(world, ball(), { position: [0, 0.5, 0] }, { report: ForceThreshold, forceThreshold: 1 });
  const events = record(world, "contactForce");
  run(world, 0.2);
  body.setPosition([5, body.getPosition().y, 0]);
  run(world, 0.2);
  expect(phases(events).filter((phase) => phase !== "persists")).toEqual(["found"]);
});

test("contactForce sums a body's colliders, and reports passing, staying over and falling under the threshold", () => {
  const world = makeWorld();
  addFloor(world);
  const body = world.createBody({ position: [0, 0.5, 0], mass: 4, canSleep: false });
  for (const x of [-1, 1])
    body.createCollider({ shape: box(), position: [x, 0, 0], report: ForceThreshold, forceThreshold: 60 });
  const events = record(world, "contactForce");
  const settle = (mass: number) => {
    body.setMass(mass);
    run(world, 0.5);
    return events.splice(0);
  };
  expect(settle(4)).toEqual([]);
  const over = settle(8);
  expect(phases(over)).toEqual(["found", ...over.slice(1).map(() => "persists")]);
  expect(towards(body, over[0]) * over.at(-1)!.force.y).toBeCloseTo(8 * G, 1);
  expect(phases(settle(4)).filter((phase) => phase !== "persists")).toEqual(["lost"]);
  settle(8);
  body.destroy();
  world.step();
  expect(events).toMatchObject([{ phase: "lost" }]);
});

describe("triggers", () => {
  test.each([
    ["static", "dynamic"],
    ["static", "kinematic"],
    ["kinematic", "static"],
    ["kinematic", "kinematic"],
    ["dynamic", "static"],
    ["dynamic", "dynamic"],
  ] as const)("a %s one sees a %s collider pass through", (triggerType, type) => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const trigger = add(world, ball(), { type: triggerType, linearVelocity: [2, 0, 0] }, { trigger: true }).collider;
    const other = add(world, box(), { type, position: [2, 0, 0], linearVelocity: [-2, 0, 0] }).collider;
    const events = record(world, "trigger");
    run(world, 2);
    expect(phases(events)).toEqual(["enter", "leave"]);
    for (const event of events)
      expect([event.trigger === trigger, event.other === other, event.removed]).toEqual([true, true, false]);
  });

  describe.each(["awake", "asleep"])("every enter has its exit, %s", (state) => {
    test.each([
      ["destroyed", true, ({ body }) => body.destroy()],
      ["disabled", true, ({ body }) => body.setEnabled(false)],
      ["refiltered", false, ({ collider }) => collider.setMask(0)],
      ["teleported", false, ({ body }) => body.setPosition([50, 0, 0])],
    ] as [string, boolean, (visitor: ReturnType<typeof add>) => unknown][])("when %s", (_, removed, leave) => {
      const world = makeWorld({ gravity: [0, 0, 0] });
      add(world, box(4), { type: "static" }, { trigger: true });
      const visitor = add(world, box(), { canSleep: state === "asleep" }, { report: ALL });
      const [events, contacts] = [record(world, "trigger"), record(world, "contact")];
      run(world, 1);
      leave(visitor);
      run(world, 0.1);
      expect(events).toMatchObject([{ phase: "enter" }, { phase: "leave", removed }]);
      expect(contacts).toEqual([]);
    });
  });
});

describe("handlers", () => {
  function landing(count: number) {
    const world = makeWorld();
    addFloor(world);
    const bodies = Array.from(
      { length: count },
      (_, i) => add(world, ball(), { position: [2 * i, 0.5, 0] }, { report: TouchFound | TouchLost }).body,
    );
    return { world, bodies };
  }

  test("get a step's events in a fixed order", () => {
    const world = makeWorld();
    addFloor(world);
    const sleeper = add(world, ball(), { position: [9, 0.5, 0] }).body;
    run(world, 1);
    sleeper.wake();
    add(world, ball(), { position: [-9, 0.5, 0] }).body.sleep();
    add(world, ball(), { position: [0, 0.5, 0] }, { report: TouchFound | ForceThreshold, forceThreshold: 0 });
    add(world, ball(0.2), { type: "static", position: [0, 1, 0] }, { trigger: true });
    const order = ["advance", "trigger", "contact", "contactForce", "sleep", "wake"] as const;
    const seen: string[] = [];
    for (const name of [...order].reverse()) world.on(name, () => seen.push(name));
    world.simulate();
    expect(seen).toEqual([]);
    world.fetchResults();
    expect(seen).toEqual(order);
  });

  test("may destroy and create; later events still arrive, and name the side that is gone", () => {
    const { world, bodies } = landing(3);
    const log: string[] = [];
    world.on("contact", (event) => {
      const body = bodies.find((one) => one === event.bodyA || one === event.bodyB)!;
      log.push(`${event.phase} ${bodies.indexOf(body)} ${body.alive} ${event.removed}`);
      for (const one of bodies) one.destroy();
      add(world, ball(), { position: [0, 9 * log.length, 9] });
    });
    run(world, 2 * DT);
    expect(log).toEqual([
      "found 0 true false",
      "found 1 false false",
      "found 2 false false",
      "lost 0 false true",
      "lost 1 false true",
      "lost 2 false true",
    ]);
  });

  test("one that throws loses no other event, and its error surfaces after the step", () => {
    const { world } = landing(3);
    const error = new Error("handler failed");
    world.on("contact", () => {
      throw error;
    });
    const events = record(world, "contact");
    expect(() => world.step()).toThrow(error);
    expect(events).toHaveLength(3);
    expect(() => world.step()).not.toThrow();
  });

  test("may dispose the world, which ends the delivery", () => {
    const { world, bodies } = landing(3);
    const events = record(world, "contact");
    world.on("contact", () => world.dispose());
    world.step();
    expect(events).toHaveLength(1);
    expect(bodies[0].alive).toBe(false);
    expect(() => world.step()).toThrow("World: the world has been disposed");
  });

  test("may not step, nor change the world in advance", () => {
    const { world, bodies } = landing(1);
    const stop = world.on("contact", () => world.step());
    expect(() => world.step()).toThrow("World: it cannot be stepped from an event handler");
    stop();
    world.on("advance", () => bodies[0].setPosition({ ...bodies[0].getPosition(), x: 1 }));
    expect(() => world.step()).toThrow(/RigidBody 1: it cannot be changed in .*"advance"/);
  });

  test("between simulate and fetchResults, the world is out of bounds", () => {
    const { world, bodies } = landing(1);
    expect(() => world.fetchResults()).toThrow("must follow simulate()");
    world.simulate();
    for (const use of [
      () => world.createBody(),
      () => world.simulate(),
      () => bodies[0].getPosition(),
      () => bodies[0].destroy(),
    ]) {
      expect(use).toThrow("between simulate() and fetchResults()");
    }
    world.fetchResults();
    expect(bodies[0].alive).toBe(true);
  });
});
