// Loads one glTF file: three.js parses it, and this file supplies the bytes and the decoders.
import { SinewError } from "@sinew/core";
import { LoaderUtils } from "three";
import type { GLTF, GLTFLoader, GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { withWatchdog } from "../workers/watchdog.js";
import { DracoDecoder } from "./draco.js";
import { Ktx2Decoder } from "./ktx2.js";
import { colliderMeshesPlugin } from "./physics/meshes.js";
import { inBrowser, openingText, readBytes, toUrl } from "./read.js";

/** Sets up the loader of the file at `src`. */
export type ModelLoaderSetup = (loader: GLTFLoader, src: string) => unknown;

type Read = (url: string) => Promise<ArrayBuffer>;

const setups: Set<ModelLoaderSetup> = new Set();

/**
 * Gives `setup` the `GLTFLoader` of each file that is loaded from now on, for headers, plug-ins and decoders of your
 * own. It is awaited. Returns a function that removes it.
 */
export function configureModelLoader(setup: ModelLoaderSetup): () => void {
  setups.add(setup);
  return () => void setups.delete(setup);
}

export function shorten(url: string): string {
  return url.length > 200 ? `${url.slice(0, 200)}…` : url;
}

/** Node's `fetch` keeps the reason for a failure in its cause. Under jsdom, an error may be of another realm's class. */
function reasonOf(error: unknown): string {
  const { name, message, cause } = Object(error) as Partial<Error>;
  if (typeof message !== "string") return JSON.stringify(error);
  return name === "TypeError" && cause ? `${message}: ${reasonOf(cause)}` : message;
}

function whole(bytes: ArrayBuffer, length: number): ArrayBuffer {
  if (bytes.byteLength < length) throw new Error(`it is cut short, at ${bytes.byteLength} of ${length} bytes`);
  return bytes;
}

/** The parser would wait for ever on a node that is its own ancestor, and not say which child is missing. */
function checkHierarchy(nodes: readonly { children?: number[] }[] = []): void {
  const finished = new Set<number>();
  const entered = new Set<number>();
  const visit = (index: number): void => {
    if (finished.has(index)) return;
    if (entered.has(index)) throw new Error(`node ${index} is its own ancestor`);
    entered.add(index);
    const children = nodes[index]?.children ?? [];
    if (!Array.isArray(children) || !children.every((child) => nodes[child]))
      throw new Error(`node ${index}: children must be indices of nodes, but is ${JSON.stringify(children)}`);
    children.forEach(visit);
    finished.add(index);
  };
  for (const index of nodes.keys()) visit(index);
}

/** Makes the parser get the file's buffers and images through `read`. */
function readingPlugin(parser: GLTFParser, read: Read): GLTFLoaderPlugin {
  checkHierarchy(parser.json.nodes);

  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => {
    const { uri, byteLength }: { uri?: string; byteLength: number } = parser.json.buffers[index];
    if (uri === undefined) return loadEmbedded(index);
    return read(LoaderUtils.resolveURL(uri, parser.options.path))
      .then((bytes) => whole(bytes, byteLength))
      .catch((cause: unknown) => {
        throw new Error(`its buffer "${shorten(uri)}" failed: ${reasonOf(cause)}`, { cause });
      });
  };

  const images = parser.textureLoader;
  const decode = images.load.bind(images) as (url: string, ...callbacks: unknown[]) => unknown;
  const load = (url: string, onLoad: (image: unknown) => void, _: unknown, onError: (error: unknown) => void): void => {
    read(url)
      .then((bytes) => {
        const local = URL.createObjectURL(new Blob([bytes]));
        const decoded = new Promise((resolve, reject) => decode(local, resolve, undefined, reject));
        return decoded.finally(() => URL.revokeObjectURL(local));
      })
      .then(onLoad, onError);
  };
  Object.assign(images, { load });
  // Without a browser, nothing could decode a texture or show it.
  if (!inBrowser()) parser.assignTexture = () => Promise.resolve(null);
  return { name: "SINEW_reading" };
}

async function parse(loader: GLTFLoader, url: string, signal: AbortSignal): Promise<GLTF> {
  const read: Read = (resource) => readBytes(resource, loader, signal);
  const bytes = await read(url);
  const opening = openingText(bytes);
  if (!/^(glTF|\s*\{)/.test(opening))
    throw new Error(opening ? `it begins with ${JSON.stringify(opening.slice(0, 40))}` : "it is empty");
  // The header of a binary file ends with its length.
  if (opening.startsWith("glTF")) whole(bytes, new DataView(whole(bytes, 12)).getUint32(8, true));

  const file = await new Promise<GLTF>((resolve, reject) => {
    loader.dracoLoader ??= new DracoDecoder() as never;
    loader.ktx2Loader ??= new Ktx2Decoder(read, reject) as never;
    loader.register((parser) => readingPlugin(parser, read));
    loader.register(colliderMeshesPlugin);
    loader.parse(bytes, loader.resourcePath || LoaderUtils.extractUrlBase(url), resolve, reject);
  });
  if (!file.scene) throw new Error("it has no scene");
  return file;
}

async function loadWatched(src: string, signal: AbortSignal): Promise<GLTF> {
  // Imported on demand: a scene without models does not download them.
  const [{ GLTFLoader }, { MeshoptDecoder }] = await Promise.all([
    import("three/addons/loaders/GLTFLoader.js"),
    import("three/addons/libs/meshopt_decoder.module.js"),
  ]);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  for (const setup of setups) await setup(loader, src);

  const url = toUrl(loader.path + src);
  loader.manager.itemStart(url);
  try {
    return await parse(loader, url, signal);
  } catch (error) {
    loader.manager.itemError(url);
    throw error;
  } finally {
    loader.manager.itemEnd(url);
  }
}

/** Always settles. */
export async function loadFile(src: string): Promise<GLTF> {
  try {
    return await withWatchdog((signal) => loadWatched(src, signal));
  } catch (cause) {
    const message = `<Model>: src "${shorten(src)}" is not loadable glTF: ${reasonOf(cause)}`;
    throw Object.assign(new SinewError("load-failed", message), { cause });
  }
}
