// An allocation that fails half way through a stage cannot be undone. So whatever adds to a world first makes sure
// that the memory is large enough for it and for the steps to come, and is refused, whole, if it cannot be.
import { outOfMemory } from "../env";
import { runtime } from "../runtime";
import { world } from "../world";
import { growMemoryTo } from "./heap";

/** For each byte of state: itself, the solver's copy of it, and the blocks that growing arrays leave behind. */
const STATE_FACTOR: u64 = 3;
/** What a pair takes besides, once it touches: a manifold and its solver rows. */
const TOUCH_BYTES: u64 = 1024;
const PAIR_STATE_BYTES: u64 = 256;
/** What a joint takes besides, if it is solved exactly. */
const JOINT_BYTES: u64 = 7168;
const BASE_BYTES: u64 = 2 << 20;

function bytesNeeded(): u64 {
  const lasting = u64(runtime.heap.usedBytes - runtime.arena.heldBytes);
  const solving = TOUCH_BYTES * world.broadPhase.pairs.count + JOINT_BYTES * world.joints.count;
  return BASE_BYTES + lasting + STATE_FACTOR * world.heap.usedBytes + solving;
}

export function reservePairs(count: u64): bool {
  return growMemoryTo(bytesNeeded() + count * (STATE_FACTOR * PAIR_STATE_BYTES + TOUCH_BYTES));
}

/** Additions stop a fifth short, which leaves room for what is already there to collide. */
function reserveAddition(bytes: u64): void {
  if (!growMemoryTo(((bytesNeeded() + bytes) * 5) / 4)) outOfMemory(true);
}

/** Call before adding to the state. Anything of a few kilobytes can count as 0. */
export function reserveState(bytes: usize): void {
  reserveAddition(STATE_FACTOR * bytes);
}

/** A dirty block outside the state, for the host. */
export function allocateForHost(bytes: usize): usize {
  // A world that is full can still be read, a little at a time.
  if (bytes > BASE_BYTES / 8) reserveAddition(bytes);
  const block = runtime.heap.tryAllocate(bytes);
  if (!block) outOfMemory(true);
  return block;
}
