// Where to cut a piece. A piece is convex when no chord between two points of its surface passes through air, so the
// best plane is the one that severs the most such chords. Unlike the volume of the two hulls, that is cheap to find,
// and it rewards the first cut of a ring or a cup.
import { AXES, addScaled, areaVector, dot, indexOfBest, normalize, subtract } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { SHEET_THICKNESS } from "./lattice.js";
import type { SurfacePoint } from "./nearest.js";
import { type Piece, type Plane, heightOver } from "./piece.js";
import { HAIR, type Solid } from "./solid.js";
import { type Triangle, areaOf, between, meanOf } from "./surface.js";

interface Chord {
  from: SurfacePoint;
  to: SurfacePoint;
  middle: Triple;
  /** How far its middle is from the solid. */
  depth: number;
}

// On furniture, crockery and figures, more of either gives no fewer hulls.
const CHORDS = 160;
const PROPOSING_CHORDS = 12;

/** A chord's depth is only its weight, so it may be found too great by this share. */
const SLACK = 0.5;

/** Each of the deepest chords proposes planes. There is no cut if no chord is found to pass through air. */
export function chooseCut(solid: Solid, piece: Piece): Plane | undefined {
  const chords = sampleChords(solid, piece).sort((a, b) => b.depth - a.depth);
  const planes = chords
    .slice(0, PROPOSING_CHORDS)
    .flatMap(({ from, to, middle }) => [
      facePlane(solid, from.triangle, to.point),
      facePlane(solid, to.triangle, from.point),
      ...[...AXES, subtract(to.point, from.point)].map((way) => planeThrough(middle, normalize(way))),
    ]);
  const best = planes[indexOfBest(planes, (plane) => scoreOf(plane, chords))];
  return best && scoreOf(best, chords) > 0 ? best : undefined;
}

/** The depths of the chords that a plane severs, and more if many end on it: a cut along a large face is a clean one. */
function scoreOf(plane: Plane, chords: readonly Chord[]): number {
  let severed = 0;
  let flush = 0;
  for (let i = 0; i < chords.length; i++) {
    const { from, to, depth } = chords[i];
    const a = heightOver(plane, from.point);
    const b = heightOver(plane, to.point);
    const nearer = Math.min(Math.abs(a), Math.abs(b));
    // A chord that only touches the plane, or all but lies in it, would lead to ever thinner slices.
    if (a * b > 0 || nearer < HAIR / 2 || Math.abs(a - b) < SHEET_THICKNESS) continue;
    severed += depth;
    if (nearer < 2 * HAIR) flush += depth;
  }
  return severed && severed + (flush * flush) / (2 * severed);
}

const planeThrough = (point: Triple, normal: Triple): Plane => ({ normal, offset: dot(normal, point) });

/** A face's plane, moved a hair into the air so that the face stays with its solid. For a sheet, towards `other`. */
function facePlane(solid: Solid, face: Triangle, other: Triple): Plane {
  const [middle, normal] = [meanOf(face), normalize(areaVector(...face))];
  const hair = dot(normal, subtract(other, middle)) > 0 ? HAIR : -HAIR;
  const isAir = solid.probe(addScaled(middle, normal, 10 * hair)).distance > 0;
  return planeThrough(addScaled(middle, normal, isAir ? hair : -hair), normal);
}

/** Chords through air. Small holes and thin spikes have little area, so hollows and the hull's tips give ends too. */
function sampleChords(solid: Solid, { triangles, planes, hull, concavity }: Piece): Chord[] {
  // Park and Miller's generator.
  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];

  const spread = spreadPoints(triangles, CHORDS, random);
  const hollows = concavity.hollows.filter(({ point }) => planes.every((plane) => heightOver(plane, point) < 0));
  const tips = hull.vertices.map((point) => ({ point, triangle: solid.probe(point).triangle }));
  const pools = [spread, hollows, tips].filter((pool) => pool.length);

  const shallow = concavity.depth / 32;
  const chords = Array.from({ length: CHORDS }, (): Chord => {
    const from = pick(pick(pools));
    const to = pick(pick(pools));
    const middle = between(from.point, to.point, 0.5);
    return { from, to, middle, depth: solid.probe(middle, shallow, SLACK).distance };
  });
  return chords.filter(({ depth }) => depth > shallow);
}

/** Points at even steps of area. */
function spreadPoints(triangles: readonly Triangle[], count: number, random: () => number): SurfacePoint[] {
  const areas = triangles.map(areaOf);
  const step = areas.reduce((sum, area) => sum + area) / count;
  const points: SurfacePoint[] = [];
  let covered = 0;
  triangles.forEach((triangle, i) => {
    covered += areas[i];
    while ((points.length + 0.5) * step < covered) {
      const onEdge = between(triangle[1], triangle[2], random());
      points.push({ point: between(triangle[0], onEdge, Math.sqrt(random())), triangle });
    }
  });
  return points;
}
