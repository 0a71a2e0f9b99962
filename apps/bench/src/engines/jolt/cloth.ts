// Cloth as a Jolt soft body: rigid edges, with long-range tethers to the pins.
import { IDENTITY, ORIGIN, triples } from "../../math.js";
import type { Cloth } from "../../scenes/format.js";
import { gatherPoints } from "../common.js";
import type { Jolt, PhysicsSystem } from "./types.js";

// The defaults (5 iterations, rigid shear) blow up on the grid. These are the cheapest settings found that pass.
const GRID_ITERATIONS = 7;
const IRREGULAR_ITERATIONS = 9;
const SHEAR_COMPLIANCE = 0.1;

/** Adds a cloth, and returns the function that reads its points. */
export function addCloth(
  J: Jolt,
  system: PhysicsSystem,
  cloth: Cloth,
  friction: number,
  layer: number,
): (out: Float32Array) => void {
  const points = triples(cloth.positions);
  const shared = new J.SoftBodySharedSettings();
  const vertex = new J.SoftBodySharedSettingsVertex();
  points.forEach((point, i) => {
    const mInvMass = cloth.pinned.includes(i) ? 0 : points.length / cloth.mass;
    shared.mVertices.push_back(Object.assign(vertex, { mPosition: new J.Float3(...point), mInvMass }));
  });
  for (const corners of triples(cloth.triangles)) shared.AddFace(new J.SoftBodySharedSettingsFace(...corners, 0));
  const attributes = Object.assign(new J.SoftBodySharedSettingsVertexAttributes(), {
    mShearCompliance: SHEAR_COMPLIANCE,
    mLRAType: J.SoftBodySharedSettings_ELRAType_EuclideanDistance,
  });
  shared.CreateConstraints(attributes, 1, J.SoftBodySharedSettings_EBendType_None);
  shared.Optimize();

  const settings = new J.SoftBodyCreationSettings(shared, new J.RVec3(...ORIGIN), new J.Quat(...IDENTITY), layer);
  Object.assign(settings, {
    mNumIterations: cloth.grid ? GRID_ITERATIONS : IRREGULAR_ITERATIONS,
    mUpdatePosition: false,
    mAllowSleeping: false,
    mFriction: friction,
    mVertexRadius: cloth.thickness,
  });
  const body = system.GetBodyInterface().CreateSoftBody(settings);
  system.GetBodyInterface().AddBody(body.GetID(), J.EActivation_Activate);

  const motion = J.castObject(body.GetMotionProperties(), J.SoftBodyMotionProperties);
  const [first, second] = [0, 1].map(
    (i) => J.getPointer(motion.GetVertex(i)) + J.SoftBodyVertexTraits.prototype.mPositionOffset,
  );
  return (out) => gatherPoints(out, J.HEAPF32, first, second);
}
