// Draws hanging cloth round an obstacle that drives through it, or that its anchors drag it over.
//
// Edges are too weak to drag the rest of the cloth after them in time, and tethers pull straight through the obstacle,
// so the particles would part and let it by. A follow-the-leader constraint keeps each particle near its neighbour on
// the way to the nearest anchor, and moves only the particle. One pass outwards from the anchors thus mends every
// length, along the cloth (Müller et al. 2012, "follow the leader").
import { HUGE, minf } from "../../base/math/scalar";
import { length, lengthSquared, scale } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { scratchValues } from "../../base/memory/scratch";
import { ClothStep } from "./cloth-step";
import { GeodesicSolver } from "./geodesics";
import { SPARE_STRAIN } from "./material";
import { NOWHERE } from "./topology";

/** As much as the substeps leave to an edge under load, so fabric that is merely taut never meets these constraints. */
const SLACK: f32 = 1 + SPARE_STRAIN;

/** In a substep, as a multiple of the drive, so that the pass fades out with it. Cloth runs round a pulley at twice the drive. */
const MOST_PULL: f32 = 4;

@record
export class Follower {
  slot!: i32;
  leader!: i32;
  length!: f32;
}

/** Lists each leader before those that follow it. `distances` are across the cloth, from the nearest anchor. */
export function buildFollowers(geodesics: GeodesicSolver, distances: Values<f32>): void {
  const cloth = geodesics.cloth;
  const count = cloth.particles.count;
  const leaders = scratchValues<i32>(count);
  for (let slot = 0; slot < count; slot++) leaders.set(slot, findLeader(geodesics, distances, slot));

  const chain = scratchValues<i32>(count);
  for (let last = 0; last < count; last++) {
    let height = 0;
    for (let slot = last; leaders.at(slot) != NOWHERE; slot = leaders.at(slot)) chain.set(height++, slot);
    while (height > 0) {
      const follower = cloth.followers.append();
      follower.slot = chain.at(--height);
      follower.leader = leaders.at(follower.slot);
      follower.length =
        length(cloth.particles.rest.at(follower.slot) - cloth.particles.rest.at(follower.leader)) * SLACK;
      leaders.set(follower.slot, NOWHERE);
    }
  }
}

/** The neighbour, nearer to an anchor, through which the way is shortest. */
function findLeader(geodesics: GeodesicSolver, distances: Values<f32>, slot: i32): i32 {
  const rest = geodesics.cloth.particles.rest;
  let leader = NOWHERE;
  let shortest = HUGE;
  for (
    let corner = geodesics.cloth.topology.firstAt(slot);
    corner != NOWHERE;
    corner = geodesics.cloth.topology.next(corner)
  ) {
    for (let places = 1; places < 3; places++) {
      const neighbour = geodesics.cloth.topology.neighbour(corner, places);
      const way = distances.at(neighbour) + length(rest.at(neighbour) - rest.at(slot));
      if (distances.at(neighbour) >= distances.at(slot) || way >= shortest) continue;
      leader = neighbour;
      shortest = way;
    }
  }
  return leader;
}

/**
 * The pass comes between substeps and adds no speed, so it cannot whip the hem. Friction does not resist it, so it leaves
 * pinched particles alone.
 */
export function followTheLeader(step: ClothStep): void {
  const cloth = step.cloth;
  const particles = cloth.particles;
  const positions = particles.positions.items;
  const followers = cloth.followers.items;
  const mostPull = minf(step.drive * MOST_PULL, step.mostTetherPull);
  for (let i = 0, count = cloth.followers.length; i < count; i++) {
    const follower = followers.at(i);
    const span = positions.at(follower.leader) - positions.at(follower.slot);
    if (lengthSquared(span) <= follower.length * follower.length || step.wasPinched.at(follower.slot)) continue;
    const pull = scale(span, minf(length(span) - follower.length, mostPull) / length(span));
    particles.displace(follower.slot, pull, pull);
  }
}
