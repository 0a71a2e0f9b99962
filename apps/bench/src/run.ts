// Runs every chosen engine on every chosen scene.
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { ENGINES } from "./engines/registry.js";
import type { Host } from "./hosts/host.js";
import { openNode } from "./hosts/node.js";
import type { Options, Row } from "./options.js";
import { bundleCore, gzipBytes, installPeers } from "./prepare.js";
import { SINEW, finished, runThatCounts, type Cell, type Outcome, type Report, type Result } from "./results.js";

type Method = Omit<Cell, "engine" | "scene">;

function describe(outcome: Outcome): string {
  if (finished(outcome)) return `${outcome.status} ${outcome.frameMs.toFixed(3)} ms`;
  return ("error" in outcome && outcome.error) || outcome.status;
}

/** Engines take turns, so that a slow spell hurts them alike. */
async function runRow(host: Host, { scene, engines }: Row, method: Method, runs: number): Promise<Result[]> {
  const outcomes = engines.map((): Outcome[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [k, engine] of engines.entries()) {
      if (outcomes[k].some((outcome) => !finished(outcome))) continue;
      const outcome = await host.measure({ engine, scene, ...method });
      outcomes[k].push(outcome);
      console.error(`${scene} ${engine}: ${describe(outcome)}`);
    }
  }
  return engines.map((engine, k) => {
    const frameMsByRun = outcomes[k].filter(finished).map((outcome) => outcome.frameMs);
    return { scene, engine, ...runThatCounts(outcomes[k]), frameMsByRun };
  });
}

async function openHost({ browser, capSeconds, profile }: Options): Promise<Host> {
  if (!browser) return openNode(capSeconds, profile);
  // Playwright is slow to import, and most runs do not need it.
  const { openBrowser } = await import("./hosts/browser.js");
  return openBrowser(capSeconds);
}

export async function runBenchmark(options: Options): Promise<Report> {
  const { rows, runs, seed, threads, quick } = options;
  const engines = [...new Set(rows.flatMap((row) => row.engines))];
  if (engines.some((engine) => engine !== SINEW)) installPeers();
  if (engines.includes(SINEW)) await bundleCore(!options.profile);

  // Processor time would add up the workers' shares, and a page cannot read it at all.
  const clock = threads !== undefined || options.browser ? "wall" : "processor";
  const method: Method = { seed, threads: threads ?? 1, clock, quick };
  const host = await openHost(options);
  const report: Report = {
    runtime: host.runtime,
    cpu: cpus()[0]?.model ?? "unknown",
    runs,
    ...method,
    costs: [],
    results: [],
  };
  const save = (): void => {
    if (options.json) writeFileSync(options.json, JSON.stringify(report, null, 1));
  };
  try {
    for (const engine of engines) {
      const outcome = await host.measure({ engine, ...method });
      const loadMs = outcome.status === "loaded" ? outcome.loadMs : undefined;
      report.costs.push({ engine, gzipBytes: gzipBytes(ENGINES[engine].files), loadMs });
    }
    save();
    for (const row of rows) {
      report.results.push(...(await runRow(host, row, method, runs)));
      save();
    }
  } finally {
    await host.close();
  }
  return report;
}
