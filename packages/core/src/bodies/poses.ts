// Poses in bulk: one call into the kernel, however many bodies.
import { floatOutput, fraction, indexOutput } from "../settings/checks.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import { stageIds } from "../world/stage-ids.js";
import { bodyHandle } from "./body.js";
import type { RigidBody } from "./types.js";

const POSE_FLOATS = 7;

const stageBodies: Check<number, Engine> = stageIds("bodies", POSE_FLOATS, bodyHandle, ({ bodies }) => bodies.version);

function copyPoses({ exports, heap }: Engine, ids: number, count: number, alpha: number, out: Float32Array): void {
  const start = ids / 4 + count;
  exports.writePoses(ids, count, alpha, 4 * start);
  out.set(heap.f32.subarray(start, start + POSE_FLOATS * count));
}

export function readPoses(engine: Engine, bodies: readonly RigidBody[], out: Float32Array, alpha: number): void {
  engine.assertReadable();
  const ids = checked("World.readPoses", "bodies", stageBodies, bodies, engine);
  checked("World.readPoses", "out", floatOutput, out, POSE_FLOATS * bodies.length);
  copyPoses(engine, ids, bodies.length, checked("World.readPoses", "alpha", fraction, alpha), out);
}

/** The kernel's pose version, and the blend, at a reader's last read. */
interface LastRead {
  version: number;
  alpha: number;
}

/** For each world, by reader. */
const lastReads: WeakMap<Engine, WeakMap<object, LastRead>> = new WeakMap();

const lastReadOf: Check<LastRead, Engine> = (reader, engine) => {
  if (typeof reader !== "object" || reader === null) return refuse("an object", reader);
  const reads = lastReads.get(engine) ?? new WeakMap<object, LastRead>();
  const last = reads.get(reader) ?? { version: 0, alpha: 1 };
  lastReads.set(engine, reads.set(reader, last));
  return last;
};

export function readMovedPoses(
  engine: Engine,
  indices: Uint32Array,
  out: Float32Array,
  alpha: number,
  reader: object,
): number {
  engine.assertReadable();
  const { exports, heap } = engine;
  checked("World.readMovedPoses", "alpha", fraction, alpha);
  const last = checked("World.readMovedPoses", "reader", lastReadOf, reader, engine);
  const ids = exports.exchange(4 * (1 + POSE_FLOATS) * engine.bodies.count);
  const count = exports.listMovedBodies(last.version, alpha !== last.alpha, ids);
  checked("World.readMovedPoses", "indices", indexOutput, indices, count);
  checked("World.readMovedPoses", "out", floatOutput, out, POSE_FLOATS * count);
  indices.set(heap.u32.subarray(ids / 4, ids / 4 + count));
  copyPoses(engine, ids, count, alpha, out);
  last.version = exports.poseVersion();
  last.alpha = alpha;
  return count;
}
