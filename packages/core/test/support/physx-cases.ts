// Plays the scenes of physx-cases.json, which were recorded in PhysX 5.6.1, through the public API.
import { expect } from "vitest";
import type { D6Joint, D6Settings, RigidBody, Vec3, World, WorldOptions } from "../../src/index.js";
import fixture from "../fixtures/physx-cases.json" with { type: "json" };
import { makeWorld, size } from "./scenes.js";

type Triple = [number, number, number];
type Frame = { position?: Triple; rotation?: [...Triple, number] };

interface CaseBody {
  name: string;
  type: "dynamic" | "kinematic" | "static";
  position: Triple;
  mass?: number;
  inertia?: Triple;
  linearVelocity?: Triple;
  angularVelocity?: Triple;
  /** These two act on every step. */
  force?: Triple;
  torque?: Triple;
  /** A box is given by its half extents. */
  shape?: { box: Triple } | { sphere: number };
  friction?: number;
  restitution?: number;
  trigger?: boolean;
}

interface CaseJoint extends Pick<D6Settings, "motion" | "axisLimits" | "twistLimit" | "swingLimit" | "drives"> {
  name: string;
  bodyA: string | null;
  bodyB: string;
  frameA?: Frame;
  frameB?: Frame;
  breakForce?: number;
  distanceLimit?: D6Settings["linearLimit"];
  target?: Frame & { linearVelocity?: Triple; angularVelocity?: Triple };
}

/** Steps count from 1, and a check reads after its step. */
export interface CaseCheck {
  step: number;
  probe: string;
  body?: string;
  joint?: string;
  pair?: [string, string];
  event?: string;
  expected: unknown;
  tolerance: number;
}

export interface Case {
  id: string;
  about: string;
  gravity: Triple;
  steps: number;
  bounceThreshold?: number;
  pairFlags?: string[];
  bodies: CaseBody[];
  joints?: CaseJoint[];
  actions?: { beforeStep: number; resetFiltering?: string; remove?: string }[];
  checks: CaseCheck[];
}

export const CASES = fixture.cases as Case[];

export interface Stage {
  world: World;
  bodies: Record<string, RigidBody>;
  joints: Record<string, D6Joint>;
  /** The step in progress, or just done. */
  step: number;
}

export type Probes = Record<string, (check: CaseCheck) => unknown>;

const list = ({ x, y, z }: Vec3) => [x, y, z];

function bodyAndJointProbes({ bodies, joints }: Stage): Probes {
  return {
    position: ({ body }) => list(bodies[body!].getPosition()),
    linearVelocity: ({ body }) => list(bodies[body!].getLinearVelocity()),
    angularVelocity: ({ body }) => list(bodies[body!].getAngularVelocity()),
    offset: ({ joint }) => list(joints[joint!].getOffset()),
    angles: ({ joint }) => [joints[joint!].getTwist(), joints[joint!].getSwingY(), joints[joint!].getSwingZ()],
    broken: ({ joint }) => joints[joint!].isBroken(),
    load: ({ joint }) => [size(joints[joint!].getForce()), size(joints[joint!].getTorque())],
    coneMeasure({ joint }) {
      const { y, z } = joints[joint!].getSwingLimit();
      return Math.hypot(joints[joint!].getSwingY() / Number(y), joints[joint!].getSwingZ() / Number(z));
    },
  };
}

function addBody(world: World, given: CaseBody) {
  const { name, shape, friction = 0, restitution = 0, trigger, force: _force, torque: _torque, ...settings } = given;
  const body = world.createBody({ ...settings, angularDamping: 0, canSleep: false, userData: name });
  if (!shape) return body;
  const material = { friction, restitution, trigger };
  if ("sphere" in shape) body.createCollider({ ...material, shape: { type: "sphere", radius: shape.sphere } });
  else body.createCollider({ ...material, shape: { type: "box", size: shape.box.map((half) => 2 * half) as Triple } });
  return body;
}

function addJoint({ world, bodies }: Stage, given: CaseJoint) {
  const { name: _name, bodyA, bodyB, frameA = {}, frameB = {}, distanceLimit, target = {}, ...settings } = given;
  return world.createD6Joint({
    ...settings,
    bodyA: bodyA === null ? null : bodies[bodyA],
    bodyB: bodies[bodyB],
    frameA,
    frameB,
    linearLimit: distanceLimit,
    targetPosition: target.position,
    targetRotation: target.rotation,
    targetLinearVelocity: target.linearVelocity,
    targetAngularVelocity: target.angularVelocity,
  });
}

function compare(actual: unknown, { expected, tolerance, step, probe, body, joint, pair }: CaseCheck) {
  const label = `${probe} of ${String(body ?? joint ?? pair ?? "the world")} at step ${step}: ${JSON.stringify(actual)}`;
  const numbers = [expected].flat();
  if (typeof numbers[0] !== "number") return expect(actual, label).toEqual(expected);
  const actuals = [actual].flat() as number[];
  expect(actuals, label).toHaveLength(numbers.length);
  numbers.forEach((value, i) => expect(Math.abs(actuals[i] - Number(value)), label).toBeLessThanOrEqual(tolerance));
}

/**
 * Plays a case and makes its checks. `watch` is called before the first step, to listen to the world, and gives the
 * probes that are not about a body or a joint. Each body's `userData` is its name.
 */
export function playCase(scene: Case, watch: (stage: Stage) => Probes = () => ({}), options: WorldOptions = {}) {
  const world = makeWorld({ gravity: scene.gravity, bounceThreshold: scene.bounceThreshold ?? 2, ...options });
  const stage: Stage = { world, bodies: {}, joints: {}, step: 0 };
  for (const body of scene.bodies) stage.bodies[body.name] = addBody(world, body);
  for (const joint of scene.joints ?? []) stage.joints[joint.name] = addJoint(stage, joint);
  const probes = { ...bodyAndJointProbes(stage), ...watch(stage) };

  for (stage.step = 1; stage.step <= scene.steps; stage.step++) {
    for (const { beforeStep, resetFiltering, remove } of scene.actions ?? []) {
      if (beforeStep === stage.step && resetFiltering) stage.bodies[resetFiltering].resetFiltering();
      if (beforeStep === stage.step && remove) stage.bodies[remove].destroy();
    }
    for (const { name, force, torque } of scene.bodies) {
      if (force) stage.bodies[name].applyForce(force);
      if (torque) stage.bodies[name].applyTorque(torque);
    }
    world.step(fixture.dt);
    for (const check of scene.checks) if (check.step === stage.step) compare(probes[check.probe](check), check);
  }
}
