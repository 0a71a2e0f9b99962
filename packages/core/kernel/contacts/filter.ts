// Which pairs exist, and which flags they get. With a shader, pairs queue here and the host answers between stages.
import { Body, BodyType } from "../bodies/body";
import { Collider, groupsMeet } from "../bodies/collider";
import { wakeBodiesOf } from "../islands/wake";
import { zero4 } from "../math/lanes";
import { HUGE, greater, lesser } from "../math/scalar";
import { List, RecordList } from "../memory/list";
import { innerRadius } from "../shapes/properties";
import { world } from "../world";
import { Contact, Extra, PairFlag, TOUCH_REPORTS } from "./contact";

/** A pair that the host is to judge, or to be told the end of. */
@shared
@record
export class PairNotice {
  serial!: i32;
  /** Ids. A cloth appears as the complement of its own. */
  colliderA!: i32;
  colliderB!: i32;
  removed!: bool;
}

@shared
@record
export class Filtering {
  @shared hasShader!: bool;
  @shared keepKinematicStatic!: bool;
  @shared keepKinematicKinematic!: bool;
  pairSerial!: i32;
  /** The keys of the pairs that await a verdict. Some may have ended since. */
  waiting!: Embedded<List<u64>>;
  /** For the host: the pairs to judge now, and the tracked pairs that have ended. */
  @shared requests!: Embedded<RecordList<PairNotice>>;
  @shared losses!: Embedded<RecordList<PairNotice>>;
}

/** The rules that no shader overrides. */
export function mayPair(a: Collider, b: Collider): bool {
  const bodyA = a.body;
  const bodyB = b.body;
  if (bodyA == bodyB || !groupsMeet(a.group, a.mask, b.group, b.mask)) return false;
  const statics = i32(bodyA.type == BodyType.Static) + i32(bodyB.type == BodyType.Static);
  if (statics == 2) return false;
  if (a.trigger || b.trigger) return a.trigger != b.trigger;
  if (!bodyA.isDynamic && !bodyB.isDynamic) {
    if (!(statics ? world.filtering.keepKinematicStatic : world.filtering.keepKinematicKinematic)) return false;
  }
  return !jointBlocks(bodyA, bodyB);
}

function jointBlocks(a: Body, b: Body): bool {
  if (!a.jointCount || !b.jointCount) return false;
  if (b.links.length < a.links.length) return jointBlocks(b, a);
  // Joints are mostly older than contacts, and so come first.
  for (let i = 0, left = a.jointCount; left; i++) {
    const link = a.links.at(i);
    if (link.blocksCollision && link.other(a) == b) return true;
    left -= i32(link.isJoint);
  }
  return false;
}

export function requestVerdict(contact: Contact): void {
  stopTracking(contact, false);
  if (!world.filtering.hasShader) return setVerdict(contact, PairFlag.Default);
  if (!contact.awaitsFilter) world.filtering.waiting.push(contact.key);
  contact.awaitsFilter = true;
}

/** Lists the waiting pairs for the host. */
export function listFilterRequests(): void {
  const filtering = world.filtering;
  filtering.requests.clear();
  for (let i = 0; i < filtering.waiting.length; i++) {
    const contact = world.broadPhase.pairs.find(filtering.waiting.at(i));
    if (!contact || !contact.awaitsFilter) continue;
    contact.awaitsFilter = false;
    describe(contact, filtering.requests.append());
  }
  filtering.waiting.clear();
}

export function setVerdict(contact: Contact, verdict: u32): void {
  contact.verdict = verdict;
  applyVerdict(contact);
}

/** Works out the flags and the material again, from the verdict and the colliders' settings. */
export function applyVerdict(contact: Contact): void {
  const a = contact.colliderA;
  const b = contact.colliderB;
  let flags = contact.verdict | a.report | b.report;
  if (flags & (PairFlag.Suppress | PairFlag.Kill)) flags = 0;
  else if (contact.isTrigger) flags = PairFlag.DetectDiscrete | PairFlag.DetectContinuous | TOUCH_REPORTS;
  else if (!a.body.isDynamic && !b.body.isDynamic) flags &= ~PairFlag.Solve;

  const solving = PairFlag.Solve | PairFlag.DetectDiscrete | PairFlag.ModifyContacts;
  if (contact.manifold && (flags ^ contact.flags) & solving) wakeBodiesOf(contact);
  contact.flags = flags;
  mixMaterials(contact);
  contact.visit();
}

export function mixMaterials(contact: Contact): void {
  const a = contact.colliderA;
  const b = contact.colliderB;
  const resistance = greater(a.rollingResistance, b.rollingResistance);
  contact.enabled = true;
  contact.friction = sqrt<f32>(a.friction * b.friction);
  contact.restitution = greater(a.restitution, b.restitution);
  contact.radius = lesser(freeRadius(a), freeRadius(b));
  contact.rollingArm = resistance * contact.radius;
  contact.maxImpulse = HUGE;
  contact.surfaceVelocity = zero4();
  contact.extras = u8(
    (contact.restitution > 0 ? Extra.Bounce : 0) |
      (resistance > 0 ? Extra.Rolling : 0) |
      (contact.has(PairFlag.ModifyContacts) ? Extra.Modified | Extra.Bounce : 0) |
      (contact.has(TOUCH_REPORTS | PairFlag.ForceThreshold) ? Extra.Totals : 0),
  );
}

function freeRadius(collider: Collider): f32 {
  return collider.body.isDynamic ? innerRadius(collider.shape) : HUGE;
}

/** Tells the host that a pair which its callback was tracking is no longer the same pair. */
export function stopTracking(contact: Contact, removed: bool): void {
  if (!(contact.verdict & PairFlag.Notify)) return;
  contact.verdict &= ~PairFlag.Notify;
  describe(contact, world.filtering.losses.append()).removed = removed;
  contact.id = ++world.filtering.pairSerial;
}

function describe(contact: Contact, notice: PairNotice): PairNotice {
  notice.serial = contact.id;
  notice.colliderA = contact.colliderA.id;
  notice.colliderB = contact.colliderB.id;
  return notice;
}
