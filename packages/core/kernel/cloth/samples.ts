// Virtual particles: points between particles that collide in their stead. They have no state of their own.
//
//   x = Σ bᵢxᵢ        Δxᵢ = d·bᵢ / Σ bⱼ², which moves x by exactly d
import { F4, isLess, where, withLane, zero4 } from "../math/lanes";
import { clamp, greater } from "../math/scalar";
import { Vec3, dot, length, lengthSquared, scale, splatX, splatY, splatZ, vec3 } from "../math/vec3";
import { List } from "../memory/list";
import { Cloth } from "./cloth";
import { Quad, vectorIn } from "./particles";

/** Automatic samples lie about this many thicknesses apart, and cut an edge into no more than `MOST_PARTS`. */
const AUTO_SPACING: f32 = 3;
const MOST_PARTS: f32 = 4;

@record
export class Sample {
  weights!: Vec3;
  /** The part of a push that each particle takes. A pin's is dropped. */
  shares!: Vec3;
  a!: i32;
  b!: i32;
  c!: i32;
  /** What a push costs the obstacle (kg). */
  mass!: f32;

  of(vectors: List<Vec3>): Vec3 {
    const a = vectors.at(this.a);
    return a + (vectors.at(this.b) - a) * splatY(this.weights) + (vectors.at(this.c) - a) * splatZ(this.weights);
  }

  move(vectors: List<Vec3>, change: Vec3): void {
    vectors.set(this.a, vectors.at(this.a) + change * splatX(this.shares));
    vectors.set(this.b, vectors.at(this.b) + change * splatY(this.shares));
    vectors.set(this.c, vectors.at(this.c) + change * splatZ(this.shares));
  }
}

export function buildSamples(cloth: Cloth): void {
  const slots = cloth.particles.slots;
  const given = cloth.sampleIndices;
  cloth.samples.clear();
  for (let i = 0; i < given.length; i += 4) {
    const weights = vectorIn(cloth.sampleWeights, given.at(i + 3));
    addSample(cloth, slots.at(given.at(i)), slots.at(given.at(i + 1)), slots.at(given.at(i + 2)), weights);
  }
  if (cloth.placesSamples) {
    for (let i = 0; i < cloth.triangles.length; i += 3) {
      sampleTriangle(cloth, cloth.triangles.at(i), cloth.triangles.at(i + 1), cloth.triangles.at(i + 2));
    }
  }
  // These weigh nothing, so they never push.
  while (cloth.samples.length & 3) cloth.samples.append();
}

/** Covers a coarse triangle with a lattice, all but its corners. */
function sampleTriangle(cloth: Cloth, a: i32, b: i32, c: i32): void {
  const rest = cloth.particles.rest;
  const ab = rest.at(b) - rest.at(a);
  const ac = rest.at(c) - rest.at(a);
  const longest = greater(greater(length(ab), length(ac)), length(ac - ab));
  const parts = i32(clamp(ceil<f32>(longest / greater(cloth.thickness * AUTO_SPACING, 1e-20)), 1, MOST_PARTS));
  for (let i = 0; i < parts; i++) {
    for (let j = i ? 0 : 1; j < parts && i + j <= parts; j++) {
      addSample(cloth, a, b, c, scale(vec3(f32(i), f32(j), f32(parts - i - j)), 1 / f32(parts)));
    }
  }
}

function addSample(cloth: Cloth, a: i32, b: i32, c: i32, weights: Vec3): void {
  const masses = vec3(cloth.particles.masses.at(a), cloth.particles.masses.at(b), cloth.particles.masses.at(c));
  const sample = cloth.samples.append();
  sample.a = a;
  sample.b = b;
  sample.c = c;
  sample.weights = weights;
  sample.shares = where(isLess(zero4(), masses), scale(weights, 1 / lengthSquared(weights)));
  sample.mass = dot(sample.shares, masses);
}

/** Four samples, laid out as particles are, so that the same code can collide them. */
@record
export class SampleQuad {
  positions!: Embedded<Quad>;
  previous!: Embedded<Quad>;
  private gatheredPositions!: Embedded<Quad>;
  private gatheredPrevious!: Embedded<Quad>;

  /** Returns their masses. */
  gather(cloth: Cloth, quad: i32): F4 {
    let masses = zero4();
    for (let lane = 0; lane < 4; lane++) {
      const sample = cloth.samples.at(quad * 4 + lane);
      const position = sample.of(cloth.particles.positions);
      const previous = sample.of(cloth.particles.previous);
      this.positions.set(lane, position);
      this.gatheredPositions.set(lane, position);
      this.previous.set(lane, previous);
      this.gatheredPrevious.set(lane, previous);
      masses = withLane(masses, lane, sample.mass);
    }
    return masses;
  }

  /**
   * Passes their changes on to the particles, and returns the part of each that was. Samples share particles, so each
   * takes only what those before it have left undone.
   */
  scatter(cloth: Cloth, quad: i32): F4 {
    let parts = zero4();
    for (let lane = 0; lane < 4; lane++) {
      const sample = cloth.samples.at(quad * 4 + lane);
      const change = this.positions.at(lane) - this.gatheredPositions.at(lane);
      if (lengthSquared(change) == 0) continue;
      const left = this.positions.at(lane) - sample.of(cloth.particles.positions);
      const part = clamp(dot(left, change) / lengthSquared(change), 0, 1);
      sample.move(cloth.particles.positions, scale(change, part));
      sample.move(cloth.particles.previous, scale(this.previous.at(lane) - this.gatheredPrevious.at(lane), part));
      parts = withLane(parts, lane, part);
    }
    return parts;
  }
}
