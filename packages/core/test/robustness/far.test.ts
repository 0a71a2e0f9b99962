// Positions are single-precision: the gap between neighbouring ones is 2⁻²³ of the distance, rounded down to a power of 2.
import { expect, test } from "vitest";
import { DT, add, ball, box, makeWorld, size } from "../support/scenes.js";

test.for([1e3, 1e4])("%d m out on every axis, results are as at the origin to within rounding", (far) => {
  const grain = 2 ** (Math.floor(Math.log2(far)) - 23);
  const [home, away] = [0, far].map((d) => {
    const at = (x: number, y: number) => [d + x, d + y, d] as const;
    const world = makeWorld();
    add(world, box(40, 1, 40), { type: "static", position: at(0, -0.5) });
    const stack = [0, 1, 2, 3, 4].map((i) => add(world, box(), { position: at(0, 0.5 + i), rotation: [0, i / 10, 0] }));
    const joint = world.createSphericalJoint({
      bodyB: add(world, ball(0.2), { position: at(6, 3) }).body,
      anchor: at(5, 3),
    });
    const drifter = world.createBody({ position: at(-5, 3), gravityScale: 0, linearVelocity: [1, 0, 0] });
    let gap = 0;
    for (let i = 0; i < 120; i++) {
      world.step();
      gap = Math.max(gap, size(joint.getOffset()));
    }
    const top = stack[4].body;
    expect(top.isSleeping()).toBe(true);
    expect(world.raycast({ origin: at(9, 2), direction: [0, -1, 0] })?.distance).toBeCloseTo(2, 4);
    return { height: top.getPosition().y - d, gap, speed: (drifter.getPosition().x - d + 5) / (120 * DT) };
  });
  // One rounding for each box, one for each end of the joint, and half of one for each step's travel.
  expect(Math.abs(away.height - home.height)).toBeLessThan(5 * grain + 0.001);
  expect(away.gap).toBeLessThan(home.gap + 2 * grain);
  expect(Math.abs(away.speed - 1)).toBeLessThan(grain / 2 / DT);
});
