import type { Axis, Drive, DriveName } from "@sinew/core";
import type { AxisSetup, Setup } from "./setup.js";

interface Preset {
  axes: Partial<Record<Axis, Partial<AxisSetup>>>;
  drives?: Partial<Record<DriveName, Drive>>;
  cone?: boolean;
  restitution?: number;
}

const motion = "limited";

export const PRESETS = {
  hinge: { axes: { twist: { motion, lower: -60, upper: 110 } }, restitution: 0.7 },
  slider: { axes: { y: { motion, lower: -0.7, upper: 0.7 } }, restitution: 0.7 },
  ball: { axes: { twist: { motion }, swingY: { motion, upper: 30 }, swingZ: { motion } }, restitution: 0.4 },
  knee: { axes: { swingZ: { motion, lower: 0, upper: 110 } }, cone: false },
  suspension: {
    axes: { x: { motion, lower: -0.1, upper: 0.5 }, twist: { motion: "free" } },
    drives: { x: { stiffness: 100, damping: 2 } },
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export function setupOf({ axes, drives, cone = true, restitution = 0 }: Preset): Setup {
  const axis = (name: Axis, reach: number): AxisSetup => ({
    motion: "locked",
    lower: -reach,
    upper: reach,
    target: 0,
    velocity: 0,
    ...axes[name],
  });
  const drive = (name: DriveName): Required<Drive> => ({
    stiffness: 0,
    damping: 0,
    forceLimit: 0,
    acceleration: false,
    ...drives?.[name],
  });
  return {
    axes: {
      x: axis("x", 0.3),
      y: axis("y", 0.3),
      z: axis("z", 0.3),
      twist: axis("twist", 60),
      swingY: axis("swingY", 45),
      swingZ: axis("swingZ", 45),
    },
    ball: false,
    extent: 0.3,
    cone,
    feel: { stiffness: 0, damping: 0, restitution },
    drives: {
      x: drive("x"),
      y: drive("y"),
      z: drive("z"),
      twist: drive("twist"),
      swing: drive("swing"),
      slerp: drive("slerp"),
    },
  };
}
