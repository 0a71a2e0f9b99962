// Bodies that spin fast, about axes that are not their own, keep their energy.
import { Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import type { RigidBody } from "../../src/index.js";
import { addBar, energy, kineticEnergy, peaks, vector } from "../joints/rigs.js";
import { between, forAll, randomDirection, randomRotation, times } from "../support/geometry.js";
import { G, add, addFloor, box, cylinder, makeReleaseWorld, run } from "../support/scenes.js";

const axleOf = (body: RigidBody) => new Vector3(0, 1, 0).applyQuaternion(new Quaternion().copy(body.getRotation()));

/** A wheel of 2 kg on a level axle, 0.3 m from a ball joint. */
function makeGyroscope(spin: number, substeps = 4) {
  const world = makeReleaseWorld({ substeps });
  const settings = { position: [0.3, 0, 0], rotation: [0, 0, -Math.PI / 2], angularVelocity: [spin, 0, 0] } as const;
  const wheel = add(world, cylinder(0.3, 0.05), { ...settings, mass: 2 }).body;
  world.createSphericalJoint({ bodyB: wheel, anchor: [0, 0, 0] });
  return { world, wheel };
}

test.for([2, 4, 8, 32, 64, 128])("with %d substeps, a gyroscope gains no energy and keeps its spin", (substeps) => {
  const { world, wheel } = makeGyroscope(10, substeps);
  const start = energy([wheel]);
  // Semi-implicit Euler keeps the energy less m·g·h·v/2, as in a free fall. That term comes and goes with the swing.
  const most = peaks(world, 10, {
    energy: () => energy([wheel]) - (G * wheel.getLinearVelocity().y) / (60 * substeps),
  });
  // Against all that it could turn into motion: its spin, and a fall of the axle's length.
  expect((most.energy - start) / (start + 2 * G * 0.3)).toBeLessThan(0.01);
  // Nothing has a moment about the axle.
  expect(vector(wheel.getAngularVelocity()).dot(axleOf(wheel)) / 10).toBeCloseTo(1, 0.6);
});

test.for([4, 16, 32, 128].flatMap((substeps) => [60, 150].map((spin) => [substeps, spin])))(
  "with %d substeps, a top that nods at %d rad/s gains no energy",
  ([substeps, spin]) => {
    const world = makeReleaseWorld({ substeps });
    const settings = { position: [0.15, 0, 0], rotation: [0, 0, -Math.PI / 2], angularVelocity: [spin, 0, 0] } as const;
    const { body } = add(world, cylinder(0.25, 0.03), settings);
    world.createSphericalJoint({ bodyB: body, anchor: [0, 0, 0] });
    const start = energy([body]);
    expect(peaks(world, 10, { energy: () => energy([body]) }).energy / start).toBeLessThan(1.01);
  },
);

test("a fast top precesses at m·g·r/(I·ω)", () => {
  const { world, wheel } = makeGyroscope(60);
  const rate = (2 * G * 0.3) / (wheel.getInertia().y * 60);
  wheel.setAngularVelocity([60, rate, 0]);
  wheel.setLinearVelocity([0, 0, -0.3 * rate]);
  let turned = 0;
  let last = axleOf(wheel);
  const most = peaks(world, 4, {
    dip() {
      const axle = axleOf(wheel);
      turned += Math.asin(last.cross(axle).y);
      last = axle;
      return Math.abs(axle.y);
    },
  });
  // With a level axle the formula is exact. The wheel turns by a quarter of a radian in each substep.
  expect(turned / (4 * rate)).toBeCloseTo(1, 1);
  // It sinks as the cube of that turn, here by a fifth of a degree a second.
  expect(most.dip).toBeLessThan(0.03);
});

test("a tumbling plank leaves a floor with no more energy than it came with", () => {
  forAll(60, (random) => {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const material = { restitution: between(random, 0.8, 1), friction: random() < 0.5 ? 0 : 0.6 };
    addFloor(world, material);
    const motion = { linearVelocity: [0, -5, 0], angularVelocity: times(randomDirection(random), 15) } as const;
    const shape = box(1, between(random, 0.02, 0.2), between(random, 0.05, 0.5));
    const { body } = add(world, shape, { position: [0, 1, 0], rotation: randomRotation(random), ...motion }, material);
    const start = kineticEnergy([body]);
    expect(peaks(world, 0.7, { energy: () => kineticEnergy([body]) }).energy / start).toBeLessThan(1.01);
    world.dispose();
  });
});

test("a plate that spins on a skew hinge gains no speed, and more substeps make it lose less", () => {
  const losses = [4, 8, 16].map((substeps) => {
    const world = makeReleaseWorld({ substeps });
    const plate = addBar(world, [1, 0.05, 0.4], { rotation: [0.3, 0.2, 0.5], angularVelocity: [0, 10, 0] });
    world.createHingeJoint({ bodyB: plate, anchor: [0, 0, 0], axis: [0, 1, 0] });
    expect(peaks(world, 10, { speed: () => plate.getAngularVelocity().y }).speed).toBeLessThan(10 * 1.005);
    return 1 - plate.getAngularVelocity().y / 10;
  });
  expect(losses).toEqual(losses.toSorted((a, b) => b - a));
  // The hinge takes back all of the gyroscopic torque, which then does no work. What is lost is to the hinge's give.
  expect(losses[0]).toBeLessThan(0.01);
});

test.for([5, 20, 60])("a rod that is swung round its end at %d rad/s keeps its energy", (spin) => {
  // On a hinge to the world, and on a ball joint to a twin that swings opposite it.
  for (const sides of [[1], [1, -1]]) {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const rods = sides.map((side) => {
      const motion = { linearVelocity: [0, (side * spin) / 2, 0], angularVelocity: [0, 0, spin] } as const;
      return addBar(world, [1, 0.05, 0.05], { position: [side / 2, 0, 0], ...motion });
    });
    if (rods[1]) world.createSphericalJoint({ bodyA: rods[1], bodyB: rods[0], anchor: [0, 0, 0] });
    else world.createHingeJoint({ bodyB: rods[0], anchor: [0, 0, 0], axis: [0, 0, 1] });
    const start = kineticEnergy(rods);
    expect(peaks(world, 10, { energy: () => kineticEnergy(rods) }).energy / start).toBeLessThan(1.01);
    // At 60 rad/s it makes 95 turns, of 25 substeps each.
    expect(kineticEnergy(rods) / start).toBeGreaterThan(0.95);
  }
});

test("a flywheel that swings on a pendulum keeps its spin", () => {
  const world = makeReleaseWorld();
  const arm = addBar(world, [1, 0.05, 0.05], { position: [0.5, 0, 0] });
  const motion = { position: [1, 0, 0], angularVelocity: [0, 50, 0], mass: 3 } as const;
  const wheel = add(world, cylinder(0.3, 0.04), motion, { mask: 0 }).body;
  world.createHingeJoint({ bodyB: arm, anchor: [0, 0, 0], axis: [0, 0, 1] });
  world.createHingeJoint({ bodyA: arm, bodyB: wheel, axis: [0, 1, 0] });
  const start = energy([arm, wheel]);
  expect(peaks(world, 5, { energy: () => energy([arm, wheel]) }).energy / start).toBeLessThan(1.01);
  expect(vector(wheel.getAngularVelocity()).dot(axleOf(wheel)) / 50).toBeCloseTo(1, 1);
});

test("a thin rod that swings in a cone keeps its energy", () => {
  const world = makeReleaseWorld();
  const motion = { linearVelocity: [0, 0, 1], angularVelocity: [3, -2, 0] } as const;
  const rod = addBar(world, [1, 0.02, 0.02], { position: [0.5, 0, 0], ...motion });
  world.createSphericalJoint({ bodyB: rod, anchor: [0, 0, 0] });
  const start = energy([rod]);
  const available = start + G * 0.5;
  expect((peaks(world, 10, { energy: () => energy([rod]) }).energy - start) / available).toBeLessThan(0.01);
  expect((start - energy([rod])) / available).toBeLessThan(0.15);
});

test("a body tumbles to the same bits whichever bodies share its lanes", () => {
  // Slow and fast, with and without gyroscopic torque, so that each branch is taken by some of four and not the rest.
  const kinds = [0, 0.2, 30].flatMap((spin) => [box(1), box(1, 0.5, 0.2)].map((shape) => ({ shape, spin })));
  const play = (some: typeof kinds) => {
    const world = makeReleaseWorld();
    const bodies = some.map(
      ({ shape, spin }) => add(world, shape, { angularVelocity: [spin, spin / 2, -spin / 3] }, { mask: 0 }).body,
    );
    run(world, 1);
    return bodies.map((body) => [body.getRotation(), body.getAngularVelocity()]);
  };
  const alone = kinds.flatMap((kind) => play([kind]));
  for (let first = 0; first < 4; first++) expect(play(kinds.slice(first))).toEqual(alone.slice(first));
});
