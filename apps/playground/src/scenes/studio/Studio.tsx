import { Cloth, RigidBody, Scene, T, createBeforeStep, useScene } from "@sinew/solid";
import type { CameraOptions, PointerHandlers, SceneHandle, SceneProps } from "@sinew/solid";
import { Show, createEffect, createMemo, createSignal } from "solid-js";
import type { JSX, ParentProps } from "solid-js";
import { Vector3 } from "three";
import type { Mesh } from "three";
import { Choice, Group, Panel, Readout, Slider, Toggle } from "../../controls/index.js";
import { DRESS, DressForm } from "./Dress.js";
import { FileControls } from "./FileControls.js";
import { createBrush } from "./brush.js";
import { sizeOf } from "./garment.js";
import type { Garment, Work } from "./garment.js";
import { createUndoHistory } from "./history.js";
import type { History } from "./history.js";
import { FARTHEST, LAYERS, showLayer } from "./layers.js";
import type { Layer, Paint } from "./layers.js";
import { onWindow } from "./onWindow.js";
import "./studio.css";

/** Outside the component, so that neither a reset nor a visit to another scene loses the painting. */
const history: History<Work> = createUndoHistory(DRESS);

const HINTS: Readonly<Record<Layer, string>> = {
  Pins: "Pinned particles stay on the wearer.",
  Distance: "How far a particle may stray from its place.",
  Backstop: "How far a particle may sink towards the wearer.",
  Virtual: "Extra collision points, which stop thin things slipping between particles.",
};

const meshOf = ({ scene }: SceneHandle): Mesh => scene.getObjectByName("garment") as Mesh;

function frame(garment: Garment): CameraOptions {
  const size = sizeOf(garment);
  const target = garment.bounds.getCenter(new Vector3());
  return { target, position: new Vector3(0.5, 0.3, 1.45).multiplyScalar(size).add(target), near: size / 20 };
}

/** Twirls its children to and fro, by up to `amount` radians. */
function Turntable(props: ParentProps<{ amount: number }>): JSX.Element {
  const [angle, setAngle] = createSignal(0);
  let time = 0;
  createBeforeStep((dt) => {
    time += dt;
    setAngle((now) => now + 5 * dt * (props.amount * Math.sin(2.5 * time) - now));
  });
  return (
    <RigidBody type="kinematic" colliders={false} rotation={[0, angle(), 0]}>
      {props.children}
    </RigidBody>
  );
}

/** The garment, simulated as its painting says, and coloured by one layer of it. */
function Painted(props: {
  work: Work;
  layer: Layer;
  wind: number;
  selfCollision: boolean;
  handlers: PointerHandlers;
}): JSX.Element {
  const scene = useScene();
  const [cloth, setCloth] = createSignal<Cloth>();
  createEffect(() => {
    if (!cloth()) return;
    const colors = showLayer(props.work, props.layer);
    const { geometry } = meshOf(scene);
    // Frees the former colours on the GPU.
    geometry.dispose();
    geometry.setAttribute("color", colors);
    scene.invalidate();
  });
  return (
    <Cloth
      ref={setCloth}
      name="garment"
      geometry={props.work.garment.geometry}
      authoring={props.work.painting}
      wind={[props.wind, 0, 0]}
      selfCollision={props.selfCollision}
      {...props.work.garment.placement}
      {...props.handlers}
    >
      <T.MeshStandardMaterial vertexColors roughness={0.85} />
    </Cloth>
  );
}

/** Paints pins, motion spheres, backstops and virtual particles on a garment, while it simulates. */
export default function Studio(props: SceneProps): JSX.Element {
  const [layer, setLayer] = createSignal<Layer>("Distance");
  const [erasing, setErasing] = createSignal(false);
  const [centimetres, setCentimetres] = createSignal(2);
  const [percent, setPercent] = createSignal(6);
  const [twirl, setTwirl] = createSignal(30);
  const [wind, setWind] = createSignal(0);
  const [selfCollision, setSelfCollision] = createSignal(true);
  let scene!: SceneHandle;

  const garment = createMemo(() => history.present().garment);
  const paint = (): Paint => ({ layer: layer(), value: erasing() ? null : centimetres() / 100 });
  const radius = (): number => (sizeOf(garment()) * percent()) / 100;
  const brush = createBrush(history, paint, radius, () => ({ mesh: meshOf(scene), camera: scene.camera }));
  const painted = (): number => {
    const { pins, maxDistance, backstop, virtualParticles } = history.present().painting;
    const values = { Pins: pins, Distance: maxDistance, Backstop: backstop, Virtual: virtualParticles }[layer()];
    return values.filter((value) => value !== null).length;
  };
  onWindow("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? history.redo : history.undo)();
  });

  const Wearer = (): JSX.Element => {
    scene = useScene();
    return (
      <Turntable amount={twirl() / 50}>
        <Show when={garment() === DRESS.garment}>
          <DressForm />
        </Show>
        <Painted
          work={history.present()}
          layer={layer()}
          wind={wind()}
          selfCollision={selfCollision()}
          handlers={brush.handlers}
        />
      </Turntable>
    );
  };

  return (
    <>
      <Scene controls ground camera={frame(garment())} {...props}>
        <Wearer />
        <T.Mesh visible={brush.point() !== undefined} position={brush.point()} scale={radius()} castShadow={false}>
          <T.SphereGeometry />
          <T.MeshBasicMaterial color="#171b21" transparent opacity={0.18} depthWrite={false} />
        </T.Mesh>
      </Scene>
      <Panel>
        <Choice label="Layer" options={LAYERS} value={layer()} onChange={setLayer} />
        <p class="hint">{HINTS[layer()]}</p>
        <Show when={layer() === "Distance" || layer() === "Backstop"}>
          <Slider
            label="Limit"
            unit=" cm"
            max={100 * FARTHEST}
            step={0.5}
            value={centimetres()}
            onChange={setCentimetres}
          />
        </Show>
        <Slider label="Brush size" unit="%" min={1} max={30} value={percent()} onChange={setPercent} />
        <Toggle label="Erase" value={erasing()} onChange={setErasing} />
        <Readout label="Painted">
          {painted()} {layer() === "Virtual" ? "triangles" : "particles"}
        </Readout>
        <div class="buttons">
          <button disabled={!history.canUndo()} onClick={history.undo}>
            Undo
          </button>
          <button disabled={!history.canRedo()} onClick={history.redo}>
            Redo
          </button>
          <button onClick={() => brush.fill({ layer: layer(), value: centimetres() / 100 })}>Fill</button>
          <button onClick={() => brush.fill({ layer: layer(), value: null })}>Clear</button>
          <button onFocus={brush.show} onBlur={brush.hide} onKeyDown={brush.steer} onClick={brush.dab}>
            Dab (arrow keys aim)
          </button>
        </div>
        <FileControls work={history.present()} onOpen={history.push} />
        <Group title="Try it">
          <Slider label="Twirl" unit="%" max={100} value={twirl()} onChange={setTwirl} />
          <Slider label="Wind" unit=" m/s" max={12} value={wind()} onChange={setWind} />
          <Toggle label="Self-collision" value={selfCollision()} onChange={setSelfCollision} />
        </Group>
      </Panel>
    </>
  );
}
