// A pinned joint's rows push both bodies at one point, between their anchors. Pushing each at its own would make a couple
// across the gap. The gap of a swing lags behind the pull, so that couple would brake it.
import { laneOf } from "../../base/math/lanes";
import { maxf, reciprocalOrZero } from "../../base/math/scalar";
import { Vec3, cross, lengthSquared, scale } from "../../base/math/vec3";
import { loadLane } from "../../base/math/wide";
import { JointBatch } from "../joint/batch";
import { solver } from "../solver";

/** A joint that is open by more than this share of its arm has no one pivot. A swing opens it by a quarter of (ω·h)². */
const WIDEST_GAP: f32 = 0.1;

@record
export class Pivot {
  /** From each anchor. The lighter body has the farther to reach. */
  fromA!: Vec3;
  fromB!: Vec3;

  place(batch: JointBatch, lane: i32): void {
    const inverseMassA = laneOf(batch.a.inverseMass.sum(), lane);
    const share = inverseMassA * reciprocalOrZero(inverseMassA + laneOf(batch.b.inverseMass.sum(), lane));
    const armA = lengthSquared(loadLane(batch.a.arm, lane));
    const armB = lengthSquared(loadLane(batch.b.arm, lane));
    const perArm: f32 = 1 / maxf(armA * share + armB * (1 - share), 1e-12);
    const gap = loadLane(batch.separation, lane);
    // The couple also fades once the load calls for added inertia, at h·|p|·r/I = 1, since it would twist a light link.
    const turning = laneOf(batch.a.turningResponse + batch.b.turningResponse, lane) * solver.h * 0.25;
    const load = lengthSquared(scale(loadLane(batch.impulse, lane), turning));
    const excess = (lengthSquared(gap) / (WIDEST_GAP * WIDEST_GAP) + load) * perArm;
    const bridged = scale(gap, 1 / (excess * excess + 1));
    this.fromA = scale(bridged, share);
    this.fromB = this.fromA - bridged;
  }

  /** How the bodies slip there while their anchors keep pace. Holding that to zero would make a fast top whirl. */
  slip(spinA: Vec3, spinB: Vec3): Vec3 {
    return cross(spinB, this.fromB) - cross(spinA, this.fromA);
  }
}
