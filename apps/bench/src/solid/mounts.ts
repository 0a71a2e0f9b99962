// Times the mounting of bodies, the same way for each library.
import type { Clock } from "../cell/play.js";
import { mean, range, type Vector } from "../math.js";
import { FEW, MANY, type MountCost } from "./cases.js";

/** An empty scene that is ready for bodies. */
export interface Stage {
  /** Mounts a `<RigidBody>` at each place, around a box mesh that gives it its collider. */
  fill(places: readonly Vector[]): void | Promise<void>;
  /** How many colliders the engine holds. */
  colliders(): number;
  close(): void | Promise<void>;
}

/** Enough mounts of each size that all pay their share of garbage collection. */
const BODIES_IN_A_ROUND = 20_000;

/** Unit boxes on the floor, none touching another. */
export const grid = (count: number): Vector[] => range(count).map((i) => [2 * (i % 100), 0.5, 2 * Math.floor(i / 100)]);

export async function measureMounts(open: () => Stage | Promise<Stage>, now: Clock, many: boolean): Promise<MountCost> {
  const once = async (count: number): Promise<number> => {
    const [stage, places] = [await open(), grid(count)];
    const start = now();
    await stage.fill(places);
    const ms = now() - start;
    if (stage.colliders() !== count)
      throw new Error(`${count} bodies were mounted with ${stage.colliders()} colliders`);
    await stage.close();
    // A task of its own for each mount, as in a page, so that nothing is kept alive from the last.
    await new Promise(setImmediate);
    return ms;
  };
  const round = async (count: number): Promise<number> => {
    const times: number[] = [];
    while (times.length < BODIES_IN_A_ROUND / count) times.push(await once(count));
    return mean(times);
  };

  const firstMs = await once(FEW);
  await round(FEW);
  const fewMs = await round(FEW);
  return { firstMs, fewMs, manyMs: many ? await round(MANY) : undefined };
}
