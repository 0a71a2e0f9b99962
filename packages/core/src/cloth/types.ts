import type { Filterable, RigidBody } from "../bodies/types.js";
import type { PoseLike, RotationLike, Vec3, Vec3Like } from "../math/types.js";
import type { Accessors, Settable } from "../settings/table.js";
import type { Handle } from "../world/handle.js";

/** What a cloth is made from. It gives the rest shape, and cannot be changed afterwards. */
export interface ClothMesh {
  /** One particle for each x, y, z, in the cloth's local space (m). */
  positions: ArrayLike<number>;
  /** Three particles for each triangle. */
  indices: ArrayLike<number>;
}

/** Fixes a particle to a body. */
export interface ClothAttachment {
  /** Its index. */
  particle: number;
  /** What it is fixed to. */
  body: RigidBody;
  /** In the body's space (m). Default: where the particle is when the next step begins. */
  point?: Vec3Like;
}

/** The hull of two spheres, in the cloth's local space (m). */
export interface ClothCapsule {
  /** The centre of one sphere (m). */
  a: Vec3Like;
  /** Its radius (m). */
  radiusA: number;
  /** The centre of the other (m). */
  b: Vec3Like;
  /** Its radius (m). */
  radiusB: number;
}

/** Points between particles that collide in their stead. */
export interface VirtualParticles {
  /** Three particles and a row of `weights`, for each point. */
  indices: ArrayLike<number>;
  /** Three to a row. Each row sums to 1. */
  weights: ArrayLike<number>;
}

/** What a cloth is created with, and can be changed at any time. */
export interface ClothSettings extends Filterable {
  /** The local frame (m). A change moves it during the next step; `teleport` jumps. Default: the origin. */
  position?: Vec3Like;
  /** Default: none. */
  rotation?: RotationLike;
  /** How much the cloth feels its frame's motion, from 0 (it rides along) to 1 (physical, the default). */
  inertiaScale?: { linear?: number; angular?: number; centrifugal?: number };
  /** kg/m². Default: 0.2. */
  density?: number;
  /** One for each particle (1/kg), in place of `density`. Zero pins. Default: `null`. */
  inverseMasses?: ArrayLike<number> | null;
  /** Particles that only the frame and `pinPositions` move. Each is pinned where it is. Default: none. */
  pins?: ArrayLike<number>;
  /**
   * x, y, z in local space for each entry of `pins`: where they arrive at the end of the next step (m). It has no effect
   * while a later change of `pins` leaves the two of different lengths. Default: `null`.
   */
  pinPositions?: ArrayLike<number> | null;
  /** Two-way: the cloth pulls on the bodies too. Default: none. */
  attachments?: readonly ClothAttachment[];
  /** From 0 (none) to 1 (as stiff as it gets). In between, k means 0.1 × 10^(5k) N/m. Default: 0.65, or 178 N/m. */
  stretchStiffness?: number;
  /** On the same curve as `stretchStiffness`. Default: 0.3, or 3 N/m. */
  shearStiffness?: number;
  /** From 0 (none) to 1 (as stiff as it gets). In between, k means 10^(5k − 6) N·m. Default: 0.3, or 3e-5 N·m. */
  bendStiffness?: number;
  /**
   * Of the gas within a closed mesh, over that outside, from 0 to 1e9 Pa. An open mesh is refused, and a tear lets the gas out.
   * Default: 0.
   */
  pressure?: number;
  /** An edge that lengthens by this share of itself, from 0.001 to `Infinity`, tears. Tethers yield before it does. Default: `Infinity`. */
  tearStrain?: number;
  /** Keeps each particle within 2% over its rest distance, across the cloth, of the pins and attachments. Default: true. */
  tethers?: boolean;
  /** The rate at which velocity relative to the frame dies away (1/s). Default: 0.5. */
  damping?: number;
  /** For each step, from 1 to 64. Default: "auto", which takes 300 to 1,920 a second, as the stiffness, load and pressure need. */
  substeps?: number | "auto";
  /** In world space, added to gravity (m/s²). Default: zero. */
  externalAcceleration?: Vec3Like;
  /** x, y, z in local space for each particle, added to gravity (m/s²). Default: `null`. */
  particleAccelerations?: ArrayLike<number> | null;
  /** The air's velocity in world space (m/s). Default: zero. */
  wind?: Vec3Like;
  /** A textbook coefficient, in air of 1.225 kg/m³. With `lift` at zero too, there is no air. Default: 1. */
  drag?: number;
  /** The same coefficient for the force across the wind. Default: 0.6. */
  lift?: number;
  /**
   * x, y, z and radius in local space for each particle: a sphere that it stays inside (m). A radius of zero pins it to
   * the centre, and an infinite one leaves it free. New spheres are reached at the end of the next step. Default: `null`.
   */
  motionConstraints?: ArrayLike<number> | null;
  /** Multiplies each motion radius. Default: 1. */
  motionScale?: number;
  /** Is then added to it (m). Default: 0. */
  motionBias?: number;
  /**
   * At 1 (the default), the spheres hold at the end of every step. At 0 they do nothing. In between, k is a spring that
   * pulls with 10^(5k) m/s² for each metre outside.
   */
  motionStiffness?: number;
  /** The same, for a sphere that each particle stays outside. Where both cannot hold, motion wins. Default: `null`. */
  separationConstraints?: ArrayLike<number> | null;
  /**
   * Where it collides between its particles. "adaptive": wherever an edge or a triangle is nearest to an obstacle. "auto":
   * there, and on a lattice over each triangle that is more than three thicknesses long. `null`: nowhere. Default: "adaptive",
   * which is the same as an empty list and is read back as one.
   */
  virtualParticles?: VirtualParticles | "adaptive" | "auto" | null;
  /** Only this cloth meets them. New ones are reached at the end of the next step. Default: none. */
  capsules?: readonly ClothCapsule[];
  /** The gap kept from colliders (m). Default: 0.01. */
  thickness?: number;
  /** Coulomb's coefficient; with a collider or another cloth, the geometric mean is taken. Default: 0.5. */
  friction?: number;
  /** Keeps particles apart, and away from those of other cloths that have it on. Default: false. */
  selfCollision?: boolean;
  /** How far apart (m). Particles that are closer than this at rest are exempt. Default: the mean edge length. */
  selfCollisionDistance?: number;
  /** `PairFlag` bits added to every accepted pair with a collider, as a collider's own `report` is. Default: 0. */
  report?: number;
  /** Default: true. */
  canSleep?: boolean;
}

/** What the getters give, where that is narrower than what the setters take. */
export interface ResolvedClothSettings {
  inertiaScale: { linear: number; angular: number; centrifugal: number };
  inverseMasses: Float32Array | null;
  pins: number[];
  pinPositions: Float32Array | null;
  attachments: { particle: number; body: RigidBody; point?: Vec3 }[];
  particleAccelerations: Float32Array | null;
  motionConstraints: Float32Array | null;
  separationConstraints: Float32Array | null;
  virtualParticles: { indices: Uint32Array; weights: Float32Array } | "auto" | null;
  capsules: { a: Vec3; radiusA: number; b: Vec3; radiusB: number }[];
}

/** A triangle mesh that moves as fabric does. */
export interface Cloth extends Handle, Accessors<ClothSettings, ResolvedClothSettings>, Settable<ClothSettings> {
  /**
   * How many particles it has: those it was made with, then those that tears have split off. Settings that have an item
   * for each particle go by the first kind, and a particle that is split off shares its source's.
   */
  readonly particleCount: number;
  /** How many triangles it was made with. Tears do not change it. */
  readonly triangleCount: number;
  /** x, y, z in local space for each particle (m). `alpha` blends from the previous step (0) to the latest (1, the default). */
  readPositions(out: Float32Array, alpha?: number): void;
  /** The same in world space. */
  readWorldPositions(out: Float32Array, alpha?: number): void;
  /** A unit normal in local space for each particle, on the side from which its triangles run anticlockwise. */
  readNormals(out: Float32Array): void;
  /** Three particles for each triangle, in the order that they were given. A tear changes some, but not their number. */
  readIndices(out: Uint32Array): void;
  /** For each particle: the one that the cloth was made with, and which it is or was split from. It has the same UVs. */
  readSources(out: Uint32Array): void;
  /** The virtual particles that keep their places, with a row of weights each. This shows the lattice of "auto". */
  listVirtualParticles(): VirtualParticles;
  /** Moves the frame at once, with the cloth unchanged within it. A part that is left out stays as it is. */
  teleport(pose: PoseLike): void;
  /** Whether it has been still for long enough to be left out of the step. */
  isSleeping(): boolean;
}
