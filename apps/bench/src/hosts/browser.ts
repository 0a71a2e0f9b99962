// Measures each cell as a page in a Chromium of its own.
import { chromium, type Browser } from "playwright";
import { preview } from "vite";
import { CHROMIUM_ARGS, ISOLATION_HEADERS, findChromium } from "../../../../scripts/chromium.js";
import { bundle, inBench } from "../prepare.js";
import type { Cell, Outcome } from "../results.js";
import { v8Flags, type Host } from "./host.js";

async function inChromium<T>(flags: readonly string[], use: (browser: Browser) => T | Promise<T>): Promise<T> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...CHROMIUM_ARGS, `--js-flags=${flags.join(" ")}`],
  });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

async function readOutcome(browser: Browser, url: string): Promise<Outcome> {
  try {
    const page = await browser.newPage();
    await page.goto(url, { timeout: 0 });
    return await page.evaluate(() => window.outcome);
  } catch (error) {
    return { status: "error", error: String(error) };
  }
}

function measure(origin: string, cell: Cell, capSeconds: number): Promise<Outcome> {
  const url = `${origin}?${new URLSearchParams({ cell: JSON.stringify(cell) }).toString()}`;
  return inChromium(v8Flags(cell), (browser) => {
    const timeout = new Promise<Outcome>((resolve) =>
      setTimeout(resolve, 1000 * capSeconds, { status: "timeout" }).unref(),
    );
    return Promise.race([readOutcome(browser, url), timeout]);
  });
}

export async function openBrowser(capSeconds: number): Promise<Host> {
  await bundle(inBench("src/cell/page.ts"), "dist/page.js");
  const runtime = `Chromium ${await inChromium([], (browser) => browser.version())}`;

  // The whole folder is served as it is, so that the peers load as published.
  const server = await preview({
    configFile: false,
    root: inBench(".."),
    appType: "mpa",
    logLevel: "warn",
    build: { outDir: inBench(".") },
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATION_HEADERS },
  });
  const [origin] = server.resolvedUrls!.local;
  return { runtime, measure: (cell) => measure(origin, cell, capSeconds), close: () => server.close() };
}
