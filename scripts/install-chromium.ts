// Installs Chromium if it is missing and we are allowed to; otherwise says what to install.
import { spawnSync } from "node:child_process";
import { findChromium } from "./chromium.js";

if (!findChromium() && process.getuid?.() === 0) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  spawnSync("apt-get", ["update", "-qq"], { stdio: "inherit", env });
  spawnSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"], { stdio: "inherit", env });
}
if (!findChromium()) {
  console.error("The tests need Chromium or Chrome. Install one, or set CHROME_PATH to its executable.");
  process.exit(1);
}
