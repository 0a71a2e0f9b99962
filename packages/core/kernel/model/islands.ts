// Finds the islands among the awake bodies, by union-find.
import { Values } from "../base/memory/arrays";
import { scratchValues } from "../base/memory/scratch";
import { Body } from "./body";
import { awakeBodies, awakeContacts, awakeJoints } from "./model";

/** Element i + 1 is awake body i, and element 0 is spare. An island's root is always its least element. */
@record
export class Islands extends Values<i32> {
  /** Joins the bodies that active edges connect. */
  joinActiveEdges(): void {
    for (let i = 0; i < awakeContacts.length; i++) {
      const entry = awakeContacts.at(i);
      if (entry.manifold) this.join(entry.bodyA, entry.bodyB);
    }
    this.joinActiveJoints();
  }

  joinActiveJoints(): void {
    for (let i = 0; i < awakeJoints.length; i++) {
      const joint = awakeJoints.at(i);
      if (joint.isActive) this.join(joint.bodyA, joint.bodyB);
    }
  }

  /** With path halving. */
  rootOf(element: i32): i32 {
    while (this.at(element) != element) {
      this.set(element, this.at(this.at(element)));
      element = this.at(element);
    }
    return element;
  }

  private join(a: Body, b: Body): void {
    if (!a.isAwake || !b.isAwake) return;
    // A kinematic body that has stopped holds nothing together.
    if ((!a.isDynamic && a.stillTime > 0) || (!b.isDynamic && b.stillTime > 0)) return;
    const rootA = this.rootOf(a.awakeIndex + 1);
    const rootB = this.rootOf(b.awakeIndex + 1);
    this.set(max(rootA, rootB), min(rootA, rootB));
  }
}

/** Each element starts as its own parent. */
export function separateIslands(): Islands {
  const islands = changetype<Islands>(scratchValues<i32>(awakeBodies.length + 1));
  for (let i = 0; i <= awakeBodies.length; i++) islands.set(i, i);
  return islands;
}
