import { For, Show, createMemo, createSignal, untrack } from "solid-js";
import { Vector3 } from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  BoxCollider,
  D6Joint,
  HingeJoint,
  NameScope,
  RigidBody,
  Scene,
  SinewError,
  SphereCollider,
  T,
} from "../src/index.js";
import { createBodyState, createJointState } from "../src/index.js";
import {
  Box,
  Catch,
  DT,
  G,
  WEIGHTLESS,
  expectNear,
  mount,
  recordSetters,
  settle,
  show,
  tick,
} from "./support/mount.js";
import { MAJOR, Suspense, createAsync, createStore, onMount } from "./support/version.js";

describe("props", () => {
  test("a recomputed position does not pull a fallen body back", async () => {
    const [state, setState] = createSignal({ height: 5, damping: 0 });
    let body;
    const { run } = await mount(() => (
      <RigidBody ref={body} position={[0, state().height, 0]} angularDamping={state().damping} />
    ));
    run(0.5);
    const fallen = body.getPosition();
    const calls = recordSetters(body);
    setState({ height: 5, damping: 1 });
    await tick();
    expect(calls).toEqual(["setAngularDamping"]);
    expect(body.getPosition()).toEqual(fallen);
  });

  test("one changed prop does not evaluate another", async () => {
    const [mass, setMass] = createSignal(1);
    const scatter = vi.fn(() => [Math.random(), 0, 0]);
    await mount(() => <RigidBody position={scatter()} mass={mass()} />);
    setMass(2);
    await tick();
    expect(scatter).toHaveBeenCalledOnce();
  });

  test("a vector that is changed in place counts as changed", async () => {
    const [at, setAt] = createSignal(new Vector3(1, 0, 0), { equals: false });
    let body;
    await mount(() => <RigidBody ref={body} position={at()} />);
    setAt((vector) => vector.setX(2));
    await tick();
    expect(body.getPosition().x).toBe(2);
  });

  test("a field deep in a store calls one setter", async () => {
    const [store, setStore] = createStore({ limit: { lower: -1, upper: 1 }, motor: { velocity: 1 } });
    let hinge;
    await mount(() => (
      <RigidBody>
        <HingeJoint ref={hinge} limit={store.limit} motor={store.motor} />
      </RigidBody>
    ));
    const calls = recordSetters(hinge);
    setStore((draft) => void (draft.limit.upper = 0.5));
    await tick();
    expect(calls).toEqual(["setLimit"]);
    expect(hinge.getLimit().upper).toBe(0.5);
  });

  test("props come and go with a spread", async () => {
    const [spread, setSpread] = createSignal({ gravityScale: 2 });
    let body;
    await mount(() => <RigidBody ref={(handle) => (body = handle)} {...spread()} />);
    const calls = recordSetters(body);
    setSpread({ linearDamping: 0.5 });
    await tick();
    expect([body.getGravityScale(), body.getLinearDamping()]).toEqual([1, 0.5]);
    expect(calls.toSorted()).toEqual(["setGravityScale", "setLinearDamping"]);
  });

  test("userData stays the user's own object", async () => {
    const mine = { hits: 0 };
    let body;
    await mount(() => <RigidBody ref={body} userData={mine} />);
    expect(body.userData).toBe(mine);
  });

  test("a prop that changes during a step is applied after it", async () => {
    const [mass, setMass] = createSignal(1);
    let body;
    const { world } = await mount(() => <RigidBody ref={body} mass={mass()} />);
    world.simulate();
    setMass(3);
    await tick();
    world.fetchResults();
    expect(body.getMass()).toBe(3);
  });
});

describe("lifetime", () => {
  test("a keyed list keeps the bodies that stay", async () => {
    const [ids, setIds] = createSignal([1, 2, 3]);
    const bodies = {};
    const { world } = await mount(() => (
      <For each={ids()}>{(id) => <RigidBody ref={(body) => (bodies[id] = body)} />}</For>
    ));
    const before = { ...bodies };
    setIds([3, 4, 1]);
    await tick();
    expect([bodies[1] === before[1], bodies[3] === before[3], before[2].alive]).toEqual([true, true, false]);
    expect(world.getStats().bodies).toBe(3);
  });

  test("a body and its colliders are ready when its parent has mounted", async () => {
    const [shown, setShown] = createSignal(false);
    const masses = [];
    function Crate() {
      let body;
      onMount(() => void masses.push(body?.getMass()));
      return (
        <RigidBody ref={body}>
          <Box />
        </RigidBody>
      );
    }
    await mount(() => [<Crate />, <Show when={shown()} children={<Crate />} />]);
    setShown(true);
    await tick();
    expect(masses).toEqual([1000, 1000]);
  });

  test("a stale ref is harmless", async () => {
    const [first, setFirst] = createSignal(true);
    let stale, fresh;
    const { run } = await mount(() => (
      <Show when={first()} fallback={<RigidBody ref={fresh} position={[0, 9, 0]} />}>
        <RigidBody ref={stale} />
      </Show>
    ));
    setFirst(false);
    await tick();
    expect(() => stale.setPosition([1, 1, 1])).toThrow(SinewError);
    expectNear(fresh.getPosition(), [0, 9, 0]);
    run(DT);
    expect(fresh.getPosition().y).toBeLessThan(9);
  });

  test("a body that is rendered but not placed is out of the world, and time goes on", async () => {
    const [placed, setPlaced] = createSignal(true);
    let witness;
    const { run, world } = await mount(() => {
      const body = <RigidBody />;
      return [<RigidBody ref={witness} />, <Show when={placed()}>{body}</Show>];
    });
    setPlaced(false);
    await tick();
    run(DT);
    expect(world.getStats().bodies).toBe(1);
    expect(witness.getPosition().y).toBeLessThan(0);
    setPlaced(true);
    await tick();
    expect(world.getStats().bodies).toBe(2);
  });

  test("a hot reload swaps a component under the same names", async () => {
    const version = (upper) => (props) => (
      <RigidBody name="door">
        <Box />
        <HingeJoint bodyA="frame" limit={{ lower: 0, upper }} ref={props.onHinge} />
      </RigidBody>
    );
    // As solid-refresh does it: a memo that renders whichever version is current.
    const [current, setCurrent] = createSignal({ Door: version(1) });
    let hinge, frame;
    const { world } = await mount(() => [
      <RigidBody name="frame" ref={frame} type="static" />,
      createMemo(() => {
        const { Door } = current();
        return untrack(() => <Door onHinge={(joint) => (hinge = joint)} />);
      }),
    ]);
    setCurrent({ Door: version(2) });
    await tick();
    expect([hinge.getLimit().upper, frame.alive]).toEqual([2, true]);
    expect(world.getStats()).toMatchObject({ bodies: 2, joints: 1 });
  });

  test.each(["inside", "around"])("the level loads late, with Suspense %s the scene", async (where) => {
    let arrive, player, scene;
    const level = new Promise((resolve) => (arrive = resolve));
    function Floor() {
      const size = createAsync(() => level);
      return (
        <RigidBody type="static" position={[0, -0.5, 0]}>
          <Show when={size()}>
            <Box size={size()} />
          </Show>
        </RigidBody>
      );
    }
    const Player = () => (
      <RigidBody ref={player} position={[0, 2, 0]}>
        <SphereCollider radius={0.5} />
      </RigidBody>
    );
    const Stage = (props) => <Scene headless ref={scene} children={props.children} />;
    await show(() =>
      where === "inside" ? (
        <Stage>
          <Suspense>
            <Player />
            <Floor />
          </Suspense>
        </Stage>
      ) : (
        <Suspense>
          <Stage>
            <Player />
            <Floor />
          </Stage>
        </Suspense>
      ),
    );
    let steps = 0;
    scene.world.on("advance", () => steps++);
    for (let frame = 0; frame < 180; frame++) scene.advance(DT);
    // On Solid 2 a boundary keeps its own content out of the world, and whatever is beside it runs on.
    if (MAJOR === 1 || where === "around") expect(steps).toBe(0);

    arrive([10, 1, 10]);
    await settle();
    expect(player.getPosition().y).toBe(2);
    for (let frame = 0; frame < 120; frame++) scene.advance(DT);
    expect(player.getPosition().y).toBeCloseTo(0.5, 2);
  });
});

describe("errors", () => {
  test.each([
    [/<RigidBody name="crate">.*mass.*-1/, () => <RigidBody name="crate" mass={-1} />],
    [/<RigidBody>.*scale/, () => <RigidBody scale={0} />],
    [/<RigidBody>.*colliders.*"hul"/, () => <RigidBody colliders="hul" />],
    [/<SphereCollider>.*radius.*NaN/, () => <RigidBody children={<SphereCollider radius={NaN} />} />],
    [
      /<BoxCollider>.*position.*NaN/,
      () => <T.Group scale={2} children={<BoxCollider size={[1, 1, 1]} position={[0, NaN, 0]} />} />,
    ],
    [/<D6Joint>.*axis.*0, 0, 0/, () => <D6Joint bodyB="witness" axis={[0, 0, 0]} />],
    [/<D6Joint>.*anchor.*NaN/, () => <D6Joint bodyB="witness" anchor={[NaN, 0, 0]} />],
    [/<HingeJoint>.*limit.*2/, () => <HingeJoint bodyB="witness" limit={{ lower: 2, upper: 1 }} />],
    [/<D6Joint>.*bodyB is required/, () => <D6Joint />],
    [/<D6Joint>.*bodyB.*3/, () => <D6Joint bodyB={3} />],
    [/<RigidBody name="witness">.*NameScope/, () => <RigidBody name="witness" />],
  ])("%s reaches the boundary, and the rest runs on", async (message, Faulty) => {
    const errors = [];
    let witness;
    const { run, world } = await mount(() => [
      <RigidBody name="witness" ref={witness} />,
      <Catch errors={errors}>
        <Faulty />
      </Catch>,
    ]);
    run(1);
    expect(errors).toHaveLength(1);
    expect(errors[0]).toBeInstanceOf(SinewError);
    expect(errors[0].message).toMatch(message);
    expect(world.getStats()).toMatchObject({ bodies: 1, joints: 0 });
    expect(witness.getLinearVelocity().y).toBeCloseTo(-G, 3);
  });

  test("a prop that turns bad later reaches the boundary too", async () => {
    const [gravity, setGravity] = createSignal([0, -1, 0]);
    const errors = [];
    await show(() => <Catch errors={errors} children={<Scene headless gravity={gravity()} />} />);
    setGravity([0, NaN, 0]);
    await tick();
    expect(errors[0].message).toMatch(/<Scene>.*gravity.*NaN/);
  });

  test("a bad camera names the scene", async () => {
    const errors = [];
    await show(() => <Catch errors={errors} children={<Scene headless camera={{ target: [0, NaN, 0] }} />} />);
    expect(errors[0].message).toMatch(/<Scene>.*camera.target.*NaN/);
  });

  test("a body outside any scene says so", async () => {
    const errors = [];
    await show(() => <Catch errors={errors} children={<RigidBody />} />);
    expect(errors[0].message).toMatch(/<RigidBody> must be used inside <Scene>/);
  });
});

describe("warnings", () => {
  test.each([
    [/rotation is in radians.*deg\(45\)/, () => <RigidBody rotation={[0, 45, 0]} />],
    [/motor is in radians.*deg\(90\)/, () => <HingeJoint bodyB="a" motor={{ target: 90, stiffness: 1000 }} />],
    [/twistLimit has no effect/, () => <D6Joint bodyB="a" twistLimit={{ lower: 0, upper: 1 }} />],
    [
      /slerp has no effect while swingY is locked/,
      () => <D6Joint bodyB="a" motion={{ twist: "free" }} drives={{ slerp: { damping: 1 } }} />,
    ],
    [/no prop named masss/, () => <RigidBody masss={1} />],
    [/<p>: HTML is not shown/, () => <p>Loading</p>],
  ])("%s is said once", async (message, Slip) => {
    const { warnings } = await mount(() => [<RigidBody name="a" />, <Slip />, <Slip />]);
    expect(warnings.splice(0)).toEqual([expect.stringMatching(message)]);
  });

  test("a name that never appears is reported, and one that is merely late is not", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const [late, setLate] = createSignal(false);
    const { warnings } = await mount(() => [
      <D6Joint bodyB="dor" />,
      <D6Joint bodyB="door" />,
      <Show when={late()} children={<RigidBody name="door" />} />,
    ]);
    setLate(true);
    await tick();
    vi.advanceTimersByTime(5000);
    expect(warnings.splice(0)).toEqual([expect.stringMatching(/<D6Joint>: bodyB is waiting for a body named "dor"/)]);
  });
});

describe("names", () => {
  test("a scope lets a component be used twice, and still sees outwards", async () => {
    const bobs = [];
    const Pendulum = (props) => (
      <NameScope>
        <HingeJoint bodyA="beam" bodyB="bob" anchor={[props.x, 2, 0]} />
        <RigidBody name="bob" position={[props.x, 1, 0]} ref={(body) => bobs.push(body)} />
      </NameScope>
    );
    const { run } = await mount(() => [
      <Pendulum x={0} />,
      <Pendulum x={3} />,
      <RigidBody name="beam" type="static" />,
    ]);
    run(1);
    expectNear(bobs[0].getPosition(), [0, 1, 0], 0.002);
    expectNear(bobs[1].getPosition(), [3, 1, 0], 0.002);
  });

  test("two bodies may swap names in one update", async () => {
    const [swapped, setSwapped] = createSignal(false);
    let a, b;
    const { run } = await mount(() => [
      <RigidBody ref={a} name={swapped() ? "free" : "held"} />,
      <RigidBody ref={b} name={swapped() ? "held" : "free"} />,
      <D6Joint bodyB="held" />,
    ]);
    setSwapped(true);
    await tick();
    run(0.5);
    expect(a.getPosition().y).toBeLessThan(-1);
    expectNear(b.getPosition(), [0, 0, 0], 0.002);
  });
});

describe("read-outs", () => {
  test("the DOM outside the scene shows a joint and a body, and hears only of changes", async () => {
    const [hinge, setHinge] = createSignal();
    const [body, setBody] = createSignal();
    const sleepReads = vi.fn((value) => value);
    let scene;
    const { container } = await show(() => {
      const joint = createJointState(hinge);
      const state = createBodyState(body);
      return (
        <>
          <output>{joint.twist().toFixed(2)}</output>
          <output>{state.angularVelocity().x.toFixed(2)}</output>
          <output>{String(sleepReads(state.sleeping()))}</output>
          <Scene headless ref={scene} {...WEIGHTLESS}>
            <RigidBody ref={setBody} angularVelocity={[2, 0, 0]} angularDamping={0}>
              <HingeJoint ref={setHinge} />
            </RigidBody>
          </Scene>
        </>
      );
    });
    for (let frame = 0; frame < 30; frame++) {
      scene.advance(DT);
      await tick();
    }
    expect([...container.querySelectorAll("output")].map((output) => output.textContent)).toEqual([
      "1.00",
      "2.00",
      "false",
    ]);
    expect(sleepReads).toHaveBeenCalledOnce();
  });

  test("a call on a handle shows in the next frame, even while paused", async () => {
    const [body, setBody] = createSignal();
    let state;
    const { run } = await mount(() => ((state = createBodyState(body)), (<RigidBody ref={setBody} />)), {
      paused: true,
    });
    expectNear(state.position(), [0, 0, 0]);
    body().setPosition([1, 2, 3]);
    run(DT);
    await tick();
    expectNear(state.position(), [1, 2, 3]);
  });
});
