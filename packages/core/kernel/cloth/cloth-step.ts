import { Body } from "../bodies/body";
import { addressOf, sizeOf } from "../language";
import { F4 } from "../math/lanes";
import { Pose } from "../math/pose";
import { Vec3 } from "../math/vec3";
import { Records, Values } from "../memory/arrays";
import { Grip } from "./attachments";
import { Carrier } from "./carrier";
import { Cloth } from "./cloth";
import { Obstacle } from "./obstacle";
import { SampleQuad } from "./samples";
import { Encounter } from "./self-collision";

/**
 * All that one cloth needs during one step, in scratch.
 *
 * Cloths that may collide with each other, or move the same body, form a bundle and take their substeps together. A
 * bundle reads and writes nothing of any other, so bundles can run on different threads.
 */
@record
export class ClothStep {
  /** From local space to the particles' positions, at the end of the substep and at its start. */
  frame!: Pose;
  lastFrame!: Pose;
  frameVelocity!: Vec3;
  frameSpin!: Vec3;
  /** For each set of tethers, the part of their error that they take up. */
  tetherShares!: F4;
  samples!: Embedded<SampleQuad>;

  cloth!: Cloth;
  substeps!: i32;
  /** The substep in progress, from 0, and its length (s). */
  substep!: i32;
  h!: f32;
  /** The part of the step that is still to go at the end of this substep. */
  remaining!: f32;
  /** The farthest that any particle went in the whole step (m), or NaN. */
  travel!: f32;

  /** Whether something outside it has moved or changed. */
  isStirred!: bool;
  /** Whether it hangs from anything that it cannot move. */
  isAnchored!: bool;
  /** Whether a moving obstacle that cannot yield has touched it in this step. */
  isDriven!: bool;
  carriers!: Records<Carrier>;
  carrierCount!: i32;
  obstacles!: Records<Obstacle>;
  obstacleCount!: i32;
  /** If there are samples: for each slot, the normal of the obstacle in hand, and in w the gap. */
  nearest!: Values<v128>;
  /** One for each attachment. */
  grips!: Records<Grip>;
  gripsBySlot!: Values<Grip | null>;

  /** The first of its bundle, and the one after it. */
  leader!: ClothStep;
  next!: ClothStep | null;
  /** The leader has those of the whole bundle. */
  encounters!: Encounter | null;

  carrierOf(body: Body): Carrier {
    for (let i = this.carrierCount - 1; i >= 0; i--) if (this.carriers.at(i).body == body) return this.carriers.at(i);
    const carrier = this.carriers.at(this.carrierCount++);
    carrier.body = body;
    carrier.twin = carrier;
    carrier.grippedMass = 0;
    carrier.isFirst = true;
    carrier.isSolid = carrier.isHeld = false;
    return carrier;
  }

  /** Starts as a bundle of its own. */
  init(cloth: Cloth): void {
    memory.fill(addressOf(this), 0, sizeOf<ClothStep>());
    this.cloth = cloth;
    this.leader = this;
  }

  /** Makes the two bundles one. */
  join(other: ClothStep): void {
    const leader = this.leader;
    const first = other.leader;
    if (first == leader) return;
    let last = first;
    for (let step: ClothStep | null = first; step; step = step.next) {
      step.leader = leader;
      last = step;
    }
    last.next = leader.next;
    leader.next = first;
  }
}
