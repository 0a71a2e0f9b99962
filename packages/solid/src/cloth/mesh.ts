// Draws a cloth: a copy of its geometry, whose vertices follow the particles in the world's space.
import type { Cloth } from "@sinew/core";
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Quaternion, Vector3 } from "three";
import { WorldMesh } from "../tree/placement.js";
import type { Fabric } from "./fabric.js";
import { Tangents } from "./tangents.js";
import { tornGeometry } from "./torn.js";
import type { Drawn } from "./torn.js";

/** Attributes that describe the rest shape only. */
const STALE_ATTRIBUTES: readonly string[] = ["skinIndex", "skinWeight"];

const rotation: Quaternion = /* @__PURE__ */ new Quaternion();
const normal: Vector3 = /* @__PURE__ */ new Vector3();

export class ClothMesh extends WorldMesh {
  /** As last drawn, three floats for each particle. */
  particles: Float32Array = new Float32Array(0);
  private normals: Float32Array = new Float32Array(0);
  private particleOfVertex: Uint32Array = new Uint32Array(0);
  private fabric: Fabric | undefined;
  private tangents: Tangents | undefined;
  /** The triangles that the geometry was made for, and room for the cloth's present ones. */
  private indices: Uint32Array = new Uint32Array(0);
  private latestIndices: Uint32Array = new Uint32Array(0);

  setFabric(fabric: Fabric): void {
    this.fabric = fabric;
    this.indices = Uint32Array.from(fabric.indices);
    this.latestIndices = new Uint32Array(fabric.indices.length);
    const geometry = new BufferGeometry().copy(fabric.geometry);
    this.show({ geometry, particleOfVertex: fabric.particleOfVertex }, fabric.positions.length / 3);
  }

  private show({ geometry, particleOfVertex }: Drawn, particleCount: number): void {
    geometry.morphAttributes = {};
    for (const name of STALE_ATTRIBUTES) geometry.deleteAttribute(name);
    this.tangents = geometry.attributes.tangent?.itemSize === 4 ? new Tangents(geometry) : undefined;
    for (const name of ["position", "normal"]) {
      const floats = new Float32Array(3 * particleOfVertex.length);
      geometry.setAttribute(name, new BufferAttribute(floats, 3).setUsage(DynamicDrawUsage));
    }
    this.geometry.dispose();
    this.geometry = geometry;
    this.particleOfVertex = particleOfVertex;
    this.particles = new Float32Array(3 * particleCount);
    this.normals = new Float32Array(3 * particleCount);
  }

  /** It compares the triangles, and does not wait for an event, since a restore changes them too. */
  private followTears(cloth: Cloth): void {
    const { fabric, indices, latestIndices } = this;
    const floats = 3 * cloth.particleCount;
    if (!fabric || (floats === fabric.positions.length && floats === this.particles.length)) return;
    cloth.readIndices(latestIndices);
    if (latestIndices.every((particle, corner) => particle === indices[corner])) return;
    indices.set(latestIndices);
    this.show(tornGeometry(fabric, indices), cloth.particleCount);
  }

  draw(cloth: Cloth, alpha: number): void {
    this.followTears(cloth);
    const { geometry, normals, particles, particleOfVertex } = this;
    cloth.readWorldPositions(particles, alpha);
    cloth.readNormals(normals);
    rotation.copy(cloth.getRotation());
    if (rotation.w !== 1) {
      for (let i = 0; i < normals.length; i += 3)
        normal.fromArray(normals, i).applyQuaternion(rotation).toArray(normals, i);
    }
    scatter(particles, particleOfVertex, geometry.attributes.position as BufferAttribute);
    scatter(normals, particleOfVertex, geometry.attributes.normal as BufferAttribute);
    this.tangents?.update();
    // three.js works them out again when it next needs them.
    geometry.boundingSphere = geometry.boundingBox = null;
  }
}

function scatter(ofParticles: Float32Array, particleOfVertex: Uint32Array, attribute: BufferAttribute): void {
  const { array } = attribute;
  for (let vertex = 0; vertex < particleOfVertex.length; vertex++) {
    const from = 3 * particleOfVertex[vertex];
    array[3 * vertex] = ofParticles[from];
    array[3 * vertex + 1] = ofParticles[from + 1];
    array[3 * vertex + 2] = ofParticles[from + 2];
  }
  attribute.needsUpdate = true;
}
