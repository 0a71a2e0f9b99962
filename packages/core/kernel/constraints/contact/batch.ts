// Four manifolds with the same number of points, side by side. Normals and arms are fixed for the step.
// The three parts lie in three arrays, so that a pass streams through only what it reads.
import { transientRoot } from "../../base/language";
import { F4 } from "../../base/math/lanes";
import { Sym3, V3 } from "../../base/math/wide";
import { Records, Values } from "../../base/memory/arrays";
import { AwakeContact } from "../../model/awake-contact";
import { Extra } from "../../model/contact";
import { Manifold, ManifoldResult } from "../../model/manifold";
import { Coloring } from "../coloring";
import { BodyLanes, Velocity } from "../solver-body";

/** One point's push along the normal n. */
@record
export class NormalRow {
  /** r × n, and the inverse inertia times that. */
  armA!: V3;
  armB!: V3;
  spinA!: V3;
  spinB!: V3;
  mass!: F4;
  /** For the substep in progress (N·s). */
  impulse!: F4;
  separation!: F4;
  initialSeparation!: F4;
  /** Summed over the substeps so far. */
  totalImpulse!: F4;
  /** Its distance from the centre of friction (m). */
  lever!: F4;
}

/** A vector along the surface, by its components on the tangent and the bitangent. */
@value
export class Tangential {
  u!: F4;
  v!: F4;

  add(other: Tangential): void {
    this.u = this.u + other.u;
    this.v = this.v + other.v;
  }
}

/** Friction acts once for each manifold: two ways along the surface at the points' centre, and about the normal. */
@record
export class FrictionRows {
  tangent!: V3;
  bitangent!: V3;
  anchorA!: V3;
  anchorB!: V3;
  inverseInertiaA!: Sym3;
  inverseInertiaB!: Sym3;
  /** The symmetric 2×2 effective mass along tangent (u) and bitangent (v). */
  massUU!: F4;
  massUV!: F4;
  massVV!: F4;
  coefficient!: F4;
  /** For the substep in progress, and summed over the substeps so far (N·s). */
  impulse!: Tangential;
  total!: Tangential;
  twistMass!: F4;
  twistImpulse!: F4;
  /** By what share, at most, the inverse inertias have changed since these masses were found. */
  staleness!: F4;
}

export const MATERIAL_EXTRAS: i32 = Extra.Bounce | Extra.Rolling | Extra.Modified;

/** Only for batches that have one of `MATERIAL_EXTRAS`. */
@record
export class ExtraRows {
  /** The sliding velocity that friction aims for. */
  targetU!: F4;
  targetV!: F4;
  restitution!: F4;
  rollingArm!: F4;
  rollingImpulse!: V3;
}

@record
export class ContactBatch {
  a!: Embedded<BodyLanes>;
  b!: Embedded<BodyLanes>;
  @fixed(4) manifolds!: Values<Manifold>;
  rows!: Records<NormalRow>;
  friction!: FrictionRows;
  extra!: ExtraRows;
  pointCount!: u8;
  laneCount!: u8;
  /** The `Extra` bits of all its lanes. */
  extras!: u8;
  /** Whether direct systems solve its lanes, so that the passes only keep it up to date. */
  isDirect!: bool;
  /** Whether all its points have so far been apart and borne nothing. Until then it has no effective masses. */
  isIdle!: bool;
  sink!: Embedded<Velocity>;

  normal!: V3;
  inverseMassA!: V3;
  inverseMassB!: V3;
  /** n·(1/mA + 1/mB)·n */
  linearResponse!: F4;
  /** For each point, in one substep (N·s). */
  maxImpulse!: F4;
  /** A point that is this close is touching (m). */
  touchDistance!: F4;
  biasRate!: F4;
  massScale!: F4;
  /** The reciprocal of the error that may be left to iteration (1/m). */
  errorScale!: F4;
}

/** One lane of a batch, as the serial packing leaves it for the parallel preparation. */
@record
export class LaneSlot {
  /** Null in a spare lane. */
  manifold!: Manifold | null;
  entry!: AwakeContact;
  /** `laneKeyOf` each body. */
  keyA!: i32;
  keyB!: i32;
  pointCount!: u8;
  extras!: u8;
  isDirect!: bool;
}

@record
export class ContactSolver {
  coloring!: Embedded<Coloring>;
  /** Four for each batch. */
  slots!: Records<LaneSlot>;
  results!: Records<ManifoldResult>;
  /** For each batch. */
  firstRows!: Values<NormalRow>;
  frictions!: Records<FrictionRows>;
  extraRows!: Records<ExtraRows>;
  /** For spare lanes: all zeros, so that it does nothing. */
  noManifold!: Embedded<Manifold>;
  batches!: Records<ContactBatch>;
  /** For each batch: the error that iteration leaves, or would leave, over the tolerance. */
  errors!: Values<F4>;
  /** The `Extra` bits of all batches. */
  extras!: i32;
}

export const contactSolver: ContactSolver = transientRoot<ContactSolver>();
