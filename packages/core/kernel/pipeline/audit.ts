// The checked build's inspection of every cross-reference, after each step.
import { addressOf, at } from "../base/language";
import { allFinite, xyzOf } from "../base/math/vec3";
import { Values } from "../base/memory/arrays";
import { scratchValues } from "../base/memory/scratch";
import { broadPhase } from "../collision/broad-phase";
import { mayPair } from "../collision/filter";
import { COLORS, Coloring } from "../constraints/coloring";
import { contactSolver } from "../constraints/contact/batch";
import { jointSolver } from "../constraints/joint/batch";
import { joints } from "../constraints/joint/joint";
import { MAX_POINTS } from "../geometry/manifolds/patch";
import { shapeAabb } from "../geometry/shapes/properties";
import { Child } from "../geometry/trees/node";
import { Node, Tree, isLeaf, proxyOf } from "../geometry/trees/tree";
import { awakeContactOf } from "../model/awake-contact";
import { Body, BodyType, Health } from "../model/body";
import { contactOf } from "../model/contact";
import { Edge } from "../model/edge";
import { awakeBodies, awakeContactEdges, awakeContacts, awakeJoints, bodies, colliders } from "../model/model";

export function audit(): void {
  let awakeCount = 0;
  let contactEnds = 0;
  for (let id = 0; id < bodies.idLimit; id++) {
    if (!bodies.has(id)) continue;
    const body = bodies.at(id);
    auditBody(body);
    awakeCount += i32(body.isAwake);
    contactEnds += body.edges.length - body.jointCount;
  }
  assert(awakeCount == awakeBodies.length);
  assert(contactEnds == 2 * broadPhase.pairs.count);
  for (let i = 0; i < awakeContactEdges.length; i++) assert(awakeContactEdges.at(i).awakeIndex == i);
  assert(awakeContacts.length == awakeContactEdges.length);
  for (let i = 0; i < awakeJoints.length; i++) assert(awakeJoints.at(i).awakeIndex == i);
  auditJoints();
  auditTree(broadPhase.staticTree);
  auditTree(broadPhase.movingTree);
}

/** Call once the constraints are in batches. No dynamic body may be in two constraints that can be solved at once. */
export function auditColors(): void {
  let claims = createClaims();
  for (let i = 0; i < 4 * contactSolver.coloring.batchCount; i++) {
    const manifold = contactSolver.slots.at(i).manifold;
    if (manifold) claimBodies(manifold.contact, contactSolver.coloring, i >> 2, claims);
  }
  if (!jointSolver.coloring.batchCount) return;
  claims = createClaims();
  for (let batch = 0; batch < jointSolver.coloring.starts.at(COLORS + jointSolver.coloring.regionCount); batch++) {
    const lanes = jointSolver.lanes.at(batch);
    for (let lane = 0; lane < lanes.count; lane++) claimBodies(lanes.at(lane), jointSolver.coloring, batch, claims);
  }
}

/** For each awake body, the last batch that acted on it. */
function createClaims(): Values<i32> {
  const claims = scratchValues<i32>(awakeBodies.length);
  memory.fill(addressOf(claims), 0xff, usize(awakeBodies.length) * sizeof<i32>());
  return claims;
}

function claimBodies(edge: Edge, coloring: Coloring, batch: i32, claims: Values<i32>): void {
  assert(edge.isActive);
  const starts = coloring.starts;
  let part = 0;
  while (starts.at(part + 1) <= batch) part++;
  for (let side = 0; side < 2; side++) {
    const body = side ? edge.bodyB : edge.bodyA;
    if (!body.isAwakeDynamic) continue;
    const last = claims.at(body.awakeIndex);
    assert(last != batch);
    // A body is in each colour of the border at most once, and in the constraints of at most one region.
    if (part >= COLORS) assert(last < starts.at(COLORS) || last >= starts.at(part));
    else if (part) assert(last < starts.at(part));
    claims.set(body.awakeIndex, batch);
  }
}

function auditBody(body: Body): void {
  assert(body.health == Health.Healthy && allFinite(body.center + body.pose.position + body.pose.rotation));
  assert(allFinite(body.linearVelocity + body.angularVelocity));
  if (body.isAwake) {
    assert(awakeBodies.at(body.awakeIndex) == body);
    assert(body.enabled && body.type != BodyType.Static);
  }
  const tree = body.type == BodyType.Static ? broadPhase.staticTree : broadPhase.movingTree;
  let colliderCount = 0;
  let contactCount = 0;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    colliderCount++;
    contactCount += collider.contacts.length;
    assert(!collider.next || collider.next!.previous == collider);
    assert(collider.body == body && colliders.at(collider.id) == collider);
    assert(body.enabled ? collider.tree == tree : !collider.tree);
    assert(allFinite(xyzOf(collider.bounds.upper - collider.bounds.lower)));
    assert(collider.bounds.contains(shapeAabb(collider.shape, collider.pose)));
  }
  assert(colliderCount == body.colliderCount && contactCount == body.edges.length - body.jointCount);
  for (let i = 0; i < body.edges.length; i++) {
    const edge = body.edges.at(i);
    assert(edge.isJoint == i < body.jointCount);
    assert(edge.bodyA == body ? edge.indexInA == i : edge.bodyB == body && edge.indexInB == i);
    if (edge.bodyA == body) auditEdge(edge);
  }
}

function auditEdge(edge: Edge): void {
  const a = edge.bodyA;
  const b = edge.bodyB;
  if (a.isAwake || b.isAwake) assert(edge.awakeIndex >= 0);
  if (edge.isActive && a.isDynamic && b.isDynamic && a.enabled && b.enabled) assert(a.isAwake == b.isAwake);
  const contact = contactOf(edge);
  if (!contact) return;
  assert(contact.awakeIndex < 0 || (awakeContactOf(contact).bodyA == a && awakeContactOf(contact).bodyB == b));
  assert(a.enabled && b.enabled && mayPair(contact.colliderA, contact.colliderB));
  assert(contact.colliderA.shape.kind >= contact.colliderB.shape.kind);
  assert(broadPhase.pairs.find(contact.key) == contact);
  assert(contact.colliderA.contacts.at(contact.indexInColliderA) == contact);
  assert(contact.colliderB.contacts.at(contact.indexInColliderB) == contact);
  for (let manifold = contact.manifold; manifold; manifold = manifold.next) {
    assert(manifold.contact == contact && u32(manifold.count - 1) < u32(MAX_POINTS));
    assert(allFinite(manifold.normal + manifold.shift + manifold.separations));
  }
}

function auditTree(tree: Tree): void {
  const root = tree.root;
  assert((root ? auditNode(root) : 0) + tree.pendingLeaves.length == tree.leafCount);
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
    assert(node.isStale || node.holds(lane, proxy.bounds));
  } else {
    const inner = at<Node>(child);
    assert(inner.parent == node && i32(inner.lane) == lane && inner.height < node.height);
    assert(node.isStale || (!inner.isStale && node.holds(lane, inner.enclosure())));
  }
}

function auditJoints(): void {
  for (let id = 0; id < joints.idLimit; id++) {
    if (!joints.has(id)) continue;
    const joint = joints.at(id);
    assert(joint.isJoint && joint.bodyA != joint.bodyB);
    assert(joint.bodyA.edges.at(joint.indexInA) == joint && joint.bodyB.edges.at(joint.indexInB) == joint);
    assert(joint.awakeIndex < 0 || awakeJoints.at(joint.awakeIndex) == joint);
    assert(joint.rows.length == popcnt<i32>(joint.rowSet));
    assert(joint.isActive == (joint.settings.enabled && !joint.broken));
    assert(joint.blocksCollision == (joint.isActive && !joint.settings.collide));
  }
}
