// Plays a scene on an engine, timing every frame and judging the result.
import type { Engine, Simulation } from "../engines/adapter.js";
import { mean, percentile } from "../math.js";
import type { Finished, Unfinished } from "../results.js";
import type { Figure, Scene, State } from "../scenes/format.js";

/** Milliseconds since any fixed moment. */
export type Clock = () => number;

/** The warm-up lasts for `steps`, but for no less than `leastMs` and no more than `mostMs`. */
export interface WarmUp {
  steps: number;
  leastMs: number;
  mostMs: number;
}

const JUDGE_EVERY = 5;

/** One world, and the buffers it writes to. */
class Player {
  readonly state: State;
  /** The last frame's times. */
  stepMs: number = 0;
  frameMs: number = 0;
  private readonly clothPoints: Float32Array[];

  constructor(
    private readonly world: Simulation,
    private readonly scene: Scene,
    private readonly now: Clock,
  ) {
    const poses = Float32Array.from(scene.bodies.flatMap((b) => [...b.position, ...b.rotation]));
    const points = Float32Array.from(scene.cloths.flatMap((cloth) => [...cloth.positions]));
    const distances = new Float32Array(scene.rays?.count ?? 0);
    this.state = {
      dt: scene.dt,
      poses,
      previous: poses.slice(),
      points,
      rays: new Float32Array(),
      distances,
      respawned: [],
    };
    let end = 0;
    this.clothPoints = scene.cloths.map(({ positions }) => points.subarray(end, (end += positions.length)));
  }

  playFrame(i: number): void {
    const { world, state, now, clothPoints } = this;
    const { rays, churn } = this.scene;
    if (rays) state.rays = rays.batches[i % rays.batches.length];
    if (churn) state.respawned = churn[i % churn.length];

    const start = now();
    for (const index of state.respawned) world.respawn?.(index);
    world.step();
    if (rays) world.castRays?.(state.rays, state.distances, rays.maxDistance);
    const stepped = now();
    world.readPoses(state.poses);
    for (let k = 0; k < clothPoints.length; k++) world.readCloth?.(clothPoints[k], k);
    this.frameMs = now() - start;
    this.stepMs = stepped - start;
  }
}

/** Plays a throwaway world, so that the timed one runs optimised code. Returns its set-up time, if it is supported. */
async function warmUp(
  engine: Engine,
  scene: Scene,
  now: Clock,
  { steps, leastMs, mostMs }: WarmUp,
): Promise<number | undefined> {
  const before = now();
  const world = await engine(scene);
  if (!world) return undefined;
  const createMs = now() - before;

  const player = new Player(world, scene, now);
  const start = now();
  player.playFrame(0);
  const setUpMs = createMs + player.frameMs;
  for (let i = 1; now() - start < (i < steps ? mostMs : leastMs); i++) player.playFrame(i);
  world.dispose();
  return setUpMs;
}

export async function play(
  engine: Engine,
  scene: Scene,
  figures: readonly Figure[],
  now: Clock,
  length: WarmUp,
): Promise<Finished | Unfinished> {
  const setUpMs = await warmUp(engine, scene, now, length);
  if (setUpMs === undefined) return { status: "unsupported" };
  const world = await engine(scene);
  if (!world) return { status: "unsupported" };

  const player = new Player(world, scene, now);
  const { state } = player;
  for (let i = 0; i < scene.settleSteps; i++) player.playFrame(i);

  const steps: number[] = [];
  const frames: number[] = [];
  const values: number[] = [];
  for (let i = 1; i <= scene.steps; i++) {
    const last = i === scene.steps;
    if (last) state.previous.set(state.poses);
    player.playFrame(i);
    steps.push(player.stepMs);
    frames.push(player.frameMs);
    if (!last && i % JUDGE_EVERY) continue;
    figures.forEach(({ measure, keep }, k) => {
      if (keep && k in values) values[k] = keep(values[k], measure(state));
      else if (keep || last) values[k] = measure(state);
    });
  }
  const memoryBytes = world.memoryBytes?.();
  world.verify?.();
  world.dispose();

  const quality = figures.map(({ name, unit, limit }, k) => ({
    name,
    unit,
    limit,
    value: values[k],
    pass: values[k] <= limit,
  }));
  return {
    status: quality.every((q) => q.pass) && state.poses.every(Number.isFinite) ? "pass" : "fail",
    stepMs: mean(steps),
    frameMs: mean(frames),
    p99Ms: percentile(frames, 0.99),
    setUpMs,
    memoryBytes,
    particles: state.points.length / 3,
    quality,
  };
}
