// Changing and showing the four layers of a painting. A painting is never changed in place, so undo can keep it.
import type { ClothAuthoring } from "@sinew/solid";
import { BufferAttribute, Color } from "three";
import type { Work } from "./garment.js";

export const LAYERS = ["Pins", "Distance", "Backstop", "Virtual"] as const;
export type Layer = (typeof LAYERS)[number];

/** The largest distance that the brush lays on, in metres. */
export const FARTHEST: number = 0.3;

export interface Paint {
  readonly layer: Layer;
  /** In metres. Pins and virtual particles need only a number. Null erases. */
  readonly value: number | null;
}

/** Lays `paint` on the particles that `covers` picks. A triangle is covered if any of its corners is. */
export function applyPaint(
  { garment, painting }: Work,
  { layer, value }: Paint,
  covers: (particle: number) => boolean,
): ClothAuthoring {
  const distances = (before: readonly (number | null)[]): (number | null)[] =>
    before.map((distance, particle) => (covers(particle) ? value : distance));
  const members = (before: readonly number[], length: number, isCovered: (index: number) => boolean): number[] => {
    const present = new Set(before);
    return Array.from({ length }, (_, i) => i).filter((i) => (isCovered(i) ? value !== null : present.has(i)));
  };
  const coversTriangle = (i: number): boolean => garment.indices.subarray(3 * i, 3 * i + 3).some(covers);

  const { pins, maxDistance, backstop, virtualParticles, mesh } = painting;
  switch (layer) {
    case "Pins":
      return { ...painting, pins: members(pins, mesh.particles, covers) };
    case "Distance":
      return { ...painting, maxDistance: distances(maxDistance) };
    case "Backstop":
      return { ...painting, backstop: distances(backstop) };
    case "Virtual":
      return { ...painting, virtualParticles: members(virtualParticles, mesh.triangles, coversTriangle) };
  }
}

const BARE: Color = new Color("#e8e2d6");
const INKS: Readonly<Record<Layer, Color>> = {
  Pins: new Color("#e03a1e"),
  Distance: new Color("#1d3fc4"),
  Backstop: new Color("#0a7d6c"),
  Virtual: new Color("#9436c9"),
};

/** A colour for each vertex, which shows `layer`, and the pins over it. The shorter a distance, the deeper its ink. */
export function showLayer({ garment, painting }: Work, layer: Layer): BufferAttribute {
  const { indices, particleOfVertex } = garment;
  const colors = garment.rest.map(() => BARE.clone());
  if (layer === "Distance" || layer === "Backstop") {
    (layer === "Distance" ? painting.maxDistance : painting.backstop).forEach((distance, particle) => {
      if (distance !== null)
        colors[particle].lerp(INKS[layer], 1 - 0.7 * Math.min(1, Math.max(0, distance) / FARTHEST));
    });
  }
  if (layer === "Virtual") {
    for (const i of painting.virtualParticles)
      for (const particle of indices.subarray(3 * i, 3 * i + 3)) colors[particle].lerp(INKS.Virtual, 0.4);
  }
  for (const particle of painting.pins) colors[particle] = INKS.Pins;

  const floats = new Float32Array(3 * particleOfVertex.length);
  particleOfVertex.forEach((particle, vertex) => colors[particle].toArray(floats, 3 * vertex));
  return new BufferAttribute(floats, 3);
}
