import { BoxCollider, PairFlag, RigidBody, T, createFrame, deg } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { RepeatWrapping } from "three";
import { createDrawing } from "../kit/drawing.js";
import { Box, Cylinder, PAINT } from "../kit/shapes.js";

/** A static slab along x, whose contacts go to `modifyContacts`. Only the picture of its slats moves. */
export function Belt(props: { name: string; from: number; to: number; top: number; speed: number }): JSX.Element {
  const length = (): number => props.to - props.from;
  const slats = createDrawing(128, 1, (pen) => {
    pen.fillStyle = PAINT.ink;
    pen.fillRect(0, 0, 128, 1);
    pen.fillStyle = PAINT.steel;
    for (const x of [0, 32, 64, 96]) pen.fillRect(x, 0, 4, 1);
  });
  slats.wrapS = RepeatWrapping;
  createFrame((seconds) => {
    slats.repeat.x = length();
    slats.offset.x -= props.speed * seconds;
  });

  return (
    <RigidBody type="static" userData={props.name} position={[props.from + length() / 2, props.top - 0.1, 0]}>
      <BoxCollider size={[length(), 0.2, 1.1]} friction={0.9} report={PairFlag.ModifyContacts} />
      <T.Mesh>
        <T.BoxGeometry args={[length(), 0.2, 1.1]} />
        <T.MeshStandardMaterial map={slats} />
      </T.Mesh>
      <For each={[-1, 1]}>
        {(side) => (
          <>
            <Box size={[length() + 0.3, 0.22, 0.05]} position={[0, 0, 0.58 * side]} color={PAINT.amber} />
            <Cylinder
              radius={0.1}
              height={1.1}
              position={[(side * length()) / 2, 0, 0]}
              rotation={[deg(90), 0, 0]}
              color={PAINT.ink}
            />
            <For each={[-0.63, 0.63]}>
              {(z) => (
                <Box
                  size={[0.08, props.top, 0.05]}
                  position={[side * (length() / 2 - 0.1), 0.1 - props.top / 2, z]}
                  color={PAINT.steel}
                />
              )}
            </For>
          </>
        )}
      </For>
    </RigidBody>
  );
}
