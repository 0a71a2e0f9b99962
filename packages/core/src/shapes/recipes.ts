// The shapes that are given as arrays, checked and copied.
import type { Quat, Vec3 } from "../math/types.js";
import { IDENTITY, ZERO } from "../math/vectors.js";
import {
  type NumberCheck,
  FARTHEST,
  fields,
  integerIn,
  isList,
  isObject,
  listOf,
  numberIn,
  oneOf,
  optional,
  rotation,
  vec3Of,
  withDefault,
} from "../settings/checks.js";
import { type Check, ValidationError, checkPart, refuse } from "../settings/validation.js";
import { PRIMITIVES, type Primitive, length } from "./primitives.js";
import { scalable } from "./scaled.js";

export interface HullRecipe {
  type: "hull";
  points: Float32Array;
  scale?: number;
}

export interface PartRecipe {
  shape: Primitive | HullRecipe;
  position: Vec3;
  rotation: Quat;
  densityScale?: number;
}

export type Recipe =
  | HullRecipe
  | { type: "compound"; parts: PartRecipe[] }
  | { type: "mesh"; positions: Float32Array; indices?: Uint32Array; scale?: number }
  | { type: "heightfield"; heights: Float32Array; rows: number; columns: number; size: Vec3 };

const MAX_HULL_POINTS = 2 ** 20;
const MAX_PARTS = 2 ** 16;
const MAX_TRIANGLES = 2 ** 23;

const coordinate: NumberCheck = numberIn(-1e6, 1e6);

/** Numbers in groups of `group`. `accepts` is the quick form of `item`, which only runs to word the error. */
function numbers<List extends Float32Array | Uint32Array>(
  Type: new (length: number) => List,
  group: number,
  most: number,
  accepts: (value: number) => boolean,
  item: Check<number>,
): Check<List> {
  return (value, context) => {
    if (!isList(value)) return refuse("an array of numbers", value);
    if (value.length > most)
      throw new ValidationError(`must hold at most ${most} numbers; got ${value.length}`, "limit");
    if (!value.length || value.length % group) {
      return refuse(group > 1 ? `of a length that is a positive multiple of ${group}` : "longer", value.length);
    }
    const copy = new Type(value.length);
    for (let i = 0; i < copy.length; i++) {
      const number = value[i];
      copy[i] = typeof number === "number" && accepts(number) ? number + 0 : checkPart(i, item, number, context);
    }
    return copy;
  };
}

function coordinates(group: number, most: number): Check<Float32Array> {
  return numbers(Float32Array, group, most, (value) => Math.abs(value) <= 1e6, coordinate);
}

const meshFields = fields({
  type: oneOf(["mesh"]),
  positions: coordinates(3, 9 * MAX_TRIANGLES),
  indices: (value) => value,
});

const mesh: Check<Recipe> = (value, context) => {
  const { type, positions, indices: given } = meshFields(value, context);
  const count = positions.length / 3;
  const isIndex = (index: number): boolean => index >>> 0 === index && index < count;
  const indexList = optional(numbers(Uint32Array, 3, 3 * MAX_TRIANGLES, isIndex, integerIn(0, count - 1)));
  const indices = checkPart("indices", indexList, given, context);
  if (!indices && count % 3)
    throw new ValidationError(`needs indices, or a multiple of 3 vertices; got ${count} vertices`);
  return indices ? { type, positions, indices } : { type, positions };
};

const heightfieldFields = fields({
  type: oneOf(["heightfield"]),
  rows: integerIn(2, MAX_TRIANGLES),
  columns: integerIn(2, MAX_TRIANGLES),
  size: vec3Of(length),
  heights: coordinates(1, MAX_TRIANGLES + 2),
});

const heightfield: Check<Recipe> = (value, context) => {
  const field = heightfieldFields(value, context);
  const { rows, columns, heights, size } = field;
  if (heights.length !== rows * columns) {
    throw new ValidationError(`needs ${rows * columns} heights for ${rows} rows of ${columns}; got ${heights.length}`);
  }
  const triangles = 2 * (rows - 1) * (columns - 1);
  if (triangles > MAX_TRIANGLES) {
    throw new ValidationError(`must make at most ${MAX_TRIANGLES} triangles; got ${triangles}`, "limit");
  }
  const tallest = heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0) * size.y;
  return tallest <= FARTHEST ? field : refuse(`no taller than ${FARTHEST} m`, tallest);
};

const hull: Check<HullRecipe> = scalable(
  fields({ type: oneOf(["hull"]), points: coordinates(3, 3 * MAX_HULL_POINTS) }),
  "points",
);

const convexType = oneOf(["box", "sphere", "capsule", "cylinder", "cone", "hull"]);

const convex: Check<PartRecipe["shape"]> = (value, context) => {
  if (!isObject(value)) return refuse('a convex shape, such as { type: "sphere", radius: 0.5 }', value);
  const type = checkPart("type", convexType, value.type, context);
  return (type === "hull" ? hull : PRIMITIVES[type])(value, context);
};

const partList: Check<PartRecipe[]> = listOf(
  fields({
    shape: convex,
    position: withDefault(vec3Of(coordinate), ZERO),
    rotation: withDefault(rotation, IDENTITY),
    densityScale: optional(numberIn(1e-9, 1e6)),
  }),
);

const parts: Check<PartRecipe[]> = (value, context) => {
  if (!isList(value) || !value.length) return refuse("an array of at least one part", value);
  if (value.length > MAX_PARTS)
    throw new ValidationError(`must hold at most ${MAX_PARTS} parts; got ${value.length}`, "limit");
  // A part without a `densityScale` gets no such key, so that it is saved and read back as it was given.
  return partList(value, context).map(({ densityScale, ...part }) => (densityScale ? { ...part, densityScale } : part));
};

export const RECIPES: Record<Recipe["type"], Check<Recipe>> = {
  hull,
  compound: fields({ type: oneOf(["compound"]), parts }),
  mesh: scalable(mesh, "positions"),
  heightfield,
};
