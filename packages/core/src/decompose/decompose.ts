// Approximate convex decomposition: cut the most concave piece until all are convex enough, then merge what can be.
// Cutting the mesh itself, and measuring concavity as a distance, follow CoACD (Wei, Liu, Ling and Su).
import { addScaled, indexOfBest } from "../cooking/triple.js";
import { fields, integerIn, isList, numberIn, withDefault } from "../settings/checks.js";
import { type Check, ValidationError, checked } from "../settings/validation.js";
import { RECIPES, type Recipe } from "../shapes/recipes.js";
import { chooseCut } from "./cut.js";
import { finalHull, squeeze } from "./finish.js";
import { volumeOf } from "./hull.js";
import { densityScales } from "./mass.js";
import { mergeParts } from "./merge.js";
import { type Piece, SHALLOWEST, cutPiece, makePiece } from "./piece.js";
import { type Solid, buildSolid } from "./solid.js";
import { type Surface, readSurface, verticesOf } from "./surface.js";
import type { CompoundShape } from "../shapes/types.js";
import type { DecomposeMesh, DecomposeOptions, Limits } from "./types.js";

const MAX_TRIANGLES = 1_000_000;

/** How much more volume than the solid the hulls may have. */
const SPARE_VOLUME = 0.1;

/**
 * Splits a triangle mesh into convex hulls that keep its hollows and holes, so that it can be a dynamic body. The mesh
 * may be open, non-manifold or in many parts. The same input gives the same result on every machine.
 */
export function decompose(
  mesh: DecomposeMesh,
  options: DecomposeOptions = {},
): CompoundShape<{ type: "hull"; points: ArrayLike<number> }> {
  const { tolerance, maxHulls } = checked("decompose", "options", checkOptions, options);
  const { triangles, center, diagonal } = checked("decompose", "mesh", checkMesh, mesh);
  const vertices = verticesOf(triangles);
  const solid = buildSolid(triangles, vertices);
  const limits: Limits = { tolerance, maxHulls, maxVolume: solid.volume * (1 + SPARE_VOLUME) };

  const pieces = cutPieces(solid, makePiece(solid, triangles, vertices), limits);
  const parts = mergeParts(solid, pieces, limits);
  const hulls = squeeze(
    solid,
    parts.map(({ points }) => finalHull(points)),
    limits,
  );
  const scales = densityScales(solid, hulls, limits).map((scale) => Math.max(Number(scale.toPrecision(3)), 1e-9));

  // Seven digits of the diagonal are all that single precision holds, and they keep the JSON short.
  const decimals = Math.max(6 - Number(diagonal.toExponential().split("e")[1]), 0);
  const round = (coordinate: number): number => Number(coordinate.toFixed(decimals)) + 0;
  return {
    type: "compound",
    parts: hulls.map((hull, i) => ({
      shape: { type: "hull", points: hull.vertices.flatMap((point) => addScaled(center, point, diagonal)).map(round) },
      ...(scales[i] < 1 && { densityScale: scales[i] }),
    })),
  };
}

/**
 * Makes half as many pieces again as `maxHulls`, which leaves merging a choice. Past that, a cut only pays for a piece
 * that is far worse than the rest, such as one with two bars of a cage. Pieces that weigh too much are cut finer.
 */
function cutPieces(solid: Solid, whole: Piece, { tolerance, maxHulls, maxVolume }: Limits): Piece[] {
  const open = [whole];
  const settled: Piece[] = [];
  for (let cuts = 1; open.length && cuts < 3 * maxHulls; cuts++) {
    const worst = indexOfBest(open, (piece) => piece.concavity.depth);
    const isHeavy = volumeOf([...open, ...settled].map((piece) => piece.hull)) > maxVolume;
    if (open[worst].concavity.depth <= (isHeavy ? Math.max(tolerance / 4, SHALLOWEST) : tolerance)) break;
    const mean = open.reduce((sum, piece) => sum + piece.concavity.depth, 0) / open.length;
    if (cuts >= 1.5 * maxHulls && open[worst].concavity.depth < Math.max(2 * mean, tolerance)) break;
    const [piece] = open.splice(worst, 1);
    const cut = chooseCut(solid, piece);
    const halves = cut ? cutPiece(solid, piece, cut) : [];
    if (halves.length === 2) open.push(...halves);
    else settled.push(piece);
  }
  return [...settled, ...open];
}

const checkOptions: Check<Required<DecomposeOptions>> = (value, context) =>
  fields({
    tolerance: withDefault(numberIn(SHALLOWEST, 1), 0.01),
    maxHulls: withDefault(integerIn(1, 256), 32),
  })(value, context);

/** The arrays are held to the same rules as a mesh shape's, and to a lower limit. */
const checkMesh: Check<Surface> = (value, context) => {
  const arrays = fields({ positions: upTo(9 * MAX_TRIANGLES), indices: upTo(3 * MAX_TRIANGLES) })(value, context);
  const mesh = RECIPES.mesh({ type: "mesh", ...arrays }, context) as Extract<Recipe, { type: "mesh" }>;
  const surface = readSurface(mesh.positions, mesh.indices);
  if (!surface.triangles.length) throw new ValidationError("must have a triangle with some area; got none");
  return surface;
};

function upTo(most: number): Check<unknown> {
  return (value) => {
    if (!isList(value) || value.length <= most) return value;
    throw new ValidationError(`must hold at most ${most} numbers; got ${value.length}`, "limit");
  };
}
