// What lets the lowest layer of a pile carry the rest.
//
// A particle that lies on something immovable is braced. Self-collision does not count on moving it that way, and so
// pushes the other particle the harder. The brace keeps what it took, and gives it to the particle just before obstacles
// act, so that they feel the whole load. It is the obstacle's normal, and in w that displacement (m).
import { Mask, zero4 } from "../math/lanes";
import { lesser } from "../math/scalar";
import { Vec3, dot, scale, splatW, withW, xyzOf } from "../math/vec3";
import { V3, pickV3, zeroV3 } from "../math/wide";
import { Particles, quadsOf } from "./particles";

/** The share of a push that a brace takes. Two particles that are braced against each other still have some give. */
const FIRMNESS: f32 = 0.9;

export function brace(particles: Particles, quad: i32, normals: V3, lanes: Mask): void {
  quadsOf(particles.braces)
    .at(quad)
    .assign(pickV3(lanes, normals, zeroV3()), zero4());
}

/** How a particle moves for a unit push in a direction (1/kg), and in w what its brace takes. */
export function responseTo(particles: Particles, slot: i32, direction: Vec3): v128 {
  const normal = xyzOf(particles.braces.at(slot));
  const taken = lesser(dot(direction, normal), 0) * FIRMNESS;
  return scale(withW(direction - scale(normal, taken), taken), particles.inverseMasses.at(slot));
}

/** Applies a push with such a response. Only the part `felt` changes the velocity. */
export function respond(particles: Particles, slot: i32, response: v128, push: f32, felt: f32): void {
  particles.displace(slot, scale(xyzOf(response), push), scale(xyzOf(response), push - felt));
  particles.braces.set(slot, particles.braces.at(slot) + scale(response - xyzOf(response), felt));
}

export function releaseBraces(particles: Particles): void {
  const positions = particles.positions.items;
  const braces = particles.braces.items;
  for (let slot = 0, count = particles.count; slot < count; slot++) {
    const held = braces.at(slot);
    positions.set(slot, positions.at(slot) + xyzOf(held) * splatW(held));
    braces.set(slot, zero4());
  }
}
