// Scenes that between them run every stage, each large enough for threads to share it. They avoid the `Math.sin` family.
import { PairFlag, type Shape, type World, gridMesh } from "../../src/index.js";
import { add, addFloor, addHeap, ball, box, capsule, seededRandom } from "../support/parts.js";

/** Fills a world, and returns what is done before each step. */
export type Scene = (world: World) => ((step: number) => void) | void;

const { Default, Notify, TouchFound, TouchPersists, TouchLost, ContactPoints, ForceThreshold, ModifyContacts } =
  PairFlag;

const CONVEX: Shape[] = [
  ball(0.4),
  box(0.7, 0.5, 0.6),
  capsule(0.25, 0.4),
  { type: "cylinder", radius: 0.35, height: 0.6 },
  { type: "cone", radius: 0.4, height: 0.7 },
  { type: "hull", points: Array.from({ length: 36 }, seededRandom(3)).map((x) => 0.9 * x - 0.45) },
];

function scatter(world: World, side: number, count: number, shapes = CONVEX) {
  return Array.from({ length: count }, (_, i) => {
    const [x, y, z] = [i % side, Math.floor(i / (side * side)), Math.floor(i / side) % side];
    const position = [x - side / 2 + 0.05 * (i % 7), 1 + y, z - side / 2] as const;
    return add(world, shapes[i % shapes.length], { position, rotation: [i, 2 * i, 3], userData: i });
  });
}

const pile: Scene = (world) => {
  addFloor(world, { restitution: 0.2 });
  scatter(world, 19, 1083, CONVEX.slice(0, 3));
};

const joints: Scene = (world) => {
  addFloor(world);
  for (let chain = 0; chain < 48; chain++) {
    let bodyA = null;
    for (let link = 0; link < 6; link++) {
      const mass = link === 5 && chain % 4 === 0 ? 500 : 2;
      const { body } = add(world, box(0.4, 0.15, 0.15), { position: [0.5 * link + 0.25, 2, 0.3 * chain], mass });
      const ends = { bodyA, bodyB: body, anchor: [0.5 * link, 2, 0.3 * chain], userData: `${chain}.${link}` } as const;
      const limit = { lower: -0.5, upper: 0.3 };
      [
        () => world.createSphericalJoint({ ...ends, swingLimit: { y: 0.6, z: 1 } }),
        () => world.createHingeJoint({ ...ends, axis: [0, 0.2, 1], limit, motor: { velocity: 1, forceLimit: 5 } }),
        () => world.createSliderJoint({ ...ends, limit: { ...limit, restitution: 0.5 } }),
        () => world.createFixedJoint({ ...ends, breakTorque: 15 }),
        () => world.createDistanceJoint({ ...ends, maxDistance: 0.2, spring: { stiffness: 500, damping: 5 } }),
        () =>
          world.createD6Joint({
            ...ends,
            motion: { twist: "limited", swingY: "free", swingZ: "free" },
            drives: { slerp: { stiffness: 50, damping: 2 } },
            targetRotation: [0.4, 0.2, 0.6],
          }),
        () => world.createSphericalJoint(ends),
      ][(chain + link) % 7]();
      bodyA = body;
    }
  }
};

const cloth: Scene = (world) => {
  addFloor(world);
  const sheet = { ...gridMesh({ width: 2, height: 2, columns: 14, rows: 14 }), report: TouchFound | TouchLost };
  const flag = world.createCloth({ ...sheet, position: [0, 3, 0], pins: [0, 13], wind: [3, 0, 6], lift: 0.5 });
  CONVEX.slice(0, 3).forEach((shape, i) => {
    add(world, shape, { position: [4 * i + 4, 0.5, 0], userData: i });
    world.createCloth({ ...sheet, position: [4 * i + 4, 1.1, 0], rotation: [1.4, 0, 0], selfCollision: i === 0 });
  });
  const { body } = add(world, ball(0.2), { position: [-5, 1, 0], mass: 1, linearVelocity: [0, 0, 2] });
  world.createCloth({ ...sheet, position: [-4, 2, 0], pins: [0, 13], attachments: [{ particle: 182, body }] });
  return (step) => void flag.setPosition([0, 3, step / 40]);
};

const meshes: Scene = (world) => {
  const heights = Array.from({ length: 100 }, seededRandom(2));
  add(world, { type: "heightfield", rows: 10, columns: 10, heights, size: [16, 0.5, 16] }, { type: "static" });
  const bowl = gridMesh({ width: 5, height: 5, columns: 8, rows: 8 });
  bowl.positions.forEach((x, i, all) => i % 3 || (all[i + 2] = 0.05 * (x * x + all[i + 1] * all[i + 1])));
  add(world, { type: "mesh", ...bowl }, { type: "kinematic", rotation: [-1.5, 0, 0], angularVelocity: [0, 1, 0] });
  scatter(world, 12, 288);
  world.createCharacter({ position: [-7, 2, 0] }).walk([3, 0, 1]);
};

/** Bullets against a wall and against each other. Queries steer the next shot, so that their results count too. */
const sweeps: Scene = (world) => {
  addFloor(world);
  add(world, box(0.05, 30, 30), { type: "static", position: [8, 0, 0] }, { restitution: 0.5 });
  scatter(world, 5, 75);
  return (step) => {
    const aim = { position: [-9, 0.6 + (step % 3), (step % 5) - 2.4], direction: [1, 0.01, 0.02] } as const;
    const shape = CONVEX[step % 6];
    const swept = world.sweep({ ...aim, shape })?.distance ?? 0;
    const cast = world.raycast({ origin: aim.position, direction: aim.direction })?.distance ?? 0;
    const near = world.overlap({ shape: ball(3) }).length;
    add(world, shape, { position: aim.position, linearVelocity: [80 + swept, cast, near / 10], ccd: step % 2 === 0 });
  };
};

/** Every kind of report, with handlers that create and destroy. */
const events: Scene = (world) => {
  const report = TouchFound | TouchPersists | TouchLost | ContactPoints | ForceThreshold;
  const heap = addHeap(world, 27);
  heap.forEach(({ body, collider }, i) => {
    body.userData = collider.userData = i;
    collider.setFilterData([i, 0, 0, 0]);
    collider.setForceThreshold(2000);
  });
  add(world, box(0.5), { position: [-5, 0.25, 0], userData: "sleeper" });
  add(world, box(1.5, 0.2, 1.5), { type: "static", position: [0, 1.5, 0] }, { trigger: true });
  world.setFilterShader((a, b) => {
    const sum = a.filterData[0] + b.filterData[0];
    return Default | report | (sum % 3 ? 0 : ModifyContacts) | (sum % 4 ? 0 : Notify);
  });
  world.setFilterCallback({ pairFound: (pair, flags) => (pair.id % 5 ? flags : flags & ~TouchPersists) });
  world.setModifyContacts((contact) => (contact.surfaceVelocity.x = 1));
  world.on("trigger", ({ phase, other }) => {
    if (phase !== "leave" || !other.alive || !("body" in other) || other.userData === undefined) return;
    other.body.destroy();
    add(world, CONVEX[5], { position: [1, 5, 1 + Number(other.userData) / 9], linearVelocity: [0, -6, 0] });
  });
};

export const SCENES = { pile, joints, cloth, meshes, sweeps, events } satisfies Record<string, Scene>;
export const STEPS = 50;
