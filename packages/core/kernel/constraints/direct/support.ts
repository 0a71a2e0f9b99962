// How bodies lie on each other. Soft contacts let a stack or a wall buckle at an error that does a heap no harm.
import { Vec3, dot, isZero } from "../../base/math/vec3";
import { blowSpeed } from "../../base/tolerances";
import { AwakeContact, awakeContactOf } from "../../model/awake-contact";
import { Body } from "../../model/body";
import { contactOf } from "../../model/contact";
import { Edge, UNKNOWN_ERROR } from "../../model/edge";

/** The cosine of the angle within which faces count as parallel, about 8°. */
export const PARALLEL: f32 = 0.99;

/** Whether each of its bodies lies flat on one thing, or between two. */
export function isInStack(edge: Edge): bool {
  const faces = facesAt(edge);
  return faces > 0 && faces <= 2;
}

/** Whether they lie flat among more. */
export function isInWall(edge: Edge): bool {
  return facesAt(edge) > 2;
}

/** Whether more than two of its contacts may bear a load. */
export function isHeaped(body: Body): bool {
  let count = 0;
  for (let i = body.jointCount; i < body.edges.length && count <= 2; i++) if (mayBear(contactAt(body, i))) count++;
  return count > 2;
}

/** The most faces, parallel to its own, on which either body bears a load. It is 0 unless both are at rest, and bear on faces alone. */
export function facesAt(edge: Edge): i32 {
  if (edge.isJoint || edge.relativeSpeed >= blowSpeed()) return 0;
  const normal = contactOf(edge)!.manifold!.normal;
  const a = facesOf(edge.bodyA, normal);
  const b = a ? facesOf(edge.bodyB, normal) : 0;
  return b ? max(a, b) : 0;
}

function facesOf(body: Body, normal: Vec3): i32 {
  if (!body.isAwakeDynamic) return 1;
  if (body.jointCount) return 0;
  let faces = 0;
  for (let i = 0; i < body.edges.length; i++) {
    const entry = contactAt(body, i);
    if (!mayBear(entry)) continue;
    if (entry.pointCount < 3) return 0;
    if (abs<f32>(dot(entry.manifold!.normal, normal)) > PARALLEL) faces++;
  }
  return faces;
}

function contactAt(body: Body, index: i32): AwakeContact {
  return awakeContactOf(contactOf(body.edges.at(index))!);
}

function mayBear(entry: AwakeContact): bool {
  return entry.pointCount > 0 && (entry.error == UNKNOWN_ERROR || !isZero(entry.manifold!.forces));
}
