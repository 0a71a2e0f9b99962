import type { BodyObject } from "../bodies/body.js";
import { readPoses } from "../bodies/poses.js";
import type { D6JointObject } from "../joints/d6.js";
import { RopeView } from "../kernel/generated/bindings.js";
import { readQuat, readVec3 } from "../kernel/vectors.js";
import type { Vec3 } from "../math/types.js";
import { ZERO, add, dot, norm, rotate, scaled } from "../math/vectors.js";
import { floatOutput, fraction } from "../settings/checks.js";
import type { Accessors, Settable } from "../settings/table.js";
import { checked } from "../settings/validation.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import { type Material, PartSettings, type Parts, alongX } from "./parts.js";
import { ropeSettings } from "./settings.js";
import type { Rope, RopeSettings } from "./types.js";
import { wind } from "./winch.js";

const POSE_FLOATS = 7;

const NO_PARTS: Parts = { segments: [], links: [], endA: null, endB: null };

/** The bodies that it cannot outlive. */
function bodiesOf({ segments, endA, endB }: Parts): BodyObject[] {
  return [...segments, endA?.bodyA, endB?.bodyA].filter((body) => body !== null && body !== undefined);
}

export interface RopeObject extends Accessors<RopeSettings>, Settable<RopeSettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class RopeObject extends WorldObject implements Rope {
  readonly #view: RopeView;

  static override readonly table: typeof ropeSettings = ropeSettings;

  constructor(
    engine: Engine,
    readonly segmentLength: number,
    userData: unknown,
  ) {
    const view = new RopeView(engine.heap, engine.exports.createRope());
    super(engine, engine.ropes, view.id, userData);
    this.#view = view;
  }

  get kind(): string {
    return "Rope";
  }

  get view(): RopeView {
    return this.#view;
  }

  get material(): Material {
    return this.hostValues as unknown as Material;
  }

  get partSettings(): PartSettings {
    return new PartSettings(this.material, this.segmentLength);
  }

  /** Among the host values, so that a rollback brings back the list with the bodies. */
  get parts(): Parts {
    return (this.hostValues.parts as Parts | undefined) ?? NO_PARTS;
  }

  get presentLength(): number {
    return this.parts.segments.length * this.segmentLength + this.view.excess;
  }

  get bodyA(): BodyObject | null | undefined {
    return this.parts.endA?.bodyA;
  }

  get bodyB(): BodyObject | null | undefined {
    return this.parts.endB?.bodyA;
  }

  /** Those that it had before are the caller's to destroy. */
  setParts(parts: Parts): void {
    const old = this.parts;
    this.count(old, -1);
    this.count(parts, 1);
    this.hostValues = { ...this.hostValues, parts: { ...parts, segments: Object.freeze([...parts.segments]) } };
    this.writeFilter();
    // The others are as far from each other as before.
    for (const segment of old.segments.length ? parts.segments.slice(0, 1) : []) segment.resetFiltering();
  }

  private count(parts: Parts, change: 1 | -1): void {
    for (const { view } of bodiesOf(parts)) view.dependentCount += change;
    parts.segments.forEach(({ view }, i) => {
      view.rope = change > 0 ? this.view.address : 0;
      view.placeInRope = i;
    });
  }

  /** Returns whether it changed. */
  private writeFilter(): boolean {
    const { view } = this;
    const a = this.material.collideA ? 0 : (this.bodyA?.address ?? 0);
    const b = this.material.collideB ? 0 : (this.bodyB?.address ?? 0);
    const { reach } = this.partSettings;
    const isSame = view.ignoredA === a && view.ignoredB === b && view.reach === reach;
    Object.assign(view, { ignoredA: a, ignoredB: b, reach });
    return !isSame;
  }

  /** Passes its settings on to its parts. */
  configure(): void {
    const { partSettings, view } = this;
    const { segments, links, endA, endB } = this.parts;
    const mustRefilter = this.writeFilter();
    this.engine.quietly(() => {
      segments.forEach((segment, i) => {
        segment.set(partSettings.body);
        segment.getColliders()[0]?.set(partSettings.collider(i ? 0 : view.excess));
        if (mustRefilter) segment.resetFiltering();
      });
      links.forEach((link, i) => link.set(partSettings.link(i === 0)));
      endA?.set(partSettings.end("A"));
      endB?.set(partSettings.end("B"));
    });
  }

  wind(dt: number): void {
    wind(this, dt);
  }

  override dependsOn(other: WorldObject): boolean {
    const { links, endA, endB } = this.parts;
    return [...bodiesOf(this.parts), ...links, endA, endB].some((part) => part === other);
  }

  getSegments(): readonly BodyObject[] {
    this.assertReadable();
    return this.parts.segments;
  }

  getPresentLength(): number {
    this.assertReadable();
    return this.presentLength;
  }

  private jointAt(along: number): D6JointObject | null {
    this.assertReadable();
    const { links, endA, endB } = this.parts;
    const index = Math.round(checked(this, "along", fraction, along) * (links.length + 1));
    return index === 0 ? endA : (links[index - 1] ?? endB);
  }

  getForce(along: number = 0): Vec3 {
    const joint = this.jointAt(along);
    if (!joint) return { ...ZERO };
    // A joint reports the force on its body B, which is the nearer to end B in all but the last.
    return add(ZERO, add(joint.getForce(), joint.getDriveForce()), joint === this.parts.endB ? 1 : -1);
  }

  getTension(along: number = 0): number {
    const force = this.getForce(along);
    const rotation = this.jointAt(along)?.bodyB.getRotation();
    return rotation && dot(force, rotate(rotation, alongX(1))) < 0 ? -norm(force) : norm(force);
  }

  readPoints(out: Float32Array, alpha: number = 1): void {
    const segments = this.getSegments();
    checked(this, "out", floatOutput, out, POSE_FLOATS * (segments.length + 1));
    readPoses(this.engine, segments, out, checked(this, "alpha", fraction, alpha));
    const last = POSE_FLOATS * segments.length;
    out.copyWithin(last, last - POSE_FLOATS, last);
    for (let at = 0; at <= last; at += POSE_FLOATS) {
      const half = rotate(readQuat({ f32: out }, at + 3), alongX(this.segmentLength / 2));
      const { x, y, z } = add(readVec3({ f32: out }, at), scaled(half, at === last ? 1 : -1));
      out[at] = x;
      out[at + 1] = y;
      out[at + 2] = z;
    }
  }

  protected release(): void {
    const { parts } = this;
    this.count(parts, -1);
    // It must no longer depend on its segments when they go, but what it was tied to can still be asked.
    this.hostValues = { ...this.hostValues, parts: NO_PARTS };
    for (const segment of parts.segments) segment.destroy();
    this.hostValues = { ...this.hostValues, parts };
    this.exports.destroyRope(this.view.address);
  }
}
