/**
 * The parts of a step that work on a range of items. A range writes only its own items, so ranges may run in any
 * order, or at once, and give the same bits.
 */
export enum Stage {
  SearchPairs,
  SweepWheels,
  Collide,
  LoadBodies,
  /** Every pass of the solver, for regions that nothing ties to another. */
  SolveRegionsAlone,
  /** One pass of the solver, for the other regions. */
  RegionPass,
  PrepareDirect,
  SolveDirect,
  RelaxDirect,
  StoreBodies,
  Cloth,
  /** One pass over a large cloth. */
  ClothPass,

  // The solver's passes: over bodies, vehicles, gears and pulleys, batches of joints, and batches of contacts.
  IntegrateVelocities,
  IntegratePositions,
  PrepareVehicles,
  SolveVehicles,
  RelaxVehicles,
  PrepareCouplings,
  SolveCouplings,
  RelaxCouplings,
  PrepareJoints,
  SolveJoints,
  RelaxJoints,
  MeasureJointErrors,
  StoreJoints,
  PrepareContacts,
  SolveContacts,
  RelaxContacts,
  BounceContacts,
  FinishContacts,
  StoreContacts,
}
