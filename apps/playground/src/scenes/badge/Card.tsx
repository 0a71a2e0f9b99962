import { T, deg, useScene } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { createDrawing, drawMark } from "../kit/drawing.js";
import { PAINT } from "../kit/shapes.js";

/** Printed on both sides, and hung from a ring. */
export function Card(props: { name: string }): JSX.Element {
  const scene = useScene();
  const print = createDrawing(760, 1060, (pen) => {
    pen.roundRect(0, 0, 760, 1060, 56);
    pen.clip();
    pen.fillStyle = "#14171c";
    pen.fillRect(0, 0, 760, 1060);
    drawMark(pen, 380, 390, 500, PAINT.coral);
    pen.fillStyle = PAINT.chalk;
    pen.fillRect(0, 740, 760, 320);
    pen.fillStyle = PAINT.ink;
    pen.font = "650 104px 'Geist Variable', sans-serif";
    pen.fillText(props.name, 60, 890, 640);
    pen.font = "500 44px 'Geist Variable', sans-serif";
    pen.fillText("SINEW · ALL AREAS", 64, 980);
    scene.invalidate();
  });

  return (
    <>
      <T.Mesh position={[0, 0.53, 0]} rotation={[0, deg(70), 0]}>
        <T.TorusGeometry args={[0.055, 0.012]} />
        <T.MeshStandardMaterial color={PAINT.steel} metalness={0.5} roughness={0.3} />
      </T.Mesh>
      <For each={[0, deg(180)]}>
        {(turn) => (
          <T.Mesh rotation={[0, turn, 0]} receiveShadow={false}>
            <T.PlaneGeometry args={[0.76, 1.06]} />
            <T.MeshStandardMaterial map={print} roughness={0.25} transparent />
          </T.Mesh>
        )}
      </For>
    </>
  );
}
