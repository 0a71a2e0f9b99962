// Cloth that lies between two colliders with less room than its thickness.
//
// It gives way to the middle of the gap, and leaves it to the bodies' own contact to keep them apart. The force of that
// contact is shared among the pinched particles by how far each is squeezed, and bounds their friction on both sides.
// Colliders that no force moves press as hard as it would take to undo the squeeze in a substep.
//
// The cloth is far lighter than the bodies, so it counts as a lining of the rougher one, which takes all of its pull. The
// smoother one rubs on that lining through the bodies' contact (`pinched-contacts.ts`).
import {
  F4,
  Mask,
  both,
  clamp4,
  isLess,
  laneOf,
  maskBits,
  max4,
  pick,
  splat,
  sqrt4,
  zero4,
} from "../../base/math/lanes";
import { maxf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, cross, dot, isZero, length, limitLength, normalize, scale, wOf, withW } from "../../base/math/vec3";
import { xyzOf } from "../../base/math/vec3";
import { V3, laneVector, pickV3, spread, transpose } from "../../base/math/wide";
import { world } from "../../base/world";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { Obstacle, heightOver } from "./obstacle";
import { ClothPair } from "./pairs";
import { Particles, quadsOf } from "./particles";
import { VirtualParticle } from "./virtual-particles";

/** A squeezed particle still keeps this share of the thickness from a floor or a mesh, so that it stays on its side. */
export const LEAST_CLEARANCE: f32 = 0.25;

/** The mean force on a collider, over the rigid step, from those beyond the cloth that it last pinched (N). */
export function pinchForceOn(pair: ClothPair): f32 {
  if (isZero(pair.squeezed)) return 0;
  const collider = pair.collider;
  const direction = normalize(pair.squeezed);
  let sum: f32 = 0;
  for (let i = 0; i < collider.contacts.length; i++) {
    const contact = collider.contacts.at(i);
    const side: f32 = contact.colliderA == collider ? 1 : -1;
    for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
      const impulse = dot(manifold.impulses, splat(1)) + wOf(manifold.impulses);
      sum += impulse * maxf(side * dot(manifold.normal, direction), 0);
    }
  }
  return sum / world.dt;
}

/** Whether the first side of a pinch is the one that the cloth lines. Of two that are as rough, it is the heavier. */
export function isLined(a: ClothPair, b: ClothPair): bool {
  return a.collider.friction == b.collider.friction ? isLighter(b, a) : a.collider.friction > b.collider.friction;
}

/** The lighter side has the pinch to itself, where a table may have many. It gives the pressure and keeps the slip. */
export function isLighter(a: ClothPair, b: ClothPair): bool {
  const first = a.collider.body;
  const second = b.collider.body;
  if (first.isDynamic != second.isDynamic) return first.isDynamic;
  return first.isDynamic && first.mass != second.mass ? first.mass < second.mass : a.otherId > b.otherId;
}

/** Works out the pressure and the plane of a collider's pinch for a substep, from what it squeezed in the last. */
export function startPinch(step: ClothStep, obstacle: Obstacle): void {
  const pair = obstacle.pair;
  obstacle.pinchPlane = zero4();
  obstacle.pinchScale = 1;
  if (!pair || !pair.collider.body.isDynamic) return;
  obstacle.pinchScale = obstacle.pinchForce * step.h * step.h * reciprocalOrZero(length(pair.squeezed));
  if (isZero(pair.squeezed)) return;
  const normal = normalize(pair.squeezed);
  obstacle.pinchPlane = withW(normal, -dot(normal, obstacle.position + pair.pinchCenter));
}

/**
 * Which of four particles are entering a body's pinch: they last touched another collider or were entering already, and
 * are no farther from its plane than a wrinkle of one cell. The body has sunk through the cloth, so its side would stop them. They must meet it as its face.
 */
export function entering(cloth: Cloth, obstacle: Obstacle, quad: i32, points: V3, normals: V3): Mask {
  const direction = spread(obstacle.pinchPlane);
  const isLow = isLess(
    splat(-2 * cloth.thickness - cloth.spacing),
    direction.dot(points) + splat(wOf(obstacle.pinchPlane)),
  );
  const touchers = cloth.particles.touchersOf(quad);
  const touchedOther = both(i32x4.ne(touchers, i32x4.splat(obstacle.toucher)), i32x4.ne(touchers, zero4()));
  const facing = direction.dot(normals);
  return both(both(isLow, touchedOther), both(isLess(splat(-0.5), facing), isLess(facing, splat(0.99))));
}

/** The same for a point between particles, all of which must lie near that plane. */
export function passesUnder(cloth: Cloth, obstacle: Obstacle, virtual: VirtualParticle): bool {
  const plane = obstacle.pinchPlane;
  if (isZero(plane)) return false;
  const previous = cloth.particles.previous;
  if (obstacle.hasPinchPoint && abs<f32>(heightOver(plane, virtual.of(previous))) < 2 * cloth.thickness) return true;
  const a = abs<f32>(heightOver(plane, previous.at(virtual.a)));
  const b = abs<f32>(heightOver(plane, previous.at(virtual.b)));
  const c = abs<f32>(heightOver(plane, previous.at(virtual.c)));
  const toucher = cloth.particles.touchers.at(virtual.a);
  const wrinkle: f32 = toucher && toucher != obstacle.toucher ? cloth.spacing : 0;
  return maxf(a, maxf(b, c)) < 2 * cloth.thickness + wrinkle;
}

/**
 * How much of their clearance four particles lack on each side (m). A wedge of 53°, the widest that the default friction
 * can grip, holds them as parallel faces do. One of 84° lets them out, so that the corner of a wall and a floor is no pinch.
 */
export function squeezeOf(cloth: Cloth, quad: i32, normal: V3, distance: F4): F4 {
  const touches = quadsOf(cloth.particles.touches).at(quad);
  const other = transpose(touches.a, touches.b, touches.c, touches.d);
  const opposition = clamp4((-normal.dot(other.xyz) - splat(0.1)) * splat(2), zero4(), splat(1));
  return opposition * max4(splat(cloth.thickness) - max4(distance + other.w, zero4()) * splat(0.5), zero4());
}

/** The normal of the plane that halves the wedge. Pushes along the sides' own would add up to one that is out of it. */
export function acrossWedge(particles: Particles, quad: i32, normal: V3): V3 {
  const across = normal.sub(quadsOf(particles.touches).at(quad).gather());
  return across.scale(splat(1) / sqrt4(across.dot(across)));
}

/** Leaves word, in some lanes of a quad, for the next collider that they touch. */
export function noteTouch(particles: Particles, toucher: v128, quad: i32, lanes: Mask, normal: V3, w: F4): void {
  const touches = quadsOf(particles.touches).at(quad);
  const old = transpose(touches.a, touches.b, touches.c, touches.d);
  touches.assign(pickV3(lanes, normal, old.xyz), pick(lanes, w, old.w));
  particles.setTouchers(quad, pick(lanes, toucher, particles.touchersOf(quad)));
}

/** The friction on a quad's squeezed particles. The later of the two sides applies that of both. */
export function rubPinched(step: ClothStep, obstacle: Obstacle, quad: i32, normals: V3, squeeze: F4): void {
  obstacle.proxy!.pinches = true;
  for (let lanes = maskBits(isLess(zero4(), squeeze)); lanes; lanes &= lanes - 1) {
    const lane = ctz<i32>(lanes);
    const other = findEarlier(step, obstacle, abs(step.cloth.particles.touchers.at(quad * 4 + lane)));
    if (other) rub(step, other, obstacle, quad * 4 + lane, laneVector(normals, lane), laneOf(squeeze, lane));
  }
}

function findEarlier(step: ClothStep, obstacle: Obstacle, toucher: i32): Obstacle | null {
  const latest = obstacle.opposite;
  if (latest && latest.toucher == toucher) return latest;
  for (let i = 0; toucher && step.obstacles.at(i) != obstacle; i++) {
    if (step.obstacles.at(i).toucher == toucher) return (obstacle.opposite = step.obstacles.at(i));
  }
  return null;
}

/** The rougher side acts last, so that the particle goes with it where the two slide on each other. */
export function rub(step: ClothStep, a: Obstacle, b: Obstacle, slot: i32, normal: Vec3, squeeze: f32): void {
  const particles = step.cloth.particles;
  step.wasPinched.set(slot, true);
  const light = isLighter(a.pair!, b.pair!) ? a : b;
  const rough = isLined(a.pair!, b.pair!) ? a : b;
  const pressure = squeeze * light.pinchScale;
  const pull = grip(step, rough == a ? b : a, slot, normal, pressure) + grip(step, rough, slot, normal, pressure);
  const proxy = rough.proxy!;
  proxy.grip -= pull;
  proxy.gripMoment -= cross(particles.previous.at(slot) - rough.pivot, pull);
  if (step.remaining > 0) return;

  const body = proxy.body;
  const position = particles.positions.at(slot);
  let motion = position - particles.before.at(slot);
  const point = position + particles.origin;
  if (body.isAwake) motion -= point - body.previous.apply(body.pose.unapply(point));
  light.pair!.slip += scale(withW(motion - scale(normal, dot(motion, normal)), world.dt), squeeze);
}

/** Returns the push that it gave the particle (kg·m). */
function grip(step: ClothStep, side: Obstacle, slot: i32, normal: Vec3, pressure: f32): Vec3 {
  const particles = step.cloth.particles;
  const change = -limitLength(slipOn(particles, side, slot, normal), pressure * side.friction);
  particles.displace(slot, change, zero4());
  const push = scale(change, particles.masses.at(slot));
  side.pair!.impulse += scale(push, 1 / step.h);
  return push;
}

/** In this substep. The body will not move as its proxy has yielded, so the cloth must not either. */
export function slipOn(particles: Particles, side: Obstacle, slot: i32, normal: Vec3): Vec3 {
  const proxy = side.proxy!;
  const arm = particles.previous.at(slot) - side.pivot;
  const motion =
    particles.stride(slot) - (proxy.stride - proxy.strideGained) - cross(proxy.turn - proxy.turnGained, arm);
  return xyzOf(motion - scale(normal, dot(motion, normal)));
}
