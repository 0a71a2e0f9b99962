import { D6Joint, RigidBody, Scene, T, deg } from "@sinew/solid";
import type { SceneProps } from "@sinew/solid";
import { Show, createMemo, createSignal } from "solid-js";
import type { JSX } from "solid-js";
import { createStore } from "solid-js/store";
import { Code } from "../../controls/Code.js";
import { Choice, Panel } from "../../controls/index.js";
import { Ball, Box, Capsule, Cylinder, PAINT, RoundedBox } from "../kit/shapes.js";
import { Bounds } from "./Bounds.js";
import { Drives, Limits, Motions } from "./Editor.js";
import { createGauges } from "./gauges.js";
import { PRESETS, setupOf } from "./presets.js";
import type { PresetName } from "./presets.js";
import { printJoint } from "./print.js";
import { settingsOf } from "./setup.js";

/** One D6 joint, with every setting on a control. Its x points down, along the arm. */
export default function JointLab(props: SceneProps): JSX.Element {
  const [preset, setPreset] = createSignal<PresetName>("ball");
  const [setup, edit] = createStore(setupOf(PRESETS.ball));
  const settings = createMemo(() => settingsOf(setup));
  const [joint, setJoint] = createSignal<D6Joint>();
  const [gauges, sample] = createGauges(joint);

  let arm: RigidBody | undefined;
  const push = (): void => {
    arm?.applyImpulse([5, 0, 2.5]);
    arm?.applyTorqueImpulse([0, 0.25, 0]);
  };
  const load = (name: PresetName): void => {
    edit(setupOf(PRESETS[name]));
    setPreset(name);
  };

  return (
    <>
      <Scene
        controls
        ground
        camera={{ position: [1.7, 2.9, 3.3], target: [0, 1.15, 0] }}
        {...props}
        onStep={(time) => (sample(), props.onStep?.(time))}
      >
        <Cylinder radius={0.3} height={0.06} position={[0, 0.03, -1.5]} color={PAINT.ink} />
        <Box size={[0.07, 2.2, 0.07]} position={[0, 1.1, -1.5]} color={PAINT.steel} />
        <Box size={[0.07, 0.07, 1.6]} position={[0, 2.2, -0.75]} color={PAINT.steel} />
        <Cylinder radius={0.025} height={0.3} position={[0, 2.05, 0]} color={PAINT.steel} />
        <T.Group position={[0, 1.9, 0]} rotation={[0, 0, deg(-90)]}>
          <Show when={preset()} keyed>
            <RigidBody
              ref={arm}
              name="arm"
              mass={2}
              linearVelocity={[2.2, 0, 1.2]}
              angularVelocity={[0, 4, 0]}
              draggable
            >
              <Ball radius={0.09} color={PAINT.ink} />
              <Capsule
                radius={0.035}
                height={1}
                position={[0.5, 0, 0]}
                rotation={[0, 0, deg(90)]}
                color={PAINT.chalk}
              />
              <Capsule radius={0.012} height={0.6} position={[0, 0.3, 0]} color={PAINT.coral} />
              <RoundedBox size={[0.3, 0.5, 0.08]} radius={0.03} position={[1.1, 0, 0]} color={PAINT.amber} />
            </RigidBody>
          </Show>
          <D6Joint ref={setJoint} bodyB="arm" anchor={[0, 0, 0]} {...settings()} />
          <Bounds settings={settings()} />
        </T.Group>
      </Scene>
      {gauges}
      <Panel>
        <Choice label="Preset" options={Object.keys(PRESETS) as PresetName[]} value={preset()} onChange={load} />
        <button class="primary" onClick={push}>
          Push
        </button>
        <Code label="The JSX for these settings" text={printJoint(settings())} />
        <Motions setup={setup} edit={edit} />
        <Limits setup={setup} edit={edit} />
        <Drives setup={setup} edit={edit} />
      </Panel>
    </>
  );
}
