import { Scene, T, createJointState, deg } from "@sinew/solid";
import type { Contact, D6Joint, SceneProps } from "@sinew/solid";
import { Show, createSignal } from "solid-js";
import type { JSX } from "solid-js";
import { Door } from "./Door.js";
import { Flag } from "./Flag.js";
import { Stack } from "./Stack.js";

/** A joint, cloth and contact events, side by side. `scene` overrides the props of the scene. */
export function Tour(props: { scene?: SceneProps }): JSX.Element {
  const [limit, setLimit] = createSignal(60);
  const [hinge, setHinge] = createSignal<D6Joint>();
  const [round, setRound] = createSignal(1);
  const [hardest, setHardest] = createSignal(0);
  const door = createJointState(hinge);

  const onHit = ({ impulse, other }: Contact): void => {
    if (other.name !== "ground") setHardest((most) => Math.max(most, Math.hypot(impulse.x, impulse.y, impulse.z)));
  };
  const throwAgain = (): void => {
    setHardest(0);
    setRound((count) => count + 1);
  };

  return (
    <>
      <div class="panel">
        <h1>Sinew</h1>
        <label>
          Door limit <span>{limit()}°</span>
          <input
            type="range"
            max="170"
            value={limit()}
            onInput={(event) => setLimit(event.currentTarget.valueAsNumber)}
          />
        </label>
        <label>
          Door angle <output name="angle">{Math.round(door.twist() / deg(1))}°</output>
        </label>
        <label>
          Ball's hardest hit <output name="hit">{hardest().toFixed(1)} N·s</output>
        </label>
        <button onClick={throwAgain}>Throw again</button>
      </div>
      <Scene
        controls
        ground
        camera={{ position: [1, 2.8, 8], target: [0, 1.3, 0] }}
        label="A door, a flag, and a ball that hits a stack of boxes"
        fallback={<p>This page needs WebGL.</p>}
        {...props.scene}
      >
        <T.Group position={[-2.9, 0, 0.6]}>
          <Door limit={limit()} onHinge={setHinge} />
        </T.Group>
        <T.Group position={[-0.9, 0, -1]}>
          <Flag />
        </T.Group>
        <Show when={round()} keyed>
          <Stack x={2.2} onHit={onHit} />
        </Show>
      </Scene>
    </>
  );
}
