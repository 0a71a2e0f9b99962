// The edges of the body graph: contacts and joints.
import { Body } from "../bodies/body";
import { addressOf, at } from "../language";
import { List } from "../memory/list";
import { Entity } from "../memory/pool";
import { world } from "../world";
import { wakeAcross } from "./wake";

@shared
@record
export class Link extends Entity {
  bodyA!: Body;
  bodyB!: Body;
  /** Its places in each body's links. */
  indexInA!: i32;
  indexInB!: i32;
  /** Its place among the awake contacts or joints, or −1. */
  awakeIndex!: i32;
  isJoint!: bool;
  /** Whether it goes to the solver, and so makes its bodies sleep and wake together. */
  binds!: bool;
  /** For a joint: whether it keeps its bodies from colliding. */
  blocksCollision!: bool;

  other(body: Body): Body {
    return body == this.bodyA ? this.bodyB : this.bodyA;
  }

  private get awakeList(): List<Link> {
    return this.isJoint ? world.awakeJoints : at<List<Link>>(addressOf(world.awakeContacts));
  }

  /** Enters the graph, not yet binding. */
  attach(bodyA: Body, bodyB: Body, isJoint: bool): void {
    this.bodyA = bodyA;
    this.bodyB = bodyB;
    this.isJoint = isJoint;
    this.indexInA = bodyA.links.push(this);
    this.indexInB = bodyB.links.push(this);
    bodyA.jointCount += i32(isJoint);
    bodyB.jointCount += i32(isJoint);
    this.awakeIndex = -1;
    if (bodyA.isAwake || bodyB.isAwake) this.enterAwakeList();
  }

  detach(): void {
    this.leaveAwakeList();
    this.leaveBody(this.bodyA, this.indexInA);
    this.leaveBody(this.bodyB, this.indexInB);
  }

  /** Starts binding. A sleeper that is now bound to something awake wakes too. */
  bind(): void {
    this.binds = true;
    wakeAcross(this);
  }

  enterAwakeList(): void {
    if (this.awakeIndex >= 0) return;
    this.awakeIndex = this.awakeList.push(this);
    if (this.isJoint) return;
    const digest = world.digests.append();
    digest.bodyA = this.bodyA;
    digest.bodyB = this.bodyB;
  }

  leaveAwakeList(): void {
    if (this.awakeIndex < 0) return;
    if (!this.isJoint) world.digests.swapRemove(this.awakeIndex);
    this.awakeList.swapRemove(this.awakeIndex).awakeIndex = this.awakeIndex;
    this.awakeIndex = -1;
  }

  private leaveBody(body: Body, index: i32): void {
    const moved = body.links.swapRemove(index);
    if (moved.bodyA == body) moved.indexInA = index;
    else moved.indexInB = index;
    body.jointCount -= i32(this.isJoint);
  }
}
