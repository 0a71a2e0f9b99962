// Brings the world in line with the mounted tree, a batch of stale parts at a time.
import { runWithOwner } from "solid-js";
import type { Object3D } from "three";
import { SOLID_2, createCell, onShown, watch } from "../reactivity/compat.js";
import { Phase } from "./part.js";
import type { Part } from "./part.js";

export interface ReconcilerHost {
  readonly root: Object3D;
  /** Whether the world may not be changed right now. */
  readonly locked: boolean;
  hold(): () => void;
  invalidate(): void;
  /** The world has been edited to match the tree. */
  reconciled(): void;
}

export class Reconciler {
  /** The parts that are in the world. */
  readonly present: Set<Part> = new Set();
  private readonly links: Set<Part> = new Set();
  private readonly stale: readonly Set<Part>[] = Object.values(Phase).map(() => new Set());
  /** Parts that are mounted but not under the root. While one has a hold, it may only be suspended. */
  private readonly detached: Map<Part, { resume?: () => void }> = new Map();
  private callbacks: (() => unknown)[] = [];
  private bodiesChanged: boolean = false;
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
      this.settle();
    });
  }

  touch(part: Part): void {
    this.stale[part.kind.phase].add(part);
    this.request();
  }

  touchAll(): void {
    for (const part of this.present) part.refresh();
    this.request();
  }

  /** Asks for `settle` to run, and for a frame. */
  request(): void {
    this.pending = true;
    this.host.invalidate();
    if (!this.running && !this.host.locked) this.schedule();
  }

  /** Queues user code until the batch is complete. */
  afterwards(callback: () => unknown): void {
    this.callbacks.push(callback);
    this.request();
  }

  /** Call when a body came, went or was renamed. */
  relink(): void {
    this.bodiesChanged = true;
  }

  settle(): void {
    if (!this.pending || this.running || this.host.locked) return;
    const errors: unknown[] = [];
    this.running = true;
    try {
      while (this.pending && !this.host.locked) {
        this.pending = false;
        for (const phase of Object.values(Phase)) this.updatePhase(phase);
        this.runCallbacks(errors);
      }
    } finally {
      this.running = false;
    }
    this.host.reconciled();
    if (errors.length > 0) throw errors[0];
  }

  private updatePhase(phase: Phase): void {
    const stale = this.stale[phase];
    if (phase === Phase.links && this.bodiesChanged) {
      this.bodiesChanged = false;
      for (const link of this.links) if (link.relinks?.()) stale.add(link);
    }
    for (const part of stale) {
      stale.delete(part);
      part.guard(() => this.updatePart(part));
    }
  }

  private updatePart(part: Part): void {
    const attached = part.mounted && this.isAttached(part.object);
    if (part.mounted && !attached) {
      if (this.maySuspend(part)) return;
    } else if (this.detached.size > 0) {
      this.detached.get(part)?.resume?.();
      this.detached.delete(part);
    }

    if (attached) {
      this.present.add(part);
      if (part.relinks) this.links.add(part);
      part.update();
      part.moved = false;
    } else if (this.present.delete(part)) {
      this.links.delete(part);
      part.release();
    }
  }

  /**
   * A part outside the tree is either behind a Suspense fallback, when time must stand still and the part be kept,
   * or simply not placed, when it must leave the world. An effect tells them apart: a boundary holds it back.
   * On Solid 2 an error boundary does so too, and for ever, so there every hidden part leaves.
   */
  private maySuspend(part: Part): boolean {
    if (SOLID_2) return false;
    const known = this.detached.get(part);
    if (known) return known.resume !== undefined;

    const state: { resume?: () => void } = { resume: this.host.hold() };
    const shown = (): void => {
      state.resume?.();
      state.resume = undefined;
      this.touch(part);
    };
    this.detached.set(part, state);
    this.afterwards(() => part.mounted && runWithOwner(part.owner, () => onShown(shown)));
    return true;
  }

  private isAttached(object: Object3D): boolean {
    let node: Object3D | null = object;
    while (node && node !== this.host.root) node = node.parent;
    return node !== null;
  }

  private runCallbacks(errors: unknown[]): void {
    const callbacks = this.callbacks;
    this.callbacks = [];
    for (const callback of callbacks) {
      if (this.host.locked) return; // One of them has unmounted the scene.
      try {
        callback();
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
