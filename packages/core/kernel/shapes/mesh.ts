// Triangles under a tree with four children to a node. A height field is a mesh too. Both sides of a triangle are solid.
import { addressOf } from "../language";
import { Bounds, bounds } from "../math/bounds";
import { max4, min4 } from "../math/lanes";
import { Vec3 } from "../math/vec3";
import { Records, Values } from "../memory/arrays";
import { Beam, borrowBeam } from "../queries/beam";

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

export const MAX_MESH_DEPTH: i32 = 64;

/** Edge i runs from corner i to the next. */
@record
export class Triangle {
  corner0!: i32;
  corner1!: i32;
  corner2!: i32;
  /** The far vertex of the neighbour across each edge. At a rim, it is this triangle's own. */
  wing0!: i32;
  wing1!: i32;
  wing2!: i32;
  /** EdgeFlag bits for each edge. */
  edges!: u32;

  wing(edge: i32): i32 {
    return load<i32>(addressOf(this) + usize(3 + edge) * 4);
  }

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
  /** Laid out for a Beam, with the root first. A leaf is 8·(its first triangle) + 2·(its count − 1) + 1. */
  nodes!: usize;
}

/** Visits the triangles that a moving box may meet, roughly nearest first. */
@record
export class MeshWalk extends Beam {
  /** The present triangle's corners. */
  a!: Vec3;
  b!: Vec3;
  c!: Vec3;
  mesh!: Mesh;
  index!: i32;
  leafEnd!: i32;

  /** Moves on to the next triangle that the box may meet before it has gone `reach` times its direction. */
  next(reach: f32): bool {
    if (++this.index >= this.leafEnd) {
      const leaf = i32(this.nextLeaf(this.mesh.nodes, reach));
      if (!leaf) return false;
      this.index = leaf >> 3;
      this.leafEnd = this.index + ((leaf >> 1) & 3) + 1;
    }
    const triangle = this.mesh.triangles.at(this.index);
    this.a = this.mesh.vertices.at(triangle.corner0);
    this.b = this.mesh.vertices.at(triangle.corner1);
    this.c = this.mesh.vertices.at(triangle.corner2);
    return true;
  }

  /** Around the present triangle. */
  bounds(): Bounds {
    return bounds(min4(min4(this.a, this.b), this.c), max4(max4(this.a, this.b), this.c));
  }
}

/** On the thread's stack. */
export function borrowMeshWalk(mesh: Mesh, center: Vec3, halfSize: Vec3, direction: Vec3): MeshWalk {
  const walk = borrowBeam<MeshWalk>(MAX_MESH_DEPTH);
  walk.mesh = mesh;
  walk.index = walk.leafEnd = 0;
  walk.aim(center, halfSize, direction);
  if (walk.isSound) walk.pending.set(walk.depth++, 0);
  return walk;
}
