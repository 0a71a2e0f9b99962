// The `debug` prop: draws what the solver sees, over what the user sees.
import type { ContactPoint } from "@sinew/core";
import { Vector3 } from "three";
import type { Part } from "../scene/part.js";
import type { Simulation } from "../scene/simulation.js";
import { Lines } from "./lines.js";

const CONTACT_COLOR: number = 0xff0000;
/** In metres: half the cross at a contact point, and the line for an impulse of e − 1 N·s. */
const CONTACT_SIZE: number = 0.02;
const IMPULSE_LENGTH: number = 0.1;

export class DebugView {
  private lines: Lines | undefined;
  /** The parts that asked to be drawn, for when not all are. */
  private readonly chosen: Set<Part> = new Set();
  private subscriptions: (() => void)[] | undefined;
  private contacts: ContactPoint[] = [];

  constructor(private readonly simulation: Simulation) {}

  showAll(shown: boolean): void {
    if (shown === (this.subscriptions !== undefined)) return;
    const { world } = this.simulation;
    this.subscriptions?.forEach((unsubscribe) => unsubscribe());
    this.contacts = [];
    this.subscriptions = shown
      ? [
          world.on("advance", () => (this.contacts = [])),
          world.on("contact", ({ points }) => this.contacts.push(...points)),
        ]
      : undefined;
  }

  show(part: Part, shown: boolean): void {
    if (shown) this.chosen.add(part);
    else this.chosen.delete(part);
  }

  draw(alpha: number): void {
    if (!this.subscriptions && this.chosen.size === 0) return this.dispose();
    const { reconciler, root } = this.simulation;
    if (!this.lines) root.add((this.lines = new Lines()).object);
    const { lines } = this;
    for (const part of this.subscriptions ? reconciler.present : this.chosen) part.outline?.(lines, alpha);

    lines.ink(CONTACT_COLOR).frame.identity();
    const tip = new Vector3();
    for (const { position, impulse } of this.contacts) {
      // Impulses span many orders of magnitude, so the length grows with their logarithm.
      tip.copy(impulse).setLength(IMPULSE_LENGTH * Math.log1p(tip.length()));
      lines.cross(position, CONTACT_SIZE);
      lines.line(position, tip.add(position));
    }
    lines.flush();
  }

  dispose(): void {
    this.lines?.dispose();
    this.lines = undefined;
  }
}
