// Vectors in double precision, for work that is done once.

export type Triple = readonly [number, number, number];

export function tripleAt(values: ArrayLike<number>, index: number): Triple {
  return [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
}

/** a + b·factor */
export function addScaled(a: Triple, b: Triple, factor: number): Triple {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function subtract(a: Triple, b: Triple): Triple {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** Never gives −0. */
export function scale(a: Triple, factor: number): Triple {
  return [a[0] * factor + 0, a[1] * factor + 0, a[2] * factor + 0];
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Math.hypot differs between engines in its last bit; a square root does not. */
export function length(a: Triple): number {
  return Math.sqrt(dot(a, a));
}

/** The unit vector along `a`, or zero. */
export function normalize(a: Triple): Triple {
  return scale(a, 1 / (length(a) || 1));
}

/** Twice the area, along the normal of a triangle whose corners run anticlockwise. */
export function areaVector(a: Triple, b: Triple, c: Triple): Triple {
  return cross(subtract(b, a), subtract(c, a));
}

/** The index of the item that scores highest. The first wins a tie. */
export function indexOfBest<T>(items: readonly T[], score: (item: T) => number): number {
  let best = 0;
  let highest = -Infinity;
  for (let index = 0; index < items.length; index++) {
    const value = score(items[index]);
    if (!(value > highest)) continue;
    best = index;
    highest = value;
  }
  return best;
}

/** The least and the greatest of the points along a direction. */
export function extent(points: readonly Triple[], direction: Triple): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < points.length; i++) {
    const along = dot(points[i], direction);
    least = Math.min(least, along);
    greatest = Math.max(greatest, along);
  }
  return [least, greatest];
}

export const AXES: readonly Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
