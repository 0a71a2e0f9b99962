import * as Solid from "solid-js";
import { expect, test } from "vitest";
import { D6Joint, DistanceJoint, InstancedRigidBodies, RigidBody } from "../src/index.js";
import { Box, DT, mount, tick } from "./support/mount.js";
import { MAJOR, flush } from "./support/version.js";

const { Show, createSignal } = Solid;

/** Unlike a boundary, Solid 1's `catchError` leaves the component mounted. Solid 2 has nothing like it. */
const surviving = (errors, content) => () => Solid.catchError(content, (error) => errors.push(error.message));

test.runIf(MAJOR === 1)("a refused prop is sent again with the next change", async () => {
  const [[least, setLeast], [most, setMost]] = [createSignal(2), createSignal(3)];
  const errors = [];
  let joint;
  await mount(
    surviving(errors, () => (
      <RigidBody children={<DistanceJoint ref={joint} minDistance={least()} maxDistance={most()} />} />
    )),
  );
  setLeast(5);
  expect([errors, joint.getMinDistance()]).toEqual([[expect.stringContaining("at most maxDistance")], 2]);
  setMost(6);
  expect([errors.length, joint.getMinDistance(), joint.getMaxDistance()]).toEqual([1, 5, 6]);
});

test.runIf(MAJOR === 1)("a refused instance is sent again with the next change of the list", async () => {
  const [instances, setInstances] = createSignal([{ key: 0, mass: 1 }]);
  const errors = [];
  await mount(surviving(errors, () => <InstancedRigidBodies instances={instances()} />));
  setInstances([{ key: 0, mass: -1 }]);
  setInstances([{ key: 0, mass: -1 }, { key: 1 }]);
  expect(errors).toEqual([expect.stringContaining("mass"), expect.stringContaining("mass")]);
});

const fail = (message) => () => {
  throw new Error(message);
};

function messagesThrownBy(work) {
  try {
    work();
  } catch (error) {
    return (error.errors ?? [error]).map(({ message }) => message).toSorted();
  }
  return [];
}

test("the errors of all handlers in a step are thrown together", async () => {
  const { world } = await mount(
    () => [0, 3].map((x) => <RigidBody position={[x, 0.5, 0]} onContactEnter={fail(`at ${x}`)} children={<Box />} />),
    { ground: true },
  );
  expect(messagesThrownBy(() => world.step(DT))).toEqual(["at 0", "at 3"]);
});

test("a handler that throws does not hold back the props that changed in its step", async () => {
  const [whole, setWhole] = createSignal(true);
  const { world } = await mount(
    () => (
      <Show when={whole()}>
        <RigidBody position={[0, 0.5, 0]} onContactEnter={() => (setWhole(false), fail("mine")())} children={<Box />} />
      </Show>
    ),
    { ground: true },
  );
  expect(messagesThrownBy(() => world.step(DT))).toEqual(["mine"]);
  await tick();
  expect(world.getStats().bodies).toBe(1);
});

test.runIf(MAJOR === 1)("the errors of all refs in a batch are thrown together", async () => {
  const [shown, setShown] = createSignal(false);
  const { world } = await mount(() => (
    <Show when={shown()}>
      {["a", "b"].map((name) => (
        <RigidBody ref={fail(name)} />
      ))}
    </Show>
  ));
  world.on("advance", () => setShown(true));
  expect(messagesThrownBy(() => world.step(DT))).toEqual(["a", "b"]);
});

test("a refused fetchResults in a handler does not end the step", async () => {
  const [whole, setWhole] = createSignal(true);
  const seen = [];
  let body;
  const onContactEnter = () => {
    seen.push(...messagesThrownBy(() => world.fetchResults()));
    setWhole(false);
    flush();
    seen.push(body.alive);
  };
  const { world } = await mount(
    () => (
      <Show when={whole()}>
        <RigidBody ref={body} position={[0, 0.5, 0]} onContactEnter={onContactEnter} children={<Box />} />
      </Show>
    ),
    { ground: true },
  );
  world.step(DT);
  expect([seen, body.alive]).toEqual([[expect.stringContaining("from an event handler"), true], false]);
});

test.runIf(MAJOR === 1)("a refused target holds back the others, and all are sent once it is mended", async () => {
  const [[x, setX], [speed, setSpeed]] = [createSignal(0), createSignal(0)];
  const errors = [];
  let joint;
  await mount(
    surviving(errors, () => (
      <RigidBody>
        <D6Joint ref={joint} targetPosition={[x(), 0, 0]} targetLinearVelocity={[speed(), 0, 0]} />
      </RigidBody>
    )),
  );
  const sent = () => [joint.getTargetPosition().x, joint.getTargetLinearVelocity().x];
  setX(1);
  Solid.batch(() => (setX(2), setSpeed(NaN)));
  expect([errors, sent()]).toEqual([[expect.stringContaining("targetLinearVelocity[0] must be")], [1, 0]]);
  setSpeed(3);
  expect([errors.length, sent()]).toEqual([1, [2, 3]]);
});
