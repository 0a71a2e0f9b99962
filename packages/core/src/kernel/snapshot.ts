// A copy of the part of a kernel's memory that is simulation state.
import { type Kernel, outOfMemory } from "./kernel.js";

/** The heap's chunks grow geometrically, so 2 GB takes far fewer than this. */
const MAX_SPANS = 256;

/** Each stretch of the state, with its address. */
export type MemorySnapshot = readonly { readonly start: number; readonly bytes: Uint8Array }[];

/** An array that is made as a copy is not cleared first, which would cost almost as much again. */
function copyOf(bytes: Uint8Array): Uint8Array {
  try {
    return new Uint8Array(bytes);
  } catch {
    throw outOfMemory("for a checkpoint, which was refused");
  }
}

export function saveMemory({ exports, heap }: Kernel): MemorySnapshot {
  const spans = exports.exchange(MAX_SPANS * 8);
  return Array.from({ length: exports.listStateSpans(spans) }, (_, i) => {
    const start = heap.u32[spans / 4 + 2 * i];
    return { start, bytes: copyOf(heap.u8.subarray(start, heap.u32[spans / 4 + 2 * i + 1])) };
  });
}

export function restoreMemory({ exports, heap }: Kernel, snapshot: MemorySnapshot): void {
  for (const { start, bytes } of snapshot) heap.u8.set(bytes, start);
  exports.stateRestored();
}
