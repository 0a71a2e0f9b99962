// Colours this step's manifolds, and deals them into batches.
import { Extra } from "../contacts/contact";
import { Manifold } from "../contacts/manifold";
import { addressOf, sizeOf } from "../language";
import { recordsFrom } from "../memory/arrays";
import { scratchRecords } from "../memory/scratch";
import { MAX_POINTS } from "../narrowphase/patch";
import { runtime } from "../runtime";
import { world } from "../world";
import { ContactBatch, ContactSolver, ExtraRows, FrictionRows, NormalRow } from "./contact-batch";

export function packContacts(): void {
  const solver = runtime.solver.contacts;
  const coloring = solver.coloring;
  const contacts = runtime.contacts.binding;
  coloring.begin(MAX_POINTS);
  let rowCount = 0;
  for (let i = 0; i < contacts.length; i++) {
    const contact = contacts.at(i);
    if (!contact.enabled) continue;
    for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
      manifold.bucket = coloring.add(contact.bodyA, contact.bodyB, manifold.count - 1);
    }
  }
  solver.batchCount = coloring.pack();
  solver.batches = scratchRecords<ContactBatch>(solver.batchCount);
  solver.extras = 0;

  for (let i = 0; i < contacts.length; i++) {
    const contact = contacts.at(i);
    if (!contact.enabled) continue;
    for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
      const slot = coloring.slotOf(manifold.bucket);
      const batch = solver.batches.at(slot >> 2);
      const lane = slot & 3;
      if (!lane) {
        batch.extras = 0;
        batch.pointCount = u8(manifold.count);
        rowCount += manifold.count;
      }
      batch.laneCount = u8(lane + 1);
      batch.extras |= contact.extras;
      batch.manifolds.set(lane, manifold);
      batch.a.set(lane, contact.bodyA, batch.sink);
      batch.b.set(lane, contact.bodyB, batch.sink);
    }
  }
  completeBatches(solver, rowCount);
}

/** Hands out the rows in solving order, and fills the spare lanes with a manifold that does nothing. */
function completeBatches(solver: ContactSolver, rowCount: i32): void {
  const rows = scratchRecords<NormalRow>(rowCount);
  const frictions = scratchRecords<FrictionRows>(solver.batchCount);
  const nothing = scratchRecords<Manifold>(1).at(0);
  memory.fill(addressOf(nothing), 0, sizeOf<Manifold>());
  for (let i = 0, row = 0; i < solver.batchCount; i++) {
    const batch = solver.batches.at(i);
    batch.rows = recordsFrom<NormalRow>(rows.at(row));
    batch.friction = frictions.at(i);
    if (batch.extras & (Extra.Rolling | Extra.Modified)) batch.extra = scratchRecords<ExtraRows>(1).at(0);
    row += batch.pointCount;
    solver.extras |= batch.extras;
    for (let lane: i32 = batch.laneCount; lane < 4; lane++) {
      batch.manifolds.set(lane, nothing);
      batch.a.set(lane, world.ground, batch.sink);
      batch.b.set(lane, world.ground, batch.sink);
    }
  }
}
