// The edges of the body graph: contacts and joints.
import { addressOf, at } from "../base/language";
import { length } from "../base/math/vec3";
import { List } from "../base/memory/list";
import { Entity } from "../base/memory/pool";
import { Body } from "./body";
import { awakeContactEdges, awakeContacts, awakeJoints } from "./model";
import { wakeAcross } from "./wake";

/**
 * The error of an edge whose load is not known, since it or its bodies are new, changed or just woken. Iteration would
 * only find a tower's load once it had sunk.
 */
export const UNKNOWN_ERROR: f32 = Infinity;

@shared
@record
export class Edge extends Entity {
  @unsaved bodyA!: Body;
  @unsaved bodyB!: Body;
  /** Its places in each body's edges. */
  indexInA!: i32;
  indexInB!: i32;
  /** Its place among the awake contacts or joints, or −1. */
  awakeIndex!: i32;
  @unsaved isJoint!: bool;
  /** Whether it goes to the solver, and so makes its bodies sleep and wake together. */
  isActive!: bool;
  /** For a joint: whether it keeps its bodies from colliding. */
  blocksCollision!: bool;

  /** Of the two centres of mass (m/s). */
  get relativeSpeed(): f32 {
    return length(this.bodyA.linearVelocity - this.bodyB.linearVelocity);
  }

  other(body: Body): Body {
    return body == this.bodyA ? this.bodyB : this.bodyA;
  }

  private get awakeList(): List<Edge> {
    return this.isJoint ? awakeJoints : at<List<Edge>>(addressOf(awakeContactEdges));
  }

  /** Enters the graph, not yet active. */
  attach(bodyA: Body, bodyB: Body, isJoint: bool): void {
    this.bodyA = bodyA;
    this.bodyB = bodyB;
    this.isJoint = isJoint;
    this.enterBody(bodyA);
    this.enterBody(bodyB);
    this.awakeIndex = -1;
    if (bodyA.isAwake || bodyB.isAwake) this.enterAwakeList();
  }

  /** Takes its saved places in its bodies' edges. Returns whether it could, and is awake if it should be. */
  relink(): bool {
    const a = this.bodyA;
    const b = this.bodyB;
    const joinsBoth = this.isActive && a.isDynamic && b.isDynamic && a.enabled && b.enabled;
    if (joinsBoth && a.isAwake != b.isAwake) return false;
    if (this.awakeIndex < (a.isAwake || b.isAwake ? 0 : -1)) return false;
    return a.edges.fillPlace(this.indexInA, this) && b.edges.fillPlace(this.indexInB, this);
  }

  detach(): void {
    this.leaveAwakeList();
    this.leaveBody(this.bodyA, this.indexInA);
    this.leaveBody(this.bodyB, this.indexInB);
  }

  /** Becomes active. A sleeper that is now joined to something awake wakes too. */
  activate(): void {
    this.isActive = true;
    wakeAcross(this);
  }

  enterAwakeList(): void {
    if (this.awakeIndex >= 0) return;
    this.awakeIndex = this.awakeList.push(this);
    if (this.isJoint) return;
    const entry = awakeContacts.append();
    entry.bodyA = this.bodyA;
    entry.bodyB = this.bodyB;
    if (this.bodyA.isDynamic && this.bodyB.isDynamic && this.relativeSpeed == 0) entry.error = UNKNOWN_ERROR;
  }

  leaveAwakeList(): void {
    if (this.awakeIndex < 0) return;
    if (!this.isJoint) awakeContacts.swapRemove(this.awakeIndex);
    this.awakeList.swapRemove(this.awakeIndex).awakeIndex = this.awakeIndex;
    this.awakeIndex = -1;
  }

  private enterBody(body: Body): void {
    const last = body.edges.push(this);
    const index = this.isJoint ? body.jointCount++ : last;
    body.edges.at(index).placeIn(body, last);
    this.placeIn(body, index);
  }

  /** The last joint fills a joint's place, and the last edge fills the place that is left. */
  private leaveBody(body: Body, index: i32): void {
    const edges = body.edges;
    const hole = this.isJoint ? --body.jointCount : index;
    edges.at(hole).placeIn(body, index);
    const last = edges.pop();
    if (hole < edges.length) last.placeIn(body, hole);
  }

  private placeIn(body: Body, index: i32): void {
    body.edges.set(index, this);
    if (this.bodyA == body) this.indexInA = index;
    else this.indexInB = index;
  }
}
