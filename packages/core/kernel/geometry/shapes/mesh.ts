// Triangles under a tree with four children to a node. A height field is a mesh too. Both sides of a triangle are
// solid.
import { Aabb, aabb } from "../../base/math/aabb";
import { maskBits, max4, min4 } from "../../base/math/lanes";
import { Vec3 } from "../../base/math/vec3";
import { V3, transpose } from "../../base/math/wide";
import { Records, Values } from "../../base/memory/arrays";
import { MAX_COOKED_DEPTH } from "../trees/node";
import { RayTraversal, entries, meets, stackRayTraversal } from "../trees/ray-traversal";

/** What lies beyond an edge. A rim is convex from both sides, and a flat seam from neither. */
export enum EdgeFlag {
  /** Seen from the side where the corners run anticlockwise. */
  ConvexInFront = 1,
  ConvexBehind = 2,
  /** Of the triangles at an edge that is not flat, one makes its contacts. */
  Owned = 4,
  /** A rim, or a bend of more than 30°. */
  Sharp = 8,
}

export const EDGE_FLAG_BITS: i32 = 4;

/** Edge i runs from corner i to the next. */
@record
export class Triangle {
  @fixed(3) corners!: Values<i32>;
  /** The far vertex of the neighbour across each edge. At a rim, it is this triangle's own. */
  @fixed(3) wings!: Values<i32>;
  /** EdgeFlag bits for each edge. */
  edges!: u32;

  flagsOf(edge: i32): u32 {
    return this.edges >> (edge * EDGE_FLAG_BITS);
  }
}

/** The host fills in all of this. */
@shared
@record
export class Mesh {
  /** Of the box around it, whose size is the shape's. */
  center!: Vec3;
  vertices!: Values<Vec3>;
  triangles!: Records<Triangle>;
  /** `WideNode`s, with the root first. A leaf is 8·(its first triangle) + 2·(its count − 1) + 1. */
  nodes!: usize;
}

/** Visits the triangles that a moving box may meet, roughly nearest first. */
@record
export class MeshTraversal extends RayTraversal {
  /** The present triangle's corners. */
  a!: Vec3;
  b!: Vec3;
  c!: Vec3;
  /** The boxes around the present leaf's triangles. */
  lower!: V3;
  upper!: V3;
  mesh!: Mesh;
  index!: i32;
  /** The leaf's first triangle, and a bit for each of its triangles that is yet to be visited. */
  first!: i32;
  lanes!: i32;

  /** Moves on to the next triangle that the box may meet before it has gone `reach` times its direction. */
  next(reach: f32): bool {
    while (!this.lanes) {
      const leaf = i32(this.nextLeaf(this.mesh.nodes, reach));
      if (!leaf) return false;
      this.openLeaf(leaf >> 3, (leaf >> 1) & 3, reach);
    }
    this.index = this.first + ctz<i32>(this.lanes);
    this.lanes &= this.lanes - 1;
    const triangle = this.mesh.triangles.at(this.index);
    this.a = this.mesh.vertices.at(triangle.corners.at(0));
    this.b = this.mesh.vertices.at(triangle.corners.at(1));
    this.c = this.mesh.vertices.at(triangle.corners.at(2));
    return true;
  }

  private openLeaf(first: i32, lastLane: i32, reach: f32): void {
    const a = triangleAabb(this.mesh, first);
    const b = triangleAabb(this.mesh, first + min(lastLane, 1));
    const c = triangleAabb(this.mesh, first + min(lastLane, 2));
    const d = triangleAabb(this.mesh, first + lastLane);
    this.lower = transpose(a.lower, b.lower, c.lower, d.lower).xyz;
    this.upper = transpose(a.upper, b.upper, c.upper, d.upper).xyz;
    this.first = first;
    this.lanes = maskBits(meets(this, this.upper, entries(this, this.lower), reach)) & ((2 << lastLane) - 1);
  }
}

export function triangleAabb(mesh: Mesh, index: i32): Aabb {
  const corners = mesh.triangles.at(index).corners;
  const a = mesh.vertices.at(corners.at(0));
  const b = mesh.vertices.at(corners.at(1));
  const c = mesh.vertices.at(corners.at(2));
  return aabb(min4(min4(a, b), c), max4(max4(a, b), c));
}

/** On the thread's stack. */
export function stackMeshTraversal(mesh: Mesh, center: Vec3, halfSize: Vec3, direction: Vec3): MeshTraversal {
  const walk = stackRayTraversal<MeshTraversal>(MAX_COOKED_DEPTH);
  walk.mesh = mesh;
  walk.lanes = 0;
  walk.setRay(center, halfSize, direction);
  walk.pushCookedRoot();
  return walk;
}
