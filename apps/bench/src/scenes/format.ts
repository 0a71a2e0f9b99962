// The engine-neutral description of a scene: plain, seeded data in SI units, with y up.
import type { Rotation, Vector } from "../math.js";

export interface Pose {
  position: Vector;
  rotation: Rotation;
}

export type Shape =
  | { type: "sphere"; radius: number }
  | { type: "box"; halfExtents: Vector }
  /** Along y. */
  | { type: "capsule"; halfHeight: number; radius: number }
  | { type: "hull"; points: Float32Array }
  | { type: "mesh"; vertices: Float32Array; indices: Uint32Array };

export interface Body extends Pose {
  /** Bodies may share one shape object. */
  shape: Shape;
  /** 0 is static. The inertia is that of the solid shape. */
  mass: number;
  /** False: filtered against everything. */
  collides: boolean;
  keepAwake: boolean;
}

/** A hinge turns about the frame's x, from `lower` to `upper`. A cone twists likewise, and x swings by up to `swing`. */
export type JointKind =
  | { type: "ball" }
  | { type: "hinge"; lower: number; upper: number }
  | { type: "cone"; lower: number; upper: number; swing: number };

/** The frames, each in its body's space, coincide at the start. Joined bodies do not collide. */
export type Joint = JointKind & { a: number; b: number; frameA: Pose; frameB: Pose };

export interface Cloth {
  positions: Float32Array;
  triangles: Uint32Array;
  pinned: number[];
  mass: number;
  area: number;
  /** A collision radius. */
  thickness: number;
  /** Given for a regular, level grid of `side` × `side` points: the only cloth that some engines can build. */
  grid?: { side: number; spacing: number };
  /** The air's velocity. Without it there is no air. */
  wind?: Vector;
  selfCollision?: boolean;
}

export interface Scene {
  dt: number;
  gravity: Vector;
  /** Of every contact. */
  friction: number;
  /** Whether bodies may sleep. */
  sleep: boolean;
  /** Untimed steps, then timed ones. */
  settleSteps: number;
  steps: number;
  bodies: Body[];
  joints: Joint[];
  cloths: Cloth[];
  /** The batches are cast in turn, one a step. A ray is an origin and a unit direction. */
  rays?: { count: number; maxDistance: number; batches: Float32Array[] };
  /** Batches of bodies, taken in turn. Before each step, one batch is destroyed and created anew. */
  churn?: number[][];
  /** Done before each step. A restore goes back to where the scene had settled. */
  rollback?: "checkpoint" | "restore";
  /** Whether every pair goes through a filter written in JavaScript. */
  filterShader?: boolean;
  /** Whether every body reports the contacts it gains and loses, with their points. */
  contactReports?: boolean;
}

/** What an engine has written, and what it was last asked. */
export interface State {
  dt: number;
  /** x y z qx qy qz qw for each body, after the last step and before it. */
  poses: Float32Array;
  previous: Float32Array;
  /** x y z for each point of each cloth. */
  points: Float32Array;
  rays: Float32Array;
  distances: Float32Array;
  respawned: readonly number[];
}

/** A measure of quality. Lower is always better. */
export interface Figure {
  name: string;
  unit: string;
  limit: number;
  measure: (state: State) => number;
  /** Combines samples taken during the run. Without it, only the last step counts. */
  keep?: (kept: number, sample: number) => number;
}

/** What sets a scene apart from the shared settings, and the figures it is judged by. */
export type Design = Partial<Scene> & { figures: Figure[] };
