// Convex decompositions of surfaces, made in a worker and kept for as long as the surface is.
import { SinewError } from "@sinew/core";
import type { DecomposeOptions, decompose } from "@sinew/core";
import { Triangle } from "three";
import { JobQueue } from "../workers/jobs.js";
import type { DecomposeInput } from "../workers/scripts/decompose.js";
import type { Surface } from "./surface.js";

type Hulls = ReturnType<typeof decompose>;

export interface Decomposition {
  /** Resolves once `outcome` is set. */
  readonly done: Promise<void>;
  outcome?: { shape: Hulls } | { error: SinewError };
}

let jobs: JobQueue<DecomposeInput, Hulls> | undefined;
const cache: WeakMap<Surface, Map<string, Decomposition | undefined>> = new WeakMap();

/** Calls `visit` with each triangle until it returns true. Returns whether it did. */
export function someTriangle({ positions, indices }: Surface, visit: (triangle: Triangle) => boolean): boolean {
  const triangle = new Triangle();
  const corners = indices?.length ?? positions.length / 3;
  for (let i = 0; i + 2 < corners; i += 3) {
    triangle.a.fromArray(positions, 3 * (indices?.[i] ?? i));
    triangle.b.fromArray(positions, 3 * (indices?.[i + 1] ?? i + 1));
    triangle.c.fromArray(positions, 3 * (indices?.[i + 2] ?? i + 2));
    if (visit(triangle)) return true;
  }
  return false;
}

/** Given a scale, the core keeps the hulls that it has cooked for the next one. */
function rescalable({ type, parts }: Hulls): Hulls {
  return { type, parts: parts.map((part) => ({ ...part, shape: { ...part.shape, scale: 1 } })) };
}

function start({ positions, indices }: Surface, options: DecomposeOptions): Decomposition {
  jobs ??= new JobQueue(() => import("../workers/generated/decompose.js"));
  const decomposition: Decomposition = {
    done: jobs.run({ mesh: { positions, indices }, options }).then(
      (shape) => void (decomposition.outcome = { shape: rescalable(shape) }),
      ({ message }: Error) => {
        const code = message.startsWith("decompose") ? "invalid-value" : "worker-failed";
        decomposition.outcome = { error: new SinewError(code, `its concave colliders failed: ${message}`) };
      },
    ),
  };
  return decomposition;
}

/** Starts it, unless it has been. Undefined for a surface with no area, which draws nothing. */
export function decompositionOf(surface: Surface, options: DecomposeOptions = {}): Decomposition | undefined {
  const byOptions = cache.get(surface) ?? new Map<string, Decomposition | undefined>();
  cache.set(surface, byOptions);
  const key = JSON.stringify(Object.entries(options).sort(([a], [b]) => (a < b ? -1 : 1)));
  if (!byOptions.has(key)) {
    const hasArea = someTriangle(surface, (triangle) => triangle.getArea() !== 0);
    byOptions.set(key, hasArea ? start(surface, { ...options }) : undefined);
  }
  return byOptions.get(key);
}

/** Undefined while it is under way. Throws if it has failed. */
export function resultOf({ outcome }: Decomposition): Hulls | undefined {
  if (outcome && "error" in outcome) throw outcome.error;
  return outcome?.shape;
}
