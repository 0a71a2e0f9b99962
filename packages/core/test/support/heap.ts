import { setImmediate as pause } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

/** What Node's heap holds once garbage is collected, array buffers included. */
export async function heapBytes() {
  // Buffers are freed some time after the collection that finds them.
  for (let i = 0; i < 3; i++) {
    await pause();
    collect();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
