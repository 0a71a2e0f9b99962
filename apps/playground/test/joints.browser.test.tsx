import { MathUtils } from "three";
import { expect, test } from "vitest";
import { open } from "./support/gallery.js";

test("the joint lab's presets keep to their limits, its drives reach their targets, and its JSX follows", async () => {
  const { container, play, press, slide, text, where, expectPicture } = await open("joint-lab");
  const jsx = () => container.querySelector(".panel code").textContent.replace(/,\s+}/g, " }").replace(/\s+/g, " ");
  const angles = () => text("Angles").split(" ").map(parseFloat);
  /** The least and the most of a quantity after a push. */
  const span = (read) => {
    const seen = [];
    press("Push");
    play(1.5, () => seen.push(read()));
    return [Math.min(...seen), Math.max(...seen)];
  };

  // A bounce within a step can turn back a little short of the limit.
  expect(span(() => Math.abs(angles()[1]))[1]).toBeLessThanOrEqual(31);
  expect(jsx()).toContain("swingLimit={{ y: deg(30), z: deg(45), restitution: 0.4 }}");
  expectPicture();

  press("knee");
  const [straight, bent] = span(() => angles()[2]);
  expect(straight).toBeGreaterThanOrEqual(-1);
  expect(bent).toBeGreaterThan(30);

  press("slider");
  expect(Math.abs(span(() => where("arm").x)[1] - 0.7)).toBeLessThan(0.05);

  // The spring gives by m·g / k.
  press("suspension");
  slide("Damping", 20);
  play(2);
  expect(1.9 - where("arm").y).toBeCloseTo((2 * 9.81) / 100, 2);

  press("hinge");
  slide("Stiffness", 100);
  slide("Damping", 10);
  slide("twist target", 40);
  play(2);
  expect(angles()[0]).toBe(40);
  expect(text("Load")).toMatch(/^20 N/);
  expect(jsx()).toContain("targetAngles={{ twist: deg(40) }}");
  slide("twist upper", 25);
  play(1);
  expect(angles()[0]).toBe(25);
});

test("no mix of the joint lab's controls is refused, warned of, or unstable", async () => {
  const { container, play, where } = await open("joint-lab");
  MathUtils.seededRandom(1);
  for (let i = 0; i < 120; i++) {
    const inputs = container.querySelectorAll(".group input");
    const input = inputs[Math.floor(MathUtils.seededRandom() * inputs.length)];
    if (input.type === "range") {
      input.value = MathUtils.lerp(Number(input.min), Number(input.max), Math.round(2 * MathUtils.seededRandom()) / 2);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    } else input.click();
    play(0.05);
    // Free on all axes, it may fall, and be driven along the ground at 1 m/s.
    expect(where("arm").length()).toBeLessThan(30);
  }
});

test("the wrecking ball's chain holds, the tower falls, and the crane turns", async () => {
  const { play, slide, where, points, expectPicture } = await open("wrecking-ball");
  const high = () => points("bricks").filter(({ y }) => y > 2).length;
  const reach = () => where("ball").distanceTo({ x: 0, y: 6.4, z: 0 });
  expect(high()).toBe(96);

  // 14 links of 0.3 m and the ball's radius, to within 2%.
  play(4, () => expect(reach()).toBeLessThan(4.85 * 1.02));
  expect(high()).toBeLessThan(48);
  expectPicture();

  slide("Turn the crane", -90);
  play(5);
  expect(where("link 0").distanceTo({ x: -4.5, y: 6.25, z: -4.5 })).toBeLessThan(0.3);
});

test("the robot arm stacks one block on another, as its hint says", async () => {
  const { play, slide, where, expectPicture } = await open("robot-arm");
  for (const [label, value] of [
    ["Grip", 100],
    ["Elbow", 12],
    ["Wrist", -12],
    ["Base", -60],
    ["Grip", 0],
  ] as const) {
    slide(label, value);
    play(2);
  }
  const offset = where("amber").sub(where("teal"));
  expect(offset.y).toBeCloseTo(0.26, 2);
  expect(Math.hypot(offset.x, offset.z)).toBeLessThan(0.08);
  expectPicture();
});

test("ragdolls tumble down in one piece", async () => {
  const gallery = await open("ragdolls");
  gallery.play(2);
  gallery.press("Drop three more");
  gallery.play(3);
  expect(gallery.scene.world.getStats().joints).toBe(90);
  const [heads, chests] = [gallery.all("head"), gallery.all("chest")];
  const at = (object) => object.getWorldPosition(object.position.clone());
  for (const [i, head] of heads.entries()) {
    // They start over 4 m up, and the neck is 0.135 m from the one centre and 0.23 m from the other.
    expect(at(head).y).toBeLessThan(3);
    expect(at(head).y).toBeGreaterThan(0.1);
    expect(at(head).distanceTo(at(chests[i]))).toBeLessThan(0.37);
  }
  gallery.expectPicture();
});

test("the car stands on its springs, drives, brakes and steers by keyboard", async () => {
  const { play, slide, hold, shown, where, expectPicture } = await open("car");
  // Four springs share 450 kg, over axles that are 0.42 m up and 0.35 m under the chassis.
  slide("Springs", 10);
  play(1.5);
  expect(Math.abs(where("chassis").y - (0.77 - (450 * 9.81) / 4e4))).toBeLessThan(0.01);

  // Four wheels at 300 N·m push 550 kg at 5.2 m/s², less what spins them up.
  hold("ArrowUp", () => play(1.5));
  expect(shown("Speed") / 3.6 / 1.5).toBeGreaterThan(4.2);
  expect(shown("Speed") / 3.6 / 1.5).toBeLessThan(5.2);
  expect(Math.abs(where("chassis").x)).toBeLessThan(0.1);
  hold("Space", () => play(1.5));
  expect(shown("Speed")).toBe(0);

  hold("ArrowUp", () => hold("ArrowRight", () => play(1.5)));
  expect(where("chassis").x).toBeGreaterThan(2);
  expectPicture();
});
