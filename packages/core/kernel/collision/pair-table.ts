import { addressOf, at, sizeOf } from "../base/language";
import { Records } from "../base/memory/arrays";
import { stateHeap } from "../base/memory/heap";
import { prefetch } from "../base/memory/prefetch";
import { Contact } from "../model/contact";

@record
class Slot {
  key!: u64;
  contact!: Contact | null;
}

/** Every contact, by its pair's key. Open addressing with linear probes, at most half full. */
@record
export class PairTable {
  slots!: Records<Slot>;
  /** A power of two, or 0. */
  capacity!: i32;
  count!: i32;

  find(key: u64): Contact | null {
    return this.count ? this.slots.at(this.probe(key)).contact : null;
  }

  prefetch(key: u64): void {
    if (this.count) prefetch(this.slots.at(this.home(key)), 1);
  }

  add(key: u64, contact: Contact): void {
    if (2 * this.count >= this.capacity) this.grow();
    this.put(this.probe(key), key, contact);
    this.count++;
  }

  /** Later entries of the run shift back into the hole, so that no tombstone is needed. */
  remove(key: u64): void {
    const wrap = this.capacity - 1;
    let hole = this.probe(key);
    assert(this.slots.at(hole).key == key);
    for (let i = (hole + 1) & wrap; this.slots.at(i).key; i = (i + 1) & wrap) {
      const slot = this.slots.at(i);
      if (((i - this.home(slot.key)) & wrap) < ((i - hole) & wrap)) continue;
      this.put(hole, slot.key, slot.contact);
      hole = i;
    }
    this.put(hole, 0, null);
    this.count--;
  }

  /** Fibonacci hashing, of each id by its own constant. */
  private home(key: u64): i32 {
    const mixed = u32(key) * 0x9e3779b1 + u32(key >> 32) * 0x85ebca77;
    return i32(mixed >> (clz<u32>(this.capacity) + 1));
  }

  /** The slot that holds the key, or else the empty one where it would go. */
  private probe(key: u64): i32 {
    let i = this.home(key);
    while (this.slots.at(i).key && this.slots.at(i).key != key) i = (i + 1) & (this.capacity - 1);
    return i;
  }

  private put(index: i32, key: u64, contact: Contact | null): void {
    this.slots.at(index).key = key;
    this.slots.at(index).contact = contact;
  }

  private grow(): void {
    const old = this.slots;
    const oldCapacity = this.capacity;
    const capacity = max(2 * oldCapacity, 64);
    this.slots = at<Records<Slot>>(stateHeap.allocate(usize(capacity) * sizeOf<Slot>()));
    this.capacity = capacity;
    for (let i = 0; i < oldCapacity; i++) {
      const slot = old.at(i);
      if (slot.key) this.put(this.probe(slot.key), slot.key, slot.contact);
    }
    stateHeap.free(addressOf(old), usize(oldCapacity) * sizeOf<Slot>());
  }
}
