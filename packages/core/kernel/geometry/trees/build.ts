// Rebuilds the stale part of a tree, top down, by splitting at the middle of the longest axis.
import { addressOf, at } from "../../base/language";
import { abs4, laneOf, max4, min4, splat, zero4 } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { Vec3, scale, xOf, yOf, zOf } from "../../base/math/vec3";
import { spread } from "../../base/math/wide";
import { Values } from "../../base/memory/arrays";
import { transientHeap } from "../../base/memory/heap";
import { create, destroy } from "../../base/memory/state";
import { Child } from "./node";
import { Node, Proxy, Tree, isLeaf, leafChild, proxyOf } from "./tree";

/** Regrouping around old subtrees slowly spoils a tree, so it is built afresh after this many items for each leaf. */
const MAX_REGROUPS: i32 = 8;
const MAX_HEIGHT: i32 = 64;

/** Of a node's area, before it is regrouped. More makes walks longer, and less makes rebuilds more frequent. */
const MAX_GROWTH: f32 = 1.3;

/** A child's centre, with the child itself in the spare lane. */
type Item = v128;

export function rebuild(tree: Tree): void {
  const bytes = usize(tree.leafCount) * sizeof<Item>();
  const items = at<Values<Item>>(transientHeap.allocateDirty(bytes));
  const root = tree.root;
  const pending = tree.pendingLeaves;
  let count = 0;
  if (root) {
    const whole = tree.regroupedCount > MAX_REGROUPS * tree.leafCount || root.height > MAX_HEIGHT;
    if (whole) tree.regroupedCount = -tree.leafCount;
    for (let i = 0; i < pending.length; i++) nearestNode(root, pending.at(i).bounds.center()).markStale();
    count = dismantle(root, whole, items, 0);
  }
  while (pending.length) items.set(count++, leafItem(pending.pop()));
  tree.regroupedCount += count;
  tree.root = count ? build(items, 0, count) : null;
  transientHeap.free(addressOf(items), bytes);
}

function leafItem(proxy: Proxy): Item {
  return i32x4.replace_lane(proxy.bounds.center(), 3, i32(leafChild(proxy)));
}

function subtreeItem(node: Node): Item {
  return i32x4.replace_lane(node.enclosure().center(), 3, i32(addressOf(node)));
}

function childOf(item: Item): Child {
  return usize(i32x4.extract_lane(item, 3));
}

/** The lowest node that a pending leaf at this point belongs near. */
function nearestNode(node: Node, point: Vec3): Node {
  const p = spread(point + point);
  while (true) {
    const offset = node.lower.add(node.upper).sub(p);
    const distances = abs4(offset.x) + abs4(offset.y) + abs4(offset.z);
    let nearest: Child = 0;
    let least = HUGE;
    for (let lane = 0; lane < 4; lane++) {
      if (!node.children.at(lane) || laneOf(distances, lane) >= least) continue;
      least = laneOf(distances, lane);
      nearest = node.children.at(lane);
    }
    if (!nearest || isLeaf(nearest)) return node;
    node = at<Node>(nearest);
  }
}

/** Frees the stale nodes, or all of them, and lists what hung from those. Returns the new count. */
function dismantle(node: Node, whole: bool, items: Values<Item>, count: i32): i32 {
  if (!whole && !node.isStale) {
    items.set(count, subtreeItem(node));
    return count + 1;
  }
  for (let lane = 0; lane < 4; lane++) {
    const child = node.children.at(lane);
    if (isLeaf(child)) items.set(count++, leafItem(proxyOf(child)));
    else if (child) count = dismantle(at<Node>(child), whole, items, count);
  }
  destroy<Node>(node);
  return count;
}

function build(items: Values<Item>, begin: i32, end: i32): Node {
  const node = create<Node>();
  if (end - begin <= 4) {
    for (let lane = 0; lane < 4; lane++) adopt(node, lane, items, begin + lane, min(begin + lane + 1, end));
  } else {
    const middle = split(items, begin, end);
    const left = split(items, begin, middle);
    const right = split(items, middle, end);
    adopt(node, 0, items, begin, left);
    adopt(node, 1, items, left, middle);
    adopt(node, 2, items, middle, right);
    adopt(node, 3, items, right, end);
  }
  limitGrowth(node);
  return node;
}

/** Apart from `build`, since a recursive function cannot hold values. */
function limitGrowth(node: Node): void {
  node.maxArea = node.enclosure().area() * MAX_GROWTH;
}

/** Puts a range of items in one lane of a node. */
function adopt(node: Node, lane: i32, items: Values<Item>, begin: i32, end: i32): void {
  if (end <= begin) return node.clearLane(lane);
  attach(node, lane, end - begin > 1 ? addressOf(build(items, begin, end)) : childOf(items.at(begin)));
}

function attach(node: Node, lane: i32, child: Child): void {
  if (isLeaf(child)) {
    const proxy = proxyOf(child);
    proxy.parent = node;
    proxy.lane = lane;
    node.setLane(lane, child, proxy.bounds.lower, proxy.bounds.upper);
    node.height = max(node.height, 1);
  } else {
    const inner = at<Node>(child);
    const box = inner.enclosure();
    inner.parent = node;
    inner.lane = u8(lane);
    node.setLane(lane, child, box.lower, box.upper);
    node.height = max(node.height, inner.height + 1);
  }
}

/** Partitions the range, and returns where its second part starts. */
function split(items: Values<Item>, begin: i32, end: i32): i32 {
  if (end - begin <= 2) return begin + 1;
  let lower = splat(HUGE);
  let upper = splat(-HUGE);
  for (let i = begin; i < end; i++) {
    lower = min4(lower, items.at(i));
    upper = max4(upper, items.at(i));
  }
  lower = v128.shuffle<f32>(lower, zero4(), 0, 1, 2, 4);
  upper = v128.shuffle<f32>(upper, zero4(), 0, 1, 2, 4);
  const size = upper - lower;
  const axis = xOf(size) >= yOf(size) && xOf(size) >= zOf(size) ? 0 : yOf(size) >= zOf(size) ? 1 : 2;
  const pivot = scale(lower + upper, 0.5);

  // Lomuto's scheme without the branch: always swap, and advance only past the items that belong in front.
  let middle = begin;
  for (let i = begin; i < end; i++) {
    const current = items.at(i);
    items.set(i, items.at(middle));
    items.set(middle, current);
    middle += (i32x4.bitmask(f32x4.lt(current, pivot)) >> axis) & 1;
  }
  return middle == begin || middle == end ? (begin + end) >> 1 : middle;
}
