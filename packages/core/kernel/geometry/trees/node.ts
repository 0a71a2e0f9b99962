import { both, isAtMost, maskBits } from "../../base/math/lanes";
import { V3 } from "../../base/math/wide";
import { Values } from "../../base/memory/arrays";

/** The most levels in the tree of a mesh or a compound, which the host builds. */
export const MAX_COOKED_DEPTH: i32 = 64;

/** Something that a node holds: a leaf if it is odd, and otherwise another node. */
export type Child = usize;

/** The AABBs of four children, which are tested together. An empty lane's is inside out. */
@record
export class WideNode {
  lower!: V3;
  upper!: V3;
  @fixed(4) children!: Values<Child>;

  /** One bit for each child whose bounds meet these. */
  overlapping(lower: V3, upper: V3): i32 {
    const x = both(isAtMost(this.lower.x, upper.x), isAtMost(lower.x, this.upper.x));
    const y = both(isAtMost(this.lower.y, upper.y), isAtMost(lower.y, this.upper.y));
    const z = both(isAtMost(this.lower.z, upper.z), isAtMost(lower.z, this.upper.z));
    return maskBits(both(both(x, y), z));
  }
}
