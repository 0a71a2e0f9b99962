import { For } from "solid-js";
import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { BoxCollider, Cloth, InstancedRigidBodies, RigidBody, T } from "../src/index.js";
import { Box, DT, WEIGHTLESS, expectNear } from "./support/mount.js";
import { onScreen, showScene } from "./support/page.js";

/** A scene that is advanced by hand, with a pointer that is aimed at points of the world. */
function showWithPointer(content, props = {}) {
  const { scene } = showScene(content, { frameloop: "never", ...WEIGHTLESS, ...props });
  scene.advance(0);
  const canvas = scene.renderer.domElement;
  const send = (type, point) =>
    canvas.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, ...onScreen(scene, point) }));
  // Without drawing, which is slow in software.
  const run = (seconds) => {
    for (let i = 0; i < Math.round(seconds / DT); i++) scene.world.step();
    scene.advance(0);
  };
  const drag = (from, to, seconds) => {
    send("pointerdown", from);
    const steps = Math.round(seconds / DT);
    for (let i = 1; i <= steps; i++) {
      send(
        "pointermove",
        from.map((start, axis) => start + ((to[axis] - start) * i) / steps),
      );
      scene.world.step();
    }
  };
  return { scene, canvas, send, run, drag };
}

test("a real click bubbles from the nearest mesh to its body, until it is stopped", async () => {
  const log = [];
  let body;
  const { canvas } = showWithPointer(() => (
    <T.Group onClick={() => log.push("group")}>
      <T.Mesh position={[0, 0, -2]} onClick={() => log.push("behind")} children={<T.BoxGeometry />} />
      <RigidBody
        ref={body}
        draggable
        onClick={(event) => (log.push("body", event.body === body, event.point.z.toFixed(2)), event.stopPropagation())}
      >
        <T.Mesh onClick={() => log.push("mesh")} children={<T.BoxGeometry />} />
      </RigidBody>
    </T.Group>
  ));
  await userEvent.click(page.elementLocator(canvas));
  expect(log).toEqual(["mesh", "body", true, "0.50"]);
  expectNear(body.getLinearVelocity(), [0, 0, 0]);
});

test("instances are entered and left by key", () => {
  const log = [];
  const { send } = showWithPointer(() => (
    <InstancedRigidBodies
      instances={["left", "right"].map((key, i) => ({ key, position: [2 * i - 1, 0, 0] }))}
      onPointerEnter={({ key }) => log.push(`enter ${key}`)}
      onPointerLeave={({ key }) => log.push(`leave ${key}`)}
      children={<T.BoxGeometry />}
    />
  ));
  for (const x of [-1, -1.2, 1, 3]) send("pointermove", [x, 0, 0]);
  expect(log).toEqual(["enter left", "leave left", "enter right", "leave right"]);
});

test("a drag is no click, leaves the camera alone, and throws on release", () => {
  const onClick = vi.fn();
  let body;
  const { scene, send, drag, run } = showWithPointer(
    () => <RigidBody ref={body} position={[-2, 0, 0]} draggable onClick={onClick} children={<Box />} />,
    { controls: true },
  );
  drag([-2, 0, 0.5], [1, 0, 0.5], 1);
  for (const type of ["pointerup", "click"]) send(type, [1, 0, 0.5]);
  run(0.5);
  expect(body.getLinearVelocity().x).toBeCloseTo(3, 0.5);
  expectNear(scene.camera.position, [0, 0, 6]);
  expect([onClick.mock.calls.length, scene.world.getStats().joints]).toEqual([0, 0]);
});

test("dragging respects walls", () => {
  const loose = [];
  const places = Array.from({ length: 20 }, (_, i) => [-3 + 0.4 * Math.floor(i / 2), 0.36 * (i % 2) - 0.18, 0]);
  let box;
  const { drag, run } = showWithPointer(
    () => [
      <RigidBody ref={box} position={[-4, 0, 0]} mass={1} draggable children={<Box size={[0.5, 0.5, 0.5]} />} />,
      <For each={places}>
        {(position) => (
          <RigidBody
            ref={(body) => loose.push(body)}
            position={position}
            mass={0.2}
            children={<Box size={[0.3, 0.3, 0.3]} />}
          />
        )}
      </For>,
      <BoxCollider size={[0.1, 20, 20]} position={[2, 0, 0]} />,
    ],
    { camera: { position: [0, 0, 10], target: [0, 0, 0] } },
  );
  drag([-4, 0, 0.25], [4, 0, 0.25], 0.8);
  run(2);
  expect(box.getPosition().x).toBeGreaterThan(1);
  expect(box.getPosition().x).toBeLessThan(1.71);
  const scattered = loose.filter(
    (body, i) => Math.hypot(body.getPosition().x - places[i][0], body.getPosition().y - places[i][1]) > 0.3,
  );
  expect(scattered.length).toBeGreaterThan(12);
});

test("cloth is dragged by its nearest particle, and let go", () => {
  let cloth;
  const { scene, drag, run, send } = showWithPointer(() => <Cloth ref={cloth} segments={4} draggable />);
  const centre = () => {
    const positions = new Float32Array(75);
    cloth.readWorldPositions(positions);
    return [...positions.slice(36, 39)];
  };
  drag([0, 0, 0], [1.5, 1, 0], 0.5);
  run(1);
  expectNear(centre(), [1.5, 1, 0], 0.03);
  send("pointerup", [1.5, 1, 0]);
  expect([scene.world.getStats().bodies, cloth.getAttachments()]).toEqual([0, []]);
});

test("a finger on a body keeps the page still, and one on the background lets it scroll", () => {
  const { canvas, send } = showWithPointer(() => <RigidBody draggable children={<Box />} />, { controls: false });
  const scrolls = (point) => {
    send("pointerdown", point);
    const allowed = canvas.dispatchEvent(new TouchEvent("touchmove", { bubbles: true, cancelable: true }));
    send("pointerup", point);
    return allowed;
  };
  expect([scrolls([0, 0, 0]), scrolls([2, 0, 0])]).toEqual([false, true]);
});
