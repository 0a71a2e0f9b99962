// The scene of src/App.tsx in plain Node, with no compiler.
import * as core from "@sinew/core";
import * as solid from "@sinew/solid";
import { createComponent, createRoot } from "solid-js";

let scene, box;
const dispose = createRoot((dispose) => {
  createComponent(solid.Scene, {
    headless: true,
    ground: true,
    threads: 2,
    ref: (handle) => (scene = handle),
    get children() {
      return createComponent(solid.RigidBody, {
        position: [0, 2, 0],
        ref: (handle) => (box = handle),
        get children() {
          return createComponent(solid.BoxCollider, { size: [1, 1, 1] });
        },
      });
    },
  });
  return dispose;
});

const threads = await scene.world.threadsReady;
while (scene.advance(1 / 60));
console.log(
  JSON.stringify({
    height: box.getPosition().y,
    threads,
    oneCore: scene.world instanceof core.World,
    exports: { core: Object.keys(core), solid: Object.keys(solid) },
  }),
);
dispose();
