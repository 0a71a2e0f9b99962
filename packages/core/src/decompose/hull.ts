// The hull of a piece of a solid, and how far it stands out from that solid.
import { cookHull } from "../cooking/hull.js";
import { quickhull, spanningPoints } from "../cooking/quickhull.js";
import { areaVector, cross, dot, length, normalize, subtract } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { HAIR, type Probe, type Solid } from "./solid.js";
import { type Triangle, between, centerOf, meanOf, verticesOf } from "./surface.js";

export interface Hull {
  vertices: Triple[];
  triangles: Triangle[];
  volume: number;
  /** The mean of the vertices. */
  middle: Triple;
}

/** Enough to judge a piece by, and what most hulls end with. */
export const FEW_VERTICES = 32;

/** A hull is probed down to triangles with edges of this share of the diagonal. A narrower hole may go unseen. */
const FINEST_EDGE = 0.05;

/** A probe that finds this share of the greatest depth marks a hollow too. */
const NEARLY = 0.75;

/** A depth may be found too great by this share, which is about what sampling misses. */
const SLACK = 0.05;

/** A cloud thinner than this share of its width is flat, as it is for a hull shape. */
const FLAT = 1e-3;

/** A flat cloud is given `thickness`. */
export function hullOf(cloud: readonly Triple[], maxVertices: number = FEW_VERTICES, thickness: number = HAIR): Hull {
  const points = isFlat(cloud) ? cookHull(cloud.flat(), maxVertices, thickness).vertices : cloud;
  const triangles = quickhull(points, maxVertices).map((at): Triangle => [points[at[0]], points[at[1]], points[at[2]]]);
  const volume = triangles.reduce((sum, face) => sum + dot(face[0], cross(face[1], face[2])) / 6, 0);
  const vertices = verticesOf(triangles);
  return { vertices, triangles, volume, middle: meanOf(vertices) };
}

export const volumeOf = (hulls: readonly Hull[]): number => hulls.reduce((sum, hull) => sum + hull.volume, 0);

function isFlat(cloud: readonly Triple[]): boolean {
  // No cloud is longer than 1, so a few of its points can usually show that it is not flat.
  const few = Array.from({ length: 8 }, (_, i) => cloud[Math.floor((i * cloud.length) / 8)]);
  if (spanOf(few).height > FLAT) return false;
  const { width, height } = spanOf(cloud);
  return height <= FLAT * width;
}

/** Of a large tetrahedron within a cloud. */
function spanOf(cloud: readonly Triple[]): { width: number; height: number } {
  const [a, b, c, d] = spanningPoints(cloud).map((i) => cloud[i]);
  return { width: length(subtract(b, a)), height: Math.abs(dot(normalize(areaVector(a, b, c)), subtract(d, a))) };
}

function squaredDistance(a: Triple, b: Triple): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return sum;
}

/**
 * Whether a triangle needs no more probes, given the squares of its edges, longest first. A hull has many slivers side
 * by side, which would all be probed in the same places, so they may be twice as long.
 */
function isFine(a: number, b: number, c: number): boolean {
  const finest = FINEST_EDGE * FINEST_EDGE;
  // By Heron's formula, 4·b·c − (b + c − a)² is 16 times the square of the area.
  return a < finest || (a < 4 * finest && 4 * b * c - (b + c - a) * (b + c - a) < finest * finest);
}

export interface Concavity {
  /** The greatest distance from the hull to the solid. */
  depth: number;
  /** The points of the surface that are nearest to where the hull stands out most. */
  hollows: Probe[];
}

/**
 * Probes the hull's middle and its surface. Depths under `least` are not looked for, and the search ends at one over
 * `most`. Distance changes no faster than position, so a triangle is only halved if it could hold a deeper point.
 */
export function concavityOf(hull: Hull, solid: Solid, least: number, most: number = Infinity): Concavity {
  const found: Concavity = { depth: least, hollows: [] };
  const distanceFrom = (point: Triple): number => {
    const probe = solid.probe(point, NEARLY * found.depth, SLACK);
    if (probe.distance > NEARLY * found.depth) found.hollows.push(probe);
    found.depth = Math.max(found.depth, probe.distance);
    return probe.distance;
  };
  const search = (a: Triple, b: Triple, c: Triple, distance: number): void => {
    const ab = squaredDistance(a, b);
    const bc = squaredDistance(b, c);
    const ca = squaredDistance(c, a);
    if (ab < bc || ab < ca) return search(b, c, a, distance);
    if (isFine(ab, bc, ca) || distance + Math.sqrt(ab) / 2 < found.depth || found.depth > most) return;
    const middle = between(a, b, 0.5);
    for (let half = 0; half < 2; half++) {
      const end = half ? b : a;
      search(end, middle, c, distanceFrom(centerOf(end, middle, c)));
    }
  };
  distanceFrom(hull.middle);
  const distances = hull.triangles.map((triangle) => distanceFrom(centerOf(triangle[0], triangle[1], triangle[2])));
  hull.triangles.forEach((face, i) => search(face[0], face[1], face[2], distances[i]));
  return { ...found, hollows: found.hollows.filter(({ distance }) => distance > NEARLY * found.depth) };
}
