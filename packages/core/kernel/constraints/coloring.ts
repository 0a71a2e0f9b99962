// Greedy graph colouring, afresh on each step. No dynamic body is in two constraints of one colour, so a colour's
// constraints can share SIMD lanes. Each region is coloured on its own, and so is the border between them all.
import { Values } from "../base/memory/arrays";
import { scratchValues, scratchZeros } from "../base/memory/scratch";
import { Body } from "../model/body";
import { awakeBodies } from "../model/model";
import { regions } from "./regions";

/** One for each bit of a mask, after the overflow. */
export const COLORS: i32 = 33;

/** For constraints on a body that has used every other colour. They go one to a batch, and are solved in turn. */
export const OVERFLOW: i32 = 0;

/** A zone is the border, or a region's number plus one. */
const BORDER: i32 = 0;

/**
 * Sorts constraints into batches of up to four that have one zone, colour and kind. A kind is whatever else lanes must
 * share, such as a number of rows. Use: `begin`, `add` each constraint, `pack`, then `slotOf` each once.
 */
@record
export class Coloring {
  kinds!: i32;
  regionCount!: i32;
  batchCount!: i32;
  /** For each awake body, the colours that it has on the border and then those that it has in its region. */
  used!: Values<u32>;
  /** For each zone, colour and kind: how many slots it needs, and after `pack`, its next free one. */
  cursors!: Values<i32>;
  /** The first batch of each of the border's colours, then of each region, and then one past the last batch. */
  starts!: Values<i32>;

  begin(kinds: i32): void {
    const bodies = awakeBodies.length;
    this.kinds = kinds;
    this.regionCount = regions.count;
    this.used = scratchZeros<u32>(2 * bodies);
    this.cursors = scratchZeros<i32>((this.regionCount + 1) * COLORS * kinds);
    this.starts = scratchValues<i32>(COLORS + this.regionCount + 1);
  }

  /**
   * Returns the constraint's bucket. Those against something immovable take colours from the top, so that they are
   * solved last and nothing is pushed through the ground.
   */
  add(a: Body, b: Body, kind: i32): i32 {
    const first = a.isAwakeDynamic || !b.isAwake ? a : b;
    const other = first == a ? b : a;
    const region = first.isAwake ? regions.of(first) : 0;
    const isSplit = other.isAwake && regions.of(other) != region;
    if (isSplit) {
      regions.tie(a);
      regions.tie(b);
    }
    if (!first.isAwakeDynamic) return this.count(region + 1, OVERFLOW, kind);
    const second = other.isAwakeDynamic ? other : first;
    const isInside = !(isSplit && other.isAwakeDynamic);
    const maskA = 2 * first.awakeIndex + i32(isInside);
    const maskB = 2 * second.awakeIndex + i32(isInside);
    const free = ~(this.used.at(maskA) | this.used.at(maskB));
    const zone = isInside ? region + 1 : BORDER;
    if (!free) return this.count(zone, OVERFLOW, kind);
    const bit = i32(first != second ? ctz<u32>(free) : 31 - clz<u32>(free));
    this.used.set(maskA, this.used.at(maskA) | (1 << bit));
    this.used.set(maskB, this.used.at(maskB) | (1 << bit));
    return this.count(zone, bit + 1, kind);
  }

  /** For a constraint that is a batch by itself, on an awake body and any number of others. */
  addAlone(body: Body, others: Values<Body>, count: i32): i32 {
    let zone = regions.of(body) + 1;
    for (let i = 0; i < count; i++) {
      if (!others.at(i).isAwake || regions.of(others.at(i)) == regions.of(body)) continue;
      regions.tie(body);
      regions.tie(others.at(i));
      if (others.at(i).isDynamic) zone = BORDER;
    }
    return this.count(zone, OVERFLOW, 0);
  }

  /** Returns the number of batches. */
  pack(): i32 {
    let batch = 0;
    for (let zone = 0, bucket = 0; zone <= this.regionCount; zone++) {
      if (zone != BORDER) this.starts.set(COLORS + zone - 1, batch);
      for (let color = 0; color < COLORS; color++) {
        if (zone == BORDER) this.starts.set(color, batch);
        for (let kind = 0; kind < this.kinds; kind++, bucket++) {
          const slots = this.cursors.at(bucket);
          this.cursors.set(bucket, 4 * batch);
          batch += (slots + 3) >> 2;
        }
      }
    }
    this.starts.set(COLORS + this.regionCount, batch);
    this.batchCount = batch;
    return batch;
  }

  /** 4·batch + lane, for the next constraint of this bucket. Lanes fill from 0. */
  slotOf(bucket: i32): i32 {
    const index = bucket >> 3;
    const slot = this.cursors.at(index);
    this.cursors.set(index, slot + (bucket & 7));
    return slot;
  }

  /** How many of the constraints act on a dynamic body, up to the number of colours. */
  countOn(body: Body): i32 {
    return popcnt<u32>(this.used.at(2 * body.awakeIndex)) + popcnt<u32>(this.used.at(2 * body.awakeIndex + 1));
  }

  /** The first batch of each region, and then one past the last batch. */
  get regionStarts(): Values<i32> {
    return this.starts.from(COLORS);
  }

  /** A bucket is its cursor's index, with the number of slots that each of its constraints takes in the low bits. */
  private count(zone: i32, color: i32, kind: i32): i32 {
    const bucket = (((zone * COLORS + color) * this.kinds + kind) << 3) | (color == OVERFLOW ? 4 : 1);
    this.slotOf(bucket);
    return bucket;
  }
}
