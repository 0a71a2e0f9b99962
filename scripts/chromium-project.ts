// A Vitest project that runs in Chromium.
import { playwright } from "@vitest/browser-playwright";
import type { UserWorkspaceConfig } from "vitest/config";
import { CHROMIUM_ARGS, ISOLATION_HEADERS, findChromium } from "./chromium.js";

/** Generous, because a timeout only catches hangs: no test measures time. */
export const testTimeout = 120_000;

export function chromiumProject(name: string, include: string): UserWorkspaceConfig {
  return {
    server: { headers: ISOLATION_HEADERS },
    // Found late, these would reload the page in the middle of a test.
    optimizeDeps: { include: ["three/webgpu", "three/addons/exporters/GLTFExporter.js"] },
    test: {
      name,
      include: [include],
      testTimeout,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: playwright({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_ARGS } }),
        instances: [{ browser: "chromium" }],
      },
    },
  };
}
