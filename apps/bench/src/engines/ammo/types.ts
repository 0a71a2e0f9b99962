// The part of ammo.js that the adapter uses.
import type { Class, Opaque, Xyz, Xyzw } from "../common.js";

export interface SoftBody {
  m_cfg: Opaque;
  m_nodes: { at(index: number): { m_x: Opaque } };
  setTotalMass(mass: number, fromFaces: boolean): void;
  getCollisionShape(): { setMargin(margin: number): void };
  setActivationState(state: number): void;
}

export interface World {
  setGravity(gravity: Opaque): void;
  getWorldInfo(): { m_gravity: Opaque };
  addRigidBody(body: Opaque): void;
  addSoftBody(body: SoftBody, group: number, mask: number): void;
  stepSimulation(dt: number, substeps: number): void;
}

type Patch = [
  info: Opaque,
  ...corners: [Opaque, Opaque, Opaque, Opaque],
  columns: number,
  rows: number,
  pinnedCorners: number,
  diagonals: boolean,
];
type PlainClass =
  | "btSoftBodyRigidBodyCollisionConfiguration"
  | "btDbvtBroadphase"
  | "btSequentialImpulseConstraintSolver"
  | "btDefaultSoftBodySolver";

export interface Ammo extends Record<PlainClass, Class> {
  HEAPF32: Float32Array;
  getPointer(object: Opaque): number;
  destroy(object: Opaque): void;
  btVector3: Class<Xyz>;
  btQuaternion: Class<Xyzw>;
  btTransform: Class<[rotation: Opaque, position: Opaque]>;
  btDefaultMotionState: Class<[pose: Opaque]>;
  btSphereShape: Class<[radius: number]>;
  btRigidBodyConstructionInfo: Class<[mass: number, motion: Opaque, shape: Opaque]>;
  btRigidBody: Class<[info: Opaque], { setFriction(friction: number): void }>;
  btCollisionDispatcher: Class<[config: Opaque]>;
  btSoftRigidDynamicsWorld: Class<Opaque[], World>;
  btSoftBodyHelpers: Class<[], { CreatePatch(...patch: Patch): SoftBody }>;
}
