import { JointSolver } from "../joints/solver";
import { Records, Values } from "../memory/arrays";
import { SolverBody } from "./solver-body";
import { ContactSolver } from "./contact-batch";

/** What the stages of one solve share. It lasts for one step. */
@record
export class Solver {
  /** The length of a substep (s), and its reciprocal. */
  h!: f32;
  inverseH!: f32;
  /** The substep in progress, from 0. */
  substep!: i32;
  /** One for each awake body, in the same order. Index −1 is at rest, and stands for every other body. */
  bodies!: Records<SolverBody>;
  /** For each awake body, what it needs once it has moved. */
  outcomes!: Values<u8>;
  anySleepy!: bool;
  anyFaulty!: bool;
  /** Whether each stage is followed by a search for bodies that have failed. */
  isWary!: bool;
  anyFast!: bool;
  contacts!: Embedded<ContactSolver>;
  joints!: Embedded<JointSolver>;
}
