import { Cloth, T, createBeforeStep } from "@sinew/solid";
import { createSignal } from "solid-js";
import type { JSX } from "solid-js";

/** Seconds between gusts. */
const GUST: number = 0.15;

/** A flag that flutters because its external acceleration keeps changing at random. */
export function Flag(): JSX.Element {
  const [push, setPush] = createSignal<[number, number, number]>([24, 6, 0]);
  const around = (middle: number, spread: number): number => middle + spread * (2 * Math.random() - 1);
  let calm = 0;
  createBeforeStep((dt) => {
    calm += dt;
    if (calm < GUST) return;
    calm = 0;
    setPush([around(24, 10), around(6, 8), around(0, 40)]);
  });

  return (
    <>
      <T.Mesh position={[0, 1.7, 0]}>
        <T.CylinderGeometry args={[0.03, 0.04, 3.4]} />
        <T.MeshStandardMaterial color="#8a9099" />
      </T.Mesh>
      <Cloth
        name="flag"
        width={1.5}
        height={1}
        position={[0.78, 2.85, 0]}
        pins="left"
        externalAcceleration={push()}
        draggable
      >
        <T.MeshStandardMaterial color="#f2a516" roughness={0.8} />
      </Cloth>
    </>
  );
}
