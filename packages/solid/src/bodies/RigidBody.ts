import type { BodySettings, RigidBody as CoreBody } from "@sinew/core";
import { outlineBody } from "../debug/bodies.js";
import type { Lines } from "../debug/lines.js";
import type { Party } from "../events/party.js";
import { BODY_HANDLERS } from "../events/types.js";
import type { BodyHandlers } from "../events/types.js";
import { gripBody } from "../pointer/drag.js";
import type { PointerHandlers } from "../pointer/events.js";
import type { Picked } from "../pointer/picker.js";
import type { Element, Ref } from "../reactivity/compat.js";
import { Phase } from "../scene/part.js";
import type { Kind } from "../scene/part.js";
import type { Placement } from "../scene/placement.js";
import type { Scale } from "../scene/space.js";
import type { AutoColliders } from "./auto.js";
import { BODY_SETTINGS, Body, COLLIDER_DEFAULTS } from "./body.js";
import type { ColliderDefaults } from "./body.js";
import { CARRIER_PROPS, CarrierPart } from "./carrier.js";
import type { CarrierProps } from "./carrier.js";
import { gatherSources } from "./sources.js";
import type { Source } from "./sources.js";

/** What `<RigidBody>` and `<InstancedRigidBodies>` both take beyond the core's settings. */
export interface SharedBodyProps extends BodyHandlers, PointerHandlers {
  /** How meshes become colliders. Default: `"auto"`, or `false` if there is a collider component inside. */
  colliders?: AutoColliders | false;
  /** Lets the pointer pull and throw it, while it is dynamic. Default: false. */
  draggable?: boolean;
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
  ...CARRIER_PROPS,
  "scale",
  "colliders",
  "draggable",
];

const KIND: Kind = { component: "RigidBody", phase: Phase.bodies, props: new Set(BODY_PROPS), angles: ["rotation"] };

class BodyPart extends CarrierPart<RigidBodyProps> {
  private readonly core: Body = new Body(this);
  protected readonly placement: Placement = this.core.placement;
  private sources: readonly Source[] | undefined;

  get body(): CoreBody | undefined {
    return this.core.handle;
  }

  protected sync(): CoreBody | undefined {
    this.sources ??= gatherSources(this.object, this.values);
    return this.core.sync(this.values, this.sources);
  }

  override release(): void {
    super.release();
    this.core.release();
  }

  override reshape(): void {
    this.sources = undefined;
    this.touch();
  }

  protected override propChanged(key: string): void {
    if (key === "type" || key === "colliders") this.sources = undefined;
  }

  members(): Iterable<Party> {
    return this.core.members();
  }

  override picked(): Picked {
    return gripBody(this.body);
  }

  override outline(lines: Lines, alpha: number): void {
    outlineBody(lines, this.simulation.world, this.core, alpha);
  }
}

/**
 * A rigid body, and a three.js group that follows it. Its meshes give it colliders, unless collider components do.
 * Changing its pose teleports a dynamic or static body, and moves a kinematic one during the next step.
 */
export function RigidBody(props: RigidBodyProps): Element {
  return new BodyPart(KIND, props).render();
}
