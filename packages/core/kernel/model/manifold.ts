// Contact points that last from step to step, and so carry the solver's last answer into its next one.
import { F4, either, min4 } from "../base/math/lanes";
import { minf } from "../base/math/scalar";
import { Vec3, xOf, yOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { MAX_POINTS } from "../geometry/manifolds/patch";
import { Contact } from "./contact";

/** What the solver leaves in a manifold. Each F4 holds one number for each point. */
@record
export class ManifoldResult {
  /** N */
  forces!: F4;
  /** m; HUGE in the unused lanes. The solver leaves them as they are at the end of its step. */
  separations!: F4;
  /** The friction force on B (N), with the torque about the normal in w (N·m). */
  friction!: v128;
  /** Along the normal, over the last step in which it was solved (N·s). */
  impulses!: v128;

  set(forces: F4, separations: F4, friction: v128, impulses: F4): void {
    this.forces = forces;
    this.separations = separations;
    this.friction = friction;
    this.impulses = impulses;
  }
}

/** Vectors are along the world's axes. With one point, all that the solver reads lies in two cache lines. */
@shared
@record
export class Manifold extends ManifoldResult {
  /** From A to B, with the coefficient of friction in w. */
  @shared normal!: v128;
  /** Added to an anchor, it gives the same place on B's surface, from B's centre of mass. */
  shift!: v128;
  next!: Manifold | null;
  @unsaved contact!: Contact;
  count!: i32;
  /** The pair's tolerance (m), which follows the size of its smaller shape. Gaps and overlaps under it are noise. */
  @unsaved slop!: f32;
  /** On A's surface, from A's centre of mass. */
  @fixed(MAX_POINTS) anchors!: Values<v128>;
  features!: v128;

  /** Its colour and kind in this step, if it is not the first of its chain. */
  @unsaved bucket!: i32;
  /** N·m, on B. */
  rollingTorque!: Vec3;
  /** Kept only for reports: the last step's friction impulse on B, and its closing speeds. */
  frictionImpulse!: Vec3;
  approachSpeeds!: F4;

  /** Zero if it carries no force into the next step. */
  get load(): v128 {
    return either(this.forces, this.friction);
  }

  get leastSeparation(): f32 {
    const pairs = min4(this.separations, v128.shuffle<f32>(this.separations, this.separations, 2, 3, 2, 3));
    return minf(xOf(pairs), yOf(pairs));
  }
}
