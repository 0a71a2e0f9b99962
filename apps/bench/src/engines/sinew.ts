// Sinew, through its public API and at its default solver settings. It needs none for continuous collision.
import type * as Core from "@sinew/core";
import { scale } from "../math.js";
import type { Body, Cloth, Hinge, Joint, Shape, Scene, Sweeps, Vehicle } from "../scenes/format.js";
import type { Adapter, Simulation } from "./adapter.js";
import { canSleep, isLimited, motionOf, perShape, writePose, type Xyz } from "./common.js";

/** Cloth may be tuned, as the peers' is. It must resist stretch and shear; bending is optional, and like theirs it collides at its points. */
const CLOTH_TUNING: Core.ClothSettings = {
  stretchStiffness: 1,
  shearStiffness: 1,
  bendStiffness: 0,
  virtualParticles: null,
};

/** The fewest that pass with room to spare. An irregular mesh needs more, since its lines of edges zigzag. */
const CLOTH_SUBSTEPS = { grid: 4, other: 6 };

/** The peers' cloth meets no air, so ours does only where a scene has wind. */
const VACUUM: Core.ClothSettings = { drag: 0, lift: 0 };

/** `@sinew/core` as one file, kernel included. It is built before each run. */
export const CORE_BUNDLE = "dist/sinew.js";

export const sinew: Adapter = {
  files: [CORE_BUNDLE],
  async load(files, threads) {
    const core = await files.import<typeof Core>(CORE_BUNDLE);

    // There is no start-up call to time, so loading lasts until the first step is done.
    const first = new core.World();
    first.createBody().createCollider({ shape: { type: "sphere", radius: 1 } });
    first.step();
    first.dispose();

    return (scene) => create(core, scene, threads);
  },
};

function convertShape(shape: Shape): Core.Shape {
  switch (shape.type) {
    case "compound":
      return {
        type: "compound",
        parts: shape.parts.map((part) => ({ ...part, shape: convertShape(part.shape) as Core.ConvexShape })),
      };
    case "box":
      return { type: "box", size: scale(shape.halfExtents, 2) };
    case "capsule":
    case "cylinder":
      return { type: shape.type, radius: shape.radius, height: 2 * shape.halfHeight };
    case "mesh":
      return { type: "mesh", positions: shape.vertices, indices: shape.indices };
    default:
      return shape;
  }
}

function makeBodyFactory({ PairFlag }: typeof Core, world: Core.World, scene: Scene): (body: Body) => Core.RigidBody {
  const shapeOf = perShape(convertShape);
  const reports = scene.contactReports && { report: PairFlag.TouchFound | PairFlag.TouchLost | PairFlag.ContactPoints };
  return (body) => {
    const { position, rotation, mass, velocity } = body;
    const made = world.createBody({
      type: motionOf(body),
      position,
      rotation,
      ...(mass > 0 && { mass, linearVelocity: velocity, angularDamping: 0, canSleep: canSleep(scene, body) }),
    });
    made.createCollider({
      shape: shapeOf(body.shape),
      friction: scene.friction,
      restitution: scene.restitution,
      ...(!body.collides && { mask: 0 }),
      ...reports,
    });
    return made;
  };
}

function motorOf({ motor, servo }: Hinge): Core.OneAxisSettings["motor"] {
  if (motor) return { velocity: motor.speed, forceLimit: motor.maxTorque };
  // Written out, since Node 20 gives each object that adds to a spread a hidden class of its own, which is slow to read.
  return servo && { stiffness: servo.stiffness, damping: servo.damping, target: 0 };
}

/** A limb's joints are D6 joints, as `<Ragdoll>` makes them, which take their targets in bulk. */
const isD6 = (joint: Joint): boolean =>
  joint.type === "cone" || (joint.type === "hinge" && joint.servo !== undefined && isLimited(joint));

function addJoint(world: Core.World, bodies: readonly Core.RigidBody[], joint: Joint): Core.Joint {
  const ends = { bodyA: bodies[joint.a], bodyB: bodies[joint.b], frameA: joint.frameA, frameB: joint.frameB };
  if (joint.type === "ball") return world.createSphericalJoint(ends);
  const limit = { lower: joint.lower, upper: joint.upper };
  if (joint.type === "cone") {
    return world.createD6Joint({
      ...ends,
      motion: { twist: "limited", swingY: "limited", swingZ: "limited" },
      twistLimit: limit,
      swingLimit: { y: joint.swing, z: joint.swing },
      drives: { slerp: joint.servo },
    });
  }
  if (isD6(joint))
    return world.createD6Joint({
      ...ends,
      motion: { twist: "limited" },
      twistLimit: limit,
      drives: { twist: joint.servo },
    });
  return world.createHingeJoint({ ...ends, limit: isLimited(joint) ? limit : undefined, motor: motorOf(joint) });
}

function addVehicle(world: Core.World, bodies: readonly Core.RigidBody[], vehicle: Vehicle): void {
  const { body, hubs, torque, steer, ...wheel } = vehicle;
  const wheels = hubs.map((position) => ({ ...wheel, position }));
  world.createVehicle({ body: bodies[body], wheels, maxTorque: torque, throttle: 1, maxSteer: 1, steer });
}

function makeServoAimer(world: Core.World, scene: Scene, joints: readonly Core.Joint[]): Simulation["aimServos"] {
  const motors = scene.joints.map((joint) => (isD6(joint) ? undefined : motorOf(joint as Hinge)));
  const axes = scene.joints.map(({ type }) => Number(type === "cone"));
  const driven = joints.filter((_, k) => !motors[k]) as Core.D6Joint[];
  // Each row is a position, a quaternion and two velocities.
  const targets = new Float32Array(13 * driven.length);
  return (angles) => {
    for (let k = 0, row = 0; k < angles.length; k++) {
      const motor = motors[k];
      if (motor) {
        motor.target = angles[k];
        (joints[k] as Core.HingeJoint).setMotor(motor);
      } else {
        targets[row + 3 + axes[k]] = Math.sin(angles[k] / 2);
        targets[row + 6] = Math.cos(angles[k] / 2);
        row += 13;
      }
    }
    if (driven.length > 0) world.setDriveTargets(driven, targets);
  };
}

/** The player moves every kinematic body in turn, so the last one's call sends them all. */
function makeMover(world: Core.World, scene: Scene, bodies: readonly Core.RigidBody[]): Simulation["moveKinematic"] {
  const carried = bodies.filter((_, i) => scene.bodies[i].path);
  const poses = new Float32Array(7 * carried.length);
  let count = 0;
  return (_, { position, rotation }) => {
    writePose(poses, count++, position, 0, rotation, 0);
    if (count < carried.length) return;
    world.setKinematicTargets(carried, poses);
    count = 0;
  };
}

function makeSweeper(world: Core.World, { shape, maxDistance }: Sweeps): Simulation["sweep"] {
  const position: Xyz = [0, 0, 0];
  const direction: Xyz = [0, 0, 0];
  const query = { shape: convertShape(shape), position, direction, maxDistance };
  return (rays, distances) => {
    for (let i = 0, k = 0; i < distances.length; i++, k += 6) {
      for (let c = 0; c < 3; c++) {
        position[c] = rays[k + c];
        direction[c] = rays[k + 3 + c];
      }
      distances[i] = world.sweep(query)?.distance ?? Infinity;
    }
  };
}

function tuningOf({ grid, wind }: Cloth): Core.ClothSettings {
  return { ...CLOTH_TUNING, substeps: grid ? CLOTH_SUBSTEPS.grid : CLOTH_SUBSTEPS.other, ...(!wind && VACUUM) };
}

function addCloth(world: Core.World, cloth: Cloth, friction: number, bodies: Core.RigidBody[]): Core.Cloth {
  return world.createCloth({
    ...(!cloth.untuned && tuningOf(cloth)),
    ...(cloth.wind && { wind: cloth.wind }),
    ...(cloth.selfCollision && { selfCollision: true }),
    positions: cloth.positions,
    indices: cloth.triangles,
    ...(cloth.wearer === undefined
      ? { pins: cloth.pinned }
      : { attachments: cloth.pinned.map((particle) => ({ particle, body: bodies[cloth.wearer!] })) }),
    density: cloth.mass / cloth.area,
    thickness: cloth.thickness,
    friction,
    canSleep: false,
  });
}

/** A typical shader, which reads both sides' data. No collider has any, so it accepts every pair. */
function installShader({ PairFlag }: typeof Core, world: Core.World): void {
  world.setFilterShader((a, b) =>
    a.filterData[0] & b.filterData[1] || b.filterData[0] & a.filterData[1] ? PairFlag.Suppress : PairFlag.Default,
  );
}

/** Reads every reported point, as a game would. Returns a check that some arrived, since a silent world is cheap. */
function listenToContacts(world: Core.World): () => void {
  let impulse = 0;
  world.on("contact", ({ points }) => {
    for (const point of points) impulse += Math.abs(point.impulse.y);
  });
  return () => {
    if (!(impulse > 0)) throw new Error("No contact point with an impulse was reported");
  };
}

function makeMovedPoseReader(world: Core.World, bodies: readonly Core.RigidBody[]): Simulation["readPoses"] {
  const sceneIndexOf: number[] = [];
  bodies.forEach((body, i) => (sceneIndexOf[body.index] = i));
  const indices = new Uint32Array(bodies.length);
  const poses = new Float32Array(7 * bodies.length);
  return (out) => {
    const count = world.readMovedPoses(indices, poses);
    for (let k = 0; k < count; k++) writePose(out, sceneIndexOf[indices[k]], poses, 7 * k, poses, 7 * k + 3);
  };
}

function makeRollbackStep(world: Core.World, { rollback, settleSteps, dt }: Scene): Simulation["step"] {
  let steps = 0;
  let checkpoint: Core.Checkpoint;
  return () => {
    if (rollback === "checkpoint" || ++steps === settleSteps) checkpoint = world.checkpoint();
    else if (steps > settleSteps) world.restore(checkpoint);
    world.step(dt);
  };
}

function makeSavingStep({ World }: typeof Core, world: Core.World, scene: Scene): Simulation["step"] {
  let steps = 0;
  let bytes: Uint8Array;
  return () => {
    // From the first step on, as for a checkpoint, so that the warm-up covers both calls.
    if (scene.rollback === "save" || ++steps <= scene.settleSteps) bytes = world.save();
    if (scene.rollback === "load") World.load(bytes).dispose();
    world.step(scene.dt);
  };
}

function makeStep(core: typeof Core, world: Core.World, scene: Scene): Simulation["step"] {
  if (scene.rollback === "save" || scene.rollback === "load") return makeSavingStep(core, world, scene);
  return scene.rollback ? makeRollbackStep(world, scene) : () => world.step(scene.dt);
}

async function createWorld({ World }: typeof Core, { gravity }: Scene, threads: number): Promise<Core.World> {
  if (threads === 1) return new World({ gravity });
  const world = new World({ gravity, threads });
  const started = await world.threadsReady;
  if (started !== threads) throw new Error(`Asked for ${threads} threads, but got ${started}`);
  return world;
}

async function create(core: typeof Core, scene: Scene, threads: number): Promise<Simulation> {
  const world = await createWorld(core, scene, threads);
  if (scene.filterShader) installShader(core, world);
  const checkReports = scene.contactReports ? listenToContacts(world) : undefined;
  const addBody = makeBodyFactory(core, world, scene);
  const bodies = scene.bodies.map(addBody);
  const joints = scene.joints.map((joint) => addJoint(world, bodies, joint));
  for (const vehicle of scene.vehicles ?? []) addVehicle(world, bodies, vehicle);
  const cloths = scene.cloths.map((cloth) => addCloth(world, cloth, scene.friction, bodies));

  return {
    step: makeStep(core, world, scene),
    readPoses: scene.sleep ? makeMovedPoseReader(world, bodies) : (out) => world.readPoses(bodies, out),
    readCloth: (out, index) => cloths[index].readPositions(out),
    castRays: (rays, distances, maxDistance) => world.raycastMany(rays, distances, { maxDistance }),
    sweep: scene.sweeps && makeSweeper(world, scene.sweeps),
    moveKinematic: makeMover(world, scene, bodies),
    aimServos: scene.targets && makeServoAimer(world, scene, joints),
    respawn(index) {
      bodies[index].destroy();
      bodies[index] = addBody(scene.bodies[index]);
    },
    memoryBytes: () => world.getStats().memoryBytes,
    save: scene.rollback === "save" ? () => world.save() : undefined,
    verify: checkReports,
    dispose: () => world.dispose(),
  };
}
