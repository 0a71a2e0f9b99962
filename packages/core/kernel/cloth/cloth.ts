import { Pose, pose } from "../math/pose";
import { Vec3 } from "../math/vec3";
import { Records, recordsFrom } from "../memory/arrays";
import { List, RecordList } from "../memory/list";
import { Entity } from "../memory/pool";
import { Attachment } from "./attachments";
import { BoundsTree } from "./bounds-tree";
import { Hinges } from "./hinges";
import { Leash } from "./leashes";
import { ClothPair } from "./pairs";
import { Particles, Points } from "./particles";
import { Patches } from "./patches";
import { Pin } from "./pins";
import { Sample } from "./samples";
import { QuadPair } from "./self-collision";
import { Spheres } from "./spheres";
import { Springs } from "./springs";
import { Tethers } from "./tethers";

/** What must be worked out again before the next step, because a setting has changed. */
export enum Stale {
  Nothing = 0,
  Masses = 1,
  Gains = 2,
  Tethers = 4,
  /** And the masses that obstacles meet. */
  Samples = 8,
  Attachments = 16,
  Everything = 31,
}

/** All but the edges are soft or overlap, so half of them in each substep is enough. */
@record
export class FabricHalf {
  /** Springs over several edges, which only pull. */
  threads!: Embedded<Springs>;
  shear!: Embedded<Springs>;
  bend!: Embedded<Hinges>;
}

/** The shared fields are the user's settings. Arrays among them go by the user's numbering of particles. */
@shared
@record
export class Cloth extends Entity {
  /** Where the local frame will be at the end of the next step. */
  @shared pose!: Pose;
  /** Linear, angular and centrifugal. */
  @shared inertiaScale!: Vec3;
  @shared externalAcceleration!: Vec3;
  @shared wind!: Vec3;
  @shared filterData!: v128;
  @shared group!: u32;
  @shared mask!: u32;
  @shared report!: u32;
  /** kg/m² */
  @shared density!: f32;
  @shared stretchStiffness!: f32;
  @shared shearStiffness!: f32;
  @shared bendStiffness!: f32;
  /** 1/s */
  @shared damping!: f32;
  /** 0 leaves the choice to `substepsFor`. */
  @shared substeps!: i32;
  @shared drag!: f32;
  @shared lift!: f32;
  @shared motionScale!: f32;
  @shared motionBias!: f32;
  @shared motionStiffness!: f32;
  @shared thickness!: f32;
  @shared friction!: f32;
  @shared selfCollisionDistance!: f32;
  @shared selfCollision!: bool;
  @shared hasTethers!: bool;
  @shared placesSamples!: bool;
  @shared canSleep!: bool;
  @shared inverseMasses!: Embedded<List<f32>>;
  @shared pins!: Embedded<List<i32>>;
  @shared pinPositions!: Embedded<List<f32>>;
  @shared particleAccelerations!: Embedded<List<f32>>;
  @shared sampleIndices!: Embedded<List<i32>>;
  @shared sampleWeights!: Embedded<List<f32>>;
  @shared motion!: Embedded<Spheres>;
  @shared separation!: Embedded<Spheres>;
  /** Two spheres for each. */
  @shared capsules!: Embedded<Spheres>;
  @shared attachments!: Embedded<RecordList<Attachment>>;

  // The fabric.
  /** The mean length of an edge (m). */
  @shared spacing!: f32;
  /** m² */
  area!: f32;
  /** Three slots each, filled out to a multiple of four triangles with the spare slot. */
  triangles!: Embedded<List<i32>>;
  stretch!: Embedded<Springs>;
  firstHalf!: Embedded<FabricHalf>;
  secondHalf!: Embedded<FabricHalf>;
  /** From fine to coarse. */
  levels!: Embedded<RecordList<Patches>>;

  // What follows from the settings.
  stale!: Stale;
  /** Whether the edges and patches fall short of the stretch stiffness. */
  needsThreads!: bool;
  /** How many of the levels are in use. */
  levelsNeeded!: i32;
  pinned!: Embedded<RecordList<Pin>>;
  tethers!: Embedded<Tethers>;
  leashes!: Embedded<RecordList<Leash>>;
  /** Filled out to a multiple of four. */
  samples!: Embedded<RecordList<Sample>>;
  /** No sample is farther than this from the nearest of its particles, with some stretch (m). */
  sampleSpan!: f32;

  // The motion.
  particles!: Embedded<Particles>;
  tree!: Embedded<BoundsTree>;
  /** The local frame now, and before the last step. */
  frame!: Pose;
  previousFrame!: Pose;
  /** These four are the last step's. The acceleration includes gravity. */
  frameVelocity!: Vec3;
  frameSpin!: Vec3;
  acceleration!: Vec3;
  h!: f32;
  /** How far from where it is any particle may get in the next step (m). */
  reach!: f32;
  /** How long it has been still (s). */
  stillTime!: f32;
  @shared isAsleep!: bool;
  hasStepped!: bool;
  /** Whether a setting has changed since the last step. */
  wasChanged!: bool;
  /** It went non-finite, and is left alone until a setting changes. */
  isFaulty!: bool;

  /** The colliders that it is near. */
  pairs!: Embedded<List<ClothPair>>;
  /** Only of use during a step, but it must be able to grow on any thread. */
  nearQuads!: Embedded<RecordList<QuadPair>>;

  get halves(): Records<FabricHalf> {
    return recordsFrom<FabricHalf>(this.firstHalf);
  }

  /** What a level's patches are made of. */
  membersOf(level: i32): Points {
    if (level == 0) return this.particles;
    return this.levels.at(level - 1);
  }

  /** From local space to the particles' positions. */
  shiftedFrame(): Pose {
    return pose(this.frame.position - this.particles.origin, this.frame.rotation);
  }

  wake(): void {
    this.isAsleep = false;
    this.stillTime = 0;
  }

  dispose(): void {
    this.inverseMasses.dispose();
    this.pins.dispose();
    this.pinPositions.dispose();
    this.particleAccelerations.dispose();
    this.sampleIndices.dispose();
    this.sampleWeights.dispose();
    this.motion.dispose();
    this.separation.dispose();
    this.capsules.dispose();
    this.attachments.dispose();
    this.triangles.dispose();
    this.stretch.dispose();
    for (let i = 0; i < 2; i++) {
      this.halves.at(i).threads.dispose();
      this.halves.at(i).shear.dispose();
      this.halves.at(i).bend.items.dispose();
    }
    for (let i = 0; i < this.levels.length; i++) this.levels.at(i).dispose();
    this.levels.dispose();
    this.pinned.dispose();
    this.tethers.batches.dispose();
    this.leashes.dispose();
    this.samples.dispose();
    this.particles.dispose();
    this.tree.nodes.dispose();
    this.pairs.dispose();
    this.nearQuads.dispose();
  }
}
