// Plays a model's clips on the simulation's clock, so that cloth and colliders see the same poses at any frame rate.
// The mixer only samples and blends. Its own clock cannot go back between two steps, as drawing must.
import { SinewError } from "@sinew/core";
import type { Checkpoint } from "@sinew/core";
import { onCleanup, untrack } from "solid-js";
import { AnimationMixer, Object3D, PropertyBinding } from "three";
import type { AnimationClip, KeyframeTrack } from "three";
import { markAnimated, markJump } from "../bodies/animated.js";
import { callRef, watch } from "../reactivity/compat.js";
import { withComponentName, componentLabel } from "../reactivity/diagnostics.js";
import { onHook } from "../scene/hooks.js";
import type { Simulation } from "../scene/simulation.js";
import { checkNumber, interpolantOf, readRequests } from "./clips.js";
import type { AnimationProps, ClipRequest } from "./clips.js";
import type { LoadedModel } from "./instance.js";
import { advance, loadPlayback, presence, sampleTime, savePlayback } from "./playback.js";
import type { Playback } from "./playback.js";
import { ClipSampler } from "./sampler.js";

/** Seconds over which one clip gives way to the next. */
const FADE: number = 0.25;
/** The first and last keys of a seamless loop differ by no more than this, from rounding and quantising. */
const SEAM: number = 1e-3;

/** The objects that a clip moves, and those of them that it leaves elsewhere than it found them. */
interface Targets {
  readonly moved: Object3D[];
  readonly displaced: Object3D[];
  /** Whether it changes anything but stand-ins. */
  drawn: boolean;
  /** Present if it can be read without the mixer. */
  readonly sampler: ClipSampler | undefined;
}

function isSeamless(track: KeyframeTrack, property: string): boolean {
  const interpolant = interpolantOf(track);
  const first = Array.from(interpolant.evaluate(track.times[0]));
  const last = interpolant.evaluate(track.times.at(-1)!);
  const matches = (sign: number): boolean => first.every((value, i) => Math.abs(value - sign * last[i]) <= SEAM);
  return matches(1) || (property === "quaternion" && matches(-1));
}

function findTargets(root: Object3D, clip: AnimationClip, standIns: readonly Object3D[]): Targets {
  const sampler = standIns.length > 0 ? ClipSampler.of(clip, root, standIns) : undefined;
  const targets: Targets = { moved: [], displaced: [], drawn: false, sampler };
  for (const track of clip.tracks) {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
    const object = PropertyBinding.findNode(root, nodeName) as Object3D | null;
    const moves = object && ["position", "quaternion", "rotation", "scale"].includes(propertyName);
    targets.drawn ||= !moves || !standIns.includes(object);
    if (!moves) continue;
    targets.moved.push(object);
    if (!isSeamless(track, propertyName)) targets.displaced.push(object);
  }
  return targets;
}

export class Animator {
  speed: number = 1;
  playbacks: Playback[] = [];
  /** The clips that the latest step has ended. */
  readonly ended: AnimationClip[] = [];
  /** Grows whenever the pose of a stand-in does not continue its last. */
  standInJumps: number = 0;
  /** While one clip plays alone on stand-ins that no user has, they are not moved. This has their pose at `soloTime`. */
  solo: ClipSampler | undefined;
  soloTime: number = 0;
  private areStandInsShared: boolean = false;
  private mixer: AnimationMixer;
  private standIns: readonly Object3D[] = [];
  private readonly targets: Map<AnimationClip, Targets> = new Map();
  /** How far the pose is behind the latest step, in steps. Frames are drawn between steps, as bodies are. */
  private behind: number = 0;

  constructor(
    private readonly root: Object3D,
    private readonly simulation: Simulation,
  ) {
    this.mixer = new AnimationMixer(root);
  }

  /** Puts back the pose that the clips found, until they next pose the model. */
  stop(): void {
    this.mixer.stopAllAction();
    this.solo = undefined;
  }

  /** From now on the clips move these objects, in place of those with the same names. Call `stop` first. */
  redirect(standIns: readonly Object3D[]): void {
    // The mixer takes the first object that it finds with a track's name.
    const searched = Object.assign(new Object3D(), { children: [...standIns, this.root] });
    this.mixer = new AnimationMixer(standIns.length > 0 ? searched : this.root);
    this.standIns = standIns;
    this.areStandInsShared = false;
    this.targets.clear();
    for (const { request } of this.playbacks) this.targetsOf(request.clip);
    this.pose(0);
  }

  /** Call before user code gets hold of the stand-ins. */
  shareStandIns(): void {
    this.areStandInsShared = true;
    if (this.solo) this.mix();
  }

  /** Whether another step would change the pose. */
  get moving(): boolean {
    return this.playbacks.some(
      (playback) =>
        playback.faded < playback.fade.seconds ||
        playback.stride !== 0 ||
        (!playback.ended && this.speed * playback.request.speed !== 0),
    );
  }

  /** Fades to `requests`, from the moment that was last shown. A clip that is playing already plays on. */
  play(requests: readonly ClipRequest[]): void {
    const lag = this.behind * this.simulation.clock.timeStep;
    const current = this.playbacks.filter(({ fade }) => fade.to === 1);
    const entering = requests.filter(({ clip }) => !current.some(({ request }) => request.clip === clip));
    const leaving = current.filter(({ request }) => !requests.some(({ clip }) => clip === request.clip));
    const usual = this.playbacks.length > 0 && requests.length > 0 ? FADE : 0;
    const deciding = entering.length > 0 ? entering : leaving.map(({ request }) => request);
    const seconds = Math.max(0, ...deciding.map(({ fade }) => fade ?? usual));

    for (const request of requests) {
      const known = this.playbacks.find((playback) => playback.request.clip === request.clip);
      if (!known) this.playbacks.push(this.start(request, lag));
      else if (!request.loop && (known.request.loop || entering.includes(request))) {
        // Asked to play once, a loop finishes its round, and a clip that was fading out starts again.
        const { time, stride } = entering.includes(request) ? this.start(request, lag) : known;
        Object.assign(known, { time: known.request.loop ? sampleTime({ ...known, time }, 0) : time, stride });
        known.ended = false;
      } else if (request.loop || request.speed * known.request.speed < 0) known.ended = false;
      if (known) known.request = request;
    }
    if (deciding.length === 0) return;
    // All fades start afresh, so that they end together and the presences keep their sum.
    for (const playback of this.playbacks) {
      const to = requests.includes(playback.request) ? 1 : 0;
      playback.fade = { from: presence(playback, lag), to, seconds };
      playback.faded = lag;
      if (seconds === 0) this.markJumps(this.targetsOf(playback.request.clip).moved);
    }
  }

  private markJumps(objects: readonly Object3D[]): void {
    objects.forEach(markJump);
    if (objects.some((object) => this.standIns.includes(object))) this.standInJumps++;
  }

  private start(request: ClipRequest, lag: number): Playback {
    const rate = this.speed * request.speed;
    const time = (rate < 0 ? request.clip.duration : 0) + rate * lag;
    const stride = rate * this.simulation.clock.timeStep;
    return { request, time, stride, ended: false, fade: { from: 0, to: 0, seconds: 0 }, faded: 0 };
  }

  private targetsOf(clip: AnimationClip): Targets {
    if (!this.targets.has(clip)) {
      this.targets.set(clip, findTargets(this.mixer.getRoot() as Object3D, clip, this.standIns));
      this.targets.get(clip)!.moved.forEach(markAnimated);
    }
    return this.targets.get(clip)!;
  }

  /** Tells the bodies which objects the present clips move, as the next step would. */
  markTargets(): void {
    for (const { request } of this.playbacks) this.targetsOf(request.clip);
  }

  /** Whether a clip is moving this object now. */
  moves(object: Object3D): boolean {
    return this.playbacks.some(
      ({ request }) => request.weight > 0 && this.targetsOf(request.clip).moved.includes(object),
    );
  }

  step(dt: number): void {
    for (const playback of this.playbacks) {
      const { clip, speed } = playback.request;
      const { displaced } = this.targetsOf(clip);
      const reached = advance(playback, dt * this.speed * speed);
      playback.faded += dt;
      if (reached === "wrap" && playback.request.weight > 0) this.markJumps(displaced);
      if (reached === "end" && playback.fade.to === 1) this.ended.push(clip);
    }
    const isGone = (playback: Playback): boolean => playback.fade.to === 0 && presence(playback, dt) === 0;
    if (this.playbacks.some(isGone)) this.replace(this.playbacks.filter((playback) => !isGone(playback)));
    this.pose(0);
  }

  replace(playbacks: Playback[]): void {
    this.stop();
    this.playbacks = playbacks;
  }

  /** Stand-ins are read only at steps, so a clip that moves nothing else is not sampled again for a frame. */
  draw(alpha: number): void {
    const isUnseen =
      this.standIns.length > 0 && this.playbacks.every(({ request }) => !this.targetsOf(request.clip).drawn);
    if (!isUnseen) this.pose(1 - alpha);
  }

  pose(behind: number): void {
    this.behind = behind;
    const { playbacks } = this;
    const isAlone = playbacks.length === 1 && !this.areStandInsShared && this.weightOf(playbacks[0]) === 1;
    this.solo = isAlone ? this.targetsOf(playbacks[0].request.clip).sampler : undefined;
    if (this.solo) this.soloTime = sampleTime(playbacks[0], behind);
    else this.mix();
  }

  private weightOf(playback: Playback): number {
    return playback.request.weight * presence(playback, this.behind * this.simulation.clock.timeStep);
  }

  private mix(): void {
    this.solo = undefined;
    for (const playback of this.playbacks) {
      const action = this.mixer.clipAction(playback.request.clip).play();
      action.time = sampleTime(playback, this.behind);
      action.weight = this.weightOf(playback);
    }
    this.mixer.update(0);
  }
}

/** Takes the clips back with the world, and then on to what the props ask for now. */
function followRollbacks(animator: Animator, { world }: Simulation, requests: () => readonly ClipRequest[]): void {
  const saved = new WeakMap<Checkpoint, readonly Playback[]>();
  const copy = (playbacks: readonly Playback[]): Playback[] => playbacks.map((playback) => ({ ...playback }));
  onCleanup(world.on("checkpoint", ({ checkpoint }) => saved.set(checkpoint, copy(animator.playbacks))));
  onCleanup(
    world.on("restore", ({ checkpoint }) => {
      animator.replace(copy(saved.get(checkpoint) ?? []));
      animator.pose(0);
      animator.play(requests());
    }),
  );
}

/** Likewise for snapshots. A model is known by its clips, since its `src` may differ between a server and a page. */
function followSnapshots(
  animator: Animator,
  { snapshots }: Simulation,
  { scene, animations }: LoadedModel,
  requests: () => readonly ClipRequest[],
): void {
  onHook(snapshots.states, {
    object: scene,
    label: `clips ${JSON.stringify(animations.map(({ name }) => name))}`,
    save: () => (animator.playbacks.length > 0 ? animator.playbacks.map(savePlayback) : undefined),
    load(saved) {
      const clips = [...requests().map(({ clip }) => clip), ...animations];
      animator.replace(Array.isArray(saved) ? saved.flatMap((item) => loadPlayback(item, clips) ?? []) : []);
      animator.markTargets();
      animator.pose(0);
      animator.play(requests());
    },
  });
}

function labelErrors<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    // Solid 2 also throws to say that a value is still loading, which must pass untouched.
    throw error instanceof SinewError ? withComponentName(componentLabel("Model"), error) : error;
  }
}

export function animate(simulation: Simulation, model: LoadedModel, props: AnimationProps): Animator {
  const animator = new Animator(model.scene, simulation);
  let requests: readonly ClipRequest[] = [];
  const { hooks } = simulation;

  onHook(hooks.animate, (dt) => animator.step(dt));
  onHook(hooks.draw, (alpha) => {
    animator.draw(alpha);
    if (animator.moving) simulation.wantStep();
  });
  // Not in `hooks.afterStep`, which would keep the frame loop going.
  onCleanup(
    simulation.world.on("afterStep", () => {
      if (animator.ended.length === 0) return;
      for (const clip of animator.ended.splice(0)) callRef({ ref: untrack(() => props.onAnimationEnd) }, clip);
    }),
  );
  followRollbacks(animator, simulation, () => requests);
  followSnapshots(animator, simulation, model, () => requests);
  onCleanup(() => animator.replace([]));

  watch(
    () => {
      const { animation, animationSpeed = 1 } = props;
      return labelErrors(() => ({
        next: readRequests(model.animations, animation),
        speed: checkNumber("animationSpeed", animationSpeed),
      }));
    },
    ({ next, speed }) => {
      animator.speed = speed;
      animator.play((requests = next));
      simulation.wantStep();
      simulation.invalidate();
    },
  );
  return animator;
}
