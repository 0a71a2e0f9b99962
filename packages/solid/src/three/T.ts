// Alone in its module, so that an app that calls `createT` itself does not bundle all of three.js.
import * as THREE from "three";
import { createT } from "./createT.js";
import type { ThreeComponents } from "./createT.js";

/** Every three.js class as a component: `<T.Mesh>`, `<T.BoxGeometry args={[1, 2, 3]}>`. */
export const T: ThreeComponents<typeof THREE> = /* @__PURE__ */ createT(THREE);
