// Brings the awake contacts' points up to date, and sorts out which go to the solver, to the host and to the reports.
import { Stage, runStage } from "../jobs/stages";
import { wakeBodiesOf } from "../islands/wake";
import { addressOf, at, sizeOf } from "../language";
import { lesser } from "../math/scalar";
import { length, wOf, xyzOf } from "../math/vec3";
import { Records, Values } from "../memory/arrays";
import { PREFETCH_GROUP, prefetch } from "../memory/prefetch";
import { borrow, giveBack, scratchValues } from "../memory/scratch";
import { collide } from "../narrowphase/collide";
import { MAX_PATCHES, PairQuery, Patch } from "../narrowphase/patch";
import { runtime } from "../runtime";
import { slop, speculativeDistance } from "../tolerances";
import { world } from "../world";
import { Contact, PairFlag } from "./contact";
import { Digest, digestOf } from "./digest";
import { mixMaterials } from "./filter";
import { joinForcePair } from "./force-reports";
import { destroyContact } from "./lifetime";
import { dropManifolds, updateManifolds } from "./manifold";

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
  visiting!: Embedded<ContactList>;
  parted!: Embedded<ContactList>;
}

export function updateContacts(): void {
  const lists = runtime.contacts;
  const capacity = world.broadPhase.pairs.count;
  lists.modifiable.begin(capacity);
  lists.reporting.begin(capacity);
  lists.visiting.begin(capacity);
  lists.parted.begin(capacity);

  // A new touch may wake an island, whose contacts join the end of the list and get their turn.
  const digests = world.digests;
  for (let done = 0; done < digests.length;) {
    const end = digests.length;
    runStage(Stage.Collide, done, end, 128);
    for (; done < end; done++) if (!digests.at(done).isRoutine) attendTo(world.awakeContacts.at(done), lists);
  }
  for (let i = 0; i < lists.parted.length; i++) destroyContact(lists.parted.at(i), false);
}

function attendTo(contact: Contact, lists: StepContacts): void {
  const manifold = digestOf(contact).manifold;
  world.bindingContacts += i32(manifold != null) - i32(contact.binds);
  if (manifold) {
    if (!contact.binds) contact.bind();
    // Something was put inside a sleeper.
    if (contact.isVisiting && manifold.leastSeparation < -speculativeDistance()) wakeBodiesOf(contact);
    if (contact.has(PairFlag.ForceThreshold)) joinForcePair(contact);
    if (contact.has(PairFlag.ModifyContacts)) {
      mixMaterials(contact);
      lists.modifiable.push(contact);
    }
  } else {
    contact.binds = false;
    if (contact.boundsParted) return lists.parted.push(contact);
  }
  if (contact.hasNews) lists.reporting.push(contact);
  if (contact.isVisiting) lists.visiting.push(contact);
  digestOf(contact).summarize(contact);
}

/** Contacts that were only awake to be looked at go back to sleep. */
export function dismissVisitors(): void {
  const visiting = runtime.contacts.visiting;
  for (let i = 0; i < visiting.length; i++) {
    const contact = visiting.at(i);
    contact.isVisiting = false;
    if (!contact.bodyA.isAwake && !contact.bodyB.isAwake) contact.leaveAwakeList();
  }
}

/** No point of one body moves farther than this relative to the other, given each one's travel. */
function relativeReach(a: v128, b: v128): f32 {
  return length(b - a) + wOf(a) + wOf(b);
}

/**
 * Most pairs skip the narrow phase. Shapes that are apart cannot meet before they have used up their clearance, and
 * shapes that touch keep their points while they barely move, as in Box3D's contact recycling.
 */
export function collideContacts(begin: i32, end: i32): void {
  const query = at<PairQuery>(borrow(sizeOf<PairQuery>()));
  const patches = at<Records<Patch>>(borrow(MAX_PATCHES * sizeOf<Patch>()));
  const due = at<Values<i32>>(borrow(PREFETCH_GROUP * sizeof<i32>()));
  for (let i = begin; i < end;) {
    let count = 0;
    for (; i < end && count < PREFETCH_GROUP; i++) {
      const digest = world.digests.at(i);
      digest.slack -= relativeReach(digest.bodyA.travel, digest.bodyB.travel);
      due.set(count, i);
      count += i32(!(digest.slack > approachOf(digest)));
    }
    prefetchContacts(due, count);
    for (let k = 0; k < count; k++) {
      const digest = world.digests.at(due.at(k));
      const contact = world.awakeContacts.at(due.at(k));
      digest.slack = collideContact(contact, approachOf(digest), query, patches);
      digest.summarize(contact);
    }
  }
  giveBack(addressOf(query));
}

function approachOf(digest: Digest): f32 {
  return relativeReach(digest.bodyA.lookAhead, digest.bodyB.lookAhead);
}

function prefetchContacts(indices: Values<i32>, count: i32): void {
  for (let k = 0; k < count; k++) {
    prefetch(world.awakeContacts.at(indices.at(k)), 2);
    prefetch(world.digests.at(indices.at(k)).manifold, 3);
  }
  for (let k = 0; k < count; k++) {
    const contact = world.awakeContacts.at(indices.at(k));
    prefetch(contact.colliderA, 2);
    prefetch(contact.colliderB, 2);
  }
}

/** Returns the pair's new slack. */
function collideContact(contact: Contact, approach: f32, query: PairQuery, patches: Records<Patch>): f32 {
  const a = contact.colliderA;
  const b = contact.colliderB;
  contact.boundsParted = !a.bounds.overlaps(b.bounds);
  if (contact.boundsParted || !contact.has(PairFlag.DetectDiscrete)) {
    dropManifolds(contact);
    return 0;
  }

  // Looking farther ahead than the shapes are thick would find contacts with things that they will pass by.
  const reach = contact.radius;
  const solved = contact.has(PairFlag.Solve);
  query.shapeA = a.shape;
  query.shapeB = b.shape;
  query.poseA = a.pose;
  query.poseB = b.pose;
  query.cache = contact.cache;
  query.travel = xyzOf(contact.bodyB.lookAhead - contact.bodyA.lookAhead);
  query.margin = solved ? speculativeDistance() + lesser(approach, reach) : slop();
  query.clearance = 0;

  const count = collide(query, patches);
  updateManifolds(contact, patches, count);
  if (!count) return query.clearance - speculativeDistance();
  // Only the solver keeps the separations of old points up to date.
  return solved && !contact.has(PairFlag.ModifyContacts) ? lesser(slop() * 2, reach * 0.04) : 0;
}
