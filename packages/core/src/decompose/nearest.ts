// The point of a surface that is nearest to another, through a tree of oriented boxes. Boxes along the axes would not
// part the long, slanting triangles of a cone or a pipe. Most of the time goes here, so the search works on scalars.
import { cross, normalize } from "../cooking/triple.js";
import type { Triple } from "../cooking/triple.js";
import type { Triangle } from "./surface.js";

export interface SurfacePoint {
  point: Triple;
  /** The triangle that it lies on. */
  triangle: Triangle;
}

/** Any point within `nearEnough` will do, if there is one, and so will one that is too far by the share `slack`. */
export type FindNearest = (from: Triple, nearEnough: number, slack: number) => SurfacePoint;

/** The triangles from `start` up to `end` in the tree's order. A branch gets its children when it is first entered. */
interface Node {
  start: number;
  end: number;
  /** For each of three axes: x, y and z, then the box's middle and half its size along it. */
  box: number[];
  /** Where in `box` the axis is along which the triangles' centres spread most, and their mean and spread. */
  widest: number;
  mean: number;
  spread: number;
  left: Node | undefined;
  right: Node | undefined;
}

/** Numbers for each triangle: a corner a, the edges u and v from it, then u·u, u·v and v·v. */
const STRIDE = 12;

const LEAF_TRIANGLES = 6;

/** Enough triangles to turn a box by. */
const SAMPLE = 12;

export function nearestFinder(triangles: readonly Triangle[]): FindNearest {
  const table = new Float64Array(STRIDE * triangles.length);
  const order = new Int32Array(triangles.length);
  triangles.forEach((triangle, index) => {
    const at = (order[index] = STRIDE * index);
    for (let axis = 0; axis < 3; axis++) {
      const a = (table[at + axis] = triangle[0][axis]);
      const u = (table[at + 3 + axis] = triangle[1][axis] - a);
      const v = (table[at + 6 + axis] = triangle[2][axis] - a);
      table[at + 9] += u * u;
      table[at + 10] += u * v;
      table[at + 11] += v * v;
    }
  });
  const root = makeNode(table, order, 0, order.length);

  // From (x, y, z), the best so far is a + s·u + t·v on the triangle at `at`, at a squared distance of `least`.
  const best = { x: NaN, y: NaN, z: NaN, at: 0, s: NaN, t: NaN, least: NaN, enough: NaN, slack: NaN };

  /** Minimises |s·u + t·v − w|² over s ≥ 0, t ≥ 0 and s + t ≤ 1: on the triangle's plane if it can, else on an edge. */
  const consider = (at: number): void => {
    const x = best.x - table[at];
    const y = best.y - table[at + 1];
    const z = best.z - table[at + 2];
    const uw = x * table[at + 3] + y * table[at + 4] + z * table[at + 5];
    const vw = x * table[at + 6] + y * table[at + 7] + z * table[at + 8];
    const uu = table[at + 9];
    const uv = table[at + 10];
    const vv = table[at + 11];
    let s = (vv * uw - uv * vw) / (uu * vv - uv * uv);
    let t = (uu * vw - uv * uw) / (uu * vv - uv * uv);
    const isWithin = s >= 0 && t >= 0 && s + t <= 1;
    for (let edge = isWithin ? 2 : 0; edge < 3; edge++) {
      if (!isWithin) {
        t = edge === 0 ? 0 : clamp(edge === 1 ? vw / vv : (vw - uw + uu - uv) / (uu - 2 * uv + vv));
        s = edge === 0 ? clamp(uw / uu) : edge === 1 ? 0 : 1 - t;
      }
      const squared = x * x + y * y + z * z + s * (s * uu + 2 * (t * uv - uw)) + t * (t * vv - 2 * vw);
      if (squared >= best.least) continue;
      best.least = squared;
      best.at = at;
      best.s = s;
      best.t = t;
    }
  };

  /** From the point to a node's box, and more by the slack. */
  const squaredGap = ({ box }: Node): number => {
    const { x, y, z } = best;
    const a = Math.abs(x * box[0] + y * box[1] + z * box[2] - box[3]) - box[4];
    const b = Math.abs(x * box[5] + y * box[6] + z * box[7] - box[8]) - box[9];
    const c = Math.abs(x * box[10] + y * box[11] + z * box[12] - box[13]) - box[14];
    // The sum of max(a, 0)² and so on, with no branch to mispredict.
    return (best.slack * (a * (a + Math.abs(a)) + b * (b + Math.abs(b)) + c * (c + Math.abs(c)))) / 2;
  };

  const visit = (node: Node): void => {
    if (node.end - node.start <= LEAF_TRIANGLES) {
      for (let i = node.start; i < node.end && best.least > best.enough; i++) consider(order[i]);
      return;
    }
    if (!node.left) divide(table, order, node);
    const toLeft = squaredGap(node.left!);
    const toRight = squaredGap(node.right!);
    const isLeftNearer = toLeft < toRight;
    if ((isLeftNearer ? toLeft : toRight) >= best.least) return;
    visit(isLeftNearer ? node.left! : node.right!);
    if ((isLeftNearer ? toRight : toLeft) >= best.least || best.least <= best.enough) return;
    visit(isLeftNearer ? node.right! : node.left!);
  };

  return (from, nearEnough, slack) => {
    best.slack = (1 + slack) * (1 + slack);
    best.x = from[0];
    best.y = from[1];
    best.z = from[2];
    best.least = Infinity;
    best.enough = nearEnough * nearEnough;
    // One search is usually close to the last, whose answer then rules out most of the tree.
    consider(best.at);
    if (best.least > best.enough) visit(root);
    const { at, s, t } = best;
    const x = table[at] + s * table[at + 3] + t * table[at + 6];
    const y = table[at + 1] + s * table[at + 4] + t * table[at + 7];
    const z = table[at + 2] + s * table[at + 5] + t * table[at + 8];
    return { point: [x, y, z], triangle: triangles[at / STRIDE] };
  };
}

function divide(table: Float64Array, order: Int32Array, node: Node): void {
  const { start, end } = node;
  const under = partition(table, order, node);
  const split = under > start && under < end ? under : (start + end) >> 1;
  node.left = makeNode(table, order, start, split);
  node.right = makeNode(table, order, split, end);
}

/** Puts first the triangles whose centres are under their mean, and returns where those end. */
function partition(table: Float64Array, order: Int32Array, { start, end, box, widest, mean }: Node): number {
  let split = start;
  for (let i = start; i < end; i++) {
    const at = order[i];
    let center = 0;
    for (let k = 0; k < 3; k++)
      center += (table[at + k] + (table[at + 3 + k] + table[at + 6 + k]) / 3) * box[widest + k];
    if (center >= mean) continue;
    order[i] = order[split];
    order[split++] = at;
  }
  return split;
}

function makeNode(table: Float64Array, order: Int32Array, start: number, end: number): Node {
  const box = principalAxes(momentsOf(table, order, start, end));
  const node: Node = { start, end, box, widest: 0, mean: NaN, spread: -Infinity, left: undefined, right: undefined };
  for (let axis = 0; axis < 15; axis += 5) measure(table, order, node, axis);
  return node;
}

/** Fits a node's box to its triangles, along the axis at `axis`. */
function measure(table: Float64Array, order: Int32Array, node: Node, axis: number): void {
  const { start, end, box } = node;
  const x = box[axis];
  const y = box[axis + 1];
  const z = box[axis + 2];
  let least = Infinity;
  let greatest = -Infinity;
  let sum = 0;
  let squares = 0;
  for (let i = start; i < end; i++) {
    const at = order[i];
    const a = table[at] * x + table[at + 1] * y + table[at + 2] * z;
    const b = a + table[at + 3] * x + table[at + 4] * y + table[at + 5] * z;
    const c = a + table[at + 6] * x + table[at + 7] * y + table[at + 8] * z;
    if (a < least || b < least || c < least) least = Math.min(a, b, c);
    if (a > greatest || b > greatest || c > greatest) greatest = Math.max(a, b, c);
    sum += a + b + c;
    squares += (a + b + c) * (a + b + c);
  }
  box[axis + 3] = (least + greatest) / 2;
  box[axis + 4] = (greatest - least) / 2;
  const spread = squares - (sum * sum) / (end - start);
  if (spread <= node.spread) return;
  node.spread = spread;
  node.widest = axis;
  node.mean = sum / (3 * (end - start));
}

/** Σ d·dᵀ over the vertices of some of the triangles, where d leads from the first vertex: xx, yy, zz, yz, zx, xy. */
function momentsOf(table: Float64Array, order: Int32Array, start: number, end: number): number[] {
  const step = Math.ceil((end - start) / SAMPLE);
  const origin = order[start];
  let xx = 0;
  let yy = 0;
  let zz = 0;
  let yz = 0;
  let zx = 0;
  let xy = 0;
  for (let i = start; i < end; i += step) {
    const at = order[i];
    for (let edge = 0; edge < 9; edge += 3) {
      const x = table[at] - table[origin] + (edge && table[at + edge]);
      const y = table[at + 1] - table[origin + 1] + (edge && table[at + edge + 1]);
      const z = table[at + 2] - table[origin + 2] + (edge && table[at + edge + 2]);
      xx += x * x;
      yy += y * y;
      zz += z * z;
      yz += y * z;
      zx += z * x;
      xy += x * y;
    }
  }
  // The shift keeps the eigenvectors apart where the points lie on a line.
  const shift = 1e-6 * (xx + yy + zz);
  return [xx + shift, yy + shift, zz + shift, yz, zx, xy];
}

/** A box with no size yet, along the eigenvectors of `m`, as a few rounds of orthogonal iteration find them. */
function principalAxes(m: readonly number[]): number[] {
  const x = normalize(times(m, times(m, times(m, [0.48, 0.6, 0.64]))));
  let z = normalize(cross(x, times(m, cross(x, [0.8, 0.1, -0.6]))));
  z = normalize(cross(x, times(m, cross(z, x))));
  const y = cross(z, x);
  return [x[0], x[1], x[2], 0, 0, y[0], y[1], y[2], 0, 0, z[0], z[1], z[2], 0, 0];
}

const times = (m: readonly number[], v: Triple): Triple => [
  m[0] * v[0] + m[5] * v[1] + m[4] * v[2],
  m[5] * v[0] + m[1] * v[1] + m[3] * v[2],
  m[4] * v[0] + m[3] * v[1] + m[2] * v[2],
];

const clamp = (share: number): number => (share > 0 ? (share < 1 ? share : 1) : 0);
