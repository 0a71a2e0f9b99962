// A dynamic AABB tree with four children to a node, which are tested together. A leaf that moves stretches the nodes
// above it. Those that have stretched too far, or gained or lost a leaf, are marked as stale, and `refresh` rebuilds
// that part around the other subtrees. No result depends on the tree's shape, so it may be refreshed at any time.
import { addressOf, at } from "../../base/language";
import { Aabb, aabb, emptyAabb } from "../../base/math/aabb";
import { max4, min4 } from "../../base/math/lanes";
import { Vec3 } from "../../base/math/vec3";
import { spread, storeLane, transpose } from "../../base/math/wide";
import { List } from "../../base/memory/list";
import { Entity } from "../../base/memory/pool";
import { rebuild } from "./build";
import { Child, WideNode } from "./node";
import { OverlapTraversal, stackOverlapTraversal } from "./overlap-traversal";

/** A leaf. */
@shared
@record
export class Proxy extends Entity {
  /** Null while it is in no tree. */
  @unsaved tree!: Tree | null;
  /** Null until the next refresh; meanwhile `lane` is its place among the tree's pending leaves. */
  @unsaved parent!: Node | null;
  @unsaved lane!: i32;
  bounds!: Aabb;
}

/** In this tree a child is a node's address, or a proxy's plus one, or 0 for an empty lane. */
export function leafChild(proxy: Proxy): Child {
  return addressOf(proxy) + 1;
}

export function isLeaf(child: Child): bool {
  return (child & 1) != 0;
}

export function proxyOf(child: Child): Proxy {
  return at<Proxy>(child - 1);
}

@record
export class Node extends WideNode {
  parent!: Node | null;
  /** The longest way down to a leaf. */
  height!: i32;
  /** It goes stale if its children drift so far apart that the box around them has a greater `area`. */
  maxArea!: f32;
  /** Its place in its parent. */
  lane!: u8;
  isStale!: bool;

  setLane(lane: i32, child: Child, lower: Vec3, upper: Vec3): void {
    storeLane(this.lower, lane, lower);
    storeLane(this.upper, lane, upper);
    this.children.set(lane, child);
  }

  /** With the box inside out, the test for overlap is one for containment. */
  holds(lane: i32, box: Aabb): bool {
    return ((this.overlapping(spread(box.upper), spread(box.lower)) >> lane) & 1) != 0;
  }

  clearLane(lane: i32): void {
    const none = emptyAabb();
    this.setLane(lane, 0, none.lower, none.upper);
  }

  enclosure(): Aabb {
    const lower = transpose(this.lower.x, this.lower.y, this.lower.z, this.lower.z);
    const upper = transpose(this.upper.x, this.upper.y, this.upper.z, this.upper.z);
    return aabb(
      min4(min4(lower.x, lower.y), min4(lower.z, lower.w)),
      max4(max4(upper.x, upper.y), max4(upper.z, upper.w)),
    );
  }

  markStale(): void {
    if (this.isStale) return;
    this.isStale = true;
    const parent = this.parent;
    if (parent) parent.markStale();
  }
}

@record
export class Tree {
  root!: Node | null;
  leafCount!: i32;
  /** How many items have been regrouped since the whole tree was last built. */
  regroupedCount!: i32;
  pendingLeaves!: Embedded<List<Proxy>>;

  get isFresh(): bool {
    const root = this.root;
    return this.pendingLeaves.length == 0 && (root == null || !root.isStale);
  }

  insert(proxy: Proxy): void {
    proxy.tree = this;
    proxy.parent = null;
    proxy.lane = this.pendingLeaves.push(proxy);
    this.leafCount++;
  }

  remove(proxy: Proxy): void {
    const parent = proxy.parent;
    if (parent) {
      parent.clearLane(proxy.lane);
      parent.markStale();
    } else {
      this.pendingLeaves.swapRemove(proxy.lane).lane = proxy.lane;
    }
    proxy.tree = null;
    this.leafCount--;
  }

  /** Call after changing the proxy's bounds. */
  update(proxy: Proxy): void {
    const box = aabb(proxy.bounds.lower, proxy.bounds.upper);
    for (let node = proxy.parent, lane = proxy.lane; node && !node.isStale; node = node.parent) {
      const fits = node.holds(lane, box);
      node.setLane(lane, node.children.at(lane), box.lower, box.upper);
      if (fits) return;
      const enclosure = node.enclosure();
      if (enclosure.area() > node.maxArea) return node.markStale();
      box.lower = enclosure.lower;
      box.upper = enclosure.upper;
      lane = node.lane;
    }
  }

  /** Call before reading the tree. */
  refresh(): void {
    if (!this.isFresh) rebuild(this);
  }
}

@record
export class ProxyTraversal extends OverlapTraversal {
  next(): Proxy | null {
    const leaf = this.nextLeaf();
    return leaf ? proxyOf(leaf) : null;
  }
}

/** The tree must be fresh. */
export function traverseOverlaps(tree: Tree, box: Aabb): ProxyTraversal {
  const root = tree.root;
  assert(tree.isFresh);
  const walk = stackOverlapTraversal(box.lower, box.upper, 0, changetype<usize>(root), root ? root.height : 0);
  return changetype<ProxyTraversal>(walk);
}
