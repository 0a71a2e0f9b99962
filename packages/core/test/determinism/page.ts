// Plays the scenes in a page that no test runner drives, and posts the outcome back.
import { SETUPS, playScenes } from "./play.js";

async function playAll() {
  const runs = [];
  for (const setup of SETUPS) runs.push({ ...setup, hashes: await playScenes(setup) });
  return runs;
}

export interface Outcome {
  browser: string;
  runs?: Awaited<ReturnType<typeof playAll>>;
  error?: string;
}

const result = await playAll().then(
  (runs) => ({ runs }),
  (error: unknown) => ({ error: String(error) }),
);
const outcome: Outcome = { browser: navigator.userAgent, ...result };
await fetch("/outcome", { method: "POST", body: JSON.stringify(outcome) });
