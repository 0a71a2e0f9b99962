// Everything that the host may call.
export { setWorkspace } from "../base/language";
export { reserveState } from "../base/memory/budget";
export { createThreadPool, stopThreadPool } from "../base/thread-pool";
export { world as WORLD } from "../base/world";
export { pairSearch as PAIR_SEARCH } from "../collision/pair-search";
export { directGroups as DIRECT_GROUPS } from "../constraints/direct-groups";
export { jointSwitched } from "../constraints/joint/state";
export { refreshMass } from "../dynamics/edited-bodies";
export { sleepIslandOf } from "../dynamics/sleep";
export { linkAttachments } from "../features/cloth/attachments";
export { buildFabric } from "../features/cloth/build-fabric";
export { clothChanged } from "../features/cloth/cloth";
export { FLAT_BEND } from "../geometry/manifolds/mesh-edge";
export { measureCompound } from "../geometry/shapes/compound";
export { MAX_HULL_VERTICES } from "../geometry/shapes/hull";
export { EDGE_FLAG_BITS } from "../geometry/shapes/mesh";
export { MAX_COOKED_DEPTH } from "../geometry/trees/node";
export { events as EVENTS, listeners as LISTENERS } from "../model/events";
export { model as MODEL } from "../model/model";
export { bodyTargetChanged } from "../model/motion";
export { filtering as FILTERING } from "../model/pair";
export { wake, wakeAll } from "../model/wake";
export {
  bodyEnabledChanged,
  bodyMassChanged,
  bodyTeleported,
  bodyTypeChanged,
  colliderTuned,
  refilterCollider,
} from "../pipeline/changes";
export { hashWorld } from "../pipeline/hash";
export { finishMotion, offerMotion, serve } from "../pipeline/lead";
export { toggleGuesses } from "../pipeline/guesses";
export { prepareToSave, relinkWorld } from "../pipeline/relink";
export { stepContacts, stepMotion, stepPairs } from "../pipeline/step";
export { timers as TIMERS } from "../pipeline/timers";
export {
  bodyCoasts,
  bodyCreated,
  bodyHasArrived,
  bodyHasTarget,
  bodyVelocityChanged,
  createBody,
  destroyBody,
  dropTarget,
  pushBody,
  pushBodyAt,
  resetFiltering,
} from "./bodies";
export {
  characterCreated,
  characterReportChanged,
  characterTeleported,
  createCharacter,
  destroyCharacter,
  findCharacterGround,
  launchCharacter,
  pushCharacter,
  setWearer,
} from "./characters";
export { fitCharacterHeight } from "../pipeline/crouching";
export {
  particleCount,
  virtualParticleCount,
  writeIndices,
  writeLocalPositions,
  writeNormals,
  writeSources,
  writeVirtualParticles,
  writeWorldPositions,
} from "./cloth-readouts";
export {
  addParticle,
  clothCreated,
  clothMoved,
  createCloth,
  destroyCloth,
  readClothMotion,
  refilterCloth,
  resizeAttachments,
  resizeWords,
  writeClothMotion,
  splitParticle,
  writeRestPositions,
} from "./cloths";
export { colliderCreated, colliderReshaped, createCollider, destroyCollider, destroyCollidersOf } from "./colliders";
export { writeContactPoints } from "./contact-points";
export { modifiableContact, refilterWorld, setPairFlags, wakeModifiable } from "./contacts";
export {
  couplingChanged,
  couplingForce,
  createGear,
  createPulley,
  destroyCoupling,
  pulleyChanged,
  pulleySpan,
} from "./couplings";
export {
  anyJointOf,
  createJoint,
  destroyJoint,
  jointCreated,
  jointDrivesChanged,
  jointFramesChanged,
  jointRowsChanged,
  jointSettingsOf,
  jointStrengthChanged,
  measureJoint,
} from "./joints";
export {
  awakeBodyCount,
  createWorkspace,
  exchange,
  initWorld,
  listStateSpans,
  memoryInUse,
  stateRestored,
} from "./memory";
export { listMovedBodies, poseVersion, writePoses } from "./poses";
export { castRays, runQuery, sceneQuery as SCENE_QUERY } from "./queries";
export { createRecord, findDifferences, offerId, resizeList } from "./saving";
export { createRope, destroyRope } from "./ropes";
export { allocateCooked, bodyHasMeshOrPlane, freeCooked } from "./shapes";
export { maxTouchCount, writeTouches } from "./touches";
export { INFINITE_MASS, INFINITE_MOMENTS } from "../model/body";
export { createVehicle, destroyVehicle, refreshVehicle, resizeWheels, vehicleChanged } from "./vehicles";
export { findBadTarget, setDriveTargets, setKinematicTargets } from "./targets";
