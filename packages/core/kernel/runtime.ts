// The root of everything that is not simulation state, and so is left out of a checkpoint.
import { PairSearch } from "./broadphase/pair-search";
import { ClothStep } from "./cloth/cloth-step";
import { StepContacts } from "./contacts/update";
import { Crew } from "./jobs/crew";
import { Timers } from "./jobs/timers";
import { Values } from "./memory/arrays";
import { Atomic } from "./memory/atomic";
import { Heap } from "./memory/heap";
import { Arena } from "./memory/scratch";
import { Query } from "./queries/scene";
import { Solver } from "./solver/solver";

@shared
@record
export class Runtime {
  /** First, so that its signals fall on cache lines. */
  crew!: Embedded<Crew>;
  /** The end of the memory that the two heaps have claimed. */
  memoryTop!: usize;
  heapLock!: Embedded<Atomic>;
  /** Cooked shapes, scratch, and the threads' workspaces. */
  heap!: Embedded<Heap>;
  arena!: Embedded<Arena>;
  solver!: Embedded<Solver>;
  contacts!: Embedded<StepContacts>;
  @shared timers!: Embedded<Timers>;
  @shared pairSearch!: Embedded<PairSearch>;
  /** The first cloth of each bundle that is awake. */
  clothBundles!: Values<ClothStep>;
  @shared query!: Embedded<Query>;
  /** One bit for each kind of event that the host listens to. */
  @shared wantedEvents!: u32;
  /** The block through which the host passes arrays in and out. */
  exchange!: usize;
  exchangeBytes!: usize;
  /** Whether the host has read the awake bodies' poses since they last moved, and with which blend. */
  posesAreRead!: bool;
  posesReadAt!: f32;
  /** Whether the host reads contact points in bulk, so that every manifold must be given its impulses. */
  keepsImpulses!: bool;
}

export const RUNTIME_ADDRESS: usize = 1024;
export const runtime: Runtime = changetype<Runtime>(RUNTIME_ADDRESS);
