/// <reference types="@vitest/browser-playwright" />
import { cdp } from "vitest/browser";

/** What Chromium's heap holds once garbage is collected, array buffers included. */
export async function heapBytes() {
  for (let i = 0; i < 3; i++) await cdp().send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await cdp().send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}
