// Quickhull (Barber, Dobkin and Huhdanpaa) on points that are snapped to a grid of 2¹⁶ steps. Every determinant is then
// an integer under 2⁵³, so each test of which side a point is on is exact, and no input can tangle the surface.
// `decompose` makes a thousand hulls before the engine has warmed up, so the loops are small and work on scalars.
import type { Triple } from "./triple.js";

const GRID = 65536;

/** A point that stands out by no more than this share of the cloud's size is left out. */
export const HULL_TOLERANCE = 1e-4;

/** Three indices, anticlockwise from outside. */
export type Corners = readonly [number, number, number];

/** x, y and z for each point. */
type Points = Float64Array;

class Face {
  /** The normal, which is as long as twice the area. */
  readonly x: number = NaN;
  readonly y: number = NaN;
  readonly z: number = NaN;
  readonly offset: number = NaN;
  readonly area: number = NaN;
  /** The points above it that it has claimed, and the highest of them. */
  outside: number[] = [];
  summit: number = -1;
  summitHeight: number = -Infinity;

  constructor(
    p: Points,
    readonly a: number,
    readonly b: number,
    readonly c: number,
  ) {
    this.x = minor(p, a, b, c, 1, 2);
    this.y = minor(p, a, b, c, 2, 0);
    this.z = minor(p, a, b, c, 0, 1);
    this.offset = this.x * p[3 * a] + this.y * p[3 * a + 1] + this.z * p[3 * a + 2];
    this.area = norm(this.x, this.y, this.z);
  }

  /** Times `area`. */
  heightOf(p: Points, i: number): number {
    return this.x * p[3 * i] + this.y * p[3 * i + 1] + this.z * p[3 * i + 2] - this.offset;
  }
}

const norm = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);

const gap = (p: Points, from: number, to: number, axis: number): number => p[3 * to + axis] - p[3 * from + axis];

/** The component of (b − a) × (c − a) along the axis that is neither u nor v. */
const minor = (p: Points, a: number, b: number, c: number, u: number, v: number): number =>
  gap(p, a, b, u) * gap(p, a, c, v) - gap(p, a, b, v) * gap(p, a, c, u);

function flatten(cloud: readonly Triple[]): Points {
  const p = new Float64Array(3 * cloud.length);
  cloud.forEach((point, i) => {
    for (let axis = 0; axis < 3; axis++) p[3 * i + axis] = point[axis];
  });
  return p;
}

/** The first point that is farthest from the point a, the line ab or the plane abc, as far as those are given. */
function farthest(p: Points, a: number, b: number = -1, c: number = -1): number {
  const plane = new Face(p, a, Math.max(b, 0), Math.max(c, 0));
  let best = 0;
  let most = -Infinity;
  for (let i = 0; 3 * i < p.length; i++) {
    const x = gap(p, a, i, 0);
    const y = gap(p, a, i, 1);
    const z = gap(p, a, i, 2);
    let distance;
    if (b < 0) distance = norm(x, y, z);
    else if (c < 0) distance = norm(minor(p, a, b, i, 1, 2), minor(p, a, b, i, 2, 0), minor(p, a, b, i, 0, 1));
    else distance = Math.abs(plane.x * x + plane.y * y + plane.z * z);
    if (!(distance > most)) continue;
    best = i;
    most = distance;
  }
  return best;
}

function span(p: Points): [number, number, number, number] {
  const a = farthest(p, 0);
  const b = farthest(p, a);
  const c = farthest(p, a, b);
  return [a, b, c, farthest(p, a, b, c)];
}

function longestSide(p: Points): number {
  let longest = -Infinity;
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let i = axis; i < p.length; i += 3) {
      if (p[i] < least) least = p[i];
      if (p[i] > greatest) greatest = p[i];
    }
    longest = Math.max(longest, greatest - least);
  }
  return longest;
}

/** Four points far apart: the ends of a long line, the farthest from that, and the farthest from their plane. */
export const spanningPoints = (points: readonly Triple[]): [number, number, number, number] => span(flatten(points));

/** The longest side of the box around the points. */
export const sizeOf = (points: readonly Triple[]): number => longestSide(flatten(points));

function snap(p: Points): Points {
  const steps = GRID / longestSide(p);
  // Backwards, since the first point is the origin.
  for (let i = p.length - 1; i >= 0; i--) p[i] = Math.round((p[i] - p[i % 3]) * steps);
  return p;
}

/** Hands a point to the face that it is highest above, if any. */
function claim(p: Points, faces: readonly Face[], point: number): void {
  let owner = -1;
  let highest = 0;
  for (let i = 0; i < faces.length; i++) {
    const height = faces[i].heightOf(p, point);
    if (!(height > 0 && height / faces[i].area > highest)) continue;
    owner = i;
    highest = height / faces[i].area;
  }
  if (owner < 0) return;
  const face = faces[owner];
  face.outside.push(point);
  if (highest <= face.summitHeight) return;
  face.summit = point;
  face.summitHeight = highest;
}

/** Shares out the points of `old` among `faces`. */
function inherit(p: Points, faces: readonly Face[], old: readonly Face[]): void {
  for (let i = 0; i < old.length; i++) {
    const { outside } = old[i];
    for (let k = 0; k < outside.length; k++) claim(p, faces, outside[k]);
  }
}

/** The point that stands out most, or −1 if none does by more than the tolerance. */
function summitOf(faces: readonly Face[]): number {
  let best = faces[0];
  for (let i = 1; i < faces.length; i++) if (faces[i].summitHeight > best.summitHeight) best = faces[i];
  return best.summitHeight > GRID * HULL_TOLERANCE ? best.summit : -1;
}

/** Shares out all the points anew. */
function reclaim(p: Points, faces: Face[]): Face[] {
  const old = faces.slice();
  old.forEach(({ a, b, c }, i) => (faces[i] = new Face(p, a, b, c)));
  inherit(p, faces, old);
  return faces;
}

function hasEdge(faces: readonly Face[], from: number, to: number): boolean {
  for (let i = 0; i < faces.length; i++) {
    const { a, b, c } = faces[i];
    if (a === from ? b === to : b === from ? c === to : c === from && a === to) return true;
  }
  return false;
}

/** Replaces the faces that `summit` sees by a cone from their horizon. */
function addVertex(p: Points, faces: Face[], summit: number): void {
  const seen: Face[] = [];
  let kept = 0;
  for (let i = 0; i < faces.length; i++) {
    if (faces[i].heightOf(p, summit) > 0) seen.push(faces[i]);
    else faces[kept++] = faces[i];
  }
  const cone: Face[] = [];
  for (let i = 0; i < 3 * seen.length; i++) {
    const { a, b, c } = seen[Math.floor(i / 3)];
    const from = i % 3 === 0 ? a : i % 3 === 1 ? b : c;
    const to = i % 3 === 0 ? b : i % 3 === 1 ? c : a;
    if (!hasEdge(seen, to, from)) cone.push((faces[kept++] = new Face(p, from, to, summit)));
  }
  if (kept < faces.length) faces.length = kept;
  inherit(p, cone, seen);
}

function tetrahedron(p: Points): Face[] {
  let [a, b, c, d] = span(p);
  if (new Face(p, a, b, c).heightOf(p, d) > 0) [a, b] = [b, a];
  return [new Face(p, a, b, c), new Face(p, b, a, d), new Face(p, c, b, d), new Face(p, a, c, d)];
}

/** The triangles around a cloud that is not flat. Points join in order of how far they stand out, up to the limit. */
export function quickhull(cloud: readonly Triple[], maxVertices: number): Corners[] {
  const p = snap(flatten(cloud));
  const faces = tetrahedron(p);
  cloud.forEach((_, i) => claim(p, faces, i));

  // A closed surface of triangles with v vertices has 2v − 4 of them.
  while (faces.length < 2 * maxVertices - 4) {
    let summit = summitOf(faces);
    // A point that is barely above its own face may be well above an older one.
    if (summit < 0) summit = summitOf(reclaim(p, faces));
    if (summit < 0) break;
    addVertex(p, faces, summit);
  }
  return faces.map(({ a, b, c }) => [a, b, c]);
}
