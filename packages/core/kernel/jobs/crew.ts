// The threads that share a step. One of them leads: it runs the serial parts, and cuts each stage into blocks.
// Every thread gets the same share of each stage, which keeps its cache warm, and then takes what others have left.
// The leader waits only for blocks that have been claimed, so a thread that is late or asleep holds nothing up.
import { stalled } from "../env";
import { addressOf, at, sizeOf } from "../language";
import { Records } from "../memory/arrays";
import { Atomic } from "../memory/atomic";
import { noticeGrowth } from "../memory/heap";
import { runtime } from "../runtime";
import { Stage, runRange } from "./stages";

/** More blocks even out the load, and cost more claims. */
const BLOCKS_PER_THREAD: i32 = 8;

/** How many times a thread polls, a millisecond or so, before it sleeps or tells the host that it is still waiting. */
const PATIENCE: i32 = 1 << 20;

/** A counter with a cache line to itself. */
@record
export class Signal extends Atomic {
  padding0!: v128;
  padding1!: v128;
  padding2!: v128;
}

/** Who runs the part of a step that needs no user code. */
export enum Lead {
  Nobody,
  Offered,
  Taken,
}

@record
export class Crew {
  /** The blocks of the stage in progress that are not done. */
  unfinished!: Embedded<Signal>;
  /** Sleepers wait for this to change. */
  bell!: Embedded<Signal>;
  anyAsleep!: Embedded<Atomic>;
  lead!: Embedded<Atomic>;
  isDismissed!: Embedded<Atomic>;
  /** For each thread, its next block in the low half and the end of its blocks in the high half. */
  shares!: Records<Signal>;
  size!: i32;
  leader!: i32;
  /** Whether a stage is running on several threads. */
  isSharing!: bool;
  /** That stage, its range, and how many blocks that is cut into. A thread reads these only while it holds a block. */
  stage!: Stage;
  begin!: i32;
  length!: i32;
  blocks!: i32;

  /** Runs a stage on all threads, in even blocks of at least `grain`, and returns when it is done. */
  share(stage: Stage, begin: i32, end: i32, grain: i32): void {
    const blocks = min((end - begin) / grain, this.size * BLOCKS_PER_THREAD);
    this.stage = stage;
    this.begin = begin;
    this.length = end - begin;
    this.blocks = blocks;
    this.isSharing = true;
    this.unfinished.set(blocks);
    for (let i = 0; i < this.size; i++) {
      this.shares.at(i).set(((blocks * i) / this.size) | (((blocks * (i + 1)) / this.size) << 16));
    }
    this.rouse();
    this.work(this.leader);
    for (let polls = 1; this.unfinished.get(); polls++) checkPatience(polls);
    this.isSharing = false;
    noticeGrowth();
  }

  hasWorkFor(thread: i32): bool {
    return hasBlock(this.shares.at(thread).get());
  }

  work(thread: i32): void {
    let done = 0;
    for (let i = 0; i < this.size; i++) {
      const owner = (thread + i) % this.size;
      while (this.hasWorkFor(owner)) {
        const claim = this.shares.at(owner).add(1);
        if (!hasBlock(claim)) break;
        const block = claim & 0xffff;
        noticeGrowth();
        runRange(this.stage, this.startOf(block), this.startOf(block + 1));
        done++;
      }
    }
    if (done) this.unfinished.add(-done);
  }

  private startOf(block: i32): i32 {
    return this.begin + i32((i64(this.length) * block) / this.blocks);
  }

  /** Returns whether this thread now leads. */
  takeLead(thread: i32): bool {
    if (this.lead.get() != Lead.Offered || !this.lead.replace(Lead.Offered, Lead.Taken)) return false;
    this.leader = thread;
    noticeGrowth();
    return true;
  }

  /** Returns when there is something for a worker to do. It polls for a while first, since stages come in bursts. */
  awaitWork(thread: i32): void {
    for (let polls = 1; !this.calls(thread); polls++) {
      if (polls % PATIENCE) continue;
      const rings = this.bell.get();
      this.anyAsleep.set(1);
      if (!this.calls(thread)) atomic.wait<i32>(addressOf(this.bell), rings, -1);
    }
  }

  private calls(thread: i32): bool {
    return this.hasWorkFor(thread) || this.lead.get() == Lead.Offered || this.isDismissed.get() != 0;
  }

  rouse(): void {
    if (!this.anyAsleep.get()) return;
    this.anyAsleep.set(0);
    this.bell.add(1);
    atomic.notify(addressOf(this.bell), -1);
  }
}

function hasBlock(share: i32): bool {
  return (share & 0xffff) < share >>> 16;
}

/** For a loop that waits on another thread. The host throws if that thread has failed. */
export function checkPatience(polls: i32): void {
  if (polls % PATIENCE == 0) stalled(runtime.crew.isDismissed.get() != 0);
}

export function formCrew(size: i32): void {
  runtime.crew.shares = at<Records<Signal>>(runtime.heap.allocate(usize(size) * sizeOf<Signal>()));
  runtime.crew.size = size;
}

/** Ends the workers: when the world is disposed, or when one thread has failed and the step cannot finish. */
export function dismissCrew(): void {
  runtime.crew.isDismissed.set(1);
  runtime.crew.rouse();
}
