import { CapsuleCollider, RigidBody, SphericalJoint, T, deg } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { Ball, PAINT, times } from "../kit/shapes.js";

const LINKS: number = 14;
const PITCH: number = 0.3;
const RADIUS: number = 0.65;

/** Hangs from the origin, by the body that is named `from`. */
export function Chain(props: {
  from: string;
  ballMass: number;
  onShackle: (joint: SphericalJoint) => void;
}): JSX.Element {
  return (
    <>
      <For each={times(LINKS, (i) => i)}>
        {(i) => (
          <RigidBody name={`link ${i}`} position={[0, -PITCH * (i + 0.5), 0]} mass={8} angularDamping={2} draggable>
            <CapsuleCollider radius={0.09} height={0.2} />
            <T.Mesh rotation={[0, deg(90 * i), 0]} scale={[1, 1.7, 1]}>
              <T.TorusGeometry args={[0.09, 0.026, 8, 16]} />
              <T.MeshStandardMaterial color={PAINT.steel} metalness={0.5} roughness={0.35} />
            </T.Mesh>
            <SphericalJoint bodyA={i > 0 ? `link ${i - 1}` : props.from} anchor={[0, PITCH / 2, 0]} />
          </RigidBody>
        )}
      </For>
      <RigidBody name="ball" position={[0, -PITCH * LINKS - RADIUS, 0]} mass={props.ballMass} draggable>
        <Ball radius={RADIUS} color={PAINT.ink} />
        <SphericalJoint ref={props.onShackle} bodyA={`link ${LINKS - 1}`} anchor={[0, RADIUS, 0]} />
      </RigidBody>
    </>
  );
}
