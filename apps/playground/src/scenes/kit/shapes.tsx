// Coloured meshes, to keep the scenes short. Inside a `<RigidBody>`, each becomes the collider of its exact shape.
import { T, createT } from "@sinew/solid";
import type { ThreeProps } from "@sinew/solid";
import type { JSX, ParentProps } from "solid-js";
import type { Mesh } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

export type Triple = readonly [number, number, number];

export const PAINT = {
  coral: "#e8552f",
  amber: "#f2a516",
  teal: "#1f8a8f",
  blue: "#3b5bdb",
  sand: "#d9c3a0",
  chalk: "#f4efe6",
  steel: "#8a9099",
  ink: "#2a303a",
} as const;

export const BRIGHTS: readonly string[] = [PAINT.coral, PAINT.amber, PAINT.teal, PAINT.blue, PAINT.chalk];

interface Look extends Pick<ThreeProps<typeof Mesh>, "name" | "position" | "rotation"> {
  color: string;
}

const Addons = createT({ RoundedBoxGeometry });

function Painted(props: ParentProps<{ look: Look }>): JSX.Element {
  return (
    <T.Mesh position={props.look.position} rotation={props.look.rotation} name={props.look.name}>
      {props.children}
      <T.MeshStandardMaterial color={props.look.color} roughness={0.5} />
    </T.Mesh>
  );
}

export function Box(props: Look & { size: Triple }): JSX.Element {
  return (
    <Painted look={props}>
      <T.BoxGeometry args={props.size} />
    </Painted>
  );
}

/** Its collider is a hull, unless the body asks for `colliders="box"`. */
export function RoundedBox(props: Look & { size: Triple; radius: number }): JSX.Element {
  return (
    <Painted look={props}>
      <Addons.RoundedBoxGeometry args={[...props.size, 3, props.radius]} />
    </Painted>
  );
}

export function Ball(props: Look & { radius: number }): JSX.Element {
  return (
    <Painted look={props}>
      <T.SphereGeometry args={[props.radius]} />
    </Painted>
  );
}

export function Cylinder(props: Look & { radius: number; height: number }): JSX.Element {
  return (
    <Painted look={props}>
      <T.CylinderGeometry args={[props.radius, props.radius, props.height]} />
    </Painted>
  );
}

export function Capsule(props: Look & { radius: number; height: number }): JSX.Element {
  return (
    <Painted look={props}>
      <T.CapsuleGeometry args={[props.radius, props.height, 6, 16]} />
    </Painted>
  );
}

/** A list of `count` things, each made from its index. */
export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
