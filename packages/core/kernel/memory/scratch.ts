// Memory that lasts for one step, or one call. It is outside the state, and starts out holding rubbish.
import { TEMPORARY_BYTES, addressOf, at, sizeOf, workspace } from "../language";
import { runtime } from "../runtime";
import { Records, Values } from "./arrays";
import { LINE, blockSize } from "./heap";

/** The header of one of the arena's blocks. */
@record
class ArenaBlock {
  next!: ArenaBlock | null;
  bytes!: usize;
  used!: usize;
}

/** A bump allocator over a chain of blocks, which it keeps. Each request goes to the first block with room. */
@record
export class Arena {
  first!: ArenaBlock | null;
  /** The sizes of its blocks. */
  heldBytes!: usize;

  take(bytes: usize): usize {
    const size = (bytes + LINE - 1) & ~(LINE - 1);
    let block = this.first;
    while (block && size > block.bytes - block.used) block = block.next;
    if (!block) block = this.addBlock(size);
    block.used += size;
    return addressOf(block) + block.used - size;
  }

  reset(): void {
    for (let block = this.first; block; block = block.next) block.used = LINE;
  }

  /** With room to spare, since what outgrew the others is likely to grow on. */
  private addBlock(size: usize): ArenaBlock {
    const bytes = blockSize(max<usize>(LINE + size + (size >> 2), max<usize>(this.heldBytes >> 2, 65536)));
    const block = at<ArenaBlock>(runtime.heap.allocateDirty(bytes));
    block.next = null;
    block.bytes = bytes;
    block.used = LINE;
    this.heldBytes += bytes;
    let last = this.first;
    while (last && last.next) last = last.next;
    if (last) last.next = block;
    else this.first = block;
    return block;
  }
}

/** Room for `count` values until the next step begins. Not for use inside a parallel stage. */
export function scratchValues<T>(count: i32): Values<T> {
  return at<Values<T>>(runtime.arena.take(usize(count) * sizeof<T>()));
}

export function scratchZeros<T>(count: i32): Values<T> {
  const values = scratchValues<T>(count);
  memory.fill(addressOf(values), 0, usize(count) * sizeof<T>());
  return values;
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

/** Stores a value where nothing reads it, so that no compiler drops the work that made it. */
export function discard(value: i32): void {
  store<i32>(workspace + TEMPORARY_BYTES + sizeof<usize>(), value);
}
