// The root of everything that is not simulation state, and so is left out of a checkpoint.
import { Atomic } from "./memory/atomic";
import { Heap } from "./memory/heap";
import { Arena } from "./memory/scratch";
import { Solver } from "./solver/solver";

@record
export class Runtime {
  /** The end of the memory that the two heaps have claimed. */
  memoryTop!: usize;
  heapLock!: Embedded<Atomic>;
  /** Cooked shapes, scratch, and the threads' workspaces. */
  heap!: Embedded<Heap>;
  arena!: Embedded<Arena>;
  solver!: Embedded<Solver>;
}

export const RUNTIME_ADDRESS: usize = 1024;
export const runtime: Runtime = changetype<Runtime>(RUNTIME_ADDRESS);
