// A core body with its colliders. `<RigidBody>`, each instance, and a collider outside any body all have one.
import { settingNames } from "@sinew/core";
import type { BodySettings, Collider, ColliderSettings, RigidBody, PoseLike, Shape, Vec3Like } from "@sinew/core";
import { sameContent } from "@sinew/core/content";
import { Matrix4 } from "three";
import { neededReports, eventSubjects } from "../events/subject.js";
import type { EventSubject } from "../events/subject.js";
import { pick } from "../reactivity/props.js";
import { Binding } from "../tree/binding.js";
import type { SendRules } from "../tree/binding.js";
import type { Origin } from "../tree/origin.js";
import type { OwnedHandles } from "../tree/ownedHandles.js";
import { Placement } from "../tree/placement.js";
import { IDENTITY, composeProps, mirrors, nearlyEqual, stretchPoint } from "../tree/space.js";
import { fitShape } from "./fit.js";
import type { ColliderSource, SourceId } from "./sources.js";

/** The collider settings that a body passes on to all of its colliders. */
export type ColliderDefaults = Omit<ColliderSettings, "shape" | "position" | "rotation">;

/** The props that a body and its colliders are made from. */
export type BodyValues = BodySettings & ColliderDefaults & { userData?: unknown };

export const BODY_SETTINGS: ReadonlySet<keyof BodySettings> = new Set(settingNames.body);
export const COLLIDER_SETTINGS: ReadonlySet<keyof ColliderSettings> = new Set(settingNames.collider);
export const COLLIDER_DEFAULTS: ReadonlySet<keyof ColliderDefaults> = new Set(
  settingNames.collider.filter((name) => name !== "shape" && name !== "position" && name !== "rotation"),
);

/** A kinematic body moves to a new pose during the next step, where other bodies are teleported. */
function applyToKinematic(body: RigidBody, changes: BodySettings): void {
  // Its type may have been changed through its handle.
  if ((changes.type ?? body.getType()) !== "kinematic") return void body.set(changes);
  const target: PoseLike = {};
  let others: Record<string, unknown> | undefined;
  for (const name in changes) {
    if (name === "position" || name === "rotation")
      target[name] = changes[name] === undefined ? [0, 0, 0] : (changes[name] as Vec3Like);
    else (others ??= {})[name] = changes[name as keyof BodySettings];
  }
  if (others) body.set(others);
  if (target.position !== undefined || target.rotation !== undefined) body.setKinematicTarget(target);
}

const POSE: readonly (keyof BodySettings)[] = ["position", "rotation"];
const MOTION: readonly (keyof BodySettings)[] = [...POSE, "linearVelocity", "angularVelocity"];

const RULES: Readonly<Record<NonNullable<BodySettings["type"]>, SendRules<RigidBody, BodySettings>>> = {
  dynamic: { simulated: MOTION },
  kinematic: { simulated: MOTION, apply: applyToKinematic },
  static: {},
};

/** One collider, with what its shape was last fitted from. */
class ColliderBinding extends Binding<Collider, ColliderSettings> {
  readonly placement: Placement = new Placement();
  private frame: Readonly<Matrix4> | undefined;
  private fitted: { from: Shape; stretch: Readonly<Matrix4>; shape: Shape } | undefined;

  constructor(
    owned: OwnedHandles,
    origin: Origin,
    readonly subject: EventSubject | undefined,
  ) {
    super(owned, origin);
  }

  fit(source: ColliderSource, bodyStretch: Readonly<Matrix4>): Shape {
    let { pose } = source;
    let frame = bodyStretch === IDENTITY ? source.frame : source.frame.clone().premultiply(bodyStretch);
    // No shape has a negative size. As part of the frame, any mirroring comes apart into a turn and a flip along x.
    if (mirrors(pose.scale)) [frame, pose] = [composeProps(pose, new Matrix4()).premultiply(frame), {}];
    const frameChanged = !this.frame || !nearlyEqual(frame, this.frame);
    this.placement.update(pose, frame, frameChanged);
    this.frame = frame;

    const { stretch } = this.placement;
    if (this.fitted?.stretch !== stretch || !sameContent(this.fitted.from, source.shape)) {
      this.fitted = { from: source.shape, stretch, shape: fitShape(source.shape, stretch) };
    }
    return this.fitted.shape;
  }
}

export class BodyBinding {
  readonly placement: Placement = new Placement();
  private readonly binding: Binding<RigidBody, BodySettings>;
  private readonly colliderBindings: Map<SourceId, ColliderBinding> = new Map();

  constructor(
    private readonly subject: EventSubject,
    readonly origin: Origin = subject.node.origin,
  ) {
    this.binding = new Binding(subject.node.simulation.ownedHandles, origin);
  }

  get isLost(): boolean {
    return this.binding.isLost;
  }

  get handle(): RigidBody | undefined {
    return this.binding.handle;
  }

  colliders(): Iterable<Binding<Collider, ColliderSettings>> {
    return this.colliderBindings.values();
  }

  *colliderSubjects(): Iterable<EventSubject> {
    for (const { subject } of this.colliderBindings.values()) if (subject) yield subject;
  }

  /** Makes the body match `values` at its `placement`, with a collider for each source. Returns it only if it is new. */
  sync(values: BodyValues, sources: readonly ColliderSource[]): RigidBody | undefined {
    const { world, events } = this.subject.node.simulation;
    const { position, rotation, stretch } = this.placement;
    const wanted: BodySettings = pick(values, BODY_SETTINGS);
    wanted.position = position;
    wanted.rotation = rotation;
    if (wanted.centerOfMass) wanted.centerOfMass = stretchPoint(wanted.centerOfMass, stretch, "centerOfMass");
    events.listen(this.subject.node.handlers, this.subject, this.handle);

    // A dynamic body cannot have a triangle mesh, so colliders change before it becomes one, and after it stops.
    const type = wanted.type ?? "dynamic";
    const collidersFirst = type === "dynamic" && this.handle;
    if (collidersFirst) this.syncColliders(collidersFirst, values, sources);
    if (this.placement.frameChanged && type === "dynamic") this.followParent();
    const created = this.binding.sync(wanted, values.userData, () => world.createBody(wanted), RULES[type]);
    if (created) eventSubjects.set(created, this.subject);
    if (!collidersFirst) this.syncColliders(this.handle!, values, sources);
    return created;
  }

  /** Sends only the pose, if that is sure to be all that `sync` would do. */
  sendPose(): boolean {
    return this.binding.sendOnly(POSE, this.placement);
  }

  /** When a parent moves, the whole pose is set. Resetting the position alone would strain the body's joints. */
  private followParent(): void {
    const { handle, sent } = this.binding;
    const { position, rotation } = this.placement;
    if (!handle || (sameContent(sent.position, position) && sameContent(sent.rotation, rotation))) return;
    handle.set({ position, rotation });
  }

  private syncColliders(body: RigidBody, values: BodyValues, sources: readonly ColliderSource[]): void {
    if (this.colliderBindings.size > 0) {
      const wanted = new Set(sources.map(({ id }) => id));
      for (const id of this.colliderBindings.keys()) if (!wanted.has(id)) this.remove(id);
    }
    const defaults = pick(values, COLLIDER_DEFAULTS);
    let unnamed = 0;
    sources.forEach((source, rank) => {
      const { node } = source;
      const { origin } = this.colliderFor(source);
      origin.rank = rank;
      origin.label = node?.values.name ? `collider ${JSON.stringify(node.values.name)}` : `collider ${++unnamed}`;
      (node ?? this.subject.node).guard(() => this.syncCollider(body, defaults, source), this.subject.key);
    });
  }

  private colliderFor({ id, node }: ColliderSource): ColliderBinding {
    let collider = this.colliderBindings.get(id);
    if (!collider) {
      const { ownedHandles } = this.subject.node.simulation;
      collider = new ColliderBinding(ownedHandles, this.origin.part("", 0), node && { node, object: node.object });
      this.colliderBindings.set(id, collider);
    }
    return collider;
  }

  private syncCollider(body: RigidBody, defaults: ColliderDefaults, source: ColliderSource): void {
    const { simulation, handlers } = this.subject.node;
    const { node } = source;
    const collider = this.colliderFor(source);
    const shape = collider.fit(source, this.placement.stretch);
    const wanted = { ...defaults, ...source.settings, ...(node && pick(node.values, COLLIDER_SETTINGS)), shape };
    wanted.position = collider.placement.position;
    wanted.rotation = collider.placement.rotation;
    const needed = simulation.reports | neededReports(handlers) | (node ? neededReports(node.handlers) : 0);
    if (needed !== 0) wanted.report = (wanted.report ?? 0) | needed;
    if (handlers.onContactForce || node?.handlers.onContactForce) wanted.forceThreshold ??= 0;
    if (node) simulation.events.listen(node.handlers, collider.subject, collider.handle?.body);

    const created = collider.sync(wanted, (node?.values ?? source).userData, () => body.createCollider(wanted));
    if (created) source.onCreated?.(created);
    if (created && node) {
      eventSubjects.set(created, collider.subject!);
      node.publishRef(created);
    }
  }

  private remove(id: SourceId): void {
    const collider = this.colliderBindings.get(id)!;
    const { subject } = collider;
    collider.release();
    if (subject) subject.node.simulation.events.forget(subject);
    this.colliderBindings.delete(id);
  }

  release(): void {
    this.binding.release();
    for (const id of this.colliderBindings.keys()) this.remove(id);
    this.subject.node.simulation.events.forget(this.subject);
  }
}
