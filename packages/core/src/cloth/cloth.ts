import { partialPose } from "../bodies/body.js";
import { type PackedMesh, clothMesh, isProper } from "../cooking/cloth-mesh.js";
import { orderParticles } from "../cooking/cloth-order.js";
import { type PairMember, describeForShader } from "../events/filter.js";
import type { FilterObject } from "../events/types.js";
import { ClothView, EntityView } from "../kernel/generated/bindings.js";
import { writeQuat, writeVec3 } from "../kernel/vectors.js";
import type { PoseLike } from "../math/types.js";
import { floatOutput, fraction, indexOutput, isList } from "../settings/checks.js";
import { type Check, checked, refuse } from "../settings/validation.js";
import type { Accessors, Settable } from "../settings/table.js";
import type { Engine } from "../world/engine.js";
import { WorldObject } from "../world/handle.js";
import { writeIndices } from "./arrays.js";
import { type ClothContext, clothSettings } from "./cloth-settings.js";
import { type Tears, tearsOf } from "./tears.js";
import type { Cloth, ClothMesh, ClothSettings, ResolvedClothSettings, VirtualParticles } from "./types.js";

export type ClothOptions = ClothMesh & ClothSettings & { userData?: unknown };

/** Generous guesses at what a cloth takes in the kernel, for each particle and each corner of a triangle. */
const PARTICLE_BYTES = 384;
const CORNER_BYTES = 64;

const hasSize: Check<void, Uint32Array> = (value, indices) => {
  const positions = value as Float32Array;
  const hasLength = (corner: number): boolean => {
    const [from, to] = [3 * indices[corner], 3 * indices[corner - (corner % 3)]];
    return [0, 1, 2].some((axis) => Math.abs(positions[from + axis] - positions[to + axis]) > 1e-9);
  };
  if (!indices.some((_, corner) => isProper(indices, corner) && hasLength(corner)))
    refuse("the corners of at least one triangle that has a size", positions);
};

/** `torn` is for loading: the triangles as tears have left them. */
export function createCloth(engine: Engine, options: ClothOptions, torn: unknown = null): ClothObject {
  engine.assertWritable();
  const { positions, indices } = checked("Cloth", "", clothMesh, options);
  const sourceCount = positions.length / 3;
  const tears = torn === null ? undefined : checked("Cloth", "torn", tearsOf, torn, { positions, indices });
  const context: ClothContext = {
    engine,
    particleCount: sourceCount + (tears?.sources.length ?? 0),
    sourceCount,
    pinCount: isList(options.pins) ? options.pins.length : 0,
    spacing: NaN,
    listSourceIndices: () => indices,
  };
  // So that what `weldMesh` returns can be spread into the options.
  const values = clothSettings.parse(
    "Cloth",
    options,
    ["positions", "indices", "particleOfVertex", "userData"],
    context,
  );
  engine.assertRoom(engine.cloths, PARTICLE_BYTES * context.particleCount + CORNER_BYTES * indices.length);
  checked("Cloth", "positions", hasSize, positions, indices);

  const order = orderParticles({ positions, indices });
  const cloth = new ClothObject(engine, engine.exports.createCloth(sourceCount, order.length), values.userData);
  uploadMesh(cloth, { positions, indices }, order, tears);
  clothSettings.initialize(cloth, values);
  engine.exports.clothCreated(cloth.address);
  return cloth;
}

/** `order` has the particle for each of the kernel's slots. */
function uploadMesh(cloth: ClothObject, { positions, indices }: PackedMesh, order: Uint32Array, tears?: Tears): void {
  const { exports, address, view } = cloth;
  const slots = new Int32Array(positions.length / 3).fill(-1);
  order.forEach((index, slot) => (slots[index] = slot));
  slots.forEach((slot, index) => {
    exports.addParticle(address, slot, index, positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
  });
  const build = (particles: Uint32Array, slotOf: ArrayLike<number>): void => {
    const corners = particles.map((index, corner) => (isProper(indices, corner) ? slotOf[index] : ~index));
    writeIndices(cloth, view.topology.corners, corners);
    exports.buildFabric(address);
  };
  // The whole fabric comes first in any case, since its spacing outlasts a tear.
  build(indices, slots);
  if (tears)
    build(tears.indices, [...slots, ...tears.sources.map((source) => exports.splitParticle(address, slots[source]))]);
}

export interface ClothObject extends Accessors<ClothSettings, ResolvedClothSettings>, Settable<ClothSettings> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the settings table defines the accessors
export class ClothObject extends WorldObject implements Cloth, ClothContext, PairMember {
  readonly #view: ClothView;
  #described: FilterObject | undefined;

  static override readonly table: typeof clothSettings = clothSettings;

  constructor(
    engine: Engine,
    readonly address: number,
    userData: unknown,
  ) {
    super(engine, engine.cloths, new EntityView(engine.heap, address).id, userData);
    this.#view = new ClothView(engine.heap, address);
  }

  get kind(): string {
    return "Cloth";
  }

  get view(): ClothView {
    return this.#view;
  }

  get particleCount(): number {
    return this.alive ? this.view.particles.slots.length : 0;
  }

  get triangleCount(): number {
    return this.alive ? this.view.topology.corners.length / 3 : 0;
  }

  get sourceCount(): number {
    return this.view.particles.sourceCount;
  }

  get pinCount(): number {
    return this.view.pins.length;
  }

  get spacing(): number {
    return this.view.spacing;
  }

  readPositions(out: Float32Array, alpha: number = 1): void {
    const staged = this.stage(out);
    this.exports.writeLocalPositions(this.address, checked(this, "alpha", fraction, alpha), staged);
    this.copyOut(staged, out);
  }

  readWorldPositions(out: Float32Array, alpha: number = 1): void {
    const staged = this.stage(out);
    this.exports.writeWorldPositions(this.address, checked(this, "alpha", fraction, alpha), staged);
    this.copyOut(staged, out);
  }

  readNormals(out: Float32Array): void {
    const staged = this.stage(out);
    this.exports.writeNormals(this.address, staged);
    this.copyOut(staged, out);
  }

  readIndices(out: Uint32Array): void {
    this.assertReadable();
    this.readWords(out, this.view.topology.corners.length, this.exports.writeIndices);
  }

  readSources(out: Uint32Array): void {
    this.assertReadable();
    this.readWords(out, this.particleCount, this.exports.writeSources);
  }

  private readWords(out: Uint32Array, count: number, write: (cloth: number, out: number) => void): void {
    checked(this, "out", indexOutput, out, count);
    const staged = this.exports.exchange(4 * count);
    write(this.address, staged);
    out.set(this.heap.u32.subarray(staged / 4, staged / 4 + count));
  }

  listSourceIndices(): Uint32Array {
    const [indices, sources] = [
      new Uint32Array(this.view.topology.corners.length),
      new Uint32Array(this.particleCount),
    ];
    this.readIndices(indices);
    this.readSources(sources);
    return indices.map((particle) => sources[particle]);
  }

  listVirtualParticles(): VirtualParticles {
    this.assertReadable();
    const count = this.exports.virtualParticleCount(this.address);
    const staged = this.exports.exchange(4 * (6 * count + 1));
    this.exports.writeVirtualParticles(this.address, staged);
    const rows = this.heap.f32.subarray(staged / 4);
    const indices = new Uint32Array(4 * count);
    const weights = new Float32Array(3 * count);
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < 3; k++) {
        indices[4 * i + k] = rows[6 * i + k];
        weights[3 * i + k] = rows[6 * i + 3 + k];
      }
      indices[4 * i + 3] = i;
    }
    return { indices, weights };
  }

  /** Checks an output array, and returns the address for the kernel to write to, with room for one spare float. */
  private stage(out: Float32Array): number {
    this.assertReadable();
    checked(this, "out", floatOutput, out, 3 * this.particleCount);
    return this.exports.exchange(4 * (3 * this.particleCount + 1));
  }

  private copyOut(staged: number, out: Float32Array): void {
    out.set(this.heap.f32.subarray(staged / 4, staged / 4 + 3 * this.particleCount));
  }

  teleport(pose: PoseLike): void {
    this.assertWritable();
    const { position, rotation } = checked(this, "pose", partialPose, pose);
    if (position) writeVec3(this.heap, this.view.pose.position, position);
    if (rotation) writeQuat(this.heap, this.view.pose.rotation, rotation);
    this.exports.clothMoved(this.address, true);
  }

  isSleeping(): boolean {
    this.assertReadable();
    return this.view.isAsleep;
  }

  get pairId(): number {
    return ~this.id;
  }

  describe(): FilterObject {
    return (this.#described = describeForShader(this.#described, "cloth", false, this.heap.u32, this.view.filterData));
  }

  protected release(): void {
    this.exports.destroyCloth(this.address);
  }
}
