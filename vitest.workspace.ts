import { playwright } from "@vitest/browser-playwright";
import solid from "vite-plugin-solid";
import type { TestProjectConfiguration } from "vitest/config";
import { CHROMIUM_ARGS, ISOLATION_HEADERS, findChromium } from "./scripts/chromium.js";

const BROWSER_TESTS = "{packages,apps}/*/test/**/*.browser.test.{ts,tsx}";
const CHECKED_KERNEL = "packages/core/test/support/checked-kernel.ts";

/** Generous, because a timeout only catches hangs: no test measures time. */
const testTimeout = 120_000;

const projects: TestProjectConfiguration[] = [
  {
    test: {
      name: "node",
      setupFiles: [CHECKED_KERNEL],
      include: ["{packages/core,apps/bench}/test/**/*.test.ts"],
      exclude: [BROWSER_TESTS],
      testTimeout,
    },
  },
  {
    plugins: [solid()],
    test: {
      name: "solid",
      setupFiles: [CHECKED_KERNEL],
      environment: "jsdom",
      include: ["packages/solid/test/**/*.test.{ts,tsx}"],
      exclude: [BROWSER_TESTS],
      isolate: false,
      testTimeout,
    },
  },
  // The same tests again, on Solid 2.
  "compat/solid2/vitest.config.ts",
  {
    plugins: [solid()],
    server: { headers: ISOLATION_HEADERS },
    // Found late, it would reload the page in the middle of a test.
    optimizeDeps: { include: ["three/webgpu", "three/addons/exporters/GLTFExporter.js"] },
    test: {
      name: "chromium",
      include: [BROWSER_TESTS],
      testTimeout,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: playwright({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_ARGS } }),
        instances: [{ browser: "chromium" }],
      },
    },
  },
  {
    test: {
      name: "packaging",
      include: ["test/packaging/*.test.ts"],
      // An install from git compiles the kernel, and both installs may have to download everything.
      hookTimeout: 5 * testTimeout,
      testTimeout: 2 * testTimeout,
    },
  },
];

export default projects;
