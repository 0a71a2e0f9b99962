// Memory that is part of the simulation's state: a checkpoint copies it.
import { addressOf, at, sizeOf } from "../language";
import { world } from "../world";

/** A zeroed record, whose address never changes. */
export function create<T>(): T {
  return at<T>(world.heap.allocate(sizeOf<T>()));
}

export function destroy<T>(record: T): void {
  world.heap.free(addressOf(record), sizeOf<T>());
}
