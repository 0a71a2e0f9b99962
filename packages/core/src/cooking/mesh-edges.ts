// Finds each triangle's neighbours, and how the surface bends at each edge. The winding need not be consistent.
import { EDGE_FLAG_BITS, EdgeFlag, FLAT_BEND } from "../kernel/generated/bindings.js";

/** Three corners, three wings and the edges' flags, as in the kernel's Triangle. */
const TRIANGLE_WORDS = 7;

const SHARP_COSINE = 0.866;
const RIM = EdgeFlag.ConvexInFront | EdgeFlag.ConvexBehind | EdgeFlag.Owned | EdgeFlag.Sharp;

/** Only so many of a vertex's triangles are searched for a neighbour. Failing to find one only makes an edge a rim. */
const MAX_SEARCH = 256;

/** The words of the kernel's triangles. */
export function linkTriangles(positions: Float32Array, indices: Uint32Array): Int32Array {
  const { starts, corners } = cornersByVertex(indices, positions.length / 3);
  const words = new Int32Array((indices.length / 3) * TRIANGLE_WORDS);
  const normals = faceNormals(positions, indices);

  for (let corner = 0; corner < indices.length; corner++) {
    const triangle = (corner / 3) | 0;
    const edge = corner % 3;
    let from = indices[corner];
    let to = indices[following(corner)];
    const isReversed = starts[to + 1] - starts[to] < starts[from + 1] - starts[from];
    if (isReversed) [from, to] = [to, from];

    // Where several triangles meet at the edge, the neighbour is the one that carries on straightest.
    let neighbour = -1;
    let wing = indices[following(following(corner))];
    let cosine = -Infinity;
    for (let i = starts[from]; i < Math.min(starts[from + 1], starts[from] + MAX_SEARCH); i++) {
      const ahead = indices[following(corners[i])];
      const behind = indices[following(following(corners[i]))];
      const other = (corners[i] / 3) | 0;
      if ((ahead !== to && behind !== to) || other === triangle) continue;
      // Triangles that are wound alike run along their common edge in opposite directions.
      const agreement = dotRows(normals, triangle, normals, other) * ((behind === to) !== isReversed ? 1 : -1);
      if (agreement <= cosine) continue;
      cosine = agreement;
      neighbour = other;
      wing = ahead === to ? behind : ahead;
    }

    let flags = cosine > 1 - (FLAT_BEND * FLAT_BEND) / 2 ? 0 : RIM;
    if (flags && cosine > -0.9999) {
      const rises = dotRows(normals, triangle, positions, wing) > dotRows(normals, triangle, positions, from);
      flags = rises ? EdgeFlag.ConvexBehind : EdgeFlag.ConvexInFront;
      if (triangle < neighbour) flags |= EdgeFlag.Owned;
      if (cosine < SHARP_COSINE) flags |= EdgeFlag.Sharp;
    }
    words[TRIANGLE_WORDS * triangle + edge] = indices[corner];
    words[TRIANGLE_WORDS * triangle + 3 + edge] = flags === RIM ? indices[following(following(corner))] : wing;
    words[TRIANGLE_WORDS * triangle + 6] |= flags << (EDGE_FLAG_BITS * edge);
  }
  return words;
}

/** The next corner of the same triangle. */
function following(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

function dotRows(a: Float64Array, i: number, b: Float32Array | Float64Array, j: number): number {
  return a[3 * i] * b[3 * j] + a[3 * i + 1] * b[3 * j + 1] + a[3 * i + 2] * b[3 * j + 2];
}

/** A counting sort: vertex v's corners are those from `starts[v]` to `starts[v + 1]`. */
function cornersByVertex(indices: Uint32Array, vertexCount: number): { starts: Int32Array; corners: Int32Array } {
  const starts = new Int32Array(vertexCount + 1);
  for (let corner = 0; corner < indices.length; corner++) starts[indices[corner]]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) starts[vertex + 1] += starts[vertex];
  const corners = new Int32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) corners[--starts[indices[corner]]] = corner;
  return { starts, corners };
}

/** A triangle that is thinner than this share of its length has no normal that single precision can find. */
const SLIVER = 1e-5;

/** Unit normals, and zero for triangles that have no area to speak of. */
export function faceNormals(positions: Float32Array, indices: Uint32Array): Float64Array {
  const normals = new Float64Array(indices.length);
  for (let first = 0; first < indices.length; first += 3) {
    const a = 3 * indices[first];
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const area = Math.sqrt(x * x + y * y + z * z);
    if (area <= SLIVER * Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz) || area < 1e-14) continue;
    normals[first] = x / area;
    normals[first + 1] = y / area;
    normals[first + 2] = z / area;
  }
  return normals;
}
