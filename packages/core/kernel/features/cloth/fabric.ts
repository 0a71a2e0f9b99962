// The constraints within a cloth. `buildFabric` works all of them out from the topology and the rest positions.
import { Records } from "../../base/memory/arrays";
import { List, RecordList } from "../../base/memory/list";
import { BendConstraints } from "./bending";
import { Point } from "./particles";
import { NodeRanges, Parts } from "./parts";
import { Springs } from "./springs";

export const LONG_RANGE_LEVELS = 2;

/**
 * Half of the shear and bend constraints. Those are soft or redundant, so the halves take turns, one in each substep.
 */
@record
export class FabricHalf {
  shear!: Embedded<Springs>;
  bend!: Embedded<BendConstraints>;
}

@record
export class Fabric {
  /** The longest edge (m). */
  longestEdge!: f32;
  /** m² */
  area!: f32;
  /** Whether every edge has two triangles, and if so the volume within (m³). */
  isClosed!: bool;
  volume!: f32;
  parts!: Embedded<Parts>;
  /** Three slots each. Each node's are filled out to a multiple of four triangles with the spare slot. */
  triangles!: Embedded<List<i32>>;
  triangleRanges!: Embedded<NodeRanges>;
  /** For each of those, in a closed cloth: 1 if it runs anticlockwise from outside, or else −1. */
  windings!: Embedded<List<f32>>;
  /** For each corner of the topology: whether its triangle is the one that stands for the edge which leaves it. */
  ownsEdge!: Embedded<List<bool>>;
  /** The first corner of each triangle, grouped by that corner's quad, and where each quad's begin. */
  quadCorners!: Embedded<List<i32>>;
  quadStarts!: Embedded<List<i32>>;
  /** For each slot: a third of each adjacent triangle (m²). */
  areas!: Embedded<List<f32>>;
  /** The same for each of the user's particles, with all that have been split from it. */
  sourceAreas!: Embedded<List<f32>>;
  /** If it is large: a point for each quad, and a spare. */
  coarsePoints!: Embedded<RecordList<Point>>;
  stretch!: Embedded<Springs>;
  /** Springs over several edges, from the shortest to the longest. Too stiff to take turns, which would pump energy. */
  @fixed(LONG_RANGE_LEVELS) longRange!: Records<Springs>;
  /** The shortest of those, along lines of diagonals. Only a large cloth has any. */
  longRangeShear!: Embedded<Springs>;
  @fixed(2) halves!: Records<FabricHalf>;

  dispose(): void {
    this.triangles.dispose();
    this.windings.dispose();
    this.ownsEdge.dispose();
    this.quadCorners.dispose();
    this.quadStarts.dispose();
    this.areas.dispose();
    this.sourceAreas.dispose();
    this.coarsePoints.dispose();
    this.stretch.dispose();
    this.longRangeShear.dispose();
    for (let level = 0; level < LONG_RANGE_LEVELS; level++) this.longRange.at(level).dispose();
    for (let i = 0; i < 2; i++) {
      this.halves.at(i).shear.dispose();
      this.halves.at(i).bend.dispose();
    }
  }
}
