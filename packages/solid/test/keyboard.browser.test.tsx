import { createSignal } from "solid-js";
import { expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { showScene } from "./support/page.js";
import { flush } from "./support/version.js";

test("with controls, the keyboard orbits, zooms and pans, as far as their settings allow", async () => {
  const [controls, setControls] = createSignal(true);
  const { scene, container } = showScene(() => null, {
    frameloop: "never",
    get controls() {
      return controls();
    },
  });
  const expectCamera = (...position) =>
    expect(scene.camera.position.toArray()).toEqual(position.map((value) => expect.closeTo(value, 6)));
  container.querySelector("[tabindex='0']").focus();

  await userEvent.keyboard("{ArrowRight>12/}");
  expectCamera(6, 0, 0);
  await userEvent.keyboard("+");
  expectCamera(5.4, 0, 0);
  setControls({ enableZoom: false, enableRotate: false });
  flush();
  await userEvent.keyboard("-{ArrowLeft}");
  expectCamera(5.4, 0, 0);
  await userEvent.keyboard("{Shift>}{ArrowUp}{/Shift}");
  expect(scene.camera.position.y).toBeGreaterThan(0.5);

  setControls(false);
  flush();
  expect(container.querySelector("[tabindex]")).toBeNull();
});
