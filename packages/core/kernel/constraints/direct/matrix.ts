// L·D·Lᵀ of a sparse, positive definite matrix of 6 × 6 blocks, with one block row and column for each body.
import { maxOf } from "../../base/math/scalar";
import { Block, SpatialVector, spatialOf } from "../../base/math/spatial";
import { Records } from "../../base/memory/arrays";
import { GraphNode } from "./ordering";

/** A pivot is kept above this share of its entry in the matrix, where rounding might have made it negative. */
const LEAST_PIVOT: f64 = 1e-14;

/** One block column. Its neighbours are the later rows in which it has a block. */
@record
export class BlockColumn extends GraphNode {
  /** The matrix's blocks, and once it is factored, L's. */
  diagonal!: Embedded<Block>;
  below!: Records<Block>;
  /** The least that each pivot may be, and once it is factored, 1/D. */
  pivots!: SpatialVector;
  /** The right-hand side, then the solution. */
  vector!: SpatialVector;

  row(index: i32): BlockColumn {
    return changetype<BlockColumn>(this.neighbor(index));
  }

  blockIn(row: BlockColumn): Block {
    let index = 0;
    while (this.row(index) != row) index++;
    return this.below.at(index);
  }

  /** Call once its diagonal block is written. */
  boundPivots(): void {
    for (let k = 0; k < 6; k++) this.pivots.components.set(k, this.diagonal.entry(k, k) * LEAST_PIVOT);
  }

  /** Factors it, and takes its part out of the later columns. `unscaled` is room for a block of L·D. */
  factor(unscaled: Block): void {
    const columns = this.diagonal.columns;
    const pivots = this.pivots.components;
    for (let k = 0; k < 6; k++) {
      const inverse = 1 / maxOf(pivots.at(k), this.diagonal.entry(k, k));
      pivots.set(k, inverse);
      const scaled = columns.at(k).scale(inverse);
      for (let c = k + 1; c < 6; c++) columns.at(c).addScaled(scaled, -this.diagonal.entry(c, k));
      columns.at(k).set(scaled);
    }

    const count = this.neighbors.length;
    for (let i = count - 1; i >= 0; i--) {
      const block = this.below.at(i);
      for (let k = 0; k < 6; k++) {
        const column = block.columns.at(k).scale(1);
        for (let m = 0; m < k; m++) column.addScaled(unscaled.columns.at(m), -this.diagonal.entry(k, m));
        unscaled.columns.at(k).set(column);
        block.columns.at(k).set(column.scale(pivots.at(k)));
      }
      // The rows after this one are all among its own, in the same order.
      const later = this.row(i);
      later.diagonal.subtractProduct(block, unscaled);
      for (let j = i + 1, place = 0; j < count; j++) {
        while (later.row(place) != this.row(j)) place++;
        later.below.at(place).subtractProduct(this.below.at(j), unscaled);
      }
    }
  }

  substituteForward(): void {
    const x = this.vector.components;
    const lower = this.diagonal;
    const x0 = x.at(0);
    const x1 = x.at(1) - lower.entry(1, 0) * x0;
    const x2 = x.at(2) - lower.entry(2, 0) * x0 - lower.entry(2, 1) * x1;
    const x3 = x.at(3) - lower.entry(3, 0) * x0 - lower.entry(3, 1) * x1 - lower.entry(3, 2) * x2;
    const x4 =
      x.at(4) - lower.entry(4, 0) * x0 - lower.entry(4, 1) * x1 - lower.entry(4, 2) * x2 - lower.entry(4, 3) * x3;
    const x5 =
      x.at(5) -
      lower.entry(5, 0) * x0 -
      lower.entry(5, 1) * x1 -
      lower.entry(5, 2) * x2 -
      lower.entry(5, 3) * x3 -
      lower.entry(5, 4) * x4;
    this.vector = spatialOf(x0, x1, x2, x3, x4, x5);
    for (let i = 0; i < this.neighbors.length; i++) {
      const later = this.row(i).vector;
      later.set(later.sub(this.below.at(i).combine(x, 1)));
    }
  }

  substituteBack(): void {
    const reduced = this.vector.mul(this.pivots);
    for (let i = 0; i < this.neighbors.length; i++)
      reduced.set(reduced.sub(this.below.at(i).transposedTimes(this.row(i).vector)));
    this.vector = reduced;
    const x = this.vector.components;
    const lower = this.diagonal;
    const x5 = x.at(5);
    const x4 = x.at(4) - lower.entry(5, 4) * x5;
    const x3 = x.at(3) - lower.entry(5, 3) * x5 - lower.entry(4, 3) * x4;
    const x2 = x.at(2) - lower.entry(5, 2) * x5 - lower.entry(4, 2) * x4 - lower.entry(3, 2) * x3;
    const x1 =
      x.at(1) - lower.entry(5, 1) * x5 - lower.entry(4, 1) * x4 - lower.entry(3, 1) * x3 - lower.entry(2, 1) * x2;
    const x0 =
      x.at(0) -
      lower.entry(5, 0) * x5 -
      lower.entry(4, 0) * x4 -
      lower.entry(3, 0) * x3 -
      lower.entry(2, 0) * x2 -
      lower.entry(1, 0) * x1;
    this.vector = spatialOf(x0, x1, x2, x3, x4, x5);
  }
}
