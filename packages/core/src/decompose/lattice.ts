// What a surface encloses, found on a lattice of lines along three axes. Air floods in from outside, from node to node,
// wherever no triangle crosses the line between. That needs no winding, and no surface that is manifold or in one part.
import { addScaled, areaVector, cross, dot, normalize, subtract } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { type Triangle, boundsOf, verticesOf } from "./surface.js";

export interface Lattice {
  spacing: number;
  /** Of what is enclosed. */
  volume: number;
  /** Of the surface that has air on both sides. */
  sheetArea: number;
  /** The stretches of line within the solid, and the crossings of sheets. */
  samples: number;
  /** Whether the node nearest to a point is in air. */
  isAir: (point: Triple) => boolean;
}

/** Where a line crosses a triangle, in spacings along it, and which way the triangle faces: 1 or −1. */
interface Crossing {
  at: number;
  facing: number;
  /** How many lines a unit of the triangle's area crosses: |nx| + |ny| + |nz|. */
  density: number;
}

/** The crossings of each line along one axis, by the line's first node. */
type Lines = Map<number, Crossing[]>;

/** Spacings along the longest side. */
const RESOLUTION = 64;

/** Crossings that are nearer than this many spacings, which is the rounding of single precision, are of one wall. */
const SAME_WALL = 1e-4;

/** `shift` moves the lines, by less than a spacing. */
export function buildLattice(triangles: readonly Triangle[], shift: number): Lattice {
  // The axes are askew, so that lines neither run along a model's thin walls nor pass through its edges.
  const x = normalize([0.8713, 0.3571, 0.2279]);
  const y = normalize(cross([0.3137, -0.4423, 0.8191], x));
  const z = cross(x, y);
  const turn = (point: Triple): Triple => [dot(point, x), dot(point, y), dot(point, z)];

  const { lower, upper } = boundsOf(verticesOf(triangles).map(turn));
  const size = subtract(upper, lower);
  const spacing = Math.max(...size) / RESOLUTION;
  // A layer of nodes lies outside the surface all round.
  const place = (point: Triple): Triple =>
    addScaled([1 + shift, 1 + ((3 * shift) % 1), 1 + ((5 * shift) % 1)], subtract(turn(point), lower), 1 / spacing);
  const counts = size.map((side) => Math.ceil(side / spacing) + 4);
  const strides: Triple = [1, counts[0], counts[0] * counts[1]];

  const axes: Lines[] = [new Map(), new Map(), new Map()];
  for (const [a, b, c] of triangles) {
    const placed: Triangle = [place(a), place(b), place(c)];
    const density = normalize(areaVector(...placed)).reduce((sum, along) => sum + Math.abs(along), 0) || 1;
    axes.forEach((lines, axis) => rasterize(placed, density, axis, strides, lines));
  }
  const flooded = flood(axes, strides, strides[2] * counts[2]);

  // Each node lies on three lines, which vote on whether it is solid.
  const votes = new Uint8Array(flooded.length);
  let [solidLength, sheetCrossings, samples] = [0, 0, 0];
  axes.forEach((lines, axis) => {
    for (const [first, crossings] of lines) {
      crossings.sort((a, b) => a.at - b.at);
      const isHollow = hollowSpans(crossings);
      let wasSolid = false;
      crossings.forEach(({ at, density }, i) => {
        const end = crossings[i + 1]?.at ?? Infinity;
        if (end - at <= SAME_WALL) return;
        const isSolid = !isHollow[i] && !(Math.ceil(at) < end && flooded[first + Math.ceil(at) * strides[axis]]);
        if (isSolid) for (let n = Math.ceil(at); n < end; n++) votes[first + n * strides[axis]]++;
        if (isSolid || !wasSolid) samples++;
        if (isSolid) solidLength += end - at;
        else if (!wasSolid) sheetCrossings += 1 / density;
        wasSolid = isSolid;
      });
    }
  });

  return {
    spacing,
    samples,
    volume: (solidLength * spacing * spacing * spacing) / 3,
    sheetArea: sheetCrossings * spacing * spacing,
    isAir(point) {
      const node = place(point).map((at, axis) => Math.min(Math.max(Math.round(at), 0), counts[axis] - 1));
      return votes[node[0] + node[1] * strides[1] + node[2] * strides[2]] < 2;
    },
  };
}

/** Adds a triangle to the lines along `axis` that cross it. */
function rasterize([a, b, c]: Triangle, density: number, axis: number, strides: Triple, lines: Lines): void {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  for (let i = Math.ceil(Math.min(a[u], b[u], c[u])); i <= Math.max(a[u], b[u], c[u]); i++) {
    for (let j = Math.ceil(Math.min(a[v], b[v], c[v])); j <= Math.max(a[v], b[v], c[v]); j++) {
      // Barycentric weights, not yet divided by their sum.
      const ofA = (b[u] - i) * (c[v] - j) - (b[v] - j) * (c[u] - i);
      const ofB = (c[u] - i) * (a[v] - j) - (c[v] - j) * (a[u] - i);
      const ofC = (a[u] - i) * (b[v] - j) - (a[v] - j) * (b[u] - i);
      const sum = ofA + ofB + ofC;
      if (!sum || ofA * sum < 0 || ofB * sum < 0 || ofC * sum < 0) continue;
      const first = i * strides[u] + j * strides[v];
      if (!lines.has(first)) lines.set(first, []);
      lines
        .get(first)!
        .push({ at: (ofA * a[axis] + ofB * b[axis] + ofC * c[axis]) / sum, facing: Math.sign(sum), density });
    }
  }
}

/** 1 for each node that air reaches. A step off one side comes in at the other, where there is air as well. */
function flood(axes: readonly Lines[], strides: Triple, count: number): Uint8Array {
  // A bit for each axis, set if a triangle lies between this node and the next.
  const walls = new Uint8Array(count);
  axes.forEach((lines, axis) => {
    for (const [first, crossings] of lines) {
      for (const { at } of crossings) walls[first + Math.floor(at) * strides[axis]] |= 1 << axis;
    }
  });
  const flooded = new Uint8Array(count);
  const queue = new Int32Array(count);
  let queued = 0;
  const enter = (node: number): void => {
    if (node < 0 || node >= count || flooded[node]) return;
    flooded[node] = 1;
    queue[queued++] = node;
  };
  enter(0);
  for (let i = 0; i < queued; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const before = queue[i] - strides[axis];
      if (!(walls[queue[i]] & (1 << axis))) enter(queue[i] + strides[axis]);
      if (before >= 0 && !(walls[before] & (1 << axis))) enter(before);
    }
  }
  return flooded;
}

/**
 * Whether the line is plainly out of the solid after each crossing, even if no air gets there, as in a sealed cavity or
 * a narrow gap: it has then come out as often as it went in. The two sides of a double-sided face count as one wall.
 */
function hollowSpans(crossings: readonly Crossing[]): boolean[] {
  let [winding, walls] = [0, 0];
  const balanced = crossings.map(({ at, facing }, i) => {
    winding += facing;
    if (i === 0 || at - crossings[i - 1].at > SAME_WALL) walls++;
    return winding === 0 && walls % 2 === 0;
  });
  return balanced.map((isBalanced, i) => i === crossings.length - 1 || (isBalanced && balanced.at(-1)!));
}
