// Four problems side by side: each component is a register, and each lane a different body, contact or particle.
import { addressOf, at, getLane, setLane, temporary } from "../language";
import { F4, Mask, flipSign, laneOf, pick, splat, zero4 } from "./lanes";
import { Vec3, splatX, splatY, splatZ, vec3, xOf, yOf, zOf } from "./vec3";

@value
export class V3 {
  x!: F4;
  y!: F4;
  z!: F4;

  add(b: V3): V3 {
    return v3(this.x + b.x, this.y + b.y, this.z + b.z);
  }

  sub(b: V3): V3 {
    return v3(this.x - b.x, this.y - b.y, this.z - b.z);
  }

  /** Component by component. */
  mul(b: V3): V3 {
    return v3(this.x * b.x, this.y * b.y, this.z * b.z);
  }

  scale(s: F4): V3 {
    return v3(this.x * s, this.y * s, this.z * s);
  }

  sum(): F4 {
    return this.x + this.y + this.z;
  }

  dot(b: V3): F4 {
    return this.x * b.x + this.y * b.y + this.z * b.z;
  }

  cross(b: V3): V3 {
    return v3(this.y * b.z - this.z * b.y, this.z * b.x - this.x * b.z, this.x * b.y - this.y * b.x);
  }

  /** A unit vector at right angles to this unit vector, without branches (Duff et al. 2017). */
  perpendicular(): V3 {
    const sign = flipSign(splat(1), this.z);
    const a = splat(-1) / (sign + this.z);
    return v3(this.x * this.y * a, sign + this.y * this.y * a, -this.y);
  }

  set(b: V3): void {
    this.x = b.x;
    this.y = b.y;
    this.z = b.z;
  }
}

export function v3(x: F4, y: F4, z: F4): V3 {
  const v = temporary<V3>();
  v.x = x;
  v.y = y;
  v.z = z;
  return v;
}

export function zeroV3(): V3 {
  return v3(zero4(), zero4(), zero4());
}

/** The same vector in every lane. */
export function spread(v: Vec3): V3 {
  return v3(splatX(v), splatY(v), splatZ(v));
}

/** One lane of a wide vector in memory, in every lane. The address is that of its x. */
export function loadSpread(x: usize): V3 {
  return v3(v128.load32_splat(x), v128.load32_splat(x, 16), v128.load32_splat(x, 32));
}

export function pickV3(mask: Mask, a: V3, b: V3): V3 {
  return v3(pick(mask, a.x, b.x), pick(mask, a.y, b.y), pick(mask, a.z, b.z));
}

/** Four quaternions, or four vectors that each carry a scalar. */
@value
export class V4 {
  x!: F4;
  y!: F4;
  z!: F4;
  w!: F4;

  get xyz(): V3 {
    return at<V3>(addressOf(this));
  }

  component(index: i32): F4 {
    return index == 0 ? this.x : index == 1 ? this.y : index == 2 ? this.z : this.w;
  }

  rotate(v: V3): V3 {
    const t = this.xyz.cross(v.add(v));
    return v.add(t.scale(this.w)).add(this.xyz.cross(t));
  }

  unrotate(v: V3): V3 {
    const t = v.add(v).cross(this.xyz);
    return v.add(t.scale(this.w)).add(t.cross(this.xyz));
  }

  lengthSquared(): F4 {
    return this.xyz.dot(this.xyz) + this.w * this.w;
  }

  /** Quicker than `rotate` for several vectors. */
  matrix(): M3 {
    const twice = this.xyz.add(this.xyz);
    const squares = twice.mul(this.xyz);
    const sine = twice.scale(this.w);
    const xy = twice.x * this.y;
    const yz = twice.y * this.z;
    const zx = twice.z * this.x;
    return m3(
      v3(splat(1) - squares.y - squares.z, xy - sine.z, zx + sine.y),
      v3(xy + sine.z, splat(1) - squares.z - squares.x, yz - sine.x),
      v3(zx - sine.y, yz + sine.x, splat(1) - squares.x - squares.y),
    );
  }

  /** R·diag(moments)·Rᵀ: the tensor whose principal axes these are. */
  tensor(moments: V3): Sym3 {
    const m = this.matrix();
    const x = m.x;
    const y = m.y;
    const z = m.z;
    const xm = x.mul(moments);
    const ym = y.mul(moments);
    const zm = z.mul(moments);
    return sym3(v3(xm.dot(x), ym.dot(y), zm.dot(z)), v3(xm.dot(y), ym.dot(z), zm.dot(x)));
  }

  conjugate(): V4 {
    return v4(-this.x, -this.y, -this.z, this.w);
  }

  /** The rotation `b`, then this one. */
  compose(b: V4): V4 {
    const v = this.xyz.scale(b.w).add(b.xyz.scale(this.w)).add(this.xyz.cross(b.xyz));
    return v4(v.x, v.y, v.z, this.w * b.w - this.xyz.dot(b.xyz));
  }
}

export function v4(x: F4, y: F4, z: F4, w: F4): V4 {
  const v = temporary<V4>();
  v.x = x;
  v.y = y;
  v.z = z;
  v.w = w;
  return v;
}

/** Turns four packed vectors into one wide one, and back again. */
export function transpose(a: v128, b: v128, c: v128, d: v128): V4 {
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  return v4(
    v128.shuffle<i64>(abLow, cdLow, 0, 2),
    v128.shuffle<i64>(abLow, cdLow, 1, 3),
    v128.shuffle<i64>(abHigh, cdHigh, 0, 2),
    v128.shuffle<i64>(abHigh, cdHigh, 1, 3),
  );
}

/**
 * The four lanes of a wide vector as packed vectors, in x, y, z and w, each with its lane of `w` in the spare place.
 */
export function unpack(v: V3, w: F4): V4 {
  return transpose(v.x, v.y, v.z, w);
}

/** 3×3 matrices, by rows. */
@value
export class M3 {
  x!: V3;
  y!: V3;
  z!: V3;

  mul(v: V3): V3 {
    return v3(this.x.dot(v), this.y.dot(v), this.z.dot(v));
  }

  /** Mᵀ·v */
  transposeMul(v: V3): V3 {
    return this.x.scale(v.x).add(this.y.scale(v.y)).add(this.z.scale(v.z));
  }
}

export function m3(x: V3, y: V3, z: V3): M3 {
  const m = temporary<M3>();
  m.x = x;
  m.y = y;
  m.z = z;
  return m;
}

/** Symmetric 3×3 matrices. */
@value
export class Sym3 {
  xx!: F4;
  yy!: F4;
  zz!: F4;
  xy!: F4;
  yz!: F4;
  zx!: F4;

  mul(v: V3): V3 {
    return v3(
      this.xx * v.x + this.xy * v.y + this.zx * v.z,
      this.xy * v.x + this.yy * v.y + this.yz * v.z,
      this.zx * v.x + this.yz * v.y + this.zz * v.z,
    );
  }

  trace(): F4 {
    return this.xx + this.yy + this.zz;
  }
}

/** From the diagonal (xx, yy, zz) and the rest (xy, yz, zx). */
export function sym3(diagonal: V3, rest: V3): Sym3 {
  const m = temporary<Sym3>();
  m.xx = diagonal.x;
  m.yy = diagonal.y;
  m.zz = diagonal.z;
  m.xy = rest.x;
  m.yz = rest.y;
  m.zx = rest.z;
  return m;
}

/** Reads one lane of a wide vector that lies in memory. */
export function loadLane(vectors: V3, lane: i32): Vec3 {
  return vec3(getLane(vectors.x, lane), getLane(vectors.y, lane), getLane(vectors.z, lane));
}

/** Writes one lane of a wide vector that lies in memory. */
export function storeLane(vectors: V3, lane: i32, value: Vec3): void {
  setLane(vectors.x, lane, xOf(value));
  setLane(vectors.y, lane, yOf(value));
  setLane(vectors.z, lane, zOf(value));
}

/** One lane of a wide vector. */
export function laneVector(vectors: V3, lane: i32): Vec3 {
  return vec3(laneOf(vectors.x, lane), laneOf(vectors.y, lane), laneOf(vectors.z, lane));
}
