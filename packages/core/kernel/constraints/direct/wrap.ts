// The contact of a rope's segment in a direct system, which follows the bodies through the step.
//
// Other contacts keep their normals for the whole step. But a rope's joints follow the bodies in every substep, and on a
// sheave the two would disagree by the angle that it turns, so that the load dragged the rope against its own friction.
// Here the surface is fixed in the other body: a cylinder about the centre of its curvature if the segment lies across
// something round or across an edge, and otherwise a plane.
import { getLane, setLane } from "../../base/language";
import { rotate } from "../../base/math/quat";
import { clamp, maxf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, cross, dot, length, lengthSquared, normalizeOr, scale, vec3, xyzOf, yOf } from "../../base/math/vec3";
import { loadLane } from "../../base/math/wide";
import { scratchRecord } from "../../base/memory/scratch";
import { ShapeKind } from "../../geometry/shapes/shape";
import { Collider } from "../../model/collider";
import { Extra } from "../../model/contact";
import { ContactBatch } from "../contact/batch";
import { DirectConstraint } from "./constraint";
import { DirectRow } from "./row";

/** A cosine under this is a right angle, but for the error of the narrow phase's normal. */
const SQUARE: f32 = 0.02;

/** A segment that runs more nearly along a cylinder than this sine does not wrap it. */
const LEAST_SINE: f32 = 0.3;

/** Its vectors are along the world's axes and, unless they say "now", as they were when the step began. */
@record
export class Wrap {
  /** From the other body's centre of mass: to the segment's, and to a point on the cylinder's axis. */
  offset!: Vec3;
  center!: Vec3;
  axis!: Vec3;
  /** From the segment's centre of mass to one end of its core, and from there to the other. */
  start!: Vec3;
  span!: Vec3;
  /** Out of the surface, then and now. */
  firstNormal!: Vec3;
  normal!: Vec3;
  /** The point of the segment's core that is now nearest to the cylinder, from its centre of mass. */
  nearest!: Vec3;
  /** The distance between the two cores, less the separation (m). It is 0 for a plane. */
  radii!: f32;
  ropeRadius!: f32;
  /** The segment's side of the constraint. */
  side!: i32;

  /** Finds `normal` and `nearest` for a cylinder, and returns the distance between the cores. */
  measure(constraint: DirectConstraint): f32 {
    const own = constraint.sides.at(this.side);
    const turn = constraint.sides.at(1 - this.side).deltaRotation;
    const axis = rotate(turn, this.axis);
    const start = rotate(own.deltaRotation, this.start);
    const span = rotate(own.deltaRotation, this.span);
    const from = across(axis, this.apart(constraint) + start - rotate(turn, this.center));
    const along = across(axis, span);
    const share = clamp(-dot(from, along) / maxf(lengthSquared(along), 1e-30), 0, 1);
    this.nearest = start + scale(span, share);
    this.normal = normalizeOr(from + scale(along, share), this.normal);
    return length(from + scale(along, share));
  }

  /** Writes the separations, and the Jacobians of the points and of sliding. */
  follow(constraint: DirectConstraint, batch: ContactBatch): void {
    const lane = constraint.lane;
    const count = i32(batch.pointCount);
    if (this.radii) {
      setLane(batch.rows.at(0).separation, lane, this.measure(constraint) - this.radii);
      this.aim(constraint, constraint.rows.at(0), this.nearest, this.fromAToB);
    } else this.followPlane(constraint, batch);

    const first = loadLane(batch.friction.tangent, lane);
    const tangent = normalizeOr(across(this.normal, first), first);
    this.aim(constraint, constraint.rows.at(count), this.nearest, tangent);
    this.aim(constraint, constraint.rows.at(count + 1), this.nearest, cross(this.fromAToB, tangent));
    if (!(batch.extras & Extra.Modified)) return;
    constraint.rows.at(count).offset -= getLane(batch.extra.targetU, lane);
    constraint.rows.at(count + 1).offset -= getLane(batch.extra.targetV, lane);
  }

  private followPlane(constraint: DirectConstraint, batch: ContactBatch): void {
    const lane = constraint.lane;
    const turn = constraint.sides.at(this.side).deltaRotation;
    this.normal = rotate(constraint.sides.at(1 - this.side).deltaRotation, this.firstNormal);
    for (let k = 0; k < i32(batch.pointCount); k++) {
      const before = this.onCore(batch, lane, batch.manifolds.at(lane).anchors.at(k));
      const point = rotate(turn, before);
      // The small terms are taken first, so that rounding does not lose them far from the other's centre.
      const moved = this.apart(constraint) - this.offset + (point - before);
      const rise = dot(this.normal - this.firstNormal, this.offset + before) + dot(this.normal, moved);
      setLane(batch.rows.at(k).separation, lane, getLane(batch.rows.at(k).initialSeparation, lane) + rise);
      this.aim(constraint, constraint.rows.at(k), point, this.fromAToB);
    }
    this.nearest = rotate(turn, this.onCore(batch, lane, loadLane(batch.friction.anchorA, lane)));
  }

  /** The point of the core that lies over one of the manifold's anchors. It stays so however the segment rolls. */
  private onCore(batch: ContactBatch, lane: i32, anchor: Vec3): Vec3 {
    const surface = this.side ? anchor + batch.manifolds.at(lane).shift : anchor;
    const share = dot(surface + scale(this.firstNormal, this.ropeRadius) - this.start, this.span);
    return this.start + scale(this.span, clamp(share * reciprocalOrZero(lengthSquared(this.span)), 0, 1));
  }

  /** Makes a row act along `way`, on the surface under a point of the core. */
  private aim(constraint: DirectConstraint, row: DirectRow, point: Vec3, way: Vec3): void {
    const own = cross(point - scale(this.normal, this.ropeRadius), way);
    const other = own + cross(this.apart(constraint), way);
    if (this.side) constraint.setJacobian(row, way, other, own);
    else constraint.setJacobian(row, way, own, other);
  }

  private get fromAToB(): Vec3 {
    return scale(this.normal, this.side ? 1 : -1);
  }

  private apart(constraint: DirectConstraint): Vec3 {
    const moved = constraint.sides.at(this.side).displacement - constraint.sides.at(1 - this.side).displacement;
    return this.offset + xyzOf(moved);
  }
}

function across(axis: Vec3, vector: Vec3): Vec3 {
  return vector - scale(axis, dot(axis, vector));
}

/** Null for any other contact. */
export function findWrap(constraint: DirectConstraint, batch: ContactBatch): Wrap | null {
  const manifold = batch.manifolds.at(constraint.lane);
  const contact = manifold.contact;
  const side = i32(contact.bodyB.rope != null);
  const segment = side ? contact.colliderB : contact.colliderA;
  const other = side ? contact.colliderA : contact.colliderB;
  if (!segment.body.rope || segment.shape.kind != ShapeKind.Capsule) return null;

  const direction = rotate(segment.pose.rotation, vec3(0, 1, 0));
  const half = scale(direction, yOf(segment.shape.halfSize));
  const wrap = scratchRecord<Wrap>();
  wrap.side = side;
  wrap.offset = segment.body.center - other.body.center;
  wrap.start = segment.pose.position - segment.body.center - half;
  wrap.span = half + half;
  wrap.ropeRadius = segment.shape.radius;
  wrap.normal = wrap.firstNormal = scale(xyzOf(manifold.normal), side ? 1 : -1);
  wrap.radii = 0;
  const anchor = side ? manifold.anchors.at(0) : manifold.anchors.at(0) + manifold.shift;
  if (manifold.count == 1 && fitCylinder(wrap, other, direction, anchor)) {
    const radii = wrap.measure(constraint) - getLane(batch.rows.at(0).initialSeparation, constraint.lane);
    if (dot(wrap.normal, wrap.firstNormal) > 1 - SQUARE) wrap.radii = maxf(radii, 0);
  }
  return wrap;
}

/** Sets its axis and centre, and returns whether there are any. `anchor` is where the other body is touched. */
function fitCylinder(wrap: Wrap, other: Collider, direction: Vec3, anchor: Vec3): bool {
  const kind = other.shape.kind;
  wrap.axis = rotate(other.pose.rotation, vec3(0, 1, 0));
  wrap.center = other.pose.position - other.body.center;
  const hasSide = kind == ShapeKind.Cylinder || kind == ShapeKind.Capsule;
  if (!hasSide || abs<f32>(dot(wrap.normal, wrap.axis)) > SQUARE) {
    wrap.axis = normalizeOr(cross(direction, wrap.normal), direction);
    if (kind != ShapeKind.Sphere) {
      // A flat face meets a segment at its ends, so what meets it squarely is an edge.
      if (kind == ShapeKind.Plane || abs<f32>(dot(wrap.normal, direction)) > SQUARE) return false;
      wrap.center = anchor;
    }
  }
  return length(cross(wrap.axis, direction)) > LEAST_SINE;
}
