// The row of a gear or a pulley in a direct system.
import { HUGE, reciprocalOrZero } from "../../base/math/scalar";
import { length, lengthSquared } from "../../base/math/vec3";
import { CouplingRow } from "../coupling/row";
import { DirectConstraint } from "./constraint";
import { Stiffness } from "./stiffness";

export function loadCouplingRow(constraint: DirectConstraint, coupling: CouplingRow): void {
  constraint.allocate(1);
  const row = constraint.rows.at(0);
  row.impulse = f64(coupling.impulse);
  row.isHard = true;
}

/** It is as stiff as locks along each of its terms would be, in series. */
export function linearizeCouplingRow(constraint: DirectConstraint, coupling: CouplingRow, hard: Stiffness): void {
  const row = constraint.rows.at(0);
  let compliance: f32 = 0;
  row.offset = 0;
  for (let i = 0; i < constraint.sideCount; i++) {
    const side = coupling.sides.at(i);
    row.offset += constraint.setTerm(row, i, side.linear, side.angular);
    if (constraint.memberAt(i))
      compliance += lengthSquared(side.linear) / hard.linear + lengthSquared(side.angular) / hard.angular;
  }
  const acts = coupling.response > 0 && reciprocalOrZero(compliance) > 0;
  row.setStiffness(acts ? 1 / compliance : 1, reciprocalOrZero(coupling.response));
  row.setImpulses(acts ? coupling.leastImpulse : 0, acts ? HUGE : 0);
}

export function boundCouplingRow(constraint: DirectConstraint, coupling: CouplingRow, relaxing: bool): void {
  const rate = coupling.targetRate(relaxing);
  constraint.rows.at(0).setRates(rate, coupling.isGear ? rate : HUGE, relaxing);
}

/** A pulley's rope swings each of its ends as a pendulum's would. */
export function addCouplingStiffness(constraint: DirectConstraint, coupling: CouplingRow): void {
  for (let i = 0; i < constraint.sideCount; i++) {
    const member = constraint.memberAt(i);
    const side = coupling.sides.at(i);
    if (member) member.bear(side.arm, length(side.linear) * abs<f32>(constraint.rows.at(0).result), 0, 0);
  }
}
