// Scenes that make no sense must stay finite, and must not make a step's work grow without bound.
import { expect, test } from "vitest";
import { type RigidBody, type World, gridMesh } from "../../src/index.js";
import { momentum, vector, widestGap } from "../joints/rigs.js";
import {
  G,
  add,
  addFloor,
  addHeap,
  ball,
  box,
  makeReleaseWorld,
  makeWorld,
  record,
  run,
  size,
} from "../support/scenes.js";

/** The stated limit on a dynamic body's speed (m/s). */
const TOP_SPEED = 1000;

/** Runs the scene, and requires that no body was disabled or flung beyond `reach` (m). */
function expectSound(world: World, bodies: RigidBody[], reach: number, play: () => void) {
  const faults = record(world, "fault");
  play();
  expect(faults.map(({ error }) => error.message)).toEqual([]);
  expect(Math.max(...bodies.map((body) => size(body.getPosition())))).toBeLessThan(reach);
}

// `npm run test:limits` follows them for longer.
test("a thousand bodies at one point make only a sample of their 499,500 pairs", () => {
  const world = makeReleaseWorld();
  addFloor(world);
  const bodies = Array.from(
    { length: 1000 },
    (_, i) => add(world, i % 2 ? ball() : box(), { position: [0, 2, 0] }).body,
  );
  expectSound(world, bodies, 3, () => run(world, 0.05));
  expect(world.getStats().contacts).toBeLessThan(40_000);
  expect(world.getStats().skippedPairs).toBeGreaterThan(400_000);
});

test.for([1e9, 1e-9])("a stack and a chain with a mass ratio of %d stay where they are", (mass) => {
  const world = makeWorld();
  addFloor(world);
  const stack = [1, mass, 1].map((mass, i) => add(world, box(), { position: [0, 0.5 + i, 0], mass }).body);
  const chain = [1, 1, mass].map((mass, i) => add(world, ball(0.2), { position: [5 + i, 5, 0], mass }).body);
  const joints = chain.map((bodyB, i) =>
    world.createSphericalJoint({ bodyA: chain[i - 1], bodyB, anchor: [4.5 + i, 5, 0] }),
  );
  expectSound(world, [...stack, ...chain], 9.1, () => run(world, 2));
  // Single precision cannot tell the light body's impulses from the heavy one's rounding, so allow 2% of a body.
  stack.forEach((body, i) =>
    expect(vector(body.getPosition()).distanceTo({ x: 0, y: 0.5 + i, z: 0 })).toBeLessThan(0.02),
  );
  expect(widestGap(joints)).toBeLessThan(0.01);
});

test("joints that contradict each other settle on a compromise", () => {
  const world = makeWorld();
  const [a, b] = [0, 2].map((x) => add(world, box(), { position: [x, 0, 0] }).body);
  for (const x of [-3, 3])
    world.createFixedJoint({ bodyB: a, frameA: { position: [x, 0, 0], rotation: [x, 0, 1] }, frameB: {} });
  for (const length of [1, 4])
    world.createDistanceJoint({ bodyA: a, bodyB: b, minDistance: length, maxDistance: length });
  for (const velocity of [-50, 50]) world.createHingeJoint({ bodyA: a, bodyB: b, motor: { velocity } });
  expectSound(world, [a, b], 10, () => run(world, 5));
});

test.for([1, 2, 3, 4])("heap %d, which a press crushes into the floor, stays finite", (seed) => {
  const world = makeWorld();
  const bodies = addHeap(world, 27, seed).map(({ body }) => body);
  add(world, box(50, 1, 50), { type: "kinematic", position: [0, 5, 0], linearVelocity: [0, -2, 0] });
  expectSound(world, bodies, 200, () => run(world, 3));
});

test("a body with locked axes is not spun by an overlap that it cannot leave", () => {
  const world = makeWorld();
  add(world, { type: "plane" }, { type: "static" });
  const { body } = add(world, ball(1.1), { position: [1.608, 0, 1], enabledTranslations: [false, false, false] });
  body.createCollider({ shape: { type: "cylinder", radius: 0.2494, height: 0.5 } });
  expectSound(world, [body], 2, () => run(world, 2, 0.06));
});

test("huge speeds are cut to the top speed, and do not pass a wall", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  add(world, box(1, 1e4, 1e4), { type: "static", position: [100, 0, 0] });
  const bodies = [1e3, 1e6, 1e12, 1e18].map(
    (speed, i) =>
      add(world, box(), { position: [0, 9 * i, 0], linearVelocity: [speed, 0, 0], angularVelocity: [speed, 0, 0] })
        .body,
  );
  expectSound(world, bodies, 2 * TOP_SPEED, () => {
    world.step();
    for (const body of bodies) expect(body.getLinearVelocity().x).toBeCloseTo(TOP_SPEED, 1);
    run(world, 1);
  });
  for (const body of bodies) expect(body.getPosition().x).toBeLessThan(100);
});

test.for([0, 1e-9, 1e-6, 1e-3, 0.1, 0.5, 1])("steps of %d s leave a heap, a chain and a cloth sound", (dt) => {
  const world = makeWorld();
  const bodies = addHeap(world, 18).map(({ body }) => body);
  for (let i = 0; i < 3; i++) world.createSphericalJoint({ bodyA: bodies[i], bodyB: bodies[i + 1] });
  world.createCloth({ ...gridMesh({ width: 2, height: 2, columns: 6, rows: 6 }), position: [0, 3, 0], pins: [0, 5] });
  run(world, 0.5);
  expectSound(world, bodies, 200, () => {
    for (let i = 0; i < 10; i++) world.step(dt);
    run(world, 0.25);
  });
});

test("a body that falls for an hour keeps to the top speed", () => {
  const world = makeReleaseWorld();
  const { body } = add(world, box(1, 2, 3), { angularVelocity: [1, 2, 3] });
  world.step();
  const { memoryBytes } = world.getStats();
  expectSound(world, [body], 3600 * TOP_SPEED, () => run(world, 3600));
  const fall = 3600 * TOP_SPEED - TOP_SPEED ** 2 / (2 * G);
  // Out there, positions round to a quarter of a metre, which is up to 0.75% of a step's travel.
  expect(-body.getPosition().y / fall).toBeCloseTo(1, 1.8);
  expect(world.getStats().memoryBytes).toBe(memoryBytes);
});

test("cloth that is stretched a hundredfold in a gale is not blown up by the air", () => {
  const world = makeWorld();
  const mesh = gridMesh({ width: 1, height: 1, columns: 3, rows: 3 });
  const pinPositions = [-50, 50, 0, 50, 50, 0, -50, -50, 0, 50, -50, 0];
  const cloth = world.createCloth({ ...mesh, pins: [0, 2, 6, 8], pinPositions, wind: [0, 0, 30], tethers: false });
  const faults = record(world, "fault");
  run(world, 1);
  const positions = new Float32Array(27);
  cloth.readPositions(positions);
  expect(faults).toEqual([]);
  expect(Math.max(...positions.map(Math.abs))).toBeLessThan(100);
});

test.for([1, 0.3])(
  "a coarse cloth that cannot bend, with a stretch stiffness of %d, survives a blow",
  (stretchStiffness) => {
    const world = makeWorld({ gravity: [0, 0, 0] });
    const mesh = gridMesh({ width: 1.1, height: 2.4, columns: 4, rows: 5 });
    const cloth = world.createCloth({ ...mesh, bendStiffness: 1, stretchStiffness, shearStiffness: 0 });
    add(world, { type: "cone", radius: 0.24, height: 1 }, { position: [0.1, 0.2, 0.05] });
    const faults = record(world, "fault");
    run(world, 1);
    const positions = new Float32Array(60);
    cloth.readPositions(positions);
    expect(faults).toEqual([]);
    expect(Math.max(...positions.map(Math.abs))).toBeLessThan(20);
  },
);

test("a joint does not run away with a body that is struck far harder than it can follow", () => {
  const world = makeWorld();
  const bodyA = add(world, ball(0.6)).body;
  const bodyB = add(world, box(1.1, 0.4, 0.8), { position: [-2, 1.5, -1], inertia: [0.1, 0.6, 75] }).body;
  const joint = world.createD6Joint({ bodyA, bodyB, anchorB: [0, -1, -0.418] });
  bodyB.applyImpulse([1060, 4130, 2500], [-2, 1.5, 1.968]);
  const bodies = [bodyA, bodyB];
  const mass = bodyA.getMass() + bodyB.getMass();
  const speed = Math.hypot(1060, 4130, 2500) / mass;
  // They start within 3 m of the origin. In a second their centre goes that far, and falls by g/2.
  expectSound(world, bodies, 3 + speed + G / 2, () => run(world, 1, 0.05));
  expect(momentum(bodies).linear.distanceTo({ x: 1060, y: 4130 - mass * G, z: 2500 }) / mass).toBeLessThan(0.01);
  expect(size(joint.getOffset())).toBeLessThan(0.1);
});

test("a body that a joint throws past the top speed is slowed to it, and reported once", () => {
  const world = makeWorld({ gravity: [0, 0, 0] });
  const { body } = add(world, ball(), { mass: 1 });
  world.createSliderJoint({ bodyB: body, motor: { velocity: 3 * TOP_SPEED } });
  const faults = record(world, "fault");
  run(world, 0.1);
  expect(faults.map(({ object, error }) => [object === body, error.code])).toEqual([[true, "runaway"]]);
  expect(body.getEnabled()).toBe(true);
  expect(size(body.getLinearVelocity())).toBeCloseTo(TOP_SPEED, 0);
});

test("a body that goes non-finite is disabled and reported, while its neighbours run on", () => {
  const world = makeWorld();
  addFloor(world);
  const [under, doomed] = [1, 1e-18].map((mass, i) => add(world, box(), { position: [0, 0.5 + i, 0], mass }).body);
  const { body: falling } = add(world, ball(), { position: [5, 20, 0] });
  world.createFixedJoint({ bodyA: under, bodyB: doomed });
  const faults = record(world, "fault");
  doomed.applyForce([1e18, 0, 0]);
  run(world, 1);
  expect(faults.map(({ object, error }) => [object === doomed, error.code])).toEqual([[true, "non-finite"]]);
  expect([doomed.getEnabled(), doomed.getPosition()]).toEqual([false, { x: 0, y: 1.5, z: 0 }]);
  expect(under.getPosition().y).toBeCloseTo(0.5, 2);
  expect(falling.getLinearVelocity().y).toBeCloseTo(-G, 3);

  doomed.setMass(1);
  doomed.setEnabled(true);
  expectSound(world, [under, doomed], 2, () => run(world, 0.5));
});

test("so is a ball whose spin overflows, and its bounds stay finite for the audit", () => {
  const world = makeWorld();
  const { body } = add(world, ball(), { inertia: [1e-18, 1, 1] });
  const faults = record(world, "fault");
  body.applyTorqueImpulse([1e4, 0, 0]);
  world.step();
  expect(faults.map(({ object }) => object === body)).toEqual([true]);
});

test("so is a cloth", () => {
  const world = makeWorld();
  const mesh = gridMesh({ width: 1, height: 1, columns: 3, rows: 3 });
  const doomed = world.createCloth({ ...mesh, wind: [1e18, 1e18, 1e18], drag: 1e6 });
  const { body } = add(world, ball(), { position: [5, 20, 0] });
  const faults = record(world, "fault");
  run(world, 1);
  const positions = new Float32Array(27);
  doomed.readPositions(positions);
  expect(faults.map(({ object }) => object === doomed)).toEqual([true]);
  expect(positions.every(Number.isFinite)).toBe(true);
  expect(body.getLinearVelocity().y).toBeCloseTo(-G, 3);

  // A changed setting sets it going again, and it falls.
  doomed.set({ wind: [0, 0, 0], drag: 0 });
  run(world, 0.5);
  const later = new Float32Array(27);
  doomed.readPositions(later);
  expect([faults.length, later[13] < positions[13] - 0.5]).toEqual([1, true]);
});
