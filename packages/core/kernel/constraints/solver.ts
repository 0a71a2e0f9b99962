import { transientRoot } from "../base/language";
import { Records } from "../base/memory/arrays";
import { Stage } from "../base/stage";
import { SolverBody } from "./solver-body";

/** What the stages of one solve share. It lasts for one step. */
@record
export class Solver {
  /** How many this step has. */
  substeps!: i32;
  /** The length of a substep (s), and its reciprocal. */
  h!: f32;
  inverseH!: f32;
  /** The pass that the tied regions are in. */
  pass!: Stage;
  /** Whether each stage is followed by a search for bodies that are no longer finite. */
  isTracingFaults!: bool;
  /** One for each awake body, in the same order. Index −1 is at rest, and stands for every other body. */
  bodies!: Records<SolverBody>;
}

export const solver: Solver = transientRoot<Solver>();
