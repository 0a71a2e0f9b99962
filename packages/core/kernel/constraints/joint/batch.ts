// Four joints side by side, for the length of one step, and how they are loaded.
import { transientRoot } from "../../base/language";
import { F4, isLess, max4, pick, reciprocalOrZero4, splat, zero4 } from "../../base/math/lanes";
import { Vec3 } from "../../base/math/vec3";
import { Sym3, V3, transpose, zeroV3 } from "../../base/math/wide";
import { Records, Values } from "../../base/memory/arrays";
import { Body } from "../../model/body";
import { Coloring } from "../coloring";
import { contactSolver } from "../contact/batch";
import { JOINT_TOLERANCE_SHARE, directGroups } from "../direct-groups";
import { solver } from "../solver";
import { BodyLanes, Velocity } from "../solver-body";
import { roughTwistOf } from "./angles";
import { Joint } from "./joint";
import { PointMass } from "./point-mass";
import { RowBlock, createRowBlock } from "./rows/block";
import { DRIVES, POINT_LOCKS, Row, RowSet, RowType, has, isPinned } from "./rows/row";

/** How much stiffer an iterated lock is than the mass that it moves: its compliance is its response over this. */
export const LOCK_STIFFNESS: f32 = 50;

/**
 * The share of its impulse that a joint lets go of in each substep, if other constraints share its bodies. Where
 * iteration converges at a slow rate ε, the warm start integrates the error x, and with β for `BAUMGARTE`,
 *
 *   x‴ + δ·x″ + 2ε·x′ + εβ·x = 0,    which is stable for every ε just if δ > β/2.
 *
 * A lock's own compliance supplies 1/`LOCK_STIFFNESS` of that δ, and this is the rest, with a little to spare.
 */
const IMPULSE_DECAY: f32 = 0.11;

/** Which joints make up a batch. Spare lanes repeat the first joint, and so compute and write what it does. */
@record
export class JointLanes {
  @fixed(4) joints!: Values<Joint>;
  count!: i32;
  rowSet!: RowSet;
  /** Null for four ball joints. */
  rows!: RowBlock | null;
  /** Whether the anchors are held together by a 3×3 block, in place of three rows. */
  isPinned!: bool;
  /** Whether direct systems solve it, so that the passes only keep it up to date. */
  isDirect!: bool;
  /** Set at the end of the step if a joint's load passed what it can bear. */
  isOverloaded!: bool;

  at(lane: i32): Joint {
    return this.joints.at(lane);
  }

  add(joint: Joint): void {
    if (this.count == 0) for (let lane = 1; lane < 4; lane++) this.joints.set(lane, joint);
    this.joints.set(this.count++, joint);
    this.rowSet |= joint.rowSet;
  }

  /** Once all its joints are added. */
  reserveRows(): void {
    const first = this.at(0);
    this.isPinned = isPinned(first.rowSet);
    this.isDirect = directGroups.holds(first.bodyA, first.bodyB);
    const rowSet = this.isPinned ? this.rowSet & ~POINT_LOCKS : this.rowSet;
    this.rows = rowSet ? createRowBlock(rowSet) : null;
  }
}

/** One body of each of four joints. */
@record
export class JointSide {
  bodies!: Embedded<BodyLanes>;
  inverseMass!: V3;
  inverseInertia!: Sym3;
  /** From the centre of mass to where the linear impulse acts. */
  arm!: V3;
  /** What the warm start misses of the angular velocity, since the arm and the axes have turned. */
  drift!: V3;
  /** To the anchor, when the step began. */
  startArm!: V3;

  /** The trace of the inverse inertia: how much a change of arm matters. */
  get inverseInertiaTrace(): F4 {
    return this.inverseInertia.trace();
  }

  /** How readily turning moves the end of the arm: the trace of [r]×ᵀ·I⁻¹·[r]× (1/kg). */
  get turningResponse(): F4 {
    return this.inverseInertiaTrace * this.arm.dot(this.arm) - this.arm.dot(this.inverseInertia.mul(this.arm));
  }

  /** Returns the reciprocal of the error that its bodies leave to iteration. */
  loadMass(): F4 {
    const inverseMass = this.bodies.inverseMass();
    this.inverseMass = inverseMass.xyz;
    this.inverseInertia = this.bodies.inverseInertia();
    this.arm = zeroV3();
    return inverseMass.w;
  }
}

@record
export class JointBatch {
  rows!: RowBlock | null;
  isPinned!: bool;
  isDirect!: bool;
  sink!: Embedded<Velocity>;
  a!: Embedded<JointSide>;
  b!: Embedded<JointSide>;
  /** B's anchor less A's. */
  separation!: V3;
  pointMass!: PointMass;
  pointCompliance!: F4;
  /** `IMPULSE_DECAY`, times the share of the joint's response that comes from bodies with other constraints. */
  impulseDecay!: F4;
  /** A bound on how far out the masses are, relatively, since arms and axes have turned. */
  massError!: F4;
  /** The linear impulse on B in this substep, and the sum over the step of that of the locks and limits. */
  impulse!: V3;
  total!: V3;
  /** B's centre of mass less A's, when the step began. */
  centers!: V3;
  twist!: F4;
  /** The reciprocal of the gap that may be left to iteration (1/m). */
  errorScale!: F4;

  load(lanes: JointLanes): void {
    const a = lanes.at(0);
    const b = lanes.at(1);
    const c = lanes.at(2);
    const d = lanes.at(3);
    this.rows = lanes.rows;
    this.isPinned = lanes.isPinned;
    this.isDirect = lanes.isDirect;
    for (let lane = 0; lane < 4; lane++) {
      this.a.bodies.set(lane, lanes.at(lane).bodyA, this.sink);
      this.b.bodies.set(lane, lanes.at(lane).bodyB, this.sink);
    }
    this.errorScale = max4(this.a.loadMass(), this.b.loadMass()) * splat(1 / JOINT_TOLERANCE_SHARE);
    const sharedA = f32x4(isShared(a.bodyA), isShared(b.bodyA), isShared(c.bodyA), isShared(d.bodyA));
    const sharedB = f32x4(isShared(a.bodyB), isShared(b.bodyB), isShared(c.bodyB), isShared(d.bodyB));
    const moving = weightedMean(sharedA, this.a.inverseMass.sum(), sharedB, this.b.inverseMass.sum());
    const turning = weightedMean(sharedA, this.a.inverseInertiaTrace, sharedB, this.b.inverseInertiaTrace);
    this.impulseDecay = max4(moving, turning) * splat(IMPULSE_DECAY);

    const turnA = transpose(a.bodyA.pose.rotation, b.bodyA.pose.rotation, c.bodyA.pose.rotation, d.bodyA.pose.rotation);
    const turnB = transpose(a.bodyB.pose.rotation, b.bodyB.pose.rotation, c.bodyB.pose.rotation, d.bodyB.pose.rotation);
    this.a.startArm = turnA.rotate(
      transpose(a.frameA.position, b.frameA.position, c.frameA.position, d.frameA.position).xyz,
    );
    this.b.startArm = turnB.rotate(
      transpose(a.frameB.position, b.frameB.position, c.frameB.position, d.frameB.position).xyz,
    );
    this.pointCompliance = this.typicalResponse() * splat(1 / LOCK_STIFFNESS);
    this.centers = transpose(centersOf(a), centersOf(b), centersOf(c), centersOf(d)).xyz;

    const frameA = turnA.compose(transpose(a.frameA.rotation, b.frameA.rotation, c.frameA.rotation, d.frameA.rotation));
    const frameB = turnB.compose(transpose(a.frameB.rotation, b.frameB.rotation, c.frameB.rotation, d.frameB.rotation));
    this.twist = roughTwistOf(frameA.conjugate().compose(frameB), f32x4(a.twist, b.twist, c.twist, d.twist));

    const h = splat(lanes.isPinned ? solver.h : 0);
    this.impulse = transpose(a.pointForce, b.pointForce, c.pointForce, d.pointForce).xyz.scale(h);
    this.total = zeroV3();
    this.massError = splat(1);

    const rows = lanes.rows;
    if (!rows) return;
    rows.startFrameA = frameA;
    rows.startFrameB = frameB;
    rows.twist = this.twist;
    loadRows(rows, lanes);
  }

  /** The inverse of the mass that the anchors move. Bodies that cannot translate still give by turning. */
  private typicalResponse(): F4 {
    const a = this.a;
    const b = this.b;
    const inverseMass = a.inverseMass.add(b.inverseMass);
    const sliding = max4(max4(inverseMass.x, inverseMass.y), inverseMass.z);
    const turning =
      a.inverseInertiaTrace * a.startArm.dot(a.startArm) + b.inverseInertiaTrace * b.startArm.dot(b.startArm);
    return pick(isLess(zero4(), sliding), sliding, turning * splat(0.1));
  }

  /** Adds the substep's impulses to the step's. */
  tally(): void {
    if (this.isPinned) this.total = this.total.add(this.impulse);
    const rows = this.rows;
    if (!rows) return;
    const held = zeroV3();
    const driven = zeroV3();
    for (let i = 0, count = rows.count; i < count; i++) {
      const row = rows.row(i);
      const impulse = row.axis.scale(row.impulse);
      const isDrive = has(DRIVES, row.type);
      if (!row.isLinear) {
        if (isDrive) driven.set(driven.add(impulse));
        else held.set(held.add(impulse));
      } else if (isDrive) rows.driveTotal.linear = rows.driveTotal.linear.add(impulse);
      else this.total = this.total.add(impulse);
    }
    rows.torque = held.add(driven);
    rows.angularTotal = rows.angularTotal.add(held);
    if (rows.rowSet & DRIVES) rows.driveTotal.angular = rows.driveTotal.angular.add(driven);
  }
}

/** 1 if more than one constraint moves the body, and else 0. */
function isShared(body: Body): f32 {
  return f32(body.isAwakeDynamic && jointSolver.coloring.countOn(body) + contactSolver.coloring.countOn(body) > 1);
}

function weightedMean(a: F4, weightA: F4, b: F4, weightB: F4): F4 {
  return (a * weightA + b * weightB) * reciprocalOrZero4(weightA + weightB);
}

function centersOf(joint: Joint): Vec3 {
  return joint.bodyB.center - joint.bodyA.center;
}

function rowOrNone(joint: Joint, type: i32): Row {
  return has(joint.rowSet, type) ? joint.row(type) : jointSolver.noRow;
}

function loadRows(block: RowBlock, lanes: JointLanes): void {
  const a = lanes.at(0);
  const b = lanes.at(1);
  const c = lanes.at(2);
  const d = lanes.at(3);
  block.laneRowSets = i32x4(a.rowSet, b.rowSet, c.rowSet, d.rowSet);
  block.torque = zeroV3();
  block.angularTotal = zeroV3();
  if (block.rowSet & DRIVES) {
    block.driveTotal.linear = zeroV3();
    block.driveTotal.angular = zeroV3();
    block.driveRotation = transpose(a.driveRotation, b.driveRotation, c.driveRotation, d.driveRotation);
    block.drivesWholeTurns = i32x4.neg(
      i32x4(i32(a.drivesWholeTurns), i32(b.drivesWholeTurns), i32(c.drivesWholeTurns), i32(d.drivesWholeTurns)),
    );
  }
  if (has(block.rowSet, RowType.Distance)) {
    block.distanceAxes = transpose(a.distanceAxes, b.distanceAxes, c.distanceAxes, d.distanceAxes).xyz;
  }
  block.bounces = false;
  let index = 0;
  for (let set = block.rowSet; set; set &= set - 1) {
    const type = ctz<i32>(set);
    const row = block.row(index++);
    row.load(type, rowOrNone(a, type), rowOrNone(b, type), rowOrNone(c, type), rowOrNone(d, type));
    if (v128.any_true(row.restitution)) block.bounces = true;
  }
}

@record
export class JointSolver {
  /** All zeros, for the lanes that lack a row. */
  noRow!: Embedded<Row>;
  coloring!: Embedded<Coloring>;
  lanes!: Records<JointLanes>;
  batches!: Records<JointBatch>;
  /** For each batch: the error that iteration leaves, or would leave, over the tolerance. */
  errors!: Values<F4>;
}

export const jointSolver: JointSolver = transientRoot<JointSolver>();
