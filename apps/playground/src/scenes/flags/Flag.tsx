import { Cloth, T } from "@sinew/solid";
import type { JSX } from "solid-js";
import { createDrawing, drawMark } from "../kit/drawing.js";
import { Ball, Cylinder, PAINT } from "../kit/shapes.js";
import type { Triple } from "../kit/shapes.js";

interface FlagProps {
  name: string;
  foot: Triple;
  height: number;
  /** In kg/m². */
  density: number;
  color: string;
  wind: Triple;
}

export function Flag(props: FlagProps): JSX.Element {
  const print = createDrawing(600, 400, (pen) => {
    pen.fillStyle = props.color;
    pen.fillRect(0, 0, 600, 400);
    pen.fillStyle = PAINT.chalk;
    for (const y of [24, 360]) pen.fillRect(0, y, 600, 16);
    drawMark(pen, 300, 200, 280, PAINT.chalk);
  });

  return (
    <T.Group position={props.foot}>
      <Cylinder radius={0.22} height={0.1} position={[0, 0.05, 0]} color={PAINT.ink} />
      <Cylinder radius={0.03} height={props.height} position={[0, props.height / 2, 0]} color={PAINT.chalk} />
      <Ball radius={0.07} position={[0, props.height, 0]} color={PAINT.amber} />
      <Cloth
        name={props.name}
        width={1.95}
        height={1.3}
        segments={[36, 24]}
        position={[1, props.height - 0.75, 0]}
        pins="left"
        density={props.density}
        wind={props.wind}
        draggable
      >
        <T.MeshStandardMaterial map={print} roughness={0.7} />
      </Cloth>
    </T.Group>
  );
}
