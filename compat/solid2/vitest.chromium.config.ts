// Runs the page tests of @sinew/solid on Solid 2.
import solid from "@solidjs/vite-plugin";
import { defineProject, mergeConfig } from "vitest/config";
import { chromiumProject } from "../../scripts/chromium-project.js";
import { path, resolve } from "./resolve.js";

export default mergeConfig(
  chromiumProject("chromium-solid2", "**/*.browser.test.{ts,tsx}"),
  defineProject({
    plugins: [solid()],
    resolve,
    server: { fs: { allow: [path("../..")] } },
    optimizeDeps: { entries: [path("../../packages/solid/test/*.browser.test.tsx")] },
    test: { dir: path("../../packages/solid/test"), isolate: false },
  }),
);
