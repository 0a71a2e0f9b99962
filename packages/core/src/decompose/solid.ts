// The solid that a surface bounds: its volume, and how far a point is from it.
import { addScaled, length, subtract } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { type Span, buildLattice } from "./lattice.js";
import { type SurfacePoint, nearestFinder } from "./nearest.js";
import type { Triangle } from "./surface.js";

/** The nearest point of the surface. */
export interface Probe extends SurfacePoint {
  /** Negative from inside the solid. */
  distance: number;
}

export interface Solid {
  volume: number;
  /** A sample of it, whose volumes add up to its own. */
  spans: readonly Span[];
  /**
   * If the surface is within `nearEnough`, any point that near may be given, and its distance is positive. `slack` is
   * the share by which the distance may be too great.
   */
  probe(point: Triple, nearEnough?: number, slack?: number): Probe;
  /** Whether a point is so far inside that the lattice leaves no doubt. */
  isWellInside(point: Triple): boolean;
}

/** A distance, as a share of the diagonal, that is well over the rounding of single precision but too small to matter. */
export const HAIR = 1e-5;

/** So many spans give the volume to 3 %, even if they fall by chance. Few lines meet a wire, so it takes more lattices. */
const ENOUGH_SPANS = 1000;
const MOST_LATTICES = 8;

/** Roberts's sequence, whose points spread evenly over a cube. */
const shiftOf = (i: number): Triple => [(0.5 + 0.8192 * i) % 1, (0.5 + 0.671 * i) % 1, (0.5 + 0.5497 * i) % 1];

export function buildSolid(triangles: readonly Triangle[], vertices: readonly Triple[]): Solid {
  const { spacing, spans, isAir } = buildLattice(triangles, vertices, shiftOf(0));
  let lattices = 1;
  while (spans.length < ENOUGH_SPANS && lattices < MOST_LATTICES)
    for (const span of buildLattice(triangles, vertices, shiftOf(lattices++)).spans) spans.push(span);
  const volume = spans.reduce((sum, span) => sum + (span.volume /= lattices), 0);
  const findNearest = nearestFinder(triangles);

  const probe = (from: Triple, nearEnough: number = HAIR, slack: number = 0): Probe => {
    const { point, triangle } = findNearest(from, nearEnough, slack);
    const away = subtract(from, point);
    const distance = length(away);
    return {
      point,
      triangle,
      distance: distance <= nearEnough || isOutside(from, away, distance) ? distance : -distance,
    };
  };

  // Close to the surface, the nearest node may be on its other side. So ask from a spacing away, if the way there is
  // clear: it is when the empty balls round its two ends overlap. If it is not, the point is within a thin wall.
  const isOutside = (from: Triple, away: Triple, distance: number): boolean => {
    if (distance >= spacing) return isAir(from);
    const farther = addScaled(from, away, spacing / distance - 1);
    const needed = Math.max(spacing - 2 * distance, 0);
    return isAir(farther) && length(subtract(farther, findNearest(farther, needed, 0).point)) > needed;
  };

  const isWellInside = (point: Triple): boolean => probe(point, spacing).distance < 0;
  return { volume, spans, probe, isWellInside };
}
