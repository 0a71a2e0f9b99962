// Virtual particles against one obstacle, for one substep, after the particles themselves.
//
// Each particle has left its tangent plane. A convex obstacle lies wholly behind any one of those, so nearly every
// triangle is cleared without another look at the shape. On the rest, adaptive virtual particles are placed where the
// edges and the face come nearest to it (after Macklin et al. 2020, "Local optimization for robust signed distance field
// collision").
import { F4, abs4, isLess, maskBits, max4, min4, splat, zero4 } from "../../base/math/lanes";
import { HUGE, clamp, maxf, minf } from "../../base/math/scalar";
import { Vec3, cross, dot, largestOf, length, lengthSquared, lerp, scale, smallestOf } from "../../base/math/vec3";
import { limitLength, normalize, vec3, withW, xyzOf, yOf, zOf } from "../../base/math/vec3";
import { V4, spread, transpose } from "../../base/math/wide";
import { slop } from "../../base/tolerances";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";
import { Obstacle, Plane, Surface, heightOver } from "./obstacle";
import { passesUnder } from "./pinch";
import { solveTetherContact } from "./tether-contact";
import { VirtualParticle, massesAt } from "./virtual-particles";

/** The share of the thickness that adaptive ones keep. Much less would let a rim catch between particles, like a ratchet. */
const CLEARANCE: f32 = 0.95;
const MOST_PROBES = 4;
export const MOST_ADVANCES = 4;
/** Two tangent planes whose blend is shorter than this face apart: the edge runs through the obstacle, not over it. */
const LEAST_AGREEMENT: f32 = 0.3;

/**
 * Over a round surface of radius r, a triangle with sides of at most l and corners at r + t comes no nearer than
 * √((r + t)² − l²/3). The less it can sink, the less of a rim there is to catch on, so the clearance falls to half the
 * thickness. From there on the particles alone keep it.
 */
export function clearanceFrom(cloth: Cloth, obstacle: Obstacle): f32 {
  if (!cloth.adaptsVirtualParticles) return -1;
  const most = cloth.thickness * CLEARANCE;
  if (obstacle.surface != Surface.Round) return most;
  const radius = obstacle.radius - maxf(obstacle.length * obstacle.taperSine, 0) + cloth.thickness;
  const sag = radius - sqrt<f32>(maxf(radius * radius - (cloth.virtualSpan * cloth.virtualSpan) / 3, 0));
  return sag < cloth.thickness / 2 ? -1 : minf(sag, most);
}

/**
 * The tangent plane of a distant point is far wider than the obstacle, so a bullet would sweep up cloth that it misses. A
 * point that reaches its plane from farther off than this takes the plane at that spot instead (conservative advancement).
 * Only a convex obstacle lies wholly behind the new one.
 */
export function farGapOf(cloth: Cloth, obstacle: Obstacle): f32 {
  return obstacle.isConvex ? cloth.spacing / 2 : HUGE;
}

export function collideVirtualParticles(step: ClothStep, obstacle: Obstacle, isSolid: bool): void {
  // A trigger reports particles only.
  if (!isSolid) return;
  const cloth = step.cloth;
  const fabric = cloth.fabric;
  const corners = cloth.topology.corners.items;
  const planes = step.planes;
  const same = splat(slop() * 1e-3);
  for (let i = 0; i < obstacle.candidateCount; i++) {
    const quad = obstacle.candidates.at(i).quad;
    if (obstacle.clearance >= 0) {
      for (let k = fabric.quadStarts.at(quad), end = fabric.quadStarts.at(quad + 1); k < end; k++) {
        const first = fabric.quadCorners.at(k);
        const a = corners.at(first);
        const b = corners.at(first + 1);
        const c = corners.at(first + 2);
        const difference = max4(abs4(planes.at(b) - planes.at(a)), abs4(planes.at(c) - planes.at(a)));
        if (v128.any_true(isLess(same, difference)) && havePlanes(step, b, c))
          collideTriangle(step, obstacle, first, a, b, c);
      }
    }
    if (!cloth.virtualParticles.length) continue;
    for (let k = step.firstVirtuals.at(quad); k; k = step.nextVirtuals.at(k - 1)) {
      collideFixed(step, obstacle, cloth.virtualParticles.at(k - 1));
    }
  }
}

/** A particle without one is too far off for any point of its triangles to touch. */
function havePlanes(step: ClothStep, b: i32, c: i32): bool {
  return step.planePasses.at(b >> 2) == step.pass && step.planePasses.at(c >> 2) == step.pass;
}

function planesOf(step: ClothStep, a: i32, b: i32, c: i32): V4 {
  return transpose(step.planes.at(a), step.planes.at(b), step.planes.at(c), step.planes.at(c));
}

function heightsOver(planes: V4, point: Vec3): F4 {
  return planes.xyz.dot(spread(point)) + planes.w;
}

/** Whether three planes show that something is clear, given how high it is over each. */
function isCleared(obstacle: Obstacle, heights: F4, clearance: f32): bool {
  const low = maskBits(isLess(heights, splat(clearance))) & 7;
  return obstacle.isConvex ? low != 7 : low == 0;
}

/** Where a point ends the substep, as the obstacle sees it. */
function endOf(obstacle: Obstacle, position: Vec3, previous: Vec3): Vec3 {
  return position - obstacle.strideOf(previous);
}

function collideFixed(step: ClothStep, obstacle: Obstacle, virtual: VirtualParticle): void {
  if (!havePlanes(step, virtual.b, virtual.c)) return;
  const cloth = step.cloth;
  const start = virtual.of(cloth.particles.previous);
  const end = endOf(obstacle, virtual.of(cloth.particles.positions), start);
  const heights = heightsOver(planesOf(step, virtual.a, virtual.b, virtual.c), end);
  if (isCleared(obstacle, heights, cloth.thickness - slop() * 0.1)) return;
  touch(step, obstacle, virtual, obstacle.planeAt(start, obstacle.reach + cloth.thickness), cloth.thickness);
}

function collideTriangle(step: ClothStep, obstacle: Obstacle, first: i32, a: i32, b: i32, c: i32): void {
  const cloth = step.cloth;
  const previous = cloth.particles.previous.items;
  const positions = cloth.particles.positions.items;
  const planes = planesOf(step, a, b, c);
  const lowest = min4(
    heightsOver(planes, endOf(obstacle, positions.at(a), previous.at(a))),
    min4(
      heightsOver(planes, endOf(obstacle, positions.at(b), previous.at(b))),
      heightsOver(planes, endOf(obstacle, positions.at(c), previous.at(c))),
    ),
  );
  if (isCleared(obstacle, lowest, obstacle.clearance)) return;

  // It can keep no more than its corners do, and gives way where they are pinched, or pinned within the obstacle.
  const heights = vec3(
    heightOver(step.planes.at(a), previous.at(a)),
    heightOver(step.planes.at(b), previous.at(b)),
    heightOver(step.planes.at(c), previous.at(c)),
  );
  const clearance = minf(obstacle.clearance, smallestOf(heights));
  if (clearance < cloth.thickness / 2 - slop() * 0.1 || largestOf(heights) > obstacle.reach + cloth.thickness) return;
  let dips = 0;
  for (let k = 0; k < 3; k++) {
    const from = k == 0 ? a : k == 1 ? b : c;
    const to = k == 0 ? b : k == 1 ? c : a;
    const edge = previous.at(to) - previous.at(from);
    const hasDip = dot(step.planes.at(from), edge) < 0 && dot(step.planes.at(to), edge) > 0;
    dips += i32(hasDip);
    if ((hasDip || !obstacle.isConvex) && cloth.fabric.ownsEdge.at(first + k))
      collideEdge(step, obstacle, from, to, clearance);
  }
  if (dips > 1) collideFace(step, obstacle, a, b, c, clearance);
}

/**
 * The distance falls from one end and rises to the other, so its least lies between two tangent planes, and each probe
 * where they cross replaces one. The blend of the two that is parallel to the edge is the plane of contact.
 */
function collideEdge(step: ClothStep, obstacle: Obstacle, from: i32, to: i32, clearance: f32): void {
  const particles = step.cloth.particles;
  const start = particles.previous.at(from);
  const edge = particles.previous.at(to) - start;
  const fromEnd = endOf(obstacle, particles.positions.at(from), start);
  const toEnd = endOf(obstacle, particles.positions.at(to), start + edge);
  const reach = obstacle.reach + step.cloth.thickness;
  let falling = step.planes.at(from);
  let rising = step.planes.at(to);
  if (dot(falling, edge) >= 0 || dot(rising, edge) <= 0) {
    // Over a stair, both ends are nearest to treads, and the nose lies between.
    if (minf(heightOver(falling, toEnd), heightOver(rising, fromEnd)) >= clearance) return;
    const middle = obstacle.planeAt(start + scale(edge, 0.5), reach);
    if (dot(middle, edge) < 0) falling = middle;
    else rising = middle;
    if (dot(falling, edge) > 0 || dot(rising, edge) < 0 || dot(rising - falling, edge) <= 0) return;
  }

  let plane = zero4();
  let t: f32 = 0;
  for (let probes = 1; ; probes++) {
    const fall = dot(falling, edge);
    const rise = dot(rising, edge);
    t = clamp((heightOver(falling, start) - heightOver(rising, start)) / (rise - fall), 0, 1);
    const blend = lerp(falling, rising, fall / (fall - rise));
    const agreement = length(blend);
    if (!(agreement > 1e-3)) return;
    plane = scale(blend, 1 / agreement);
    if (minf(heightOver(plane, fromEnd), heightOver(plane, toEnd)) >= clearance) return;

    const point = start + scale(edge, t);
    const probed = obstacle.planeAt(point, reach);
    const distance = heightOver(probed, point);
    // A mesh has no inside, but shows one by a normal that is turned about.
    if (distance < 0 || dot(probed, plane) < -LEAST_AGREEMENT) {
      if (agreement < LEAST_AGREEMENT) return;
      if (distance < 0 && probes < MOST_PROBES && dot(probed, plane) > 0.9)
        plane = withW(plane, distance - dot(plane, point));
      break;
    }
    if (distance - heightOver(plane, point) < slop() * 0.05) break;
    if (probes == MOST_PROBES) {
      plane = withW(plane, distance - dot(plane, point));
      break;
    }
    if (dot(probed, edge) < 0) falling = probed;
    else rising = probed;
  }
  touch(step, obstacle, step.virtual.place(from, to, to, vec3(1 - t, t, 0)), plane, clearance);
}

/** Seen from well above the triangle, the nearest point of the obstacle is about the one that reaches highest. */
function collideFace(step: ClothStep, obstacle: Obstacle, a: i32, b: i32, c: i32, clearance: f32): void {
  const previous = step.cloth.particles.previous;
  const corner = previous.at(a);
  const base = previous.at(b) - corner;
  const side = previous.at(c) - corner;
  const across = cross(base, side);
  const squared = lengthSquared(across);
  if (squared < 1e-24) return;
  const outward = dot(across, step.planes.at(a) + step.planes.at(b) + step.planes.at(c));
  const normal = scale(across, copysign<f32>(1 / sqrt<f32>(squared), outward));
  const height = sqrt<f32>(sqrt<f32>(squared));

  let weights = xyzOf(splat(f32(1) / 3));
  let tip = corner;
  for (let probes = 0; probes < MOST_PROBES; probes++) {
    const above = corner + scale(base, yOf(weights)) + scale(side, zOf(weights)) + scale(normal, height);
    const probed = obstacle.planeAt(above, obstacle.reach + step.cloth.thickness + height);
    const distance = heightOver(probed, above);
    if (distance <= 0 || dot(probed, normal) < 0.5) return;
    tip = above - scale(xyzOf(probed), distance);
    const u = dot(cross(tip - corner, side), across) / squared;
    const v = dot(cross(base, tip - corner), across) / squared;
    weights = vec3(1 - u - v, u, v);
    // The edges see to the rest.
    if (smallestOf(weights) < 0) return;
    if (dot(probed, normal) > 0.999) break;
  }
  const plane = withW(normal, -dot(normal, tip));
  // That may be another part of a hollow shape, which hangs over the cloth.
  if (!obstacle.isConvex && heightOver(plane, corner) < -clearance) return;
  touch(step, obstacle, step.virtual.place(a, b, c, weights), plane, clearance);
}

/** Keeps it off a plane, as `collideParticles` does a particle. */
function touch(step: ClothStep, obstacle: Obstacle, virtual: VirtualParticle, plane: Plane, clearance: f32): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const start = virtual.of(particles.previous);
  const motion = virtual.of(particles.positions) - start - obstacle.strideOf(start);
  let contact = start;
  for (let advances = 0; advances < MOST_ADVANCES; advances++) {
    const gap = heightOver(plane, start) - clearance;
    if (!(gap > farGapOf(cloth, obstacle) && gap < -2 * dot(motion, plane))) break;
    contact = start + scale(motion, gap / -dot(motion, plane));
    plane = obstacle.planeAt(contact, obstacle.reach + cloth.thickness);
  }
  if (!passesUnder(cloth, obstacle, virtual)) pushOff(step, obstacle, virtual, plane, clearance, contact);
}

/** It and the body yield at once, by their masses, so the next contact sees what this one has done. */
export function pushOff(
  step: ClothStep,
  obstacle: Obstacle,
  virtual: VirtualParticle,
  plane: Plane,
  clearance: f32,
  contact: Vec3,
): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const start = virtual.of(particles.previous);
  const motion = virtual.of(particles.positions) - start - obstacle.strideOf(contact);
  const normal = xyzOf(plane);
  const approach = -dot(motion, normal);
  const depth = approach + clearance - heightOver(plane, start);
  const touchingGap = slop() * 0.5;
  if (depth > -touchingGap) obstacle.touches = true;
  if (!(depth > 0)) return;

  const shares = virtual.sharesIn(cloth);
  const mass = dot(shares, massesAt(cloth, virtual.a, virtual.b, virtual.c));
  const stopped = clamp(approach + touchingGap * 0.01, 0, depth);
  const yields = obstacle.proxy != null && obstacle.proxy!.maxInverseMass > 0;
  const share: f32 = yields ? shareAlong(obstacle, contact, normal, mass) : 1;
  const slip = motion + scale(normal, approach);
  const rubbed = yields ? scale(slip, shareAlong(obstacle, contact, normalize(slip), mass)) : slip;
  const felt = scale(normal, stopped * share) - limitLength(rubbed, stopped * share * obstacle.friction);
  const lift = scale(normal, (depth - stopped) * share);
  virtual.move(particles.positions, shares, felt + lift);
  virtual.move(particles.previous, shares, lift);
  step.press = maxf(step.press, stopped * share);
  if (!obstacle.pair) return;

  obstacle.push(step, scale(felt, -mass), cross(contact - obstacle.pivot, scale(felt, -mass)));
  if (!yields || !step.isAnchored) return;
  for (let k = 0; k < 3; k++) solveTetherContact(step, obstacle, virtual.corner(k), contact, normal);
}

/** The part of a correction that falls to cloth of this mass, and not to the body. */
function shareAlong(obstacle: Obstacle, point: Vec3, direction: Vec3, mass: f32): f32 {
  const proxy = obstacle.proxy!;
  return f32(1) / (mass * proxy.inverseMassAt(point - obstacle.pivot + proxy.center, direction) + 1);
}
