// npm run test:firefox: the golden hashes on a second JavaScript and WebAssembly engine.
// Playwright only drives its own patched Firefox, so a stock one is pointed at a page that reports back.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { build } from "vite";
import { ISOLATION_HEADERS } from "../../../../scripts/chromium.js";
import golden from "./golden.json" with { type: "json" };
import type { Outcome } from "./page.js";

const FIREFOX = process.env.FIREFOX_PATH || "firefox-esr";
const TIME_LIMIT = 600_000;

async function bundlePage() {
  const lib = { entry: join(import.meta.dirname, "page.ts"), formats: ["es" as const] };
  const built = await build({ configFile: false, logLevel: "error", build: { lib, write: false, target: "esnext" } });
  assert(Array.isArray(built));
  return built[0].output[0].code;
}

const script = await bundlePage();
const server = createServer((request, response) => {
  if (request.url === "/outcome") void json(request).then((outcome) => server.emit("outcome", outcome));
  const isScript = request.url === "/page.js";
  response.writeHead(200, { ...ISOLATION_HEADERS, "Content-Type": isScript ? "text/javascript" : "text/html" });
  response.end(isScript ? script : '<!doctype html><script type="module" src="/page.js"></script>');
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address() as AddressInfo;

// Firefox never proxies this machine's own address. With this server as its proxy, its own traffic goes no further.
const PREFERENCES = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.max_script_run_time": 0,
};
const profile = mkdtempSync(join(tmpdir(), "sinew-firefox-"));
const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
writeFileSync(join(profile, "user.js"), lines.join(""));

const firefox = spawn(FIREFOX, ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${port}/`], {
  stdio: "ignore",
});
const closed = new Promise((resolve) => firefox.on("close", resolve));
const fail = (complaint: string) => server.listenerCount("error") && server.emit("error", new Error(complaint));
firefox.on("error", () => fail(`Could not start ${FIREFOX}. Install Debian's firefox-esr, or set FIREFOX_PATH.`));
firefox.on("exit", () => fail("Firefox ended before the page reported."));

try {
  const [outcome] = (await once(server, "outcome", { signal: AbortSignal.timeout(TIME_LIMIT) })) as [Outcome];
  assert(outcome.runs, outcome.error);
  console.log(outcome.browser);
  for (const run of outcome.runs) {
    console.log(`${run.build} kernel, threads: ${run.threads}`);
    assert.deepEqual(run.hashes, golden);
  }
  console.log("All give the golden hashes.");
} finally {
  firefox.kill();
  await closed;
  server.close().closeAllConnections();
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
}
