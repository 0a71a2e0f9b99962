// Where the brush is, and what a stroke of it does.
import type { PointerHandlers } from "@sinew/solid";
import { createSignal } from "solid-js";
import type { Accessor } from "solid-js";
import { Line3, Raycaster, Vector3 } from "three";
import type { Camera, Mesh } from "three";
import type { Work } from "./garment.js";
import type { History } from "./history.js";
import { applyPaint } from "./layers.js";
import type { Paint } from "./layers.js";
import { onWindow } from "./onWindow.js";

const ARROWS: Readonly<Record<string, readonly [number, number, number] | undefined>> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
};

export interface Brush {
  /** In the world's space, while it is over the cloth. */
  readonly point: Accessor<Vector3 | undefined>;
  /** For the `<Cloth>`. */
  readonly handlers: PointerHandlers;
  /** Puts it on the part of the cloth that is nearest to the camera. */
  readonly show: () => void;
  readonly hide: () => void;
  /** Moves it across the screen, if the key is an arrow. */
  readonly steer: (event: KeyboardEvent) => void;
  /** Paints once, where it is. */
  readonly dab: () => void;
  readonly fill: (paint: Paint) => void;
}

function nearestVertex({ geometry }: Mesh, point: Vector3): { index: number; position: Vector3 } {
  const { position: vertices } = geometry.attributes;
  const vertex = new Vector3();
  let [index, least] = [0, Infinity];
  for (let i = 0; i < vertices.count; i++) {
    const distance = vertex.fromBufferAttribute(vertices, i).distanceToSquared(point);
    if (distance < least) [index, least] = [i, distance];
  }
  return { index, position: vertex.fromBufferAttribute(vertices, index) };
}

/** `radius` is in metres, and `view` gives the cloth as it is drawn. */
export function createBrush(
  history: History<Work>,
  paint: Accessor<Paint>,
  radius: Accessor<number>,
  view: () => { mesh: Mesh; camera: Camera },
): Brush {
  const [point, setPoint] = createSignal<Vector3>();
  /** A whole stroke is one step of the history, and one that changes nothing is none. */
  let stroke: { latest?: Work; centre?: Vector3 } | undefined;

  const lay = (what: Paint, covers: (particle: number) => boolean): void => {
    const before = history.present();
    const after = { ...before, painting: applyPaint(before, what, covers) };
    if (JSON.stringify(after.painting) === JSON.stringify(before.painting)) return;
    (stroke?.latest === before ? history.amend : history.push)(after);
    if (stroke) stroke.latest = after;
  };
  // Measured on the rest shape, so that paint does not soak through to a fold that happens to lie behind.
  const dab = (): void => {
    const at = point();
    if (!at) return;
    const { rest, particleOfVertex } = history.present().garment;
    const centre = rest[particleOfVertex[nearestVertex(view().mesh, at).index]];
    // From the last dab to this one, so that a quick stroke has no gaps.
    const path = new Line3(stroke?.centre ?? centre, centre);
    const nearest = centre.clone();
    if (stroke) stroke.centre = centre;
    lay(paint(), (particle) => {
      if (path.distanceSq() > 0) path.closestPointToPoint(rest[particle], true, nearest);
      return rest[particle].distanceTo(nearest) <= radius();
    });
  };

  onWindow("pointerup", () => (stroke = undefined));
  onWindow("pointercancel", () => (stroke = undefined));
  // A finger that paints must not scroll the page.
  onWindow("touchmove", (event) => stroke && event.preventDefault());

  return {
    point,
    handlers: {
      onPointerDown(event) {
        if (event.nativeEvent.button !== 0) return;
        // Keeps the press from the orbit controls.
        event.nativeEvent.stopImmediatePropagation();
        stroke = {};
        setPoint(event.point);
        dab();
      },
      onPointerMove(event) {
        setPoint(event.point);
        if (stroke) dab();
      },
      onPointerLeave() {
        setPoint(undefined);
        if (stroke) stroke.centre = undefined;
      },
    },
    show: () => setPoint(nearestVertex(view().mesh, view().camera.position).position),
    hide: () => setPoint(undefined),
    steer(event) {
      const [arrow, at] = [ARROWS[event.key], point()];
      if (!arrow || !at) return;
      event.preventDefault();
      const { mesh, camera } = view();
      const aim = new Vector3(...arrow).applyQuaternion(camera.quaternion).multiplyScalar(radius()).add(at);
      const ray = new Raycaster(camera.position, aim.clone().sub(camera.position).normalize());
      setPoint(ray.intersectObject(mesh).at(0)?.point ?? nearestVertex(mesh, aim).position);
    },
    dab,
    fill: (what) => lay(what, () => true),
  };
}
