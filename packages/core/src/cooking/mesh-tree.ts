// Builds a mesh's tree top down, choosing each split by the surface-area heuristic over a few bins.
import { MAX_MESH_DEPTH } from "../kernel/generated/bindings.js";

const LEAF_SIZE = 4;
const BINS = 8;

/** Below this depth ranges are simply halved, which ends any tree within the kernel's limit. */
const FREE_DEPTH = MAX_MESH_DEPTH - 16;

/** A box is its lower corner, then its upper one. A triangle's box is followed by its index. */
const BOX = 6;
const ITEM = 7;

/** A node holds each of a box's six numbers for all four children, then the children. */
export const NODE_WORDS = 28;

export interface MeshTree {
  /** The words of the kernel's nodes. */
  nodes: Int32Array;
  /** The triangles in the order in which the leaves refer to them. */
  order: Uint32Array;
  box: Float32Array;
}

/** Items from `begin` to `end`, and the box around them. */
interface Range {
  begin: number;
  end: number;
  box: Float32Array;
}

export function buildMeshTree(positions: Float32Array, indices: Uint32Array): MeshTree {
  const count = indices.length / 3;
  const builder = new Builder(count);
  const { items, ids } = builder;
  for (let triangle = 0; triangle < count; triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[3 * triangle] + axis];
      const b = positions[3 * indices[3 * triangle + 1] + axis];
      const c = positions[3 * indices[3 * triangle + 2] + axis];
      items[ITEM * triangle + axis] = Math.min(a, b, c);
      items[ITEM * triangle + 3 + axis] = Math.max(a, b, c);
    }
    ids[ITEM * triangle + BOX] = triangle;
  }
  return builder.finish(count);
}

class Builder {
  readonly items: Float32Array;
  readonly ids: Int32Array;
  readonly #nodes: Float32Array;
  readonly #children: Int32Array;
  #nodeCount = 0;
  readonly #bins = new Float32Array(BINS * BOX);
  readonly #binCounts = new Int32Array(BINS);
  readonly #costs = new Float64Array(BINS);
  readonly #running = new Float32Array(BOX);

  constructor(count: number) {
    this.items = new Float32Array(ITEM * count);
    this.ids = new Int32Array(this.items.buffer);
    // A node with a node below it has four children, and any other holds more than a leaf does.
    this.#nodes = new Float32Array(NODE_WORDS * (Math.floor(count / 3) + 1));
    this.#children = new Int32Array(this.#nodes.buffer);
  }

  finish(count: number): MeshTree {
    const whole = this.#range(0, count);
    this.#build(whole, 0);
    const order = new Uint32Array(count);
    for (let i = 0; i < count; i++) order[i] = this.ids[ITEM * i + BOX];
    return { nodes: this.#children.subarray(0, NODE_WORDS * this.#nodeCount), order, box: whole.box };
  }

  /** Splits the most numerous part until there are four. Returns the node's index. */
  #build(whole: Range, depth: number): number {
    const node = this.#nodeCount++;
    const parts = [whole];
    while (parts.length < 4) {
      const largest = parts.reduce((a, b) => (b.end - b.begin > a.end - a.begin ? b : a));
      if (largest.end - largest.begin <= LEAF_SIZE) break;
      parts.splice(parts.indexOf(largest), 1, ...this.#split(largest, depth < FREE_DEPTH));
    }
    for (let lane = 0; lane < 4; lane++) {
      const { begin, end, box } = parts[lane] ?? NOTHING;
      for (let i = 0; i < BOX; i++) this.#nodes[NODE_WORDS * node + 4 * i + lane] = box[i];
      const leaf = 8 * begin + 2 * (end - begin - 1) + 1;
      const child = end - begin <= LEAF_SIZE ? leaf : 4 * NODE_WORDS * this.#build(parts[lane], depth + 1);
      this.#children[NODE_WORDS * node + 4 * BOX + lane] = child;
    }
    return node;
  }

  #split({ begin, end, box }: Range, weighs: boolean): Range[] {
    const { items, ids } = this;
    const [width, height, depth] = [box[3] - box[0], box[4] - box[1], box[5] - box[2]];
    const axis = width >= height && width >= depth ? 0 : height >= depth ? 1 : 2;
    const start = 2 * box[axis];
    const perBin = (0.4999 * BINS) / (box[3 + axis] - box[axis]);
    const binOf = (at: number): number => ((items[at + axis] + items[at + 3 + axis] - start) * perBin) | 0;

    for (let bin = 0; bin < BINS; bin++) empty(this.#bins, BOX * bin);
    this.#binCounts.fill(0);
    for (let at = ITEM * begin; at < ITEM * end; at += ITEM) {
      const bin = binOf(at);
      this.#binCounts[bin]++;
      include(this.#bins, BOX * bin, items, at);
    }
    const cut = weighs ? this.#cheapestCut(end - begin) : 0;
    if (cut === 0) return [this.#range(begin, (begin + end) >> 1), this.#range((begin + end) >> 1, end)];

    let low = ITEM * begin;
    for (let high = ITEM * (end - 1); ; low += ITEM, high -= ITEM) {
      while (binOf(low) < cut) low += ITEM;
      while (binOf(high) >= cut) high -= ITEM;
      if (low > high) break;
      for (let i = 0; i < ITEM; i++) {
        const word = ids[low + i];
        ids[low + i] = ids[high + i];
        ids[high + i] = word;
      }
    }
    return [
      { begin, end: low / ITEM, box: enclose(this.#bins, 0, cut, BOX) },
      { begin: low / ITEM, end, box: enclose(this.#bins, cut, BINS, BOX) },
    ];
  }

  /** The first bin of the second part, or 0 if one bin holds everything. */
  #cheapestCut(total: number): number {
    const running = this.#running;
    empty(running, 0);
    for (let bin = 0, count = 0; bin < BINS - 1; bin++) {
      include(running, 0, this.#bins, BOX * bin);
      count += this.#binCounts[bin];
      this.#costs[bin + 1] = count > 0 && count < total ? count * area(running) : Infinity;
    }
    let [cut, least] = [0, Infinity];
    empty(running, 0);
    for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
      include(running, 0, this.#bins, BOX * bin);
      count += this.#binCounts[bin];
      const cost = this.#costs[bin] + count * area(running);
      if (cost < least) [cut, least] = [bin, cost];
    }
    return cut;
  }

  #range(begin: number, end: number): Range {
    return { begin, end, box: enclose(this.items, begin, end, ITEM) };
  }
}

/** For an unused lane: inside out, so that nothing meets it. */
const NOTHING: Range = { begin: 0, end: 1, box: Float32Array.of(1e30, 1e30, 1e30, -1e30, -1e30, -1e30) };

function empty(boxes: Float32Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

function include(boxes: Float32Array, at: number, others: Float32Array, from: number): void {
  for (let i = 0; i < 3; i++) {
    if (others[from + i] < boxes[at + i]) boxes[at + i] = others[from + i];
    if (others[from + 3 + i] > boxes[at + 3 + i]) boxes[at + 3 + i] = others[from + 3 + i];
  }
}

function enclose(boxes: Float32Array, begin: number, end: number, stride: number): Float32Array {
  const box = new Float32Array(BOX);
  empty(box, 0);
  for (let i = begin; i < end; i++) include(box, 0, boxes, stride * i);
  return box;
}

function area(box: Float32Array): number {
  const [x, y, z] = [box[3] - box[0], box[4] - box[1], box[5] - box[2]];
  return x * y + y * z + z * x;
}
