// A joint's limits as glass, in its frame A.
import type { D6Settings, Range } from "@sinew/core";
import { T } from "@sinew/solid";
import { Show, createMemo, onCleanup } from "solid-js";
import type { JSX } from "solid-js";
import { BufferGeometry, DoubleSide, MathUtils, Quaternion, Vector3 } from "three";
import { PAINT, times } from "../kit/shapes.js";
import { LINEAR } from "./setup.js";

const SEGMENTS: number = 64;

/** The surface from the origin to a rim, which is given for each `t` from 0 to 1. */
function Fan(props: { rim: (t: number) => Vector3; color: string }): JSX.Element {
  const geometry = createMemo(() => {
    const fan = new BufferGeometry().setFromPoints([
      new Vector3(),
      ...times(SEGMENTS + 1, (i) => i / SEGMENTS).map(props.rim),
    ]);
    onCleanup(() => fan.dispose());
    return fan.setIndex(times(SEGMENTS, (i) => [0, i + 1, i + 2]).flat());
  });
  return (
    <>
      <T.Mesh geometry={geometry()} castShadow={false}>
        <T.MeshBasicMaterial color={props.color} opacity={0.22} side={DoubleSide} depthWrite={false} transparent />
      </T.Mesh>
      <T.LineSegments>
        <T.EdgesGeometry args={[geometry(), 40]} />
        <T.LineBasicMaterial color={props.color} />
      </T.LineSegments>
    </>
  );
}

/** Where x points at these swing angles, each of which is 4·atan(s / (1 + w)) for a part s of the swing's quaternion. */
function swung(y: number, z: number): Vector3 {
  const [p, q] = [Math.tan(y / 4), Math.tan(z / 4)];
  return new Vector3(0.95, 0, 0).applyQuaternion(new Quaternion(0, 2 * p, 2 * q, 1 - p * p - q * q).normalize());
}

/** A cone's rim follows a cosine between the half-angles. A pyramid's is clipped, to make its corners. */
function sweep(limit: number | Range | undefined, cosine: number): number {
  if (typeof limit !== "object") return (limit ?? 0) * cosine;
  return MathUtils.lerp(limit.lower, limit.upper, MathUtils.clamp(0.5 + cosine / Math.SQRT2, 0, 1));
}

export function Bounds(props: { settings: D6Settings }): JSX.Element {
  const twist = (t: number): Vector3 => {
    const { lower = 0, upper = 0 } = props.settings.twistLimit ?? {};
    const angle = MathUtils.lerp(lower, upper, t);
    return new Vector3(0, Math.cos(angle), Math.sin(angle)).multiplyScalar(0.6);
  };
  const swing = (t: number): Vector3 => {
    const { y, z } = props.settings.swingLimit ?? {};
    return swung(sweep(y, Math.cos(2 * Math.PI * t)), sweep(z, Math.sin(2 * Math.PI * t)));
  };
  const travel = (axis: (typeof LINEAR)[number]): Range => {
    const extent = (props.settings.motion?.[axis] === "limited" && props.settings.linearLimit?.extent) || 0;
    return props.settings.axisLimits?.[axis] ?? { lower: -extent, upper: extent };
  };
  const along = (read: (range: Range) => number): Vector3 =>
    new Vector3().fromArray(LINEAR.map((axis) => read(travel(axis))));

  return (
    <>
      <Show when={props.settings.twistLimit}>
        <Fan rim={twist} color={PAINT.coral} />
      </Show>
      <Show when={props.settings.swingLimit}>
        <Fan rim={swing} color={PAINT.teal} />
      </Show>
      <Show when={props.settings.axisLimits ?? props.settings.linearLimit}>
        <T.Mesh
          position={along(({ lower, upper }) => (lower + upper) / 2)}
          scale={along(({ lower, upper }) => upper - lower + 0.22)}
          castShadow={false}
        >
          <Show when={props.settings.linearLimit} fallback={<T.BoxGeometry />}>
            <T.SphereGeometry args={[0.5]} />
          </Show>
          <T.MeshStandardMaterial color={PAINT.blue} opacity={0.25} depthWrite={false} transparent />
        </T.Mesh>
      </Show>
    </>
  );
}
