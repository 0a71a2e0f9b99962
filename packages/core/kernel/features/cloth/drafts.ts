// Constraints on their way into a fabric, and their order in memory, which decides how fast they are solved.
import { addressOf, at, sizeOf, transientRoot } from "../../base/language";
import { Records, Values } from "../../base/memory/arrays";
import { Arena } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { BendConstraints } from "./bending";
import { Cloth } from "./cloth";
import { Springs } from "./springs";

/** Constraints are coloured in runs of this many, whose particles fit in the first-level cache. */
const RUN = 1024;

/** Memory that lasts while one fabric is built, which may be between steps. */
export const draftArena: Arena = transientRoot<Arena>();

/** Zeroed. */
export function draftValues<T>(count: i32): Values<T> {
  const address = draftArena.take(usize(count) * sizeof<T>());
  memory.fill(address, 0, usize(count) * sizeof<T>());
  return at<Values<T>>(address);
}

export function draftRecords<T>(count: i32): Records<T> {
  return at<Records<T>>(draftArena.take(usize(count) * sizeOf<T>()));
}

/** A spring, a triangle or a bend. Its last slot is repeated to make four. */
@record
export class Draft {
  @fixed(4) slots!: Values<i32>;
  length!: f32;
  /** For a triangle, its winding. */
  shapeFactor!: f32;
}

@record
export class Drafts {
  cloth!: Cloth;
  count!: i32;
  private items!: Records<Draft>;
  /** From the top: the half (1 bit), the node (4), the place in the order (27) and the item (32). */
  private keys!: Values<u64>;
  private spareKeys!: Values<u64>;
  /** For each slot. All are 0 between uses. */
  private marks!: Values<i32>;

  init(cloth: Cloth, capacity: i32): void {
    this.cloth = cloth;
    this.count = 0;
    this.items = draftRecords<Draft>(capacity);
    this.keys = draftValues<u64>(capacity);
    this.spareKeys = draftValues<u64>(capacity);
    this.marks = draftValues<i32>(cloth.particles.count);
  }

  add(half: i32, a: i32, b: i32, c: i32, d: i32, length: f32, shapeFactor: f32): void {
    const draft = this.items.at(this.count);
    v128.store(addressOf(draft), i32x4(a, b, c, d), 0, 4);
    draft.length = length;
    draft.shapeFactor = shapeFactor;
    const node = this.cloth.fabric.parts.nodeOf(min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
    this.keys.set(this.count, (u64((half << 31) | (node << 27) | a) << 32) | u64(this.count++));
  }

  addSpring(half: i32, a: i32, b: i32, length: f32, shapeFactor: f32): void {
    this.add(half, a, b, b, b, length, shapeFactor);
  }

  private draftAt(place: i32): Draft {
    return this.items.at(i32(this.keys.at(place)));
  }

  /** The half and the node, or −1 past the end. */
  private groupAt(place: i32): i32 {
    return place < this.count ? i32(this.keys.at(place) >> 59) : -1;
  }

  private sort(): void {
    const sorted = sortKeys(this.keys, this.spareKeys, this.count, 32);
    if (sorted != this.keys) this.spareKeys = this.keys;
    this.keys = sorted;
  }

  private clearMarks(begin: i32, end: i32): void {
    for (let i = begin; i < end; i++) for (let k = 0; k < 4; k++) this.marks.set(this.draftAt(i).slots.at(k), 0);
  }

  /** Orders them so that those close together share no particle, and the processor can overlap their work. */
  private interleave(): void {
    this.sort();
    for (let first = 0, run = 0; first < this.count; run++) {
      const group = this.groupAt(first);
      let place = first;
      for (; place < first + RUN && this.groupAt(place) == group; place++) {
        const slots = this.draftAt(place).slots;
        let used = 0;
        for (let k = 0; k < 4; k++) used |= this.marks.at(slots.at(k));
        // The last colour is never marked as used: it takes whatever fits nowhere else.
        const color = ctz<i32>(~used);
        for (let k = 0; k < 4; k++)
          this.marks.set(slots.at(k), (this.marks.at(slots.at(k)) | (1 << color)) & i32.MAX_VALUE);
        this.keys.set(place, (u64((group << 27) | (run << 5) | color) << 32) | u64(u32(this.keys.at(place))));
      }
      this.clearMarks(first, place);
      first = place;
    }
    this.sort();
  }

  /** Deals them into batches, with no slot twice in any two running. This and the next two empty the drafts. */
  finishSprings(even: Springs, odd: Springs): void {
    this.interleave();
    const particles = this.cloth.particles;
    const spare = even.pointOf(particles, particles.spare);
    for (let place = 0, lane = 8; place < this.count; place++) {
      const group = this.groupAt(place);
      const springs = group >> 4 ? odd : even;
      const draft = this.draftAt(place);
      const a = draft.slots.at(0);
      const b = draft.slots.at(1);
      for (; max(this.marks.at(a), this.marks.at(b)) >= (lane >> 2) - 1; lane++) springs.add(spare, spare, 1, 0);
      this.marks.set(a, lane >> 2);
      this.marks.set(b, lane++ >> 2);
      springs.add(even.pointOf(particles, a), even.pointOf(particles, b), draft.length, draft.shapeFactor);
      if (this.groupAt(place + 1) == group) continue;
      for (; lane & 3; lane++) springs.add(spare, spare, 1, 0);
      lane += 4;
      springs.ranges.close(group & 15, springs.batches.length);
    }
    this.clearMarks(0, this.count);
    this.count = 0;
  }

  finishBends(even: BendConstraints, odd: BendConstraints): void {
    this.interleave();
    for (let place = 0; place < this.count; place++) {
      const bends = place & 1 ? odd : even;
      const slots = this.draftAt(place).slots;
      bends.add(this.cloth.particles, slots.at(0), slots.at(1), slots.at(2), slots.at(3));
      bends.ranges.close(this.groupAt(place), bends.items.length);
    }
    this.count = 0;
  }

  finishTriangles(): void {
    this.interleave();
    const fabric = this.cloth.fabric;
    for (let place = 0; place < this.count; place++) {
      for (let k = 0; k < 3; k++) fabric.triangles.push(this.draftAt(place).slots.at(k));
      fabric.windings.push(this.draftAt(place).shapeFactor);
      if (this.groupAt(place + 1) == this.groupAt(place)) continue;
      while (fabric.triangles.length % 12) fabric.triangles.push(this.cloth.particles.spare);
      fabric.windings.resize(fabric.triangles.length / 3);
      fabric.triangleRanges.close(this.groupAt(place), fabric.triangles.length);
    }
    this.count = 0;
  }
}
