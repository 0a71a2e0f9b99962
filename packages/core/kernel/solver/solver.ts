import { JointSolver } from "../joints/solver";
import { Records, Values } from "../memory/arrays";
import { ContactSolver } from "./contact-batch";
import { Pass } from "./passes";
import { Regions } from "./regions";
import { SolverBody } from "./solver-body";

/** What the stages of one solve share. It lasts for one step. */
@record
export class Solver {
  /** The length of a substep (s), and its reciprocal. */
  h!: f32;
  inverseH!: f32;
  /** The pass that the tied regions are in, and its substep, from 0. */
  pass!: Pass;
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
  regions!: Embedded<Regions>;
  contacts!: Embedded<ContactSolver>;
  joints!: Embedded<JointSolver>;
}
