// Puts this workspace's Solid 2 in place of the package's own Solid 1.
import { fileURLToPath } from "node:url";
import type { UserWorkspaceConfig } from "vitest/config";

export const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export const resolve: UserWorkspaceConfig["resolve"] = {
  dedupe: ["solid-js", "@solidjs/web", "@solidjs/testing-library"],
  alias: [{ find: /^.*\/version\.js$/, replacement: path("version.ts") }],
};
