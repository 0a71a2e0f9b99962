import { createRoot } from "solid-js";
import { expect } from "vitest";
import { Cloth, HingeJoint, InstancedRigidBodies, RigidBody, Scene } from "../../src/index.js";
import { Box, DT, settle } from "./mount.js";
import { flush } from "./version.js";

/** Creates, steps and disposes of 1,000 scenes, once warm. `heapUsed` collects garbage, then gives the bytes in use. */
export async function expectScenesToLeaveNothing(sceneProps, heapUsed, place = () => {}) {
  const worlds = [];
  const cycle = () => {
    let scene;
    const [tree, dispose] = createRoot((dispose) => [
      <Scene ground ref={scene} {...sceneProps}>
        <RigidBody draggable onContact={() => {}} position={[0, 0.5, 0]} children={[<Box />, <HingeJoint />]} />
        <InstancedRigidBodies instances={[{ key: 0 }]} />
        <Cloth segments={1} />
      </Scene>,
      dispose,
    ]);
    flush();
    const remove = place(tree);
    scene.advance(DT);
    expect(scene.world.getStats()).toMatchObject({ bodies: 3, joints: 1, particles: 4 });
    worlds.push(new WeakRef(scene.world));
    dispose();
    remove?.();
  };
  const heapAfter = async (cycles) => {
    for (let i = 1; i <= cycles; i++) {
      cycle();
      if (i % 50 === 0) await settle();
    }
    return heapUsed();
  };

  // Compiled code is in the heap too, and grows by up to a megabyte over the first thousand.
  const warm = await heapAfter(1000);
  // About 1 kB a scene, which is less than one of its three.js objects.
  expect((await heapAfter(1000)) - warm).toBeLessThan(2 ** 20);
  // A world's memory is outside the heap. Inline caches may hold on to the latest.
  expect(worlds.slice(0, -1).filter((world) => world.deref())).toHaveLength(0);
}
