// What the scripts know of the repository.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");

/** The folders under packages/, each after those that it imports. */
export const PACKAGES: readonly string[] = ["core", "solid"];

/** Runs TypeScript on a project. Returns what it complains of, which is empty if all is well. */
export function tsc(project: string): string {
  const args = [join(ROOT, "node_modules/typescript/bin/tsc"), "--project", project, "--pretty", "false"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? "" : `${stdout}${stderr}` || "TypeScript stopped without a message";
}
