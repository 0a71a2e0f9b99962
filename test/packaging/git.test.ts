import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll } from "vitest";
import { ROOT } from "../../scripts/workspace.js";
import { install, run, scratchFolder, testInstalled } from "./project.js";

const project = scratchFolder();
const repository = join(scratchFolder(), "sinew.git");

beforeAll(async () => {
  // A new repository of the working tree, so that uncommitted work is tested, and no history is needed.
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgSign=false"].flatMap((s) => ["-c", s]);
  const git = (...args: string[]) => run(ROOT, "git", ...settings, "--git-dir", repository, "--work-tree=.", ...args);
  await run(ROOT, "git", "init", "--bare", repository);
  await git("add", "--all");
  await git("commit", "--no-verify", "--message", "The working tree");

  await install(project, [`git+${pathToFileURL(repository).href}`], (source) =>
    source.replaceAll("@sinew/solid", "sinew").replaceAll("@sinew/core", "sinew/core"),
  );
});

testInstalled(project);
