import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { DT, G } from "./support/mount.js";
import {
  centreOfMass,
  degrees,
  errorOf,
  farthest,
  massOf,
  momentumOf,
  partsOf,
  quaternion,
  showRagdoll,
  skinOf,
  strainOf,
  vector,
} from "./support/ragdoll.js";
import { DOG, PERSON, bone, rigFile } from "./support/rigs.js";

/** A figure, and a twin with no ragdoll that plays the same clip. `run` plays both. */
async function showPair(src, props, options) {
  const figure = await showRagdoll(src, props, options);
  const twin = await showRagdoll(src, { absent: true }, options);
  const run = (seconds) => [figure, twin].forEach((scene) => scene.run(seconds));
  return { figure, twin, run };
}

const WALKING = { floor: 0, model: { animation: "Walk" } };
/** Drawn at the end of each step, which is where bodies are read. */
const IN_STEP = { ...WALKING, scene: { interpolate: false } };

describe.each([
  ["a person", PERSON, 70],
  ["a dog", DOG, 35],
])("%s", (_, rig, mass) => {
  const file = () => rigFile(rig, { rolled: true, unit: 0.01 });

  test.each([0, 1, 2, 3])("dropped 2 m at tilt %i sleeps in 5 s, whole and within its limits", async (tilt) => {
    const model = { rotation: [0.9 * tilt, 1.1 * tilt, 0.4 * tilt] };
    const figure = await showRagdoll(await file(), {}, { floor: -2, model });
    figure.run(5);
    expect(figure.world.getStats().awakeBodies).toBe(0);
    expect(Math.max(...skinOf(figure).map(({ y }) => y))).toBeLessThan(-1.2);
    expect(strainOf(figure).gap).toBeLessThan(0.005);
    expect(strainOf(figure).excess).toBeLessThan(3);
  });

  test("animated, is drawn as it is with no ragdoll, with its bodies on its bones", async () => {
    const { figure, twin, run } = await showPair(await file(), { mode: "animated" }, IN_STEP);
    run(1.3);
    expect(farthest(skinOf(twin), skinOf(figure))).toBeLessThan(1e-4);
    expect(errorOf(figure, twin)).toBeLessThan(0.1);
  });

  test("powered, follows a walk within 5°, staggers under 30 N·s and recovers in 1 s", async () => {
    const src = await file();
    const { figure, twin, run } = await showPair(src, { mode: "powered", mass }, IN_STEP);
    const struck = await showRagdoll(src, { mode: "powered", mass }, IN_STEP);
    const worstOver = (steps, measure) =>
      Math.max(...Array.from({ length: steps }, () => (run(DT), struck.run(DT), measure())));
    const stray = () => farthest(skinOf(figure, 50), skinOf(struck, 50));
    expect(worstOver(90, () => errorOf(figure, twin))).toBeLessThan(5);
    struck.bodies.chest.applyImpulse([30, 0, 0]);
    const stagger = worstOver(60, stray);
    expect(stagger).toBeGreaterThan(0.025);
    expect(worstOver(30, stray)).toBeLessThan(stagger / 10);
  });

  test("powered, weightless and not held, leaves its centre of mass still", async () => {
    const figure = await showRagdoll(await file(), { mode: "powered", hold: 0 }, { model: WALKING.model });
    const [centre, skin] = [centreOfMass(figure), skinOf(figure)];
    figure.run(1.25);
    expect(farthest(skin, skinOf(figure))).toBeGreaterThan(0.1);
    expect(centreOfMass(figure).distanceTo(centre)).toBeLessThan(1e-3);
  });

  test("falls when its strength goes, and stands up when that comes back", async () => {
    const { figure, twin, run } = await showPair(await file(), { mode: "powered" }, WALKING);
    const standing = centreOfMass(figure).y;
    await figure.set({ strength: 0 });
    run(3);
    expect(centreOfMass(figure).y).toBeLessThan(standing / 2);
    await figure.set({ strength: 1 });
    run(2);
    expect(centreOfMass(figure).y).toBeCloseTo(standing, 1);
    expect(errorOf(figure, twin)).toBeLessThan(5);
  });

  test.each(["animated", "powered"])("blends from the floor into its clip, %s, without a pop", async (mode) => {
    const { figure, twin, run } = await showPair(await file(), { fade: 1 }, WALKING);
    run(3);
    let last = skinOf(figure, 20);
    await figure.set({ mode });
    figure.advance(0);
    expect(farthest(last, skinOf(figure, 20))).toBeLessThan(1e-3);
    const strides = Array.from({ length: 90 }, () => {
      run(DT);
      return farthest(last, (last = skinOf(figure, 20)));
    });
    // A head has 2 m to go in 1 s, at up to 1.5 times the mean speed, and a foot swings at 4 m/s besides.
    expect(Math.max(...strides)).toBeLessThan(8 * DT);
    expect(strides[0]).toBeLessThan(0.01);
    expect(errorOf(figure, twin)).toBeLessThan(5);
  });
});

test.each(["animated", "powered"])("going limp from a run, %s, keeps the skin and the momentum", async (mode) => {
  const figure = await showRagdoll(await rigFile(PERSON), { mode }, { model: WALKING.model });
  for (let i = 1; i <= 80; i++) {
    await figure.setModel({ position: [0, 0, 4 * DT * i] });
    figure.run(DT);
  }
  const [skin, momentum] = [skinOf(figure), momentumOf(figure)];
  expect(momentum.z / massOf(figure)).toBeCloseTo(4, 0);
  await figure.set({ mode: "limp" });
  figure.advance(0);
  expect(farthest(skin, skinOf(figure))).toBeLessThan(1e-3);
  figure.run(0.5);
  expect(momentumOf(figure).distanceTo(momentum) / momentum.length()).toBeLessThan(0.05);
});

describe("a level limb on a post", () => {
  const bones = [bone("post", null, [0, 0, 0], [0, 1, 0], 0.1), bone("limb", "post", [0, 1, 0], [0.4, 1, 0], 0.03)];
  const collider = { shape: { type: "box", size: [0.4, 0.01, 0.01] }, position: [0.2, 0, 0] };
  const limb = { mode: "powered", mass: 2, collider, joint: { type: "cone", swing: 2, twist: 1 } };
  const angleOf = ({ bodies }) => {
    const { x, y } = new Vector3(1, 0, 0).applyQuaternion(quaternion(bodies.limb.getRotation()));
    return Math.atan2(y, x);
  };

  test("of 2 kg and 0.4 m sags by m·g·l / 2k", async () => {
    const props = { mode: "animated", bones: { limb: { ...limb, stiffness: 100 } } };
    const figure = await showRagdoll(await rigFile({ bones }), props, { scene: {} });
    figure.run(2);
    expect(-angleOf(figure)).toBeCloseTo((2 * G * 0.2) / 100, 3);
    await figure.set({ strength: 0.5 });
    figure.run(2);
    expect(-angleOf(figure)).toBeCloseTo((2 * G * 0.2) / 50, 3);
  });

  test("at 5 Hz lags 1 rad/s by under 0.02 rad, and by 2ζ/ω more without a target spin", async () => {
    const [inertia, rate] = [(2 * 0.4 ** 2) / 3, 10 * Math.PI];
    const gains = { stiffness: inertia * rate ** 2, damping: 2 * inertia * rate };
    const src = await rigFile({ bones, clips: { Lift: (phase) => ({ limb: [0, 0, phase / (2 * Math.PI)] }) } });
    const lagOf = async (keepsSpin) => {
      const props = { mode: "animated", bones: { limb: { ...limb, ...gains } } };
      const figure = await showRagdoll(src, props, { model: { animation: "Lift" } });
      const { world, joints } = figure;
      const send = world.setDriveTargets.bind(world);
      if (!keepsSpin)
        world.setDriveTargets = (...all) => (send(...all), joints.limb.setTargetAngularVelocity([0, 0, 0]));
      for (let i = 0; i < 48; i++) figure.step();
      return 48 * DT - angleOf(figure);
    };
    const lag = await lagOf(true);
    expect(Math.abs(lag)).toBeLessThan(0.02);
    expect((await lagOf(false)) - lag).toBeCloseTo(2 / rate, 2);
  });
});

test("a limp tail dangles from an animated body", async () => {
  const props = { mode: "animated", bones: { tail: { mode: "limp" } } };
  const { figure, twin, run } = await showPair(await rigFile(DOG), props, WALKING);
  run(2);
  const dynamic = Object.keys(figure.bodies).filter((name) => figure.bodies[name].getType() === "dynamic");
  expect(dynamic).toEqual(["tail", "tail2", "tail3"]);
  const drop = (name) =>
    twin.model.nodes[name].getWorldPosition(new Vector3()).y -
    figure.model.nodes[name].getWorldPosition(new Vector3()).y;
  expect(drop("tail3")).toBeGreaterThan(0.2);
  expect(drop("shinL")).toBeCloseTo(0, 4);
});

test("limits widen for a pose that the file's clips never take", async () => {
  const figure = await showRagdoll(await rigFile(PERSON), { mode: "powered" });
  for (let i = 1; i <= 90; i++) {
    figure.targets.head.quaternion.setFromAxisAngle(new Vector3(0, 1, 0), Math.min(i / 60, 1) * 1.4);
    figure.run(DT);
  }
  const turn = quaternion(figure.bodies.head.getRotation()).angleTo(quaternion(figure.bodies.chest.getRotation()));
  expect(degrees(turn)).toBeCloseTo(degrees(1.4), 0);
});

test("a rollback replays a powered figure exactly, across a change of mode", async () => {
  const figure = await showRagdoll(await rigFile(PERSON), { mode: "powered" }, WALKING);
  const { world } = figure;
  figure.run(0.4);
  const checkpoint = world.checkpoint();
  const play = () => {
    for (let i = 0; i < 40; i++) figure.step();
    return partsOf(figure).map((body) => body.getPosition());
  };
  const first = play();
  await figure.set({ mode: "limp" });
  figure.run(1);
  await figure.set({ mode: "powered" });
  world.restore(checkpoint);
  expect(play()).toEqual(first);
});

test("unmounted, it leaves nothing in the world, and the clip has the bones again", async () => {
  const { figure, twin, run } = await showPair(await rigFile(PERSON), {}, { model: WALKING.model, scene: {} });
  run(0.5);
  await figure.set({ absent: true });
  run(0.2);
  expect(figure.world.getStats()).toMatchObject({ bodies: 0, joints: 0 });
  expect(farthest(skinOf(twin), skinOf(figure))).toBeLessThan(1e-4);
});

test("a cut from one clip to another puts animated bodies in the new pose, with no speed from the jump", async () => {
  const { figure, twin, run } = await showPair(await rigFile(PERSON), { mode: "animated" }, IN_STEP);
  run(0.3);
  for (const { setModel } of [figure, twin]) await setModel({ animation: { clip: "Stand", fade: 0 } });
  run(DT);
  expect(errorOf(figure, twin)).toBeLessThan(0.1);
  // A foot goes half a metre in that step, which would be 30 m/s.
  expect(Math.max(...partsOf(figure).map((body) => vector(body.getLinearVelocity()).length()))).toBeLessThan(5);
});

test("a bone's scale, uneven or mirrored, reaches the skin", async () => {
  const { figure, twin, run } = await showPair(await rigFile(PERSON), { mode: "animated" }, IN_STEP);
  for (const scale of [
    [1.5, 1, 0.5],
    [-1, 1, 1],
    [1, 1, 1],
  ]) {
    for (const head of [figure.targets.head, twin.model.nodes.head]) head.scale.fromArray(scale);
    run(DT);
    expect(farthest(skinOf(twin), skinOf(figure))).toBeLessThan(1e-4);
  }
});

test("a part that is destroyed through its handle brings new bodies", async () => {
  const figure = await showRagdoll(await rigFile(PERSON), { mode: "powered" }, WALKING);
  figure.run(0.5);
  const old = figure.bodies;
  old.shinL.destroy();
  figure.run(2 * DT);
  expect([old.head.alive, figure.world.getStats().joints]).toEqual([false, 15]);
});

test("reading its targets changes nothing: a clip gives the same bits with them or without", async () => {
  const src = await rigFile(PERSON);
  const [unread, read] = [
    await showRagdoll(src, { mode: "powered" }, WALKING),
    await showRagdoll(src, { mode: "powered" }, WALKING),
  ];
  const twin = await showRagdoll(src, { absent: true }, IN_STEP);
  for (const scene of [unread, read, twin]) scene.run(0.3);
  // They are where the clip has them, from the first time that they are read.
  expect(read.targets.thighL.quaternion.angleTo(twin.model.nodes.thighL.quaternion)).toBeLessThan(1e-3);
  for (const scene of [unread, read]) scene.run(1);
  expect(read.world.hash()).toBe(unread.world.hash());
});
