// The joints' part in the world's hash and in the checked build's audit.
import { mix, mixVector } from "../hash";
import { world } from "../world";

export function hashJoints(hash: u64): u64 {
  for (let id = 0; id < world.joints.idLimit; id++) {
    if (!world.joints.has(id)) continue;
    const joint = world.joints.at(id);
    hash = mix(hash, (u64(id) << 32) | (u64(joint.rowSet) << 2) | (u64(joint.broken) << 1) | u64(joint.binds));
    hash = mixVector(mix(hash, reinterpret<u32>(joint.twist)), joint.pointForce);
    for (let i = 0; i < joint.rows.length; i++) {
      const row = joint.rows.at(i);
      hash = mixVector(mixVector(mixVector(hash, row.register(0)), row.register(1)), row.register(2));
    }
  }
  return hash;
}

export function auditJoints(): void {
  for (let id = 0; id < world.joints.idLimit; id++) {
    if (!world.joints.has(id)) continue;
    const joint = world.joints.at(id);
    assert(joint.isJoint && joint.bodyA != joint.bodyB);
    assert(joint.bodyA.links.at(joint.indexInA) == joint && joint.bodyB.links.at(joint.indexInB) == joint);
    assert(joint.awakeIndex < 0 || world.awakeJoints.at(joint.awakeIndex) == joint);
    assert(joint.rows.length == popcnt<i32>(joint.rowSet));
    assert(joint.binds == (joint.settings.enabled && !joint.broken));
    assert(joint.blocksCollision == (joint.binds && !joint.settings.collide));
  }
}
