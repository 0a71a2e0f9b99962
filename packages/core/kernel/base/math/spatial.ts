// Six-vectors and 6 × 6 blocks in double precision, where the large forces on a light body cancel cleanly.
import { addressOf, at, temporary } from "../language";
import { Records, Values } from "../memory/arrays";
import { Vec3, xyzOf, yzx } from "./vec3";

/** A linear and an angular vector, as three pairs. */
@value
export class SpatialVector {
  first!: v128;
  second!: v128;
  third!: v128;

  get linear(): Vec3 {
    return xyzOf(v128.shuffle<i64>(f32x4.demote_f64x2_zero(this.first), f32x4.demote_f64x2_zero(this.second), 0, 2));
  }

  get angular(): Vec3 {
    return v128.shuffle<f32>(f32x4.demote_f64x2_zero(this.second), f32x4.demote_f64x2_zero(this.third), 1, 4, 5, 6);
  }

  /** Only for one that lies in memory. */
  get components(): Values<f64> {
    return at<Values<f64>>(addressOf(this));
  }

  add(b: SpatialVector): SpatialVector {
    return pairs(f64x2.add(this.first, b.first), f64x2.add(this.second, b.second), f64x2.add(this.third, b.third));
  }

  sub(b: SpatialVector): SpatialVector {
    return pairs(f64x2.sub(this.first, b.first), f64x2.sub(this.second, b.second), f64x2.sub(this.third, b.third));
  }

  mul(b: SpatialVector): SpatialVector {
    return pairs(f64x2.mul(this.first, b.first), f64x2.mul(this.second, b.second), f64x2.mul(this.third, b.third));
  }

  scale(factor: f64): SpatialVector {
    const factors = f64x2.splat(factor);
    return pairs(f64x2.mul(this.first, factors), f64x2.mul(this.second, factors), f64x2.mul(this.third, factors));
  }

  dot(b: SpatialVector): f64 {
    const products = this.mul(b);
    const sum = f64x2.add(f64x2.add(products.first, products.second), products.third);
    return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
  }

  set(b: SpatialVector): void {
    this.first = b.first;
    this.second = b.second;
    this.third = b.third;
  }

  addScaled(b: SpatialVector, factor: f64): void {
    this.set(this.add(b.scale(factor)));
  }
}

function pairs(first: v128, second: v128, third: v128): SpatialVector {
  const vector = temporary<SpatialVector>();
  vector.first = first;
  vector.second = second;
  vector.third = third;
  return vector;
}

export function spatial(linear: Vec3, angular: Vec3): SpatialVector {
  return pairs(
    f64x2.promote_low_f32x4(linear),
    f64x2.promote_low_f32x4(v128.shuffle<f32>(linear, angular, 2, 4, 2, 4)),
    f64x2.promote_low_f32x4(yzx(angular)),
  );
}

export function spatialOf(a: f64, b: f64, c: f64, d: f64, e: f64, f: f64): SpatialVector {
  return pairs(f64x2(a, b), f64x2(c, d), f64x2(e, f));
}

/** Its methods take vectors that lie in memory. */
@record
export class Block {
  @fixed(6) columns!: Records<SpatialVector>;

  entry(row: i32, column: i32): f64 {
    return this.columns.at(column).components.at(row);
  }

  /** The sum of the columns, weighted by every `stride`th of `weights`. */
  combine(weights: Values<f64>, stride: i32): SpatialVector {
    const columns = this.columns;
    const a = columns
      .at(0)
      .scale(weights.at(0))
      .add(columns.at(1).scale(weights.at(stride)));
    const b = columns
      .at(2)
      .scale(weights.at(2 * stride))
      .add(columns.at(3).scale(weights.at(3 * stride)));
    const c = columns
      .at(4)
      .scale(weights.at(4 * stride))
      .add(columns.at(5).scale(weights.at(5 * stride)));
    return a.add(b).add(c);
  }

  transposedTimes(v: SpatialVector): SpatialVector {
    const c = this.columns;
    return spatialOf(c.at(0).dot(v), c.at(1).dot(v), c.at(2).dot(v), c.at(3).dot(v), c.at(4).dot(v), c.at(5).dot(v));
  }

  /** Adds weight·a·bᵀ. */
  addOuter(a: SpatialVector, b: SpatialVector, weight: f64): void {
    const scaled = a.scale(weight);
    const factors = b.components;
    const columns = this.columns;
    columns.at(0).addScaled(scaled, factors.at(0));
    columns.at(1).addScaled(scaled, factors.at(1));
    columns.at(2).addScaled(scaled, factors.at(2));
    columns.at(3).addScaled(scaled, factors.at(3));
    columns.at(4).addScaled(scaled, factors.at(4));
    columns.at(5).addScaled(scaled, factors.at(5));
  }

  /** Subtracts a·bᵀ. */
  subtractProduct(a: Block, b: Block): void {
    for (let k = 0; k < 6; k++) {
      const column = this.columns.at(k);
      column.set(column.sub(a.combine(b.columns.at(0).components.from(k), 6)));
    }
  }
}
