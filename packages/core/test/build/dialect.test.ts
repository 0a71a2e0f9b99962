import { describe, expect, test } from "vitest";
import { WORKSPACE, start } from "./fixture.js";

const SOURCE = `
export function failsAbove(limit: i32): void {
  assert(count() <= limit);
}
function count(): i32 { return ++world.calls; }

enum Kind { A, B = 5 }
@record class List<T> {
  data!: usize; length!: i32;
  at(i: i32): T { return at<T>(this.data + i * sizeOf<T>()); }
}
@record class Base { flag!: bool; id!: u16; kind!: Kind; }
@record class Body extends Base { v!: V3; mass!: f32; next!: Body | null; }
@record class World { calls!: i32; time!: f64; bodies!: Embedded<List<Body>>; arms!: Embedded<List<V3>>; last!: u8; }
@value class Mixed { arm!: V3; small!: u8; signed!: i16; hit!: bool; t!: f32; body!: Body | null; }

const world = at<World>(1024);
const bodies = world.bodies;
const STEP: f32 = 1 / 64;
const TWO = splat(2);

export function size(which: i32): usize {
  return which == 0 ? sizeOf<Base>() : which == 1 ? sizeOf<Body>() : which == 2 ? sizeOf<World>() : sizeOf<Mixed>();
}
export function fill(): void {
  world.time = 0.5;
  world.last = 7;
  bodies.data = 2048;
  const body = world.bodies.at(1);
  body.flag = true; body.id = 513; body.kind = Kind.B; body.v = vec(1, 2, 3); body.mass = STEP; body.next = body;
  body.mass *= 2;
}
export function operators(a: f32, b: f32): f32 {
  const x = splat(a), y = splat(b);
  let r = -x + y * TWO - x / y;
  r += x; r *= y; r -= TWO; r /= TWO;
  return lane(r);
}
export function accumulate(n: i32): f32 {
  const sum = vec(0, 0, 0);
  for (let i = 0; i < n; i++) sum.set(sum.add(vec(1, 2, 3).cross(vec(<f32>i, 1, 0))));
  return lane(sum.dot(vec(1, 10, 100)));
}
export function copyThenChange(): f32 {
  world.arms.data = 4096;
  world.arms.at(1).set(vec(1, 2, 3));
  const view = world.arms.at(1), copy = temporary<Mixed>();
  copy.arm = view;
  world.arms.at(1).x += splat(8);
  return lane(view.x) * 10 + lane(copy.arm.x);
}
function classify(n: i32): Mixed {
  const r = temporary<Mixed>();
  r.small = <u8>n; r.signed = <i16>-n; r.hit = false; r.body = null;
  if (n > 100) { r.hit = true; return r; }
  return r;
}
function same<T>(x: T): T { return x; }
export function narrow(n: i32): i32 {
  const r = same(classify(n));
  return <i32>r.small + 1000 * <i32>r.signed + (r.hit ? 1000000 : 0);
}
export function reinterpretAsPrefix(): f32 {
  const r = temporary<Mixed>();
  r.arm = vec(4, 5, 6);
  return lane(at<V3>(addressOf(r)).z);
}
export function poke(body: Body, lane: i32): void { setLane(body.v.y, lane, 9); }
export function peek(body: Body, lane: i32): f32 { return getLane(body.v.y, lane); }
export function nextMass(body: Body): f32 { return body.next!.mass; }
export function downcast(base: Base): f32 { return (base as Body).mass; }
export function isChecked(): bool { return CHECKED; }
`;

const BUILDS = { checked: start(SOURCE, true), release: start(SOURCE, false) };

describe.each(["checked", "release"])("the %s build", (name) => {
  const checked = name === "checked";
  const { kernel, memory, wasm } = BUILDS[name];
  const bytes = new DataView(memory.buffer);

  test("lays fields out as C does", () => {
    expect([0, 1, 2, 3].map((which) => kernel.size(which))).toEqual([8, 80, 40, 64]);
    kernel.fill();
    expect([bytes.getFloat64(1032, true), bytes.getUint32(1040, true), bytes.getUint8(1056)]).toEqual([0.5, 2048, 7]);
    const body = 2048 + 80;
    expect([bytes.getUint8(body), bytes.getUint16(body + 2, true), bytes.getInt32(body + 4, true)]).toEqual([
      1, 513, 5,
    ]);
    expect([16, 32, 48, 64].map((offset) => bytes.getFloat32(body + offset, true))).toEqual([1, 2, 3, 1 / 32]);
    expect(bytes.getUint32(body + 68, true)).toBe(body);
    expect([kernel.nextMass(body), kernel.downcast(body)]).toEqual([1 / 32, 1 / 32]);
  });

  test("stores one lane of a field", () => {
    kernel.poke(8192, 2);
    expect([...new Float32Array(memory.buffer, 8192 + 32, 4)]).toEqual([0, 0, 9, 0]);
  });

  test("loads one lane of a field", () => {
    new Float32Array(memory.buffer, 12288 + 32, 4).set([5, 6, 7, 8]);
    expect([0, 3].map((lane) => kernel.peek(12288, lane))).toEqual([5, 8]);
  });

  test("treats v128 operators as f32x4", () => {
    expect(kernel.operators(3, 4)).toBe(((-3 + 4 * 2 - 3 / 4 + 3) * 4 - 2) / 2);
  });

  test("accumulates in a temporary across a loop", () => {
    // (1, 2, 3) × (i, 1, 0) = (−3, 3i, 1 − 2i), summed over i = 0..3.
    expect(kernel.accumulate(4)).toBe(-12 + 10 * 18 + 100 * -8);
  });

  test("reads a value as a view and assigns it as a copy", () => {
    expect(kernel.copyThenChange()).toBe(91);
    expect(kernel.reinterpretAsPrefix()).toBe(6);
  });

  test("keeps narrow fields of a temporary narrow, through generics and early returns", () => {
    expect(kernel.narrow(3)).toBe(3 - 3000);
    expect(kernel.narrow(300)).toBe(44 - 300_000 + 1_000_000);
  });

  test("touches the workspace only when checked", () => {
    kernel.accumulate(4);
    expect(new Uint8Array(memory.buffer, WORKSPACE).some((byte) => byte !== 0)).toBe(checked);
    expect(kernel.isChecked()).toBe(Number(checked));
  });

  test("asks for a shared memory until its flag is patched", () => {
    const module = new WebAssembly.Module(wasm);
    const instantiate = (memory) => new WebAssembly.Instance(module, { env: { memory, fail() {} } });
    expect(() => instantiate(memory)).toThrow(/shared/);
    expect(() => instantiate(new WebAssembly.Memory({ initial: 1, maximum: 32768, shared: true }))).not.toThrow();
  });
});

test("the checked build names a failed assertion or null check", () => {
  const { kernel } = BUILDS.checked;
  expect(() => kernel.failsAbove(100)).not.toThrow();
  expect(() => kernel.failsAbove(0)).toThrow("index.ts:3 failsAbove");
  expect(() => kernel.nextMass(8192)).toThrow(/^api\/index.ts:\d+ nextMass$/);
});

test("the release build drops assertions whole, and inlines small helpers", () => {
  const { kernel, memory, sites, wasm } = BUILDS.release;
  kernel.failsAbove(0);
  expect([new DataView(memory.buffer).getInt32(1024, true), sites]).toEqual([0, []]);
  const [names] = WebAssembly.Module.customSections(new WebAssembly.Module(wasm), "name");
  expect(Buffer.from(names).toString()).toContain("index/accumulate");
  expect(Buffer.from(names).toString()).not.toContain("wide/");
});
