// A module hook that loads the compiler's packages as they are. Left to itself, tsx spends ten seconds of every run
// making a source map for Binaryen's 13 MB script.
import { readFileSync } from "node:fs";
import type { LoadHook } from "node:module";

export const load: LoadHook = (url, context, next) =>
  /\/node_modules\/(assemblyscript|binaryen)\/.*\.js$/.test(url)
    ? { format: "module", source: readFileSync(new URL(url)), shortCircuit: true }
    : next(url, context);
