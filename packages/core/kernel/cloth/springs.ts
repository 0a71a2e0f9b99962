// Stretch and shear: constraints on the distance between two particles, four at a time.
//
// Particles stay packed as x, y, z, and only the squared lengths are transposed. That costs little more than a layout
// made for grids, and is as fast for any mesh.
import { F4, min4, reciprocalOrZero4, splat, withLane } from "../math/lanes";
import { lengthSquared, splatW, splatX, splatY, splatZ } from "../math/vec3";
import { List, RecordList } from "../memory/list";
import { Particles, PointLanes, squaredLengths } from "./particles";

/** No particle is in it twice. */
@record
class SpringBatch {
  from!: Embedded<PointLanes>;
  to!: Embedded<PointLanes>;
  restSquared!: F4;
  /** The share of the error that each end makes up. */
  fromGain!: F4;
  toGain!: F4;
}

@record
export class Springs {
  batches!: Embedded<RecordList<SpringBatch>>;
  /** Each spring's stiffness, for a fabric of 1 N/m. */
  shapeFactors!: Embedded<List<F4>>;
  count!: i32;

  add(particles: Particles, from: i32, to: i32, shapeFactor: f32): void {
    const index = this.count >> 2;
    const lane = this.count++ & 3;
    this.batches.resize(index + 1);
    this.shapeFactors.resize(index + 1);
    const batch = this.batches.at(index);
    batch.from.set(lane, particles.point(from));
    batch.to.set(lane, particles.point(to));
    // The floor keeps a spring of no length from dividing zero by zero.
    const restSquared = lengthSquared(particles.rest.at(to) - particles.rest.at(from)) + 1e-18;
    batch.restSquared = withLane(batch.restSquared, lane, restSquared);
    this.shapeFactors.set(index, withLane(this.shapeFactors.at(index), lane, shapeFactor));
  }

  /**
   * Sets the gains for a stiffness k, given as k·h².
   *
   * With x = k·h²·(w₁ + w₂), XPBD makes up x/(1 + x) of the error. But a spring's neighbours undo its correction
   * before its next turn, which adds a compliance of its own; x/(1 + x/2) allows for that, so that the fabric has the
   * stiffness that was asked for at any h that can give it.
   */
  tune(particles: Particles, stiffness: f32): void {
    for (let i = 0; i < this.batches.length; i++) {
      const batch = this.batches.at(i);
      const from = inverseMassesOf(particles, batch.from);
      const to = inverseMassesOf(particles, batch.to);
      const x = this.shapeFactors.at(i) * splat(stiffness) * (from + to);
      const gain = min4(splat(1), x / (splat(1) + x * splat(0.5))) * reciprocalOrZero4(from + to);
      batch.fromGain = from * gain;
      batch.toGain = to * gain;
    }
  }

  /** The relative error 1 − r/l is taken as (l² − r²)/(l² + r²), which needs no root and is exact at rest (Jakobsen). */
  solve(): void {
    const batches = this.batches.items;
    for (let i = 0, count = this.batches.length; i < count; i++) {
      const batch = batches.at(i);
      const fromA = batch.from.a;
      const fromB = batch.from.b;
      const fromC = batch.from.c;
      const fromD = batch.from.d;
      const toA = batch.to.a;
      const toB = batch.to.b;
      const toC = batch.to.c;
      const toD = batch.to.d;
      const a = toA.position - fromA.position;
      const b = toB.position - fromB.position;
      const c = toC.position - fromC.position;
      const d = toD.position - fromD.position;
      const squared = squaredLengths(a, b, c, d);
      const error = (squared - batch.restSquared) / (squared + batch.restSquared);
      const from = error * batch.fromGain;
      const to = error * batch.toGain;
      fromA.position += a * splatX(from);
      toA.position -= a * splatX(to);
      fromB.position += b * splatY(from);
      toB.position -= b * splatY(to);
      fromC.position += c * splatZ(from);
      toC.position -= c * splatZ(to);
      fromD.position += d * splatW(from);
      toD.position -= d * splatW(to);
    }
  }

  dispose(): void {
    this.batches.dispose();
    this.shapeFactors.dispose();
  }
}

export function inverseMassesOf(particles: Particles, points: PointLanes): F4 {
  let result = splat(0);
  for (let lane = 0; lane < 4; lane++) {
    result = withLane(result, lane, particles.inverseMasses.at(particles.slotOf(points.at(lane))));
  }
  return result;
}
