import { BoxCollider, Cloth, HingeJoint, RigidBody, Scene, T, deg } from "@sinew/solid";
import type { SceneProps } from "@sinew/solid";
import { For, createSignal } from "solid-js";
import type { JSX } from "solid-js";
import { Panel, TextField } from "../../controls/index.js";
import { PAINT, RoundedBox } from "../kit/shapes.js";
import { Card } from "./Card.js";

const STRAP: number = 1.5;

/** The straps are cloth, and carry the card's weight: an attachment pulls both ways. */
export default function Badge(props: SceneProps): JSX.Element {
  const [name, setName] = createSignal("Your name");
  let card: RigidBody | undefined;
  const flick = (): void =>
    card?.applyImpulse([0.25, 0.1, -0.2], { ...card.getPosition(), x: card.getPosition().x + 0.15 });

  return (
    <>
      <Scene camera={{ position: [0, 0, 4.4], target: [0, -0.1, 0], fov: 35 }} {...props}>
        <For each={[-1, 1]}>
          {(side) => (
            <T.Group position={[0, 0.24, 0.01 * side]} rotation={[0, 0, deg(13 * side)]}>
              <Cloth
                width={0.11}
                height={STRAP}
                segments={[2, 24]}
                position={[0, STRAP / 2, 0]}
                pins="top"
                attachments={[{ particle: "bottom", body: "clip" }]}
                density={0.5}
                stretchStiffness={1}
                shearStiffness={0.8}
                bendStiffness={0.5}
                mask={0}
              >
                <T.MeshStandardMaterial color={PAINT.coral} roughness={0.8} />
              </Cloth>
            </T.Group>
          )}
        </For>
        <RigidBody name="clip" position={[0, 0.2, 0]} mass={0.05} colliders="box" angularDamping={2}>
          <RoundedBox size={[0.15, 0.14, 0.05]} radius={0.02} color={PAINT.steel} />
        </RigidBody>
        <RigidBody
          ref={card}
          name="card"
          position={[0, -0.42, 0]}
          linearVelocity={[1.5, 0, 0]}
          angularVelocity={[0, 3, 0]}
          mass={0.1}
          linearDamping={0.8}
          angularDamping={1.5}
          draggable
        >
          <BoxCollider size={[0.76, 1.06, 0.02]} />
          <Card name={name()} />
          <HingeJoint bodyA="clip" anchor={[0, 0.5, 0]} axis={[0, 0, 1]} limit={{ lower: deg(-70), upper: deg(70) }} />
        </RigidBody>
      </Scene>
      <Panel>
        <TextField label="Name" value={name()} onChange={setName} />
        <button onClick={flick}>Flick</button>
        <p class="hint">Drag the card, and throw it.</p>
      </Panel>
    </>
  );
}
