import { getHeapStatistics } from "node:v8";
import { expect, test } from "vitest";
import { gridMesh } from "../../src/index.js";
import { heapBytes } from "../support/heap.js";
import { addHeap, makeReleaseWorld } from "../support/scenes.js";
import { testLeaks } from "./leaks.js";

testLeaks(heapBytes);

/** The least that the heap grows for each call, over many rounds. Rounds with a collection in them are left out. */
function bytesPerCall(call: () => void) {
  const CALLS = 500;
  const growths = Array.from({ length: 12 }, () => {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < CALLS; i++) call();
    return getHeapStatistics().used_heap_size - before;
  });
  return Math.min(...growths.filter((growth) => growth >= 0)) / CALLS;
}

test("a step without events allocates nothing", () => {
  const world = makeReleaseWorld();
  const bodies = addHeap(world, 4).map(({ body }) => body);
  for (const body of bodies) body.setCanSleep(false);
  world.createHingeJoint({ bodyA: bodies[0], bodyB: bodies[1] });
  world.createCloth({ ...gridMesh({ width: 1, height: 1, columns: 3, rows: 3 }), position: [9, 3, 0], pins: [0] });
  world.createCharacter({ position: [-9, 1, 0] });
  world.on("jointBreak", () => {});
  // The smallest object is 12 bytes. Measuring costs a few hundred for each round.
  expect(bytesPerCall(() => world.step())).toBeLessThan(4);

  const kept: object[] = [];
  world.on("advance", (event) => (kept[0] = event));
  expect(bytesPerCall(() => world.step())).toBeGreaterThan(12);
});

test("a changed target makes no objects", () => {
  const world = makeReleaseWorld();
  const hinge = world.createHingeJoint({ bodyB: world.createBody() });
  const joint = world.createD6Joint({ bodyB: world.createBody() });
  const lift = world.createBody({ type: "kinematic" });
  // Whole numbers, since a JavaScript engine may allocate any other as it reads it.
  const motor = { stiffness: 100, target: 0 };
  const pose = { position: { x: 0, y: 0, z: 0 } };
  const aim = () => {
    motor.target = pose.position.x = 1 - motor.target;
    return hinge.setMotor(motor) && joint.setTargetPosition(pose.position) && lift.setKinematicTarget(pose);
  };
  for (let i = 0; i < 30_000; i++) aim();
  expect(aim()).toBe(true);
  // A copy of the motor alone would be 72 bytes, and all three took over 1,000.
  expect(bytesPerCall(aim)).toBeLessThan(72);
});

test("a rope that is winding makes no objects between one segment and the next", () => {
  const world = makeReleaseWorld({ gravity: [0, 0, 0] });
  const rope = world.createRope({ anchorA: [0, 0, 0], anchorB: [1, 0, 0], winchAcceleration: 1e-3 });
  rope.setLength(100);
  // Short steps, so that no segment is added.
  const step = () => world.step(1e-4);
  for (let i = 0; i < 10_000; i++) step();
  const before = rope.getPresentLength();
  // It leaves room for a few fractions, of 16 bytes each.
  expect(bytesPerCall(step)).toBeLessThan(72);
  expect(rope.getPresentLength()).toBeGreaterThan(before);
});
