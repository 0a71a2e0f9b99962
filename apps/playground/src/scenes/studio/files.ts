// What goes in and out of the studio: glTF models and paintings.
import { World } from "@sinew/core";
import { makeClothAuthoring, readClothAuthoring } from "@sinew/solid";
import { LoadingManager, Matrix4, Texture, Vector3 } from "three";
import type { Mesh, Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { makeGarment, topOf } from "./garment.js";
import type { Garment, Work } from "./garment.js";

const MAX_BYTES: number = 256_000_000;
/** Past this, neither the brush nor the simulation keeps up with a hand. */
const MAX_TRIANGLES: number = 100_000;

export const isModel = ({ name }: File): boolean => /\.gl(b|tf)$/i.test(name);
export const isPainting = ({ name }: File): boolean => /\.(json|txt)$/i.test(name);

function readBytes(file: File): Promise<ArrayBuffer> {
  if (file.size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 1e6} MB`);
  return file.arrayBuffer();
}

/** The meshes of a glTF file. Its buffers must be within it or among `others`: nothing is fetched. */
export async function readMeshes(file: File, others: readonly File[]): Promise<Mesh[]> {
  const urls = new Map(others.map((other) => [other.name, URL.createObjectURL(other)]));
  const manager = new LoadingManager().setURLModifier((url) => {
    const name = decodeURIComponent(url.slice(url.lastIndexOf("/") + 1));
    if (url.startsWith("data:")) return url;
    if (urls.has(name)) return urls.get(name)!;
    throw new Error(`it needs ${name}: drop both files together`);
  });
  const draco = new DRACOLoader();
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  // The paint is shown in place of the textures.
  loader.register(() => ({ name: "no textures", loadTexture: () => Promise.resolve(new Texture()) }));
  try {
    const { scene } = await loader.parseAsync(await readBytes(file), "");
    const meshes = ((scene as Object3D | undefined)?.getObjectsByProperty("isMesh", true) ?? []) as Mesh[];
    if (meshes.length === 0) throw new Error("it has no mesh");
    return meshes;
  } catch (error) {
    const isDamaged = error instanceof SyntaxError || error instanceof RangeError || error instanceof TypeError;
    throw isDamaged ? new Error(`it is damaged, or not glTF (${error.message})`) : error;
  } finally {
    draco.dispose();
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

/** Throws what the engine would, but before the garment has taken the place of the present one. */
function tryOn({ rest, indices, placement }: Garment): void {
  const world = new World();
  try {
    world.createCloth({ positions: rest.flatMap((point) => point.toArray()), indices, rotation: placement.rotation });
  } finally {
    world.dispose();
  }
}

/** Hangs a mesh over the origin by its top edge, turned and scaled as its file has it. */
export function hang(mesh: Mesh): Work {
  const { geometry } = mesh;
  if (!geometry.attributes.position) throw new Error("its mesh has no vertices");
  const triangles = (geometry.index ?? geometry.attributes.position).count / 3;
  if (triangles > MAX_TRIANGLES)
    throw new Error(`it has ${triangles} triangles, and the studio takes ${MAX_TRIANGLES}`);

  mesh.updateWorldMatrix(true, false);
  geometry.computeBoundingBox();
  const bounds = geometry.boundingBox!.clone().applyMatrix4(mesh.matrixWorld);
  const lift = bounds.getCenter(new Vector3()).negate();
  lift.y = 0.25 * bounds.min.distanceTo(bounds.max) - bounds.min.y;
  const transform = new Matrix4().makeTranslation(lift).multiply(mesh.matrixWorld);
  const garment = makeGarment(mesh.name || "garment", geometry, transform);
  tryOn(garment);
  return { garment, painting: { ...makeClothAuthoring(geometry), pins: topOf(garment) } };
}

export async function readPainting(file: File, garment: Garment): Promise<Work> {
  return { garment, painting: readClothAuthoring(await readBytes(file), garment.geometry) };
}

/** Downloads the painting, with a line for each field. Returns the file's name. */
export function savePainting({ garment, painting }: Work): string {
  const lines = Object.entries(painting).map(([field, value]) => `  "${field}": ${JSON.stringify(value)}`);
  const file = new Blob([`{\n${lines.join(",\n")}\n}\n`], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${garment.name}.cloth.json`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}
