// The measuring process. It takes a cell as JSON, and sends the outcome to its parent or else prints it.
import { readFileSync } from "node:fs";
import type { Cell } from "../results.js";
import { makeFiles, measure, wallClock } from "./measure.js";

/** Processor time of the whole process: blind to other programs, but not to extra threads. */
function processorClock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const cell: Cell = JSON.parse(process.argv[2]);
const files = makeFiles(async (url) => readFileSync(url));
const outcome = await measure(cell, files, cell.clock === "wall" ? wallClock : processorClock);

// An engine's idle workers would keep the process alive.
const exit = (): never => process.exit();
if (process.send) process.send(outcome, exit);
else process.stdout.write(`${JSON.stringify(outcome, null, 1)}\n`, exit);
