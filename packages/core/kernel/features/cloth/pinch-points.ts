// A pinch that lies between the particles, as under a pad that is smaller than a cell.
//
// The two bodies' own contact says where it is. The triangle that passes there is squeezed in the particles' stead, and its
// corners share the friction.
import { laneOf, withLane, zero4 } from "../../base/math/lanes";
import { clamp, maxf, minf } from "../../base/math/scalar";
import { Vec3, dot, isZero, length, scale, smallestOf, xyzOf } from "../../base/math/vec3";
import { slop } from "../../base/tolerances";
import { innerCenter } from "../../geometry/shapes/properties";
import { Collider } from "../../model/collider";
import { ClothStep } from "./cloth-step";
import { Obstacle, heightOver } from "./obstacle";
import { isLighter, rub, slipOn } from "./pinch";
import { pairOf } from "./pinched-contacts";
import { sizeOfMove } from "./prepare";
import { weightsAlong } from "./sweep";
import { massesAt } from "./virtual-particles";

/** Looks for cloth in each contact of which a dynamic obstacle is the lighter side. Call as the step's first substep begins. */
export function findPinchPoint(step: ClothStep, obstacle: Obstacle): void {
  const pair = obstacle.pair;
  if (!pair || !pair.isSolid || !pair.collider.body.isDynamic) return;
  const contacts = pair.collider.contacts;
  for (let i = 0; i < contacts.length; i++) {
    const contact = contacts.at(i);
    const isA = contact.colliderA == pair.collider;
    const other = pairOf(step.cloth, isA ? contact.colliderB : contact.colliderA);
    if (!other || !other.isSolid || !isLighter(pair, other)) continue;

    const side = obstacleOf(step, other.collider);
    if (!side) continue;
    obstacle.place(step);
    side.place(step);
    if (!contact.manifold && findInGap(step, obstacle, side)) return;

    const body = contact.colliderA.body;
    const center = (body.isAwake ? body.previous.apply(body.localCenter) : body.center) - step.cloth.particles.origin;
    for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
      const normal = xyzOf(isA ? manifold.normal : -manifold.normal);
      const reach = step.cloth.thickness * 2 + maxf(manifold.leastSeparation, 0);
      let middle = zero4();
      for (let k = 0; k < manifold.count; k++) middle += scale(manifold.anchors.at(k), 1 / f32(manifold.count));
      // A pad may reach over the hem, so its corners are tried after its middle.
      for (let k = -1; k < manifold.count; k++) {
        const point = center + xyzOf(k < 0 ? middle : manifold.anchors.at(k));
        if (findTriangle(step, obstacle, side, point, normal, reach)) return;
      }
    }
  }
}

/** Whatever cannot move is listed last. */
function obstacleOf(step: ClothStep, collider: Collider): Obstacle | null {
  for (let i = step.obstacleCount - 1; i >= 0; i--) {
    if (step.obstacles.at(i).toucher == collider.id + 1) return step.obstacles.at(i);
  }
  return null;
}

/** The cloth must give way before they have a manifold. Going from each surface to the other finds where they are nearest. */
function findInGap(step: ClothStep, obstacle: Obstacle, side: Obstacle): bool {
  let point = obstacle.origin + obstacle.axes.mul(innerCenter(obstacle.pair!.collider.shape));
  let plane = zero4();
  let gap: f32 = 0;
  const reach = obstacle.reach + obstacle.proxy!.body.outerRadius;
  for (let turn = 0; turn < 4; turn++) {
    plane = (turn & 1 ? obstacle : side).planeAt(point, reach);
    gap = heightOver(plane, point);
    point -= scale(xyzOf(plane), gap);
  }
  const room = step.cloth.thickness * 2;
  return (
    gap < room + sizeOfMove(obstacle.proxy!.body.travel) + sizeOfMove(side.proxy!.body.travel) &&
    findTriangle(step, obstacle, side, point, xyzOf(plane), room + gap)
  );
}

/** Places the virtual particle in hand where the cloth crosses a line, within reach of a point on it. */
function findTriangle(
  step: ClothStep,
  obstacle: Obstacle,
  side: Obstacle,
  point: Vec3,
  normal: Vec3,
  reach: f32,
): bool {
  const fabric = step.cloth.fabric;
  const corners = step.cloth.topology.corners;
  const previous = step.cloth.particles.previous;
  const virtual = step.virtual;
  for (let i = 0; i < obstacle.candidateCount; i++) {
    const quad = obstacle.candidates.at(i).quad;
    for (let k = fabric.quadStarts.at(quad); k < fabric.quadStarts.at(quad + 1); k++) {
      const first = fabric.quadCorners.at(k);
      const a = corners.at(first);
      const b = corners.at(first + 1);
      const c = corners.at(first + 2);
      virtual.place(
        a,
        b,
        c,
        weightsAlong(normal, previous.at(a) - point, previous.at(b) - point, previous.at(c) - point),
      );
      if (!(smallestOf(virtual.weights) >= 0 && abs<f32>(dot(virtual.of(previous) - point, normal)) < reach)) continue;
      obstacle.pinchNormal = normal;
      obstacle.pinchOffset = point - obstacle.position;
      obstacle.pinchSide = side;
      return (obstacle.hasPinchPoint = side.hasPinchPoint = true);
    }
  }
  return false;
}

/** Call once the particles have met every obstacle. It fades out as they are squeezed by as much as one of them can be. */
export function solvePinchPoint(step: ClothStep, obstacle: Obstacle): void {
  const other = obstacle.pinchSide;
  const cloth = step.cloth;
  const particles = cloth.particles;
  if (!other) return;
  const share: f32 = 1 - length(obstacle.pair!.squeezed) / (particles.typicalMass * cloth.thickness);
  if (!(share > 0)) return;
  const virtual = step.virtual;
  const normal = obstacle.pinchNormal;
  if (!findTriangle(step, obstacle, other, obstacle.position + obstacle.pinchOffset, normal, cloth.thickness * 3))
    return;
  const start = virtual.of(particles.previous);
  const near = heightOver(obstacle.planeAt(start, obstacle.reach), start);
  const far = heightOver(other.planeAt(start, other.reach), start);
  const squeeze = (cloth.thickness - maxf(near + far, 0) / 2) * share;
  if (squeeze <= 0) return;

  // The pads keep the triangle from tilting out of the thickness over the heavier one, on which it may be resting.
  const surface = start + scale(normal, far);
  let slips = zero4();
  for (let k = 0; k < 3; k++) {
    const slot = virtual.corner(k);
    const own = particles.contactMasses.at(slot);
    if (own == 0) continue;
    const before = dot(surface - particles.previous.at(slot), normal);
    const height = before + dot(other.strideOf(surface) - particles.stride(slot), normal);
    const change = scale(normal, height - clamp(height, minf(before, 0), maxf(before, cloth.thickness)));
    particles.displace(slot, change, zero4());
    other.proxy!.grip -= scale(change, own);
    slips = withLane(slips, k, length(slipOn(particles, other, slot, normal)) + slop() * 1e-6);
  }

  // Friction goes to the corners as they need it. By their weights, a light one would slip and let the triangle fold up.
  const mass = dot(virtual.weights, massesAt(cloth, virtual.a, virtual.b, virtual.c));
  const need = dot(slips, massesAt(cloth, virtual.a, virtual.b, virtual.c));
  for (let k = 0; k < 3; k++) {
    if (laneOf(slips, k))
      rub(step, obstacle, other, virtual.corner(k), normal, (squeeze * mass * laneOf(slips, k)) / need);
  }

  const squeezed = scale(normal, squeeze * mass);
  notePinch(obstacle, squeezed, surface);
  notePinch(other, -squeezed, surface);
}

function notePinch(obstacle: Obstacle, squeezed: Vec3, surface: Vec3): void {
  const pair = obstacle.pair!;
  if (isZero(pair.squeezed)) pair.pinchCenter = surface - obstacle.position;
  pair.squeezed += squeezed;
  pair.touches = obstacle.proxy!.pinches = true;
}
