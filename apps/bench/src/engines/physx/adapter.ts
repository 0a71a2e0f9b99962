// PhysX 5, with its default solver, PGS, or with TGS, which its manual suggests for stacks and joints.
import { ORIGIN, Z, turn } from "../../math.js";
import type { Body, Joint, Pose, Scene, Shape } from "../../scenes/format.js";
import { dynamicIndices } from "../../scenes/parts.js";
import type { Adapter, Simulation } from "../adapter.js";
import { canSleep, copyToHeap, perShape, writePose, type Opaque } from "../common.js";
import { SCRIPT, WASM, startPhysX, type Sdk } from "./start.js";
import type { Actor, JointEnds, PhysX, RaycastBuffer, Releasable, Solver, World } from "./types.js";

export const physx = (solver: Solver): Adapter => ({
  files: [SCRIPT, WASM],
  async load(files) {
    const sdk = await startPhysX(files);
    return (scene) => (scene.cloths.length > 0 ? undefined : create(sdk, solver, scene));
  },
});

const transform = (P: PhysX, { position, rotation }: Pose): Opaque =>
  new P.PxTransform(new P.PxVec3(...position), new P.PxQuat(...rotation));

function makeGeometry({ P, floats, top, scale }: Sdk, shape: Shape): Opaque {
  const upload = (array: Float32Array | Uint32Array): Opaque =>
    Object.assign(new P.PxBoundedData(), {
      count: array.length / 3,
      stride: 12,
      data: copyToHeap(array, P._webidl_malloc, floats),
    });
  switch (shape.type) {
    case "sphere":
      return new P.PxSphereGeometry(shape.radius);
    case "box":
      return new P.PxBoxGeometry(...shape.halfExtents);
    case "capsule":
      return new P.PxCapsuleGeometry(shape.radius, shape.halfHeight);
    case "hull": {
      const desc = Object.assign(new P.PxConvexMeshDesc(), {
        points: upload(shape.points),
        flags: new P.PxConvexFlags(P.PxConvexFlagEnum.eCOMPUTE_CONVEX),
      });
      return new P.PxConvexMeshGeometry(top.CreateConvexMesh(new P.PxCookingParams(scale), desc));
    }
    case "mesh": {
      const desc = Object.assign(new P.PxTriangleMeshDesc(), {
        points: upload(shape.vertices),
        triangles: upload(shape.indices),
      });
      return new P.PxTriangleMeshGeometry(top.CreateTriangleMesh(new P.PxCookingParams(scale), desc));
    }
  }
}

function makeActor({ P, physics }: Sdk, scene: Scene, body: Body, shape: Opaque): Actor {
  if (body.mass === 0) {
    const fixed = physics.createRigidStatic(transform(P, body));
    fixed.attachShape(shape);
    return fixed;
  }
  const actor = physics.createRigidDynamic(transform(P, body));
  actor.attachShape(shape);
  P.PxRigidBodyExt.prototype.setMassAndUpdateInertia(actor, body.mass);
  actor.setAngularDamping(0);
  if (!canSleep(scene, body)) actor.setSleepThreshold(0);
  return actor;
}

function addBodies(sdk: Sdk, world: World, scene: Scene): Actor[] {
  const { P, physics } = sdk;
  const material = physics.createMaterial(scene.friction, scene.friction, 0);
  const flags = new P.PxShapeFlags(P.PxShapeFlagEnum.eSIMULATION_SHAPE | P.PxShapeFlagEnum.eSCENE_QUERY_SHAPE);
  const [ghostOf, solidOf] = [0, 1].map((mask) =>
    perShape((shape) => {
      const made = physics.createShape(makeGeometry(sdk, shape), material, false, flags);
      made.setSimulationFilterData(new P.PxFilterData(mask, mask, 0, 0));
      // PhysX's capsules lie along x.
      if (shape.type === "capsule")
        made.setLocalPose(transform(P, { position: ORIGIN, rotation: turn(Z, Math.PI / 2) }));
      return made;
    }),
  );
  return scene.bodies.map((body) => {
    const actor = makeActor(sdk, scene, body, (body.collides ? solidOf : ghostOf)(body.shape));
    world.addActor(actor);
    return actor;
  });
}

function addJoint({ P, top, physics }: Sdk, actors: readonly Actor[], j: Joint): Releasable {
  const ends: JointEnds = [physics, actors[j.a], transform(P, j.frameA), actors[j.b], transform(P, j.frameB)];
  if (j.type === "ball") return top.SphericalJointCreate(...ends);
  const range = new P.PxJointAngularLimitPair(j.lower, j.upper);
  if (j.type === "hinge") {
    const hinge = top.RevoluteJointCreate(...ends);
    hinge.setLimit(range);
    hinge.setRevoluteJointFlag(P.PxRevoluteJointFlagEnum.eLIMIT_ENABLED, true);
    return hinge;
  }
  const cone = top.D6JointCreate(...ends);
  for (const axis of ["eTWIST", "eSWING1", "eSWING2"] as const)
    cone.setMotion(P.PxD6AxisEnum[axis], P.PxD6MotionEnum.eLIMITED);
  cone.setTwistLimit(range);
  cone.setSwingLimit(new P.PxJointLimitCone(j.swing, j.swing));
  return cone;
}

function makePoseReader(
  { P, floats }: Sdk,
  world: World,
  scene: Scene,
  actors: readonly Actor[],
): Simulation["readPoses"] {
  const moving = dynamicIndices(scene.bodies);
  const indexOf = new Map(actors.map((actor, i) => [P.getPointer(actor), i]));
  const readBody = (out: Float32Array, i: number): void => {
    const pose = P.getPointer(actors[i].getGlobalPose()) >> 2;
    const heap = floats();
    writePose(out, i, heap, pose + 4, heap, pose);
  };
  return (out) => {
    if (!scene.sleep) return moving.forEach((i) => readBody(out, i));
    const active = P.SupportFunctions.prototype.PxScene_getActiveActors(world);
    for (let k = 0, n = active.size(); k < n; k++) readBody(out, indexOf.get(P.getPointer(active.get(k)))!);
  };
}

/** The binding's hit buffers gather every hit. With their capacity zeroed, PhysX runs its faster closest-hit search. */
function closestHitBuffer({ P, floats }: Sdk): RaycastBuffer {
  const buffer = new P.PxRaycastBuffer10();
  const words = new Uint32Array(floats().buffer, P.getPointer(buffer), 32);
  for (let i = 0; i < words.length && buffer.getMaxNbTouches(); i++) {
    const saved = words[i];
    words[i] = 0;
    if (buffer.getMaxNbTouches()) words[i] = saved;
  }
  return buffer;
}

function makeRayCaster(sdk: Sdk, world: World): Simulation["castRays"] {
  const { P, floats } = sdk;
  const [origin, direction] = [new P.PxVec3(...ORIGIN), new P.PxVec3(...ORIGIN)];
  const [o, d] = [P.getPointer(origin) >> 2, P.getPointer(direction) >> 2];
  const buffer = closestHitBuffer(sdk);
  const hit = buffer.block;
  const distanceOnly = new P.PxHitFlags(0);
  return (rays, distances, reach) => {
    for (let i = 0, k = 0; i < distances.length; i++, k += 6) {
      const heap = floats();
      heap[o] = rays[k];
      heap[o + 1] = rays[k + 1];
      heap[o + 2] = rays[k + 2];
      heap[d] = rays[k + 3];
      heap[d + 1] = rays[k + 4];
      heap[d + 2] = rays[k + 5];
      distances[i] = world.raycast(origin, direction, reach, buffer, distanceOnly) ? hit.distance : Infinity;
    }
  };
}

function create(sdk: Sdk, solver: Solver, scene: Scene): Simulation {
  const { P, top, physics } = sdk;
  const desc = Object.assign(new P.PxSceneDesc(sdk.scale), {
    gravity: new P.PxVec3(...scene.gravity),
    cpuDispatcher: top.DefaultCpuDispatcherCreate(0),
    filterShader: top.DefaultFilterShader(),
    solverType: P.PxSolverTypeEnum[solver],
  });
  if (scene.sleep) desc.flags.raise(P.PxSceneFlagEnum.eENABLE_ACTIVE_ACTORS);
  const world = physics.createScene(desc);
  const actors = addBodies(sdk, world, scene);
  const joints = scene.joints.map((joint) => addJoint(sdk, actors, joint));

  return {
    step() {
      world.simulate(scene.dt);
      world.fetchResults(true);
    },
    readPoses: makePoseReader(sdk, world, scene, actors),
    castRays: scene.rays && makeRayCaster(sdk, world),
    dispose: () => [...joints, ...actors, world].forEach((object) => object.release()),
  };
}
