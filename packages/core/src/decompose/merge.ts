// A cut goes right through a piece, and so parts much that was convex. Merging joins it again.
import { AXES, type Triple, extent, normalize, subtract } from "../cooking/triple.js";
import { type Hull, concavityOf, hullOf, volumeOf } from "./hull.js";
import type { Solid } from "./solid.js";
import type { Limits } from "./types.js";

/** One piece, or several under one hull. */
export interface Part {
  points: readonly Triple[];
  hull: Hull;
}

interface Pair {
  a: Part;
  b: Part;
  hull: Hull;
  /** The volume that merging adds. */
  growth: number;
  /** The hull's concavity, as far as it has been sought: it may be more, unless it `isKnown`. */
  depth: number;
  isKnown: boolean;
}

/** Volume is cheaper to find than concavity, so it picks this many pairs to choose from. More gain next to nothing. */
const SHORTLIST = 8;

/** Merges neighbours for as long as `maxHulls` demands it, and then for as long as the other limits allow it. */
export function mergeParts(solid: Solid, pieces: readonly Part[], { tolerance, maxHulls, maxVolume }: Limits): Part[] {
  let parts = [...pieces];
  let reach = tolerance;
  const pairsOf = (a: Part, others: readonly Part[]): Pair[] =>
    others
      .filter((b) => !areApart(a.hull, b.hull, reach))
      .map((b) => {
        const hull = hullOf(a.hull.vertices.concat(b.hull.vertices));
        return { a, b, hull, growth: hull.volume - a.hull.volume - b.hull.volume, depth: tolerance, isKnown: false };
      });
  const allPairs = (): Pair[] => parts.flatMap((part, i) => pairsOf(part, parts.slice(0, i)));
  const isWithin = (pair: Pair, most: number): boolean => {
    if (!pair.isKnown && pair.depth <= most) {
      pair.depth = concavityOf(pair.hull, solid, pair.depth, most).depth;
      pair.isKnown = pair.depth <= most;
    }
    return pair.depth <= most;
  };

  let pairs = allPairs();
  const merge = ({ a, b, hull }: Pair): void => {
    const merged: Part = { points: a.points.concat(b.points), hull };
    const remains = (part: Part): boolean => part !== a && part !== b;
    parts = parts.filter(remains);
    pairs = [...pairs.filter((pair) => remains(pair.a) && remains(pair.b)), ...pairsOf(merged, parts)];
    parts.push(merged);
  };
  const byGrowth = (): Pair[] => pairs.sort((p, q) => p.growth - q.growth);

  while (parts.length > maxHulls) {
    const shortlist = byGrowth().slice(0, SHORTLIST);
    let best: Pair | undefined;
    for (const pair of shortlist) {
      const most = best?.depth ?? Infinity;
      if (most > tolerance && isWithin(pair, most) && pair.depth < most) best = pair;
    }
    if (best) merge(best);
    else {
      reach *= 2;
      pairs = allPairs();
    }
  }
  for (;;) {
    const room = Math.max(maxVolume - volumeOf(parts.map((part) => part.hull)), 0);
    const best = byGrowth().find((pair) => pair.growth <= room && isWithin(pair, tolerance));
    if (!best) return parts;
    merge(best);
  }
}

/** Whether the line between their middles, or an axis, shows a gap wider than `gap`. */
function areApart(a: Hull, b: Hull, gap: number): boolean {
  const ways = [subtract(b.middle, a.middle), ...AXES];
  return ways.some((way) => gapAlong(a.vertices, b.vertices, normalize(way)) > gap);
}

function gapAlong(a: readonly Triple[], b: readonly Triple[], direction: Triple): number {
  const ofA = extent(a, direction);
  const ofB = extent(b, direction);
  return Math.max(ofA[0] - ofB[1], ofB[0] - ofA[1]);
}
