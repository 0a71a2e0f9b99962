// Something that particles keep out of during one step: one of the world's colliders, or one of the cloth's capsules.
import { temporary } from "../../base/language";
import { F4, abs4, clamp4, flipSign, isAtMost, max4, pick, splat, sqrt4, where, zero4 } from "../../base/math/lanes";
import { Mat3, rotationMatrix } from "../../base/math/mat3";
import { compose, rotate } from "../../base/math/quat";
import { Vec3, cross, dot, isZero, length, scale, splatY, wOf, withW, xOf, xyzOf, yOf } from "../../base/math/vec3";
import { V3, V4, spread, v3, v4 } from "../../base/math/wide";
import { Records } from "../../base/memory/arrays";
import { signedDistance } from "../../geometry/distance/point";
import { ShapeKind } from "../../geometry/shapes/shape";
import { BodyProxy } from "./body-proxy";
import { ClothStep } from "./cloth-step";
import { keptShareOf, rollingResistance } from "./losses";
import { ClothPair } from "./pairs";
import { TangentPlanes } from "./tangent-planes";

export enum Surface {
  /** The hull of two spheres, which may be one and the same. */
  Round,
  Box,
  Plane,
  /** Any other shape, known by its tangent planes. */
  General,
}

/** A unit normal n, and in w the offset d: a point x is n·x + d in front of it. */
export type Plane = v128;

export function heightOver(plane: Plane, point: Vec3): f32 {
  return dot(plane, point) + wOf(plane);
}

/** A quad that may touch an obstacle. */
@record
export class Candidate {
  quad!: i32;
  /** For a general surface only. */
  planes!: TangentPlanes;
}

@record
export class Obstacle {
  /** Where it is at the start of the substep. A round surface runs from `position` along `axes.y`. */
  position!: Vec3;
  axes!: Mat3;
  halfSize!: Vec3;
  /** How it moves during the substep: a shift, and a turn about the pivot. */
  pivot!: Vec3;
  stride!: Vec3;
  turn!: Vec3;

  /** As `Cloth.press`. */
  press!: f32;
  /** The part of an overlap that the cloth takes. The body takes the rest. */
  share!: f32;
  touches!: bool;

  /** The surface with which a dynamic body pinches the cloth, or zero. */
  pinchPlane!: Plane;
  /** From a particle's squeeze to the displacement that its share of the force would give it in a substep. */
  pinchScale!: f32;
  /** As in `Particles.touchers`. */
  toucher!: i32;
  /** The other side of its latest pinch. */
  opposite!: Obstacle | null;
  /** The heavier side of a contact that cloth passes through in this step, and the normal towards it. */
  pinchSide!: Obstacle | null;
  pinchNormal!: Vec3;
  /** Where the contact is, from its `position`. */
  pinchOffset!: Vec3;
  /** Whether it is either side of such a contact. */
  hasPinchPoint!: bool;
  /** The force with which other bodies press it onto the cloth that it pinches (N). */
  pinchForce!: f32;
  /** The gap that adaptive virtual particles keep from it in this substep (m), or −1 if they have nothing to do. */
  clearance!: f32;
  isConvex!: bool;
  surface!: Surface;
  length!: f32;
  radius!: f32;
  /** The sine and tangent of the angle at which a round surface narrows. */
  taperSine!: f32;
  taperTangent!: f32;
  friction!: f32;
  /** Particles that are farther off than this cannot touch it during the step (m). */
  reach!: f32;

  /** Both are null for one of the cloth's capsules. */
  pair!: ClothPair | null;
  proxy!: BodyProxy | null;
  capsule!: i32;
  candidates!: Records<Candidate>;
  candidateCount!: i32;

  get moves(): bool {
    return !isZero(this.stride) || !isZero(this.turn);
  }

  /** Of a collider's shape. */
  get origin(): Vec3 {
    return this.surface == Surface.Round ? this.position + scale(this.axes.y, this.length / 2) : this.position;
  }

  /** Moves it to the substep in progress. */
  place(step: ClothStep): void {
    const pair = this.pair;
    if (!pair) return this.placeCapsule(step);
    const proxy = this.proxy!;
    const shape = pair.collider.shape;
    const local = pair.collider.localPose;
    this.position = proxy.lastCenter + rotate(proxy.lastRotation, local.position - proxy.body.localCenter);
    this.axes = rotationMatrix(compose(proxy.lastRotation, local.rotation));
    this.pivot = proxy.lastCenter;
    this.stride = proxy.stride;
    this.turn = proxy.turn;
    this.halfSize = shape.halfSize;
    this.radius = shape.radius;
    if (this.surface != Surface.Round) return;
    this.position -= this.axes.y * splatY(shape.halfSize);
    this.length = yOf(shape.halfSize) * 2;
    this.taperSine = this.taperTangent = 0;
  }

  private placeCapsule(step: ClothStep): void {
    const capsules = step.cloth.capsules;
    const a = capsules.at(this.capsule * 2, step.remaining);
    const b = capsules.at(this.capsule * 2 + 1, step.remaining);
    const earlier = step.remaining + 1 / f32(step.substeps);
    const start = step.lastFrame.apply(xyzOf(capsules.at(this.capsule * 2, earlier)));
    const end = step.lastFrame.apply(xyzOf(capsules.at(this.capsule * 2 + 1, earlier)));
    const startStride = step.frame.apply(xyzOf(a)) - start;
    const endStride = step.frame.apply(xyzOf(b)) - end;
    const span = length(end - start);
    const narrowing = wOf(a) - wOf(b);

    // One end may lie wholly inside the other.
    const isSphere = abs<f32>(narrowing) >= span * 0.999;
    const isEnd = isSphere && narrowing < 0;
    this.position = this.pivot = isEnd ? end : start;
    this.stride = isEnd ? endStride : startStride;
    this.radius = wOf(isEnd ? b : a);
    this.length = isSphere ? 0 : span;
    const inverseSpan: f32 = isSphere ? 0 : 1 / span;
    this.axes.y = scale(end - start, inverseSpan);
    this.turn = scale(cross(this.axes.y, endStride - startStride), inverseSpan);
    this.taperSine = narrowing * inverseSpan;
    this.taperTangent = this.taperSine / sqrt<f32>(1 - this.taperSine * this.taperSine);
  }

  /** The outward normals nearest to four points, and in w their signed distances. */
  probe(points: V3, candidate: Candidate | null): V4 {
    const offset = points.sub(spread(this.position));
    const result = temporary<V4>();
    if (this.surface == Surface.Round) {
      setNearest(result, this.probeRound(offset));
    } else if (this.surface == Surface.Plane) {
      const normal = spread(this.axes.y);
      setNearest(result, v4(normal.x, normal.y, normal.z, normal.dot(offset)));
    } else {
      const x = spread(this.axes.x);
      const y = spread(this.axes.y);
      const z = spread(this.axes.z);
      const local = v3(x.dot(offset), y.dot(offset), z.dot(offset));
      if (this.surface == Surface.Box) setNearest(result, this.probeBox(local));
      else setNearest(result, candidate!.planes.probe(local, this));
      result.xyz.set(x.scale(result.x).add(y.scale(result.y)).add(z.scale(result.z)));
    }
    return result;
  }

  /** The tangent plane that is nearest to one point, which must be within `reach`. */
  planeAt(point: Vec3, reach: f32): Plane {
    let nearest = zero4();
    if (this.surface == Surface.General) {
      const local = signedDistance(this.pair!.collider.shape, this.axes.transposed().mul(point - this.position), reach);
      nearest = withW(this.axes.mul(local), wOf(local));
    } else {
      const lanes = this.probe(spread(point), null);
      nearest = f32x4(xOf(lanes.x), xOf(lanes.y), xOf(lanes.z), xOf(lanes.w));
    }
    return withW(nearest, wOf(nearest) - dot(nearest, point));
  }

  /** Gives a collider's body the cloth's reaction (kg·m), whose moment is about the pivot. */
  push(step: ClothStep, push: Vec3, moment: Vec3): void {
    const proxy = this.proxy!;
    if (step.isAnchored && proxy.maxInverseMass > 0) {
      const kept = keptShareOf(step, this, push);
      push = scale(push, kept);
      moment = scale(moment, kept) + rollingResistance(step, this, push);
    }
    this.pair!.impulse -= scale(push, 1 / step.h);
    proxy.push(push, moment);
    this.stride = proxy.stride;
    this.turn = proxy.turn;
  }

  /** How far one point of its surface moves during the substep. */
  strideOf(point: Vec3): Vec3 {
    return this.stride + cross(this.turn, point - this.pivot);
  }

  private probeRound(offset: V3): V4 {
    let radius = splat(this.radius);
    // The nudge gives a point at the very centre a way out.
    const away = v3(offset.x, offset.y + splat(1e-12), offset.z);
    if (this.length > 0) {
      const axis = spread(this.axes.y);
      let along = axis.dot(offset);
      if (this.taperSine != 0)
        along -= sqrt4(max4(offset.dot(offset) - along * along, zero4())) * splat(this.taperTangent);
      along = clamp4(along, zero4(), splat(this.length));
      away.set(away.sub(axis.scale(along)));
      radius -= along * splat(this.taperSine);
    }
    const distance = sqrt4(away.dot(away));
    const normal = away.scale(splat(1) / max4(distance, splat(1e-15)));
    return v4(normal.x, normal.y, normal.z, distance - radius);
  }

  private probeBox(point: V3): V4 {
    const past = v3(abs4(point.x), abs4(point.y), abs4(point.z)).sub(spread(this.halfSize));
    const deepest = max4(max4(past.x, past.y), past.z);
    // Outside, the normal is along what lies past the faces; inside, it is the nearest face's.
    const isInside = isAtMost(deepest, splat(1e-12));
    const away = v3(
      beyond(past.x, deepest, isInside),
      beyond(past.y, deepest, isInside),
      beyond(past.z, deepest, isInside),
    );
    const distance = sqrt4(away.dot(away));
    const normal = away.scale(splat(1) / distance);
    return v4(
      flipSign(normal.x, point.x),
      flipSign(normal.y, point.y),
      flipSign(normal.z, point.z),
      pick(isInside, deepest, distance),
    );
  }

  /** How far its surface moves during the substep, at four points. */
  strideAt(points: V3): V3 {
    return spread(this.stride).add(spread(this.turn).cross(points.sub(spread(this.pivot))));
  }
}

export function surfaceOf(kind: ShapeKind): Surface {
  if (kind == ShapeKind.Sphere || kind == ShapeKind.Capsule) return Surface.Round;
  if (kind == ShapeKind.Box) return Surface.Box;
  return kind == ShapeKind.Plane ? Surface.Plane : Surface.General;
}

function beyond(past: F4, deepest: F4, isInside: v128): F4 {
  return pick(isInside, where(isAtMost(deepest, past), splat(1)), max4(past, zero4()));
}

function setNearest(out: V4, nearest: V4): void {
  out.xyz.set(nearest.xyz);
  out.w = nearest.w;
}
