import { stateRoot, unsavedRoot } from "../../base/language";
import { Pose, pose } from "../../base/math/pose";
import { Vec3 } from "../../base/math/vec3";
import { IdSet } from "../../base/memory/id-set";
import { List, RecordList } from "../../base/memory/list";
import { Pool } from "../../base/memory/pool";
import { Proxy, Tree } from "../../geometry/trees/tree";
import { AabbTree } from "./aabb-tree";
import { Fabric } from "./fabric";
import { Follower } from "./follow-the-leader";
import { ClothPair } from "./pairs";
import { Particles } from "./particles";
import { Pin } from "./pins";
import { ClothSettings } from "./settings";
import { Tethers } from "./tethers";
import { Topology } from "./topology";
import { VirtualParticle } from "./virtual-particles";

/** What must be worked out again before the next step, because a setting has changed. */
export enum Stale {
  Nothing = 0,
  Masses = 1,
  Gains = 2,
  Tethers = 4,
  /** The virtual particles, and the masses that obstacles meet. */
  VirtualParticles = 8,
  Attachments = 16,
  Everything = 31,
}

/** A cloth's local frame. */
@record
export class LocalFrame {
  /** Now, and before the last step. */
  pose!: Pose;
  previous!: Pose;
  /** In the last step. */
  velocity!: Vec3;
  spin!: Vec3;
}

@shared
@record
export class Cloth extends ClothSettings {
  @unsaved @shared topology!: Embedded<Topology>;
  /** The mean length of an edge, before any tear (m). */
  @unsaved @shared spacing!: f32;
  @unsaved fabric!: Embedded<Fabric>;

  // What follows from the settings.
  stale!: Stale;
  pinned!: Embedded<RecordList<Pin>>;
  tethers!: Embedded<Tethers>;
  followers!: Embedded<RecordList<Follower>>;
  virtualParticles!: Embedded<RecordList<VirtualParticle>>;
  /** No virtual particle is farther than this from any of its particles, with some stretch (m). */
  virtualSpan!: f32;

  // The motion.
  @shared particles!: Embedded<Particles>;
  tree!: Embedded<AabbTree>;
  frame!: Embedded<LocalFrame>;
  /** In the last step, with gravity. */
  acceleration!: Vec3;
  /** What `restoreMomentum` has yet to take back, since it was too small to move a particle (kg·m). */
  owedPush!: Vec3;
  /** The length of the last step's substeps (s). */
  h!: f32;
  /** The longest push that an obstacle gave a particle in a substep of the last step, less what stopped its fall (m). */
  press!: f32;
  /** How far from where it is any particle may get in the next step (m). */
  reach!: f32;
  /** The farthest that a pin, or a body that it is attached to, goes in this step (m). */
  anchorTravel!: f32;
  /** How long it has been still (s). */
  stillTime!: f32;
  @shared isAsleep!: bool;
  @shared hasStepped!: bool;
  /** Whether it has been made ready for the step in progress. One that sleeps is not, unless the step wakes it. */
  isSettled!: bool;
  /** Whether it has searched for colliders since it fell asleep, and none of its pairs has changed. */
  hasSearched!: bool;
  /** Whether a setting has changed since the last step. */
  wasChanged!: bool;
  /** It went non-finite, and is left alone until a setting changes. */
  isFaulty!: bool;

  /** The colliders that it is near. */
  pairs!: Embedded<List<ClothPair>>;
  /** Its bounds, for other cloths and for `clothLists.dormant`. */
  @unsaved leaf!: Embedded<Proxy>;

  /** From local space to the particles' positions. */
  shiftedFrame(): Pose {
    return pose(this.frame.pose.position - this.particles.origin, this.frame.pose.rotation);
  }

  wake(): void {
    this.isAsleep = false;
    this.stillTime = 0;
    this.searchAgain();
  }

  searchAgain(): void {
    this.hasSearched = false;
    this.enlist();
  }

  enlist(): void {
    if (this.leaf.tree) clothLists.dormant.remove(this.leaf);
    clothLists.listed.add(this.id);
  }

  dispose(): void {
    this.enlist();
    this.disposeSettings();
    this.topology.dispose();
    this.fabric.dispose();
    this.pinned.dispose();
    this.tethers.batches.dispose();
    this.followers.dispose();
    this.virtualParticles.dispose();
    this.particles.dispose();
    this.tree.nodes.dispose();
    this.pairs.dispose();
  }
}

export const cloths: Pool<Cloth> = stateRoot<Pool<Cloth>>();

@record
export class ClothLists {
  /** What the dormant cloths rest under. */
  gravity!: Vec3;
  /** The ids of those that a step looks at, which is all that are not dormant. */
  listed!: Embedded<IdSet>;
  dormant!: Embedded<Tree>;
}

export const clothLists: ClothLists = unsavedRoot<ClothLists>();

export function clothChanged(cloth: Cloth, stale: Stale): void {
  cloth.stale |= stale;
  cloth.isFaulty = false;
  cloth.wasChanged = true;
  cloth.wake();
}
