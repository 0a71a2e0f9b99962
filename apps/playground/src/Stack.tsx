import { RigidBody, T, createBeforeStep, createFrame } from "@sinew/solid";
import type { Contact } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { BufferAttribute, BufferGeometry, Vector3 } from "three";

const SIDE: number = 0.45;
const ROWS: number = 4;
const MAX_LINES: number = 1024;
/** Metres of line for an impulse of e − 1 N·s. The length grows with the logarithm, so that a hit stays on screen. */
const LINE_SCALE: number = 0.8;

const BOXES: [number, number, number][] = Array.from({ length: ROWS }, (_, row) =>
  Array.from({ length: ROWS - row }, (_, i): [number, number, number] => [
    (i - (ROWS - row - 1) / 2) * (SIDE + 0.03),
    (row + 0.5) * SIDE,
    0,
  ]),
).flat();

/** A red line from each contact point of the latest step, along its impulse. Returns the lines and their feed. */
function createImpulseLines(): [lines: JSX.Element, add: (contact: Contact) => void] {
  const ends = new BufferAttribute(new Float32Array(6 * MAX_LINES), 3);
  const geometry = new BufferGeometry().setAttribute("position", ends);
  const tip = new Vector3();
  let count = 0;
  createBeforeStep(() => (count = 0));
  createFrame(() => {
    geometry.setDrawRange(0, 2 * count);
    ends.needsUpdate = true;
  });

  const add = (contact: Contact): void => {
    for (const { position, impulse } of contact.points.slice(0, MAX_LINES - count)) {
      tip
        .copy(impulse)
        .setLength(LINE_SCALE * Math.log1p(tip.length()))
        .add(position);
      ends.setXYZ(2 * count, position.x, position.y, position.z).setXYZ(2 * count + 1, tip.x, tip.y, tip.z);
      count++;
    }
  };
  const lines = (
    <T.LineSegments geometry={geometry} frustumCulled={false}>
      <T.LineBasicMaterial color="red" depthTest={false} transparent />
    </T.LineSegments>
  );
  return [lines, add];
}

/** A stack of boxes at `x`, and a ball on its way to it. */
export function Stack(props: { x: number; onHit: (contact: Contact) => void }): JSX.Element {
  const [lines, addLines] = createImpulseLines();
  return (
    <>
      {lines}
      <T.Group position={[props.x, 0, 0]}>
        <For each={BOXES}>
          {(position) => (
            <RigidBody position={position} mass={2} canSleep={false} draggable onContact={addLines}>
              <T.Mesh>
                <T.BoxGeometry args={[SIDE, SIDE, SIDE]} />
                <T.MeshStandardMaterial color="#d9c3a0" />
              </T.Mesh>
            </RigidBody>
          )}
        </For>
        <RigidBody
          name="ball"
          position={[1.2, 0.4, 4.5]}
          linearVelocity={[-1.3, 4.9, -4.6]}
          mass={6}
          rollingResistance={0.2}
          draggable
          onContactEnter={props.onHit}
        >
          <T.Mesh>
            <T.SphereGeometry args={[0.28]} />
            <T.MeshStandardMaterial color="#3b5bdb" roughness={0.35} />
          </T.Mesh>
        </RigidBody>
      </T.Group>
    </>
  );
}
