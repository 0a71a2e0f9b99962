// Measures each cell in a Node process of its own.
import { fork } from "node:child_process";
import { bundle, inBench } from "../prepare.js";
import type { Cell, Outcome } from "../results.js";
import { v8Flags, type Host } from "./host.js";

const SCRIPT = "dist/cell.js";

function measure(cell: Cell, capSeconds: number, profile: boolean): Promise<Outcome> {
  const execArgv = v8Flags(cell);
  const argument = JSON.stringify(cell);
  if (profile && cell.scene) {
    const name = `${cell.scene}-${cell.engine}.cpuprofile`;
    console.error(`Profiling to ${inBench(`dist/${name}`)}. To run this cell by hand, under perf for instance:`);
    console.error(`  node ${execArgv.join(" ")} ${inBench(SCRIPT)} '${argument}'`);
    execArgv.push("--cpu-prof", `--cpu-prof-dir=${inBench("dist")}`, `--cpu-prof-name=${name}`);
  }
  return new Promise((resolve, reject) => {
    const child = fork(inBench(SCRIPT), [argument], {
      execArgv,
      timeout: 1000 * capSeconds,
      killSignal: "SIGKILL",
      serialization: "advanced",
      stdio: ["ignore", 2, 2, "ipc"],
    });
    let outcome: Outcome | undefined;
    child.on("message", (message: Outcome) => (outcome = message));
    child.on("error", reject);
    child.on("close", (code, signal) => {
      resolve(outcome ?? (child.killed ? { status: "timeout" } : { status: "error", error: `exit ${signal ?? code}` }));
    });
  });
}

export async function openNode(capSeconds: number, profile: boolean): Promise<Host> {
  await bundle(inBench("src/cell/node.ts"), SCRIPT);
  return {
    runtime: `Node ${process.versions.node}`,
    measure: (cell) => measure(cell, capSeconds, profile),
    close: async () => {},
  };
}
