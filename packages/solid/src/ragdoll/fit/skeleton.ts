// A file's bones in its own pose, with the skin that each one moves. All lengths are in the space of the file's scene.
import { PropertyBinding, Quaternion } from "three";
import type { AnimationClip, Interpolant, Object3D, SkinnedMesh, Vector3 } from "three";
import { interpolantOf } from "../../model/clips.js";
import { Transforms } from "../transforms.js";
import type { Placed } from "../../model/sampler.js";

/** A bone, or an object between the bones and the scene. */
export interface Bone {
  readonly object: Object3D;
  readonly name: string;
  readonly parent: Bone | undefined;
  readonly origin: Vector3;
  readonly rotation: Quaternion;
  /** Its rotation at moments spread over all of the clips. */
  readonly samples: Quaternion[];
  /** Points spread evenly over the skin for which it is the heaviest bone. */
  readonly points: Vector3[];
  /** Whether it moves any skin at all. */
  weighted: boolean;
  /** The bone that it hangs from in the flesh, which is not always its parent. Roots and controls have none. */
  holder: Bone | undefined;
}

const SAMPLES_PER_CLIP: number = 16;

export function isSkinned(object: Object3D): object is SkinnedMesh {
  const { isSkinnedMesh, skeleton, geometry } = object as Partial<SkinnedMesh>;
  return Boolean(isSkinnedMesh && skeleton && geometry?.attributes.skinWeight);
}

/** Parents first, from the scene itself. It is the only one if nothing is skinned. */
export function listBones(scene: Object3D, clips: readonly AnimationClip[]): Bone[] {
  const wanted = new Set<Object3D | null>([scene]);
  scene.traverse((mesh) => {
    for (const bone of isSkinned(mesh) ? mesh.skeleton.bones : [])
      for (let next: Object3D | null = bone; !wanted.has(next) && next; next = next.parent) wanted.add(next);
  });
  const objects: Object3D[] = [];
  scene.traverse((object) => wanted.has(object) && objects.push(object));
  const parents = objects.map(({ parent }) => objects.indexOf(parent!));

  const local = new Transforms(objects.length);
  const world = new Transforms(objects.length);
  const place = (pose: (row: number) => Placed): void => {
    for (let row = 1; row < objects.length; row++) {
      local.read(row, pose(row));
      world.compose(row, world, parents[row], local, row);
    }
  };

  place((row) => objects[row]);
  const bones: Bone[] = [];
  objects.forEach((object, row) =>
    bones.push({
      object,
      name: object.name || `bone${row}`,
      parent: bones[parents[row]],
      origin: world.position(row),
      rotation: world.rotation(row),
      samples: [],
      points: [],
      weighted: false,
      holder: undefined,
    }),
  );

  for (const clip of clips) {
    const tracks = rotationTracks(scene, clip);
    for (let k = 0; k < SAMPLES_PER_CLIP && tracks.size > 0; k++) {
      place((row) => {
        const { position, quaternion, scale } = objects[row];
        const value = tracks.get(objects[row])?.evaluate((k / SAMPLES_PER_CLIP) * clip.duration);
        return { position, scale, quaternion: value ? new Quaternion().fromArray(value).normalize() : quaternion };
      });
      bones.forEach((bone, row) => bone.samples.push(world.rotation(row)));
    }
  }
  return bones;
}

function rotationTracks(scene: Object3D, clip: AnimationClip): Map<unknown, Interpolant> {
  const tracks = new Map<unknown, Interpolant>();
  for (const track of clip.tracks) {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
    if (propertyName === "quaternion") tracks.set(PropertyBinding.findNode(scene, nodeName), interpolantOf(track));
  }
  return tracks;
}
