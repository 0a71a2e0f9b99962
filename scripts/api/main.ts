// npm run api: rewrites each package's API report and reference page. With `-- --check`, fails if one is out of date.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { emitDeclarations, extract } from "../packages/declarations.js";
import { PACKAGES, ROOT } from "../workspace.js";
import { audit } from "./audit.js";
import { renderReference } from "./reference.js";
import { Surface } from "./surface.js";

const { check } = parseArgs({ options: { check: { type: "boolean", default: false } } }).values;
const FRESH: string = join(ROOT, "generated/api");
const problems: string[] = [];

function keep(fresh: string, path: string): void {
  const kept = join(ROOT, path);
  if (!check) return cpSync(fresh, kept);
  if (existsSync(kept) && readFileSync(kept, "utf8").replaceAll("\r", "") === readFileSync(fresh, "utf8")) return;
  spawnSync("git", ["--no-pager", "diff", "--no-index", kept, fresh], { stdio: "inherit" });
  problems.push(`${path} is out of date. If the change above is meant, run \`npm run api\` and commit the result`);
}

emitDeclarations();
mkdirSync(FRESH, { recursive: true });
for (const name of PACKAGES) {
  extract(name, {
    apiReport: {
      enabled: true,
      reportFileName: name,
      reportFolder: FRESH,
      reportTempFolder: FRESH,
      includeForgottenExports: true,
    },
  });
  keep(join(FRESH, `${name}.api.md`), `packages/${name}/${name}.api.md`);

  const surface = new Surface(name);
  writeFileSync(join(FRESH, `${name}.md`), renderReference(name, surface));
  keep(join(FRESH, `${name}.md`), `docs/api/${name}.md`);
  problems.push(...audit(surface).map((problem) => `@sinew/${name}: ${problem}`));
}

console.log(problems.join("\n") || "api: the reports and the reference are current, and every name is documented");
process.exitCode = problems.length > 0 ? 1 : 0;
