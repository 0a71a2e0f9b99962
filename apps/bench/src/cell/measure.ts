// Measures one cell. The same code runs in Node and in a page.
import type { Files } from "../engines/adapter.js";
import { ENGINES } from "../engines/registry.js";
import type { Cell, Outcome } from "../results.js";
import { buildScene } from "../scenes/catalogue.js";
import { play, type Clock, type WarmUp } from "./play.js";

const FULL_WARM_UP: WarmUp = { steps: 120, leastMs: 1000, mostMs: 4000 };
const QUICK_WARM_UP: WarmUp = { steps: 30, leastMs: 100, mostMs: 300 };

export const wallClock: Clock = () => performance.now();

/** The files under the benchmark's folder, given how to read a URL. This code runs from a bundle one folder down. */
export function makeFiles(read: (url: URL) => ReturnType<Files["read"]>): Files {
  const bundle = import.meta.url;
  const locate = (path: string): URL => new URL(`../${path}`, bundle);
  return { import: (path) => import(/* @vite-ignore */ locate(path).href), read: (path) => read(locate(path)) };
}

export async function measure(cell: Cell, files: Files, now: Clock): Promise<Outcome> {
  try {
    const start = now();
    const engine = await ENGINES[cell.engine].load(files, cell.threads);
    if (!cell.scene) return { status: "loaded", loadMs: now() - start };
    const { scene, figures } = buildScene(cell.scene, cell.seed);
    return await play(engine, scene, figures, now, cell.quick ? QUICK_WARM_UP : FULL_WARM_UP);
  } catch (error) {
    return { status: "error", error: (error instanceof Error && error.stack) || String(error) };
  }
}
