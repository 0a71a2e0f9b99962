// Measures each cell in a Node process of its own.
import { fork } from "node:child_process";
import { bundle, inBench } from "../prepare.js";
import type { Cell, Outcome, Unfinished } from "../results.js";
import { v8Flags, type Host } from "./host.js";

const SCRIPT = "dist/cell.js";

interface Job {
  script: string;
  cell: object;
  flags: readonly string[];
  capSeconds: number;
  /** The name of a CPU profile to write. */
  profile?: string;
}

/** Runs a bundled script on a cell, and returns what it sends back. */
export function inProcess<Answer>({ script, cell, flags, capSeconds, profile }: Job): Promise<Answer | Unfinished> {
  const execArgv = [...flags];
  const argument = JSON.stringify(cell);
  if (profile !== undefined) {
    const name = `${profile}.cpuprofile`;
    console.error(`Profiling to ${inBench(`dist/${name}`)}. To run this cell by hand, under perf for instance:`);
    console.error(`  node ${execArgv.join(" ")} ${inBench(script)} '${argument}'`);
    execArgv.push("--cpu-prof", `--cpu-prof-dir=${inBench("dist")}`, `--cpu-prof-name=${name}`);
  }
  return new Promise((resolve, reject) => {
    const child = fork(inBench(script), [argument], {
      execArgv,
      timeout: 1000 * capSeconds,
      killSignal: "SIGKILL",
      serialization: "advanced",
      stdio: ["ignore", 2, 2, "ipc"],
    });
    let answer: Answer | undefined;
    child.on("message", (message) => (answer = message as Answer));
    child.on("error", reject);
    child.on("close", (code, signal) => {
      resolve(answer ?? (child.killed ? { status: "timeout" } : { status: "error", error: `exit ${signal ?? code}` }));
    });
  });
}

export async function openNode(capSeconds: number, profiled: boolean): Promise<Host> {
  await bundle(inBench("src/cell/node.ts"), SCRIPT);
  const measure = (cell: Cell): Promise<Outcome> => {
    const profile = profiled && cell.scene ? `${cell.scene}-${cell.engine}` : undefined;
    return inProcess<Outcome>({ script: SCRIPT, cell, flags: v8Flags(cell), capSeconds, profile });
  };
  return { runtime: `Node ${process.versions.node}`, measure, close: async () => {} };
}
