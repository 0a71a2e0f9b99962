import type { Cell, Outcome } from "../results.js";

/** Somewhere to measure cells, each in a fresh process. */
export interface Host {
  runtime: string;
  measure(cell: Cell): Promise<Outcome>;
  close(): Promise<void>;
}

/**
 * V8's flags. Timed runs use only the optimising WebAssembly compiler and no background threads. Otherwise a large
 * engine is still being recompiled while it is timed, and the judging code's garbage is billed to it.
 */
export const TIMED_FLAGS: readonly string[] = ["--no-liftoff", "--single-threaded"];

export const v8Flags = (cell: Cell): readonly string[] => (cell.scene ? TIMED_FLAGS : []);
