// A physics node is a component's record in the simulation: it holds the latest props, and makes the world match them.
// A changed prop only marks its node dirty. The reconciler updates the node once Solid has finished, when the whole
// tree, and so every transform, is known.
import type { ColliderSettings, RigidBody, Shape, WorldEvents } from "@sinew/core";
import { getOwner, onCleanup } from "solid-js";
import type { Owner } from "solid-js";
import type { Intersection, Matrix4, Object3D } from "three";
import type { ColliderSource } from "../bodies/sources.js";
import type { Lines } from "../debug/lines.js";
import type { BodyHandlers, ClothContact, Contact, InstanceKey } from "../events/types.js";
import { isPointerHandler } from "../pointer/events.js";
import type { PointerHandlers } from "../pointer/events.js";
import type { Picked } from "../pointer/picker.js";
import { callRef, throwInto } from "../reactivity/compat.js";
import type { Ref } from "../reactivity/compat.js";
import { DEVELOPMENT, withComponentName, findDegrees, componentLabel } from "../reactivity/diagnostics.js";
import { mirrorProps } from "../reactivity/props.js";
import type { PropListener } from "../reactivity/props.js";
import { useSimulation } from "../scene/context.js";
import type { Simulation } from "../scene/simulation.js";
import { Origin } from "./origin.js";
import type { Transform } from "./space.js";
import { SymbolProperty } from "./symbolProperty.js";

/** Nodes are updated in this order, so that each finds what it refers to. */
export const Phase = { colliders: 0, bodies: 1, figures: 2, links: 3, couplings: 4 } as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

/** What all nodes of one component have in common. */
export interface NodeKind {
  readonly component: string;
  readonly phase: Phase;
  /** Every prop that the component takes. */
  readonly props: ReadonlySet<string>;
  /** The props that hold angles. */
  readonly angles?: readonly string[];
  /** The props that often change in every frame, and that `retarget` can send without a whole update. */
  readonly targets?: ReadonlySet<string>;
}

/** A node that carries the objects under it, because the simulation moves it: a body or a character. */
export interface BodyFrame {
  /** Undefined while it is not in the world. */
  readonly body: RigidBody | undefined;
  /** Its transform within its parent, as its props declare it. */
  readonly declared: Matrix4;
  /** What is not rigid in its transform in the world's space. */
  readonly stretch: Readonly<Matrix4>;
  /** Writes its transform in the world's space, `ahead` seconds from now. False if it is not in the world. */
  simulated(out: Matrix4, ahead: number): boolean;
}

/** A collider component, as the body above it sees it. */
export interface ColliderDeclaration extends PhysicsNode {
  readonly shape: Shape;
  readonly values: NodeProps & ColliderSettings & Transform;
}

const nodes: SymbolProperty<PhysicsNode> = new SymbolProperty();

export function nodeOf(object: Object3D): PhysicsNode | undefined {
  return nodes.get(object);
}

/** For a node whose object outlives it. */
export function forgetNode(node: PhysicsNode): void {
  if (nodes.get(node.object) === node) nodes.set(node.object, undefined);
}

/** The nearest node at or above `object` that passes `test`. */
export function findNode(object: Object3D | null, test: (node: PhysicsNode) => unknown): PhysicsNode | undefined {
  for (let ancestor = object; ancestor; ancestor = ancestor.parent) {
    const node = nodes.get(ancestor);
    if (node && test(node)) return node;
  }
  return undefined;
}

/** Call when `object` was transformed, added or removed: every node at or under it may now be elsewhere. */
export function subtreeMoved(object: Object3D): void {
  const node = nodes.get(object);
  if (node) {
    node.moved = true;
    node.markDirty();
  }
  for (const child of object.children) subtreeMoved(child);
}

/** Call when the geometry or children of `object` changed: the body that it is in may need other colliders. */
export function contentChanged(object: Object3D | null): void {
  findNode(object, (node) => node.invalidateColliders !== undefined)?.invalidateColliders?.();
}

/** The props that are read without knowing the component. Each component takes only some of them. */
export interface NodeProps extends Omit<BodyHandlers, "onContact">, PointerHandlers {
  name?: string;
  draggable?: boolean;
  label?: string;
  userData?: unknown;
  onBreak?: (event: WorldEvents["jointBreak"]) => void;
  onTear?: (event: WorldEvents["clothTear"]) => void;
  /** A method, so that a body may take only the first kind of event and a cloth only the second. */
  onContact?(this: void, event: Contact | ClothContact): void;
}

export abstract class PhysicsNode<Props extends NodeProps = NodeProps> {
  readonly simulation: Simulation;
  readonly owner: Owner | null = getOwner();
  readonly origin: Origin = new Origin(this);
  /** Copies of the present props. */
  readonly values: Partial<Props> = {};
  mounted: boolean = true;
  /** Whether a transform above it, or its place in the tree, has changed since its last update. */
  moved: boolean = true;
  /** The `targets` that have changed since its last update. Undefined if anything else has, or that update failed. */
  changedTargets: string[] | undefined;
  /** Present on a body or a character. */
  readonly bodyFrame: BodyFrame | undefined;
  /** Whether the meshes and colliders under it belong to the body above it. */
  readonly passesCollidersOn: boolean = false;
  /** Present on a collider component. */
  readonly colliderDeclaration: ColliderDeclaration | undefined;

  constructor(
    readonly kind: NodeKind,
    readonly object: Object3D,
    protected readonly props: Props,
  ) {
    this.simulation = useSimulation(componentLabel(kind.component));
  }

  /** Makes the world match `values`. */
  abstract update(): void;
  /** Does the work of `update` when only these `targets` have changed, or else returns false. */
  retarget?(names: readonly string[]): boolean;
  /** Takes out of the world whatever `update` put there. */
  abstract release(): void;
  /** For nodes that make colliders from what is under them. */
  invalidateColliders?(): void;
  /** For nodes that give the body above them colliders, in their own space. Undefined while those are being made. */
  declareColliders?(dynamic: boolean): readonly ColliderSource[] | undefined;
  /** For nodes that refer to bodies: whether a reference now means another body than at the last update. */
  linksChanged?(): boolean;
  /** For nodes that the pointer can hit: what was hit. */
  picked?(hit: Partial<Intersection>): Picked;
  /** For nodes that follow clips: the world has become a saved one, in which they were under way. */
  resume?(): void;
  /** For nodes that keep the `index` of a body: it may have changed. */
  reordered?(): void;
  /** Adds its lines to the debug view. */
  drawDebug?(lines: Lines, alpha: number): void;
  protected propChanged?(key: string): void;

  /** Starts following the props, until the component is cleaned up. */
  mount(expand?: PropListener["expand"]): this {
    nodes.set(this.object, this);
    this.markDirty();
    onCleanup(() => {
      this.mounted = false;
      this.simulation.pointers.unregister(this.object);
      this.markDirty();
    });
    mirrorProps(this.props, this.values, (key) => this.changed(key), { expand });
    return this;
  }

  private changed(key: string): void {
    if (DEVELOPMENT) this.check(key);
    if (key === "draggable" || isPointerHandler(key)) this.simulation.pointers.register(this.object, this);
    this.propChanged?.(key);
    if (this.kind.targets?.has(key)) this.simulation.reconciler.markRetargeted(this, key);
    else this.markDirty();
  }

  private check(key: string): void {
    if (!this.kind.props.has(key) && !isPointerHandler(key)) this.warn(`there is no prop named ${key}`);
    const degrees = this.kind.angles?.includes(key) ? findDegrees(Reflect.get(this.values, key)) : undefined;
    if (degrees !== undefined)
      this.warn(`${key} is in radians`, `, but holds ${degrees}. Did you mean deg(${degrees})?`);
  }

  /** The props while it is mounted, and none afterwards, so that no handler runs after cleanup. */
  get handlers(): NodeProps {
    return this.mounted ? this.values : {};
  }

  get label(): string {
    return componentLabel(this.kind.component, this.values.name);
  }

  /** What a snapshot knows it by, if not by its place. */
  get savedName(): string | undefined {
    return this.values.name;
  }

  markDirty(): void {
    this.simulation.reconciler.markDirty(this);
  }

  /** Marks it dirty and drops what it has cached. For after a rollback, or a change of the scene's handlers. */
  refresh(): void {
    this.markDirty();
  }

  warn(message: string, detail?: string): void {
    this.simulation.warnings.warn(this.label, message, detail);
  }

  /** Runs `work`. If it throws, the error goes to this component's boundary, and the other nodes carry on. */
  guard(work: () => void, instance?: InstanceKey): void {
    try {
      work();
    } catch (error) {
      const which = instance === undefined ? "" : `, instance ${JSON.stringify(instance)}`;
      this.simulation.reconciler.afterFlush(
        () => this.mounted && throwInto(this.owner, withComponentName(this.label + which, error)),
      );
    }
  }

  /** Gives a new handle to the `ref` prop, once everything else that was mounted with it exists too. */
  publishRef<Handle>(handle: Handle): void {
    const props = this.props as { ref?: Ref<Handle> };
    if ("ref" in props) this.simulation.reconciler.afterFlush(() => this.mounted && callRef(props, handle));
  }
}
