// Lets a light sheet catch and hold a body. The tethers stop the body and the fabric damps it. Both pass momentum to
// whatever the cloth hangs from, so a free cloth does neither.
import { laneOf, zero4 } from "../../base/math/lanes";
import { clamp, maxf, minf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, dot, largestOf, length, normalize, scale } from "../../base/math/vec3";
import { world } from "../../base/world";
import { ClothStep } from "./cloth-step";
import { Obstacle } from "./obstacle";

/** The loss in the fabric, as a share of the force for each m/s (Hunt and Crossley). With none, a ball bounces off a hammock. */
const LOSS: f32 = 1;
/** The share of a cell by which a particle may pass its tether. With less, a ball at rest keeps the cloth trembling. */
const ALLOWANCE: f32 = 0.1;

/** Of the pins, and the particles that are attached to bodies which the cloth cannot move. It must have some. */
export function meanAnchorStride(step: ClothStep): Vec3 {
  const cloth = step.cloth;
  let sum = zero4();
  let count = cloth.pinned.length;
  for (let i = 0; i < count; i++) sum += cloth.particles.stride(cloth.pinned.at(i).slot);
  for (let i = 0; i < step.attachmentCount; i++) {
    if (step.attachments.at(i).proxy.maxInverseMass > 0) continue;
    sum += cloth.particles.stride(step.attachments.at(i).slot);
    count++;
  }
  return scale(sum, 1 / f32(count));
}

/** Fabric gives back less than it takes as a body sinks and rises. Returns the push on the body, less that loss. */
export function afterLosses(step: ClothStep, obstacle: Obstacle, push: Vec3): Vec3 {
  const rebound = dot(obstacle.stride - step.anchorStride, normalize(push)) / (step.h * world.lengthScale);
  return scale(push, 1 - clamp(rebound * LOSS, -1, 1));
}

/** And as it rolls or spins in its hollow. Returns the moment of that, which is implicit and so never turns it back. */
export function rollingLoss(step: ClothStep, obstacle: Obstacle, push: Vec3): Vec3 {
  const proxy = obstacle.proxy!;
  const share = (LOSS * length(push) * largestOf(proxy.inverseMass)) / (step.h * world.lengthScale);
  // A third of the trace is a ball's inverse inertia, and no body's is over the whole of it.
  const inertia: f32 = 3 * reciprocalOrZero(proxy.inverseTrace);
  return scale(scale(step.frameSpin, step.h) - obstacle.turn, (inertia * share) / (3 * share + 1));
}

/**
 * Particles push with no more than their own mass allows, so a heavy body would part them and fall through. When one
 * that it presses on is past its tether and cannot slide off, since friction holds it or another tether pulls the other way,
 * the tether stops the body instead. It never pushes back, so it adds no energy. `normal` is the body's.
 */
export function solveTetherContact(step: ClothStep, obstacle: Obstacle, slot: i32, normal: Vec3): void {
  const cloth = step.cloth;
  const proxy = obstacle.proxy!;
  const position = cloth.particles.positions.at(slot);
  // The normal is from the start of the substep, and so must the arm be, or the push would spin a ball.
  const point = cloth.particles.previous.at(slot) - obstacle.pivot + proxy.center;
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
    stopped = maxf(stopped, minf(approach, -dot(normalize(tether), normal) * (excess - cloth.spacing * ALLOWANCE)));
    const across = tether - scale(normal, dot(tether, normal));
    if (dot(across, sideways) < 0 || length(across) < -dot(tether, normal) * obstacle.friction) isTrapped = true;
    sideways += across;
  }
  if (stopped == 0 || !isTrapped) return;

  const bodyInverseMass = proxy.inverseMassAt(point, normal);
  if (bodyInverseMass < proxy.minInverseMass) return;
  proxy.pushAt(point, scale(normal, -stopped / bodyInverseMass));
  obstacle.pair!.impulse += scale(normal, stopped / (bodyInverseMass * step.h));
}
