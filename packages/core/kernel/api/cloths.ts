// What the host calls to make, change and end cloths. It writes a setting through a view, then says what that made
// stale.
import { addressOf } from "../base/language";
import { scale, vec3, xyzOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { List } from "../base/memory/list";
import { world } from "../base/world";
import { clearAttachments } from "../features/cloth/attachments";
import { Cloth, Stale, clothChanged, cloths } from "../features/cloth/cloth";
import { PairChange, changeClothPairs } from "../features/cloth/pairs";
import { copyVectors } from "../features/cloth/particles";
import { computeParticleMasses, listPins } from "../features/cloth/pins";
import { jump, layOut } from "../features/cloth/placement";
import { wakeHeldBodies } from "../features/cloth/prepare";

/**
 * The host then adds its particles, writes its topology's corners, calls `buildFabric`, writes its settings, and calls
 * `clothCreated`. There is a slot for each particle that is in a triangle.
 */
export function createCloth(particleCount: i32, slotCount: i32): Cloth {
  const cloth = cloths.create();
  cloth.particles.resize(slotCount);
  cloth.particles.slots.resize(particleCount);
  cloth.particles.sourceCount = particleCount;
  cloth.h = world.dt;
  return cloth;
}

/** The slot of a stray is −1. */
export function addParticle(cloth: Cloth, slot: i32, index: i32, x: f32, y: f32, z: f32): void {
  const particles = cloth.particles;
  if (slot < 0) return particles.slots.set(index, ~particles.strays.push(vec3(x, y, z)));
  particles.rest.set(slot, vec3(x, y, z));
  particles.slots.set(index, slot);
  particles.indices.set(slot, index);
  particles.sources.set(slot, index);
}

/** For a torn cloth that is being loaded. Returns the copy's slot. */
export function splitParticle(cloth: Cloth, slot: i32): i32 {
  cloth.particles.addCopy(slot);
  return cloth.particles.count - 1;
}

export function clothCreated(cloth: Cloth): void {
  cloth.tree.init(cloth.particles.quadCount);
  layOut(cloth);
  clothChanged(cloth, Stale.Everything);
}

export function destroyCloth(cloth: Cloth): void {
  changeClothPairs(~cloth.id, PairChange.Removed);
  resizeAttachments(cloth, 0);
  cloth.dispose();
  cloths.destroy(cloth);
}

/** After a change of `cloth.pose`. A cloth that has yet to take a step has nowhere to move from. */
export function clothMoved(cloth: Cloth, teleports: bool): void {
  if (!cloth.hasStepped) layOut(cloth);
  else if (teleports) jump(cloth);
  clothChanged(cloth, Stale.Nothing);
}

/** `ask` means that the filter shader must be asked again. */
export function refilterCloth(cloth: Cloth, ask: bool): void {
  cloth.searchAgain();
  changeClothPairs(~cloth.id, ask ? PairChange.Refiltered : PairChange.Regrouped);
}

/** Makes room in a list of integers or floats, for the host to fill. */
export function resizeWords(list: List<i32>, count: i32): void {
  list.resize(count);
}

/** Lets go of all attachments, and makes room for the host to write new ones. It then calls `linkAttachments`. */
export function resizeAttachments(cloth: Cloth, count: i32): void {
  wakeHeldBodies(cloth);
  clearAttachments(cloth);
  cloth.attachments.resize(count);
}

/** Writes six floats for each particle: its place from the cloth's position, and its velocity. `out` needs one more. */
export function writeClothMotion(cloth: Cloth, out: Values<f32>): void {
  const particles = cloth.particles;
  for (let i = 0; i < particles.slots.length; i++) {
    const slot = max(particles.slots.at(i), 0);
    v128.store(
      addressOf(out.from(6 * i)),
      particles.positions.at(slot) + (particles.origin - cloth.pose.position),
      0,
      4,
    );
    v128.store(addressOf(out.from(6 * i + 3)), scale(particles.stride(slot), 1 / cloth.h), 0, 4);
  }
}

/** The reverse, for a cloth that has just been made. */
export function readClothMotion(cloth: Cloth, motion: Values<f32>): void {
  const particles = cloth.particles;
  // A cloth's first step lays it out and ruffles it, which one that is under way must be spared.
  computeParticleMasses(cloth);
  particles.origin = cloth.pose.position;
  for (let i = 0; i < particles.slots.length; i++) {
    if (particles.slots.at(i) < 0) continue;
    const position = xyzOf(v128.load(addressOf(motion.from(6 * i)), 0, 4));
    const velocity = xyzOf(v128.load(addressOf(motion.from(6 * i + 3)), 0, 4));
    particles.positions.set(particles.slots.at(i), position);
    particles.previous.set(particles.slots.at(i), position - scale(velocity, cloth.h));
  }
  copyVectors(particles.before, particles.positions);
  cloth.tree.refit(particles);
  listPins(cloth);
  cloth.hasStepped = true;
}

/** Writes the rest positions that it was made with. `out` needs room for one more float. */
export function writeRestPositions(cloth: Cloth, out: Values<f32>): void {
  const particles = cloth.particles;
  for (let i = 0; i < particles.sourceCount; i++) {
    const slot = particles.slots.at(i);
    v128.store(addressOf(out.from(3 * i)), slot < 0 ? particles.strays.at(~slot) : particles.rest.at(slot), 0, 4);
  }
}
