// Setting up a world's memory, and passing data to and from the host.
import { Body } from "./bodies/body";
import { initBody } from "./bodies/body-edits";
import { sizeOf } from "./language";
import { Values } from "./memory/arrays";
import { allocateForHost } from "./memory/budget";
import { WORKSPACE_BYTES } from "./memory/scratch";
import { blockSize } from "./memory/heap";
import { create } from "./memory/state";
import { RUNTIME_ADDRESS, Runtime, runtime } from "./runtime";
import { WORLD_ADDRESS, World, world } from "./world";

const HEAPS_ADDRESS: usize = 16384;

/** Makes the memory an empty world, whatever it held before. */
export function initWorld(): World {
  assert(RUNTIME_ADDRESS + sizeOf<Runtime>() <= WORLD_ADDRESS && WORLD_ADDRESS + sizeOf<World>() <= HEAPS_ADDRESS);
  memory.fill(RUNTIME_ADDRESS, 0, HEAPS_ADDRESS - RUNTIME_ADDRESS);
  runtime.memoryTop = HEAPS_ADDRESS;
  runtime.heap.init();
  world.heap.init();
  world.dt = f32(1) / 60;
  world.ground = initBody(create<Body>());
  world.ground.id = -1;
  world.ground.enabled = true;
  return world;
}

export function worldRecord(): World {
  return world;
}

export function runtimeRecord(): Runtime {
  return runtime;
}

/** Each instance needs one, to pass to `setWorkspace` before anything else. */
export function createWorkspace(): usize {
  return runtime.heap.allocate(WORKSPACE_BYTES);
}

/** A block of at least this size for passing arrays in and out. It is valid until the next call. */
export function exchange(bytes: usize): usize {
  if (bytes > runtime.exchangeBytes) {
    const block = allocateForHost(bytes);
    runtime.heap.free(runtime.exchange, runtime.exchangeBytes);
    runtime.exchange = block;
    runtime.exchangeBytes = blockSize(bytes);
  }
  return runtime.exchange;
}

/** Lists where the state lies, as a start and an end for each stretch. Returns how many. */
export function listStateSpans(out: Values<usize>): i32 {
  const heap = world.heap;
  let count = addSpan(out, 0, WORLD_ADDRESS, WORLD_ADDRESS + sizeOf<World>());
  for (let chunk = heap.first; chunk != heap.current; chunk = chunk.next!) {
    count = addSpan(out, count, chunk.start, chunk.end);
  }
  return addSpan(out, count, heap.current.start, heap.top);
}

function addSpan(out: Values<usize>, count: i32, start: usize, end: usize): i32 {
  out.set(2 * count, start);
  out.set(2 * count + 1, end);
  return count + 1;
}

/** After the host has put an earlier state back: every pose may have changed. */
export function stateRestored(): void {
  for (let id = 0; id < world.bodies.idLimit; id++) world.unreadBodies.add(id);
}

export function awakeBodyCount(): i32 {
  return world.awakeBodies.length;
}

export function memoryInUse(): usize {
  return runtime.memoryTop;
}
