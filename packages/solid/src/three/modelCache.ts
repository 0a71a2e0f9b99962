// Each glTF file is loaded once, shared, and disposed of when its last user leaves.
import { SinewError } from "@sinew/core";
import type { Material, Mesh, Texture } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

export interface Lease {
  readonly file: Promise<GLTF>;
  release(): void;
}

const entries: Map<string, { readonly file: Promise<GLTF>; users: number }> = new Map();

async function load(src: string): Promise<GLTF> {
  // Imported on demand: a scene without models does not download the loaders.
  const [{ GLTFLoader }, { DRACOLoader, DRACO_GLTF_CONFIG }, { MeshoptDecoder }] = await Promise.all([
    import("three/addons/loaders/GLTFLoader.js"),
    import("three/addons/loaders/DRACOLoader.js"),
    import("three/addons/libs/meshopt_decoder.module.js"),
  ]);
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  try {
    return await new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder).loadAsync(src);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : JSON.stringify(cause);
    const name = src.length > 200 ? `${src.slice(0, 200)}…` : src;
    throw Object.assign(new SinewError("load-failed", `<Model>: src "${name}" is not loadable glTF: ${reason}`), {
      cause,
    });
  } finally {
    draco.dispose();
  }
}

function dispose(file: GLTF): void {
  const disposeMaterial = (material: Material): void => {
    for (const value of Object.values(material) as (Texture | null)[]) if (value?.isTexture) value.dispose();
    material.dispose();
  };
  for (const scene of file.scenes) {
    scene.traverse((object) => {
      const { geometry, material = [] } = object as Partial<Mesh>;
      geometry?.dispose();
      [material].flat().forEach(disposeMaterial);
    });
  }
}

/** Starts loading a file, unless it is in use already. A failure is forgotten, so that a retry asks again. */
export function leaseModel(src: string): Lease {
  const entry = entries.get(src) ?? { file: load(src), users: 0 };
  const forget = (): void => {
    if (entries.get(src) === entry) entries.delete(src);
  };
  entries.set(src, entry);
  entry.users++;
  entry.file.catch(forget);

  const disposeIfUnused = (file: GLTF): void => {
    if (entry.users > 0 || entries.get(src) !== entry) return;
    forget();
    dispose(file);
  };
  return {
    file: entry.file,
    release(): void {
      entry.users--;
      // Never at once, so a component that is remounted in the same update finds the file still loaded.
      entry.file.then(disposeIfUnused, forget);
    },
  };
}
