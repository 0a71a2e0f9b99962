import { at } from "../../base/language";
import { Pose } from "../../base/math/pose";
import { Vec3 } from "../../base/math/vec3";
import { Proxy } from "../trees/tree";
import { Compound } from "./compound";
import { Hull } from "./hull";
import { Mesh } from "./mesh";

/** A pair's first shape is never of an earlier kind than its second. Those up to Hull are convex and bounded. */
export enum ShapeKind {
  Sphere,
  Capsule,
  Box,
  Cylinder,
  Cone,
  Hull,
  Compound,
  Plane,
  Mesh,
}

/** Geometry in its own frame: a core, grown by a radius. */
@shared
@record
export class Shape {
  /** Of the box around the core: nothing for a sphere, and a segment along y for a capsule. Hulls have none. */
  halfSize!: Vec3;
  kind!: ShapeKind;
  /** Zero for all but spheres and capsules. */
  radius!: f32;
  /** The address of a hull's, compound's or mesh's data, which never changes and may serve many shapes. */
  cooked!: usize;

  get isConvex(): bool {
    return this.kind <= ShapeKind.Hull;
  }

  /** Whether it is a solid of revolution about y. */
  get isRound(): bool {
    return this.kind <= ShapeKind.Cone && this.kind != ShapeKind.Box;
  }

  /** Planes and meshes have no volume, and do not meet each other. */
  get isScenery(): bool {
    return this.kind >= ShapeKind.Plane;
  }

  /** How many convex parts it is made of. */
  get partCount(): i32 {
    return this.kind == ShapeKind.Compound ? this.compound.partCount : i32(this.isConvex);
  }

  get compound(): Compound {
    assert(this.kind == ShapeKind.Compound);
    return at<Compound>(this.cooked);
  }

  get hull(): Hull {
    assert(this.kind == ShapeKind.Hull);
    return at<Hull>(this.cooked);
  }

  get mesh(): Mesh {
    assert(this.kind == ShapeKind.Mesh);
    return at<Mesh>(this.cooked);
  }
}

/** A shape in world space, as a leaf of a tree. */
@shared
@record
export class ShapeProxy extends Proxy {
  @unsaved pose!: Pose;
  @shared @unsaved shape!: Embedded<Shape>;
}
