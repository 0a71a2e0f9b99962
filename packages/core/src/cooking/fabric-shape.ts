/** Measures a cloth's mesh at rest. Particles are named by their slots. */
export class RestShape {
  readonly points: Float32Array;
  /** The sum of each particle's triangles' normals, weighted by area. */
  readonly normals: Float64Array;

  constructor(positions: Float32Array, order: Uint32Array, triangles: readonly number[]) {
    this.points = positions.map((_, i) => positions[3 * order[Math.floor(i / 3)] + (i % 3)]);
    this.normals = new Float64Array(positions.length);
    for (let i = 0; i < triangles.length; i += 3) {
      const a = triangles[i];
      const b = triangles[i + 1];
      const c = triangles[i + 2];
      for (let x = 0; x < 3; x++) {
        const y = (x + 1) % 3;
        const z = (x + 2) % 3;
        const normal = this.offset(a, b, y) * this.offset(a, c, z) - this.offset(a, b, z) * this.offset(a, c, y);
        for (let corner = i; corner < i + 3; corner++) this.normals[3 * triangles[corner] + x] += normal;
      }
    }
  }

  distance(a: number, b: number): number {
    return Math.sqrt(this.dot(a, b, b));
  }

  /** Of the angle at `corner`. */
  cosine(corner: number, a: number, b: number): number {
    return this.dot(corner, a, b) / Math.sqrt(this.dot(corner, a, a) * this.dot(corner, b, b));
  }

  area(a: number, b: number, c: number): number {
    const along = this.dot(a, b, c);
    return Math.sqrt(Math.max(this.dot(a, b, b) * this.dot(a, c, c) - along * along, 0)) / 2;
  }

  /** The sine of the angle at which an edge leaves the tangent plane at its start, or 1 where there is none. */
  slope(from: number, to: number): number {
    let rise = 0;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const normal = this.normals[3 * from + axis];
      rise += normal * this.offset(from, to, axis);
      squared += normal * normal;
    }
    const size = Math.sqrt(squared * this.dot(from, to, to));
    return size > 0 ? Math.abs(rise) / size : 1;
  }

  /** (a − corner)·(b − corner) */
  private dot(corner: number, a: number, b: number): number {
    const p = this.points;
    const x = p[3 * corner];
    const y = p[3 * corner + 1];
    const z = p[3 * corner + 2];
    const i = 3 * a;
    const j = 3 * b;
    return (p[i] - x) * (p[j] - x) + (p[i + 1] - y) * (p[j + 1] - y) + (p[i + 2] - z) * (p[j + 2] - z);
  }

  private offset(from: number, to: number, axis: number): number {
    return this.points[3 * to + axis] - this.points[3 * from + axis];
  }
}
