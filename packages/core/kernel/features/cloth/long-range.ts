// Long-range springs: limits on the distance between particles that are several edges apart along a line of the mesh.
//
// In one substep an edge can pull no harder than its particles' mass allows, so fine cloth would stretch under its own
// weight. A spring over n edges sees n times the stretch, and n of them lie side by side: they are n² times as stiff.
// A large cloth has a second level. The first then keeps together the neighbours that the second pulls by different springs.
// It has the first level along its diagonals too, or it would give in shear however stiff that was set.
// The second level joins whole quads (`coarse.ts`). If the first level did too, an irregular mesh would sag by half as much again.
// They follow edges, so none crosses a slit or a tear.
import { minf } from "../../base/math/scalar";
import { Vec3, dot, length, normalize } from "../../base/math/vec3";
import { Records, Values } from "../../base/memory/arrays";
import { MeshEdge, restNormal } from "./build-fabric";
import { Cloth } from "./cloth";
import { isWhole, middleOf } from "./coarse";
import { Drafts, draftRecords, draftValues } from "./drafts";
import { addToCorners } from "./forces";
import { quadsOf } from "./particles";
import { Springs } from "./springs";
import { NOWHERE } from "./topology";

/** The edges that the shortest span. */
export const LEAST_SPAN = 6;
const MOST_SPAN = 64;
/** A spring ends where every next edge turns from its course by more than this cosine. */
export const STRAIGHTNESS: f32 = 0.8;

/** An edge, from one of its ends. */
@record
class Way {
  direction!: Vec3;
  end!: i32;
  length!: f32;
  /** How far the surface turns along it (rad). */
  bend!: f32;
}

/** The edges that resist stretch, or else the diagonals that resist shear, in both directions, grouped by where they start. */
@record
export class Ways {
  private cloth!: Cloth;
  private items!: Records<Way>;
  /** For each slot, the first way that leaves it. */
  private firsts!: Values<i32>;

  init(cloth: Cloth, edges: Records<MeshEdge>, edgeCount: i32, diagonals: bool): void {
    const count = cloth.particles.count;
    const rest = cloth.particles.rest;
    const corners = cloth.topology.corners;
    const normals = draftValues<Vec3>(count);
    for (let first = 0; first < corners.length; first += 3) {
      if (corners.at(first) >= 0) addToCorners(normals, corners.items, first, restNormal(cloth, first));
    }

    const firsts = draftValues<i32>(count + 1);
    this.cloth = cloth;
    this.firsts = firsts;
    // Each edge has two ways, and each diagonal two more, across it.
    const shift = diagonals ? 2 : 1;
    for (let i = 0; i < edgeCount << shift; i++) {
      const edge = edges.at(i >> shift);
      if (edge.isDiagonal != diagonals) continue;
      const from = endOf(cloth, edge, i & (2 * shift - 1));
      firsts.set(from, firsts.at(from) + 1);
    }
    for (let slot = 0; slot < count; slot++) firsts.set(slot + 1, firsts.at(slot + 1) + firsts.at(slot));
    this.items = draftRecords<Way>(firsts.at(count));
    for (let i = (edgeCount << shift) - 1; i >= 0; i--) {
      const edge = edges.at(i >> shift);
      if (edge.isDiagonal != diagonals) continue;
      const from = endOf(cloth, edge, i & (2 * shift - 1));
      firsts.set(from, firsts.at(from) - 1);
      const way = this.items.at(firsts.at(from));
      way.end = endOf(cloth, edge, (i & (2 * shift - 1)) ^ 1);
      way.direction = normalize(rest.at(way.end) - rest.at(from));
      way.length = length(rest.at(way.end) - rest.at(from));
      way.bend = slope(normals.at(from), way.direction) + slope(normals.at(way.end), way.direction);
    }
  }

  /** One spring sets out along each way, or each from the first of a quad. Of two whole ones that cover a line, one is kept. */
  addSprings(drafts: Drafts, level: i32, springs: Springs, isCoarse: bool): void {
    const particles = this.cloth.particles;
    const fullSpan = spanOf(particles.sourceCount, level);
    const middles = quadsOf(particles.rest);
    if (isCoarse) springs.coarsePoints = this.cloth.fabric.coarsePoints;
    for (let start = 0; start < particles.count; start += isCoarse ? 4 : 1) {
      if (isCoarse && !isWhole(this.cloth, start >> 2)) continue;
      for (let first = this.firsts.at(start); first < this.firsts.at(start + 1); first++) {
        let end = start;
        let span = 0;
        let path: f32 = 0;
        let bend: f32 = 0;
        for (let i = first; i != NOWHERE; i = ++span < fullSpan ? this.straightOn(start, end) : NOWHERE) {
          end = this.items.at(i).end;
          path += this.items.at(i).length;
          bend += this.items.at(i).bend;
        }
        if (span == 1 || end == start || (span == fullSpan && end < start)) continue;
        // Neither is less than the distance across the cloth. The path is slack by its zigzags. The chord is exact on
        // the flat, and a bend of θ in all lengthens it by under θ²/4.
        const chord = length(particles.rest.at(end) - particles.rest.at(start));
        const reach = minf(path, chord * (1 + (bend * bend) / 4));
        const shapeFactor = f32(1) / f32(span * fullSpan);
        if (!isCoarse) drafts.addSpring(0, start, end, reach, shapeFactor);
        else if (end >> 2 != start >> 2 && chord > 0 && isWhole(this.cloth, end >> 2)) {
          const apart = length(middleOf(middles.at(end >> 2)) - middleOf(middles.at(start >> 2)));
          drafts.addSpring(0, start, end & ~3, (apart * reach) / chord, shapeFactor * 4);
        }
      }
    }
    drafts.finishSprings(springs, springs);
  }

  /** The way on from `end` that best keeps the course from `start`. */
  private straightOn(start: i32, end: i32): i32 {
    const course = this.cloth.particles.rest.at(end) - this.cloth.particles.rest.at(start);
    let best = NOWHERE;
    let straightest = STRAIGHTNESS * length(course);
    for (let i = this.firsts.at(end); i < this.firsts.at(end + 1); i++) {
      const along = dot(course, this.items.at(i).direction);
      if (along <= straightest) continue;
      best = i;
      straightest = along;
    }
    return best;
  }
}

/** 0 and 1 are the edge's own ends, and 2 and 3 the far corners of its triangles. */
function endOf(cloth: Cloth, edge: MeshEdge, which: i32): i32 {
  return which == 0 ? edge.a : which == 1 ? edge.b : cloth.topology.corners.at(edge.wings.at(which - 2));
}

/** The sine of the angle at which a direction leaves the plane with this normal, or 1 where there is none. */
function slope(normal: Vec3, direction: Vec3): f32 {
  return length(normal) > 0 ? abs<f32>(dot(normal, direction)) / length(normal) : 1;
}

/** In edges, or 0 for none. The second level spans a sixth of a square cloth, if that is well past the first. */
export function spanOf(particleCount: i32, level: i32): i32 {
  if (level == 0) return LEAST_SPAN;
  const span = min(i32(sqrt<f32>(f32(particleCount)) / 6), MOST_SPAN);
  return span >= 2 * LEAST_SPAN ? span : 0;
}
