import type { CompoundShape, DecomposeOptions } from "@sinew/core";
import type { Object3D } from "three";
import { decompositionOf, resultOf } from "./concave.js";
import { transformPoints } from "./fit.js";
import { mergeAssemblies } from "./merge.js";
import { findContents, placeMeshes } from "./sources.js";

/**
 * The hulls that `colliders="concave"` would give a body whose only child is `object`, as plain JSON for a
 * `<CompoundCollider>` or for the core.
 */
export async function bakeColliders(object: Object3D, options: DecomposeOptions = {}): Promise<CompoundShape> {
  const solids = mergeAssemblies(placeMeshes(findContents([object]).meshes), options);
  const parts = solids.map(async ({ surface, frame, options: own }) => {
    const decomposition = decompositionOf(surface, own);
    await decomposition?.done;
    return ((decomposition && resultOf(decomposition)?.parts) ?? []).map(({ shape, ...part }) => {
      const points = transformPoints(shape.points, frame);
      // Single precision holds no more digits than these.
      return {
        ...part,
        shape: { type: "hull" as const, points: Array.from(points, (value) => Number(value.toPrecision(7))) },
      };
    });
  });
  return { type: "compound", parts: (await Promise.all(parts)).flat() };
}
