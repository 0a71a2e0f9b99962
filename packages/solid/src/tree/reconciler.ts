// Brings the world in line with the mounted tree, a batch of dirty nodes at a time.
import { runWithOwner } from "solid-js";
import type { Object3D } from "three";
import { SOLID_2, createCell, onShown, watch } from "../reactivity/compat.js";
import { DeferredErrors } from "../reactivity/diagnostics.js";
import { Phase } from "./node.js";
import type { PhysicsNode } from "./node.js";

export interface ReconcilerHost {
  readonly root: Object3D;
  /** Whether the world may not be changed right now. */
  readonly locked: boolean;
  /** Stops simulated time until the returned function is called. */
  hold(): () => void;
  invalidate(): void;
  /** The world has been edited to match the tree. */
  reconciled(): void;
}

const PHASES: readonly Phase[] = /* @__PURE__ */ Object.values(Phase);

export class Reconciler {
  /** The nodes that are in the world. */
  readonly present: Set<PhysicsNode> = new Set();
  private readonly links: Set<PhysicsNode> = new Set();
  private readonly dirty: readonly Set<PhysicsNode>[] = PHASES.map(() => new Set());
  /** Nodes that are mounted but not under the root. `resume` is set while one may be behind a Suspense fallback. */
  private readonly detached: Map<PhysicsNode, { resume?: () => void }> = new Map();
  private callbacks: (() => unknown)[] = [];
  /** The phases whose nodes must look up again what they refer to. */
  private readonly stale: Set<Phase> = new Set();
  private pending: boolean = false;
  private running: boolean = false;
  private readonly schedule: () => void;

  constructor(private readonly host: ReconcilerHost) {
    // Writing this signal queues one effect behind all those of the update that is under way.
    const [requests, setRequests] = createCell(0);
    let count = 0;
    let scheduled = false;
    this.schedule = () => {
      if (scheduled) return;
      scheduled = true;
      setRequests(++count);
    };
    watch(requests, () => {
      scheduled = false;
      this.flush();
    });
  }

  markDirty(node: PhysicsNode): void {
    node.changedTargets = undefined;
    this.enqueue(node);
  }

  markRetargeted(node: PhysicsNode, name: string): void {
    if (node.changedTargets?.includes(name) === false) node.changedTargets.push(name);
    this.enqueue(node);
  }

  private enqueue(node: PhysicsNode): void {
    this.dirty[node.kind.phase].add(node);
    this.request();
  }

  markAllDirty(): void {
    for (const node of this.present) node.refresh();
    this.request();
  }

  /** Asks for `flush` to run, and for a frame. */
  request(): void {
    this.pending = true;
    this.host.invalidate();
    if (!this.running && !this.host.locked) this.schedule();
  }

  /** Queues user code until the batch is complete. */
  afterFlush(callback: () => unknown): void {
    this.callbacks.push(callback);
    this.request();
  }

  /** Call when a body is added, removed or renamed, so that joints and cloth look their bodies up again. */
  invalidateLinks(): void {
    this.stale.add(Phase.links).add(Phase.couplings);
  }

  /** The same for a joint, which only gears refer to. */
  invalidateCouplings(): void {
    this.stale.add(Phase.couplings);
  }

  /** Updates every dirty node and runs the queued callbacks, unless a step or another flush is under way. */
  flush(): void {
    if (!this.pending || this.running || this.host.locked) return;
    const errors = new DeferredErrors();
    this.running = true;
    try {
      while (this.pending && !this.host.locked) {
        this.pending = false;
        for (const phase of PHASES) this.updatePhase(phase);
        this.runCallbacks(errors);
      }
    } finally {
      this.running = false;
    }
    this.host.reconciled();
    errors.rethrow();
  }

  private updatePhase(phase: Phase): void {
    const dirty = this.dirty[phase];
    if (this.stale.delete(phase)) {
      for (const link of this.links) {
        if (link.kind.phase !== phase || !link.linksChanged?.()) continue;
        link.changedTargets = undefined;
        dirty.add(link);
      }
    }
    for (const node of dirty) {
      dirty.delete(node);
      node.guard(() => this.updateNode(node));
    }
  }

  private updateNode(node: PhysicsNode): void {
    const attached = node.mounted && this.isAttached(node.object);
    const targets = node.changedTargets;
    node.changedTargets = undefined;
    if (node.mounted && !attached) {
      if (this.maySuspend(node)) return;
    } else if (this.detached.size > 0) {
      this.detached.get(node)?.resume?.();
      this.detached.delete(node);
    }

    if (attached) {
      if (!targets || !node.retarget?.(targets)) {
        this.present.add(node);
        if (node.linksChanged) this.links.add(node);
        node.update();
        node.moved = false;
      }
      if (targets) while (targets.length > 0) targets.pop();
      // An update may mark its own node again.
      if (node.kind.targets && !this.dirty[node.kind.phase].has(node)) node.changedTargets = targets ?? [];
    } else if (this.present.delete(node)) {
      this.links.delete(node);
      node.release();
    }
  }

  /**
   * A node outside the tree is either behind a Suspense fallback, when time must stand still and the node be kept,
   * or simply not placed, when it must leave the world. An effect tells them apart, since Suspense delays effects.
   * On Solid 2 an error boundary delays them too, for ever, so there every detached node leaves the world.
   */
  private maySuspend(node: PhysicsNode): boolean {
    if (SOLID_2) return false;
    const known = this.detached.get(node);
    if (known) return known.resume !== undefined;

    const state: { resume?: () => void } = { resume: this.host.hold() };
    const shown = (): void => {
      state.resume?.();
      state.resume = undefined;
      this.markDirty(node);
    };
    this.detached.set(node, state);
    this.afterFlush(() => node.mounted && runWithOwner(node.owner, () => onShown(shown)));
    return true;
  }

  private isAttached(object: Object3D): boolean {
    let ancestor: Object3D | null = object;
    while (ancestor && ancestor !== this.host.root) ancestor = ancestor.parent;
    return ancestor !== null;
  }

  private runCallbacks(errors: DeferredErrors): void {
    const callbacks = this.callbacks;
    this.callbacks = [];
    for (const callback of callbacks) {
      if (this.host.locked) return; // A callback has unmounted the scene.
      errors.run(callback);
    }
  }
}
