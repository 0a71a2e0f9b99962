// The measuring page. It takes a cell as JSON in its `cell` parameter, and shows the outcome.
import type { Cell, Outcome } from "../results.js";
import { makeFiles, measure, wallClock } from "./measure.js";

declare global {
  interface Window {
    /** For whoever drives the page. Unlike the text shown, it keeps numbers that are not finite. */
    outcome: Promise<Outcome>;
  }
}

async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function main(): Promise<Outcome> {
  if (!crossOriginIsolated) return { status: "error", error: "The page is not cross-origin isolated" };
  const cell: Cell | null = JSON.parse(new URLSearchParams(location.search).get("cell") ?? "null");
  return cell ? measure(cell, makeFiles(download), wallClock) : { status: "error", error: "No cell was given" };
}

window.outcome = main();
document.querySelector("pre")!.textContent = JSON.stringify(await window.outcome, null, 1);
