import { expect, test } from "vitest";
import { PairFlag, gridMesh } from "../../src/index.js";
import { SCENES } from "../determinism/scenes.js";
import { logEvents } from "../support/describe.js";
import { add, addFloor, ball, makeReleaseWorld, makeWorld, record, run } from "../support/scenes.js";

const STEPS = 40;

// These scenes hold impacts, joints that break, and handlers that create and destroy.
test.for(["joints", "cloth", "meshes", "sweeps", "events"] as const)(
  "%s replays from any step to the same hashes and events",
  (name) => {
    const world = makeReleaseWorld();
    const log = logEvents(world);
    const beforeStep = SCENES[name](world);
    const advance = (step: number) => {
      beforeStep?.(step);
      world.step();
      return { hash: world.hash(), events: log.splice(0) };
    };
    const past = Array.from({ length: STEPS }, (_, step) => ({
      checkpoint: world.checkpoint(),
      result: advance(step),
    }));
    expect(new Set(past.map(({ result }) => result.hash)).size).toBe(STEPS);

    // 17 and 40 share no factor, so this visits every step, jumping both back and forwards.
    for (let i = 1; i <= STEPS; i++) {
      const from = (17 * i) % STEPS;
      world.restore(past[from].checkpoint);
      const to = from % 20 ? Math.min(from + 2, STEPS) : STEPS;
      for (let step = from; step < to; step++) expect(advance(step), `step ${step}`).toEqual(past[step].result);
    }
  },
);

test("what was destroyed revives with its settings, and what was created dies", () => {
  const world = makeWorld();
  const populate = (friction: number) => {
    const points = [0, 0, 0, friction, 0, 0, 0, 1, 0, 0, 0, 1];
    const { body, collider } = add(world, { type: "hull", points }, {}, { friction });
    const mesh = gridMesh({ width: 1, height: 1, columns: 3, rows: 3 });
    const cloth = world.createCloth({ ...mesh, friction, attachments: [{ particle: 0, body }] });
    return { body, collider, cloth, joint: world.createHingeJoint({ bodyB: body }), walker: world.createCharacter() };
  };
  const old = populate(0.25);
  const [hash, shape, checkpoint] = [world.hash(), old.collider.getShape(), world.checkpoint()];
  for (const handle of Object.values(old)) handle.destroy();
  const young = populate(0.75);
  run(world, 0.1);

  const restores = record(world, "restore");
  world.restore(checkpoint);
  expect(restores).toEqual([{ checkpoint }]);
  expect(Object.values(old).map(({ alive }) => alive)).not.toContain(false);
  expect(Object.values(young).map(({ alive }) => alive)).not.toContain(true);
  expect(() => young.body.setPosition([9, 9, 9])).toThrow("it has been destroyed");
  for (const handle of Object.values(young)) handle.destroy();
  expect(world.hash()).toBe(hash);
  expect([old.collider.getFriction(), old.cloth.getFriction(), old.collider.getShape()]).toEqual([0.25, 0.25, shape]);
  expect(old.cloth.getAttachments()[0].body).toBe(old.body);
});

test("a report that is still owed at the checkpoint is made again after each restore", () => {
  const world = makeWorld();
  addFloor(world, { report: PairFlag.TouchFound | PairFlag.TouchLost });
  const { body } = add(world, ball(), { position: [0, 0.5, 0] });
  const events = record(world, "contact");
  run(world, 0.1);
  body.destroy();
  const checkpoint = world.checkpoint();
  for (let i = 0; i < 2; i++) {
    world.step();
    world.restore(checkpoint);
  }
  expect(events.map(({ phase, removed }) => `${phase} ${removed}`)).toEqual(["found false", "lost true", "lost true"]);
});

test("a checkpoint from another world, or a copy of one, is refused", () => {
  const [world, other] = [makeWorld(), makeWorld()];
  for (const checkpoint of [other.checkpoint(), structuredClone(world.checkpoint())]) {
    expect(() => world.restore(checkpoint)).toThrow("World: checkpoint must be one that this world made");
  }
});
