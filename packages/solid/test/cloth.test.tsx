import { Show, createSignal } from "solid-js";
import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { BoxCollider, Cloth, Primitive, RigidBody, T } from "../src/index.js";
import { makeFigure } from "./support/figure.js";
import { Catch, DT, WEIGHTLESS, expectNear, mount, tick } from "./support/mount.js";

const { Vector3 } = THREE;

/** Mounts a cloth named "it" beside `others`. `at` gives a particle in the world's space. */
async function mountCloth(content, sceneProps = {}) {
  let cloth;
  const mounted = await mount(() => content({ name: "it", ref: (handle) => (cloth = handle) }), {
    interpolate: false,
    ...sceneProps,
  });
  const at = (particle) => {
    const positions = new Float32Array(3 * cloth.particleCount);
    cloth.readWorldPositions(positions);
    return new Vector3().fromArray(positions, 3 * particle);
  };
  return { ...mounted, cloth, at, mesh: mounted.scene.getObjectByName("it") };
}

describe("geometry", () => {
  test("seams stay shut, and UVs intact", async () => {
    const geometry = new THREE.BoxGeometry(1, 1, 0.05, 6, 6, 1);
    const { run, mesh } = await mountCloth((it) => <Cloth {...it} geometry={geometry} pins="top" wind={[1, 0, 3]} />);
    run(5);
    const vertex = ({ attributes }, i) => new Vector3().fromBufferAttribute(attributes.position, i);
    const firstAt = new Map();
    for (let i = 0; i < geometry.attributes.position.count; i++) {
      const place = vertex(geometry, i).multiplyScalar(1e4).round().addScalar(0).toArray().join();
      if (!firstAt.has(place)) firstAt.set(place, i);
      expect(vertex(mesh.geometry, i).distanceTo(vertex(mesh.geometry, firstAt.get(place)))).toBeLessThan(1e-6);
    }
    expect(firstAt.size).toBe(2 * 7 * 7);
    expect(mesh.geometry.attributes.uv.array).toEqual(geometry.attributes.uv.array);
    expect(mesh.geometry.attributes.position.array).not.toEqual(geometry.attributes.position.array);
  });

  const sheet = () => new THREE.PlaneGeometry(1, 1, 4, 4);
  const woven = () => {
    const { position } = sheet().attributes;
    const data = Float32Array.from({ length: 4 * position.count }, (_, i) =>
      i % 4 ? position.getComponent(i >> 2, (i % 4) - 1) : 9,
    );
    return sheet().setAttribute(
      "position",
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(data, 4), 3, 1),
    );
  };
  test.each([
    ["indexed", sheet()],
    ["non-indexed", sheet().toNonIndexed()],
    ["interleaved", woven()],
    ["partly degenerate", sheet().setIndex([...sheet().index.array, 0, 1, 2, 7, 7, 8])],
  ])("%s geometry hangs", async (_, geometry) => {
    const { run, mesh, cloth } = await mountCloth((it) => (
      <Cloth {...it} geometry={geometry} pins="top" rotation={[0.5, 0, 0]} />
    ));
    run(5);
    expect(cloth.particleCount).toBe(25);
    const { position, normal } = mesh.geometry.attributes;
    expect([...position.array, ...normal.array].every(Number.isFinite)).toBe(true);
    const bounds = new THREE.Box3().setFromObject(mesh);
    expect(bounds.max.y - bounds.min.y).toBeCloseTo(1, 1);
  });

  test.each([
    [/<Cloth name="it">.*geometry is empty/, { geometry: new THREE.BufferGeometry() }],
    [/<Cloth name="it">.*width.*-1/, { width: -1 }],
    [/<Cloth name="it">.*segments/, { segments: 1e6 }],
    [/<Cloth name="it">.*pins.*"up"/, { pins: "up" }],
    [/<Cloth name="it">.*paint.*4.*2/, { segments: 1, paint: [0, 1] }],
    [/<Cloth name="it">.*paint of particle 0.*7/, { paint: () => 7 }],
    [/<Cloth name="it">.*motionConstraints/, { motionConstraints: [0, 0, 0, 1] }],
  ])("%s is refused", async (message, props) => {
    const errors = [];
    await mount(() => <Catch errors={errors} children={<Cloth name="it" {...props} />} />);
    expect(errors[0].message).toMatch(message);
  });

  test("children give the geometry and the material, which is two-sided unless it says otherwise", async () => {
    const { mesh, cloth } = await mountCloth((it) => (
      <Cloth {...it}>
        <T.CircleGeometry args={[1, 8]} />
        <T.MeshLambertMaterial />
      </Cloth>
    ));
    expect([cloth.particleCount, mesh.material.type, mesh.material.side]).toEqual([
      9,
      "MeshLambertMaterial",
      THREE.DoubleSide,
    ]);
  });

  test("it is drawn where it is, with its normals, under a moved, turned and scaled parent", async () => {
    const { mesh, at } = await mountCloth((it) => (
      <T.Group position={[1, 2, 3]} rotation={[0, Math.PI / 2, 0]} scale={2}>
        <Cloth {...it} segments={1} position={[1, 0, 0]} />
      </T.Group>
    ));
    expectNear(at(0), [1, 3, 2]);
    const { position, normal } = mesh.geometry.attributes;
    expectNear(mesh.localToWorld(new Vector3().fromBufferAttribute(position, 0)), [1, 3, 2]);
    expectNear(new Vector3().fromBufferAttribute(normal, 0).transformDirection(mesh.matrixWorld), [1, 0, 0]);
  });
});

describe("particles", () => {
  test.each([
    ["top", [0, 1, 2]],
    ["bottom", [6, 7, 8]],
    ["left", [0, 3, 6]],
    ["right", [2, 5, 8]],
    ["corners", [0, 2, 6, 8]],
    [(position, index) => position.x > 0 && index > 2, [5, 8]],
  ])("pins %s", async (pins, expected) => {
    const { cloth } = await mountCloth((it) => <Cloth {...it} segments={2} pins={pins} />);
    expect(cloth.getPins()).toEqual(expected);
  });

  test("functions of the rest position fill the tables, and follow the signals that they read", async () => {
    const [lift, setLift] = createSignal(0);
    const { cloth, run, at } = await mountCloth((it) => (
      <Cloth
        {...it}
        segments={1}
        pins="top"
        pinPositions={({ x, y }) => [x, y + lift(), 0]}
        inverseMasses={(_, i) => i + 1}
        particleAccelerations={({ x }) => [0, 0, x]}
        separationConstraints={({ x, y }) => [x, y, -3, 1]}
      />
    ));
    expect([...cloth.getInverseMasses()]).toEqual([1, 2, 3, 4]);
    expect([...cloth.getParticleAccelerations().slice(0, 6)]).toEqual([0, 0, -0.5, 0, 0, 0.5]);
    expect([...cloth.getSeparationConstraints().slice(0, 4)]).toEqual([-0.5, 0.5, -3, 1]);
    setLift(0.1);
    await tick();
    run(DT);
    expectNear(at(1), [0.5, 0.6, 0]);
  });

  test.each([
    [20, 0.2],
    [-20, -0.02],
  ])("in a wind of %d m/s, paint and the backstop hold each particle", async (wind, reach) => {
    const { run, at } = await mountCloth(
      (it) => (
        <Cloth
          {...it}
          segments={4}
          paint={({ y }) => 0.5 - y}
          maxDistance={0.2}
          backstop={{ distance: 0.02, radius: 100 }}
          wind={[0, 0, wind]}
        />
      ),
      WEIGHTLESS,
    );
    run(2);
    expectNear(at(2), [0, 0.5, 0]);
    // The hem also moves up to 0.2 m within its plane, over which the backstop curves away by 1% of its distance.
    expect(at(22).z / reach).toBeGreaterThan(0.9);
    expect(at(22).z / reach).toBeLessThan(1.02);
  });

  test("an attachment's point follows the scale of its body", async () => {
    const [scale, setScale] = createSignal(1);
    let cloth;
    await mount(() => [
      <RigidBody name="pole" type="static" scale={scale()} />,
      <Cloth ref={cloth} segments={1} attachments={[{ particle: 0, body: "pole", point: [0.5, 0.5, 0] }]} />,
    ]);
    setScale(2);
    await tick();
    expectNear(cloth.getAttachments()[0].point, [1, 1, 0]);
  });

  test("an attachment waits for its body, carries it, and leaves with it", async () => {
    const [present, setPresent] = createSignal(false);
    let weight;
    const { cloth, run } = await mountCloth((it) => [
      <Cloth {...it} segments={4} pins="top" attachments={[{ particle: "bottom", body: "weight" }]} />,
      <Show when={present()} children={<RigidBody name="weight" ref={weight} mass={0.2} position={[0, -0.5, 0]} />} />,
    ]);
    expect(cloth.getAttachments()).toEqual([]);
    setPresent(true);
    await tick();
    run(2);
    expect(cloth.getAttachments().map(({ particle }) => particle)).toEqual([20, 21, 22, 23, 24]);
    expectNear(weight.getPosition(), [0, -0.5, 0], 0.05);
    setPresent(false);
    await tick();
    expect([cloth.alive, cloth.getAttachments()]).toEqual([true, []]);
  });
});

describe("skin", () => {
  test("a cape's pins and spheres follow the figure's nearest vertices, and its capsules the bones", async () => {
    const { skin, foot, waist } = makeFigure();
    const { run, at, cloth } = await mountCloth((it) => (
      <T.Group position={[5, 0, 0]}>
        <Primitive object={skin} />
        <Cloth
          {...it}
          skin={skin}
          width={0.4}
          height={0.8}
          segments={4}
          position={[0, 1.6, -0.25]}
          pins="top"
          maxDistance={0.1}
          capsules={[{ a: foot, radiusA: 0.2, b: waist, radiusB: 0.2 }]}
        />
      </T.Group>
    ));
    for (let step = 1; step <= 60; step++) {
      waist.rotation.z = (-Math.PI / 2) * (step / 60);
      foot.position.z = step / 60;
      run(DT);
    }
    // Bent a quarter turn at the waist, what was 1 m above it is 1 m beside it.
    expectNear(at(2), [6, 1, 0.75], 1e-4);
    expectNear(at(22), [5.2, 1, 0.75], 0.1001);
    expectNear(cloth.getCapsules()[0].b, [0, -0.6, 1.25]);
  });

  test("a garment stands in for its own mesh", async () => {
    const { skin, foot } = makeFigure();
    const [worn, setWorn] = createSignal(true);
    const { run, at, mesh } = await mountCloth((it) => [
      <Primitive object={skin} position={[0, 0, 2]} />,
      <Show when={worn()} children={<Cloth {...it} skin={skin} paint={({ y }) => (y < 2 ? 1 : 0)} />} />,
    ]);
    expect([skin.visible, mesh.material]).toEqual([false, skin.material]);
    foot.position.x = 0.1;
    run(DT);
    expectNear(at(0), [0.1, 2, 2.2]);
    setWorn(false);
    await tick();
    expect(skin.visible).toBe(true);
  });
});

test("a cloth hears of its contacts and of triggers", async () => {
  const log = [];
  const { run } = await mount(
    () => [
      <BoxCollider
        name="zone"
        trigger
        size={[2, 0.2, 2]}
        position={[0, 0.5, 0]}
        onTriggerEnter={({ other }) => log.push(`zone saw ${other.name}`)}
      />,
      <Cloth
        name="sheet"
        segments={4}
        position={[0, 1, 0]}
        rotation={[Math.PI / 2, 0, 0]}
        onTriggerEnter={({ other }) => log.push(`in ${other.name}`)}
        onContact={({ phase, other, impulse }) =>
          phase === "found" && log.push(`on ${other.name} ${Math.sign(impulse.y)}`)
        }
      />,
    ],
    { ground: true },
  );
  run(2);
  expect(log).toEqual(["zone saw sheet", "in zone", "on ground 1"]);
});
