// A size-class allocator that keeps all of its own state in the memory that it manages.
import { memoryGrew, outOfMemory } from "../env";
import { ROOT_AREA_BYTES, STATE_ROOTS, TRANSIENT_ROOTS, addressOf, at, transientRoot, unsavedRoot } from "../language";
import { initCompactions } from "../math/compact";
import { Values } from "./arrays";
import { Atomic } from "./atomic";

/** Blocks start on a cache line, and are a whole number of them long. */
export const LINE: usize = 64;
const PAGE: usize = 65536;
const SIZE_CLASSES: usize = 112;
const LARGEST_BLOCK: usize = 1 << 30;

/** A stretch of memory that belongs to one heap for good. This header is not part of a checkpoint. */
@record
export class Chunk {
  next!: Chunk | null;
  end!: usize;

  get start(): usize {
    return addressOf(this) + LINE;
  }
}

@record
export class Heap {
  first!: Chunk;
  current!: Chunk;
  /** Where the unused part of the current chunk starts. */
  top!: usize;
  /** For each size class, the first of a chain of freed blocks. */
  freed!: Values<usize>;
  /** The sizes of the blocks in use. */
  usedBytes!: usize;

  init(): void {
    const first = claimChunk(PAGE);
    if (!first) return outOfMemory(false);
    this.first = this.current = first;
    this.freed = at<Values<usize>>(this.first.start);
    this.top = this.first.start + SIZE_CLASSES * sizeof<usize>();
    memory.fill(this.first.start, 0, SIZE_CLASSES * sizeof<usize>());
  }

  /** A zeroed block. */
  allocate(bytes: usize): usize {
    const block = this.allocateDirty(bytes);
    // `memory.fill` calls out of WebAssembly, which costs more than clearing a few lines does.
    if (bytes > 4 * LINE) memory.fill(block, 0, bytes);
    else
      for (let offset: usize = 0; offset < bytes; offset += sizeof<v128>()) v128.store(block + offset, i32x4.splat(0));
    return block;
  }

  allocateDirty(bytes: usize): usize {
    const block = this.tryAllocate(bytes);
    if (!block) outOfMemory(false);
    return block;
  }

  /** An uninitialised block, or 0 if there is no room. */
  tryAllocate(bytes: usize): usize {
    if (bytes > LARGEST_BLOCK) return 0;
    const size = blockSize(bytes);
    const sizeClass = classOf(size);
    heaps.lock.acquire();
    let block = this.freed.at(sizeClass);
    if (block) {
      this.freed.set(sizeClass, load<usize>(block));
    } else if (this.findRoom(size)) {
      block = this.top;
      this.top += size;
    }
    if (block) this.usedBytes += size;
    heaps.lock.release();
    return block;
  }

  /** `bytes` is what the block was allocated with. Freeing address 0 does nothing. */
  free(block: usize, bytes: usize): void {
    if (!block) return;
    const sizeClass = classOf(blockSize(bytes));
    heaps.lock.acquire();
    store<usize>(block, this.freed.at(sizeClass));
    this.freed.set(sizeClass, block);
    this.usedBytes -= blockSize(bytes);
    heaps.lock.release();
  }

  /** After a rollback there may be chunks ahead of the current one; they are used again in order. */
  private findRoom(size: usize): bool {
    while (size > this.current.end - this.top) {
      // Growing by a share of the whole keeps the number of chunks logarithmic.
      if (!this.current.next) this.current.next = claimChunk(size + LINE, heaps.memoryTop >> 3);
      const next = this.current.next;
      if (!next) return false;
      this.current = next;
      this.top = next.start;
    }
    return true;
  }
}

/** Stages that run on several threads may allocate. No result depends on which block they get. */
@record
export class SpinLock extends Atomic {
  acquire(): void {
    if (!heaps.isParallel) return;
    while (this.exchange(1)) {}
    noticeGrowth();
  }

  release(): void {
    if (heaps.isParallel) this.set(0);
  }
}

/** What the two heaps share. */
@record
export class Heaps {
  /** The end of the memory that they have claimed. */
  memoryTop!: usize;
  lock!: Embedded<SpinLock>;
  /** Whether a stage is running on several threads. */
  isParallel!: bool;
}

export const heaps: Heaps = transientRoot<Heaps>();

/** The simulation's state. Its chunks and the state roots are all that a checkpoint copies. */
export const stateHeap: Heap = unsavedRoot<Heap>();

/** Cooked shapes, scratch, and the threads' workspaces. */
export const transientHeap: Heap = transientRoot<Heap>();

/** Makes the memory hold nothing but zeroed roots, a constant table and two empty heaps. */
export function initMemory(): void {
  memory.fill(TRANSIENT_ROOTS, 0, ROOT_AREA_BYTES);
  memory.fill(STATE_ROOTS, 0, ROOT_AREA_BYTES);
  heaps.memoryTop = STATE_ROOTS + ROOT_AREA_BYTES;
  initCompactions();
  transientHeap.init();
  stateHeap.init();
}

/** After another thread has grown the memory, this one's idea of its size may lag until it asks. */
export function noticeGrowth(): void {
  if (i32(heaps.memoryTop / PAGE) > memory.size()) memory.grow(0);
}

/** Returns whether the memory is now at least this large. Pages cost nothing until they are touched. */
export function growMemoryTo(bytes: u64): bool {
  const pages = memory.size();
  const missing = i32(min<u64>((bytes + PAGE - 1) / PAGE, i32.MAX_VALUE)) - pages;
  if (missing <= 0) return true;
  // Each growth can cost the host a full collection, so even near the limit it takes as much as it can.
  for (let wanted = pages >> 2; memory.grow(max(missing, wanted)) < 0; wanted >>= 1) {
    if (wanted <= missing) return false;
  }
  memoryGrew();
  return true;
}

/** A new chunk: of the size wanted if there is room, and at least of the size needed. */
function claimChunk(needed: usize, wanted: usize = 0): Chunk | null {
  const start = heaps.memoryTop;
  if (!growMemoryTo(u64(start) + max(needed, wanted))) return wanted > needed ? claimChunk(needed, wanted >> 2) : null;
  const end = (start + max(needed, wanted) + PAGE - 1) & ~(PAGE - 1);
  heaps.memoryTop = end;
  const chunk = at<Chunk>(start);
  chunk.next = null;
  chunk.end = end;
  return chunk;
}

/** Rounds up to a size class: whole cache lines up to eight, then four sizes to each doubling. */
export function blockSize(bytes: usize): usize {
  const step = bytes <= 8 * LINE ? LINE : usize(1) << (29 - clz<usize>(bytes - 1));
  return (max<usize>(bytes, 1) + step - 1) & ~(step - 1);
}

function classOf(size: usize): i32 {
  if (size <= 8 * LINE) return i32(size / LINE);
  const shift = 29 - clz<usize>(size - 1);
  return i32(4 * (shift - 6) + (size >> shift));
}
