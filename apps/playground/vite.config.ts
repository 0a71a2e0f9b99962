import { defineConfig } from "vite";
import solid from "vite-plugin-solid";

/** Cross-origin isolation, without which a page has no shared memory and so no threads. */
const headers: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export default defineConfig({ plugins: [solid()], server: { headers }, preview: { headers } });
