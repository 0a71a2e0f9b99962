// The order of a cloth's particles and constraints in memory, which decides how fast it is solved.

/** The solver takes this many springs at once. */
const LANES = 4;
/** Constraints are coloured in runs of this many, whose particles fit in the first-level cache. */
const RUN = 1024;

/**
 * Particles in the order of a k-d tree's leaves. Each split leaves a power of two on its left, so every aligned run of
 * 4, 8, 16 or more is a compact patch, and the kernel's tree of bounds needs no links.
 */
export function orderParticles(positions: Float32Array): Uint32Array {
  const order = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  const split = (part: Uint32Array): void => {
    if (part.length <= LANES) return;
    const axis = longestAxis(positions, part);
    part.sort((a, b) => positions[3 * a + axis] - positions[3 * b + axis]);
    const middle = 1 << (31 - Math.clz32(part.length - 1));
    split(part.subarray(0, middle));
    split(part.subarray(middle));
  };
  split(order);
  return order;
}

function longestAxis(positions: Float32Array, particles: Uint32Array): number {
  const extents = [0, 1, 2].map((axis) => {
    let lower = Infinity;
    let upper = -Infinity;
    for (const particle of particles) {
      lower = Math.min(lower, positions[3 * particle + axis]);
      upper = Math.max(upper, positions[3 * particle + axis]);
    }
    return upper - lower;
  });
  return extents.indexOf(Math.max(...extents));
}

/** Something that acts on a few particles, given by their places in memory. */
export interface Constraint {
  readonly slots: readonly number[];
}

/** Reorders constraints so that those close together share no particle, and the processor can overlap their work. */
export function interleave<T extends Constraint>(constraints: readonly T[], slotCount: number): T[] {
  const sorted = [...constraints].sort((a, b) => a.slots[0] - b.slots[0]);
  const usedColors = new Int32Array(slotCount);
  const colors: T[][] = [];
  for (let first = 0; first < sorted.length; first += RUN) {
    const run = sorted.slice(first, first + RUN);
    const firstColor = colors.length;
    for (const constraint of run) {
      // The last color is never marked as used: it takes whatever fits nowhere else.
      const free = ~constraint.slots.reduce((used, slot) => used | usedColors[slot], 0);
      const lowest = free & -free;
      for (const slot of constraint.slots) usedColors[slot] |= lowest & 0x7fffffff;
      (colors[firstColor + 31 - Math.clz32(lowest)] ??= []).push(constraint);
    }
    for (const constraint of run) for (const slot of constraint.slots) usedColors[slot] = 0;
  }
  return colors.flat();
}

/** Cuts constraints into batches, with no particle twice in any two running, and fills gaps with `blank`. */
export function batch<T extends Constraint>(constraints: readonly T[], slotCount: number, blank: T): T[] {
  const lanes: T[] = [];
  const latestBatch = new Int32Array(slotCount).fill(-2);
  const current = (): number => Math.floor(lanes.length / LANES);
  for (const constraint of interleave(constraints, slotCount)) {
    while (constraint.slots.some((slot) => latestBatch[slot] >= current() - 1)) lanes.push(blank);
    for (const slot of constraint.slots) latestBatch[slot] = current();
    lanes.push(constraint);
  }
  while (lanes.length % LANES) lanes.push(blank);
  return lanes;
}
