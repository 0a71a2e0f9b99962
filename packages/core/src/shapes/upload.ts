// Cooks a recipe, and lays the result out in the kernel's memory.
import type { CookedHull } from "../cooking/hull.js";
import { type CookedMesh, cookHeightfield } from "../cooking/mesh.js";
import { NODE_WORDS, buildTree } from "../cooking/tree.js";
import { type Triple, dot, length, subtract } from "../cooking/triple.js";
import {
  CompoundView,
  HullView,
  MAX_HULL_VERTICES,
  MeshView,
  PartView,
  ShapeKind,
} from "../kernel/generated/bindings.js";
import type { Kernel } from "../kernel/kernel.js";
import { writeQuat, writeVec3 } from "../kernel/vectors.js";
import { ValidationError } from "../settings/validation.js";
import { writeCore, writePrimitive } from "./primitives.js";
import type { HullRecipe, PartRecipe, Recipe } from "./recipes.js";
import { cookScaledHull, cookScaledMesh } from "./scaled.js";

/** One block of the kernel's memory. */
export interface Upload {
  kind: ShapeKind;
  address: number;
  bytes: number;
  halfSize: Triple;
}

/** What a flat hull is given, as a share of the world's length scale. */
const THICKNESS = 0.01;

export function upload(kernel: Kernel, recipe: Recipe): Upload {
  if (recipe.type === "hull") return uploadHull(kernel, recipe);
  if (recipe.type === "compound") return uploadCompound(kernel, recipe.parts);
  const mesh =
    recipe.type === "mesh"
      ? cookScaledMesh(recipe)
      : cookHeightfield(recipe.heights, recipe.rows, recipe.columns, [recipe.size.x, recipe.size.y, recipe.size.z]);
  if (!mesh) throw new ValidationError("must have a triangle with some area; it has none");
  return uploadMesh(kernel, mesh);
}

/** Copies arrays into a new block after its header, each aligned for SIMD, and returns their addresses. */
function pack(kernel: Kernel, headerBytes: number, arrays: readonly ArrayBufferView[]): [number, number, number[]] {
  const padded = (bytes: number): number => Math.ceil(bytes / 16) * 16;
  const bytes = arrays.reduce((sum, array) => sum + padded(array.byteLength), padded(headerBytes));
  const address = kernel.exports.allocateCooked(bytes);
  let next = address + padded(headerBytes);
  const starts = arrays.map((array) => {
    const start = next;
    kernel.heap.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start);
    next += padded(array.byteLength);
    return start;
  });
  return [address, bytes, starts];
}

/** In groups of four rows, a column at a time. The last group is filled up with the last row. */
function inLanes(rows: readonly (readonly number[])[]): Float32Array {
  const width = rows[0].length;
  return Float32Array.from({ length: Math.ceil(rows.length / 4) * 4 * width }, (_, i) => {
    const row = 4 * Math.floor(i / (4 * width)) + (i % 4);
    return rows[Math.min(row, rows.length - 1)][(i >> 2) % width];
  });
}

function hullOf(kernel: Kernel, recipe: HullRecipe): CookedHull {
  return cookScaledHull(recipe, MAX_HULL_VERTICES, THICKNESS * kernel.roots.world.lengthScale);
}

function uploadHull(kernel: Kernel, recipe: HullRecipe): Upload {
  const hull = hullOf(kernel, recipe);
  const [address, bytes, starts] = pack(kernel, 0, hullArrays(hull));
  describeHull(kernel, hull, starts);
  return { kind: ShapeKind.Hull, address, bytes, halfSize: [0, 0, 0] };
}

/** Room for a hull's header, and then what it points to. */
function hullArrays({ vertices, faces }: CookedHull): ArrayBufferView[] {
  let total = 0;
  return [
    new Uint8Array(HullView.size),
    inLanes(vertices),
    inLanes(faces.map(({ normal, offset }) => [...normal, offset])),
    Uint16Array.of(0, ...faces.map(({ corners }) => (total += corners.length))),
    Uint8Array.from(faces.flatMap(({ corners }) => corners)),
  ];
}

/** Fills in the header, given where each of `hullArrays` went. */
function describeHull({ heap }: Kernel, cooked: CookedHull, [address, ...starts]: number[]): void {
  const { vertices, faces, center, inertia, volume } = cooked;
  const hull = new HullView(heap, address);
  [hull.vertices, hull.planes, hull.faceStarts, hull.corners] = starts;
  hull.vertexCount = vertices.length;
  hull.faceCount = faces.length;
  hull.volume = volume;
  hull.innerRadius = Math.min(...faces.map(({ normal, offset }) => offset - dot(normal, center)));
  hull.outerRadius = Math.max(...vertices.map((vertex) => length(subtract(vertex, center))));
  heap.f32.set(center, hull.center);
  inertia.forEach((column, i) => heap.f32.set(column, hull.inertia / 4 + 4 * i));
}

function uploadCompound(kernel: Kernel, parts: readonly PartRecipe[]): Upload {
  const hulls = parts.map(({ shape }) => (shape.type === "hull" ? hullOf(kernel, shape) : undefined));
  const arrays = hulls.map((hull) => (hull ? hullArrays(hull) : []));
  const [address, bytes, starts] = pack(kernel, CompoundView.size, [
    new Uint8Array(PartView.size * parts.length),
    new Int32Array(NODE_WORDS * parts.length),
    new Int32Array(parts.length),
    ...arrays.flat(),
  ]);
  const { heap } = kernel;
  const compound = new CompoundView(heap, address);
  [compound.parts, compound.nodes, compound.order] = starts;
  compound.partCount = parts.length;

  let next = 3;
  const views = parts.map(({ shape, position, rotation, densityScale = 1 }, i) => {
    const part = new PartView(heap, compound.parts + i * PartView.size);
    writeVec3(heap, part.pose.position, position);
    writeQuat(heap, part.pose.rotation, rotation);
    part.densityScale = densityScale;
    if (shape.type === "hull") {
      writeCore(heap, part.shape, ShapeKind.Hull, 0, 0, 0);
      part.shape.cooked = starts[next];
      describeHull(kernel, hulls[i]!, starts.slice(next, (next += arrays[i].length)));
    } else writePrimitive(heap, part.shape, shape);
    return part;
  });

  kernel.exports.measureCompound(address);
  const boxes = views.flatMap(({ bounds }) => [0, 1, 2, 4, 5, 6].map((lane) => heap.f32[bounds / 4 + lane]));
  const { nodes, order, box } = buildTree(Float32Array.from(boxes), 1);
  heap.u32.set(nodes, compound.nodes / 4);
  heap.u32.set(order, compound.order / 4);
  return { kind: ShapeKind.Compound, address, bytes, halfSize: halfSizeOf(box) };
}

function halfSizeOf(box: Float32Array): Triple {
  return [(box[3] - box[0]) / 2, (box[4] - box[1]) / 2, (box[5] - box[2]) / 2];
}

function uploadMesh(kernel: Kernel, { positions, triangles, nodes, box }: CookedMesh): Upload {
  const vertices = new Float32Array((positions.length / 3) * 4);
  for (let i = 0; i < positions.length; i++) vertices[i + Math.floor(i / 3)] = positions[i];
  const [address, bytes, starts] = pack(kernel, MeshView.size, [vertices, triangles, nodes]);
  const mesh = new MeshView(kernel.heap, address);
  [mesh.vertices, mesh.triangles, mesh.nodes] = starts;
  for (let axis = 0; axis < 3; axis++) kernel.heap.f32[mesh.center + axis] = (box[axis] + box[3 + axis]) / 2;
  return { kind: ShapeKind.Mesh, address, bytes, halfSize: halfSizeOf(box) };
}
