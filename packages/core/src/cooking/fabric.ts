// From a triangle mesh to the constraints that make it cloth.
import { type Constraint, batch, interleave, orderParticles } from "./fabric-order.js";

/** Keeps two particles at their rest distance. */
export interface Spring extends Constraint {
  /** Its stiffness in a fabric of 1 N/m, which follows from the area that it stands for. */
  readonly shapeFactor: number;
}

/** Particles are named by their slots, which are their places in `order`. */
export interface Fabric {
  /** The user's index of the particle in each slot. */
  readonly order: Uint32Array;
  /** Three slots each. */
  readonly triangles: readonly number[];
  readonly stretch: readonly Spring[];
  /** Two halves, which take turns. */
  readonly shear: readonly (readonly Spring[])[];
  /** Two halves again. Each hinge is an edge's ends, then the far corners of the triangles on either side. */
  readonly bend: readonly (readonly Constraint[])[];
  /** The mean length of an edge (m). */
  readonly spacing: number;
}

interface Edge {
  readonly a: number;
  readonly b: number;
  /** The far corner of each triangle along it. */
  readonly wings: number[];
}

/** Two triangles make a quad if their far corners are right angles to within this cosine (about 25°). */
const SQUARENESS = 0.42;
/** A triangle that is lower than this share of its base is too thin to bend about it. */
const SLIVER = 0.02;
/** A very short edge would otherwise be the stiffer without limit. */
const MOST_SHAPE_FACTOR = 10;

export function cookFabric(positions: Float32Array, indices: Uint32Array): Fabric {
  const order = orderParticles(positions);
  const triangles = renumberTriangles(indices, order);
  const edges = findEdges(triangles, order.length);
  const shape = new RestShape(positions, order);

  const stretch: Spring[] = [];
  const shear: Spring[][] = [[], []];
  const hinges: Constraint[] = [];
  const spring = (a: number, b: number, area: number): Spring => ({
    slots: [a, b],
    shapeFactor: area > 0 ? Math.min(area / shape.dot(a, b, b), MOST_SHAPE_FACTOR) : 1,
  });
  for (const { a, b, wings } of edges) {
    const area = wings.reduce((sum, wing) => sum + shape.area(a, b, wing), 0);
    if (wings.length === 2 && shape.isQuad(a, b, wings[0], wings[1])) {
      shear[0].push(spring(a, b, 2 * area));
      shear[1].push(spring(wings[0], wings[1], 2 * area));
    } else {
      stretch.push(spring(a, b, area));
    }
    const sturdy = wings.filter((wing) => 2 * shape.area(a, b, wing) > SLIVER * shape.dot(a, b, b));
    for (let i = 1; i < sturdy.length; i++) hinges.push({ slots: [a, b, sturdy[i - 1], sturdy[i]] });
  }

  // The kernel keeps a spare slot, after the last whole quad of particles, for lanes that are empty.
  const spare = 4 * Math.ceil(order.length / 4);
  const blank: Spring = { slots: [spare, spare], shapeFactor: 0 };
  const interleaved = interleave(hinges, spare);
  return {
    order,
    triangles,
    stretch: batch(stretch, spare, blank),
    shear: shear.map((half) => batch(half, spare, blank)),
    bend: [0, 1].map((half) => interleaved.filter((_, index) => index % 2 === half)),
    spacing: edges.reduce((sum, { a, b }) => sum + Math.sqrt(shape.dot(a, b, b)), 0) / edges.length,
  };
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

/** Measures the mesh, by slot. */
class RestShape {
  private readonly points: Float32Array;

  constructor(positions: Float32Array, order: Uint32Array) {
    this.points = positions.map((_, i) => positions[3 * order[Math.floor(i / 3)] + (i % 3)]);
  }

  /** (a − corner)·(b − corner) */
  dot(corner: number, a: number, b: number): number {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const origin = this.points[3 * corner + axis];
      sum += (this.points[3 * a + axis] - origin) * (this.points[3 * b + axis] - origin);
    }
    return sum;
  }

  area(a: number, b: number, c: number): number {
    const along = this.dot(a, b, c);
    return Math.sqrt(Math.max(this.dot(a, b, b) * this.dot(a, c, c) - along * along, 0)) / 2;
  }

  /** Whether the edge ab is the diagonal of a near rectangle, whose other corners are c and d. */
  isQuad(a: number, b: number, c: number, d: number): boolean {
    return this.isSquare(c, a, b) && this.isSquare(d, a, b) && this.isSquare(a, c, d) && this.isSquare(b, c, d);
  }

  private isSquare(corner: number, a: number, b: number): boolean {
    return Math.abs(this.dot(corner, a, b)) < SQUARENESS * Math.sqrt(this.dot(corner, a, a) * this.dot(corner, b, b));
  }
}
