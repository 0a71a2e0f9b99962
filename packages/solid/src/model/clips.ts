// The props that choose a model's clips.
import type { AnimationClip, Interpolant, KeyframeTrack } from "three";
import { badProp } from "../reactivity/diagnostics.js";

/** One of the file's clips by its name or its index, or a clip from elsewhere whose tracks name the model's nodes. */
export type ClipChoice = string | number | AnimationClip;

/** A clip, and how it plays. */
export interface ClipOptions {
  /** Which clip. */
  clip: ClipChoice;
  /** With false it plays once, stays in its last pose, and calls `onAnimationEnd`. Default: true. */
  loop?: boolean;
  /** Seconds over which it takes over from what was playing. Default: 0.25, or 0 if nothing was. */
  fade?: number;
  /** Its share of the pose, from 0 to 1. What the weights leave of 1 goes to the rest pose. Default: 1. */
  weight?: number;
  /** Multiplies its own rate. Below 0 it plays backwards. Default: 1. */
  speed?: number;
}

/** The props of `<Model>` that play its clips. */
export interface AnimationProps {
  /** What plays: a clip, `true` for the first, or a list to blend by weight. A change fades across. Default: none. */
  animation?: boolean | ClipChoice | ClipOptions | readonly (ClipChoice | ClipOptions)[];
  /** Multiplies the rate of every clip. Default: 1. */
  animationSpeed?: number;
  /** Called after the step in which a clip that does not loop has reached its end. */
  onAnimationEnd?: (clip: AnimationClip) => void;
}

/** `ClipOptions`, checked and with its clip found. */
export interface ClipRequest extends Required<Omit<ClipOptions, "clip" | "fade">> {
  readonly clip: AnimationClip;
  readonly fade: number | undefined;
}

export function interpolantOf(track: KeyframeTrack, result?: Float64Array): Interpolant {
  // The types of three.js leave this method out.
  return (track as unknown as { createInterpolant(result?: Float64Array): Interpolant }).createInterpolant(result);
}

function isClip(value: unknown): value is AnimationClip {
  return Array.isArray((value as Partial<AnimationClip> | null | undefined)?.tracks);
}

function findClip(clips: readonly AnimationClip[], choice: ClipChoice): AnimationClip {
  if (isClip(choice)) return choice;
  const clip = typeof choice === "number" ? clips[choice] : clips.find(({ name }) => name === choice);
  if (clip) return clip;
  const names = clips.map(({ name }) => JSON.stringify(name)).join(", ");
  throw badProp("animation", choice, `one of the file's clips (${names || "it has none"})`);
}

export function checkNumber(prop: string, value: number, least: number = -Infinity): number {
  if (Number.isFinite(value) && value >= least) return value;
  throw badProp(prop, value, least === 0 ? "a finite number, 0 or more" : "a finite number");
}

export function readRequests(clips: readonly AnimationClip[], animation: AnimationProps["animation"]): ClipRequest[] {
  if (animation === undefined || animation === false) return [];
  const requests = [animation === true ? 0 : animation].flat().map((item): ClipRequest => {
    const options: ClipOptions = typeof item === "object" && item !== null && !isClip(item) ? item : { clip: item };
    const { loop = true, fade, weight = 1, speed = 1 } = options;
    return {
      clip: findClip(clips, options.clip),
      loop,
      fade: fade === undefined ? undefined : checkNumber("animation.fade", fade, 0),
      weight: checkNumber("animation.weight", weight, 0),
      speed: checkNumber("animation.speed", speed),
    };
  });
  const twice = requests.find(({ clip }, i) => requests.findIndex((other) => other.clip === clip) < i);
  if (twice) throw badProp("animation", [twice.clip.name, twice.clip.name], "a list of different clips");
  return requests;
}
