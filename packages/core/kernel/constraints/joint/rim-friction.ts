// A joint that leans on the rim of its cone rubs on it. Without that, the head of one fallen ragdoll in twenty is still
// rolling round its rim after three minutes.
import { abs4, min4, reciprocalOrZero4, splat } from "../../base/math/lanes";
import { solver } from "../solver";
import { JointBatch } from "./batch";
import { RowType, has, rowIndex } from "./rows/row";

/** The torque of friction over the rim's load, for each rad/s. It halves a head's roll in about eight seconds. */
const RIM_FRICTION: f32 = 0.004;

/** It joins the warm start, so each substep repeats it. Over the step it takes at most half of the spin. */
export function rubOnRim(batch: JointBatch): void {
  const rows = batch.rows;
  if (!rows || !has(rows.rowSet, RowType.Cone)) return;
  const load = abs4(rows.row(rowIndex(rows.rowSet, RowType.Cone)).impulse);
  const response = (batch.a.inverseInertiaTrace + batch.b.inverseInertiaTrace) * splat(f32(solver.substeps) * 2);
  const a = batch.a.bodies.gather();
  const b = batch.b.bodies.gather();
  const torque = a.angular.sub(b.angular).scale(min4(load * splat(RIM_FRICTION), reciprocalOrZero4(response)));
  a.angular = a.angular.sub(batch.a.inverseInertia.mul(torque));
  b.angular = b.angular.add(batch.b.inverseInertia.mul(torque));
  batch.a.bodies.scatter(a);
  batch.b.bodies.scatter(b);
}
