import { describe, expect, test } from "vitest";
import { type ClothSettings, gridMesh } from "../../src/index.js";
import { G, makeReleaseWorld, run, seededRandom } from "../support/scenes.js";
import {
  IDEAL,
  LEVEL,
  addSheet,
  cornersOf,
  distance,
  farthestApart,
  heights,
  localPoints,
  mean,
  pointsIn,
  range,
  tubeMesh,
} from "./support.js";

const SETTLING: ClothSettings = { ...IDEAL, damping: 6 };

test("a strip hangs in a catenary", () => {
  const world = makeReleaseWorld();
  const [columns, length, span] = [41, 2, 1.5];
  const cloth = world.createCloth({
    ...gridMesh({ width: length, height: 0.05, columns, rows: 2 }),
    ...SETTLING,
    rotation: LEVEL,
    stretchStiffness: 1,
    bendStiffness: 0,
    pins: [0, columns, columns - 1, 2 * columns - 1],
  });
  const ends = [-1, 1].flatMap((side) => [1, -1].flatMap((edge) => [(side * span) / 2, edge * 0.025, 0]));
  cloth.setPinPositions(ends);
  run(world, 5);

  const points = localPoints(cloth);
  const stretched = (columns - 1) * mean(range(columns - 1).map((i) => distance(points[i], points[i + 1])));
  expect(stretched / length).toBeCloseTo(1, 2);

  // The length 2a·sinh(span / 2a) fixes a.
  let [low, high] = [0.1, 10];
  for (let i = 0; i < 50; i++) {
    const middle = (low + high) / 2;
    if (2 * middle * Math.sinh(span / (2 * middle)) > stretched) low = middle;
    else high = middle;
  }
  // Measured across the curve. Threads share the load unevenly near the pins, which is worth 2 mm there.
  for (const [x, , z] of points) {
    expect(Math.abs(z - low * (Math.cosh(x / low) - Math.cosh(span / (2 * low)))) / Math.cosh(x / low)).toBeLessThan(
      0.003,
    );
  }
});

describe("the same settings give the same material", () => {
  const cases = [
    [16, 1 / 60],
    [32, 1 / 30],
    [32, 1 / 120],
    [64, 1 / 60],
  ];

  test.each([0.4, 0.65])("a hanging sheet of stretch stiffness %d lengthens by σgL²/2Y", (stretchStiffness) => {
    const expected = (0.2 * G) / (2 * 0.1 * 10 ** (5 * stretchStiffness));
    const ratios = cases.map(([side, dt]) => {
      const world = makeReleaseWorld();
      const settings = { stretchStiffness, shearStiffness: 0, tethers: false, pins: range(side) };
      const cloth = addSheet(world, side, { ...SETTLING, ...settings });
      run(world, 1.5, dt);
      return (-0.5 - mean(heights(cloth).slice(-side))) / expected;
    });
    for (const ratio of ratios) expect(Math.abs(ratio - 1)).toBeLessThan(0.15);
    expect(Math.max(...ratios) / Math.min(...ratios)).toBeLessThan(1.15);
  });

  test.each<[string, (side: number) => ClothSettings]>([
    ["at its corners", (side) => ({ pins: cornersOf(side) })],
    [
      "along two sides, untethered",
      (side) => ({ pins: range(side).flatMap((i) => [i, side * side - 1 - i]), tethers: false }),
    ],
  ])("a level sheet that is pinned %s sags alike within 15 per cent", (_, pinning) => {
    const sags = cases.map(([side, dt]) => {
      const world = makeReleaseWorld();
      const cloth = addSheet(world, side, { damping: 6, rotation: LEVEL, ...pinning(side) });
      run(world, 1.5, dt);
      return -Math.min(...heights(cloth));
    });
    expect(Math.max(...sags) / Math.min(...sags)).toBeLessThan(1.15);
  });

  // Finer strips of so stiff a fabric need substeps too short for single precision.
  test.each([9, 13])("a cantilever of %d particles droops by σgL⁴/8B", (columns) => {
    const world = makeReleaseWorld();
    const [length, edge] = [0.2, 0.2 / (columns - 1)];
    const cloth = world.createCloth({
      ...gridMesh({ width: length, height: 4 * edge, columns, rows: 5 }),
      ...SETTLING,
      rotation: LEVEL,
      bendStiffness: 0.8,
      substeps: 64,
      pins: range(5).flatMap((row) => [row * columns, row * columns + 1]),
    });
    run(world, 1.5, 1 / 600);
    // The clamp is, in effect, midway between the two pinned columns.
    const expected = (0.2 * G * (length - edge / 2) ** 4) / (8 * 0.01);
    expect(Math.abs(-heights(cloth)[3 * columns - 1] / expected - 1)).toBeLessThan(0.15);
  });
});

describe("a fine mesh of stiff fabric", () => {
  const stiff: ClothSettings = { ...SETTLING, stretchStiffness: 1, shearStiffness: 1, bendStiffness: 0, substeps: 4 };

  test("stretches under its own weight by less than half a percent, on four substeps and no tethers", () => {
    const side = 96;
    const world = makeReleaseWorld();
    const cloth = addSheet(world, side, { ...stiff, tethers: false, pins: range(side) }, 2);
    run(world, 1.5);
    // Threads alone let it stretch by 1%.
    expect((-1 - mean(heights(cloth).slice(-side))) / 2).toBeLessThan(0.005);
  });

  test("can part along a slit", () => {
    const side = 40;
    const { positions, indices } = gridMesh({ width: 1, height: 1, columns: side, rows: side });
    // Without the cells between columns 18 and 19, it is two pieces that share their patches.
    const kept = indices.filter((_, corner) => Math.floor(corner / 6) % (side - 1) !== 18);
    const world = makeReleaseWorld();
    const pins = range(19);
    const cloth = world.createCloth({ positions, indices: kept, ...stiff, ...IDEAL, pins });
    run(world, 0.5);
    expect(0.5 - heights(cloth)[19]).toBeCloseTo((G * 0.5 ** 2) / 2, 1);
  });

  test("can be pulled flat from a curved rest shape", () => {
    const world = makeReleaseWorld({ gravity: [0, 0, -30] });
    const pins = range(33).map((ring) => 33 * ring);
    const cloth = world.createCloth({ ...tubeMesh(0.2, 0.6, 33, 33, 0.5), ...stiff, substeps: 16, pins });
    run(world, 2);
    const points = localPoints(cloth);
    expect(distance(points[16 * 33], points[17 * 33 - 1]) / (Math.PI * 0.2)).toBeCloseTo(1, 1.7);
  });
});

describe("a curved rest shape", () => {
  const gutter = tubeMesh(0.2, 0.4, 13, 9, 0.5);
  const opening = (points: ReturnType<typeof pointsIn>) => distance(points[52], points[64]);

  test("is at rest, tethers and all", () => {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const cloth = world.createCloth({ ...gutter, stretchStiffness: 1, bendStiffness: 0.8, pins: [0] });
    run(world, 1);
    expect(farthestApart(localPoints(cloth), pointsIn(gutter.positions))).toBeLessThan(1e-3);
  });

  test("can be pulled flat, since tethers go by the way round, and then curls up again", () => {
    const world = makeReleaseWorld({ gravity: [0, 0, 0] });
    const pins = range(9).map((ring) => 13 * ring);
    const cloth = world.createCloth({
      ...gutter,
      ...SETTLING,
      bendStiffness: 0.7,
      pins,
      externalAcceleration: [0, 0, -30],
    });
    run(world, 2);
    expect(opening(localPoints(cloth))).toBeGreaterThan(0.95 * Math.PI * 0.2);
    cloth.setExternalAcceleration(undefined);
    cloth.setDamping(3);
    run(world, 6);
    expect(opening(localPoints(cloth))).toBeCloseTo(0.4, 1.7);
  });
});

describe("tethers", () => {
  const limp: ClothSettings = { ...SETTLING, stretchStiffness: 0, shearStiffness: 0, bendStiffness: 0 };

  test("on a flat, irregular mesh they are the straight distance, and 2%", () => {
    const random = seededRandom(3);
    const mesh = gridMesh({ width: 1, height: 1, columns: 12, rows: 12 });
    const isInner = (i: number) => [i % 12, Math.floor(i / 12)].every((line) => line > 0 && line < 11);
    const positions = mesh.positions.map((x, k) =>
      k % 3 < 2 && isInner(Math.floor(k / 3)) ? x + 0.04 * (random() - 0.5) : x,
    );
    const world = makeReleaseWorld();
    const cloth = world.createCloth({ ...mesh, ...limp, positions, pins: [0] });
    run(world, 2);
    const rest = pointsIn(positions);
    localPoints(cloth).forEach((p, i) =>
      expect(distance(p, rest[0])).toBeCloseTo(1.02 * distance(rest[i], rest[0]), 2),
    );
  });

  test("on a tube they are the distance across it unrolled", () => {
    const world = makeReleaseWorld();
    const tube = tubeMesh(0.2, 1, 24, 11);
    const cloth = world.createCloth({ ...tube, ...limp, pins: [0] });
    run(world, 2);
    const points = localPoints(cloth);
    const arc = 8 * 0.4 * Math.sin(Math.PI / 24);
    expect(distance(points[5 * 24 + 8], points[0])).toBeCloseTo(1.02 * Math.hypot(0.5, arc), 2);
  });

  test("a sheet that is taut between four corners comes to rest", () => {
    const world = makeReleaseWorld();
    const cloth = addSheet(world, 24, { rotation: LEVEL, pins: cornersOf(24), stretchStiffness: 0.4 });
    run(world, 12);
    expect(cloth.isSleeping()).toBe(true);
  });
});

test("normals are of unit length, in local space, and face the side that the triangles do", () => {
  const world = makeReleaseWorld();
  const tube = tubeMesh(0.2, 1, 12, 3);
  const cloth = world.createCloth({ ...tube, rotation: [1, 2, 3] });
  const normals = new Float32Array(tube.positions.length);
  cloth.readNormals(normals);
  const outward = pointsIn(tube.positions.map((x, k) => (k % 3 ? x / 0.2 : 0)));
  expect(farthestApart(pointsIn(normals).slice(12, 24), outward.slice(12, 24))).toBeLessThan(1e-5);
});
