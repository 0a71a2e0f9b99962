import { readFileSync } from "node:fs";
import { compile } from "../../build/compile.js";

export const LANGUAGE = readFileSync(new URL("../../kernel/base/language.ts", import.meta.url), "utf8");

const WIDE = `
import { temporary } from "../base/language";
export type F4 = v128;
export function splat(x: f32): F4 { return f32x4.splat(x); }
export function lane(v: F4): f32 { return f32x4.extract_lane(v, 0); }
@value export class V3 {
  x!: F4; y!: F4; z!: F4;
  add(b: V3): V3 { return v3(this.x + b.x, this.y + b.y, this.z + b.z); }
  dot(b: V3): F4 { return this.x * b.x + this.y * b.y + this.z * b.z; }
  cross(b: V3): V3 { return v3(this.y * b.z - this.z * b.y, this.z * b.x - this.x * b.z, this.x * b.y - this.y * b.x); }
  set(b: V3): void { this.x = b.x; this.y = b.y; this.z = b.z; }
}
export function v3(x: F4, y: F4, z: F4): V3 {
  const r = temporary<V3>();
  r.x = x; r.y = y; r.z = z;
  return r;
}
export function vec(x: f32, y: f32, z: f32): V3 { return v3(splat(x), splat(y), splat(z)); }
`;

const IMPORTS = `import { CHECKED, addressOf, at, getLane, setLane, sizeOf, temporary } from "../base/language"; \
import { F4, V3, lane, splat, v3, vec } from "./wide"; export { setWorkspace } from "../base/language";`;

/** Compiles a kernel whose index.ts is `source`, with language.ts and a little wide maths already imported. */
export function compileFixture(source: string, checked = true, others: Record<string, string> = {}) {
  const files = { "base/language.ts": LANGUAGE, "api/wide.ts": WIDE, "api/index.ts": IMPORTS + source, ...others };
  return compile(new Map(Object.entries(files)), { checked, names: true });
}

export const WORKSPACE = 65536;

/** Compiles a fixture and starts it on an unshared memory, as the host does. */
export function start(source: string, checked = true, others: Record<string, string> = {}) {
  const compiled = compileFixture(source, checked, others);
  const wasm = compiled.wasm.slice();
  wasm[compiled.sharedFlagOffset] = 1;
  const memory = new WebAssembly.Memory({ initial: 18, maximum: 32768 });
  const fail = (site: number) => {
    throw new Error(compiled.sites[site]);
  };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { env: { memory, fail } });
  const kernel = exports as Record<string, (...parameters: number[]) => number>;
  kernel.setWorkspace(WORKSPACE);
  return { ...compiled, kernel, memory };
}
