// Particles that are fixed to bodies. Such a particle keeps its own mass, so whatever the fabric does to it in a substep
// is passed on to the body.
import { Body } from "../bodies/body";
import { addressOf } from "../language";
import { laneOf, withLane, zero4 } from "../math/lanes";
import { lesser } from "../math/scalar";
import { Vec3, length, normalize, scale } from "../math/vec3";
import { scratchRecords, scratchValues } from "../memory/scratch";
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
  carrier!: Carrier;
  slot!: i32;

  get position(): Vec3 {
    return this.carrier.place(this.point);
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

export function prepareGrips(step: ClothStep): void {
  const cloth = step.cloth;
  const count = cloth.attachments.length;
  if (!count) return;
  const slotCount = cloth.particles.spare;
  step.grips = scratchRecords<Grip>(count);
  step.gripsBySlot = scratchValues<Grip | null>(slotCount);
  memory.fill(addressOf(step.gripsBySlot), 0, usize(slotCount) * sizeof<Grip>());
  for (let i = 0; i < count; i++) {
    const attachment = cloth.attachments.at(i);
    const grip = step.grips.at(i);
    grip.point = attachment.point;
    grip.pull = zero4();
    grip.carrier = step.carrierOf(attachment.body);
    grip.carrier.isHeld = true;
    grip.slot = cloth.particles.slots.at(attachment.particle);
    step.gripsBySlot.set(grip.slot, grip);
  }
}

/**
 * All the tethers of a set pull on a body at once, each unaware of the others. So that they cannot overshoot, each takes
 * up only the share of its error that would fall to the cloth if it and the body were two masses.
 */
export function shareTethers(step: ClothStep): void {
  const cloth = step.cloth;
  step.isAnchored = cloth.pinned.length > 0;
  for (let i = 0; i < cloth.attachments.length; i++) {
    const grip = step.grips.at(i);
    if (grip.carrier.give == 0) {
      step.isAnchored = true;
      continue;
    }
    // A share under 1 is also what asks for the reactions.
    const share = lesser(1 / (cloth.particles.mass * grip.carrier.give + 1), 0.999);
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
      const give = inverseMass + carrier.giveAt(point, normalize(position - point));
      if (give > 0) carrier.pushAt(point, scale(position - point, 1 / give));
    }
    grip.pull = zero4();
    if (inverseMass > 0) particles.positions.set(grip.slot, grip.position);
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
      const excess = length(to - from) - cloth.tethers.lengthOf(set, grip.slot);
      if (excess <= 0) continue;

      const direction = normalize(to - from);
      const give = carrier.giveAt(from, direction) + (other ? other.carrier.giveAt(to, direction) : 0);
      if (give < carrier.leastGive) continue;
      const push = scale(direction, excess / give);
      carrier.pushAt(from, push);
      if (other) other.carrier.pushAt(to, -push);
    }
  }
}
