// npm run golden: records the hashes that every build, thread count and browser is held to.
import { writeFileSync } from "node:fs";
import { playScenes } from "./play.js";

const hashes = await playScenes({ build: "release", threads: 1 });
writeFileSync(new URL("golden.json", import.meta.url), `${JSON.stringify(hashes, null, 2)}\n`);
console.table(hashes);
