// The gains of a figure's drives. Each is tuned to all that hangs from its joint, or a shoulder would sag under its arm.
import type { D6Settings, Drive } from "@sinew/core";
import type { Vector3 } from "three";
import type { BoneSettings } from "./options.js";

/** All that hangs from a joint, in the file's pose. */
export interface Load {
  /** kg */
  mass: number;
  /** Σ m·r about the joint (kg·m): its weight's torque when held out level, over gravity. */
  moment: number;
  /** Σ m·r² about the joint (kg·m²). */
  inertia: number;
  /** Σ m·r as a level vector (kg·m). */
  lean: Vector3;
}

/** 5 Hz, in rad/s. A drive with a target spin then misses a stride of 1 Hz by 4 %. */
const FREQUENCY: number = 10 * Math.PI;
/** The most that a part droops under its own weight (rad). Without this, a short one such as a hand would. */
const DROOP: number = (3 * Math.PI) / 180;
/** The same for the root, as a share of the figure's size. */
const SAG: number = 0.01;
/** The hold is this much slower sideways and in turning, so that a blow shows. Slower still, it would miss a run. */
const STAGGER = { sideways: 0.22, turning: 0.35 } as const;
/** The most that the hold bears at a strength of 1, in weights of the figure. */
const MOST_WEIGHTS: number = 4;
/** The damping ratio of a limp joint's swing under the Earth's gravity. So a foot settles sooner than a leg, at any scale. */
const LIMP_DAMPING: number = 0.3;
const EARTH_GRAVITY: number = 9.81;

function spring(stiffness: number, inertia: number, strength: number): Drive {
  return { stiffness: strength * stiffness, damping: 2 * Math.sqrt(strength * stiffness * inertia) };
}

/** `lead` is the share of the damping that pulls towards the clip's spin. The rest is that of a limp joint. */
export function jointDrives(
  { moment, inertia }: Load,
  bone: BoneSettings,
  strength: number,
  gravity: number,
): { drives: D6Settings["drives"]; lead: number } {
  const stiffness = bone.stiffness ?? inertia * FREQUENCY ** 2 + (moment * gravity) / DROOP;
  const active = Math.sqrt(strength) * (bone.damping ?? 2 * Math.sqrt(stiffness * inertia));
  const limp = 2 * LIMP_DAMPING * Math.sqrt(moment * EARTH_GRAVITY * inertia);
  const damping = active + Math.max(1 - Math.sqrt(strength), 0) * limp;
  const drive = { stiffness: strength * stiffness, damping };
  // A hinge ignores `slerp`, and any other joint `twist`.
  return { drives: { slerp: drive, twist: drive }, lead: damping > 0 ? active / damping : 0 };
}

/** Holds a root where the clip has it. No figure balances by its joints alone. */
export function holdDrives(load: Load, size: number, strength: number, gravity: number): D6Settings["drives"] {
  const { mass, moment, inertia } = load;
  const rate = FREQUENCY ** 2 + gravity / (SAG * size);
  const forceLimit = strength * MOST_WEIGHTS * mass * gravity;
  const sideways = { ...spring(mass * rate * STAGGER.sideways ** 2, mass, strength), forceLimit };
  const turning = spring(
    (inertia * FREQUENCY ** 2 + (moment * gravity) / DROOP) * STAGGER.turning ** 2,
    inertia,
    strength,
  );
  return {
    x: sideways,
    y: { ...spring(mass * rate, mass, strength), forceLimit },
    z: sideways,
    slerp: { ...turning, forceLimit: strength * MOST_WEIGHTS * gravity * Math.sqrt(inertia * mass) },
  };
}

/**
 * A clip's feet slide, all the more if it walks on the spot, so they would trip a figure that its hold carries along.
 * They get their friction back as the hold weakens. A pair takes the root of the product, hence the high power.
 */
export function legFriction(friction: number = 0.5, hold: number): number {
  return friction * Math.max(1 - hold, 0) ** 4;
}
