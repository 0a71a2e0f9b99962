// Rolls each package's declarations into one file, which holds only what its index reaches.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel, type IConfigFile } from "@microsoft/api-extractor";
import { ROOT, tsc } from "../workspace.js";

const TYPES: string = join(ROOT, "generated/types");

/** Where `emitDeclarations` puts a package's files. */
export function declarationsOf(name: string): string {
  return join(TYPES, name, "src");
}

/** Emits a declaration file for each source file, for `extract` to read. */
export function emitDeclarations(): void {
  rmSync(TYPES, { recursive: true, force: true });
  const errors = tsc(import.meta.dirname);
  if (errors) throw new Error(errors);
}

/** Writes the `outputs` of one package. */
export function extract(name: string, outputs: Pick<IConfigFile, "dtsRollup" | "apiReport">): void {
  const folder = join(ROOT, "packages", name);
  const entry = join(declarationsOf(name), "index.d.ts");
  const compilerOptions = {
    target: "ES2022",
    module: "ESNext",
    moduleResolution: "bundler",
    strict: true,
    skipLibCheck: true,
    types: [],
  };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      ...outputs,
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      newlineKind: "lf",
      messages: { extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } } },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => (message.handled = message.logLevel !== ExtractorLogLevel.Error),
  });
  if (!succeeded) throw new Error(`The declarations of @sinew/${name} could not be extracted`);
}
