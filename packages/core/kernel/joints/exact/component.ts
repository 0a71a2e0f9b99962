// Finds the joints that dynamic bodies connect, and chooses how to solve them.
import { Body } from "../../bodies/body";
import { addressOf } from "../../language";
import { splat } from "../../math/lanes";
import { unrotate } from "../../math/quat";
import { greater, lesser, reciprocalOrZero } from "../../math/scalar";
import { Vec3, largestOf, lengthSquared, scale, smallestOf } from "../../math/vec3";
import { Values } from "../../memory/arrays";
import { scratchRecords, scratchValues } from "../../memory/scratch";
import { runtime } from "../../runtime";
import { world } from "../../world";
import { Joint, JointMethod, jointOf } from "../joint";
import { DRIVES, LINEAR_ROWS, LOCKS, RowSet, has } from "../rows/row";
import { SparseMatrix } from "./sparse";

/** A sweep copes with a joint that passes on up to this many times the mass that it moves. */
const MOST_SWEPT_LOAD: f32 = 8;
/** A sweep copes with a spring whose h(c + hk) is up to this many times the mass that it moves. */
const MOST_SWEPT_GAIN: f32 = 2;
/** A sweep copes with a body whose inertia about its anchor is up to this many times its own. */
const MOST_SWEPT_LEVERAGE: f32 = 500;
/** A factorisation may cost this many multiplications, and this many more for each row. */
const BASE_BUDGET: i64 = 200000;
const BUDGET_PER_ROW: i64 = 600;

/** The result of a breadth-first search, which the next search overwrites. */
@record
export class Component {
  bodies!: Values<Body>;
  bodyCount!: i32;
  /** In order of discovery. Eliminated in reverse, a tree's rows fill nothing in. */
  joints!: Values<Joint>;
  jointCount!: i32;
  rowCount!: i32;
  /** Whether any of its bodies has a contact. */
  touches!: bool;
  /** For each awake body: its index in the component that it was found in, or −1. */
  private indices!: Values<i32>;
  /** For each body: the joint that it was found by. */
  private parents!: Values<Joint>;
  isReady!: bool;

  /** The memory is only taken in a step that searches. */
  private reserve(): void {
    const bodies = world.awakeBodies.length;
    this.bodies = scratchValues<Body>(bodies);
    this.parents = scratchValues<Joint>(bodies);
    this.indices = scratchValues<i32>(bodies);
    this.joints = scratchValues<Joint>(world.awakeJoints.length);
    memory.fill(addressOf(this.indices), 0xff, usize(bodies) * sizeof<i32>());
    this.isReady = true;
  }

  indexOf(body: Body): i32 {
    return body.yields ? this.indices.at(body.awakeIndex) : -1;
  }

  /** Returns false if an earlier search found this joint. */
  search(start: Joint): bool {
    if (!this.isReady) this.reserve();
    const root = start.bodyA.yields ? start.bodyA : start.bodyB;
    if (this.indexOf(root) >= 0) return false;
    this.bodyCount = this.jointCount = this.rowCount = 0;
    this.touches = false;
    this.addBody(root, start);
    for (let index = 0; index < this.bodyCount; index++) {
      const body = this.bodies.at(index);
      for (let i = 0; i < body.links.length; i++) {
        const link = body.links.at(i);
        if (!link.isJoint && link.binds) this.touches = true;
        const joint = jointOf(link);
        if (!joint || !joint.acts) continue;
        const other = joint.other(body);
        if (other.yields) {
          if (this.indexOf(other) < 0) this.addBody(other, joint);
          if (this.indexOf(other) < index) continue;
        }
        this.joints.set(this.jointCount++, joint);
        this.rowCount += joint.rows.length;
      }
    }
    return true;
  }

  private addBody(body: Body, parent: Joint): void {
    this.indices.set(body.awakeIndex, this.bodyCount);
    this.parents.set(this.bodyCount, parent);
    this.bodies.set(this.bodyCount++, body);
  }

  /** The joint whose rows come `position`th in the matrix. */
  jointAt(position: i32): Joint {
    return this.joints.at(this.jointCount - 1 - position);
  }

  /** Tells a matrix which rows meet. */
  connect(matrix: SparseMatrix): void {
    const firstRows = scratchValues<i32>(this.bodyCount);
    memory.fill(addressOf(firstRows), 0xff, usize(this.bodyCount) * sizeof<i32>());
    matrix.begin(this.rowCount);
    let row = 0;
    for (let position = 0; position < this.jointCount; position++) {
      const joint = this.jointAt(position);
      const a = firstRowOn(firstRows, this.indexOf(joint.bodyA), row);
      const b = firstRowOn(firstRows, this.indexOf(joint.bodyB), row);
      for (let i = 0; i < joint.rows.length; i++) matrix.connect(row++, a, b);
    }
  }

  /** The choice rests on structure, masses and gains, never on motion, so it only changes when one of those does. */
  chooseMethod(start: Joint): void {
    this.search(start);
    const isExact = this.outrunsSweeps() && this.isAffordable();
    for (let i = 0; i < this.jointCount; i++) {
      const joint = this.joints.at(i);
      joint.method = isExact ? JointMethod.Exact : JointMethod.Swept;
      joint.isSoftened = !isExact && this.jointCount > 1;
    }
    for (let i = 0; i < this.bodyCount; i++) this.indices.set(this.bodies.at(i).awakeIndex, -1);
  }

  private outrunsSweeps(): bool {
    const isAlone = this.jointCount == 1;
    for (let i = 0; i < this.jointCount; i++) {
      const joint = this.joints.at(i);
      if (isOnLongArm(joint.bodyA, joint.frameA.position) || isOnLongArm(joint.bodyB, joint.frameB.position))
        return true;
      // A sweep solves a lone joint, unless a drive and a limit wind each other up.
      const limits = joint.rowSet & ~(LOCKS | DRIVES);
      if ((!isAlone || limits) && hasStiffSpring(joint, joint.rowSet & DRIVES)) return true;
      if (!isAlone && hasStiffSpring(joint, limits)) return true;
    }
    // More joints than a free tree has means a loop, or a hold on the world that bears everything's weight.
    return !isAlone && (this.jointCount >= this.bodyCount || this.greatestLoad() > MOST_SWEPT_LOAD);
  }

  /** In a free tree, a joint may have to pass on the mass of the lighter side. */
  private greatestLoad(): f32 {
    const beyond = scratchValues<f32>(this.bodyCount);
    let total: f32 = 0;
    for (let i = 0; i < this.bodyCount; i++) {
      beyond.set(i, this.bodies.at(i).mass);
      total += beyond.at(i);
    }
    let greatest: f32 = 0;
    for (let i = this.bodyCount - 1; i > 0; i--) {
      const body = this.bodies.at(i);
      const parent = this.parents.at(i).other(body);
      greatest = greater(greatest, lesser(beyond.at(i), total - beyond.at(i)) * (1 / body.mass + 1 / parent.mass));
      beyond.set(this.indexOf(parent), beyond.at(this.indexOf(parent)) + beyond.at(i));
    }
    return greatest;
  }

  private isAffordable(): bool {
    const matrix = scratchRecords<SparseMatrix>(1).at(0);
    this.connect(matrix);
    return matrix.analyze(BASE_BUDGET + BUDGET_PER_ROW * i64(this.rowCount));
  }
}

function firstRowOn(firstRows: Values<i32>, body: i32, row: i32): i32 {
  if (body < 0) return row;
  if (firstRows.at(body) < 0) firstRows.set(body, row);
  return firstRows.at(body);
}

/** The most that a unit impulse changes a body's linear or angular velocity. */
function mobility(body: Body, isLinear: bool): f32 {
  return body.yields ? reciprocalOrZero(isLinear ? body.mass : smallestOf(body.inertia)) : 0;
}

/** Such as a small bob on a long pendulum, whose own weight is enough to make it shake. */
function isOnLongArm(body: Body, localArm: Vec3): bool {
  const arm = unrotate(body.inertiaAxes, localArm);
  const added = scale(splat(lengthSquared(arm)) - arm * arm, body.mass);
  return body.yields && largestOf(added - scale(body.inertia, MOST_SWEPT_LEVERAGE)) > 0;
}

/** A limit's damping does not count: a sweep that falls short of it is still steady. */
function hasStiffSpring(joint: Joint, rows: RowSet): bool {
  const h = runtime.solver.h;
  for (let set = rows; set; set &= set - 1) {
    const row = joint.row(ctz<i32>(set));
    const isLinear = has(LINEAR_ROWS, ctz<i32>(set));
    const response: f32 = row.isAcceleration ? 1 : mobility(joint.bodyA, isLinear) + mobility(joint.bodyB, isLinear);
    const damping: f32 = has(DRIVES, ctz<i32>(set)) ? row.damping : 0;
    if (h * (damping + h * row.stiffness) * response > MOST_SWEPT_GAIN) return true;
  }
  return false;
}
