import { SinewError } from "@sinew/core";
import type { Cloth as CoreCloth } from "@sinew/core";
import { onCleanup, untrack } from "solid-js";
import type { Accessor } from "solid-js";
import type { BufferGeometry, SkinnedMesh } from "three";
import { setGarment } from "../bodies/garments.js";
import { TRIGGER_HANDLERS } from "../events/types.js";
import { asElement, watch } from "../reactivity/compat.js";
import type { Element } from "../reactivity/compat.js";
import { withComponentName, componentLabel } from "../reactivity/diagnostics.js";
import { createContentMemo, createRebuilt } from "../reactivity/props.js";
import { onHook } from "../scene/hooks.js";
import { Phase } from "../tree/node.js";
import type { NodeKind } from "../tree/node.js";
import { childrenOf } from "../three/adopt.js";
import { dress } from "../three/dress.js";
import { LOOK_PROPS } from "../three/look.js";
import { checkAuthoring } from "./authoring.js";
import { makeFabric } from "./fabric.js";
import type { Fabric } from "./fabric.js";
import { ClothMesh } from "./mesh.js";
import { ClothNode } from "./node.js";
import { expandProp } from "./particles.js";
import type { ClothProps } from "./props.js";
import { CLOTH_SETTINGS } from "./rest.js";
import type { ClothValues } from "./rest.js";

/** A cloth's handle, as `ref` gives it. */
export type Cloth = CoreCloth;

const FABRIC_PROPS: readonly string[] = ["width", "height", "segments", "geometry"];
const OWN_PROPS: readonly (keyof ClothProps)[] = [
  "scale",
  "paint",
  "maxDistance",
  "backstop",
  "authoring",
  "skin",
  "draggable",
  "label",
  "debug",
  "onContact",
  "onTear",
  "name",
  "userData",
];

const KIND: NodeKind = {
  component: "Cloth",
  phase: Phase.links,
  props: new Set([...CLOTH_SETTINGS, ...FABRIC_PROPS, ...OWN_PROPS, ...LOOK_PROPS, ...TRIGGER_HANDLERS]),
  angles: ["rotation"],
};

function labelErrors<T>(props: ClothProps, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // Solid 2 also throws to say that a value is still loading, which must pass untouched.
    throw error instanceof SinewError && !error.message.startsWith("<")
      ? withComponentName(
          componentLabel(
            "Cloth",
            untrack(() => props.name),
          ),
          error,
        )
      : error;
  }
}

/** Undefined on Solid 1 once an error has gone to a boundary. */
function createFabric(props: ClothProps, children: Accessor<unknown[]>): Accessor<Fabric | undefined> {
  const given = createContentMemo(() => props.geometry);
  return createRebuilt(
    () => {
      const { width, height, segments } = props;
      const child = children().find((item) => (item as BufferGeometry | undefined)?.isBufferGeometry) as
        BufferGeometry | undefined;
      const geometry =
        child ?? given() ?? ((width ?? height ?? segments) === undefined ? props.skin?.geometry : undefined);
      return geometry ? { geometry } : { width, height, segments };
    },
    (source) => labelErrors(props, () => makeFabric(source)),
  );
}

/** Keeps the mesh's material and shadows as the props say. A garment's own mesh is hidden while the cloth stands in. */
function bindMaterial(
  node: ClothNode,
  props: ClothProps,
  children: Accessor<unknown[]>,
  fabric: Accessor<Fabric | undefined>,
): void {
  const { object, simulation } = node;
  const worn = (): SkinnedMesh | undefined => (props.skin?.geometry === fabric()?.geometry ? props.skin : undefined);
  dress(object, props, {
    children,
    fallback: () => worn()?.material,
    color: 0xd9534f,
    invalidate: simulation.invalidate,
  });

  let hidden: SkinnedMesh | undefined;
  const hide = (garment?: SkinnedMesh): void => {
    if (garment === hidden) return;
    if (hidden) setGarment(hidden, false);
    if (garment) setGarment(garment, true);
    hidden = garment;
  };
  watch(worn, (garment) => {
    hide(garment);
    simulation.invalidate();
  });
  onCleanup(() => hide());
}

/** A sheet or a garment: a grid, or any geometry, whose vertices are simulated particles. */
export function Cloth(props: ClothProps): Element {
  const mesh = new ClothMesh();
  const node = new ClothNode(KIND, mesh, props as ClothValues);
  const { hooks, root } = node.simulation;
  mesh.root = root;

  const children = childrenOf(props) ?? ((): unknown[] => []);
  const fabric = createFabric(props, children);
  watch(fabric, (next) => {
    node.fabric = next;
    node.markDirty();
  });
  const positions = (): Float32Array => fabric()?.positions ?? new Float32Array(0);
  const pins = (): ClothProps["pins"] =>
    props.pins ?? (props.authoring && fabric() ? checkAuthoring(props.authoring, fabric()!).pins : undefined);
  node.mount((key, value) => labelErrors(props, () => expandProp(key, value, positions, pins)));
  bindMaterial(node, props, children, fabric);
  onHook(hooks.follow, (dt) => node.follow(dt));
  onHook(hooks.draw, (alpha) => node.draw(alpha));
  return asElement(mesh);
}
