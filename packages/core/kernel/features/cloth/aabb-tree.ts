// An AABB tree over a cloth's quads. The slots' order fixes the tree's shape, so it is only ever refitted: node 1 is
// the root, node i has children 2i and 2i + 1, and the leaves are the quads in order.
import { Aabb, aabb, emptyAabb } from "../../base/math/aabb";
import { F4, abs4, clamp4, max4, min4, splat, zero4 } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { Vec3, length } from "../../base/math/vec3";
import { V3, spread } from "../../base/math/wide";
import { Records } from "../../base/memory/arrays";
import { RecordList } from "../../base/memory/list";
import { Candidate } from "./obstacle";
import { Particles, quadsOf } from "./particles";

@record
export class AabbNode {
  bounds!: Aabb;
  /** Bounds on its particles' displacements in the latest substep. */
  strides!: Aabb;
}

@record
export class AabbTree {
  nodes!: Embedded<RecordList<AabbNode>>;
  /** A power of two. The leaves past the last quad are empty. */
  firstLeaf!: i32;

  get root(): AabbNode {
    return this.nodes.at(1);
  }

  /** No particle moved farther in the latest substep (m). */
  get longestStride(): f32 {
    return length(max4(abs4(this.root.strides.lower), abs4(this.root.strides.upper)));
  }

  init(quadCount: i32): void {
    this.firstLeaf = 1 << (32 - clz<i32>(quadCount - 1));
    this.nodes.resize(this.firstLeaf * 2);
    for (let i = this.firstLeaf + quadCount; i < this.nodes.length; i++) {
      this.nodes.at(i).bounds = emptyAabb();
      this.nodes.at(i).strides = emptyAabb();
    }
  }

  /** The farthest that any particle of a quad went against each of four normals, in the substep last fitted (m). */
  fallOf(quad: i32, normals: V3): F4 {
    const strides = this.nodes.at(this.firstLeaf + quad).strides;
    const lower = spread(strides.lower);
    const upper = spread(strides.upper);
    const x = min4(lower.x * normals.x, upper.x * normals.x);
    const y = min4(lower.y * normals.y, upper.y * normals.y);
    const z = min4(lower.z * normals.z, upper.z * normals.z);
    return max4(-(x + y + z), zero4());
  }

  /** Counts the quads that overlap a box, and lists them in `out` unless that is null. */
  findQuads(lower: Vec3, upper: Vec3, out: Records<Candidate> | null): i32 {
    // A box without bounds would overlap even the empty leaves.
    const box = aabb(max4(lower, splat(-HUGE / 2)), min4(upper, splat(HUGE / 2)));
    let count = 0;
    for (let node = 1; ;) {
      const overlaps = box.overlaps(this.nodes.at(node).bounds);
      if (overlaps && node < this.firstLeaf) {
        node *= 2;
        continue;
      }
      if (overlaps && out) out.at(count).quad = node - this.firstLeaf;
      count += i32(overlaps);
      // On to the next subtree: up past every second child, and across.
      node = (node + 1) >> ctz<i32>(node + 1);
      if (node == 1) break;
    }
    return count;
  }

  /** How far a box is from the nearest quad under a node, or `limit` if that is less (m). */
  distanceTo(lower: Vec3, upper: Vec3, limit: f32, node: i32 = 1): f32 {
    const bounds = this.nodes.at(node).bounds;
    const distance = length(clamp4(max4(bounds.lower - upper, lower - bounds.upper), zero4(), splat(limit)));
    if (!(distance < limit)) return limit;
    if (node >= this.firstLeaf) return distance;
    return this.distanceTo(lower, upper, this.distanceTo(lower, upper, limit, 2 * node), 2 * node + 1);
  }

  refit(particles: Particles): void {
    this.fitLeaves(particles, 0, particles.quadCount);
    this.fitBranches();
  }

  fitLeaves(particles: Particles, begin: i32, end: i32): void {
    if (begin < end && end == particles.quadCount) {
      particles.fillLastQuad(particles.positions);
      particles.fillLastQuad(particles.previous);
    }
    const nodes = this.nodes.items;
    const firstLeaf = this.firstLeaf;
    const positions = quadsOf(particles.positions);
    const previous = quadsOf(particles.previous);
    for (let i = begin; i < end; i++) {
      const leaf = nodes.at(firstLeaf + i);
      const now = positions.at(i);
      const then = previous.at(i);
      enclose(leaf.bounds, now.a, now.b, now.c, now.d);
      enclose(leaf.strides, now.a - then.a, now.b - then.b, now.c - then.c, now.d - then.d);
    }
  }

  fitBranches(): void {
    const nodes = this.nodes.items;
    for (let i = this.firstLeaf - 1; i > 0; i--) {
      unite(nodes.at(i).bounds, nodes.at(i * 2).bounds, nodes.at(i * 2 + 1).bounds);
      unite(nodes.at(i).strides, nodes.at(i * 2).strides, nodes.at(i * 2 + 1).strides);
    }
  }
}

function enclose(out: Aabb, a: v128, b: v128, c: v128, d: v128): void {
  out.lower = min4(min4(a, b), min4(c, d));
  out.upper = max4(max4(a, b), max4(c, d));
}

function unite(out: Aabb, a: Aabb, b: Aabb): void {
  out.lower = min4(a.lower, b.lower);
  out.upper = max4(a.upper, b.upper);
}
