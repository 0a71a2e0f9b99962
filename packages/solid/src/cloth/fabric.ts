// From a three.js geometry to the particles of a cloth.
import { SinewError, weldMesh } from "@sinew/core";
import { PlaneGeometry, Vector3 } from "three";
import type { BufferGeometry } from "three";
import { readVertices } from "../bodies/surface.js";
import { badProp } from "../reactivity/diagnostics.js";

/** Cells along the longer side of a grid whose `segments` are not given. */
const DEFAULT_SEGMENTS: number = 24;
/** Refused before the grid is built, which would take long. The core's own limit is lower. */
const MAX_CELLS: number = 4_000_000;

/** What a cloth is made from. */
export interface FabricProps {
  /** Of a grid in the xy plane, centred on the origin, in metres. Default: 1. */
  width?: number;
  /** In metres. Default: 1. */
  height?: number;
  /** The grid's cells along x and y, or one number for both. Default: square cells, 24 along the longer side. */
  segments?: number | readonly [number, number];
  /**
   * Any triangles, in place of a grid. Coincident vertices become one particle, and keep their own UVs. Default: none.
   */
  geometry?: BufferGeometry;
}

export interface Fabric {
  /** Never changed: the cloth draws a copy. */
  readonly geometry: BufferGeometry;
  /** Three floats for each particle, in the geometry's space. */
  readonly positions: Float32Array;
  readonly indices: ArrayLike<number>;
  readonly particleOfVertex: Uint32Array;
}

function grid({ width = 1, height = 1, segments }: FabricProps): BufferGeometry {
  for (const [prop, size] of Object.entries({ width, height })) {
    if (!(size > 0 && Number.isFinite(size))) throw badProp(prop, size, "a positive length");
  }
  const along = (size: number): number => Math.max(1, Math.round((DEFAULT_SEGMENTS * size) / Math.max(width, height)));
  const [x, y] = typeof segments === "number" ? [segments, segments] : (segments ?? [along(width), along(height)]);
  if (![x, y].every((cells) => Number.isInteger(cells) && cells > 0) || x * y > MAX_CELLS) {
    throw badProp("segments", segments, `positive whole numbers that make at most ${MAX_CELLS} cells`);
  }
  return new PlaneGeometry(width, height, x, y);
}

export function makeFabric(source: FabricProps): Fabric {
  const geometry = source.geometry ?? grid(source);
  if (!geometry.isBufferGeometry) throw badProp("geometry", geometry, "a three.js BufferGeometry");
  if (!geometry.attributes.position?.count)
    throw new SinewError("invalid-value", "geometry is empty: it has no vertices");
  const welded = weldMesh({ positions: readVertices(geometry.attributes.position), indices: geometry.index?.array });
  return { ...welded, geometry, positions: Float32Array.from(welded.positions) };
}

/**
 * A smooth unit normal for each particle. With edges a and b there, a triangle adds a × b / (|a|²·|b|²) (Max, 1999).
 * By area, the way that the cells are cut would tilt the normals along a hem, and its backstop with them.
 */
export function particleNormals(positions: Float32Array, indices: ArrayLike<number>): ArrayLike<number> {
  const normals = new Float64Array(positions.length);
  const [here, next, last] = [new Vector3(), new Vector3(), new Vector3()];
  for (let corner = 0; corner < indices.length; corner++) {
    const first = corner - (corner % 3);
    const place = 3 * indices[corner];
    here.fromArray(positions, place);
    next.fromArray(positions, 3 * indices[first + ((corner + 1) % 3)]).sub(here);
    last.fromArray(positions, 3 * indices[first + ((corner + 2) % 3)]).sub(here);
    const squares = next.lengthSq() * last.lengthSq();
    if (squares > 0)
      here
        .fromArray(normals, place)
        .addScaledVector(next.cross(last), 1 / squares)
        .toArray(normals, place);
  }
  for (let i = 0; i < normals.length; i += 3) here.fromArray(normals, i).normalize().toArray(normals, i);
  return normals;
}
