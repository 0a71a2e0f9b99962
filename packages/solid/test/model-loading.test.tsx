import { once } from "node:events";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { EXTMeshGPUInstancing, KHRLightsPunctual } from "@gltf-transform/extensions";
import { draco, meshopt } from "@gltf-transform/functions";
import { MeshoptEncoder } from "meshoptimizer";
import { Show, createSignal } from "solid-js";
import { BoxGeometry, Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { Cloth, RigidBody, configureModelLoader, preloadModel } from "../src/index.js";
import { Gltf, scratchFolder, until } from "./support/gltf.js";
import { Model } from "./support/model.js";
import { Catch, DT, expectNear, mount, settle, tick } from "./support/mount.js";
import { collidedBounds } from "./support/rays.js";

const CUBE = [-0.5, -0.5, -0.5, 0.5, 0.5, 0.5];

/** A textured cube of 1 m. Its image is never decoded. */
function crate() {
  const file = new Gltf();
  const texture = file.document.createTexture().setMimeType("image/png").setImage(new Uint8Array(8));
  const [primitive] = file.mesh("crate").getMesh().listPrimitives();
  primitive.setMaterial(file.document.createMaterial().setBaseColorTexture(texture));
  return file;
}

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

async function serveFolderOf(path, requests = []) {
  const base = await serve((request, response) => {
    requests.push(request);
    response.end(readFileSync(join(dirname(path), decodeURIComponent(request.url))));
  });
  return base + encodeURIComponent(basename(path));
}

async function mountBody(props) {
  let model;
  const scene = await mount(() => (
    <RigidBody type="static" children={<Model {...props} onLoad={(loaded) => (model = loaded)} />} />
  ));
  await until(() => model);
  return { ...scene, model };
}

const PLACES = {
  "an absolute path": (path) => path,
  "a relative path": (path) => relative(process.cwd(), path),
  "a file: URL": (path) => pathToFileURL(path).href,
  "a URL object": (path) => new URL(pathToFileURL(path).href),
  "an http URL": serveFolderOf,
};

test.each(Object.keys(PLACES))("in Node, a Draco file with its buffer beside it loads from %s", async (place) => {
  const file = crate();
  file.buffer.setURI("the%20crate.bin");
  const { world } = await mountBody({ src: await PLACES[place](await file.save("my crate #1.gltf", draco())) });
  expectNear(collidedBounds(world), CUBE, 0.01);
});

test("in Node, a meshopt file loads", async () => {
  const { world } = await mountBody({ src: await crate().save("a.glb", meshopt({ encoder: MeshoptEncoder })) });
  expectNear(collidedBounds(world), CUBE, 0.01);
});

test("Draco attributes of three bytes keep their values", async () => {
  const file = new Gltf();
  const [primitive] = file.mesh("crate").getMesh().listPrimitives();
  const colors = Uint8Array.from({ length: 72 }, (_, i) => [255, 0, 51][i % 3]);
  primitive.setAttribute("COLOR_0", file.accessor("VEC3", colors).setNormalized(true));
  const { model } = await mountBody({ src: await file.save("a.glb", draco()) });
  const { color } = model.nodes.crate.geometry.attributes;
  for (let i = 0; i < color.count; i++) expectNear(new Vector3().fromBufferAttribute(color, i), [1, 0, 0.2]);
});

function textFile(content) {
  const path = join(scratchFolder(), "bad.gltf");
  writeFileSync(
    path,
    typeof content === "string" ? content : JSON.stringify({ asset: { version: "2.0" }, ...content }),
  );
  return path;
}

function cutShort(path, name) {
  truncateSync(join(dirname(path), name), 300);
  return path;
}

const PAGE = "\n<!DOCTYPE html><title>Shop</title>";

test.each([
  [/is a web page/, () => serve((_, response) => response.end(PAGE))],
  [/answered 404/, () => serve((_, response) => response.writeHead(404).end(PAGE))],
  [/fetch failed: \w/, () => serve((request) => request.socket.destroy())],
  [/ENOENT/, () => join(scratchFolder(), "absent.glb")],
  [/it is empty/, () => textFile("")],
  [/begins with "version https/, () => textFile("version https://git-lfs.github.com/spec/v1")],
  [/no scene/, () => textFile({})],
  [/node 0 is its own/, () => textFile({ scenes: [{ nodes: [0] }], nodes: [{ children: [1] }, { children: [0] }] })],
  [/node 0: children must be/, () => textFile({ scenes: [{ nodes: [0] }], nodes: [{ children: [7] }] })],
  [/typed array length/, () => textFile("{}")],
  [/it is cut short, at 300 of/, async () => cutShort(await crate().save(), "model.glb")],
  [/buffer "a.bin" failed: it is cut short, at 300 of/, async () => cutShort(await crate().save("a.gltf"), "a.bin")],
  [
    /buffer "a.bin" failed: the answer is a web page/,
    async () => {
      const path = await crate().save("a.gltf");
      writeFileSync(join(dirname(path), "a.bin"), PAGE);
      return serveFolderOf(path);
    },
  ],
  [
    /Draco data is damaged/,
    async () => {
      const path = await crate().save("a.gltf", draco());
      const buffer = join(dirname(path), "a.bin");
      writeFileSync(buffer, readFileSync(buffer).fill(255, 12));
      return path;
    },
  ],
])("a bad file gives %s, and time runs on", async (message, make) => {
  const src = await make();
  const errors = [];
  const { world, run } = await mount(() => <Catch errors={errors} children={<Model src={src} />} />);
  await until(() => errors.length);
  expect(errors[0].message).toMatch(message);
  expect(errors[0].message).toContain(src);
  const ball = world.createBody();
  run(DT);
  expect(ball.getPosition().y).toBeLessThan(0);
});

test.each(["a download", "a plug-in"])("%s that stalls ends in an error", async (what) => {
  let stalled;
  const reached = new Promise((resolve) => (stalled = resolve));
  const never = () => (stalled(), new Promise(() => {}));
  const src = what === "a download" ? await serve(never) : await crate().save();
  onTestFinished(configureModelLoader((loader) => loader.register(() => ({ name: "stall", beforeRoot: never }))));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const loaded = preloadModel(src);
  await reached;
  vi.advanceTimersByTime(30_000);
  await expect(loaded).rejects.toThrow(/nothing has arrived for 30 s/);
});

test("a node is found by its name in the file, as well as by what three.js makes of that", async () => {
  const file = new Gltf();
  file.mesh("Big Cube.001");
  const { model } = await mountBody({ src: await file.save() });
  expect(model.nodes["Big Cube.001"].isMesh).toBe(true);
  expect(model.nodes["Big Cube.001"]).toBe(model.nodes.Big_Cube001);
});

test("a preloaded file is fetched once, with the configured headers and plug-ins", async () => {
  const requests = [];
  const src = await serveFolderOf(await crate().save("a.gltf"), requests);
  const afterRoot = async ({ scene }) => void (scene.name = "seen");
  onTestFinished(
    configureModelLoader((loader) =>
      loader.setRequestHeader({ "x-shop": "7" }).register(() => ({ name: "mark", afterRoot })),
    ),
  );
  await preloadModel(src);
  await settle();
  const { model } = await mountBody({ src });
  expect(requests.map(({ url, headers }) => url + headers["x-shop"])).toEqual(["/a.gltf7", "/a.bin7"]);
  expect(model.scene.name).toBe("seen");
});

test("without holdTime the world runs on, and the model's own body waits for its colliders", async () => {
  const src = await crate().save();
  let other, body, model;
  const { run } = await mount(
    () => [
      <RigidBody ref={other} position={[5, 0, 0]} />,
      <RigidBody ref={body} position={[0, 1, 0]}>
        <Model src={src} holdTime={false} onLoad={(loaded) => (model = loaded)} />
      </RigidBody>,
    ],
    { ground: true },
  );
  run(1);
  expect([model, other.getPosition().y < -4, body.getPosition().y]).toEqual([undefined, true, 1]);
  await until(() => model);
  run(1);
  expectNear(body.getPosition(), [0, 0.5, 0], 0.01);
});

test("fit and center are live, and colliders follow them", async () => {
  const file = new Gltf();
  file.mesh("plank", new BoxGeometry(40, 10, 20)).setTranslation([100, 0, 0]);
  const [fit, setFit] = createSignal(2);
  const [center, setCenter] = createSignal(true);
  const src = await file.save();
  let model;
  const { world } = await mount(() => (
    <RigidBody type="static">
      <Model src={src} fit={fit()} center={center()} position={[0, 1, 0]} onLoad={(loaded) => (model = loaded)} />
    </RigidBody>
  ));
  await until(() => model);
  expectNear(collidedBounds(world), [-1, 0.75, -0.5, 1, 1.25, 0.5], 0.01);
  setFit(4);
  setCenter(false);
  await tick();
  expectNear(collidedBounds(world), [8, 0.5, -1, 12, 1.5, 1], 0.01);
});

test("a spot light's aim moves with its model", async () => {
  const file = new Gltf();
  const light = file.document.createExtension(KHRLightsPunctual).createLight().setType("spot");
  file.scene.addChild(file.document.createNode("lamp").setExtension("KHR_lights_punctual", light));
  const { model } = await mountBody({ src: await file.save(), position: [3, 0, 0], rotation: [0, Math.PI / 2, 0] });
  expectNear(model.nodes.lamp.target.getWorldPosition(new Vector3()), [2, 0, 0]);
});

test("the objects of a model and of a cloth tell the renderer when they go", async () => {
  const file = new Gltf();
  const batch = file.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  batch.setAttribute("TRANSLATION", file.accessor("VEC3", Float32Array.of(0, 0, 0, 2, 0, 0)));
  file.mesh("many").setExtension("EXT_mesh_gpu_instancing", batch);
  file.mesh("one");
  const src = await file.save();
  const [shown, setShown] = createSignal(true);
  const { scene } = await mount(() => <Show when={shown()} children={[<Model src={src} />, <Cloth name="flag" />]} />);
  await until(() => scene.getObjectByName("one"));
  const disposed = [];
  for (const name of ["many", "one", "flag"])
    scene.getObjectByName(name).addEventListener("dispose", () => disposed.push(name));
  setShown(false);
  await tick();
  expect(disposed.sort()).toEqual(["flag", "many", "one"]);
});
