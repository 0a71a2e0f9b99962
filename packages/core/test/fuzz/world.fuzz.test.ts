import fc from "fast-check";
import { expect, test } from "vitest";
import { everydayPrograms, wildPrograms } from "./programs.js";
import { playTwins } from "./twins.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 25);
const seed = Number(process.env.FUZZ_SEED ?? 1);

test.for([
  ["everyday", everydayPrograms],
  ["extreme", wildPrograms],
] as const)("random programs with %s values keep to the model", { timeout: 5000 * numRuns }, ([name, programs]) => {
  let operations = 0;
  fc.assert(
    fc.property(programs, (program) => void (operations += playTwins(program))),
    { numRuns, seed },
  );
  expect(operations).toBeGreaterThan(50 * numRuns);
  if (process.env.FUZZ_RUNS) console.log(`${operations} operations with ${name} values, from seed ${seed}`);
});
