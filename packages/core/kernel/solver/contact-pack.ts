// Colours this step's manifolds, and deals them into batches.
import { Extra } from "../contacts/contact";
import { Digest } from "../contacts/digest";
import { Manifold } from "../contacts/manifold";
import { addressOf, sizeOf } from "../language";
import { Values, recordsFrom } from "../memory/arrays";
import { prefetch } from "../memory/prefetch";
import { scratchRecords, scratchValues } from "../memory/scratch";
import { MAX_POINTS } from "../narrowphase/patch";
import { runtime } from "../runtime";
import { world } from "../world";
import { ContactBatch, ContactSolver, ExtraRows, FrictionRows, NormalRow, Seat } from "./contact-batch";

/** This part is serial, so it reads only digests, and writes as little as it can. */
export function packContacts(): void {
  const solver = runtime.solver.contacts;
  const coloring = solver.coloring;
  const solved = scratchValues<Digest>(world.digests.length);
  const count = listSolved(solved);

  const buckets = scratchValues<i32>(count);
  coloring.begin(MAX_POINTS);
  for (let i = 0; i < count; i++) {
    const digest = solved.at(i);
    buckets.set(i, coloring.add(digest.bodyA, digest.bodyB, i32(digest.pointCount) - 1));
    for (let more = laterManifolds(digest); more; more = more.next) {
      more.bucket = coloring.add(digest.bodyA, digest.bodyB, more.count - 1);
    }
  }

  solver.batchCount = coloring.pack();
  solver.seats = scratchRecords<Seat>(4 * solver.batchCount);
  solver.extras = 0;
  memory.fill(addressOf(solver.seats), 0, usize(4 * solver.batchCount) * sizeOf<Seat>());
  for (let i = 0; i < count; i++) {
    const digest = solved.at(i);
    takeSeat(solver, buckets.at(i), digest, digest.manifold!, digest.pointCount);
    for (let more = laterManifolds(digest); more; more = more.next)
      takeSeat(solver, more.bucket, digest, more, more.count);
  }
  reserveRows(solver);
}

/** About half of all pairs are solved, in no pattern, so this counts them without a branch. */
function listSolved(solved: Values<Digest>): i32 {
  const digests = world.digests.items;
  let count = 0;
  for (let i = 0, end = world.digests.length; i < end; i++) {
    solved.set(count, digests.at(i));
    count += i32(digests.at(i).pointCount != 0);
  }
  return count;
}

function laterManifolds(digest: Digest): Manifold | null {
  return digest.hasMoreManifolds ? digest.manifold!.next : null;
}

function takeSeat(solver: ContactSolver, bucket: i32, digest: Digest, manifold: Manifold, pointCount: i32): void {
  const seat = solver.seats.at(solver.coloring.slotOf(bucket));
  seat.manifold = manifold;
  seat.bodyA = digest.bodyA;
  seat.bodyB = digest.bodyB;
  seat.pointCount = u8(pointCount);
  seat.extras = digest.extras;
  solver.extras |= digest.extras;
}

/** In solving order. */
function reserveRows(solver: ContactSolver): void {
  const count = solver.batchCount;
  let rowCount = 0;
  for (let i = 0; i < count; i++) rowCount += solver.seats.at(4 * i).pointCount;
  const rows = scratchRecords<NormalRow>(rowCount);
  solver.firstRows = scratchValues<NormalRow>(count);
  for (let i = 0, row = 0; i < count; row += solver.seats.at(4 * i++).pointCount) solver.firstRows.set(i, rows.at(row));
  solver.batches = scratchRecords<ContactBatch>(count);
  solver.frictions = scratchRecords<FrictionRows>(count);
  solver.extraRows = scratchRecords<ExtraRows>(solver.extras & (Extra.Rolling | Extra.Modified) ? count : 0);
}

/** For a range of batches. */
export function prefetchManifolds(begin: i32, end: i32): void {
  const seats = runtime.solver.contacts.seats;
  for (let i = 4 * begin; i < 4 * end; i++) prefetch(seats.at(i).manifold, seats.at(i).pointCount > 2 ? 3 : 2);
}

/** Points a batch at its bodies, its manifolds and its rows. */
export function assembleBatch(index: i32): ContactBatch {
  const solver = runtime.solver.contacts;
  const batch = solver.batches.at(index);
  batch.rows = recordsFrom<NormalRow>(solver.firstRows.at(index));
  batch.friction = solver.frictions.at(index);
  batch.extra = solver.extraRows.at(index);
  batch.pointCount = solver.seats.at(4 * index).pointCount;
  batch.laneCount = batch.extras = 0;
  for (let lane = 0; lane < 4; lane++) {
    const seat = solver.seats.at(4 * index + lane);
    const manifold = seat.manifold;
    batch.manifolds.set(lane, manifold ? manifold : solver.noManifold);
    batch.a.set(lane, manifold ? seat.bodyA : world.ground, batch.sink);
    batch.b.set(lane, manifold ? seat.bodyB : world.ground, batch.sink);
    batch.laneCount += u8(manifold != null);
    batch.extras |= seat.extras;
  }
  return batch;
}
