// Writes a report into the manual's performance page.
import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { inBench } from "../prepare.js";
import type { Report } from "../results.js";
import { chart } from "./chart.js";
import { summary } from "./tables.js";

/** Replaces what stands between a section's two markers. */
export function fillSection(page: string, section: string, text: string): string {
  const [begin, end] = [`<!-- begin generated: ${section} -->`, `<!-- end generated: ${section} -->`];
  const [from, to] = [page.indexOf(begin), page.indexOf(end)];
  if (from < 0 || to < from) throw new Error(`--write-docs: the page has no ${begin} followed by ${end}`);
  return `${page.slice(0, from)}${begin}\n\n${text}\n\n${page.slice(to)}`;
}

/** Rewrites one section of the page. */
export async function writeSection(section: string, text: string): Promise<void> {
  const path = inBench("../../docs/performance.md");
  const page = fillSection(readFileSync(path, "utf8"), section, text);
  writeFileSync(path, await format(page, { ...(await resolveConfig(path)), filepath: path }));
  console.error(`Wrote ${path}`);
}

/** Each way of running has a section of its own. Threaded runs get no chart, since the peers have one thread. */
export async function writeDocs(report: Report): Promise<void> {
  const runtime = report.runtime.split(" ")[0].toLowerCase();
  const threaded = report.threads > 1;
  const image = `performance-${runtime}.svg`;
  const text = threaded ? summary(report) : `![Frame times in each scene](${image})\n\n${summary(report)}`;

  await writeSection(threaded ? "threads" : runtime, text);
  if (!threaded) writeFileSync(inBench(`../../docs/${image}`), chart(report.results));
}
