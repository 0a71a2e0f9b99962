// What a surface encloses, found on a lattice of lines along three axes. Air floods in from outside, from node to node,
// wherever no triangle crosses the line between. That needs no winding, and no surface that is manifold or in one part.
import { addScaled, areaVector, cross, dot, extent, normalize, scale } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { type Triangle, areaOf } from "./surface.js";

/** A stretch of a line within the solid, or a point where one crosses a sheet, and the volume that it stands for. */
export interface Span {
  /** In spacings along the line. */
  from: number;
  to: number;
  volume: number;
  pointAt: (along: number) => Triple;
}

export interface Lattice {
  spacing: number;
  spans: Span[];
  /** Whether the node nearest to a point is in air. */
  isAir: (point: Triple) => boolean;
}

/** Where a line crosses a triangle, in spacings along it, and which way the triangle faces: 1 or −1. */
interface Crossing {
  at: number;
  facing: number;
  /** How many lines a unit of the triangle's area crosses. */
  density: number;
  /** Whether the line is plainly out of the solid after it. */
  isHollow: boolean;
}

/** The crossings of each line along one axis, by the line's first node. */
type Lines = Map<number, Crossing[]>;

/** What a surface with air on both sides is taken to have, as a share of the diagonal. */
export const SHEET_THICKNESS = 0.005;

/** Spacings along the longest side. */
const RESOLUTION = 64;

/** A unit of area crosses |nx| + |ny| + |nz| lines, which is this on average. */
const LINES_PER_AREA = 1.5;

/** Ten times a cube's. A surface with so much area that it would have more gets a coarser lattice. */
const MOST_CROSSINGS = 150_000;

/** Crossings that are nearer than this many spacings, which is the rounding of single precision, are of one wall. */
const SAME_WALL = 1e-4;

/** `shift` moves the lines, by less than a spacing along each axis. */
export function buildLattice(triangles: readonly Triangle[], vertices: readonly Triple[], shift: Triple): Lattice {
  // The axes are askew, so that lines neither run along a model's thin walls nor pass through its edges.
  const x = normalize([0.8713, 0.3571, 0.2279]);
  const y = normalize(cross([0.3137, -0.4423, 0.8191], x));
  const z = cross(x, y);
  const extents = [x, y, z].map((axis) => extent(vertices, axis));
  const size = extents.map(([least, greatest]) => greatest - least);
  const area = triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);
  const spacing = Math.max(Math.max(...size) / RESOLUTION, Math.sqrt((LINES_PER_AREA * area) / MOST_CROSSINGS));
  // A layer of nodes lies outside the surface all round.
  const origin = extents.map(([least], axis) => least - (1 + shift[axis]) * spacing);
  const place = (point: Triple): Triple => [
    (dot(point, x) - origin[0]) / spacing,
    (dot(point, y) - origin[1]) / spacing,
    (dot(point, z) - origin[2]) / spacing,
  ];
  const counts = size.map((side) => Math.ceil(side / spacing) + 4);
  const strides = [1, counts[0], counts[0] * counts[1]];
  const pointOf = (first: number, axis: number, along: number): Triple =>
    [x, y, z].reduce(
      (sum, direction, i) => {
        const at = i === axis ? along : Math.floor(first / strides[i]) % counts[i];
        return addScaled(sum, direction, origin[i] + at * spacing);
      },
      scale(x, 0),
    );

  const axes: Lines[] = [new Map(), new Map(), new Map()];
  triangles.forEach((triangle) => {
    const placed = [place(triangle[0]), place(triangle[1]), place(triangle[2])];
    const normal = normalize(areaVector(placed[0], placed[1], placed[2]));
    const density = Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2]) || 1;
    for (let axis = 0; axis < 3; axis++) rasterize(placed, density, axis, strides, axes[axis]);
  });
  const flooded = flood(axes, strides, strides[2] * counts[2]);

  // Each node lies on three lines, which vote on whether it is solid. Each line stands for a third of what is round it.
  const votes = new Uint8Array(flooded.length);
  const spans: Span[] = [];
  const section = spacing * spacing;
  const follow = (axis: number, first: number, crossings: Crossing[]): void => {
    const pointAt = (along: number): Triple => pointOf(first, axis, along);
    markHollows(crossings);
    let wasSolid = false;
    for (let i = 0; i < crossings.length; i++) {
      const { at, density, isHollow } = crossings[i];
      const end = i + 1 < crossings.length ? crossings[i + 1].at : Infinity;
      if (end - at <= SAME_WALL) continue;
      const isSolid = !isHollow && !(Math.ceil(at) < end && flooded[first + Math.ceil(at) * strides[axis]]);
      if (isSolid) for (let n = Math.ceil(at); n < end; n++) votes[first + n * strides[axis]]++;
      const length = isSolid ? ((end - at) * spacing) / 3 : SHEET_THICKNESS / density;
      if (isSolid || !wasSolid) spans.push({ from: at, to: isSolid ? end : at, volume: length * section, pointAt });
      wasSolid = isSolid;
    }
  };
  axes.forEach((lines, axis) => lines.forEach((crossings, first) => follow(axis, first, crossings)));

  const isAir = (point: Triple): boolean => {
    const at = place(point);
    let node = 0;
    for (let i = 0; i < 3; i++) node += strides[i] * Math.min(Math.max(Math.round(at[i]), 0), counts[i] - 1);
    return votes[node] < 2;
  };
  return { spacing, spans, isAir };
}

/** Adds a triangle to the lines along `axis` that cross it, a row of them at a time. */
function rasterize(
  corners: readonly Triple[],
  density: number,
  axis: number,
  strides: readonly number[],
  lines: Lines,
): void {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const last = Math.max(corners[0][u], corners[1][u], corners[2][u]);
  for (let i = Math.ceil(Math.min(corners[0][u], corners[1][u], corners[2][u])); i < last; i++) {
    // Where the row meets the edge that rises past it and the edge that falls: along v, and along the axis.
    let riseV = 0;
    let riseAt = 0;
    let fallV = 0;
    let fallAt = 0;
    for (let edge = 0; edge < 3; edge++) {
      const from = corners[edge];
      const to = corners[(edge + 1) % 3];
      const rises = from[u] <= i;
      if (rises === to[u] <= i) continue;
      // From the same end for both of an edge's triangles, so that no line slips between them.
      const low = rises ? from : to;
      const high = rises ? to : from;
      const share = (i - low[u]) / (high[u] - low[u]);
      const alongV = low[v] + share * (high[v] - low[v]);
      const at = low[axis] + share * (high[axis] - low[axis]);
      if (rises) riseV = alongV;
      else fallV = alongV;
      if (rises) riseAt = at;
      else fallAt = at;
    }
    for (let j = Math.ceil(Math.min(riseV, fallV)); j < Math.max(riseV, fallV); j++) {
      const first = i * strides[u] + j * strides[v];
      if (!lines.has(first)) lines.set(first, []);
      const at = riseAt + ((j - riseV) / (fallV - riseV)) * (fallAt - riseAt);
      lines.get(first)!.push({ at, facing: riseV < fallV ? 1 : -1, density, isHollow: false });
    }
  }
}

/** 1 for each node that air reaches. A step off one side comes in at the other, where there is air as well. */
function flood(axes: readonly Lines[], strides: readonly number[], count: number): Uint8Array {
  // A bit for each axis, set if a triangle lies between this node and the next.
  const walls = new Uint8Array(count);
  axes.forEach((lines, axis) =>
    lines.forEach((crossings, first) =>
      crossings.forEach(({ at }) => (walls[first + Math.floor(at) * strides[axis]] |= 1 << axis)),
    ),
  );
  const flooded = new Uint8Array(count);
  const queue = new Int32Array(count);
  let queued = 1;
  flooded[0] = 1;
  const spread = (node: number): void => {
    for (let way = 0; way < 6; way++) {
      const axis = way >> 1;
      const next = way & 1 ? node - strides[axis] : node + strides[axis];
      if (next < 0 || next >= count || flooded[next] || walls[Math.min(node, next)] & (1 << axis)) continue;
      flooded[next] = 1;
      queue[queued++] = next;
    }
  };
  for (let i = 0; i < queued; i++) spread(queue[i]);
  return flooded;
}

/**
 * Sorts a line's crossings. It is plainly out of the solid, even if no air gets there, as in a sealed cavity or a narrow
 * gap, where it has come out as often as it went in. The two sides of a double-sided face count as one wall.
 */
function markHollows(crossings: Crossing[]): void {
  crossings.sort(byPlace);
  let winding = 0;
  let walls = 0;
  for (let i = 0; i < crossings.length; i++) {
    winding += crossings[i].facing;
    if (i === 0 || crossings[i].at - crossings[i - 1].at > SAME_WALL) walls++;
    crossings[i].isHollow = winding === 0 && walls % 2 === 0;
  }
  // A line that ends out of balance has met an open surface, and its count says nothing.
  if (winding === 0 && walls % 2 === 0) return;
  for (let i = 0; i < crossings.length; i++) crossings[i].isHollow = i === crossings.length - 1;
}

const byPlace = (a: Crossing, b: Crossing): number => a.at - b.at;
