// A mesh against a convex shape, in the convex shape's frame.
//
// The mesh is taken as one surface, not as a heap of triangles. The shape's leading points meet its faces, and the
// shape as a whole meets its convex edges. Flat and concave seams make no contacts, so there is nothing to bump on.
import { addressOf, at, sizeOf } from "../../base/language";
import { both, clamp4, either, isAtMost, isLess, laneMask, maskBits, max4, pick } from "../../base/math/lanes";
import { reciprocalOrZero4, splat, sqrt4, where, zero4 } from "../../base/math/lanes";
import { Mat3, mat3, rotationMatrix } from "../../base/math/mat3";
import { conjugate, unrotate } from "../../base/math/quat";
import { HUGE, maxf, minf } from "../../base/math/scalar";
import { Vec3, cross, dot, length, lerp, normalize, scale, vec3, wOf } from "../../base/math/vec3";
import { pickV3, spread, transpose } from "../../base/math/wide";
import { Records } from "../../base/memory/arrays";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { crossMesh } from "../casts/ray";
import { Gjk, stackGjk } from "../distance/gjk";
import { edgesOf } from "../distance/triangle";
import { reaches, support } from "../shapes/convex";
import { EDGE_FLAG_BITS, EdgeFlag, Mesh, Triangle, triangleAabb } from "../shapes/mesh";
import { innerCenter, innerRadius, shapeAabb } from "../shapes/properties";
import { Shape } from "../shapes/shape";
import { MAX_COOKED_DEPTH } from "../trees/node";
import { stackOverlapTraversal } from "../trees/overlap-traversal";
import { stackSupportingFace } from "./clip";
import { Clusters, stackClusters } from "./clusters";
import { finishPatch } from "./convex";
import { FLAT_BEND, meetEdge } from "./mesh-edge";
import { ContactPatch, GAP_SLACK, PairQuery } from "./patch";
import { alignmentTolerance } from "./points";
import { seamDepth } from "./seams";
import { SupportingFace, findLeadingPoints } from "./supporting-face";

export function collideMesh(query: PairQuery, patches: Records<ContactPatch>): i32 {
  const mesh = query.shapeA.mesh;
  const relative = query.poseA.relative(query.poseB);
  const box = shapeAabb(query.shapeB, relative).inflated(query.margin);

  const contact = at<MeshContact>(stackAlloc(sizeOf<MeshContact>()));
  contact.mesh = mesh;
  contact.shape = query.shapeB;
  contact.origin = relative.position;
  contact.axes = rotationMatrix(conjugate(relative.rotation));
  contact.center = innerCenter(query.shapeB);
  contact.travel = unrotate(query.poseB.rotation, query.travel);
  contact.margin = query.margin;
  contact.slop = query.slop;
  contact.pair = stackGjk(query.shapeB, query.slop, GAP_SLACK);
  contact.face = stackSupportingFace();
  contact.clusters = stackClusters(query.slop);

  const walk = stackOverlapTraversal(box.lower, box.upper, mesh.nodes, 0, MAX_COOKED_DEPTH);
  for (let leaf = i32(walk.nextLeaf()); leaf; leaf = i32(walk.nextLeaf())) {
    const first = leaf >> 3;
    let lanes = 0;
    for (let lane = (leaf >> 1) & 3; lane >= 0; lane--)
      lanes = 2 * lanes + i32(triangleAabb(mesh, first + lane).overlaps(box));
    for (; lanes; lanes &= lanes - 1) contact.meetTriangle(first + ctz<i32>(lanes));
  }
  const count = contact.clusters.count;
  for (let i = 0; i < count; i++) {
    const cluster = contact.clusters.items.at(i);
    finishPatch(query, patches.at(i), cluster, cluster.normal);
  }
  stackFree(addressOf(contact));
  return count;
}

@record
export class MeshContact {
  /** From the mesh's frame to the shape's: subtract the origin, then turn. */
  axes!: Mat3;
  origin!: Vec3;
  /** A point well inside the shape. It tells which side of a triangle the shape is on. */
  center!: Vec3;
  travel!: Vec3;
  mesh!: Mesh;
  shape!: Shape;
  margin!: f32;
  slop!: f32;
  pair!: Gjk;
  face!: SupportingFace;
  clusters!: Clusters;

  place(vertex: Vec3): Vec3 {
    return this.axes.mul(vertex - this.origin);
  }

  meetTriangle(index: i32): void {
    const triangle = this.mesh.triangles.at(index);
    const vertexA = this.mesh.vertices.at(triangle.corners.at(0));
    const vertexB = this.mesh.vertices.at(triangle.corners.at(1));
    const vertexC = this.mesh.vertices.at(triangle.corners.at(2));
    const a = this.place(vertexA);
    const b = this.place(vertexB);
    const c = this.place(vertexC);
    const across = this.axes.mul(cross(vertexB - vertexA, vertexC - vertexA));
    const isInFront = dot(this.center - a, across) >= 0;
    const near = this.partsInReach(a, b, c, isInFront ? across : -across);
    if (!near) return;
    const front = normalize(across);
    const normal = isInFront ? front : -front;
    findLeadingPoints(this.shape, -normal, -(dot(a, normal) + this.shape.radius + this.margin), this.face);
    this.meetFace(triangle, a, b, c, front, isInFront);
    for (let edges = maskBits(edgesWith(triangle, EdgeFlag.Owned)) & near; edges; edges &= edges - 1) {
      const edge = ctz<i32>(edges);
      const from = edge == 0 ? a : edge == 1 ? b : c;
      const to = edge == 0 ? b : edge == 1 ? c : a;
      const opposite = edge == 0 ? c : edge == 1 ? a : b;
      const isSharp = (triangle.flagsOf(edge) & EdgeFlag.Sharp) != 0;
      meetEdge(this, index * 3 + edge, from, to, opposite, this.wingOf(triangle, edge), isSharp);
    }
  }

  /**
   * A bit for each edge that may be within the margin, and a fourth for the face, or 0 if the triangle is out of reach.
   * The axes that it tries are from each edge to the shape's centre, and the face's normal, of any length.
   */
  private partsInReach(a: Vec3, b: Vec3, c: Vec3, normal: Vec3): i32 {
    const corners = transpose(a, b, c, a).xyz;
    const edges = edgesOf(corners);
    const toCenter = spread(this.center).sub(corners);
    const along = edges.scale(clamp4(toCenter.dot(edges) * reciprocalOrZero4(edges.dot(edges)), zero4(), splat(1)));
    const axes = pickV3(laneMask(3), spread(normal), toCenter.sub(along));
    const limits = sqrt4(axes.dot(axes)) * splat(this.shape.radius + this.margin);
    const levels = -reaches(this.shape, -axes.x, -axes.y, -axes.z) - limits;
    const ofEdges = max4(axes.dot(corners), axes.dot(corners.add(edges)));
    const ofTriangle = max4(max4(axes.dot(spread(a)), axes.dot(spread(b))), axes.dot(spread(c)));
    return maskBits(isLess(ofTriangle, levels)) ? 0 : maskBits(isAtMost(levels, ofEdges)) | 8;
  }

  /**
   * Takes those of the supporting face's points that are over the triangle. The lanes of vectors here are its edges.
   */
  private meetFace(triangle: Triangle, a: Vec3, b: Vec3, c: Vec3, front: Vec3, isInFront: bool): void {
    const normal = isInFront ? front : -front;
    const outwards = mat3(cross(b - a, front), cross(c - b, front), cross(a - c, front));
    const rows = outwards.transposed();
    const perLength = splat(1) / f32x4.sqrt(rows.x * rows.x + rows.y * rows.y + rows.z * rows.z);
    const offsets = vec3(0, dot(outwards.y, b - a), 0);
    // Past a concave edge the face's plane runs on inside the solid, so it can stop a point that is yet to cross.
    const convex = edgesWith(triangle, isInFront ? EdgeFlag.ConvexInFront : EdgeFlag.ConvexBehind);
    const concave = v128.andnot(
      edgesWith(triangle, isInFront ? EdgeFlag.ConvexBehind : EdgeFlag.ConvexInFront),
      convex,
    );
    const slack = splat(alignmentTolerance(this.slop)) + where(concave, splat(this.margin * 0.5));
    const sharp = both(convex, edgesWith(triangle, EdgeFlag.Sharp));
    const centerHeight = dot(this.center - a, normal);

    for (let i = 0; i < this.face.count; i++) {
      const point = this.face.corners.at(i);
      const height = dot(point.position - a, normal);
      let beyond = (rows.mul(point.position - a) - offsets) * perLength;
      if (height < -this.slop) {
        // A point that is well beneath belongs to the face that the shape reaches it through, unless it is past a rim.
        const crossing = lerp(this.center, point.position, centerHeight / (centerHeight - height));
        beyond = max4((rows.mul(crossing - a) - offsets) * perLength, pick(sharp, beyond, splat(-HUGE)));
      }
      if ((maskBits(isAtMost(beyond, slack + splat(maxf(height, 0) * FLAT_BEND))) & 7) != 7) continue;
      const sharps = maskBits(sharp);
      const near = maskBits(both(either(sharp, concave), isLess(splat(this.slop * -2), beyond)));
      if (near & 1 && this.skirts(triangle, 0, a, b, c, front, sharps)) continue;
      if (near & 2 && this.skirts(triangle, 1, b, c, a, front, sharps)) continue;
      if (near & 4 && this.skirts(triangle, 2, c, a, b, front, sharps)) continue;
      if (height < -this.slop && height < -innerRadius(this.shape)) {
        // The end of a long shape that only brushes the face: it has a shorter way out over a rim, or is not seen here.
        const exits = (-reaches(this.shape, -rows.x, -rows.y, -rows.z) - rows.mul(a) - offsets) * perLength;
        if (maskBits(both(sharp, isLess(splat(height), exits)))) continue;
        if (!this.isFirstMet(scale(point.position - this.center, centerHeight / (centerHeight - height)))) continue;
      }
      this.clusters.add(normal, point.position - scale(normal, height), height - this.shape.radius, point.feature);
    }
  }

  /**
   * Whether a point that is near this edge only skirts the face, as when the shape slides over the top of a wall that
   * is flush with the floor. Coming onto the wall the edge is sharp and convex, and going off it, concave.
   */
  private skirts(triangle: Triangle, edge: i32, from: Vec3, to: Vec3, opposite: Vec3, front: Vec3, sharp: i32): bool {
    if (sharp & (1 << edge)) {
      const outward = normalize(cross(to - from, front));
      const gap = dot(support(this.shape, -outward) - from, outward) - this.shape.radius;
      return gap + minf(dot(this.travel, outward), 0) > -seamDepth(this.slop);
    }
    const neighbour = cross(to - from, this.wingOf(triangle, edge) - from);
    return dot(neighbour, this.center - from) > 0 != dot(neighbour, opposite - from) > 0;
  }

  /** Whether a ray from the shape's centre first meets the mesh at this offset from it. */
  private isFirstMet(offset: Vec3): bool {
    const back = this.axes.transposed();
    const distance = length(offset);
    const hit = crossMesh(
      this.mesh,
      this.origin + back.mul(this.center),
      back.mul(normalize(offset)),
      distance + this.slop,
    );
    return abs<f32>(wOf(hit) - distance) < this.slop;
  }

  private wingOf(triangle: Triangle, edge: i32): Vec3 {
    return this.place(this.mesh.vertices.at(triangle.wings.at(edge)));
  }
}

/** A mask of the edges that have a flag. */
function edgesWith(triangle: Triangle, flag: EdgeFlag): v128 {
  const bits = i32x4(flag, flag << EDGE_FLAG_BITS, flag << (2 * EDGE_FLAG_BITS), 0);
  return i32x4.ne(v128.and(i32x4.splat(triangle.edges), bits), zero4());
}
