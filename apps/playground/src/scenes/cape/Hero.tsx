import { Cloth, T, createBeforeStep, deg } from "@sinew/solid";
import type { ClothCapsule } from "@sinew/solid";
import { For, createSignal, onMount } from "solid-js";
import type { JSX, ParentProps } from "solid-js";
import { CylinderGeometry, MathUtils } from "three";
import type { Group } from "three";
import { Ball, Capsule, PAINT, RoundedBox } from "../kit/shapes.js";
import type { Triple } from "../kit/shapes.js";

const LENGTH: number = 1.15;
/** Part of a cone, around the back, that hangs from the origin. */
const CAPE: CylinderGeometry = new CylinderGeometry(0.17, 0.62, LENGTH, 22, 24, true, deg(105), deg(150)).translate(
  0,
  -LENGTH / 2,
  0,
);

/** A figure that faces +z and runs on the spot at `speed`, in m/s. `slack` is how far the hem may stray, in metres. */
export function Hero(props: { speed: number; slack: number }): JSX.Element {
  const [phase, setPhase] = createSignal(0);
  const [effort, setEffort] = createSignal(0);
  createBeforeStep((dt) => {
    setEffort((now) => now + 8 * dt * (Math.min(props.speed / 4, 1) - now));
    setPhase((now) => now + dt * (5 + 1.3 * props.speed));
  });
  const swing = (side: number, lag = 0): number => effort() * side * Math.sin(phase() - lag);

  // Each limb lends the cape a capsule, which follows the two objects at its ends.
  const [capsules, setCapsules] = createSignal<ClothCapsule[]>([]);
  function Limb(
    limb: ParentProps<{ at?: Triple; bend: number; length: number; radius: number; color: string }>,
  ): JSX.Element {
    let a!: Group, b!: Group;
    onMount(() => setCapsules((all) => [...all, { a, b, radiusA: limb.radius, radiusB: limb.radius }]));
    return (
      <T.Group ref={a} position={limb.at} rotation={[limb.bend, 0, 0]}>
        <Capsule radius={limb.radius} height={limb.length} position={[0, -limb.length / 2, 0]} color={limb.color} />
        <T.Group ref={b} position={[0, -limb.length, 0]}>
          {limb.children}
        </T.Group>
      </T.Group>
    );
  }

  return (
    <T.Group
      position={[0, 1.44 + 0.03 * swing(1) * Math.sin(phase()), 0]}
      rotation={[0.16 * effort(), 0.1 * swing(1), 0]}
    >
      <Ball radius={0.135} position={[0, 0.22, 0.02]} color={PAINT.chalk} />
      <RoundedBox size={[0.2, 0.075, 0.12]} radius={0.035} position={[0, 0.235, 0.1]} color={PAINT.ink} />
      <Limb at={[0, -0.09, 0]} bend={0} length={0.36} radius={0.155} color={PAINT.blue} />
      <For each={[-1, 1]}>
        {(side) => (
          <>
            <Limb
              at={[0.21 * side, -0.06, 0.02]}
              bend={-0.7 * swing(side)}
              length={0.27}
              radius={0.055}
              color={PAINT.blue}
            >
              <Limb bend={-0.15 - 1.3 * effort()} length={0.26} radius={0.05} color={PAINT.chalk} />
            </Limb>
            <Limb
              at={[0.09 * side, -0.55, 0]}
              bend={0.7 * swing(side) - 0.4 * effort()}
              length={0.41}
              radius={0.08}
              color={PAINT.ink}
            >
              <Limb bend={0.7 * (effort() + swing(side, 1.4))} length={0.41} radius={0.065} color={PAINT.ink}>
                <RoundedBox size={[0.13, 0.1, 0.25]} radius={0.045} position={[0, -0.02, 0.05]} color={PAINT.amber} />
              </Limb>
            </Limb>
          </>
        )}
      </For>
      <Cloth
        name="cape"
        geometry={CAPE}
        position={[0, 0.05, 0.01]}
        paint={({ y }) => MathUtils.clamp(-y / LENGTH, 0, 1)}
        pins="top"
        maxDistance={props.slack}
        capsules={capsules()}
        density={0.7}
        mask={0}
        thickness={0.02}
      >
        <T.MeshStandardMaterial color={PAINT.coral} roughness={0.7} />
      </Cloth>
    </T.Group>
  );
}
