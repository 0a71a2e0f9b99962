/** Vertices nearer than this share of the mesh's diagonal, along every axis, are one. */
const TOLERANCE = 1e-6;

/** The side of a grid cell, in tolerances. Few vertices are then near enough to a wall to look in a second cell. */
const CELL = 32;

export interface MergedVertices {
  /** In order of first occurrence. */
  positions: Float32Array;
  /** For each vertex that was given, its index among those. */
  merged: Uint32Array;
}

/** Merges vertices that coincide, in linear time, through a hashed grid. */
export function mergeVertices(given: ArrayLike<number>): MergedVertices {
  const count = given.length / 3;
  const lower = [Infinity, Infinity, Infinity];
  const upper = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < given.length; i++) {
    if (given[i] < lower[i % 3]) lower[i % 3] = given[i];
    if (given[i] > upper[i % 3]) upper[i % 3] = given[i];
  }
  const [width, height, depth] = upper.map((value, axis) => value - lower[axis]);
  const tolerance = Math.sqrt(width * width + height * height + depth * depth) * TOLERANCE || 1;
  const perCell = 1 / (CELL * tolerance);
  // The half keeps the sides of the box, where many vertices lie, away from the cells' walls.
  const cellOf = (value: number, axis: number): number => ((value - lower[axis]) * perCell + 0.5) | 0;

  const shift = Math.clz32(count | 1) - 1;
  const bucketOf = (x: number, y: number, z: number): number =>
    (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d)) >>> shift;
  const heads = new Int32Array(2 ** (32 - shift)).fill(-1);
  const next = new Int32Array(count);
  const positions = new Float32Array(given.length);
  const isNear = (index: number, value: number): boolean => Math.abs(positions[index] - value) <= tolerance;

  const find = (x: number, y: number, z: number): number => {
    for (let i = cellOf(x - tolerance, 0); i <= cellOf(x + tolerance, 0); i++) {
      for (let j = cellOf(y - tolerance, 1); j <= cellOf(y + tolerance, 1); j++) {
        for (let k = cellOf(z - tolerance, 2); k <= cellOf(z + tolerance, 2); k++) {
          for (let other = heads[bucketOf(i, j, k)]; other >= 0; other = next[other]) {
            if (isNear(3 * other, x) && isNear(3 * other + 1, y) && isNear(3 * other + 2, z)) return other;
          }
        }
      }
    }
    return -1;
  };

  const merged = new Uint32Array(count);
  let kept = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const x = Math.fround(given[3 * vertex]);
    const y = Math.fround(given[3 * vertex + 1]);
    const z = Math.fround(given[3 * vertex + 2]);
    const twin = find(x, y, z);
    merged[vertex] = twin >= 0 ? twin : kept;
    if (twin >= 0) continue;
    const bucket = bucketOf(cellOf(x, 0), cellOf(y, 1), cellOf(z, 2));
    positions[3 * kept] = x;
    positions[3 * kept + 1] = y;
    positions[3 * kept + 2] = z;
    next[kept] = heads[bucket];
    heads[bucket] = kept++;
  }
  return { positions: positions.slice(0, 3 * kept), merged };
}
