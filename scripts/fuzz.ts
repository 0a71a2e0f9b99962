// npm run fuzz [-- --operations N] [-- --seed N] [-- --only core|solid]
import { parseArgs } from "node:util";
import { startVitest } from "vitest/node";

const PROJECTS: Record<string, string> = { core: "node", solid: "solid" };

const { values } = parseArgs({
  options: {
    operations: { type: "string", default: "1000000" },
    seed: { type: "string", default: String(Date.now() % 1e9) },
    only: { type: "string" },
  },
});

function refuse(complaint: string): never {
  console.error(complaint);
  process.exit(1);
}

for (const name of ["operations", "seed"] as const) {
  if (!/^[1-9]\d{0,8}$/.test(values[name])) refuse(`--${name} must be from 1 to 999999999; got "${values[name]}"`);
}
if (values.only !== undefined && !Object.hasOwn(PROJECTS, values.only)) {
  refuse(`--only must be core or solid; got "${values.only}"`);
}

console.log(`Fuzzing for ${values.operations} operations each, from seed ${values.seed}`);
await startVitest("test", ["fuzz.test"], {
  run: true,
  project: values.only ? [PROJECTS[values.only]] : Object.values(PROJECTS),
  env: { FUZZ_OPERATIONS: values.operations, FUZZ_SEED: values.seed },
});
