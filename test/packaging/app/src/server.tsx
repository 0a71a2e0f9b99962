import { generateHydrationScript, renderToString } from "solid-js/web";
import { App } from "./App.js";

export function fill(template: string) {
  const body = renderToString(() => <App />);
  return template.replace("<!--head-->", generateHydrationScript).replace("<!--body-->", () => body);
}
