// A link is an edge without rows of its own. It stands in the body graph for a wheel on the ground, or for two of the
// bodies of a gear or a pulley, so that they sleep and wake together. It lies in the record of what it stands for.
import { Body } from "../../model/body";
import { UNKNOWN_ERROR } from "../../model/edge";
import { wakeBodiesOf } from "../../model/wake";
import { Joint } from "./joint";

/** It is in the graph just while it is active. */
@record
export class Link extends Joint {
  /** The id of the vehicle whose wheel it stands for, or −1. */
  @unsaved vehicle!: i32;

  open(a: Body, b: Body, vehicle: i32): void {
    this.id = -1;
    this.vehicle = vehicle;
    this.error = UNKNOWN_ERROR;
    this.attach(a, b, true);
    this.activate();
  }

  /** In a loaded world, whose lists of edges are yet to be filled: counts it among its bodies' joints. */
  admit(a: Body, b: Body, vehicle: i32): void {
    this.id = -1;
    this.vehicle = vehicle;
    this.isJoint = true;
    this.bodyA = a;
    this.bodyB = b;
    a.jointCount++;
    b.jointCount++;
  }

  close(): void {
    if (!this.isActive) return;
    wakeBodiesOf(this);
    this.detach();
    this.isActive = false;
  }
}
