import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { For, createRoot } from "solid-js";
import { expect, test } from "vitest";
import { Cloth, RigidBody, Scene, SphericalJoint, T } from "../src/index.js";
import { BoxGeometry, MeshBasicMaterial } from "three";
import { expectScenesToLeaveNothing } from "./support/churn.js";
import { DT, settle } from "./support/mount.js";
import { MAJOR } from "./support/version.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

function heapUsed() {
  collect();
  return process.memoryUsage().heapUsed;
}

// On one version of Solid, for the time that it takes. The next test runs on both.
test.runIf(MAJOR === 1)("1,000 scenes leave nothing behind", () =>
  expectScenesToLeaveNothing({ headless: true }, heapUsed),
);

test("nothing leaks from a scene that is mounted 200 times", async () => {
  const indices = [...Array(100).keys()];
  const [geometry, material] = [new BoxGeometry(), new MeshBasicMaterial()];
  const cycle = () => {
    let scene;
    const dispose = createRoot((dispose) => {
      <Scene headless ground ref={scene}>
        <For each={indices}>
          {(i) => (
            <RigidBody name={`box ${i}`} position={[2 * i, 0.5, 0]} onContact={() => {}}>
              <T.Mesh geometry={geometry} material={material} />
            </RigidBody>
          )}
        </For>
        <For each={indices.slice(0, 20)}>{(i) => <SphericalJoint bodyB={`box ${i}`} />}</For>
        <Cloth segments={8} pins="top" position={[0, 5, 0]} />
      </Scene>;
      return dispose;
    });
    scene.advance(DT);
    expect(scene.world.getStats()).toMatchObject({ bodies: 101, joints: 20, particles: 81 });
    dispose();
  };
  const heapAfter = async (cycles) => {
    for (let i = 0; i < cycles; i++) cycle();
    await settle();
    return heapUsed();
  };
  const warm = await heapAfter(100);
  expect((await heapAfter(200)) - warm).toBeLessThan(2 ** 20);
});
