// A development server that renders the page. It takes its headers as an argument, and prints its address.
import { createServer } from "vite";

const server = await createServer({
  logLevel: "warn",
  server: { port: 0, headers: JSON.parse(process.argv[2]) },
  plugins: [
    { name: "render", transformIndexHtml: async (html) => (await server.ssrLoadModule("/src/server.tsx")).fill(html) },
  ],
});
await server.listen();
console.log(server.resolvedUrls.local[0]);
