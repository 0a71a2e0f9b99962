import { D6Joint, NameScope, RigidBody, deg } from "@sinew/solid";
import { For, Show } from "solid-js";
import type { JSX } from "solid-js";
import { Quaternion, Vector3 } from "three";
import { Capsule, PAINT } from "../kit/shapes.js";
import type { Triple } from "../kit/shapes.js";

interface Bone {
  name: string;
  parent?: string;
  /** The joint with the parent, and the far end. */
  from: Triple;
  to: Triple;
  radius: number;
  /** The joint's limits, in degrees: backwards, forwards, to either side, and about the bone. */
  reach: readonly [back: number, forth: number, aside: number, twist: number];
  color?: string;
}

// prettier-ignore
const BONES: readonly Bone[] = [
  { name: "hips", from: [0, 0.86, 0], to: [0, 1.14, 0], radius: 0.135, reach: [0, 0, 0, 0], color: PAINT.ink },
  { name: "chest", parent: "hips", from: [0, 1.06, 0], to: [0, 1.52, 0], radius: 0.155, reach: [20, 50, 25, 30] },
  { name: "head", parent: "chest", from: [0, 1.52, 0], to: [0, 1.79, 0], radius: 0.115, reach: [35, 45, 30, 60], color: PAINT.sand },
  ...[-1, 1].flatMap((x): Bone[] => [
    { name: `arm ${x}`, parent: "chest", from: [0.13 * x, 1.42, 0], to: [0.5 * x, 1.42, 0], radius: 0.06, reach: [40, 100, 80, 45] },
    { name: `forearm ${x}`, parent: `arm ${x}`, from: [0.46 * x, 1.42, 0], to: [0.84 * x, 1.42, 0], radius: 0.05, reach: [0, 135, 3, 20], color: PAINT.sand },
    { name: `thigh ${x}`, parent: "hips", from: [0.09 * x, 0.96, 0], to: [0.11 * x, 0.45, 0], radius: 0.08, reach: [20, 100, 35, 20], color: PAINT.ink },
    { name: `shin ${x}`, parent: `thigh ${x}`, from: [0.11 * x, 0.52, 0], to: [0.12 * x, 0, 0], radius: 0.065, reach: [130, 0, 3, 5], color: PAINT.ink },
  ]),
];

/** Stands on the origin, facing +z. `tone` pulls each joint back to that pose, in N·m/rad. */
export function Ragdoll(props: { shirt: string; tone: number }): JSX.Element {
  return (
    <NameScope>
      <For each={BONES}>
        {({ name, parent, from, to, radius, reach, color }) => {
          const [back, forth, aside, twist] = reach.map(deg);
          const along = new Vector3(...to).sub(new Vector3(...from));
          const middle = new Vector3(...from).addScaledVector(along, 0.5);
          const upright = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.clone().normalize());
          return (
            <>
              <RigidBody name={name} position={middle} rotation={upright} friction={0.3} draggable>
                <Capsule radius={radius} height={along.length() - 2 * radius} color={color ?? props.shirt} />
              </RigidBody>
              <Show when={parent}>
                <D6Joint
                  bodyA={parent}
                  bodyB={name}
                  anchor={from}
                  axis={along}
                  normal={[0, 0, 1]}
                  motion={{ twist: "limited", swingY: "limited", swingZ: "limited" }}
                  twistLimit={{ lower: -twist, upper: twist }}
                  swingLimit={{ y: { lower: -aside, upper: aside }, z: { lower: -back, upper: forth } }}
                  drives={{ slerp: { stiffness: props.tone, damping: 0.3 + props.tone / 20 } }}
                />
              </Show>
            </>
          );
        }}
      </For>
    </NameScope>
  );
}
