// Contact points that last from step to step, and so carry the solver's last answer into its next one.
import { addressOf, at } from "../language";
import { F4, isLess, laneMask, laneOf, maskBits, min4, pick, splat, withLane, zero4 } from "../math/lanes";
import { HUGE, lesser } from "../math/scalar";
import { Vec3, dot, scale, withW, xOf, yOf } from "../math/vec3";
import { spread, transpose } from "../math/wide";
import { Records, Values } from "../memory/arrays";
import { create, destroy } from "../memory/state";
import { Patch } from "../narrowphase/patch";
import { speculativeDistance } from "../tolerances";
import { Contact } from "./contact";

/** A patch inherits from a manifold whose normal is within about 25° of its own. */
const SAME_NORMAL: f32 = 0.9;

/** Each F4 holds one number for each point. Vectors are along the world's axes. */
@shared
@record
export class Manifold {
  /** From A to B, with the coefficient of friction in w. */
  @shared normal!: v128;
  /** Added to an anchor, it gives the same place on B's surface, from B's centre of mass. */
  shift!: Vec3;
  /** The friction force on B (N), with the torque about the normal in w (N·m). */
  friction!: v128;
  next!: Manifold | null;
  contact!: Contact;
  count!: i32;
  /** Its colour and kind in this step, if it is not the first of its chain. */
  bucket!: i32;

  /** N */
  forces!: F4;
  /** m; HUGE in the unused lanes. The solver leaves them as they are at the end of its step. */
  separations!: F4;
  /** On A's surface, from A's centre of mass. */
  anchor0!: Vec3;
  anchor1!: Vec3;
  anchor2!: Vec3;
  anchor3!: Vec3;
  features!: v128;
  /** N·m, on B. */
  rollingTorque!: Vec3;

  /** What the last step did, for reports: normal impulses, the friction impulse on B, and the closing speeds. */
  impulses!: F4;
  frictionImpulse!: Vec3;
  approachSpeeds!: F4;

  get anchors(): Values<Vec3> {
    return at<Values<Vec3>>(addressOf(this) + 6 * sizeof<v128>());
  }

  get leastSeparation(): f32 {
    const pairs = min4(this.separations, v128.shuffle<f32>(this.separations, this.separations, 2, 3, 2, 3));
    return lesser(xOf(pairs), yOf(pairs));
  }
}

/** Replaces the contact's manifolds with these patches, keeping the forces of the points that are still there. */
export function updateManifolds(contact: Contact, patches: Records<Patch>, count: i32): void {
  let kept: Manifold | null = null;
  for (let i = count - 1; i >= 0; i--) {
    const manifold = takeManifoldLike(contact, patches.at(i).normal);
    fill(manifold, patches.at(i), contact);
    manifold.next = kept;
    kept = manifold;
  }
  dropManifolds(contact);
  contact.manifold = kept;
}

export function dropManifolds(contact: Contact): void {
  for (let manifold = contact.manifold; manifold; manifold = contact.manifold) {
    contact.manifold = manifold.next;
    destroy<Manifold>(manifold);
  }
}

/** Unchains the manifold whose normal is nearest, or makes a new one. */
function takeManifoldLike(contact: Contact, normal: Vec3): Manifold {
  let best: Manifold | null = null;
  let beforeBest: Manifold | null = null;
  let before: Manifold | null = null;
  let closest = SAME_NORMAL;
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
    const likeness = dot(manifold.normal, normal);
    if (likeness > closest) {
      closest = likeness;
      best = manifold;
      beforeBest = before;
    }
    before = manifold;
  }
  if (!best) return create<Manifold>();
  if (beforeBest) beforeBest.next = best.next;
  else contact.manifold = best.next;
  return best;
}

function fill(manifold: Manifold, patch: Patch, contact: Contact): void {
  const origin = contact.colliderA.pose.position - contact.bodyA.center;
  const oldAnchors = transpose(manifold.anchor0, manifold.anchor1, manifold.anchor2, manifold.anchor3).xyz;
  const nearby = splat(speculativeDistance() * speculativeDistance());
  let unclaimed = (1 << manifold.count) - 1;
  let heirs = zero4();
  let forces = zero4();
  let features = zero4();
  let separations = splat(HUGE);
  for (let i = 0; i < patch.count; i++) {
    const point = patch.point(i);
    const anchor = origin + point.position;

    // A point is known by its features, or else by its place: flush edges flicker between features.
    let matches = maskBits(i32x4.eq(manifold.features, i32x4.splat(point.feature))) & unclaimed;
    if (!matches) {
      const offset = oldAnchors.sub(spread(anchor));
      matches = maskBits(isLess(offset.dot(offset), nearby)) & unclaimed;
    }
    if (matches) {
      unclaimed &= ~(matches & -matches);
      forces = withLane(forces, i, laneOf(manifold.forces, ctz(matches)));
    } else if (point.separation < 0) {
      heirs = v128.or(heirs, laneMask(i));
    }
    manifold.anchors.set(i, anchor);
    features = pick(laneMask(i), i32x4.splat(point.feature), features);
    separations = withLane(separations, i, point.separation);
  }
  if (unclaimed && maskBits(heirs)) {
    // A wide face may be held by other corners than before. Dropping the load of the old ones would keep it rocking.
    let load: f32 = 0;
    for (; unclaimed; unclaimed &= unclaimed - 1) load += laneOf(manifold.forces, ctz(unclaimed));
    forces = pick(heirs, splat(load / f32(popcnt(maskBits(heirs)))), forces);
  }
  manifold.contact = contact;
  manifold.count = patch.count;
  manifold.forces = forces;
  manifold.features = features;
  manifold.separations = separations;
  manifold.normal = withW(patch.normal, contact.friction);
  manifold.shift = contact.bodyA.center - contact.bodyB.center + scale(patch.normal, manifold.leastSeparation);
}
