// The solid that a surface bounds: its volume, and how far a point is from it.
import { addScaled, length, subtract } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { buildLattice } from "./lattice.js";
import { type SurfacePoint, nearestFinder } from "./nearest.js";
import type { Triangle } from "./surface.js";

/** The nearest point of the surface. */
export interface Probe extends SurfacePoint {
  /** Negative from inside the solid. */
  distance: number;
}

export interface Solid {
  volume: number;
  /** How many stretches of line the volume rests on. */
  samples: number;
  /** If the surface is within `nearEnough`, any point that near may be given, and its distance is positive. */
  probe(point: Triple, nearEnough?: number): Probe;
  /** Whether a point is so far inside that the lattice leaves no doubt. */
  isWellInside(point: Triple): boolean;
}

/** What a surface with air on both sides is taken to have, as a share of the diagonal. */
export const SHEET_THICKNESS = 0.005;

/** A distance, as a share of the diagonal, that is well over the rounding of single precision but too small to matter. */
export const HAIR = 1e-5;

/** So many samples give the volume to 3 %, even if they fall by chance. Few lines meet a wire, so it takes more lattices. */
const ENOUGH_SAMPLES = 1000;
const MOST_LATTICES = 8;

export function buildSolid(triangles: readonly Triangle[]): Solid {
  const lattice = buildLattice(triangles, 0.5);
  const { spacing, isAir } = lattice;
  let [volume, samples, lattices] = [0, 0, 0];
  while (samples < ENOUGH_SAMPLES && lattices < MOST_LATTICES) {
    // Steps of the golden ratio spread the lines evenly.
    const next = lattices ? buildLattice(triangles, (0.5 + 0.618 * lattices) % 1) : lattice;
    volume += next.volume + next.sheetArea * SHEET_THICKNESS;
    samples += next.samples;
    lattices++;
  }
  const findNearest = nearestFinder(triangles);

  const probe = (from: Triple, nearEnough: number = HAIR): Probe => {
    const { point, triangle } = findNearest(from, nearEnough);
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
    return isAir(farther) && length(subtract(farther, findNearest(farther, needed).point)) > needed;
  };

  const isWellInside = (point: Triple): boolean => probe(point, spacing).distance < 0;
  return { volume: volume / lattices, samples, probe, isWellInside };
}
