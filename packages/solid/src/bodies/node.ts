// What `<RigidBody>` and `<Character>` share: a name, and a group that the simulation moves.
import type { PoseLike, RigidBody } from "@sinew/core";
import { Matrix4 } from "three";
import type { Object3D } from "three";
import type { EventSubject } from "../events/subject.js";
import { asElement } from "../reactivity/compat.js";
import type { Element } from "../reactivity/compat.js";
import { useScope } from "../tree/names.js";
import type { BodyOwner, Scope } from "../tree/names.js";
import { PhysicsNode, findNode, subtreeMoved } from "../tree/node.js";
import type { BodyFrame, NodeKind } from "../tree/node.js";
import { BodyGroup, ParentFrame, predictPose } from "../tree/placement.js";
import type { Placement } from "../tree/placement.js";
import { POSE_FLOATS, unpackPose } from "../tree/poses.js";
import { composeProps, declaredFrame, place } from "../tree/space.js";
import type { Transform } from "../tree/space.js";
import { adopt, childrenOf } from "../three/adopt.js";

/** The props of whatever is a group that the simulation moves. */
export interface CarrierProps {
  /** Lets joints and cloth refer to it, and names it in events and errors. Unique within its `<NameScope>`. */
  name?: string;
  /** Whether it is drawn. It collides either way. Default: true. */
  visible?: boolean;
  /** Anything of yours. It becomes the handle's `userData`. */
  userData?: unknown;
  /** What it carries: meshes, colliders, joints and cloth. */
  children?: Element;
}

export const BODY_NODE_PROPS: readonly (keyof CarrierProps)[] = ["name", "visible", "userData"];

const pose: Float32Array = new Float32Array(POSE_FLOATS);

export abstract class BodyNode<Props extends CarrierProps & Transform>
  extends PhysicsNode<Props>
  implements BodyOwner, BodyFrame, EventSubject
{
  declare readonly object: BodyGroup;
  override readonly bodyFrame: BodyFrame = this;
  protected abstract readonly placement: Placement;
  private readonly parentFrame: ParentFrame = new ParentFrame(this);
  private readonly scope: Scope = useScope();
  private claimed: string | undefined;

  constructor(kind: NodeKind, props: Props) {
    super(kind, new BodyGroup(), props);
    this.object.root = this.simulation.root;
  }

  abstract readonly body: RigidBody | undefined;

  /** Makes the core's objects match the props at `placement`. Returns the handle for `ref`, only if it is new. */
  protected abstract sync(): object | undefined;

  /** The children go in `holder`, which is its own object or one inside that. */
  render(holder: Object3D = this.object): Element {
    this.mount();
    adopt(holder, childrenOf(this.props), this.simulation);
    return asElement(this.object);
  }

  protected place(): void {
    this.placement.update(this.values, this.parentFrame.read(), this.parentFrame.changed() || !this.body);
  }

  update(): void {
    const { object, placement, simulation, values } = this;
    const { position, rotation } = placement;
    this.place();
    if (object.stretch !== placement.stretch) {
      object.stretch = placement.stretch;
      object.children.forEach(subtreeMoved);
      simulation.reconciler.invalidateLinks();
    }
    object.name = values.name ?? "";
    object.visible = values.visible ?? true;

    const created = this.sync();
    const body = this.body!;
    if (created) {
      simulation.poses.connect(object, body);
      simulation.reconciler.invalidateLinks();
      this.publishRef(created);
    }
    if (created || position !== placement.position || rotation !== placement.rotation) {
      simulation.world.readPoses([body], pose);
      unpackPose(pose, 0, object.position, object.quaternion);
    }
    this.claim(values.name);
  }

  release(): void {
    this.claim(undefined);
    this.simulation.poses.disconnect(this.object);
    this.simulation.reconciler.invalidateLinks();
  }

  private claim(name: string | undefined): void {
    this.scope.rename(this, this.claimed, name);
    this.claimed = name;
  }

  get node(): PhysicsNode {
    return this;
  }

  get stretch(): Readonly<Matrix4> {
    return this.object.stretch;
  }

  get declared(): Matrix4 {
    return composeProps(this.values, new Matrix4());
  }

  declaredPose(): PoseLike {
    const { parent } = this.object;
    const nested = findNode(parent, (node) => node.bodyFrame);
    const { position, rotation } = nested
      ? place(declaredFrame(parent, this.simulation.root, new Matrix4()), this.values)
      : this.placement;
    return { position, rotation };
  }

  simulated(out: Matrix4, ahead: number): boolean {
    const { body } = this;
    if (body) predictPose(body, ahead, out).multiply(this.object.stretch);
    return body !== undefined;
  }
}
