// From the clips to the bones. The clips move a copy of the skeleton, so they never meet the pose that physics gives.
// A row is in the space of its holder, or else of its parent. Row 0 is the model's scene, in the world's space.
import { MathUtils, Object3D } from "three";
import type { Matrix4, Mesh, Quaternion, Vector3 } from "three";
import type { Animator } from "../model/animation.js";
import { LOCAL_FLOATS, readLocal } from "../model/sampler.js";
import type { ClipSampler } from "../model/sampler.js";
import type { Skeleton } from "./fit/rig.js";
import type { Tape } from "./tape.js";
import { Transforms } from "./transforms.js";

/** How a row that has left its clip comes back. */
const Source = {
  clip: 0,
  /** It stays in the pose `from`. */
  held: 1,
  /** It goes from the pose `from` into the clip. */
  pose: 2,
  /** It moves with the clip, and loses the offset `from`. */
  offset: 3,
} as const;

const scratch: Transforms = /* @__PURE__ */ new Transforms(1);

function copyOf(object: Object3D): Object3D {
  const copy = new Object3D();
  copy.name = object.name;
  copy.position.copy(object.position);
  copy.quaternion.copy(object.quaternion);
  copy.scale.copy(object.scale);
  // Keeping its Euler angles up to date would take a third of the mixer's time.
  // oxlint-disable-next-line no-underscore-dangle -- three.js's own name, which its types leave out
  (copy.quaternion as unknown as { _onChange(callback: () => void): void })._onChange(() => {});
  // A mesh may be above the bones, and clips write its morph weights in place.
  return Object.assign(copy, { morphTargetInfluences: (object as Mesh).morphTargetInfluences });
}

export class Pose {
  /** What the clips move. */
  readonly targets: readonly Object3D[];
  /** In the world's space: as it was last placed or solved. */
  readonly world: Transforms;
  /** As it was last solved, with the bodies. */
  readonly solved: Transforms;
  /** The pose to follow, at the end of the last step and of the next. */
  private previous: Transforms;
  private current: Transforms;
  private readonly from: Transforms;
  /** What the bones were last given, and the three scales of each. */
  private readonly shown: Transforms;
  private readonly scales: Float64Array;
  /** The targets as the clips last left them, the sampler that did so, if any, and the targets before any clip. */
  private readonly locals: Float64Array;
  private sampler: ClipSampler | undefined;
  private readonly rest: Float64Array;
  /** The bones' own. Reaching them through each bone, which is large and cold, would double the cost. */
  private readonly positions: readonly Vector3[];
  private readonly quaternions: readonly Quaternion[];
  private readonly sources: Uint8Array;
  /** How far each row has come back, from 0 to 1. */
  private readonly progress: Float64Array;
  private readonly parents: Int32Array;
  private readonly holders: Int32Array;
  /** The rows whose holder is not their parent. */
  private readonly adopted: readonly number[];
  private jumps: number = 0;

  /** `objects` are a model's own bones, in the file's pose. */
  constructor(
    { bones }: Skeleton,
    readonly objects: readonly Object3D[],
    private readonly animator: Animator,
  ) {
    const rows = bones.length;
    this.targets = objects.map(copyOf);
    [this.world, this.solved, this.previous, this.current, this.from] = Array.from(
      { length: 5 },
      () => new Transforms(rows),
    );
    this.shown = new Transforms(rows);
    this.scales = new Float64Array(3 * rows).fill(NaN);
    this.locals = new Float64Array(LOCAL_FLOATS * rows);
    this.readClips();
    this.rest = this.locals.slice();
    this.positions = objects.map(({ position }) => position);
    this.quaternions = objects.map(({ quaternion }) => quaternion);
    this.sources = new Uint8Array(rows);
    this.progress = new Float64Array(rows);
    this.parents = Int32Array.from(bones, ({ parent }) => bones.indexOf(parent!));
    this.holders = Int32Array.from(bones, ({ holder, parent }) => bones.indexOf((holder ?? parent)!));
    this.adopted = [...bones.keys()].filter((row) => this.holders[row] !== this.parents[row]);
  }

  private readClips(): void {
    const { locals, targets } = this;
    const { solo, soloTime } = this.animator;
    if (solo && solo !== this.sampler) locals.set(this.rest);
    this.sampler = solo;
    if (solo) solo.write(soloTime, locals, LOCAL_FLOATS);
    else for (let row = 1; row < targets.length; row++) readLocal(targets[row], locals, LOCAL_FLOATS * row);
  }

  /** Takes the clips' next pose. The rows that are coming back go on by `share` of their way. */
  advance(share: number): void {
    const { locals, scales, world, sources, progress, from, previous: current } = this;
    const rows = sources.length;
    this.previous = this.current;
    this.current = current;
    this.readClips();
    for (let row = 1; row < rows; row++) {
      current.readFlat(row, locals, LOCAL_FLOATS * row);
      for (let k = 0; k < 3; k++) {
        if (scales[3 * row + k] === locals[LOCAL_FLOATS * row + 7 + k]) continue;
        scales[3 * row + k] = locals[LOCAL_FLOATS * row + 7 + k];
        this.shown.forget(row);
      }
    }
    if (this.adopted.length > 0) {
      for (let row = 1; row < rows; row++) world.compose(row, world, this.parents[row], current, row);
      for (const row of this.adopted) current.relate(row, world, this.holders[row], world, row);
    }
    for (let row = 1; row < rows; row++) {
      const source = sources[row];
      if (source === Source.clip) continue;
      if (source !== Source.held) progress[row] = Math.min(progress[row] + share, 1);
      if (source === Source.offset) scratch.compose(0, current, row, from, row);
      else scratch.copy(0, from, row);
      current.blend(row, scratch, 0, current, row, MathUtils.smoothstep(progress[row], 0, 1));
      if (progress[row] >= 1) sources[row] = Source.clip;
    }
  }

  /** Whether the clips have jumped since the last call, as at a cut, or where a loop's ends do not meet. */
  hasJumped(): boolean {
    const before = this.jumps;
    this.jumps = this.animator.standInJumps;
    return this.jumps !== before;
  }

  /** Says that the present pose does not continue the last, so nothing is drawn between them. */
  cut(): void {
    this.previous.data.set(this.current.data);
  }

  /** Finds `world` for the pose to follow. */
  place(frame: Matrix4): void {
    const { world, holders, current } = this;
    world.readMatrix(0, frame);
    for (let row = 1; row < holders.length; row++) world.compose(row, world, holders[row], current, row);
  }

  /**
   * Finds `solved` and `world` at `alpha` between the last two steps. A row whose entry in `simulated` is not −1 turns
   * as that row of `bodies` does. Only a root also takes its position, so a strained joint does not stretch the skin.
   */
  solve(frame: Matrix4, alpha: number, bodies: Transforms, simulated: Int32Array, roots: readonly number[]): void {
    const { world, solved, holders, previous, current } = this;
    world.readMatrix(0, frame);
    for (let row = 1; row < holders.length; row++) {
      const holder = holders[row];
      const body = simulated[row];
      solved.blend(row, previous, row, current, row, alpha);
      if (body >= 0 && roots.includes(body)) {
        scratch.relate(0, world, holder, bodies, body);
        solved.setPose(row, scratch.data, 0);
      } else if (body >= 0) solved.turn(row, world, holder, -1, bodies, body);
      world.compose(row, world, holder, solved, row);
    }
  }

  /** Gives the model's bones the pose that was last solved. It spoils `solved`. */
  show(): void {
    const { objects, positions, quaternions, scales, shown, solved, world } = this;
    for (const row of this.adopted) solved.relate(row, world, this.parents[row], world, row);
    for (let row = 1; row < objects.length; row++) {
      if (shown.isForgotten(row)) objects[row].scale.fromArray(scales, 3 * row);
      solved.write(row, positions[row], quaternions[row], scales, shown);
    }
  }

  /** Keeps a row as it is, or lets it back into the clip. */
  setHeld(row: number, held: boolean): void {
    if (held === (this.sources[row] === Source.held)) return;
    this.from.copy(row, this.current, row);
    this.sources[row] = held ? Source.held : Source.pose;
    this.progress[row] = 0;
  }

  /** Starts a row back from the pose that was last solved. One that was `following` its clip keeps moving with it. */
  resume(row: number, following: boolean): void {
    const { from, current, solved } = this;
    const keepsMoving = following && this.sources[row] === Source.clip;
    if (keepsMoving) from.relate(row, current, row, solved, row);
    else from.copy(row, solved, row);
    this.sources[row] = keepsMoving ? Source.offset : Source.pose;
    this.progress[row] = 0;
    current.copy(row, solved, row);
  }

  /** Takes a row that was last solved as its pose at the start of the last step. */
  keepAsPrevious(row: number): void {
    this.previous.copy(row, this.solved, row);
  }

  get fading(): boolean {
    const { sources } = this;
    for (let row = 1; row < sources.length; row++) if (sources[row] > Source.held) return true;
    return false;
  }

  transfer(tape: Tape): void {
    for (const array of [this.previous.data, this.current.data, this.from.data, this.sources, this.progress])
      tape.array(array);
    const { standInJumps } = this.animator;
    this.jumps = standInJumps - tape.number(standInJumps - this.jumps);
  }
}
