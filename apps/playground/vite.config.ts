import { defineConfig } from "vite";
import solid from "vite-plugin-solid";
import { ISOLATION_HEADERS as headers } from "../../scripts/chromium.js";

export default defineConfig({ plugins: [solid()], server: { headers }, preview: { headers } });
