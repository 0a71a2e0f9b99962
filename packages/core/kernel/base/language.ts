// What the kernel's dialect adds to AssemblyScript. The build step compiles the declared functions itself.

/** True in the checked build. Code under `if (CHECKED)` costs the release build nothing. */
export const CHECKED: bool = !ASC_NO_ASSERT;

/** Bytes at the start of the workspace where the checked build keeps temporaries. */
export const TEMPORARY_BYTES: usize = CHECKED ? 1 << 20 : 0;

/** Address of this instance's private block of memory, 16-aligned. The kernel's only mutable global. */
export let workspace: usize = 0;

export function setWorkspace(address: usize): void {
  workspace = address;
}

/** Bytes that a record, value or number occupies in memory: a compile-time constant. */
// oxlint-disable-next-line no-unused-vars
export declare function sizeOf<T>(): usize;

/** Where a record or value lies. */
export declare function addressOf<T>(object: T): usize;

/** The record or value that lies at an address. */
export declare function at<T>(address: usize): T;

/** A value that lives in registers until the enclosing function returns. Its fields are undefined until written. */
export declare function temporary<T>(): T;

/** The area of the roots that a checkpoint leaves out, and that of the roots that it copies. */
export const TRANSIENT_ROOTS: usize = 4096;
export const STATE_ROOTS: usize = 8192;
export const ROOT_AREA_BYTES: usize = 4096;

/** For a module-level constant: a record of simulation state, to which the build gives an address. It starts zeroed. */
export declare function stateRoot<T>(): T;

/** The same, for state that `world.save` leaves out, since loading builds it again. */
export declare function unsavedRoot<T>(): T;

/** The same, for a record that a checkpoint leaves out. */
export declare function transientRoot<T>(): T;

/** Reads one lane of a vector field, in a single load. */
export declare function getLane(field: v128, lane: i32): f32;

/** Writes one lane of a vector field, and touches no other, so that threads may share the rest. */
export declare function setLane(field: v128, lane: i32, value: f32): void;
