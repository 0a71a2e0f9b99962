import { F4, zero4 } from "../../base/math/lanes";
import { Mat3 } from "../../base/math/mat3";
import { Pose } from "../../base/math/pose";
import { Vec3 } from "../../base/math/vec3";
import { Records, Values } from "../../base/memory/arrays";
import { Body } from "../../model/body";
import { Attachment } from "./attachments";
import { BodyProxy } from "./body-proxy";
import { Cloth } from "./cloth";
import { Obstacle, Plane } from "./obstacle";
import { QuadPair, SelfCollisionPair } from "./self-collision";
import { VirtualParticle } from "./virtual-particles";

/**
 * All that one cloth needs during one step, in scratch.
 *
 * Cloths that may collide with each other, or move the same body, form an island and take their substeps together. An
 * island reads and writes nothing of any other, so islands can run on different threads.
 */
@record
export class ClothStep {
  /** From local space to the particles' positions, at the end of the substep and at its start. */
  frame!: Pose;
  lastFrame!: Pose;
  frameVelocity!: Vec3;
  frameSpin!: Vec3;
  /** What a substep adds to every displacement, and the share of the last that it keeps. */
  kick!: Vec3;
  kept!: f32;
  /** Whether `kicks` are in use, and for how long those of the air are held (s). */
  hasKicks!: bool;
  airTime!: f32;
  /** For each set of tethers, the part of their error that they take up. */
  tetherShares!: F4;
  /** In a substep, if it can tear: the most that a tether moves a particle (m), and that all push on bodies (kg·m). */
  mostTetherPull!: f32;
  mostTetherPush!: f32;
  /** What they have pushed so far in this substep. */
  tetherPush!: f32;
  /** The adaptive one in hand. */
  virtual!: Embedded<VirtualParticle>;

  cloth!: Cloth;
  substeps!: i32;
  /** The substep in progress, from 0, and its length (s). */
  substep!: i32;
  h!: f32;
  /** The part of the step that is still to go at the end of this substep. */
  remaining!: f32;
  /** The farthest that any particle went in the whole step (m), or NaN. */
  travel!: f32;

  /** Whether its passes go to the thread pool. If not, its island has a thread to itself. */
  sharesThreads!: bool;
  /** Whether something outside it has moved or changed. */
  isDisturbed!: bool;
  /** Whether it hangs from anything that it cannot move. */
  isAnchored!: bool;
  /** The farthest that its anchors and an obstacle which cannot yield, and has touched it in this step, part in a substep (m). */
  drive!: f32;
  /** As `Cloth.press`, so far. */
  press!: f32;
  /** If it can tear: for each edge, the greatest strain that a blow has given it in this step, or 0. */
  blows!: Values<f32>;
  /** Whether any has, so that it will tear when the step ends. */
  givesWay!: bool;
  /** How far what it hangs from moves in this substep, on average. */
  anchorStride!: Vec3;
  /** The mean of those anchors' positions, and their covariance (m²). */
  anchorCenter!: Vec3;
  anchorSpread!: Mat3;
  proxies!: Records<BodyProxy>;
  proxyCount!: i32;
  /** By the body's id. All cloths share it, since entries are checked. */
  proxyPlaces!: Values<i32>;
  obstacles!: Records<Obstacle>;
  obstacleCount!: i32;
  /** If there are obstacles: for each slot, whether it has been pinched in this step. */
  wasPinched!: Values<bool>;
  /** If there are virtual particles: for each slot, the tangent plane of the obstacle in hand. */
  planes!: Values<Plane>;
  /** For each quad: the pass over an obstacle that its planes are from. `pass` counts those. */
  planePasses!: Values<i32>;
  pass!: i32;
  /** For each quad, 1 + the first of the cloth's virtual particles there, or 0; and the same for the next of each. */
  firstVirtuals!: Values<i32>;
  nextVirtuals!: Values<i32>;
  /** For each slot: what the forces that differ between particles add to its displacement in a substep. */
  kicks!: Values<Vec3>;
  /** For each slot of an inflated cloth: the gradient of the volume. */
  gradients!: Values<Vec3>;
  /** And its position before the fabric's constraints acted. */
  unsolved!: Values<Vec3>;
  /** One for each attachment of a particle that is no stray. */
  attachmentCount!: i32;
  attachments!: Records<Attachment>;
  attachmentsBySlot!: Values<Attachment | null>;

  /** The first of its island, and the one after it. */
  leader!: ClothStep;
  next!: ClothStep | null;
  /** The leader has those of the whole island. */
  selfCollisionPairs!: SelfCollisionPair | null;
  /** The quads that they find near each other, and how many there is room for. */
  nearQuads!: Records<QuadPair>;
  nearQuadRoom!: i32;
  /** Whether they had more quads near each other than there was room for. */
  wasCrowded!: bool;

  proxyOf(body: Body): BodyProxy {
    const place = this.proxyPlaces.at(body.id);
    if (u32(place) < u32(this.proxyCount) && this.proxies.at(place).body == body) return this.proxies.at(place);
    this.proxyPlaces.set(body.id, this.proxyCount);
    const proxy = this.proxies.at(this.proxyCount++);
    proxy.body = body;
    proxy.twin = proxy;
    proxy.attachedMass = 0;
    proxy.grip = proxy.gripMoment = zero4();
    proxy.isFirst = true;
    proxy.isSolid = proxy.isHeld = proxy.pinches = proxy.isTaut = false;
    return proxy;
  }

  /** Makes the two islands one. */
  join(other: ClothStep): void {
    const leader = this.leader;
    const first = other.leader;
    if (first == leader) return;
    let last = first;
    for (let step: ClothStep | null = first; step; step = step.next) {
      step.leader = leader;
      last = step;
    }
    last.next = leader.next;
    leader.next = first;
  }
}
