// A digest of the simulation's state. It follows ids and never addresses, so equal worlds agree wherever they lie.
import { hashJoints } from "./joints/inspect";
import { hashCloths } from "./cloth/readout";
import { world } from "./world";

/** One round of a multiply-and-fold hash. */
export function mix(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15);
  return product ^ (product >> 29);
}

export function mixVector(hash: u64, vector: v128): u64 {
  // The bits of a NaN differ between processors.
  assert(i32x4.all_true(f32x4.eq(vector, vector)));
  return mix(mix(hash, i64x2.extract_lane(vector, 0)), i64x2.extract_lane(vector, 1));
}

export function hashWorld(): u64 {
  return hashCloths(hashJoints(hashContacts(hashBodies(mixVector(1, world.gravity)))));
}

function hashBodies(hash: u64): u64 {
  for (let id = 0; id < world.bodies.idLimit; id++) {
    if (!world.bodies.has(id)) continue;
    const body = world.bodies.at(id);
    hash = mix(hash, (u64(id) << 32) | (u64(body.type) << 2) | (u64(body.enabled) << 1) | u64(body.isAwake));
    hash = mixVector(mixVector(hash, body.pose.position), body.pose.rotation);
    hash = mixVector(mixVector(hash, body.linearVelocity), body.angularVelocity);
    hash = mixVector(mixVector(hash, body.force), body.torque);
  }
  return hash;
}

function hashContacts(hash: u64): u64 {
  for (let i = 0; i < world.awakeContacts.length; i++) {
    for (let manifold = world.awakeContacts.at(i).manifold; manifold; manifold = manifold.next) {
      hash = mixVector(mixVector(hash, manifold.forces), manifold.friction);
    }
  }
  return hash;
}
