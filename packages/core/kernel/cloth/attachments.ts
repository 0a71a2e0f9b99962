// Particles that are fixed to bodies. Such a particle keeps its own mass, so whatever the fabric does to it in a substep
// is passed on to the body.
import { Body } from "../bodies/body";
import { laneOf, withLane, zero4 } from "../math/lanes";
import { greater, lesser } from "../math/scalar";
import { Vec3, dot, length, limitLength, normalize, scale, xOf } from "../math/vec3";
import { spread } from "../math/wide";
import { scratchRecords, scratchZeros } from "../memory/scratch";
import { maxPushOutSpeed } from "../tolerances";
import { Carrier } from "./carrier";
import { Cloth } from "./cloth";
import { ClothStep } from "./cloth-step";

@shared
@record
export class Attachment {
  /** In the body's space. */
  point!: Vec3;
  body!: Body;
  /** In the user's numbering. */
  particle!: i32;
  /** Whether the user gave the point. */
  hasPoint!: bool;
}

/** An attachment during one step. */
@record
export class Grip {
  point!: Vec3;
  /** What the tethers that are anchored here have pulled in this substep (kg·m). */
  pull!: Vec3;
  /** From the point to the particle, if the two began the step apart: the attachment is new, or one side has jumped. */
  slack!: Vec3;
  carrier!: Carrier;
  slot!: i32;
  /** How much of the slack goes in each substep (m). */
  intake!: f32;

  get position(): Vec3 {
    return this.carrier.place(this.point);
  }

  /** Where its particle belongs. */
  get target(): Vec3 {
    return this.position + this.slack;
  }

  takeInSlack(): void {
    this.slack = limitLength(this.slack, greater(length(this.slack) - this.intake, 0));
  }
}

/** Fixes each new attachment that was given no point where its particle is. */
export function resolveAttachments(cloth: Cloth): void {
  const particles = cloth.particles;
  for (let i = 0; i < cloth.attachments.length; i++) {
    const attachment = cloth.attachments.at(i);
    const position = particles.positions.at(particles.slots.at(attachment.particle));
    if (!attachment.hasPoint) attachment.point = attachment.body.pose.unapply(particles.origin + position);
  }
}

export function findContactMasses(cloth: Cloth): void {
  const particles = cloth.particles;
  for (let slot = 0; slot < particles.count; slot++) particles.contactMasses.set(slot, particles.masses.at(slot));
  for (let i = 0; i < cloth.attachments.length; i++) {
    particles.contactMasses.set(particles.slots.at(cloth.attachments.at(i).particle), 0);
  }
}

export function prepareGrips(step: ClothStep): void {
  const cloth = step.cloth;
  const count = cloth.attachments.length;
  if (!count) return;
  const slotCount = cloth.particles.spare;
  step.grips = scratchRecords<Grip>(count);
  step.gripsBySlot = scratchZeros<Grip | null>(slotCount);
  for (let i = 0; i < count; i++) {
    const attachment = cloth.attachments.at(i);
    const grip = step.grips.at(i);
    grip.point = attachment.point;
    grip.pull = zero4();
    grip.carrier = step.carrierOf(attachment.body);
    grip.carrier.isSolid = grip.carrier.isHeld = true;
    grip.slot = cloth.particles.slots.at(attachment.particle);
    grip.carrier.grippedMass += cloth.particles.masses.at(grip.slot);
    step.gripsBySlot.set(grip.slot, grip);
  }
}

/** How far a dynamic body is drawn in a substep, at most, to mend a gap that it did not open (m). */
function gentleStride(step: ClothStep): f32 {
  return maxPushOutSpeed() * step.h * 0.5;
}

/**
 * Follows the start of the carriers.
 *
 * All the tethers of a set pull on a body at once, each unaware of the others. So that they cannot overshoot, each takes
 * up only the share of its error that would fall to the cloth if it and the body were two masses.
 */
export function startGrips(step: ClothStep): void {
  const cloth = step.cloth;
  step.isAnchored = cloth.pinned.length > 0;
  for (let i = 0; i < cloth.attachments.length; i++) {
    const grip = step.grips.at(i);
    const carrier = grip.carrier;
    const point = grip.position;
    grip.slack = cloth.particles.positions.at(grip.slot) - point;
    grip.intake = carrier.body.isDynamic ? gentleStride(step) : length(grip.slack) / f32(step.substeps);
    if (carrier.give == 0) {
      step.isAnchored = true;
      continue;
    }
    carrier.limitLeverage(point);
    // A share under 1 is also what asks for the reactions.
    const share = lesser(1 / (cloth.particles.mass * xOf(carrier.mostGiveAt(spread(point))) + 1), 0.999);
    for (let set = 0; set < cloth.tethers.setCount; set++) {
      if (cloth.tethers.lengthOf(set, grip.slot) > 0) continue;
      step.tetherShares = withLane(step.tetherShares, set, lesser(laneOf(step.tetherShares, set), share));
    }
  }
}

/** Brings each attached particle and its point of the body together. */
export function solveGrips(step: ClothStep): void {
  const particles = step.cloth.particles;
  for (let i = 0; i < step.cloth.attachments.length; i++) {
    const grip = step.grips.at(i);
    const carrier = grip.carrier;
    const inverseMass = particles.inverseMasses.at(grip.slot);
    const position = particles.positions.at(grip.slot);
    if (carrier.give > 0) {
      carrier.pushAt(grip.position, grip.pull);
      const point = grip.position;
      const gap = position - grip.slack - point;
      const give = inverseMass + carrier.giveAt(point, normalize(gap));
      if (give > 0) carrier.pushAt(point, scale(gap, 1 / give));
    }
    grip.pull = zero4();
    if (inverseMass > 0) particles.positions.set(grip.slot, grip.target);
  }
}

/** The tethers of attached particles act on their bodies directly, which is how a light strap holds any weight. */
export function tetherBodies(step: ClothStep): void {
  const cloth = step.cloth;
  for (let i = 0; i < cloth.attachments.length; i++) {
    const grip = step.grips.at(i);
    const carrier = grip.carrier;
    if (carrier.give == 0) continue;
    for (let set = 0; set < cloth.tethers.setCount; set++) {
      const anchor = cloth.tethers.anchorOf(set, grip.slot);
      const other = step.gripsBySlot.at(cloth.particles.slotOf(anchor));
      if (other && other.carrier == carrier) continue;
      const from = grip.position;
      const to = other ? other.position : anchor.position;
      const span = (other ? to + other.slack : to) - (from + grip.slack);
      const excess = length(span) - cloth.tethers.lengthOf(set, grip.slot);
      if (excess <= 0) continue;

      const direction = normalize(span);
      const anchorStride = other ? other.carrier.strideAt(to) : cloth.particles.stride(cloth.particles.slotOf(anchor));
      const parting = dot(anchorStride - carrier.strideAt(from), direction);
      const mended = lesser(excess, greater(parting + gentleStride(step), 0));
      const give = carrier.giveAt(from, direction) + (other ? other.carrier.giveAt(to, direction) : 0);
      if (give < carrier.leastGive) continue;
      const push = scale(direction, mended / give);
      carrier.pushAt(from, push);
      if (other) other.carrier.pushAt(to, -push);
    }
  }
}
