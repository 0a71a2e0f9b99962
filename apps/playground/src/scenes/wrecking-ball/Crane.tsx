import { HingeJoint, RigidBody, T, deg } from "@sinew/solid";
import { For } from "solid-js";
import type { JSX } from "solid-js";
import { Box, Cylinder, PAINT, times } from "../kit/shapes.js";

/** A lattice girder, up from the origin in bays of half a metre. */
function Girder(props: { bays: number }): JSX.Element {
  return (
    <For each={times(4, (side) => deg(90 * side))}>
      {(turn) => (
        <T.Group rotation={[0, turn, 0]}>
          <Box size={[0.07, props.bays / 2, 0.07]} position={[0.25, props.bays / 4, 0.25]} color={PAINT.amber} />
          <For each={times(props.bays, (bay) => bay)}>
            {(bay) => (
              <Box
                size={[0.04, 0.7, 0.04]}
                position={[0, (bay + 0.5) / 2, 0.25]}
                rotation={[0, 0, deg(bay % 2 ? 45 : -45)]}
                color={PAINT.amber}
              />
            )}
          </For>
        </T.Group>
      )}
    </For>
  );
}

/** A mast, and a body named "jib" that a motor turns to `slew`, in radians. Its tip starts over the origin. */
export function Crane(props: { slew: number }): JSX.Element {
  return (
    <T.Group position={[0, 0, -4.5]}>
      <RigidBody type="static">
        <Box size={[1.6, 0.3, 1.6]} position={[0, 0.15, 0]} color={PAINT.steel} />
        <Girder bays={12} />
      </RigidBody>
      <RigidBody name="jib" position={[0, 6.7, 0]} colliders={false} mass={5000} inertia={[4e4, 4e4, 4e4]}>
        <Cylinder radius={0.5} height={0.45} position={[0, -0.5, 0]} color={PAINT.ink} />
        <Box size={[0.9, 0.9, 1]} position={[0, -0.1, -1.7]} color={PAINT.steel} />
        <Box size={[0.3, 0.2, 0.4]} position={[0, -0.25, 4.5]} color={PAINT.ink} />
        <T.Group position={[0, 0, -1.7]} rotation={[deg(90), 0, 0]}>
          <Girder bays={13} />
        </T.Group>
        <HingeJoint axis={[0, 1, 0]} motor={{ target: props.slew, stiffness: 1e6, damping: 1e6, forceLimit: 1e5 }} />
      </RigidBody>
    </T.Group>
  );
}
