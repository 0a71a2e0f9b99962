import { D6Joint, RigidBody, T, deg } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";

/** A door that a motor leans against its limit, so that it follows `limit` (in degrees) both ways. */
export function Door(props: { limit: number; onHinge: (hinge: D6Joint) => void }): JSX.Element {
  const frame = [
    { size: [0.1, 2.2, 0.16], position: [-0.07, 1.1, 0] },
    { size: [0.1, 2.2, 0.16], position: [1.07, 1.1, 0] },
    { size: [1.24, 0.1, 0.16], position: [0.5, 2.25, 0] },
  ] as const;
  return (
    <>
      <RigidBody name="frame" type="static">
        <For each={frame}>
          {(beam) => (
            <T.Mesh position={beam.position}>
              <T.BoxGeometry args={beam.size} />
              <T.MeshStandardMaterial color="#f4efe6" />
            </T.Mesh>
          )}
        </For>
      </RigidBody>
      <RigidBody name="door" position={[0.5, 1.1, 0]} mass={20} draggable>
        <T.Mesh>
          <T.BoxGeometry args={[1, 2.1, 0.06]} />
          <T.MeshStandardMaterial color="#2f7f86" />
        </T.Mesh>
        <T.Mesh position={[0.38, -0.05, 0]} rotation={[deg(90), 0, 0]}>
          <T.CapsuleGeometry args={[0.04, 0.12]} />
          <T.MeshStandardMaterial color="#e8b84a" />
        </T.Mesh>
      </RigidBody>
      <D6Joint
        ref={props.onHinge}
        bodyA="frame"
        bodyB="door"
        anchor={[0, 1.1, 0]}
        axis={[0, -1, 0]}
        motion={{ twist: "limited" }}
        twistLimit={{ lower: 0, upper: deg(props.limit) }}
        drives={{ twist: { damping: 40 } }}
        targetAngularVelocity={[1.5, 0, 0]}
      />
    </>
  );
}
