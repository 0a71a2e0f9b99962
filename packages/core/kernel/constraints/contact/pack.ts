// Colours this step's manifolds, and deals them into batches.

import { addressOf, sizeOf } from "../../base/language";
import { F4, splat } from "../../base/math/lanes";
import { Values, recordsFrom } from "../../base/memory/arrays";
import { PREFETCH_GROUP, prefetch } from "../../base/memory/prefetch";
import { scratchRecords, scratchValues } from "../../base/memory/scratch";
import { MAX_POINTS } from "../../geometry/manifolds/patch";
import { AwakeContact } from "../../model/awake-contact";
import { Manifold, ManifoldResult } from "../../model/manifold";
import { awakeContacts } from "../../model/model";
import { directGroups } from "../direct-groups";
import { laneKeyOf } from "../solver-body";
import { ContactBatch, ExtraRows, FrictionRows, LaneSlot, MATERIAL_EXTRAS, NormalRow, contactSolver } from "./batch";

/** This part is serial, so it reads only `awakeContacts`, and writes as little as it can. */
export function packContacts(): void {
  const coloring = contactSolver.coloring;
  const solved = scratchValues<AwakeContact>(awakeContacts.length);
  const count = listSolved(solved);

  const buckets = scratchValues<i32>(count);
  const keys = scratchValues<i32>(2 * count);
  coloring.begin(directGroups.count ? 2 * MAX_POINTS : MAX_POINTS);
  for (let i = 0; i < count; i++) {
    if (i % PREFETCH_GROUP == 0) prefetchBodiesOf(solved.from(i), min(PREFETCH_GROUP, count - i));
    const entry = solved.at(i);
    keys.set(2 * i, laneKeyOf(entry.bodyA));
    keys.set(2 * i + 1, laneKeyOf(entry.bodyB));
    const firstKind = directGroups.holdsContact(entry) ? MAX_POINTS : 0;
    if (entry.wasDirect && !firstKind) handOver(entry);
    buckets.set(i, coloring.add(entry.bodyA, entry.bodyB, firstKind + i32(entry.pointCount) - 1));
    for (let more = laterManifolds(entry); more; more = more.next) {
      more.bucket = coloring.add(entry.bodyA, entry.bodyB, firstKind + more.count - 1);
    }
  }

  coloring.pack();
  contactSolver.slots = scratchRecords<LaneSlot>(4 * coloring.batchCount);
  contactSolver.extras = 0;
  memory.fill(addressOf(contactSolver.slots), 0, usize(4 * coloring.batchCount) * sizeOf<LaneSlot>());
  const order = idleLast(solved, count);
  for (let k = 0; k < count; k++) {
    const i = order.at(k);
    const entry = solved.at(i);
    fillSlot(buckets.at(i), entry, keys.from(2 * i), entry.manifold!, entry.pointCount);
    for (let more = laterManifolds(entry); more; more = more.next)
      fillSlot(more.bucket, entry, keys.from(2 * i), more, more.count);
  }
  reserveRows();
}

function prefetchBodiesOf(entries: Values<AwakeContact>, count: i32): void {
  for (let i = 0; i < count; i++) {
    prefetch(entries.at(i).bodyA, 1);
    prefetch(entries.at(i).bodyB, 1);
  }
}

/** From a direct group to iteration. */
function handOver(entry: AwakeContact): void {
  const share = splat(directGroups.bearableShare(false, entry.error));
  entry.wasDirect = false;
  for (let manifold = entry.manifold; manifold; manifold = manifold.next) {
    manifold.forces *= share;
    manifold.friction *= share;
    manifold.rollingTorque *= share;
  }
}

/** About half of all pairs are solved, in no pattern, so this counts them without a branch. */
function listSolved(solved: Values<AwakeContact>): i32 {
  const entries = awakeContacts.items;
  let count = 0;
  for (let i = 0, end = awakeContacts.length; i < end; i++) {
    solved.set(count, entries.at(i));
    count += i32(entries.at(i).pointCount != 0);
  }
  return count;
}

/** An order in which those that look idle come to share batches. */
function idleLast(solved: Values<AwakeContact>, count: i32): Values<i32> {
  const order = scratchValues<i32>(count);
  for (let i = 0, front = 0; i < count; i++) {
    order.set(front, i);
    order.set(count - 1 - (i - front), i);
    front += i32(!solved.at(i).looksIdle);
  }
  return order;
}

export function laterManifolds(entry: AwakeContact): Manifold | null {
  return entry.hasMoreManifolds ? entry.manifold!.next : null;
}

function fillSlot(bucket: i32, entry: AwakeContact, keys: Values<i32>, manifold: Manifold, pointCount: i32): void {
  const slot = contactSolver.slots.at(contactSolver.coloring.slotOf(bucket));
  slot.manifold = manifold;
  slot.entry = entry;
  slot.keyA = keys.at(0);
  slot.keyB = keys.at(1);
  slot.isDirect = directGroups.holdsContact(entry);
  slot.pointCount = u8(pointCount);
  slot.extras = entry.extras;
  contactSolver.extras |= entry.extras;
}

/** In solving order. */
function reserveRows(): void {
  const count = contactSolver.coloring.batchCount;
  let rowCount = 0;
  for (let i = 0; i < count; i++) rowCount += contactSolver.slots.at(4 * i).pointCount;
  const rows = scratchRecords<NormalRow>(rowCount);
  contactSolver.firstRows = scratchValues<NormalRow>(count);
  for (let i = 0, row = 0; i < count; row += contactSolver.slots.at(4 * i++).pointCount)
    contactSolver.firstRows.set(i, rows.at(row));
  contactSolver.batches = scratchRecords<ContactBatch>(count);
  contactSolver.results = scratchRecords<ManifoldResult>(4 * count);
  contactSolver.errors = scratchValues<F4>(count);
  contactSolver.frictions = scratchRecords<FrictionRows>(count);
  contactSolver.extraRows = scratchRecords<ExtraRows>(contactSolver.extras & MATERIAL_EXTRAS ? count : 0);
}

/** For a range of batches. */
export function prefetchManifolds(begin: i32, end: i32): void {
  const slots = contactSolver.slots;
  for (let i = 4 * begin; i < 4 * end; i++) prefetch(slots.at(i).manifold, slots.at(i).pointCount > 1 ? 3 : 2);
}

/** Points a batch at its bodies, its manifolds and its rows. */
export function assembleBatch(index: i32): ContactBatch {
  const batch = contactSolver.batches.at(index);
  batch.rows = recordsFrom<NormalRow>(contactSolver.firstRows.at(index));
  batch.friction = contactSolver.frictions.at(index);
  batch.extra = contactSolver.extraRows.at(index);
  batch.pointCount = contactSolver.slots.at(4 * index).pointCount;
  batch.isDirect = contactSolver.slots.at(4 * index).isDirect;
  batch.laneCount = batch.extras = 0;
  for (let lane = 0; lane < 4; lane++) {
    const slot = contactSolver.slots.at(4 * index + lane);
    const manifold = slot.manifold;
    batch.manifolds.set(lane, manifold ? manifold : contactSolver.noManifold);
    batch.a.setByKey(lane, slot.keyA, batch.sink);
    batch.b.setByKey(lane, slot.keyB, batch.sink);
    batch.laneCount += u8(manifold != null);
    batch.extras |= slot.extras;
  }
  return batch;
}
