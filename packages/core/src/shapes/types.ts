import type { RotationLike, Vec3Like } from "../math/types.js";

/**
 * Full sizes (m), along y, as the three.js geometry of the same name. A capsule's height leaves out its caps, and a
 * cone points up. A plane is the half-space under y = 0. Arrays are copied, and equal shapes share their cooked data.
 */
export type Shape =
  | ConvexShape
  | CompoundShape
  | {
      /** A surface that is solid from both sides, for static and kinematic bodies. */
      type: "mesh";
      /** x, y, z for each vertex. */
      positions: ArrayLike<number>;
      /** Three vertices for each triangle. Default: every three in turn. */
      indices?: ArrayLike<number>;
      /** Multiplies the coordinates, from 0.001 to 1000. With one, another scale of the same array is not cooked again. */
      scale?: number;
    }
  | {
      /** A mesh over a grid that is centred on the origin, with its columns along x and its rows along z. */
      type: "heightfield";
      /** Row by row, from the corner at the least x and z. */
      heights: ArrayLike<number>;
      /** Counts of heights, not of cells: at least 2. */
      rows: number;
      columns: number;
      /** The grid's full width in x and z. Each height is multiplied by y. */
      size: Vec3Like;
    }
  | { type: "plane" };

/** A shape with no hollows, which can be a part of a compound. Its sizes are as for `Shape`. */
export type ConvexShape =
  | { type: "box"; size: Vec3Like }
  | { type: "sphere"; radius: number }
  | { type: "capsule" | "cylinder" | "cone"; radius: number; height: number }
  | {
      type: "hull";
      /** x, y, z for each of any points. The hull keeps the 256 that stand out most. */
      points: ArrayLike<number>;
      /** Multiplies the coordinates, from 0.001 to 1000. With one, another scale of the same array is not cooked again. */
      scale?: number;
    };

/** Convex parts that together make one concave shape, for one collider. Where parts overlap, the mass counts twice. */
export interface CompoundShape<Part extends ConvexShape = ConvexShape> {
  /** Always `"compound"`. */
  type: "compound";
  /**
   * From 1 to 65,536, each with its place (m) and rotation in the compound's space. Both default to the identity.
   * `densityScale` multiplies the collider's density in that part, from 1e-9 to 1e6. Default 1.
   */
  parts: readonly { shape: Part; position?: Vec3Like; rotation?: RotationLike; densityScale?: number }[];
}
