import { settingNames } from "@sinew/core";
import type { RigidBody, Rope as CoreRope, RopeOptions, RopeSettings, Vec3Like } from "@sinew/core";
import { Matrix4, Vector3 } from "three";
import type { Lines } from "../debug/lines.js";
import { eventSubjects, stretchOf } from "../events/subject.js";
import type { DragTarget } from "../pointer/drag.js";
import type { PointerHandlers } from "../pointer/events.js";
import type { Picked } from "../pointer/picker.js";
import { asElement } from "../reactivity/compat.js";
import type { Element, Ref } from "../reactivity/compat.js";
import { badProp } from "../reactivity/diagnostics.js";
import { pick } from "../reactivity/props.js";
import { onHook } from "../scene/hooks.js";
import { childrenOf } from "../three/adopt.js";
import { dress } from "../three/dress.js";
import { LOOK_PROPS } from "../three/look.js";
import type { LookProps } from "../three/look.js";
import { Binding } from "../tree/binding.js";
import { BodyFinder } from "../tree/names.js";
import type { BodyReference } from "../tree/names.js";
import { Phase, PhysicsNode } from "../tree/node.js";
import type { NodeKind } from "../tree/node.js";
import { POSE_FLOATS } from "../tree/poses.js";
import { declaredFrame, simulatedFrame, stretchPoint, toVector } from "../tree/space.js";
import { Links, MACHINE_COLOR } from "./links.js";
import type { MachineProps } from "./links.js";
import { RopeMesh } from "./ropeMesh.js";

/** A rope's handle, as `ref` gives it. */
export type Rope = CoreRope;

/** The props of `<Rope>`. Its points are in the space of the parent object. A new `path` or `segments` lays it anew. */
export interface RopeProps
  extends RopeSettings, Pick<RopeOptions, "path" | "segments">, LookProps, MachineProps, PointerHandlers {
  /**
   * What end A, which has the winch, is tied to: a body's handle or name, or a fixed point (m). Null fixes it where
   * `path` starts. Absent (the default), it is free; present but undefined, it is awaited.
   */
  from?: BodyReference | Vec3Like | null;
  /** What end B is tied to, given in the same ways (m). Default: nothing. */
  to?: BodyReference | Vec3Like | null;
  /** Draws it as a flat strip of this width (m). It still collides by its `radius`. Default: a tube. */
  ribbon?: number;
  /** Lets the pointer pull it, and the keyboard move it. Default: false. */
  draggable?: boolean;
  /** What a screen reader calls it while it is dragged by keyboard. Default: its `name`. */
  label?: string;
  /** A material. A texture's u counts metres from end B. */
  children?: Element;
  /** Receives the core's handle, and again whenever it is laid anew. */
  ref?: Ref<CoreRope>;
}

const SETTINGS: ReadonlySet<keyof RopeSettings> = /* @__PURE__ */ new Set(settingNames.rope);
const OWN_PROPS: readonly (keyof RopeProps)[] = [
  "from",
  "to",
  "path",
  "segments",
  "ribbon",
  "draggable",
  "label",
  "name",
  "userData",
];

const KIND: NodeKind = {
  component: "Rope",
  phase: Phase.links,
  props: /* @__PURE__ */ new Set([...SETTINGS, ...OWN_PROPS, ...LOOK_PROPS]),
};

const ENDS = [
  ["from", "anchorA"],
  ["to", "anchorB"],
] as const;

/** Stands for an end that is tied to nothing. */
const FREE = {} as const;

type Tie = RigidBody | typeof FREE | null | undefined;

function isPoint(value: unknown): value is Vec3Like {
  return typeof value === "object" && value !== null && ("x" in value || "length" in value);
}

class RopeNode extends PhysicsNode<RopeProps> {
  declare readonly object: RopeMesh;
  private readonly binding: Binding<CoreRope, RopeSettings> = new Binding(this.simulation.ownedHandles, this.origin);
  private readonly finder: BodyFinder = new BodyFinder(this);
  private readonly links: Links<Tie> = new Links(() =>
    ENDS.map(([end]) => {
      const value = this.values[end];
      if (!(end in this.values)) return FREE;
      return value === null || isPoint(value) ? null : this.finder.find(value, end);
    }),
  );
  private mustBeLaid: boolean = false;
  private width: number | undefined;
  /** Whether the mesh shows the rope as it lies asleep. */
  private drawnAtRest: boolean = false;

  override linksChanged(): boolean {
    return this.links.differ();
  }

  protected override propChanged(key: string): void {
    if (key === "path" || key === "segments") this.mustBeLaid = true;
  }

  update(): void {
    const { object, simulation, values } = this;
    const { ribbon } = values;
    if (ribbon !== undefined && !(Number.isFinite(ribbon) && ribbon > 0))
      throw badProp("ribbon", ribbon, "a width over 0");
    this.width = ribbon;
    if (this.links.renew() || this.mustBeLaid) this.binding.release();
    this.mustBeLaid = this.drawnAtRest = false;
    if (this.links.found.includes(undefined)) return;

    const bodies = this.links.found.map((tie) => (tie === FREE ? undefined : (tie as RigidBody | null)));
    const wanted = pick(values, SETTINGS);
    const frame = declaredFrame(object.parent, simulation.root, new Matrix4());
    ENDS.forEach(([end, anchor], i) => {
      const given = values[end];
      const point = wanted[anchor];
      if (isPoint(given)) wanted[anchor] = toVector(given, end).applyMatrix4(frame);
      else if (point) wanted[anchor] = stretchPoint(point, bodies[i] ? stretchOf(bodies[i]) : frame, anchor);
    });
    const create = (): CoreRope =>
      simulation.world.createRope({
        ...wanted,
        bodyA: bodies[0],
        bodyB: bodies[1],
        path: this.path(),
        segments: values.segments,
      });
    const created = this.binding.sync(wanted, values.userData, create);
    if (!created) return;
    eventSubjects.set(created, { node: this, object });
    this.draw(1);
    this.publishRef(created);
  }

  private path(): RopeOptions["path"] {
    const { path } = this.values;
    if (!Array.isArray(path)) return path;
    const frame = simulatedFrame(this.object.parent, this.simulation.root, new Matrix4());
    return path.map((point: Vec3Like, i) => toVector(point, `path[${i}]`).applyMatrix4(frame));
  }

  draw(alpha: number): void {
    const rope = this.binding.handle;
    if (!rope) return this.object.erase();
    const asleep = rope.getSegments()[0].isSleeping();
    if (!asleep || !this.drawnAtRest) this.object.draw(rope, alpha, this.width);
    this.drawnAtRest = asleep;
  }

  release(): void {
    this.binding.release();
    this.finder.release();
  }

  override picked(): Picked {
    return { grab: (point) => this.grab(point) };
  }

  /** The nearest segment, with the strength to move all of the rope and what hangs on it. */
  private grab(point: Vector3): DragTarget | undefined {
    const rope = this.binding.handle;
    if (!rope) return undefined;
    const segments = rope.getSegments();
    const distances = segments.map((segment) => point.distanceTo(segment.getPosition()));
    const masses = [...segments, rope.bodyA, rope.bodyB].map((body) =>
      body?.getType() === "dynamic" ? body.getMass() : 0,
    );
    const mass = masses.filter(Number.isFinite).reduce((sum, part) => sum + part);
    return { body: segments[distances.indexOf(Math.min(...distances))], mass };
  }

  override drawDebug(lines: Lines): void {
    const { points } = this.object;
    lines.frame.identity();
    lines.setColor(MACHINE_COLOR);
    for (let at = POSE_FLOATS; at < points.length; at += POSE_FLOATS)
      lines.line(new Vector3().fromArray(points, at - POSE_FLOATS), new Vector3().fromArray(points, at));
  }
}

/** A rope, a hose or a rod. It collides, wraps round things, and winches when its `length` changes. */
export function Rope(props: RopeProps): Element {
  const mesh = new RopeMesh();
  const node = new RopeNode(KIND, mesh, props).mount();
  const { hooks, invalidate, root } = node.simulation;
  mesh.root = root;

  dress(mesh, props, { children: childrenOf(props), color: 0xc9a66b, invalidate });
  onHook(hooks.draw, (alpha) => node.draw(alpha));
  return asElement(mesh);
}
