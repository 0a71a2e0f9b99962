// The checked build's inspection of every cross-reference, after each step.
import { Body, BodyType } from "./bodies/body";
import { Child, Node, Tree, isLeaf, proxyOf } from "./broadphase/tree";
import { contactOf } from "./contacts/contact";
import { digestOf } from "./contacts/digest";
import { mayPair } from "./contacts/filter";
import { Link } from "./islands/link";
import { auditJoints } from "./joints/inspect";
import { addressOf, at } from "./language";
import { Bounds } from "./math/bounds";
import { allFinite, xyzOf } from "./math/vec3";
import { spread } from "./math/wide";
import { Values } from "./memory/arrays";
import { scratchValues } from "./memory/scratch";
import { MAX_POINTS } from "./narrowphase/patch";
import { runtime } from "./runtime";
import { shapeBounds } from "./shapes/properties";
import { COLORS, Coloring } from "./solver/coloring";
import { Health } from "./solver/faults";
import { world } from "./world";

export function audit(): void {
  let awakeBodies = 0;
  let contactEnds = 0;
  for (let id = 0; id < world.bodies.idLimit; id++) {
    if (!world.bodies.has(id)) continue;
    const body = world.bodies.at(id);
    auditBody(body);
    awakeBodies += i32(body.isAwake);
    contactEnds += body.links.length - body.jointCount;
  }
  assert(awakeBodies == world.awakeBodies.length);
  assert(contactEnds == 2 * world.broadPhase.pairs.count);
  for (let i = 0; i < world.awakeContacts.length; i++) assert(world.awakeContacts.at(i).awakeIndex == i);
  assert(world.digests.length == world.awakeContacts.length);
  for (let i = 0; i < world.awakeJoints.length; i++) assert(world.awakeJoints.at(i).awakeIndex == i);
  auditJoints();
  auditTree(world.broadPhase.staticTree);
  auditTree(world.broadPhase.movingTree);
}

/** Call once the constraints are in batches. No dynamic body may be in two constraints that can be solved at once. */
export function auditColors(): void {
  const contacts = runtime.solver.contacts;
  const joints = runtime.solver.joints;
  let claims = createClaims();
  for (let i = 0; i < 4 * contacts.batchCount; i++) {
    const manifold = contacts.seats.at(i).manifold;
    if (manifold) claimBodies(manifold.contact, contacts.coloring, i >> 2, claims);
  }
  if (!joints.sweptCount) return;
  claims = createClaims();
  for (let batch = 0; batch < joints.coloring.starts.at(COLORS + joints.coloring.regions); batch++) {
    const lanes = joints.lanes.at(batch);
    for (let lane = 0; lane < lanes.count; lane++) claimBodies(lanes.at(lane), joints.coloring, batch, claims);
  }
}

/** For each awake body, the last batch that acted on it. */
function createClaims(): Values<i32> {
  const claims = scratchValues<i32>(world.awakeBodies.length);
  memory.fill(addressOf(claims), 0xff, usize(world.awakeBodies.length) * sizeof<i32>());
  return claims;
}

function claimBodies(link: Link, coloring: Coloring, batch: i32, claims: Values<i32>): void {
  assert(link.binds);
  const starts = coloring.starts;
  let part = 0;
  while (starts.at(part + 1) <= batch) part++;
  for (let side = 0; side < 2; side++) {
    const body = side ? link.bodyB : link.bodyA;
    if (!body.yields) continue;
    const last = claims.at(body.awakeIndex);
    assert(last != batch);
    // A colour of the border has each body once, and a region has its bodies to itself.
    if (part >= COLORS) assert(last < starts.at(COLORS) || last >= starts.at(part));
    else if (part) assert(last < starts.at(part));
    claims.set(body.awakeIndex, batch);
  }
}

function auditBody(body: Body): void {
  assert(body.health == Health.Sound && allFinite(body.center + body.pose.position + body.pose.rotation));
  assert(allFinite(body.linearVelocity + body.angularVelocity));
  if (body.isAwake) {
    assert(world.awakeBodies.at(body.awakeIndex) == body);
    assert(body.enabled && body.type != BodyType.Static);
  }
  const tree = body.type == BodyType.Static ? world.broadPhase.staticTree : world.broadPhase.movingTree;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    assert(collider.body == body && world.colliders.at(collider.id) == collider);
    assert(body.enabled ? collider.tree == tree : !collider.tree);
    assert(allFinite(xyzOf(collider.bounds.upper - collider.bounds.lower)));
    assert(collider.bounds.contains(shapeBounds(collider.shape, collider.pose)));
  }
  for (let i = 0; i < body.links.length; i++) {
    const link = body.links.at(i);
    assert(link.bodyA == body ? link.indexInA == i : link.bodyB == body && link.indexInB == i);
    if (link.bodyA == body) auditLink(link);
  }
}

function auditLink(link: Link): void {
  const a = link.bodyA;
  const b = link.bodyB;
  if (a.isAwake || b.isAwake) assert(link.awakeIndex >= 0);
  if (link.binds && a.isDynamic && b.isDynamic && a.enabled && b.enabled) assert(a.isAwake == b.isAwake);
  const contact = contactOf(link);
  if (!contact) return;
  assert(contact.awakeIndex < 0 || (digestOf(contact).bodyA == a && digestOf(contact).bodyB == b));
  assert(a.enabled && b.enabled && mayPair(contact.colliderA, contact.colliderB));
  assert(contact.colliderA.shape.kind >= contact.colliderB.shape.kind);
  assert(world.broadPhase.pairs.find(contact.key) == contact);
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
    assert(manifold.contact == contact && u32(manifold.count - 1) < u32(MAX_POINTS));
    assert(allFinite(manifold.normal + manifold.shift + manifold.separations));
  }
}

function auditTree(tree: Tree): void {
  const root = tree.root;
  assert((root ? auditNode(root) : 0) + tree.newcomers.length == tree.leafCount);
}

/** Returns the number of leaves below. */
function auditNode(node: Node): i32 {
  let leaves = 0;
  for (let lane = 0; lane < 4; lane++) {
    const child = node.children.at(lane);
    if (!child) continue;
    auditLane(node, lane, child);
    leaves += isLeaf(child) ? 1 : auditNode(at<Node>(child));
  }
  return leaves;
}

function auditLane(node: Node, lane: i32, child: Child): void {
  if (isLeaf(child)) {
    const proxy = proxyOf(child);
    assert(proxy.parent == node && proxy.lane == lane);
    assert(node.isStale || laneHolds(node, lane, proxy.bounds));
  } else {
    const inner = at<Node>(child);
    assert(inner.parent == node && inner.height < node.height);
    assert(node.isStale || (!inner.isStale && laneHolds(node, lane, inner.enclosure())));
  }
}

/** With the box inside out, the test for overlap is one for containment. */
function laneHolds(node: Node, lane: i32, box: Bounds): bool {
  return ((node.overlapping(spread(box.upper), spread(box.lower)) >> lane) & 1) != 0;
}
