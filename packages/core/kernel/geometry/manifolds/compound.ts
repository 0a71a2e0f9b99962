// A compound against any shape. Its parts collide one pair at a time, and patches that face the same way are merged,
// so a table on a floor has one manifold and not four. The work is done along the world's axes, from A's position.
import { addressOf, at, sizeOf } from "../../base/language";
import { clamp4, zero4 } from "../../base/math/lanes";
import { Pose, pose } from "../../base/math/pose";
import { identity } from "../../base/math/quat";
import { maxf, minf } from "../../base/math/scalar";
import { length, scale } from "../../base/math/vec3";
import { Records } from "../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { Compound } from "../shapes/compound";
import { Hull } from "../shapes/hull";
import { shapeAabb } from "../shapes/properties";
import { Shape, ShapeKind } from "../shapes/shape";
import { MAX_COOKED_DEPTH } from "../trees/node";
import { OverlapTraversal, stackOverlapTraversal } from "../trees/overlap-traversal";
import { Clusters, stackClusters } from "./clusters";
import { collideSimple } from "./collide";
import { ContactPatch, MAX_PATCHES, PairQuery } from "./patch";
import { fillPatch, mixFeatures } from "./points";

export function collideCompound(query: PairQuery, patches: Records<ContactPatch>): i32 {
  const contact = at<CompoundContact>(stackAlloc(sizeOf<CompoundContact>()));
  contact.begin(query);
  const poseB = pose(query.poseB.position - query.poseA.position, query.poseB.rotation);
  if (query.shapeB.kind == ShapeKind.Compound) {
    const walk = contact.partsNear(query.shapeB, query.shapeA, poseB.relative(contact.poseA));
    for (let leaf = walk.nextLeaf(); leaf; leaf = walk.nextLeaf()) {
      const index = query.shapeB.compound.indexOf(leaf);
      const part = query.shapeB.compound.parts.at(index);
      contact.placedB = poseB.times(part.pose);
      contact.meetA(part.shape, index);
    }
  } else {
    contact.placedB = poseB;
    contact.meetA(query.shapeB, 0);
  }

  const count = contact.clusters.count;
  for (let i = 0; i < count; i++) {
    const cluster = contact.clusters.items.at(i);
    fillPatch(patches.at(i), cluster.corners, cluster.count, cluster.normal, identity(), query.slop);
  }
  query.clearance = contact.clearance;
  stackFree(addressOf(contact));
  return count;
}

@record
class CompoundContact {
  poseA!: Pose;
  /** Of the two parts that are meeting. A shape that is no compound is its own only part. */
  placedA!: Pose;
  placedB!: Pose;
  pair!: Embedded<PairQuery>;
  whole!: PairQuery;
  clusters!: Clusters;
  /** No pair of parts so far is nearer than this (m). Those that are known to be farther are passed over. */
  clearance!: f32;
  @fixed(MAX_PATCHES) patches!: Records<ContactPatch>;

  begin(whole: PairQuery): void {
    this.whole = whole;
    this.poseA = pose(zero4(), whole.poseA.rotation);
    this.pair.caches = whole.caches;
    this.pair.margin = whole.margin;
    this.pair.slop = whole.slop;
    this.clusters = stackClusters(whole.slop);
    // Looking past the margin earns a pair that is apart a motion budget.
    this.clearance = whole.margin * 2;
  }

  /** Parts that are farther apart than this (m) are of no interest. */
  private get reach(): f32 {
    return maxf(this.clearance, this.whole.margin);
  }

  /** The parts of a compound that may be near another shape, whose pose is given in the compound's frame. */
  partsNear(shape: Shape, other: Shape, relative: Pose): OverlapTraversal {
    const box = shapeAabb(other, relative).inflated(this.reach);
    return stackOverlapTraversal(box.lower, box.upper, shape.compound.nodes, 0, MAX_COOKED_DEPTH);
  }

  /** By the ball around a hull, which is far quicker to find than its box. */
  private isFarFrom(compound: Compound, hull: Hull, relative: Pose): bool {
    const center = relative.apply(hull.center);
    return (
      length(center - clamp4(center, compound.bounds.lower, compound.bounds.upper)) > hull.outerRadius + this.reach
    );
  }

  /** Meets a part of B with all of A. */
  meetA(partB: Shape, indexB: i32): void {
    const shapeA = this.whole.shapeA;
    if (shapeA.kind != ShapeKind.Compound) {
      this.placedA = this.poseA;
      return this.meet(shapeA, partB, indexB);
    }
    const relative = this.poseA.relative(this.placedB);
    if (partB.kind == ShapeKind.Hull && this.isFarFrom(shapeA.compound, partB.hull, relative)) return;
    const walk = this.partsNear(shapeA, partB, relative);
    for (let leaf = walk.nextLeaf(); leaf; leaf = walk.nextLeaf()) {
      const index = shapeA.compound.indexOf(leaf);
      const part = shapeA.compound.parts.at(index);
      this.placedA = this.poseA.times(part.pose);
      this.meet(part.shape, partB, (index << 16) | indexB);
    }
    walk.end();
  }

  private meet(a: Shape, b: Shape, parts: u32): void {
    const pair = this.pair;
    const swaps = a.kind < b.kind;
    pair.shapeA = swaps ? b : a;
    pair.shapeB = swaps ? a : b;
    pair.poseA = swaps ? this.placedB : this.placedA;
    pair.poseB = swaps ? this.placedA : this.placedB;
    pair.travel = swaps ? -this.whole.travel : this.whole.travel;
    pair.parts = parts;
    const count = collideSimple(pair, this.patches);
    this.clearance = minf(this.clearance, pair.clearance);

    for (let i = 0; i < count; i++) {
      const patch = this.patches.at(i);
      for (let k = 0; k < patch.count; k++) {
        const point = patch.points.at(k);
        const onA = pair.poseA.position + point.position + scale(patch.normal, swaps ? point.separation : 0);
        this.clusters.add(
          swaps ? -patch.normal : patch.normal,
          onA,
          point.separation,
          mixFeatures(parts, point.feature),
        );
      }
    }
  }
}
