// Coloured line segments, written anew on every frame.
import type { Vec3 } from "@sinew/core";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Vector3,
} from "three";

/** Segments in a whole circle. */
const CIRCLE: number = 32;

const point: Vector3 = /* @__PURE__ */ new Vector3();

export class Lines {
  readonly object: LineSegments<BufferGeometry, LineBasicMaterial> = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, toneMapped: false }),
  );
  /** From the space of the points given next to the world's. */
  readonly frame: Matrix4 = new Matrix4();
  private readonly color: Color = new Color();
  private positions: Float32Array = new Float32Array(0);
  private colors: Float32Array = new Float32Array(0);
  private floats: number = 0;

  constructor() {
    Object.assign(this.object, { name: "debug", frustumCulled: false, renderOrder: Infinity });
  }

  ink(color: number): this {
    this.color.set(color);
    return this;
  }

  line(from: Readonly<Vec3>, to: Readonly<Vec3>): void {
    this.vertex(point.copy(from));
    this.vertex(point.copy(to));
  }

  /** Three floats a point, two points a segment. */
  segments(points: ArrayLike<number>): void {
    for (let i = 0; i < points.length; i += 3) this.vertex(point.fromArray(points, i));
  }

  /** The curve `at(angle)` between two angles. */
  arc(from: number, to: number, at: (angle: number) => Readonly<Vec3>): void {
    const count = Math.max(1, Math.ceil((CIRCLE * Math.abs(to - from)) / (2 * Math.PI)));
    for (let i = 0; i < count; i++)
      this.line(at(from + ((to - from) * i) / count), at(from + ((to - from) * (i + 1)) / count));
  }

  /** Three great circles. */
  sphere({ x, y, z }: Readonly<Vec3>, radius: number, count: number = CIRCLE): void {
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 0; i < 2 * count; i++) {
        const angle = (2 * Math.PI * Math.ceil(i / 2)) / count;
        point
          .setScalar(0)
          .setComponent(axis, Math.cos(angle))
          .setComponent((axis + 1) % 3, Math.sin(angle));
        this.vertex(point.set(x + radius * point.x, y + radius * point.y, z + radius * point.z));
      }
    }
  }

  cross({ x, y, z }: Readonly<Vec3>, size: number): void {
    this.segments([x - size, y, z, x + size, y, z, x, y - size, z, x, y + size, z, x, y, z - size, x, y, z + size]);
  }

  private vertex(local: Vector3): void {
    if (this.floats === this.positions.length) this.grow();
    local.applyMatrix4(this.frame).toArray(this.positions, this.floats);
    this.color.toArray(this.colors, this.floats);
    this.floats += 3;
  }

  private grow(): void {
    const { geometry } = this.object;
    const enlarge = (name: string, floats: Float32Array): Float32Array => {
      const larger = new Float32Array(Math.max(2 * floats.length, 3 * 1024));
      larger.set(floats);
      geometry.setAttribute(name, new BufferAttribute(larger, 3).setUsage(DynamicDrawUsage));
      return larger;
    };
    geometry.dispose();
    this.positions = enlarge("position", this.positions);
    this.colors = enlarge("color", this.colors);
  }

  /** Shows what was written since the last call, and starts again. */
  flush(): void {
    const { geometry } = this.object;
    geometry.setDrawRange(0, this.floats / 3);
    for (const attribute of Object.values(geometry.attributes)) attribute.needsUpdate = true;
    this.floats = 0;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
