/** The most of each that one world holds. */
export const LIMITS = { bodies: 1_000_000, colliders: 1_000_000, joints: 1_000_000 } as const;
