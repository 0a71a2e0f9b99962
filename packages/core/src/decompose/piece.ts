// A piece is what lies of the solid within a convex cell. Cutting the real triangles makes pieces that meet flush.
import { addScaled, cross, dot, scale } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import { type Concavity, type Hull, concavityOf, hullOf } from "./hull.js";
import type { Solid } from "./solid.js";
import { type Triangle, between } from "./surface.js";

export interface Plane {
  normal: Triple;
  offset: number;
}

export interface Piece {
  /** The cell is what lies under all of these. */
  planes: readonly Plane[];
  /** The surface within the cell. */
  triangles: readonly Triangle[];
  /**
   * The piece's hull is theirs: the triangles' vertices, and the cell's corners that are well inside the solid. Near
   * its surface, the triangles stand in for the corners.
   */
  points: readonly Triple[];
  hull: Hull;
  concavity: Concavity;
}

/** The least concavity that is looked for, as a share of the diagonal. */
export const SHALLOWEST = 0.001;

export const heightOver = (plane: Plane, point: Triple): number => dot(plane.normal, point) - plane.offset;

export function makePiece(
  solid: Solid,
  triangles: readonly Triangle[],
  points: readonly Triple[],
  planes: readonly Plane[] = [],
): Piece {
  const hull = hullOf(points);
  return { planes, triangles, points, hull, concavity: concavityOf(hull, solid, SHALLOWEST) };
}

/** The pieces on each side of a plane. */
export function cutPiece(solid: Solid, piece: Piece, cut: Plane): Piece[] {
  const onCut = cornersOn(cut, piece.planes).filter((corner) => solid.isWellInside(corner));
  const sides: Triangle[][] = [[], []];
  piece.triangles.forEach((triangle) => split(triangle, cut, sides, onCut));
  const reversed: Plane = { normal: scale(cut.normal, -1), offset: -cut.offset };
  return [cut, reversed].flatMap((plane, side) => {
    if (!sides[side].length) return [];
    const points = piece.points.filter((point) => sideOf(cut, point) === side).concat(onCut);
    return [makePiece(solid, sides[side], points, [...piece.planes, plane])];
  });
}

const sideOf = (plane: Plane, point: Triple): number => (heightOver(plane, point) < 0 ? 0 : 1);

/** Adds a triangle's parts to the `sides` under and over a plane, and the vertices that this makes to `onCut`. */
function split(triangle: Triangle, plane: Plane, sides: readonly Triangle[][], onCut: Triple[]): void {
  let over = 0;
  for (let i = 0; i < 3; i++) over += sideOf(plane, triangle[i]);
  if (over % 3 === 0) return void sides[over / 3].push(triangle);
  // The corner that is alone on its side, and then the other two.
  const side = 2 - over;
  let alone = 0;
  while (sideOf(plane, triangle[alone]) !== side) alone++;
  const a = triangle[alone];
  const b = triangle[(alone + 1) % 3];
  const c = triangle[(alone + 2) % 3];
  const ab = crossing(plane, a, b);
  const ac = crossing(plane, a, c);
  sides[side].push([a, ab, ac]);
  sides[1 - side].push([ab, b, c], [ab, c, ac]);
  onCut.push(ab, ac);
}

function crossing(plane: Plane, from: Triple, to: Triple): Triple {
  const height = heightOver(plane, from);
  return between(from, to, height / (height - heightOver(plane, to)));
}

/** Where a cut crosses the edges of a cell, by Cramer's rule for each two of the cell's planes. */
function cornersOn(cut: Plane, planes: readonly Plane[]): Triple[] {
  return planes.flatMap((a, i) =>
    planes.slice(0, i).flatMap((b) => {
      const determinant = dot(cut.normal, cross(a.normal, b.normal));
      if (Math.abs(determinant) < 1e-9) return [];
      let corner = scale(cross(a.normal, b.normal), cut.offset / determinant);
      corner = addScaled(corner, cross(b.normal, cut.normal), a.offset / determinant);
      corner = addScaled(corner, cross(cut.normal, a.normal), b.offset / determinant);
      return planes.every((plane) => plane === a || plane === b || heightOver(plane, corner) < 0) ? [corner] : [];
    }),
  );
}
