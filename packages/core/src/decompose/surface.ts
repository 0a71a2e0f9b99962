// From a mesh as it was given to triangles of a standard size, with their small holes patched.
import { mergeVertices } from "../cooking/merge-vertices.js";
import { AXES, addScaled, areaVector, extent, length, scale, subtract, tripleAt } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";

export type Triangle = readonly [Triple, Triple, Triple];

export interface Surface {
  /** Centred on the origin, and scaled so that the diagonal of their bounds is 1. */
  triangles: Triangle[];
  /** The centre and the diagonal of the mesh's own bounds (m). */
  center: Triple;
  diagonal: number;
}

/** A hole under this share of its part's area is a flaw. The mouth of a tall glass with no thickness is 8 %. */
const LARGEST_FLAW = 0.03;

/** Compression rounds each material's vertices apart, commonly to 11 bits: by up to this share of the diagonal. */
const CRACK = 1 / 2048;

export const areaOf = (triangle: Triangle): number => length(areaVector(triangle[0], triangle[1], triangle[2])) / 2;

export const between = (a: Triple, b: Triple, share: number): Triple => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

export const centerOf = (a: Triple, b: Triple, c: Triple): Triple => [
  (a[0] + b[0] + c[0]) / 3,
  (a[1] + b[1] + c[1]) / 3,
  (a[2] + b[2] + c[2]) / 3,
];

export const meanOf = (points: readonly Triple[]): Triple =>
  scale(
    points.reduce((sum, point) => addScaled(sum, point, 1)),
    1 / points.length,
  );

/** Each vertex once. */
export function verticesOf(triangles: readonly Triangle[]): Triple[] {
  const vertices = new Set<Triple>();
  triangles.forEach((triangle) => vertices.add(triangle[0]).add(triangle[1]).add(triangle[2]));
  return [...vertices];
}

export function boundsOf(points: readonly Triple[]): { lower: Triple; upper: Triple } {
  const [x, y, z] = AXES.map((axis) => extent(points, axis));
  return { lower: [x[0], y[0], z[0]], upper: [x[1], y[1], z[1]] };
}

export function readSurface(givenPositions: Float32Array, indices: Uint32Array | undefined): Surface {
  const { positions, merged } = mergeVertices(givenPositions);
  let corners = indices?.map((index) => merged[index]) ?? merged;
  const given = Array.from({ length: positions.length / 3 }, (_, i) => tripleAt(positions, i));
  const { lower, upper } = boundsOf([...new Set(corners)].map((i) => given[i]));
  const [center, diagonal] = [meanOf([lower, upper]), length(subtract(upper, lower))];
  const vertices = given.map((point) => scale(subtract(point, center), 1 / diagonal));

  let boundary = boundaryOf(corners, vertices.length);
  if (boundary.length) {
    corners = closeCracks(vertices, corners, boundary);
    boundary = boundaryOf(corners, vertices.length);
  }
  const triangles: Triangle[] = [];
  for (let i = 0; i < corners.length; i += 3)
    triangles.push([vertices[corners[i]], vertices[corners[i + 1]], vertices[corners[i + 2]]]);
  const patches = boundary.length ? patchHoles(vertices, corners, boundary, triangles) : [];
  return { triangles: triangles.concat(patches).filter((triangle) => areaOf(triangle) > 0), center, diagonal };
}

/** The edges that have only one face. */
function boundaryOf(corners: Uint32Array, vertexCount: number): number[][] {
  // Twice a number for the pair of vertices, and 1 more for an edge that runs from the greater. Sorting pairs them up.
  const keys = new Float64Array(corners.length);
  let count = 0;
  for (let i = 0; i < corners.length; i++) {
    const first = i - (i % 3);
    const from = corners[i];
    const to = corners[first + ((i + 1) % 3)];
    const third = corners[first + ((i + 2) % 3)];
    if (from === to || to === third || third === from) continue;
    keys[count++] = 2 * (Math.min(from, to) * vertexCount + Math.max(from, to)) + (from > to ? 1 : 0);
  }
  const sorted = keys.subarray(0, count).sort();
  const edges: number[][] = [];
  for (let i = 0; i < count; i++) {
    const pair = Math.floor(sorted[i] / 2);
    if ((i > 0 && sorted[i - 1] >= 2 * pair) || (i + 1 < count && sorted[i + 1] < 2 * pair + 2)) continue;
    const edge = [Math.floor(pair / vertexCount), pair % vertexCount];
    edges.push(sorted[i] % 2 ? edge.reverse() : edge);
  }
  return edges;
}

/** Welds each vertex of the boundary to an earlier one in the same cell of a fine grid, or in a cell beside it. */
function closeCracks(vertices: readonly Triple[], corners: Uint32Array, boundary: readonly number[][]): Uint32Array {
  const side = 2 / CRACK;
  const around = [0, -1, 1].flatMap((x) => [0, -1, 1].flatMap((y) => [0, -1, 1].map((z) => (x * side + y) * side + z)));
  const cells = new Map<number, number>();
  const twins = new Map<number, number>();
  for (const vertex of new Set(boundary.flat())) {
    const cell = vertices[vertex].reduce((key, coordinate) => key * side + Math.round(coordinate / CRACK), 0);
    const step = around.find((offset) => cells.has(cell + offset));
    if (step === undefined) cells.set(cell, vertex);
    else twins.set(vertex, cells.get(cell + step)!);
  }
  return corners.map((vertex) => twins.get(vertex) ?? vertex);
}

/** A fan of triangles over each small hole, whose rim is a connected stretch of the boundary. */
function patchHoles(
  vertices: readonly Triple[],
  corners: Uint32Array,
  edges: readonly number[][],
  triangles: readonly Triangle[],
): Triangle[] {
  const partOf = connect(vertices.length, corners, 3);
  const partAreas = new Float64Array(vertices.length);
  triangles.forEach((triangle, i) => (partAreas[partOf(corners[3 * i])] += areaOf(triangle)));

  const rimOf = connect(vertices.length, Uint32Array.from(edges.flat()), 2);
  const rims: number[][][] = [];
  for (const edge of edges) (rims[rimOf(edge[0])] ??= []).push(edge);
  return rims.flatMap((rim, vertex) => {
    const hub = meanOf(rim.map(([from]) => vertices[from]));
    const fan = rim.map(([from, to]): Triangle => [vertices[to], vertices[from], hub]);
    const area = fan.reduce((sum, triangle) => sum + areaOf(triangle), 0);
    return area < LARGEST_FLAW * partAreas[partOf(vertex)] ? fan : [];
  });
}

/** Union-find. The result maps all vertices that the groups of `size` connect to the same one of them. */
function connect(count: number, groups: Uint32Array, size: number): (vertex: number) => number {
  const parents = Uint32Array.from({ length: count }, (_, i) => i);
  const rootOf = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (let i = 0; i < groups.length; i++) parents[rootOf(groups[i])] = rootOf(groups[i - (i % size)]);
  return rootOf;
}
