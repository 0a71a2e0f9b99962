// Runs the tests of @sinew/solid on Solid 2.
import solid from "@solidjs/vite-plugin";
import { defineProject } from "vitest/config";
import { path, resolve } from "./resolve.js";

export default defineProject({
  plugins: [solid()],
  resolve,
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
