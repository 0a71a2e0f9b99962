// From a triangle mesh to the constraints that make it cloth.
import { type Constraint, batch, interleave, orderParticles } from "./fabric-order.js";
import { RestShape } from "./fabric-shape.js";
import { spinThreads } from "./fabric-threads.js";

/** Keeps two particles at their rest distance. */
export interface Spring extends Constraint {
  /** m */
  readonly length: number;
  /** Its stiffness in a fabric of 1 N/m, which follows from the area that it stands for. */
  readonly shapeFactor: number;
}

interface FabricHalf {
  readonly threads: readonly Spring[];
  readonly shear: readonly Spring[];
  /** Each hinge is an edge's ends, then the far corners of the triangles on either side. */
  readonly bend: readonly Constraint[];
}

/** Particles are named by their slots, which are their places in `order`. */
export interface Fabric {
  /** The user's index of the particle in each slot. */
  readonly order: Uint32Array;
  /** Three slots each. */
  readonly triangles: readonly number[];
  readonly stretch: readonly Spring[];
  /** The two take turns. */
  readonly halves: readonly FabricHalf[];
  /** The mean length of an edge (m). */
  readonly spacing: number;
}

interface Edge {
  readonly a: number;
  readonly b: number;
  /** The far corner of each triangle along it. */
  readonly wings: number[];
}

/** Two triangles make a quad if all four corners are right angles to within this cosine (about 25°). */
const SQUARENESS = 0.42;
/** A triangle that is lower than this share of its base is too thin to bend about it. */
const SLIVER = 0.02;
/** A very short edge would otherwise be the stiffer without limit. */
const MOST_SHAPE_FACTOR = 10;

export function cookFabric(positions: Float32Array, indices: Uint32Array): Fabric {
  const order = orderParticles(positions);
  const triangles = renumberTriangles(indices, order);
  const edges = findEdges(triangles, order.length);
  const shape = new RestShape(positions, order, triangles);

  const stretch: Spring[] = [];
  const shear: Spring[][] = [[], []];
  const hinges: Constraint[] = [];
  const spring = (a: number, b: number, area: number): Spring => {
    const length = shape.distance(a, b);
    return { slots: [a, b], length, shapeFactor: area > 0 ? Math.min(area / (length * length), MOST_SHAPE_FACTOR) : 1 };
  };
  for (const { a, b, wings } of edges) {
    const area = wings.reduce((sum, wing) => sum + shape.area(a, b, wing), 0);
    if (wings.length === 2 && isQuad(shape, a, b, wings[0], wings[1])) {
      shear[0].push(spring(a, b, 2 * area));
      shear[1].push(spring(wings[0], wings[1], 2 * area));
    } else {
      stretch.push(spring(a, b, area));
    }
    const base = shape.distance(a, b);
    const sturdy = wings.filter((wing) => 2 * shape.area(a, b, wing) > SLIVER * base * base);
    for (let i = 1; i < sturdy.length; i++) hinges.push({ slots: [a, b, sturdy[i - 1], sturdy[i]] });
  }

  // The kernel keeps a spare slot, after the last whole quad of particles, for lanes that are empty.
  const spare = 4 * Math.ceil(order.length / 4);
  const blank: Spring = { slots: [spare, spare], length: 1, shapeFactor: 0 };
  const threads = spinThreads(stretch, shape, order.length);
  const orderedHinges = interleave(hinges, spare);
  return {
    order,
    triangles,
    stretch: batch(stretch, spare, blank),
    halves: [0, 1].map((half) => {
      const isInHalf = (_: unknown, index: number): boolean => index % 2 === half;
      return {
        threads: batch(threads.filter(isInHalf), spare, blank),
        shear: batch(shear[half], spare, blank),
        bend: orderedHinges.filter(isInHalf),
      };
    }),
    spacing: edges.reduce((sum, { a, b }) => sum + shape.distance(a, b), 0) / edges.length,
  };
}

/** Whether the edge ab is the diagonal of a near rectangle, whose other corners are c and d. */
function isQuad(shape: RestShape, a: number, b: number, c: number, d: number): boolean {
  const isSquare = (corner: number, p: number, q: number): boolean => Math.abs(shape.cosine(corner, p, q)) < SQUARENESS;
  return isSquare(c, a, b) && isSquare(d, a, b) && isSquare(a, c, d) && isSquare(b, c, d);
}

/** In slots, and in the slots' order. Triangles that name a particle twice are dropped. */
function renumberTriangles(indices: Uint32Array, order: Uint32Array): number[] {
  const slotOf = new Uint32Array(order.length);
  order.forEach((particle, slot) => (slotOf[particle] = slot));
  const triangles: Constraint[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [slotOf[indices[i]], slotOf[indices[i + 1]], slotOf[indices[i + 2]]];
    if (a !== b && b !== c && c !== a) triangles.push({ slots: [a, b, c] });
  }
  return interleave(triangles, order.length).flatMap(({ slots }) => slots);
}

function findEdges(triangles: readonly number[], count: number): Edge[] {
  const edgesFrom = Array.from({ length: count }, (): Edge[] => []);
  triangles.forEach((wing, corner) => {
    const first = corner - (corner % 3);
    const ends = [triangles[first + ((corner + 1) % 3)], triangles[first + ((corner + 2) % 3)]];
    const [a, b] = ends[0] < ends[1] ? ends : ends.reverse();
    const edge = edgesFrom[a].find((known) => known.b === b);
    if (!edge) edgesFrom[a].push({ a, b, wings: [wing] });
    else if (!edge.wings.includes(wing)) edge.wings.push(wing);
  });
  return edgesFrom.flat();
}
