// Each type of joint row: its coordinate against the formula in measure.ts, and its Jacobian against finite differences.
import { Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { RowType } from "../../src/kernel/generated/bindings.js";
import { type Random, between, forAll, randomDirection, randomRotation } from "../support/geometry.js";
import { startPart } from "./part.js";

const { kernel, send, receive } = startPart(`
import { spread, transpose, laneVector } from "../base/math/wide";
import { arena, scratchRecord } from "../base/memory/scratch";
import { createRowBlock } from "../constraints/joint/rows/block";
import { RowGeometry, measureRows } from "../constraints/joint/rows/measure";
import { rowIndex } from "../constraints/joint/rows/row";

/** Returns how far the row is past its upper bound. */
export function measure(set: i32, type: i32, lower: f32, upper: f32): f32 {
  arena.reset();
  const geometry = scratchRecord<RowGeometry>();
  const block = (geometry.block = createRowBlock(set));
  for (let left = set; left; left &= left - 1) block.row(rowIndex(set, ctz(left))).type = ctz(left);
  const row = block.row(rowIndex(set, type));
  row.lower = f32x4.splat(lower);
  row.upper = f32x4.splat(upper);
  block.laneRowSets = i32x4.splat(set);
  block.twist = block.drivesWholeTurns = f32x4.splat(0);
  geometry.frameA = transpose(input(0), input(0), input(0), input(0));
  geometry.rotation = transpose(input(1), input(1), input(1), input(1));
  block.driveRotation = transpose(input(2), input(2), input(2), input(2));
  block.distanceAxes = spread(input(3));
  const separation = spread(input(4));
  measureRows(geometry, separation.x, separation.y, separation.z);
  output(0, laneVector(row.axis, 0));
  return -f32x4.extract_lane(row.toUpper, 0);
}`);

const X = new Vector3(1, 0, 0);
const randomVector = (random: Random) => new Vector3(...randomDirection(random));
const turnBy = (vector: Vector3) => new Quaternion().setFromAxisAngle(vector.clone().normalize(), vector.length());
const times = (a: Quaternion, b: Quaternion) => a.clone().multiply(b);
const inverse = (q: Quaternion) => q.clone().invert();
const direction = (q: Quaternion) => X.clone().applyQuaternion(q);
const swingOf = (q: Quaternion) => new Quaternion().setFromUnitVectors(X, direction(q));
const twistOf = (q: Quaternion) => 2 * Math.atan(q.x / q.w);
const swingAngle = (q: Quaternion, axis: "y" | "z") => 4 * Math.atan(swingOf(q)[axis] / (1 + swingOf(q).w));
const rotationVector = ({ x, y, z, w }: Quaternion) =>
  new Vector3(x, y, z).setLength(2 * Math.atan(Math.hypot(x, y, z) / w));

/** Frame B in frame A, which is at the offset `d` and the rotation `q`, and the settings that a row reads. */
interface Joint {
  d: Vector3;
  q: Quaternion;
  target: Quaternion;
  spanned: Vector3;
  bounds: [number, number];
}

interface Case {
  type: keyof typeof RowType;
  /** The joint's other rows, where they choose the formula. */
  beside?: (keyof typeof RowType)[];
  coordinate: (joint: Joint) => number;
  /** Puts the joint where u is said to be the gradient, if that is not everywhere. */
  settle?: (joint: Joint) => void;
}

const atTarget = (joint: Joint) => joint.q.copy(joint.target);
const withTwist = (q: Quaternion, angle: number) => times(q, turnBy(new Vector3(angle, 0, 0)));
const driveError = ({ q, target }: Joint) => times(inverse(target), q);

const CASES: Case[] = [
  ...(["X", "Y", "Z"] as const).flatMap((axis, i): Case[] => [
    ...(["Lock", "Drive", "Limit"] as const).map((kind): Case => ({
      type: `${kind}${axis}`,
      coordinate: ({ d }) => d.getComponent(i),
    })),
    {
      type: `Slerp${axis}`,
      coordinate: ({ q, target }) => rotationVector(times(q, inverse(target))).getComponent(i),
      settle: atTarget,
    },
  ]),
  ...(
    [
      ["Y", "y", "Z"],
      ["Z", "z", "Y"],
    ] as const
  ).flatMap(([axis, lane, other]): Case[] => {
    const elevation = ({ q }: Joint) => (axis === "Y" ? -direction(q).z : direction(q).y);
    return [
      { type: `LockSwing${axis}`, coordinate: elevation },
      { type: `LockSwing${axis}`, beside: ["LockTwist"], coordinate: ({ q }) => 2 * q[lane] },
      {
        type: `LockSwing${axis}`,
        beside: [`LockSwing${other}`],
        coordinate: ({ q }) => 2 * swingOf(q)[lane],
        settle: ({ q }) => q.copy(withTwist(new Quaternion(), twistOf(q))),
      },
      {
        type: `DriveSwing${axis}`,
        coordinate: (joint) => rotationVector(swingOf(driveError(joint)))[lane],
        settle: ({ q, target }) => q.copy(withTwist(target, twistOf(q))),
      },
      { type: `LimitSwing${axis}`, coordinate: ({ q }) => swingAngle(q, lane) },
      { type: `Band${axis}`, coordinate: (joint) => Math.asin(elevation(joint)) },
    ];
  }),
  { type: "LockTwist", coordinate: ({ q }) => 2 * q.x },
  { type: "LimitTwist", coordinate: ({ q }) => twistOf(q) },
  // The target has a swing only if a drive aims at it.
  { type: "DriveTwist", coordinate: ({ q }) => twistOf(q) },
  { type: "DriveTwist", beside: ["DriveSwingY"], coordinate: (joint) => twistOf(driveError(joint)) },
  { type: "Distance", coordinate: ({ d, spanned }) => d.clone().multiply(spanned).length() },
  {
    type: "Cone",
    // Less the rim's own coordinate, which is 1 / |∇f|.
    coordinate({ q, bounds: [Y, Z] }) {
      const [y, z] = [swingAngle(q, "y") / Y, swingAngle(q, "z") / Z];
      const f = Math.hypot(y, z);
      return ((f - 1) * f) / Math.hypot(y / Y, z / Z);
    },
    settle(joint) {
      const f = Math.hypot(swingAngle(joint.q, "y") / joint.bounds[0], swingAngle(joint.q, "z") / joint.bounds[1]);
      joint.bounds = [joint.bounds[0] * f, joint.bounds[1] * f];
    },
  },
];

/** Clear of where the coordinates have no gradient: a quarter turn of swing, half a turn of twist, and no distance. */
function randomJoint(random: Random, { type }: Case): Joint {
  const swing = (most: number) =>
    turnBy(
      randomVector(random)
        .setX(0)
        .setLength(between(random, 0.3, most)),
    );
  const away = () => between(random, 0.4, 1) * Math.sign(random() - 0.5);
  const axes = 1 + Math.floor(7 * random());
  return {
    d: new Vector3(away(), away(), away()),
    q: withTwist(swing(1.2), between(random, -2, 2)),
    target: swing(0.6),
    spanned: new Vector3(axes & 1, (axes >> 1) & 1, axes >> 2),
    bounds: type === "Cone" ? [between(random, 0.6, 1.2), between(random, 0.6, 1.2)] : [0, 0],
  };
}

function measure({ type, beside = [] }: Case, joint: Joint, frameA: Quaternion) {
  const { d, q, target, spanned, bounds } = joint;
  send(...[frameA, q, target, spanned, d.clone().applyQuaternion(frameA)].map((value) => [...value]));
  const set = [type, ...beside].reduce((bits, name) => bits | (1 << RowType[name]), 0);
  return { coordinate: kernel.measure(set, RowType[type], ...bounds), axis: new Vector3(...receive(0)) };
}

test("every type of row has a case", () => {
  const names = Object.keys(RowType).filter((key) => Number.isNaN(Number(key)));
  expect(new Set(CASES.map(({ type }) => type))).toEqual(new Set(names));
});

describe.each(CASES.map((row) => [[row.type, ...(row.beside ?? [])].join(" beside "), row] as const))(
  "%s",
  (_, row) => {
    test("has the coordinate that is stated", () =>
      forAll(50, (random) => {
        const joint = randomJoint(random, row);
        const { coordinate } = measure(row, joint, new Quaternion(...randomRotation(random)));
        // A few dozen roundings in single precision, and the error of the kernel's arctangent.
        expect(Math.abs(coordinate - row.coordinate(joint))).toBeLessThan(1e-5);
      }));

    test("changes at the rate J·v", () =>
      forAll(50, (random) => {
        const joint = randomJoint(random, row);
        row.settle?.(joint);
        const frameA = new Quaternion(...randomRotation(random));
        const frameB = times(frameA, joint.q);
        const separation = joint.d.clone().applyQuaternion(frameA);
        // Each body's velocities, and the arm from its centre to its own anchor.
        const [vA, wA, armA, vB, wB, armB] = Array.from({ length: 6 }, () => randomVector(random));

        const coordinateAt = (time: number) => {
          const [turnA, turnB] = [wA, wB].map((w) => turnBy(w.clone().multiplyScalar(time)));
          const shift = (v: Vector3, turn: Quaternion, arm: Vector3) =>
            arm.clone().applyQuaternion(turn).sub(arm).addScaledVector(v, time);
          const a = times(turnA, frameA);
          const d = shift(vB, turnB, armB)
            .sub(shift(vA, turnA, armA))
            .add(separation)
            .applyQuaternion(inverse(a));
          return measure(row, { ...joint, d, q: times(inverse(a), times(turnB, frameB)) }, a).coordinate;
        };

        const velocityAt = (v: Vector3, w: Vector3, arm: Vector3) => w.clone().cross(arm).add(v);
        const relative = /^(Lock|Drive|Limit)[XYZ]$|Distance/.test(row.type)
          ? velocityAt(vB, wB, armB).sub(velocityAt(vA, wA, armA.clone().add(separation)))
          : wB.clone().sub(wA);
        const h = 2e-3;
        const rate = (coordinateAt(h) - coordinateAt(-h)) / (2 * h);
        // A central difference is off by C‴·h²/6, with C‴ up to a few hundred, and by C's rounding of 1e-6 over h.
        expect(Math.abs(measure(row, joint, frameA).axis.dot(relative) - rate)).toBeLessThan(1e-3);
      }));
  },
);
