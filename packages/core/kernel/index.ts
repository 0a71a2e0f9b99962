// Everything that the host may call.
export {
  bodyCoasts,
  bodyCreated,
  bodyEnabledChanged,
  bodyHasTarget,
  bodyMassChanged,
  bodyTargetChanged,
  bodyTeleported,
  bodyTypeChanged,
  bodyVelocityChanged,
  createBody,
  destroyBody,
  pushBody,
  pushBodyAt,
  resetFiltering,
} from "./bodies/body-edits";
export {
  colliderCreated,
  colliderReshaped,
  colliderTuned,
  createCollider,
  destroyCollider,
} from "./bodies/collider-edits";
export { refreshMass } from "./bodies/mass";
export { listMovedBodies, markPosesRead, writePoses } from "./bodies/poses";
export {
  addHinge,
  addLevel,
  addParticle,
  addPatchSpring,
  addSpring,
  addTriangle,
  clothChanged,
  clothCreated,
  clothMoved,
  createCloth,
  destroyCloth,
  refilterCloth,
  resizeAttachments,
  resizeWords,
} from "./cloth/cloth-edits";
export {
  particleCount,
  sampleCount,
  writeLocalPositions,
  writeNormals,
  writeSamples,
  writeWorldPositions,
} from "./cloth/readout";
export { modifiableContact, wakeModifiable } from "./contacts/modify";
export { writeContactPoints } from "./contacts/readout";
export { judgePair, refilterCollider, refilterWorld } from "./contacts/refilter";
export { hashWorld } from "./hash";
export {
  awakeBodyCount,
  createWorkspace,
  exchange,
  initWorld,
  listStateSpans,
  memoryInUse,
  runtimeRecord,
  stateRestored,
  worldRecord,
} from "./host";
export { sleepIslandOf } from "./islands/sleep";
export { wake, wakeAll } from "./islands/wake";
export {
  anyJointOf,
  createJoint,
  destroyJoint,
  jointCreated,
  jointFramesChanged,
  jointRowsChanged,
  jointSettingsOf,
  jointStrengthChanged,
  jointSwitched,
} from "./joints/lifecycle";
export { measureJoint } from "./joints/readouts";
export { dismissCrew, formCrew } from "./jobs/crew";
export { finishMotion, offerMotion, serve } from "./jobs/lead";
export { setWorkspace } from "./language";
export { reserveState } from "./memory/budget";
export { stepContacts, stepMotion, stepPairs } from "./step";
export {
  characterTeleported,
  createCharacter,
  destroyCharacter,
  findCharacterGround,
  launchCharacter,
} from "./character/character";
export { FLAT_BEND } from "./narrowphase/mesh-edge";
export { castRays, runQuery } from "./queries/scene";
export { MAX_HULL_VERTICES } from "./shapes/hull";
export { EDGE_FLAG_BITS, MAX_MESH_DEPTH } from "./shapes/mesh";
export { allocateCooked, bodyHasMeshOrPlane, freeCooked } from "./shapes/storage";
