// The walk of a box that stands still, down a tree with four children to a node.
import { addressOf, at, sizeOf } from "../../base/language";
import { compact } from "../../base/math/compact";
import { maskBits, max4, min4, splat } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { Vec3 } from "../../base/math/vec3";
import { V3, spread, v3 } from "../../base/math/wide";
import { Values } from "../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { Child, WideNode } from "./node";

/** Leaves are gathered so many at a time, which spares the walk a branch on each child's kind. */
const LEAF_GROUP: i32 = 32;

/**
 * The first so many nodes are visited breadth first, so that the processor need not wait for one before it begins the
 * next. The rest go depth first, which bounds the list.
 */
const QUEUED: i32 = 64;

/** Yields the leaves whose bounds meet a box. Call `end` when done, whether or not it ran out. */
@record
export class OverlapTraversal {
  lower!: V3;
  upper!: V3;
  /** A child that is no leaf is a node that lies so many bytes after this. */
  base!: usize;
  /** The range of `nodes` that is yet to be visited. */
  head!: i32;
  tail!: i32;
  leafCount!: i32;
  nodes!: Values<Child>;
  @fixed(LEAF_GROUP) leaves!: Values<Child>;

  /** 0 once there are no more. */
  nextLeaf(): Child {
    if (!this.leafCount) this.gather();
    return this.leafCount ? this.leaves.at(--this.leafCount) : 0;
  }

  end(): void {
    stackFree(addressOf(this));
  }

  private gather(): void {
    const nodes = this.nodes;
    let head = this.head;
    let tail = this.tail;
    const lower = v3(this.lower.x, this.lower.y, this.lower.z);
    const upper = v3(this.upper.x, this.upper.y, this.upper.z);
    const base = this.base;
    let count = 0;
    while (head < tail && count <= LEAF_GROUP - 4) {
      const node = at<WideNode>(base + nodes.at(head < QUEUED ? head++ : --tail));
      const hits = node.overlapping(lower, upper);
      const children = v128.load(addressOf(node.children));
      const odd = maskBits(i32x4.shl(children, 31));
      tail = append(nodes, tail, children, hits & ~odd);
      count = append(this.leaves, count, children, hits & odd);
    }
    this.head = head;
    this.tail = tail;
    this.leafCount = count;
  }
}

/** Four children are written, and the length only passes those in `lanes`: no branch to mispredict. */
function append(list: Values<Child>, length: i32, children: v128, lanes: i32): i32 {
  v128.store(addressOf(list.from(length)), compact(children, lanes));
  return length + popcnt(lanes);
}

/** On the thread's stack. The root lies `root` bytes after `base`, and a height of 0 says that there is none. */
export function stackOverlapTraversal(
  lower: Vec3,
  upper: Vec3,
  base: usize,
  root: Child,
  height: i32,
): OverlapTraversal {
  const capacity = usize(4 * QUEUED + 3 * height + 8);
  const walk = at<OverlapTraversal>(stackAlloc(sizeOf<OverlapTraversal>() + capacity * sizeof<Child>()));
  // An infinite box would meet the empty lanes too.
  walk.lower = spread(max4(lower, splat(-HUGE / 2)));
  walk.upper = spread(min4(upper, splat(HUGE / 2)));
  walk.base = base;
  walk.nodes = at<Values<Child>>(addressOf(walk) + sizeOf<OverlapTraversal>());
  walk.nodes.set(0, root);
  walk.tail = i32(height > 0);
  walk.head = walk.leafCount = 0;
  return walk;
}
