// Brings a rope to its `length`, by feeding it through its first segment. Rope that is out stays where it is, so it runs
// over pulleys as real rope does.
import { ShapeKind } from "../kernel/generated/bindings.js";
import type { Vec3 } from "../math/types.js";
import { SpareVec3, ZERO, add, cross, norm, rotate } from "../math/vectors.js";
import { turnedTo } from "./layout.js";
import { MAX_SEGMENTS, alongX, createSegment, join } from "./parts.js";
import type { RopeObject } from "./rope.js";

/** In segments: the excess at which the first is split, or merged with the second. Over a half, so it never chatters. */
const MOST_EXCESS = 0.6;

/** In segments. */
const LEAST_LENGTH = 2 - MOST_EXCESS;

/** In segments: so near its goal, it has arrived. It is well above the rounding of `excess`. */
const ARRIVED = 1e-4;

/** Only its x changes. */
const along: Vec3 = /* @__PURE__ */ Object.assign(/* @__PURE__ */ new SpareVec3(), ZERO);

/** The greatest speed from which steps that each slow it by `change` stop within `distance`. */
function stoppingSpeed(distance: number, change: number, dt: number): number {
  return Math.min(Math.sqrt((change * change) / 4 + (2 * change * distance) / dt) - change / 2, distance / dt);
}

/** Call before each step. It does nothing to a rope that has its length. */
export function wind(rope: RopeObject, dt: number): void {
  const { material, segmentLength, view } = rope;
  const present = rope.presentLength;
  const left = Math.max(material.length ?? present, LEAST_LENGTH * segmentLength) - present;
  const isThere = Math.abs(left) < ARRIVED * segmentLength;
  if (isThere && !view.speed) return;

  const change = material.winchAcceleration * dt;
  const wanted = isThere ? 0 : Math.sign(left) * stoppingSpeed(Math.abs(left), change, dt);
  const eased = Math.max(view.speed - change, Math.min(wanted, view.speed + change));
  view.speed = Math.max(eased, isThere && !eased ? 0 : Math.min((LEAST_LENGTH * segmentLength - present) / dt, 0));
  const travel = view.speed * dt;
  const drawnIn = Math.min(travel, 0);
  while ((view.excess + drawnIn) / segmentLength < -MOST_EXCESS && rope.parts.segments.length > 2) merge(rope);
  while ((view.excess + drawnIn) / segmentLength > MOST_EXCESS && rope.parts.segments.length < MAX_SEGMENTS)
    split(rope);

  const link = rope.parts.links[0];
  along.x = view.excess + travel / 2;
  link.setTargetPosition(along);
  along.x = view.speed;
  link.setTargetLinearVelocity(along);
  view.excess += travel;
  fitFirstCollider(rope);
}

/** Gives it the length and the place that `PartSettings.collider` would, with no objects made. */
function fitFirstCollider({ engine, parts, segmentLength, view }: RopeObject): void {
  const { colliderView: collider, exports, heap } = engine;
  collider.address = parts.segments[0].view.firstCollider;
  if (!collider.address || collider.shape.kind !== ShapeKind.Capsule) return;
  heap.f32[collider.shape.halfSize + 1] = Math.max(segmentLength + view.excess, 0) / 2;
  heap.f32[collider.localPose.position] = view.excess / 2;
  exports.colliderReshaped(collider.address);
}

/** The far end of the first segment becomes a segment of its own. */
function split(rope: RopeObject): void {
  const { engine, parts, partSettings, segmentLength, view } = rope;
  const [first, second, ...rest] = parts.segments;
  engine.assertRoomFor({ bodies: 1, colliders: 1, joints: 2 });
  const rotation = first.getRotation();
  const arm = rotate(rotation, alongX(view.excess));
  const angularVelocity = first.getAngularVelocity();
  const feed = rotate(rotation, alongX(view.speed));
  const made = createSegment(engine, partSettings, {
    position: add(first.getPosition(), arm),
    rotation,
    linearVelocity: add(add(first.getLinearVelocity(), cross(angularVelocity, arm)), feed),
    angularVelocity,
  });
  const links = [join(first, made, partSettings.link(true)), join(made, second, partSettings.link(false))];
  view.excess -= segmentLength;
  rope.setParts({ ...parts, segments: [first, made, second, ...rest], links: [...links, ...parts.links.slice(1)] });
  parts.links[0].destroy();
}

/** The first segment turns about the rope's end, and reaches to the third. */
function merge(rope: RopeObject): void {
  const { engine, parts, partSettings, segmentLength, view } = rope;
  const [first, second, third, ...rest] = parts.segments;
  engine.assertRoomFor({ joints: 1 });
  const startOf = (segment: typeof first): Vec3 =>
    add(segment.getPosition(), rotate(segment.getRotation(), alongX(-segmentLength / 2)));
  const start = startOf(first);
  const span = add(startOf(third), start, -1);
  const rotation = turnedTo(first.getRotation(), span);
  first.set({ rotation, position: add(start, rotate(rotation, alongX(segmentLength / 2))) });
  // Round a corner the chord is the shorter, and what is lost is wound in that much sooner.
  view.excess = Math.min(view.excess + segmentLength, norm(span) - segmentLength);
  const links = [join(first, third, partSettings.link(true)), ...parts.links.slice(2)];
  rope.setParts({ ...parts, segments: [first, third, ...rest], links });
  second.destroy();
}
