// Constraints on the distance between two particles, four at a time.
//
// Particles stay packed as x, y, z, and only the squared lengths are transposed. That costs little more than a layout
// made for grids, and is as fast for any mesh.
import { addressOf, sizeOf } from "../../base/language";
import { F4, max4, min4, reciprocalOrZero4, splat, withLane } from "../../base/math/lanes";
import { splatW, splatX, splatY, splatZ } from "../../base/math/vec3";
import { List, RecordList } from "../../base/memory/list";
import { inverseMassOfQuad } from "./coarse";
import { Particles, Point, PointLanes, squaredLengths } from "./particles";
import { NodeRanges } from "./parts";

/** The X of `tune`: the stiffness of springs that make up all of their error, as measured on a hanging sheet. */
export const STIFFEST: f32 = 2.7;

/** No particle is in it twice, or in the batch before it. */
@record
class SpringBatch {
  from!: Embedded<PointLanes>;
  to!: Embedded<PointLanes>;
  restSquared!: F4;
  /** The share of the error that each end makes up. */
  fromGain!: F4;
  toGain!: F4;

  /** The relative error 1 − r/l, taken as (l² − r²)/(l² + r²), which needs no root and is exact at rest (Jakobsen). */
  @inline
  measure(tightening: F4): F4 {
    const from = this.from;
    const to = this.to;
    const squared = squaredLengths(
      to.a.position - from.a.position,
      to.b.position - from.b.position,
      to.c.position - from.c.position,
      to.d.position - from.d.position,
    );
    const rest = this.restSquared * tightening;
    return (squared - rest) / (squared + rest);
  }

  correct(error: F4): void {
    const from = error * this.fromGain;
    const to = error * this.toGain;
    drawTogether(this.from.a, this.to.a, splatX(from), splatX(to));
    drawTogether(this.from.b, this.to.b, splatY(from), splatY(to));
    drawTogether(this.from.c, this.to.c, splatZ(from), splatZ(to));
    drawTogether(this.from.d, this.to.d, splatW(from), splatW(to));
  }
}

function drawTogether(from: Point, to: Point, fromShare: F4, toShare: F4): void {
  const start = from.position;
  const end = to.position;
  from.position = start + (end - start) * fromShare;
  to.position = end - (end - start) * toShare;
}

@record
export class Springs {
  batches!: Embedded<RecordList<SpringBatch>>;
  /** Each spring's stiffness, for a fabric of 1 N/m. */
  shapeFactors!: Embedded<List<F4>>;
  count!: i32;
  /** The coarse level's points, if those are what they join. */
  coarsePoints!: RecordList<Point> | null;
  /** The share by which they act as if they were shorter. */
  prestrain!: f32;
  ranges!: Embedded<NodeRanges>;
  /** Whether they push as well as pull, and whether they have any stiffness. */
  private pushes!: bool;
  acts!: bool;

  add(from: Point, to: Point, length: f32, shapeFactor: f32): void {
    const index = this.count >> 2;
    const lane = this.count++ & 3;
    this.batches.resize(index + 1);
    this.shapeFactors.resize(index + 1);
    const batch = this.batches.at(index);
    batch.from.set(lane, from);
    batch.to.set(lane, to);
    // The floor keeps a spring of no length from dividing zero by zero.
    batch.restSquared = withLane(batch.restSquared, lane, length * length + 1e-18);
    this.shapeFactors.set(index, withLane(this.shapeFactors.at(index), lane, shapeFactor));
  }

  /**
   * Sets the gains for a stiffness k, given as k·h².
   *
   * With x = k·h²·(w₁ + w₂), XPBD makes up x/(1 + x) of the error. But a spring's neighbours undo its correction
   * before its next turn, which adds a compliance of its own. x/(1 + (1 − 1/X)·x) allows for that and reaches 1 at
   * x = X, so that the fabric has the stiffness that was asked for at any h that can give it.
   */
  tune(particles: Particles, stiffness: f32, pushes: bool, mostGain: f32 = 1): void {
    this.pushes = pushes;
    this.acts = stiffness > 0 && this.count > 0;
    for (let i = 0; this.acts && i < this.batches.length; i++) {
      const batch = this.batches.at(i);
      const from = this.inverseMassesOf(particles, batch.from);
      const to = this.inverseMassesOf(particles, batch.to);
      const x = this.shapeFactors.at(i) * splat(stiffness) * (from + to);
      const gain = min4(splat(mostGain), x / (splat(1) + x * splat(1 - 1 / STIFFEST))) * reciprocalOrZero4(from + to);
      batch.fromGain = from * gain;
      batch.toGain = to * gain;
    }
  }

  /** The point that stands for a slot. */
  pointOf(particles: Particles, slot: i32): Point {
    return this.coarsePoints ? this.coarsePoints!.at(slot >> 2) : particles.point(slot);
  }

  private inverseMassesOf(particles: Particles, lanes: PointLanes): F4 {
    const points = this.coarsePoints;
    if (!points) return inverseMassesOf(particles, lanes);
    let result = splat(0);
    for (let lane = 0; lane < 4; lane++) {
      const quad = i32((addressOf(lanes.at(lane)) - points.data) / sizeOf<Point>());
      result = withLane(result, lane, inverseMassOfQuad(particles, quad));
    }
    return result;
  }

  /** Each batch is measured a turn early, so that its division is under way while the one before it is corrected. */
  solve(node: i32, backwards: bool): void {
    const leastError = splat(this.pushes ? -1 : 0);
    const tightening = splat((1 - this.prestrain) * (1 - this.prestrain));
    const batches = this.batches.items;
    let left = this.ranges.end(node) - this.ranges.begin(node);
    if (!left) return;
    const direction = backwards ? -1 : 1;
    let i = backwards ? this.ranges.end(node) - 1 : this.ranges.begin(node);
    let error = batches.at(i).measure(tightening);
    do {
      const following = --left ? i + direction : i;
      const next = batches.at(following).measure(tightening);
      batches.at(i).correct(max4(error, leastError));
      error = next;
      i = following;
    } while (left);
  }

  dispose(): void {
    this.batches.dispose();
    this.shapeFactors.dispose();
    this.count = 0;
    this.coarsePoints = null;
    this.ranges.close(0, 0);
  }
}

export function inverseMassesOf(particles: Particles, lanes: PointLanes): F4 {
  let result = splat(0);
  for (let lane = 0; lane < 4; lane++) {
    result = withLane(result, lane, particles.inverseMasses.at(particles.slotOf(lanes.at(lane))));
  }
  return result;
}
