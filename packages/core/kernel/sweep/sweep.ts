// Contacts look ahead as far as a body is thick. A body that has just moved farther is traced along its path, and put
// back where it first hit something. It keeps its velocity, so the next step's contact takes the blow and reports it.
import { Body } from "../bodies/body";
import { revisitContacts } from "../bodies/body-edits";
import { Collider } from "../bodies/collider";
import { fitBounds, publishBounds } from "../bodies/placement";
import { pairKey } from "../broadphase/pair-table";
import { Proxy, Tree, overlapWalk } from "../broadphase/tree";
import { PairFlag, TOUCH_REPORTS } from "../contacts/contact";
import { mayPair } from "../contacts/filter";
import { createContact } from "../contacts/lifetime";
import { reportCrossing } from "../contacts/touch-reports";
import { wake } from "../islands/wake";
import { addressOf, at, sizeOf } from "../language";
import { zero4 } from "../math/lanes";
import { Quat, compose, conjugate, identity, normalizeQuat, rotate, steadyBlend, unrotate } from "../math/quat";
import { HUGE, greater, lesser } from "../math/scalar";
import { Vec3, dot, isZero, length, scale, wOf } from "../math/vec3";
import { Values } from "../memory/arrays";
import { List, RecordList } from "../memory/list";
import { borrow, giveBack, scratchValues } from "../memory/scratch";
import { sortKeys } from "../memory/sort";
import { Cast, StartRule, borrowCast } from "../queries/cast";
import { signedDistance } from "../queries/distance";
import { Hit, SceneWalk, borrowSceneWalk } from "../queries/scene";
import { innerCenter, innerRadius } from "../shapes/properties";
import { Shape } from "../shapes/shape";
import { slop } from "../tolerances";
import { world } from "../world";

/** A body is fast if one step takes it this share of its inner radius. Turning counts at half weight. */
const FAST: f32 = 0.8;

export function isFast(body: Body): bool {
  // Meshes and planes have no inner radius.
  const reach = (body.innerRadius < HUGE ? body.innerRadius : world.lengthScale * 0.1) * FAST;
  return (body.isSunk || length(body.travel) + wOf(body.travel) * 0.5 > reach) && meetsAnything(body);
}

function meetsAnything(body: Body): bool {
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    if (collider.group && collider.mask) return true;
  }
  return false;
}

/** What a sweep makes of a pair. */
enum Meeting {
  Ignored,
  /** It is only reported. */
  Passes,
  Stops,
}

/** A fast body's collider, and the box around its whole path. */
@record
class Trail extends Proxy {
  collider!: Collider;
}

@record
class Sweeper {
  /** Stands in for a shape that is already sunk in its target. */
  core!: Embedded<Shape>;
  /** The earliest so far. It has a normal only if contacts have failed to stop the body. */
  hit!: Embedded<Hit>;
  trails!: Embedded<RecordList<Trail>>;
  trailTree!: Embedded<Tree>;
  /** The keys of the pairs in which both colliders move, and of the unsolved ones. They wait for the rest. */
  crossings!: Embedded<List<u64>>;
  passages!: Embedded<List<u64>>;
  /** For each awake body, the share of its step that it may keep, or −1 if it is not fast. */
  times!: Values<f32>;
  cast!: Cast;
  walk!: SceneWalk;
  isSunk!: bool;

  /** Stops a body at the first thing in its way that is not fast itself, and lists the other pairs. */
  trace(body: Body): f32 {
    const hit = this.hit;
    hit.clear(1);
    this.isSunk = false;
    const travel = travelOf(body);
    for (let collider = body.firstCollider; collider; collider = collider.next) {
      const trail = this.trails.append();
      trail.collider = collider;
      this.aim(collider, null);
      trail.bounds = collider.bounds.inflated(this.cast.path.sway);
      this.walk.start(trail.bounds.center() - travel, trail.bounds.halfSize(), travel);
      trail.bounds = trail.bounds.swept(-travel);

      for (let other = this.walk.next(1); other; other = this.walk.next(1)) {
        if (this.isTraced(other.body)) continue;
        const meeting = meetingOf(collider, other);
        if (meeting == Meeting.Stops && body.isDynamic) this.impact(collider, other, null);
        else this.defer(collider, other, meeting);
      }
    }
    body.isSunk = this.isSunk || hit.distance < 1;
    if (hit.distance < 1 && !world.colliders.at(hit.collider).body.isDynamic) {
      // A spinning body can satisfy its contacts while its centre drives on, so that speed is taken away here.
      const approach = dot(body.linearVelocity - world.colliders.at(hit.collider).body.linearVelocity, hit.normal);
      body.linearVelocity -= scale(hit.normal * body.translationFreedom, lesser(approach, 0));
    }
    return hit.distance;
  }

  /** The world's trees only know where fast bodies have ended up, so their trails get a tree of their own. */
  pairTrails(): void {
    const trails = this.trails;
    const tree = this.trailTree;
    for (let i = 0; i < trails.length; i++) {
      if (trails.at(i).collider.body.ccd || trails.at(i).collider.trigger) tree.insert(trails.at(i));
      else trails.at(i).tree = null;
    }
    if (!tree.leafCount) return;
    tree.refresh();
    for (let i = 0; i < trails.length; i++) {
      const own = trails.at(i).collider;
      const walk = overlapWalk(tree, trails.at(i).bounds);
      for (let proxy = walk.next(); proxy; proxy = walk.next()) {
        const other = changetype<Trail>(proxy).collider;
        this.defer(own, other, meetingOf(own, other));
      }
      walk.end();
    }
    for (let i = 0; i < trails.length; i++) if (trails.at(i).tree) tree.remove(trails.at(i));
    tree.refresh();
    tree.newcomers.dispose();
  }

  private isTraced(body: Body): bool {
    return body.isAwake && this.times.at(body.awakeIndex) >= 0;
  }

  private defer(a: Collider, b: Collider, meeting: Meeting): void {
    if (meeting == Meeting.Ignored) return;
    (meeting == Meeting.Passes ? this.passages : this.crossings).push(pairKey(a.id, b.id));
  }

  /** Takes the pairs in order of key, which does not depend on the trees, and empties the list. */
  settle(pairs: List<u64>): void {
    const keys = sortKeys(pairs.items, scratchValues<u64>(pairs.length), pairs.length);
    for (let i = 0; i < pairs.length; i++) {
      if (i > 0 && keys.at(i) == keys.at(i - 1)) continue;
      const first = world.colliders.at(i32(keys.at(i) >> 32));
      const second = world.colliders.at(i32(keys.at(i)));
      const swaps = !first.shape.isConvex || (!first.body.isDynamic && second.shape.isConvex);
      const a = swaps ? second : first;
      const b = swaps ? first : second;
      if (pairs == this.passages) this.pass(a, b);
      else this.cross(a, b);
    }
    pairs.dispose();
  }

  private cross(a: Collider, b: Collider): void {
    this.hit.clear(1);
    this.impact(a, b, b.body);
    const time = this.hit.distance;
    if (time == 1) return;
    // Nothing holds a kinematic body back, so it takes the other along.
    rewind(a.body, time, b.body.isDynamic ? null : b.body);
    if (b.body.isDynamic) rewind(b.body, time, null);
  }

  /** Reports the touch of a pair that nothing stops. */
  private pass(a: Collider, b: Collider): void {
    if (!a.shape.isConvex) return;
    const cast = this.cast;
    this.aim(a, b.body);
    if (!cast.against(b)) return;
    const key = pairKey(a.id, b.id);
    if (!world.broadPhase.pairs.find(key)) createContact(a, b);
    const contact = world.broadPhase.pairs.find(key)!;
    const speed = greater(-dot(cast.path.travel, cast.normal), 0) / world.dt;
    reportCrossing(contact, cast.point, contact.colliderA == a ? cast.normal : -cast.normal, speed);
  }

  /** The collider's path as seen from a body that has moved to where it is, or else from the world. */
  private aim(collider: Collider, viewer: Body | null): void {
    const body = collider.body;
    const cast = this.cast;
    const travel = travelOf(body) - (viewer ? travelOf(viewer) : zero4());
    // Always the whole path: stopping at the earliest hit so far would make the result depend on the trees.
    cast.begin(collider.shape, body.center - travel, collider.pose.rotation, travel, 1);
    const from = compose(conjugate(turnOf(body)), collider.pose.rotation);
    cast.path.turnFrom(from, collider.shape, collider.localPose.unapply(body.localCenter));
    if (viewer) cast.path.seeFromTurning(turnOf(viewer), viewer.center, collider.shape);
    cast.startRule = StartRule.Skip;
  }

  /** Offers `hit` the time in the step at which the collider hits the other. */
  private impact(collider: Collider, other: Collider, viewer: Body | null): void {
    if (!collider.shape.isConvex) return;
    const cast = this.cast;
    const radius = innerRadius(collider.shape);
    this.aim(collider, viewer);
    // It must sink in a little, or sliding over a floor would count as hitting it.
    cast.gap = -lesser(slop() * 2, radius * 0.25);
    cast.startRule = StartRule.Sink;
    if (cast.against(other)) {
      const keepsSinking = cast.separation < cast.gap * 2.25;
      this.hit.offer(other, cast.reach, zero4(), keepsSinking ? cast.normal : zero4());
    }
    if (!cast.startsSunk) return;

    // It was sunk already, and may sink further on each step. Its centre, at least, must stay outside.
    this.isSunk = true;
    const center = innerCenter(collider.shape);
    cast.path.moveTo(0);
    const start = cast.path.pose.apply(center);
    const room = lesser(wOf(signedDistance(other.shape, other.pose.unapply(start), radius)), radius);
    if (room <= 0) return;
    this.core.radius = room * 0.5;
    cast.begin(this.core, start, identity(), collider.pose.apply(center) - start, 1);
    cast.startRule = StartRule.Block;
    if (cast.against(other)) this.hit.offer(other, cast.reach, zero4(), cast.normal);
  }
}

/** Call after moving the bodies. */
export function sweepFastBodies(): void {
  const sweeper = at<Sweeper>(borrow(sizeOf<Sweeper>()));
  memory.fill(addressOf(sweeper), 0, sizeOf<Sweeper>());
  sweeper.cast = borrowCast();
  sweeper.walk = borrowSceneWalk();

  // Rewinding a body changes the trees, so it waits until all the walking is done.
  const awake = world.awakeBodies;
  const times = (sweeper.times = scratchValues<f32>(awake.length));
  for (let i = 0; i < awake.length; i++) times.set(i, isFast(awake.at(i)) ? 1 : -1);
  for (let i = 0; i < awake.length; i++) if (times.at(i) >= 0) times.set(i, sweeper.trace(awake.at(i)));
  for (let i = 0; i < awake.length; i++) if (abs<f32>(times.at(i)) < 1) rewind(awake.at(i), times.at(i), null);

  sweeper.pairTrails();
  sweeper.settle(sweeper.crossings);
  sweeper.settle(sweeper.passages);
  sweeper.trails.dispose();
  giveBack(addressOf(sweeper));
}

/** A pair that the filter has yet to see is treated as it would be without a shader. */
function meetingOf(a: Collider, b: Collider): Meeting {
  const isTrigger = a.trigger || b.trigger;
  if (!isTrigger && !a.body.ccd && !b.body.ccd && !standsFast(b.body)) return Meeting.Ignored;
  if (!mayPair(a, b)) return Meeting.Ignored;
  const contact = world.broadPhase.pairs.find(pairKey(a.id, b.id));
  if (!contact) return isTrigger || !(a.body.isDynamic || b.body.isDynamic) ? Meeting.Passes : Meeting.Stops;
  if (!contact.has(PairFlag.DetectContinuous) || contact.givesWay) return Meeting.Ignored;
  if (contact.has(PairFlag.Solve)) return Meeting.Stops;
  return contact.has(TOUCH_REPORTS) ? Meeting.Passes : Meeting.Ignored;
}

/** Whether it is scenery for this step: a door or a lift at rest is as solid as a wall. */
function standsFast(body: Body): bool {
  return !body.isDynamic && isZero(body.linearVelocity) && isZero(body.angularVelocity);
}

function travelOf(body: Body): Vec3 {
  return body.isAwake ? body.center - body.previous.apply(body.localCenter) : zero4();
}

function turnOf(body: Body): Quat {
  return body.isAwake ? compose(body.pose.rotation, conjugate(body.previous.rotation)) : identity();
}

/** J */
function spinEnergy(body: Body): f32 {
  const spin = unrotate(compose(body.pose.rotation, body.inertiaAxes), body.angularVelocity);
  return dot(spin * body.inertia, spin) * 0.5;
}

/** Puts a body where it was at this share of the step. From there it rides on the carrier for the rest. */
function rewind(body: Body, time: f32, carrier: Body | null): void {
  wake(body);
  const energy = spinEnergy(body);
  body.center -= scale(travelOf(body), 1 - time);
  body.pose.rotation = steadyBlend(body.previous.rotation, body.pose.rotation, time);
  if (carrier) {
    const turn = steadyBlend(turnOf(carrier), identity(), time);
    const arm = body.center + scale(travelOf(carrier), 1 - time) - carrier.center;
    body.center = carrier.center + rotate(turn, arm);
    body.pose.rotation = normalizeQuat(compose(turn, body.pose.rotation));
  }
  // Turned back, a slender body's harmless spin about its length would become a violent tumble.
  const newEnergy = spinEnergy(body);
  if (newEnergy > energy) body.angularVelocity = scale(body.angularVelocity, sqrt<f32>(energy / newEnergy));
  body.pose.position = body.center - rotate(body.pose.rotation, body.localCenter);
  if (fitBounds(body)) publishBounds(body);
  revisitContacts(body);
}
