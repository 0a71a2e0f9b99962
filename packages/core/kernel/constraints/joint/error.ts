// The error that iteration leaves in a batch of joints, or would leave under their present loads.
import { temporary } from "../../base/language";
import { F4, max4, reciprocalOrZero4, splat, sqrt4, zero4 } from "../../base/math/lanes";
import { V3, zeroV3 } from "../../base/math/wide";
import { solverTolerance } from "../../base/tolerances";
import { world } from "../../base/world";
import { solver } from "../solver";
import { stepHistory } from "../step-history";
import { JointBatch, JointSide } from "./batch";

/** Over the tolerance. For an angle, that is the one which moves the end of a typical body by the tolerance. */
export function errorOf(batch: JointBatch): F4 {
  const impulse = temporary<V3>();
  impulse.set(batch.impulse.scale(splat(f32(batch.isPinned))));
  let gap = batch.isPinned ? pointError(batch) : zero4();
  let angle = zero4();
  const rows = batch.rows;
  for (let i = 0; rows && i < rows.count; i++) {
    const row = rows.row(i);
    if (row.isLinear) {
      gap = max4(gap, row.error);
      impulse.set(impulse.add(row.axis.scale(row.impulse)));
    } else {
      angle = max4(angle, row.error);
    }
  }
  const error = max4(gap * batch.errorScale, angle * splat(world.lengthScale / solverTolerance()));
  const load = sqrt4(impulse.dot(impulse)) * splat(solver.h);
  return max4(error, load * max4(swingStiffness(batch.a), swingStiffness(batch.b)));
}

/** At rest, what a substep's correction adds, (K + γ)⁻¹·rate·C, makes up for the impulse that is let go. */
function pointError(batch: JointBatch): F4 {
  const p = batch.impulse;
  const torque = zeroV3();
  if (batch.rows) torque.set(batch.rows!.torque);
  const slip = responseTo(batch.a, p, torque).add(responseTo(batch.b, p, torque));
  const sag = slip.scale(batch.impulseDecay).add(p.scale(batch.pointCompliance));
  const rate = splat(stepHistory.correctionRate);
  return sqrt4(max4(sag.dot(sag) / (rate * rate), batch.separation.dot(batch.separation)));
}

function responseTo(side: JointSide, impulse: V3, torque: V3): V3 {
  return side.inverseMass
    .mul(impulse)
    .add(side.inverseInertia.mul(side.arm.cross(impulse).add(torque)).cross(side.arm));
}

/**
 * A force F at an arm r swings a body at ω² = F·r/I, and iteration is only stable while ω·h < 2. This is 2·r/I, so
 * that a joint counts as over the tolerance at a third of that frequency.
 */
function swingStiffness(side: JointSide): F4 {
  return side.turningResponse * reciprocalOrZero4(sqrt4(side.arm.dot(side.arm)));
}
