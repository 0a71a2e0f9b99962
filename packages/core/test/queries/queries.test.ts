import { describe, expect, test } from "vitest";
import { PairFlag, World } from "../../src/index.js";
import { CONVEX_TYPES, ORIGIN, type Placed, type Random, type Triple } from "../support/geometry.js";
import { addScaled, bestGap, between, cross, dot, enter, forAll, gapAlong } from "../support/geometry.js";
import { gridTriangles, hullOf, meshOf, normalize, place, randomDirection } from "../support/geometry.js";
import { randomRotation, randomShape, rotate, search, subtract, times, triple } from "../support/geometry.js";
import { add, addFloor, ball, box, makeWorld, run, seededRandom } from "../support/scenes.js";

const anyType = (random: Random) => CONVEX_TYPES[Math.floor(6 * random())];

function scatter(random: Random, spread: number, type = anyType(random)) {
  return place(randomShape(type, random), times(randomDirection(random), spread * random()), randomRotation(random));
}

function put(world: World, { shape, position, rotation }: Placed, isStatic = true) {
  return add(world, shape, { type: isStatic ? "static" : "dynamic", position, rotation }).collider;
}

function withWorld(use: (world: World) => void) {
  const world = new World();
  use(world);
  world.dispose();
}

const posed = ({ shape, position, rotation }: Placed) => ({ shape, position, rotation });
const DOWN = [0, -1, 0] as const;

test("stopping at the nearest hit so far changes no bit of a sweep, so the shape of the trees cannot show", () => {
  const random = seededRandom(9);
  const world = makeWorld();
  for (let i = 0; i < 40; i++) put(world, scatter(random, 3), i % 2 === 0);
  add(world, meshOf(gridTriangles(4, 4)), { type: "static" });
  const summary = (hit) => hit && [hit.body.index, hit.distance, hit.point, hit.normal];
  for (let i = 0; i < 300; i++) {
    const query = { ...posed(scatter(random, 6)), direction: randomDirection(random) };
    // With a filter, every collider is tried at full reach.
    expect(summary(world.sweep(query))).toEqual(summary(world.sweep({ ...query, filter: () => true })));
  }
});

describe("a ray", () => {
  test.each(CONVEX_TYPES)("enters a %s where bisection says, against a supporting plane", (type) => {
    forAll(10, (random) =>
      withWorld((world) => {
        const target = scatter(random, 2, type);
        put(world, target);
        for (let i = 0; i < 30; i++) {
          // A third run along an axis, and so are parallel to the faces of shapes that are square to the world.
          const direction: Triple = i % 3 ? randomDirection(random) : i % 2 ? DOWN : [1, 0, 0];
          const aim = addScaled(target.position, randomDirection(random), 0.7 * random());
          const origin = addScaled(aim, direction, -between(random, -1, 6));
          const { distance, depth } = enter(target, origin, direction);
          const hit = world.raycast({ origin, direction });
          if (Math.abs(depth) < 1e-3) continue;
          expect(hit?.distance ?? Infinity).toBeCloseTo(distance, 3);
          if (hit?.distance)
            expect(dot(triple(hit.point), triple(hit.normal))).toBeCloseTo(target.reach(triple(hit.normal)), 3);
        }
      }),
    );
  });

  test("finds the same in a crowd as by trying every collider", () => {
    const random = seededRandom(3);
    const world = makeWorld();
    const targets = Array.from({ length: 120 }, () => scatter(random, 5));
    const colliders = targets.map((target, i) => put(world, target, i % 2 === 0));
    const rays = Array.from({ length: 40 }, () => [times(randomDirection(random), 2.5), randomDirection(random)]);
    const distances = new Float32Array(rays.length);
    world.raycastMany(Float32Array.from(rays.flat(2)), distances, { maxDistance: 6 });

    rays.forEach(([origin, direction], i) => {
      const expected = targets
        .map((target, k) => ({ ...enter(target, origin, direction), collider: colliders[k] }))
        .filter(({ distance }) => distance <= 6);
      const nearest = Math.min(...expected.map(({ distance }) => distance));
      const query = { origin, direction, maxDistance: 6 };
      const all = world.raycastAll(query);
      expect(new Set(all.map((hit) => hit.collider))).toEqual(new Set(expected.map((hit) => hit.collider)));
      expect(all.map((hit) => hit.distance)).toEqual(all.map((hit) => hit.distance).sort((a, b) => a - b));
      expect(world.raycast(query)).toEqual(all[0] ?? null);
      expect(distances[i]).toBeCloseTo(nearest, 3);
    });
    expect(distances.filter(Number.isFinite).length).toBeGreaterThan(10);
  });

  test("meets a mesh from either side where Möller and Trumbore's test does", () => {
    const random = seededRandom(4);
    const world = makeWorld();
    const triangles = Array.from({ length: 500 }, () => times(randomDirection(random), 4 * random())).map((center) =>
      [0, 1, 2].map(() => addScaled(center, randomDirection(random), random())),
    );
    add(world, meshOf(triangles), { type: "static" });
    for (let i = 0; i < 200; i++) {
      const [origin, direction] = [times(randomDirection(random), 3), randomDirection(random)];
      const crossings = triangles.map(([a, b, c]) => {
        const [ab, ac, from] = [subtract(b, a), subtract(c, a), subtract(origin, a)];
        const [p, q] = [cross(direction, ac), cross(from, ab)];
        const [u, v, t] = [dot(from, p), dot(direction, q), dot(ac, q)].map((value) => value / dot(ab, p));
        return u >= 0 && v >= 0 && u + v <= 1 && t >= 0 ? t : Infinity;
      });
      const hit = world.raycast({ origin, direction });
      expect(hit?.distance ?? Infinity).toBeCloseTo(Math.min(...crossings), 3);
      if (hit) expect(dot(triple(hit.normal), direction)).toBeLessThan(0);
    }
  });

  test("never slips through a mesh's seams", () => {
    const random = seededRandom(5);
    const world = makeWorld();
    const triangles = gridTriangles(12, 0.37, (x, z) => 0.05 * Math.sin(x + 2 * z));
    add(world, meshOf(triangles), { type: "static" });
    for (const [a, b] of triangles.filter((corners) => corners.every(([x, , z]) => Math.hypot(x, z) < 2))) {
      for (const aim of [a, addScaled(a, subtract(b, a), random())]) {
        for (const direction of [DOWN, normalize(addScaled(DOWN, randomDirection(random), 0.5))]) {
          expect(world.raycast({ origin: addScaled(aim, direction, -50), direction })?.distance).toBeCloseTo(50, 3);
        }
      }
    }
  });

  test("meets a plane, and a height field laid out like a flat PlaneGeometry", () => {
    const world = makeWorld();
    add(world, { type: "plane" }, { type: "static", position: [0, -1, 0] });
    add(
      world,
      { type: "heightfield", heights: [0, 1, 2, 3, 4, 9], rows: 2, columns: 3, size: [4, 0.5, 2] },
      { type: "static" },
    );
    const heightAt = (x: number, z: number) => world.raycast({ origin: [x, 10, z], direction: DOWN })?.point.y;
    const samples = [heightAt(-2, -1), heightAt(2, -1), heightAt(-2, 1), heightAt(1, 0), heightAt(3, 0)];
    [0, 1, 1.5, 1.5, -1].forEach((height, i) => expect(samples[i]).toBeCloseTo(height, 4));
    expect(world.raycast({ origin: [9, 0, 0], direction: [1, 0, 0] })).toBeNull();
  });
});

describe("a sweep", () => {
  test("stops where the shapes touch, and misses only what it clears", () => {
    let hits = 0;
    forAll(300, (random) =>
      withWorld((world) => {
        const [target, mover] = [scatter(random, 2), scatter(random, 0)];
        const direction = randomDirection(random);
        mover.position = addScaled(addScaled(target.position, randomDirection(random), 1.3 * random()), direction, -5);
        put(world, target);
        const hit = world.sweep({ ...posed(mover), direction });
        if (!hit) {
          // No point of the shape can pass well inside the target.
          const shared = (p: Triple) => Math.min(-target.level(p), enter(mover, p, times(direction, -1)).depth);
          if (random() < 0.1) expect(search(random, target.position, shared).value).toBeLessThan(1e-3);
          return;
        }
        hits++;
        // A plane that separates them, that it was closing on, and a point of both, prove the first touch.
        mover.position = addScaled(mover.position, direction, hit.distance);
        expect(gapAlong(target, mover, triple(hit.normal))).toBeCloseTo(0, 3);
        expect(dot(triple(hit.normal), direction)).toBeLessThan(0);
        expect(Math.max(target.level(triple(hit.point)), mover.level(triple(hit.point)))).toBeLessThan(2e-3);
      }),
    );
    expect(hits).toBeGreaterThan(150);
  });

  test("lands on a mesh without entering any triangle", () => {
    const world = makeWorld();
    const triangles = gridTriangles(6, 1, (x, z) => 0.5 * Math.sin(1.3 * x) * Math.cos(z));
    add(world, meshOf(triangles), { type: "static" });
    forAll(40, (random) => {
      const mover = scatter(random, 1);
      const direction = normalize(addScaled(DOWN, randomDirection(random), 0.5));
      mover.position = addScaled(mover.position, direction, -4);
      const hit = world.sweep({ ...posed(mover), direction })!;
      mover.position = addScaled(mover.position, direction, hit.distance);
      expect(Math.abs(mover.level(triple(hit.point)))).toBeLessThan(2e-3);
      const { x, y, z } = hit.point;
      expect(world.raycast({ origin: [x, 5, z], direction: DOWN })?.point.y).toBeCloseTo(y, 3);
      for (const [a, b, c] of triangles.filter(([corner]) => mover.level(corner) < 1.5)) {
        const depth = ([u, v]: Triple) =>
          u < 0 || v < 0 || u + v > 1
            ? -9
            : -mover.level(addScaled(addScaled(a, subtract(b, a), u), subtract(c, a), v));
        expect(search(random, [0.3, 0.3, 0], depth).value).toBeLessThan(1e-3);
      }
    });
  });

  test("may slide along or leave what it rests on, but not enter it or start deep inside", () => {
    const world = makeWorld();
    addFloor(world);
    const from = (y: number, direction: Triple) =>
      world.sweep({ shape: box(1), position: [0, y, 0], direction, maxDistance: 5 });
    expect(from(0.4995, [1, 0, 0])).toBeNull();
    expect(from(0.4995, [0, 1, 0])).toBeNull();
    expect(from(0.4995, DOWN)?.distance).toBe(0);
    expect(from(0.3, [0, 1, 0])).toMatchObject({ distance: 0, normal: { y: expect.closeTo(1, 4) } });
    expect(from(5.6, DOWN)).toBeNull();
  });
});

test.each(CONVEX_TYPES)("a %s sweeps to, and overlaps, a plane or a level height field by its lowest point", (type) => {
  const field = { type: "heightfield", heights: new Float32Array(81), rows: 9, columns: 9, size: [24, 1, 24] } as const;
  forAll(10, (random) =>
    withWorld((world) => {
      const rotation = randomRotation(random);
      const up = rotate(rotation, [0, 1, 0]);
      add(world, random() < 0.5 ? { type: "plane" } : field, { type: "static", rotation });
      const probe = scatter(random, 1, type);
      const height = between(random, 0.01, 3);
      probe.position = addScaled(probe.position, up, probe.reach(times(up, -1)) + height);
      const direction = normalize(addScaled(times(up, -1), randomDirection(random), 0.6));
      const hit = world.sweep({ ...posed(probe), direction })!;
      expect(hit.distance).toBeCloseTo(height / -dot(direction, up), 3);
      expect(dot(triple(hit.normal), up)).toBeCloseTo(1, 3);
      for (const depth of [-0.002, 0.002]) {
        const position = addScaled(probe.position, up, -height - depth);
        expect(world.overlap({ ...posed(probe), position })).toHaveLength(depth > 0 ? 1 : 0);
      }
    }),
  );
});

describe("an overlap", () => {
  test("lists what shares a point with the shape, and not what a plane separates from it", () => {
    const seen = { apart: 0, overlapping: 0 };
    forAll(250, (random) =>
      withWorld((world) => {
        const [target, probe] = [scatter(random, 1.2), scatter(random, 1.2)];
        const collider = put(world, target);
        const found = world.overlap(posed(probe));
        if (bestGap(random, target, probe).value > 1e-4) {
          seen.apart++;
          expect(found).toEqual([]);
        } else if (search(random, target.position, (p) => -Math.max(target.level(p), probe.level(p))).value > 1e-4) {
          seen.overlapping++;
          expect(found).toEqual([collider]);
        }
      }),
    );
    expect(Math.min(seen.apart, seen.overlapping)).toBeGreaterThan(50);
  });

  test("finds a triangle only when it crosses the shape", () => {
    forAll(150, (random) =>
      withWorld((world) => {
        const corners = [0, 1, 2].map(() => times(randomDirection(random), 1.5));
        const probe = scatter(random, 1);
        add(world, meshOf([corners]), { type: "static" });
        const gap = Math.max(...[0, 1, 2].map(() => bestGap(random, hullOf(corners), probe).value));
        if (gap > 1e-4 || gap < -0.05) expect(world.overlap(posed(probe))).toHaveLength(gap > 0 ? 0 : 1);
      }),
    );
  });

  test("returns any number of colliders", () => {
    const world = makeWorld();
    for (let i = 0; i < 700; i++) add(world, ball(0.1), { type: "static", position: [i, 0, 0] });
    expect(world.overlap({ shape: box(599, 1, 1), position: [299.5, 0, 0] })).toHaveLength(600);
    expect(world.raycastAll({ origin: [-1, 0, 0], direction: [1, 0, 0] })).toHaveLength(700);
  });
});

describe("every query", () => {
  const ALONG = { origin: ORIGIN, direction: [2, 0, 0] } as const;

  test("honours mask, triggers, exclude and filter", () => {
    const world = makeWorld();
    const row = [{ trigger: true }, { group: 2 }, {}, {}].map((material, i) =>
      add(world, ball(0.5), { position: [2 + 2 * i, 0, 0] }, material),
    );
    const cases = [
      [{}, 1],
      [{ triggers: true }, 0],
      [{ mask: 1 }, 2],
      [{ exclude: row[1].body }, 2],
      [{ filter: (collider: unknown) => collider === row[3].collider }, 3],
    ] as const;
    for (const [filter, first] of cases) {
      const distances = new Float32Array(1);
      world.raycastMany(Float32Array.of(0, 0, 0, 1, 0, 0), distances, filter);
      expect(distances[0]).toBeCloseTo(1.5 + 2 * first, 5);
      expect(world.raycast({ ...ALONG, ...filter })?.body).toBe(row[first].body);
      expect(world.raycastAll({ ...ALONG, ...filter })[0].body).toBe(row[first].body);
      expect(world.sweep({ shape: ball(0.2), direction: [1, 0, 0], ...filter })?.body).toBe(row[first].body);
      expect(world.overlap({ shape: box(30), ...filter })[0]).toBe(row[first].collider);
    }
  });

  test("sees each edit at once, and works in a handler", () => {
    const world = makeWorld();
    const { body, collider } = add(world, ball(1), { position: [5, 0, 0] }, { report: PairFlag.TouchFound });
    const distance = () => world.raycast(ALONG)?.distance;
    expect(distance()).toBe(4);
    body.setPosition([50, 0, 0]);
    expect(distance()).toBe(49);
    collider.setShape(box(4));
    expect(distance()).toBe(48);
    collider.setPosition([-10, 0, 0]);
    expect(distance()).toBe(38);
    body.setEnabled(false);
    expect(distance()).toBeUndefined();
    body.setEnabled(true);

    add(world, { type: "plane" }, { type: "static", position: [0, -2.5, 0] });
    const seen: unknown[] = [];
    world.on("contact", () => {
      seen.push(distance());
      body.destroy();
      seen.push(distance());
    });
    run(world, 1);
    expect(seen).toEqual([expect.closeTo(38, 2), undefined]);
  });

  test("names what is wrong with its input", () => {
    const world = makeWorld();
    const out = new Float32Array(2);
    expect(() => world.raycast({ origin: ORIGIN, direction: ORIGIN })).toThrow(/World.raycast: direction must be/);
    expect(() => world.raycast({ ...ALONG, maxDistance: -1 })).toThrow(/maxDistance must be.*-1/);
    expect(() => world.overlap({ shape: { type: "plane" } })).toThrow(/World.overlap: shape cannot be a "plane"/);
    expect(() => world.raycastMany(new Float32Array(5), out)).toThrow(/rays must be.*multiple of 6/);
    expect(() => world.raycastMany(Float32Array.of(0, 0, 0, 1, 0, 0, NaN, 0, 0, 1, 0, 0), out)).toThrow(
      /rays\[6\].*NaN/,
    );
    expect(() => world.raycastMany(new Float32Array(18).fill(1), out)).toThrow(/distances must be of length 3/);
  });
});
