// Rows of transforms in one flat array. A figure works through hundreds of them in each step, too many for matrices.
import { Quaternion, Vector3 } from "three";
import type { Matrix4 } from "three";
import { LOCAL_FLOATS, readLocal } from "../model/sampler.js";
import type { Placed } from "../model/sampler.js";

/** Position, quaternion, and one scale for all axes, which is negative for a mirror image. */
const WIDTH: number = 8;

const parts: Placed = {
  position: /* @__PURE__ */ new Vector3(),
  quaternion: /* @__PURE__ */ new Quaternion(),
  scale: /* @__PURE__ */ new Vector3(),
};
const spare: Float64Array = /* @__PURE__ */ new Float64Array(4);
const local: Float64Array = /* @__PURE__ */ new Float64Array(LOCAL_FLOATS);

/** The product of the quaternions that start at a[i] and b[j]. A `sign` of −1 inverts the first. */
function multiply(
  out: Float64Array,
  o: number,
  a: Float64Array,
  i: number,
  sign: number,
  b: Float64Array,
  j: number,
): void {
  const ax = sign * a[i];
  const ay = sign * a[i + 1];
  const az = sign * a[i + 2];
  const aw = a[i + 3];
  const bx = b[j];
  const by = b[j + 1];
  const bz = b[j + 2];
  const bw = b[j + 3];
  out[o] = aw * bx + ax * bw + ay * bz - az * by;
  out[o + 1] = aw * by + ay * bw + az * bx - ax * bz;
  out[o + 2] = aw * bz + az * bw + ax * by - ay * bx;
  out[o + 3] = aw * bw - ax * bx - ay * by - az * bz;
}

/** Turns the vector at out[o] by the quaternion at q[i], or with a `sign` of −1 by its inverse. */
function rotate(out: Float64Array, o: number, q: Float64Array, i: number, sign: number): void {
  const qx = q[i];
  const qy = q[i + 1];
  const qz = q[i + 2];
  const qw = sign * q[i + 3];
  const x = out[o];
  const y = out[o + 1];
  const z = out[o + 2];
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  out[o] = x + qw * tx + qy * tz - qz * ty;
  out[o + 1] = y + qw * ty + qz * tx - qx * tz;
  out[o + 2] = z + qw * tz + qx * ty - qy * tx;
}

/** A scale whose signs differ is a scale of one sign, and half a turn. Applies that turn to the quaternion at q[i]. */
function applyFlip(q: Float64Array, i: number, x: number, y: number, z: number): void {
  if (x < 0 === y < 0 && y < 0 === z < 0) return;
  spare.fill(0)[x < 0 === y < 0 ? 2 : x < 0 === z < 0 ? 1 : 0] = 1;
  multiply(q, i, q, i, 1, spare, 0);
}

/** Copies a range, and returns whether it differed. */
function update(out: Float64Array, values: Float64Array, start: number, end: number): boolean {
  let differs = false;
  for (let k = start; k < end; k++) {
    differs ||= out[k] !== values[k];
    out[k] = values[k];
  }
  return differs;
}

/** Each method writes the row `row`, which must not be its first operand. */
export class Transforms {
  readonly data: Float64Array;

  constructor(rows: number) {
    this.data = new Float64Array(WIDTH * rows).map((_, i) => Number(i % WIDTH >= 6));
  }

  position(row: number, out: Vector3 = new Vector3()): Vector3 {
    return out.fromArray(this.data, WIDTH * row);
  }

  rotation(row: number, out: Quaternion = new Quaternion()): Quaternion {
    return out.fromArray(this.data, WIDTH * row + 3);
  }

  scale(row: number): number {
    return this.data[WIDTH * row + 7];
  }

  /** 0 to 2 are the position's, and 3 to 6 the quaternion's. */
  get(row: number, component: number): number {
    return this.data[WIDTH * row + component];
  }

  setRotation(row: number, rotation: Quaternion): void {
    rotation.toArray(this.data, WIDTH * row + 3);
  }

  /** From a position and a quaternion that start at `poses[offset]`. The scale stays. */
  setPose(row: number, poses: ArrayLike<number>, offset: number): void {
    for (let k = 0; k < 7; k++) this.data[WIDTH * row + k] = poses[offset + k];
  }

  writePose(row: number, out: Float32Array, offset: number): void {
    for (let k = 0; k < 7; k++) out[offset + k] = this.data[WIDTH * row + k];
  }

  /** From what `readLocal` wrote at `locals[offset]`. An uneven scale counts as its mean. */
  readFlat(row: number, locals: Float64Array, offset: number): void {
    const { data } = this;
    const o = WIDTH * row;
    for (let k = 0; k < 7; k++) data[o + k] = locals[offset + k];
    const x = locals[offset + 7];
    const y = locals[offset + 8];
    const z = locals[offset + 9];
    data[o + 7] = (Math.abs(x) + Math.abs(y) + Math.abs(z)) / (x * y * z < 0 ? -3 : 3);
    applyFlip(data, o + 3, x, y, z);
  }

  read(row: number, placed: Placed): void {
    readLocal(placed, local, 0);
    this.readFlat(row, local, 0);
  }

  readMatrix(row: number, matrix: Matrix4): void {
    matrix.decompose(parts.position, parts.quaternion, parts.scale);
    parts.quaternion.normalize();
    this.read(row, parts);
  }

  /**
   * The opposite of `read`, but for the three `scales` of a row. It spoils the row. Reaching into an object costs more than
   * all the maths, so it sets only what differs from `last`, which it brings up to date.
   */
  write(
    row: number,
    position: Vector3,
    quaternion: Quaternion,
    scales: Float64Array,
    { data: last }: Transforms,
  ): void {
    const { data } = this;
    const o = WIDTH * row;
    const s = 3 * row;
    applyFlip(data, o + 3, scales[s], scales[s + 1], scales[s + 2]);
    if (update(last, data, o, o + 3)) position.set(data[o], data[o + 1], data[o + 2]);
    if (update(last, data, o + 3, o + 7)) quaternion.set(data[o + 3], data[o + 4], data[o + 5], data[o + 6]);
  }

  /** Makes a row of `write`'s `last` differ from any other. */
  forget(row: number): void {
    this.data.fill(NaN, WIDTH * row, WIDTH * (row + 1));
  }

  isForgotten(row: number): boolean {
    return Number.isNaN(this.data[WIDTH * row]);
  }

  copy(row: number, a: Transforms, i: number): void {
    for (let k = 0; k < WIDTH; k++) this.data[WIDTH * row + k] = a.data[WIDTH * i + k];
  }

  /** The scale stays. */
  copyPose(row: number, a: Transforms, i: number): void {
    for (let k = 0; k < 7; k++) this.data[WIDTH * row + k] = a.data[WIDTH * i + k];
  }

  shift(row: number, offset: Vector3): void {
    this.position(row, parts.position)
      .add(offset)
      .toArray(this.data, WIDTH * row);
  }

  /** a · b */
  compose(row: number, { data: a }: Transforms, rowA: number, { data: b }: Transforms, rowB: number): void {
    const { data } = this;
    const o = WIDTH * row;
    const i = WIDTH * rowA;
    const j = WIDTH * rowB;
    for (let k = 0; k < 3; k++) data[o + k] = a[i + 7] * b[j + k];
    rotate(data, o, a, i + 3, 1);
    for (let k = 0; k < 3; k++) data[o + k] += a[i + k];
    multiply(data, o + 3, a, i + 3, 1, b, j + 3);
    data[o + 7] = a[i + 7] * b[j + 7];
  }

  /** a⁻¹ · b */
  relate(row: number, { data: a }: Transforms, rowA: number, { data: b }: Transforms, rowB: number): void {
    const { data } = this;
    const o = WIDTH * row;
    const i = WIDTH * rowA;
    const j = WIDTH * rowB;
    const shrink = a[i + 7] === 0 ? 0 : 1 / a[i + 7];
    for (let k = 0; k < 3; k++) data[o + k] = shrink * (b[j + k] - a[i + k]);
    rotate(data, o, a, i + 3, -1);
    multiply(data, o + 3, a, i + 3, -1, b, j + 3);
    data[o + 7] = shrink * b[j + 7];
  }

  /** a · b or, with a `sign` of −1, a⁻¹ · b, for the rotation alone. The row may be either operand. */
  turn(row: number, a: Transforms, rowA: number, sign: 1 | -1, b: Transforms, rowB: number): void {
    multiply(this.data, WIDTH * row + 3, a.data, WIDTH * rowA + 3, sign, b.data, WIDTH * rowB + 3);
  }

  /** From a (0) to b (1), or beyond, turning the shorter way. The row may be either operand. */
  blend(row: number, { data: a }: Transforms, rowA: number, { data: b }: Transforms, rowB: number, t: number): void {
    const { data } = this;
    const o = WIDTH * row;
    const i = WIDTH * rowA;
    const j = WIDTH * rowB;
    const s = 1 - t;
    const u = a[i + 3] * b[j + 3] + a[i + 4] * b[j + 4] + a[i + 5] * b[j + 5] + a[i + 6] * b[j + 6] < 0 ? -t : t;
    const x = s * a[i + 3] + u * b[j + 3];
    const y = s * a[i + 4] + u * b[j + 4];
    const z = s * a[i + 5] + u * b[j + 5];
    const w = s * a[i + 6] + u * b[j + 6];
    const shrink = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    for (let k = 0; k < 3; k++) data[o + k] = a[i + k] + t * (b[j + k] - a[i + k]);
    data[o + 3] = shrink * x;
    data[o + 4] = shrink * y;
    data[o + 5] = shrink * z;
    data[o + 6] = shrink * w;
    data[o + 7] = a[i + 7] + t * (b[j + 7] - a[i + 7]);
  }

  /** Writes the velocity, and then the angular velocity, that take the row `from` of `a` to `row` in `dt`. */
  writeVelocities(
    row: number,
    { data: a }: Transforms,
    from: number,
    dt: number,
    out: Float32Array,
    offset: number,
  ): void {
    const { data } = this;
    const o = WIDTH * row;
    const i = WIDTH * from;
    // The turn is b·a⁻¹ = a·(a⁻¹·b)·a⁻¹, and its vector part is half its angle, for the small turn of one step.
    multiply(spare, 0, a, i + 3, -1, data, o + 3);
    rotate(spare, 0, a, i + 3, 1);
    const rate = (spare[3] < 0 ? -2 : 2) / dt;
    for (let k = 0; k < 3; k++) {
      out[offset + k] = (data[o + k] - a[i + k]) / dt;
      out[offset + 3 + k] = rate * spare[k];
    }
  }
}
