// Growable arrays in the state heap. All zeros is a valid empty one.
import { addressOf, at, sizeOf } from "../language";
import { Records, Values } from "./arrays";
import { blockSize, stateHeap } from "./heap";

@shared
@record
export class Buffer {
  data!: usize;
  length!: i32;
  capacityBytes!: usize;

  clear(): void {
    this.length = 0;
  }

  dispose(): void {
    stateHeap.free(this.data, this.capacityBytes);
    this.data = this.capacityBytes = 0;
    this.length = 0;
  }

  /** Makes room for `bytes`, keeping the contents, which may move. */
  reserveBytes(bytes: usize): void {
    if (bytes > this.capacityBytes) this.grow(blockSize(max<usize>(bytes, this.capacityBytes * 2)));
  }

  private grow(bytes: usize): void {
    const data = stateHeap.allocateDirty(bytes);
    memory.copy(data, this.data, this.capacityBytes);
    stateHeap.free(this.data, this.capacityBytes);
    this.data = data;
    this.capacityBytes = bytes;
  }

  /** Items that this adds are zeroed. */
  resizeItems(length: i32, itemBytes: usize): void {
    this.reserveBytes(usize(length) * itemBytes);
    const added = length - this.length;
    if (added > 0) memory.fill(this.data + usize(this.length) * itemBytes, 0, usize(added) * itemBytes);
    this.length = length;
  }
}

/** Numbers, vectors, or pointers to records. */
@record
export class List<T> extends Buffer {
  get items(): Values<T> {
    return at<Values<T>>(this.data);
  }

  at(index: i32): T {
    assert(u32(index) < u32(this.length));
    return this.items.at(index);
  }

  set(index: i32, value: T): void {
    assert(u32(index) < u32(this.length));
    this.items.set(index, value);
  }

  /** Returns the new item's index. */
  push(value: T): i32 {
    const index = this.length;
    this.reserveBytes(usize(index + 1) * sizeof<T>());
    this.items.set(index, value);
    this.length = index + 1;
    return index;
  }

  /** For a list of pointers. Returns false if there is no such place, or it is taken. */
  fillPlace(index: i32, item: T): bool {
    if (u32(index) >= u32(this.length) || addressOf(this.at(index))) return false;
    this.set(index, item);
    return true;
  }

  pop(): T {
    assert(this.length > 0);
    return this.items.at(--this.length);
  }

  /** Fills the hole with the last item, and returns that item so that its index can be put right. */
  swapRemove(index: i32): T {
    assert(u32(index) < u32(this.length));
    const last = this.pop();
    this.items.set(index, last);
    return last;
  }

  resize(length: i32): void {
    this.resizeItems(length, sizeof<T>());
  }
}

/** Records laid end to end. Growing moves them. */
@record
export class RecordList<T> extends Buffer {
  get items(): Records<T> {
    return at<Records<T>>(this.data);
  }

  at(index: i32): T {
    assert(u32(index) < u32(this.length));
    return this.items.at(index);
  }

  /** A zeroed record at the end. */
  append(): T {
    this.reserveBytes(usize(++this.length) * sizeOf<T>());
    const record = this.at(this.length - 1);
    for (let offset: usize = 0; offset < sizeOf<T>(); offset += 4) store<i32>(addressOf(record) + offset, 0);
    return record;
  }

  swapRemove(index: i32): void {
    memory.copy(addressOf(this.at(index)), addressOf(this.at(this.length - 1)), sizeOf<T>());
    this.length--;
  }

  resize(length: i32): void {
    this.resizeItems(length, sizeOf<T>());
  }
}
