import { batch } from "./fabric-order.js";

/** Constraints that each keep two points at their rest distance. A fine cloth has too many for an object each. */
export class SpringList {
  /** Two for each. */
  readonly slots: number[] = [];
  /** m */
  readonly lengths: number[] = [];
  /** Each one's stiffness in a fabric of 1 N/m, which follows from the area that it stands for. */
  readonly shapeFactors: number[] = [];

  add(a: number, b: number, length: number, shapeFactor: number): void {
    this.slots.push(a, b);
    this.lengths.push(length);
    this.shapeFactors.push(shapeFactor);
  }

  /** In the solver's order. Empty lanes act on the kernel's spare slot, which follows the last whole quad of points. */
  batched(pointCount: number): SpringList {
    const spare = 4 * Math.ceil(pointCount / 4);
    const result = new SpringList();
    for (const i of batch(this.slots, pointCount)) {
      if (i < 0) result.add(spare, spare, 1, 0);
      else result.add(this.slots[2 * i], this.slots[2 * i + 1], this.lengths[i], this.shapeFactors[i]);
    }
    return result;
  }
}
