// The walk of a moving box, or a ray, down a tree with four children to a node. The nearest child comes first.
import { addressOf, at, sizeOf } from "../../base/language";
import { F4, Mask, both, either, finiteInverse, flipSign, isAtMost, maskBits, max4, min4 } from "../../base/math/lanes";
import { pick, splat, zero4 } from "../../base/math/lanes";
import { Vec3, allFinite } from "../../base/math/vec3";
import { V3, spread, v3 } from "../../base/math/wide";
import { Values } from "../../base/memory/arrays";
import { stackAlloc } from "../../base/memory/stack";
import { slop } from "../../base/tolerances";
import { WideNode } from "./node";

@record
export class RayTraversal {
  /** The box's leading corner, which is first to enter a child, and its trailing one. */
  leading!: V3;
  trailing!: V3;
  perDirection!: V3;
  /** From a node's `lower` to the sides that the box meets first: 0, or the way to its `upper` (bytes). */
  nearX!: usize;
  nearY!: usize;
  nearZ!: usize;
  /** A box that is not finite would meet everything, unused lanes included, so it meets nothing. */
  isFinite!: bool;
  depth!: i32;
  /** Children to visit, each with the bits of its distance in the high half, and its lane in the last two of those. */
  pending!: Values<u64>;

  /** For a box that stands still, the direction is zero and the reach 1. */
  setRay(center: Vec3, halfSize: Vec3, direction: Vec3): void {
    const ahead = flipSign(halfSize + splat(slop() * 0.02), direction);
    const signs = maskBits(direction);
    this.isFinite = allFinite(center * center + ahead * ahead + direction * direction);
    this.leading = spread(center + ahead);
    this.trailing = spread(center - ahead);
    this.perDirection = spread(finiteInverse(direction));
    this.nearX = usize(signs & 1) * sizeOf<V3>();
    this.nearY = usize((signs >> 1) & 1) * sizeOf<V3>();
    this.nearZ = usize((signs >> 2) & 1) * sizeOf<V3>();
  }

  /** The root of a tree to walk. It may be 0. */
  push(node: usize): void {
    if (node && this.isFinite) this.pending.set(this.depth++, u64(node));
  }

  /** The root of a mesh's or a compound's tree, which is its first node. */
  pushCookedRoot(): void {
    if (this.isFinite) this.pending.set(this.depth++, 0);
  }

  /**
   * The next leaf that the box meets before it has gone `reach` times its direction, or 0. Leaves are odd, and any
   * other child is a node that lies so many bytes after `base`.
   */
  nextLeaf(base: usize, reach: f32): usize {
    const pending = this.pending;
    let depth = this.depth;
    while (depth) {
      const top = pending.at(--depth);
      if (reinterpret<f32>(u32(top >> 32) & ~3) > reach) continue;
      for (let child = usize(top); ;) {
        if (child & 1) {
          this.depth = depth;
          return child;
        }
        const node = at<WideNode>(base + child);
        const enter = entries(this, node.lower);
        const isMet = meets(this, node.upper, enter, reach);
        if (!maskBits(isMet)) break;

        // Go on with the nearest child, and leave the others for later, with no branch on how many there are.
        // The bits of distances sort as integers, and a miss is −1.
        const keys = either(pick(i32x4.splat(3), i32x4(0, 1, 2, 3), enter), v128.not(isMet));
        writeFarthestFirst(pending.from(depth), node, keys);
        depth += popcnt(maskBits(isMet)) - 1;
        child = node.children.at(leastUnsigned(keys) & 3);
      }
    }
    this.depth = 0;
    return 0;
  }
}

/** When the box enters each of four others, in multiples of its direction. Their `upper` must follow `lower`. */
export function entries(walk: RayTraversal, lower: V3): F4 {
  const from = sides(lower, walk.nearX, walk.nearY, walk.nearZ).sub(walk.leading).mul(walk.perDirection);
  return max4(max4(zero4(), from.x), max4(from.y, from.z)) * splat(0.999999);
}

/** Those that it enters within reach, and before it has left. */
export function meets(walk: RayTraversal, upper: V3, enter: F4, reach: f32): Mask {
  const to = sides(upper, -walk.nearX, -walk.nearY, -walk.nearZ).sub(walk.trailing).mul(walk.perDirection);
  return isAtMost(enter, min4(min4(splat(reach), to.x), min4(to.y, to.z)));
}

/** Each component from so many bytes past its place in `corners`. */
function sides(corners: V3, x: usize, y: usize, z: usize): V3 {
  const address = addressOf(corners);
  return v3(at<V3>(address + x).x, at<V3>(address + y).y, at<V3>(address + z).z);
}

/** Writes all four children, with the misses last. */
function writeFarthestFirst(list: Values<u64>, node: WideNode, keys: v128): void {
  const sorted = sortDescending(keys);
  const bytes = i32x4.mul(both(sorted, i32x4.splat(3)), i32x4.splat(0x04040404));
  const children = i8x16.swizzle(v128.load(addressOf(node.children)), either(bytes, i32x4.splat(0x03020100)));
  v128.store(addressOf(list), v128.shuffle<i32>(children, sorted, 0, 4, 1, 5));
  v128.store(addressOf(list), v128.shuffle<i32>(children, sorted, 2, 6, 3, 7), 16);
}

function leastUnsigned(a: v128): i32 {
  const pairs = i32x4.min_u(a, v128.shuffle<i32>(a, a, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** Of four signed integers, by a sorting network. */
function sortDescending(a: v128): v128 {
  const a2 = v128.shuffle<i32>(a, a, 1, 0, 3, 2);
  const b = v128.shuffle<i32>(i32x4.max_s(a, a2), i32x4.min_s(a, a2), 0, 5, 2, 7);
  const b2 = v128.shuffle<i32>(b, b, 2, 3, 0, 1);
  const c = v128.shuffle<i32>(i32x4.max_s(b, b2), i32x4.min_s(b, b2), 0, 1, 6, 7);
  const c2 = v128.shuffle<i32>(c, c, 0, 2, 1, 3);
  return v128.shuffle<i32>(i32x4.max_s(c, c2), i32x4.min_s(c, c2), 0, 1, 6, 3);
}

/** On the thread's stack, with room for trees of this height. */
export function stackRayTraversal<T extends RayTraversal>(height: i32): T {
  const traversal = at<T>(stackAlloc(sizeOf<T>() + usize(3 * height + 8) * sizeof<u64>()));
  traversal.pending = at<Values<u64>>(addressOf(traversal) + sizeOf<T>());
  traversal.depth = 0;
  return traversal;
}
