// Runs the tests of @sinew/solid against this workspace's Solid 2, in place of the package's own Solid 1.
import solid from "@solidjs/vite-plugin";
import { fileURLToPath } from "node:url";
import { defineProject } from "vitest/config";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineProject({
  plugins: [solid()],
  resolve: {
    dedupe: ["solid-js", "@solidjs/web", "@solidjs/testing-library"],
    alias: [{ find: /^.*\/version\.js$/, replacement: path("version.ts") }],
  },
  test: {
    name: "solid2",
    environment: "jsdom",
    setupFiles: [path("../../packages/core/test/support/checked-kernel.ts")],
    dir: path("../../packages/solid/test"),
    include: ["**/*.test.{ts,tsx}"],
    exclude: ["**/*.browser.test.*"],
    isolate: false,
    testTimeout: 120_000,
  },
});
