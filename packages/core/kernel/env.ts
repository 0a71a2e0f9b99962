// What the kernel imports from its host. None of it is user code.

/** Throws. */
export declare function outOfMemory(): void;
