// The inside of a world: its kernel, its objects, and where it is in a step.
import type { BodyObject } from "../bodies/body.js";
import type { ColliderObject } from "../bodies/collider.js";
import type { ClothObject } from "../cloth/cloth.js";
import type { CharacterObject } from "../character/character.js";
import type { CouplingObject } from "../couplings/coupling.js";
import { SinewError } from "../errors.js";
import { EventDispatcher } from "../events/dispatcher.js";
import { PairFilter } from "../events/filter.js";
import { ContactModifier } from "../events/modifier.js";
import type { WorldEvents } from "../events/types.js";
import type { JointObject } from "../joints/joint.js";
import {
  ColliderView,
  type Heap,
  JointSettingsView,
  type KernelExports,
  type WorldView,
} from "../kernel/generated/bindings.js";
import { Kernel, outOfMemory } from "../kernel/kernel.js";
import { restoreMemory, saveMemory } from "../kernel/snapshot.js";
import type { RopeObject } from "../rope/rope.js";
import { isChecking } from "../settings/validation.js";
import type { HostState } from "../settings/storage.js";
import type { Configurable } from "../settings/table.js";
import { ShapeStore } from "../shapes/store.js";
import type { VehicleObject } from "../vehicle/vehicle.js";
import type { WorldObject } from "./handle.js";
import { LIMITS } from "./limits.js";
import { Registry, type Restorer } from "./registry.js";

/**
 * - `idle`: anything goes.
 * - `calling`: in a filter, a contact modification or an `advance` handler. The world may only be read.
 * - `simulating`: between `simulate` and `fetchResults`. It may not even be read.
 * - `delivering`: in an event handler. Anything goes but stepping.
 */
type State = "idle" | "calling" | "simulating" | "delivering" | "disposed";

/** In a shorter step (s), rounding would pass for great speed, so it passes no time. */
const SHORTEST_STEP = 1e-6;

/** More than a body, a collider or a joint takes in the kernel, with its share of a step's scratch. */
const PART_BYTES = 16_384;

const EDIT: WorldEvents["edit"] = Object.freeze({});

type Named = { readonly label: string };

export class Engine implements Configurable, HostState {
  readonly label: string = "World";
  readonly kernel: Kernel;
  readonly exports: KernelExports;
  readonly heap: Heap;
  readonly view: WorldView;
  /** It has dozens of nested views, so one serves all joints. */
  readonly jointSettings: JointSettingsView;
  /** For reading a collider whose handle is not at hand. */
  readonly colliderView: ColliderView;
  hostValues: HostState["hostValues"] = {};

  readonly bodies: Registry<BodyObject> = new Registry("bodies", LIMITS.bodies);
  readonly colliders: Registry<ColliderObject> = new Registry("colliders", LIMITS.colliders);
  readonly joints: Registry<JointObject> = new Registry("joints", LIMITS.joints);
  readonly cloths: Registry<ClothObject> = new Registry("cloths", LIMITS.cloths);
  readonly characters: Registry<CharacterObject> = new Registry("characters", LIMITS.bodies);
  readonly couplings: Registry<CouplingObject> = new Registry("couplings", LIMITS.machines);
  readonly vehicles: Registry<VehicleObject> = new Registry("vehicles", LIMITS.machines);
  readonly ropes: Registry<RopeObject> = new Registry("ropes", LIMITS.machines);
  /** All of the above. */
  readonly registries: readonly Registry<WorldObject>[] = [
    this.bodies,
    this.colliders,
    this.characters,
    this.joints,
    this.cloths,
    this.couplings,
    this.vehicles,
    this.ropes,
  ];

  readonly shapes: ShapeStore;
  readonly events: EventDispatcher;
  readonly filter: PairFilter;
  private readonly modifier: ContactModifier;

  state: State = "idle";
  stepCount: number = 0;
  stepping: boolean = false;
  private dt: number = 0;
  /** What user code threw during this step. */
  private readonly thrown: Set<unknown> = new Set();

  /** Goes up with each step and each load, and never back, so that it tells which objects are newer than both. */
  epoch: number = 0;
  /** The latest `epoch` in which an object was destroyed. */
  destroyedAt: number = -1;
  private isQuiet: boolean = false;
  /** What brings back the world as it was made. */
  private readonly emptiers: readonly Restorer[];

  constructor(
    threads: number,
    readonly lengthScale: number,
  ) {
    this.kernel = new Kernel(threads);
    this.kernel.onLost = (): void => this.abandon();
    this.exports = this.kernel.exports;
    this.heap = this.kernel.heap;
    this.view = this.kernel.roots.world;
    this.jointSettings = new JointSettingsView(this.heap, 0);
    this.colliderView = new ColliderView(this.heap, 0);
    this.shapes = new ShapeStore(this.kernel);
    this.events = new EventDispatcher(this);
    this.filter = new PairFilter(this);
    this.modifier = new ContactModifier(this);
    this.view.lengthScale = lengthScale;
    const memory = saveMemory(this.kernel);
    this.emptiers = [() => restoreMemory(this.kernel, memory), this.events.save()];
  }

  /** Ends every object at once, with no events. The kernel's copy of the settings is lost. */
  empty(): void {
    for (const restore of this.emptiers) restore();
    for (const registry of this.registries) registry.clear();
    this.shapes.releaseAll();
  }

  /** Makes changes that no "edit" handler may see, since the world is not whole between them. */
  quietly<Result>(change: () => Result): Result {
    const { isQuiet } = this;
    this.isQuiet = true;
    try {
      return change();
    } finally {
      this.isQuiet = isQuiet;
    }
  }

  assertReadable(subject: Named = this): void {
    if (this.state === "disposed") throw new SinewError("disposed", `${subject.label}: the world has been disposed`);
    if (this.state === "simulating") throw busy(subject, "used between simulate() and fetchResults()");
  }

  /** Every call that changes the world starts here. */
  assertWritable(subject: Named = this): void {
    this.assertUnlocked(subject);
    if (this.state !== "idle" || this.isQuiet || !this.events.wants("edit")) return;
    this.state = "calling";
    this.events.emit("edit", EDIT);
    this.filter.applyPostponed();
    this.state = "idle";
    this.rethrow();
  }

  private assertUnlocked(subject: Named = this): void {
    this.assertReadable(subject);
    if (isChecking()) throw busy(subject, "changed by a getter while a call reads its arguments");
    if (this.state === "calling") throw busy(subject, 'changed in a filter, modifyContacts or an "advance" handler');
  }

  /** Call before asking the kernel for another object. `bytes` is its size in the kernel, if that is large. */
  assertRoom(registry: Registry<WorldObject>, bytes: number = 0): void {
    registry.assertRoom();
    this.exports.reserveState(bytes);
  }

  /** The same for several objects that are made whole or not at all. */
  assertRoomFor(counts: Partial<Record<"ropes" | "bodies" | "colliders" | "joints", number>>): void {
    for (const [name, count] of Object.entries(counts)) this[name as keyof typeof counts].assertRoom(count);
    this.exports.reserveState(PART_BYTES * Object.values(counts).reduce((sum, count) => sum + count));
  }

  destroyDependents(object: WorldObject): void {
    for (const { items } of [this.couplings, this.vehicles, this.ropes])
      for (const item of items) if (item?.dependsOn(object)) item.destroy();
  }

  /** For what may not happen inside any callback. `done` completes "it cannot be …". */
  assertIdle(done: string): void {
    this.assertUnlocked();
    if (this.state === "delivering") throw busy(this, `${done} from an event handler`);
  }

  /** With `overlap`, a worker may carry on with the solve after this returns. */
  simulate(dt: number, overlap: boolean): void {
    this.assertIdle("stepped");
    if (this.events.wants("beforeStep")) {
      this.emitIdle("beforeStep", { dt });
      // A handler may have disposed of the world, or started a step of its own.
      this.assertIdle("stepped");
    }
    if (this.ropes.count && dt >= SHORTEST_STEP) this.windRopes(dt);
    this.stepping = true;
    this.epoch++;
    this.dt = dt;
    this.state = "calling";
    try {
      if (dt >= SHORTEST_STEP) this.runStages(dt, overlap);
    } catch (error) {
      this.abandon();
      throw error;
    }
    this.state = "simulating";
  }

  private windRopes(dt: number): void {
    this.isQuiet = true;
    try {
      for (let id = 0; id < this.ropes.items.length; id++) this.ropes.items[id]?.wind(dt);
    } finally {
      this.isQuiet = false;
    }
  }

  private runStages(dt: number, overlap: boolean): void {
    const { exports, kernel } = this;
    const requests = exports.stepPairs(dt);
    kernel.renewViews();
    if (kernel.roots.pairSearch.lacksRoom) this.defer(outOfMemory("for new pairs, so this step went without them"));
    this.filter.filterPairs(requests);
    const modifiable = exports.stepContacts();
    kernel.renewViews();
    this.modifier.run(modifiable);
    if (overlap && kernel.workers) exports.offerMotion();
    else exports.stepMotion();
  }

  /** Ends the world. Also called when the kernel stops half way through a change, which leaves its state invalid. */
  private abandon(): void {
    if (this.state === "disposed") return;
    this.state = "disposed";
    this.stepping = false;
    for (const registry of this.registries) registry.clear();
    this.shapes.clear();
    this.events.dispose();
    this.kernel.dispose();
  }

  fetchResults(): void {
    if (this.state !== "simulating") {
      this.assertIdle("stepped");
      throw new SinewError("busy", "World: fetchResults() must follow simulate()");
    }
    try {
      this.exports.finishMotion();
    } catch (error) {
      this.abandon();
      throw error;
    }
    this.kernel.renewViews();
    this.stepCount++;
    this.state = "calling";
    this.collectEvents();
    this.filter.announceLosses();
    this.events.announceAdvance(this.dt);
    this.filter.applyPostponed();
    this.state = "delivering";
    this.events.deliver();
    if (this.state === "delivering") this.state = "idle";
    this.stepping = false;
    if (this.events.wants("afterStep")) this.emitIdle("afterStep", { dt: this.dt });
    this.rethrow();
  }

  /**
   * Emits an event whose handlers may make any call. Such a call ends with `rethrow`, so the deferred errors are kept
   * out of its reach until every handler has run.
   */
  emitIdle<Name extends keyof WorldEvents>(name: Name, event: WorldEvents[Name]): void {
    const errors = [...this.thrown];
    this.thrown.clear();
    this.events.emit(name, event, errors);
    for (const error of errors) this.defer(error);
  }

  /** One side of a pair. The kernel gives a collider's id, or the complement of a cloth's. */
  pairMember(id: number): ColliderObject | ClothObject {
    return id < 0 ? this.cloths.at(~id) : this.colliders.at(id);
  }

  /** Turns what the kernel has queued into objects, while the ids in it still mean the same. */
  collectEvents(): void {
    this.events.collect();
    this.filter.collectLosses();
  }

  /** Holds back an error from user code, so that the step and its other events go on. */
  defer(error: unknown): void {
    this.thrown.add(error);
  }

  rethrow(): void {
    if (!this.thrown.size) return;
    const errors = [...this.thrown];
    this.thrown.clear();
    if (errors.length === 1) throw errors[0];
    throw new AggregateError(errors, `${errors.length} callbacks threw. The first: ${String(errors[0])}`);
  }

  dispose(): void {
    if (this.state === "disposed") return;
    if (this.state === "calling" || isChecking()) this.assertUnlocked();
    this.abandon();
  }
}

function busy(subject: Named, done: string): SinewError {
  return new SinewError("busy", `${subject.label}: it cannot be ${done}`);
}
