// Jolt. Only its threaded build has SIMD, so that build is used, with no worker threads.
import { triples } from "../../math.js";
import type { Joint, Scene, Shape } from "../../scenes/format.js";
import { dynamicIndices } from "../../scenes/parts.js";
import type { Adapter, Simulation } from "../adapter.js";
import { canSleep, peerFile, perShape, worldFrame, writePose, type Opaque } from "../common.js";
import { addCloth } from "./cloth.js";
import type { Body, ConstraintSettings, Jolt, JoltInterface, PhysicsSystem } from "./types.js";

const SCRIPT = peerFile("jolt-physics/dist/jolt-physics.multithread.wasm.js");
const WASM = peerFile("jolt-physics/dist/jolt-physics.multithread.wasm.wasm");

const LAYERS = [0, 1, 2] as const;
const [STATIC, MOVING, GHOST] = LAYERS;

export const jolt: Adapter = {
  files: [SCRIPT, WASM],
  async load(files) {
    const { default: start } = await files.import<{ default: () => Promise<Jolt> }>(SCRIPT);
    const J = await start();
    return (scene) => create(J, scene);
  },
};

function makeInterface(J: Jolt, scene: Scene): JoltInterface {
  const count = LAYERS.length;
  const pairs = new J.ObjectLayerPairFilterTable(count);
  pairs.EnableCollision(STATIC, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const layers = new J.BroadPhaseLayerInterfaceTable(count, count);
  for (const layer of LAYERS) layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  const settings = Object.assign(new J.JoltSettings(), {
    mMaxWorkerThreads: 0,
    mMaxBodies: scene.bodies.length + 1,
    mMaxBodyPairs: 65536,
    mMaxContactConstraints: 16384,
    mObjectLayerPairFilter: pairs,
    mBroadPhaseLayerInterface: layers,
    mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(layers, count, pairs, count),
  });
  return new J.JoltInterface(settings);
}

function makeShape(J: Jolt, shape: Shape): Opaque {
  switch (shape.type) {
    case "sphere":
      return new J.SphereShape(shape.radius);
    case "box":
      return new J.BoxShape(new J.Vec3(...shape.halfExtents));
    case "capsule":
      return new J.CapsuleShape(shape.halfHeight, shape.radius);
    case "hull": {
      const settings = new J.ConvexHullShapeSettings();
      for (const point of triples(shape.points)) settings.mPoints.push_back(new J.Vec3(...point));
      return settings.Create().Get();
    }
    case "mesh": {
      const [vertices, triangles] = [new J.VertexList(), new J.IndexedTriangleList()];
      for (const vertex of triples(shape.vertices)) vertices.push_back(new J.Float3(...vertex));
      for (const corners of triples(shape.indices)) triangles.push_back(new J.IndexedTriangle(...corners, 0));
      return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList()).Create().Get();
    }
  }
}

/** Jolt lets joined bodies collide unless a group filter says otherwise. */
function jointFilter(J: Jolt, { bodies, joints }: Scene): Opaque | undefined {
  const colliding = joints.filter(({ a, b }) => bodies[a].collides && bodies[b].collides);
  if (colliding.length === 0) return undefined;
  const table = new J.GroupFilterTable(bodies.length);
  for (const { a, b } of colliding) table.DisableCollision(a, b);
  return table;
}

function addBodies(J: Jolt, system: PhysicsSystem, scene: Scene): Body[] {
  const shapeOf = perShape((shape) => makeShape(J, shape));
  const filter = jointFilter(J, scene);
  return scene.bodies.map((b, i) => {
    const [motion, layer] = b.mass > 0 ? [J.EMotionType_Dynamic, MOVING] : [J.EMotionType_Static, STATIC];
    const settings = new J.BodyCreationSettings(
      shapeOf(b.shape),
      new J.RVec3(...b.position),
      new J.Quat(...b.rotation),
      motion,
      b.collides ? layer : GHOST,
    );
    Object.assign(settings, {
      mFriction: scene.friction,
      mLinearDamping: 0,
      mAngularDamping: 0,
      mAllowSleeping: canSleep(scene, b),
      mOverrideMassProperties: J.EOverrideMassProperties_CalculateInertia,
    });
    settings.mMassPropertiesOverride.mMass = b.mass;
    if (filter) settings.mCollisionGroup = new J.CollisionGroup(filter, 0, i);
    const body = system.GetBodyInterface().CreateBody(settings);
    system.GetBodyInterface().AddBody(body.GetID(), b.mass > 0 ? J.EActivation_Activate : J.EActivation_DontActivate);
    J.destroy(settings);
    return body;
  });
}

function jointSettings(J: Jolt, scene: Scene, j: Joint): ConstraintSettings {
  const frame = worldFrame(scene, j);
  const [point, x, y] = [new J.RVec3(...frame.point), new J.Vec3(...frame.x), new J.Vec3(...frame.y)];
  switch (j.type) {
    case "ball":
      return Object.assign(new J.PointConstraintSettings(), { mPoint1: point, mPoint2: point });
    case "hinge":
      return Object.assign(new J.HingeConstraintSettings(), {
        mPoint1: point,
        mPoint2: point,
        mHingeAxis1: x,
        mHingeAxis2: x,
        mNormalAxis1: y,
        mNormalAxis2: y,
        mLimitsMin: j.lower,
        mLimitsMax: j.upper,
      });
    case "cone":
      return Object.assign(new J.SwingTwistConstraintSettings(), {
        mPosition1: point,
        mPosition2: point,
        mTwistAxis1: x,
        mTwistAxis2: x,
        mPlaneAxis1: y,
        mPlaneAxis2: y,
        mNormalHalfConeAngle: j.swing,
        mPlaneHalfConeAngle: j.swing,
        mTwistMinAngle: j.lower,
        mTwistMaxAngle: j.upper,
      });
  }
}

function makePoseReader(
  J: Jolt,
  system: PhysicsSystem,
  scene: Scene,
  bodies: readonly Body[],
): Simulation["readPoses"] {
  const moving = dynamicIndices(scene.bodies);
  const active = new J.BodyIDVector();
  const readBody = (out: Float32Array, i: number): void => {
    const heap = J.HEAPF32;
    writePose(
      out,
      i,
      heap,
      J.getPointer(bodies[i].GetPosition()) >> 2,
      heap,
      J.getPointer(bodies[i].GetRotation()) >> 2,
    );
  };
  return (out) => {
    if (!scene.sleep) return moving.forEach((i) => readBody(out, i));
    // A fresh system numbers its bodies in order of creation.
    system.GetActiveBodies(J.EBodyType_RigidBody, active);
    for (let k = 0, n = active.size(); k < n; k++) readBody(out, active.at(k).GetIndex());
  };
}

function makeRayCaster(J: Jolt, system: PhysicsSystem): Simulation["castRays"] {
  const query = system.GetNarrowPhaseQuery();
  const [ray, settings, collector] = [
    new J.RRayCast(),
    new J.RayCastSettings(),
    new J.CastRayClosestHitCollisionCollector(),
  ];
  const [broad, layer, body, shape] = [
    new J.BroadPhaseLayerFilter(),
    new J.ObjectLayerFilter(),
    new J.BodyFilter(),
    new J.ShapeFilter(),
  ];
  const [origin, span, hit] = [ray.mOrigin, ray.mDirection, collector.mHit];
  return (rays, distances, reach) => {
    for (let i = 0, k = 0; i < distances.length; i++, k += 6) {
      origin.Set(rays[k], rays[k + 1], rays[k + 2]);
      span.Set(reach * rays[k + 3], reach * rays[k + 4], reach * rays[k + 5]);
      collector.Reset();
      query.CastRay(ray, settings, collector, broad, layer, body, shape);
      distances[i] = collector.HadHit() ? reach * hit.mFraction : Infinity;
    }
  };
}

function create(J: Jolt, scene: Scene): Simulation {
  const world = makeInterface(J, scene);
  const system = world.GetPhysicsSystem();
  system.SetGravity(new J.Vec3(...scene.gravity));
  const bodies = addBodies(J, system, scene);
  for (const j of scene.joints) system.AddConstraint(jointSettings(J, scene, j).Create(bodies[j.a], bodies[j.b]));
  const clothReaders = scene.cloths.map((cloth) => addCloth(J, system, cloth, scene.friction, MOVING));
  system.OptimizeBroadPhase();

  return {
    step: () => world.Step(scene.dt, 1),
    readPoses: makePoseReader(J, system, scene, bodies),
    readCloth: (out, index) => clothReaders[index](out),
    castRays: scene.rays && makeRayCaster(J, system),
    dispose: () => J.destroy(world),
  };
}
