// Each user of a glTF file gets a copy of its objects.
import { onCleanup } from "solid-js";
import { Box3, PropertyBinding } from "three";
import type { AnimationClip, Object3D, SkinnedMesh, SpotLight } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { enableShadows } from "../three/manage.js";

/** One user's copy of a glTF file. Its objects and bones are its own; geometry, materials and clips are shared. */
export interface LoadedModel {
  /** The file's default scene. */
  readonly scene: Object3D;
  /** Every object in `scene` that has a name, by three.js's form of it or by the file's. */
  readonly nodes: Readonly<Record<string, Object3D>>;
  /** The file's clips. */
  readonly animations: readonly AnimationClip[];
}

const files: WeakMap<LoadedModel, GLTF> = new WeakMap();
const copiesByOriginal: WeakMap<LoadedModel, ReadonlyMap<Object3D, Object3D>> = new WeakMap();
const bounds: WeakMap<GLTF, Box3> = new WeakMap();
const trackTargets: WeakMap<GLTF, ReadonlySet<string>> = new WeakMap();

function flatten(root: Object3D): Object3D[] {
  const objects: Object3D[] = [];
  root.traverse((object) => objects.push(object));
  return objects;
}

/** The names by which the file's tracks refer to objects. For an object with no name, that is its uuid. */
function targetsOf(file: GLTF): ReadonlySet<string> {
  if (!trackTargets.has(file)) {
    const tracks = file.animations.flatMap((clip) => clip.tracks);
    trackTargets.set(file, new Set(tracks.map(({ name }) => PropertyBinding.parseTrackName(name).nodeName)));
  }
  return trackTargets.get(file)!;
}

/** A copy that lives as long as the present owner. */
export function instantiate(file: GLTF): LoadedModel {
  const scene = clone(file.scene);
  const originals = flatten(file.scene);
  const copies = flatten(scene);
  const nodes: Record<string, Object3D> = Object.create(null);
  copies.forEach((copy, i) => {
    enableShadows(copy);
    const { name, uuid, target } = originals[i] as Object3D & Partial<SpotLight>;
    if (name) nodes[name] ??= copy;
    else if (targetsOf(file).has(uuid)) copy.name = uuid;
    // A cloned light aims at a clone of its target that is in no tree.
    if (target) (copy as SpotLight).target = copies[originals.indexOf(target)] ?? (copy as SpotLight).target;
  });
  // three.js drops dots and spaces from names, as from Blender's "Cube.001". The file's own lead to the objects too.
  for (const copy of copies) {
    const name: unknown = copy.userData.name;
    if (typeof name === "string" && !(name in nodes)) Object.defineProperty(nodes, name, { value: copy });
  }
  onCleanup(() => {
    // Renderers keep buffers for each object. Older versions of three.js can dispose of only some kinds.
    for (const copy of copies as Partial<SkinnedMesh>[]) {
      copy.skeleton?.dispose();
      copy.dispose?.();
    }
  });
  const model = { scene, nodes, animations: file.animations };
  files.set(model, file);
  copiesByOriginal.set(model, new Map(originals.map((original, i) => [original, copies[i]])));
  return model;
}

export function fileOf(model: LoadedModel): GLTF {
  return files.get(model)!;
}

/** The model's copy of an object in its file's scene. */
export function copyOf(model: LoadedModel, original: Object3D): Object3D {
  return copiesByOriginal.get(model)!.get(original)!;
}

/** The box around a model as its file poses it, whatever has been done to the copy. */
export function restBounds(model: LoadedModel): Readonly<Box3> {
  const file = files.get(model)!;
  if (!bounds.has(file)) {
    file.scene.updateMatrixWorld(true);
    bounds.set(file, new Box3().setFromObject(file.scene, true));
  }
  return bounds.get(file)!;
}
