import { addressOf, at, sizeOf } from "../../../base/language";
import { F4, Mask } from "../../../base/math/lanes";
import { M3, V3, V4 } from "../../../base/math/wide";
import { Records } from "../../../base/memory/arrays";
import { arena } from "../../../base/memory/scratch";
import { LOCKS, RowSet } from "./row";
import { WideRow } from "./wide-row";

/** A velocity of B relative to A, or an impulse on B, at B's anchor. */
@value
export class Motion {
  linear!: V3;
  angular!: V3;

  addAlong(axis: V3, size: F4, isLinear: bool): void {
    if (isLinear) this.linear = this.linear.add(axis.scale(size));
    else this.angular = this.angular.add(axis.scale(size));
  }
}

/** The rows of four joints: every type that any of them has. The rows follow this header in memory. */
@record
export class RowBlock {
  rowSet!: RowSet;
  count!: i32;
  /** The locks come first. */
  lockCount!: i32;
  /** Whether any limit has restitution. */
  bounces!: bool;
  /** Each lane's own set. */
  laneRowSets!: v128;
  twist!: F4;
  /** The frames' rotations in the world when the step began. */
  startFrameA!: V4;
  startFrameB!: V4;

  /**
   * The pair's inverse mass at the anchor is [K B; Bᵀ W]. For a pinned batch, this is K⁻¹·B: less it times a torque is
   * the impulse with which the point answers that torque.
   */
  leverage!: M3;
  /** The impulse of all its angular rows, as the last substep left it. */
  torque!: V3;
  /** Sums over the step of the angular impulse of the locks and limits, and of the drives' impulses. */
  angularTotal!: V3;
  driveTotal!: Motion;

  /** What the linear impulse has gained by the turning of its axes, when they were last measured. */
  linearDrift!: V3;
  driveRotation!: V4;
  drivesWholeTurns!: Mask;
  distanceAxes!: V3;

  row(index: i32): WideRow {
    return at<Records<WideRow>>(addressOf(this) + sizeOf<RowBlock>()).at(index);
  }

  lanesWith(set: RowSet): Mask {
    return i32x4.eq(v128.and(this.laneRowSets, i32x4.splat(set)), i32x4.splat(set));
  }
}

/** Room for one step. Not for use inside a parallel stage. */
export function createRowBlock(rowSet: RowSet): RowBlock {
  const count = popcnt<i32>(rowSet);
  const block = at<RowBlock>(arena.take(sizeOf<RowBlock>() + usize(count) * sizeOf<WideRow>()));
  block.rowSet = rowSet;
  block.count = count;
  block.lockCount = popcnt<i32>(rowSet & LOCKS);
  return block;
}
