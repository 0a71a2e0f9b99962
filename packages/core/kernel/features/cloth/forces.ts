// What accelerates particles: gravity, the user's accelerations, the air, and the share of the frame's motion that
// they are made to follow.
import { addressOf, at, sizeOf, temporary } from "../../base/language";
import { abs4, max4, reciprocalOrZero4, splat, sqrt4 } from "../../base/math/lanes";
import { rotationMatrix } from "../../base/math/mat3";
import { maxf } from "../../base/math/scalar";
import { Vec3, cross, isZero, scale, splatW, xOf, xyzOf, yOf, zOf } from "../../base/math/vec3";
import { spread, transpose, unpack } from "../../base/math/wide";
import { Records, Values } from "../../base/memory/arrays";
import { ClothStep } from "./cloth-step";
import { Quad, quadsOf, vectorIn } from "./particles";
import { ClothPass, runClothPass } from "./passes";

/** kg/m³ */
const AIR_DENSITY: f32 = 1.225;
/** Drag along the surface, as a share of that across it. It is what makes a flag stream in a wind along its plane. */
const SKIN_FRICTION: f32 = 0.04;
/** About how often the air's forces are worked out (Hz). They are held in between. */
const AIR_RATE: f32 = 180;

/** Moves every particle on by one substep (Verlet). */
export function integrate(step: ClothStep): void {
  const cloth = step.cloth;
  const h = step.h;
  const keep: f32 = 1 / (cloth.damping * h + 1);
  // Damping draws velocities towards the frame's, not towards rest.
  let kick = scale(cloth.acceleration, h * h) + scale(step.frameVelocity, (1 - keep) * h);
  if (step.substep == 0) kick += scale(step.frameVelocity - cloth.frame.velocity, (1 - xOf(cloth.inertiaScale)) * h);

  step.kick = kick;
  step.kept = keep;
  step.hasKicks = updateKicks(step);
  runClothPass(step, ClothPass.Integrate);
}

export function integrateQuads(step: ClothStep, begin: i32, end: i32): void {
  const particles = step.cloth.particles;
  const kick = step.kick;
  const hasKicks = step.hasKicks;
  const positions = quadsOf(particles.positions);
  const previous = quadsOf(particles.previous);
  const kicks = at<Records<Quad>>(addressOf(step.kicks));
  const kept = splat(step.kept);
  for (let i = begin; i < end; i++) {
    const now = positions.at(i);
    const then = previous.at(i);
    const a = now.a;
    const b = now.b;
    const c = now.c;
    const d = now.d;
    let strideA = (a - then.a) * kept + kick;
    let strideB = (b - then.b) * kept + kick;
    let strideC = (c - then.c) * kept + kick;
    let strideD = (d - then.d) * kept + kick;
    if (hasKicks) {
      strideA += kicks.at(i).a;
      strideB += kicks.at(i).b;
      strideC += kicks.at(i).c;
      strideD += kicks.at(i).d;
    }
    then.a = a;
    then.b = b;
    then.c = c;
    then.d = d;
    now.a = a + strideA;
    now.b = b + strideB;
    now.c = c + strideC;
    now.d = d + strideD;
  }
}

/** Brings the kicks up to date, and returns whether there are any. */
function updateKicks(step: ClothStep): bool {
  const cloth = step.cloth;
  const inAir = cloth.drag > 0 || cloth.lift > 0;
  const accelerated = cloth.particleAccelerations.length > 0;
  const carried =
    (yOf(cloth.inertiaScale) != 1 || zOf(cloth.inertiaScale) != 1) &&
    !(isZero(step.frameSpin) && isZero(cloth.frame.spin));
  if (!inAir && !accelerated && !carried) return false;

  const interval = carried ? 1 : max(i32(f32(1) / (AIR_RATE * step.h) + 0.5), 1);
  if (step.substep % interval == 0) {
    runClothPass(step, ClothPass.ClearKicks);
    step.airTime = f32(interval) * step.h;
    if (inAir) {
      runClothPass(step, ClothPass.Air);
      runClothPass(step, ClothPass.AirKicks);
    }
    if (accelerated) addParticleAccelerations(step);
    if (carried) addFrameTurn(step);
  }
  return true;
}

/**
 * For a triangle of area A and unit normal n, moving through the air at u, with cos θ = n·û:
 *
 *   F = −½ρA|u|²·(drag·|cos θ|·û + lift·cos θ·(n − cos θ·û) + skin·(û − cos θ·n))
 *
 * The force is held for a while, so each particle's is capped at what would bring it to rest in that time. The
 * measure for that is the mass of air that it meets, which is summed in w.
 */
export function addAirForces(step: ClothStep, node: i32): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const positions = particles.positions.items;
  const previous = particles.previous.items;
  const kicks = step.kicks;
  const drag = splat(cloth.drag);
  const lift = splat(cloth.lift);
  const skin = splat(cloth.drag * SKIN_FRICTION);
  // Each corner takes a third of the force.
  const factor = splat((-AIR_DENSITY / 12) * step.h * step.h);
  const toAirMass = splat((AIR_DENSITY / 12) * maxf(cloth.drag, cloth.lift) * step.airTime);
  const toVelocity = splat(1 / (step.h * 3));

  const ranges = cloth.fabric.triangleRanges;
  for (let first = ranges.begin(node); first < ranges.end(node); first += 12) {
    const corners = at<Values<i32>>(cloth.fabric.triangles.data + usize(first) * sizeof<i32>());
    const a = measure(positions, previous, corners, 0);
    const b = measure(positions, previous, corners, 3);
    const c = measure(positions, previous, corners, 6);
    const d = measure(positions, previous, corners, 9);
    const across = transpose(a.side, b.side, c.side, d.side).xyz.cross(transpose(a.base, b.base, c.base, d.base).xyz);
    const u = transpose(a.strides, b.strides, c.strides, d.strides).xyz.scale(toVelocity).sub(spread(cloth.wind));

    // `across` is 2A·n, so `flow` is 2A·|u|·cos θ.
    const flow = across.dot(u);
    const speedSquared = u.dot(u);
    const fullFlow = sqrt4(across.dot(across) * speedSquared);
    const cosine = flow * reciprocalOrZero4(fullFlow);
    const alongU = drag * abs4(flow) - lift * cosine * flow + skin * fullFlow;
    const alongN = (lift - skin) * cosine * speedSquared;
    const force = unpack(u.scale(alongU * factor).add(across.scale(alongN * factor)), fullFlow * toAirMass);
    addToCorners(kicks, corners, 0, force.x);
    addToCorners(kicks, corners, 3, force.y);
    addToCorners(kicks, corners, 6, force.z);
    addToCorners(kicks, corners, 9, force.w);
  }
}

export function clearKicks(step: ClothStep, begin: i32, end: i32): void {
  memory.fill(addressOf(step.kicks) + usize(begin) * sizeOf<Quad>(), 0, usize(end - begin) * sizeOf<Quad>());
}

/** From the sums that `addAirForces` has left, for a range of quads. */
export function setAirKicks(step: ClothStep, begin: i32, end: i32): void {
  const particles = step.cloth.particles;
  const kicks = step.kicks;
  const inverseMasses = particles.inverseMasses.items;
  for (let slot = begin * 4; slot < end * 4; slot++) {
    const kick = scale(kicks.at(slot), inverseMasses.at(slot));
    kicks.set(slot, xyzOf(kick) / max4(splatW(kick), splat(1)));
  }
}

@value
class Triangle {
  base!: Vec3;
  side!: Vec3;
  /** The sum of its corners' displacements. */
  strides!: Vec3;
}

function measure(positions: Values<Vec3>, previous: Values<Vec3>, corners: Values<i32>, first: i32): Triangle {
  const i = corners.at(first);
  const j = corners.at(first + 1);
  const k = corners.at(first + 2);
  const a = positions.at(i);
  const b = positions.at(j);
  const c = positions.at(k);
  const triangle = temporary<Triangle>();
  triangle.base = b - a;
  triangle.side = c - a;
  triangle.strides = a - previous.at(i) + (b - previous.at(j)) + (c - previous.at(k));
  return triangle;
}

export function addToCorners(sums: Values<Vec3>, corners: Values<i32>, first: i32, value: Vec3): void {
  const i = corners.at(first);
  const j = corners.at(first + 1);
  const k = corners.at(first + 2);
  sums.set(i, sums.at(i) + value);
  sums.set(j, sums.at(j) + value);
  sums.set(k, sums.at(k) + value);
}

function addParticleAccelerations(step: ClothStep): void {
  const particles = step.cloth.particles;
  const toKick = rotationMatrix(step.frame.rotation).scale(step.h * step.h);
  for (let slot = 0; slot < particles.count; slot++) {
    const acceleration = vectorIn(step.cloth.particleAccelerations, particles.sources.at(slot));
    step.kicks.set(slot, step.kicks.at(slot) + toKick.mul(acceleration));
  }
}

/**
 * A point at r that moves at v within a turning frame accelerates by α × r + 2ω × v + ω × (ω × r). Supplying a share of
 * that cancels the same share of the inertial forces: the angular scale governs the first two terms.
 */
function addFrameTurn(step: ClothStep): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const h = step.h;
  const starts = step.substep == 0;
  const turn = scale(step.frameSpin, h);
  const lastTurn = starts ? scale(cloth.frame.spin, h) : turn;
  const lastShift = scale(starts ? cloth.frame.velocity : step.frameVelocity, h);
  const center = step.frame.position - scale(step.frameVelocity, h);
  for (let slot = 0; slot < particles.count; slot++) {
    const arm = particles.positions.at(slot) - center;
    const within = particles.stride(slot) - lastShift - cross(lastTurn, arm);
    const angular = cross(turn - lastTurn, arm) + cross(turn + lastTurn, within);
    const centripetal = scale(cross(turn, cross(turn, arm)) + cross(lastTurn, cross(lastTurn, arm)), 0.5);
    const kick = scale(angular, 1 - yOf(cloth.inertiaScale)) + scale(centripetal, 1 - zOf(cloth.inertiaScale));
    step.kicks.set(slot, step.kicks.at(slot) + kick);
  }
}
