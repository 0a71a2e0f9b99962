// The checked build's inspection of every cross-reference, after each step.
import { Body, BodyType } from "./bodies/body";
import { Child, Node, Tree, isLeaf, proxyOf } from "./broadphase/tree";
import { contactOf } from "./contacts/contact";
import { digestOf } from "./contacts/digest";
import { mayPair } from "./contacts/filter";
import { Link } from "./islands/link";
import { auditJoints } from "./joints/inspect";
import { at } from "./language";
import { Bounds } from "./math/bounds";
import { spread } from "./math/wide";
import { shapeBounds } from "./shapes/properties";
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

function auditBody(body: Body): void {
  if (body.isAwake) {
    assert(world.awakeBodies.at(body.awakeIndex) == body);
    assert(body.enabled && body.type != BodyType.Static);
  }
  const tree = body.type == BodyType.Static ? world.broadPhase.staticTree : world.broadPhase.movingTree;
  for (let collider = body.firstCollider; collider; collider = collider.next) {
    assert(collider.body == body && world.colliders.at(collider.id) == collider);
    assert(body.enabled ? collider.tree == tree : !collider.tree);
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
