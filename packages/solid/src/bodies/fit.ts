// A core collider has no scale, so the scale of the objects above it is worked into its shape.
import { SinewError } from "@sinew/core";
import type { ConvexShape, Shape } from "@sinew/core";
import { hullTriangles } from "@sinew/core/hull";
import { BoxGeometry, BufferAttribute, CapsuleGeometry, ConeGeometry, CylinderGeometry, SphereGeometry } from "three";
import { Vector3 } from "three";
import type { BufferGeometry, Matrix4 } from "three";
import { IDENTITY, axisScale, place, toVector } from "../tree/space.js";

/** Scales that differ by less than this fraction count as equal. */
const EVEN: number = 1e-6;
/** The number of faces around a round shape, where a hull must stand in for it. */
const SEGMENTS: number = 24;
/** No hull has more vertices than this. */
const HULL_POINTS: number = 256;

export type PrimitiveShape = Extract<Shape, { type: "box" | "sphere" | "capsule" | "cylinder" | "cone" }>;

export function primitiveGeometry(shape: PrimitiveShape, segments: number = SEGMENTS): BufferGeometry {
  if (shape.type === "box") return new BoxGeometry(...toVector(shape.size, "size").toArray());
  if (shape.type === "sphere") return new SphereGeometry(shape.radius, segments, segments / 2);
  if (shape.type === "capsule") return new CapsuleGeometry(shape.radius, shape.height, segments / 4, segments);
  if (shape.type === "cone") return new ConeGeometry(shape.radius, shape.height, segments);
  return new CylinderGeometry(shape.radius, shape.radius, shape.height, segments);
}

export function transformPoints(points: ArrayLike<number>, matrix: Readonly<Matrix4>): Float32Array {
  return new BufferAttribute(Float32Array.from(points), 3).applyMatrix4(matrix).array as Float32Array;
}

const corners: WeakMap<object, ArrayLike<number>> = new WeakMap();

/** The points that make the hull of a large cloud. They are found once, so that an uneven scale has few to cook. */
function cornersOf(points: ArrayLike<number>): ArrayLike<number> {
  if (!(points.length > 3 * HULL_POINTS) || points.length % 3 !== 0) return points;
  if (!corners.has(points)) {
    // The core refuses the others, and says why.
    if (!Array.prototype.every.call(points, Number.isFinite)) return points;
    const vertices = [...new Set(hullTriangles(points, HULL_POINTS).flat())];
    corners.set(
      points,
      vertices.flatMap((i) => [points[3 * i], points[3 * i + 1], points[3 * i + 2]]),
    );
  }
  return corners.get(points)!;
}

/** The same triangles facing the other way, as they must after mirroring. */
function flip(indices: ArrayLike<number> | undefined, vertices: number): Uint32Array {
  const length = indices?.length ?? vertices;
  return Uint32Array.from({ length }, (_, i) => indices?.[length - 1 - i] ?? length - 1 - i);
}

function even(a: number, b: number): boolean {
  return Math.abs(a - b) <= EVEN * a;
}

/** The same kind of primitive, if the scale leaves it one. */
function scalePrimitive(shape: PrimitiveShape, x: number, y: number, z: number): ConvexShape | undefined {
  if (shape.type === "box") return { type: "box", size: toVector(shape.size, "size").multiply({ x, y, z }).toArray() };
  const round = even(x, z) && (shape.type === "cylinder" || shape.type === "cone" || even(x, y));
  if (!round) return undefined;
  if (shape.type === "sphere") return { type: "sphere", radius: shape.radius * x };
  return { type: shape.type, radius: shape.radius * x, height: shape.height * y };
}

/** A shape's `scale` after a stretch, if that is the same in every direction: the core applies it without cooking. */
function evenScale(stretch: Readonly<Matrix4>, own: number = 1): number | undefined {
  const scale = axisScale(stretch)?.multiplyScalar(own);
  const isEven = scale && even(scale.x, scale.y) && even(scale.x, scale.z);
  return isEven && scale.x >= 1e-3 && scale.x <= 1e3 ? scale.x : undefined;
}

/** `shape` after a linear transform. A primitive that would lose its form becomes a hull. */
export function fitShape(shape: Shape, stretch: Readonly<Matrix4>): Shape {
  if (stretch === IDENTITY) return shape;
  if (shape.type === "compound") {
    const parts = shape.parts.map((part) => {
      const { position, rotation, stretch: own } = place(stretch, part);
      return { ...part, shape: fitConvex(part.shape, own), position: position.toArray(), rotation: rotation.toArray() };
    });
    return { type: "compound", parts };
  }
  if (shape.type === "mesh") {
    const scale = evenScale(stretch, shape.scale);
    if (scale) return { ...shape, scale };
    const indices = stretch.determinant() < 0 ? flip(shape.indices, shape.positions.length / 3) : shape.indices;
    return { type: "mesh", positions: transformPoints(shape.positions, stretch), indices };
  }
  if (shape.type === "plane" || shape.type === "heightfield") {
    const scale = axisScale(stretch);
    if (scale && shape.type === "plane") return shape;
    if (scale && scale.x > 0 && shape.type === "heightfield") {
      return { ...shape, size: toVector(shape.size, "size").multiply(scale).toArray() };
    }
    throw new SinewError("invalid-value", `the scale above it mirrors or shears the ${shape.type}. Use a mesh instead`);
  }
  return fitConvex(shape, stretch);
}

function fitConvex(shape: ConvexShape, stretch: Readonly<Matrix4>): ConvexShape {
  if (shape.type === "hull") {
    const scale = evenScale(stretch, shape.scale);
    if (scale) return { ...shape, scale };
    const matrix = stretch.clone().scale(new Vector3().setScalar(shape.scale ?? 1));
    return { type: "hull", points: transformPoints(cornersOf(shape.points), matrix) };
  }
  const scale = axisScale(stretch);
  const scaled = scale && scalePrimitive(shape, Math.abs(scale.x), scale.y, scale.z);
  return (
    scaled ?? { type: "hull", points: transformPoints(primitiveGeometry(shape).attributes.position.array, stretch) }
  );
}
