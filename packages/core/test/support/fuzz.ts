// Runs a fuzzer: briefly and from a fixed seed as a test, and for as long as `npm run fuzz` asks.
import { setImmediate as pause } from "node:timers/promises";
import fc, { type Arbitrary } from "fast-check";
import { test } from "vitest";

const LONG_RUN = Number(process.env.FUZZ_OPERATIONS ?? 0);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const CASES_PER_SEED = 5;
const REPORT_EVERY = 20_000;
/** A smaller counterexample is only worth so much waiting (ms). */
const SHRINK_TIME = 60_000;

/** `play` returns how many operations it made. `operations` is how many the brief run is to make. */
export function fuzz<Case>(
  name: string,
  cases: Arbitrary<Case>,
  play: (given: Case) => number | Promise<number>,
  operations: number,
) {
  test(name, LONG_RUN ? { timeout: 0 } : {}, async () => {
    let done = 0;
    const property = fc.asyncProperty(cases, async (given) => {
      done += await play(given);
      await pause();
    });
    for (let seed = FIRST_SEED, reported = 0; done < (LONG_RUN || operations); seed++) {
      await fc.assert(property, {
        seed,
        numRuns: CASES_PER_SEED,
        unbiased: true,
        interruptAfterTimeLimit: SHRINK_TIME,
      });
      if (!LONG_RUN || (done < LONG_RUN && done < reported + REPORT_EVERY)) continue;
      reported = done;
      console.log(`${done} operations, from seeds ${FIRST_SEED} to ${seed}`);
    }
  });
}
