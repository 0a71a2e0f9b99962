// The rows of one joint or manifold in a direct system. They mirror one lane of a batch.
import { addressOf, sizeOf } from "../../base/language";
import { Block, SpatialVector, spatial } from "../../base/math/spatial";
import { Vec3, dot, vec3 } from "../../base/math/vec3";
import { Records, Values, recordsFrom } from "../../base/memory/arrays";
import { scratchRecords } from "../../base/memory/scratch";
import { ContactBatch } from "../contact/batch";
import { CouplingRow } from "../coupling/row";
import { JointBatch } from "../joint/batch";
import { SolverBody } from "../solver-body";
import { DirectBody } from "./body";
import { Pivot } from "./pivot";
import { DirectRow } from "./row";
import { Wrap } from "./wrap";

/** A gear couples two joints, and so acts on four bodies. */
export const MAX_SIDES: i32 = 4;
const MAX_COUPLINGS: i32 = 6;

@record
export class DirectConstraint {
  next!: DirectConstraint | null;
  /** Its batch is one of these. */
  contacts!: ContactBatch | null;
  joints!: JointBatch | null;
  coupling!: CouplingRow | null;
  /** For a contact whose rows follow the bodies. */
  wrap!: Wrap | null;
  lane!: i32;
  pivot!: Embedded<Pivot>;
  rows!: Records<DirectRow>;
  rowCount!: i32;

  /** What it acts on, and for each of those its place among `bodies`, or −1 if it is immovable. */
  @fixed(MAX_SIDES) sides!: Values<SolverBody>;
  @fixed(MAX_SIDES) places!: Values<i8>;
  sideCount!: i32;
  @fixed(MAX_SIDES) bodies!: Values<DirectBody>;
  bodyCount!: i32;
  /** The matrix's block for each pair of its bodies. */
  @fixed(MAX_COUPLINGS) blocks!: Values<Block>;

  /** `member` is null for an immovable body. */
  addSide(state: SolverBody, member: DirectBody | null): void {
    this.sides.set(this.sideCount, state);
    this.places.set(this.sideCount++, i8(member ? this.bodyCount : -1));
    if (!member) return;
    for (let k = 0; k < this.bodyCount; k++) member.connect(this.bodies.at(k));
    this.bodies.set(this.bodyCount++, member);
  }

  memberAt(side: i32): DirectBody | null {
    return this.places.at(side) < 0 ? null : this.bodies.at(this.places.at(side));
  }

  /** Call once the bodies are in order. */
  allocate(rowCount: i32): void {
    const jacobians = scratchRecords<SpatialVector>(rowCount * this.bodyCount);
    this.rows = scratchRecords<DirectRow>(rowCount);
    this.rowCount = rowCount;
    memory.fill(addressOf(this.rows), 0, usize(rowCount) * sizeOf<DirectRow>());
    for (let i = 0; i < rowCount; i++)
      this.rows.at(i).jacobians = recordsFrom<SpatialVector>(jacobians.at(i * this.bodyCount));
    for (let j = 1, pair = 0; j < this.bodyCount; j++) {
      for (let k = 0; k < j; k++) {
        const a = this.bodies.at(j);
        const b = this.bodies.at(k);
        this.blocks.set(pair++, a.rank < b.rank ? a.blockIn(b) : b.blockIn(a));
      }
    }
  }

  /** J = [−linearᵀ, −angularAᵀ, linearᵀ, angularBᵀ], for a row between two bodies. */
  setJacobian(row: DirectRow, linear: Vec3, angularA: Vec3, angularB: Vec3): void {
    row.offset = this.setTerm(row, 0, -linear, -angularA) + this.setTerm(row, 1, linear, angularB);
  }

  /** Returns what the side adds to the row's rate, if it is immovable. */
  setTerm(row: DirectRow, side: i32, linear: Vec3, angular: Vec3): f32 {
    const member = this.memberAt(side);
    if (!member) return dot(linear, this.sides.at(side).linear) + dot(angular, this.sides.at(side).angular);
    row.jacobians
      .at(this.places.at(side))
      .set(spatial(linear * member.translationFreedom, angular * member.rotationFreedom));
    return 0;
  }

  /** Adds ρ·JᵀJ of each row. */
  addToMatrix(): void {
    for (let i = 0; i < this.rowCount; i++) {
      const row = this.rows.at(i);
      row.penalty = row.nextPenalty;
      if (row.penalty == 0) continue;
      for (let j = 0, pair = 0; j < this.bodyCount; j++) {
        const own = row.jacobians.at(j);
        this.bodies.at(j).diagonal.addOuter(own, own, row.penalty);
        for (let k = 0; k < j; k++) {
          const isLater = this.bodies.at(j).rank > this.bodies.at(k).rank;
          const later = row.jacobians.at(isLater ? j : k);
          this.blocks.at(pair++).addOuter(later, row.jacobians.at(isLater ? k : j), row.penalty);
        }
      }
    }
  }

  /** The impulses of three rows. */
  resultsFrom(first: i32): Vec3 {
    return vec3(this.rows.at(first).result, this.rows.at(first + 1).result, this.rows.at(first + 2).result);
  }

  beginPass(relaxing: bool): void {
    for (let i = 0; i < this.rowCount; i++) {
      const row = this.rows.at(i);
      let rate = f64(row.offset);
      for (let j = 0; j < this.bodyCount; j++) rate += row.jacobians.at(j).dot(this.bodies.at(j).velocity);
      row.startRate = rate;
      if (!relaxing) row.startImpulse = 0;
    }
  }

  /** Adds what the rows' lines give at the start of the pass to the right-hand side. */
  push(): void {
    for (let i = 0; i < this.rowCount; i++) {
      const row = this.rows.at(i);
      const impulse = row.lineAt(row.startRate) - row.startImpulse;
      if (impulse == 0) continue;
      for (let j = 0; j < this.bodyCount; j++) this.bodies.at(j).vector.addScaled(row.jacobians.at(j), impulse);
    }
  }

  /** Takes the last step's velocities and impulses as a solution. */
  readLastStep(): void {
    for (let i = 0; i < this.rowCount; i++) {
      const row = this.rows.at(i);
      let rate = f64(row.offset);
      for (let j = 0; j < this.bodyCount; j++)
        rate += row.jacobians.at(j).dot(spatial(this.bodies.at(j).lastLinear, this.bodies.at(j).lastAngular));
      row.solvedRate = rate;
      row.applied = row.impulse;
    }
  }

  /** Gives each row its rate and its impulse, from the solution. */
  readSolution(): void {
    for (let i = 0; i < this.rowCount; i++) {
      const row = this.rows.at(i);
      let rate = row.startRate;
      for (let j = 0; j < this.bodyCount; j++) rate += row.jacobians.at(j).dot(this.bodies.at(j).vector);
      row.solvedRate = rate;
      row.applied = row.lineAt(rate);
    }
  }
}
