// Puts functions that are alike next to each other. Inlining leaves many copies of the same code, but gzip only finds
// a copy that is within its window. The order changes nothing else.
import binaryen from "assemblyscript/binaryen";
import { separateOperands } from "./operands.js";

/** Functions are compared by the runs of this many bytes that they hold. */
const RUN_BYTES = 6;
/** The window holds 32 kB of text, and a character stands for about two bytes of code. */
const WINDOW_BYTES = 65536;

const CODE_SECTION = 10;

export function orderFunctions(module: binaryen.Module): void {
  const all = Array.from({ length: module.getNumFunctions() }, (_, i) => module.getFunctionByIndex(i));
  const defined = all.map((func) => binaryen.getFunctionInfo(func)).filter(({ body }) => body);
  const bodies = bodiesOf(Buffer.from(module.emitBinary())).map((body) => separateOperands(body).code);
  const ordered = orderByLikeness(bodies).map((i) => defined[i]);
  for (const { name, params, results, vars, body } of ordered) {
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, body);
  }
}

/** The code of each function that a binary defines. */
function bodiesOf(wasm: Buffer): Buffer[] {
  let offset = 8;
  const readNumber = (): number => {
    const byte = wasm[offset++];
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  };
  const readBlock = (): Buffer => {
    const length = readNumber();
    return wasm.subarray(offset, (offset += length));
  };
  while (offset < wasm.length && wasm[offset++] !== CODE_SECTION) readBlock();
  if (offset >= wasm.length) return [];
  readNumber();
  return Array.from({ length: readNumber() }, readBlock);
}

/** Greedily: next comes the one with the largest share of its runs in the window. Rare and recent runs count for more. */
function orderByLikeness(bodies: readonly Buffer[]): number[] {
  const ids = new Map<number, number>();
  const holders: number[] = [];
  const runsOf = bodies.map((body) => {
    const runs = new Set<number>();
    for (let i = 0; i + RUN_BYTES <= body.length; i++) {
      const bytes = body.readUIntLE(i, RUN_BYTES);
      if (!ids.has(bytes)) ids.set(bytes, holders.push(0) - 1);
      runs.add(ids.get(bytes)!);
    }
    for (const run of runs) holders[run]++;
    return [...runs];
  });
  const sharedRunsOf = runsOf.map((runs) => runs.filter((run) => holders[run] > 1));

  const lastSeen = new Float64Array(holders.length).fill(-Infinity);
  let end = 0;
  const likeness = (index: number): number => {
    let [found, total] = [0, Number.EPSILON];
    for (const run of sharedRunsOf[index]) {
      const distance = (end - lastSeen[run]) / WINDOW_BYTES;
      if (distance < 1) found += (1 - distance / 2) / holders[run];
      total += 1 / holders[run];
    }
    return found / total;
  };

  const left = [...bodies.keys()];
  return bodies.map(() => {
    const scores = left.map(likeness);
    const [next] = left.splice(scores.indexOf(Math.max(...scores)), 1);
    end += bodies[next].length;
    for (const run of sharedRunsOf[next]) lastSeen[run] = end;
    return next;
  });
}
