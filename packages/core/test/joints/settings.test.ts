import { describe, expect, test } from "vitest";
import { type Joint, type JointOptions, SinewError, type World, settingNames } from "../../src/index.js";
import { G, makeReleaseWorld, makeWorld, run, size } from "../support/scenes.js";
import { addBar, addBridge, addChain, addFourBar, addMass, vector } from "./rigs.js";

const turned = { position: [0.2, 0.1, 0], rotation: [0.1, 0.2, 0.3] };
const range = { lower: -0.2, upper: 0.2, restitution: 0.3 };
const gains = { stiffness: 30, damping: 3 };

/** A value other than the default, for every setting of every joint. */
const SAMPLES: Record<string, unknown> = {
  frameA: turned,
  frameB: turned,
  anchorA: [0.1, 0, 0],
  anchorB: [-0.3, 0, 0],
  anchor: [0.1, 0.1, 0],
  axis: [0, 0.6, 0.8],
  normal: [0, 0, 1],
  referencePoseA: turned,
  referencePoseB: turned,
  breakForce: 5,
  breakTorque: 1e-3,
  collide: true,
  enabled: false,
  motion: { default: "limited", z: "free" },
  linearLimit: { extent: 0.1 },
  axisLimits: { y: range },
  twistLimit: range,
  swingLimit: { y: 0.1, z: { lower: -0.1, upper: 0.3 } },
  drives: { y: gains, slerp: gains },
  targetPosition: [0, 1, 0],
  targetRotation: [0.5, 0, 0],
  targetAngles: { twist: 4 },
  targetLinearVelocity: [1, 0, 0],
  targetAngularVelocity: [0, 2, 0],
  limit: range,
  motor: { ...gains, target: 0.1 },
  minDistance: 0.7,
  maxDistance: 0.3,
  spring: gains,
};

const KINDS = ["D6", "Fixed", "Hinge", "Slider", "Spherical", "Distance"] as const;
type Kind = (typeof KINDS)[number];

const capitalized = (name: string) => name[0].toUpperCase() + name.slice(1);
const call = (joint: Joint, method: string, value?: unknown) => Reflect.get(joint, method).call(joint, value);

function build(kind: Kind, options: object, world = makeWorld()) {
  const bodyB = addBar(world, [1, 0.1, 0.1], { position: [0.5, 0, 0], angularVelocity: [1, 2, 3], canSleep: true });
  const loose = kind === "D6" && { motion: { default: "limited" }, drives: { x: gains, twist: gains, swing: gains } };
  return { world, joint: world[`create${kind}Joint`]({ bodyB, ...loose, ...options } as JointOptions) as Joint };
}

describe.for(KINDS)("every setting of a %s joint", (kind) => {
  const names = settingNames[`${kind.toLowerCase() as Lowercase<Kind>}Joint`];

  test("gives the same bits whether it is created with it or set before the first step", () => {
    for (const name of names) {
      const created = build(kind, { [name]: SAMPLES[name] });
      const set = build(kind, {});
      expect(call(set.joint, `set${capitalized(name)}`, SAMPLES[name]), name).toBe(true);
      expect(call(set.joint, `get${capitalized(name)}`), name).toEqual(call(created.joint, `get${capitalized(name)}`));
      for (const { world } of [created, set]) run(world, 0.25);
      expect(set.world.hash(), name).toBe(created.world.hash());
      for (const { world } of [created, set]) world.dispose();
    }
  });

  test("ignores an equal value, wakes for a new one, and goes back to its default", () => {
    const world = makeWorld();
    for (const name of names) {
      const [set, get] = ["set", "get"].map((verb) => verb + capitalized(name));
      const plain = world[`create${kind}Joint`]({ bodyB: addMass(world, { position: [0.5, 0, 0] }) });
      const initial: unknown = call(plain, get);
      call(plain, set, SAMPLES[name]);
      plain.bodyB.sleep();
      expect(call(plain, set, structuredClone(SAMPLES[name])), name).toBe(false);
      expect(call(plain, set, call(plain, get)), name).toBe(false);
      expect(plain.bodyB.isSleeping(), name).toBe(true);
      expect(call(plain, set, undefined), name).toBe(true);
      expect(plain.bodyB.isSleeping(), name).toBe(false);
      expect(call(plain, get), name).toEqual(initial);
    }
  });
});

describe("frames", () => {
  const PLACINGS: Omit<JointOptions, "bodyB">[] = [
    {},
    { anchor: [3, 1, 2], axis: [1, 2, 3], normal: [0, 0, 1] },
    { axis: [-1, 0, 0], normal: [0, -1, 0] },
    { anchorA: [1, 2, 3] },
    { anchorB: [1, 2, 3], axis: [0, 1, 0] },
    { frameA: { position: [1, 0, 0], rotation: [1, 2, 3] } },
    { frameB: { position: [1, 0, 0], rotation: [1, 2, 3] } },
  ];

  test.for(PLACINGS)("start together when placed by %j", (placing) => {
    const world = makeWorld();
    const bodyA = addMass(world, { position: [1, 2, 0], rotation: [0.3, 2, 1] });
    const bodyB = addMass(world, { position: [0, 1, 4], rotation: [2, 0.5, -1] });
    const joint = world.createD6Joint({ bodyA, bodyB, ...placing });
    expect(size(joint.getOffset()) + Math.hypot(joint.getTwist(), joint.getSwingY(), joint.getSwingZ())).toBeLessThan(
      1e-5,
    );
  });

  test("axis is x, and normal is made square to it as y", () => {
    const world = makeWorld();
    const bodyB = addMass(world);
    const joint = world.createD6Joint({ bodyB, axis: [0, 2, 0], normal: [0, 5, 1] });
    bodyB.setPosition([3, 1, 2]);
    expect(vector(joint.getOffset()).distanceTo({ x: 1, y: 2, z: 3 })).toBeLessThan(1e-5);
  });

  test("a later anchor is resolved at the reference poses, so the zero never drifts", () => {
    const world = makeWorld();
    const bodyB = addBar(world, [1, 0.1, 0.1], { position: [0.5, 0, 0] });
    const joint = world.createHingeJoint({
      bodyB,
      anchor: [0, 0, 0],
      axis: [0, 0, 1],
      limit: { lower: -0.2, upper: 0.2 },
    });
    run(world, 1);
    expect(joint.getAngle()).toBeCloseTo(-0.2, 3);
    joint.setAnchor([0.1, 0, 0]);
    expect(joint.getAnchorB()).toEqual({ x: -0.4, y: 0, z: 0 });
    expect(joint.getAngle()).toBeCloseTo(-0.2, 3);
  });
});

describe("bad input", () => {
  test.for<[Kind, object, string]>([
    ["Hinge", { axis: [0, 0, 0] }, "axis must be a vector that is not zero; got [0, 0, 0]"],
    ["Hinge", { anchor: [0, NaN, 0] }, "anchor[1] must be a number from -1e+9 to 1e+9; got NaN"],
    [
      "Hinge",
      { limit: { lower: 1, upper: -1 } },
      "limit must be a range whose lower is at most its upper; got { lower: 1, upper: -1 }",
    ],
    ["Hinge", { limit: { lower: -45, upper: 45 } }, "limit.lower must be from −2π to 2π radians; got -45"],
    ["D6", { motion: { swing: "free" } }, 'motion has no "swing"; did you mean "swingY"?'],
    ["D6", { drives: { x: { stiffness: -1 } } }, "drives.x.stiffness must be a number from 0 to 1e+18; got -1"],
    ["Spherical", { swingLimit: { y: 4 } }, "swingLimit.y must be from 0 to π radians; got 4"],
  ])("is named, and changes nothing: %s %j", ([kind, options, message]) => {
    const { world, joint } = build(kind, {});
    const before = world.hash();
    const [[name, value]] = Object.entries(options);
    expect(() => call(joint, `set${capitalized(name)}`, value)).toThrow(`${kind}Joint 0: ${message}`);
    expect(() => world[`create${kind}Joint`]({ bodyB: joint.bodyB, ...options })).toThrow(`${kind}Joint: ${message}`);
    expect([world.hash(), world.getStats().joints]).toEqual([before, 1]);
  });

  test("a distance's bounds must be in order", () => {
    const { world, joint } = build("Distance", { minDistance: 2 });
    expect(() => call(joint, "setMaxDistance", 1)).toThrow("maxDistance must be at least minDistance, 2; got 1");
    expect(() => build("Distance", { minDistance: 2, maxDistance: 1 }, world)).toThrow(
      "minDistance must be at most maxDistance, 1; got 2",
    );
  });

  test("the bodies must be two living ones of this world", () => {
    const world = makeWorld();
    const [body, gone] = [addMass(world), addMass(world)];
    gone.destroy();
    expect(() => world.createFixedJoint({ bodyA: body, bodyB: body })).toThrow("bodyB must be another body than bodyA");
    expect(() => world.createFixedJoint({ bodyA: gone, bodyB: body })).toThrow("bodyA must be a living RigidBody");
    expect(() => world.createFixedJoint({ bodyB: addMass(makeWorld()) })).toThrow("bodyB must be a living RigidBody");
  });
});

describe("lifetime", () => {
  test("destroying a body takes its joints, and lets go of what it held", () => {
    const world = makeWorld();
    const { links, joints, tip } = addChain(world, 4, 1);
    run(world, 0.5);
    links[2].destroy();
    expect(joints.map((joint) => joint.alive)).toEqual([true, true, false, false]);
    expect(() => joints[2].getForce()).toThrow(SinewError);
    const speed = tip.getLinearVelocity().y;
    run(world, 1);
    expect(tip.getLinearVelocity().y).toBeCloseTo(speed - G, 3);
  });

  test("a disabled body holds nothing, and a static one holds fast", () => {
    const world = makeWorld();
    const { links, tip } = addChain(world, 3, 1);
    links[1].setType("static");
    run(world, 0.5);
    expect(vector(tip.getPosition()).distanceTo({ x: 0.5, y: 0, z: 0 })).toBeCloseTo(0.125, 2);
    links[1].setEnabled(false);
    const speed = tip.getLinearVelocity().y;
    run(world, 1);
    expect(tip.getLinearVelocity().y).toBeCloseTo(speed - G, 3);
  });

  function addMedley(world: World) {
    addBridge(world);
    addFourBar(world, 3);
    for (const kind of KINDS) build(kind, {}, world);
    return addChain(world, 6, 100).joints;
  }

  test("a restored checkpoint brings back joints, their settings and the same bits", () => {
    const world = makeWorld();
    const joints = addMedley(world);
    run(world, 0.25);
    const checkpoint = world.checkpoint();
    run(world, 0.25);
    const expected = world.hash();
    joints[0].setSwingLimit({ y: 0.1 });
    joints[1].destroy();
    run(world, 0.1);
    world.restore(checkpoint);
    expect([joints[0].getSwingLimit(), joints[1].alive]).toEqual([null, true]);
    run(world, 0.25);
    expect(world.hash()).toBe(expected);
  });

  test("the checked and release kernels agree", () => {
    const [checked, release] = [makeWorld(), makeReleaseWorld()].map((world) => {
      addMedley(world);
      run(world, 1);
      return world.hash();
    });
    expect(release).toBe(checked);
  });
});
