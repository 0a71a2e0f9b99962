// Samples one clip into a flat array. It gives what a mixer would at a weight of 1, without the mixer's several objects
// for each track of each model, which a crowd spends most of its time fetching from memory.
import { NormalAnimationBlendMode, PropertyBinding } from "three";
import type { AnimationClip, Interpolant, KeyframeTrack, Object3D } from "three";
import { interpolantOf } from "./clips.js";

/** Position, quaternion and scale. */
export const LOCAL_FLOATS: number = 10;

const OFFSETS: Readonly<Record<string, number | undefined>> = { position: 0, quaternion: 3, scale: 7 };

const sample: Float64Array = /* @__PURE__ */ new Float64Array(4);
/** All models share them, and they all write to `sample`. */
const interpolants: WeakMap<KeyframeTrack, Interpolant> = /* @__PURE__ */ new WeakMap();

export type Placed = Pick<Object3D, "position" | "quaternion" | "scale">;

export function readLocal({ position, quaternion, scale }: Placed, out: Float64Array, offset: number): void {
  position.toArray(out, offset);
  quaternion.toArray(out, offset + 3);
  scale.toArray(out, offset + 7);
}

export class ClipSampler {
  private constructor(
    private readonly tracks: readonly Interpolant[],
    private readonly offsets: readonly number[],
  ) {}

  /** Undefined unless each track sets a different transform of one of `objects`, whole. */
  static of(clip: AnimationClip, root: Object3D, objects: readonly Object3D[]): ClipSampler | undefined {
    if (clip.blendMode !== NormalAnimationBlendMode) return undefined;
    const offsets: number[] = [];
    for (const track of clip.tracks) {
      const { nodeName, objectName, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track.name);
      const row = objects.indexOf(PropertyBinding.findNode(root, nodeName) as Object3D);
      const offset = LOCAL_FLOATS * row + (OFFSETS[propertyName] ?? NaN);
      if (!(offset >= 0) || objectName || propertyIndex !== undefined || offsets.includes(offset)) return undefined;
      offsets.push(offset);
      if (!interpolants.has(track)) interpolants.set(track, interpolantOf(track, sample));
    }
    return new ClipSampler(
      clip.tracks.map((track) => interpolants.get(track)!),
      offsets,
    );
  }

  /** The objects' rows begin at `out[start]`. What has no track is left as it is. */
  write(time: number, out: Float64Array, start: number): void {
    const { tracks, offsets } = this;
    for (let i = 0; i < tracks.length; i++) {
      tracks[i].evaluate(time);
      const at = start + offsets[i];
      out[at] = sample[0];
      out[at + 1] = sample[1];
      out[at + 2] = sample[2];
      if (offsets[i] % LOCAL_FLOATS === OFFSETS.quaternion) out[at + 3] = sample[3];
    }
  }
}
