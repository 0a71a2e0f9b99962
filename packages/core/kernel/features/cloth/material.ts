// From the user's settings to masses, gains and the length of a substep.
import { clamp, maxf, minf, reciprocalOrZero } from "../../base/math/scalar";
import { lendMasses } from "./attachments";
import { Cloth } from "./cloth";
import { LONG_RANGE_LEVELS } from "./fabric";
import { LEAST_SPAN } from "./long-range";
import { isInflated, prestrainOf } from "./pressure";
import { STIFFEST } from "./springs";

/** What a stiffness just over 0 means, for stretch and shear (N/m) and for bending (N·m). */
const LEAST_MODULUS: f32 = 0.1;
const LEAST_RIGIDITY: f32 = 1e-6;
/** The range of the automatic substep rate (Hz). The loads of contacts and of pressure may double the highest. */
const LOWEST_RATE: f32 = 300;
const HIGHEST_RATE: f32 = 960;
/** How far long-range springs carry a correction, in effect. */
const EDGES_PER_SUBSTEP: f32 = 3;
/**
 * The share of their gain that diagonals give up once long-range springs bear the shear. At full gain they crumple the
 * edges: a sheet of 256 × 256 over a ball shows 40% more strain.
 */
const DIAGONAL_RELIEF: f32 = 0.5;
/** Pressure moves a particle by no more than this share of an edge in a substep, if the rate allows. */
const PRESSURE_STRIDE: f32 = 0.02;
/** Layers that close by more than this share of the self-collision distance in a substep may get tangled. */
const SAFE_APPROACH: f32 = 0.15;
/** The strain that an edge may have for want of substeps. */
export const SPARE_STRAIN: f32 = 0.05;
/** A rate that strain has called for is kept until this share of it would do, since each change stirs the cloth. */
const KEPT_RATE: f32 = 0.7;
const MOST_SUBSTEPS: f32 = 64;

/**
 * least·10^(5k), from none at 0. Dividing by 1 − k³² changes it by 3% at 0.9, and lets it rise smoothly to as much as the
 * solver can give at 1.
 */
export function stiffnessCurve(k: f32, least: f32): f32 {
  if (k <= 0) return 0;
  let top = k;
  for (let i = 0; i < 5; i++) top *= top;
  // eˣ = (e^(x/256))²⁵⁶, where a short series will do.
  const y = k * (11.512925 / 256);
  let power: f32 = 1 + y * (1 + y * (0.5 + y / 6));
  for (let i = 0; i < 8; i++) power *= power;
  return (least * power) / maxf(1 - top, 1e-8);
}

/** N/m */
export function stretchModulus(cloth: Cloth): f32 {
  return stiffnessCurve(cloth.stretchStiffness, LEAST_MODULUS);
}

/** As much of that as the edges can give, with substeps of the present length (N/m). */
export function edgeModulus(cloth: Cloth): f32 {
  return minf(stretchModulus(cloth), (cloth.particles.typicalMass * STIFFEST * 0.5) / (cloth.h * cloth.h));
}

/** m/s */
export function waveSpeedOf(cloth: Cloth): f32 {
  return sqrt<f32>(stretchModulus(cloth) * reciprocalOrZero(cloth.particles.mass / cloth.fabric.area));
}

/**
 * A correction crosses only a few edges in each substep, so the fabric can only be as stiff as asked if the substeps
 * keep up with its waves. `load`, from 0 to 1, raises the rate for a cloth that bears a body or takes a
 * blow. Self-collision needs more the faster the cloth moves.
 */
export function substepsFor(cloth: Cloth, dt: f32, load: f32): i32 {
  if (cloth.substeps) return cloth.substeps;
  const density = cloth.particles.mass / cloth.fabric.area;
  let rate = waveSpeedOf(cloth) / (cloth.spacing * EDGES_PER_SUBSTEP);
  rate = maxf(rate, LOWEST_RATE + (HIGHEST_RATE - LOWEST_RATE) * load);
  if (cloth.selfCollision) {
    const needed = cloth.tree.longestStride / (cloth.h * cloth.selfCollisionDistance * SAFE_APPROACH);
    // The rate changes in large steps, since a new rate means tuning the fabric again.
    rate = maxf(rate, ceil<f32>(needed / LOWEST_RATE) * LOWEST_RATE);
  }
  rate = maxf(minf(rate, HIGHEST_RATE), rateForContacts(cloth));
  if (isInflated(cloth)) {
    rate = maxf(rate, sqrt<f32>(cloth.pressure * reciprocalOrZero(density * cloth.spacing * PRESSURE_STRIDE)));
  }
  rate = minf(rate, HIGHEST_RATE * 2);
  return i32(clamp(ceil<f32>(rate * dt - 0.01), 1, MOST_SUBSTEPS));
}

/**
 * Long-range springs and tethers are straight, so where cloth wraps a post or a corner the edges alone bear the load. A
 * contact force F moves a particle by F·h²/m, and its edges lag by about as much. That counts by its share of their whole
 * compliance h²/m + 1/k, and tells the rate that would keep it to `SPARE_STRAIN`.
 */
function rateForContacts(cloth: Cloth): f32 {
  const stiffness = stretchModulus(cloth) * cloth.h * cloth.h;
  const lack = stiffness * reciprocalOrZero(stiffness + cloth.particles.typicalMass);
  const factor = sqrt<f32>(((cloth.press / cloth.spacing) * lack) / SPARE_STRAIN);
  return (factor > KEPT_RATE ? maxf(factor, 1) : factor) / cloth.h;
}

/** The mass that a particle has unless it is pinned (kg). It is 0 only if the user's inverse mass is. */
export function ownMass(cloth: Cloth, slot: i32): f32 {
  const source = cloth.particles.sources.at(slot);
  const area = cloth.fabric.sourceAreas.at(source);
  // Particles that a tear has split share the mass by their areas.
  const share = cloth.fabric.areas.at(slot) / area;
  if (cloth.inverseMasses.length) return share * reciprocalOrZero(cloth.inverseMasses.at(source));
  // One that only slivers touch would otherwise be flung about by its neighbours.
  return share * maxf(area, cloth.spacing * cloth.spacing * 0.05) * cloth.density;
}

/** Follows a change of `particles.masses`. */
export function sumMasses(cloth: Cloth): void {
  const particles = cloth.particles;
  let squares: f32 = 0;
  particles.mass = 0;
  for (let slot = 0; slot < particles.count; slot++) {
    const mass = particles.masses.at(slot);
    particles.inverseMasses.set(slot, reciprocalOrZero(mass));
    particles.mass += mass;
    squares += mass * mass;
  }
  particles.typicalMass = squares * reciprocalOrZero(particles.mass);
}

/**
 * The stiffness that the edges cannot give is left to long-range springs, and what each level of those cannot
 * give is left to the next. Each half acts in every other substep, and so twice as hard.
 */
export function tuneFabric(cloth: Cloth): void {
  const fabric = cloth.fabric;
  const particles = cloth.particles;
  const squared = cloth.h * cloth.h;
  const stretch = stretchModulus(cloth) * squared;
  const edgePasses: f32 = fabric.isClosed ? 2 : 1;
  const edgeCeiling = particles.typicalMass * STIFFEST * 0.5 * edgePasses;
  lendMasses(cloth, true);
  fabric.stretch.tune(particles, stretch / edgePasses, true);
  fabric.stretch.prestrain = isInflated(cloth) ? prestrainOf(cloth, edgeCeiling / squared) : 0;
  let shortfall = stretch - edgeCeiling;
  const levelCeiling = edgeCeiling * 0.5 * f32(LEAST_SPAN * LEAST_SPAN);
  for (let level = 0; level < LONG_RANGE_LEVELS; level++) {
    fabric.longRange.at(level).tune(particles, shortfall, false);
    shortfall -= levelCeiling;
  }
  const shear = stiffnessCurve(cloth.shearStiffness, LEAST_MODULUS) * squared;
  fabric.longRangeShear.tune(particles, shear - edgeCeiling, false);
  const borne: f32 = fabric.longRangeShear.acts ? minf((shear - edgeCeiling) * reciprocalOrZero(levelCeiling), 1) : 0;
  for (let i = 0; i < 2; i++) {
    const half = fabric.halves.at(i);
    half.shear.tune(particles, shear * 2, true, 1 - DIAGONAL_RELIEF * borne);
    half.bend.tune(particles, stiffnessCurve(cloth.bendStiffness, LEAST_RIGIDITY) * squared * 2);
  }
  lendMasses(cloth, false);
}
