// Particles that are fixed to bodies. Such a particle keeps its own mass, so whatever the fabric does to it in a
// substep is passed on to the body.
import { addressOf, sizeOf, unsavedRoot } from "../../base/language";
import { F4, laneOf, withLane, zero4 } from "../../base/math/lanes";
import { Pose } from "../../base/math/pose";
import { maxf, minf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, isZero, length, limitLength, normalize, scale, xOf } from "../../base/math/vec3";
import { spread } from "../../base/math/wide";
import { Chains, Link } from "../../base/memory/chains";
import { scratchRecords, scratchZeros } from "../../base/memory/scratch";
import { maxPushOutSpeed } from "../../base/tolerances";
import { MOST_LEVERAGE } from "../../constraints/tether";
import { Body } from "../../model/body";
import { BodyProxy } from "./body-proxy";
import { Cloth, Stale, clothChanged } from "./cloth";
import { ClothStep } from "./cloth-step";

/** Past this, an attached particle is as good as pinned. */
const MOST_BORROWED: f32 = 30;

@shared
@record
export class AttachmentSetting extends Link {
  /** In the body's space. */
  @shared point!: Vec3;
  /** What its tether in each set held in the last step (N). */
  tetherForces!: F4;
  /** Where the body was when the cloth last moved. */
  bodyPose!: Pose;
  @unsaved cloth!: Cloth;
  @shared body!: Body;
  /** In the user's numbering. */
  @shared particle!: i32;
  /** By how many times its own mass the fabric takes the particle to be heavier. See `weighAttachments`. */
  borrowed!: f32;
  /** Whether the user gave the point. */
  @shared hasPoint!: bool;
  /** Whether the body has been teleported since. */
  hasJumped!: bool;
}

/** Every cloth's attachments, by their body's id. */
export const attachmentsByBody: Chains<AttachmentSetting> = unsavedRoot<Chains<AttachmentSetting>>();

/** Once the host has written them. */
export function linkAttachments(cloth: Cloth): void {
  for (let i = 0; i < cloth.attachments.length; i++) {
    const attachment = cloth.attachments.at(i);
    attachment.cloth = cloth;
    attachmentsByBody.add(attachment.body.id, attachment);
  }
}

export function clearAttachments(cloth: Cloth): void {
  while (cloth.attachments.length) removeAttachment(cloth.attachments.at(cloth.attachments.length - 1));
}

/** The cloth's last attachment moves into its place. */
function removeAttachment(attachment: AttachmentSetting): void {
  const list = attachment.cloth.attachments;
  const last = list.at(list.length - 1);
  attachmentsByBody.remove(attachment.body.id, attachment);
  list.length--;
  if (last == attachment) return;
  attachmentsByBody.remove(last.body.id, last);
  memory.copy(addressOf(attachment), addressOf(last), sizeOf<AttachmentSetting>());
  attachmentsByBody.add(attachment.body.id, attachment);
}

/** An attachment during one step. */
@record
export class Attachment {
  point!: Vec3;
  /** What the tethers that are anchored here have pulled in this substep (kg·m). */
  pull!: Vec3;
  /** From the point to the particle, if the two began the step apart: the attachment is new, or one side has jumped. */
  slack!: Vec3;
  /** Where its particle was before the fabric's constraints acted. */
  unsolved!: Vec3;
  proxy!: BodyProxy;
  slot!: i32;
  borrowed!: f32;
  /** How much of the slack goes in each substep (m). */
  intake!: f32;

  get position(): Vec3 {
    return this.proxy.place(this.point);
  }

  /** Where its particle belongs. */
  get target(): Vec3 {
    return this.position + this.slack;
  }

  takeInSlack(): void {
    this.slack = limitLength(this.slack, maxf(length(this.slack) - this.intake, 0));
  }
}

/** Fixes each new attachment that was given no point where its particle is. */
export function resolveAttachments(cloth: Cloth): void {
  const particles = cloth.particles;
  for (let i = 0; i < cloth.attachments.length; i++) {
    const attachment = cloth.attachments.at(i);
    const slot = particles.slots.at(attachment.particle);
    if (attachment.hasPoint || slot < 0) continue;
    attachment.point = attachment.body.pose.unapply(particles.origin + particles.positions.at(slot));
  }
}

/**
 * A load F would draw a particle of mass m away from its body by F·h²/m in each substep, and all of that would end up
 * in the last edge. So to the fabric the particle has some of the body's mass too: little enough, at any leverage, that
 * the body cannot overshoot.
 */
export function weighAttachments(cloth: Cloth): void {
  const share: f32 = 1 / (cloth.particles.typicalMass * f32(cloth.attachments.length) * MOST_LEVERAGE);
  for (let i = 0; i < cloth.attachments.length; i++) {
    const attachment = cloth.attachments.at(i);
    const borrowed = attachment.body.isDynamic ? minf(attachment.body.mass * share, MOST_BORROWED) : MOST_BORROWED;
    if (borrowed != attachment.borrowed) cloth.stale |= Stale.Gains;
    attachment.borrowed = borrowed;
  }
}

/** Gives attached particles the inverse masses that the fabric is tuned with, or else their own again. */
export function lendMasses(cloth: Cloth, lends: bool): void {
  const particles = cloth.particles;
  for (let i = 0; i < cloth.attachments.length; i++) {
    const attachment = cloth.attachments.at(i);
    const slot = particles.slots.at(attachment.particle);
    if (slot < 0) continue;
    const lent = particles.inverseMasses.at(slot) / (1 + attachment.borrowed);
    particles.inverseMasses.set(slot, lends ? lent : reciprocalOrZero(particles.masses.at(slot)));
  }
}

/** Call after the fabric has acted. Each particle takes, at its own mass, the momentum that it was given as a heavier one. */
export function repayMasses(step: ClothStep): void {
  const positions = step.cloth.particles.positions;
  for (let i = 0; i < step.attachmentCount; i++) {
    const attachment = step.attachments.at(i);
    const position = positions.at(attachment.slot);
    positions.set(attachment.slot, position + scale(position - attachment.unsolved, attachment.borrowed));
  }
}

export function findContactMasses(cloth: Cloth): void {
  const particles = cloth.particles;
  for (let slot = 0; slot < particles.count; slot++) particles.contactMasses.set(slot, particles.masses.at(slot));
  for (let i = 0; i < cloth.attachments.length; i++) {
    const slot = particles.slots.at(cloth.attachments.at(i).particle);
    if (slot >= 0) particles.contactMasses.set(slot, 0);
  }
}

export function prepareAttachments(step: ClothStep): void {
  const cloth = step.cloth;
  const count = cloth.attachments.length;
  if (!count) return;
  const slotCount = cloth.particles.spare;
  step.attachments = scratchRecords<Attachment>(count);
  step.attachmentsBySlot = scratchZeros<Attachment | null>(slotCount);
  for (let i = 0; i < count; i++) {
    const setting = cloth.attachments.at(i);
    if (cloth.particles.slots.at(setting.particle) < 0) continue;
    const attachment = step.attachments.at(step.attachmentCount++);
    attachment.point = setting.point;
    attachment.borrowed = setting.borrowed;
    attachment.pull = zero4();
    attachment.proxy = step.proxyOf(setting.body);
    attachment.proxy.isSolid = attachment.proxy.isHeld = true;
    if (!isZero(setting.tetherForces)) attachment.proxy.isTaut = true;
    attachment.slot = cloth.particles.slots.at(setting.particle);
    attachment.proxy.attachedMass += cloth.particles.masses.at(attachment.slot);
    step.attachmentsBySlot.set(attachment.slot, attachment);
  }
}

/** How far a dynamic body is drawn in a substep, at most, to mend a gap that it did not open (m). */
function gentleStride(step: ClothStep): f32 {
  return maxPushOutSpeed() * step.h * 0.5;
}

/**
 * Call after the proxies have started.
 *
 * All the tethers of a set pull on a body at once, each unaware of the others. So that they cannot overshoot, each
 * takes up only the share of its error that would fall to the cloth if it and the body were two masses.
 */
export function startAttachments(step: ClothStep): void {
  const cloth = step.cloth;
  step.isAnchored = cloth.pinned.length > 0;
  for (let i = 0; i < step.attachmentCount; i++) {
    const attachment = step.attachments.at(i);
    const proxy = attachment.proxy;
    const point = attachment.position;
    attachment.slack = cloth.particles.positions.at(attachment.slot) - point;
    attachment.intake = proxy.body.isDynamic ? gentleStride(step) : length(attachment.slack) / f32(step.substeps);
    if (proxy.maxInverseMass == 0) {
      step.isAnchored = true;
      continue;
    }
    proxy.limitLeverage(point);
    // Tethers note their reactions only where the share is under 1.
    const share = minf(1 / (cloth.particles.mass * xOf(proxy.maxInverseMassAt(spread(point))) + 1), 0.999);
    for (let set = 0; set < cloth.tethers.setCount; set++) {
      if (cloth.tethers.lengthOf(set, attachment.slot) > 0) continue;
      step.tetherShares = withLane(step.tetherShares, set, minf(laneOf(step.tetherShares, set), share));
    }
  }
}

/** Brings each attached particle and its point of the body together. */
export function solveAttachments(step: ClothStep): void {
  const particles = step.cloth.particles;
  for (let i = 0; i < step.attachmentCount; i++) {
    const attachment = step.attachments.at(i);
    const proxy = attachment.proxy;
    const inverseMass = particles.inverseMasses.at(attachment.slot);
    const position = particles.positions.at(attachment.slot);
    if (proxy.maxInverseMass > 0) {
      proxy.pushAt(attachment.position, attachment.pull);
      const point = attachment.position;
      const gap = position - attachment.slack - point;
      const inverseEffectiveMass = inverseMass + proxy.inverseMassAt(point, normalize(gap));
      if (inverseEffectiveMass > 0) proxy.pushAt(point, scale(gap, 1 / inverseEffectiveMass));
    }
    attachment.pull = zero4();
    if (inverseMass > 0) particles.positions.set(attachment.slot, attachment.target);
  }
}

/** Wakes the cloths that are attached to a body which has jumped, or lets go of one that is about to be destroyed. */
export function disturbAttachments(body: Body, detach: bool): void {
  for (let attachment = attachmentsByBody.first(body.id); attachment;) {
    clothChanged(attachment.cloth, detach ? Stale.Tethers | Stale.VirtualParticles : Stale.Nothing);
    attachment.hasJumped = true;
    if (detach) removeAttachment(attachment);
    attachment = detach ? attachmentsByBody.first(body.id) : attachmentsByBody.next(attachment);
  }
}
