// The distance between two convex cores, or the depth of their overlap, from one algorithm.
//
// Along a unit vector n the cores are apart by gap(n) = min n·(b − a), and the answer is the n that makes that largest.
// GJK finds it when they are apart. When they are not, we pretend that B has moved along the best n so far until they
// just are; the direction that GJK then finds has a gap at least as large, so repeating this climbs to a maximum.
// There is no polytope to expand, every n on the way gives a true bound, and a good first guess ends it in a few steps.
import { at, sizeOf } from "../../base/language";
import { axisToward, largestAxis } from "../../base/math/axes";
import { F4, abs4, both, clamp4, flipSign, isAtMost, isLess, laneOf, maskBits, max4 } from "../../base/math/lanes";
import { pick, splat, zero4 } from "../../base/math/lanes";
import { HUGE, maxf } from "../../base/math/scalar";
import { Vec3, cross, dot, isZero, largestOf, length, lengthSquared, scale } from "../../base/math/vec3";
import { spread, transpose, v3 } from "../../base/math/wide";
import { Values } from "../../base/memory/arrays";
import { stackAlloc } from "../../base/memory/stack";
import { PlacedConvex, reach, support } from "../shapes/convex";
import { Shape } from "../shapes/shape";

const MAX_ITERATIONS: i32 = 40;

/** Three points of B − A, which may repeat. Each core's points are in its own frame, so they hold at any pose. */
@record
export class Simplex {
  @fixed(3) onA!: Values<Vec3>;
  @fixed(3) onB!: Values<Vec3>;

  set(index: i32, onA: Vec3, onB: Vec3): void {
    this.onA.set(index, onA);
    this.onB.set(index, onB);
  }

  fill(onA: Vec3, onB: Vec3): void {
    for (let i = 0; i < 3; i++) this.set(i, onA, onB);
  }
}

/** Two convex cores in B's frame, and the best that is known of their separation. */
@record
export class Gjk {
  a!: Embedded<PlacedConvex>;
  /** From A to B. */
  normal!: Vec3;
  /** On A's core. */
  point!: Vec3;
  b!: Shape;
  /** Between the cores, along the normal (m). */
  gap!: f32;
  /** The pair's tolerance (m). The search's own are far finer, in proportion. */
  slop!: f32;
  /** The share by which the gap between surfaces that are apart may be found too small. */
  slack!: f32;
  /** For a search that is given none. */
  ownSimplex!: Embedded<Simplex>;
  /** The simplex's points in B's frame. */
  @fixed(3) corners!: Values<Vec3>;
  /** A's share of the simplex's nearest point, in A's frame. */
  witness!: Vec3;

  gapAlong(normal: Vec3): f32 {
    return -reach(this.b, -normal) - this.a.reach(normal);
  }

  /**
   * Starts from a unit vector and, if there is one, the simplex of an earlier search, which it brings up to date.
   * Once the gap is known to exceed `limit` it stops, and `point` means nothing.
   */
  find(guess: Vec3, limit: f32, seed: Simplex | null = null): void {
    this.gap = -HUGE;
    this.climb(guess, limit, true, seed);
    // A deep maximum may lie on the far side of shapes that do not overlap at all. Plain GJK would find them apart.
    if (this.gap < -this.slop && this.climb(guess, limit, false, null)) this.climb(this.normal, limit, true, seed);
  }

  /**
   * As `find`, if the seed's triangle is still the face of B − A that is nearest to the origin, as it mostly is for flat
   * shapes. Returns false, and changes nothing, if it is not, or if the overlap is deep.
   */
  confirm(guess: Vec3, seed: Simplex): bool {
    const corner = seed.onB.at(0) - this.a.apply(seed.onA.at(0));
    const edgeOfA1 = this.a.axes.mul(seed.onA.at(1) - seed.onA.at(0));
    const edgeOfA2 = this.a.axes.mul(seed.onA.at(2) - seed.onA.at(0));
    const edge1 = seed.onB.at(1) - seed.onB.at(0) - edgeOfA1;
    const edge2 = seed.onB.at(2) - seed.onB.at(0) - edgeOfA2;
    const front = cross(edge1, edge2);
    const area = lengthSquared(front);
    const turned = cross(corner, front);
    const u = dot(edge2, turned);
    const v = -dot(edge1, turned);
    // The normal of a sliver is mostly rounding.
    const isSound = area > lengthSquared(edge1) * lengthSquared(edge2) * 1e-4;
    if (!(i32(isSound) & i32(u >= 0) & i32(v >= 0) & i32(u + v <= area))) return false;

    const normal = scale(flipSign(front, splat(dot(front, guess))), 1 / sqrt<f32>(area));
    const gap = this.gapAlong(normal);
    if (!(gap > maxf(dot(corner, normal) - this.slop * 1e-3, -this.slop))) return false;
    this.gap = gap;
    this.normal = normal;
    this.point = seed.onB.at(0) - corner + scale(scale(edgeOfA1, u) + scale(edgeOfA2, v), 1 / area);
    return true;
  }

  /** Looks for a shallower way out of an overlap, from the shallower end of each of both frames' axes. */
  searchWidely(): void {
    for (let i = 0; i < (this.a.shape ? 6 : 3); i++) {
      const local = axisToward(i % 3, zero4());
      const axis = i < 3 ? local : this.a.axes.mul(local);
      this.climb(this.gapAlong(axis) > this.gapAlong(-axis) ? axis : -axis, HUGE, true, null);
    }
  }

  /** Keeps what it finds only if that is better than what is known, and returns whether it was. */
  private climb(guess: Vec3, limit: f32, pretends: bool, seed: Simplex | null): bool {
    const standOff: f32 = pretends ? this.slop * 0.2 : -HUGE;
    const simplex = seed ? seed : this.ownSimplex;
    let normal = guess;
    let gap = -HUGE;
    let direction = guess;
    let target = zero4();
    let distance = HUGE;
    this.witness = zero4();

    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      const onA = this.a.localSupport(direction);
      const onB = support(this.b, -direction);
      const newest = onB - this.a.apply(onA);
      const gain = dot(newest, direction) - gap;
      if (gain > 0) {
        gap = dot(newest, direction);
        normal = direction;
        if (gap > limit) break;
      }
      const tolerance = this.slop * 1e-3 + largestOf(abs4(newest)) * 3e-7 + maxf(gap - this.b.radius, 0) * this.slack;
      const isNearest = distance - dot(newest - target, direction) < tolerance;
      if (isNearest && (gain < tolerance || isZero(target))) break;
      target = scale(normal, -maxf(standOff - gap, 0));

      let nearest = newest - target;
      if (iteration == 0) {
        if (!seed) simplex.fill(onA, onB);
        for (let i = 0; i < 3; i++) this.corners.set(i, simplex.onB.at(i) - this.a.apply(simplex.onA.at(i)));
        this.witness = onA;
      }
      if (iteration > 0 || seed) nearest = this.extend(simplex, onA, onB, newest, target);

      // With the target standing still, GJK only stops closing in when it has arrived or the cores overlap.
      const previous = distance;
      distance = length(nearest);
      if (distance < this.slop * 1e-4 || (distance >= previous && (gain <= 0 || !pretends))) break;
      const next = scale(nearest, 1 / distance);
      // The target has moved, but is still over the same face of B − A.
      if (isNearest && lengthSquared(next - direction) < 1e-12) break;
      direction = next;
    }

    if (gap <= this.gap) return false;
    this.gap = gap;
    this.normal = normal;
    this.point = this.a.apply(this.witness);
    return true;
  }

  /**
   * Puts a new point in the place of one that is not needed, and returns the way from the target to the simplex.
   * Each lane tries an edge from the newest point to an old one, and the triangle with the next old one too.
   */
  private extend(simplex: Simplex, onA: Vec3, onB: Vec3, newest: Vec3, target: Vec3): Vec3 {
    const old = this.corners;
    const apex = newest - target;
    const w = spread(apex);
    const e = transpose(old.at(0) - newest, old.at(1) - newest, old.at(2) - newest, old.at(0) - newest).xyz;
    const f = v3(nextLane(e.x), nextLane(e.y), nextLane(e.z));
    const lengths = max4(e.dot(e), splat(1e-30));
    const along = clamp4(-w.dot(e) / lengths, zero4(), splat(1));
    const onEdge = w.add(e.scale(along));
    const edgeScores = -onEdge.dot(onEdge);
    const n = e.cross(f);
    const areas = n.dot(n);
    const perArea = splat(1) / max4(areas, splat(1e-36));
    const turned = w.cross(n);
    const u = f.dot(turned) * perArea;
    const v = -e.dot(turned) * perArea;
    const isInside = both(both(isAtMost(zero4(), u), isAtMost(zero4(), v)), isAtMost(u + v, splat(1)));
    const isSound = isLess(lengths * nextLane(lengths) * splat(1e-10) + splat(1e-36), areas);
    const heights = w.dot(n);
    const faceScores = pick(both(isInside, isSound), -heights * heights * perArea * splat(0.9999), splat(-HUGE));

    const first = largestAxis(max4(edgeScores, faceScores));
    const second = (first + 1) % 3;
    const edge = old.at(first) - newest;
    const edgeOfA = simplex.onA.at(first) - onA;
    let nearest = apex;
    if (maskBits(isAtMost(edgeScores, faceScores)) & (1 << first)) {
      nearest = scale(cross(edge, old.at(second) - newest), laneOf(heights * perArea, first));
      this.witness = onA + scale(edgeOfA, laneOf(u, first)) + scale(simplex.onA.at(second) - onA, laneOf(v, first));
    } else {
      const t = laneOf(along, first);
      nearest = apex + scale(edge, t);
      // Rounding leaves a little along the edge, which would tilt the normal of shapes that are close.
      if (t > 0 && t < 1) nearest -= scale(edge, dot(nearest, edge) / lengthSquared(edge));
      this.witness = onA + scale(edgeOfA, t);
    }
    const third = 3 - first - second;
    simplex.set(third, onA, onB);
    old.set(third, newest);
    return nearest;
  }
}

/** On the thread's stack. */
export function stackGjk(b: Shape, slop: f32, slack: f32 = 0): Gjk {
  const separation = at<Gjk>(stackAlloc(sizeOf<Gjk>()));
  separation.b = b;
  separation.slop = slop;
  separation.slack = slack;
  return separation;
}

/** Cycles the first three lanes. The fourth repeats the first. */
export function nextLane(a: F4): F4 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 1);
}
