// The measuring process. It takes a cell as JSON, and replies with the outcome.
import { readFileSync } from "node:fs";
import type { Cell } from "../results.js";
import { makeFiles, measure, wallClock } from "./measure.js";
import { processorClock, reply } from "./process.js";

const cell: Cell = JSON.parse(process.argv[2]);
const files = makeFiles(async (url) => readFileSync(url));
reply(await measure(cell, files, cell.clock === "wall" ? wallClock : processorClock));
