import type { RigidBody as Body } from "@sinew/core";
import { RigidBody, Scene, type SceneHandle, createT } from "@sinew/solid";
import { createSignal } from "solid-js";
import { BoxGeometry, Mesh, MeshStandardMaterial } from "three";

const T = createT({ BoxGeometry, Mesh, MeshStandardMaterial });

export function App() {
  const [result, setResult] = createSignal("");
  let scene!: SceneHandle;
  let box!: Body;
  const report = async () =>
    setResult(JSON.stringify({ height: box.getPosition().y, threads: await scene.world.threadsReady }));
  return (
    <main>
      <Scene ref={scene} ground threads={2} shadows={false} style="width:160px;height:90px" fallback={<p>No canvas</p>}>
        <RigidBody ref={box} position={[0, 2, 0]} onSleep={report}>
          <T.Mesh>
            <T.BoxGeometry />
            <T.MeshStandardMaterial color="tomato" />
          </T.Mesh>
        </RigidBody>
      </Scene>
      <output>{result()}</output>
    </main>
  );
}
