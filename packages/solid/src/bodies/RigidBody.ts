import type { BodySettings, DecomposeOptions, RigidBody as CoreBody } from "@sinew/core";
import { drawBody } from "../debug/bodies.js";
import type { Lines } from "../debug/lines.js";
import type { EventSubject } from "../events/subject.js";
import { BODY_HANDLERS } from "../events/types.js";
import type { BodyHandlers } from "../events/types.js";
import { pickBody } from "../pointer/drag.js";
import type { PointerHandlers } from "../pointer/events.js";
import type { Picked } from "../pointer/picker.js";
import type { Element, Ref } from "../reactivity/compat.js";
import { Phase } from "../tree/node.js";
import type { NodeKind } from "../tree/node.js";
import type { Placement } from "../tree/placement.js";
import type { Scale } from "../tree/space.js";
import type { AutoColliders } from "./auto.js";
import { BODY_SETTINGS, BodyBinding, COLLIDER_DEFAULTS } from "./binding.js";
import type { ColliderDefaults } from "./binding.js";
import { BODY_NODE_PROPS, BodyNode } from "./node.js";
import type { CarrierProps } from "./node.js";
import { MovingParts } from "./movingParts.js";
import { SourceGatherer } from "./sources.js";
import type { Gathered } from "./sources.js";

/** What `<RigidBody>` and `<InstancedRigidBodies>` both take beyond the core's settings. */
export interface SharedBodyProps extends BodyHandlers, PointerHandlers {
  /** How meshes become colliders. Default: `"auto"`, or `false` if there is a collider component inside. */
  colliders?: AutoColliders | false;
  /** How closely `colliders="concave"` follows each model or mesh. Default: as `decompose`, and a hull per further mesh. */
  decomposition?: DecomposeOptions;
  /** Lets the pointer pull and throw it, and the keyboard move it, while it is dynamic. Default: false. */
  draggable?: boolean;
  /** What a screen reader calls it while it is dragged by keyboard. Default: its `name`. */
  label?: string;
}

/** A body's handle, as `ref` gives it. */
export type RigidBody = CoreBody;

/** The props of `<RigidBody>`. Collider settings are the defaults of its colliders. */
export interface RigidBodyProps extends BodySettings, ColliderDefaults, SharedBodyProps, CarrierProps {
  /** Scales its meshes and colliders alike. Default: 1. */
  scale?: Scale;
  /** Receives the core's handle. */
  ref?: Ref<CoreBody>;
}

export const BODY_PROPS: readonly string[] = [
  ...BODY_SETTINGS,
  ...COLLIDER_DEFAULTS,
  ...BODY_HANDLERS,
  ...BODY_NODE_PROPS,
  "scale",
  "colliders",
  "decomposition",
  "draggable",
  "label",
];

const KIND: NodeKind = {
  component: "RigidBody",
  phase: Phase.bodies,
  props: new Set(BODY_PROPS),
  angles: ["rotation", "inertiaRotation"],
  targets: new Set(["position", "rotation"]),
};

class RigidBodyNode extends BodyNode<RigidBodyProps> {
  private readonly binding: BodyBinding = new BodyBinding(this);
  protected readonly placement: Placement = this.binding.placement;
  private readonly gatherer: SourceGatherer = new SourceGatherer(this);
  private gathered: Gathered | undefined;
  /** Whether it has ever had all of its colliders. Until then it is disabled, or it would fall through the floor. */
  private complete: boolean = false;
  /** Made once a clip moves one of its colliders. */
  private moving: { readonly parts: MovingParts; readonly follow: (dt: number) => void } | undefined;

  get body(): CoreBody | undefined {
    return this.binding.handle;
  }

  protected sync(): CoreBody | undefined {
    const { sources, incomplete } = (this.gathered ??= this.gatherer.gather(this.values));
    this.complete ||= !incomplete;
    const values = this.complete ? this.values : { ...this.values, enabled: false };
    if (!this.moving && sources.some(({ animated }) => animated)) this.startFollowing();
    const parts = this.moving?.parts;
    const created = this.binding.sync(values, parts?.divide(values, sources) ?? sources);
    parts?.sync();
    return created;
  }

  override retarget(): boolean {
    if (this.values.type !== "kinematic" || this.moving || this.body?.getType() !== "kinematic") return false;
    this.place();
    // Under a frame that scales unevenly, a turn changes its stretch, and so its colliders.
    return this.object.stretch === this.placement.stretch && this.binding.sendPose();
  }

  private startFollowing(): void {
    const parts = new MovingParts(this, this.binding);
    const follow = (dt: number): void => this.guard(() => parts.follow(dt) && this.update());
    this.moving = { parts, follow };
    this.simulation.hooks.follow.add(follow);
  }

  override resume(): void {
    this.moving?.parts.resume();
  }

  override release(): void {
    super.release();
    this.binding.release();
    this.gatherer.release();
    this.gathered = undefined;
    if (this.moving) this.simulation.hooks.follow.delete(this.moving.follow);
    this.moving?.parts.release();
    this.moving = undefined;
  }

  override invalidateColliders(): void {
    this.gathered = undefined;
    this.markDirty();
  }

  protected override propChanged(key: string): void {
    if (key === "type" || key === "colliders" || key === "decomposition") this.gathered = undefined;
  }

  colliderSubjects(): Iterable<EventSubject> {
    return this.binding.colliderSubjects();
  }

  override picked(): Picked {
    return pickBody(this.body);
  }

  override drawDebug(lines: Lines, alpha: number): void {
    for (const binding of [this.binding, ...(this.moving?.parts.bindings ?? [])])
      drawBody(lines, this.simulation.world, binding, alpha);
  }
}

/**
 * A rigid body, and a three.js group that follows it. Its meshes give it colliders, unless collider components do.
 * Changing its pose teleports a dynamic or static body, and moves a kinematic one during the next step.
 */
export function RigidBody(props: RigidBodyProps): Element {
  return new RigidBodyNode(KIND, props).render();
}
