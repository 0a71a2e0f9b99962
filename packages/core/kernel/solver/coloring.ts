// Greedy graph colouring, afresh on each step. No dynamic body is in two constraints of one colour, so a colour's
// constraints can share SIMD lanes and be solved on any thread, in any order, to the same result.
import { Body } from "../bodies/body";
import { addressOf } from "../language";
import { Values } from "../memory/arrays";
import { scratchValues } from "../memory/scratch";
import { Stage, runStage } from "../jobs/stages";
import { world } from "../world";

const COLORS: i32 = 32;

/** For constraints on a body that has used every colour. They go one to a batch, and are solved in turn. */
const OVERFLOW: i32 = COLORS;

/**
 * Within a colour, constraints are grouped by which run of about this many awake bodies they act on. A thread's share
 * of each colour then keeps to the same bodies, which stay in its cache.
 */
const REGION_BODIES: i32 = 512;
const MAX_REGIONS: i32 = 8;

/**
 * Sorts constraints into batches of up to four that have one colour and one kind. A kind is whatever else lanes must
 * share, such as a number of rows. Use: `begin`, `add` each constraint, `pack`, then `slotOf` each in the same order.
 */
@record
export class Coloring {
  kinds!: i32;
  /** Kinds times regions. */
  bucketsPerColor!: i32;
  regionsPerBody!: f32;
  /** For each awake body, the colours that it is in. */
  used!: Values<u32>;
  /** For each colour, region and kind: how many constraints it has, and after `pack`, its next free slot. */
  cursors!: Values<i32>;
  /** The first batch of each colour, and one past the last batch. */
  colorStarts!: Values<i32>;

  begin(kinds: i32): void {
    const bodies = world.awakeBodies.length;
    const regions = min(1 << (31 - clz(max(bodies / REGION_BODIES, 1))), MAX_REGIONS);
    this.kinds = kinds;
    this.bucketsPerColor = kinds * regions;
    this.regionsPerBody = f32(regions) / f32(bodies + 1);
    const buckets = (OVERFLOW + 1) * this.bucketsPerColor;
    this.used = scratchValues<u32>(bodies);
    this.cursors = scratchValues<i32>(buckets);
    this.colorStarts = scratchValues<i32>(OVERFLOW + 2);
    memory.fill(addressOf(this.used), 0, usize(bodies) * sizeof<u32>());
    memory.fill(addressOf(this.cursors), 0, usize(buckets) * sizeof<i32>());
  }

  /**
   * Returns the constraint's bucket. Those against something immovable take colours from the top, so that they are
   * solved last and nothing is pushed through the ground.
   */
  add(a: Body, b: Body, kind: i32): i32 {
    const movesA = a.yields;
    const movesB = b.yields;
    const usedA = movesA ? this.used.at(a.awakeIndex) : 0;
    const usedB = movesB ? this.used.at(b.awakeIndex) : 0;
    const free = ~(usedA | usedB);
    let color = OVERFLOW;
    if (free) {
      color = i32(movesA && movesB ? ctz<u32>(free) : 31 - clz<u32>(free));
      if (movesA) this.used.set(a.awakeIndex, usedA | (1 << color));
      if (movesB) this.used.set(b.awakeIndex, usedB | (1 << color));
    }
    const region = i32(f32(max(movesA ? a.awakeIndex : b.awakeIndex, 0)) * this.regionsPerBody);
    const bucket = color * this.bucketsPerColor + region * this.kinds + kind;
    this.cursors.set(bucket, this.cursors.at(bucket) + this.slotsTaken(bucket));
    return bucket;
  }

  /** Returns the number of batches. */
  pack(): i32 {
    let batch = 0;
    for (let color = 0; color <= OVERFLOW; color++) {
      this.colorStarts.set(color, batch);
      for (let bucket = color * this.bucketsPerColor; bucket < (color + 1) * this.bucketsPerColor; bucket++) {
        const slots = this.cursors.at(bucket);
        this.cursors.set(bucket, 4 * batch);
        batch += (slots + 3) >> 2;
      }
    }
    this.colorStarts.set(OVERFLOW + 1, batch);
    return batch;
  }

  /** 4·batch + lane, for the next constraint of this bucket. Lanes fill from 0. */
  slotOf(bucket: i32): i32 {
    const slot = this.cursors.at(bucket);
    this.cursors.set(bucket, slot + this.slotsTaken(bucket));
    return slot;
  }

  /** Runs a stage over the batches of each colour in turn. `grain` is the least work worth a thread's while. */
  run(stage: Stage, grain: i32): void {
    const starts = this.colorStarts;
    runStage(stage, starts.at(OVERFLOW), starts.at(OVERFLOW + 1), i32.MAX_VALUE);
    for (let color = 0; color < COLORS; color++) runStage(stage, starts.at(color), starts.at(color + 1), grain);
  }

  private slotsTaken(bucket: i32): i32 {
    return bucket < OVERFLOW * this.bucketsPerColor ? 1 : 4;
  }
}
