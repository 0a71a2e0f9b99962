// Hulls that are too few for their shape hold air, as between the bars of a cage. A lower density takes its weight out.
import { type Triple, areaVector, dot, normalize } from "../cooking/triple.js";
import { type Hull, volumeOf } from "./hull.js";
import { type Plane, heightOver } from "./piece.js";
import type { Solid } from "./solid.js";
import type { Limits } from "./types.js";

/** Points of the solid that are shared out among the hulls. They only say which hulls lose weight, not how much in all. */
const SAMPLES = 4096;

/** For each hull, a factor up to 1 for its density. Each loses the same share of the air in it. */
export function densityScales(solid: Solid, hulls: readonly Hull[], { maxVolume }: Limits): number[] {
  const volume = volumeOf(hulls);
  // The solid's volume is known to about one standard error, and not at all if no line met it.
  const surelyAir = volume - solid.volume * (1 + 1 / Math.sqrt(solid.spans.length));
  // The loss grows from nothing, just past `maxVolume`, which squeezed hulls miss by under 1 %.
  const excess = Math.min(2 * (volume - 1.01 * maxVolume), surelyAir);
  if (!(excess > 0)) return hulls.map(() => 1);

  const planes = hulls.map(({ triangles }) =>
    triangles.map((face): Plane => {
      const normal = normalize(areaVector(face[0], face[1], face[2]));
      return { normal, offset: dot(normal, face[0]) };
    }),
  );
  const air = hulls.map((hull) => hull.volume);
  const step = solid.volume / SAMPLES;
  let next = step / 2;
  let owner = 0;
  for (const { from, to, volume: own, pointAt } of solid.spans) {
    for (; next < own; next += step) {
      owner = nearestHull(planes, pointAt(from + ((to - from) * next) / own), owner);
      air[owner] = Math.max(air[owner] - step, 0);
    }
    next -= own;
  }
  const share = excess / air.reduce((sum, each) => sum + each);
  return hulls.map((hull, i) => 1 - (share * air[i]) / hull.volume);
}

/** The hull that a point is deepest in, or least out of. A good `guess` rules the others out sooner. */
function nearestHull(hulls: readonly Plane[][], point: Triple, guess: number): number {
  let best = guess;
  let least = Infinity;
  for (let i = 0; i < hulls.length; i++) {
    const index = (guess + i) % hulls.length;
    const planes = hulls[index];
    let height = -Infinity;
    for (let k = 0; k < planes.length && height < least; k++) height = Math.max(height, heightOver(planes[k], point));
    if (height >= least) continue;
    best = index;
    least = height;
  }
  return best;
}
