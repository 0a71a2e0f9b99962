// npm run kernel [-- --checked | --release] [-- --names]
import { register } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./build.js";

register("./loader.js", import.meta.url);

const { values } = parseArgs({
  options: {
    checked: { type: "boolean", default: false },
    release: { type: "boolean", default: false },
    names: { type: "boolean", default: false },
  },
});

try {
  const built = await build({
    kernel: join(import.meta.dirname, "../kernel"),
    output: join(import.meta.dirname, "../src/kernel/generated"),
    variants: values.checked ? ["checked"] : values.release ? ["release"] : ["checked", "release"],
    names: values.names,
  });
  for (const { variant, bytes, seconds } of built) {
    console.log(`kernel: ${variant} build, ${(bytes / 1000).toFixed(1)} kB in ${seconds.toFixed(1)} s`);
  }
} catch (error) {
  const { KernelError } = await import("./errors.js");
  if (!(error instanceof KernelError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
