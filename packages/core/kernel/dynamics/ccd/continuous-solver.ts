// Continuous collision detection (CCD). Contacts look ahead as far as a body is thick. A body that has just moved
// farther is put back at its first time of impact. It is not stopped, so the next step's contact takes the blow.
import { addressOf, at, sizeOf } from "../../base/language";
import { zero4 } from "../../base/math/lanes";
import { identity } from "../../base/math/quat";
import { minf } from "../../base/math/scalar";
import { dot, scale, wOf } from "../../base/math/vec3";
import { Values } from "../../base/memory/arrays";
import { List, RecordList } from "../../base/memory/list";
import { scratchValues } from "../../base/memory/scratch";
import { sortKeys } from "../../base/memory/sort";
import { stackAlloc, stackFree } from "../../base/memory/stack";
import { Hit, SceneTraversal, stackSceneTraversal } from "../../collision/scene-queries";
import { ShapeCast, StartRule, stackShapeCast } from "../../geometry/casts/shape-cast";
import { signedDistance } from "../../geometry/distance/point";
import { innerCenter, innerRadius } from "../../geometry/shapes/properties";
import { Shape } from "../../geometry/shapes/shape";
import { Proxy, Tree, traverseOverlaps } from "../../geometry/trees/tree";
import { Body } from "../../model/body";
import { Collider } from "../../model/collider";
import { pairKey } from "../../model/contact";
import { awakeBodies, colliders } from "../../model/model";
import { outcomes } from "../move-bodies";
import { detectCrossing } from "./crossings";
import { moveToImpact, retrace, travelOf } from "./motion";
import { CcdResponse, isFast, isFastTrigger, responseOf } from "./rules";

/** A fast body's collider, and the box around its whole path. */
@record
class SweptProxy extends Proxy {
  collider!: Collider;
}

@record
class ContinuousSolver {
  /** Stands in for a shape that is already sunk in its target. */
  core!: Embedded<Shape>;
  /** The earliest so far. It has a normal only if contacts have failed to stop the body. */
  hit!: Embedded<Hit>;
  proxies!: Embedded<RecordList<SweptProxy>>;
  proxyTree!: Embedded<Tree>;
  /** The keys of the pairs in which both colliders move, and of the unsolved ones. They wait for the rest. */
  movingPairs!: Embedded<List<u64>>;
  unsolvedPairs!: Embedded<List<u64>>;
  /** For each awake body, the share of its step that it may keep, or −1 if it is not fast. */
  times!: Values<f32>;
  cast!: ShapeCast;
  walk!: SceneTraversal;
  isPenetrating!: bool;

  /** Returns a body's first time of impact with what is not fast itself, and lists the other pairs. */
  findTimeOfImpact(body: Body): f32 {
    const hit = this.hit;
    hit.clear(1);
    this.isPenetrating = false;
    for (let collider = body.firstCollider; collider; collider = collider.next) this.trace(collider);
    body.isPenetrating = this.isPenetrating || hit.distance < 1;
    if (hit.distance < 1 && !colliders.at(hit.collider).body.isDynamic) {
      // A spinning body can satisfy its contacts while its centre drives on, so that speed is taken away here.
      const approach = dot(body.linearVelocity - colliders.at(hit.collider).body.linearVelocity, hit.normal);
      body.linearVelocity -= scale(hit.normal * body.translationFreedom, minf(approach, 0));
    }
    return hit.distance;
  }

  /** For a body that is not fast itself. */
  traceFastTriggers(body: Body): void {
    for (let collider = body.firstCollider; collider; collider = collider.next)
      if (isFastTrigger(collider)) this.trace(collider);
  }

  /** Casts a collider against what would stop it on its path, and lists the other pairs there. */
  private trace(collider: Collider): void {
    const body = collider.body;
    const travel = travelOf(body);
    const path = this.proxies.append();
    path.collider = collider;
    retrace(this.cast, collider, null);
    path.bounds = this.cast.path.swayed(collider.bounds, body.center);
    this.walk.start(path.bounds.center() - travel, path.bounds.halfSize(), travel);
    path.bounds = path.bounds.swept(-travel);

    for (let other = this.walk.next(1); other; other = this.walk.next(1)) {
      if (this.isFastBody(other.body)) continue;
      const response = responseOf(collider, other);
      if (response == CcdResponse.Stops && body.isDynamic) this.castAgainst(collider, other, null);
      else this.defer(collider, other, response);
    }
  }

  /** The world's trees only know where fast bodies have ended up, so their paths get a tree of their own. */
  pairFastBodies(): void {
    const paths = this.proxies;
    const tree = this.proxyTree;
    for (let i = 0; i < paths.length; i++) {
      if (paths.at(i).collider.body.ccd || paths.at(i).collider.trigger) tree.insert(paths.at(i));
      else paths.at(i).tree = null;
    }
    if (!tree.leafCount) return;
    tree.refresh();
    for (let i = 0; i < paths.length; i++) {
      const own = paths.at(i).collider;
      const walk = traverseOverlaps(tree, paths.at(i).bounds);
      for (let proxy = walk.next(); proxy; proxy = walk.next()) {
        const other = changetype<SweptProxy>(proxy).collider;
        this.defer(own, other, responseOf(own, other));
      }
      walk.end();
    }
    for (let i = 0; i < paths.length; i++) if (paths.at(i).tree) tree.remove(paths.at(i));
    tree.refresh();
    tree.pendingLeaves.dispose();
  }

  private isFastBody(body: Body): bool {
    return body.isAwake && this.times.at(body.awakeIndex) >= 0;
  }

  private defer(a: Collider, b: Collider, response: CcdResponse): void {
    if (response == CcdResponse.Ignored) return;
    (response == CcdResponse.Passes ? this.unsolvedPairs : this.movingPairs).push(pairKey(a.id, b.id));
  }

  /** Takes the pairs in order of key, which does not depend on the trees, and empties the list. */
  settle(pairs: List<u64>): void {
    const keys = sortKeys(pairs.items, scratchValues<u64>(pairs.length), pairs.length);
    for (let i = 0; i < pairs.length; i++) {
      if (i > 0 && keys.at(i) == keys.at(i - 1)) continue;
      const first = colliders.at(i32(keys.at(i) >> 32));
      const second = colliders.at(i32(keys.at(i)));
      const swaps = first.shape.isScenery || (!first.body.isDynamic && !second.shape.isScenery);
      const a = swaps ? second : first;
      const b = swaps ? first : second;
      if (pairs == this.unsolvedPairs) detectCrossing(this.cast, a, b);
      else this.solvePair(a, b);
    }
    pairs.dispose();
  }

  private solvePair(a: Collider, b: Collider): void {
    this.hit.clear(1);
    this.castAgainst(a, b, b.body);
    const time = this.hit.distance;
    if (time == 1) return;
    // Nothing holds a kinematic body back, so it takes the other along.
    moveToImpact(a.body, time, b.body.isDynamic ? null : b.body);
    if (b.body.isDynamic) moveToImpact(b.body, time, null);
  }

  /** Offers `hit` the time in the step at which the collider hits the other. */
  private castAgainst(collider: Collider, other: Collider, viewer: Body | null): void {
    for (let part = 0; part < collider.shape.partCount; part++) {
      retrace(this.cast, collider, viewer);
      this.cast.narrowToPart(part);
      this.castPart(collider, other);
    }
  }

  private castPart(collider: Collider, other: Collider): void {
    const cast = this.cast;
    const radius = innerRadius(cast.shape);
    // It must sink in a little, or sliding over a floor would count as hitting it.
    cast.gap = -minf(collider.slop * 2, radius * 0.25);
    cast.startRule = StartRule.Penetrate;
    if (cast.against(other)) {
      const keepsSinking = cast.separation < cast.gap * 2.25;
      this.hit.offer(other, cast.reach, zero4(), keepsSinking ? cast.normal : zero4());
    }
    if (!cast.startsPenetrating) return;

    // It was sunk already, and may sink further on each step. Its centre, at least, must stay outside.
    this.isPenetrating = true;
    const center = innerCenter(cast.shape);
    cast.path.moveTo(1);
    const end = cast.path.pose.apply(center);
    cast.path.moveTo(0);
    const start = cast.path.pose.apply(center);
    const room = minf(wOf(signedDistance(other.shape, other.pose.unapply(start), radius)), radius);
    if (room <= 0) return;
    this.core.radius = room * 0.5;
    cast.begin(this.core, start, identity(), end - start, 1);
    cast.slop = collider.slop;
    cast.startRule = StartRule.Block;
    if (cast.against(other)) this.hit.offer(other, cast.reach, zero4(), cast.normal);
  }
}

/** Call after moving the bodies. */
export function solveContinuous(): void {
  const ccd = at<ContinuousSolver>(stackAlloc(sizeOf<ContinuousSolver>()));
  memory.fill(addressOf(ccd), 0, sizeOf<ContinuousSolver>());
  ccd.cast = stackShapeCast();
  ccd.walk = stackSceneTraversal();

  // Moving a body back changes the trees, so it waits until all the walking is done.
  const awake = awakeBodies;
  const times = (ccd.times = scratchValues<f32>(awake.length));
  for (let i = 0; i < awake.length; i++) times.set(i, outcomes.needsCcd(i) && isFast(awake.at(i)) ? 1 : -1);
  for (let i = 0; i < awake.length; i++) {
    if (times.at(i) >= 0) times.set(i, ccd.findTimeOfImpact(awake.at(i)));
    else if (outcomes.needsCcd(i)) ccd.traceFastTriggers(awake.at(i));
  }
  for (let i = 0; i < awake.length; i++) if (abs<f32>(times.at(i)) < 1) moveToImpact(awake.at(i), times.at(i), null);

  ccd.pairFastBodies();
  ccd.settle(ccd.movingPairs);
  ccd.settle(ccd.unsolvedPairs);
  ccd.proxies.dispose();
  stackFree(addressOf(ccd));
}
