// A cloth's particles. They lie in slots, ordered so that neighbours in the cloth are neighbours in memory. Four
// consecutive slots are a quad, which is what the wide passes take at a time.
import { addressOf, at, sizeOf } from "../../base/language";
import { F4, abs4, max4, zero4 } from "../../base/math/lanes";
import { Vec3, allFinite, largestOf } from "../../base/math/vec3";
import { V3, transpose, unpack } from "../../base/math/wide";
import { Records, Values } from "../../base/memory/arrays";
import { List } from "../../base/memory/list";

/** One particle's position, which constraints point straight at. */
@record
export class Point {
  position!: Vec3;
}

/** A vector for each particle of a quad. */
@record
export class Quad {
  a!: Vec3;
  b!: Vec3;
  c!: Vec3;
  d!: Vec3;

  gather(): V3 {
    return transpose(this.a, this.b, this.c, this.d).xyz;
  }

  at(lane: i32): Vec3 {
    return at<Values<Vec3>>(addressOf(this)).at(lane);
  }

  set(lane: i32, value: Vec3): void {
    at<Values<Vec3>>(addressOf(this)).set(lane, value);
  }

  assign(vectors: V3, w: F4): void {
    const lanes = unpack(vectors, w);
    this.a = lanes.x;
    this.b = lanes.y;
    this.c = lanes.z;
    this.d = lanes.w;
  }

  add(change: V3): void {
    const lanes = unpack(change, i32x4.splat(0));
    this.a += lanes.x;
    this.b += lanes.y;
    this.c += lanes.z;
    this.d += lanes.w;
  }
}

/** Any four particles. */
@record
export class PointLanes {
  a!: Point;
  b!: Point;
  c!: Point;
  d!: Point;

  at(lane: i32): Point {
    return at<Values<Point>>(addressOf(this)).at(lane);
  }

  set(lane: i32, point: Point): void {
    at<Values<Point>>(addressOf(this)).set(lane, point);
  }
}

export function quadsOf(vectors: List<Vec3>): Records<Quad> {
  return at<Records<Quad>>(vectors.data);
}

/** The squared lengths of four vectors, one in each lane. */
export function squaredLengths(a: Vec3, b: Vec3, c: Vec3, d: Vec3): F4 {
  const ab = foldPair(a * a, b * b);
  const cd = foldPair(c * c, d * d);
  return v128.shuffle<i64>(ab, cd, 0, 2) + v128.shuffle<i64>(ab, cd, 1, 3);
}

function foldPair(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5) + v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/**
 * The slots past the last particle fill out the last quad, and shadow it. One more, the spare, takes the writes of empty
 * lanes, and stands still.
 */
@shared
@record
export class Particles {
  /** Positions have the world's axes but this origin, which follows the cloth so that they keep their precision. */
  origin!: Vec3;
  @unsaved count!: i32;
  @unsaved quadCount!: i32;
  /** How many particles the user gave. Tearing numbers its copies after them. */
  @unsaved @shared sourceCount!: i32;
  /** The sum of the masses (kg). */
  mass!: f32;
  /** The mean mass, weighted by mass so that the light particles of the border count for less (kg). */
  typicalMass!: f32;

  positions!: Embedded<List<Vec3>>;
  /** One substep ago. The difference is the velocity. */
  previous!: Embedded<List<Vec3>>;
  /** One step ago. */
  before!: Embedded<List<Vec3>>;
  /** When the cloth fell still. */
  settled!: Embedded<List<Vec3>>;
  /** In the cloth's local space. */
  @unsaved rest!: Embedded<List<Vec3>>;
  /** For pinches: the normal of the last collider that each touched, and in w the distance from it (m). */
  touches!: Embedded<List<v128>>;
  /** And 1 + that collider's id, or 0. It is negated if the particle was entering its pinch. */
  touchers!: Embedded<List<i32>>;
  /** Both are 0 for a particle that is pinned, and past the last. */
  masses!: Embedded<List<f32>>;
  inverseMasses!: Embedded<List<f32>>;
  /**
   * What obstacles meet. It is 0 for attached particles too, since a push that their attachments undo would drive the
   * body.
   */
  contactMasses!: Embedded<List<f32>>;
  /** For tearing: the greatest strain of each one's edges, smoothed over time. */
  strains!: Embedded<List<f32>>;
  /** To and from the user's numbering. A stray has no slot, but the complement of its place among the strays. */
  @unsaved @shared slots!: Embedded<List<i32>>;
  @unsaved indices!: Embedded<List<i32>>;
  /** For each slot: the user's particle that it is, or was split from, and whose settings it has. */
  @unsaved sources!: Embedded<List<i32>>;
  /** The rest positions of the particles that are in no triangle. They take no part, and ride with the frame. */
  @unsaved strays!: Embedded<List<Vec3>>;

  get spare(): i32 {
    return this.quadCount * 4;
  }

  point(slot: i32): Point {
    assert(u32(slot) <= u32(this.spare));
    return at<Records<Point>>(this.positions.data).at(slot);
  }

  slotOf(point: Point): i32 {
    return i32((addressOf(point) - this.positions.data) / sizeOf<Point>());
  }

  contactMassesOf(quad: i32): F4 {
    return at<Values<F4>>(this.contactMasses.data).at(quad);
  }

  touchersOf(quad: i32): v128 {
    return at<Values<v128>>(this.touchers.data).at(quad);
  }

  setTouchers(quad: i32, touchers: v128): void {
    at<Values<v128>>(this.touchers.data).set(quad, touchers);
  }

  /** The displacement in the latest substep. */
  stride(slot: i32): Vec3 {
    return this.positions.at(slot) - this.previous.at(slot);
  }

  /** Moves a particle by `change`, of which the part `unfelt` leaves its velocity alone. */
  displace(slot: i32, change: Vec3, unfelt: Vec3): void {
    this.positions.set(slot, this.positions.at(slot) + change);
    this.previous.set(slot, this.previous.at(slot) + unfelt);
  }

  /** Makes the slots past the last particle shadow it. */
  fillLastQuad(vectors: List<Vec3>): void {
    for (let slot = this.count; slot < this.spare; slot++) vectors.set(slot, vectors.at(this.count - 1));
  }

  /** Constraints point into the positions, so they must be built again afterwards. */
  resize(count: i32): void {
    this.count = count;
    this.quadCount = (count + 3) >> 2;
    const length = this.spare + 1;
    this.positions.resize(length);
    this.previous.resize(length);
    this.before.resize(length);
    this.settled.resize(length);
    this.rest.resize(length);
    this.touches.resize(length);
    this.touchers.resize(length);
    this.masses.resize(length);
    this.inverseMasses.resize(length);
    this.contactMasses.resize(length);
    this.strains.resize(length);
    this.indices.resize(count);
    this.sources.resize(count);
  }

  /** Adds a particle where another is, and moving as it does. */
  addCopy(slot: i32): void {
    const copy = this.count;
    this.resize(copy + 1);
    this.positions.set(copy, this.positions.at(slot));
    this.previous.set(copy, this.previous.at(slot));
    this.before.set(copy, this.before.at(slot));
    this.rest.set(copy, this.rest.at(slot));
    this.strains.set(copy, this.strains.at(slot));
    this.sources.set(copy, this.sources.at(slot));
    this.indices.set(copy, this.slots.push(copy));
  }

  dispose(): void {
    this.positions.dispose();
    this.inverseMasses.dispose();
    this.previous.dispose();
    this.before.dispose();
    this.settled.dispose();
    this.rest.dispose();
    this.touches.dispose();
    this.touchers.dispose();
    this.strains.dispose();
    this.sources.dispose();
    this.strays.dispose();
    this.masses.dispose();
    this.contactMasses.dispose();
    this.slots.dispose();
    this.indices.dispose();
  }
}

/** The vector that three consecutive floats make. */
export function vectorIn(floats: List<f32>, index: i32): Vec3 {
  return f32x4(floats.at(index * 3), floats.at(index * 3 + 1), floats.at(index * 3 + 2), 0);
}

export function copyVectors(to: List<Vec3>, from: List<Vec3>): void {
  memory.copy(to.data, from.data, usize(from.length) * sizeof<Vec3>());
}

/** How far any particle is from its place in `earlier`, along an axis (m), or NaN. */
export function farthestMove(particles: Particles, earlier: List<Vec3>): f32 {
  const positions = quadsOf(particles.positions);
  const before = quadsOf(earlier);
  let farthest = zero4();
  let sum = zero4();
  for (let i = 0, count = particles.quadCount; i < count; i++) {
    const a = abs4(positions.at(i).a - before.at(i).a);
    const b = abs4(positions.at(i).b - before.at(i).b);
    const c = abs4(positions.at(i).c - before.at(i).c);
    const d = abs4(positions.at(i).d - before.at(i).d);
    farthest = max4(farthest, max4(max4(a, b), max4(c, d)));
    sum += a + b + (c + d);
  }
  return allFinite(sum * sum) ? largestOf(farthest) : f32.NaN;
}
