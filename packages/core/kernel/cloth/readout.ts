// Reading cloth: positions and normals for drawing, three floats to a particle in the user's order, and the hash.
import { mix, mixVector } from "../hash";
import { Mat3, rotationMatrix } from "../math/mat3";
import { Pose } from "../math/pose";
import { conjugate } from "../math/quat";
import { isZero, lerp, normalizeOr, vec3 } from "../math/vec3";
import { world } from "../world";
import { Cloth } from "./cloth";
import { sumNormals } from "./placement";

const VECTOR_BYTES: usize = 3 * sizeof<f32>();

/** `alpha` blends from before the last step (0) to the present (1). `out` needs room for one more float. */
export function writeWorldPositions(cloth: Cloth, alpha: f32, out: usize): void {
  const particles = cloth.particles;
  const origin = particles.origin;
  const slots = particles.slots.items;
  const positions = particles.positions.items;
  const before = particles.before.items;
  for (let index = 0, count = particles.count; index < count; index++, out += VECTOR_BYTES) {
    const slot = slots.at(index);
    const position = alpha == 1 ? positions.at(slot) : lerp(before.at(slot), positions.at(slot), alpha);
    v128.store(out, position + origin, 0, 4);
  }
}

/** The same in local space, where each end of the blend is measured from the frame of its time. */
export function writeLocalPositions(cloth: Cloth, alpha: f32, out: usize): void {
  const particles = cloth.particles;
  const slots = particles.slots.items;
  const positions = particles.positions.items;
  const before = particles.before.items;
  const fromNow = intoFrame(cloth.frame).scale(alpha);
  const fromBefore = intoFrame(cloth.previousFrame).scale(1 - alpha);
  const offset =
    fromNow.mul(particles.origin - cloth.frame.position) +
    fromBefore.mul(particles.origin - cloth.previousFrame.position);
  // V8 moves work into a loop, and only back out of one whose test comes last.
  let index = 0;
  do {
    const slot = slots.at(index);
    const position = fromNow.mul(positions.at(slot)) + fromBefore.mul(before.at(slot)) + offset;
    v128.store(out + usize(index) * VECTOR_BYTES, position, 0, 4);
  } while (++index < particles.count);
}

/** Unit normals in local space. */
export function writeNormals(cloth: Cloth, out: usize): void {
  const normals = sumNormals(cloth);
  const toLocal = intoFrame(cloth.frame);
  for (let index = 0; index < cloth.particles.count; index++, out += VECTOR_BYTES) {
    v128.store(out, normalizeOr(toLocal.mul(normals.at(cloth.particles.slots.at(index))), vec3(0, 0, 1)), 0, 4);
  }
}

export function sampleCount(cloth: Cloth): i32 {
  let count = cloth.samples.length;
  while (count > 0 && isZero(cloth.samples.at(count - 1).weights)) count--;
  return count;
}

/** Six floats for each sample: its three particles, then their weights. `out` needs room for one more. */
export function writeSamples(cloth: Cloth, out: usize): void {
  const indices = cloth.particles.indices;
  for (let i = 0, count = sampleCount(cloth); i < count; i++, out += VECTOR_BYTES * 2) {
    const sample = cloth.samples.at(i);
    v128.store(out, vec3(f32(indices.at(sample.a)), f32(indices.at(sample.b)), f32(indices.at(sample.c))), 0, 4);
    v128.store(out + VECTOR_BYTES, sample.weights, 0, 4);
  }
}

function intoFrame(frame: Pose): Mat3 {
  return rotationMatrix(conjugate(frame.rotation));
}

export function particleCount(): i32 {
  let count = 0;
  for (let id = 0; id < world.cloths.idLimit; id++)
    if (world.cloths.has(id)) count += world.cloths.at(id).particles.count;
  return count;
}

export function hashCloths(hash: u64): u64 {
  for (let id = 0; id < world.cloths.idLimit; id++) {
    if (!world.cloths.has(id)) continue;
    const cloth = world.cloths.at(id);
    const particles = cloth.particles;
    hash = mixVector(mix(hash, (u64(id) << 32) | u64(cloth.isAsleep)), particles.origin);
    hash = mixVector(mixVector(hash, cloth.frame.position), cloth.frame.rotation);
    for (let slot = 0; slot < particles.count; slot++) {
      hash = mixVector(mixVector(hash, particles.positions.at(slot)), particles.previous.at(slot));
    }
  }
  return hash;
}
