// The tethers of attached particles act on their bodies as rows of the rigid solver, which is how a light strap holds any
// weight.
import { laneOf, withLane, zero4 } from "../../base/math/lanes";
import { HUGE } from "../../base/math/scalar";
import { scale } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { scratchRecords, scratchValues, scratchZeros } from "../../base/memory/scratch";
import { transientRoot } from "../../base/language";
import { world } from "../../base/world";
import { stepHistory } from "../../constraints/step-history";
import { TetherRow, tetherSolver } from "../../constraints/tether";
import { model } from "../../model/model";
import { AttachmentSetting } from "./attachments";
import { Cloth, clothLists, cloths } from "./cloth";
import { pinAt } from "./pins";
import { tetherStrengthOf } from "./tethers";

/** Where each row keeps its force from one step to the next. */
@record
class RowOwners {
  attachments!: Values<AttachmentSetting>;
  sets!: Values<i32>;
}

const owners: RowOwners = transientRoot<RowOwners>();

function mostRowsOf(id: i32): i32 {
  if (cloths.at(id).isFaulty) return 0;
  return cloths.at(id).attachments.length * cloths.at(id).tethers.setCount;
}

/** Call once no more bodies will wake. */
export function listTetherRows(): void {
  tetherSolver.count = 0;
  let most = 0;
  for (let i = 0; i < clothLists.listed.length; i++) most += mostRowsOf(clothLists.listed.at(i));
  if (!most) return;
  tetherSolver.rows = scratchRecords<TetherRow>(most);
  owners.attachments = scratchValues<AttachmentSetting>(most);
  owners.sets = scratchValues<i32>(most);
  for (let k = 0; k < clothLists.listed.length; k++) {
    const id = clothLists.listed.at(k);
    if (mostRowsOf(id) && hangsAwakeBody(cloths.at(id))) addRows(cloths.at(id));
  }
}

function hangsAwakeBody(cloth: Cloth): bool {
  for (let i = 0; i < cloth.attachments.length; i++) if (cloth.attachments.at(i).body.isAwakeDynamic) return true;
  return false;
}

function addRows(cloth: Cloth): void {
  const particles = cloth.particles;
  // They may all pull through the same edge.
  const mostForce = tetherStrengthOf(cloth) / f32(cloth.attachments.length);
  const bySlot = scratchZeros<AttachmentSetting | null>(particles.count);
  for (let i = 0; i < cloth.attachments.length; i++) {
    const slot = particles.slots.at(cloth.attachments.at(i).particle);
    if (slot >= 0) bySlot.set(slot, cloth.attachments.at(i));
  }
  for (let i = 0; i < cloth.attachments.length; i++) {
    const attachment = cloth.attachments.at(i);
    const slot = particles.slots.at(attachment.particle);
    if (slot < 0 || !attachment.body.isAwakeDynamic) continue;
    const forces = attachment.tetherForces;
    attachment.tetherForces = zero4();
    for (let set = 0; set < cloth.tethers.setCount; set++) {
      const anchor = particles.slotOf(cloth.tethers.anchorOf(set, slot));
      const other = particles.masses.at(anchor) > 0 ? bySlot.at(anchor) : null;
      if (cloth.tethers.lengthOf(set, slot) >= HUGE || (other != null && other.body == attachment.body)) continue;

      owners.attachments.set(tetherSolver.count, attachment);
      owners.sets.set(tetherSolver.count, set);
      const row = tetherSolver.rows.at(tetherSolver.count++);
      row.a.body = attachment.body;
      row.a.point = attachment.point;
      row.b.body = other ? other.body : model.ground;
      row.b.point = other ? other.point : particles.origin + particles.positions.at(anchor);
      row.drift = other ? zero4() : scale(cloth.pose.apply(pinAt(cloth, anchor).target) - row.b.point, 1 / world.dt);
      row.length = cloth.tethers.lengthOf(set, slot);
      row.force = laneOf(forces, set);
      row.mostForce = mostForce;
    }
  }
}

export function storeTetherRows(): void {
  for (let i = 0; i < tetherSolver.count; i++) {
    const row = tetherSolver.rows.at(i);
    const force = row.impulse / stepHistory.h + row.force * stepHistory.keptShare;
    const attachment = owners.attachments.at(i);
    if (isFinite(force)) attachment.tetherForces = withLane(attachment.tetherForces, owners.sets.at(i), force);
  }
}
