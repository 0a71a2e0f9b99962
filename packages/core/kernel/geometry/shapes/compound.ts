// Convex parts under a tree with four children to a node. They may overlap.
import { Aabb, emptyAabb } from "../../base/math/aabb";
import { Pose } from "../../base/math/pose";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { Vec3 } from "../../base/math/vec3";
import { Records, Values } from "../../base/memory/arrays";
import { Child, MAX_COOKED_DEPTH } from "../trees/node";
import { RayTraversal, stackRayTraversal } from "../trees/ray-traversal";
import { MassProperties, massProperties, noMass } from "./mass";
import { innerRadius, outerRadius, shapeAabb } from "./properties";
import { Shape } from "./shape";

/** In the compound's frame. */
@shared
@record
export class Part {
  pose!: Pose;
  bounds!: Aabb;
  shape!: Embedded<Shape>;
  /** Multiplies the collider's density. */
  densityScale!: f32;
}

/** The host fills in the parts and the tree, and `measureCompound` the rest. */
@shared
@record
export class Compound {
  /** Around all the parts. */
  bounds!: Aabb;
  mass!: MassProperties;
  /** The centre of the largest part. The centre of mass may lie in a hollow. */
  innerCenter!: Vec3;
  /** That of the thinnest part (m). */
  innerRadius!: f32;
  /** From the centre of mass to the farthest point (m). */
  outerRadius!: f32;
  @shared partCount!: i32;
  @shared parts!: Records<Part>;
  /** `WideNode`s, with the root first. A leaf is 8·(its place in `order`) + 1. */
  @shared nodes!: usize;
  @shared order!: Values<i32>;

  /** The index of the part that a leaf of its tree holds. */
  indexOf(leaf: Child): i32 {
    return this.order.at(i32(leaf >> 3));
  }
}

export function measureCompound(compound: Compound): void {
  const sum = noMass();
  let largest: f32 = -1;
  compound.bounds = emptyAabb();
  compound.innerRadius = HUGE;
  for (let i = 0; i < compound.partCount; i++) {
    const part = compound.parts.at(i);
    const own = massProperties(part.shape);
    sum.add(own, part.pose, part.densityScale);
    part.bounds = shapeAabb(part.shape, part.pose);
    compound.bounds.include(part.bounds.lower, part.bounds.upper);
    compound.innerRadius = minf(compound.innerRadius, innerRadius(part.shape));
    if (own.mass > largest) compound.innerCenter = part.pose.apply(own.center);
    largest = maxf(largest, own.mass);
  }
  compound.mass = sum;
  compound.outerRadius = 0;
  for (let i = 0; i < compound.partCount; i++) {
    const part = compound.parts.at(i);
    compound.outerRadius = maxf(compound.outerRadius, outerRadius(part.shape, part.pose.unapply(sum.center)));
  }
}

/** Visits the parts that a moving box may meet, roughly nearest first. */
@record
export class PartTraversal extends RayTraversal {
  compound!: Compound;
  /** The present part's. */
  index!: i32;

  /** The next part that the box may meet before it has gone `reach` times its direction. */
  next(reach: f32): Part | null {
    const leaf = this.nextLeaf(this.compound.nodes, reach);
    if (!leaf) return null;
    this.index = this.compound.indexOf(leaf);
    return this.compound.parts.at(this.index);
  }
}

/** On the thread's stack. */
export function stackPartTraversal(compound: Compound, center: Vec3, halfSize: Vec3, direction: Vec3): PartTraversal {
  const walk = stackRayTraversal<PartTraversal>(MAX_COOKED_DEPTH);
  walk.compound = compound;
  walk.setRay(center, halfSize, direction);
  walk.pushCookedRoot();
  return walk;
}
