// What draws hanging cloth round an obstacle that drives through it.
//
// Edges are too weak to drag the rest of the cloth after them in time, and tethers pull straight through the obstacle,
// so the particles would part and let it by. A leash keeps each particle near its neighbour on the way to the nearest
// anchor, and moves only the particle. One pass outwards from the anchors thus mends every length, along the cloth
// (Müller et al. 2012, "follow the leader").
import { HUGE } from "../math/scalar";
import { length, lengthSquared, scale } from "../math/vec3";
import { Values } from "../memory/arrays";
import { scratchValues } from "../memory/scratch";
import { Cloth } from "./cloth";
import { Flood, NOWHERE } from "./geodesics";

/** Enough that fabric which is merely taut never meets its leashes. */
const SLACK: f32 = 1.1;

@record
export class Leash {
  slot!: i32;
  leader!: i32;
  length!: f32;
}

/** Lists each leader before those that follow it. `distances` are across the cloth, from the nearest anchor. */
export function buildLeashes(flood: Flood, distances: Values<f32>): void {
  const cloth = flood.cloth;
  const count = cloth.particles.count;
  const leaders = scratchValues<i32>(count);
  for (let slot = 0; slot < count; slot++) leaders.set(slot, findLeader(flood, distances, slot));

  const chain = scratchValues<i32>(count);
  for (let last = 0; last < count; last++) {
    let height = 0;
    for (let slot = last; leaders.at(slot) != NOWHERE; slot = leaders.at(slot)) chain.set(height++, slot);
    while (height > 0) {
      const leash = cloth.leashes.append();
      leash.slot = chain.at(--height);
      leash.leader = leaders.at(leash.slot);
      leash.length = length(cloth.particles.rest.at(leash.slot) - cloth.particles.rest.at(leash.leader)) * SLACK;
      leaders.set(leash.slot, NOWHERE);
    }
  }
}

/** The neighbour, nearer to an anchor, through which the way is shortest. */
function findLeader(flood: Flood, distances: Values<f32>, slot: i32): i32 {
  const rest = flood.cloth.particles.rest;
  let leader = NOWHERE;
  let shortest = HUGE;
  for (let corner = flood.firstCorners.at(slot); corner != NOWHERE; corner = flood.nextCorners.at(corner)) {
    for (let places = 1; places < 3; places++) {
      const neighbour = flood.neighbour(corner, places);
      const way = distances.at(neighbour) + length(rest.at(neighbour) - rest.at(slot));
      if (distances.at(neighbour) >= distances.at(slot) || way >= shortest) continue;
      leader = neighbour;
      shortest = way;
    }
  }
  return leader;
}

/** It comes between substeps and adds no speed, so friction does not resist it and it cannot whip the hem. */
export function solveLeashes(cloth: Cloth): void {
  const particles = cloth.particles;
  const positions = particles.positions.items;
  const leashes = cloth.leashes.items;
  for (let i = 0, count = cloth.leashes.length; i < count; i++) {
    const leash = leashes.at(i);
    const span = positions.at(leash.leader) - positions.at(leash.slot);
    if (lengthSquared(span) <= leash.length * leash.length) continue;
    const pull = scale(span, 1 - leash.length / length(span));
    particles.displace(leash.slot, pull, pull);
  }
}
