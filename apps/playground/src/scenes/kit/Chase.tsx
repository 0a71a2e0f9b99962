import { T, createFrame } from "@sinew/solid";
import type { CameraOptions } from "@sinew/solid";
import type { JSX } from "solid-js";
import { Vector3 } from "three";
import type { Group } from "three";
import type { Triple } from "./shapes.js";

/** How fast the camera catches up, in 1/s. */
const RATE: number = 4;
const UP: Vector3 = new Vector3(0, 1, 0);

/** Inside a body, gives the `camera` of a `<Scene>` that trails it at `offset`, and turns with it but never rolls. */
export function Chase(props: { offset: Triple; onMove: (camera: CameraOptions) => void }): JSX.Element {
  let mount!: Group;
  let position: Vector3 | undefined;
  createFrame((seconds) => {
    const target = mount.getWorldPosition(new Vector3());
    const { x, z } = mount.getWorldDirection(new Vector3());
    const wanted = new Vector3(...props.offset).applyAxisAngle(UP, Math.atan2(x, z)).add(target);
    position = wanted.lerp(position ?? wanted, Math.exp(-RATE * seconds));
    props.onMove({ position, target });
  });
  return <T.Group ref={mount} position={[0, 0.8, 0]} />;
}
