// Threads: limits on the distance between particles that are several edges apart along a line of the mesh.
//
// In one substep an edge can pull no harder than its particles' mass allows, so fine cloth would stretch under its own
// weight. A thread over n edges sees n times the stretch, and n of them lie side by side: they are n² times as stiff.
import type { RestShape } from "./fabric-shape.js";
import type { Spring } from "./fabric.js";

/** A thread spans a tenth of the way across a square cloth, within these numbers of edges. Longer ones go slack over folds. */
const [LEAST_SPAN, MOST_SPAN] = [6, 32];
/** A thread ends where every next edge turns from its course by more than this cosine. */
const STRAIGHTNESS = 0.8;

/** One thread sets out along each of `edges`, from either end. Of two whole ones that cover a line, one is kept. */
export function spinThreads(edges: readonly Spring[], shape: RestShape, count: number): Spring[] {
  const fullSpan = Math.min(Math.max(Math.floor(Math.sqrt(count) / 10), LEAST_SPAN), MOST_SPAN);
  const neighbors = Array.from({ length: count }, (): number[] => []);
  for (const { slots } of edges) {
    neighbors[slots[0]].push(slots[1]);
    neighbors[slots[1]].push(slots[0]);
  }

  const straightOn = (start: number, end: number): number | undefined => {
    let best: number | undefined;
    let straightest = STRAIGHTNESS;
    for (const next of neighbors[end]) {
      const straightness = -shape.cosine(end, start, next);
      if (straightness <= straightest) continue;
      best = next;
      straightest = straightness;
    }
    return best;
  };

  const threads: Spring[] = [];
  neighbors.forEach((seconds, start) => {
    for (const second of seconds) {
      const path = [start];
      for (let next: number | undefined = second; next !== undefined; next = straightOn(start, next)) {
        if (path.push(next) > fullSpan) break;
      }
      const span = path.length - 1;
      if (span === 1 || (span === fullSpan && path[span] < start)) continue;
      threads.push({
        slots: [start, path[span]],
        length: lengthAcross(path, shape),
        shapeFactor: 1 / (span * fullSpan),
      });
    }
  });
  return threads;
}

/**
 * No less than the distance across the cloth between a path's ends. The path's own length will do, but is slack by its
 * zigzags. The chord will do on the flat, and a bend of θ in all lengthens that by under θ²/4.
 */
function lengthAcross(path: readonly number[], shape: RestShape): number {
  let length = 0;
  let bend = 0;
  for (let i = 1; i < path.length; i++) {
    length += shape.distance(path[i - 1], path[i]);
    bend += shape.slope(path[i - 1], path[i]) + shape.slope(path[i], path[i - 1]);
  }
  return Math.min(length, shape.distance(path[0], path[path.length - 1]) * (1 + (bend * bend) / 4));
}
