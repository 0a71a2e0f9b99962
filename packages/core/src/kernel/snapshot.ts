// A copy of the part of a kernel's memory that is simulation state.
import { type Kernel, outOfMemory } from "./kernel.js";

/** The heap's chunks grow geometrically, so 2 GB takes far fewer than this. */
const MAX_SPANS = 256;

export interface MemorySnapshot {
  /** A start and an end address for each stretch. */
  readonly spans: Uint32Array;
  readonly bytes: Uint8Array;
}

function allocate(length: number): Uint8Array {
  try {
    return new Uint8Array(length);
  } catch {
    throw outOfMemory("for a checkpoint, which was refused");
  }
}

export function saveMemory({ exports, heap }: Kernel): MemorySnapshot {
  const address = exports.exchange(MAX_SPANS * 8);
  const count = exports.listStateSpans(address);
  const spans = heap.u32.slice(address / 4, address / 4 + 2 * count);
  const bytes = allocate(spans.reduce((sum, edge, i) => (i % 2 ? sum + edge : sum - edge), 0));
  for (let i = 0, at = 0; i < spans.length; at += spans[i + 1] - spans[i], i += 2) {
    bytes.set(heap.u8.subarray(spans[i], spans[i + 1]), at);
  }
  return { spans, bytes };
}

export function restoreMemory({ exports, heap }: Kernel, { spans, bytes }: MemorySnapshot): void {
  for (let i = 0, at = 0; i < spans.length; i += 2) {
    heap.u8.set(bytes.subarray(at, (at += spans[i + 1] - spans[i])), spans[i]);
  }
  exports.stateRestored();
}
