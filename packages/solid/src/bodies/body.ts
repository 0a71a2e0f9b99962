// A core body with its colliders. `<RigidBody>`, each instance, and a collider outside any body all have one.
import { settingNames } from "@sinew/core";
import type { BodySettings, Collider, ColliderSettings, RigidBody, Shape, Vec3Like } from "@sinew/core";
import { Matrix4 } from "three";
import { neededReports, parties } from "../events/party.js";
import type { Party } from "../events/party.js";
import { sameContent } from "../reactivity/content.js";
import { pick } from "../reactivity/props.js";
import type { Values } from "../reactivity/props.js";
import { Binding, callSetter } from "../scene/binding.js";
import type { Writer } from "../scene/binding.js";
import { Placement } from "../scene/placement.js";
import { IDENTITY, composeProps, mirrors, nearlyEqual, stretchPoint } from "../scene/space.js";
import { fitShape } from "./fit.js";
import type { Source } from "./sources.js";

/** The collider settings that a body passes on to all of its colliders. */
export type ColliderDefaults = Omit<ColliderSettings, "shape" | "position" | "rotation">;

export const BODY_SETTINGS: ReadonlySet<string> = new Set([...settingNames.body, "userData"]);
export const COLLIDER_SETTINGS: ReadonlySet<string> = new Set([...settingNames.collider, "userData"]);
export const COLLIDER_DEFAULTS: ReadonlySet<string> = new Set(
  settingNames.collider.filter((name) => name !== "shape" && !BODY_SETTINGS.has(name)),
);

const MOTION: readonly string[] = ["position", "rotation", "linearVelocity", "angularVelocity"];

const WRITERS: Readonly<Record<string, Writer<RigidBody>>> = {
  dynamic: { isState: (key) => MOTION.includes(key) },
  kinematic: {
    write(body, key, value): void {
      if (key !== "position" && key !== "rotation") callSetter(body, key, value);
      else if (body.getType() !== "kinematic") callSetter(body, key, value);
      else body.setKinematicTarget({ [key]: value ?? [0, 0, 0] });
    },
  },
};

/** One collider, with what its shape was last fitted from. */
class Fitting {
  readonly placement: Placement = new Placement();
  private frame: Readonly<Matrix4> | undefined;
  private fitted: { from: Shape; stretch: Readonly<Matrix4>; shape: Shape } | undefined;

  constructor(
    readonly binding: Binding<Collider>,
    readonly party: Party | undefined,
  ) {}

  fit(source: Source, bodyStretch: Readonly<Matrix4>): Shape {
    let { pose } = source;
    let frame = bodyStretch === IDENTITY ? source.frame : source.frame.clone().premultiply(bodyStretch);
    // No shape has a negative size. As part of the frame, any mirroring comes apart into a turn and a flip along x.
    if (mirrors(pose.scale)) [frame, pose] = [composeProps(pose, new Matrix4()).premultiply(frame), {}];
    const reframed = !this.frame || !nearlyEqual(frame, this.frame);
    this.placement.update(pose, frame, reframed);
    this.frame = frame;

    const { stretch } = this.placement;
    if (this.fitted?.stretch !== stretch || !sameContent(this.fitted.from, source.shape)) {
      this.fitted = { from: source.shape, stretch, shape: fitShape(source.shape, stretch) };
    }
    return this.fitted.shape;
  }
}

export class Body {
  readonly placement: Placement = new Placement();
  private readonly binding: Binding<RigidBody>;
  private readonly fittings: Map<unknown, Fitting> = new Map();

  constructor(private readonly party: Party) {
    this.binding = new Binding(party.part.simulation.world);
  }

  get handle(): RigidBody | undefined {
    return this.binding.handle;
  }

  *colliders(): Iterable<Binding<Collider>> {
    for (const fitting of this.fittings.values()) yield fitting.binding;
  }

  *members(): Iterable<Party> {
    for (const { party } of this.fittings.values()) if (party) yield party;
  }

  /** Makes the body match `values` at its `placement`, with a collider for each source. Returns it only if it is new. */
  sync(values: Values, sources: readonly Source[]): RigidBody | undefined {
    const { world, events } = this.party.part.simulation;
    const { position, rotation, stretch } = this.placement;
    const wanted = pick(values, BODY_SETTINGS);
    wanted.position = position;
    wanted.rotation = rotation;
    if (wanted.centerOfMass)
      wanted.centerOfMass = stretchPoint(wanted.centerOfMass as Vec3Like, stretch, "centerOfMass");
    events.listen(this.party.part.handlers, this.party, this.handle !== undefined);

    // A dynamic body cannot have a triangle mesh, so colliders change before it becomes one, and after it stops.
    const type = (wanted.type as string | undefined) ?? "dynamic";
    const collidersFirst = type === "dynamic" && this.handle;
    if (collidersFirst) this.syncColliders(collidersFirst, values, sources);
    if (this.placement.reframed && type === "dynamic") this.followParent();
    const created = this.binding.sync(wanted, (settings) => world.createBody(settings as BodySettings), WRITERS[type]);
    if (created) parties.set(created, this.party);
    if (!collidersFirst) this.syncColliders(this.handle!, values, sources);
    return created;
  }

  /** A parent that moves puts the body back whole: at its position but not its rotation, it would tear its joints. */
  private followParent(): void {
    const { handle, sent } = this.binding;
    const { position, rotation } = this.placement;
    if (!handle || (sameContent(sent.position, position) && sameContent(sent.rotation, rotation))) return;
    handle.setPosition(position);
    handle.setRotation(rotation);
  }

  private syncColliders(body: RigidBody, values: Values, sources: readonly Source[]): void {
    if (this.fittings.size > 0) {
      const wanted = new Set(sources.map(({ id }) => id));
      for (const id of this.fittings.keys()) if (!wanted.has(id)) this.remove(id);
    }
    const defaults = pick(values, COLLIDER_DEFAULTS);
    for (const source of sources)
      (source.part ?? this.party.part).guard(() => this.syncCollider(body, defaults, source), this.party.key);
  }

  private syncCollider(body: RigidBody, defaults: Values, source: Source): void {
    const { simulation, handlers } = this.party.part;
    const { part } = source;
    let fitting = this.fittings.get(source.id);
    if (!fitting) {
      fitting = new Fitting(new Binding(simulation.world), part && { part, object: part.object });
      this.fittings.set(source.id, fitting);
    }

    const wanted = { ...defaults, ...(part && pick(part.values, COLLIDER_SETTINGS)) };
    wanted.shape = fitting.fit(source, this.placement.stretch);
    wanted.position = fitting.placement.position;
    wanted.rotation = fitting.placement.rotation;
    const needed = simulation.reports | neededReports(handlers) | (part ? neededReports(part.handlers) : 0);
    if (needed !== 0) wanted.report = ((wanted.report as number | undefined) ?? 0) | needed;
    if (handlers.onContactForce || part?.handlers.onContactForce) wanted.forceThreshold ??= 0;
    if (part) simulation.events.listen(part.handlers, fitting.party, fitting.binding.handle !== undefined);

    const created = fitting.binding.sync(wanted, (settings) => body.createCollider(settings as { shape: Shape }));
    if (created && part) {
      parties.set(created, fitting.party!);
      part.announce(created);
    }
  }

  private remove(id: unknown): void {
    const { binding, party } = this.fittings.get(id)!;
    binding.release();
    if (party) party.part.simulation.events.forget(party);
    this.fittings.delete(id);
  }

  release(): void {
    this.binding.release();
    for (const id of this.fittings.keys()) this.remove(id);
    this.party.part.simulation.events.forget(this.party);
  }
}
