// Brings the awake contacts' points up to date, and sorts out which go to the solver, to the host and to the reports.
import { addressOf, at, sizeOf, transientRoot } from "../base/language";
import { F4, either, isLess, splat, sqrt4 } from "../base/math/lanes";
import { HUGE, maxf, minf } from "../base/math/scalar";
import { lengthSquared, xOf, xyzOf, yOf } from "../base/math/vec3";
import { transpose } from "../base/math/wide";
import { Records, Values } from "../base/memory/arrays";
import { PREFETCH_GROUP, prefetch } from "../base/memory/prefetch";
import { scratchValues } from "../base/memory/scratch";
import { stackAlloc, stackFree } from "../base/memory/stack";
import { Stage } from "../base/stage";
import { parallelFor } from "../base/thread-pool";
import { lookAheadLimit, speculativeDistance, speculativeDistanceFor, touchDistanceFor } from "../base/tolerances";
import { CacheCursor, PairCache } from "../geometry/manifolds/cache";
import { collideSimple } from "../geometry/manifolds/collide";
import { collideCompound } from "../geometry/manifolds/compound";
import { ContactPatch, MAX_PATCHES, PairQuery } from "../geometry/manifolds/patch";
import { ShapeKind } from "../geometry/shapes/shape";
import { AwakeContact, awakeContactOf } from "../model/awake-contact";
import { Body, BodyType } from "../model/body";
import { Contact } from "../model/contact";
import { Manifold } from "../model/manifold";
import { awakeContactEdges, awakeContacts, model } from "../model/model";
import { PairFlag } from "../model/pair";
import { wakeBodiesOf } from "../model/wake";
import { broadPhase } from "./broad-phase";
import { destroyParted } from "./contacts";
import { mixMaterials } from "./filter";
import { joinForcePair } from "./force-pairs";
import { dropManifolds, updateManifolds } from "./manifolds";

/** A gap seldom closes by more than this share of its bodies' relative travel. A wrong guess only costs time. */
const CLOSING_SHARE: f32 = 0.2;

/** A list of contacts that lasts for one step. */
@record
export class ContactList {
  items!: Values<Contact>;
  length!: i32;

  begin(capacity: i32): void {
    this.items = scratchValues<Contact>(capacity);
    this.length = 0;
  }

  at(index: i32): Contact {
    return this.items.at(index);
  }

  push(contact: Contact): void {
    this.items.set(this.length++, contact);
  }
}

@record
export class StepContacts {
  modifiable!: Embedded<ContactList>;
  reporting!: Embedded<ContactList>;
  dirty!: Embedded<ContactList>;
  parted!: Embedded<ContactList>;
}

export const contactLists: StepContacts = transientRoot<StepContacts>();

export function updateContacts(): void {
  const lists = contactLists;
  const capacity = broadPhase.pairs.count;
  lists.modifiable.begin(capacity);
  lists.reporting.begin(capacity);
  lists.dirty.begin(capacity);
  lists.parted.begin(capacity);

  // A new touch may wake an island, whose contacts join the end of the list and get their turn.
  const entries = awakeContacts;
  for (let done = 0; done < entries.length;) {
    const end = entries.length;
    parallelFor(Stage.Collide, done, end, 128);
    for (; done < end; done++) if (!entries.at(done).isUnchanged) classify(awakeContactEdges.at(done), lists);
  }
  destroyParted(lists.parted.items, lists.parted.length);
}

function classify(contact: Contact, lists: StepContacts): void {
  const manifold = awakeContactOf(contact).manifold;
  model.activeContactCount += i32(manifold != null) - i32(contact.isActive);
  if (manifold) {
    if (!contact.isActive) contact.activate();
    // Something was put inside a sleeping body.
    if (contact.isDirty && manifold.leastSeparation < -speculativeDistanceFor(contact.slop, 0)) wakeBodiesOf(contact);
    if (contact.has(PairFlag.ForceThreshold)) joinForcePair(contact);
    if (contact.has(PairFlag.ModifyContacts)) {
      mixMaterials(contact);
      lists.modifiable.push(contact);
    }
  } else {
    contact.isActive = false;
    if (contact.boundsParted) return lists.parted.push(contact);
  }
  if (contact.needsReport) lists.reporting.push(contact);
  if (contact.isDirty) lists.dirty.push(contact);
  awakeContactOf(contact).summarize(contact);
}

/** Contacts that were only awake to be looked at go back to sleep. */
export function clearDirtyContacts(): void {
  const dirty = contactLists.dirty;
  for (let i = 0; i < dirty.length; i++) {
    const contact = dirty.at(i);
    contact.isDirty = false;
    if (!contact.bodyA.isAwake && !contact.bodyB.isAwake) contact.leaveAwakeList();
  }
}

/** The farthest that a point of one body moves relative to the other (m): in the last step in x, and the next in y. */
function relativeReaches(a: Body, b: Body): F4 {
  // Sways add, where displacements subtract.
  const signs = f32x4(-1, -1, -1, 1);
  const last = b.travel + a.travel * signs;
  const next = b.lookAhead + a.lookAhead * signs;
  const both = transpose(last, next, last, next);
  return sqrt4(both.xyz.dot(both.xyz)) + both.w;
}

/**
 * Most pairs skip the narrow phase. Shapes that are apart cannot meet before they have used up their clearance, and
 * shapes that touch keep their points while they barely move, as in Box3D's contact recycling.
 */
export function collideContacts(begin: i32, end: i32): void {
  const query = at<PairQuery>(stackAlloc(sizeOf<PairQuery>()));
  query.caches = at<CacheCursor>(stackAlloc(sizeOf<CacheCursor>()));
  query.parts = 0;
  const patches = at<Records<ContactPatch>>(stackAlloc(MAX_PATCHES * sizeOf<ContactPatch>()));
  const due = at<Values<i32>>(stackAlloc(PREFETCH_GROUP * sizeof<i32>()));
  const approaches = at<Values<f32>>(stackAlloc(PREFETCH_GROUP * sizeof<f32>()));
  for (let i = begin; i < end;) {
    let count = 0;
    for (; i < end && count < PREFETCH_GROUP; i++) {
      const entry = awakeContacts.at(i);
      const reaches = relativeReaches(entry.bodyA, entry.bodyB);
      const budget = entry.motionBudget - xOf(reaches);
      const approach = yOf(reaches);
      entry.motionBudget = budget;
      due.set(count, i);
      approaches.set(count, approach);
      count += i32(!(budget > approach));
    }
    prefetchContacts(due, count);
    for (let k = 0; k < count; k++) {
      const entry = awakeContacts.at(due.at(k));
      const contact = awakeContactEdges.at(due.at(k));
      entry.motionBudget = collideContact(contact, approaches.at(k), query, patches);
      entry.summarize(contact);
      const manifold = entry.manifold;
      if (manifold) entry.looksIdle = looksIdle(manifold, approaches.at(k));
    }
  }
  stackFree(addressOf(query));
}

function looksIdle(manifold: Manifold, approach: f32): bool {
  const isNear = isLess(manifold.separations, splat(approach * CLOSING_SHARE + touchDistanceFor(manifold.slop)));
  return !v128.any_true(either(isNear, manifold.forces));
}

/** The farthest that a point of one of its bodies is expected to move relative to the other in this step (m). */
export function approachOf(entry: AwakeContact): f32 {
  return yOf(relativeReaches(entry.bodyA, entry.bodyB));
}

function prefetchContacts(indices: Values<i32>, count: i32): void {
  for (let k = 0; k < count; k++) {
    prefetch(awakeContactEdges.at(indices.at(k)), 2);
    prefetch(awakeContacts.at(indices.at(k)).manifold, 3);
  }
  const chains = at<Values<PairCache | null>>(stackAlloc(PREFETCH_GROUP * sizeof<usize>()));
  let chainCount = 0;
  for (let k = 0; k < count; k++) {
    const contact = awakeContactEdges.at(indices.at(k));
    prefetch(contact.colliderA, 2);
    prefetch(contact.colliderB, 2);
    chains.set(chainCount, contact.caches.next);
    chainCount += i32(contact.caches.next != null);
  }
  // Each link of a chain waits for the one before, so the chains are walked abreast.
  while (chainCount) {
    let longer = 0;
    for (let k = 0; k < chainCount; k++) {
      const cache = chains.at(k)!;
      prefetch(cache, 2);
      chains.set(longer, cache.next);
      longer += i32(cache.next != null);
    }
    chainCount = longer;
  }
  stackFree(addressOf(chains));
}

/** Runs the narrow phase for one contact, and returns its new motion budget. */
function collideContact(contact: Contact, approach: f32, query: PairQuery, patches: Records<ContactPatch>): f32 {
  const a = contact.colliderA;
  const b = contact.colliderB;
  const travel = sqrt<f32>(maxf(lengthSquared(contact.bodyA.lookAhead), lengthSquared(contact.bodyB.lookAhead)));
  // Bodies that move together get new bounds in turn. Their pair would otherwise end, only to be made again.
  contact.boundsParted = !a.bounds.inflated(minf(travel, contact.radius)).overlaps(b.bounds);
  if (contact.boundsParted || !contact.has(PairFlag.DetectDiscrete)) {
    dropManifolds(contact);
    return 0;
  }

  // A bounce can hand either of them any speed within the step.
  const speculative = speculativeDistanceFor(contact.slop, contact.restitution > 0 ? HUGE : travel);
  const solved = contact.has(PairFlag.Solve);
  query.shapeA = a.shape;
  query.shapeB = b.shape;
  query.poseA = a.pose;
  query.poseB = b.pose;
  query.caches.begin(contact.caches);
  query.travel = xyzOf(contact.bodyB.lookAhead - contact.bodyA.lookAhead);
  query.margin = (solved ? speculative + minf(approach, lookAheadLimit(contact.radius)) : contact.slop) + contact.skin;
  query.slop = contact.slop;
  query.clearance = 0;

  const hasParts = a.shape.kind == ShapeKind.Compound || b.shape.kind == ShapeKind.Compound;
  const count = hasParts ? collideCompound(query, patches) : collideSimple(query, patches);
  query.caches.end();
  for (let i = 0; i < count; i++) patches.at(i).mergeWithin(contact.slop);
  updateManifolds(contact, patches, count);
  if (!count) return hasMovableTrigger(contact) ? 0 : query.clearance - speculativeDistance();
  // Only the solver keeps the separations of old points up to date.
  if (!solved || contact.has(PairFlag.ModifyContacts)) return 0;
  // Points may drift this far at rest. A pair that is moving will soon be looked at again, so it may skip a step more.
  const drift = minf(contact.slop * 2, contact.radius * 0.04);
  // Convex shapes that are still apart need no new points until they could have closed the gap, for up to three steps.
  const gap: f32 = a.shape.isConvex ? minf(contact.manifold!.leastSeparation, approach * 4) : 0;
  return maxf(drift + minf(approach, drift) * 2, gap);
}

/** A body's travel does not bound how far its triggers swing, so their pairs get no motion budget. */
function hasMovableTrigger(contact: Contact): bool {
  return contact.isTrigger && (contact.triggerIsB ? contact.bodyB : contact.bodyA).type != BodyType.Static;
}
