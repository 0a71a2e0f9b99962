// Heavy things on light ones, at default settings.
import { describe, expect, test } from "vitest";
import type { Shape } from "../../src/index.js";
import { addBridge, addChain, energy, peaks, vector, widestGap } from "../joints/rigs.js";
import { between } from "../support/geometry.js";
import { G, add, addFloor, ball, box, capsule, cylinder, makeReleaseWorld, makeWorld } from "../support/scenes.js";
import { range, run, seededRandom, timeToSleep } from "../support/scenes.js";
import { farthestMove } from "./moves.js";
import { addLoadedNet } from "./net.js";
import { addRagdoll } from "./ragdoll.js";

describe("contacts", () => {
  test.for([100, 1000, 10_000].flatMap((mass) => [0, 1].map((drop) => [mass, drop])))(
    "a crate of %d kg rests on a plate of 1 kg, from %d m above it",
    ([mass, drop]) => {
      const world = makeWorld();
      addFloor(world);
      add(world, box(1, 0.05, 1), { position: [0, 0.025, 0], mass: 1 });
      const crate = add(world, box(0.8), { position: [0.03, 0.45 + drop, 0.02], mass }).body;
      expect(peaks(world, 4, { depth: () => 0.45 - crate.getPosition().y }).depth).toBeLessThan(0.01);
      expect(crate.getPosition().y).toBeCloseTo(0.45, 2.4);
      expect(crate.isSleeping()).toBe(true);
    },
  );

  test.for<[string, Shape, number, number]>([
    ["100 cubes", box(), 1, 100],
    ["200 cubes", box(), 1, 200],
    ["40 dice", box(0.02), 0.02, 40],
    ["20 discs", cylinder(0.25, 0.05), 0.05, 20],
    ["15 drums", cylinder(0.5, 0.5), 0.5, 15],
    ["30 coins", cylinder(0.012, 0.002), 0.002, 30],
  ])("a tower of %s stands", ([, shape, height, count]) => {
    const world = makeReleaseWorld();
    const random = seededRandom(7);
    addFloor(world);
    const width = "radius" in shape ? 2 * shape.radius : height;
    const aside = () => between(random, -0.01, 0.01) * width;
    const tower = range(count).map(
      (i) => add(world, shape, { position: [aside(), height * (i + 0.5), aside()], canSleep: false }).body,
    );
    expect(farthestMove(world, tower, 10) / width).toBeLessThan(0.1);
  });

  test("400 crates of 1 t each rest on a pallet of 1 kg", () => {
    const world = makeReleaseWorld();
    addFloor(world);
    const crates = range(400).map((i) => {
      const [x, z] = [2 * (i % 20), 2 * Math.floor(i / 20)];
      add(world, box(1, 0.1, 1), { position: [x, 0.05, z], mass: 1 });
      return add(world, box(0.8), { position: [x, 0.5, z], mass: 1000 }).body;
    });
    expect(timeToSleep(world, crates, 3)).toBeLessThan(Infinity);
    expect(Math.min(...crates.map((crate) => crate.getPosition().y))).toBeCloseTo(0.5, 2);
  });

  test("a tower that is built a cube at a time gives no more than one that is placed whole", () => {
    const world = makeReleaseWorld();
    addFloor(world);
    const tower = range(50).map((i) => {
      const position = [0.01 * Math.sin(7 * i), i + 0.51, 0.01 * Math.cos(3 * i)] as const;
      const { body } = add(world, box(), { position, linearVelocity: [0, -0.1, 0], canSleep: false });
      run(world, 0.3);
      return body;
    });
    // Iteration alone would leave 50 contacts each out by up to three tolerances.
    expect(49.5 - tower[49].getPosition().y).toBeLessThan(0.02);
    expect(farthestMove(world, tower, 3)).toBeLessThan(0.1);
  });

  test("towers stand in a crowd, whether of other towers or of a pyramid", () => {
    const world = makeReleaseWorld();
    addFloor(world);
    for (const row of range(20)) {
      for (const k of range(20 - row))
        add(world, box(), { position: [k + row / 2 - 10, row + 0.5, 9], canSleep: false });
    }
    const tops = range(20).map((n) => {
      const place = (i: number) => [n + 0.001 * Math.sin(7 * i + n), 0.1 * (i + 0.5), 0.001 * Math.cos(3 * i)] as const;
      return range(15).map((i) => add(world, box(0.1), { position: place(i), canSleep: false }).body)[14];
    });
    // A tenth of a cube.
    expect(farthestMove(world, tops, 3)).toBeLessThan(0.01);
  });

  test("a tower that is made on a moving platform does not sink", () => {
    const world = makeReleaseWorld();
    const linearVelocity = [0, 1, 0] as const;
    const platform = add(world, box(4, 1, 4), { type: "kinematic", position: [0, -0.5, 0], linearVelocity }).body;
    const top = range(50).map((i) => add(world, box(), { position: [0, i + 0.5, 0], linearVelocity }).body)[49];
    const dip = () => 50 - (top.getPosition().y - platform.getPosition().y);
    expect(peaks(world, 2, { dip }).dip).toBeLessThan(0.01);
  });

  test.for([
    [16, 100],
    [18, 200],
    [22, 200],
    [24, 200],
  ])("a pyramid of %d rows comes to rest under a cube of %d times the mass", ([rows, mass]) => {
    const world = makeReleaseWorld();
    addFloor(world);
    for (const row of range(rows)) {
      for (const k of range(rows - row))
        add(world, box(0.5), { position: [0.52 * (k - (rows - row - 1) / 2), 0.5 * row + 0.25, 0], mass: 1 });
    }
    const load = add(world, box(0.5), { position: [0, 0.5 * rows + 0.25, 0], mass }).body;
    expect(timeToSleep(world, [load], 6)).toBeLessThan(Infinity);
    // Each row may give by the tolerance.
    expect(load.getPosition().y).toBeGreaterThan((0.5 - 0.006) * rows + 0.25);
  });

  test.for([3000, 10_000])("a crate of %d kg comes to rest on light slabs that are kept in a plane", (mass) => {
    const world = makeWorld();
    addFloor(world);
    const flat = { enabledTranslations: [true, true, false], enabledRotations: [false, false, true] } as const;
    for (const i of range(10))
      add(world, box(1, 0.2, 1), { ...flat, position: [0.05 * (i % 2), 0.2 * i + 0.1, 0], mass: 1 });
    const crate = add(world, box(), { ...flat, position: [0, 3.5, 0], mass }).body;
    expect(timeToSleep(world, [crate], 3)).toBeLessThan(Infinity);
  });

  test("a tower that is woken does not sink", () => {
    const world = makeReleaseWorld();
    addFloor(world);
    const tower = range(60).map((i) => add(world, box(), { position: [0, i + 0.5, 0] }).body);
    expect(timeToSleep(world, tower, 2)).toBeLessThan(Infinity);
    tower[0].setCanSleep(false);
    expect(farthestMove(world, tower, 2)).toBeLessThan(0.01);
    expect(tower[59].isSleeping()).toBe(false);
  });

  test.for([0.02, 0.3])("five cubes of %d m sleep", (side) => {
    const world = makeWorld();
    addFloor(world);
    const stack = range(5).map((i) => add(world, box(side), { position: [0, side * (i + 0.5), 0] }).body);
    expect(timeToSleep(world, stack, 3)).toBeLessThan(Infinity);
  });

  test("a slab of 2 t rides on rollers of 1 kg, which go half as far", () => {
    const world = makeWorld();
    addFloor(world);
    const motion = { linearVelocity: [0.25, 0, 0], angularVelocity: [0, 0, -2.5] } as const;
    const rollers = [-0.5, 0.25, 1].map(
      (x) =>
        add(world, cylinder(0.1, 1), { position: [x, 0.1, 0], rotation: [Math.PI / 2, 0, 0], mass: 1, ...motion }).body,
    );
    const slab = add(world, box(4, 0.4, 0.9), { position: [0, 0.4, 0], mass: 2000, linearVelocity: [0.5, 0, 0] }).body;
    run(world, 2);
    expect(slab.getPosition().y).toBeCloseTo(0.4, 2.4);
    expect(slab.getPosition().x).toBeCloseTo(1, 1);
    expect(rollers[1].getPosition().x - 0.25).toBeCloseTo(slab.getPosition().x / 2, 1.5);
  });

  test.for([1000, 10_000])(
    "a block of %d times their mass stays on top of a heap of 3,000 boxes, few of which are solved directly",
    (mass) => {
      const world = makeReleaseWorld();
      addFloor(world);
      for (const i of range(3000)) {
        const [column, row, layer] = [i % 25, Math.floor(i / 25) % 24, Math.floor(i / 600)];
        const position = [
          0.51 * (column - 12) + 0.1 * layer,
          0.5 * layer + 0.25,
          0.51 * (row - 12) + 0.07 * layer,
        ] as const;
        add(world, box(0.5), { position, mass: 1, canSleep: false });
      }
      const block = add(world, box(0.8), { position: [0.2, 3, 0.1], mass }).body;
      const most = peaks(world, 2, { direct: () => world.getStats().directBodies });
      // Each of the five layers under it may give by the tolerance.
      expect(block.getPosition().y).toBeGreaterThan(2.9 - 5 * 0.006);
      expect(most.direct).toBeLessThan(300);
    },
  );

  test("a heavy ball that goes through a wall adds no energy, and flings few bricks", () => {
    const world = makeReleaseWorld();
    addFloor(world);
    const bricks = range(120).map((i) => {
      const row = Math.floor(i / 10);
      return add(world, box(0.4, 0.2, 0.2), {
        position: [0.4 * (i % 10) + 0.2 * (row % 2), 0.2 * row + 0.1, 0],
        mass: 2,
      }).body;
    });
    const shot = add(world, ball(0.5), { position: [2, 1.2, -2], mass: 3000, linearVelocity: [0, 0, 8] }).body;
    const start = energy([shot, ...bricks]);
    const most = peaks(world, 2, {
      energy: () => energy([shot, ...bricks]),
      flung: () => bricks.filter((brick) => vector(brick.getLinearVelocity()).length() > 2 * 8).length,
    });
    expect(most.energy / start).toBeLessThan(1.001);
    // A blow gives at most twice the ball's speed, but a brick that is wedged under it may be squeezed out faster.
    expect(most.flung).toBeLessThan(6);
  });
});

describe("contacts and joints together", () => {
  test.for([false, true])("a table of 500 kg stays on legs of 1 kg, with a brace: %s", (isBraced) => {
    const world = makeReleaseWorld();
    addFloor(world);
    const top = add(world, box(1.6, 0.1, 1), { position: [0, 0.75, 0], mass: 500, canSleep: false }).body;
    const legs = range(4).map((i) => {
      const [x, z] = [i % 2 ? 0.7 : -0.7, i < 2 ? 0.4 : -0.4];
      const leg = add(world, box(0.08, 0.7, 0.08), { position: [x, 0.35, z], mass: 1 }).body;
      world.createFixedJoint({ bodyA: top, bodyB: leg, anchor: [x, 0.7, z] });
      return leg;
    });
    if (isBraced) world.createDistanceJoint({ bodyA: legs[0], bodyB: legs[2] });
    expect(farthestMove(world, [top, ...legs], 30)).toBeLessThan(0.003);
  });

  test.for([100, 2000])("a cart of %d kg rests on wheels of 1 kg without spreading its hinges", (mass) => {
    const world = makeWorld();
    addFloor(world);
    const bodyA = add(world, box(1.6, 0.4, 3.5), { mass, position: [0, 0.8, 0], canSleep: false }).body;
    const joints = range(4).map((i) => {
      const position = { x: i % 2 ? 1 : -1, y: 0.35, z: i < 2 ? 1.3 : -1.3 };
      return world.createHingeJoint({ bodyA, bodyB: add(world, ball(0.35), { mass: 1, position }).body });
    });
    run(world, 2);
    expect(widestGap(joints)).toBeLessThan(5e-4);
    expect(joints.reduce((sum, joint) => sum + joint.getForce().y, 0) / (G * mass)).toBeCloseTo(-1, 2);
  });

  test("a light chain that carries 50 kg at each end over a bar gains no energy", () => {
    const world = makeReleaseWorld();
    add(world, cylinder(0.15, 40), { type: "static", rotation: [Math.PI / 2, 0, 0] });
    const arc = range(7).map((i) => ({
      x: -0.1863 * Math.cos(i * (Math.PI / 6)),
      y: 0.1863 * Math.sin(i * (Math.PI / 6)),
      z: 0,
    }));
    const hanging = (x: number) => range(8).map((i) => ({ x, y: -0.1 * (i + 1), z: 0 }));
    const pins = [...hanging(-0.18).reverse(), ...arc, ...hanging(0.18)].map(vector);
    const links = pins.slice(1).map((to, i) => {
      const pose = {
        position: to.clone().lerp(pins[i], 0.5),
        rotation: [0, 0, Math.atan2(pins[i].x - to.x, to.y - pins[i].y)],
      } as const;
      return add(world, capsule(0.03, 0.08), { ...pose, mass: 0.2 }, { group: 2, mask: 1 }).body;
    });
    const [left, right] = [-0.18, 0.18].map(
      (x) => add(world, ball(0.1), { position: [x, -0.9, 0], mass: 50 }, { mask: 0 }).body,
    );
    const all = [left, ...links, right];
    const joints = pins.map((anchor, i) => world.createSphericalJoint({ bodyA: all[i], bodyB: all[i + 1], anchor }));
    const start = energy(all);
    // A joule would lift the loads by a millimetre.
    expect(peaks(world, 15, { gain: () => energy(all) - start }).gain).toBeLessThan(1);
    expect(widestGap(joints)).toBeLessThan(0.001);
    expect(left.getPosition().y).toBeCloseTo(-0.9, 1);
  });

  test.for([0.02, 2, 200])("a motor with no force limit stalls a body of %d kg at a wall", (mass) => {
    const world = makeWorld();
    add(world, box(0.2, 4, 4), { type: "static", position: [0.4, 0, 0] });
    const joint = world.createSliderJoint({ bodyB: add(world, box(0.2), { mass }).body, motor: { velocity: 0.5 } });
    run(world, 5);
    expect(joint.getTravel()).toBeCloseTo(0.2, 2);
    expect(world.getStats().awakeBodies).toBe(0);
  });

  test("and so does one that swings a door at a post", () => {
    const world = makeWorld();
    add(world, box(0.2, 4, 0.2), { type: "static", position: [-0.125, 0, -0.8] });
    const door = add(world, box(1, 2, 0.05), { position: [0.5, 0, 0], mass: 20 }).body;
    const joint = world.createHingeJoint({ bodyB: door, anchor: [0, 0, 0], axis: [0, 1, 0], motor: { velocity: 1 } });
    run(world, 5);
    expect(joint.getAngle()).toBeCloseTo(Math.PI / 2, 1.7);
  });

  test("fingers of 100 g that press with 40 N carry a cube, and do not enter it", () => {
    const world = makeWorld();
    addFloor(world);
    const hand = world.createBody({ type: "kinematic", position: [0, 0.12, 0] });
    const cube = add(world, box(0.06), { position: [0, 0.03, 0], mass: 0.5 }, { friction: 1 }).body;
    const fingers = [-1, 1].map((side) => {
      const position = [0.05 * side, 0.054, 0] as const;
      const bodyB = add(world, box(0.02, 0.09, 0.03), { position, mass: 0.1 }, { friction: 1 }).body;
      const motor = { target: 0.03, stiffness: 2000, damping: 200 };
      world.createSliderJoint({ bodyA: hand, bodyB, anchor: position, axis: [-side, 0, 0], motor });
      return bodyB;
    });
    run(world, 1.5);
    expect((fingers[1].getPosition().x - fingers[0].getPosition().x) / 2).toBeCloseTo(0.04, 2.7);
    for (const step of range(360)) {
      const [rise, shake] = [Math.min(step / 60, 1), Math.max(step / 60 - 1, 0)];
      const position = [0, 0.27 - 0.15 * Math.cos(Math.PI * rise), 0.1 - 0.1 * Math.cos(2 * Math.PI * shake)] as const;
      hand.setKinematicTarget({ position });
      world.step();
    }
    expect(hand.getPosition().y - cube.getPosition().y).toBeCloseTo(0.09, 2);
  });

  test("a loaded chain is as taut beside a wall of bricks as it is alone", () => {
    const world = makeReleaseWorld();
    addFloor(world).body.setPosition([0, -10.5, 0]);
    for (const i of range(240)) {
      const [column, row] = [i % 15, Math.floor(i / 15)];
      add(world, box(0.5, 0.25, 0.25), {
        position: [0.51 * (column + (row % 2) / 2), 0.25 * row - 9.875, 5],
        canSleep: false,
      });
    }
    const { tip, reach } = addChain(world, 15, 20);
    expect(peaks(world, 2, { length: () => vector(tip.getPosition()).length() }).length / reach).toBeLessThan(1.002);
  });

  test("ragdolls that fall in a heap are mostly left to iteration, and hold together", () => {
    const heaps = range(7).map((nudge) => {
      const world = makeReleaseWorld();
      addFloor(world);
      const joints = range(6).flatMap(
        (i) => addRagdoll(world, [(0.1 + nudge * 1e-4) * i, 0.3 + 1.8 * i, 0], seededRandom(i + 1)).joints,
      );
      const direct = range(240).map(() => (world.step(), world.getStats().directBodies));
      return { direct: direct.reduce((sum, count) => sum + count) / 240, gap: widestGap(joints) };
    });
    // A fall is chaotic, and about one heap in seven ends up solved directly, so this is the median.
    const { direct } = heaps.sort((a, b) => a.direct - b.direct)[3];
    // Of 90 parts. Those of the last to land have few contacts, and may be solved directly for a moment.
    expect(direct).toBeLessThan(9);
    // A limb that is wedged under another figure bears its weight.
    for (const { gap } of heaps) expect(gap).toBeLessThan(0.015);
  });

  test("each of 30 carts of 1 t rests on wheels of 1 kg", () => {
    const world = makeReleaseWorld();
    addFloor(world);
    const carts = range(30).map((n) => {
      const cart = add(world, box(1.6, 0.4, 3.5), { mass: 1000, position: [3 * n - 45, 0.8, 0], canSleep: false }).body;
      for (const i of range(4)) {
        const position = { x: 3 * n - 45 + (i % 2 ? 1 : -1), y: 0.35, z: i < 2 ? 1.3 : -1.3 };
        world.createHingeJoint({ bodyA: cart, bodyB: add(world, ball(0.35), { mass: 1, position }).body });
      }
      return cart;
    });
    // Iteration would let them down by 10 cm.
    expect(farthestMove(world, carts, 2)).toBeLessThan(0.006);
  });

  test("a bridge stays as taut while crates are piled on it", () => {
    const world = makeReleaseWorld();
    const { joints, middle } = addBridge(world);
    for (const i of range(12)) {
      add(world, box(0.2), { mass: 5, position: [middle.x + 0.25 * ((i % 6) - 2.5), middle.y + 0.6, 0] });
      expect(peaks(world, 0.4, { gap: () => widestGap(joints) }).gap).toBeLessThan(0.003);
    }
  });

  test("cutting a net's strands does not throw its load", () => {
    const world = makeReleaseWorld();
    const { strands, load } = addLoadedNet(world, 9);
    const [random, start] = [seededRandom(3), load.getPosition().y];
    for (const _ of range(6)) {
      strands.splice(Math.floor(random() * strands.length), 1)[0].destroy();
      // Rigid strands store nothing that could lift it.
      expect(peaks(world, 1.5, { rise: () => load.getPosition().y - start }).rise).toBeLessThan(0.02);
    }
  });

  test.for(range(12))("fallen ragdoll %d comes to rest", (seed) => {
    const world = makeReleaseWorld();
    addFloor(world);
    const { parts } = addRagdoll(world, [0, 1, 0], seededRandom(7919 * seed + 1));
    // A hand may be left swinging freely. Its damping of 0.05 halves that in 28 s, and so takes 9 rad/s to 0.1 in 180 s.
    expect(timeToSleep(world, parts, 180)).toBeLessThan(Infinity);
  });
});
