// Memory that lasts for one step, or one call. It is outside the state, and starts out holding rubbish.
import { TEMPORARY_BYTES, at, sizeOf, workspace } from "../language";
import { runtime } from "../runtime";
import { Records, Values } from "./arrays";
import { LINE, blockSize } from "./heap";

/** The header of one of the arena's blocks. */
@record
class ArenaBlock {
  previous!: ArenaBlock | null;
  bytes!: usize;
}

/** A bump allocator. When it overflows it starts a larger block, and at the next reset it keeps only that one. */
@record
export class Arena {
  block!: ArenaBlock | null;
  used!: usize;
  /** The sizes of its blocks. */
  heldBytes!: usize;

  take(bytes: usize): usize {
    const size = (bytes + LINE - 1) & ~(LINE - 1);
    let block = this.block;
    if (!block || this.used + size > block.bytes) {
      const capacity = blockSize(max<usize>(this.used + size + LINE + ((this.used + size) >> 1), 65536));
      const larger = at<ArenaBlock>(runtime.heap.allocateDirty(capacity));
      larger.previous = block;
      larger.bytes = capacity;
      this.heldBytes += capacity;
      this.block = block = larger;
      this.used = max<usize>(this.used, LINE);
    }
    this.used += size;
    return changetype<usize>(block) + this.used - size;
  }

  reset(): void {
    const block = this.block;
    if (!block) return;
    for (let old = block.previous; old; old = block.previous) {
      block.previous = old.previous;
      this.heldBytes -= old.bytes;
      runtime.heap.free(changetype<usize>(old), old.bytes);
    }
    this.used = LINE;
  }
}

/** Room for `count` values until the next step begins. Not for use inside a parallel stage. */
export function scratchValues<T>(count: i32): Values<T> {
  return at<Values<T>>(runtime.arena.take(usize(count) * sizeof<T>()));
}

export function scratchRecords<T>(count: i32): Records<T> {
  return at<Records<T>>(runtime.arena.take(usize(count) * sizeOf<T>()));
}

const STACK_BYTES: usize = 256 * 1024;

/** The size of the block that is private to each thread. */
export const WORKSPACE_BYTES: usize = TEMPORARY_BYTES + STACK_BYTES;

/** Room on this thread's own stack, until it is given back. Giving back a block gives back all borrowed since. */
export function borrow(bytes: usize): usize {
  const base = workspace + TEMPORARY_BYTES;
  const used = load<usize>(base);
  store<usize>(base, used + ((bytes + 15) & ~15));
  assert(LINE + used + bytes <= STACK_BYTES);
  return base + LINE + used;
}

export function giveBack(block: usize): void {
  const base = workspace + TEMPORARY_BYTES;
  store<usize>(base, block - base - LINE);
}
