// What the host calls to make, change and end cloths. It writes a setting through a view, then says what that made stale.
import { Body } from "../bodies/body";
import { cross, length, vec3 } from "../math/vec3";
import { List } from "../memory/list";
import { world } from "../world";
import { Cloth, Stale } from "./cloth";
import { PairChange, changeClothPairs } from "./pairs";
import { jump, layOut } from "./placement";
import { wakeHeldBodies } from "./prepare";

/** The host adds its particles, then its fabric, writes its settings, and calls `clothCreated`. */
export function createCloth(particleCount: i32): Cloth {
  const cloth = world.cloths.create();
  cloth.particles.init(particleCount);
  cloth.tree.init(cloth.particles.quadCount);
  cloth.h = world.dt;
  return cloth;
}

export function addParticle(cloth: Cloth, slot: i32, index: i32, x: f32, y: f32, z: f32): void {
  cloth.particles.rest.set(slot, vec3(x, y, z));
  cloth.particles.slots.set(index, slot);
  cloth.particles.indices.set(slot, index);
}

export function addTriangle(cloth: Cloth, a: i32, b: i32, c: i32): void {
  const rest = cloth.particles.rest;
  const areas = cloth.particles.areas;
  const area = length(cross(rest.at(b) - rest.at(a), rest.at(c) - rest.at(a))) / 2;
  cloth.area += area;
  for (let corner = 0; corner < 3; corner++) {
    const slot = corner == 0 ? a : corner == 1 ? b : c;
    cloth.triangles.push(slot);
    areas.set(slot, areas.at(slot) + area / 3);
  }
}

export enum SpringKind {
  Stretch,
  Shear,
  Thread,
}

export function addSpring(
  cloth: Cloth,
  kind: SpringKind,
  half: i32,
  a: i32,
  b: i32,
  rest: f32,
  shapeFactor: f32,
): void {
  const turn = cloth.halves.at(half);
  const springs = kind == SpringKind.Stretch ? cloth.stretch : kind == SpringKind.Shear ? turn.shear : turn.threads;
  springs.add(cloth.particles.point(a), cloth.particles.point(b), rest, shapeFactor);
}

/** Adds a level of patches, one for each whole quad of the level before. */
export function addLevel(cloth: Cloth): void {
  const count = cloth.membersOf(cloth.levels.length).count >> 2;
  cloth.levels.append().init(count);
}

/** To the latest level. */
export function addPatchSpring(cloth: Cloth, a: i32, b: i32, rest: f32, shapeFactor: f32): void {
  const patches = cloth.levels.at(cloth.levels.length - 1);
  patches.springs.add(patches.point(a), patches.point(b), rest, shapeFactor);
}

export function addHinge(cloth: Cloth, half: i32, a: i32, b: i32, c: i32, d: i32): void {
  cloth.halves.at(half).bend.add(cloth.particles, a, b, c, d);
}

export function clothCreated(cloth: Cloth): void {
  while (cloth.triangles.length % 12) cloth.triangles.push(cloth.particles.spare);
  layOut(cloth);
  clothChanged(cloth, Stale.Everything);
}

export function destroyCloth(cloth: Cloth): void {
  changeClothPairs(~cloth.id, PairChange.Removed);
  resizeAttachments(cloth, 0);
  cloth.dispose();
  world.cloths.destroy(cloth);
}

export function clothChanged(cloth: Cloth, stale: Stale): void {
  cloth.stale |= stale;
  cloth.isFaulty = false;
  cloth.wasChanged = true;
  cloth.wake();
}

/** After a change of `cloth.pose`. A cloth that has yet to take a step has nowhere to move from. */
export function clothMoved(cloth: Cloth, teleports: bool): void {
  if (!cloth.hasStepped) layOut(cloth);
  else if (teleports) jump(cloth);
  clothChanged(cloth, Stale.Nothing);
}

export function refilterCloth(cloth: Cloth): void {
  changeClothPairs(~cloth.id, PairChange.Refiltered);
}

/** Makes room in a list of integers or floats, for the host to fill. */
export function resizeWords(list: List<i32>, count: i32): void {
  list.resize(count);
}

/** Lets go of all attachments, and makes room for the host to write new ones. */
export function resizeAttachments(cloth: Cloth, count: i32): void {
  wakeHeldBodies(cloth);
  cloth.attachments.clear();
  cloth.attachments.resize(count);
}

/** Wakes the cloths that are attached to a body which has jumped, or lets go of one that is about to be destroyed. */
export function disturbAttachments(body: Body, detach: bool): void {
  for (let id = 0; id < world.cloths.idLimit; id++) {
    if (!world.cloths.has(id)) continue;
    const cloth = world.cloths.at(id);
    for (let i = cloth.attachments.length - 1; i >= 0; i--) {
      if (cloth.attachments.at(i).body != body) continue;
      if (detach) cloth.attachments.swapRemove(i);
      clothChanged(cloth, detach ? Stale.Tethers | Stale.Samples : Stale.Nothing);
    }
  }
}
