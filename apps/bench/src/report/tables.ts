// Turns results into markdown. A table with no rows is the empty string.
import { SINEW, fastest, finished, passed, type Quality, type Report, type Result } from "../results.js";
import { MEAN_BAR, SCENES } from "../scenes/catalogue.js";
import { compare, meanLead, score, withinBar, type Score } from "./ratios.js";

const COLUMNS = ["step", "frame", "p99", "anyFrame"] as const;

/** Three significant digits. JSON saves what is not finite as null. */
export const short = (x: number): string => (Number.isFinite(x) ? String(Number(x.toPrecision(3))) : "NaN");
export const verdict = (bar: string, met: boolean): string => `${bar}: ${met ? "met" : "**missed**"}`;
const atLeast = (value: number, bar?: number): string => (bar === undefined ? "" : verdict(`≥ ${bar}`, value >= bar));
const distinct = (results: readonly Result[], key: "scene" | "engine"): string[] => [
  ...new Set(results.map((result) => result[key])),
];
export const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join("\n\n");

export function table(head: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function conditions({
  runtime,
  cpu,
  runs,
  seed,
  threads,
  clock,
  quick,
}: Omit<Report, "costs" | "results">): string {
  const facts = [
    `${runtime} on ${cpu}`,
    `${clock} time`,
    runs > 1 ? `the fastest of ${runs} runs` : "one run",
    `seed ${seed}`,
  ];
  if (threads > 1) facts.push(`Sinew on ${threads} threads and the peers on one`);
  if (quick) facts.push("a short warm-up, so the times are rough");
  return `${facts.join("; ")}.`;
}

/** One row for each result, with every quality figure. */
export function detailTable({ results }: Report): string {
  const figure = ({ name, value, unit, pass, limit }: Quality): string =>
    `${name} ${short(Number(value?.toFixed(4)))} ${unit}${pass ? "" : ` (limit ${limit})`}`;
  const cells = (result: Result): string[] => {
    if (!finished(result))
      return ["", "", "", result.status, ("error" in result && result.error?.split("\n")[0]) || ""];
    return [
      ...[result.stepMs, result.frameMs, result.p99Ms].map(short),
      result.status,
      result.quality.map(figure).join(", "),
    ];
  };
  const rows = results
    .filter(({ status }) => status !== "unsupported")
    .map((result) => [result.scene, result.engine, ...cells(result)]);
  return table(["scene", "engine", "step ms", "frame ms", "p99 ms", "quality", "figures"], rows);
}

/** Scenes by engines, then each engine's size and load time. The fastest passing frame is bold. */
function timeTable({ results, costs }: Report): string {
  const rows = distinct(results, "scene").map((scene) => {
    const row = results.filter((result) => result.scene === scene);
    const best = fastest(row.filter(passed));
    const cell = (result?: Result): string => {
      if (!result || result.status === "unsupported") return "–";
      if (!finished(result)) return result.status;
      const text = `${short(result.stepMs)} / ${short(result.frameMs)}`;
      if (result.status === "fail") return `${text} ✗`;
      return result === best ? `**${text}**` : text;
    };
    return [scene, ...costs.map(({ engine }) => cell(row.find((result) => result.engine === engine)))];
  });
  rows.push(["gzip kB", ...costs.map((cost) => (cost.gzipBytes / 1000).toFixed(0))]);
  rows.push(["load ms", ...costs.map((cost) => cost.loadMs?.toFixed(0) ?? "error")]);
  return table(["ms: step / frame", ...costs.map(({ engine }) => engine)], rows);
}

function meanRow(label: string, scores: readonly Score[], bar?: number): string[] {
  const means = COLUMNS.map((column) => meanLead(scores, column).toFixed(2));
  return [`geometric mean of ${scores.length} ${label}`, ...means, atLeast(meanLead(scores, "frame"), bar)];
}

function ratioTable({ results }: Report): string {
  const { scored, unscored } = score(results);
  const rows = scored.map((row) => [
    row.scene,
    ...COLUMNS.map((column) => `${row[column].ratio.toFixed(2)} (${row[column].peer})`),
    atLeast(row.frame.ratio, SCENES[row.scene].bar),
  ]);
  const rigid = scored.filter(({ scene }) => SCENES[scene].kind === "rigid");
  const standard = scored.filter(({ scene }) => SCENES[scene].kind !== "extra");
  const complete = rigid.length === Object.values(SCENES).filter(({ kind }) => kind === "rigid").length;
  if (rigid.length > 1) rows.push(meanRow("rigid scenes", rigid, complete ? MEAN_BAR : undefined));
  if (standard.length > Math.max(1, rigid.length)) rows.push(meanRow("scenes", standard));

  const list = (label: string, items: string[]): string => (items.length > 0 ? `${label}: ${items.join(", ")}.` : "");
  const behind = (column: "frame" | "p99"): string[] =>
    scored.filter((row) => row[column].ratio < 1).map(({ scene }) => scene);
  return paragraphs(
    table(
      ["fastest passing peer / Sinew", "step", "frame", "p99 frame", "frame, failing peers too", "bar for frame"],
      rows,
    ),
    list("Sinew is slower in", behind("frame")),
    list("Its 99th-percentile frame is slower in", behind("p99")),
    list(
      "Not scored",
      unscored.map(({ scene, reason }) => `${scene} (${reason})`),
    ),
  );
}

function variantTable({ results }: Report): string {
  const rows = compare(results).map((row) => [
    row.scene,
    `${row.cost}, over ${row.base}`,
    `${row.ratio.toFixed(2)}${row.valid ? "" : " ✗"}`,
    row.bar === undefined
      ? ""
      : verdict(`${row.cost === "frame per particle" ? "within" : "≤"} ${row.bar}`, withinBar(row)),
  ]);
  for (const { scene, engine, setUpMs, status } of results.filter(finished)) {
    const bar = SCENES[scene].setUpBarMs;
    if (engine === SINEW && bar)
      rows.push([scene, "set-up, ms", short(setUpMs), verdict(`≤ ${bar}`, status === "pass" && setUpMs <= bar)]);
  }
  return table(["Sinew's variants", "cost", "value", "bar"], rows);
}

/** Everything but the quality figures. */
export const summary = (report: Report): string =>
  paragraphs(conditions(report), timeTable(report), ratioTable(report), variantTable(report));
