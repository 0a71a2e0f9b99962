// Lays out a mechanism for one step.
import { Body } from "../../bodies/body";
import { addressOf, sizeOf } from "../../language";
import { reciprocalOrZero } from "../../math/scalar";
import { Vec3, largestOf, lengthSquared } from "../../math/vec3";
import { scratchRecords } from "../../memory/scratch";
import { runtime } from "../../runtime";
import { DRIVES, LINEAR_ROWS, LOCKS, has, rowIndex } from "../rows/row";
import { Component } from "./component";
import { Equation } from "./equation";
import { Mechanism } from "./mechanism";
import { Member } from "./member";

/**
 * How much stiffer a hard row is than the mass of its whole mechanism. Under that weight it gives a few micrometres,
 * which lets redundant rows, such as those of a flat loop of hinges, share a load and forgive each other's rounding.
 */
const STIFFNESS: f32 = 300;
/** A limit is this much stiffer again than the stiffest drive that may press on it. */
const LIMIT_OVER_DRIVE: f32 = 1e4;

/** Its joints take the next batches, four to each. */
export function assemble(component: Component): Mechanism {
  const solver = runtime.solver.joints;
  const mechanism = scratchRecords<Mechanism>(1).at(0);
  mechanism.substep = -1;
  mechanism.touches = component.touches;
  component.connect(mechanism.matrix);
  mechanism.matrix.analyze(i64.MAX_VALUE);
  mechanism.matrix.allocate();

  // All joints but those of a spanning tree may end on something immovable.
  const mostMembers = component.jointCount + 1;
  mechanism.members = scratchRecords<Member>(mostMembers);
  memory.fill(addressOf(mechanism.members), 0, usize(mostMembers) * sizeOf<Member>());
  mechanism.movingCount = mechanism.memberCount = component.bodyCount;
  let mass: f32 = 0;
  let inertia: f32 = 0;
  for (let i = 0; i < component.bodyCount; i++) {
    const body = component.bodies.at(i);
    mechanism.members.at(i).init(body);
    mass += body.mass;
    inertia += largestOf(body.inertia) + body.mass * lengthSquared(body.center - component.bodies.at(0).center);
  }

  for (let i = 0; i < component.jointCount; i++) {
    const joint = component.jointAt(i);
    inertia += inertiaAbout(joint.bodyA, joint.frameA.position) + inertiaAbout(joint.bodyB, joint.frameB.position);
  }

  mechanism.firstBatch = solver.batchCount;
  for (let i = 0; i < component.jointCount; i++)
    solver.lanes.at(solver.batchCount + (i >> 2)).add(component.jointAt(i));
  mechanism.endBatch = solver.batchCount += (component.jointCount + 3) >> 2;
  for (let i = mechanism.firstBatch; i < mechanism.endBatch; i++) solver.lanes.at(i).reserveRows(false);

  mechanism.equations = scratchRecords<Equation>(component.rowCount);
  let count = 0;
  for (let i = 0; i < component.jointCount; i++) {
    const joint = component.jointAt(i);
    const batch = mechanism.firstBatch + (i >> 2);
    const block = solver.lanes.at(batch).rows!;
    const a = memberFor(mechanism, component, joint.bodyA);
    const b = memberFor(mechanism, component, joint.bodyB);
    for (let set = joint.rowSet; set; set &= set - 1) {
      const type = ctz<i32>(set);
      const isPressed = joint.rowSet & DRIVES && !has(LOCKS | DRIVES, type);
      const equation = mechanism.equations.at(count++);
      equation.a = a;
      equation.b = b;
      equation.batch = solver.batches.at(batch);
      equation.row = block.row(rowIndex(block.rowSet, type));
      equation.lane = i & 3;
      equation.endsJoint = (set & (set - 1)) == 0;
      const stiffness = isPressed ? STIFFNESS * LIMIT_OVER_DRIVE : STIFFNESS;
      equation.leastCompliance = reciprocalOrZero(stiffness * (has(LINEAR_ROWS, type) ? mass : inertia));
    }
  }
  return mechanism;
}

function inertiaAbout(body: Body, arm: Vec3): f32 {
  return body.yields ? body.mass * lengthSquared(arm) : 0;
}

function memberFor(mechanism: Mechanism, component: Component, body: Body): Member {
  const index = component.indexOf(body);
  if (index >= 0) return mechanism.members.at(index);
  const anchor = mechanism.members.at(mechanism.memberCount++);
  anchor.init(body);
  return anchor;
}
