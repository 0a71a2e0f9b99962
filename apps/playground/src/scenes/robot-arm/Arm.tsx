import { HingeJoint, RigidBody, SliderJoint, deg } from "@sinew/solid";
import type { HingeJointProps } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { Box, Cylinder, PAINT, RoundedBox } from "../kit/shapes.js";

/** In degrees, and `grip` in percent. */
export type Pose = Record<"base" | "shoulder" | "elbow" | "wrist" | "grip", number>;

function servo(degrees: number): HingeJointProps["motor"] {
  return { target: deg(degrees), stiffness: 4e4, damping: 1.6e4, forceLimit: 2000 };
}

function Knuckle(props: { radius: number }): JSX.Element {
  return <Cylinder radius={props.radius} height={2 * props.radius} rotation={[deg(90), 0, 0]} color={PAINT.ink} />;
}

/** Each body is placed in the one before it, and hinged to it at its own origin. */
export function Arm(props: { pose: Pose }): JSX.Element {
  return (
    <RigidBody name="base" position={[0, 0.2, 0]} mass={40}>
      <Cylinder radius={0.36} height={0.24} color={PAINT.coral} />
      <HingeJoint axis={[0, 1, 0]} motor={servo(props.pose.base)} />

      <RigidBody name="upper arm" position={[0, 0.3, 0]} mass={15}>
        <Knuckle radius={0.2} />
        <RoundedBox size={[0.25, 1.1, 0.25]} radius={0.06} position={[0, 0.55, 0]} color={PAINT.coral} />
        <HingeJoint bodyA="base" axis={[0, 0, 1]} motor={servo(props.pose.shoulder)} />

        <RigidBody name="forearm" position={[0, 1.1, 0]} mass={10}>
          <Knuckle radius={0.17} />
          <RoundedBox size={[1.4, 0.18, 0.18]} radius={0.05} position={[0.7, 0, 0]} color={PAINT.coral} />
          <HingeJoint bodyA="upper arm" axis={[0, 0, 1]} motor={servo(props.pose.elbow)} />

          <RigidBody name="hand" position={[1.4, 0, 0]} mass={5}>
            <Knuckle radius={0.125} />
            <Cylinder radius={0.07} height={0.3} position={[0, -0.2, 0]} color={PAINT.steel} />
            <Box size={[0.18, 0.1, 0.54]} position={[0, -0.38, 0]} color={PAINT.coral} />
            <HingeJoint bodyA="forearm" axis={[0, 0, 1]} motor={servo(props.pose.wrist)} />

            <For each={[-1, 1]}>
              {(side) => (
                <RigidBody position={[0, -0.6, 0.23 * side]} mass={1} friction={1.5}>
                  <Box size={[0.14, 0.34, 0.04]} color={PAINT.ink} />
                  <SliderJoint
                    bodyA="hand"
                    axis={[0, 0, -side]}
                    limit={{ lower: 0, upper: 0.2 }}
                    motor={{ target: 0.002 * props.pose.grip, stiffness: 2000, damping: 400 }}
                  />
                </RigidBody>
              )}
            </For>
          </RigidBody>
        </RigidBody>
      </RigidBody>
    </RigidBody>
  );
}
