// How the meshes of `<Cloth>`, `<Rope>` and `<InstancedRigidBodies>` are drawn.
import type { Material } from "three";

/** The props of a component that draws a mesh of its own. */
export interface LookProps {
  /** Used unless a material is given as a child. Default: a plain one. */
  material?: Material | Material[];
  /** Default: true. */
  castShadow?: boolean;
  /** Default: true. */
  receiveShadow?: boolean;
  /** Whether it is drawn. It collides either way. Default: true. */
  visible?: boolean;
}

export const LOOK_PROPS: readonly string[] = [
  "material",
  "castShadow",
  "receiveShadow",
  "visible",
] satisfies (keyof LookProps)[];
