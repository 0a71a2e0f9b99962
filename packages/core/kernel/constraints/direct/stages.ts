// The solver's passes over direct systems. Each is a unit of work for the threads.
import { addressOf, sizeOf, transientRoot } from "../../base/language";
import { Records, Values } from "../../base/memory/arrays";
import { scratchRecord, scratchRecords, scratchValues } from "../../base/memory/scratch";
import { Body } from "../../model/body";
import { awakeBodies } from "../../model/model";
import { contactSolver } from "../contact/batch";
import { CouplingRow } from "../coupling/row";
import { couplingSolver, leadOf } from "../coupling/stages";
import { directGroups } from "../direct-groups";
import { jointSolver } from "../joint/batch";
import { regions } from "../regions";
import { solverBodyOf } from "../solver-body";
import { DirectBody } from "./body";
import { DirectConstraint } from "./constraint";
import { DirectSystem } from "./system";

@record
export class DirectSolver {
  /** One for each group. */
  systems!: Records<DirectSystem>;
  /** For each awake body that is in a group. */
  members!: Values<DirectBody>;
}

const directSolver: DirectSolver = transientRoot<DirectSolver>();

/** Hands each lane of the direct batches to its system. Call after packing them. */
export function assembleDirectSystems(): void {
  const groups = directGroups;
  if (!groups.count) return;
  directSolver.systems = scratchRecords<DirectSystem>(groups.count);
  directSolver.members = scratchValues<DirectBody>(awakeBodies.length);
  memory.fill(addressOf(directSolver.systems), 0, usize(groups.count) * sizeOf<DirectSystem>());
  for (let group = 0; group < groups.count; group++) {
    const system = directSolver.systems.at(group);
    system.bodyCount = groups.starts.at(group + 1) - groups.starts.at(group);
    system.bodies = scratchValues<DirectBody>(system.bodyCount);
    for (let i = 0; i < system.bodyCount; i++) {
      const body = groups.bodies.at(groups.starts.at(group) + i);
      const member = scratchRecord<DirectBody>();
      member.init(body);
      system.bodies.set(i, member);
      directSolver.members.set(body.awakeIndex, member);
      regions.tie(body);
    }
  }

  for (let i = 0; i < 4 * contactSolver.coloring.batchCount; i++) {
    const slot = contactSolver.slots.at(i);
    if (slot.isDirect)
      addConstraint(slot.entry.bodyA, slot.entry.bodyB, i & 3).contacts = contactSolver.batches.at(i >> 2);
  }
  for (let i = 0; i < jointSolver.coloring.batchCount; i++) {
    const lanes = jointSolver.lanes.at(i);
    for (let lane = 0; lanes.isDirect && lane < lanes.count; lane++) {
      const joint = lanes.at(lane);
      addConstraint(joint.bodyA, joint.bodyB, lane).joints = jointSolver.batches.at(i);
      systemOf(joint.bodyA, joint.bodyB).hasJoints = true;
    }
  }
  for (let i = 0; i < couplingSolver.coloring.batchCount; i++) {
    if (couplingSolver.rows.at(i).isDirect) addCoupling(couplingSolver.rows.at(i));
  }
}

function systemOf(a: Body, b: Body): DirectSystem {
  return directSolver.systems.at(directGroups.of(a, b));
}

function addConstraint(a: Body, b: Body, lane: i32): DirectConstraint {
  const constraint = createConstraint(systemOf(a, b));
  constraint.lane = lane;
  addSide(constraint, a);
  addSide(constraint, b);
  return constraint;
}

function addCoupling(row: CouplingRow): void {
  const lead = leadOf(row.coupling);
  const constraint = createConstraint(systemOf(lead, lead));
  constraint.coupling = row;
  for (let i = 0; i < row.coupling.bodyCount; i++) addSide(constraint, row.sides.at(i).body);
  systemOf(lead, lead).hasJoints = true;
}

function addSide(constraint: DirectConstraint, body: Body): void {
  constraint.addSide(solverBodyOf(body), body.isAwakeDynamic ? directSolver.members.at(body.awakeIndex) : null);
}

function createConstraint(system: DirectSystem): DirectConstraint {
  const constraint = scratchRecord<DirectConstraint>();
  constraint.next = system.constraints;
  system.constraints = constraint;
  return constraint;
}

export function prepareDirectSystems(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++)
    directSolver.systems.at(i).prepare(directGroups.bodies.from(directGroups.starts.at(i)));
}

export function solveDirectSystems(begin: i32, end: i32, relaxing: bool): void {
  for (let i = begin; i < end; i++) directSolver.systems.at(i).pass(relaxing);
}
