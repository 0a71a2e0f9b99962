// Scenes as games and apps have them: tens to hundreds of bodies, of real sizes and densities.
import { IDENTITY, ORIGIN, X, Y, Z, add, between, compose, makeRandom, range, rotate, turn } from "../math.js";
import type { Vector } from "../math.js";
import { atEnd, atLeast, escaped, meanHeight, meanSpeed, meanTravel } from "./figures.js";
import { throughout, widestGap } from "./figures.js";
import type { Body, Design, Figure, Joint } from "./format.js";
import { ground, meshOf } from "./meshes.js";
import { BALL, FREE_HINGE, body, box, capsule, compound, cylinder, dynamicIndices, floor, inPit } from "./parts.js";
import { joint, kinematic, lattice, part, pit, sphere } from "./parts.js";
import { BONES, addDoll } from "./ragdolls.js";

const aboveFloor = (bodies: Body[]): Figure => escaped(dynamicIndices(bodies), ([, y]) => y > 0);

/** 160 coins and 40 dice, at ten times life size, poured into a tray. */
export function tray(seed: number): Design {
  const random = makeRandom(42, seed);
  const [coin, die] = [cylinder(0.015, 0.13), box(0.08, 0.08, 0.08)];
  const loose = lattice(3, 23, 0.3)
    .slice(0, 200)
    .map((p, i) => body(i % 5 ? coin : die, i % 5 ? 12 : 5, add(p, [0, 0.3, 0]), { rotation: random.rotation() }));
  const bodies = [...pit(1, 8), ...loose];
  const indices = dynamicIndices(bodies);
  return {
    bodies,
    continuous: true,
    steps: 240,
    figures: [
      escaped(indices, inPit(1)),
      atEnd("speed", "m/s", 0.05, meanSpeed(indices)),
      atEnd("height", "m", 0.4, meanHeight(indices)),
    ],
  };
}

/** A sagging bridge of 30 hinged planks, crossed by three buggies that tow loaded trailers. */
export function bridge(): Design {
  const bodies = [body(box(2, 3, 12), 0, [0, -3, -12])];
  const joints: Joint[] = [];
  const plank = box(1.5, 0.05, 0.235);
  let pin: Vector = [0, -0.05, 0];
  for (const k of range(30)) {
    const rotation = turn(X, 0.2 * (1 - k / 14.5));
    bodies.push(body(plank, 60, add(pin, rotate(rotation, [0, 0, 0.25])), { rotation }));
    joints.push(joint(FREE_HINGE, bodies, k, k + 1, pin));
    pin = add(pin, rotate(rotation, [0, 0, 0.5]));
  }
  bodies.push(body(box(2, 3, 15), 0, [0, -3, pin[2] + 15]));
  joints.push(joint(FREE_HINGE, bodies, 30, 31, pin));
  const deck = [...joints];
  const wheel = cylinder(0.1, 0.35);
  const bed = compound([
    part(box(0.55, 0.05, 0.7), ORIGIN),
    ...[-1, 1].flatMap((s) => [
      part(box(0.03, 0.15, 0.7), [0.52 * s, 0.2, 0]),
      part(box(0.49, 0.15, 0.03), [0, 0.2, 0.67 * s]),
    ]),
  ]);
  const addAxle = (owner: number, z: number, driven: boolean): void => {
    for (const x of [-0.7, 0.7]) {
      bodies.push(body(wheel, 15, [x, 0.35, z], { rotation: between(Y, X) }));
      const kind = driven ? { ...FREE_HINGE, motor: { speed: 12, maxTorque: 150 } } : FREE_HINGE;
      joints.push(joint(kind, bodies, owner, bodies.length - 1, [x, 0.35, z]));
    }
  };
  const buggies = range(3).map((n) => {
    const z = -1.2 - 4.8 * n;
    const buggy = bodies.push(body(box(0.55, 0.15, 1), 250, [0, 0.5, z])) - 1;
    addAxle(buggy, z + 0.7, true);
    addAxle(buggy, z - 0.7, true);
    const trailer = bodies.push(body(bed, 50, [0, 0.5, z - 2.2])) - 1;
    joints.push(joint(BALL, bodies, buggy, trailer, [0, 0.5, z - 1.2]));
    addAxle(trailer, z - 2.4, false);
    for (const p of lattice(2, 1, 0.44)) bodies.push(body(box(0.2, 0.2, 0.2), 15, add(p, [0, 0.54, z - 2.2])));
    return buggy;
  });
  return {
    bodies,
    joints,
    figures: [
      escaped(dynamicIndices(bodies), ([, y]) => y > -3),
      throughout("deck gap", "m", 0.08, widestGap(deck)),
      throughout("gap", "m", 0.08, widestGap(joints)),
      atLeast("travel", "m", 10, meanTravel(bodies, buggies)),
    ],
  };
}

/** Two vehicles on tracks of hinged links, which friction drives over a bumpy mesh. */
export function tanks(): Design {
  const { grid, clearance } = ground(15, 20, (x, z) => 0.12 * Math.sin(0.9 * z) * Math.cos(0.5 * x));
  const bodies = [body(meshOf(grid), 0, ORIGIN)];
  const joints: Joint[] = [];
  const [PITCH, HEIGHT] = [0.3, 0.7];
  const apothem = PITCH / 2 / Math.tan(Math.PI / 10);
  const wheel = cylinder(0.15, apothem - 0.035);
  const link = compound([
    part(box(0.24, 0.03, 0.14), ORIGIN),
    ...[-0.2, 0.2].map((x) => part(box(0.03, 0.05, 0.06), [x, 0.08, 0])),
  ]);
  const hulls = [-3, 3].map((x) => {
    const hull = bodies.push(body(box(0.7, 0.25, 1.6), 800, [x, HEIGHT + 0.1, -8])) - 1;
    for (const side of [x - 1, x + 1]) {
      for (const z of [-9.2, -8, -6.8]) {
        bodies.push(body(wheel, 40, [side, HEIGHT, z], { rotation: between(Y, X) }));
        const axle = { ...FREE_HINGE, motor: { speed: 6, maxTorque: 400 } };
        joints.push(joint(axle, bodies, hull, bodies.length - 1, [side, HEIGHT, z]));
      }
      const first = bodies.length;
      const pins: Vector[] = [];
      let [pin, angle]: [Vector, number] = [[side, HEIGHT - apothem, -9.2 - PITCH / 2], 0];
      for (const k of range(26)) {
        const rotation = turn(X, -angle);
        pins.push(pin);
        bodies.push(body(link, 10, add(pin, rotate(rotation, [0, 0, PITCH / 2])), { rotation }));
        pin = add(pin, rotate(rotation, [0, 0, PITCH]));
        if (k % 13 >= 8) angle += Math.PI / 5;
      }
      for (const k of range(26)) joints.push(joint(FREE_HINGE, bodies, first + ((k + 25) % 26), first + k, pins[k]));
    }
    return hull;
  });
  return {
    bodies,
    joints,
    steps: 240,
    figures: [
      escaped(dynamicIndices(bodies), (p) => clearance(p) > -0.05),
      throughout("gap", "m", 0.08, widestGap(joints)),
      atLeast("travel", "m", 4, meanTravel(bodies, hulls)),
    ],
  };
}

/** Five ragdolls, thrown down a flight of stairs. */
export function stairs(seed: number): Design {
  const random = makeRandom(44, seed);
  const tread = box(4, 0.3, 0.3);
  const bodies = [floor(30), ...range(30).map((k) => body(tread, 0, [0, 5.7 - 0.2 * k, 0.25 * k]))];
  const joints: Joint[] = [];
  for (const n of range(5)) {
    const facing = compose(turn(X, 0.5), turn(Y, random.number(-1, 1)));
    addDoll(BONES, bodies, joints, [1.2 * n - 2.4, 7.1, 0.9 * (n % 2)], facing);
  }
  const indices = dynamicIndices(bodies);
  for (const i of indices) bodies[i].velocity = [0, 0, 3];
  return {
    bodies,
    joints,
    steps: 240,
    figures: [
      aboveFloor(bodies),
      throughout("impact gap", "m", 0.15, widestGap(joints)),
      atEnd("gap", "m", 0.03, widestGap(joints)),
      atLeast("travel", "m", 3, meanTravel(bodies, indices)),
    ],
  };
}

/** A player walks through swing doors into laid tables and stools, under hanging lamps. Bodies may sleep. */
export function tavern(): Design {
  const player = kinematic(capsule(0.55, 0.3), (t) => ({
    position: [0.5 * Math.sin(1.5 * t) * Math.min(1, t / 3), 0.9, 2 * t - 5],
    rotation: IDENTITY,
  }));
  const bodies = [floor(20), player];
  const joints: Joint[] = [];
  for (const s of [-1, 1]) {
    bodies.push(body(box(2, 1.5, 0.1), 0, [2.85 * s, 1.5, -4]), body(box(0.4, 0.9, 0.025), 20, [0.42 * s, 1, -4]));
    const hinge = { ...FREE_HINGE, lower: -1.7, upper: 1.7 };
    joints.push(joint(hinge, bodies, bodies.length - 2, bodies.length - 1, [0.83 * s, 1, -4], between(X, Y)));
  }
  const legged = (half: number, height: number): Body["shape"] =>
    compound([
      part(box(half, 0.025, half), [0, height / 2 - 0.025, 0]),
      ...lattice(2, 1, 2 * half - 0.08).map(([x, , z]) => part(box(0.025, height / 2 - 0.025, 0.025), [x, -0.025, z])),
    ]);
  const [table, stool] = [legged(0.5, 0.76), legged(0.18, 0.46)];
  const [plate, bottle, link] = [cylinder(0.012, 0.11), cylinder(0.12, 0.04), capsule(0.1, 0.02)];
  for (const n of range(4)) {
    const at = (x: number, y: number, z: number): Vector => [x + (n % 2 ? 0.8 : -0.6), y, z + 2.2 * n - 2];
    bodies.push(body(table, 25, at(0, 0.38, 0)));
    for (const k of range(3)) {
      bodies.push(body(stool, 4, at(0.8 * Math.cos(2.1 * k), 0.23, 0.8 * Math.sin(2.1 * k))));
      bodies.push(body(plate, 0.4, at(0.2, 0.772 + 0.024 * k, 0.2)), body(bottle, 1, at(0.2 * k - 0.3, 0.88, -0.2)));
    }
    bodies.push(body(sphere(0.03), 0, at(0, 3, 0), { collides: false }));
    for (const k of range(4)) {
      const rest = { velocity: [0.25 * (k + 0.5), 0, 0] as Vector };
      bodies.push(body(k < 3 ? link : sphere(0.12), k < 3 ? 0.3 : 3, at(0, 2.875 - 0.25 * k, 0), rest));
      joints.push(joint(BALL, bodies, bodies.length - 2, bodies.length - 1, at(0, 3 - 0.25 * k, 0), between(X, Z)));
    }
  }
  return {
    bodies,
    joints,
    sleep: true,
    figures: [
      aboveFloor(bodies),
      throughout("gap", "m", 0.08, widestGap(joints)),
      atLeast("travel", "m", 0.1, meanTravel(bodies, dynamicIndices(bodies))),
    ],
  };
}
