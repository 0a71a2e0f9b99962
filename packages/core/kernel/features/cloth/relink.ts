// Checks every length and index in the cloths of a loaded world, and links their pairs and attachments again.
import { addressOf, sizeOf } from "../../base/language";
import { allFinite } from "../../base/math/vec3";
import { budget } from "../../base/memory/budget";
import { colliders } from "../../model/model";
import { attachmentsByBody, linkAttachments } from "./attachments";
import { Cloth, Stale, cloths } from "./cloth";
import { tuneFabric } from "./material";
import { PAIR_STEP_BYTES, keyOf, pairsByOther } from "./pairs";
import { Particles, Point, PointLanes } from "./particles";
import { MOST_SETS } from "./tethers";

export function numberClothLinks(): void {
  attachmentsByBody.number();
  pairsByOther.number();
}

/** Returns whether all fit. The host compares their settings with those that it has checked. */
export function relinkCloths(): bool {
  attachmentsByBody.heads.clear();
  for (let id = 0; id < cloths.idLimit; id++) {
    if (!cloths.has(id)) continue;
    const cloth = cloths.at(id);
    if (!particlesFit(cloth.particles) || !treeFits(cloth) || !holdsFit(cloth) || !relinkPairs(cloth)) return false;
    for (let i = 0; i < cloth.attachments.length; i++) if (!addressOf(cloth.attachments.at(i).body)) return false;
    if (!(cloth.h > 0) || !paddingIsMassless(cloth)) return false;
    // Empties the leaves past the last quad, which a search would otherwise take for quads.
    cloth.tree.init(cloth.particles.quadCount);
    linkAttachments(cloth);
    // The fabric is not saved: the host has built it from the triangles.
    tuneFabric(cloth);
  }
  attachmentsByBody.sort();
  pairsByOther.sort();
  return true;
}

function isUnder(index: i32, limit: i32): bool {
  return u32(index) < u32(limit);
}

function particlesFit(particles: Particles): bool {
  const length = particles.spare + 1;
  const misfit =
    (particles.positions.length ^ length) |
    (particles.previous.length ^ length) |
    (particles.before.length ^ length) |
    (particles.touches.length ^ length) |
    (particles.touchers.length ^ length) |
    (particles.settled.length ^ length) |
    (particles.masses.length ^ length) |
    (particles.inverseMasses.length ^ length) |
    (particles.contactMasses.length ^ length) |
    (particles.strains.length ^ length);
  if (misfit) return false;
  for (let i = 0; i < particles.count; i++) {
    if (!allFinite(particles.positions.at(i) + particles.previous.at(i) + particles.origin)) return false;
  }
  return true;
}

/** A slot with mass is taken for a particle, and looked up in lists that end at the last one. */
function paddingIsMassless(cloth: Cloth): bool {
  const particles = cloth.particles;
  for (let slot = particles.count; slot <= particles.spare; slot++) {
    if (particles.masses.at(slot) != 0 || particles.inverseMasses.at(slot) != 0) return false;
    if (particles.contactMasses.at(slot) != 0) return false;
  }
  return true;
}

function lanesFit(lanes: PointLanes, points: Particles): bool {
  const bytes = usize(points.positions.length) * sizeOf<Point>();
  for (let lane = 0; lane < 4; lane++) if (addressOf(lanes.at(lane)) - points.positions.data >= bytes) return false;
  return true;
}

function treeFits(cloth: Cloth): bool {
  const tree = cloth.tree;
  return (
    tree.firstLeaf == 1 << (32 - clz<i32>(cloth.particles.quadCount - 1)) && tree.nodes.length == 2 * tree.firstLeaf
  );
}

/** A particle that no triangle uses has no slot. */
function pinsAnySlot(cloth: Cloth): bool {
  const slots = cloth.particles.slots;
  for (let i = 0; i < cloth.pins.length; i++) {
    if (!isUnder(cloth.pins.at(i), slots.length) || slots.at(cloth.pins.at(i)) >= 0) return true;
  }
  return false;
}

/** Whatever follows from the pins and the attachments. */
function holdsFit(cloth: Cloth): bool {
  const particles = cloth.particles;
  const count = particles.count;
  const tethers = cloth.tethers;
  for (let i = 0; i < cloth.pinned.length; i++) if (!isUnder(cloth.pinned.at(i).slot, count)) return false;
  for (let i = 0; i < cloth.attachments.length; i++) {
    if (!isUnder(cloth.attachments.at(i).particle, particles.slots.length)) return false;
  }
  for (let i = 0; i < cloth.followers.length; i++) {
    if (!isUnder(cloth.followers.at(i).slot, count) || !isUnder(cloth.followers.at(i).leader, count)) return false;
  }
  for (let i = 0; i < cloth.virtualParticles.length; i++) {
    const virtual = cloth.virtualParticles.at(i);
    if (!isUnder(virtual.a, count) || !isUnder(virtual.b, count) || !isUnder(virtual.c, count)) return false;
  }
  if (!isUnder(tethers.setCount, MOST_SETS + 1)) return false;
  if (cloth.placesVirtualParticles && cloth.virtualIndices.length) return false;
  if (!(cloth.stale & Stale.Masses) && pinsAnySlot(cloth) && !cloth.pinned.length) return false;
  if (!tethers.setCount) return true;
  for (let i = 0; i < tethers.batches.length; i++)
    if (!lanesFit(tethers.batches.at(i).anchors, particles)) return false;
  return tethers.quadCount == particles.quadCount && tethers.batches.length == tethers.setCount * tethers.quadCount;
}

function relinkPairs(cloth: Cloth): bool {
  for (let i = 0; i < cloth.pairs.length; i++) {
    const pair = cloth.pairs.at(i);
    if (!addressOf(pair) || addressOf(pair.cloth)) return false;
    const id = pair.otherId;
    if (id >= 0 ? id >= colliders.idLimit || !colliders.has(id) : ~id >= cloths.idLimit || !cloths.has(~id))
      return false;
    const latest = pairsByOther.first(keyOf(id));
    if ((id < 0 && ~id <= cloth.id) || (latest != null && latest.cloth == cloth)) return false;
    pair.cloth = cloth;
    pair.place = i;
    budget.stepBytes += PAIR_STEP_BYTES;
    if (id >= 0) pair.collider = colliders.at(id);
    pairsByOther.add(keyOf(id), pair);
  }
  return true;
}
