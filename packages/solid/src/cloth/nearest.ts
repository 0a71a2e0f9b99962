// Nearest neighbours among points of three floats each.

/** The index of the point that is nearest to (x, y, z). For many such questions, use a `KdTree`. */
export function nearestPoint(points: ArrayLike<number>, x: number, y: number, z: number): number {
  let nearest = 0;
  let least = Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const distance = (points[i] - x) ** 2 + (points[i + 1] - y) ** 2 + (points[i + 2] - z) ** 2;
    if (distance < least) [nearest, least] = [i / 3, distance];
  }
  return nearest;
}

/** Each range of `order` has its median in the middle, along the axis on which the range is widest. */
export class KdTree {
  private readonly order: Uint32Array;
  private readonly axes: Uint8Array;
  /** At each median: the lower and upper bounds of its range. The planes alone cull little for a point far from a surface. */
  private readonly bounds: Float64Array;

  constructor(private readonly points: ArrayLike<number>) {
    this.order = Uint32Array.from({ length: points.length / 3 }, (_, i) => i);
    this.axes = new Uint8Array(this.order.length);
    this.bounds = new Float64Array(6 * this.order.length);
    this.build(0, this.order.length);
  }

  private build(begin: number, end: number): void {
    if (begin >= end) return;
    const { points } = this;
    const range = this.order.subarray(begin, end);
    const middle = (begin + end) >> 1;
    const widths = [0, 1, 2].map((axis) => {
      let [least, most] = [Infinity, -Infinity];
      for (const i of range) {
        least = Math.min(least, points[3 * i + axis]);
        most = Math.max(most, points[3 * i + axis]);
      }
      this.bounds[6 * middle + axis] = least;
      this.bounds[6 * middle + axis + 3] = most;
      return most - least;
    });
    const axis = (this.axes[middle] = Math.max(widths.indexOf(Math.max(...widths)), 0));
    range.sort((a, b) => points[3 * a + axis] - points[3 * b + axis]);
    this.build(begin, middle);
    this.build(middle + 1, end);
  }

  /** As `nearestPoint`: of several that are equally near, the first. */
  nearest(x: number, y: number, z: number): number {
    const { axes, bounds, order, points } = this;
    const target = [x, y, z];
    let nearest = 0;
    let least = Infinity;
    const search = (begin: number, end: number): void => {
      if (begin >= end) return;
      const middle = (begin + end) >> 1;
      let gap = 0;
      for (let k = 0; k < 3; k++)
        gap += Math.max(bounds[6 * middle + k] - target[k], target[k] - bounds[6 * middle + k + 3], 0) ** 2;
      if (gap > least) return;
      const i = order[middle];
      const distance = (points[3 * i] - x) ** 2 + (points[3 * i + 1] - y) ** 2 + (points[3 * i + 2] - z) ** 2;
      if (distance < least || (distance === least && i < nearest)) [nearest, least] = [i, distance];
      const past = target[axes[middle]] - points[3 * i + axes[middle]];
      search(past < 0 ? begin : middle + 1, past < 0 ? middle : end);
      search(past < 0 ? middle + 1 : begin, past < 0 ? end : middle);
    };
    search(0, order.length);
    return nearest;
  }
}
