// The coarse level of a large cloth, which has a point for each quad. Its longest springs join those points, so they
// take a quarter of the work. Each point starts at the middle of its quad, which then moves as the point has.
import { splat } from "../../base/math/lanes";
import { Vec3 } from "../../base/math/vec3";
import { Cloth } from "./cloth";
import { Particles, Quad, quadsOf } from "./particles";
import { NOWHERE } from "./topology";

export function middleOf(quad: Quad): Vec3 {
  return (quad.a + quad.b + (quad.c + quad.d)) * splat(0.25);
}

export function restrictQuads(cloth: Cloth, begin: i32, end: i32): void {
  const quads = quadsOf(cloth.particles.positions);
  const points = cloth.fabric.coarsePoints.items;
  for (let i = begin; i < end; i++) points.at(i).position = middleOf(quads.at(i));
}

export function prolongQuads(cloth: Cloth, begin: i32, end: i32): void {
  const quads = quadsOf(cloth.particles.positions);
  const points = cloth.fabric.coarsePoints.items;
  for (let i = begin; i < end; i++) {
    const quad = quads.at(i);
    const change = points.at(i).position - middleOf(quad);
    quad.a += change;
    quad.b += change;
    quad.c += change;
    quad.d += change;
  }
}

/** It is 0 if any of the four is pinned. */
export function inverseMassOfQuad(particles: Particles, quad: i32): f32 {
  let mass: f32 = 0;
  for (let slot = quad * 4; slot < quad * 4 + 4; slot++) {
    if (particles.inverseMasses.at(slot) == 0) return 0;
    mass += 1 / particles.inverseMasses.at(slot);
  }
  return 1 / mass;
}

/** Whether edges of its own join a quad's particles. One that lies across a cut must not move as a whole. */
export function isWhole(cloth: Cloth, quad: i32): bool {
  const topology = cloth.topology;
  if (quad * 4 + 4 > cloth.particles.count) return false;
  let joined = 1;
  for (let i = 0; i < 12 && joined != 15; i++) {
    if (!((joined >> (i & 3)) & 1)) continue;
    for (let corner = topology.firstAt(quad * 4 + (i & 3)); corner != NOWHERE; corner = topology.next(corner)) {
      for (let places = 1; places < 3; places++) {
        const slot = topology.neighbour(corner, places);
        if (slot >> 2 == quad) joined |= 1 << (slot & 3);
      }
    }
  }
  return joined == 15;
}
