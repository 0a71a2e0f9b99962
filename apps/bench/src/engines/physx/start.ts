// Starts the PhysX package, which is built for browsers only and does not export its heap.
import type { Files } from "../adapter.js";
import { peerFile, type Opaque } from "../common.js";
import type { PhysX, Physics, TopLevel } from "./types.js";

export const SCRIPT: string = peerFile("physx-js-webidl/physx-js-webidl.mjs");
export const WASM: string = peerFile("physx-js-webidl/physx-js-webidl.wasm");

export interface Sdk {
  P: PhysX;
  top: TopLevel;
  physics: Physics;
  scale: Opaque;
  /** A current view of the module's memory. */
  floats: () => Float32Array;
}

type Instantiate = (
  imports: WebAssembly.Imports,
  done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
) => void;

/** Calls `start` with a browser's globals. The package's checks run before its first await, so that is long enough. */
function asIfInBrowser<T>(start: () => T): T {
  if ("window" in globalThis) return start();
  const nodeProcess = process;
  Object.assign(globalThis, { process: undefined, window: globalThis });
  try {
    return start();
  } finally {
    globalThis.process = nodeProcess;
    Reflect.deleteProperty(globalThis, "window");
  }
}

export async function startPhysX(files: Files): Promise<Sdk> {
  const { default: start } = await files.import<{
    default: (hooks: { instantiateWasm: Instantiate }) => Promise<PhysX>;
  }>(SCRIPT);
  const compiled = await WebAssembly.compile(await files.read(WASM));
  let memory: WebAssembly.Memory;
  const instantiateWasm: Instantiate = (imports, done) => {
    const instance = new WebAssembly.Instance(compiled, imports);
    memory = instance.exports.memory as WebAssembly.Memory;
    done(instance, compiled);
  };
  const P = await asIfInBrowser(() => start({ instantiateWasm }));

  // Growing the memory empties the old view.
  let view = new Float32Array();
  const floats = (): Float32Array => (view.length > 0 ? view : (view = new Float32Array(memory.buffer)));

  const top = P.PxTopLevelFunctions.prototype;
  const scale = new P.PxTolerancesScale();
  const foundation = top.CreateFoundation(
    P.PHYSICS_VERSION,
    new P.PxDefaultAllocator(),
    new P.PxDefaultErrorCallback(),
  );
  return { P, top, scale, floats, physics: top.CreatePhysics(P.PHYSICS_VERSION, foundation, scale) };
}
