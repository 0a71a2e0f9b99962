// The last step: each part gets as many vertices as it needs, and the parts together get the solid's volume.
import { addScaled, areaVector, dot, extent, indexOfBest, normalize } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { FEW_VERTICES, type Hull, concavityOf, hullOf, volumeOf } from "./hull.js";
import { SHEET_THICKNESS } from "./lattice.js";
import { HAIR, type Solid } from "./solid.js";
import type { Limits } from "./types.js";

/** What a hull shape keeps. */
const MOST_VERTICES = 256;

/** A ball loses a fifth of its volume to 32 vertices. They are doubled while that gains over 3 %. */
export function finalHull(points: readonly Triple[], count: number = FEW_VERTICES): Hull {
  const fine = hullOf(points, 2 * count, SHEET_THICKNESS);
  const coarse = hullOf(fine.vertices, count);
  if (fine.volume < 1.03 * coarse.volume) return coarse;
  return 2 * count < MOST_VERTICES ? finalHull(points, 2 * count) : fine;
}

/**
 * The hull of a curved wall is thicker than the wall by its concavity, which for a thin bowl can double the mass. So
 * squeeze each hull across its thinnest way, all by the same share of their concavity, until the volume is in bounds.
 */
export function squeeze(solid: Solid, hulls: readonly Hull[], { tolerance, maxVolume }: Limits): readonly Hull[] {
  const excess = volumeOf(hulls) - maxVolume;
  if (excess <= 0) return hulls;

  const slabs = hulls.map((hull) => {
    const normals = hull.triangles.map((triangle) => normalize(areaVector(...triangle)));
    const extents = normals.map((normal) => extent(hull.vertices, normal));
    const thinnest = indexOfBest(extents, ([least, greatest]) => least - greatest);
    const [least, greatest] = extents[thinnest];
    // Neither side moves by more than the tolerance, and a quarter of the thickness always stays.
    const depth = Math.min(concavityOf(hull, solid, HAIR, 2 * tolerance).depth, 2 * tolerance);
    const give = Math.min(depth / (greatest - least), 0.75);
    return { hull, normal: normals[thinnest], middle: (least + greatest) / 2, give };
  });
  const share = Math.min(excess / slabs.reduce((sum, { hull, give }) => sum + hull.volume * give, 0), 1);
  return slabs.map(({ hull, normal, middle, give }) => {
    const moved = hull.vertices.map((vertex) =>
      addScaled(vertex, normal, share * give * (middle - dot(vertex, normal))),
    );
    return hullOf(moved, MOST_VERTICES, SHEET_THICKNESS);
  });
}
