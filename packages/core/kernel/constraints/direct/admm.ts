// Solves one pass of a direct system, by the alternating direction method of multipliers (Boyd et al., 2011).
//
// Each row stands in the matrix as a line through one point of its law, with the penalty ρ for a slope. A step finds the
// change x of the bodies' velocities that meets all the lines, and then projects each row's point back on to its law:
//
//   (M + Σ ρ·JᵀJ)·x = bias + Jᵀ·(λ + ρ·(z − v))
//
// The matrix is always positive definite, so loops and redundant contact points need no care. A lock's line is its
// law, and a row that stays as it was is nearly so, so mostly the first step is the answer. Where rows come and go, an
// active-set method would cycle. Here their penalties rise and fall with their loads, and every step is a usable one.
import { addressOf, at, sizeOf } from "../../base/language";
import { maxOf, minOf } from "../../base/math/scalar";
import { Block } from "../../base/math/spatial";
import { Values } from "../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { DirectBody } from "./body";
import { DirectConstraint } from "./constraint";
import { guessContactRows, projectContactRows } from "./contact-rows";
import { fallSpeed } from "./stiffness";

/** A restless heap takes about two. What is left after the last is for the next pass. */
const MAX_STEPS: i32 = 10;

/** A large system takes fewer: those after the first may make so many products of blocks, which take about 0.5 ms. */
const STEP_BUDGET: i32 = 6000;

/**
 * The error with which a pass may end, in `fallSpeed`s. At five times the least, a loaded stack can rock for ever. The
 * most moves a body by under a millimetre before the next pass.
 */
const LEAST_TOLERANCE: f64 = 0.1;
const MOST_TOLERANCE: f64 = 4;

/** Between those, it grows by this share of the speed at which the bodies meet. */
const RELATIVE_TOLERANCE: f64 = 0.02;

/** A pass may also miss this share of a row's load. At twice as much, a loaded pyramid may never settle. */
const MISSED_SHARE: f64 = 0.25;

/**
 * The smoothing of contacts is this share of the error, up to a `fallSpeed`. So restless contacts are soft, and
 * forgive each other's targets, and those at rest are as hard as a tower needs.
 */
const SMOOTHING_SHARE: f64 = 0.3;

/** For contacts at rest, and for joints, whose limits are seldom redundant: a penalty of 400 times the mass borne. */
function leastSmoothing(): f64 {
  return fallSpeed() / 400;
}

@record
export class AdmmSolver {
  /** In the order of elimination. */
  bodies!: Values<DirectBody>;
  bodyCount!: i32;
  constraints!: DirectConstraint | null;
  /** Both in m/s. */
  private tolerance!: f64;
  private smoothing!: f64;
  /** Whether the factors fit the rows' Jacobians, and their penalties are near enough. */
  isFactored!: bool;
  private mostSteps!: i32;

  /** Finds each row's first point. `relativeSpeed` is the greatest across any constraint. */
  guess(relativeSpeed: f64): void {
    this.tolerance = minOf(
      fallSpeed() * LEAST_TOLERANCE + relativeSpeed * RELATIVE_TOLERANCE,
      fallSpeed() * MOST_TOLERANCE,
    );
    this.smoothFor(relativeSpeed);
    this.mostSteps = min(1 + STEP_BUDGET / this.products, MAX_STEPS);
    for (let each = this.constraints; each; each = each.next) {
      each.readLastStep();
      if (each.contacts) guessContactRows(each, each.contacts!, this.smoothing);
      else for (let i = 0; i < each.rowCount; i++) each.rows.at(i).guess(leastSmoothing());
    }
  }

  /** Leaves the change of each body's velocity in its `vector`, and each row's `impulse`. */
  converge(relaxing: bool): void {
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).beginPass(relaxing);
    for (let each = this.constraints; each; each = each.next) each.beginPass(relaxing);
    for (let step = 0; step < this.mostSteps; step++) {
      if (!this.isFactored) this.factor();
      this.substitute();
      const error = this.project();
      this.smoothFor(error);
      if (!(error > this.tolerance)) return;
      this.isFactored = false;
    }
  }

  /** The products of blocks in one factoring. */
  private get products(): i32 {
    let count = 0;
    for (let i = 0; i < this.bodyCount; i++) {
      const later = this.bodies.at(i).neighbors.length;
      count += ((later + 1) * (later + 2)) / 2;
    }
    return count;
  }

  private smoothFor(error: f64): void {
    this.smoothing = minOf(leastSmoothing() + error * SMOOTHING_SHARE, fallSpeed());
  }

  private factor(): void {
    for (let i = 0; i < this.bodyCount; i++) {
      const body = this.bodies.at(i);
      body.writeMass();
      memory.fill(addressOf(body.below), 0, usize(body.neighbors.length) * sizeOf<Block>());
    }
    for (let each = this.constraints; each; each = each.next) each.addToMatrix();
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).boundPivots();
    const unscaled = at<Block>(stackAlloc(sizeOf<Block>()));
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).factor(unscaled);
    stackFree(addressOf(unscaled));
    this.isFactored = true;
  }

  /** Puts x in the bodies' vectors. */
  private substitute(): void {
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).vector = this.bodies.at(i).bias;
    for (let each = this.constraints; each; each = each.next) each.push();
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).substituteForward();
    for (let i = this.bodyCount - 1; i >= 0; i--) this.bodies.at(i).substituteBack();
  }

  /** Returns how far the solution was from the law of any row (m/s or rad/s). */
  private project(): f64 {
    const massPerImpulse = MISSED_SHARE / this.tolerance;
    const jointSmoothing = leastSmoothing();
    let error: f64 = 0;
    for (let each = this.constraints; each; each = each.next) {
      each.readSolution();
      if (each.contacts) {
        error = maxOf(error, projectContactRows(each, each.contacts!, this.smoothing, massPerImpulse));
        continue;
      }
      for (let i = 0; i < each.rowCount; i++) {
        const row = each.rows.at(i);
        error = maxOf(error, row.project(jointSmoothing, abs<f64>(row.impulse) * massPerImpulse));
      }
    }
    return error;
  }
}
