// What fabric loses as it bears a body. The reaction goes to whatever the cloth hangs from, so a free cloth has none of it.
import { zero4 } from "../../base/math/lanes";
import { diagonal, outer } from "../../base/math/mat3";
import { clamp, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, dot, length, limitLength, normalize, scale } from "../../base/math/vec3";
import { world } from "../../base/world";
import { ClothStep } from "./cloth-step";
import { Obstacle } from "./obstacle";

/** They are the pins, and the particles that are attached to bodies which the cloth cannot move. It must have some. */
export function measureAnchors(step: ClothStep): void {
  const cloth = step.cloth;
  const pinCount = cloth.pinned.length;
  let strides = zero4();
  let places = zero4();
  step.anchorSpread = diagonal(zero4());
  let count = 0;
  for (let i = 0; i < pinCount + step.attachmentCount; i++) {
    if (i >= pinCount && step.attachments.at(i - pinCount).proxy.maxInverseMass > 0) continue;
    const slot = i < pinCount ? cloth.pinned.at(i).slot : step.attachments.at(i - pinCount).slot;
    strides += cloth.particles.stride(slot);
    const place = cloth.particles.positions.at(slot);
    places += place;
    step.anchorSpread = step.anchorSpread.add(outer(place, place));
    count++;
  }
  step.anchorStride = scale(strides, 1 / f32(count));
  step.anchorCenter = scale(places, 1 / f32(count));
  step.anchorSpread = step.anchorSpread.add(outer(places, -step.anchorCenter)).scale(1 / f32(count));
}

/**
 * Fabric gives back less than it takes: its push fades as the body rises, and is gone at a length scale a second. With
 * no such loss, bodies bounce off a net that has no tethers. It never adds to the push, so it is no drag.
 */
export function keptShareOf(step: ClothStep, obstacle: Obstacle, push: Vec3): f32 {
  const rebound = dot(obstacle.stride - step.anchorStride, normalize(push)) / (step.h * world.lengthScale);
  return f32(1) - clamp(rebound, 0, 1);
}

/** The moment against rolling, which has an arm of half the thickness and never turns the body back. */
export function rollingResistance(step: ClothStep, obstacle: Obstacle, push: Vec3): Vec3 {
  const roll = scale(step.frameSpin, step.h) - obstacle.turn;
  const response = dot(normalize(roll), obstacle.proxy!.inverseInertia.mul(normalize(roll)));
  return limitLength(scale(roll, reciprocalOrZero(response)), (length(push) * step.cloth.thickness) / 2);
}
