// ammo.js (Bullet), entered for cloth only.
import { IDENTITY, vectorAt } from "../../math.js";
import type { Body, Cloth, Scene } from "../../scenes/format.js";
import type { Adapter, Simulation } from "../adapter.js";
import { gatherPoints, peerFile, type Opaque } from "../common.js";
import type { Ammo, SoftBody, World } from "./types.js";

const SCRIPT = peerFile("ammojs-typed/ammo/ammo.wasm.js");
const WASM = peerFile("ammojs-typed/ammo/ammo.wasm.wasm");

/** The closest it came to passing, of 10, 50 and 100. */
const ITERATIONS = 100;
const FIRST_TWO_CORNERS = 1 | 2;
const NEVER_SLEEP = 4;

export const ammo: Adapter = {
  files: [SCRIPT, WASM],
  nodeOnly: true,
  async load(files) {
    const { default: start } = await files.import<{ default: (options: { wasmBinary: Uint8Array }) => Promise<Ammo> }>(
      SCRIPT,
    );
    const A = await start.call({}, { wasmBinary: await files.read(WASM) });
    return (scene) => (scene.cloths.length > 0 ? create(A, scene) : undefined);
  },
};

function addStaticSphere(A: Ammo, world: World, { shape, position }: Body): void {
  if (shape.type !== "sphere") throw new Error(`The ammo.js adapter builds only spheres, not a ${shape.type}`);
  const pose = new A.btTransform(new A.btQuaternion(...IDENTITY), new A.btVector3(...position));
  const body = new A.btRigidBody(
    new A.btRigidBodyConstructionInfo(0, new A.btDefaultMotionState(pose), new A.btSphereShape(shape.radius)),
  );
  body.setFriction(1); // Bullet multiplies this by the cloth's.
  world.addRigidBody(body);
}

function addCloth(A: Ammo, world: World, cloth: Cloth, friction: number): SoftBody {
  if (!cloth.grid) throw new Error("The ammo.js adapter builds only grids of cloth");
  const { side } = cloth.grid;
  const point = (i: number): Opaque => new A.btVector3(...vectorAt(cloth.positions, 3 * i));
  const corners = [point(0), point(side - 1), point(side * (side - 1)), point(side * side - 1)] as const;
  const sheet = new A.btSoftBodyHelpers().CreatePatch(
    world.getWorldInfo(),
    ...corners,
    side,
    side,
    FIRST_TWO_CORNERS,
    true,
  );
  Object.assign(sheet.m_cfg, { piterations: ITERATIONS, kDF: friction });
  sheet.setTotalMass(cloth.mass, false);
  sheet.getCollisionShape().setMargin(cloth.thickness);
  sheet.setActivationState(NEVER_SLEEP);
  world.addSoftBody(sheet, 1, -1);
  return sheet;
}

function create(A: Ammo, scene: Scene): Simulation {
  const config = new A.btSoftBodyRigidBodyCollisionConfiguration();
  const world = new A.btSoftRigidDynamicsWorld(
    new A.btCollisionDispatcher(config),
    new A.btDbvtBroadphase(),
    new A.btSequentialImpulseConstraintSolver(),
    config,
    new A.btDefaultSoftBodySolver(),
  );
  world.setGravity(new A.btVector3(...scene.gravity));
  world.getWorldInfo().m_gravity = new A.btVector3(...scene.gravity);
  for (const body of scene.bodies) addStaticSphere(A, world, body);
  const sheet = addCloth(A, world, scene.cloths[0], scene.friction);
  const [first, second] = [0, 1].map((i) => A.getPointer(sheet.m_nodes.at(i).m_x));

  return {
    step: () => world.stepSimulation(scene.dt, 0),
    readPoses() {},
    readCloth: (out) => gatherPoints(out, A.HEAPF32, first, second),
    dispose: () => A.destroy(world),
  };
}
