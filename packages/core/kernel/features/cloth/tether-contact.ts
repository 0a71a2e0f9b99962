// Lets a light sheet catch and hold a body, by passing its momentum along the tethers to whatever the cloth hangs from.
import { laneOf, zero4 } from "../../base/math/lanes";
import { clamp, maxf, minf } from "../../base/math/scalar";
import { Vec3, cross, dot, length, lengthSquared, normalize, scale } from "../../base/math/vec3";
import { restNormal } from "./build-fabric";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { Obstacle } from "./obstacle";

/** A tether that leaves the rest shape at more than this sine, which is 30°, comes out of a pocket. */
const POCKET: f32 = 0.5;

/**
 * Particles push with no more than their own mass allows, so a heavy body would part them and fall through. When one
 * that it presses on, itself or through a virtual particle, is past its tether and cannot slide off, since friction holds
 * it or another tether pulls the other way, the tether stops the body instead. It never pushes back, so it adds no energy.
 * `normal` is the body's.
 */
export function solveTetherContact(step: ClothStep, obstacle: Obstacle, slot: i32, contact: Vec3, normal: Vec3): void {
  const cloth = step.cloth;
  const proxy = obstacle.proxy!;
  const position = cloth.particles.positions.at(slot);
  // The normal is from the start of the substep, and so must the arm be, or the push would spin a ball.
  const point = contact - obstacle.pivot + proxy.center;
  const motion = proxy.strideAt(point);
  let stopped: f32 = 0;
  let sideways = zero4();
  let isTrapped = false;
  for (let set = 0; set < cloth.tethers.setCount; set++) {
    const anchor = cloth.tethers.anchorOf(set, slot);
    const tether = anchor.position - position;
    const excess = length(tether) - cloth.tethers.lengthOf(set, slot);
    if (excess <= 0 || dot(tether, normal) >= 0 || laneOf(step.tetherShares, set) < 1) continue;
    const approach = dot(motion - cloth.particles.stride(cloth.particles.slotOf(anchor)), normal);
    stopped = maxf(stopped, minf(approach, -dot(normalize(tether), normal) * excess));
    const across = tether - scale(normal, dot(tether, normal));
    if (dot(across, sideways) < 0 || length(across) < -dot(tether, normal) * obstacle.friction) isTrapped = true;
    sideways += across;
  }
  if (stopped == 0 || !isTrapped || !isSurrounded(cloth, slot)) return;

  const bodyInverseMass = proxy.inverseMassAt(point, normal);
  if (bodyInverseMass < proxy.minInverseMass) return;
  const size = minf(stopped / bodyInverseMass, step.mostTetherPush - step.tetherPush);
  step.tetherPush += size;
  const push = scale(normal, -size) + frictionAt(step, obstacle, point, normal, size);
  obstacle.push(step, push, cross(contact - obstacle.pivot, push));
}

/**
 * The friction that goes with a tether's push. Taut cloth stays with its anchors only along directions in which they are
 * spread out, compared with how far off they are. In any other it swings with the body, as a hammock or a bag does.
 */
function frictionAt(step: ClothStep, obstacle: Obstacle, point: Vec3, normal: Vec3, push: f32): Vec3 {
  const proxy = obstacle.proxy!;
  const motion = proxy.strideAt(point) - step.anchorStride;
  const slip = motion - scale(normal, dot(motion, normal));
  const spread = step.anchorSpread.mul(normalize(slip));
  const held = spread - scale(normal, dot(spread, normal));
  const course = normalize(held);
  const hold = minf(length(held) / (lengthSquared(step.anchorCenter - point) + 1e-20), 1);
  const stop = dot(slip, course) / maxf(proxy.inverseMassAt(point, course), proxy.minInverseMass);
  return scale(course, -clamp(stop, 0, push * obstacle.friction * hold));
}

/**
 * Whether the cloth round a particle is held on both sides: at rest, it lies between two anchors or in a pocket. If not,
 * as in a curtain, the cloth can run off a body, however its straight tethers may catch.
 */
function isSurrounded(cloth: Cloth, slot: i32): bool {
  const corner = cloth.topology.firstAt(slot);
  const normal = normalize(restNormal(cloth, corner - (corner % 3)));
  for (let set = 0; set < cloth.tethers.setCount; set++) {
    const course = restCourse(cloth, set, slot);
    if (abs<f32>(dot(course, normal)) > POCKET) return true;
    for (let other = 0; other < set; other++) if (dot(course, restCourse(cloth, other, slot)) < 0) return true;
  }
  return false;
}

function restCourse(cloth: Cloth, set: i32, slot: i32): Vec3 {
  const particles = cloth.particles;
  return normalize(particles.rest.at(particles.slotOf(cloth.tethers.anchorOf(set, slot))) - particles.rest.at(slot));
}
