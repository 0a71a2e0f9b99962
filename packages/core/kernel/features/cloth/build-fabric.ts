// From a cloth's triangles to the constraints that make it cloth: when it is made or loaded, and after each tear.
import { maxf, minf } from "../../base/math/scalar";
import { Vec3, cross, dot, length, lengthSquared } from "../../base/math/vec3";
import { Records, Values } from "../../base/memory/arrays";
import { Cloth } from "./cloth";
import { Drafts, draftArena, draftRecords, draftValues } from "./drafts";
import { Ways, spanOf } from "./long-range";
import { NOWHERE, cornerAfter } from "./topology";

/** Two triangles make a quad if all four corners are right angles to within this cosine (about 25°). */
const SQUARENESS: f32 = 0.42;
/** A triangle that is lower than this share of its base is too thin to bend about it. */
const SLIVER: f32 = 0.02;
/** A very short edge would otherwise be the stiffer without limit. */
const MOST_SHAPE_FACTOR: f32 = 10;

@record
export class MeshEdge {
  a!: i32;
  b!: i32;
  /** The far corner of each of its first two triangles, as a place in the topology's corners. */
  @fixed(2) wings!: Values<i32>;
  wingCount!: i32;
  /** The far slot of the latest triangle that is no sliver. */
  sturdyWing!: i32;
  /** Of its triangles (m²). */
  area!: f32;
  /** Whether it is the diagonal of a near rectangle, and so resists shear. */
  isDiagonal!: bool;
}

export function buildFabric(cloth: Cloth): void {
  const fabric = cloth.fabric;
  const count = cloth.particles.count;
  const cornerCount = cloth.topology.corners.length;
  const even = fabric.halves.at(0);
  const odd = fabric.halves.at(1);
  fabric.dispose();
  fabric.parts.init(count);
  cloth.topology.link(count);

  const drafts = draftRecords<Drafts>(1).at(0);
  const edges = draftRecords<MeshEdge>(cornerCount);
  drafts.init(cloth, cornerCount);
  const edgeCount = findEdges(drafts, edges);
  drafts.finishBends(even.bend, odd.bend);
  measureEdges(cloth, edges, edgeCount);
  addTriangles(drafts, edges, edgeCount);
  groupByQuad(cloth);

  if (2 * edgeCount > cornerCount) drafts.init(cloth, 2 * edgeCount);
  addEdgeSprings(drafts, edges, edgeCount, false);
  drafts.finishSprings(fabric.stretch, fabric.stretch);
  addEdgeSprings(drafts, edges, edgeCount, true);
  drafts.finishSprings(even.shear, odd.shear);

  const ways = draftRecords<Ways>(1).at(0);
  ways.init(cloth, edges, edgeCount, false);
  ways.addSprings(drafts, 0, fabric.longRange.at(0), false);
  if (spanOf(cloth.particles.sourceCount, 1)) {
    fabric.coarsePoints.resize(cloth.particles.quadCount + 1);
    ways.addSprings(drafts, 1, fabric.longRange.at(1), true);
    ways.init(cloth, edges, edgeCount, true);
    ways.addSprings(drafts, 0, fabric.longRangeShear, false);
  }
  draftArena.dispose();
}

/** Lists each edge once, drafts the bends across them, and returns their number. */
function findEdges(drafts: Drafts, edges: Records<MeshEdge>): i32 {
  const cloth = drafts.cloth;
  const topology = cloth.topology;
  const rest = cloth.particles.rest;
  const latestTo = draftValues<MeshEdge | null>(cloth.particles.count);
  cloth.fabric.ownsEdge.resize(topology.corners.length);
  let count = 0;
  for (let a = 0; a < cloth.particles.count; a++) {
    for (let corner = topology.firstAt(a); corner != NOWHERE; corner = topology.next(corner)) {
      for (let places = 1; places < 3; places++) {
        const b = topology.neighbour(corner, places);
        if (b < a) continue;
        const far = cornerAfter(corner, 3 - places);
        const wing = topology.corners.at(far);
        let edge = latestTo.at(b);
        if (!edge || edge.a != a) {
          edge = edges.at(count++);
          latestTo.set(b, edge);
          edge.a = a;
          edge.b = b;
          edge.area = 0;
          edge.wingCount = 0;
          edge.sturdyWing = NOWHERE;
          cloth.fabric.ownsEdge.set(cornerAfter(far, 1), true);
        }
        const isDoubled = edge.wingCount > 0 && wing == topology.corners.at(edge.wings.at(0));
        if (edge.wingCount < 2) edge.wings.set(edge.wingCount, far);
        edge.wingCount++;
        if (isDoubled || wing == edge.sturdyWing) continue;

        const base = rest.at(b) - rest.at(a);
        const area = length(cross(base, rest.at(wing) - rest.at(a))) / 2;
        edge.area += area;
        if (area * 2 <= SLIVER * lengthSquared(base)) continue;
        if (edge.sturdyWing != NOWHERE) drafts.add(0, a, b, edge.sturdyWing, wing, 0, 0);
        edge.sturdyWing = wing;
      }
    }
  }
  return count;
}

function measureEdges(cloth: Cloth, edges: Records<MeshEdge>, count: i32): void {
  const fabric = cloth.fabric;
  const rest = cloth.particles.rest;
  let sum: f64 = 0;
  fabric.longestEdge = 0;
  fabric.isClosed = true;
  for (let i = 0; i < count; i++) {
    const edge = edges.at(i);
    const a = rest.at(edge.a);
    const b = rest.at(edge.b);
    sum += length(b - a);
    fabric.longestEdge = maxf(fabric.longestEdge, length(b - a));
    edge.isDiagonal = false;
    if (edge.wingCount != 2) {
      fabric.isClosed = false;
      continue;
    }
    const c = rest.at(cloth.topology.corners.at(edge.wings.at(0)));
    const d = rest.at(cloth.topology.corners.at(edge.wings.at(1)));
    edge.isDiagonal = isSquare(c, a, b) && isSquare(d, a, b) && isSquare(a, c, d) && isSquare(b, c, d);
  }
  if (!cloth.spacing) cloth.spacing = f32(sum / count);
}

function isSquare(corner: Vec3, p: Vec3, q: Vec3): bool {
  return abs<f32>(dot(p - corner, q - corner)) < SQUARENESS * length(p - corner) * length(q - corner);
}

function addEdgeSprings(drafts: Drafts, edges: Records<MeshEdge>, count: i32, diagonals: bool): void {
  const corners = drafts.cloth.topology.corners;
  for (let i = 0; i < count; i++) {
    const edge = edges.at(i);
    if (edge.isDiagonal != diagonals) continue;
    addSpring(drafts, 0, edge.a, edge.b, diagonals ? edge.area * 2 : edge.area);
    if (diagonals) addSpring(drafts, 1, corners.at(edge.wings.at(0)), corners.at(edge.wings.at(1)), edge.area * 2);
  }
}

/** Its stiffness follows from the area that it stands for. */
function addSpring(drafts: Drafts, half: i32, a: i32, b: i32, area: f32): void {
  const rest = drafts.cloth.particles.rest;
  const span = length(rest.at(b) - rest.at(a));
  drafts.addSpring(half, a, b, span, area > 0 ? minf(area / (span * span), MOST_SHAPE_FACTOR) : 1);
}

function addTriangles(drafts: Drafts, edges: Records<MeshEdge>, edgeCount: i32): void {
  const cloth = drafts.cloth;
  const fabric = cloth.fabric;
  const particles = cloth.particles;
  const corners = cloth.topology.corners;
  const windings = draftValues<f32>(corners.length / 3);
  if (fabric.isClosed) orient(cloth, edges, edgeCount, windings);
  fabric.areas.resize(particles.count);
  fabric.sourceAreas.resize(particles.sourceCount);
  let total: f64 = 0;
  for (let first = 0; first < corners.length; first += 3) {
    const a = corners.at(first);
    const b = corners.at(first + 1);
    const c = corners.at(first + 2);
    if (a < 0) continue;
    drafts.add(0, a, b, c, c, 0, windings.at(first / 3));
    // A particle that only slivers touch would otherwise weigh nothing.
    const area = maxf(length(restNormal(cloth, first)) / 2, cloth.spacing * cloth.spacing * 1e-4);
    total += area;
    for (let corner = first; corner < first + 3; corner++) {
      const slot = corners.at(corner);
      const source = particles.sources.at(slot);
      fabric.areas.set(slot, fabric.areas.at(slot) + area / 3);
      fabric.sourceAreas.set(source, fabric.sourceAreas.at(source) + area / 3);
    }
  }
  fabric.area = f32(total);
  drafts.finishTriangles();
}

function groupByQuad(cloth: Cloth): void {
  const fabric = cloth.fabric;
  const topology = cloth.topology;
  for (let slot = 0; slot < cloth.particles.count; slot++) {
    if (!(slot & 3)) fabric.quadStarts.push(fabric.quadCorners.length);
    for (let corner = topology.firstAt(slot); corner != NOWHERE; corner = topology.next(corner)) {
      if (corner % 3 == 0) fabric.quadCorners.push(corner);
    }
  }
  fabric.quadStarts.push(fabric.quadCorners.length);
}

/** Twice the area, along the normal, of the triangle that starts at a corner. */
export function restNormal(cloth: Cloth, first: i32): Vec3 {
  const rest = cloth.particles.rest;
  const corners = cloth.topology.corners;
  const a = rest.at(corners.at(first));
  return cross(rest.at(corners.at(first + 1)) - a, rest.at(corners.at(first + 2)) - a);
}

/** Winds each shell's triangles alike, and so that its volume is positive. */
function orient(cloth: Cloth, edges: Records<MeshEdge>, edgeCount: i32, windings: Values<f32>): void {
  const topology = cloth.topology;
  const rest = cloth.particles.rest;
  const triangleCount = topology.corners.length / 3;
  const opposites = draftValues<i32>(topology.corners.length);
  for (let i = 0; i < edgeCount; i++) {
    for (let k = 0; k < 2; k++) opposites.set(edges.at(i).wings.at(k), edges.at(i).wings.at(1 - k));
  }
  const shell = draftValues<i32>(triangleCount);
  cloth.fabric.volume = 0;
  for (let seed = 0; seed < triangleCount; seed++) {
    if (windings.at(seed) || topology.corners.at(3 * seed) < 0) continue;
    windings.set(seed, 1);
    shell.set(0, seed);
    let size = 1;
    let volume: f32 = 0;
    for (let i = 0; i < size; i++) {
      const first = 3 * shell.at(i);
      const winding = windings.at(shell.at(i));
      const offset = rest.at(topology.corners.at(first)) - rest.at(topology.corners.at(3 * seed));
      volume += (winding * dot(offset, restNormal(cloth, first))) / 6;
      for (let corner = first; corner < first + 3; corner++) {
        const other = opposites.at(corner);
        if (windings.at(other / 3)) continue;
        // Triangles that are wound alike run along their shared edge in opposite directions.
        windings.set(other / 3, topology.neighbour(corner, 1) == topology.neighbour(other, 1) ? -winding : winding);
        shell.set(size++, other / 3);
      }
    }
    if (volume < 0) for (let i = 0; i < size; i++) windings.set(shell.at(i), -windings.at(shell.at(i)));
    cloth.fabric.volume += abs<f32>(volume);
  }
}
