// Virtual particles: points between particles that collide on those particles' behalf. They have no state of their own.
//
// x = Σ bᵢxᵢ Δxᵢ = d·bᵢ / Σ bⱼ², which moves x by exactly d
import { isLess, splat, where, zero4 } from "../../base/math/lanes";
import { clamp, maxf } from "../../base/math/scalar";
import { Vec3, dot, length, lengthSquared, scale, splatX, splatY, splatZ, vec3 } from "../../base/math/vec3";
import { List } from "../../base/memory/list";
import { scratchValues, scratchZeros } from "../../base/memory/scratch";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { vectorIn } from "./particles";

/** Obstacles are looked for in triangles that have stretched to this many times their size. */
const MOST_STRETCH: f32 = 1.5;
/**
 * Automatic virtual particles lie about this many thicknesses apart, and cut an edge into no more than `MOST_PARTS`.
 */
const AUTO_SPACING: f32 = 3;
const MOST_PARTS: f32 = 4;
/**
 * The weight that must be on free particles. Close to a pin that is inside a collider, a virtual particle could never
 * get out.
 */
const LEAST_FREEDOM: f32 = 0.6;

@record
export class VirtualParticle {
  weights!: Vec3;
  a!: i32;
  b!: i32;
  c!: i32;

  place(a: i32, b: i32, c: i32, weights: Vec3): VirtualParticle {
    this.a = a;
    this.b = b;
    this.c = c;
    this.weights = weights;
    return this;
  }

  corner(index: i32): i32 {
    return index == 0 ? this.a : index == 1 ? this.b : this.c;
  }

  of(vectors: List<Vec3>): Vec3 {
    const a = vectors.at(this.a);
    return a + (vectors.at(this.b) - a) * splatY(this.weights) + (vectors.at(this.c) - a) * splatZ(this.weights);
  }

  /** The part of a push that each particle takes. That of one which is pinned or attached is dropped. */
  sharesIn(cloth: Cloth): Vec3 {
    const masses = massesAt(cloth, this.a, this.b, this.c);
    return where(isLess(zero4(), masses), scale(this.weights, 1 / lengthSquared(this.weights)));
  }

  move(vectors: List<Vec3>, shares: Vec3, change: Vec3): void {
    vectors.set(this.a, vectors.at(this.a) + change * splatX(shares));
    vectors.set(this.b, vectors.at(this.b) + change * splatY(shares));
    vectors.set(this.c, vectors.at(this.c) + change * splatZ(shares));
  }
}

export function buildVirtualParticles(cloth: Cloth): void {
  const slots = cloth.particles.slots;
  const given = cloth.virtualIndices;
  cloth.virtualParticles.clear();
  cloth.virtualSpan = cloth.adaptsVirtualParticles ? cloth.fabric.longestEdge * MOST_STRETCH : 0;
  for (let i = 0; i < given.length; i += 4) {
    const weights = vectorIn(cloth.virtualWeights, given.at(i + 3));
    addVirtualParticle(cloth, slots.at(given.at(i)), slots.at(given.at(i + 1)), slots.at(given.at(i + 2)), weights);
  }
  for (let corner = 0; cloth.placesVirtualParticles && corner < cloth.topology.corners.length; corner += 3) {
    if (cloth.topology.corners.at(corner) >= 0) coverTriangle(cloth, corner);
  }
}

/** Covers a coarse triangle with a lattice, all but its corners and the edges that its neighbours cover. */
function coverTriangle(cloth: Cloth, first: i32): void {
  const a = cloth.topology.corners.at(first);
  const b = cloth.topology.corners.at(first + 1);
  const c = cloth.topology.corners.at(first + 2);
  const rest = cloth.particles.rest;
  const ab = rest.at(b) - rest.at(a);
  const ac = rest.at(c) - rest.at(a);
  const longest = maxf(maxf(length(ab), length(ac)), length(ac - ab));
  const parts = i32(clamp(ceil<f32>(longest / maxf(cloth.thickness * AUTO_SPACING, 1e-20)), 1, MOST_PARTS));
  const isFree = where(isLess(zero4(), massesAt(cloth, a, b, c)), splat(1));
  for (let i = 0; i < parts; i++) {
    for (let j = i ? 0 : 1; j < parts && i + j <= parts; j++) {
      const k = parts - i - j;
      if (i * j * k == 0 && !cloth.fabric.ownsEdge.at(first + (k == 0 ? 0 : i == 0 ? 1 : 2))) continue;
      const weights = scale(vec3(f32(i), f32(j), f32(k)), 1 / f32(parts));
      if (dot(weights, isFree) >= LEAST_FREEDOM) addVirtualParticle(cloth, a, b, c, weights);
    }
  }
}

export function massesAt(cloth: Cloth, a: i32, b: i32, c: i32): Vec3 {
  const masses = cloth.particles.contactMasses;
  return vec3(masses.at(a), masses.at(b), masses.at(c));
}

function addVirtualParticle(cloth: Cloth, a: i32, b: i32, c: i32, weights: Vec3): void {
  if ((a | b | c) < 0) return;
  const virtual = cloth.virtualParticles.append().place(a, b, c, weights);
  const rest = cloth.particles.rest;
  const place = virtual.of(rest);
  const farthest = maxf(maxf(length(rest.at(a) - place), length(rest.at(b) - place)), length(rest.at(c) - place));
  cloth.virtualSpan = maxf(cloth.virtualSpan, farthest * MOST_STRETCH);
}

/** Chains the cloth's own virtual particles by the quad of their first particle. */
export function chainVirtualParticles(step: ClothStep): void {
  const virtuals = step.cloth.virtualParticles;
  step.firstVirtuals = scratchZeros<i32>(step.cloth.particles.quadCount);
  step.nextVirtuals = scratchValues<i32>(virtuals.length);
  for (let i = virtuals.length - 1; i >= 0; i--) {
    const quad = virtuals.at(i).a >> 2;
    step.nextVirtuals.set(i, step.firstVirtuals.at(quad));
    step.firstVirtuals.set(quad, i + 1);
  }
}
