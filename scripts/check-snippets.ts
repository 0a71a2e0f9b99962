// Type-checks each ts and tsx block of the README and the manual as a module of its own.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGES, ROOT, tsc } from "./workspace.js";

const FOLDER: string = join(ROOT, "generated/snippets");
const BLOCK: RegExp = /^ *(`{3,})(tsx?|typescript)\b.*\r?\n([^]*?)^ *\1/gm;

const pages: string[] = [...readdirSync(ROOT), ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith(".md"),
);

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(join(FOLDER, "docs"), { recursive: true });

const files: string[] = pages.flatMap((page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  return [...text.matchAll(BLOCK)].map(({ index, 2: language, 3: code }) => {
    // Blank lines stand for the text above, so that an error has the page's line number.
    const line = text.slice(0, index).split("\n").length;
    const file = `${page}.${line}.${language === "tsx" ? "tsx" : "ts"}`;
    writeFileSync(join(FOLDER, file), "\n".repeat(line) + code);
    return file;
  });
});

const paths = Object.fromEntries(PACKAGES.map((name) => [`@sinew/${name}`, [`../../packages/${name}/src/index.ts`]]));
const compilerOptions = { paths, moduleDetection: "force", noUnusedLocals: false, noUnusedParameters: false };
const project = { extends: "../../tsconfig.json", compilerOptions, files, include: [] };
writeFileSync(join(FOLDER, "tsconfig.json"), JSON.stringify(project));

const errors: string = tsc(FOLDER).replace(/generated\/snippets\/(\S+\.md)\.\d+\.tsx?/g, "$1");
console.log(errors || `snippets: all ${files.length} type-check`);
process.exitCode = errors ? 1 : 0;
