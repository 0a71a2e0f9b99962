// What a painting means to the core.
import type { ClothSettings } from "@sinew/core";
import type { ClothAuthoring } from "./authoring.js";
import { backstopSpheres, motionSpheres } from "./spheres.js";

/** Halfway from a triangle's centre to each corner. */
const WEIGHTS: readonly number[] = [4, 1, 1, 1, 4, 1, 1, 1, 4].map((sixths) => sixths / 6);

type Authored = Pick<ClothSettings, "pins" | "motionConstraints" | "separationConstraints" | "virtualParticles">;

/** A layer with nothing on it gives no setting, and so costs nothing. `side` is as for `backstopSpheres`. */
export function authoredSettings(
  { pins, maxDistance, backstop, backstopRadius, virtualParticles }: ClothAuthoring,
  rest: Float32Array,
  indices: ArrayLike<number>,
  normals: ArrayLike<number>,
  side: number,
): Authored {
  const settings: Authored = {};
  if (pins.length > 0) settings.pins = pins;
  if (maxDistance.some((distance) => distance !== null)) {
    const spheres = motionSpheres(rest, undefined);
    maxDistance.forEach((distance, i) => (spheres[4 * i + 3] = distance ?? Infinity));
    settings.motionConstraints = spheres;
  }
  if (backstop.some((distance) => distance !== null)) {
    const spheres = backstopSpheres(rest, normals, side, { radius: backstopRadius });
    backstop.forEach((distance, i) => {
      if (distance === null) spheres[4 * i + 3] = 0;
      else for (let axis = 0; axis < 3; axis++) spheres[4 * i + axis] -= side * normals[3 * i + axis] * distance;
    });
    settings.separationConstraints = spheres;
  }
  if (virtualParticles.length > 0) {
    const samples = (first: number): number[] =>
      [0, 1, 2].flatMap((row) => [indices[first], indices[first + 1], indices[first + 2], row]);
    settings.virtualParticles = { indices: virtualParticles.flatMap((i) => samples(3 * i)), weights: WEIGHTS };
  }
  return settings;
}
