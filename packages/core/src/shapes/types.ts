import type { Vec3Like } from "../math/types.js";

/**
 * Full sizes (m), along y, as the three.js geometry of the same name. A capsule's height leaves out its caps.
 * A plane is the half-space under y = 0.
 */
export type Shape =
  | { type: "box"; size: Vec3Like }
  | { type: "sphere"; radius: number }
  | { type: "capsule"; radius: number; height: number }
  | { type: "plane" };
