// The walk of a moving box, or a ray, down a tree with four children to a node. The nearest child comes first.
import { addressOf, at, sizeOf } from "../language";
import { F4, finiteInverse, flipSign, isAtMost, laneOf, maskBits, max4, min4, splat, zero4 } from "../math/lanes";
import { Vec3, allFinite } from "../math/vec3";
import { V3, spread, v3 } from "../math/wide";
import { Values } from "../memory/arrays";
import { borrow } from "../memory/scratch";
import { slop } from "../tolerances";

/** A node starts with its children's lower corners, their upper corners and the children. An unused lane is inside out. */
const UPPER: usize = 48;
const CHILDREN: usize = 96;

@record
export class Beam {
  /** The box's leading corner, which is first to enter a child, and its trailing one. */
  leading!: V3;
  trailing!: V3;
  perDirection!: V3;
  /** Where in a node the sides lie that the box meets first: at 0 or at UPPER. */
  nearX!: usize;
  nearY!: usize;
  nearZ!: usize;
  /** A box that is not finite would meet everything, unused lanes included, so it meets nothing. */
  isSound!: bool;
  depth!: i32;
  /** Children, each under the bits of its distance, so that they sort as integers. */
  pending!: Values<u64>;

  /** For a box that stands still, the direction is zero and the reach 1. */
  aim(center: Vec3, halfSize: Vec3, direction: Vec3): void {
    const ahead = flipSign(halfSize + splat(slop() * 0.02), direction);
    const signs = maskBits(direction);
    this.isSound = allFinite(center * center + ahead * ahead + direction * direction);
    this.leading = spread(center + ahead);
    this.trailing = spread(center - ahead);
    this.perDirection = spread(finiteInverse(direction));
    this.nearX = usize(signs & 1) * UPPER;
    this.nearY = usize((signs >> 1) & 1) * UPPER;
    this.nearZ = usize((signs >> 2) & 1) * UPPER;
  }

  /** The root of a tree to walk. It may be 0. */
  push(node: usize): void {
    if (node && this.isSound) this.pending.set(this.depth++, u64(node));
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
      if (reinterpret<f32>(u32(top >> 32)) > reach) continue;
      for (let child = usize(top); ;) {
        if (child & 1) {
          this.depth = depth;
          return child;
        }
        const node = base + child;
        const from = sides(node, this.nearX, this.nearY, this.nearZ).sub(this.leading).mul(this.perDirection);
        const to = sides(node + UPPER, -this.nearX, -this.nearY, -this.nearZ)
          .sub(this.trailing)
          .mul(this.perDirection);
        const enter = max4(max4(zero4(), from.x), max4(from.y, from.z)) * splat(0.999999);
        const leave = min4(min4(splat(reach), to.x), min4(to.y, to.z));
        let lanes = maskBits(isAtMost(enter, leave));
        if (!lanes) break;

        // Go on with the nearest child, and leave the others for later. Choosing by min and max avoids branches.
        let nearest = entryOf(node, enter, ctz<i32>(lanes));
        for (lanes &= lanes - 1; lanes; lanes &= lanes - 1) {
          const other = entryOf(node, enter, ctz<i32>(lanes));
          pending.set(depth++, max<u64>(nearest, other));
          nearest = min<u64>(nearest, other);
        }
        child = usize(nearest);
      }
    }
    this.depth = 0;
    return 0;
  }
}

function sides(corners: usize, x: usize, y: usize, z: usize): V3 {
  return v3(v128.load(corners + x), v128.load(corners + y, 16), v128.load(corners + z, 32));
}

function entryOf(node: usize, enter: F4, lane: i32): u64 {
  return (u64(reinterpret<u32>(laneOf(enter, lane))) << 32) | load<u32>(node + usize(lane) * 4, CHILDREN);
}

/** On the thread's stack, with room for trees of this height. */
export function borrowBeam<T extends Beam>(height: i32): T {
  const beam = at<T>(borrow(sizeOf<T>() + usize(3 * height + 8) * sizeof<u64>()));
  beam.pending = at<Values<u64>>(addressOf(beam) + sizeOf<T>());
  beam.depth = 0;
  return beam;
}
