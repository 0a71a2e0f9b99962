// A component for each kind of joint.
import { settingNames } from "@sinew/core";
import type * as Core from "@sinew/core";
import type { D6Settings, DistanceSettings, OneAxisSettings, SphericalSettings } from "@sinew/core";
import { asElement } from "../reactivity/compat.js";
import type { Element } from "../reactivity/compat.js";
import { Phase } from "../tree/node.js";
import { createMarker } from "./marker.js";
import { JointNode } from "./node.js";
import type { AnyJointSettings, JointKind, JointProps } from "./node.js";
import { d6Warnings } from "./warnings.js";

type Name = "D6" | "Fixed" | "Hinge" | "Slider" | "Spherical" | "Distance";

function define(name: Name, options: Pick<JointKind, "angles" | "warnings"> = {}): (props: object) => Element {
  const settings = new Set<keyof AnyJointSettings>(settingNames[`${name.toLowerCase() as Lowercase<Name>}Joint`]);
  const kind: JointKind = {
    ...options,
    component: `${name}Joint`,
    phase: Phase.links,
    settings,
    targets: new Set([...settings].filter((key) => key === "motor" || key.startsWith("target"))),
    props: new Set([...settings, "bodyA", "bodyB", "onBreak", "name", "userData"]),
    create: (world, joint) => world[`create${name}Joint`](joint),
  };
  return (props) => {
    const marker = createMarker();
    new JointNode(kind, marker, props).mount();
    return asElement(marker);
  };
}

/** The handle that the `ref` of `<D6Joint>` gives. */
export type D6Joint = Core.D6Joint;
/** The props of `<D6Joint>`. */
export interface D6JointProps extends JointProps<D6Joint>, D6Settings {}
/** The general joint: each of its six axes is locked, limited or free, and may be driven. */
export const D6Joint: (props: D6JointProps) => Element = /* @__PURE__ */ define("D6", {
  angles: ["twistLimit", "swingLimit", "targetAngles", "targetRotation"],
  warnings: d6Warnings,
});

/** The handle that the `ref` of `<FixedJoint>` gives. */
export type FixedJoint = Core.Joint;
/** The props of `<FixedJoint>`. */
export interface FixedJointProps extends JointProps<FixedJoint> {}
/** Holds two bodies together. */
export const FixedJoint: (props: FixedJointProps) => Element = /* @__PURE__ */ define("Fixed");

/** The handle that the `ref` of `<HingeJoint>` gives. */
export type HingeJoint = Core.HingeJoint;
/** The props of `<HingeJoint>`. */
export interface HingeJointProps extends JointProps<HingeJoint>, OneAxisSettings {}
/** Lets a body turn about `axis`, with an optional limit and motor. */
export const HingeJoint: (props: HingeJointProps) => Element = /* @__PURE__ */ define("Hinge", {
  angles: ["limit", "motor"],
});

/** The handle that the `ref` of `<SliderJoint>` gives. */
export type SliderJoint = Core.SliderJoint;
/** The props of `<SliderJoint>`. */
export interface SliderJointProps extends JointProps<SliderJoint>, OneAxisSettings {}
/** Lets a body slide along `axis`, with an optional limit and motor. */
export const SliderJoint: (props: SliderJointProps) => Element = /* @__PURE__ */ define("Slider");

/** The handle that the `ref` of `<SphericalJoint>` gives. */
export type SphericalJoint = Core.SphericalJoint;
/** The props of `<SphericalJoint>`. */
export interface SphericalJointProps extends JointProps<SphericalJoint>, SphericalSettings {}
/** A ball and socket at `anchor`, with an optional cone and twist limit. */
export const SphericalJoint: (props: SphericalJointProps) => Element = /* @__PURE__ */ define("Spherical", {
  angles: ["twistLimit", "swingLimit"],
});

/** The handle that the `ref` of `<DistanceJoint>` gives. */
export type DistanceJoint = Core.DistanceJoint;
/** The props of `<DistanceJoint>`. */
export interface DistanceJointProps extends JointProps<DistanceJoint>, DistanceSettings {}
/** A rod, a rope or a spring between two anchors. */
export const DistanceJoint: (props: DistanceJointProps) => Element = /* @__PURE__ */ define("Distance");
