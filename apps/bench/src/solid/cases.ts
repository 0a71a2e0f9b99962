// What is measured of the Solid components.

/** The mean frame of a pile, in milliseconds. */
export interface FrameCost {
  /** The core's `World.step`. */
  stepMs: number;
  /** All the rest of `advance`. */
  outsideMs: number;
}

export interface SleepCost {
  /** Frames that the scene asked for, out of `of`, once its last body slept and was drawn. */
  frames: number;
  of: number;
}

export interface MountCost {
  /** The process's first mount of `FEW` bodies, in cold code. */
  firstMs: number;
  /** The mean of later ones. */
  fewMs: number;
  /** The same for `MANY`. The peer is not asked. */
  manyMs?: number;
}

export interface Costs {
  meshes: FrameCost;
  instances: FrameCost;
  asleep: SleepCost;
  mount: MountCost;
  "mount-peer": MountCost;
}

export type Case = keyof Costs;

export const CASES: readonly Case[] = ["meshes", "instances", "asleep", "mount", "mount-peer"];

export const FEW = 1000;
export const MANY = 10_000;

export const PEER = "@react-three/rapier";
