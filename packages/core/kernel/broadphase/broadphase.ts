// The trees of colliders, and the pairs whose loose bounds overlap.
import { BodyType } from "../bodies/body";
import { Collider } from "../bodies/collider";
import { emptyBounds } from "../math/bounds";
import { IdSet } from "../memory/id-set";
import { PairTable } from "./pair-table";
import { Tree } from "./tree";

/** The leaves of both trees are colliders. */
@record
export class BroadPhase {
  staticTree!: Embedded<Tree>;
  movingTree!: Embedded<Tree>;
  /** The colliders that look for new pairs in the next step. */
  seekers!: Embedded<IdSet>;
  pairs!: Embedded<PairTable>;

  add(collider: Collider): void {
    (collider.body.type == BodyType.Static ? this.staticTree : this.movingTree).insert(collider);
    this.seek(collider);
  }

  remove(collider: Collider): void {
    const tree = collider.tree;
    if (tree) tree.remove(collider);
  }

  /** Call after changing the collider's bounds. */
  update(collider: Collider): void {
    const tree = collider.tree;
    if (!tree) return;
    tree.update(collider);
    this.addSeeker(collider);
  }

  /** Makes it look at all its neighbours afresh, for when a pair that was ruled out or ended may now be wanted. */
  seek(collider: Collider): void {
    collider.searched = emptyBounds();
    this.addSeeker(collider);
  }

  private addSeeker(collider: Collider): void {
    if (collider.group && collider.mask) this.seekers.add(collider.id);
  }

  /** Call before walking either tree. */
  refresh(): void {
    this.staticTree.refresh();
    this.movingTree.refresh();
  }
}
