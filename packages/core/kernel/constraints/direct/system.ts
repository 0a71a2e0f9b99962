// One group of bodies, with all the rows among them, for the length of a step.
import { max4, zero4 } from "../../base/math/lanes";
import { maxf, minf } from "../../base/math/scalar";
import { Block } from "../../base/math/spatial";
import { largestOf, length, lengthSquared, wOf } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { scratchRecords } from "../../base/memory/scratch";
import { maxPushOutSpeed } from "../../base/tolerances";
import { world } from "../../base/world";
import { awakeContactOf } from "../../model/awake-contact";
import { Body } from "../../model/body";
import { contactOf } from "../../model/contact";
import { Edge } from "../../model/edge";
import { directGroups } from "../direct-groups";
import { jointOf } from "../joint/joint";
import { AdmmSolver } from "./admm";
import {
  boundContactRows,
  countContactRows,
  loadContactRows,
  loadOf,
  partingSpeedOf,
  storeContactRows,
} from "./contact-rows";
import { addCouplingStiffness, boundCouplingRow, linearizeCouplingRow, loadCouplingRow } from "./coupling-rows";
import { addGeometricStiffness, boundJointRows, countJointRows, foreseeStalls, linearizeJointRows } from "./joint-rows";
import { closingSpeedOf, loadJointRows, storeJointRows } from "./joint-rows";
import { GraphNode, eliminateAll } from "./ordering";
import { LOCK_HARDNESS, SOFT_SHARE, STANDARD_GRAVITY, Stiffness, fallSpeed } from "./stiffness";
import { findWrap } from "./wrap";

/** How many times a pass may be solved, if it finds that bodies need more inertia than they were given. */
const MAX_ATTEMPTS: i32 = 3;

/** Of the speed at which an overlap is undone. At more, a loaded rope gains energy as it becomes a group. */
const CLOSING_SHARE: f32 = 0.15;

/** A group that moves may close gaps at this share of its top speed. At less, a cracking whip opens wider. */
const MOVING_SHARE: f32 = 0.5;

@record
export class DirectSystem extends AdmmSolver {
  hard!: Embedded<Stiffness>;
  /** Whether any of its bodies also has rows that are iterated. */
  hasBorder!: bool;
  hasJoints!: bool;
  /** Of its fastest body, when the step began. */
  topSpeed!: f32;
  /** The greatest across any of its edges, at the same time. */
  relativeSpeed!: f32;
  /** Of all its bodies, as an impulse. */
  weight!: f64;

  /** Call once its constraints are linked in and their batches prepared. */
  prepare(group: Values<Body>): void {
    eliminateAll(changetype<Values<GraphNode>>(this.bodies), this.bodyCount);
    for (let i = 0; i < this.bodyCount; i++) {
      this.bodies.at(i).below = scratchRecords<Block>(this.bodies.at(i).neighbors.length);
    }
    this.measure(group);
    for (let each = this.constraints; each; each = each.next) {
      if (each.coupling) {
        loadCouplingRow(each, each.coupling!);
        continue;
      }
      const contacts = each.contacts;
      const joints = each.joints;
      each.allocate(contacts ? countContactRows(contacts) : countJointRows(joints!, each.lane));
      if (contacts) loadContactRows(each, contacts, this.hard);
      else loadJointRows(each, joints!);
      if (contacts) each.wrap = findWrap(each, contacts);
    }
    this.keepImpulses(true);
    this.linearize();
    this.bound(false);
    this.guess(f64(this.relativeSpeed));
    this.findNeededInertia();
    this.weigh();
    // The iterated rows have had their warm start. Answer it, or they would take their bodies to be falling.
    if (this.hasBorder) this.solve(false);
  }

  /** A force from outside counts as the mass that would weigh as much. */
  private measure(group: Values<Body>): void {
    let mass: f32 = 0;
    let inertia: f32 = 0;
    let momentum: f32 = 0;
    for (let i = 0; i < this.bodyCount; i++) {
      const body = group.at(i);
      const load = body.mass + length(body.force) / (STANDARD_GRAVITY * world.lengthScale);
      mass += load;
      momentum += body.mass * length(body.linearVelocity);
      this.topSpeed = maxf(this.topSpeed, length(body.linearVelocity));
      inertia += largestOf(body.inertia) + load * lengthSquared(body.center - group.at(0).center);
      inertia += length(body.torque) / STANDARD_GRAVITY;
      for (let k = 0; k < body.edges.length; k++) {
        const edge = body.edges.at(k);
        const joint = jointOf(edge);
        if (edge.isActive) this.relativeSpeed = maxf(this.relativeSpeed, edge.relativeSpeed);
        if (joint) inertia += load * lengthSquared((body == joint.bodyA ? joint.frameA : joint.frameB).position);
        if (edge.isActive && !isHeld(edge)) this.hasBorder = true;
        // A wheel is always iterated.
        if (joint && joint.isLink && !joint.carriesRow) this.hasBorder = true;
      }
    }
    this.weight = f64(mass) * fallSpeed();
    this.hard.linear = mass * LOCK_HARDNESS;
    this.hard.angular = inertia * LOCK_HARDNESS;
    this.hard.stopFactor = SOFT_SHARE;
    this.hard.withstand(momentum, true);
    for (let each = this.constraints; each; each = each.next)
      if (each.joints) foreseeStalls(each.joints!, each.lane, this.hard);
  }

  /** A pass before the bodies move, or one that relaxes after they have. */
  pass(relaxing: bool): void {
    if (relaxing && (this.hasJoints || this.hasTurned)) {
      this.linearize();
      this.weigh();
    }
    this.bound(relaxing);
    this.solve(relaxing);
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).keepVelocity();
    this.keepImpulses(relaxing);
    for (let each = this.constraints; each; each = each.next) {
      if (each.contacts) storeContactRows(each, each.contacts!, relaxing);
      else if (each.coupling) each.coupling!.impulse = each.rows.at(0).result;
      else storeJointRows(each, each.joints!);
    }
  }

  private keepImpulses(relaxing: bool): void {
    for (let each = this.constraints; each; each = each.next) {
      for (let i = 0; i < each.rowCount; i++) {
        const row = each.rows.at(i);
        row.startImpulse = row.applied;
        if (relaxing) row.relaxedImpulse = row.impulse;
      }
    }
  }

  private get hasTurned(): bool {
    for (let i = 0; i < this.bodyCount; i++) if (wOf(this.bodies.at(i).state.displacement)) return true;
    return false;
  }

  private linearize(): void {
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).orient();
    for (let each = this.constraints; each; each = each.next)
      if (each.joints) linearizeJointRows(each, each.joints!, this.hard);
      else if (each.coupling) linearizeCouplingRow(each, each.coupling!, this.hard);
      else if (each.wrap) each.wrap!.follow(each, each.contacts!);
  }

  /**
   * Speeds add up along a chain, so closing all the gaps that iteration has left would fling it. Together they close
   * slowly, or as fast as the widest would alone. Contacts may lie side by side, so each counts by its share of the weight.
   */
  private get closingShare(): f32 {
    let allowed = maxf(maxPushOutSpeed() * CLOSING_SHARE, this.topSpeed * MOVING_SHARE);
    let total: f32 = 0;
    for (let each = this.constraints; each; each = each.next) {
      if (each.coupling) continue;
      const speed: f32 = each.joints
        ? closingSpeedOf(each.joints!, each.lane)
        : partingSpeedOf(each.contacts!, each.lane);
      allowed = maxf(allowed, speed);
      total += each.joints ? speed : speed * minf(f32(loadOf(each, each.contacts!) / this.weight), 1);
    }
    return allowed / maxf(total, allowed);
  }

  private bound(relaxing: bool): void {
    const share: f32 = relaxing ? 1 : this.closingShare;
    for (let each = this.constraints; each; each = each.next) {
      if (each.contacts) boundContactRows(each, each.contacts!, relaxing, share);
      else if (each.coupling) boundCouplingRow(each, each.coupling!, relaxing);
      else boundJointRows(each, each.joints!, relaxing, share);
    }
  }

  /** From the impulses so far. Returns whether any body needs much more than it has. */
  private findNeededInertia(): bool {
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).needed = this.bodies.at(i).pulled = zero4();
    for (let each = this.constraints; each; each = each.next)
      if (each.joints) addGeometricStiffness(each, each.joints!);
      else if (each.coupling) addCouplingStiffness(each, each.coupling!);
    for (let i = 0; i < this.bodyCount; i++) if (this.bodies.at(i).isTooLight) return true;
    return false;
  }

  private weigh(): void {
    for (let i = 0; i < this.bodyCount; i++)
      this.bodies.at(i).effective = max4(this.bodies.at(i).real, this.bodies.at(i).needed);
    this.isFactored = false;
  }

  private solve(relaxing: bool): void {
    for (let attempt = 1; ; attempt++) {
      this.converge(relaxing);
      if (!this.hasJoints || !this.findNeededInertia() || attempt == MAX_ATTEMPTS) break;
      this.weigh();
    }
    for (let i = 0; i < this.bodyCount; i++) this.bodies.at(i).endPass();
  }
}

function isHeld(edge: Edge): bool {
  const contact = contactOf(edge);
  return contact ? directGroups.holdsContact(awakeContactOf(contact)) : directGroups.holds(edge.bodyA, edge.bodyB);
}
