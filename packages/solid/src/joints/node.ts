// What every joint component does: wait for its bodies, place its frames, and keep its settings live.
import type {
  D6Settings,
  DistanceSettings,
  OneAxisSettings,
  Joint,
  JointOptions,
  JointSettings,
  RigidBody,
  World,
  WorldEvents,
} from "@sinew/core";
import { Matrix4, Quaternion, Vector3 } from "three";
import { drawJoint } from "../debug/joints.js";
import type { Lines } from "../debug/lines.js";
import { eventSubjects, stretchOf } from "../events/subject.js";
import type { Ref } from "../reactivity/compat.js";
import { DEVELOPMENT } from "../reactivity/diagnostics.js";
import { pick } from "../reactivity/props.js";
import { Binding } from "../tree/binding.js";
import type { SendRules } from "../tree/binding.js";
import { BodyFinder, useScope } from "../tree/names.js";
import type { BodyReference, JointOwner, Scope } from "../tree/names.js";
import { PhysicsNode, findNode } from "../tree/node.js";
import type { BodyFrame, NodeKind } from "../tree/node.js";
import { IDENTITY, declaredFrame, nearlyEqual, stretchPoint, toVector } from "../tree/space.js";

/** The props of every joint. `anchor`, `axis` and `normal` are in the space of the parent object. */
export interface JointProps<Handle = Joint> extends JointSettings {
  /** A handle or a name. Absent (the default) or null, it is the world; present but undefined, it is awaited. */
  bodyA?: BodyReference | null;
  /** A handle or a name. Default: the body that the joint is inside. */
  bodyB?: BodyReference;
  /** Called once, when the load passes `breakForce` or `breakTorque`. Remount the joint to mend it. */
  onBreak?: (event: WorldEvents["jointBreak"]) => void;
  /** Names it in errors, and lets a `<GearJoint>` refer to it. */
  name?: string;
  /** Anything of yours. It becomes the handle's `userData`. */
  userData?: unknown;
  /** Receives the core's handle, and again whenever a change of bodies makes a new one. */
  ref?: Ref<Handle>;
}

/** The settings of all joints. Each component takes those of its own kind. */
export type AnyJointSettings = JointSettings & D6Settings & OneAxisSettings & DistanceSettings;

export interface JointKind extends NodeKind {
  readonly settings: ReadonlySet<keyof AnyJointSettings>;
  create(world: World, options: JointOptions): Joint;
  /** Warnings about props that are valid, but probably a mistake. */
  warnings?(values: AnyJointSettings): string[];
}

/** The two bodies: null for the world, and undefined while one is awaited. */
interface Ends {
  readonly a: RigidBody | null | undefined;
  readonly b: RigidBody | undefined;
}

const PLACING: readonly string[] = ["anchor", "axis", "normal", "frameA", "frameB"];

const RULES: SendRules<Joint, AnyJointSettings> = {
  historic: ["anchor", "axis", "normal", "referencePoseA", "referencePoseB"],
};

/** `anchor`, `axis` and `normal` in the world's space. The frames' default turn is the parent's too. */
function inWorld(values: JointSettings, frame: Matrix4): JointSettings {
  const { anchor, axis, normal } = values;
  if (nearlyEqual(frame, IDENTITY)) return { anchor, axis, normal };
  const placed: JointSettings = { anchor: anchor && toVector(anchor, "anchor").applyMatrix4(frame), axis, normal };
  const framed = Boolean(values.frameA ?? values.frameB) && !axis && !normal;
  if (framed || nearlyEqual(frame.setPosition(0, 0, 0), IDENTITY)) return placed;

  const x = toVector(axis ?? [1, 0, 0], "axis").normalize();
  const shortestTurn = new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), x);
  const y = normal ? toVector(normal, "normal") : new Vector3(0, 1, 0).applyQuaternion(shortestTurn);
  return { ...placed, axis: x.transformDirection(frame), normal: y.transformDirection(frame) };
}

export class JointNode extends PhysicsNode<JointProps & AnyJointSettings> implements JointOwner {
  declare readonly kind: JointKind;
  private readonly binding: Binding<Joint, AnyJointSettings> = new Binding(this.simulation.ownedHandles, this.origin);
  private readonly finder: BodyFinder = new BodyFinder(this);
  private readonly scope: Scope = useScope();
  private claimed: string | undefined;
  private ends: Ends = { a: undefined, b: undefined };
  private stretches: readonly Readonly<Matrix4>[] = [];
  /** The world-space settings and their reference poses. They are kept when only a body's pose changes. */
  private placed: JointSettings | undefined;

  get joint(): Joint | undefined {
    return this.binding.handle;
  }

  private claim(name: string | undefined): void {
    this.scope.renameJoint(this, this.claimed, name);
    this.claimed = name;
  }

  private enclosingBody(): BodyFrame | undefined {
    return findNode(this.object.parent, (node) => node.bodyFrame)?.bodyFrame;
  }

  private findEnds(): Ends {
    const { finder, values } = this;
    const a = "bodyA" in values && values.bodyA !== null ? finder.find(values.bodyA, "bodyA") : null;
    if ("bodyB" in values) return { a, b: finder.find(values.bodyB, "bodyB") };
    return { a, b: this.enclosingBody()?.body };
  }

  override linksChanged(): boolean {
    try {
      const { a, b } = this.findEnds();
      return (
        a !== this.ends.a ||
        b !== this.ends.b ||
        stretchOf(a) !== this.stretches[0] ||
        stretchOf(b) !== this.stretches[1]
      );
    } catch {
      return false; // A bad reference, which `update` has reported.
    }
  }

  update(): void {
    const { simulation, values } = this;
    if (!("bodyB" in values) && !this.enclosingBody()) {
      throw new Error("bodyB is required outside a <RigidBody>");
    }
    if (DEVELOPMENT) for (const warning of this.kind.warnings?.(values) ?? []) this.warn(warning);

    this.claim(values.name);
    const { a, b } = this.findEnds();
    if (a !== this.ends.a || b !== this.ends.b) {
      this.binding.release();
      simulation.reconciler.invalidateCouplings();
    }
    this.ends = { a, b };
    this.stretches = [stretchOf(a), stretchOf(b)];
    if (a === undefined || b === undefined) return;

    if (this.moved || !this.binding.handle) this.placed = undefined;
    this.placed ??= inWorld(values, declaredFrame(this.object.parent, simulation.root, new Matrix4()));
    const wanted: AnyJointSettings = { ...pick(values, this.kind.settings), ...this.placed };
    this.fitEnd(wanted, "A", a);
    this.fitEnd(wanted, "B", b);

    simulation.events.listen(values);
    const create = (): Joint => this.kind.create(simulation.world, { ...wanted, bodyA: a, bodyB: b });
    const created = this.binding.sync(wanted, values.userData, create, RULES);
    if (!created) return;
    simulation.reconciler.invalidateCouplings();
    eventSubjects.set(created, { node: this, object: this.object });
    this.publishRef(created);
  }

  override retarget(names: readonly (keyof AnyJointSettings)[]): boolean {
    return this.binding.sendOnly(names, this.values);
  }

  /** Adds what depends on one end's body: its reference pose, and its scale. */
  private fitEnd(wanted: JointSettings, end: "A" | "B", body: RigidBody | null): void {
    const [reference, anchor, frame] = [`referencePose${end}`, `anchor${end}`, `frame${end}`] as const;
    this.placed![reference] ??= body ? eventSubjects.get(body)?.declaredPose?.() : undefined;
    wanted[reference] = this.values[reference] ?? this.placed![reference];

    const stretch = stretchOf(body);
    if (stretch === IDENTITY) return;
    const pose = wanted[frame];
    const point = wanted[anchor];
    if (point) wanted[anchor] = stretchPoint(point, stretch, anchor);
    if (pose?.position) wanted[frame] = { ...pose, position: stretchPoint(pose.position, stretch, frame) };
  }

  release(): void {
    this.binding.release();
    this.finder.release();
    this.claim(undefined);
    this.simulation.reconciler.invalidateCouplings();
  }

  protected override propChanged(key: string): void {
    if (PLACING.includes(key)) this.placed = undefined;
  }

  override drawDebug(lines: Lines, alpha: number): void {
    const { a, b } = this.ends;
    const joint = this.binding.handle;
    if (joint && b) drawJoint(lines, this.simulation.world, { joint, a, b, kind: this.kind.component }, alpha);
  }
}
