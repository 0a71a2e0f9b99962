// What the kernel imports from its host. None of it is user code.

/** Throws. */
export declare function outOfMemory(): void;

/** Lets the host renew its views of the memory. */
export declare function memoryGrew(): void;
